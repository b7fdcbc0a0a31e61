/**
 * The `pattern` column of the enhanced and traces sheets: a query over a dependency graph.
 *
 * A pattern is clauses joined by `&`. A clause is a chain such as `N >acl:relcl V >nsubj@r W[WP]`,
 * or an order test such as `A before B`. A clause that starts with `!` must have no match.
 */
import { InputError } from "../../syntax/input_error.ts";
import { checkRelation } from "../rule.ts";

/** A node of a chain, with the tests in its brackets. */
export interface NodePattern {
  /** The index of its variable in `GraphPattern.nodeNames`. */
  variable: number;
  tests: WordTest[];
}

/** Passes if the word has any of the alternatives or, if it is negated, none of them. */
export interface WordTest {
  isNegated: boolean;
  /** XPOS tags, UPOS tags and forms. */
  tagsAndForms: Set<string>;
  lemmas: string[];
  /** Items of FEATS, such as `PronType=Rel`. */
  featsItems: string[];
  /** Features of the word's lexical reading. */
  features: string[];
}

/** One alternative label of an edge. An `undefined` part matches anything. */
export interface LabelPattern {
  relation: string | undefined;
  /** The empty string matches only a relation with no subtype. */
  subtype: string | undefined;
  /** Whether it matches the links from a gap's host to its filler, and not dependency edges. */
  isGap: boolean;
  gapCategory: string | undefined;
}

/** One edge of a chain, with the node that it leads to. */
export interface StepPattern {
  isDownward: boolean;
  labels: LabelPattern[];
  /** The index of its variable in `GraphPattern.edgeNames`, or -1. */
  variable: number;
  target: NodePattern;
}

/** A path through the graph from a node that is already bound. */
export interface ChainClause {
  kind: "chain";
  isNegated: boolean;
  start: NodePattern;
  steps: StepPattern[];
}

/** Tests that the word of variable `left` precedes that of variable `right`. */
export interface OrderClause {
  kind: "order";
  isNegated: boolean;
  left: number;
  right: number;
}

/** A compiled pattern. The first node of its first clause ranges over all words. */
export interface GraphPattern {
  clauses: (ChainClause | OrderClause)[];
  /** The names of the variables. One that only a negated clause binds has the empty name. */
  nodeNames: string[];
  edgeNames: string[];
}

/** The labels that an enhanced graph has in addition to the basic relations. */
const ENHANCED_RELATIONS = ["ref", "root"];
const MAX_STEPS = 20;
const NODE = /\s*([A-Z]\w*)(?:\[([^\]]+)\])?\s*/y;
const EDGE = /([<>])([^\s@]+)(?:@([a-z]\w*))?/y;
const ORDER = /^([A-Z]\w*)\s+before\s+([A-Z]\w*)$/;

/**
 * Splits a cell at each `&` that is outside square brackets.
 *
 * @param cell A `pattern`, `edges` or `annotation` cell.
 * @returns Its trimmed clauses.
 */
export function splitClauses(cell: string): string[] {
  return cell.split(/&(?![^[]*\])/).map((clause) => clause.trim());
}

/**
 * Checks the relation of an edge label, whose subtype may be anything.
 *
 * @param relation A relation without its subtype.
 */
export function checkEnhancedRelation(relation: string): void {
  if (!ENHANCED_RELATIONS.includes(relation)) checkRelation(relation);
}

/**
 * Resolves a variable that an action or an order test refers to.
 *
 * @param names `nodeNames` or `edgeNames` of a pattern.
 * @param name The variable's name.
 * @returns Its index.
 */
export function resolveVariable(names: readonly string[], name: string): number {
  if (names.includes(name)) return names.indexOf(name);
  throw new InputError(`unknown variable ${name}: no earlier clause without ! binds it`);
}

/**
 * Parses a pattern.
 *
 * @param cell The `pattern` cell.
 * @returns The compiled pattern.
 */
export function parseGraphPattern(cell: string): GraphPattern {
  const pattern: GraphPattern = { clauses: [], nodeNames: [], edgeNames: [] };
  const { clauses, nodeNames, edgeNames } = pattern;
  for (const source of splitClauses(cell)) {
    const isNegated = source.startsWith("!"), text = source.slice(Number(isNegated)).trim();
    if (isNegated && clauses.length === 0) throw new InputError("a pattern cannot start with !");
    const order = ORDER.exec(text), [nodeCount, edgeCount] = [nodeNames.length, edgeNames.length];
    if (order) {
      const [left, right] = order.slice(1).map((name) => resolveVariable(nodeNames, name));
      clauses.push({ kind: "order", isNegated, left, right });
    } else clauses.push({ kind: "chain", isNegated, ...parseChain(text, pattern) });
    if (!isNegated) continue;
    nodeNames.fill("", nodeCount);
    edgeNames.fill("", edgeCount);
  }
  const stepCount = clauses.reduce(
    (sum, c) => sum + (c.kind === "chain" && c.steps.length || 1),
    0,
  );
  if (stepCount > MAX_STEPS) throw new InputError(`a pattern may have at most ${MAX_STEPS} steps`);
  return pattern;
}

function parseChain(
  text: string,
  { clauses, nodeNames, edgeNames }: GraphPattern,
): { start: NodePattern; steps: StepPattern[] } {
  let offset = 0;
  const expectMatch = (regex: RegExp, expected: string): RegExpExecArray => {
    regex.lastIndex = offset;
    const match = regex.exec(text);
    if (!match) {
      throw new InputError(`expected ${expected} at "${text.slice(offset, offset + 20)}"`);
    }
    offset = regex.lastIndex;
    return match;
  };
  const parseNode = (mayBeNew: boolean): NodePattern => {
    const [, name, filter = ""] = expectMatch(NODE, "a variable such as V");
    if (mayBeNew && !nodeNames.includes(name)) nodeNames.push(name);
    const tests = filter.split(/\s+/).filter(Boolean).map(parseWordTest);
    return { variable: resolveVariable(nodeNames, name), tests };
  };
  const start = parseNode(clauses.length === 0), steps: StepPattern[] = [];
  while (offset < text.length) {
    const [, direction, labels, name] = expectMatch(EDGE, "an edge such as >obj or <conj");
    if (name && edgeNames.includes(name)) throw new InputError(`duplicate edge variable ${name}`);
    steps.push({
      isDownward: direction === ">",
      labels: labels.split("|").map(parseLabel),
      variable: name ? edgeNames.push(name) - 1 : -1,
      target: parseNode(true),
    });
  }
  return { start, steps };
}

function parseWordTest(text: string): WordTest {
  const isNegated = /^!./.test(text);
  const test: WordTest = {
    isNegated,
    tagsAndForms: new Set(),
    lemmas: [],
    featsItems: [],
    features: [],
  };
  for (const value of text.slice(Number(isNegated)).split("|")) {
    if (/^\+./.test(value)) test.features.push(value.slice(1));
    else if (value.startsWith("lemma=")) test.lemmas.push(value.slice("lemma=".length));
    else if (/^[A-Z].*=./.test(value)) test.featsItems.push(value);
    else if (/\w=\w/.test(value)) {
      throw new InputError(`expected lemma=… or a feature such as Number=Sing: found "${value}"`);
    } else test.tagsAndForms.add(value);
  }
  return test;
}

function parseLabel(text: string): LabelPattern {
  const slashIndex = text.indexOf("/"), category = text.slice(0, Math.max(0, slashIndex));
  const [relation, ...subtypes] = text.slice(slashIndex + 1).split(":");
  if (relation !== "*") checkEnhancedRelation(relation);
  return {
    relation: relation === "*" ? undefined : relation,
    subtype: subtypes.length === 0 ? undefined : subtypes.join(":").replace(/^_$/, ""),
    isGap: slashIndex >= 0,
    gapCategory: category === "" || category === "*" ? undefined : category,
  };
}
