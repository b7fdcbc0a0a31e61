/** The inputs that the benchmark parses. */
import { stripAnnotation } from "../../src/evaluation/systems.ts";
import { toConllu } from "../../src/formats/conllu.ts";
import { getWordForms } from "../../src/parser/inputs.ts";
import type { Sentence } from "../../src/syntax/sentence.ts";
import { countWords } from "../../src/treebanks/dataset.ts";

/** One input, both as the text that DPH reads and as the items that a Python parser is given. */
export interface Workload {
  /** The table column. Workloads with the same kind are the passes of one measurement. */
  kind: string;
  format: "conllu" | "text";
  text: string;
  /** The treebank's word count, however a parser splits raw text. */
  wordCount: number;
  /** Each sentence's words, or each paragraph's text. */
  items: string[][] | string[];
}

export const CONLLU_KIND = "CoNLL-U", RAW_TEXT_KIND = "raw text";
const MAX_SHORT_LENGTH = 10, MIN_LONG_LENGTH = 30, PARAGRAPH_SENTENCES = 10;
/** The slices that one pass uses: CoNLL-U, raw text, and one for short and long sentences. */
const SLICES_PER_PASS = 3;

/** Returns evenly spaced sentences with about `wordCount` words, or all if they have fewer. */
export function sampleSentences(sentences: Sentence[], wordCount: number): Sentence[] {
  const fraction = wordCount / countWords(sentences);
  return sentences.filter((_, i) => Math.ceil((i + 1) * fraction) > Math.ceil(i * fraction));
}

/** Creates a CoNLL-U workload that holds word forms only. */
export function createConlluWorkload(sentences: Sentence[], kind = CONLLU_KIND): Workload {
  return {
    kind,
    format: "conllu",
    text: toConllu(sentences.map(stripAnnotation)),
    wordCount: countWords(sentences),
    items: getWordForms(sentences),
  };
}

/** Creates a raw-text workload. A sentence with no final punctuation ends its paragraph. */
export function createRawTextWorkload(sentences: Sentence[]): Workload {
  const paragraphs = sentences.map(({ text }, i) =>
    text + (/[.!?]\W?$/.test(text) && (i + 1) % PARAGRAPH_SENTENCES > 0 ? " " : "\n")
  ).join("").trim().split("\n");
  return {
    kind: RAW_TEXT_KIND,
    format: "text",
    text: paragraphs.map((paragraph) => `${paragraph}\n\n`).join(""),
    wordCount: countWords(sentences),
    items: paragraphs,
  };
}

/**
 * Partitions the sentences into workloads, so that no timed pass reads a sentence that its process
 * has seen. Repeated text would overstate the hit rate of the word caches and rule tables.
 *
 * @returns The warm-up workload, then four workloads for each pass.
 */
export function createWorkloads(sentences: Sentence[], passCount: number): Workload[] {
  const sliceCount = 1 + SLICES_PER_PASS * passCount;
  const getSlice = (index: number): Sentence[] =>
    sentences.filter((_, i) => Math.floor(i / PARAGRAPH_SENTENCES) % sliceCount === index);
  const workloads = [createConlluWorkload(getSlice(0), "warm-up")];
  for (let first = 1; first < sliceCount; first += SLICES_PER_PASS) {
    const mixed = getSlice(first + 2);
    const short = mixed.filter(({ words }) => words.length <= MAX_SHORT_LENGTH);
    const long = mixed.filter(({ words }) => words.length >= MIN_LONG_LENGTH);
    workloads.push(
      createConlluWorkload(getSlice(first)),
      createRawTextWorkload(getSlice(first + 1)),
      createConlluWorkload(short, `up to ${MAX_SHORT_LENGTH} words`),
      createConlluWorkload(long, `${MIN_LONG_LENGTH} words or more`),
    );
  }
  return workloads;
}

/** Returns the words of the `count` sentences whose length is nearest to `length`. */
export function selectByLength(sentences: Sentence[], length: number, count: number): string[][] {
  const getDistance = ({ words }: Sentence): number => Math.abs(words.length - length);
  const sorted = sentences.toSorted((a, b) => getDistance(a) - getDistance(b));
  return getWordForms(sorted.slice(0, count));
}

/** Joins each five sentences into one. "and" replaces the last word of the first four. */
export function joinInFives(sentences: string[][]): string[][] {
  return Array.from(
    { length: Math.floor(sentences.length / 5) },
    (_, group) =>
      sentences.slice(5 * group, 5 * group + 5)
        .flatMap((words, index) => index < 4 ? words.with(-1, "and") : words),
  );
}
