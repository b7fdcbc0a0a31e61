/** Finds the matches of a Grew request in a corpus. */
import { createDisplayDecorator } from "../syntax/displayable.ts";
import { InputError } from "../syntax/input_error.ts";
import { OptionTypes, validateOptions } from "../syntax/options.ts";
import type { Sentence } from "../syntax/sentence.ts";
import { compileQuery } from "./compile_query.ts";
import {
  type Corpus,
  createTargets,
  listCorpusEntries,
  TREE_NAMES,
  type TreeName,
} from "./corpus.ts";

/** One binding of a request's nodes to the words of a sentence. */
export interface Match {
  /** The index of the sentence in the corpus: for a run, in `run.sentences`. */
  index: number;
  treebank: string;
  /** Its `sent_id`, or else its number in the treebank. */
  sentence: string;
  /** The word id of each node of the `pattern` blocks. The head of `root` is 0. */
  nodes: Record<string, number>;
  /** The gold analysis, unless the corpus is parser output. */
  gold?: Sentence;
  /** The parser's analysis, if the corpus is a run or parser output. */
  parsed?: Sentence;
}

/** Options for `search` and `countMatches`. */
export interface SearchOptions {
  /** The analysis of a run that the request describes. The default is `gold`. */
  tree?: TreeName;
}

/** Unconnected nodes multiply the matches, so a short request could otherwise exhaust memory. */
const MAX_MATCH_COUNT = 1_000_000;

const SEARCH_OPTIONS = { tree: OptionTypes.oneOf(TREE_NAMES) };

const withDisplay = createDisplayDecorator(async (value: Match | Match[]) =>
  (await import("../display/match_view.ts")).matchView([value].flat())
);

/**
 * Finds every match of a Grew request. In a notebook, the result and each match draw themselves.
 *
 * ```ts
 * const matches = search(run, "pattern { N -[acl:relcl]-> V; V [wrong] }");
 * ```
 *
 * @param corpus A run, a dataset, a document, or an array of sentences.
 * @param request A request in the supported subset of Grew.
 * @param options Which tree of a run to search.
 * @returns The matches, in the order of the sentences and then of the matched words.
 * @throws {InputError} If the request is invalid, or has over a million matches.
 */
export function search(corpus: Corpus, request: string, options: SearchOptions = {}): Match[] {
  validateOptions("search", options, SEARCH_OPTIONS);
  const query = compileQuery(request), entries = listCorpusEntries(corpus), matches: Match[] = [];
  createTargets(entries, query, options.tree).forEach((target, index) => {
    const bindings: number[][] = [];
    query.forEachMatch(target, (wordIds) => {
      if (matches.length + bindings.push(wordIds.slice()) <= MAX_MATCH_COUNT) return;
      throw new InputError(
        `the request has over ${MAX_MATCH_COUNT} matches: constrain its nodes, or only count them`,
      );
    });
    const { treebank, id, gold, parsed } = entries[index];
    for (const wordIds of bindings.sort(compareWordIds)) {
      const nodes = Object.fromEntries(query.nodeNames.map((name, i) => [name, wordIds[i]]));
      matches.push(withDisplay({ index, treebank, sentence: id, nodes, gold, parsed }));
    }
  });
  return withDisplay(matches);
}

/**
 * Counts the matches of a Grew request without storing them.
 *
 * @param corpus A run, a dataset, a document, or an array of sentences.
 * @param request A request in the supported subset of Grew.
 * @param options Which tree of a run to search.
 * @returns The number of matches. One sentence may have several.
 */
export function countMatches(corpus: Corpus, request: string, options: SearchOptions = {}): number {
  validateOptions("countMatches", options, SEARCH_OPTIONS);
  const query = compileQuery(request);
  let matchCount = 0;
  for (const target of createTargets(listCorpusEntries(corpus), query, options.tree)) {
    query.forEachMatch(target, () => matchCount++);
  }
  return matchCount;
}

function compareWordIds(first: readonly number[], second: readonly number[]): number {
  const index = first.findIndex((wordId, i) => wordId !== second[i]);
  return index < 0 ? 0 : first[index] - second[index];
}
