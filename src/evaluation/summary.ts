/** Results as plain data, for JSON. Scores are percentages to two decimals, or `NaN` if absent. */
import type { ParseStatus } from "../syntax/analysis.ts";
import { type Evaluation, type Result, sumSharedResults, type SystemResults } from "./evaluate.ts";
import { confidenceInterval, type Interval, pairedTest } from "./metrics/bootstrap.ts";
import type { BracketScores } from "./metrics/brackets.ts";
import { computeRates, type Count, roundScore } from "./metrics/count.ts";
import { type Metric, scoreRelations } from "./metrics/score.ts";

/** One system on one treebank, or on all. */
export type ResultSummary = Partial<Record<Metric, number>> & {
  treebank: string;
  size: { words: number; sentences: number };
  missing: number;
  intervals?: Record<"uas" | "las", Interval>;
  parses?: Record<ParseStatus, number>;
};

/** The optional parts of a summary. */
export interface SummaryOptions {
  brackets?: BracketScores;
  /** Adds each system's scores by relation. */
  byRelation?: boolean;
}

const FORMAT_VERSION = 1;

/**
 * @param evaluation An evaluation.
 * @param options The optional parts.
 * @returns The first system's results, and under `others` the rest, each tested against the first.
 */
export function summarizeEvaluation(
  { dataset, systems: [first, ...others], punctuation }: Evaluation,
  { brackets, byRelation }: SummaryOptions = {},
): object {
  const summarizeSystem = (system: SystemResults): object => {
    const { name, input, treebanks, total, provenance, notes } = system;
    const { uas, las } = roundScores(total.scores);
    return {
      system: name,
      input,
      uas,
      las,
      total: summarizeResult(total),
      treebanks: treebanks.map(summarizeResult),
      relations: byRelation && total.covered
        ? summarizeCounts(scoreRelations(total.gold, total.analyses, { punctuation }))
        : undefined,
      notes,
      provenance,
    };
  };
  return {
    format: FORMAT_VERSION,
    split: dataset.name,
    punctuation,
    ...summarizeSystem(first),
    leftOut: dataset.leftOut,
    brackets: brackets && summarizeBrackets(brackets),
    others: others.map((other) => ({
      ...summarizeSystem(other),
      pairedTest: summarizePairedTests(first, other),
    })),
  };
}

/**
 * @param scores Bracket scores.
 * @returns The rounded scores, with the counts by label as an object.
 */
export function summarizeBrackets(scores: BracketScores): object {
  return { ...roundScores(scores), labels: Object.fromEntries(scores.labels) };
}

/**
 * @param counts Counts by label.
 * @returns An object with each label's counts, precision, recall and F1.
 */
export function summarizeCounts(counts: ReadonlyMap<string, Count>): object {
  return Object.fromEntries(
    [...counts].map(([label, count]) => [label, { ...count, ...roundScores(computeRates(count)) }]),
  );
}

/**
 * @param scores Any object.
 * @returns A shallow copy with its numbers rounded to two decimals.
 */
export function roundScores<T extends object>(scores: T): T {
  const entries = Object.entries(scores);
  return Object.fromEntries(
    entries.map(([key, value]) => [key, typeof value === "number" ? roundScore(value) : value]),
  ) as T;
}

function summarizePairedTests(first: SystemResults, second: SystemResults): object | undefined {
  const shared = sumSharedResults([first, second]);
  if (!shared) return undefined;
  const [uas, las] = (["uas", "las"] as const).map((metric) => {
    const test = pairedTest(
      shared.totals[0].bySentence[metric],
      shared.totals[1].bySentence[metric],
    );
    return { ...roundScores(test), p: test.p };
  });
  return { uas, las, treebanks: shared.treebanks };
}

function summarizeResult(result: Result): ResultSummary {
  const { treebank, words, gold, missing, covered, scores, bySentence, parses } = result;
  const getInterval = (metric: "uas" | "las"): Interval =>
    roundScores(confidenceInterval(bySentence[metric]));
  return {
    treebank,
    size: { words, sentences: gold.length },
    missing,
    ...roundScores(scores),
    intervals: covered ? { uas: getInterval("uas"), las: getInterval("las") } : undefined,
    parses: parses && roundScores(parses),
  };
}
