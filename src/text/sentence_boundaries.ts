/**
 * Divides a token sequence into sentences, from left to right. Rules decide the clear cases, and a
 * classifier decides the rest.
 *
 * A decision reads the tokens of the current sentence, at most `LOOKAHEAD_TOKENS` tokens after it
 * in the same paragraph, and at most `LAYOUT_WINDOW` characters on each side. A stream can
 * therefore be split with a bounded buffer, with the same result as the whole text.
 */
import { SENTENCE_STARTERS, SPEECH_VERBS } from "./en/word_lists.ts";
import type { TokenKind } from "./token_patterns.ts";
import { Spacing, type TokenSequence } from "./token_sequence.ts";
import type { Token } from "./tokenize.ts";

/** A sentence ends after this many tokens, which bounds the time and memory of parsing it. */
export const MAX_SENTENCE_TOKENS = 1000;
/** The number of tokens, from the one after a possible boundary, that a decision may read. */
export const LOOKAHEAD_TOKENS = 12;
/** The number of characters on each side of a line break in which line lengths are measured. */
export const LAYOUT_WINDOW = 240;

/** Decides whether token `index` starts a sentence, if the current one starts at `sentenceStart`. */
export type BoundaryClassifier = (index: number, sentenceStart: number) => boolean;

/** A list item's number, before its period. */
export const LIST_NUMBER = /^(?:\d{1,2}(?:\.\d{1,2}){0,3}|[ivx]{1,4}|[IVX]{1,4})$/;
const LIST_MARKER = /^(?:[-*+–•‣◦▪●■]|#{1,6}|\(?(?:\d{1,2}|[a-z])[.)])$/;
const UNAMBIGUOUS_LIST_MARKER = /^(?:[*•‣◦▪●■]|#+)$/;
const MAX_LIST_MARKER_TOKENS = 3;
const MAX_HEADING_TOKENS = 8;
const MAX_TRAILING_TOKENS = 12;
const NON_INITIAL_KINDS: ReadonlySet<TokenKind> = new Set(
  ["period", "exclamation", "close", "separator", "emoticon"] as const,
);
const TERMINAL_KINDS: ReadonlySet<TokenKind> = new Set(
  ["period", "exclamation", "abbreviation", "ambiguousAbbreviation", "initial"] as const,
);

/**
 * Finds the sentences of running text.
 *
 * @param sequence The tokens.
 * @param classify Decides the cases that no rule does.
 * @returns For each sentence, the index after its last token.
 */
export function findSentenceEnds(sequence: TokenSequence, classify: BoundaryClassifier): number[] {
  const ends: number[] = [], tokenCount = sequence.tokens.length;
  for (let index = 1, sentenceStart = 0; index < tokenCount; index++) {
    if (applyRules(sequence, index, sentenceStart) ?? classify(index, sentenceStart)) {
      ends.push(sentenceStart = index);
    }
  }
  if (tokenCount > 0) ends.push(tokenCount);
  return ends;
}

/**
 * Skips backwards over closing marks, emoticons and references such as "[3]".
 *
 * @param tokens The tokens of a text.
 * @param end The index after the last token to consider.
 * @param sentenceStart The index of the sentence's first token.
 * @returns The index of the token that could terminate the sentence.
 */
export function findTerminator(
  tokens: readonly Token[],
  end: number,
  sentenceStart: number,
): number {
  let index = end - 1;
  for (const limit = Math.max(sentenceStart, index - MAX_TRAILING_TOKENS); index > limit; index--) {
    const { kind, form } = tokens[index];
    if (form === "]" && index - 2 > sentenceStart && tokens[index - 2].form === "[") index -= 2;
    else if (kind !== "close" && kind !== "quote" && kind !== "emoticon") break;
  }
  return index;
}

/** Returns whether token `index` starts a sentence, or `undefined` if no rule applies. */
function applyRules(
  sequence: TokenSequence,
  index: number,
  sentenceStart: number,
): boolean | undefined {
  const { tokens, spacings } = sequence;
  const spacing = spacings[index], previous = tokens[index - 1], next = tokens[index];
  if (spacing === Spacing.PARAGRAPH_BREAK) return true;
  if (index - sentenceStart >= MAX_SENTENCE_TOKENS) return true;
  if (spacing === Spacing.LINE_BREAK) {
    if (startsListItem(sequence, index, sentenceStart)) return true;
    if (isBetweenShortLines(sequence, index, sentenceStart)) return true;
  } else if (previous.kind === "plain") {
    if (spacing === Spacing.NONE || (!canStartUnmarked(next) && isWord(previous))) return false;
  }
  if (NON_INITIAL_KINDS.has(next.kind) || previous.kind === "prefixAbbreviation") return false;
  if (spacing === Spacing.NONE && !isMissingSpace(sequence, index, sentenceStart)) return false;
  if (isTrailingMaterial(sequence, index, sentenceStart)) return false;
  if (previous.kind === "ambiguousAbbreviation") {
    // In "He said no. Ann left.", the word is not an abbreviation.
    return startsLowerCase(previous) && /^\p{Lu}\p{Ll}/u.test(next.form) ? true : undefined;
  }
  const isInnerPeriod = previous.kind === "period" && spacing !== Spacing.LINE_BREAK &&
    endsNumberOrAbbreviation(tokens, index, sentenceStart);
  return isInnerPeriod ? false : undefined;
}

/** Tests for the period before token `index` in "1. Boil", "3 in. wide" or "Amer. Math. Monthly". */
function endsNumberOrAbbreviation(
  tokens: readonly Token[],
  index: number,
  sentenceStart: number,
): boolean {
  if (index - sentenceStart < 2) return false;
  const stem = tokens[index - 2].form;
  if (index - sentenceStart === 2) return LIST_NUMBER.test(stem);
  const beforeStem = tokens[index - 3], next = tokens[index];
  if (/^[a-z]{1,3}$/.test(stem)) return /^\d/.test(beforeStem.form) && startsLowerCase(next);
  return beforeStem.kind === "period" && /^[A-Z][a-z]{1,4}$/.test(stem) &&
    !/^\d/.test(tokens[sentenceStart].form) && !isSentenceStarter(next);
}

function isSentenceStarter({ form, words }: Token): boolean {
  return SENTENCE_STARTERS.has((words?.[0] ?? form).toLowerCase());
}

function startsLowerCase({ form }: Token): boolean {
  const code = form.charCodeAt(0);
  return code >= 0x61 && code <= 0x7a;
}

/** Tests whether a token could start a sentence after a word with no punctuation. */
function canStartUnmarked(token: Token): boolean {
  return !startsLowerCase(token) && !/^(?:[\p{Ll}\p{Lo}]|[#@]\p{L})/u.test(token.form);
}

function isWord(token: Token): boolean {
  return startsLowerCase(token) || /^[#@]?\p{L}/u.test(token.form);
}

/** Returns the token `distance` after token `index`, if it is in the same paragraph. */
function peekToken(sequence: TokenSequence, index: number, distance: number): Token | undefined {
  for (let step = 1; step <= distance; step++) {
    if (sequence.spacings[index + step] === Spacing.PARAGRAPH_BREAK) return undefined;
  }
  return sequence.tokens[index + distance];
}

/** Tests whether the position before token `index` looks like the one in "at noon.The staff". */
function isMissingSpace(sequence: TokenSequence, index: number, sentenceStart: number): boolean {
  const { tokens, spacings } = sequence;
  const terminatorIndex = findTerminator(tokens, index, sentenceStart);
  const terminator = tokens[terminatorIndex], previous = tokens[index - 1];
  if (!TERMINAL_KINDS.has(terminator.kind) || terminatorIndex === sentenceStart) return false;
  if (previous.kind === "quote" && isQuoteOpen(tokens, sentenceStart, index, previous)) {
    return false;
  }
  const next = tokens[index].form === "“" ? peekToken(sequence, index, 1) : tokens[index];
  if (!next || !/^\p{Lu}/u.test(next.form)) return false;
  if (terminator.kind === "exclamation") return true;
  // Qualified names in code, such as "System.Console" and "list.Add(x)", are not sentence ends.
  if (spacings[index + 1] === Spacing.NONE && tokens[index + 1].form === "(") return false;
  const stem = terminator.kind === "period" ? tokens[terminatorIndex - 1] : terminator;
  return !/^\p{Lu}/u.test(stem.form) || isSentenceStarter(next);
}

/** Tests whether `tokens.slice(start, end)` has an odd number of quotation marks like `quote`. */
function isQuoteOpen(tokens: readonly Token[], start: number, end: number, quote: Token): boolean {
  let isOpen = false;
  for (let index = start; index < end; index++) {
    if (tokens[index].form === quote.form) isOpen = !isOpen;
  }
  return isOpen;
}

/** Tests whether token `index` starts a reference, a closing quote, or a speaker and a verb. */
function isTrailingMaterial(
  sequence: TokenSequence,
  index: number,
  sentenceStart: number,
): boolean {
  const { tokens, spacings } = sequence, next = tokens[index];
  if (next.form === "[") {
    return spacings[index] !== Spacing.LINE_BREAK && peekToken(sequence, index, 2)?.form === "]" &&
      /^\d{1,3}$/.test(tokens[index + 1].form);
  }
  if (next.kind === "quote") {
    return spacings[index + 1] !== Spacing.NONE && isQuoteOpen(tokens, sentenceStart, index, next);
  }
  const terminatorIndex = findTerminator(tokens, index, sentenceStart);
  return terminatorIndex < index - 1 && tokens[terminatorIndex].kind === "exclamation" &&
    tokens[index - 1].kind !== "emoticon" &&
    (startsLowerCase(next) || SPEECH_VERBS.has(peekToken(sequence, index, 1)?.form ?? ""));
}

/** Tests whether the line that starts at token `index` is a list item, or follows a heading. */
function startsListItem(sequence: TokenSequence, index: number, sentenceStart: number): boolean {
  const currentMarker = readListMarker(sequence, sentenceStart);
  if (currentMarker?.startsWith("#")) return true;
  const marker = readListMarker(sequence, index);
  // A wrapped line of prose can also start with a dash or with a number that ends a sentence.
  return marker !== undefined && (
    UNAMBIGUOUS_LIST_MARKER.test(marker) || currentMarker !== undefined ||
    sequence.tokens[index - 1].form === ":" || index - sentenceStart <= MAX_HEADING_TOKENS
  );
}

/** Tests whether token `index` starts a line in a list of one or two words a line. */
function isBetweenShortLines(
  { tokens, spacings }: TokenSequence,
  index: number,
  sentenceStart: number,
): boolean {
  if (index - sentenceStart > 2 || isSentenceStarter(tokens[index - 1])) return false;
  let end = index + 1;
  while (end < index + 4 && spacings[end] < Spacing.LINE_BREAK) end++;
  return end < index + 4 && tokens.slice(sentenceStart, end).every(({ kind }) => kind === "plain");
}

/** Returns the run that starts at token `index`, if it is a list marker. */
function readListMarker({ tokens, spacings }: TokenSequence, index: number): string | undefined {
  let run = tokens[index].form;
  for (let next = index + 1; spacings[next] === Spacing.NONE; next++) {
    if (next - index === MAX_LIST_MARKER_TOKENS) return undefined;
    run += tokens[next].form;
  }
  return LIST_MARKER.test(run) ? run : undefined;
}
