import assert from "node:assert/strict";
import * as fc from "fast-check";
import { findMaximumSpanningTree } from "../../src/evaluation/spanning_tree.ts";

function isSingleRootTree(heads: number[]): boolean {
  const roots = heads.filter((head, word) => head === word);
  return roots.length === 1 &&
    heads.every((_, word) => heads.reduce((node) => heads[node], word) === roots[0]);
}

function listTrees(wordCount: number): number[][] {
  return Array.from(
    { length: wordCount ** wordCount },
    (_, code) =>
      Array.from(
        { length: wordCount },
        (_, word) => Math.floor(code / wordCount ** word) % wordCount,
      ),
  )
    .filter(isSingleRootTree);
}

Deno.test("the spanning tree has one root, and the score that brute force finds", () => {
  for (let wordCount = 1; wordCount <= 5; wordCount++) {
    const trees = listTrees(wordCount), size = wordCount ** 2;
    const matrices = fc.array(fc.integer({ min: -9, max: 9 }), {
      minLength: size,
      maxLength: size,
    });
    fc.assert(
      fc.property(matrices, (scores) => {
        const getScore = (heads: number[]): number =>
          heads.reduce((sum, head, word) => sum + scores[word * wordCount + head], 0);
        const heads = findMaximumSpanningTree(scores, wordCount);
        assert.ok(isSingleRootTree(heads));
        assert.equal(getScore(heads), Math.max(...trees.map(getScore)));
      }),
      { seed: 1, numRuns: 100 },
    );
  }
});
