import assert from "node:assert/strict";
import {
  compareBrackets,
  parseKeyedTrees,
  scoreBrackets,
} from "../../../src/evaluation/metrics/brackets.ts";
import { parsePtb } from "../../../src/formats/ptb.ts";

const parseTree = (text: string) => parsePtb(text)[0];

Deno.test("function tags, traces, punctuation, ROOT and PRT against ADVP do not count", () => {
  const gold = parseTree(
    "(TOP (S (NP-SBJ=1 (NNS Owls)) (VP (VBD gave) (PRT (RP up)) (NP (-NONE- *))) (. .)))",
  );
  const system = parseTree("(ROOT (S (NP (NN Owls)) (VP (VB gave) (ADVP (RB up)) (X (NN .)))))");
  const { f1, exact, labels } = scoreBrackets([{ gold, system }]);
  assert.deepEqual({ f1, exact }, { f1: 100, exact: 100 });
  assert.deepEqual([...labels.keys()].sort(), ["ADVP", "NP", "S", "VP"]);
});

Deno.test("a repeated bracket matches once, and a wrong label or span not at all", () => {
  const gold = parseTree("(S (NP (DT The) (NN owl)) (VP (VBD saw) (NP (PRP it))))");
  const system = parseTree("(SQ (NP (NP (DT The) (NN owl))) (VP (VBD saw)) (NP (PRP it)))");
  const { precision, recall, exact } = scoreBrackets([{ gold, system }]);
  assert.deepEqual({ precision, recall, exact }, { precision: 40, recall: 50, exact: 0 });
  assert.deepEqual(compareBrackets(gold, system).missed, [
    { label: "VP", start: 2, end: 4 },
    { label: "S", start: 0, end: 4 },
  ]);
});

Deno.test("trees over different words are refused", () => {
  assert.throws(
    () => compareBrackets(parseTree("(S (VB Go) (RB on))"), parseTree("(S (VB Go))")),
    /gold tree has 2 words, and the system's has 1/,
  );
  assert.throws(
    () => compareBrackets(parseTree("(S (VB Go))"), parseTree("(S (VB Stay))")),
    /the gold tree has "Go", and the system's has "Stay"/,
  );
});

Deno.test("keyed trees are read by id, and errors name their line", () => {
  const trees = parseKeyedTrees("\uFEFFa\t(S (VB Go))\r\n\r\nb\t(S (VB Stay))\r\n", "t.tsv");
  assert.deepEqual([...trees.keys()], ["a", "b"]);
  assert.throws(() => parseKeyedTrees("a\t(X x)\n(X x)", "t.tsv"), /t\.tsv:2: expected a sent_id/);
  assert.throws(() => parseKeyedTrees("a\t(X x)\na\t(X x)", "t.tsv"), /t\.tsv:2: a second tree/);
  assert.throws(() => parseKeyedTrees("\na\t(X (Y x)", "t.tsv"), /t\.tsv:2: .*closing/);
});
