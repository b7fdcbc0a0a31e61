import assert from "node:assert/strict";
import { buildChart, type Chart } from "../../src/chart/chart.ts";
import { SentenceScorer } from "../../src/chart/sentence_scorer.ts";
import type { Pass } from "../../src/chart/settings.ts";
import type { Parser, TaggedSentence } from "../../src/parser/parser.ts";
import { PROFILES } from "../../src/parser/profiles.ts";
import { assertConsistent } from "../support/analysis_invariants.ts";
import { ATTACHMENT_SHEETS } from "../support/attachment_grammar.ts";
import {
  createOracleArcScores,
  createTaggedSentence,
  createTinyParser,
  createUnprunedSettings,
  formatArcs,
} from "../support/tiny_parser.ts";

const AMBIGUOUS_RULES =
  "id;rule;relation\nroot;ROOT -> N^\nleft;N -> N N^;det\nright;N -> N^ N;obj";

function runPass({ engine }: Parser, { scores }: TaggedSentence, limits: Partial<Pass>): Chart {
  const pass = { ...engine.settings.passes[0], ...limits };
  return buildChart(new SentenceScorer(engine, scores[0]), pass, { maxPairCount: Infinity });
}

function hasGap({ columns }: Chart): boolean {
  return columns.flat().some((cell) => cell.gapHost >= 0);
}

function createNouns(wordCount: number): TaggedSentence {
  return createTaggedSentence(Array(wordCount).fill("owl/N").join(" "));
}

Deno.test("filtersGaps opens a gap only after a phrase that could fill it", () => {
  const parser = createTinyParser(ATTACHMENT_SHEETS);
  const opensGap = (text: string, filtersGaps: boolean): boolean =>
    hasGap(runPass(parser, createTaggedSentence(text), { filtersGaps }));
  assert.equal(opensGap("mice/N owls/N hunt/V", false), true);
  assert.equal(opensGap("mice/N owls/N hunt/V", true), false);
  assert.equal(opensGap("what/N owls/N hunt/V", true), true);
  assert.equal(opensGap("owls/N hunt/V what/N", true), false);
});

Deno.test("a gap that is filled from the right survives the default beams", () => {
  const rules = `id;rule;relation
    root;ROOT -> S^
    noun;NP -> N^
    case;PP -> P NP^;case
    subject;S -> NP V^;nsubj
    verb-pp;S -> S^ PP;obl
    noun-gap;NP/PP -> NP^;nmod
    gapped-subject;S/PP -> NP/PP V^;nsubj
    extraposed;S -> S^/PP PP;gap`;
  const parser = createTinyParser({ rules }, PROFILES.default.settings);
  const text = "reviews/N appeared/V of/P books/N";
  const extraposed = createTaggedSentence(text, createOracleArcScores(2, 0, 4, 1));
  const sentence = parser.analyse(extraposed);
  assertConsistent(sentence);
  assert.deepEqual([formatArcs(sentence), sentence.score], ["2:nsubj 0:root 4:case 1:nmod", 0]);
  assert.equal(hasGap(runPass(parser, extraposed, {})), true);
  const projective = createTaggedSentence(text, createOracleArcScores(2, 0, 4, 2));
  assert.equal(hasGap(runPass(parser, projective, {})), false);
});

Deno.test("gapCost ranks a phrase with a gap below one without, and is not part of the score", () => {
  const rules = `id;rule;relation;weight
    root;ROOT -> S^
    gap;VP/N -> V^;obj
    intransitive;VP -> V^;;-0.5
    subject;S -> D VP^;nsubj
    fill;S -> N S^/N;gap`;
  const parser = createTinyParser({ rules }), input = createTaggedSentence("owls/N he/D saw/V");
  const isKeptGapped = (gapCost: number): boolean[] =>
    runPass(parser, input, { keep: 1, gapCost }).columns[3].filter(({ start }) => start === 1)
      .map(({ gapHost }) => gapHost >= 0);
  assert.deepEqual([isKeptGapped(0), isKeptGapped(1)], [[true], [false]]);
  assert.equal(runPass(parser, input, { gapCost: 1 }).goals[0].cost, 0);
});

Deno.test("maxSpansPerColumn bounds the spans of each column, and keeps a complete parse", () => {
  const parser = createTinyParser({ rules: AMBIGUOUS_RULES });
  const words = Array(30).fill("owl/N").join(" ");
  const input = createTaggedSentence(words, { arc: (d, h) => -((7 * d + 13 * h) % 31) / 8 });
  const unbounded = runPass(parser, input, { keep: 2 });
  const bounded = runPass(parser, input, { keep: 2, maxSpansPerColumn: 4 });
  assert.ok(bounded.goals.length > 0);
  assert.ok(bounded.pairCount < unbounded.pairCount / 2);
});

Deno.test("maxSpansPerColumn holds when all spans tie", () => {
  const parser = createTinyParser({ rules: AMBIGUOUS_RULES });
  const chart = runPass(parser, createNouns(30), { keep: 1, maxSpansPerColumn: 4 });
  assert.ok(chart.goals.length > 0);
  // Spans of up to 6 words, and the span from word 0, are always kept.
  assert.ok(chart.columns.every((column) => column.length <= 4 + 6 + 1));
});

Deno.test("without arc scores or preferences, a span keeps one item for each state", () => {
  const settings = createUnprunedSettings([0], { attachment: 0, relation: 0 });
  const parser = createTinyParser({ rules: AMBIGUOUS_RULES }, settings);
  assert.deepEqual(runPass(parser, createNouns(6), {}).columns[6].length, 6);
  const best = parser.analyse(createNouns(3), { nBest: 20 });
  assert.equal(1 + best.alternatives.length, 7);
});

Deno.test("a preference of any size can compensate for costly children", () => {
  const rules = `id;rule;relation;weight
    root;ROOT -> S^
    noun-phrase;NP -> D N^;det
    subject;S -> NP V^;nsubj
    verb-phrase;VP -> N V^;obj;-20
    preferred;S -> D VP^;nsubj`;
  const parseWithWeight = (weight: number): string => {
    const preferences = `rule;when;value;weight\npreferred;always;;${weight}`;
    const parser = createTinyParser({ rules, preferences }, PROFILES.rules.settings);
    return formatArcs(parser.analyse(createTaggedSentence("the/D owls/N hunt/V")));
  };
  assert.equal(parseWithWeight(19), "2:det 3:nsubj 0:root");
  assert.equal(parseWithWeight(21), "3:nsubj 3:obj 0:root");
});

Deno.test("with preferences, a span keeps its cheapest edges in whatever order they arrive", () => {
  const weights = Array.from({ length: 20 }, (_, index) => -((7 * index + 5) % 20) / 20);
  const rules = "id;rule;relation;weight\nroot;ROOT -> N^\n" +
    weights.map((weight, index) => `pair-${index};P${index} -> D N^;det;${weight}`).join("\n");
  const parser = createTinyParser({ rules }, PROFILES.rules.settings);
  const chart = runPass(parser, createTaggedSentence("the/D owls/N"), { keep: 3 });
  const items = chart.columns[2].filter(({ start }) => start === 0).flatMap((cell) => cell.items);
  assert.deepEqual(items.map(({ state }) => state.category), ["P5", "P8", "P11"]);
});
