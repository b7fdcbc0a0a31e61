/**
 * Greedy backward elimination of rules: repeatedly remove the rule that costs the fewest correct
 * arcs, while a minimum count of them remains.
 *
 * Two things make it affordable. A rule's trial reparses only the sentences whose derivation uses
 * it, and each result is cached until a rule that it depends on is removed. And the search is
 * best-first: a trial proceeds in growing batches, and only while its extrapolated cost is the
 * lowest. Pruning can also change a sentence whose derivation does not use the rule, so the counts
 * are estimates, which the caller must verify.
 */
import { classifyArcError } from "../../syntax/arc_error.ts";
import { groupBy } from "../../syntax/group_by.ts";
import type { Run } from "../runs/run.ts";
import { getRuleIds } from "../runs/saved_run.ts";
import type { ReparsedSentence, ReparseRunner } from "./reparser.ts";

/** One removal, with the estimated number of correct labelled arcs after it. */
export interface Removal {
  ruleId: string;
  correctCount: number;
}

/** What the search keeps of one analysis of a sentence. */
interface Outcome {
  correctCount: number;
  isFull: boolean;
  ruleIds: string[];
}

/** The state of one rule's trial. */
interface Trial {
  ruleId: string;
  /** The analysis without the rule, by sentence index. */
  outcomes: Map<number, Outcome>;
  /** The indices of the sentences that use the rule and are not in `outcomes`. */
  pendingIndices: number[];
  /** The number of correct arcs lost in `outcomes`. */
  lostCount: number;
  /** The number of full parses lost in `outcomes`. */
  lostFullCount: number;
}

/**
 * In ordering the removals, a lost full parse counts as this many lost arcs. Otherwise rules whose
 * arcs skipping also gets right, such as the one for a final stop, would be the first to go.
 */
const FULL_PARSE_WEIGHT = 0.1;
const MIN_BATCH_SIZE = 16;
/** An unfinished trial ends when it exceeds the budget by more arcs than it may plausibly regain. */
const MAX_REGAINED_COUNT = 10;

/**
 * Finds an order in which to remove rules.
 *
 * @param run The baseline.
 * @param runner Reparses that run.
 * @param shares The fractions of the run's correct labelled arcs and full parses that must remain.
 * @returns The removals, in order. It ends when no single further rule can be removed.
 */
export async function* eliminateRules(
  run: Run,
  runner: ReparseRunner,
  { share, fullShare }: { share: number; fullShare: number },
): AsyncGenerator<Removal> {
  const toOutcome = (index: number, { words, parse, ruleIds }: ReparsedSentence): Outcome => {
    const goldWords = run.sentences[index].gold.words;
    const correctCount = words.filter((word, i) => !classifyArcError(word, goldWords[i])).length;
    return { correctCount, isFull: parse === "full", ruleIds: [...new Set(ruleIds)] };
  };
  const current = run.sentences.map(({ parsed }, index) =>
    toOutcome(index, { words: parsed.words, parse: parsed.parse, ruleIds: getRuleIds(parsed) })
  );
  let correctCount = current.reduce((sum, outcome) => sum + outcome.correctCount, 0);
  const minCorrectCount = share * correctCount, removedIds: string[] = [];
  let fullBudget = (1 - fullShare) * current.filter(({ isFull }) => isFull).length;
  const trials = new Map(
    run.parser.engine.grammar.activeRules.map(({ id }) => [id, createTrial(id)]),
  );
  const shuffledIndices = [...current.keys()].sort((a, b) => hashIndex(a) - hashIndex(b));

  const addOutcome = (trial: Trial, index: number, outcome: Outcome): void => {
    trial.outcomes.set(index, outcome);
    trial.lostCount += current[index].correctCount - outcome.correctCount;
    trial.lostFullCount += Number(current[index].isFull) - Number(outcome.isFull);
  };

  /** Recounts every trial, keeping the cached outcomes that use no removed rule. */
  const refreshTrials = (): void => {
    const caches = new Map([...trials].map(([ruleId, { outcomes }]) => [ruleId, outcomes]));
    for (const ruleId of caches.keys()) trials.set(ruleId, createTrial(ruleId));
    for (const index of shuffledIndices) {
      for (const ruleId of current[index].ruleIds) {
        const trial = trials.get(ruleId), cached = caches.get(ruleId)?.get(index);
        if (!trial) continue;
        if (cached && !cached.ruleIds.includes(removedIds.at(-1)!)) {
          addOutcome(trial, index, cached);
        } else trial.pendingIndices.push(index);
      }
    }
  };

  const runBatch = async (trial: Trial): Promise<void> => {
    const batch = trial.pendingIndices.splice(0, Math.max(MIN_BATCH_SIZE, trial.outcomes.size));
    const grammar = [...removedIds, trial.ruleId];
    const jobs = groupBy(batch, (index) => index % runner.threadCount);
    await Promise.all([...jobs.values()].map(async (indices) => {
      const reparsed = await runner.run({ indices, grammar, listsRules: true });
      indices.forEach((index, i) => addOutcome(trial, index, toOutcome(index, reparsed[i])));
    }));
  };

  refreshTrials();
  while (true) {
    const allowed = [...trials.values()].filter(({ lostFullCount }) => lostFullCount <= fullBudget);
    const trial = selectTrial(allowed, correctCount - minCorrectCount);
    if (!trial) return;
    if (trial.pendingIndices.length > 0) {
      await runBatch(trial);
      continue;
    }
    for (const [index, outcome] of trial.outcomes) current[index] = outcome;
    correctCount -= trial.lostCount;
    fullBudget -= trial.lostFullCount;
    removedIds.push(trial.ruleId);
    trials.delete(trial.ruleId);
    refreshTrials();
    yield { ruleId: trial.ruleId, correctCount };
  }
}

function createTrial(ruleId: string): Trial {
  return { ruleId, outcomes: new Map(), pendingIndices: [], lostCount: 0, lostFullCount: 0 };
}

/** The trial with the lowest estimated cost that may fit `budget`. Fewer uses break a tie. */
function selectTrial(trials: Trial[], budget: number): Trial | undefined {
  const countSentences = (trial: Trial): number =>
    trial.outcomes.size + trial.pendingIndices.length;
  const estimateCost = (trial: Trial): number =>
    (trial.lostCount + FULL_PARSE_WEIGHT * trial.lostFullCount) * countSentences(trial) /
    Math.max(1, trial.outcomes.size);
  return trials
    .filter(({ lostCount, pendingIndices }) =>
      lostCount <= budget + (pendingIndices.length > 0 ? MAX_REGAINED_COUNT : 0)
    )
    .sort((a, b) => estimateCost(a) - estimateCost(b) || countSentences(a) - countSentences(b))[0];
}

/** Fibonacci hashing, so that every prefix of the sorted indices samples all treebanks. */
function hashIndex(index: number): number {
  return Math.imul(index, 0x9e3779b9) >>> 0;
}
