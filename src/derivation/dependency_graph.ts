/** A mutable dependency graph, and the matcher for the patterns of the annotation sheets. */
import type { AnnotationRule } from "../grammar/annotation/annotation_rules.ts";
import type {
  ChainClause,
  LabelPattern,
  NodePattern,
  WordTest,
} from "../grammar/annotation/graph_pattern.ts";
import { InputError } from "../syntax/input_error.ts";
import type { Word } from "../syntax/sentence.ts";
import { toWordKey } from "../syntax/word_key.ts";
import type { DerivationNode } from "./replay.ts";

/** A dependency edge between word ids, or the link from a gap's host to its filler. */
export interface GraphEdge {
  head: number;
  dependent: number;
  label: string;
  /** The two parts of `label`. The subtype is empty if it has none. */
  relation: string;
  subtype: string;
  /** For a gap: the derivation step that opened it. */
  gapOpener: DerivationNode | undefined;
}

/** The word id of each node variable, and the edge of each edge variable. */
export interface GraphMatch {
  nodes: number[];
  edges: GraphEdge[];
}

/** The state of matching one rule: the current bindings, and the matches so far. */
interface Search extends GraphMatch {
  rule: AnnotationRule<unknown>;
  matches: GraphMatch[];
  visitCount: number;
}

/** The value of a node variable that has no word yet. */
const UNBOUND = -1;
/** Limits the edges that one pattern may follow in a sentence, as matching is exponential. */
const MAX_VISITS = 5_000_000;

/** The graph of one sentence. Node 0 is the root, and the others are word ids. */
export class DependencyGraph {
  readonly incomingEdges: GraphEdge[][];
  readonly #outgoingEdges: GraphEdge[][];
  /** The features of each word's reading in the derivation, by word id. */
  readonly #features: string[][];
  readonly #forms: (string | undefined)[];
  /** The relation of every edge that has been added. */
  readonly #relations = new Set<string>();
  #hasGap = false;

  /**
   * Creates the graph of the basic tree and the gaps.
   *
   * @param words The parsed words.
   * @param root The root of their derivation.
   */
  constructor(readonly words: readonly Word[], root: DerivationNode) {
    this.incomingEdges = Array.from({ length: words.length + 1 }, () => []);
    this.#outgoingEdges = this.incomingEdges.map(() => []);
    this.#features = this.incomingEdges.map(() => []);
    this.#forms = this.incomingEdges.map(() => undefined);
    for (const { head, id, deprel } of words) this.addEdge(head, id, deprel);
    const stack = [root];
    for (let node = stack.pop(); node; node = stack.pop()) {
      const { derivation, children, openedGap: gap } = node;
      if (children.length === 0) this.#features[derivation.head] = derivation.features;
      if (gap) this.addEdge(gap.host, gap.filler, gap.relation, node);
      for (const child of children) stack.push(child);
    }
  }

  /**
   * @param id A word id.
   * @returns The word in lower case, joined by `_` to its `fixed` dependents, as in `because_of`.
   */
  getForm(id: number): string {
    return this.#forms[id] ??= this.#outgoingEdges[id].reduce(
      (form, { label, dependent }) =>
        label === "fixed" ? `${form}_${toWordKey(this.words[dependent - 1].text)}` : form,
      toWordKey(this.words[id - 1].text),
    );
  }

  /** Returns the dependency edge with these ends and this label, if the graph has it. */
  findEdge(head: number, dependent: number, label: string): GraphEdge | undefined {
    return this.incomingEdges[dependent]
      .find((edge) => edge.head === head && edge.label === label && !edge.gapOpener);
  }

  /** Adds a dependency edge or, if `gapOpener` is given, the link of a gap. */
  addEdge(head: number, dependent: number, label: string, gapOpener?: DerivationNode): void {
    const colonIndex = label.indexOf(":");
    const relation = colonIndex < 0 ? label : label.slice(0, colonIndex);
    const subtype = label.slice(relation.length + 1);
    const edge = { head, dependent, label, relation, subtype, gapOpener };
    this.#relations.add(relation);
    if (gapOpener) this.#hasGap = true;
    this.#outgoingEdges[head].push(edge);
    this.incomingEdges[dependent].push(edge);
  }

  /** Removes an edge that the graph has. */
  removeEdge(edge: GraphEdge): void {
    for (const edges of [this.#outgoingEdges[edge.head], this.incomingEdges[edge.dependent]]) {
      edges.splice(edges.indexOf(edge), 1);
    }
  }

  /**
   * Matches the pattern of a rule. Two variables may match the same word.
   *
   * @param rule A row of the enhanced or traces sheet.
   * @returns Every match, in the order of the words that the first variable matches.
   */
  findMatches(rule: AnnotationRule<unknown>): GraphMatch[] {
    const { clauses, nodeNames } = rule.pattern;
    // Most rules need a relation that most sentences lack.
    for (const clause of clauses) {
      if (clause.kind === "order" || clause.isNegated) continue;
      for (const { labels } of clause.steps) {
        if (!labels.some(this.#mayHaveLabel, this)) return [];
      }
    }
    const nodes = nodeNames.map(() => UNBOUND);
    const search: Search = { rule, nodes, edges: [], matches: [], visitCount: 0 };
    for (nodes[0] = 1; nodes[0] <= this.words.length; nodes[0]++) this.#matchClause(search, 0);
    return search.matches;
  }

  #mayHaveLabel({ relation, isGap }: LabelPattern): boolean {
    return isGap ? this.#hasGap : relation === undefined || this.#relations.has(relation);
  }

  #matchClause(search: Search, index: number): void {
    const { rule, nodes, edges, matches } = search, clause = rule.pattern.clauses[index];
    if (!clause) matches.push({ nodes: nodes.slice(), edges: edges.slice() });
    else if (clause.kind === "order") {
      const isOrdered = nodes[clause.left] < nodes[clause.right];
      if (isOrdered !== clause.isNegated) this.#matchClause(search, index + 1);
    } else {
      const id = nodes[clause.start.variable];
      const hasMatch = this.#passesTests(id, clause.start) &&
        this.#matchSteps(search, index, 0, id);
      if (clause.isNegated && !hasMatch) this.#matchClause(search, index + 1);
    }
  }

  /**
   * Follows the steps of a chain from word `id`. A negated chain stops at its first match and
   * returns true. Any other continues with the next clause at each match.
   */
  #matchSteps(search: Search, clauseIndex: number, stepIndex: number, id: number): boolean {
    const { rule, nodes, edges } = search;
    const { steps, isNegated } = rule.pattern.clauses[clauseIndex] as ChainClause;
    if (stepIndex === steps.length) {
      if (!isNegated) this.#matchClause(search, clauseIndex + 1);
      return isNegated;
    }
    const { isDownward, labels, variable, target } = steps[stepIndex];
    const boundId = nodes[target.variable];
    for (const edge of isDownward ? this.#outgoingEdges[id] : this.incomingEdges[id]) {
      if (!matchesLabel(edge, labels)) continue;
      if (++search.visitCount > MAX_VISITS) {
        const reason = `the pattern follows more than ${MAX_VISITS} edges in one sentence`;
        throw new InputError(reason, rule.row.place);
      }
      const nextId = isDownward ? edge.dependent : edge.head;
      if ((boundId !== UNBOUND && boundId !== nextId) || !this.#passesTests(nextId, target)) {
        continue;
      }
      nodes[target.variable] = nextId;
      if (variable >= 0) edges[variable] = edge;
      const isDone = this.#matchSteps(search, clauseIndex, stepIndex + 1, nextId);
      nodes[target.variable] = boundId;
      if (isDone) return true;
    }
    return false;
  }

  #passesTests(id: number, { tests }: NodePattern): boolean {
    for (const test of tests) {
      if ((id > 0 && this.#hasValue(id, test)) === test.isNegated) return false;
    }
    return true;
  }

  #hasValue(id: number, { tagsAndForms, lemmas, featsItems, features }: WordTest): boolean {
    const { xpos, upos, lemma, feats } = this.words[id - 1];
    for (const item of featsItems) {
      if (feats.includes(item) && feats.split("|").includes(item)) return true;
    }
    for (const feature of features) if (this.#features[id].includes(feature)) return true;
    return lemmas.includes(lemma) || tagsAndForms.size > 0 &&
        (tagsAndForms.has(xpos) || tagsAndForms.has(upos) || tagsAndForms.has(this.getForm(id)));
  }
}

function matchesLabel(edge: GraphEdge, labels: readonly LabelPattern[]): boolean {
  for (const { relation, subtype, isGap, gapCategory } of labels) {
    if (
      (relation === undefined || relation === edge.relation) &&
      (subtype === undefined || subtype === edge.subtype) &&
      isGap === (edge.gapOpener !== undefined) &&
      (gapCategory === undefined || gapCategory === edge.gapOpener!.rule!.slash)
    ) return true;
  }
  return false;
}
