import { listCommonElements } from "../../grammar/tables/bit_sets.ts";
import type { RuleSet } from "../../grammar/tables/transitions.ts";
import { ensureCapacity } from "../../grammar/tables/vector_interner.ts";
import type { Engine } from "../engine.ts";
import type { Cell } from "../item.ts";

/** The bits of the result of `findHeadSides`. */
export const LEFT_HEAD = 1, RIGHT_HEAD = 2;

/**
 * From each cell's `ruleOffset`: the blocks of the rules that some item matches as the left child,
 * and then of those that some item matches as the right child. One chart is built at a time, so all
 * charts share this buffer, which is slow to allocate.
 */
let sharedRuleSets = new Int32Array(1024);

/** Finds the binary rules that may match a pair of cells, without a look at their items. */
export class PairFilter {
  #length = 0;

  /** @param engine The grammar. */
  constructor(readonly engine: Engine) {}

  /**
   * Computes the rule sets of a cell.
   * @param cell A pruned cell.
   */
  addCell(cell: Cell): void {
    const { transitions, leftHeadedRules: leftHeaded, rightHeadedRules: rightHeaded } = this.engine;
    const blockCount = leftHeaded.length;
    const offset = cell.ruleOffset = this.#length;
    this.#length += 2 * blockCount;
    const ruleSets = sharedRuleSets = ensureCapacity(sharedRuleSets, this.#length);
    for (let i = offset; i < this.#length; i++) ruleSets[i] = 0;
    for (const { state } of cell.items) {
      for (let block = 0; block < blockCount; block++) {
        const asHead = transitions.getMatchingRuleBlock(state, true, block);
        const asDependent = transitions.getMatchingRuleBlock(state, false, block);
        ruleSets[offset + block] |= asHead & leftHeaded[block] | asDependent & rightHeaded[block];
        ruleSets[offset + blockCount + block] |= asHead & rightHeaded[block] |
          asDependent & leftHeaded[block];
      }
    }
  }

  /**
   * @param left A cell that has been added.
   * @param right Another one, which follows it.
   * @returns A bitwise union of `LEFT_HEAD` and `RIGHT_HEAD`, for the rules that may match them.
   */
  findHeadSides(left: Cell, right: Cell): number {
    const ruleSets = sharedRuleSets, leftHeaded = this.engine.leftHeadedRules;
    const blockCount = leftHeaded.length;
    const leftOffset = left.ruleOffset, rightOffset = right.ruleOffset + blockCount;
    let leftHeadedBits = 0, rightHeadedBits = 0;
    for (let block = 0; block < blockCount; block++) {
      const bits = ruleSets[leftOffset + block] & ruleSets[rightOffset + block];
      leftHeadedBits |= bits & leftHeaded[block];
      rightHeadedBits |= bits & ~leftHeaded[block];
    }
    return (leftHeadedBits ? LEFT_HEAD : 0) | (rightHeadedBits ? RIGHT_HEAD : 0);
  }

  /**
   * @param head A cell that has been added.
   * @param dependent An adjacent one.
   * @param rules Rules whose head is on that side.
   * @param buffer Receives the indices of those that an item of each cell matches.
   * @returns The number of indices written.
   */
  findCommonRules(head: Cell, dependent: Cell, rules: RuleSet, buffer: number[]): number {
    const headIsLeft = head.start < dependent.start;
    const leftOffset = (headIsLeft ? head : dependent).ruleOffset;
    const rightOffset = (headIsLeft ? dependent : head).ruleOffset + rules.length;
    return listCommonElements(rules, sharedRuleSets, leftOffset, rightOffset, buffer);
  }
}
