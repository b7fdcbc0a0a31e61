/** Tokenizes a whole text, before it is divided into sentences. */
import { type Token, tokenizeRun } from "./tokenize.ts";
import { countLineBreaks, findRunEnd, findSpaceEnd } from "./whitespace.ts";

/** The white space before a token, in order of strength. */
export const Spacing = { NONE: 0, SPACE: 1, LINE_BREAK: 2, PARAGRAPH_BREAK: 3 } as const;

/** The tokens of a text, with parallel arrays of their positions. */
export interface TokenSequence {
  text: string;
  tokens: Token[];
  /** The offset of each token in `text`. */
  starts: number[];
  /** The `Spacing` before each token. */
  spacings: number[];
}

/**
 * Tokenizes a text.
 *
 * @param text The text.
 * @param from Where to start: 0, or an offset that is not inside a run.
 * @param isPretokenized Whether each run is one word.
 * @returns The tokens.
 */
export function tokenizeText(text: string, from = 0, isPretokenized = false): TokenSequence {
  const tokens: Token[] = [], starts: number[] = [], spacings: number[] = [];
  let previousEnd = from;
  for (let runStart = findSpaceEnd(text, from); runStart < text.length;) {
    const runEnd = findRunEnd(text, runStart), run = text.slice(runStart, runEnd);
    const runTokens: readonly Token[] = isPretokenized
      ? [{ text: run, form: run, kind: "plain", offset: 0, words: undefined }]
      : tokenizeRun(run);
    for (let index = 0; index < runTokens.length; index++) {
      const token = runTokens[index], start = runStart + token.offset;
      tokens.push(token);
      starts.push(start);
      spacings.push(index > 0 ? Spacing.NONE : classifySpacing(text, previousEnd, start));
      previousEnd = start + token.text.length;
    }
    runStart = findSpaceEnd(text, runEnd);
  }
  return { text, tokens, starts, spacings };
}

/** Returns the offset in the text at which token `index` ends. */
export function getTokenEnd({ tokens, starts }: TokenSequence, index: number): number {
  return starts[index] + tokens[index].text.length;
}

function classifySpacing(text: string, start: number, end: number): number {
  if (end === start + 1 && text[start] === " ") return Spacing.SPACE;
  const lineBreakCount = countLineBreaks(text.slice(start, end));
  return Math.min(Spacing.SPACE + lineBreakCount, Spacing.PARAGRAPH_BREAK);
}
