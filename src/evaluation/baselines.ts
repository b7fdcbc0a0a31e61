/** Other parsers' stored predictions, as the runners in data/baselines write them. */
import { readdir, readFile } from "node:fs/promises";
import { gunzipSync } from "node:zlib";
import { resolvePackagePath, toFileError } from "../io/files.ts";
import { InputError } from "../syntax/input_error.ts";
import { formatChoices } from "../syntax/nearest_name.ts";
import { OptionTypes, validateArgument } from "../syntax/options.ts";
import type { Sentence } from "../syntax/sentence.ts";
import { computeSentenceKey, stripAnnotation, type System } from "./systems.ts";

/** A stored run of another parser on gold words. It has heads and relations, and no tags. */
export interface Baseline extends System {
  versions: Record<string, string>;
  /** The command that produced it. */
  command: string;
}

const FORMAT_VERSION = 1;
/** The extension of a file of stored predictions. */
export const BASELINE_EXTENSION = ".tsv.gz";

/** @returns The ids of the files in the package's data/baselines, such as `spacy_trf_ud`. */
export async function baselineIds(): Promise<string[]> {
  const names = await readdir(resolvePackagePath("data/baselines"));
  return names.filter((name) => name.endsWith(BASELINE_EXTENSION))
    .map((name) => name.slice(0, -BASELINE_EXTENSION.length)).sort();
}

/**
 * Loads a baseline from the package's data/baselines.
 * @param id One of `baselineIds()`.
 * @returns The baseline.
 */
export async function loadBaseline(id: string): Promise<Baseline> {
  validateArgument("loadBaseline", "id", id, OptionTypes.string);
  const ids = await baselineIds();
  if (!ids.includes(id)) {
    throw new InputError(`unknown baseline "${id}": ${formatChoices(id, ids)}`);
  }
  return readBaseline(resolvePackagePath(`data/baselines/${id}${BASELINE_EXTENSION}`));
}

/**
 * Reads a file of stored predictions.
 * @param file The path of a gzipped file in predictions format 1.
 * @returns The baseline.
 */
export async function readBaseline(file: string): Promise<Baseline> {
  validateArgument("readBaseline", "file", file, OptionTypes.string);
  const compressed = await readFile(file).catch((error) => {
    throw toFileError(error, "read", file);
  });
  let lines: string[], header;
  try {
    lines = gunzipSync(compressed).toString().trimEnd().split(/\r?\n/);
    header = JSON.parse(lines[0]);
  } catch {
    throw new InputError("expected gzipped predictions whose first line is JSON", { file });
  }
  if (header?.format !== FORMAT_VERSION) {
    const reason = `expected format ${FORMAT_VERSION}, found ${header?.format}`;
    throw new InputError(reason, { file, line: 1 });
  }
  const lineIndexByKey = new Map(lines.map((line, index) => [line.split("\t", 1)[0], index]));

  function getPrediction(gold: Sentence): Sentence {
    const sentence = stripAnnotation(gold), wordCount = gold.words.length;
    const lineIndex = lineIndexByKey.get(computeSentenceKey(gold));
    if (lineIndex === undefined) return sentence;
    const [, heads = [], relations = []] = lines[lineIndex].split("\t").map((f) => f.split(" "));
    const isValidHead = (head: string): boolean => /^\d+$/.test(head) && Number(head) <= wordCount;
    if (heads.length !== wordCount || relations.length !== wordCount || !heads.every(isValidHead)) {
      const reason = `expected ${wordCount} heads and relations`;
      throw new InputError(reason, { file, line: lineIndex + 1 });
    }
    sentence.words.forEach((word, i) => {
      word.head = Number(heads[i]);
      word.deprel = relations[i];
    });
    return sentence;
  }

  return {
    name: header.name,
    versions: header.versions,
    command: header.command,
    analyse: (treebanks) => Promise.resolve(treebanks.map((t) => t.sentences.map(getPrediction))),
  };
}
