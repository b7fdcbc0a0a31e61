/**
 * Finds the rules that come closest to producing an arc or a bracket. A wide chart supplies the
 * items that would have to combine, and every rule is tried on the cheapest of them.
 */
import { buildChart, type Chart } from "../chart/chart.ts";
import type { Cell, Item } from "../chart/item.ts";
import { matchesRelation, SentenceScorer } from "../chart/sentence_scorer.ts";
import { type Blocker, type RuleAttempt, sumBlockerCosts, tryRule } from "../grammar/blockers.ts";
import { ROOT } from "../grammar/categories.ts";
import type { Grammar } from "../grammar/grammar.ts";
import type { Rule } from "../grammar/rule.ts";
import { COST_SCALE } from "../grammar/sheets/sheets.ts";
import type { Parser, TaggedSentence } from "../parser/parser.ts";
import {
  getNearMissPass,
  getPairLimit,
  getWidestStrictPass,
  PAIR_LIMIT_MULTIPLIERS,
} from "../search/widening.ts";
import type { Constraints } from "../syntax/analysis.ts";
import type { SourceLocation } from "../syntax/input_error.ts";
import type { Sentence } from "../syntax/sentence.ts";
import type { Span } from "../syntax/span.ts";
import { containsWord, getSpanItems, type Phrase, replayItem } from "./span_chart.ts";

export type ArcConstraint = NonNullable<Constraints["arcs"]>[number];
export type BracketConstraint = NonNullable<Constraints["brackets"]>[number];

/** A rule, the phrases that it was tried on, and its blockers. Without blockers, it applies. */
export interface NearMiss {
  rule: string;
  /** The `rule` cell of its row. */
  written: string;
  place?: SourceLocation;
  head: Phrase;
  dependent?: Phrase;
  blockers: Blocker[];
}

/** Items to try the rules on. `cost` is in chart units, and `blockers` apply to every rule. */
interface Trial {
  head: Item;
  dependent?: Item;
  cost: number;
  blockers: Blocker[];
}

/** Returns how a rule's result differs from the expected one, or `undefined` to ignore the rule. */
type ResultCheck = (rule: Rule, trial: Trial, result: RuleAttempt) => Blocker[] | undefined;

const MAX_REPORTED_RULES = 5;
const MAX_QUOTED_WORDS = 5;
const MAX_TRIALS = 200;
/** The number of items that are tried on each side of a boundary between words. */
const MAX_ITEMS_PER_SIDE = 16;

/**
 * @param parser The parser.
 * @param tagged The sentence.
 * @param arc A validated arc constraint.
 * @returns The rules that come closest to producing the arc, closest first.
 */
export function findArcNearMisses(
  parser: Parser,
  tagged: TaggedSentence,
  arc: ArcConstraint,
): NearMiss[] {
  const { grammar } = parser.engine, { sentence } = tagged;
  const headWord = arc.head - 1, dependentWord = arc.dependent - 1;
  const chart = buildWideChart(
    parser,
    tagged,
    { arcs: [{ dependent: arc.dependent, head: arc.head }] },
    (cell) => !(containsWord(cell, headWord) && containsWord(cell, dependentWord)),
  );
  const items = chart.columns.flat().flatMap((cell) => cell.items);
  const dependents = items.filter(({ cell }) => cell.head === dependentWord);
  if (arc.head === 0) {
    const trials = dependents.map((item) => createRootTrial(item, sentence.words.length));
    const checkRoot: ResultCheck = (_rule, _trial, { parent }) =>
      parent.category === ROOT ? [] : undefined;
    return rankNearMisses(chart, sentence, trials, checkRoot);
  }
  const heads = items.filter(({ cell }) => cell.head === headWord || cell.gapHost === headWord);
  const trials = findAdjacentItemPairs(sentence, heads, dependents, headWord < dependentWord);
  return rankNearMisses(chart, sentence, trials, (rule, { head: { cell, state: { gap } } }) => {
    // A filler attaches to the host of the gap, with the relation of the gap.
    const filledGap = rule.fillsGap ? gap : undefined;
    if ((filledGap ? cell.gapHost : cell.head) !== headWord || rule.opensGap) return undefined;
    const relations = (filledGap ?? rule).relations.map((index) => grammar.relations[index]);
    const isExpected = (relation: string): boolean => matchesRelation(relation, arc.relation!);
    return !arc.relation || relations.length === 0 || relations.some(isExpected)
      ? []
      : [{ kind: "result", reason: `it gives ${relations.join("|")}` }];
  });
}

/**
 * @param parser The parser.
 * @param tagged The sentence.
 * @param bracket A validated bracket constraint.
 * @returns The rules that come closest to producing the phrase, closest first.
 */
export function findBracketNearMisses(
  parser: Parser,
  tagged: TaggedSentence,
  { start, end, label }: BracketConstraint,
): NearMiss[] {
  const chart = buildWideChart(
    parser,
    tagged,
    {},
    (cell) => start <= cell.start && cell.end <= end,
  );
  const getCheapestItems = (from: number, to: number): Item[] =>
    getSpanItems(chart, from, to).slice(0, MAX_ITEMS_PER_SIDE);
  const trials = getCheapestItems(start, end)
    .filter(({ state }) => label && state.category !== label)
    .map((head): Trial => ({ head, cost: head.cost, blockers: [] }));
  for (let split = start + 1; split < end; split++) {
    const rightItems = getCheapestItems(split, end);
    for (const left of getCheapestItems(start, split)) {
      const pairs = rightItems.flatMap((right) => [[left, right], [right, left]]);
      for (const [head, dependent] of pairs) {
        const arcCost = chart.scorer.getArcCost(dependent.cell.head, head.cell.head);
        trials.push({ head, dependent, cost: head.cost + dependent.cost + arcCost, blockers: [] });
      }
    }
  }
  const { categories } = parser.engine.grammar;
  return rankNearMisses(chart, tagged.sentence, trials, (_rule, _trial, { parent }) => {
    const { category, features } = parent;
    if (category === ROOT) return undefined;
    return !label || label === category || label === categories.getPennLabel(category, features)
      ? []
      : [{ kind: "result", reason: `it makes ${category}` }];
  });
}

function buildWideChart(
  { engine }: Parser,
  { scores }: TaggedSentence,
  constraints: Constraints,
  acceptsCell: (cell: Cell) => boolean,
): Chart {
  const scorer = new SentenceScorer(engine, scores[0], constraints);
  const options = {
    maxPairCount: getPairLimit(scorer) * PAIR_LIMIT_MULTIPLIERS.nearMisses,
    acceptsItem: ({ cell }: Item) => acceptsCell(cell),
  };
  const chart = buildChart(scorer, getNearMissPass(engine.settings), options);
  // A chart that exceeded the pair limit lacks its last columns.
  return chart.pairCount <= options.maxPairCount
    ? chart
    : buildChart(scorer, getWidestStrictPass(engine.settings), options);
}

function createRootTrial(head: Item, wordCount: number): Trial {
  const omittedCount = wordCount - getLength(head);
  const reason = `the phrase leaves out ${omittedCount} ${omittedCount === 1 ? "word" : "words"}`;
  const blockers: Blocker[] = omittedCount > 0 ? [{ kind: "words", reason }] : [];
  return { head, cost: head.cost + omittedCount * COST_SCALE, blockers };
}

/** Pairs each head with the adjacent dependents or, if there are none, with the closest ones. */
function findAdjacentItemPairs(
  { words }: Sentence,
  heads: Item[],
  dependents: Item[],
  headIsLeft: boolean,
): Trial[] {
  const getHeadCost = ({ cost, cell }: Item): number => cost + cell.outsideCost;
  const getDependentCost = ({ cost, cell }: Item): number => cost + cell.closedOutsideCost;
  const groupByBoundary = (items: Item[], key: keyof Span, getCost: (item: Item) => number) => {
    const groups = Array.from({ length: words.length + 1 }, (): Item[] => []);
    items.sort((a, b) => getCost(a) - getCost(b) || getLength(b) - getLength(a));
    for (const item of items) {
      const group = groups[item.cell[key]];
      if (group.length === MAX_ITEMS_PER_SIDE) continue;
      if (group.every(({ state }) => state !== item.state)) group.push(item);
    }
    return groups;
  };
  const headGroups = groupByBoundary(heads, headIsLeft ? "end" : "start", getHeadCost);
  const dependentGroups = groupByBoundary(
    dependents,
    headIsLeft ? "start" : "end",
    getDependentCost,
  );
  for (let distance = 0; distance < words.length; distance++) {
    const trials = headGroups.flatMap((group, headBoundary) => {
      const dependentBoundary = headBoundary + (headIsLeft ? distance : -distance);
      const start = Math.min(headBoundary, dependentBoundary);
      const text = words.slice(start, start + distance).map((word) => word.text).join(" ");
      const reason = distance > MAX_QUOTED_WORDS
        ? `${distance} intervening words attach to neither phrase`
        : `the intervening "${text}" attaches to neither phrase`;
      return group.flatMap((head) =>
        (dependentGroups[dependentBoundary] ?? []).map((dependent): Trial => ({
          head,
          dependent,
          cost: getHeadCost(head) + getDependentCost(dependent),
          blockers: distance > 0 ? [{ kind: "words", reason }] : [],
        }))
      );
    });
    if (trials.length > 0) return trials;
  }
  return [];
}

/** Tries every rule on the cheapest trials, and returns the closest trial of the closest rules. */
function rankNearMisses(
  chart: Chart,
  sentence: Sentence,
  trials: Trial[],
  checkResult: ResultCheck,
): NearMiss[] {
  const { grammar } = chart.scorer.engine, activeRules = new Set(grammar.activeRules);
  const cheapestTrials = trials.sort((a, b) => a.cost - b.cost).slice(0, MAX_TRIALS);
  const misses = grammar.rules.flatMap((rule) => {
    const attempts = cheapestTrials.flatMap((trial) => {
      const blockers = findTrialBlockers(grammar, rule, trial, checkResult);
      if (!blockers) return [];
      if (!activeRules.has(rule)) {
        blockers.unshift({ kind: "off", reason: "it is off or left out" });
      }
      const cost = trial.cost + Math.max(0, rule.cost);
      return { rule, trial, blockers, distance: cost / COST_SCALE + sumBlockerCosts(blockers) };
    });
    return attempts.sort((a, b) => a.distance - b.distance).slice(0, 1);
  });
  return misses.sort((a, b) => a.distance - b.distance).slice(0, MAX_REPORTED_RULES).map(
    ({ rule: { id, row }, trial: { head, dependent }, blockers }) => ({
      rule: id,
      written: row.rule!,
      place: row.place,
      head: replayItem(chart, sentence, head),
      dependent: dependent && replayItem(chart, sentence, dependent),
      blockers,
    }),
  );
}

function findTrialBlockers(
  grammar: Grammar,
  rule: Rule,
  trial: Trial,
  checkResult: ResultCheck,
): Blocker[] | undefined {
  const { head, dependent } = trial;
  if (rule.isBinary !== (dependent !== undefined)) return undefined;
  const result = tryRule(grammar, rule, head.state, dependent?.state);
  const resultBlockers = result && checkResult(rule, trial, result);
  if (!resultBlockers) return undefined;
  const blockers = [...trial.blockers, ...result.blockers, ...resultBlockers];
  if (dependent && rule.headIsLeft !== head.cell.start < dependent.cell.start) {
    const reason = `its head comes ${rule.headIsLeft ? "first" : "last"}`;
    blockers.push({ kind: "order", reason });
  }
  return blockers;
}

function getLength({ cell }: Item): number {
  return cell.end - cell.start;
}
