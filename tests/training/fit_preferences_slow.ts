import assert from "node:assert/strict";
import { fitPreferences } from "../../src/training/fit_preferences.ts";
import { score } from "../../src/evaluation/metrics/score.ts";
import { parseSheet, toSheet } from "../../src/grammar/sheets/sheets.ts";
import { readConllu } from "../../src/treebanks/read_conllu.ts";
import { resolvePackagePath } from "../../src/io/files.ts";
import { load } from "../../src/parser/load.ts";

const parser = await load({ profile: "rules" });
const sample = await readConllu(resolvePackagePath("data/sample.conllu"));

Deno.test("fitted preferences improve held-out sentences, and survive a round trip through CSV", async () => {
  const [train, heldOut] = [
    sample.filter((_, i) => i % 4 > 0),
    sample.filter((_, i) => i % 4 === 0),
  ];
  const rows = await fitPreferences(parser, train, { rows: 3000 });
  const measureUas = async (preferences: typeof rows) =>
    score(heldOut, (await parser.with({ sheets: { preferences } }).parse(heldOut)).sentences).uas;
  const saved = parseSheet("preferences", toSheet("preferences", rows), "preferences.csv");
  const [fitted, unfitted] = [await measureUas(saved), await measureUas([])];
  assert.ok(fitted > unfitted, `${fitted} against ${unfitted}`);
  assert.deepEqual(saved.map(({ place: _, ...cells }) => cells), rows);
});

Deno.test("fitting is seeded, and needs heads", async () => {
  const sentences = sample.slice(0, 20);
  assert.deepEqual(
    await fitPreferences(parser, sentences),
    await fitPreferences(parser, sentences),
  );
  await assert.rejects(fitPreferences(parser, []), /no sentence of at most 40 words has heads/);
});

Deno.test("the row limit holds, and no row has a condition that always holds", async () => {
  const rows = await fitPreferences(parser, sample.slice(0, 60), { rows: 150 });
  assert.ok(rows.length > 100 && rows.length <= 150, `${rows.length} rows`);
  const isConstant = ({ rule, when }) =>
    rule === "root-clause" && /^tag (before|after)$/.test(when);
  assert.deepEqual(rows.filter(isConstant), []);
  assert.ok(rows.some(({ when, value }) => when === "head tag" && value!.includes(" ")));
});
