/** LaTeX exports compile with pdflatex and booktabs alone. */
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { createTableView } from "../../src/display/tables/table.ts";
import { runCommand, runTask, withTempDirectory } from "../support/treebank_fixtures.ts";

const CELLS = [
  "[1] *",
  "*x",
  "\\input{missing}",
  '#$%&_{}~^<>|"`',
  "S -> NP^ --- ŵ é – →",
  "a\n\nb",
];

Deno.test("the tables of dph evaluate, and one of special characters, compile", () =>
  withTempDirectory({}, async (directory) => {
    const { code, stdout, stderr } = await runTask(
      "dph evaluate --data data/sample.conllu --baseline spacy_sm_ud --without gap --format latex"
        .split(" "),
    );
    assert.equal(code, 0, stderr);
    const { latex } = createTableView({
      title: CELLS.join(" "),
      columns: ["[Text]"],
      rows: CELLS.map((cell) => [cell]),
      notes: CELLS,
      provenance: [{ system: CELLS.join(" "), version: "1", edits: [], hashes: { data: "0" } }],
    });
    const preamble = "\\documentclass{article}\n\\usepackage{booktabs}\n\\begin{document}";
    writeFileSync(
      `${directory}/tables.tex`,
      [preamble, stdout, latex, "\\end{document}"].join("\n"),
    );
    const options = [
      "-interaction=nonstopmode",
      "-halt-on-error",
      `-output-directory=${directory}`,
    ];
    const result = await runCommand("pdflatex", [...options, `${directory}/tables.tex`]);
    assert.equal(result.code, 0, result.stdout);
    assert.doesNotMatch(
      readFileSync(`${directory}/tables.log`, "latin1"),
      /Overfull|Missing character/,
    );
  }));
