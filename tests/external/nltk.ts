import assert from "node:assert/strict";
import { runCommand, withTempDirectory } from "../support/treebank_fixtures.ts";

const COUNT_LEAVES = `
import sys, nltk
for line in open(sys.argv[1], encoding="utf-8").read().splitlines():
    print(len(nltk.Tree.fromstring(line).leaves()))
`;

/** Counts the leaves that NLTK finds in each Penn tree. */
export async function nltkLeafCounts(trees: string[]): Promise<number[]> {
  let counts: number[] = [];
  await withTempDirectory({ trees: trees.join("\n") }, async (directory) => {
    const { stdout, stderr, code } = await runCommand("python", [
      "-c",
      COUNT_LEAVES,
      `${directory}/trees`,
    ]);
    assert.equal(code, 0, stderr);
    counts = stdout.trim().split("\n").map(Number);
  });
  return counts;
}
