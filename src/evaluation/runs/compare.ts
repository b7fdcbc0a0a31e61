/** Two parsers on the same sentences: how the scores differ, and which sentences changed. */
import type { ParseStatus } from "../../syntax/analysis.ts";
import { type ArcError, classifyArcError } from "../../syntax/arc_error.ts";
import { createDisplayDecorator } from "../../syntax/displayable.ts";
import { InputError } from "../../syntax/input_error.ts";
import { OptionTypes, validateArgument } from "../../syntax/options.ts";
import type { Word } from "../../syntax/sentence.ts";
import { countWords, getSentenceGroups, hashTreebank } from "../../treebanks/dataset.ts";
import { confidenceInterval, type Interval } from "../metrics/bootstrap.ts";
import { toPercent } from "../metrics/count.ts";
import { formatProvenance, type Provenance } from "../provenance.ts";
import {
  ANY_RUN_TYPE,
  type AnyRun,
  getRunProvenance,
  getRunRules,
  groupRunByTreebank,
} from "./saved_run.ts";

/** A score before and after, in percent, with the 95% paired bootstrap interval of the difference. */
export interface Change extends Interval {
  before: number;
  after: number;
  difference: number;
}

/** A sentence whose heads, relations or status changed. */
export interface ChangedSentence {
  /** Its index in the `sentences` of both runs. */
  index: number;
  treebank: string;
  sentence: string;
  words: number;
  /** The number of heads that became correct, and of those that became wrong. */
  fixed: number;
  broken: number;
  /** The change in the number of words whose head and relation are both correct. */
  labelled: number;
  before: ParseStatus;
  after: ParseStatus;
}

/** How a second parser differs from a first. */
export interface Comparison {
  name: string;
  dataset: string;
  /** The number of active rules. */
  rules: { before: number; after: number };
  uas: Change;
  las: Change;
  /** The percentage of sentences whose parse is `full`. */
  coverage: { before: number; after: number };
  /** UAS on each treebank. */
  treebanks: { treebank: string; words: number; before: number; after: number }[];
  changed: ChangedSentence[];
  /** That of the first run, followed by that of the second if it was made in full. */
  provenance: Provenance[];
}

const addDisplay = createDisplayDecorator(async (comparison: Comparison) =>
  (await import("../../display/tables/change_tables.ts")).changeTable(comparison)
);

/**
 * Compares two runs on the same gold data. In a notebook, the result draws itself.
 * @param before The first run, from `parseDataset` or `loadRun`.
 * @param after The second run.
 * @param name The comparison's name. The default is the label of the second run's parser.
 * @returns The changes in the scores, and the sentences that changed.
 */
export function compare(before: AnyRun, after: AnyRun, name?: string): Comparison {
  validateArgument("compare", "before", before, ANY_RUN_TYPE);
  validateArgument("compare", "after", after, ANY_RUN_TYPE);
  if (name !== undefined) validateArgument("compare", "name", name, OptionTypes.string);
  assertSameGoldData(before, after);
  const changed = after.sentences.flatMap(({ parsed }, index) =>
    findSentenceChange(before, index, parsed) ?? []
  );
  const provenance = getRunProvenance(after);
  const comparison = createComparer(before)(
    name ?? provenance.system,
    getRunRules(after).length,
    changed,
  );
  comparison.provenance.push(provenance);
  return comparison;
}

/**
 * @param first A run.
 * @param second Another run.
 * @throws {InputError} Unless both have the same gold sentences, with the same annotation.
 */
export function assertSameGoldData(first: AnyRun, second: AnyRun): void {
  const [ours, theirs] = [first, second].map(groupRunByTreebank);
  const isSame = ours.length === theirs.length && ours.every((treebank, t) => {
    const { sentences } = theirs[t];
    return treebank.sentences.length === sentences.length &&
      (treebank.sentences.every((gold, i) => gold === sentences[i]) ||
        hashTreebank(treebank) === hashTreebank(theirs[t]));
  });
  if (isSame) return;
  const [firstData, secondData] = [first, second].map(({ dataset }, i) =>
    `${dataset.name} (${[ours, theirs][i].flatMap((t) => t.sentences).length} sentences)`
  );
  throw new InputError(
    `cannot compare runs on different sentences or gold annotation, ${firstData} and ` +
      `${secondData}: parse one dataset with both`,
  );
}

/**
 * Compares another analysis of a sentence with a run's.
 * @param run The run.
 * @param index The sentence's index in the run.
 * @param after The other analysis.
 * @returns The change, or `undefined` if the heads, relations and status are the same.
 */
export function findSentenceChange(
  run: AnyRun,
  index: number,
  after: { parse: ParseStatus; words: Pick<Word, "head" | "deprel">[] },
): ChangedSentence | undefined {
  const { treebank, id, gold, parsed: before } = run.sentences[index];
  let isChanged = before.parse !== after.parse, fixed = 0, broken = 0, labelled = 0;
  after.words.forEach((word, i) => {
    const oldWord = before.words[i];
    if (word.head === oldWord.head && word.deprel === oldWord.deprel) return;
    isChanged = true;
    const oldError = classifyArcError(oldWord, gold.words[i]);
    const newError = classifyArcError(word, gold.words[i]);
    if (oldError === "head" && newError !== "head") fixed++;
    if (oldError !== "head" && newError === "head") broken++;
    labelled += Number(newError === "") - Number(oldError === "");
  });
  if (!isChanged) return undefined;
  const location = { index, treebank, sentence: id, words: gold.words.length };
  return { ...location, fixed, broken, labelled, before: before.parse, after: after.parse };
}

/**
 * Scores a run once, for any number of comparisons with it.
 * @param run The first run of each comparison.
 * @returns A function of the comparison's name, the second grammar's size, and the changes.
 */
export function createComparer(
  run: AnyRun,
): (name: string, ruleCount: number, changed: ChangedSentence[]) => Comparison {
  const { sentences } = run, treebanks = groupRunByTreebank(run);
  const provenance = getRunProvenance(run), oldRuleCount = getRunRules(run).length;
  const countCorrect = (isCorrect: (error: ArcError) => boolean): number[] =>
    sentences.map(({ parsed, gold }) =>
      parsed.words.filter((word, i) => isCorrect(classifyArcError(word, gold.words[i]))).length
    );
  const correctHeads = countCorrect((error) => error !== "head");
  const correctArcs = countCorrect((error) => error === "");
  const wordCount = countWords(sentences.map(({ gold }) => gold));
  const fullCount = sentences.filter(({ parsed }) => parsed.parse === "full").length;
  const createChange = (correct: number[], gains: number[]): Change => ({
    before: toPercent(sum(correct), wordCount),
    after: toPercent(sum(correct) + sum(gains), wordCount),
    ...computeGainInterval(run, gains),
  });

  return (name, ruleCount, changed) => {
    const headGains = sentences.map(() => 0), arcGains = sentences.map(() => 0);
    let newFullCount = fullCount;
    for (const { index, fixed, broken, labelled, before, after } of changed) {
      headGains[index] = fixed - broken;
      arcGains[index] = labelled;
      newFullCount += Number(after === "full") - Number(before === "full");
    }
    return addDisplay({
      name,
      dataset: run.dataset.name,
      rules: { before: oldRuleCount, after: ruleCount },
      uas: createChange(correctHeads, headGains),
      las: createChange(correctArcs, arcGains),
      coverage: {
        before: toPercent(fullCount, sentences.length),
        after: toPercent(newFullCount, sentences.length),
      },
      treebanks: treebanks.map(({ name, sentences: gold }) => {
        const isInTreebank = (_: number, i: number): boolean => sentences[i].treebank === name;
        const words = countWords(gold), correct = sum(correctHeads.filter(isInTreebank));
        const after = toPercent(correct + sum(headGains.filter(isInTreebank)), words);
        return { treebank: name, words, before: toPercent(correct, words), after };
      }),
      changed,
      provenance: [provenance],
    });
  };
}

/**
 * Computes a change in accuracy with its paired bootstrap interval. Resampling each sentence's
 * gain equals resampling both systems together, at half the cost.
 * @param run The run, which gives each sentence's length and document.
 * @param gains For each of its sentences, the change in the number of correct words.
 * @returns The change and its 95% interval, in percentage points.
 */
export function computeGainInterval(
  run: AnyRun,
  gains: readonly number[],
): Interval & { difference: number } {
  if (gains.every((gain) => gain === 0)) return { difference: 0, low: 0, high: 0 };
  const groups = new Map(
    groupRunByTreebank(run).map((t) => [t.name, getSentenceGroups(t).values()]),
  );
  const counts = run.sentences.map(({ treebank, gold: { words } }, index) => ({
    correct: gains[index],
    gold: words.length,
    system: words.length,
    group: groups.get(treebank)!.next().value,
  }));
  const difference = toPercent(sum(gains), sum(counts.map((count) => count.gold)));
  return { difference, ...confidenceInterval(counts) };
}

/**
 * @param comparison A comparison.
 * @returns Its totals as one flat row, for CSV.
 */
export function comparisonRow(comparison: Comparison): Record<string, string | number> {
  validateArgument("comparisonRow", "comparison", comparison, OptionTypes.object);
  const { name, rules, uas, las, coverage, changed, provenance } = comparison;
  const round = (value: number): number => Number(value.toFixed(3));
  const getColumns = (metric: string, { after, difference, low, high }: Change): object => ({
    [metric]: round(after),
    [`${metric}Change`]: round(difference),
    [`${metric}Low`]: round(low),
    [`${metric}High`]: round(high),
  });
  return {
    name,
    rules: rules.after,
    ...getColumns("uas", uas),
    ...getColumns("las", las),
    coverage: round(coverage.after),
    changed: changed.length,
    provenance: provenance.map((item) => formatProvenance(item)).join(" "),
  };
}

function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}
