/** Compiles a Grew request to a backtracking matcher over one sentence's dependency tree. */
import { InputError } from "../syntax/input_error.ts";
import { stripRelationSubtype } from "../syntax/sentence.ts";
import { parseRequest } from "./parse_request.ts";
import { type Clause, type EdgeClause, getNodeNames } from "./request.ts";
import { createFeatureReader, type QueryTarget } from "./word_features.ts";

/** A compiled request. It holds no state, so it can be reused for any number of sentences. */
export interface Query {
  /** The node names of the `pattern` blocks, in order of first mention. */
  nodeNames: string[];
  /** The word features that the request tests, such as `upos`, `rule` or `wrong`. */
  features: ReadonlySet<string>;
  /** Whether the sentence has at least one match. */
  test(target: QueryTarget): boolean;
  /**
   * Calls `visit` with each match: the word id of each of `nodeNames`, with 0 for the anchor node.
   * The array is reused between calls.
   */
  forEachMatch(target: QueryTarget, visit: (wordIds: readonly number[]) => void): void;
}

/** A clause as a predicate on the word ids bound so far, which are indexed by node. */
type Check = (target: QueryTarget, wordIds: readonly number[]) => boolean;

/** Binds one node, and runs the checks whose nodes are then all bound. */
interface Step {
  nodeIndex: number;
  /** 0 if the node may match the anchor, else 1. */
  firstWordId: number;
  /** The only possible word id, when an edge or `<` from a bound node determines it. */
  getOnlyCandidate?: (target: QueryTarget, wordIds: readonly number[]) => number;
  checks: Check[];
}

/** The search order for one block. */
interface Plan {
  /** Checks on nodes that the enclosing pattern has bound. */
  initialChecks: Check[];
  steps: Step[];
}

const UNBOUND = -1;

/**
 * Compiles a Grew request.
 *
 * @param source The request, such as `pattern { N -[acl:relcl]-> V } without { V -[obj]-> O }`.
 * @returns A matcher for single sentences.
 * @throws {InputError} If the syntax is invalid or unsupported.
 */
export function compileQuery(source: string): Query {
  if (typeof source !== "string") {
    throw new InputError(`a request must be a string: received ${typeof source}`);
  }
  const { pattern, filters } = parseRequest(source);
  const nodeNames = [...new Set(pattern.flatMap(getNodeNames))];
  const patternPlan = createPlan(pattern, []);
  const filterPlans = filters.map(({ isNegated, clauses }) => (
    { isNegated, plan: createPlan(clauses, nodeNames) }
  ));
  const features = new Set(
    [...pattern, ...filters.flatMap(({ clauses }) => clauses)].flatMap((clause) =>
      clause.kind === "node" ? clause.constraints.map(({ feature }) => feature) : []
    ),
  );
  const runQuery = (target: QueryTarget, visit: (wordIds: number[]) => boolean): boolean => {
    const wordIds = nodeNames.map(() => UNBOUND);
    return runPlan(patternPlan, target, wordIds, () => {
      const isKept = filterPlans.every(({ isNegated, plan }) =>
        runPlan(plan, target, wordIds.slice(), () => true) !== isNegated
      );
      return isKept && visit(wordIds);
    });
  };
  return {
    nodeNames,
    features,
    test: (target) => runQuery(target, () => true),
    forEachMatch(target, visit) {
      runQuery(target, (wordIds) => {
        visit(wordIds);
        return false;
      });
    },
  };
}

/** Enumerates injective bindings until `onMatch` returns true, and returns whether it did. */
function runPlan(
  { initialChecks, steps }: Plan,
  target: QueryTarget,
  wordIds: number[],
  onMatch: () => boolean,
): boolean {
  const wordCount = target.sentence.words.length;
  const passes = (check: Check): boolean => check(target, wordIds);
  const bindFrom = (stepIndex: number): boolean => {
    if (stepIndex === steps.length) return onMatch();
    const { nodeIndex, firstWordId, getOnlyCandidate, checks } = steps[stepIndex];
    const onlyCandidate = getOnlyCandidate?.(target, wordIds);
    const lastWordId = Math.min(onlyCandidate ?? wordCount, wordCount);
    for (let id = Math.max(onlyCandidate ?? 0, firstWordId); id <= lastWordId; id++) {
      if (wordIds.includes(id)) continue;
      wordIds[nodeIndex] = id;
      if (checks.every(passes) && bindFrom(stepIndex + 1)) return true;
      wordIds[nodeIndex] = UNBOUND;
    }
    return false;
  };
  return initialChecks.every(passes) && bindFrom(0);
}

/** Orders a block's new nodes so that each is as constrained as possible when it is bound. */
function createPlan(clauses: readonly Clause[], outerNames: readonly string[]): Plan {
  const names = [...new Set([...outerNames, ...clauses.flatMap(getNodeNames)])];
  const bound = new Set(outerNames), pending = new Set(clauses);
  const findReadyClauses = (nextName?: string): Clause[] =>
    [...pending].filter((clause) =>
      getNodeNames(clause).every((name) => bound.has(name) || name === nextName)
    );
  const takeChecks = (ready: Clause[]): Check[] => {
    for (const clause of ready) pending.delete(clause);
    return ready.map((clause) => compileClause(clause, names));
  };
  const getPriority = (name: string): number =>
    findReadyClauses(name).reduce((sum, clause) => sum + getNodeNames(clause).length ** 2, 0) +
    Number(clauses.some((clause) => clause.kind === "edge" && clause.dependent === name)) / 2;

  const plan: Plan = { initialChecks: takeChecks(findReadyClauses()), steps: [] };
  while (bound.size < names.length) {
    const name = names.filter((candidate) => !bound.has(candidate))
      .reduce((best, candidate) => getPriority(candidate) > getPriority(best) ? candidate : best);
    const ready = findReadyClauses(name);
    const mayBeAnchor = clauses.some((c) => c.kind === "edge" && c.head === name && c.namesRoot);
    plan.steps.push({
      nodeIndex: names.indexOf(name),
      firstWordId: mayBeAnchor ? 0 : 1,
      getOnlyCandidate: compileCandidateLookup(name, ready, names),
      checks: takeChecks(ready),
    });
    bound.add(name);
  }
  return plan;
}

function compileCandidateLookup(
  name: string,
  readyClauses: readonly Clause[],
  names: readonly string[],
): Step["getOnlyCandidate"] {
  for (const clause of readyClauses) {
    const otherName = getNodeNames(clause).find((other) => other !== name);
    if (otherName === undefined) continue;
    const other = names.indexOf(otherName);
    if (clause.kind === "edge" && clause.head === name) {
      return ({ sentence }, wordIds) => sentence.words[wordIds[other] - 1]?.head ?? UNBOUND;
    }
    if (clause.kind === "order" && clause.isAdjacent) {
      const offset = clause.left === name ? -1 : 1;
      return (_, wordIds) => wordIds[other] + offset;
    }
  }
  return undefined;
}

function compileClause(clause: Clause, names: readonly string[]): Check {
  if (clause.kind === "edge") return compileEdge(clause, names);
  const [first, second] = getNodeNames(clause).map((name) => names.indexOf(name));
  if (clause.kind === "order") {
    return clause.isAdjacent
      ? (_, wordIds) => wordIds[first] + 1 === wordIds[second]
      : (_, wordIds) => wordIds[first] < wordIds[second];
  }
  const tests = clause.constraints.map(({ feature, test }) => (
    { readFeature: createFeatureReader(feature), test }
  ));
  return (target, wordIds) => {
    const wordIndex = wordIds[first] - 1;
    return tests.every(({ readFeature, test }) =>
      test(wordIndex < 0 ? undefined : readFeature(target, wordIndex))
    );
  };
}

function compileEdge(edge: EdgeClause, names: readonly string[]): Check {
  const [head, dependent] = [edge.head, edge.dependent].map((name) => names.indexOf(name!));
  const matchesLabel = (label: string): boolean =>
    edge.constraints.every(({ feature, test }) => test(getLabelPart(label, feature)));
  if (edge.dependent === undefined) {
    return ({ sentence }, wordIds) =>
      sentence.words.some((word) => word.head === wordIds[head] && matchesLabel(word.deprel));
  }
  const firstHeadId = edge.namesRoot ? 0 : 1;
  return ({ sentence }, wordIds) => {
    const word = sentence.words[wordIds[dependent] - 1];
    if (!word) return false;
    const hasHead = edge.head === undefined
      ? word.head >= firstHeadId
      : word.head === wordIds[head];
    return hasHead && matchesLabel(word.deprel);
  };
}

function getLabelPart(label: string, part: string): string | undefined {
  if (part === "label") return label;
  const type = stripRelationSubtype(label);
  return part === "1" ? type : label.slice(type.length + 1) || undefined;
}
