/** Converts the tokens of one sentence to words and multiword tokens. */
import { escapeMisc } from "../syntax/misc.ts";
import { createWord, type Sentence } from "../syntax/sentence.ts";
import { BARE_POSSESSOR } from "./en/word_patterns.ts";
import { LIST_NUMBER } from "./sentence_boundaries.ts";
import { getTokenEnd, Spacing, type TokenSequence } from "./token_sequence.ts";

/** The sentence `tokens.slice(start, end)` of a sequence. */
export interface SentenceRange {
  start: number;
  end: number;
  /** The offset of the sequence's text in the whole input. */
  offset: number;
  /** Whether the sentence splitter decided that the periods inside the range end no sentence. */
  joinsPeriods: boolean;
}

const ABBREVIATION_STEM = /^[A-Za-z]{1,8}$/;

/**
 * Builds a sentence. MISC records the white space and invisible characters after each token.
 *
 * @param sequence The tokens of a text.
 * @param range The tokens of the sentence.
 * @returns The sentence, with no comments.
 */
export function buildSentence(sequence: TokenSequence, range: SentenceRange): Sentence {
  const { text, tokens, starts } = sequence, { start, end, offset } = range;
  const sentence: Sentence = {
    text: text.slice(starts[start], getTokenEnd(sequence, end - 1)),
    comments: [],
    words: [],
    multiwords: [],
  };
  const { words, multiwords } = sentence;
  const addWord = (form: string, from: number, misc = "_"): void => {
    const word = createWord(words.length + 1, form, offset + from, offset + from + form.length);
    word.misc = misc;
    words.push(word);
  };
  const finalAbbreviation = findFinalAbbreviation(sequence, range);
  let isInSingleQuotes = false;
  for (let index = start; index < end; index++) {
    const { form, kind } = tokens[index];
    let { text: written, words: parts } = tokens[index], from = starts[index];
    if (index === finalAbbreviation) {
      // The last period also ends the sentence, so it becomes a separate word.
      addWord(written.slice(0, -1), from, formatSpacing(""));
      [from, written] = [from + written.length - 1, "."];
    } else if (kind !== "plain") {
      if (/^['‘’]$/.test(form)) isInSingleQuotes = !isInSingleQuotes && form !== "’";
    } else if (!parts && index + 1 < end && starts[index + 1] === from + written.length) {
      if (!isInSingleQuotes && isBarePossessive(sequence, index)) {
        parts = [written, tokens[++index].text];
        written += parts[1];
      } else if (range.joinsPeriods && isUnlistedAbbreviation(sequence, index, range)) {
        written += tokens[++index].text;
      }
    }
    const misc = formatSpacing(text.slice(from + written.length, starts[index + 1]));
    if (!parts) {
      addWord(written, from, misc);
      continue;
    }
    const first = words.length + 1;
    multiwords.push({ first, last: words.length + parts.length, text: written, misc });
    for (const part of parts) {
      addWord(part, from);
      from += part.length;
    }
  }
  return sentence;
}

/** Returns the index of an abbreviation that only closing marks follow, or -1. */
function findFinalAbbreviation({ tokens }: TokenSequence, { start, end }: SentenceRange): number {
  let index = end - 1;
  while (index > start && (tokens[index].kind === "quote" || tokens[index].kind === "close")) {
    index--;
  }
  const { text, kind } = tokens[index];
  const canEndSentence = kind === "abbreviation" || kind === "ambiguousAbbreviation" ||
    kind === "initial";
  return canEndSentence && text.endsWith(".") ? index : -1;
}

/** Tests whether token `index` is the "dogs" of "dogs'". */
function isBarePossessive({ tokens }: TokenSequence, index: number): boolean {
  const { kind, form } = tokens[index + 1];
  return kind === "quote" && /^['’]$/.test(form) && BARE_POSSESSOR.test(tokens[index].form);
}

/** Tests whether token `index` is a short word with a period after which the sentence continues. */
function isUnlistedAbbreviation(
  { tokens, spacings }: TokenSequence,
  index: number,
  { start, end }: SentenceRange,
): boolean {
  const { form } = tokens[index];
  return tokens[index + 1].form === "." && index + 2 < end &&
    spacings[index + 2] !== Spacing.NONE && /^[\p{L}\d]/u.test(tokens[index + 2].form) &&
    ABBREVIATION_STEM.test(form) && !(index === start && LIST_NUMBER.test(form));
}

function formatSpacing(space: string): string {
  if (space === " ") return "_";
  return space === "" ? "SpaceAfter=No" : `SpacesAfter=${escapeMisc(space)}`;
}
