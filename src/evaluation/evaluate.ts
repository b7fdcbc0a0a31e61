/** Scores systems on treebanks. */
import type { ParsedSentence, ParseStatus } from "../syntax/analysis.ts";
import { InputError } from "../syntax/input_error.ts";
import { formatChoices } from "../syntax/nearest_name.ts";
import {
  type OptionSchema,
  type OptionType,
  OptionTypes,
  validateArgument,
  validateOptions,
} from "../syntax/options.ts";
import { getCommentValue, type Sentence } from "../syntax/sentence.ts";
import type { Tree } from "../syntax/tree.ts";
import {
  countWords,
  type Dataset,
  DATASET_TYPE,
  getSentenceGroups,
  type Treebank,
} from "../treebanks/dataset.ts";
import type { SentenceCount } from "./metrics/bootstrap.ts";
import { type BracketScores, scoreBrackets } from "./metrics/brackets.ts";
import { computeF1, sumCounts, toPercent } from "./metrics/count.ts";
import { countBySentence, type Metric, METRICS, type ScoreOptions } from "./metrics/score.ts";
import type { Provenance } from "./provenance.ts";
import { type EvaluationInput, type System, SYSTEM_TYPE } from "./systems.ts";

/** A value for UAS and LAS, and for each other metric that applies. */
export type ByMetric<T> = Partial<Record<Metric, T>> & Record<"uas" | "las", T>;

/** One system's result on one treebank, or on all of them. */
export interface Result {
  treebank: string;
  gold: Sentence[];
  /** The system's sentences. On gold words they match `gold` one for one. */
  analyses: Sentence[];
  /** The number of gold words. */
  words: number;
  /** The number of sentences that the system has no analysis of. They are scored as wrong. */
  missing: number;
  /**
   * False if the system was not run on the treebank: it analysed under a tenth of the words. A
   * total is covered only if all its parts are. Without coverage, the scores are `NaN`.
   */
  covered: boolean;
  /** F1 in percent. A metric is absent if the treebank or the system lacks its column. */
  scores: ByMetric<number>;
  /** The counts behind each score, one per gold sentence, for the bootstrap. */
  bySentence: ByMetric<SentenceCount[]>;
  /** For DPH, the percentage of sentences with each status. */
  parses?: Record<ParseStatus, number>;
}

/** One system's results. The total adds the counts, so it weights each treebank by its words. */
export interface SystemResults {
  name: string;
  input: EvaluationInput;
  treebanks: Result[];
  total: Result;
  /** For DPH, the parser and the data. */
  provenance?: Provenance;
  /** What the system reported, such as skipped files. */
  notes: string[];
}

/** Several systems' results on the same data. */
export interface Evaluation {
  dataset: Dataset;
  systems: SystemResults[];
  /** Whether the attachment metrics count punctuation. */
  punctuation: boolean;
}

/** Options for `evaluate`. */
export interface EvaluateOptions extends ScoreOptions {
  /** Called with a line of text as the work proceeds. */
  onProgress?: (text: string) => void;
}

/** The type of an `evaluation` argument, for `validateArgument`. */
export const EVALUATION_TYPE: OptionType = {
  expected: "the result of `await evaluate(dataset, systems)`",
  accepts: (value) => Array.isArray((value as Evaluation | undefined)?.systems),
};

const EVALUATE_SCHEMA: OptionSchema<EvaluateOptions> = {
  punctuation: OptionTypes.boolean,
  onProgress: OptionTypes.function,
};
/** Short sentences recur across treebanks, so stored predictions match a few in any treebank. */
const MIN_COVERED_FRACTION = 0.1;
/** The metrics that depend on each optional column. */
const METRICS_BY_COLUMN = {
  upos: ["upos", "mlas"],
  xpos: ["xpos"],
  feats: ["feats", "mlas"],
  lemma: ["lemmas", "blex"],
  deps: ["elas", "eulas"],
} as const;
type OptionalColumn = keyof typeof METRICS_BY_COLUMN;
/** A few stray values do not make a column: CHILDES has features on 0.1% of its words. */
const MIN_FILLED_FRACTION = 0.01;
const PENN_TAG = new RegExp(
  "^(?:[$,.:]|``|''|-[LR]RB-|ADD|AFX|CC|CD|[PW]?DT|EX|FW|GW|HYPH|IN|JJ[RS]?|LS|MD|NFP|NNP?S?|POS|" +
    "(?:PRP|WP)\\$?|RB[RS]?|RP|SYM|TO|UH|VB[DGNPZ]?|WRB)$",
);

/**
 * Runs each system on a dataset, and scores it as the official scorer does.
 * @param dataset The gold data.
 * @param systems The systems, each with a distinct name.
 * @param options Whether punctuation counts, and a progress callback.
 * @returns Each system's results, by treebank and in total.
 */
export async function evaluate(
  dataset: Dataset,
  systems: readonly System[],
  options: EvaluateOptions = {},
): Promise<Evaluation> {
  validateArgument("evaluate", "dataset", dataset, DATASET_TYPE);
  validateArgument("evaluate", "systems", systems, OptionTypes.arrayOf(SYSTEM_TYPE));
  validateOptions("evaluate", options, EVALUATE_SCHEMA);
  const { punctuation = true, onProgress } = options;
  const duplicate = systems.find(({ name }, i) => systems.findIndex((s) => s.name === name) < i);
  if (duplicate) {
    throw new InputError(`two systems are named "${duplicate.name}": give each its own name`);
  }
  const wordCount = countWords(dataset.treebanks.flatMap(({ sentences }) => sentences));
  const results: SystemResults[] = [];
  for (const system of systems) {
    const { name, input = "words" } = system, notes: string[] = [];
    let doneCount = 0;
    const analyses = await system.analyse(dataset.treebanks, (batchSize) => {
      doneCount += batchSize;
      onProgress?.(`${name} on ${dataset.name}: ${doneCount} of ${wordCount} words`);
    }, (note) => notes.push(note));
    const treebanks = dataset.treebanks.map((treebank, i) => {
      try {
        return scoreTreebank(treebank, analyses[i], punctuation);
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        throw new InputError(`${name} on ${treebank.name}: ${error.message}`);
      }
    });
    const provenance = system.getProvenance?.(dataset.treebanks);
    results.push({ name, input, treebanks, total: sumResults(treebanks), provenance, notes });
  }
  return { dataset, systems: results, punctuation };
}

/**
 * @param evaluation An evaluation.
 * @param names Names of its systems.
 * @returns The results of only those systems, in the order of `names`.
 */
export function selectSystems(evaluation: Evaluation, names: readonly string[]): Evaluation {
  validateArgument("selectSystems", "evaluation", evaluation, EVALUATION_TYPE);
  validateArgument("selectSystems", "names", names, OptionTypes.arrayOf(OptionTypes.string));
  return {
    ...evaluation,
    systems: names.map((name) => findByName(evaluation.systems, name, "system")),
  };
}

/**
 * @param evaluation An evaluation.
 * @param names Names of its treebanks.
 * @returns The results on only those treebanks, with their totals.
 */
export function selectTreebanks(evaluation: Evaluation, names: readonly string[]): Evaluation {
  validateArgument("selectTreebanks", "evaluation", evaluation, EVALUATION_TYPE);
  validateArgument("selectTreebanks", "names", names, OptionTypes.arrayOf(OptionTypes.string));
  const { dataset } = evaluation;
  const treebanks = names.map((name) => findByName(dataset.treebanks, name, "treebank"));
  const systems = evaluation.systems.map((system) => {
    const results = treebanks.map((t) => system.treebanks[dataset.treebanks.indexOf(t)]);
    return { ...system, treebanks: results, total: sumResults(results) };
  });
  return { ...evaluation, dataset: { ...dataset, treebanks }, systems };
}

/**
 * Totals systems on the treebanks that all of them cover, so that the totals are comparable.
 * @param systems Results on the same dataset.
 * @returns The names of those treebanks and each system's total, or `undefined` if there are none.
 */
export function sumSharedResults(
  systems: readonly SystemResults[],
): { treebanks: string[]; totals: Result[] } | undefined {
  const isShared = (_: Result, i: number): boolean => systems.every((s) => s.treebanks[i].covered);
  const treebanks = systems[0].treebanks.filter(isShared).map(({ treebank }) => treebank);
  if (treebanks.length === 0) return undefined;
  const totals = systems.map(({ treebanks: results, total }) =>
    treebanks.length === results.length ? total : sumResults(results.filter(isShared))
  );
  return { treebanks, totals };
}

/**
 * Scores the phrase trees of DPH's result on gold words.
 * @param result One treebank's result, or the total.
 * @param trees Gold trees by `sent_id`. Sentences with no tree are skipped.
 * @returns The labelled bracket scores.
 */
export function evaluateBrackets(result: Result, trees: ReadonlyMap<string, Tree>): BracketScores {
  validateArgument("evaluateBrackets", "trees", trees, {
    expected: "a Map from `parseKeyedTrees`",
    accepts: (value) => value instanceof Map,
  });
  const hasTrees = result.analyses.every((sentence) => "constituency" in sentence);
  if (result.scores.words !== 100 || result.scores.sentences !== 100 || !hasTrees) {
    throw new InputError("brackets can be scored only for a fresh parse by DPH of the gold words");
  }
  const pairs = result.gold.flatMap((sentence, i) => {
    const gold = trees.get(getCommentValue(sentence, "sent_id") ?? "");
    return gold ? [{ gold, system: (result.analyses[i] as ParsedSentence).constituency }] : [];
  });
  if (pairs.length === 0) {
    throw new InputError("no tree has the sent_id of a sentence in the treebanks: check the split");
  }
  return scoreBrackets(pairs);
}

function findByName<T extends { name: string }>(items: T[], name: string, kind: string): T {
  const found = items.find((item) => item.name === name);
  if (found) return found;
  const names = items.map((item) => item.name);
  throw new InputError(`no ${kind} is named "${name}": ${formatChoices(name, names)}`);
}

function scoreTreebank(treebank: Treebank, analyses: Sentence[], punctuation: boolean): Result {
  const { name, sentences } = treebank, groups = getSentenceGroups(treebank);
  const bySentence: Result["bySentence"] = countBySentence(sentences, analyses, { punctuation });
  for (const metric of findInapplicableMetrics(sentences, analyses)) delete bySentence[metric];
  for (const counts of Object.values(bySentence)) counts.forEach((c, i) => c.group = groups[i]);
  const analysedWordCount = countWords(analyses.filter(hasAnalysis));
  const covered = analysedWordCount >= MIN_COVERED_FRACTION * countWords(sentences);
  return createResult({ treebank: name, gold: sentences, analyses, covered, bySentence });
}

/** A metric is meaningless if a side lacks its column, or for XPOS has another tagset. */
function findInapplicableMetrics(gold: Sentence[], analyses: Sentence[]): Metric[] {
  const metrics = (Object.keys(METRICS_BY_COLUMN) as OptionalColumn[])
    .filter((column) => lacksColumn(gold, column) || lacksColumn(analyses, column))
    .flatMap((column): readonly Metric[] => METRICS_BY_COLUMN[column]);
  return usesPennTags(gold) === usesPennTags(analyses) ? metrics : [...metrics, "xpos"];
}

function lacksColumn(sentences: Sentence[], column: OptionalColumn): boolean {
  let remainingCount = MIN_FILLED_FRACTION * countWords(sentences);
  return !sentences.some(({ words }) =>
    words.some((word) => word[column] !== "_" && --remainingCount < 0)
  );
}

function usesPennTags(sentences: Sentence[]): boolean {
  let tagCount = 0, pennTagCount = 0;
  for (const { words } of sentences) {
    for (const { xpos } of words) {
      if (xpos !== "_") tagCount++;
      if (PENN_TAG.test(xpos)) pennTagCount++;
    }
  }
  return pennTagCount > 0.9 * tagCount;
}

function hasAnalysis({ words }: Sentence): boolean {
  return words.some((word) => word.head >= 0);
}

function sumResults(results: Result[]): Result {
  const concatenate = <T>(getList: (result: Result) => T[]): T[] =>
    ([] as T[]).concat(...results.map(getList));
  const bySentence = METRICS
    .map((metric) => [metric, concatenate((result) => result.bySentence[metric] ?? [])] as const)
    .filter(([, counts]) => counts.length > 0);
  return createResult({
    treebank: "Total",
    gold: concatenate((result) => result.gold),
    analyses: concatenate((result) => result.analyses),
    covered: results.every((result) => result.covered),
    bySentence: Object.fromEntries(bySentence) as Result["bySentence"],
  });
}

function createResult(
  fields: Pick<Result, "treebank" | "gold" | "analyses" | "covered" | "bySentence">,
): Result {
  const { gold, analyses, covered, bySentence } = fields;
  const scores = Object.entries(bySentence)
    .map(([metric, counts]) => [metric, covered ? computeF1(sumCounts(counts)) : NaN]);
  const statuses = analyses.map((sentence) => (sentence as Partial<ParsedSentence>).parse);
  const getShare = (status: ParseStatus): number =>
    toPercent(statuses.filter((other) => other === status).length, statuses.length);
  return {
    ...fields,
    words: countWords(gold),
    missing: analyses.filter((sentence) => !hasAnalysis(sentence)).length,
    scores: Object.fromEntries(scores),
    parses: statuses.every(Boolean)
      ? { full: getShare("full"), relaxed: getShare("relaxed"), fragments: getShare("fragments") }
      : undefined,
  };
}
