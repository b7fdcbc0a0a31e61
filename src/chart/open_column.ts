import { COST_SCALE } from "../grammar/sheets/sheets.ts";
import type { State, Transition } from "../grammar/tables/transitions.ts";
import type { Cell, Edge, GapPosition, Item } from "./item.ts";
import type { Leaf } from "./leaves.ts";
import type { OutsideEstimator } from "./pruning/outside_cost.ts";
import type { SentenceScorer } from "./sentence_scorer.ts";
import { FORBIDDEN_COST, getBeam, type Pass } from "./settings.ts";

/** The gap position of a phrase without a gap. */
export const NO_GAP: GapPosition = { gapHost: -1, strandedWord: -1, hasRightFiller: false };

/** The beam of a span grows by this fraction per word, since longer spans accumulate more cost. */
const BEAM_GROWTH_PER_WORD = 1 / 12;

/** The cells of the column that is being filled, with the pruning threshold of each span. */
export class OpenColumn {
  /** For each start, the maximum figure of merit of an edge, given the best edge so far. */
  readonly thresholds: number[] = [];
  /** The end of every span of the column. */
  end = 0;
  /** For each start, the cells that have not been taken. */
  readonly #cells: (Cell[] | undefined)[] = [];
  /** For each span length, the maximum figure of merit. */
  readonly #maxCosts = [0];
  readonly #beam: number;
  readonly #spanBeam: number;
  /** Without preferences, only a boosted rule gives a negative cost. It must not prune the rest. */
  readonly #minBestCost: number;

  /**
   * @param scorer The sentence.
   * @param pass The pruning limits.
   * @param outsideEstimator Computes the outside costs of new cells.
   * @param keepsAllEdges Whether an item keeps every edge, or only its best.
   */
  constructor(
    readonly scorer: SentenceScorer,
    pass: Pass,
    readonly outsideEstimator: OutsideEstimator,
    readonly keepsAllEdges: boolean,
  ) {
    const { wordCount, engine } = scorer;
    this.#beam = getBeam(pass.beam);
    this.#spanBeam = getBeam(pass.span);
    this.#minBestCost = engine.preferences ? -FORBIDDEN_COST : 0;
    const skipPenalty = engine.settings.weighting.skip * COST_SCALE | 0;
    const baseBeam = this.#beam + pass.skip * skipPenalty;
    for (let length = 1; length <= wordCount; length++) {
      const maxCost = baseBeam * (1 + length * BEAM_GROWTH_PER_WORD);
      this.#maxCosts.push(Math.min(maxCost, FORBIDDEN_COST - 1) | 0);
    }
  }

  /**
   * @param length A number of words.
   * @returns The maximum figure of merit of an item of that length.
   */
  getMaxCost(length: number): number {
    return this.#maxCosts[length];
  }

  /** Starts the next column. */
  advance(): void {
    const end = ++this.end;
    this.#cells.push(undefined);
    for (let start = 0; start < end; start++) this.thresholds[start] = this.#maxCosts[end - start];
  }

  /**
   * @param start The start of a span.
   * @returns Its cells, if it has any. Later calls of `getCell` append to the same array.
   */
  getSpanCells(start: number): Cell[] | undefined {
    return this.#cells[start];
  }

  /**
   * Forgets the cells of a span that is complete.
   * @param start The start of the span.
   */
  closeSpan(start: number): void {
    this.#cells[start] = undefined;
  }

  /**
   * @param start The start of a span.
   * @param head The head word.
   * @param gap The position of the gap, or `NO_GAP`.
   * @returns The existing cell, or a new one.
   */
  getCell(start: number, head: number, gap: GapPosition): Cell {
    const cells = this.#cells[start], { gapHost, strandedWord, hasRightFiller } = gap;
    for (let i = 0; cells && i < cells.length; i++) {
      const cell = cells[i];
      if (cell.head !== head || cell.gapHost !== gapHost) continue;
      if (cell.strandedWord === strandedWord && cell.hasRightFiller === hasRightFiller) return cell;
    }
    const cell: Cell = {
      start,
      end: this.end,
      head,
      gapHost,
      strandedWord,
      hasRightFiller,
      outsideCost: 0,
      closedOutsideCost: 0,
      minInsideCost: 0,
      ruleOffset: 0,
      items: [],
    };
    this.outsideEstimator.setOutsideCosts(cell);
    if (cells) cells.push(cell);
    else this.#cells[start] = [cell];
    return cell;
  }

  /**
   * @param step A transition that opens, passes or closes a gap.
   * @param start The start of the parent.
   * @param head The cell of the head child.
   * @param dependent The cell of the other child of a binary rule.
   * @returns The cell of the parent.
   */
  getGapCell(step: Transition, start: number, head: Cell, dependent?: Cell): Cell {
    const { gap } = step.application;
    if (!gap) return this.getCell(start, head.head, NO_GAP);
    if (!step.rule.opensGap) return this.getCell(start, head.head, dependent!);
    const { hasRightFiller } = this.scorer.engine.gapClosers.openedCategories[gap.index]!;
    const strandedWord = dependent?.head ?? -1;
    return this.getCell(start, head.head, { gapHost: head.head, strandedWord, hasRightFiller });
  }

  /**
   * Tests an edge against the beams, and tightens the threshold of its span if it passes.
   * @param cell The cell of the edge.
   * @param cost Its inside cost.
   * @returns Whether it passes.
   */
  admitEdge({ start, end, outsideCost }: Cell, cost: number): boolean {
    const { thresholds } = this, figureOfMerit = cost + outsideCost;
    if (figureOfMerit > thresholds[start] || outsideCost > this.#beam) return false;
    const threshold = Math.max(figureOfMerit, this.#minBestCost) + this.#spanBeam;
    if (end - start > 1 && threshold < thresholds[start]) thresholds[start] = threshold;
    return true;
  }

  /**
   * Adds an edge. Its fields are passed one by one, so that a losing edge allocates nothing.
   * @param cell The cell of its item.
   * @param state The state of its item.
   * @param cost Its inside cost.
   * @param step The applied rule, unless the edge is a leaf.
   * @param head The head child of `step`.
   * @param dependent The other child of a binary `step`.
   * @param leaf The reading of a word, if the edge is a leaf.
   * @returns The item, if it is new or has become cheaper.
   */
  addEdge(
    cell: Cell,
    state: State,
    cost: number,
    step: Transition | undefined,
    head: Item | undefined,
    dependent: Item | undefined,
    leaf: Leaf | undefined,
  ): Item | undefined {
    const { items } = cell;
    let item: Item | undefined;
    for (let i = 0; i < items.length && !item; i++) if (items[i].state === state) item = items[i];
    const edge: Edge | undefined = this.keepsAllEdges
      ? { leaf, step, head, dependent, cost }
      : undefined;
    if (!item) {
      item = { cell, state, leaf, step, head, dependent, cost, edges: edge && [edge] };
      // A first `push` would allocate room for 17 items, and most cells have one or two.
      if (items.length === 0) cell.items = [item];
      else items.push(item);
      return item;
    }
    item.edges?.push(edge!);
    if (cost >= item.cost) return undefined;
    item.leaf = leaf;
    item.step = step;
    item.head = head;
    item.dependent = dependent;
    item.cost = cost;
    return item;
  }
}
