import type { Cell } from "../item.ts";
import { FORBIDDEN_COST } from "../settings.ts";

/**
 * In a longer sentence the limit shrinks with the square root of the length. This offsets the spans
 * that are extended before better, longer spans of their column displace them.
 */
const LONG_SENTENCE_LENGTH = 50;

/** A short span often waits for its head, so its prefix cost is too high to prune it by. */
const MAX_UNPRUNED_LENGTH = 6;

/**
 * Keeps the best spans of each column, which bounds the work per word in a long sentence. Spans of
 * different lengths are compared by their *prefix cost*: the cost of the span's best item, plus that
 * of the cheapest sequence of items that covers the words before it. Short spans, and the span that
 * starts at word 0, are always kept.
 */
export class ColumnBeam {
  /** For each position, the lowest prefix cost of a span that ends there. */
  readonly #bestPrefixCosts = [0];
  /** The prefix costs of the current column, in ascending order. */
  #ranking: number[] = [];
  readonly #maxSpanCount: number;

  /**
   * @param maxSpansPerColumn The limit of the pass.
   * @param wordCount The length of the sentence.
   */
  constructor(maxSpansPerColumn: number, wordCount: number) {
    const scale = Math.min(1, Math.sqrt(LONG_SENTENCE_LENGTH / wordCount));
    this.#maxSpanCount = Math.ceil(maxSpansPerColumn * scale);
  }

  /**
   * @param start The start of a span of the current column.
   * @returns The maximum cost of its items, given the spans that have been added.
   */
  getMaxCost(start: number): number {
    const length = this.#bestPrefixCosts.length - start;
    if (start === 0 || length <= MAX_UNPRUNED_LENGTH) return FORBIDDEN_COST;
    if (this.#ranking.length < this.#maxSpanCount) return FORBIDDEN_COST;
    return this.#ranking[this.#maxSpanCount - 1] - this.#bestPrefixCosts[start];
  }

  /**
   * Adds a span to the current column.
   * @param start Its first word.
   * @param minCost The cost of its best item.
   */
  addSpan(start: number, minCost: number): void {
    const prefixCost = this.#bestPrefixCosts[start] + minCost, ranking = this.#ranking;
    let rank = ranking.length;
    for (; rank > 0 && ranking[rank - 1] > prefixCost; rank--) ranking[rank] = ranking[rank - 1];
    ranking[rank] = prefixCost;
  }

  /**
   * Ends the current column.
   * @param column Its cells.
   * @returns The cells that are within the beam.
   */
  finishColumn(column: Cell[]): Cell[] {
    // Of the spans that tie with the last one within the beam, the shortest are kept.
    let freeCount = this.#maxSpanCount -
      this.#ranking.indexOf(this.#ranking[this.#maxSpanCount - 1]);
    let tiedStart = -1;
    const kept = column.filter(({ start, minInsideCost }) => {
      const maxCost = this.getMaxCost(start);
      if (minInsideCost < maxCost) return true;
      if (minInsideCost > maxCost) return false;
      if (start !== tiedStart && freeCount-- > 0) tiedStart = start;
      return start === tiedStart;
    });
    this.#bestPrefixCosts.push(this.#ranking[0] ?? this.#bestPrefixCosts.at(-1)!);
    this.#ranking = [];
    return kept;
  }
}
