/** Short text forms of words, phrases, scores and constraints. */
import type { WordChange } from "../search/readings.ts";
import type { Constraints, Derivation } from "../syntax/analysis.ts";
import type { Word } from "../syntax/sentence.ts";
import type { Span } from "../syntax/span.ts";

/** A longer span is abbreviated to its first and last two words. */
const MAX_SPAN_WORDS = 5;

/**
 * @param text Text from a user, which must not send escape sequences to a terminal.
 * @returns The text with U+FFFD in place of each control character.
 */
export function escapeControlCharacters(text: string): string {
  return text.replace(/\p{Cc}/gu, "\uFFFD");
}

/**
 * @param words The words of a sentence.
 * @param id The id of one of them.
 * @returns Its text, followed by its id if another word has the same text.
 */
export function formatWord(words: readonly Word[], id: number): string {
  const { text } = words[id - 1];
  const isRepeated = words.some((word) => word.text === text && word.id !== id);
  return escapeControlCharacters(text) + (isRepeated ? ` (${id})` : "");
}

/**
 * @param words The words of a sentence.
 * @param span A span of them.
 * @returns The text of the span, abbreviated if it is long.
 */
export function formatSpan(words: readonly Word[], { start, end }: Span): string {
  const texts = words.slice(start, end).map(({ text }) => escapeControlCharacters(text));
  if (texts.length > MAX_SPAN_WORDS) texts.splice(2, texts.length - 4, "…");
  return texts.join(" ");
}

/**
 * @param derivation A phrase.
 * @returns Its category, gap and features, such as `VP/NP[finite object]`.
 */
export function formatPhraseLabel({ category, slash, features }: Derivation): string {
  const featureList = features.length > 0 ? `[${features.join(" ")}]` : "";
  return escapeControlCharacters(category + (slash ? `/${slash}` : "") + featureList);
}

/**
 * @param score A score.
 * @returns The score with two decimals, and never `-0.00`.
 */
export function formatScore(score: number): string {
  return score.toFixed(2).replace(/^-(0\.00)$/, "$1");
}

/**
 * @param words The words of a sentence.
 * @param change One word in two analyses.
 * @returns A line such as `hats: obl of saw, not nmod of men`.
 */
export function formatWordChange(words: readonly Word[], { from, to, fields }: WordChange): string {
  const formatFields = (word: Word): string => {
    const arc = word.head ? `${word.deprel} of ${formatWord(words, word.head)}` : word.deprel;
    return [
      fields.includes("upos") && word.upos,
      fields.includes("xpos") && word.xpos,
      fields.includes("head") ? arc : fields.includes("deprel") && word.deprel,
    ].filter(Boolean).join(" ");
  };
  return `${formatWord(words, to.id)}: ${formatFields(to)}, not ${formatFields(from)}`;
}

/**
 * @param words The words of a sentence.
 * @param constraints Constraints on them.
 * @returns The constraints in the notation of the command line, joined by `and`.
 */
export function formatConstraints(words: readonly Word[], constraints: Constraints): string {
  const { tags = [], arcs = [], brackets = [] } = constraints;
  return escapeControlCharacters([
    ...tags.map(({ word, tag }) => `${formatWord(words, word)}=${tag}`),
    ...arcs.map(({ dependent, head, relation = "*" }) =>
      head
        ? `${relation}(${formatWord(words, head)}, ${formatWord(words, dependent)})`
        : `root(${formatWord(words, dependent)})`
    ),
    ...brackets.map((bracket) => `${bracket.label ?? "*"}(${formatSpan(words, bracket)})`),
  ].join(" and "));
}
