import assert from "node:assert/strict";
import { normalizeWord, toWordKey } from "../../src/syntax/word_key.ts";

Deno.test("a word key ignores case, apostrophe shape and invisible characters", () => {
  for (const word of ["N'T", "n’t", "nʼt", "n´t", "n`t", "n\u200B't\u00AD"]) {
    assert.equal(toWordKey(word), "n't");
  }
  assert.equal(toWordKey("Cafe\u0301"), "caf\u00E9");
  assert.deepEqual(["“", "-LRB-", "``", "\u200B"].map(toWordKey), ['"', "(", "``", "\u200B"]);
});

Deno.test("normalization keeps letter case and curly quotation marks", () => {
  assert.deepEqual(["OʼNeill", "O’Neill"].map(normalizeWord), ["O'Neill", "O’Neill"]);
});
