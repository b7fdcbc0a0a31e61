/** Every arc of a run as a plain row, with the cause of each error. */
import { resolveWorkerScript } from "../../io/worker_pool.ts";
import { WORKERS_TYPE } from "../../parser/parser.ts";
import type { ParseStatus } from "../../syntax/analysis.ts";
import { type ArcError, classifyArcError } from "../../syntax/arc_error.ts";
import { type OptionSchema, validateArgument, validateOptions } from "../../syntax/options.ts";
import { stripRelationSubtype, type Word } from "../../syntax/sentence.ts";
import { createJobRunner } from "../job_runner.ts";
import { PROGRESS_SCHEMA, type ProgressOptions, type Run } from "../runs/run.ts";
import {
  ANY_RUN_TYPE,
  type AnyRun,
  getRunProvenance,
  type RecordedSentence,
} from "../runs/saved_run.ts";
import { type Cause, createDiagnoser, type ErrorDiagnosis } from "./causes.ts";
import { groupBy } from "../../syntax/group_by.ts";
import type { OutweighedBy } from "./margins.ts";
import { recordProvenance } from "./row_provenance.ts";
import { mergeSuggestions, type Suggestion } from "./suggestions.ts";

/** One word and its arc. A field holds the gold value, unless its name starts with `predicted`. */
export interface ArcRow {
  /** The index of the sentence in `run.sentences`. */
  index: number;
  treebank: string;
  /** The sentence's `sent_id`. */
  sentence: string;
  /** The word's id. */
  word: number;
  text: string;
  lemma: string;
  /** The FEATS column. */
  features: string;
  /** UPOS. */
  tag: string;
  predictedTag: string;
  head: number;
  predictedHead: number;
  /** The gold UPOS of `head`, or `root`. */
  headTag: string;
  /** The gold UPOS of `predictedHead`, or `root`. */
  predictedHeadTag: string;
  /** With its subtype, as in `acl:relcl`. */
  relation: string;
  predictedRelation: string;
  /** Without the subtype, as LAS compares it. */
  universalRelation: string;
  predictedUniversalRelation: string;
  /** The distance in words to the gold head, and 0 for the root. */
  arcLength: number;
  sentenceLength: number;
  /** The rule that attached the word, `skip`, `fallback`, or `root`. */
  rule: string;
  parse: ParseStatus;
  fault: ArcError;
  /** Empty for a correct arc, and in a run that was saved without its diagnosis. */
  cause: Cause | "";
  /** Empty unless the cause is `outweighed`. */
  outweighedBy: OutweighedBy | "";
  /** The difference in the model's scores, in nats, if `outweighedBy` is `model` or `grammar`. */
  margin: number | undefined;
}

/** The errors of each sentence of a run. */
export type RunDiagnosis = ErrorDiagnosis[][];

/** The result of `analyseErrors`. */
export interface ErrorAnalysis {
  /** One row per word. */
  arcs: ArcRow[];
  /** The rows of `arcs` with a wrong head or relation. */
  errors: ArcRow[];
  suggestions: Suggestion[];
  /** For `saveRun`, so that the reopened run has its causes. */
  diagnosis: RunDiagnosis | undefined;
}

/** Options for functions that reparse a run. */
export interface ReparseOptions extends ProgressOptions {
  /** The number of threads that parse. The results are the same for any number. */
  workers?: number;
}

/** The schema of `ReparseOptions`. */
export const REPARSE_OPTIONS: OptionSchema<ReparseOptions> = {
  workers: WORKERS_TYPE,
  ...PROGRESS_SCHEMA,
};

const SENTENCES_PER_JOB = 50;
/** A sentence is parsed with gold tags, against its gold tree, and with wide beams. */
const PARSES_PER_DIAGNOSIS = 3;

/**
 * Compares every arc with the gold one, and finds the cause of each error.
 *
 * @param run A run. A saved run is not parsed again: it has causes only if they were saved with it.
 * @param options The thread count and a progress callback.
 * @returns The rows, and the rules that would make more gold arcs derivable.
 */
export async function analyseErrors(
  run: AnyRun,
  options: ReparseOptions = {},
): Promise<ErrorAnalysis> {
  validateArgument("analyseErrors", "run", run, ANY_RUN_TYPE);
  validateOptions("analyseErrors", options, REPARSE_OPTIONS);
  const diagnosis = "parser" in run
    ? await diagnoseRun(run, options)
    : run.diagnosis as RunDiagnosis | undefined;
  const arcs = run.sentences.flatMap((sentence, index) =>
    createArcRows(sentence, index, diagnosis?.[index] ?? [])
  );
  const suggestions = mergeSuggestions(
    (diagnosis ?? []).flatMap((errors, index) =>
      errors.flatMap(({ suggestion }) => suggestion ? { ...suggestion, index } : [])
    ),
  );
  recordProvenance([...arcs, ...suggestions], getRunProvenance(run));
  return { arcs, errors: arcs.filter((arc) => arc.fault), suggestions, diagnosis };
}

async function diagnoseRun(
  { parser, sentences }: Run,
  { workers, onProgress }: ReparseOptions,
): Promise<RunDiagnosis> {
  const inputs = sentences.flatMap(({ gold, tagged, parsed: { words, score } }, index) =>
    words.some((word, i) => classifyArcError(word, gold.words[i]))
      ? { index, gold, tagged, parsed: { words, score } }
      : []
  );
  const runner = createJobRunner({
    script: resolveWorkerScript("./diagnose_worker", import.meta.url),
    data: { setup: parser.setup, labels: parser.engine.labels, sentences: inputs },
    createHandler: createDiagnoser,
    workers,
    wordCount: PARSES_PER_DIAGNOSIS * inputs.reduce((sum, { gold }) => sum + gold.words.length, 0),
  });
  const diagnosis: RunDiagnosis = sentences.map(() => []);
  const jobs = groupBy(inputs.keys(), (i) => Math.floor(i / SENTENCES_PER_JOB));
  let doneCount = 0;
  try {
    await Promise.all([...jobs.values()].map(async (indices) => {
      const results = await runner.run(indices);
      results.forEach((errors, i) => diagnosis[inputs[indices[i]].index] = errors);
      doneCount += indices.length;
      onProgress?.(`Finding causes: ${doneCount} of ${inputs.length} sentences`);
    }));
  } finally {
    await runner.stop();
  }
  return diagnosis;
}

function createArcRows(
  { treebank, id, gold, parsed }: RecordedSentence,
  index: number,
  errors: readonly ErrorDiagnosis[],
): ArcRow[] {
  const getHeadTag = ({ head }: Word): string => gold.words[head - 1]?.upos ?? "root";
  return parsed.words.map((predicted, i): ArcRow => {
    const expected = gold.words[i], error = errors.find(({ word }) => word === expected.id);
    return {
      index,
      treebank,
      sentence: id,
      word: expected.id,
      text: expected.text,
      lemma: expected.lemma,
      features: expected.feats,
      tag: expected.upos,
      predictedTag: predicted.upos,
      head: expected.head,
      predictedHead: predicted.head,
      headTag: getHeadTag(expected),
      predictedHeadTag: getHeadTag(predicted),
      relation: expected.deprel,
      predictedRelation: predicted.deprel,
      universalRelation: stripRelationSubtype(expected.deprel),
      predictedUniversalRelation: stripRelationSubtype(predicted.deprel),
      arcLength: expected.head && Math.abs(expected.head - expected.id),
      sentenceLength: gold.words.length,
      rule: predicted.rule || "root",
      parse: parsed.parse,
      fault: classifyArcError(predicted, expected),
      cause: error?.cause ?? "",
      outweighedBy: error?.outweighedBy ?? "",
      margin: error?.margin,
    };
  });
}
