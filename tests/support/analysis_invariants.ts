/** Invariants of every analysis, for any grammar and scores. */
import assert from "node:assert/strict";
import type { Derivation, ParsedSentence } from "../../src/syntax/analysis.ts";
import { getLeaves, listNodes } from "../../src/syntax/tree.ts";

/**
 * Asserts that the arcs, derivation, Penn tree, score and status of an analysis agree.
 * @param sentence The analysis.
 */
export function assertConsistent(sentence: ParsedSentence): void {
  const { words, derivation, constituency, clashes, gaps, relaxations, parse, score } = sentence;
  assert.deepEqual(words.filter((word) => word.head === 0).map(({ id }) => id), [derivation.head]);
  for (const word of words) {
    assert.equal(word.rule === "", word.head === 0, `the rule of word ${word.id}`);
    let ancestor = word.id;
    for (let depth = 0; ancestor !== 0 && depth < words.length; depth++) {
      ancestor = words[ancestor - 1].head;
    }
    assert.equal(ancestor, 0, `word ${word.id} does not lead to the root`);
  }

  assert.equal(constituency.label, "ROOT");
  assert.deepEqual(
    getLeaves(constituency).map(({ word, label }) => `${word}/${label}`),
    words.map(({ text, xpos }) => `${text}/${xpos}`),
  );
  assert.deepEqual([derivation.start, derivation.end], [0, words.length]);

  const steps = listNodes(derivation);
  const total = steps.flatMap(({ parts }) => Object.values(parts)).reduce((a, b) => a + b);
  assert.ok(Math.abs(total - score) < 1e-6, `the parts add up to ${total}, not ${score}`);
  assert.equal(derivation.score + 0, score);

  const rules = words.map((word) => word.rule);
  assert.equal(parse === "fragments", derivation.rule === "fallback");
  if (parse !== "fragments") {
    assert.ok(!rules.includes("fallback"));
    assert.equal(parse === "relaxed", relaxations.length > 0);
    assert.equal(relaxations.some(({ kind }) => kind === "clash"), clashes.length > 0);
    assert.equal(relaxations.some(({ kind }) => kind === "skip"), rules.includes("skip"));
  }
  for (const step of steps) assertStep(step, sentence);
  for (const { attached, filler, host, relation, closedBy } of gaps) {
    const { head, deprel, rule } = words[filler - 1];
    if (attached) assert.deepEqual([head, deprel, rule], [host, relation, closedBy]);
  }
}

function assertStep(step: Derivation, { words, gaps }: ParsedSentence): void {
  const { children, start, end, head, rule } = step;
  if (children.length === 0) return assert.deepEqual([end - start, head, step.level], [1, end, 0]);
  assert.deepEqual(
    [start, ...children.map((child) => child.end)],
    [...children.map((child) => child.start), end],
  );
  assert.equal(step.level, 1 + Math.max(...children.map((child) => child.level)));
  assert.equal(children.filter((child) => child.head === head).length, 1);
  for (const child of children.filter((child) => child.head !== head)) {
    const word = words[child.head - 1];
    // A filler attaches to the word that hosts its gap, and a stranded word to the filler.
    const isDisplaced = gaps.some((gap) =>
      word.rule === gap.openedBy || word.rule === gap.closedBy
    );
    assert.equal(word.rule, child.rule === "skip" ? "skip" : rule);
    if (!isDisplaced) assert.equal(word.head, head, `the head of word ${word.id}`);
    if (word.rule !== "skip" && rule !== "fallback") assert.equal(step.relation, word.deprel);
  }
}
