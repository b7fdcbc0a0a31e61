/** Comparison and reranking of the analyses of one sentence. */
import type { ParsedSentence } from "../syntax/analysis.ts";
import { InputError } from "../syntax/input_error.ts";
import { type OptionType, OptionTypes, validateArgument } from "../syntax/options.ts";
import type { Sentence, Word } from "../syntax/sentence.ts";

const COMPARED_FIELDS = ["upos", "xpos", "head", "deprel"] as const;

/** The type of an argument that must be one parsed sentence. */
export const PARSED_SENTENCE_TYPE: OptionType = {
  expected: "a parsed sentence, such as `document.sentences[0]`",
  accepts: (value) => Array.isArray((value as ParsedSentence | undefined)?.alternatives),
};

/** One word in two analyses, with the fields that differ. */
export interface WordChange {
  from: Word;
  to: Word;
  fields: (typeof COMPARED_FIELDS[number])[];
}

/** How an alternative reading differs from the best one. */
export interface ReadingDifference {
  /** Its position among the readings. The best has rank 1. */
  rank: number;
  reading: ParsedSentence;
  /** The best reading's score minus its own. */
  behind: number;
  changes: WordChange[];
}

/**
 * Compares each alternative reading of a sentence with the best one.
 * @param sentence A sentence that was parsed with `nBest`.
 * @returns One difference for each of its `alternatives`.
 */
export function readingDifferences(sentence: ParsedSentence): ReadingDifference[] {
  validateArgument("readingDifferences", "sentence", sentence, PARSED_SENTENCE_TYPE);
  return sentence.alternatives.map((reading, index) => ({
    rank: index + 2,
    reading,
    behind: subtractScores(sentence.score, reading.score),
    changes: findWordChanges(sentence, reading),
  }));
}

/**
 * @param first An analysis.
 * @param second Another analysis of the same words.
 * @returns The words whose tags, head or relation differ.
 */
export function findWordChanges(first: Sentence, second: Sentence): WordChange[] {
  return first.words.flatMap((from, index) => {
    const to = second.words[index];
    const fields = COMPARED_FIELDS.filter((field) => from[field] !== to[field]);
    return fields.length > 0 ? { from, to, fields } : [];
  });
}

/**
 * @param first A score, which is a multiple of 0.001.
 * @param second Another score.
 * @returns `first - second`, without floating-point error and never `-0`.
 */
export function subtractScores(first: number, second: number): number {
  return Number((first - second).toFixed(3)) + 0;
}

/**
 * Reorders the readings of a sentence. Ties keep their order, and each reading keeps its `score`.
 * @param sentence A sentence that was parsed with `nBest`.
 * @param prefer Rates a reading. Higher is better.
 * @returns The highest-rated reading, with the others as its `alternatives`.
 * @throws {InputError} If `prefer` does not return a number.
 */
export function rerank(
  sentence: ParsedSentence,
  prefer: (reading: ParsedSentence) => number,
): ParsedSentence {
  validateArgument("rerank", "sentence", sentence, PARSED_SENTENCE_TYPE);
  validateArgument("rerank", "prefer", prefer, OptionTypes.function);
  const readings = [{ ...sentence, alternatives: [] }, ...sentence.alternatives];
  const rated = readings.map((reading, index) => {
    const rating = prefer(reading);
    if (typeof rating === "number" && !Number.isNaN(rating)) return { reading, rating };
    throw new InputError(
      `rerank: \`prefer\` must return a number: received ${rating} for reading ${index + 1}`,
    );
  });
  // The difference of two infinite ratings is NaN.
  rated.sort((a, b) => b.rating - a.rating || 0);
  const [best, ...alternatives] = rated.map(({ reading }) => reading);
  return { ...best, alternatives };
}
