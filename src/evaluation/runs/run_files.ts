/** Saves runs to files, and reopens them with no parsing. */
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { dirname, join, relative } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { toFileError, writeFileAtomic } from "../../io/files.ts";
import { assertOutputIsNotInput } from "../../io/output_guard.ts";
import { InputError } from "../../syntax/input_error.ts";
import { OptionTypes, validateArgument, validateOptions } from "../../syntax/options.ts";
import {
  type Dataset,
  DATASET_TYPE,
  hashTreebank,
  type Treebank,
} from "../../treebanks/dataset.ts";
import { readTreebanks } from "../../treebanks/read_treebanks.ts";
import {
  addRunSerializer,
  decodePrediction,
  encodeRun,
  RUN_FORMAT_VERSION,
  RUN_KIND,
  type StoredRun,
  type StoredTreebank,
} from "./run_format.ts";
import { ANY_RUN_TYPE, type AnyRun, createSavedRun, type SavedRun } from "./saved_run.ts";

/** Options for `saveRun`. */
export interface SaveRunOptions {
  /** The causes of the run's errors, as JSON data. `loadRun` returns them unchanged. */
  diagnosis?: unknown;
}

/** Options for `loadRun`. */
export interface LoadRunOptions {
  /** The gold data, or its path. The default is the path that the run recorded. */
  data?: string | Dataset;
}

/** Reads gold data. Several runs can share one reader, so that the data is read once. */
type DatasetReader = typeof readTreebanks;

const GZIP_MAGIC_NUMBER = 0x1f8b;

/**
 * Stores a run's predictions, rules and provenance as one file. The gold data is not stored.
 * @param path The output file. It is gzipped JSON, or plain JSON if its name ends in `.json`.
 * @param run A run from `parseDataset`, `reparse`, `recordRun` or `loadRun`.
 * @param options Further data to store.
 */
export async function saveRun(
  path: string,
  run: AnyRun,
  options: SaveRunOptions = {},
): Promise<void> {
  validateArgument("saveRun", "path", path, OptionTypes.string);
  validateArgument("saveRun", "run", run, ANY_RUN_TYPE);
  validateOptions("saveRun", options, {
    diagnosis: { expected: "JSON data", accepts: () => true },
  });
  await assertOutputIsNotInput(path, run.dataset.treebanks.flatMap(({ files }) => files ?? []));
  const stored = encodeRun(run), dataPath = stored.dataset.path;
  stored.diagnosis = options.diagnosis ?? stored.diagnosis;
  stored.dataset.relativePath = dataPath && relative(dirname(path), dataPath).replaceAll("\\", "/");
  const json = JSON.stringify(stored);
  await writeFileAtomic(path, /\.json$/i.test(path) ? json : gzipSync(json));
}

/**
 * Reopens a saved run with its gold data. It loads no model and parses nothing.
 * @param path A file from `saveRun` or `--save`, or one that holds `JSON.stringify(run)`.
 * @param options Where the gold data is, if it has moved.
 * @returns The run.
 * @throws {InputError} With the code `gold-data-changed` if the gold data differs from the run's.
 */
export async function loadRun(path: string, options: LoadRunOptions = {}): Promise<SavedRun> {
  validateArgument("loadRun", "path", path, OptionTypes.string);
  validateOptions("loadRun", options, {
    data: OptionTypes.anyOf(OptionTypes.string, DATASET_TYPE),
  });
  return await openRun(path, options, readTreebanks);
}

/**
 * Reopens several runs, and reads the gold data that they share once.
 * @param paths The runs' files.
 * @param options Where the gold data is, if it has moved.
 * @returns The runs, in order.
 */
export async function loadRuns(
  paths: readonly string[],
  options: LoadRunOptions = {},
): Promise<SavedRun[]> {
  const cache = new Map<string, Promise<Dataset>>(), runs = [];
  const readCached: DatasetReader = (path, split) => {
    const key = `${split} ${relative(".", path)}`;
    if (!cache.has(key)) cache.set(key, readTreebanks(path, split));
    return cache.get(key)!;
  };
  for (const path of paths) runs.push(await openRun(path, options, readCached));
  return runs;
}

async function openRun(
  file: string,
  { data }: LoadRunOptions,
  readDataset: DatasetReader,
): Promise<SavedRun> {
  const stored = await readStoredRun(file);
  try {
    const { provenance, input, rules, strings, diagnosis, dataset: { name, leftOut } } = stored;
    const sources = data === undefined ? findDataPaths(stored, file) : [data];
    const { treebanks, source } = await readMatchingGold(stored, sources, readDataset, file);
    const analyses = stored.treebanks.map(({ predictions }, t) =>
      predictions.map((item, i) => decodePrediction(item, treebanks[t].sentences[i], strings))
    );
    const dataset = { name, treebanks, leftOut, source };
    return addRunSerializer(
      createSavedRun({ dataset, input, provenance, rules, diagnosis }, analyses),
    );
  } catch (error) {
    if (!(error instanceof TypeError || error instanceof RangeError)) throw error;
    throw new InputError(`the saved run is corrupt: ${error.message}`, { file });
  }
}

async function readStoredRun(file: string): Promise<StoredRun> {
  const content = await readFile(file).catch((error) => {
    throw toFileError(error, "read", file);
  });
  let stored: StoredRun | undefined;
  try {
    const isGzipped = content.readUInt16BE(0) === GZIP_MAGIC_NUMBER;
    stored = JSON.parse(new TextDecoder().decode(isGzipped ? gunzipSync(content) : content));
  } catch {
    // A truncated file and a file of another kind get the same message, below.
  }
  if (stored?.kind !== RUN_KIND) {
    throw new InputError("expected a complete saved run, as `--save` writes it", { file });
  }
  if (stored.format !== RUN_FORMAT_VERSION) {
    const reason = `the run has format ${stored.format}, and this version reads format ` +
      `${RUN_FORMAT_VERSION}: upgrade dph-parser`;
    throw new InputError(reason, { file });
  }
  return stored;
}

/** The run's file may have moved together with the data, or without it. */
function findDataPaths({ dataset: { path, relativePath } }: StoredRun, file: string): string[] {
  const candidates = [
    relativePath === undefined ? [] : join(dirname(file), relativePath),
    path ?? [],
  ];
  const existing = candidates.flat().filter((candidate) => existsSync(candidate));
  if (existing.length > 0) return existing;
  throw new InputError(
    `the run's gold data ${path === undefined ? "has no path" : `is no longer at ${path}`}: ` +
      "give it with --data, or with the option `data`",
    { file },
  );
}

/** Reads the first source that holds the run's gold data, or throws the first source's error. */
async function readMatchingGold(
  stored: StoredRun,
  sources: (string | Dataset)[],
  readDataset: DatasetReader,
  file: string,
): Promise<Pick<Dataset, "treebanks" | "source">> {
  let firstError: unknown;
  for (const source of sources) {
    try {
      const gold = typeof source === "string"
        ? await readDataset(source, stored.dataset.split)
        : source;
      return { ...gold, treebanks: stored.treebanks.map((item) => selectGold(item, gold, file)) };
    } catch (error) {
      firstError ??= error;
    }
  }
  throw firstError;
}

function selectGold(stored: StoredTreebank, gold: Dataset, file: string): Treebank {
  const fail = (difference: string): never => {
    const origin = gold.source ? ` in ${gold.source.path}` : "";
    const reason = `the gold data${origin} has changed since the run was saved: ${difference}. ` +
      "Restore it, or evaluate again";
    throw new InputError(reason, { file }, { code: "gold-data-changed", value: stored.name });
  };
  // A single file may have been renamed, and its name is the treebank's.
  const treebank = gold.treebanks.find(({ name }) => name === stored.name) ??
    (gold.treebanks.length === 1 ? gold.treebanks[0] : fail(`it has no treebank ${stored.name}`));
  const { sentenceCount, indices } = stored;
  const actualCount = gold.source?.sentenceCounts[treebank.name] ?? sentenceCount;
  if (sentenceCount !== undefined && actualCount !== sentenceCount) {
    fail(`${stored.name} has ${actualCount} sentences, and had ${sentenceCount}`);
  }
  const byIndex = new Map(treebank.sentences.map((sentence, i) => [sentence.index ?? i, sentence]));
  const sentences = (indices ?? [...treebank.sentences.keys()])
    .map((index) => byIndex.get(index) ?? fail(`${stored.name} lacks sentence ${index + 1}`));
  const selected = { ...treebank, name: stored.name, sentences };
  return hashTreebank(selected) === stored.hash
    ? selected
    : fail(`the words or annotation of ${stored.name} differ`);
}
