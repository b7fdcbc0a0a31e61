/** Splits text into sentences and words, as the English UD treebanks do. */
import { addMisc, escapeMisc } from "../syntax/misc.ts";
import { OptionTypes, validateArgument } from "../syntax/options.ts";
import type { Sentence } from "../syntax/sentence.ts";
import { BoundaryModel } from "./boundary_model.ts";
import { buildSentence } from "./build_sentence.ts";
import { ENGLISH_BOUNDARY_MODEL } from "./en/boundary_model_data.ts";
import { findSentenceEnds, MAX_SENTENCE_TOKENS } from "./sentence_boundaries.ts";
import { Spacing, tokenizeText, type TokenSequence } from "./token_sequence.ts";

const SPLIT_MODES = ["text", "lines", "words"] as const;
const SPLIT_MODE_TYPE = OptionTypes.oneOf(SPLIT_MODES);

/** `text`: running text. `lines`: one sentence a line. `words`: the same, split at spaces only. */
export type SplitMode = typeof SPLIT_MODES[number];

/** A text's tokens, and the index after the last token of each sentence. */
export interface Segmentation {
  mode: SplitMode;
  sequence: TokenSequence;
  sentenceEnds: number[];
  /** Whether the first token is the first of the whole input. */
  startsInput: boolean;
}

/**
 * The first sentence gets `# newpar` only if a second paragraph starts before this offset.
 * Otherwise the outputs for one-line texts could not be concatenated: UD forbids a new paragraph
 * after `SpaceAfter=No`.
 */
export const FIRST_PARAGRAPH_LOOKAHEAD = 20_000;

let boundaryModel: BoundaryModel | undefined;

/**
 * Splits a text into sentences and words. Either the words' offsets or their MISC columns
 * reproduce the text exactly.
 *
 * @param text The text.
 * @param mode Where sentences and words end.
 * @param offset A number to add to each word's `start` and `end`.
 * @returns The sentences. In `text` mode, the first of each paragraph has the comment `# newpar`.
 */
export function splitText(text: string, mode: SplitMode = "text", offset = 0): Sentence[] {
  validateArgument("splitText", "text", text, OptionTypes.string);
  validateArgument("splitText", "mode", mode, SPLIT_MODE_TYPE);
  validateArgument("splitText", "offset", offset, OptionTypes.integer(0));
  return buildSentences(segmentText(text, mode), offset);
}

/**
 * Finds the tokens and sentence boundaries of a text.
 *
 * @param text The text.
 * @param mode Where sentences and words end.
 * @param from 0, or the end of a sentence that white space follows. Earlier text is only context.
 * @param followsBlankLine Whether a paragraph ends at or before `from`.
 * @returns The segmentation of `text.slice(from)`.
 */
export function segmentText(
  text: string,
  mode: SplitMode,
  from = 0,
  followsBlankLine = false,
): Segmentation {
  const sequence = tokenizeText(text, from, mode === "words");
  let sentenceEnds: number[];
  if (mode === "text") {
    boundaryModel ??= new BoundaryModel(ENGLISH_BOUNDARY_MODEL);
    sentenceEnds = findSentenceEnds(
      sequence,
      boundaryModel.createClassifier(sequence, followsBlankLine),
    );
  } else {
    sentenceEnds = [];
    for (let end = 1; end <= sequence.tokens.length; end++) {
      if (!(sequence.spacings[end] < Spacing.LINE_BREAK)) sentenceEnds.push(end);
    }
  }
  return { mode, sequence, sentenceEnds, startsInput: from === 0 };
}

/**
 * Builds the sentences of a segmentation.
 *
 * @param segmentation The result of `segmentText`.
 * @param offset The offset of its text in the whole input.
 * @returns One sentence for each of `sentenceEnds`.
 */
export function buildSentences(segmentation: Segmentation, offset: number): Sentence[] {
  const { mode, sequence, sentenceEnds, startsInput } = segmentation;
  const isRunningText = mode === "text";
  return sentenceEnds.map((end, index) => {
    const start = index === 0 ? 0 : sentenceEnds[index - 1], isFirst = startsInput && index === 0;
    const sentence = buildSentence(sequence, { start, end, offset, joinsPeriods: isRunningText });
    if (isFirst && sequence.starts[0] > 0) {
      const token = sentence.multiwords[0]?.first === 1
        ? sentence.multiwords[0]
        : sentence.words[0];
      const leadingSpace = sequence.text.slice(0, sequence.starts[0]);
      token.misc = addMisc(token.misc, `SpacesBefore=${escapeMisc(leadingSpace)}`);
    }
    if (!isRunningText) return sentence;
    const startsParagraph = isFirst
      ? hasSecondParagraph(sequence)
      : sequence.spacings[start] === Spacing.PARAGRAPH_BREAK;
    if (startsParagraph) sentence.comments.push("# newpar");
    if (end - start >= MAX_SENTENCE_TOKENS) {
      sentence.comments.push(`# split = reached the limit of ${MAX_SENTENCE_TOKENS} tokens`);
    }
    return sentence;
  });
}

/** Tests whether a paragraph break ends before `FIRST_PARAGRAPH_LOOKAHEAD`. */
export function hasSecondParagraph({ starts, spacings }: TokenSequence): boolean {
  return starts[spacings.indexOf(Spacing.PARAGRAPH_BREAK, 1)] < FIRST_PARAGRAPH_LOOKAHEAD;
}
