import assert from "node:assert/strict";
import { parseRule } from "../../src/grammar/notation.ts";
import { load } from "../../src/parser/load.ts";
import type { ParsedSentence } from "../../src/syntax/analysis.ts";
import { listNodes } from "../../src/syntax/tree.ts";
import { formatArcs } from "../support/tiny_parser.ts";

const parser = await load({ profile: "paper" });
const { rules, sheets } = parser.engine.grammar;

const parse = async (text: string): Promise<ParsedSentence> =>
  (await parser.parse(text)).sentences[0];

Deno.test("the paper's grammar has 148 plain rules, and nothing has a weight", () => {
  assert.equal(rules.length, 148);
  for (const { id, row, variants } of rules) {
    const { dependent = [] } = parseRule(row.rule!);
    assert.ok(variants.length === 1 && dependent.length <= 1, id);
    assert.doesNotMatch(`${row.rule} ${row.relation}`, /[|*]/);
    assert.ok(row.group && row.example && row.note, id);
  }
  assert.ok(rules.every(({ id }) => !rules.some((rule) => rule.group === id)));
  assert.ok(rules.some((rule) => rule.group === "preposition"));
  assert.ok(sheets.categories.every((row) => !row.members));
  assert.ok([...sheets.rules, ...sheets.lexicon, ...sheets.terminals].every((row) => !row.weight));
  assert.equal(parser.engine.labels.relations.length, 0);
});

Deno.test("each rule of the paper's grammar is in the full parse of its example", async () => {
  for (const { id, row } of rules) {
    const { parse: status, derivation } = await parse(row.example!);
    assert.equal(status, "full", id);
    assert.ok(listNodes(derivation).some((step) => step.rule === id), id);
  }
});

Deno.test("a missing object is VP-O/NP, projects to S/NP, and is closed by the noun", async () => {
  const sentence = await parse("the man my friend saw");
  const slashed = listNodes(sentence.derivation).flatMap((s) => s.slash ? s.category : []);
  assert.deepEqual(slashed, ["S", "VP", "VP-M", "VP-O"]);
  assert.equal(formatArcs(sentence), "2:det 0:root 4:nmod:poss 5:nsubj 2:acl:relcl");
  assert.deepEqual(sentence.gaps.map((gap) => [gap.filler, gap.relation, gap.host]), [[
    2,
    "obj",
    5,
  ]]);
});

Deno.test("auxiliaries come in their order, and subjects and determiners agree", async () => {
  const { words } = await parse("It would have been sold.");
  assert.deepEqual(words.slice(1, 4).map((word) => word.rule), ["modal", "perfect", "passive"]);
  for (const text of ["She can will go.", "They is happy.", "I like this dogs."]) {
    assert.notEqual((await parse(text)).parse, "full", text);
  }
});
