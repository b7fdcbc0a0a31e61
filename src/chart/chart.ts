/**
 * Left-to-right, bottom-up chart parsing. Each word starts a column: the items that end with it. A
 * new item is tried as the last child of every rule, the first child is looked up in the column
 * that ends where the item starts, and the parent is projected in turn. Within a column, shorter
 * spans come first, so a span is complete and pruned before anything is built on it.
 */
import { COST_SCALE } from "../grammar/sheets/sheets.ts";
import { EdgeBuilder } from "./edge_builder.ts";
import type { Engine } from "./engine.ts";
import type { Cell, Item } from "./item.ts";
import { createLeaves } from "./leaves.ts";
import { NO_GAP, OpenColumn } from "./open_column.ts";
import { ColumnBeam } from "./pruning/column_beam.ts";
import { OutsideEstimator } from "./pruning/outside_cost.ts";
import { mergeHeads, pruneSpan } from "./pruning/prune.ts";
import type { SentenceScorer } from "./sentence_scorer.ts";
import { FORBIDDEN_COST, getBeam, type Pass } from "./settings.ts";

/** The options of one run of the chart, other than its pruning limits. */
export interface ChartOptions {
  /** The run stops once it has tried more item pairs than this. */
  maxPairCount: number;
  /** Whether items keep all their edges, which n-best enumeration needs. */
  keepsAllEdges?: boolean;
  /** Receives the index of each rule that creates an edge, or a candidate for one. */
  firedRules?: Set<number>;
  /** Has a 1 at the index of each rule to ignore. */
  disabledRules?: Uint8Array;
  /** Returns whether an item may be a child of a binary rule. */
  acceptsItem?(item: Item): boolean;
}

/** The result of one run over one sentence, with the arguments of that run. */
export interface Chart {
  scorer: SentenceScorer;
  pass: Pass;
  options: ChartOptions;
  /** `columns[end]` holds the cells that end at `end`, shortest first. */
  columns: Cell[][];
  /** The complete parses, cheapest first. */
  goals: Item[];
  /** The item pairs tried. If it exceeds `options.maxPairCount`, the last columns are missing. */
  pairCount: number;
}

/**
 * If a full garbage collection finds no instance of a class, V8 discards the optimized code that
 * uses it. One retained builder keeps an instance of each class of the chart alive.
 */
const lastBuilders = new WeakMap<Engine, ChartBuilder>();

/**
 * Parses one sentence with one set of pruning limits.
 * @param scorer The sentence.
 * @param pass The pruning limits.
 * @param options The limit on item pairs, and filters.
 * @param resolvedWords For each word, whether an earlier pass gave it its best head. Other heads of
 *   such a word are pruned harder, and it is skipped only together with an unresolved word.
 * @returns The filled chart.
 */
export function buildChart(
  scorer: SentenceScorer,
  pass: Pass,
  options: ChartOptions,
  resolvedWords?: readonly boolean[],
): Chart {
  const builder = new ChartBuilder(scorer, pass, options, resolvedWords);
  lastBuilders.set(scorer.engine, builder);
  return builder.build();
}

/** The mutable state of one call of `buildChart`. */
class ChartBuilder {
  readonly #skipPenalty: number;
  /** Whether no cost depends on a phrase's head word, so that its state alone identifies it. */
  readonly #ignoresHeads: boolean;
  readonly #columnBeam: ColumnBeam | undefined;
  readonly #openColumn: OpenColumn;
  readonly #edgeBuilder: EdgeBuilder;
  readonly #columns: Cell[][] = [[]];
  #cellPairCount = 0;

  constructor(
    readonly scorer: SentenceScorer,
    readonly pass: Pass,
    readonly options: ChartOptions,
    readonly resolvedWords: readonly boolean[] | undefined,
  ) {
    const { preferences, settings: { weighting } } = scorer.engine;
    const { keepsAllEdges = false } = options;
    this.#skipPenalty = weighting.skip * COST_SCALE | 0;
    this.#ignoresHeads = scorer.bestHead.length === 0 && !weighting.relation && !preferences &&
      !keepsAllEdges;
    this.#columnBeam = pass.maxSpansPerColumn < scorer.wordCount
      ? new ColumnBeam(pass.maxSpansPerColumn, scorer.wordCount)
      : undefined;
    const outsideEstimator = new OutsideEstimator(scorer, pass, resolvedWords);
    this.#openColumn = new OpenColumn(scorer, pass, outsideEstimator, keepsAllEdges);
    this.#edgeBuilder = new EdgeBuilder(scorer, pass, options, this.#openColumn);
  }

  build(): Chart {
    const { scorer, pass, options } = this;
    for (let word = 0; word < scorer.wordCount && this.#isWithinPairLimit(); word++) {
      this.#fillColumn(word);
    }
    const goals = this.#isWithinPairLimit() ? this.#findGoals() : [];
    return {
      scorer,
      pass,
      options,
      columns: this.#columns,
      goals,
      pairCount: this.#getPairCount(),
    };
  }

  #getPairCount(): number {
    return this.#cellPairCount + this.#edgeBuilder.itemPairCount;
  }

  #isWithinPairLimit(): boolean {
    return this.#getPairCount() <= this.options.maxPairCount;
  }

  #fillColumn(word: number): void {
    const open = this.#openColumn, column: Cell[] = [];
    open.advance();
    const wordCell = open.getCell(word, word, NO_GAP);
    for (const leaf of createLeaves(this.scorer, word, getBeam(this.pass.tags))) {
      open.addEdge(
        wordCell,
        leaf.candidate.state,
        leaf.cost,
        undefined,
        undefined,
        undefined,
        leaf,
      );
    }
    for (let start = word; start >= 0 && this.#isWithinPairLimit(); start--) {
      if (this.#columnBeam) {
        const maxCost = this.#columnBeam.getMaxCost(start);
        open.thresholds[start] = Math.min(open.thresholds[start], maxCost);
      }
      this.#edgeBuilder.buildCandidateEdges(start);
      const cells = open.getSpanCells(start);
      if (!cells) continue;
      this.#completeSpan(start, cells);
      for (let i = 0; i < cells.length; i++) {
        if (cells[i].items.length === 0) continue;
        column.push(cells[i]);
        this.#edgeBuilder.addCell(cells[i]);
        this.#extendLeftward(cells[i]);
      }
    }
    this.#columns.push(this.#columnBeam?.finishColumn(column) ?? column);
  }

  /** Applies the unary rules to the items of a span, and prunes them. */
  #completeSpan(start: number, cells: Cell[]): void {
    const open = this.#openColumn, isWord = start === open.end - 1;
    // Projection appends cells and items, which it has already projected.
    for (let c = 0, cellCount = cells.length; c < cellCount; c++) {
      const { items } = cells[c];
      for (let i = 0, itemCount = items.length; i < itemCount; i++) {
        this.#edgeBuilder.projectItem(items[i]);
      }
    }
    open.closeSpan(start);
    if (this.#ignoresHeads && cells.length > 1) mergeHeads(cells);
    const threshold = isWord ? FORBIDDEN_COST : open.thresholds[start];
    const minCost = pruneSpan(cells, threshold, this.pass, this.options.acceptsItem);
    if (minCost < FORBIDDEN_COST) this.#columnBeam?.addSpan(start, minCost);
  }

  /** Combines a cell with each cell to its left, across up to `skip` words. */
  #extendLeftward(right: Cell): void {
    const maxSkipCount = Math.min(this.pass.skip, right.start - 1);
    let skipsOnlyResolvedWords = true;
    for (let skipCount = 0; skipCount <= maxSkipCount; skipCount++) {
      const leftEnd = right.start - skipCount;
      if (skipCount > 0) {
        skipsOnlyResolvedWords &&= this.resolvedWords?.[leftEnd] ?? false;
        if (skipsOnlyResolvedWords) continue;
      }
      const leftCells = this.#columns[leftEnd], skipCost = skipCount * this.#skipPenalty;
      this.#cellPairCount += leftCells.length;
      for (let i = 0; i < leftCells.length; i++) {
        this.#edgeBuilder.combineCells(leftCells[i], right, skipCost);
      }
    }
  }

  /** Applies the `ROOT` rules, skipping up to `skip` words at each end. */
  #findGoals(): Item[] {
    const { scorer, pass: { skip: maxSkippedWords } } = this, { wordCount } = scorer;
    const goals: Item[] = [], maxCost = this.#openColumn.getMaxCost(wordCount);
    for (let end = wordCount; end > 0 && end >= wordCount - maxSkippedWords; end--) {
      for (const cell of this.#columns[end]) {
        const rootCost = scorer.getArcCost(cell.head, cell.head);
        if (cell.start > maxSkippedWords || cell.gapHost >= 0) continue;
        if (rootCost >= FORBIDDEN_COST) continue;
        const skipCost = (cell.start + wordCount - end) * this.#skipPenalty;
        for (const head of cell.items) {
          const { state } = head, leaf = undefined, dependent = undefined;
          for (const step of scorer.engine.transitions.getRootTransitions(state)) {
            if (this.options.disabledRules?.[step.rule.index]) continue;
            const cost = head.cost + rootCost + skipCost +
              this.#edgeBuilder.getUnaryCost(step, cell);
            if (cost > maxCost) continue;
            this.options.firedRules?.add(step.rule.index);
            goals.push({ cell, state, leaf, step, head, dependent, cost, edges: undefined });
          }
        }
      }
    }
    return goals.sort((a, b) => a.cost - b.cost);
  }
}
