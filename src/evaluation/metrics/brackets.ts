/** Labelled bracket scores, under the conventions of evalb's `COLLINS.prm`. */
import { parsePtb } from "../../formats/ptb.ts";
import { InputError } from "../../syntax/input_error.ts";
import { type OptionType, OptionTypes, validateArgument } from "../../syntax/options.ts";
import type { Span } from "../../syntax/span.ts";
import { getLeaves, type Tree } from "../../syntax/tree.ts";
import {
  computeRates,
  type Count,
  LabelCounter,
  type Rates,
  sumCounts,
  toPercent,
} from "./count.ts";

/** A phrase over a span of the scored words, which exclude punctuation. */
export interface Bracket extends Span {
  label: string;
}

/** One sentence's brackets: in both trees, only in the gold one, and only in the system's. */
export interface BracketComparison {
  matched: Bracket[];
  missed: Bracket[];
  spurious: Bracket[];
  /** The scored words, which the brackets' spans index. */
  words: string[];
}

/** Scores in percent, over all brackets of all sentences. */
export interface BracketScores extends Rates {
  sentences: number;
  /** The percentage of sentences in which every bracket is correct. */
  exact: number;
  /** The count for each label, the most frequent first. */
  labels: Map<string, Count>;
}

const PUNCTUATION_TAGS = new Set([",", ":", "``", "''", "."]);
const TRACE_TAG = "-NONE-";
const UNSCORED_LABELS = new Set(["ROOT", "TOP"]);
const TREE_TYPE: OptionType = {
  expected: "a tree",
  accepts: (value) => Array.isArray((value as Tree | undefined)?.children),
};

/**
 * Scores labelled brackets.
 * @param pairs For each sentence, two trees over the same words.
 * @returns Precision, recall and F1, with the counts by label.
 */
export function scoreBrackets(pairs: Iterable<{ gold: Tree; system: Tree }>): BracketScores {
  const counter = new LabelCounter();
  let sentenceCount = 0, exactCount = 0;
  for (const { gold, system } of pairs) {
    const { matched, missed, spurious } = compareBrackets(gold, system);
    for (const { label } of matched) counter.increment(label, "correct");
    for (const { label } of [...matched, ...missed]) counter.increment(label, "gold");
    for (const { label } of [...matched, ...spurious]) counter.increment(label, "system");
    sentenceCount++;
    if (missed.length + spurious.length === 0) exactCount++;
  }
  const labels = counter.toSortedMap();
  return {
    sentences: sentenceCount,
    ...computeRates(sumCounts(labels.values())),
    exact: toPercent(exactCount, sentenceCount),
    labels,
  };
}

/**
 * Compares two trees. The gold tags decide which words are punctuation in both, whereas evalb
 * drops a sentence whose two trees disagree on that.
 * @param gold The gold tree.
 * @param system A tree over the same words.
 * @returns The matched, missed and spurious brackets.
 */
export function compareBrackets(gold: Tree, system: Tree): BracketComparison {
  validateArgument("compareBrackets", "gold", gold, TREE_TYPE);
  validateArgument("compareBrackets", "system", system, TREE_TYPE);
  const goldLeaves = getOvertLeaves(gold);
  assertSameWords(goldLeaves, getOvertLeaves(system));
  const isScored = goldLeaves.map((leaf) => !PUNCTUATION_TAGS.has(leaf.label));
  const missed = extractBrackets(gold, isScored);
  const matched: Bracket[] = [], spurious: Bracket[] = [];
  for (const bracket of extractBrackets(system, isScored)) {
    const { label, start, end } = bracket;
    const index = missed.findIndex((b) => b.start === start && b.end === end && b.label === label);
    if (index < 0) spurious.push(bracket);
    else matched.push(...missed.splice(index, 1));
  }
  const words = goldLeaves.filter((_, i) => isScored[i]).map((leaf) => leaf.word!);
  return { matched, missed, spurious, words };
}

/**
 * Parses trees that are keyed by sentence.
 * @param text Lines that each have a `sent_id`, a tab and a Penn tree.
 * @param file The file's name, for error messages.
 * @returns The trees by `sent_id`.
 */
export function parseKeyedTrees(text: string, file = "keyed trees"): Map<string, Tree> {
  validateArgument("parseKeyedTrees", "text", text, OptionTypes.string);
  const trees = new Map<string, Tree>();
  text.split(/\r\n?|\n/).forEach((line, index) => {
    if (line.trim() === "") return;
    const location = { file, line: index + 1 };
    const [, id, brackets] = /^([^\t]+)\t\s*(\(.*)$/s.exec(line.trim()) ?? [];
    const lineTrees = id ? parsePtb(brackets, location) : [];
    if (lineTrees.length !== 1) {
      const excerpt = JSON.stringify(line.slice(0, 40));
      throw new InputError(`expected a sent_id, a tab and one tree, found ${excerpt}`, location);
    }
    if (trees.has(id.trim())) throw new InputError(`a second tree has the id "${id}"`, location);
    trees.set(id.trim(), lineTrees[0]);
  });
  return trees;
}

function getOvertLeaves(tree: Tree): Tree[] {
  return getLeaves(tree).filter((leaf) => leaf.label !== TRACE_TAG);
}

/** Treebanks escape and normalize symbols differently, so only most of the words must be equal. */
function assertSameWords(gold: Tree[], system: Tree[]): void {
  const getExcerpt = (leaves: Tree[]): string =>
    `"${leaves.slice(0, 6).map((leaf) => leaf.word).join(" ")}${leaves.length > 6 ? "…" : ""}"`;
  if (gold.length !== system.length) {
    throw new InputError(
      `cannot compare the trees of ${getExcerpt(gold)}: the gold tree has ${gold.length} words, ` +
        `and the system's has ${system.length}`,
    );
  }
  const matches = gold.flatMap(({ word }, i) =>
    /^\p{L}+$/u.test(word!) ? word!.toLowerCase() === system[i].word!.toLowerCase() : []
  );
  if (2 * matches.filter(Boolean).length >= matches.length) return;
  throw new InputError(
    `cannot compare trees over different words: the gold tree has ${getExcerpt(gold)}, and the ` +
      `system's has ${getExcerpt(system)}`,
  );
}

function extractBrackets(tree: Tree, isScored: boolean[]): Bracket[] {
  const brackets: Bracket[] = [];
  let leafIndex = 0, scoredWordCount = 0;
  // A phrase is visited twice: on entry, and on exit with the `start` that its entry recorded.
  const stack: { node: Tree; start?: number }[] = [{ node: tree }];
  for (let frame = stack.pop(); frame; frame = stack.pop()) {
    const { node, start } = frame;
    if (node.word !== undefined) {
      if (node.label !== TRACE_TAG && isScored[leafIndex++]) scoredWordCount++;
    } else if (start === undefined) {
      stack.push({ node, start: scoredWordCount });
      for (let i = node.children.length - 1; i >= 0; i--) stack.push({ node: node.children[i] });
    } else {
      const label = node.label.replace(/(?<=.)[-=].*/, "").replace(/^PRT$/, "ADVP");
      if (scoredWordCount > start && !UNSCORED_LABELS.has(label)) {
        brackets.push({ label, start, end: scoredWordCount });
      }
    }
  }
  return brackets;
}
