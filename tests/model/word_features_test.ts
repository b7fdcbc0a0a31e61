import assert from "node:assert/strict";
import * as fc from "fast-check";
import { BUCKET_COUNT, extractWordFeatures } from "../../src/model/word_features.ts";

Deno.test("any word has the same number of features, each a row of the table", () => {
  const sets = fc.constantFrom("lexical", "spelling");
  const property = fc.property(fc.string({ unit: "binary", maxLength: 80 }), sets, (word, set) => {
    const { buckets } = extractWordFeatures(word, set);
    assert.equal(buckets.length, extractWordFeatures("owl", set).buckets.length);
    assert.ok(buckets.every((row) => Number.isInteger(row) && row >= 0 && row < BUCKET_COUNT));
  });
  fc.assert(property, { seed: 1 });
});

Deno.test("a word's key folds letter case, curly quotes and digits, and its shape keeps case", () => {
  const [typed, plain] = ["Owl’s-42", "owl's-17"].map((word) =>
    extractWordFeatures(word, "lexical")
  );
  assert.equal(typed.key, plain.key);
  assert.notDeepEqual(typed.buckets, plain.buckets);
});

Deno.test("the paper's features see only a word's ends, length, capitals, hyphen and dot", () => {
  const getBuckets = (word: string): number[] => extractWordFeatures(word, "spelling").buckets;
  assert.deepEqual(getBuckets("unbelievable"), getBuckets("unbexyzwable"));
  for (const other of ["Unbelievable", "unbel-evable", "unbel.evable", "unbeievable"]) {
    assert.notDeepEqual(getBuckets(other), getBuckets("unbelievable"), other);
  }
});

Deno.test("apostrophe substitutes and Penn escapes have the features of the plain word", () => {
  for (const [typed, plain] of [["nʼt", "n't"], ["-LRB-", "("]]) {
    assert.deepEqual(extractWordFeatures(typed, "lexical"), extractWordFeatures(plain, "lexical"));
  }
});
