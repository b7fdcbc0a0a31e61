import type { Rule } from "../../grammar/rule.ts";
import type { Item } from "../item.ts";
import { FORBIDDEN_COST, getBeam, type Pass } from "../settings.ts";

/** A binary rule with children that pass its hard tests. Its transition has not been looked up. */
export interface CandidateEdge {
  rule: Rule;
  head: Item;
  dependent: Item;
  /** The cost of the children, the skipped words and the preferences. */
  baseCost: number;
  /** The cost of the rule and its arc, if the step is a plain attachment with no clash. */
  stepCost: number;
}

/** A candidate may fail, clash or repeat the item of another, so a span needs more than `keep`. */
const CANDIDATES_PER_ITEM = 4;

/**
 * The cheapest candidate edges of each span of the open column. A span keeps only its few best
 * items, so most edges are never built if they wait until the span is complete.
 */
export class EdgeCandidates {
  /** For each start, the maximum cost of a candidate that `add` accepts. */
  readonly maxCosts: number[] = [];
  /** For each start, the candidates from the cheapest. Ties are in the order of arrival. */
  readonly #edgesByStart: (CandidateEdge[] | undefined)[] = [];
  readonly #maxCount: number;
  readonly #spanBeam: number;

  /**
   * @param pass The pruning limits.
   * @param wordCount The length of the sentence.
   */
  constructor(pass: Pass, wordCount: number) {
    this.#maxCount = CANDIDATES_PER_ITEM * pass.keep;
    this.#spanBeam = getBeam(pass.span);
    for (let start = 0; start < wordCount; start++) this.#resetSpan(start);
  }

  /**
   * @param start The start of a span.
   * @param edge A candidate whose cost is within `maxCosts[start]`.
   */
  add(start: number, edge: CandidateEdge): void {
    const edges = this.#edgesByStart[start] ??= [], cost = getCandidateCost(edge);
    const lastRank = this.#maxCount - 1;
    let rank = Math.min(edges.length, lastRank);
    for (; rank > 0 && getCandidateCost(edges[rank - 1]) > cost; rank--) {
      edges[rank] = edges[rank - 1];
    }
    edges[rank] = edge;
    this.maxCosts[start] = Math.min(
      getCandidateCost(edges[0]) + this.#spanBeam,
      edges.length > lastRank ? getCandidateCost(edges[lastRank]) - 1 : FORBIDDEN_COST,
    );
  }

  /**
   * @param start The start of a span.
   * @returns Its candidates from the cheapest, if it has any. They are removed.
   */
  take(start: number): CandidateEdge[] | undefined {
    const edges = this.#edgesByStart[start];
    this.#resetSpan(start);
    return edges;
  }

  #resetSpan(start: number): void {
    this.#edgesByStart[start] = undefined;
    this.maxCosts[start] = FORBIDDEN_COST - 1;
  }
}

/**
 * @param edge A candidate.
 * @returns Its inside cost, if it is a plain attachment with no clash.
 */
export function getCandidateCost({ baseCost, stepCost }: CandidateEdge): number {
  return baseCost + stepCost;
}
