/** Renders treebank sentences as raw text, in the layouts that the classifier is trained on. */
import type { Sentence } from "../../syntax/sentence.ts";
import type { RandomSource } from "../random.ts";

/** Raw text, and the offsets at which its sentences start. */
export interface RenderedText {
  text: string;
  sentenceStarts: Set<number>;
}

/** A sentence's text, and the white space before it. */
interface Segment {
  separator: string;
  text: string;
}

const FINAL_MARK_REMOVAL_RATE = 0.1;
/** How often a sentence is drawn from those with no final mark, such as headings. */
const UNPUNCTUATED_RATE = 0.15;
const SENTENCES_PER_LAYOUT = 12;
/** The probability of abbreviating a word, by its context. */
const CLIPPING_RATES = { nextToNumber: 0.5, capitalized: 0.1, other: 0.008 };
/** How often an abbreviation drops vowels, as "Rte." does, instead of its ending. */
const CONTRACTION_RATE = 0.3;

/** Tests whether a treebank sentence starts a paragraph or a document. */
export function startsParagraph({ comments }: Sentence): boolean {
  return comments.some((comment) => /^# new(?:par|doc)(?: |$)/.test(comment));
}

/**
 * Renders sentences in their order, as the CoNLL 2018 shared task did.
 *
 * @param sentences Treebank sentences.
 * @param paragraphSeparator The white space before each paragraph.
 * @returns The text.
 */
export function renderPlain(
  sentences: readonly Sentence[],
  paragraphSeparator: string,
): RenderedText {
  return joinSegments(sentences.map((sentence) => (
    { separator: startsParagraph(sentence) ? paragraphSeparator : " ", text: sentence.text }
  )));
}

/**
 * Renders sentences in random order, with some final marks removed and some words abbreviated.
 * Treebanks have too few unpunctuated boundaries and unlisted abbreviations to learn from.
 *
 * @param sentences Treebank sentences.
 * @param random The random source.
 * @returns The text.
 */
export function renderAugmented(
  sentences: readonly Sentence[],
  random: RandomSource,
): RenderedText {
  const unpunctuated = sentences.filter(({ text }) => /\w$/.test(text));
  return joinSegments(sentences.map(() => {
    const pool = random() < UNPUNCTUATED_RATE ? unpunctuated : sentences;
    const text = clipWords(pool[Math.floor(random() * pool.length)].text, random);
    return {
      separator: " ",
      text: random() < FINAL_MARK_REMOVAL_RATE ? removeFinalMark(text) : text,
    };
  }));
}

/**
 * Renders sentences with single line breaks, which treebanks lack. Each group of sentences is
 * either wrapped at a random width, or has one sentence or one paragraph on each line.
 *
 * @param sentences Treebank sentences.
 * @param random The random source.
 * @returns The text, with a blank line between groups.
 */
export function renderWithLineBreaks(
  sentences: readonly Sentence[],
  random: RandomSource,
): RenderedText {
  const segments: Segment[] = [];
  for (let start = 0; start < sentences.length;) {
    const size = 1 + Math.floor(random() * SENTENCES_PER_LAYOUT);
    const isWrapped = random() < 0.5, isList = !isWrapped && random() < 0.7;
    const isLowerCase = random() < 0.1, hasFinalMarks = !isList || random() < 0.6;
    const width = !isWrapped ? Infinity : random() < 0.05 ? 20 + random() * 20 : 40 + random() * 60;
    let column = 0;
    sentences.slice(start, start += size).forEach((sentence, index) => {
      const source = hasFinalMarks ? sentence.text : removeFinalMark(sentence.text);
      const runs = (isLowerCase ? source.toLowerCase() : source).split(" ");
      const spacedRuns = runs.map((run, runIndex) => {
        const startsLine = column + 1 + run.length > width ||
          (runIndex === 0 && (index === 0 || isList || startsParagraph(sentence)));
        column = startsLine ? run.length : column + 1 + run.length;
        return (startsLine ? "\n" : " ") + run;
      }).join("");
      segments.push({ separator: index === 0 ? "\n\n" : spacedRuns[0], text: spacedRuns.slice(1) });
    });
  }
  return joinSegments(segments);
}

function joinSegments(segments: readonly Segment[]): RenderedText {
  const sentenceStarts = new Set<number>();
  let text = "";
  for (const segment of segments) {
    text += segment.separator;
    sentenceStarts.add(text.length);
    text += segment.text;
  }
  return { text, sentenceStarts };
}

function removeFinalMark(text: string): string {
  return text.replace(/(?<=\w)[.?!]$/, "");
}

/** Shortens random words inside a sentence to abbreviations: "Section 4" becomes "Sect. 4". */
function clipWords(text: string, random: RandomSource): string {
  let isAfterClipped = false;
  return text.split(" ").map((word, index, words) => {
    const isCapitalized = /^[A-Z]/.test(word);
    const isNextToNumber = isCapitalized
      ? /^\d/.test(words[index + 1] ?? "")
      : /^\d[\d.,/]*(?<!,)$/.test(words[index - 1] ?? "");
    const rate = isNextToNumber || (isAfterClipped && isCapitalized)
      ? CLIPPING_RATES.nextToNumber
      : CLIPPING_RATES[isCapitalized ? "capitalized" : "other"];
    const stem = random() < CONTRACTION_RATE
      ? word[0] + word.slice(1, -1).replace(/[aeiou]/g, "").slice(0, 2) + word.at(-1)
      : word.slice(0, 2 + Math.floor(random() * 4)).replace(/[aeiou]+$/, "");
    isAfterClipped = index < words.length - 1 && /^[A-Za-z][a-z]{4,}$/.test(word) &&
      stem.length > 1 && stem.length < word.length - 1 && random() < rate;
    return isAfterClipped ? `${stem}.` : word;
  }).join(" ");
}
