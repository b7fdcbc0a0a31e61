/** The counts behind every score. Totals add counts and divide last. */

/** The number of correct units, of gold units, and of units that the system predicted. */
export interface Count {
  correct: number;
  gold: number;
  system: number;
}

/** Precision, recall and F1, in percent. */
export interface Rates {
  precision: number;
  recall: number;
  f1: number;
}

/** @returns A count of zero units. */
export function createEmptyCount(): Count {
  return { correct: 0, gold: 0, system: 0 };
}

/**
 * Adds counts, so that a total weights each part by its size.
 * @param counts The parts.
 * @returns Their sum.
 */
export function sumCounts(counts: Iterable<Count>): Count {
  const sum = createEmptyCount();
  for (const { correct, gold, system } of counts) {
    sum.correct += correct;
    sum.gold += gold;
    sum.system += system;
  }
  return sum;
}

/**
 * @param part The numerator.
 * @param whole The denominator.
 * @returns The ratio in percent, or 0 if `whole` is 0.
 */
export function toPercent(part: number, whole: number): number {
  return whole === 0 ? 0 : 100 * (part / whole);
}

/**
 * @param count The count of one metric.
 * @returns F1 in percent. It equals accuracy when the system was given the gold words.
 */
export function computeF1({ correct, gold, system }: Count): number {
  return toPercent(2 * correct, gold + system);
}

/**
 * @param count The count of one metric.
 * @returns Its precision, recall and F1.
 */
export function computeRates(count: Count): Rates {
  return {
    precision: toPercent(count.correct, count.system),
    recall: toPercent(count.correct, count.gold),
    f1: computeF1(count),
  };
}

/**
 * Rounds as `udeval` does: an exact tie, such as 12.125, goes to the even digit.
 * @param score A percentage.
 * @returns The percentage to two decimals.
 */
export function roundScore(score: number): number {
  const isTie = Math.abs(score * 8) % 2 === 1;
  return isTie ? Math.round(score * 50) / 50 : Number(score.toFixed(2));
}

/** Counts by label, such as a relation or a phrase category. */
export class LabelCounter {
  readonly #counts = new Map<string, Count>();

  /**
   * @param label The label of one unit.
   * @param field The field of the label's count to increment.
   */
  increment(label: string, field: keyof Count): void {
    let count = this.#counts.get(label);
    if (!count) this.#counts.set(label, count = createEmptyCount());
    count[field]++;
  }

  /** @returns Each label's count, in descending order of gold frequency. */
  toSortedMap(): Map<string, Count> {
    return new Map(
      [...this.#counts].sort(([, a], [, b]) => b.gold - a.gold || b.system - a.system),
    );
  }
}
