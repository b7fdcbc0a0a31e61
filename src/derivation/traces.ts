/** Adds function tags and co-indexed empty elements to a Penn tree, as the traces sheet specifies. */
import type {
  InsertAction,
  PhraseSelector,
  TreeAction,
} from "../grammar/annotation/tree_actions.ts";
import type { Grammar } from "../grammar/grammar.ts";
import type { Word } from "../syntax/sentence.ts";
import { getLeaves, listNodes, type Tree } from "../syntax/tree.ts";
import type { GraphEdge, GraphMatch } from "./dependency_graph.ts";
import { buildEnhancedGraph } from "./enhanced.ts";
import type { DerivationNode } from "./replay.ts";

/** The tag of an empty element. */
const EMPTY_TAG = "-NONE-";

/** A position among the children of `parent`: beside `sibling`, or else at the end. */
interface InsertionPoint {
  parent: Tree;
  sibling?: Tree;
  isBefore?: boolean;
}

/**
 * Annotates a Penn tree in place. Patterns match the enhanced graph, so they can refer to
 * controlled subjects.
 *
 * @param tree The tree of the analysis.
 * @param headIds The id of the head word of each bracket.
 * @param grammar The grammar that produced the analysis.
 * @param root The root of its derivation.
 * @param words Its words, with their lemmas and features filled in.
 */
export function addTraces(
  tree: Tree,
  headIds: ReadonlyMap<Tree, number>,
  grammar: Grammar,
  root: DerivationNode,
  words: readonly Word[],
): void {
  const graph = buildEnhancedGraph(grammar, root, words);
  const annotator = new TreeAnnotator(tree, headIds);
  for (const rule of grammar.traceRules) {
    for (const match of graph.findMatches(rule)) annotator.applyActions(rule.actions, match);
  }
  annotator.writeLabels();
}

/** Labels stay bare until `writeLabels`, so that selectors can compare them. */
class TreeAnnotator {
  readonly #leaves: Tree[];
  readonly #parents = new Map<Tree, Tree>();
  readonly #functionTags = new Map<Tree, string>();
  /** The antecedent bracket of each co-indexed empty element. */
  readonly #antecedents = new Map<Tree, Tree>();
  readonly #annotatedGaps = new Set<GraphEdge>();

  constructor(readonly root: Tree, readonly headIds: ReadonlyMap<Tree, number>) {
    this.#leaves = getLeaves(root);
    for (const node of listNodes(root)) {
      for (const child of node.children) this.#parents.set(child, node);
    }
  }

  /** Applies all the actions of a match or, if any of them is impossible, none. */
  applyActions(actions: readonly TreeAction[], match: GraphMatch): void {
    const changes: (() => void)[] = [];
    let previous: Tree | undefined;
    for (const action of actions) {
      if (action.kind === "tag") {
        const phrase = this.#selectPhrase(action.phrase, match);
        if (!phrase || this.#functionTags.has(phrase)) return;
        changes.push(() => this.#functionTags.set(phrase, action.tag));
        continue;
      }
      const { label, tag, text, position, antecedent: selector } = action;
      const point = this.#findInsertionPoint(position, match);
      const antecedent = selector === "previous"
        ? previous
        : selector && this.#selectPhrase(selector, match);
      if (!point || (selector && !antecedent)) return;
      // A clause that has a subject, or was given one by an earlier row, gets no second one.
      if (tag && point.parent.children.some((child) => this.#functionTags.get(child) === tag)) {
        return;
      }
      const leaf = { label: EMPTY_TAG, children: [], word: text };
      const element = previous = label ? { label, children: [leaf] } : leaf;
      changes.push(() => {
        const { parent: { children }, sibling, isBefore } = point;
        children.splice(
          sibling ? children.indexOf(sibling) + Number(!isBefore) : children.length,
          0,
          element,
        );
        if (tag) this.#functionTags.set(element, tag);
        if (antecedent) this.#antecedents.set(leaf, antecedent);
        for (const edge of match.edges) if (edge?.gapOpener) this.#annotatedGaps.add(edge);
      });
    }
    for (const applyChange of changes) applyChange();
  }

  /** Appends the function tags, and indices that count the antecedents from left to right. */
  writeLabels(): void {
    for (const [node, tag] of this.#functionTags) node.label += `-${tag}`;
    const antecedents = new Set(this.#antecedents.values()), indices = new Map<Tree, number>();
    for (const node of listNodes(this.root)) {
      if (!antecedents.has(node)) continue;
      indices.set(node, indices.size + 1);
      node.label += `-${indices.size}`;
    }
    for (const [leaf, antecedent] of this.#antecedents) leaf.word += `-${indices.get(antecedent)}`;
  }

  /** Lists the brackets that word `id` heads, from the innermost. */
  #listProjections(id: number): Tree[] {
    const projections: Tree[] = [];
    for (let node = this.#parents.get(this.#leaves[id - 1]); node; node = this.#parents.get(node)) {
      if (this.headIds.get(node) === id) projections.push(node);
    }
    return projections;
  }

  /** Selects the outermost of the first run of projections that have one of the labels. */
  #selectPhrase(
    selector: PhraseSelector,
    { nodes }: GraphMatch,
    isInnermost = false,
  ): Tree | undefined {
    const { variable, labels, parentLabels, isFirstChild } = selector;
    if (!labels) return this.#leaves[nodes[variable] - 1];
    let phrase: Tree | undefined;
    for (const projection of this.#listProjections(nodes[variable])) {
      const hasLabel = labels.includes(projection.label);
      if (phrase && (!hasLabel || isInnermost)) break;
      if (hasLabel) phrase = projection;
    }
    const parent = phrase && this.#parents.get(phrase);
    if (!parent || (parentLabels && !parentLabels.includes(parent.label))) return undefined;
    return isFirstChild && parent.children[0] !== phrase ? undefined : phrase;
  }

  #findInsertionPoint(
    position: InsertAction["position"],
    match: GraphMatch,
  ): InsertionPoint | undefined {
    if (match.edges.some((edge) => this.#annotatedGaps.has(edge))) return undefined;
    if (position.kind === "gap") return this.#findGapPoint(match.edges[position.edge]);
    const phrase = this.#selectPhrase(position.phrase, match, position.kind === "in");
    if (!phrase) return undefined;
    if (position.kind === "in") return { parent: phrase };
    return {
      parent: this.#parents.get(phrase)!,
      sibling: phrase,
      isBefore: position.kind === "before",
    };
  }

  /** A gap follows the phrase that opened it, inside the bracket of its host or stranded word. */
  #findGapPoint({ gapOpener }: GraphEdge): InsertionPoint | undefined {
    if (!gapOpener) return undefined;
    const ownerIds = gapOpener.children.map((child) => child.derivation.head);
    let sibling = this.#leaves[gapOpener.derivation.end - 1];
    for (let parent = this.#parents.get(sibling); parent; parent = this.#parents.get(sibling)) {
      if (ownerIds.includes(this.headIds.get(parent)!)) return { parent, sibling };
      sibling = parent;
    }
  }
}
