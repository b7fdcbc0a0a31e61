/** Computes enhanced dependencies, by applying the rows of the enhanced sheet to the basic tree. */
import type { EdgeAction } from "../grammar/annotation/edge_actions.ts";
import type { Grammar } from "../grammar/grammar.ts";
import type { Word } from "../syntax/sentence.ts";
import { DependencyGraph, type GraphMatch } from "./dependency_graph.ts";
import type { DerivationNode } from "./replay.ts";

/** A row is repeated while it changes the graph, as along a chain of controlled infinitives. */
const MAX_REPETITIONS = 10;

/**
 * Builds the enhanced graph of a sentence.
 *
 * @param grammar The grammar that produced the analysis.
 * @param root The root of its derivation.
 * @param words Its words, with their lemmas and features filled in.
 * @returns The graph after every row of the enhanced sheet.
 */
export function buildEnhancedGraph(
  grammar: Grammar,
  root: DerivationNode,
  words: readonly Word[],
): DependencyGraph {
  const graph = new DependencyGraph(words, root);
  for (const rule of grammar.enhancedRules) {
    for (let count = 0, hasChanged = true; hasChanged && count < MAX_REPETITIONS; count++) {
      hasChanged = false;
      for (const match of graph.findMatches(rule)) {
        if (applyActions(graph, rule.actions, match)) hasChanged = true;
      }
    }
  }
  return graph;
}

/**
 * Fills the `deps` of each word, in the order that CoNLL-U requires.
 *
 * @param grammar The grammar that produced the analysis.
 * @param root The root of its derivation.
 * @param words Its words, with their lemmas and features filled in.
 */
export function fillEnhancedDependencies(
  grammar: Grammar,
  root: DerivationNode,
  words: readonly Word[],
): void {
  const { incomingEdges } = buildEnhancedGraph(grammar, root, words);
  for (const word of words) {
    word.deps = incomingEdges[word.id].filter((edge) => !edge.gapOpener)
      .sort((a, b) => a.head - b.head || (a.label < b.label ? -1 : 1))
      .map(({ head, label }) => `${head}:${label}`).join("|") || "_";
  }
}

/** Returns whether the graph changed. A match is void if an edge that it removes is already gone. */
function applyActions(
  graph: DependencyGraph,
  actions: readonly EdgeAction[],
  { nodes, edges }: GraphMatch,
): boolean {
  const changes = actions.map(({ isRemoval, head, dependent, label }) => {
    const text = label.map((part) => {
      if (typeof part === "string") return part;
      // A form may contain characters that DEPS reserves, such as `|`.
      return "edge" in part
        ? edges[part.edge].label
        : nodes[part.node]
        ? graph.getForm(nodes[part.node]).replace(/[^\p{L}\p{M}_]/gu, "")
        : "";
    }).join("").replace(/:$/, "");
    return { isRemoval, ends: [nodes[head], nodes[dependent], text] as const };
  });
  if (changes.some(({ isRemoval, ends }) => isRemoval && !graph.findEdge(...ends))) return false;
  let hasChanged = false;
  for (const { isRemoval, ends } of changes) {
    const edge = graph.findEdge(...ends), [head, dependent] = ends;
    if (isRemoval && edge) graph.removeEdge(edge);
    else if (!isRemoval && !edge && dependent !== head && dependent > 0) graph.addEdge(...ends);
    else continue;
    hasChanged = true;
  }
  return hasChanged;
}
