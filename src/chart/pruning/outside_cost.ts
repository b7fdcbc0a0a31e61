import type { Cell } from "../item.ts";
import type { SentenceScorer } from "../sentence_scorer.ts";
import { getBeam, type Pass } from "../settings.ts";

/** The arc costs of a resolved word are multiplied by this when they are compared with a beam. */
const RESOLVED_WORD_COST_MULTIPLIER = 4;

/** Lower bounds on the arc costs that a cell forces on the rest of the sentence. */
export class OutsideEstimator {
  /** The cost above which a bound need not be exact. */
  readonly beam: number;
  readonly #gapCost: number;

  /**
   * @param scorer The sentence.
   * @param pass The pruning limits.
   * @param resolvedWords For each word, whether an earlier pass gave it its best head.
   */
  constructor(
    readonly scorer: SentenceScorer,
    pass: Pass,
    readonly resolvedWords: readonly boolean[] | undefined,
  ) {
    this.beam = getBeam(pass.beam);
    this.#gapCost = getBeam(pass.gapCost);
  }

  /**
   * Sets `outsideCost` and `closedOutsideCost`: the minimum arc costs of the cell's head and of
   * external words, where their best head is inside the span. A gap adds `gapCost`.
   * @param cell A new cell.
   */
  setOutsideCosts(cell: Cell): void {
    const { start, end, head, gapHost, hasRightFiller } = cell, { beam } = this;
    const { bestHead, firstDependent, nextDependent } = this.scorer;
    let outsideCost = gapHost < 0 ? 0 : this.#gapCost, closingCost = 0;
    cell.outsideCost = cell.closedOutsideCost = outsideCost;
    if (bestHead.length === 0) return;
    if (bestHead[head] >= start && bestHead[head] < end && bestHead[head] !== head) {
      outsideCost += this.#getExternalArcCost(head, cell, -1);
    }
    for (let inner = start; inner < end && outsideCost <= beam; inner++) {
      for (let word = firstDependent[inner]; word >= 0; word = nextDependent[word]) {
        if (word >= start && word < end) continue;
        // The host of a gap can still take its filler.
        if (inner === gapHost && (word < start || hasRightFiller)) continue;
        if (inner !== head) outsideCost += this.#getExternalArcCost(word, cell, head);
        else if (closingCost <= beam) closingCost += this.#getExternalArcCost(word, cell, -1);
      }
    }
    cell.outsideCost = outsideCost;
    cell.closedOutsideCost = outsideCost + closingCost;
  }

  /**
   * @param word The index of a word.
   * @returns The factor for its arc costs when they are compared with a beam.
   */
  getCostMultiplier(word: number): number {
    return this.resolvedWords?.[word] ? RESOLVED_WORD_COST_MULTIPLIER : 1;
  }

  #getExternalArcCost(word: number, { start, end }: Cell, openHead: number): number {
    return this.scorer.getExternalArcCost(word, start, end, openHead) *
      this.getCostMultiplier(word);
  }
}
