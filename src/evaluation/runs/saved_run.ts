/** A run without its parser, and the accessors that work on runs of both kinds. */
import type { Parser } from "../../parser/parser.ts";
import type { ParsedSentence } from "../../syntax/analysis.ts";
import { InputError } from "../../syntax/input_error.ts";
import { type OptionType, validateArgument } from "../../syntax/options.ts";
import type { Sentence } from "../../syntax/sentence.ts";
import { listNodes } from "../../syntax/tree.ts";
import {
  type Dataset,
  getSentenceId,
  type GoldSentence,
  type Treebank,
} from "../../treebanks/dataset.ts";
import { collectProvenance, hashTreebanks } from "../collect_provenance.ts";
import type { Provenance } from "../provenance.ts";
import type { EvaluationInput, System } from "../systems.ts";
import type { Run } from "./run.ts";

/** What a saved run retains of an analysis. A `ParsedSentence` is one too. */
export interface Prediction
  extends Sentence, Pick<ParsedSentence, "parse" | "score" | "limit" | "gaps"> {
  /** In a reopened run, the rule of each step of the derivation. Read it with `getRuleIds`. */
  ruleIds?: string[];
}

/** One gold sentence with its analysis. */
export interface RecordedSentence {
  treebank: string;
  /** Its `sent_id`, or else its number in the treebank. */
  id: string;
  gold: GoldSentence;
  parsed: Prediction;
}

/** One active rule of a run's grammar. */
export interface RunRule {
  id: string;
  group: string;
  /** For example `S -> NP VP^`. */
  rule: string;
}

/** A run's predictions and provenance, without the parser and the tagger's output. */
export interface SavedRun {
  dataset: Dataset;
  /** What the parser was given. */
  input: EvaluationInput;
  provenance: Provenance;
  rules: RunRule[];
  /** Reading this throws unless `input` is `words`, since the sentences then do not pair up. */
  sentences: RecordedSentence[];
  /** If `input` is not `words`, the parser's own sentences of each treebank. */
  rawTextAnalyses?: Prediction[][];
  /** The causes of its errors, as JSON data, if they were computed before it was saved. */
  diagnosis?: unknown;
}

/** A run from `parseDataset` or from `loadRun`. */
export type AnyRun = Run | SavedRun;

/** The type of a `run` argument of either kind, for `validateArgument`. */
export const ANY_RUN_TYPE: OptionType = {
  expected: "a run from `await parseDataset(parser, dataset)` or `await loadRun(path)`",
  accepts: (value) => value instanceof Object && "dataset" in value && "sentences" in value,
};

/** Tells a saved run from a copy with a subset of its sentences, whose data hash differs. */
const provenanceBySentences = new WeakMap<RecordedSentence[], Provenance>();

/**
 * @param dataset Gold data.
 * @returns Each gold sentence with its treebank's name and its id.
 * @throws {InputError} If a word has no head.
 */
export function listGoldEntries(dataset: Dataset): Omit<RecordedSentence, "parsed">[] {
  return dataset.treebanks.flatMap(({ name, sentences }) =>
    sentences.map((gold, index) => {
      const id = getSentenceId(gold, index);
      if (gold.words.every(({ head }) => head >= 0)) return { treebank: name, id, gold };
      throw new InputError(`${name}, sentence ${id}: gold data needs a HEAD for every word`);
    })
  );
}

/**
 * Pairs predictions with their gold sentences.
 * @param fields The run's description.
 * @param analyses The predictions for each treebank of the dataset.
 * @returns The run.
 */
export function createSavedRun(
  fields: Omit<SavedRun, "sentences" | "rawTextAnalyses">,
  analyses: Prediction[][],
): SavedRun {
  if (fields.input === "words") {
    const predictions = analyses.flat();
    const sentences = listGoldEntries(fields.dataset)
      .map((entry, index) => ({ ...entry, parsed: predictions[index] }));
    provenanceBySentences.set(sentences, fields.provenance);
    return { ...fields, sentences };
  }
  return Object.defineProperty({ ...fields, rawTextAnalyses: analyses } as SavedRun, "sentences", {
    get(): never {
      throw new InputError(
        `the run of ${fields.provenance.system} is from raw text (input "${fields.input}"), so ` +
          "its words do not pair with the gold words: use a run from gold words",
      );
    },
  });
}

/**
 * @param run A run of either kind.
 * @returns The gold sentences and the predictions of each of its treebanks.
 */
export function groupRunByTreebank(run: AnyRun): (Treebank & { analyses: Prediction[] })[] {
  if ("rawTextAnalyses" in run && run.rawTextAnalyses) {
    return run.dataset.treebanks.map((t, i) => ({ ...t, analyses: run.rawTextAnalyses![i] }));
  }
  const groups = new Map<string, Treebank & { analyses: Prediction[] }>();
  for (const { treebank: name, gold, parsed } of run.sentences) {
    if (!groups.has(name)) groups.set(name, { name, sentences: [], analyses: [] });
    groups.get(name)!.sentences.push(gold);
    groups.get(name)!.analyses.push(parsed);
  }
  return [...groups.values()];
}

/**
 * @param run A run of either kind.
 * @returns What produced it.
 */
export function getRunProvenance(run: AnyRun): Provenance {
  validateArgument("getRunProvenance", "run", run, ANY_RUN_TYPE);
  if ("parser" in run) return collectProvenance(run.parser, groupRunByTreebank(run));
  const { provenance } = run;
  if (run.rawTextAnalyses || provenanceBySentences.get(run.sentences) === provenance) {
    return provenance;
  }
  const data = hashTreebanks(groupRunByTreebank(run));
  return { ...provenance, hashes: { ...provenance.hashes, data } };
}

/**
 * @param run A run of either kind, or only its parser.
 * @returns The active rules of its grammar, in sheet order.
 */
export function getRunRules(run: AnyRun | { parser: Parser }): RunRule[] {
  if (!("parser" in run)) return run.rules;
  return run.parser.engine.grammar.activeRules
    .map(({ id, group, row }) => ({ id, group, rule: row.rule! }));
}

/**
 * @param prediction An analysis in a run of either kind.
 * @returns The rule id of each step of its derivation, including `skip` and `fallback` steps.
 */
export function getRuleIds(prediction: Prediction): string[] {
  return prediction.ruleIds ??
    listNodes((prediction as ParsedSentence).derivation).map(({ rule }) => rule)
      .filter((id) => id !== "word");
}

/**
 * Wraps a run as a system, so that `evaluate(run.dataset, [runSystem(run)])` scores it.
 * @param run A run of either kind.
 * @param name The system's name. The default is its parser's label.
 * @returns A system that parses nothing. It takes the run's gold data, or a subset of it.
 */
export function runSystem(run: AnyRun, name?: string): System {
  validateArgument("runSystem", "run", run, ANY_RUN_TYPE);
  const provenance = getRunProvenance(run), groups = groupRunByTreebank(run);
  const input = "input" in run ? run.input : "words";
  const getAnalyses = ({ name: treebank, sentences }: Treebank): Prediction[] => {
    const group = groups.find((group) => group.name === treebank);
    const isWhole = group?.sentences.length === sentences.length &&
      sentences.every((gold, i) => isSameGold(gold, group.sentences[i]));
    if (isWhole) return group.analyses;
    const indexByPosition = new Map(group?.sentences.map((gold, i) => [gold.index ?? gold, i]));
    return sentences.map((gold) => {
      const index = indexByPosition.get(gold.index ?? gold)!;
      if (input === "words" && isSameGold(gold, group?.sentences[index])) {
        return group!.analyses[index];
      }
      throw new InputError(
        `the run of ${provenance.system} was made on other sentences of ${treebank}: ` +
          "evaluate it on its own `dataset`",
      );
    });
  };
  return {
    name: name ?? provenance.system,
    input,
    analyse: (treebanks) => Promise.resolve().then(() => treebanks.map(getAnalyses)),
    getProvenance: () => provenance,
  };
}

function isSameGold(first: Sentence, second: Sentence | undefined): boolean {
  return first === second || (first.words.length === second?.words.length &&
    first.words.every((word, i) => word.text === second.words[i].text));
}
