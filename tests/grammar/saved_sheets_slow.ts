import assert from "node:assert/strict";
import { toConllu } from "../../src/formats/conllu.ts";
import { parseCsv } from "../../src/formats/csv.ts";
import { load, type LoadOptions } from "../../src/parser/load.ts";
import { withTempDirectory } from "../support/treebank_fixtures.ts";
import { SAMPLE } from "../support/parser_fixtures.ts";
import { parseRawCells, SHIPPED_SHEETS } from "../support/shipped_sheets.ts";

const quoteCell = (cell: string): string => `"${cell.replaceAll('"', '""')}"`;
const joinRows = (rows: string[][], separator: string, lineEnd: string): string =>
  rows.map((row) => row.map(quoteCell).join(separator)).join(lineEnd);
const mapColumn = (rows: string[][], name: string, change: (cell: string) => string): string[][] =>
  rows.map((row, i) => row.map((cell, k) => i > 0 && rows[0][k] === name ? change(cell) : cell));

const SERIALIZERS: Record<string, (rows: string[][]) => string> = {
  "Excel with a decimal comma": (rows) =>
    `\uFEFF${
      joinRows(mapColumn(rows, "weight", (cell) => cell.replace(".", ",")), ";", "\r\n")
    }\r\n`,
  "Numbers, with the table's name and its empty rows and columns": (rows) =>
    joinRows(
      [["Table 1"], ...rows.map((row) => [...row, "", ""]), ["", ""], ["", ""]],
      ",",
      "\r\n",
    ),
  "LibreOffice, with tabs and corrected arrows": (rows) =>
    joinRows(mapColumn(rows, "rule", (cell) => cell.replace("->", "→")), "\t", "\n"),
  "a person who adds a column, capitals and blank rows": ([header, ...rows]) =>
    joinRows(
      [[], ["Seen by", ...header.map((name) => ` ${name.toUpperCase()}`)]]
        .concat(rows.flatMap((row) => [[], ["Zoë", ...row]])),
      ",",
      "\n",
    ),
};

async function parseSample(options: LoadOptions): Promise<string> {
  // This profile reads every sheet, and its weights decide its parses.
  const parser = await load({ profile: "rules", ...options });
  return toConllu(await parser.parse(SAMPLE.filter((_, i) => i % 10 === 0), { nBest: 2 }));
}

Deno.test("the shipped grammar parses the same however its sheets were saved", async (t) => {
  const expected = await parseSample({});
  for (const [name, serialize] of Object.entries(SERIALIZERS)) {
    const files = Object.entries(SHIPPED_SHEETS).map((
      [path, text],
    ) => [path, serialize(parseRawCells(text))]);
    await t.step(name, () =>
      withTempDirectory(Object.fromEntries(files), async (rules) => {
        assert.equal(await parseSample({ rules }), expected);
      }));
  }
});

Deno.test("no cell of a shipped sheet runs as a formula", () => {
  for (const [name, text] of Object.entries(SHIPPED_SHEETS)) {
    const cells = parseRawCells(text);
    assert.equal(parseCsv(text, name, cells[0]).length, cells.length - 1);
    const formulas = cells.flat().filter((cell) => /^[-+=@]/.test(cell) && isNaN(Number(cell)));
    assert.deepEqual(formulas, [], `${name}: put an apostrophe in front`);
  }
});
