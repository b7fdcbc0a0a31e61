/** Finds and reads the treebanks in a directory. */
import { existsSync } from "node:fs";
import { basename, dirname, relative, resolve } from "node:path";
import { InputError } from "../syntax/input_error.ts";
import { OptionTypes, validateArgument } from "../syntax/options.ts";
import type { Sentence } from "../syntax/sentence.ts";
import {
  type Dataset,
  getDocumentNumbers,
  type GoldSentence,
  type Split,
  SPLITS,
  type Treebank,
} from "./dataset.ts";
import { findConlluFiles, type SkippedItem } from "./find_files.ts";
import { readConllu } from "./read_conllu.ts";
import { getDisplayName, resolveDataPath } from "./treebank_names.ts";

/** A file name's treebank, its last split name, and the rest, as in `news` `_dev` `.parsed`. */
const FILE_NAME =
  /^(?:(.*?)(?:[-_]ud)?[-_. ])?(train|dev|test)(?![a-z])(?!.*[-_. ](?:train|dev|test)(?![a-z]))(.*)$/i;
/** The suffix of one part of a split, as in `-a`, `-wt0`, `-b-2` or `_1`. */
const PART_SUFFIX = /^[-_.](?:\d+|[a-z]{1,2}(?:-?\d+)?|part\d+)$/i;

interface SplitFile {
  path: string;
  suffix: string;
  sentences: Sentence[];
}

/**
 * Reads one split of every treebank under a directory: the files named like
 * `en_ewt-ud-dev.conllu`, `news_dev.conllu` or `dev.conllu`.
 * @param path A directory, the name of a downloaded treebank, or one file with any name.
 * @param split `train`, `dev` or `test`.
 * @returns The treebanks. `leftOut` names each treebank and file that was skipped.
 * @throws {InputError} If two files could be the same treebank's gold data.
 */
export async function readTreebanks(path: string, split: Split = "dev"): Promise<Dataset> {
  validateArgument("readTreebanks", "path", path, OptionTypes.string);
  validateArgument("readTreebanks", "split", split, OptionTypes.oneOf(SPLITS));
  path = resolveDataPath(path);
  if (!existsSync(path)) {
    const reason = "there is no such file or directory. Run `dph download` to get the treebanks";
    throw new InputError(reason, { file: path });
  }
  const { isDirectory, files, skipped } = await findConlluFiles(path);
  const leftOut = skipped.filter(({ name }) => (parseFileName(name)?.split ?? split) === split);
  const filesByTreebank = new Map<string, SplitFile[]>();
  for (const file of files) {
    const parts = parseFileName(file);
    if (isDirectory && parts?.split !== split) {
      const reason = "its name has no split (train, dev or test)";
      if (!parts) leftOut.push({ name: relative(path, file), reason });
      continue;
    }
    const name = getTreebankName(file, isDirectory ? parts!.prefix : getStem(file));
    const splitFile = {
      path: file,
      suffix: parts?.suffix ?? "",
      sentences: await readConllu(file),
    };
    filesByTreebank.set(name, [...filesByTreebank.get(name) ?? [], splitFile]);
  }
  if (filesByTreebank.size === 0) {
    throw new InputError(
      `found no file named like *-${split}.conllu: run \`dph download\`, or name a CoNLL-U file` +
        leftOut.map((item) => `. ${formatLeftOut(item)}`).join(""),
      { file: path },
    );
  }

  const treebanks: Treebank[] = [], usedFiles: SplitFile[] = [];
  for (const [name, splitFiles] of filesByTreebank) {
    assertArePartsOfOneSplit(name, splitFiles);
    const sentences: GoldSentence[] = splitFiles.flatMap((file) => file.sentences);
    const reason = findUnusableReason(sentences);
    if (reason) {
      leftOut.push({ name, reason });
      continue;
    }
    getDocumentNumbers(sentences).forEach((document, index) => {
      sentences[index].index = index;
      sentences[index].document = document;
    });
    treebanks.push({ name, sentences, files: splitFiles.map((file) => file.path) });
    usedFiles.push(...splitFiles);
  }
  if (treebanks.length === 0) {
    const reasons = leftOut.map(({ name, reason }) => `${name}, since ${reason}`);
    throw new InputError(`cannot use ${reasons.join("; ")}`, { file: path });
  }
  assertNoConflictingFiles(usedFiles);
  const sentenceCounts = Object.fromEntries(treebanks.map((t) => [t.name, t.sentences.length]));
  const name = isDirectory ? split : getStem(path);
  return { name, treebanks, leftOut, source: { path, split, sentenceCounts } };
}

/**
 * @param item An item of a dataset's `leftOut`.
 * @returns A sentence that names it and the reason, without a final full stop.
 */
export function formatLeftOut({ name, reason }: SkippedItem): string {
  return `${name} is left out: ${reason}`;
}

function getStem(file: string): string {
  return basename(file).replace(/\.conllu$/i, "");
}

function parseFileName(
  file: string,
): { prefix: string; split: string; suffix: string } | undefined {
  const [, prefix = "", split, suffix] = FILE_NAME.exec(getStem(file)) ?? [];
  return split ? { prefix, split: split.toLowerCase(), suffix } : undefined;
}

function getTreebankName(file: string, prefix: string): string {
  const directory = basename(dirname(resolve(file)));
  return directory.startsWith("UD_") ? getDisplayName(directory) : prefix || directory;
}

/** Several files form one treebank only as parts with distinct suffixes in one directory. */
function assertArePartsOfOneSplit(treebank: string, files: SplitFile[]): void {
  if (files.length === 1) return;
  const areParts = files.every(({ suffix }) => PART_SUFFIX.test(suffix)) &&
    new Set(files.map(({ path }) => dirname(path))).size === 1 &&
    new Set(files.map(({ suffix }) => suffix)).size === files.length;
  if (areParts) return;
  throw new InputError(
    `${files.length} files could be the gold data of ${treebank}: ` +
      `${files.map(({ path }) => path).join(", ")}. Move predictions and copies out of the ` +
      "directory, or name one file",
  );
}

/** Detects predictions under another name: mostly the same sentences, with other annotation. */
function assertNoConflictingFiles(files: SplitFile[]): void {
  // Distinct released treebanks may share a text. Their names are unambiguous.
  const isReleased = ({ path }: SplitFile): boolean =>
    /^[a-z]+_[a-z0-9]+-ud-(train|dev|test)\.conllu$/.test(basename(path));
  if (files.length < 2 || files.every(isReleased)) return;
  const indexes = files.map(({ sentences }) =>
    new Map(sentences.map(({ words }) => [
      words.map(({ text }) => text).join(""),
      words.map(({ head, deprel }) => `${head} ${deprel}`).join(" "),
    ]))
  );
  const sumLengths = (texts: string[]): number => texts.reduce((sum, t) => sum + t.length, 0);
  indexes.forEach((arcsByText, i) => {
    const texts = [...arcsByText.keys()];
    indexes.forEach((other, j) => {
      if (i === j || (isReleased(files[i]) && isReleased(files[j]))) return;
      const shared = texts.filter((text) => other.has(text));
      if (2 * sumLengths(shared) <= sumLengths(texts)) return;
      if (shared.every((text) => other.get(text) === arcsByText.get(text))) return;
      throw new InputError(
        `${files[i].path} and ${files[j].path} annotate the same sentences differently, so only ` +
          "one can be gold data. Move predictions out of the directory, or name one file",
      );
    });
  });
}

function findUnusableReason(sentences: Sentence[]): string | undefined {
  let wordCount = 0, blankCount = 0, attachedCount = 0;
  for (const { words } of sentences) {
    for (const { text, head } of words) {
      wordCount++;
      if (text === "_") blankCount++;
      if (head >= 0) attachedCount++;
    }
  }
  if (wordCount === 0) return "it has no sentences";
  if (2 * blankCount > wordCount) return "its words are blanked";
  return attachedCount === 0 ? "its words have no heads" : undefined;
}
