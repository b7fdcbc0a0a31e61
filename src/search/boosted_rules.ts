/**
 * Extra passes for rules with a positive weight and for weighted lexicon rows. The profile's passes
 * prune an item before such a row can compensate for its cost, and a beam as wide as a large weight
 * would be too slow. So the beam is widened stepwise, within a separate limit on item pairs.
 */
import { buildChart, type Chart } from "../chart/chart.ts";
import { createRecord } from "../chart/create_record.ts";
import { getRuleIndex, readSteps, SKIP_RULE } from "../chart/record.ts";
import { SentenceScorer } from "../chart/sentence_scorer.ts";
import type { ChildPattern, Rule } from "../grammar/rule.ts";
import { COST_SCALE } from "../grammar/sheets/sheets.ts";
import { BOOST_MARGINS, getBoostPass } from "./widening.ts";

/** How the best parse of a chart relates to the weighted rows. */
interface Assessment {
  /** The cost of the parse plus `skippedBonus`, or `Infinity` if there is no parse. */
  cost: number;
  /** The lexical bonuses of skipped words. Skipping a word avoids the weights of its rows. */
  skippedBonus: number;
  usesAllWeightedRows: boolean;
  /** Whether each word that has weighted lexicon rows has its cheapest reading. */
  hasBestReadings: boolean;
}

/**
 * Searches for a better parse that uses the weighted rows.
 * @param initial The chart of the profile's passes.
 * @param maxPairCount The limit on item pairs for all extra passes together.
 * @returns The chart with the best parse, which is `initial` unless a cheaper one was found.
 */
export function searchBoostedRules(initial: Chart, maxPairCount: number): Chart {
  const { engine, scores, constraints, lexicalBonuses } = initial.scorer;
  if (engine.boostedRules.length === 0 && lexicalBonuses.every((bonus) => bonus === 0)) {
    return initial;
  }
  const { rules, maxRuleBonuses } = findApplicableBoostedRules(initial.scorer);
  // These rules trigger the extra passes, so they affect the result even if they create no edge.
  for (const { index } of rules) initial.options.firedRules?.add(index);
  const maxBonus = Math.max(...rules.map(({ cost }) => -cost), ...lexicalBonuses);
  if (maxBonus <= 0) return initial;
  let bestChart = initial, best = assessChart(initial, rules);
  if (rules.length === 0 && best.hasBestReadings && initial.pass.skip === 0) return initial;
  const scorer = new SentenceScorer(engine, scores, constraints, maxRuleBonuses);
  const basePass = initial.goals.length > 0 && best.skippedBonus === 0
    ? initial.pass
    : { ...initial.pass, skip: 0 };
  for (const margin of BOOST_MARGINS) {
    const pass = getBoostPass(basePass, Math.min(margin, maxBonus / COST_SCALE));
    const chart = buildChart(scorer, pass, { ...initial.options, maxPairCount });
    const assessment = assessChart(chart, rules), isBetter = assessment.cost < best.cost;
    if (isBetter) [bestChart, best] = [chart, assessment];
    maxPairCount -= chart.pairCount;
    if (maxPairCount < 0 || margin * COST_SCALE >= maxBonus) break;
    if (best.usesAllWeightedRows && !isBetter && margin > 0) break;
  }
  return bestChart;
}

/**
 * Returns the boosted rules whose required features occur in the sentence and, for each word, the
 * largest weight of such a rule that could attach it.
 */
function findApplicableBoostedRules(
  { engine, entries }: SentenceScorer,
): { rules: Rule[]; maxRuleBonuses: number[] } {
  const maxRuleBonuses = entries.map(() => 0);
  if (engine.boostedRules.length === 0) return { rules: [], maxRuleBonuses };
  const nonLexicalFeatures = ~engine.lexicalFeatures;
  const available = entries.reduce((union, entry) => union | entry.features, nonLexicalFeatures);
  const canMatch = ({ tests }: ChildPattern, features: bigint): boolean =>
    tests.every(({ sign, mask }) => sign !== "+" || mask & features);
  // A phrase has the features of its head word, and those that a rule shares with a dependent.
  const shared = engine.grammar.rules.flatMap((rule) => rule.sharedMasks)
    .reduce((union, mask) => union | mask, 0n);
  const rules = engine.boostedRules.filter((rule) => {
    const variants = rule.variants.filter(({ head }) => canMatch(head, available));
    const dependents = variants.flatMap((variant) => [...variant.dependents.values()].flat())
      .filter((pattern) => canMatch(pattern, available));
    entries.forEach((entry, word) => {
      const features = nonLexicalFeatures | entry.features | (available & shared);
      if (!dependents.some((pattern) => canMatch(pattern, features))) return;
      maxRuleBonuses[word] = Math.max(maxRuleBonuses[word], -rule.cost);
    });
    return (rule.isBinary ? dependents : variants).length > 0;
  });
  return { rules, maxRuleBonuses };
}

function assessChart({ scorer, goals: [goal] }: Chart, rules: Rule[]): Assessment {
  if (!goal) {
    return { cost: Infinity, skippedBonus: 0, usesAllWeightedRows: false, hasBestReadings: false };
  }
  const record = createRecord(scorer, [goal], true);
  const skippedBonus = scorer.lexicalBonuses.reduce(
    (sum, bonus, word) => getRuleIndex(record, word) === SKIP_RULE ? sum + bonus : sum,
    0,
  );
  const steps = readSteps(record);
  const usedRules = new Set(steps.flatMap((step) => step.kind === "rule" ? step.ruleIndex : []));
  const hasBestReadings = steps.flatMap((step) => step.kind === "rule" ? [] : step.cost)
    .every((cost, word) => cost === 0 || scorer.lexicalBonuses[word] === 0);
  const usesAllWeightedRows = skippedBonus === 0 &&
    rules.every(({ index }) => usedRules.has(index));
  return { cost: goal.cost + skippedBonus, skippedBonus, usesAllWeightedRows, hasBestReadings };
}
