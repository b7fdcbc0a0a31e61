/** Fits the preferences sheet to a treebank, with a structured perceptron over the chart. */
import { groupBy } from "../syntax/group_by.ts";
import type { Engine } from "../chart/engine.ts";
import { type EdgeTree, visitArcs } from "../chart/item.ts";
import { SentenceScorer } from "../chart/sentence_scorer.ts";
import { UNBOUNDED_BEAM } from "../chart/settings.ts";
import { BOUNDARY_TAG, getConditionValue, WORD_CONDITIONS } from "../grammar/preferences.ts";
import { COST_SCALE, type Row } from "../grammar/sheets/sheets.ts";
import type { ModelScores } from "../model/tagger.ts";
import type { Parser } from "../parser/parser.ts";
import { runPasses } from "../search/search.ts";
import { InputError } from "../syntax/input_error.ts";
import type { Sentence } from "../syntax/sentence.ts";
import { toWordKey } from "../syntax/word_key.ts";
import { createOracle } from "./gold_derivation.ts";
import { PreferenceWeights } from "./preference_weights.ts";
import { createRandom, shuffleItems } from "./random.ts";

/** The options of `fitPreferences`. */
export interface FitOptions {
  /** Passes over the sentences. A fraction uses part of the last pass. */
  epochs?: number;
  /** The maximum number of rows. */
  rows?: number;
  seed?: number;
  /** Whether rows may test a word's ending, which helps if tags omit inflection. Default: `false`. */
  usesEndings?: boolean;
  /** Receives the fraction that is done. */
  onProgress?(fraction: number): void;
}

export const DEFAULT_ROW_COUNT = 2000;
/** Longer sentences are not trained on: their cost is cubic, and they add little accuracy. */
export const MAX_TRAINING_SENTENCE_LENGTH = 40;
/** This many of the most frequent words, and of endings, can have rows. */
const MAX_VALUE_COUNT = 500;
const MIN_VALUE_FREQUENCY = 3;
/** The costs by which a gold arc must outscore one with a wrong head, and a wrong relation. */
const HEAD_MARGIN = Math.round(1.4 * COST_SCALE), RELATION_MARGIN = Math.round(0.7 * COST_SCALE);
/** Parameters are selected between these fractions of the training steps, and then refitted. */
const SELECTION_START = 0.2, SELECTION_END = 0.8;
const SELECTION_COUNT = 16;
/** The number of parameters that the first and the last selection keep, for each row of the sheet. */
const INITIAL_PARAMETERS_PER_ROW = 12, FINAL_PARAMETERS_PER_ROW = 3.5;
/** The margins favour wrong phrases, so training adds this many nats to the beam of each span. */
const EXTRA_SPAN_BEAM = 2;
const BATCH_SIZE = 500;

/** Subtracts a margin from the cost of every arc that is not in the gold derivation. */
class MarginScorer extends SentenceScorer {
  /** By word index. A root has no entry. */
  readonly #goldArcs: { head: number; relation: number }[] = [];

  constructor(engine: Engine, scores: ModelScores, gold: EdgeTree) {
    super(engine, scores);
    for (const { step, head, dependent } of listSteps(gold)) {
      visitArcs(step!, head!.cell, dependent?.cell, (word, head, [relation]) => {
        this.#goldArcs[word] = { head, relation };
      });
    }
  }

  override getArcCost(dependent: number, head: number): number {
    return (this.#goldArcs[dependent]?.head ?? dependent) === head ? 0 : -HEAD_MARGIN;
  }

  override getRelationCost(dependent: number, head: number, relations: readonly number[]): number {
    const gold = this.#goldArcs[dependent];
    return gold?.head === head && gold.relation !== relations[0] ? -RELATION_MARGIN : 0;
  }
}

/**
 * Fits preferences for a parser's grammar.
 *
 * @param parser A parser whose profile reads the preferences sheet.
 * @param treebank Sentences with gold heads and relations.
 * @param options The length of training, and the size of the sheet.
 * @returns The rows of the sheet.
 */
export async function fitPreferences(
  parser: Parser,
  treebank: readonly Sentence[],
  { epochs = 1, rows = DEFAULT_ROW_COUNT, seed = 1, usesEndings = false, onProgress }: FitOptions =
    {},
): Promise<Row<"preferences">[]> {
  const sentences = treebank.filter(({ words }) =>
    words.length <= MAX_TRAINING_SENTENCE_LENGTH && words.every(({ head }) => head >= 0)
  );
  if (sentences.length === 0) {
    throw new InputError(
      `cannot fit preferences: no sentence of at most ${MAX_TRAINING_SENTENCE_LENGTH} words has heads`,
    );
  }
  const preferences = listConditions(parser, sentences, usesEndings);
  const learner = parser.with({ sheets: { preferences } });
  const { engine } = learner;
  if (!engine.preferences) {
    throw new InputError("cannot fit preferences: the profile does not read that sheet");
  }
  // The weights are not known yet, and the margins lower the cost of a step further.
  engine.preferences.maxBinaryBonus = UNBOUNDED_BEAM;
  const weights = new PreferenceWeights(engine.preferences, engine.grammar.rules);
  const findGoldDerivation = createOracle(engine);
  const random = createRandom(seed), stepCount = Math.ceil(epochs * sentences.length);
  const schedule = Array.from({ length: Math.ceil(epochs) }, () => shuffleItems(sentences, random))
    .flat().slice(0, stepCount);
  const selections = planSelections(stepCount, rows);
  for (let start = 0; start < stepCount; start += BATCH_SIZE) {
    const batch = await learner.tag(schedule.slice(start, start + BATCH_SIZE));
    batch.forEach((tagged, index) => {
      const gold = findGoldDerivation(tagged), selection = selections.get(start + index);
      if (gold) trainOnSentence(weights, engine, tagged.scores[0], gold);
      if (selection) weights.selectParameters(selection.maxCount, selection.maxRowCount);
    });
    onProgress?.((start + batch.length) / stepCount);
  }
  return weights.toRows();
}

/** Maps each step that ends with a selection to its limits. Only the last one limits the rows. */
function planSelections(
  stepCount: number,
  rowCount: number,
): Map<number, { maxCount: number; maxRowCount?: number }> {
  return new Map(Array.from({ length: SELECTION_COUNT }, (_, index) => {
    const progress = index / (SELECTION_COUNT - 1);
    const fraction = SELECTION_START + (SELECTION_END - SELECTION_START) * progress;
    const ratio = (INITIAL_PARAMETERS_PER_ROW / FINAL_PARAMETERS_PER_ROW) ** ((1 - progress) ** 2);
    return [Math.floor(fraction * stepCount), {
      maxCount: Math.round(ratio * FINAL_PARAMETERS_PER_ROW * rowCount),
      maxRowCount: progress === 1 ? rowCount : undefined,
    }];
  }));
}

/**
 * Parses with the margins added, and moves the weights from that parse towards `gold`. The search
 * is nearly the profile's own, so the weights also learn to keep the gold phrases within its beams.
 */
function trainOnSentence(
  weights: PreferenceWeights,
  engine: Engine,
  scores: ModelScores,
  gold: EdgeTree,
): void {
  const scorer = new MarginScorer(engine, scores, gold);
  const passes = engine.settings.passes.filter(({ skip }) => skip === 0)
    .map((pass) => ({ ...pass, span: pass.span + EXTRA_SPAN_BEAM }));
  const [predicted] = runPasses(scorer, passes, {}).chart.goals;
  // Fragments lack the top rules of `gold`, whose weights would grow without bound.
  if (!predicted) return;
  for (const [tree, sign] of [[predicted, 1], [gold, -1]] as const) {
    for (const { step, head, dependent } of listSteps(tree)) {
      const offsets: number[] = [];
      offsets.length = scorer.collectPreferenceOffsets(head!.cell, dependent?.cell, offsets);
      weights.addStep(step!.rule, offsets, sign);
    }
  }
  weights.update();
}

/** Returns a row with no rule and no weight for each condition that may be fitted. */
function listConditions(
  { engine }: Parser,
  sentences: readonly Sentence[],
  usesEndings: boolean,
): Row<"preferences">[] {
  const wordKeys = sentences.flatMap(({ words }) => words.map(({ text }) => toWordKey(text)));
  const tags = [...engine.labels[engine.preferenceTagset], BOUNDARY_TAG];
  const conditions = WORD_CONDITIONS.filter((when) => usesEndings || !when.endsWith("ending"));
  return conditions.flatMap((when) => {
    const values = when.includes("tag")
      ? tags
      : listFrequentValues(wordKeys.map((key) => getConditionValue(when, key, "")));
    return values.map((value) => ({ when, value }));
  });
}

function listFrequentValues(values: readonly string[]): string[] {
  // A spreadsheet program would convert numbers, dates and booleans. A space separates values.
  const isStableText = (value: string): boolean => !/[\d\s]|^(true|false|)$/.test(value);
  return [...groupBy(values, (value) => value)]
    .filter(([value, { length }]) => length >= MIN_VALUE_FREQUENCY && isStableText(value))
    .sort((a, b) => b[1].length - a[1].length).slice(0, MAX_VALUE_COUNT)
    .map(([value]) => value).sort();
}

/** Yields each rule application in a derivation. */
function* listSteps(root: EdgeTree): Generator<EdgeTree> {
  const stack = [root];
  for (let tree = stack.pop(); tree; tree = stack.pop()) {
    if (!tree.head) continue;
    yield tree;
    stack.push(tree.head, ...tree.dependent ? [tree.dependent] : []);
  }
}
