/** Gold data in memory: treebanks, subsets of them, and their documents. */
import { createHash } from "node:crypto";
import { type OptionType, OptionTypes, validateArgument } from "../syntax/options.ts";
import { getCommentValue, type Sentence } from "../syntax/sentence.ts";

export const SPLITS = ["train", "dev", "test"] as const;
export type Split = typeof SPLITS[number];

/** A gold sentence. `readTreebanks` records its position, so that any subset retains it. */
export interface GoldSentence extends Sentence {
  /** Its index in the whole treebank. */
  index?: number;
  /** The number of `# newdoc` comments up to it, or 0 if there is none. */
  document?: number;
}

/** One split of one treebank. */
export interface Treebank {
  /** For example `EWT`, or `Welsh-CCG`. */
  name: string;
  sentences: GoldSentence[];
  /** The files that it was read from. */
  files?: string[];
}

/** What a system is scored on. */
export interface Dataset {
  /** The split, or the file's name. */
  name: string;
  treebanks: Treebank[];
  /** Treebanks and files that were found but not used. */
  leftOut: { name: string; reason: string }[];
  /** What `readTreebanks` read, with each whole treebank's size. A saved run refers to it. */
  source?: { path: string; split: Split; sentenceCounts: Record<string, number> };
}

/** The treebank of a sentence, and its document if the treebank marks at least two. */
export interface SentenceGroup {
  treebank: string;
  document?: number;
}

/** The type of a `dataset` argument, for `validateArgument`. */
export const DATASET_TYPE: OptionType = {
  expected: "a dataset from `readTreebanks`",
  accepts: (value) => Array.isArray((value as Dataset | undefined)?.treebanks),
};

/**
 * @param sentences Any sentences.
 * @returns Their total number of words.
 */
export function countWords(sentences: readonly Sentence[]): number {
  return sentences.reduce((sum, sentence) => sum + sentence.words.length, 0);
}

/**
 * @param sentence A gold sentence.
 * @param index Its index in its list, which is used if it has no recorded index.
 * @returns Its `sent_id`, or else its number in the treebank, from 1.
 */
export function getSentenceId(sentence: GoldSentence, index: number): string {
  return getCommentValue(sentence, "sent_id") ?? String((sentence.index ?? index) + 1);
}

/**
 * Selects some of a dataset's sentences.
 * @param dataset The dataset.
 * @param predicate Tests a sentence, given its treebank's name and its index in that treebank.
 * @param name The name of the subset.
 * @returns The subset, without the treebanks that have no selected sentence.
 */
export function filterDataset(
  dataset: Dataset,
  predicate: (sentence: GoldSentence, treebank: string, index: number) => unknown,
  name: string = dataset.name,
): Dataset {
  const treebanks = dataset.treebanks.map((treebank) => ({
    ...treebank,
    sentences: treebank.sentences.filter((sentence, i) => predicate(sentence, treebank.name, i)),
  }));
  return { ...dataset, name, treebanks: treebanks.filter((t) => t.sentences.length > 0) };
}

/**
 * Samples a dataset, for work that is too slow on all of it.
 * @param dataset The dataset.
 * @param step The distance between selected sentences.
 * @returns Every `step`th sentence of each treebank.
 */
export function thin(dataset: Dataset, step: number): Dataset {
  validateArgument("thin", "dataset", dataset, DATASET_TYPE);
  validateArgument("thin", "step", step, OptionTypes.integer(1));
  if (step === 1) return dataset;
  const name = `1 in ${step} sentences of ${dataset.name}`;
  return filterDataset(dataset, (_sentence, _treebank, index) => index % step === 0, name);
}

/**
 * @param sentences One treebank's sentences, in order.
 * @returns The document number of each: the recorded one, or else the count of `# newdoc` comments.
 */
export function getDocumentNumbers(sentences: readonly GoldSentence[]): number[] {
  let documentCount = 0;
  return sentences.map(({ document, comments }) => {
    if (document !== undefined) return document;
    if (comments.some((comment) => /^#\s*newdoc\b/.test(comment))) documentCount++;
    return documentCount;
  });
}

/**
 * Groups sentences for the bootstrap.
 * @param treebank A treebank, or a subset of one.
 * @returns The group of each sentence. One document alone has no variance, so it forms no group.
 */
export function getSentenceGroups({ name, sentences }: Treebank): SentenceGroup[] {
  const documents = getDocumentNumbers(sentences);
  const hasDocuments = documents.some((document) => document !== documents[0]);
  return documents.map((document) => ({
    treebank: name,
    document: hasDocuments && document > 0 ? document : undefined,
  }));
}

/**
 * Hashes all that a score depends on: words, tokens, annotation and document boundaries.
 * @param treebank A treebank, or a subset of one.
 * @returns A SHA-256 in hexadecimal. Line ends and other comments do not affect it.
 */
export function hashTreebank({ sentences }: Treebank): string {
  const hash = createHash("sha256"), documents = getDocumentNumbers(sentences);
  sentences.forEach(({ words, multiwords }, index) => {
    let content = `${documents[index]}\n`;
    for (const { first, last, text } of multiwords) content += `${first}-${last}\t${text}\n`;
    for (const { text, lemma, upos, xpos, feats, head, deprel, deps } of words) {
      content += `${text}\t${lemma}\t${upos}\t${xpos}\t${feats}\t${head}\t${deprel}\t${deps}\n`;
    }
    hash.update(content);
  });
  return hash.digest("hex");
}
