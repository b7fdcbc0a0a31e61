/** Converts the inputs that a parser accepts to sentences. */
import { ConlluReader } from "../formats/conllu_reader.ts";
import { parsePtb, unescapeBrackets } from "../formats/ptb.ts";
import { InputError, type SourceLocation } from "../syntax/input_error.ts";
import { createSentence, type Sentence } from "../syntax/sentence.ts";
import { getLeaves } from "../syntax/tree.ts";
import { type SplitMode, splitText } from "../text/split_text.ts";

export const INPUT_FORMATS = ["text", "lines", "words", "conllu", "ptb"] as const;
export type InputFormat = typeof INPUT_FORMATS[number];

/** A text, or sentences that are already split, each as a `Sentence` or a list of words. */
export type Input = string | readonly (Sentence | readonly string[])[];

/** A document before it is parsed. */
export interface UnparsedDocument {
  text: string;
  sentences: Sentence[];
}

/** The start of a file in each annotated format, after any comment lines. */
const FORMAT_SIGNATURES = [
  {
    format: "conllu",
    pattern:
      /^\s*(?:#\s*global\.columns\s*=|(?:#.*[\r\n]+)*1(?:-\d+)?(?:\t[^\t\r\n]+){9}(?![^\r\n]))/,
  },
  {
    format: "ptb",
    pattern: /^\s*(?:\((?:[A-Z][\w=|-]*)?\s*)+\([^\sa-z()]+\s+[^\s()]+\s*\)/,
  },
] as const;
const MAX_SIGNATURE_LENGTH = 20_000;

/**
 * Splits an input into sentences.
 *
 * @param input A text, or sentences that are already split.
 * @param format How to read a text. Without it, the text must be prose.
 * @returns The text and its sentences.
 */
export function readInput(input: Input, format?: InputFormat): UnparsedDocument {
  if (typeof input === "string") return { text: input, sentences: readSentences(input, format) };
  const expected = "expected a text, or a list of sentences that are each a list of words";
  if (!Array.isArray(input)) throw new InputError(`cannot parse ${typeof input}: ${expected}`);
  const sentences = input.map((item: Sentence | readonly string[], index) => {
    const sentence = Array.isArray(item) ? createSentence(item) : item as Sentence;
    if (!sentence?.words) throw new InputError(`cannot parse item ${index + 1}: ${expected}`);
    const hasInvalidWord = sentence.words.some(({ text }) => typeof text !== "string" || !text);
    if (sentence.words.length === 0 || hasInvalidWord) {
      throw new InputError(
        `cannot parse sentence ${index + 1}: it is empty, or has a word that is empty or no string`,
      );
    }
    return sentence;
  });
  return { text: sentences.map((sentence) => sentence.text).join("\n"), sentences };
}

function readSentences(text: string, format?: InputFormat): Sentence[] {
  if (format === "conllu") return new ConlluReader().read(text, { file: "CoNLL-U" });
  if (format === "ptb") return readTreeLeaves(text);
  if (format === undefined) assertIsProse(text, (name) => `{ input: "${name}" }`);
  return unescapeWords(splitText(text, format), format ?? "text");
}

/**
 * Refuses annotated data whose format was not given, which would otherwise be parsed as prose.
 *
 * @param text The start of the input.
 * @param formatOption Spells the option that selects an input format.
 * @param location The file, for the error message.
 * @throws {InputError} With the code `ambiguous-input-format`.
 */
export function assertIsProse(
  text: string,
  formatOption: (format: InputFormat) => string,
  location?: SourceLocation,
): void {
  const start = text.slice(0, MAX_SIGNATURE_LENGTH);
  const match = FORMAT_SIGNATURES.find(({ pattern }) => pattern.test(start));
  if (match) throw createFormatError(match.format, formatOption, location);
}

/**
 * @param format The format that the input appears to have.
 * @param formatOption Spells the option that selects an input format.
 * @param location The file, for the error message.
 * @returns An error that tells the user which option to give.
 */
export function createFormatError(
  format: "conllu" | "ptb",
  formatOption: (format: InputFormat) => string,
  location?: SourceLocation,
): InputError {
  const name = format === "conllu" ? "CoNLL-U" : "Penn trees";
  return new InputError(
    `the input looks like ${name}: give ${formatOption(format)} to parse its words, ` +
      `or ${formatOption("text")} to parse it as prose`,
    location,
    { code: "ambiguous-input-format", value: format },
  );
}

/**
 * In `words` mode, replaces Penn's escapes such as `-LRB-` with brackets, in place.
 *
 * @param sentences The sentences of a plain text.
 * @param mode The mode in which they were split.
 * @returns The same sentences.
 */
export function unescapeWords(sentences: Sentence[], mode: SplitMode): Sentence[] {
  if (mode !== "words") return sentences;
  for (const sentence of sentences) {
    if (!sentence.text.includes("B-")) continue;
    sentence.text = unescapeBrackets(sentence.text);
    for (const word of sentence.words) word.text = unescapeBrackets(word.text);
  }
  return sentences;
}

/**
 * @param text Penn trees.
 * @param location The file, for error messages.
 * @returns Each tree's words with their tags as XPOS, without empty elements.
 */
export function readTreeLeaves(text: string, location?: SourceLocation): Sentence[] {
  return parsePtb(text, location).flatMap((tree) => {
    const leaves = getLeaves(tree).filter(({ label }) => label !== "-NONE-");
    const sentence = createSentence(leaves.map(({ word }) => word!));
    sentence.words.forEach((word, index) => word.xpos = leaves[index].label);
    return leaves.length > 0 ? [sentence] : [];
  });
}

/**
 * @param sentences Sentences.
 * @returns The word forms of each.
 */
export function getWordForms(sentences: readonly Sentence[]): string[][] {
  return sentences.map((sentence) => sentence.words.map((word) => word.text));
}
