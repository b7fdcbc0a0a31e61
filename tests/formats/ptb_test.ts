import assert from "node:assert/strict";
import * as fc from "fast-check";
import { MAX_PTB_DEPTH, parsePtb, toPtb } from "../../src/formats/ptb.ts";
import { getLeaves, type Tree } from "../../src/syntax/tree.ts";

const createLeaf = (label: string, word: string): Tree => ({ label, word, children: [] });

Deno.test("a tree reads the same on one line or many, with a BOM and CRLF", () => {
  const line = "(ROOT (S (NP (NNS Owls)) (VP (VBP hunt))))";
  const spread = "\uFEFF( (S\r\n  (NP (NNS Owls) )\r\n\t(VP (VBP hunt))))\r\n\r\n";
  assert.deepEqual(parsePtb(spread + line).map(String), [line, line]);
});

Deno.test("brackets are escaped anywhere in a word, and read back", () => {
  const tree = { label: "NP", children: [createLeaf("-LRB-", "("), createLeaf("NN", "f(x)[0]{}")] };
  assert.equal(toPtb(tree), "(NP (-LRB- -LRB-) (NN f-LRB-x-RRB--LSB-0-RSB--LCB--RCB-))");
  assert.deepEqual(parsePtb(toPtb(tree)), [tree]);
});

Deno.test("any words give one line with as many leaves", () => {
  const word = fc.oneof(fc.string(), fc.string({ unit: "binary" }));
  fc.assert(
    fc.property(fc.array(word, { minLength: 1 }), (words) => {
      const text = toPtb({ label: "X", children: words.map((w) => createLeaf("NN", w)) });
      assert.doesNotMatch(text, /[\n\r]|\\\)/);
      assert.equal(getLeaves(parsePtb(text)[0]).length, words.length);
    }),
    { seed: 1 },
  );
});

Deno.test("a very deep tree is written, and refused on reading", () => {
  let tree = createLeaf("NN", "x");
  for (let i = 0; i < 100_000; i++) tree = { label: "X", children: [tree] };
  assert.throws(() => parsePtb(toPtb(tree)), new RegExp(`more than ${MAX_PTB_DEPTH} levels`));
});

Deno.test("an error is reported with its file and line", () => {
  const cases: [string, RegExp][] = [
    ["(S (NN a))\n(S (NN b)\n", /t\.ptb:11: .*lacks 1 closing/],
    ["(S (NN a)))", /t\.ptb:10: expected "\(" to start a tree/],
    ["(S\n(NN a b))", /t\.ptb:11: the word "b" has no tag/],
    ["(S (NN a (NN b)))", /after the word "a"/],
    ["(S (NP))", /"NP" contains no word/],
    ["(S ((NN a)))", /expected a label/],
  ];
  for (const [text, message] of cases) {
    assert.throws(() => parsePtb(text, { file: "t.ptb", line: 10 }), message);
  }
});
