import assert from "node:assert/strict";
import { load } from "../../src/parser/load.ts";
import type { ParsedSentence } from "../../src/syntax/analysis.ts";
import { assertConsistent } from "../support/analysis_invariants.ts";
import { SAMPLE } from "../support/parser_fixtures.ts";
import {
  createTaggedSentence,
  createTinyParser,
  createUnprunedSettings,
  formatArcs,
} from "../support/tiny_parser.ts";

const parser = await load();

function summarizeAnalysis({ words, score, parse }: ParsedSentence): unknown {
  return { words, score, parse };
}

Deno.test("the n best are distinct, consistent and sorted by score", async () => {
  const sentences = SAMPLE.filter((words, index) => words.length >= 6 && index % 8 === 0);
  const { sentences: parsed } = await parser.parse(sentences, { nBest: 5 });
  assert.ok(parsed.length >= 10);
  for (const best of parsed) {
    const analyses = [best, ...best.alternatives], scores = analyses.map(({ score }) => score);
    analyses.forEach(assertConsistent);
    const keys = analyses.map(({ words }) =>
      words.map(({ xpos, upos, head, deprel }) => [xpos, upos, head, deprel]).join()
    );
    assert.deepEqual([keys.length, new Set(keys).size], [5, 5], best.text);
    assert.deepEqual(scores, scores.toSorted((a, b) => b - a), best.text);
  }
});

Deno.test("the first analysis is the same for every nBest, with and without constraints", async () => {
  const [tagged] = await parser.tag("Which drawer did you put it in?");
  const searches = [
    (nBest: number) => parser.analyse(tagged, { nBest }),
    (nBest: number) => parser.analyseWithin(tagged, { tags: [{ word: 2, tag: "NN" }] }, { nBest })!,
    (nBest: number) =>
      parser.analyseWithin(tagged, { brackets: [{ start: 4, end: 6 }] }, { nBest })!,
  ];
  for (const search of searches) {
    const expected = summarizeAnalysis(search(1));
    for (const nBest of [2, 10]) assert.deepEqual(summarizeAnalysis(search(nBest)), expected);
  }
});

Deno.test("a cheaper analysis that only the wider chart contains does not become the first", () => {
  const rules = `id;rule;relation;weight
    root;ROOT -> S^
    expensive-top;S -> A^ C;obj;-1
    cheap-top;S -> D^ C;obl
    cheap-pair;A -> A^ B;nmod
    expensive-pair;D -> A^ B;amod;-0.5
    worst-top;S -> D^ C;conj;-2`;
  const settings = createUnprunedSettings();
  const passes = [{ ...settings.passes[0], span: 0.25 }];
  const narrowParser = createTinyParser({ rules }, { ...settings, passes });
  const input = createTaggedSentence("a/A b/B c/C");
  assert.equal(createTinyParser({ rules }, settings).analyse(input).score, -0.5);
  assert.equal(narrowParser.analyse(input).score, -1);
  const best = narrowParser.analyse(input, { nBest: 5 });
  assert.deepEqual([best, ...best.alternatives].map(({ score }) => score), [-1, -2.5]);
});

Deno.test("exponentially many cheaper analyses in the wider chart are not enumerated", () => {
  const rules = `id;rule;relation;weight
    root;ROOT -> S^
    expensive-top;S -> A^ N;obj;-1
    worst-top;S -> A^ N;conj;-1.1
    cheap-top;S -> D^ N;obl
    cheap-pair;A -> A^ B;nmod
    expensive-pair;D -> A^ B;amod;-0.5
    left;N -> N N^;det
    right;N -> N^ N;obj`;
  const settings = createUnprunedSettings();
  const passes = [{ ...settings.passes[0], span: 0.25 }];
  // The nouns have over 10^12 trees, and the wider chart has each of them at a score of -0.5.
  const input = createTaggedSentence(`a/A b/B${" owl/N".repeat(20)}`);
  const best = createTinyParser({ rules }, { ...settings, passes }).analyse(input, { nBest: 3 });
  assert.deepEqual([best, ...best.alternatives].map(({ score }) => score), [-1, -1, -1]);
});

Deno.test("analyses with a gap that differ only in the head of a skipped word are both found", () => {
  const rules = `id;rule;relation
    root;ROOT -> S^
    gap;VP/N -> V^;obj
    subject;VP/N -> D VP^/N;nsubj
    complement;S/N -> A^ VP/N;ccomp
    fill-outer;S -> S^/N N;gap
    fill-inner;VP -> VP^/N N;gap
    complete;S -> A^ VP;ccomp`;
  const input = createTaggedSentence("said/A he/D saw/V er/B owls/N");
  const best = createTinyParser({ rules }).analyse(input, { nBest: 5 });
  const withObject = [best, ...best.alternatives].filter(({ score }) => score === best.score);
  assert.deepEqual(withObject.map(formatArcs).sort(), [
    "0:root 3:nsubj 1:ccomp 1:dep 3:obj",
    "0:root 3:nsubj 1:ccomp 3:dep 3:obj",
  ]);
});
