/** Reads a stream in chunks of whole sentences, so that memory use is independent of its length. */
import { InputError } from "../syntax/input_error.ts";
import type { Sentence } from "../syntax/sentence.ts";
import { LAYOUT_WINDOW, LOOKAHEAD_TOKENS } from "./sentence_boundaries.ts";
import {
  buildSentences,
  FIRST_PARAGRAPH_LOOKAHEAD,
  hasSecondParagraph,
  type Segmentation,
  segmentText,
  type SplitMode,
} from "./split_text.ts";
import { getTokenEnd, Spacing } from "./token_sequence.ts";
import { findRunEnd, findRunStart } from "./whitespace.ts";

/** A substring of the input, with the line (from 1) and the offset (from 0) at which it starts. */
export interface StreamChunk {
  text: string;
  line: number;
  offset: number;
}

/** Options for reading a stream. */
export interface StreamOptions {
  /** The name of the input, for error messages. */
  file: string;
  /** The number of characters to read at a time. A longer sentence makes a longer chunk. */
  size?: number;
}

type TextSource = AsyncIterable<string> | Iterable<string>;

/** The maximum length of a line or a sentence of running text, with the white space after it. */
export const MAX_LINE_LENGTH = 1_000_000;
/** The maximum length of a sentence of a CoNLL-U file, with all its columns. */
export const MAX_BLOCK_LENGTH = 10_000_000;
const DEFAULT_CHUNK_SIZE = 32_768;

/**
 * Splits a stream of text.
 *
 * @param source The text, in parts of any size.
 * @param mode Where sentences and words end.
 * @param options The file name and the chunk size.
 * @returns Chunks with their sentences, which together equal `splitText` of the whole text.
 */
export async function* splitStream(
  source: TextSource,
  mode: SplitMode,
  options: StreamOptions,
): AsyncGenerator<StreamChunk & { sentences: Sentence[] }> {
  /** The input before the window, which ends with the last sentence and the space after it. */
  let context = "";
  /** The offset in `context` at which the last sentence's run ends. */
  let resumeOffset = 0;
  let followsBlankLine = false;
  let sentences: Sentence[] = [];
  const findCut = (window: string, offset: number, isLast: boolean): number => {
    const text = context + window, contextLength = context.length;
    const segmentation = segmentText(text, mode, resumeOffset, followsBlankLine);
    const { sequence, sentenceEnds } = segmentation;
    if (!isLast) sentenceEnds.length = countFinalSentences(segmentation);
    sentences = buildSentences(segmentation, offset - contextLength);
    if (isLast) return window.length;
    if (sentences.length === 0) return 0;
    const end = sentenceEnds.at(-1)!, cut = findRunStart(text, sequence.starts[end]);
    const runEnd = findRunEnd(text, getTokenEnd(sequence, end - 1));
    const contextStart = Math.max(0, runEnd - LAYOUT_WINDOW);
    [context, resumeOffset] = [text.slice(contextStart, cut), runEnd - contextStart];
    followsBlankLine ||= sequence.spacings.slice(1, end + 1).includes(Spacing.PARAGRAPH_BREAK);
    return cut - contextLength;
  };
  const findLongUnit = (window: string): number => {
    const { sequence, sentenceEnds } = segmentText(window, mode);
    return sequence.starts[sentenceEnds.at(-2) ?? 0] ?? 0;
  };
  const unit = mode === "text" ? "sentence" : "line";
  const format = { unit, maxLength: MAX_LINE_LENGTH, findCut, findLongUnit };
  for await (const chunk of cutStream(source, format, options)) yield { ...chunk, sentences };
}

/**
 * Cuts a stream of CoNLL-U between sentences.
 *
 * @param source The text, in parts of any size.
 * @param options The file name and the chunk size.
 * @returns Chunks that can be parsed one after another.
 */
export function chunkConllu(
  source: TextSource,
  options: StreamOptions,
): AsyncGenerator<StreamChunk> {
  return cutStream(source, {
    unit: "sentence",
    maxLength: MAX_BLOCK_LENGTH,
    findCut: (window, _, isLast) => isLast ? window.length : findLastBlockEnd(window),
    findLongUnit: (window) => Math.max(0, window.search(/\S/)),
  }, options);
}

/** How to cut one kind of input. */
interface StreamFormat {
  /** The name of the unit that cannot be cut, for error messages. */
  unit: string;
  maxLength: number;
  /** Returns the length of the next chunk, or 0 if `window` is too short to tell. */
  findCut(window: string, offset: number, isLast: boolean): number;
  /** Returns the offset in `window` of the unit that exceeds `maxLength`. */
  findLongUnit(window: string): number;
}

/** The windows, and therefore the cuts, do not depend on the sizes of the parts of `source`. */
async function* cutStream(
  source: TextSource,
  { unit, maxLength, findCut, findLongUnit }: StreamFormat,
  { file, size = DEFAULT_CHUNK_SIZE }: StreamOptions,
): AsyncGenerator<StreamChunk> {
  const minWindowSize = Math.min(Math.max(1, Math.floor(size)), maxLength);
  let buffer = "", line = 1, offset = 0, windowSize = minWindowSize;
  for await (const part of source) {
    buffer += part;
    while (buffer.length > windowSize) {
      // One more character shows whether white space at the end of the window is complete.
      const window = buffer.slice(0, windowSize + 1), cut = findCut(window, offset, false);
      if (cut > 0) {
        const text = buffer.slice(0, cut);
        yield { text, line, offset };
        line += countLines(text);
        offset += cut;
        buffer = buffer.slice(cut);
        windowSize = minWindowSize;
      } else if (windowSize < maxLength) windowSize = Math.min(2 * windowSize, maxLength);
      else {
        throw new InputError(
          `the ${unit} is longer than the limit of ${maxLength.toLocaleString("en")} characters`,
          { file, line: line + countLines(window.slice(0, findLongUnit(window))) },
        );
      }
    }
  }
  if (findCut(buffer, offset, true) > 0) yield { text: buffer, line, offset };
}

function countLines(text: string): number {
  let count = 0;
  for (let i = text.indexOf("\n"); i >= 0; i = text.indexOf("\n", i + 1)) count++;
  for (let i = text.indexOf("\r"); i >= 0; i = text.indexOf("\r", i + 1)) {
    if (text[i + 1] !== "\n") count++;
  }
  return count;
}

/** Counts the leading sentences that no continuation of the segmented text can change. */
function countFinalSentences({ mode, sequence, sentenceEnds, startsInput }: Segmentation): number {
  const { text, starts, spacings } = sequence;
  // The last run may be incomplete, so only the start of its first token is known.
  const lastRunStart = findRunStart(text, text.length);
  const stableTokenCount = starts.findLastIndex((start) => start < lastRunStart) + 1;
  const isFirstParagraphUndecided = mode === "text" && startsInput &&
    text.length < FIRST_PARAGRAPH_LOOKAHEAD && !hasSecondParagraph(sequence);
  if (isFirstParagraphUndecided) return 0;
  return 1 +
    sentenceEnds.findLastIndex((end) =>
      end < starts.length && spacings[end] !== Spacing.NONE &&
      starts[end] + LAYOUT_WINDOW < text.length &&
      (mode !== "text" || spacings[end] === Spacing.PARAGRAPH_BREAK ||
        end + LOOKAHEAD_TOKENS < stableTokenCount)
    );
}

/** Returns the end of the last blank line that follows a word line, or 0. */
function findLastBlockEnd(window: string): number {
  const findLineStart = (offset: number): number => {
    while (offset > 0 && window[offset - 1] !== "\n" && window[offset - 1] !== "\r") offset--;
    return offset;
  };
  // The window may end inside its last line, or between a carriage return and a line feed.
  let cut = 0, end = window.length - 1;
  if (window[end] === "\n" && window[end - 1] === "\r") end--;
  for (end = findLineStart(end); end > 0;) {
    const start = findLineStart(end - (window.startsWith("\r\n", end - 2) && end > 1 ? 2 : 1));
    const line = window.slice(start, end).trim();
    if (line === "") cut ||= end;
    else if (cut > 0 && line[0] !== "#") return cut;
    else cut = 0;
    end = start;
  }
  return 0;
}
