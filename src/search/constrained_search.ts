/** Chart search under tag, arc and bracket constraints. */
import { createRecord } from "../chart/create_record.ts";
import type { Engine } from "../chart/engine.ts";
import type { Item } from "../chart/item.ts";
import { getSharedLeafCost } from "../chart/leaves.ts";
import { type AnalysisRecord, appendStep, readSteps } from "../chart/record.ts";
import { SentenceScorer } from "../chart/sentence_scorer.ts";
import type { ModelScores } from "../model/tagger.ts";
import type { Constraints } from "../syntax/analysis.ts";
import { findAlternatives } from "./alternatives.ts";
import { runPasses } from "./search.ts";
import { getConstrainedPasses, getWidestStrictPass, PAIR_LIMIT_MULTIPLIERS } from "./widening.ts";

/** The arguments of `searchWithConstraints`. A bracket is a phrase of the derivation. */
export interface ConstrainedQuery {
  constraints: Constraints;
  nBest: number;
  /** Whether to ignore the label of each bracket, and any punctuation at its ends. */
  hasLooseBrackets: boolean;
  /** Whether to widen the search until it is exhaustive, if it finds no parse. */
  isExhaustive: boolean;
}

/**
 * Finds the best complete analyses that obey constraints and skip no word.
 * @param engine The grammar and settings.
 * @param scores The model's scores for the sentence.
 * @param query The constraints and the number of analyses.
 * @returns The analyses, best first. If an exhaustive search returns none and no `limit`, the
 *   grammar has none.
 */
export function searchWithConstraints(
  engine: Engine,
  scores: ModelScores,
  { constraints, nBest, hasLooseBrackets, isExhaustive }: ConstrainedQuery,
): { records: AnalysisRecord[]; limit?: string } {
  const scorer = new SentenceScorer(engine, scores, constraints), { settings } = engine;
  const options = { acceptsItem: createBracketFilter(scorer, hasLooseBrackets) };
  const multiplier = PAIR_LIMIT_MULTIPLIERS.constrained, passes = getConstrainedPasses(settings);
  // A wider pass is closer to exact, but on a long sentence it may exceed the pair limit.
  const narrow = runPasses(scorer, [getWidestStrictPass(settings)], options, multiplier);
  const [narrowGoal] = narrow.chart.goals;
  const wide = narrowGoal || !isExhaustive
    ? runPasses(scorer, passes.slice(0, 1), options)
    : runPasses(scorer, passes, options, multiplier);
  const wideCost = wide.chart.goals[0]?.cost ?? Infinity;
  const { chart, limit } = narrowGoal && narrowGoal.cost < wideCost ? narrow : wide;
  if (chart.goals.length === 0) return { records: [], limit };
  const best = createRecord(scorer, [chart.goals[0]], true);
  const records = [best, ...nBest > 1 ? findAlternatives(best, chart, nBest - 1) : []];
  return { records: addForcedCosts(scorer, records) };
}

/** Rejects an item that crosses a required bracket, or that has its span and another label. */
function createBracketFilter(
  { constraints, engine: { grammar, labels }, bestUpos }: SentenceScorer,
  isLoose: boolean,
): ((item: Item) => boolean) | undefined {
  const brackets = constraints?.brackets;
  if (!brackets?.length) return undefined;
  // For each boundary between words, the number of words before it that are not ignored.
  const positions = [0];
  for (const upos of bestUpos) {
    positions.push(positions.at(-1)! + Number(!isLoose || labels.upos[upos] !== "PUNCT"));
  }
  const isIncreasing = (a: number, b: number, c: number, d: number): boolean =>
    positions[a] < positions[b] && positions[b] < positions[c] && positions[c] < positions[d];
  return ({ cell, state: { category, features } }) =>
    brackets.every(({ start, end, label }) =>
      label && !isLoose && cell.start === start && cell.end === end
        ? label === category || label === grammar.categories.getPennLabel(category, features)
        : !isIncreasing(cell.start, start, cell.end, end) &&
          !isIncreasing(start, cell.start, end, cell.end)
    );
}

/**
 * A forced tag or head costs 0 during the search, so that it uses none of the beam. Returns the
 * records with those costs added, which makes them comparable with unconstrained analyses.
 */
function addForcedCosts(scorer: SentenceScorer, records: AnalysisRecord[]): AnalysisRecord[] {
  const { engine, scores, constraints } = scorer,
    unconstrained = new SentenceScorer(engine, scores);
  const tagCosts = scores.words.map(() => 0), arcCosts = scores.words.map(() => 0);
  for (const { word } of constraints?.tags ?? []) {
    tagCosts[word - 1] = getSharedLeafCost(scorer, word - 1) -
      getSharedLeafCost(unconstrained, word - 1);
  }
  for (const { dependent, head } of constraints?.arcs ?? []) {
    arcCosts[dependent - 1] = unconstrained.getArcCost(dependent - 1, (head || dependent) - 1);
  }
  const totalCost = [...tagCosts, ...arcCosts].reduce((sum, cost) => sum + cost, 0);
  return records.map((record) => {
    const charged: AnalysisRecord = { ...record, cost: record.cost + totalCost, steps: [] };
    const steps = readSteps(record), headStack: number[] = [];
    let word = 0;
    for (const step of steps) {
      if (step.kind === "word") {
        step.cost += tagCosts[word];
        headStack.push(word++);
      } else if (step.kind === "rule") {
        const { isBinary, headIsLeft } = engine.grammar.rules[step.ruleIndex];
        if (isBinary) step.attachmentCost += arcCosts[headStack.splice(headIsLeft ? -1 : -2, 1)[0]];
        if (step === steps.at(-1)) step.attachmentCost += arcCosts[headStack[0]];
      }
      appendStep(charged, step);
    }
    return charged;
  });
}
