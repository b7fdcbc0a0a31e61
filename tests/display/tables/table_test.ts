import assert from "node:assert/strict";
import {
  createChangeCell,
  createIntervalCell,
  createScoreCell,
} from "../../../src/display/tables/cells.ts";
import { createTableView, stackTables } from "../../../src/display/tables/table.ts";
import { parseCsv } from "../../../src/formats/csv.ts";

const PROVENANCE = {
  system: "DPH fast (without gap)",
  version: "1.0.0",
  command: "dph evaluate",
  edits: ["without gap"],
  hashes: { data: "0123456789abcdef" },
};
const FOOTER = "DPH fast (without gap): version 1.0.0, data 0123456789ab.";
const TABLE = createTableView({
  title: "Gain_1",
  columns: ["Name", "Size", "UAS", "Change", "95%"],
  rows: [
    [
      "=a|b & [c]",
      1234,
      createScoreCell(12.125),
      createChangeCell(-1),
      createIntervalCell({ low: -2, high: 0.5 }),
    ],
    ["$x$", undefined, createScoreCell(NaN), createChangeCell(-0.001), undefined],
  ],
  notes: ["# 5% <b>"],
  provenance: [PROVENANCE],
});

Deno.test("a table holds its rows as raw values", () => {
  assert.deepEqual(TABLE.rows, [
    { Name: "=a|b & [c]", Size: 1234, UAS: 12.12, Change: -1, "95% low": -2, "95% high": 0.5 },
    { Name: "$x$", Size: null, UAS: null, Change: 0, "95% low": null, "95% high": null },
  ]);
});

Deno.test("CSV has plain numbers, guarded formulas and the provenance", () => {
  const provenance = `"${FOOTER} Command: dph evaluate"`;
  assert.deepEqual(TABLE.csv.split("\n"), [
    "Name,Size,UAS,Change,95% low,95% high,Provenance",
    `'=a|b & [c],1234,12.12,-1,-2,0.5,${provenance}`,
    `$x$,,,0,,,${provenance}`,
    "",
  ]);
});

Deno.test("Markdown escapes text", () => {
  assert.deepEqual(TABLE.markdown.split(/\n+/), [
    "**Gain\\_1**",
    "| Name | Size | UAS | Change | 95% |",
    "| :--- | ---: | ---: | ---: | ---: |",
    "| =a\\|b \\& \\[c\\] | 1,234 | 12.12 | -1.00 | -2.00 to +0.50 |",
    "| \\$x\\$ | – | – | 0.00 | – |",
    "\\# 5% \\<b\\>",
    `${FOOTER} Command: dph evaluate`,
  ]);
});

Deno.test("LaTeX uses booktabs, and escapes text", () => {
  const lines = TABLE.latex.split("\n");
  assert.deepEqual(lines.slice(3, 9), [
    "\\caption{Gain\\_1}",
    "\\begin{tabular}{lrrrr}",
    "\\toprule",
    "Name & Size & UAS & Change & 95\\% \\\\",
    "\\midrule",
    "=a\\textbar{}b \\& {[}c{]} & 1,234 & 12.12 & $-$1.00 & $-$2.00 to +0.50 \\\\",
  ]);
  assert.ok(lines[0].startsWith(`% ${FOOTER}`));
});

Deno.test("stacked tables are one CSV table, and show their provenance once", () => {
  const other = createTableView({
    title: "Other",
    columns: ["Name", "p"],
    rows: [["z", 1]],
    provenance: [PROVENANCE],
  });
  const { csv, text } = stackTables([TABLE, other]);
  const rows = parseCsv(csv, "stack.csv", ["table"]).map((
    { cells },
  ) => [cells.table, cells.name, cells.p]);
  assert.deepEqual(rows, [["Gain_1", "=a|b & [c]", ""], ["Gain_1", "$x$", ""], [
    "Other",
    "z",
    "1",
  ]]);
  assert.equal(text.split(FOOTER).length, 2);
});
