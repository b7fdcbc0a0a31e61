import assert from "node:assert/strict";
import * as fc from "fast-check";
import { CSV_LIMITS, parseCsv, toCsv } from "../../src/formats/csv.ts";

const readRows = (text: string): ReturnType<typeof parseCsv> =>
  parseCsv(text, "a.csv", ["id", "rule"]);

Deno.test("rows keep the numbers that a spreadsheet shows", () => {
  const text = '\uFEFFMy rules;;\r\n\r\n ID ;Rule;\r\na;"one\r\ntwo";\r\n;;\r\nb;"x; ""y""";\r\n';
  assert.deepEqual(readRows(text), [
    { line: 4, cells: { id: "a", rule: "one\ntwo" } },
    { line: 6, cells: { id: "b", rule: 'x; "y"' } },
  ]);
});

Deno.test("an error is reported with its file, row and cause", () => {
  const cases: [string, RegExp][] = [
    ["", /^a\.csv: found no header row with the columns id, rule$/],
    ["id,rule,RULE", /^a\.csv:1: two columns are named "rule"/],
    ['id,rule\na,b\nc,"d\ne,f', /^a\.csv:3: a quoted cell is not closed/],
    ["id,rule\na,b,c", /^a\.csv:2: the row has 3 cells under 2 columns/],
    ["id,rule\na,#NAME?", /^a\.csv:2: the rule cell is #NAME\?: .*apostrophe/],
  ];
  for (const [text, message] of cases) {
    assert.throws(() => readRows(text), { name: "InputError", message });
  }
});

Deno.test("a sheet past a limit is refused, and empty rows and columns do not count", () => {
  const { characters, rows, columns } = CSV_LIMITS;
  const names = Array.from({ length: columns - 1 }, (_, i) => `c${i}`);
  assert.throws(() => readRows(`id,rule,${names}`), /a\.csv:1: .*limit of 100 columns/);
  assert.throws(
    () => readRows(`id,rule\n${"a\n".repeat(rows + 1)}`),
    /a\.csv:200002: .*200,000 rows/,
  );
  assert.throws(() => readRows(`id,rule\n${"a".repeat(characters)}`), /20,000,000 characters/);
  assert.equal(readRows(`id,rule${",".repeat(16_000)}\n${",\n".repeat(rows)}a,b`).length, 1);
});

Deno.test("no written cell runs as a formula, and each reads back as it was", () => {
  assert.equal(
    toCsv([{ a: "=1+1", b: "-LRB-", c: "@home", d: "+x", e: "-0.5", f: -2, g: "'s" }]),
    "a,b,c,d,e,f,g\n'=1+1,'-LRB-,'@home,'+x,-0.5,-2,'s\n",
  );
  const cell = fc.string({ unit: fc.constantFrom(..."=+-@'\",;\t\n 1a.é") }).map((s) => s.trim());
  const table = fc.array(fc.record({ id: cell.filter(Boolean), rule: cell }));
  fc.assert(
    fc.property(table, (rows) => {
      const cells = readRows(toCsv(rows, ["id", "rule"])).map((row) => row.cells);
      assert.deepEqual(cells, rows.map((row) => ({ ...row })));
    }),
    { seed: 8, numRuns: 300 },
  );
});
