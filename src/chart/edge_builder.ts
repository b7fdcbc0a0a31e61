/** Applies rules to the items of a chart, and adds the edges that pass its beams to the open column. */
import type { Rule } from "../grammar/rule.ts";
import { COST_SCALE } from "../grammar/sheets/sheets.ts";
import type { RuleSet, Transition, TransitionTable } from "../grammar/tables/transitions.ts";
import type { ChartOptions } from "./chart.ts";
import { CAN_FILL_GAP, CAN_OPEN_GAP, HEAD_IS_LEFT, NO_RELATION } from "./engine.ts";
import { type Cell, type Item, visitArcs } from "./item.ts";
import type { OpenColumn } from "./open_column.ts";
import { type CandidateEdge, EdgeCandidates, getCandidateCost } from "./pruning/edge_candidates.ts";
import { GapFilter } from "./pruning/gap_filter.ts";
import { LEFT_HEAD, PairFilter, RIGHT_HEAD } from "./pruning/pair_filter.ts";
import { getKeptCostLimit } from "./pruning/prune.ts";
import type { SentenceScorer } from "./sentence_scorer.ts";
import { getBeam, type Pass, UNBOUNDED_BEAM } from "./settings.ts";

/** With a wider beam, any single word may be stranded, whatever its arc scores. */
const FREE_STRANDING_BEAM = 10 * COST_SCALE;

/** Builds the edges of one run of the chart. */
export class EdgeBuilder {
  /** The number of item pairs that have been tried. */
  itemPairCount = 0;
  readonly #transitions: TransitionTable;
  readonly #beam: number;
  readonly #clashPenalty: number;
  readonly #maxPreferenceBonus: number;
  readonly #gapFilter: GapFilter | undefined;
  readonly #pairFilter: PairFilter;
  /** Without it, each binary edge is built at once. */
  readonly #edgeCandidates: EdgeCandidates | undefined;
  /** For each start, the maximum inside cost of a binary edge. */
  readonly #maxEdgeCosts: number[];
  /** Parallel buffers that `#selectRules` fills. */
  readonly #ruleIndices: number[] = [];
  readonly #stepCosts: number[] = [];
  readonly #preferenceCosts: number[] = [];
  readonly #offsetBuffer: number[] = [];

  /**
   * @param scorer The sentence.
   * @param pass The pruning limits.
   * @param options The filters of the run.
   * @param openColumn Receives the edges.
   */
  constructor(
    readonly scorer: SentenceScorer,
    readonly pass: Pass,
    readonly options: ChartOptions,
    readonly openColumn: OpenColumn,
  ) {
    const { engine, wordCount } = scorer;
    this.#transitions = engine.transitions;
    this.#beam = getBeam(pass.beam);
    const { weighting } = engine.settings;
    this.#clashPenalty = weighting.clash * COST_SCALE | 0;
    const maxBonus = engine.preferences?.maxBinaryBonus ?? 0;
    this.#maxPreferenceBonus = maxBonus * weighting.preferences | 0;
    this.#gapFilter = pass.filtersGaps ? new GapFilter(scorer, this.#beam) : undefined;
    this.#pairFilter = new PairFilter(engine);
    const defersEdges = engine.preferences && !options.keepsAllEdges && pass.keep < Infinity;
    this.#edgeCandidates = defersEdges ? new EdgeCandidates(pass, wordCount) : undefined;
    this.#maxEdgeCosts = this.#edgeCandidates?.maxCosts ?? openColumn.thresholds;
  }

  /**
   * Registers a cell, which can then be a child of binary rules.
   * @param cell A pruned cell. Cells must come in the order of their ends.
   */
  addCell(cell: Cell): void {
    this.#gapFilter?.addCell(cell);
    this.#pairFilter.addCell(cell);
  }

  /**
   * Applies the unary rules to an item, and recursively to each item that they add or improve.
   * @param item An item of the open column.
   */
  projectItem(item: Item): void {
    const { cell } = item, open = this.openColumn;
    const projections = this.#transitions.getProjections(item.state);
    for (let i = 0; i < projections.length; i++) {
      const projection = projections[i], step = projection.transition;
      if (!this.#isRuleAllowed(step.rule, cell)) continue;
      const cost = item.cost + this.getUnaryCost(step, cell) +
        (step.closedGap ? this.#getGapArcCost(step, cell) : 0);
      if (cost > open.thresholds[cell.start]) continue;
      const parentCell = step.isPlainAttachment ? cell : open.getGapCell(step, cell.start, cell);
      if (!open.admitEdge(parentCell, cost)) continue;
      this.options.firedRules?.add(step.rule.index);
      const state = projection.parent ??= this.#transitions.getParentState(item.state, step);
      const parent = open.addEdge(parentCell, state, cost, step, item, undefined, undefined);
      if (parent) this.projectItem(parent);
    }
  }

  /**
   * @param step A unary transition.
   * @param cell The cell of its child.
   * @returns The cost of its rule, clashes and preferences.
   */
  getUnaryCost({ rule, clashCount }: Transition, cell: Cell): number {
    const offsets = this.#offsetBuffer;
    const offsetCount = this.scorer.collectPreferenceOffsets(cell, undefined, offsets);
    return rule.cost + clashCount * this.#clashPenalty +
      this.scorer.sumPreferenceCosts(rule, offsets, offsetCount);
  }

  /**
   * Applies the binary rules to two cells, with either as the head.
   * @param left A registered cell.
   * @param right A registered cell of the open column.
   * @param skipCost The cost of the words between them.
   */
  combineCells(left: Cell, right: Cell, skipCost: number): void {
    // With arc scores, those are the cheaper filter.
    const sides = this.scorer.bestHead.length > 0
      ? LEFT_HEAD | RIGHT_HEAD
      : this.#pairFilter.findHeadSides(left, right);
    if (sides & LEFT_HEAD) this.#attachCell(left, right, skipCost);
    if (sides & RIGHT_HEAD) this.#attachCell(right, left, skipCost);
  }

  /**
   * Builds the candidate edges of a span, cheapest first, until the rest could not be kept.
   * @param start The start of a span of the open column, to which no more rules will be applied.
   */
  buildCandidateEdges(start: number): void {
    const edges = this.#edgeCandidates?.take(start), open = this.openColumn, { keep } = this.pass;
    for (let i = 0; edges && i < edges.length; i++) {
      const cost = getCandidateCost(edges[i]);
      if (cost > open.thresholds[start]) break;
      if (i >= keep && cost >= getKeptCostLimit(open.getSpanCells(start) ?? [], keep)) break;
      this.#addBinaryEdge(start, edges[i]);
    }
  }

  #isRuleAllowed(rule: Rule, head: Cell): boolean {
    if (this.options.disabledRules?.[rule.index]) return false;
    return !rule.opensGap || (this.#gapFilter?.canOpenGap(rule, head) ?? true);
  }

  #attachCell(head: Cell, dependent: Cell, skipCost: number): void {
    const maxStepCost = this.#maxEdgeCosts[Math.min(head.start, dependent.start)] -
      head.minInsideCost - dependent.minInsideCost - skipCost;
    const candidates = this.#getCandidateRules(head, dependent, maxStepCost);
    if (!candidates) return;
    this.itemPairCount += head.items.length * dependent.items.length;
    const ruleCount = this.#selectRules(head, dependent, candidates, maxStepCost);
    if (ruleCount > 0) this.#combineItems(head, dependent, ruleCount, skipCost);
  }

  /** Returns the binary rules that the model's scores leave possible for two cells, if any. */
  #getCandidateRules(head: Cell, dependent: Cell, maxStepCost: number): RuleSet | undefined {
    const { scorer } = this, beam = this.#beam, headIsLeft = head.start < dependent.start;
    const arcCost = scorer.getArcCost(dependent.head, head.head);
    const remainingCost = Math.min(beam, maxStepCost + this.#maxPreferenceBonus) +
      (scorer.maxRuleBonuses?.[dependent.head] ?? 0);
    if (remainingCost < 0) return undefined;
    const multiplier = this.openColumn.outsideEstimator.getCostMultiplier(dependent.head);
    const canAttach = dependent.closedOutsideCost <= beam && arcCost * multiplier <= remainingCost;
    const canFillGap = head.gapHost >= 0 &&
      scorer.getArcCost(dependent.head, head.gapHost) <= remainingCost;
    // A word whose best head precedes the phrase may have been stranded by a gap.
    const canStrand = beam === UNBOUNDED_BEAM ||
      (headIsLeft && dependent.end - dependent.start === 1 &&
        (beam > FREE_STRANDING_BEAM || scorer.hasBestHeadBefore(dependent.head, head.start)));
    if (!canAttach && !canFillGap && !canStrand) return undefined;
    const relation = canAttach
      ? scorer.findOnlyRelation(dependent.head, head.head, remainingCost - arcCost)
      : NO_RELATION;
    const flags = (headIsLeft ? HEAD_IS_LEFT : 0) | (canFillGap ? CAN_FILL_GAP : 0) |
      (canAttach || canStrand ? CAN_OPEN_GAP : 0);
    return scorer.engine.getCandidateRules(relation, flags);
  }

  /**
   * Fills the buffers with the candidates that the cells match and that are within the beams, with
   * the costs that do not depend on the items. Returns their number.
   */
  #selectRules(head: Cell, dependent: Cell, candidates: RuleSet, maxCost: number): number {
    const { scorer } = this, ruleIndices = this.#ruleIndices, offsets = this.#offsetBuffer;
    const matchCount = this.#pairFilter.findCommonRules(head, dependent, candidates, ruleIndices);
    if (matchCount === 0) return 0;
    const offsetCount = scorer.collectPreferenceOffsets(head, dependent, offsets);
    const arcCost = scorer.getArcCost(dependent.head, head.head);
    let count = 0;
    for (let i = 0; i < matchCount; i++) {
      const rule = scorer.engine.grammar.rules[ruleIndices[i]];
      if (!this.#isRuleAllowed(rule, head)) continue;
      let stepCost = rule.cost;
      if (!rule.opensGap && !rule.fillsGap) {
        stepCost += arcCost + scorer.getRelationCost(dependent.head, head.head, rule.relations);
      }
      const preferenceCost = scorer.sumPreferenceCosts(rule, offsets, offsetCount);
      if (stepCost > this.#beam || stepCost + preferenceCost > maxCost) continue;
      ruleIndices[count] = rule.index;
      this.#stepCosts[count] = stepCost;
      this.#preferenceCosts[count++] = preferenceCost;
    }
    return count;
  }

  /** Tries the first `ruleCount` rules of the buffers on each pair of items. */
  #combineItems(headCell: Cell, dependentCell: Cell, ruleCount: number, skipCost: number): void {
    const maxCosts = this.#maxEdgeCosts, { rules } = this.scorer.engine.grammar;
    const start = Math.min(headCell.start, dependentCell.start);
    const headItems = headCell.items, dependentItems = dependentCell.items;
    for (let h = 0; h < headItems.length; h++) {
      for (let d = 0; d < dependentItems.length; d++) {
        const head = headItems[h], dependent = dependentItems[d];
        const childrenCost = head.cost + dependent.cost + skipCost;
        for (let r = 0; r < ruleCount; r++) {
          const baseCost = childrenCost + this.#preferenceCosts[r], stepCost = this.#stepCosts[r];
          if (baseCost + stepCost > maxCosts[start]) continue;
          const ruleIndex = this.#ruleIndices[r];
          if (!this.#transitions.matchesRule(ruleIndex, head.state, dependent.state)) continue;
          const edge = { rule: rules[ruleIndex], head, dependent, baseCost, stepCost };
          if (this.#edgeCandidates) {
            // A candidate can displace another, even if it is never built.
            this.options.firedRules?.add(ruleIndex);
            this.#edgeCandidates.add(start, edge);
          } else this.#addBinaryEdge(start, edge);
        }
      }
    }
  }

  #addBinaryEdge(start: number, edge: CandidateEdge): void {
    const { rule, head, dependent, baseCost } = edge, open = this.openColumn;
    const step = this.#transitions.getTransition(rule.index, head.state, dependent.state);
    if (!step) return;
    const stepCost = step.clashCount * this.#clashPenalty +
      (step.isPlainAttachment
        ? edge.stepCost
        : rule.cost + this.#getGapArcCost(step, head.cell, dependent.cell));
    const cost = baseCost + stepCost;
    if (stepCost > this.#beam || cost > open.thresholds[start]) return;
    const cell = step.isPlainAttachment
      ? open.getCell(start, head.cell.head, head.cell)
      : open.getGapCell(step, start, head.cell, dependent.cell);
    if (!open.admitEdge(cell, cost)) return;
    this.options.firedRules?.add(rule.index);
    const state = this.#transitions.getParentState(head.state, step);
    open.addEdge(cell, state, cost, step, head, dependent, undefined);
  }

  /** Returns the cost of the arcs of a step that opens, passes or closes a gap. */
  #getGapArcCost(step: Transition, head: Cell, dependent?: Cell): number {
    const { scorer } = this;
    let cost = 0;
    visitArcs(step, head, dependent, (word, headWord, relations) => {
      cost += scorer.getArcCost(word, headWord) + scorer.getRelationCost(word, headWord, relations);
    });
    return cost;
  }
}
