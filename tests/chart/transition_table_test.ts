import assert from "node:assert/strict";
import { VectorInterner } from "../../src/grammar/tables/vector_interner.ts";
import { createTaggedSentence, createTinyParser } from "../support/tiny_parser.ts";

Deno.test("VectorInterner keeps its ids when it grows", () => {
  const interner = new VectorInterner();
  const expectedIds = Array.from({ length: 5000 }, (_, index) => index);
  const internAll = (): number[] =>
    expectedIds.map((index) => interner.intern(Int32Array.of(index % 7, -index, index << 20), 3));
  assert.deepEqual(internAll(), expectedIds);
  assert.deepEqual(internAll(), expectedIds);
});

Deno.test("rules and features at any bit position apply", () => {
  const ruleCount = 1100;
  const indices = Array.from({ length: ruleCount }, (_, index) => index);
  const sheets = {
    rules: [
      "id;rule;relation",
      ...indices.map((index) => `r${index};S -> N[+f${index}] V^;nsubj`),
      "root;ROOT -> S^",
    ].join("\n"),
    lexicon: ["words;entry", ...indices.map((index) => `w${index};[+f${index}]`)].join("\n"),
  };
  const parser = createTinyParser(sheets);
  for (const index of [0, 30, 31, 32, 63, 1023, 1024, 1099]) {
    const { words } = parser.analyse(createTaggedSentence(`w${index}/N runs/V`));
    assert.equal(words[0].rule, `r${index}`);
  }
});
