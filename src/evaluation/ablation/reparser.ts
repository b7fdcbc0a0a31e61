/** Parses a run's stored model scores with one grammar after another. */
import { resolveWorkerScript } from "../../io/worker_pool.ts";
import type { ModelLabels, ModelScores } from "../../model/tagger.ts";
import { Analyser, type ParserSetup } from "../../parser/analyser.ts";
import { AnalysedSentence } from "../../parser/parsed_sentence.ts";
import { applyChanges } from "../../parser/parser_changes.ts";
import type { ParseStatus } from "../../syntax/analysis.ts";
import { createSentence, type Word } from "../../syntax/sentence.ts";
import { createJobRunner, type JobRunner } from "../job_runner.ts";
import { mapWithProgress, type Run } from "../runs/run.ts";
import { getRuleIds } from "../runs/saved_run.ts";

/** A run's parser, and the model's scores for each part of each sentence. */
export interface ReparserData {
  setup: ParserSetup;
  labels: ModelLabels;
  scores: ModelScores[][];
}

/** Sentences to parse with one grammar. */
export interface ReparseJob {
  /** Indices of `run.sentences`. */
  indices: number[];
  /** The ids of rules to remove from the run's grammar, or else a whole other setup. */
  grammar: string[] | ParserSetup;
  /** Whether to fill `ReparsedSentence.ruleIds`, which replays each derivation. */
  listsRules?: boolean;
}

/** The part of an analysis that ablations read. It is cheap to send between threads. */
export interface ReparsedSentence {
  parse: ParseStatus;
  words: Pick<Word, "head" | "deprel" | "rule">[];
  /** The rule of each step of the derivation, unary ones included. */
  ruleIds?: string[];
}

/** Runs reparse jobs. */
export type ReparseRunner = JobRunner<ReparseJob, ReparsedSentence[]>;

/**
 * Creates the job handler that reparses sentences.
 *
 * @param data The run's parser and scores.
 * @returns A function from a job to the analysis of each of its sentences.
 */
export function createReparser(
  { setup, labels, scores }: ReparserData,
): (job: ReparseJob) => Promise<ReparsedSentence[]> {
  // A new grammar spends half its time filling transition tables. Removals share those tables by
  // masking rules, except for rules with a positive weight, which also widen the search.
  const baseAnalyser = new Analyser({ labels }, setup), { rules } = baseAnalyser.engine.grammar;
  const boostedIds = new Set(rules.filter(({ cost }) => cost < 0).map(({ id }) => id));
  let cached = { key: "", analyser: baseAnalyser };
  const getAnalyserWithout = (ruleIds: string[]): Analyser => {
    const without = ruleIds.filter((id) => boostedIds.has(id)).sort(), key = without.join();
    if (key === "") return baseAnalyser;
    if (key !== cached.key) {
      cached = { key, analyser: new Analyser({ labels }, applyChanges(setup, { without })) };
    }
    return cached.analyser;
  };

  return ({ indices, grammar, listsRules }) => {
    const isRemoval = Array.isArray(grammar);
    const analyser = isRemoval ? getAnalyserWithout(grammar) : new Analyser({ labels }, grammar);
    const disabledRules = isRemoval
      ? Uint8Array.from(rules, ({ id }) => Number(!boostedIds.has(id) && grammar.includes(id)))
      : undefined;
    return mapWithProgress(indices, (index): ReparsedSentence => {
      const [record] = analyser.search(scores[index], { disabledRules });
      const sentence = createSentence(scores[index].flatMap((part) => part.words));
      const parsed = new AnalysedSentence(analyser.engine, sentence, record);
      return {
        parse: parsed.parse,
        words: parsed.words.map(({ head, deprel, rule }) => ({ head, deprel, rule })),
        ...listsRules && { ruleIds: getRuleIds(parsed) },
      };
    });
  };
}

/**
 * Starts reparsing a run. The caller must call the result's `stop`.
 *
 * @param run The run whose scores are parsed.
 * @param workers The thread count that the user requested, if any.
 * @param wordCount An estimate of the number of words that all jobs parse.
 * @returns The runner.
 */
export function createReparseRunner(
  { parser, sentences }: Run,
  workers: number | undefined,
  wordCount: number,
): ReparseRunner {
  const scores = sentences.map(({ tagged }) => tagged.scores);
  return createJobRunner({
    script: resolveWorkerScript("./reparse_worker", import.meta.url),
    data: { setup: parser.setup, labels: parser.engine.labels, scores },
    createHandler: createReparser,
    workers,
    wordCount,
  });
}
