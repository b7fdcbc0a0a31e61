/**
 * Lazy n-best enumeration (Huang and Chiang 2005, algorithm 3): an item's next tree is built only
 * when a parent needs it. Trees of one item that have the same tags, heads and relations count
 * once, so the work does not grow with the grammar's spurious ambiguity.
 */
import { type Edge, type EdgeTree, type Item, visitArcs } from "./item.ts";
import type { SentenceScorer } from "./sentence_scorer.ts";

/** An edge with a rank for the tree of each child. */
interface Candidate {
  edge: Edge;
  item: Item;
  headRank: number;
  dependentRank: number;
  /** The cost of the edge alone, and the cost with its children's trees. */
  edgeCost: number;
  cost: number;
}

/** `hash` is a sum over the tree's tags and arcs, so it does not depend on the attachment order. */
type HashedTree = EdgeTree & { hash: number };

/** The enumeration state of one item, or of a set of competing items. */
interface TreeQueue {
  trees: HashedTree[];
  hashes: Set<number>;
  /** Sorted by descending cost. Of equal candidates, the oldest is last. */
  candidates: Candidate[];
  /** The last candidate popped, whose successors are not yet in `candidates`. */
  lastPopped?: Candidate;
}

/** Stands for the relation of a skipped word in a hash. */
const SKIPPED_RELATION = -1;

/** Enumerates the distinct trees of a chart that was built with `keepsAllEdges`. */
export class NBestEnumerator {
  readonly #queues = new Map<Item, TreeQueue>();

  /** @param scorer The scorer of the chart. */
  constructor(readonly scorer: SentenceScorer) {}

  /**
   * @param items Competing items, such as a chart's goals.
   * @returns Their distinct trees, cheapest first.
   */
  *enumerateTrees(items: readonly Item[]): Generator<EdgeTree> {
    const queue = createQueue(items);
    for (let rank = 0; this.#fillQueue(queue, rank); rank++) yield queue.trees[rank];
  }

  #getTree(item: Item, rank: number): HashedTree | undefined {
    let queue = this.#queues.get(item);
    if (!queue) this.#queues.set(item, queue = createQueue([item]));
    return this.#fillQueue(queue, rank) ? queue.trees[rank] : undefined;
  }

  /** Builds trees up to `rank`, and returns whether a tree of that rank exists. */
  #fillQueue(queue: TreeQueue, rank: number): boolean {
    const { trees, hashes, candidates } = queue;
    while (trees.length <= rank) {
      if (queue.lastPopped) this.#pushSuccessors(queue.lastPopped, candidates);
      queue.lastPopped = candidates.pop();
      if (!queue.lastPopped) return false;
      const tree = this.#buildTree(queue.lastPopped);
      if (!hashes.has(tree.hash)) trees.push(tree);
      hashes.add(tree.hash);
    }
    return true;
  }

  #pushSuccessors(popped: Candidate, candidates: Candidate[]): void {
    const { edge, item, edgeCost } = popped;
    const push = (headRank: number, dependentRank: number): void => {
      const head = this.#getTree(edge.head!, headRank);
      const dependent = edge.dependent ? this.#getTree(edge.dependent, dependentRank) : { cost: 0 };
      if (!head || !dependent) return;
      const cost = edgeCost + head.cost + dependent.cost;
      const index = candidates.findLastIndex((candidate) => candidate.cost > cost) + 1;
      candidates.splice(index, 0, { edge, item, headRank, dependentRank, edgeCost, cost });
    };
    // Each pair of ranks has exactly one predecessor.
    if (edge.head && popped.dependentRank === 0) push(popped.headRank + 1, 0);
    if (edge.dependent) push(popped.headRank, popped.dependentRank + 1);
  }

  #buildTree({ edge, item: { cell }, headRank, dependentRank, cost }: Candidate): HashedTree {
    const { leaf, step } = edge;
    const head = edge.head && this.#getTree(edge.head, headRank);
    const dependent = edge.dependent && this.#getTree(edge.dependent, dependentRank);
    let hash = leaf ? hashIntegers(~cell.head, leaf.xpos, leaf.upos) : head!.hash;
    if (step) {
      visitArcs(step, head!.cell, dependent?.cell, (word, headWord, relations) => {
        hash += hashIntegers(word, headWord, this.scorer.chooseRelation(word, headWord, relations));
      });
    }
    if (dependent) {
      hash += dependent.hash;
      // With a gap, the other arcs do not determine the head of a skipped word.
      const skipEnd = Math.max(head!.cell.start, dependent.cell.start);
      for (let word = Math.min(head!.cell.end, dependent.cell.end); word < skipEnd; word++) {
        hash += hashIntegers(word, cell.head, SKIPPED_RELATION);
      }
    }
    return { cell, leaf, step, head, dependent, cost, hash };
  }
}

function createQueue(items: readonly Item[]): TreeQueue {
  const candidates = items.flatMap((item) =>
    (item.edges ?? [item]).map((edge): Candidate => {
      const edgeCost = edge.cost - (edge.head?.cost ?? 0) - (edge.dependent?.cost ?? 0);
      return { edge, item, headRank: 0, dependentRank: 0, edgeCost, cost: edge.cost };
    })
  );
  candidates.sort((a, b) => a.cost - b.cost).reverse();
  return { trees: [], hashes: new Set(), candidates };
}

function hashIntegers(...values: number[]): number {
  let hash = 0x9e3779b9;
  for (const value of values) {
    hash = Math.imul(hash ^ value, 0x85ebca6b);
    hash = Math.imul(hash ^ hash >>> 15, 0xc2b2ae35);
    hash ^= hash >>> 13;
  }
  return hash;
}
