/** Enhanced dependencies and traces on EWT, as the UD scorer, the UD validator and NLTK see them. */
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { parseConllu, toConllu } from "../../src/formats/conllu.ts";
import { toPtb } from "../../src/formats/ptb.ts";
import { load } from "../../src/parser/load.ts";
import { getLeaves, listNodes } from "../../src/syntax/tree.ts";
import { runCommand, withTempDirectory } from "../support/treebank_fixtures.ts";
import { nltkLeafCounts } from "./nltk.ts";

const GOLD_PATH = "data/ud/UD_English-EWT/en_ewt-ud-test.conllu";
const MAX_ELAS_DEFICIT = 2;

const parser = await load();
const { sentences } = await parser.parse(parseConllu(readFileSync(GOLD_PATH, "utf8")), {
  enhanced: true,
  traces: true,
});

Deno.test("ELAS on EWT test is within 2 of LAS, and the graphs are valid", () =>
  withTempDirectory({ "parsed.conllu": toConllu(sentences) }, async (directory) => {
    const path = `${directory}/parsed.conllu`;
    const { stdout } = await runCommand("udeval", ["-v", GOLD_PATH, path]);
    const [las, elas] = ["LAS", "ELAS"].map((metric) =>
      Number(stdout.split("\n").find((line) => line.startsWith(`${metric} `))?.split("|")[3])
    );
    console.log(`LAS ${las}, ELAS ${elas}`);
    assert.ok(las - elas <= MAX_ELAS_DEFICIT, stdout);

    const level2 = await runCommand("udvalidate", ["--lang", "en", "--level", "2", path]);
    assert.equal(level2.code, 0, level2.stderr);
    // Level 4 also reports parsing errors in the basic tree, so only its test of labels applies.
    const level4Options = ["--lang", "en", "--level", "4", "--max-err", "0"];
    const { stderr } = await runCommand("udvalidate", [...level4Options, path]);
    assert.match(stderr, /\*\*\* (PASSED|FAILED) \*\*\*/);
    assert.deepEqual(stderr.split("\n").filter((line) => line.includes("unknown-edeprel")), []);
  }));

Deno.test("trees with traces keep their words, and each index has one antecedent", async () => {
  for (const { constituency, words, text } of sentences) {
    const leaves = getLeaves(constituency);
    const overtWords = leaves.filter(({ label }) => label !== "-NONE-").map(({ word }) => word);
    assert.deepEqual(overtWords, words.map((word) => word.text));
    const traceIndices = leaves.flatMap(({ label, word }) =>
      label === "-NONE-" ? word!.match(/-\d+$/) ?? [] : []
    );
    const antecedentIndices = listNodes(constituency).flatMap(({ label }) =>
      label.match(/-\d+$/) ?? []
    );
    assert.deepEqual([...new Set(traceIndices)].sort(), antecedentIndices.sort(), text);
  }
  const trees = sentences.map(({ constituency }) => constituency);
  const leafCounts = await nltkLeafCounts(trees.map((tree) => toPtb(tree)));
  assert.deepEqual(leafCounts, trees.map((tree) => getLeaves(tree).length));
});
