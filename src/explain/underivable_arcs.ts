/**
 * Finds the arcs of a gold tree that a grammar cannot derive. The chart runs without pruning or a
 * model, constrained to the gold heads, relations and tags. An arc is underivable if its head's
 * phrase cannot attach that next dependent. The dependent's subtree is then removed and the chart
 * runs again, so that one missing rule is not reported for every arc above it.
 */
import { buildChart, type Chart } from "../chart/chart.ts";
import type { Engine } from "../chart/engine.ts";
import { CERTAIN_TAG_SCORE } from "../chart/given_tags.ts";
import type { Cell } from "../chart/item.ts";
import { SentenceScorer } from "../chart/sentence_scorer.ts";
import { UNPRUNED_PASS } from "../search/widening.ts";
import { type Sentence, stripRelationSubtype, type Word } from "../syntax/sentence.ts";
import type { Span } from "../syntax/span.ts";
import { containsWord } from "./span_chart.ts";

/** A gold arc that no rule produces, with the categories that its two phrases can have. */
export interface UnderivableArc {
  /** The id of the dependent. */
  word: number;
  /** Empty for the root's arc, and for a word that no terminal accepts. */
  heads: string[];
  dependents: string[];
  /** Whether the arc is non-projective, so that only a gap could produce it. */
  crossing: boolean;
}

/**
 * @param engine The grammar, with the labels of a model.
 * @param gold A gold sentence.
 * @returns Its underivable arcs. There are none if the grammar derives the tree.
 */
export function findUnderivableArcs(engine: Engine, gold: Sentence): UnderivableArc[] {
  const underivable: UnderivableArc[] = [];
  let { words } = gold;
  while (words.length > 0) {
    const tree = new GoldTree(words), chart = buildGoldChart(engine, words, tree.heads);
    if (chart.goals.length > 0) break;
    const arcs = findLowestUnderivableArcs(tree, chart);
    // A graph with a cycle or several roots has no derivation, and no single arc is the cause.
    if (arcs.length === 0) break;
    underivable.push(...arcs.map((arc) => ({ ...arc, word: words[arc.word].id })));
    words = words.filter((_, index) => !arcs.some((arc) => tree.dominates(arc.word, index)));
  }
  return underivable;
}

/**
 * @param words Gold words.
 * @param xpos The XPOS tags of a model.
 * @returns Whether the model has the XPOS of every word. If not, the words use another tagset.
 */
export function hasKnownXposTags(words: readonly Word[], xpos: readonly string[]): boolean {
  return words.every((word) => xpos.includes(word.xpos));
}

/** The remaining words of a gold tree, identified by index. The root's head is -1. */
class GoldTree {
  readonly heads: number[];
  /** For each word, the maximal span around it that contains only its descendants. */
  readonly spans: Span[];

  constructor(words: readonly Word[]) {
    const indexById = new Map(words.map((word, index) => [word.id, index]));
    this.heads = words.map((word) => indexById.get(word.head) ?? -1);
    this.spans = words.map((_, word) => {
      let start = word, end = word + 1;
      while (start > 0 && this.dominates(word, start - 1)) start--;
      while (end < words.length && this.dominates(word, end)) end++;
      return { start, end };
    });
  }

  dominates(ancestor: number, word: number): boolean {
    for (let depth = 0; word >= 0 && depth < this.heads.length; depth++) {
      if (word === ancestor) return true;
      word = this.heads[word];
    }
    return false;
  }

  isNonProjective(word: number): boolean {
    return this.heads[word] >= 0 && !containsWord(this.spans[this.heads[word]], word);
  }

  /** Returns the highest ancestor whose span contains `word` and not `excluded`. */
  findSubtreeRoot(word: number, excluded: number): number {
    const { heads, spans } = this;
    while (
      heads[word] >= 0 && !this.isNonProjective(word) && !containsWord(spans[heads[word]], excluded)
    ) word = heads[word];
    return word;
  }
}

function buildGoldChart(engine: Engine, words: readonly Word[], heads: number[]): Chart {
  const { upos, xpos } = engine.labels, tagStride = upos.length + xpos.length;
  const tags = new Float32Array(words.length * tagStride), hasXpos = hasKnownXposTags(words, xpos);
  // A constraint fixes only one tag of a word, so the UPOS is forced through its score.
  words.forEach((word, index) => {
    const uposIndex = upos.indexOf(word.upos);
    if (uposIndex >= 0) tags[index * tagStride + uposIndex] = CERTAIN_TAG_SCORE;
  });
  const scores = { words: words.map((word) => word.text), tags, tagStride };
  const scorer = new SentenceScorer(engine, scores, {
    tags: words.flatMap((word, index) =>
      hasXpos || upos.includes(word.upos)
        ? { word: index + 1, tag: hasXpos ? word.xpos : word.upos }
        : []
    ),
    arcs: words.map(({ deprel }, index) => ({
      dependent: index + 1,
      head: heads[index] + 1,
      relation: deprel === "_" ? undefined : stripRelationSubtype(deprel),
    })),
  });
  const pass = { ...UNPRUNED_PASS, tags: CERTAIN_TAG_SCORE / 10 };
  return buildChart(scorer, pass, { maxPairCount: Infinity });
}

/** Returns one arc for each lowest word whose phrase is incomplete. `word` is an index. */
function findLowestUnderivableArcs(tree: GoldTree, chart: Chart): UnderivableArc[] {
  const { heads, spans } = tree, cellsByHead = heads.map((): Cell[] => []);
  for (const cell of chart.columns.flat()) cellsByHead[cell.head].push(cell);
  const getCells = (word: number, { start, end } = spans[word]): Cell[] =>
    cellsByHead[word].filter((cell) => cell.start === start && cell.end === end);
  const describeArc = (word: number, headCells: Cell[]): UnderivableArc => {
    const cells = getCells(word), stranded = cells[0]?.strandedWord ?? -1;
    // A phrase that is complete only by stranding a word has deferred the arc of that word.
    const defersArc = stranded >= 0 && cells.every((cell) => cell.strandedWord >= 0);
    if (defersArc && !tree.isNonProjective(stranded)) {
      const head = heads[stranded];
      return describeArc(stranded, head < 0 ? [] : getCells(head, { start: head, end: stranded }));
    }
    return {
      word,
      heads: getCheapestCategories(headCells),
      dependents: getCheapestCategories(cells),
      crossing: tree.isNonProjective(word),
    };
  };

  const incomplete = heads.flatMap((_, word) => getCells(word).length > 0 ? [] : word);
  if (incomplete.length === 0) {
    return heads.flatMap((head, word) => head < 0 ? describeArc(word, []) : []);
  }
  const lowest = incomplete.filter((word) =>
    !incomplete.some((other) => other !== word && containsWord(spans[word], other))
  );
  return lowest.map((head) => {
    const { start, end } = spans[head];
    const getSubtreeSpan = (word: number): Span => spans[tree.findSubtreeRoot(word, head)];
    const [largest] = cellsByHead[head].filter((cell) =>
      cell.start >= start && cell.end <= end &&
      (cell.start === start || getSubtreeSpan(cell.start - 1).end === cell.start) &&
      (cell.end === end || getSubtreeSpan(cell.end).start === cell.end)
    ).sort((a, b) => (b.end - b.start) - (a.end - a.start));
    if (!largest) return describeArc(head, []);
    // A left dependent, such as a copula, more often licenses a right one than the reverse.
    const next = tree.findSubtreeRoot(
      largest.start > start ? largest.start - 1 : largest.end,
      head,
    );
    // A phrase cannot be closed while one of its words lacks a dependent from outside it.
    const external = heads.findIndex((wordHead, word) =>
      containsWord(spans[next], wordHead) && !containsWord(spans[next], word) &&
      containsWord(spans[head], word)
    );
    const dependent = external < 0 || tree.isNonProjective(next) ? next : external;
    if (heads[dependent] !== head) return describeArc(dependent, getCells(heads[dependent]));
    // Report the projection on the dependent's side: an object attaches to a VP, not to a clause.
    const sideSpan = dependent < head ? { ...largest, end: head + 1 } : { ...largest, start: head };
    const sideCells = getCells(head, sideSpan);
    return describeArc(dependent, sideCells.length > 0 ? sideCells : getCells(head, largest));
  });
}

/** Items with a gap count only if there are no others. */
function getCheapestCategories(cells: Cell[]): string[] {
  const gapless = cells.filter((cell) => cell.gapHost < 0);
  const items = (gapless.length > 0 ? gapless : cells).flatMap((cell) => cell.items);
  const minCost = Math.min(...items.map((item) => item.cost));
  return [...new Set(items.flatMap((item) => item.cost === minCost ? item.state.category : []))];
}
