import type { Rule } from "../../grammar/rule.ts";
import type { LeftCloser } from "../gap_closers.ts";
import type { Cell } from "../item.ts";
import type { SentenceScorer } from "../sentence_scorer.ts";

/**
 * Decides where a gap may open in one run of the chart. A gap-opening rule matches most verbs or
 * nouns, and each gap doubles the items above it, so a gap opens only where a rule could close it.
 */
export class GapFilter {
  /** For each gap category, the first position that follows the head child of a closing rule. */
  readonly #firstHeadEnds: number[];
  /** For each gap category, the head words of the possible fillers so far, in order. */
  readonly #fillers: number[][];
  /** For each word, the last list of closers that was registered with it as the head word. */
  readonly #lastClosers: (readonly LeftCloser[] | undefined)[];

  /**
   * @param scorer The sentence.
   * @param beam The maximum cost of one step, in chart units.
   */
  constructor(readonly scorer: SentenceScorer, readonly beam: number) {
    const { categories } = scorer.engine.gapClosers;
    this.#firstHeadEnds = categories.map(() => scorer.wordCount);
    this.#fillers = categories.map(() => []);
    this.#lastClosers = scorer.entries.map(() => undefined);
  }

  /**
   * Registers the items of a cell as possible left children of closing rules.
   * @param cell A pruned cell. Cells must come in the order of their ends.
   */
  addCell({ items, head, end }: Cell): void {
    for (const { state } of items) {
      const closers = this.scorer.engine.gapClosers.getLeftClosers(state);
      if (closers.length === 0 || closers === this.#lastClosers[head]) continue;
      this.#lastClosers[head] = closers;
      for (const { rule, category: { index } } of closers) {
        if (rule.fillsGap) {
          if (!this.#fillers[index].includes(head)) this.#fillers[index].push(head);
        } else if (end < this.#firstHeadEnds[index] && this.#hasRightDependent(head, end, rule)) {
          this.#firstHeadEnds[index] = end;
        }
      }
    }
  }

  /**
   * @param rule A rule that opens a gap.
   * @param head The cell of its head child, whose head word would host the gap.
   * @returns Whether the gap could be closed within the beam.
   */
  canOpenGap(rule: Rule, { start, end, head: host }: Cell): boolean {
    const category = this.scorer.engine.gapClosers.openedCategories[rule.index]!;
    if (category.hasOtherCloser || this.#firstHeadEnds[category.index] <= start) return true;
    for (const filler of this.#fillers[category.index]) {
      if (filler < start && this.#canAttach(filler, host, rule)) return true;
    }
    return category.hasRightFiller && this.#hasDisplacedDependent(host, end, rule);
  }

  #hasRightDependent(head: number, from: number, rule: Rule): boolean {
    for (let word = from; word < this.scorer.wordCount; word++) {
      if (this.#canAttach(word, head, rule)) return true;
    }
    return false;
  }

  /** With arc scores, the best arc of an intervening word must also leave the dependent's span. */
  #hasDisplacedDependent(host: number, from: number, rule: Rule): boolean {
    const { bestHead, wordCount } = this.scorer;
    if (bestHead.length === 0) return from < wordCount;
    let maxHead = host;
    for (let word = from; word < wordCount; word++) {
      if (maxHead > word && this.#canAttach(word, host, rule)) return true;
      const head = bestHead[word];
      maxHead = head < host || head === word ? wordCount : Math.max(maxHead, head);
    }
    return false;
  }

  #canAttach(dependent: number, head: number, { relations, cost }: Rule): boolean {
    const { scorer } = this;
    const remainingCost = this.beam - Math.min(cost, 0) - scorer.getArcCost(dependent, head) +
      (scorer.maxRuleBonuses?.[dependent] ?? 0);
    return remainingCost >= 0 &&
      scorer.getRelationCost(dependent, head, relations) <= remainingCost;
  }
}
