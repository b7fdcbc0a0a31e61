/**
 * Bootstrap intervals and paired tests, from a fixed seed. The sentences of a document are not
 * independent, so they are resampled together. Each treebank is resampled separately, so that
 * every resample has the same number of its units.
 */
import { InputError } from "../../syntax/input_error.ts";
import { OptionTypes, validateArgument, validateOptions } from "../../syntax/options.ts";
import type { SentenceGroup } from "../../treebanks/dataset.ts";
import { computeF1, type Count, sumCounts, toPercent } from "./count.ts";

/** One sentence's count. Without a `group`, the sentence is resampled on its own. */
export interface SentenceCount extends Count {
  group?: SentenceGroup;
}

/** Options for `confidenceInterval` and `pairedTest`. */
export interface BootstrapOptions {
  /** Default 1,000. */
  resamples?: number;
  seed?: number;
}

/** A 95% percentile interval. */
export interface Interval {
  low: number;
  high: number;
}

/** The first system's score minus the second's, with its interval. */
export interface Difference extends Interval {
  difference: number;
  /** The two-sided probability of so large a difference between equally good systems. */
  p: number;
}

/** The F1 numerator and denominator of each resampling unit of one treebank. */
interface Stratum {
  numerators: number[];
  denominators: number[];
  unitIndexByDocument: Map<number, number>;
}

const BOOTSTRAP_OPTIONS = { resamples: OptionTypes.integer(1), seed: OptionTypes.integer() };
const COUNT_LIST = {
  expected: "an array of counts, such as `bySentence.uas`",
  accepts: Array.isArray,
};

/**
 * Computes the 95% interval of a score.
 * @param counts The score's count in each sentence, as in a result's `bySentence`.
 * @param options The number of resamples, and the seed.
 * @returns The bounds, in percent.
 */
export function confidenceInterval(
  counts: readonly SentenceCount[],
  options?: BootstrapOptions,
): Interval {
  validateArgument("confidenceInterval", "counts", counts, COUNT_LIST);
  validateOptions("confidenceInterval", options, BOOTSTRAP_OPTIONS);
  return getCentralInterval(resampleScores(counts, counts, options));
}

/**
 * Tests whether two systems differ on the same sentences.
 * @param first The first system's count in each sentence.
 * @param second The second system's counts, in the same order.
 * @param options The number of resamples, and the seed.
 * @returns The first score minus the second, with its interval and p-value.
 */
export function pairedTest(
  first: readonly SentenceCount[],
  second: readonly SentenceCount[],
  options?: BootstrapOptions,
): Difference {
  validateArgument("pairedTest", "first", first, COUNT_LIST);
  validateArgument("pairedTest", "second", second, COUNT_LIST);
  validateOptions("pairedTest", options, BOOTSTRAP_OPTIONS);
  if (first.length !== second.length) {
    throw new InputError(
      `cannot pair ${first.length} sentences with ${second.length}: score both on the same data`,
    );
  }
  const difference = computeF1(sumCounts(first)) - computeF1(sumCounts(second));
  // The same seed and groups draw the same units for both systems, which pairs the resamples.
  const secondScores = resampleScores(second, first, options);
  const differences = resampleScores(first, first, options).map((s, i) => s - secondScores[i]);
  // The tolerance keeps rounding from deciding a resample whose difference is exactly zero.
  const extremeCount = differences
    .filter((value) => Math.abs(value - difference) >= Math.abs(difference) - 1e-9).length;
  const p = (extremeCount + 1) / (differences.length + 1);
  return { difference, ...getCentralInterval(differences), p };
}

function groupIntoStrata(counts: readonly Count[], grouping: readonly SentenceCount[]): Stratum[] {
  const strata = new Map<string | undefined, Stratum>();
  counts.forEach(({ correct, gold, system }, i) => {
    const { treebank, document } = grouping[i].group ?? {};
    let stratum = strata.get(treebank);
    if (!stratum) {
      stratum = { numerators: [], denominators: [], unitIndexByDocument: new Map() };
      strata.set(treebank, stratum);
    }
    const { numerators, denominators, unitIndexByDocument } = stratum;
    const unit = unitIndexByDocument.get(document!) ?? numerators.length;
    if (document !== undefined) unitIndexByDocument.set(document, unit);
    numerators[unit] = (numerators[unit] ?? 0) + 2 * correct;
    denominators[unit] = (denominators[unit] ?? 0) + gold + system;
  });
  return [...strata.values()];
}

function resampleScores(
  counts: readonly Count[],
  grouping: readonly SentenceCount[],
  { resamples = 1000, seed = 1 }: BootstrapOptions = {},
): Float64Array {
  const strata = groupIntoStrata(counts, grouping);
  const scores = new Float64Array(resamples);
  let state = seed | 0;
  for (let resample = 0; resample < resamples; resample++) {
    let numerator = 0, denominator = 0;
    for (const { numerators, denominators } of strata) {
      const unitCount = numerators.length;
      for (let i = 0; i < unitCount; i++) {
        // A hashed counter serves as the generator, because `Math.random` takes no seed.
        state = (state + 0x9e3779b9) | 0;
        let bits = Math.imul(state ^ (state >>> 16), 0x21f0aaad);
        bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97);
        const unit = (((bits ^ (bits >>> 15)) >>> 0) / 2 ** 32 * unitCount) | 0;
        numerator += numerators[unit];
        denominator += denominators[unit];
      }
    }
    scores[resample] = toPercent(numerator, denominator);
  }
  return scores;
}

function getCentralInterval(values: Float64Array): Interval {
  const sorted = values.toSorted();
  const tailSize = Math.floor(0.025 * sorted.length);
  return { low: sorted[tailSize], high: sorted[sorted.length - 1 - tailSize] };
}
