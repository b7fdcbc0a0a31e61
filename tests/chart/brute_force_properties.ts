/** Property tests that compare the chart with brute-force enumeration on random grammars. */
import assert from "node:assert/strict";
import * as fc from "fast-check";
import type { Parser, TaggedSentence } from "../../src/parser/parser.ts";
import { PROFILES } from "../../src/parser/profiles.ts";
import type { ParsedSentence } from "../../src/syntax/analysis.ts";
import { assertConsistent } from "../support/analysis_invariants.ts";
import {
  arbitrarySentence,
  gapRules,
  plainRules,
  type TinyRule,
  type TinySentence,
  toSheetTexts,
} from "../support/random_grammars.ts";
import {
  createScoredSentence,
  createTinyParser,
  createUnprunedSettings,
} from "../support/tiny_parser.ts";
import { enumerateDerivations, type Phrase, scorePhrase } from "./brute_force.ts";

/** The chart rounds each relation's cost down to a thousandth. */
const SCORE_TOLERANCE = 0.01;
const anyRules = fc.oneof(plainRules, gapRules);
const SKIPPING_SETTINGS = createUnprunedSettings([0, 2]);
const GAP_FILTER_SETTINGS = createUnprunedSettings([0], { attachment: 0 });
GAP_FILTER_SETTINGS.passes[0].filtersGaps = true;
const PRUNED_SETTINGS = { ...createUnprunedSettings(), passes: PROFILES.default.settings.passes };
/** With preferences and a finite `keep`, the chart defers edges and builds the cheapest first. */
const DEFERRING_SETTINGS = createUnprunedSettings([0], { attachment: 0, preferences: 1 });
DEFERRING_SETTINGS.passes[0].keep = 10_000;
const PRUNED_DEFERRING_SETTINGS = { ...DEFERRING_SETTINGS, passes: PROFILES.rules.settings.passes };

interface TestCase {
  rules: TinyRule[];
  sentence: TinySentence;
  parser: Parser;
  input: TaggedSentence;
}

/**
 * Registers the tests.
 * @param grammarCount The number of random grammars for each property.
 * @param seed The seed of the generators.
 */
export function registerBruteForceTests(grammarCount: number, seed: number): void {
  /** `checkCase` returns whether the case exercised the property, which enough cases must do. */
  const testProperty = (
    name: string,
    grammars: fc.Arbitrary<TinyRule[]>,
    { maxWordCount = 5, hasAllTags = false, settings = createUnprunedSettings() },
    checkCase: (testCase: TestCase) => boolean,
  ): void =>
    Deno.test(name, () => {
      let coveredCount = 0;
      // One parser gets several sentences, to test the tables that it caches between them.
      const sentence = arbitrarySentence(maxWordCount, hasAllTags);
      const sentenceLists = fc.array(sentence, { minLength: 1, maxLength: 4 });
      const property = fc.property(grammars, sentenceLists, (rules, sentences) => {
        const sheets = toSheetTexts(rules), parser = createTinyParser(sheets, settings);
        try {
          for (const sentence of sentences) {
            const input = createScoredSentence(sentence.words, sentence.scoring);
            if (checkCase({ rules, sentence, parser, input })) coveredCount++;
          }
        } catch (error) {
          (error as Error).message += `\n${sheets.rules}`;
          throw error;
        }
      });
      fc.assert(property, { seed, numRuns: grammarCount });
      assert.ok(coveredCount >= grammarCount / 10, `only ${coveredCount} cases were covered`);
    });

  for (const nBest of [1, 12]) {
    testProperty(
      `nBest ${nBest} equals brute force, with features and agreement`,
      plainRules,
      {},
      (testCase) => compareWithBruteForce(testCase, nBest).some(({ words }) => words.length > 2),
    );
    testProperty(
      `nBest ${nBest} equals brute force, with gaps`,
      gapRules,
      {},
      (testCase) => compareWithBruteForce(testCase, nBest).some(hasGap),
    );
    testProperty(
      `nBest ${nBest} equals brute force, with skipped words`,
      anyRules,
      { settings: SKIPPING_SETTINGS },
      (testCase) => compareWithBruteForce(testCase, nBest, 2).some(hasSkippedWord),
    );
  }
  testProperty(
    "filtersGaps loses no analysis if arcs are not scored",
    gapRules,
    { settings: GAP_FILTER_SETTINGS },
    (testCase) => compareWithBruteForce(removeArcScores(testCase), 12).some(hasGap),
  );
  testProperty(
    "deferred edges and the pair filter lose no best analysis",
    anyRules,
    { settings: DEFERRING_SETTINGS },
    (testCase) => compareWithBruteForce(removeArcScores(testCase), 1).length > 0,
  );
  testProperty(
    "a pruned search returns valid derivations with exact scores, and one best for any nBest",
    anyRules,
    { maxWordCount: 4, settings: PRUNED_SETTINGS },
    checkPrunedSearch,
  );
  testProperty(
    "a tag or arc constraint gives the best analyses that obey it, or none if there are none",
    anyRules,
    { maxWordCount: 4, hasAllTags: true },
    checkConstrainedSearch,
  );
  testProperty(
    "excluding the rules that did not fire does not change the result",
    anyRules,
    { settings: PRUNED_SETTINGS },
    checkUnfiredRules,
  );
  testProperty(
    "with deferred edges, excluding the rules that did not fire does not change the result",
    anyRules,
    { settings: PRUNED_DEFERRING_SETTINGS },
    checkUnfiredRules,
  );
}

function checkPrunedSearch({ rules, sentence, parser, input }: TestCase): boolean {
  const best = parser.analyse(input, { nBest: 4 }), analyses = [best, ...best.alternatives];
  analyses.forEach(assertConsistent);
  const single = parser.analyse(input);
  assert.deepEqual([best.words, best.score], [single.words, single.score]);
  if (best.parse === "fragments") return false;
  const scored = enumerateDerivations(rules, sentence, 2).map((p) => scorePhrase(p, sentence));
  for (const analysis of analyses) {
    const isDerivable = scored.some(([key, score]) =>
      key === getAnalysisKey(analysis) && Math.abs(score - analysis.score) < SCORE_TOLERANCE
    );
    assert.ok(isDerivable, `no derivation gives ${getAnalysisKey(analysis)} at ${analysis.score}`);
  }
  const scores = analyses.map(({ score }) => score);
  assert.deepEqual(scores, scores.toSorted((a, b) => b - a));
  return true;
}

function checkConstrainedSearch({ rules, sentence, parser, input }: TestCase): boolean {
  const phrases = enumerateDerivations(rules, sentence, 0), options = { nBest: 3 };
  const assertResult = (actual: ParsedSentence | undefined, obeying: Phrase[]): void => {
    assert.equal(actual !== undefined, obeying.length > 0);
    if (actual) assertRanking(actual, rankAnalyses(obeying, sentence), options.nBest);
  };
  for (const word of sentence.words.keys()) {
    for (const tag of ["A", "B", "C"]) {
      const actual = parser.analyseWithin(input, { tags: [{ word: word + 1, tag }] }, options);
      assertResult(actual, phrases.filter(({ words }) => words[word].tag === tag));
    }
    for (const head of sentence.words.keys()) {
      const arcs = [{ dependent: word + 1, head: head === word ? 0 : head + 1 }];
      const actual = parser.analyseWithin(input, { arcs }, options);
      assertResult(actual, phrases.filter(({ words }) => words[word].head === head));
    }
  }
  return phrases.length > 1;
}

function checkUnfiredRules({ parser, input }: TestCase): boolean {
  const firedRules = new Set<number>(), expected = parser.analyse(input, { firedRules });
  const unfiredIds = parser.engine.grammar.rules
    .flatMap(({ id, index }) => firedRules.has(index) ? [] : id);
  for (const without of [unfiredIds, ...unfiredIds.map((id) => [id])]) {
    const actual = parser.with({ without }).analyse(input);
    assert.equal(JSON.stringify(actual), JSON.stringify(expected), `without ${without}`);
  }
  return unfiredIds.length > 0 && expected.parse !== "fragments";
}

/** Asserts that the n best match brute force. Returns them if there is a complete parse. */
function compareWithBruteForce(
  { rules, sentence, parser, input }: TestCase,
  nBest: number,
  maxSkippedWords = 0,
): ParsedSentence[] {
  const best = parser.analyse(input, { nBest }), analyses = [best, ...best.alternatives];
  let phrases = enumerateDerivations(rules, sentence, 0);
  if (phrases.length === 0) phrases = enumerateDerivations(rules, sentence, maxSkippedWords);
  assert.equal(best.parse === "fragments", phrases.length === 0);
  if (phrases.length > 0) assertRanking(best, rankAnalyses(phrases, sentence), nBest);
  else analyses.forEach(assertConsistent);
  return phrases.length > 0 ? analyses : [];
}

/** Returns the best score of each distinct analysis, best first. */
function rankAnalyses(phrases: Phrase[], sentence: TinySentence): Map<string, number> {
  const scored = phrases.map((phrase) => scorePhrase(phrase, sentence)).sort((a, b) => b[1] - a[1]);
  const bestScores = new Map<string, number>();
  for (const [key, score] of scored) if (!bestScores.has(key)) bestScores.set(key, score);
  return bestScores;
}

/** Tied analyses may come in any order, so each is checked by its rank and by its content. */
function assertRanking(best: ParsedSentence, expected: Map<string, number>, nBest: number): void {
  const analyses = [best, ...best.alternatives], expectedScores = [...expected.values()];
  assert.equal(analyses.length, Math.min(nBest, expected.size));
  assert.equal(new Set(analyses.map(getAnalysisKey)).size, analyses.length);
  analyses.forEach((analysis, rank) => {
    const key = getAnalysisKey(analysis);
    assertConsistent(analysis);
    assertScore(analysis.score, expectedScores[rank], `rank ${rank + 1}`);
    assertScore(analysis.score, expected.get(key), key);
  });
}

function assertScore(actual: number, expected: number | undefined, label: string): void {
  const message = `${label}: expected score ${expected}, received ${actual}`;
  assert.ok(Math.abs(actual - expected!) < SCORE_TOLERANCE, message);
}

function getAnalysisKey({ words }: ParsedSentence): string {
  return words.map(({ xpos, head, deprel }) => `${xpos}:${head}:${deprel}`).join(" ");
}

function removeArcScores({ sentence, ...testCase }: TestCase): TestCase {
  return { ...testCase, sentence: { ...sentence, scoring: { ...sentence.scoring, arc: () => 0 } } };
}

function hasGap({ gaps }: ParsedSentence): boolean {
  return gaps.length > 0;
}

function hasSkippedWord({ words }: ParsedSentence): boolean {
  return words.some((word) => word.rule === "skip");
}
