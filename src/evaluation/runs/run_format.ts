/** The stored form of a run: JSON data in which each distinct string appears once. */
import type { Gap, ParseStatus } from "../../syntax/analysis.ts";
import { createWord, type MultiwordToken, type Sentence } from "../../syntax/sentence.ts";
import { type Dataset, hashTreebank, type Split } from "../../treebanks/dataset.ts";
import type { Provenance } from "../provenance.ts";
import type { EvaluationInput } from "../systems.ts";
import {
  type AnyRun,
  getRuleIds,
  getRunProvenance,
  getRunRules,
  groupRunByTreebank,
  type Prediction,
  type RunRule,
} from "./saved_run.ts";

/** The value of `kind`, which tells a run from other JSON. */
export const RUN_KIND = "dph-run";
/** Increment this when the format changes, and keep reading the earlier ones. */
export const RUN_FORMAT_VERSION = 1;

/** The fields of a word that are stored as indices into `strings`. An empty lemma is the form. */
const STRING_COLUMNS = ["lemma", "upos", "xpos", "feats", "deprel", "deps", "rule"] as const;

/** One analysis. Each column has one item per word. */
export interface StoredPrediction extends Record<typeof STRING_COLUMNS[number], number[]> {
  parse: ParseStatus;
  score: number;
  limit?: string;
  head: number[];
  /** The rule of each step of the derivation, as indices into `strings`. */
  steps: number[];
  gaps?: Gap[];
  /** Only in a run from raw text. Otherwise they are those of the gold sentence. */
  tokens?: { text: string; forms: number[]; multiwords: MultiwordToken[] };
}

/** The predictions for one treebank, with what identifies its gold sentences. */
export interface StoredTreebank {
  name: string;
  /** `hashTreebank` of the gold sentences that were parsed. */
  hash: string;
  /** The number of sentences in the whole treebank, if it was read from files. */
  sentenceCount?: number;
  /** The index of each parsed sentence in the whole treebank, unless all were parsed. */
  indices?: number[];
  predictions: StoredPrediction[];
}

/** A stored run. It holds no gold annotation. */
export interface StoredRun {
  kind: typeof RUN_KIND;
  format: number;
  provenance: Provenance;
  input: EvaluationInput;
  dataset: Pick<Dataset, "name" | "leftOut"> & {
    /** The gold data's path as it was given, and relative to the directory of the run's file. */
    path?: string;
    relativePath?: string;
    split?: Split;
  };
  rules: RunRule[];
  strings: string[];
  treebanks: StoredTreebank[];
  diagnosis?: unknown;
}

/**
 * Makes `JSON.stringify(run)` give the stored form. The method is not enumerable.
 * @param run A run of either kind.
 * @returns The same run.
 */
export function addRunSerializer<T extends AnyRun>(run: T): T {
  return Object.defineProperty(run, "toJSON", { value: () => encodeRun(run) });
}

/**
 * @param run A run of either kind.
 * @returns Its stored form.
 */
export function encodeRun(run: AnyRun): StoredRun {
  const { name, leftOut, source } = run.dataset, input = "input" in run ? run.input : "words";
  const stringIndices = new Map<string, number>();
  const intern = (text: string): number =>
    stringIndices.get(text) ?? stringIndices.set(text, stringIndices.size).size - 1;

  function encodePrediction(prediction: Prediction): StoredPrediction {
    const { parse, score, limit, gaps, text, words, multiwords } = prediction;
    const columns = STRING_COLUMNS.map((column) => [
      column,
      words.map((word) =>
        intern(column === "lemma" && word.lemma === word.text ? "" : word[column])
      ),
    ]);
    return {
      parse,
      score,
      limit,
      head: words.map((word) => word.head),
      ...Object.fromEntries(columns),
      steps: getRuleIds(prediction).map(intern),
      gaps: gaps.length > 0 ? gaps : undefined,
      tokens: input === "words"
        ? undefined
        : { text, forms: words.map((word) => intern(word.text)), multiwords },
    };
  }

  const treebanks = groupRunByTreebank(run).map((treebank): StoredTreebank => {
    const indices = treebank.sentences.map((gold, position) => gold.index ?? position);
    const sentenceCount = source?.sentenceCounts[treebank.name];
    const isWhole = indices.length === sentenceCount && indices.every((index, i) => index === i);
    return {
      name: treebank.name,
      hash: hashTreebank(treebank),
      sentenceCount,
      indices: isWhole ? undefined : indices,
      predictions: treebank.analyses.map(encodePrediction),
    };
  });
  return {
    kind: RUN_KIND,
    format: RUN_FORMAT_VERSION,
    provenance: getRunProvenance(run),
    input,
    dataset: { name, leftOut, path: source?.path, split: source?.split },
    rules: getRunRules(run),
    strings: [...stringIndices.keys()],
    treebanks,
    diagnosis: "diagnosis" in run ? run.diagnosis : undefined,
  };
}

/**
 * @param stored One stored analysis.
 * @param gold Its gold sentence, unless the run is from raw text.
 * @param strings The run's strings.
 * @returns The analysis.
 * @throws {RangeError} If a column has the wrong length, or an index is out of range.
 */
export function decodePrediction(
  stored: StoredPrediction,
  gold: Sentence | undefined,
  strings: readonly string[],
): Prediction {
  const getString = (index: number): string => {
    if (strings[index] === undefined) throw new RangeError(`there is no string ${index}`);
    return strings[index];
  };
  const { parse, score, limit, head, steps, gaps = [], tokens } = stored;
  const forms = tokens?.forms.map(getString) ?? gold!.words.map((word) => word.text);
  if (head.length !== forms.length) {
    throw new RangeError(`a sentence has ${head.length} heads for ${forms.length} words`);
  }
  const words = forms.map((form, index) => {
    const word = createWord(index + 1, form);
    word.head = head[index];
    word.lemma = getString(stored.lemma[index]) || form;
    word.upos = getString(stored.upos[index]);
    word.xpos = getString(stored.xpos[index]);
    word.feats = getString(stored.feats[index]);
    word.deprel = getString(stored.deprel[index]);
    word.deps = getString(stored.deps[index]);
    word.rule = getString(stored.rule[index]);
    return word;
  });
  const { text, multiwords } = tokens ?? gold!;
  const comments = tokens ? [] : gold!.comments;
  const prediction = { text, comments, words, multiwords, parse, score, gaps };
  return Object.assign(prediction, { ruleIds: steps.map(getString) }, limit && { limit });
}
