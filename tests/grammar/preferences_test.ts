import assert from "node:assert/strict";
import { PreferenceTable } from "../../src/grammar/preferences.ts";

const RULES = [
  { id: "verb-object", group: "verb", index: 0 },
  { id: "verb-adverb", group: "verb", index: 1 },
  { id: "determiner", group: "noun", index: 2 },
];

/** Returns each rule's weight for attaching "Evlerde" (tag N) to the word after it (tag V). */
function computeWeights(rows) {
  const table = new PreferenceTable(rows, RULES), offsets = [];
  offsets.length = table.collectActiveOffsets(
    table.getWordOffsets(["Evlerde", "uyudu"], ["n", "V"]),
    { start: 1, end: 2, head: 1 },
    { start: 0, end: 1, head: 0 },
    offsets,
  );
  return RULES.map(({ index }) =>
    offsets.reduce((sum, offset) => sum - table.costs[offset + index] / 1000, 0)
  );
}

Deno.test("a preference for a group adds to each of its rules", () => {
  const rows = [
    { rule: "verb", when: "distance", value: "1", weight: "1" },
    { rule: "verb-adverb", when: "always", weight: "0.5" },
  ];
  assert.deepEqual(computeWeights(rows), [1, 1.5, 0]);
});

Deno.test("conditions read endings, and tags in any letter case", () => {
  const rows = [
    { rule: "verb-object", when: "dependent ending", value: "DE", weight: "2" },
    { rule: "verb-object", when: "head ending", value: "de", weight: "4" },
    { rule: "verb-adverb", when: "dependent tag", value: "N", weight: "1" },
    { rule: "determiner", when: "tag after", value: "none", weight: "3" },
  ];
  assert.deepEqual(computeWeights(rows), [2, 1, 3]);
});

Deno.test("a row with a list of values applies once if any of them holds", () => {
  const rows = [
    { rule: "verb-object", when: "dependent tag", value: "ADJ N n", weight: "2" },
    { rule: "verb-adverb", when: "head word", value: "geldi uyudu", weight: "1" },
    { rule: "determiner", when: "head word", value: "geldi gitti", weight: "3" },
  ];
  assert.deepEqual(computeWeights(rows), [2, 1, 0]);
});

Deno.test("a preference that could never apply is an error, unless its rule was deleted", () => {
  const cases = [
    [{ rule: "determiner", when: "always", value: "NN" }, /takes no value/],
    [{ rule: "determiner", when: "head tag" }, /needs a value/],
    [{ rule: "determiner", when: "head ending", value: "ing" }, /at most 2 characters/],
    [{ rule: "determinr", when: "always" }, /did you mean "determiner"/],
  ];
  for (const [row, message] of cases) {
    assert.throws(() => computeWeights([{ ...row, weight: "1" }]), message);
  }
  assert.deepEqual(computeWeights([{ rule: "apposition", when: "always", weight: "1" }]), [
    0,
    0,
    0,
  ]);
});
