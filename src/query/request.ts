/** The syntax tree of a Grew request. */

/** A test on one feature of a word, or on one part of a relation label. */
export interface FeatureConstraint {
  /** A word feature such as `upos`; or for a label, `1` (type), `2` (subtype) or `label` (whole). */
  feature: string;
  /** Receives `undefined` when the feature is not defined. */
  test(value: string | undefined): boolean;
}

/** `X [upos=VERB, Tense]` */
export interface NodeClause {
  kind: "node";
  name: string;
  constraints: FeatureConstraint[];
}

/** `X -[obj]-> Y`. An endpoint written `*` is `undefined`: it matches any word and binds none. */
export interface EdgeClause {
  kind: "edge";
  head: string | undefined;
  dependent: string | undefined;
  constraints: FeatureConstraint[];
  /** Whether the label lists `root`, which lets `head` match the anchor node at position 0. */
  namesRoot: boolean;
}

/** `X < Y` (adjacent) or `X << Y`. */
export interface OrderClause {
  kind: "order";
  left: string;
  right: string;
  isAdjacent: boolean;
}

export type Clause = NodeClause | EdgeClause | OrderClause;

/** A `with` or a `without` block. */
export interface Filter {
  isNegated: boolean;
  clauses: Clause[];
}

/** A parsed request. `pattern` is the union of its `pattern` blocks. */
export interface Request {
  pattern: Clause[];
  filters: Filter[];
}

/**
 * Lists the node names that a clause mentions.
 *
 * @param clause Any clause.
 * @returns Its names in written order, without `*`.
 */
export function getNodeNames(clause: Clause): string[] {
  if (clause.kind === "node") return [clause.name];
  if (clause.kind === "order") return [clause.left, clause.right];
  return [clause.head, clause.dependent].filter((name) => name !== undefined);
}
