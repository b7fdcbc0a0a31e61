/** Finds the best analyses of a sentence: successively wider passes, then the fallback. */
import { buildChart, type Chart, type ChartOptions } from "../chart/chart.ts";
import { createRecord } from "../chart/create_record.ts";
import type { Engine } from "../chart/engine.ts";
import { type AnalysisRecord, getHeadId, getRuleIndex } from "../chart/record.ts";
import { SentenceScorer } from "../chart/sentence_scorer.ts";
import type { Pass } from "../chart/settings.ts";
import type { ModelScores } from "../model/tagger.ts";
import { findAlternatives } from "./alternatives.ts";
import { searchBoostedRules } from "./boosted_rules.ts";
import { findFallbackChunks } from "./fallback.ts";
import { getPairLimit } from "./widening.ts";

/** The options of `searchAnalyses`. */
export interface SearchOptions {
  /** The maximum number of analyses. The default is 1. */
  nBest?: number;
  /** Receives the index of each rule that took part in the search. No other affects the result. */
  firedRules?: Set<number>;
  /**
   * Has a 1 at the index of each rule to ignore, none of which may have a positive weight. The
   * result is that of a grammar without them, but the engine's caches are reused.
   */
  disabledRules?: Uint8Array;
}

/** The last chart of a search. It has no goals if the fallback is needed. */
export interface SearchResult {
  chart: Chart;
  /** Describes the limit that stopped the search, if any. */
  limit?: string;
}

/** The options that all passes of a search share. */
type PassOptions = Omit<ChartOptions, "maxPairCount">;

/**
 * Parses one sentence.
 * @param engine The grammar and settings.
 * @param scores The model's scores for the sentence.
 * @param options The number of analyses, and rule filters.
 * @returns From 1 to `nBest` analyses, best first. The first does not depend on `nBest`.
 */
export function searchAnalyses(
  engine: Engine,
  scores: ModelScores,
  options: SearchOptions = {},
): AnalysisRecord[] {
  const { nBest = 1, firedRules, disabledRules } = options;
  const scorer = new SentenceScorer(engine, scores);
  const { chart, limit } = runPasses(scorer, engine.settings.passes, { firedRules, disabledRules });
  const isComplete = chart.goals.length > 0;
  const trees = isComplete ? [chart.goals[0]] : findFallbackChunks(chart);
  const best = createRecord(scorer, trees, isComplete);
  if (limit) best.limit = limit;
  return nBest > 1 ? [best, ...findAlternatives(best, chart, nBest - 1)] : [best];
}

/**
 * Runs passes until one finds a complete parse, and then the passes for boosted rules.
 * @param scorer The sentence.
 * @param passes The passes, narrowest first.
 * @param options Filters for every pass.
 * @param pairLimitMultiplier Scales the profile's limit on item pairs, which the passes share.
 * @returns The chart with the best parse or, without a parse, the last one that skipped no word.
 */
export function runPasses(
  scorer: SentenceScorer,
  passes: readonly Pass[],
  options: PassOptions,
  pairLimitMultiplier = 1,
): SearchResult {
  const pairLimit = getPairLimit(scorer) * pairLimitMultiplier;
  const result = runUntilParsed(scorer, passes, options, pairLimit);
  const chart = searchBoostedRules(result.chart, pairLimit);
  return chart === result.chart ? result : { chart };
}

function runUntilParsed(
  scorer: SentenceScorer,
  passes: readonly Pass[],
  options: PassOptions,
  pairLimit: number,
): SearchResult {
  let maxPairCount = pairLimit, fallbackChart: Chart | undefined;
  for (const pass of passes) {
    const isSkipping = pass.skip > 0;
    const resolvedWords = isSkipping && fallbackChart
      ? findResolvedWords(fallbackChart)
      : undefined;
    const chart = buildChart(scorer, pass, { ...options, maxPairCount }, resolvedWords);
    if (chart.goals.length > 0) return { chart };
    maxPairCount -= chart.pairCount;
    if (maxPairCount < 0) {
      const limit = `the search stopped after ${pairLimit} pairs of phrases`;
      return { chart: fallbackChart ?? chart, limit };
    }
    if (!isSkipping || !fallbackChart) fallbackChart = chart;
  }
  return { chart: fallbackChart! };
}

/** Marks the words that a rule attaches to their best head in the chunks of a failed pass. */
function findResolvedWords(failedChart: Chart): boolean[] | undefined {
  const { scorer } = failedChart;
  if (scorer.bestHead.length === 0) return undefined;
  const record = createRecord(scorer, findFallbackChunks(failedChart), false);
  return scorer.bestHead.map((head, word) =>
    getRuleIndex(record, word) >= 0 && getHeadId(record, word) === head + 1
  );
}
