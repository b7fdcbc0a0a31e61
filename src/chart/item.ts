/**
 * The contents of a chart. A *span* is the words from `start` up to `end`. A *cell* is a span with
 * a head word. An *item* is a phrase: a cell with a grammar state. An *edge* is one way to build an
 * item, from a word or by a rule from other items. An item is stored once, and doubles as its own
 * best edge. Words are indexed from 0.
 */
import type { State, Transition } from "../grammar/tables/transitions.ts";
import type { Leaf } from "./leaves.ts";

/** Where the gap of a phrase is, if it has one. */
export interface GapPosition {
  /** The word whose dependent is the gap, or -1 if there is no gap. */
  gapHost: number;
  /** The word that the gap strands, such as a preposition, or -1. */
  strandedWord: number;
  /** Whether a phrase that follows the gap can fill it. */
  hasRightFiller: boolean;
}

/** The items that share a span, a head word and the position of a gap. */
export interface Cell extends GapPosition {
  start: number;
  end: number;
  head: number;
  /** A lower bound on the arc costs that the cell forces on its head and on external words. */
  outsideCost: number;
  /** The same bound once the cell is a dependent, and no more words can attach to its head. */
  closedOutsideCost: number;
  /** The lowest cost among `items`. It is set when the span is pruned. */
  minInsideCost: number;
  /** Where `PairFilter` stores the rules that its items match. */
  ruleOffset: number;
  items: Item[];
}

/** A back-pointer: either a `leaf`, or a `step` applied to a `head` and possibly a `dependent`. */
export interface Edge {
  leaf: Leaf | undefined;
  step: Transition | undefined;
  head: Item | undefined;
  dependent: Item | undefined;
  /** The inside cost, with the best edge of each child. */
  cost: number;
}

/** A phrase with its best edge. */
export interface Item extends Edge {
  cell: Cell;
  state: State;
  /** All edges, if the chart was built with `keepsAllEdges`. */
  edges: Edge[] | undefined;
}

/** A derivation: an edge with one tree for each child. An item is the tree of its best edges. */
export interface EdgeTree {
  cell: Cell;
  leaf: Leaf | undefined;
  step: Transition | undefined;
  head: EdgeTree | undefined;
  dependent: EdgeTree | undefined;
  cost: number;
}

/** Receives an arc, the indices of the relations that it may have, and the index of its rule. */
export type ArcVisitor = (
  dependent: number,
  head: number,
  relations: number[],
  ruleIndex: number,
) => void;

/**
 * Visits the dependency arcs that a step creates. The arc of a stranded word is deferred until its
 * gap is closed: the word then attaches to the filler or, without a filler, to the gap's host.
 * @param step The applied rule.
 * @param head The cell of the head child.
 * @param dependent The cell of the other child of a binary rule.
 * @param visit Called once for each arc.
 */
export function visitArcs(
  step: Transition,
  head: Cell,
  dependent: Cell | undefined,
  visit: ArcVisitor,
): void {
  const { rule, closedGap } = step;
  if (dependent && !rule.opensGap) {
    if (rule.fillsGap) visit(dependent.head, head.gapHost, closedGap!.relations, rule.index);
    else visit(dependent.head, head.head, rule.relations, rule.index);
  }
  if (!closedGap) return;
  const { strandedWord, gapHost } = step.application.gapHolder === "dependent" ? dependent! : head;
  if (strandedWord < 0) return;
  if (rule.fillsGap) {
    visit(strandedWord, dependent!.head, closedGap.strandedRelations, closedGap.index);
  } else visit(strandedWord, gapHost, closedGap.relations, closedGap.index);
}
