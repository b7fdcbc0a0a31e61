/** Another parser's CoNLL-U output as a system. */
import { basename } from "node:path";
import { readText } from "../io/files.ts";
import { InputError } from "../syntax/input_error.ts";
import { OptionTypes, validateArgument } from "../syntax/options.ts";
import { getCommentValue, type Sentence } from "../syntax/sentence.ts";
import { countWords, type Treebank } from "../treebanks/dataset.ts";
import { findConlluFiles } from "../treebanks/find_files.ts";
import { parseScorableConllu } from "../treebanks/read_conllu.ts";
import { formatLeftOut } from "../treebanks/read_treebanks.ts";
import { getCharacters } from "./metrics/align_words.ts";
import { stripAnnotation, type System } from "./systems.ts";

interface PredictionFile {
  path: string;
  content: string;
  sentences: Sentence[];
  /** The file's text without spaces. */
  characters: string;
  /** The analyses of each sequence of word forms, in file order. */
  analysesByWords: Map<string, Sentence[]>;
}

/**
 * Reads another parser's output. A file with exactly one treebank's text may split it in any way.
 * Otherwise sentences are matched by their words, in any order.
 * @param path A CoNLL-U file, or a directory of them.
 * @param name The system's name.
 * @returns The system. Its `analyse` throws if a sentence has two candidate analyses, or if the
 * directory contains the gold file.
 */
export async function conlluSystem(path: string, name?: string): Promise<System> {
  validateArgument("conlluSystem", "path", path, OptionTypes.string);
  validateArgument("conlluSystem", "name", name ??= basename(path), OptionTypes.string);
  const listing = await findConlluFiles(path), files: PredictionFile[] = [];
  for (const file of listing.files) files.push(await readPredictionFile(file));
  if (files.every(({ sentences }) => sentences.length === 0)) {
    const skipped = listing.skipped.map((item) => `. ${formatLeftOut(item)}`).join("");
    throw new InputError(`found no CoNLL-U sentences${skipped}`, { file: path });
  }
  return {
    name,
    async analyse(treebanks, _onWords, onNote) {
      if (listing.isDirectory) await assertNoGoldFile(files, treebanks);
      const filesByTreebank = treebanks.map((treebank) => selectFiles(files, treebank));
      const unused = files.filter((file) => !filesByTreebank.flat().includes(file))
        .map(({ path }) => ({ name: path, reason: "it matches no treebank" }));
      for (const item of [...listing.skipped, ...unused]) onNote?.(`${formatLeftOut(item)}.`);
      return treebanks.map((treebank, i) => matchSentences(filesByTreebank[i], treebank));
    },
  };
}

async function readPredictionFile(path: string): Promise<PredictionFile> {
  const content = await readText(path), sentences = parseScorableConllu(content, path);
  const characters = sentences.map(getCharacters).join("");
  return { path, content, sentences, characters, analysesByWords: groupByWords(sentences) };
}

function getWordsKey({ words }: Sentence): string {
  return words.map((word) => word.text).join("\t");
}

function groupByWords(sentences: readonly Sentence[]): Map<string, Sentence[]> {
  const groups = new Map<string, Sentence[]>();
  for (const sentence of sentences) {
    const key = getWordsKey(sentence);
    if (!groups.get(key)?.push(sentence)) groups.set(key, [sentence]);
  }
  return groups;
}

async function assertNoGoldFile(
  files: PredictionFile[],
  treebanks: readonly Treebank[],
): Promise<void> {
  for (const goldPath of treebanks.flatMap((treebank) => treebank.files ?? [])) {
    const goldContent = await readText(goldPath);
    const goldFile = files.find(({ content }) => content === goldContent);
    if (!goldFile) continue;
    const others = files.filter((file) => file !== goldFile).map(({ path }) => path);
    throw new InputError(
      `the directory of predictions contains the gold data ${goldFile.path}` +
        `${others.length > 0 ? ` beside ${others.join(", ")}` : ""}: name the file of predictions`,
    );
  }
}

/** Finds the files that hold a treebank's predictions. No two may cover the same sentences. */
function selectFiles(files: PredictionFile[], treebank: Treebank): PredictionFile[] {
  const characters = treebank.sentences.map(getCharacters).join("");
  const keys = treebank.sentences.map(getWordsKey), wordCount = countWords(treebank.sentences);
  const matches = files.map((file) => {
    const isExact = file.characters === characters;
    const covered = treebank.sentences.filter((_, i) =>
      isExact || file.analysesByWords.has(keys[i])
    );
    return { file, covered, size: countWords(covered) };
  }).filter(({ size }) => size > 0);
  // Short sentences recur across treebanks, so a file must share most of itself or of the treebank.
  const substantial = matches.filter(({ file, size }) =>
    2 * size > Math.min(wordCount, countWords(file.sentences))
  );
  substantial.forEach((first, index) => {
    const covered = new Set(first.covered);
    for (const second of substantial.slice(index + 1)) {
      const sharedSize = countWords(second.covered.filter((sentence) => covered.has(sentence)));
      if (2 * sharedSize <= Math.min(first.size, second.size)) continue;
      throw new InputError(
        `${first.file.path} and ${second.file.path} both hold analyses of ${treebank.name}: ` +
          "name one file, or keep one system's output in each directory",
      );
    }
  });
  const isAlone = files.length === 1 || substantial.length === 0;
  return (isAlone ? matches : substantial).map(({ file }) => file);
}

function matchSentences(files: PredictionFile[], { sentences }: Treebank): Sentence[] {
  const characters = sentences.map(getCharacters).join("");
  const exactFile = files.find((file) => file.characters === characters);
  if (exactFile) return exactFile.sentences;
  const goldByWords = groupByWords(sentences);
  return sentences.map((gold) => {
    const key = getWordsKey(gold), repetitions = goldByWords.get(key)!;
    const all = files.flatMap((file) => file.analysesByWords.get(key) ?? []);
    const id = getCommentValue(gold, "sent_id");
    const withSameId = all.filter((sentence) => id && getCommentValue(sentence, "sent_id") === id);
    const candidates = withSameId.length > 0 ? withSameId : all;
    if (candidates.length === 0) return stripAnnotation(gold);
    // A sentence that the treebank repeats takes the analyses in order.
    const isRepeated = candidates.length === repetitions.length;
    if (!isRepeated && new Set(candidates.map(getArcsKey)).size > 1) {
      const paths = files.filter((file) => file.analysesByWords.has(key)).map(({ path }) => path);
      throw new InputError(
        `${paths.join(" and ")}: found ${candidates.length} analyses of "${gold.text}" that ` +
          "differ: keep one for each sentence, or give each the gold sentence's sent_id",
      );
    }
    return { ...gold, words: candidates[isRepeated ? repetitions.indexOf(gold) : 0].words };
  });
}

function getArcsKey({ words }: Sentence): string {
  return words.map(({ head, deprel }) => `${head} ${deprel}`).join(" ");
}
