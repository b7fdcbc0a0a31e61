/** Scores as tables. */
import {
  type Evaluation,
  EVALUATION_TYPE,
  type Result,
  selectSystems,
  sumSharedResults,
  type SystemResults,
} from "../../evaluation/evaluate.ts";
import { confidenceInterval, pairedTest } from "../../evaluation/metrics/bootstrap.ts";
import type { BracketScores } from "../../evaluation/metrics/brackets.ts";
import { computeRates, type Count, sumCounts } from "../../evaluation/metrics/count.ts";
import {
  type Metric,
  METRIC_NAMES,
  METRICS,
  scoreRelations,
  type Scores,
} from "../../evaluation/metrics/score.ts";
import type { Provenance } from "../../evaluation/provenance.ts";
import { OptionTypes, validateArgument, validateOptions } from "../../syntax/options.ts";
import { formatLeftOut } from "../../treebanks/read_treebanks.ts";
import {
  type Cell,
  createChangeCell,
  createIntervalCell,
  createScoreCell,
  EMPTY_CELL_TEXT,
  formatCount,
  formatScore,
} from "./cells.ts";
import { createTableView, type Table, type TableView } from "./table.ts";

/** Options for `systemTable`. */
export interface SystemTableOptions {
  /** The columns. The default is UAS, LAS, tags and lemmas, with enhanced arcs and splitting if scored. */
  metrics?: readonly Metric[];
}

/** Options for `relationTable`. */
export interface RelationTableOptions {
  /** The name of one of the evaluation's systems. The default is the first. */
  system?: string;
  /** With `false`, `nsubj:pass` counts as `nsubj`. Default `true`. */
  subtypes?: boolean;
}

/** The description of each kind of input. */
export const INPUT_NAMES = { words: "gold words", lines: "gold sentences", text: "raw text" };
const SPLITTING_METRICS = { words: [], lines: ["words"], text: ["words", "sentences"] } as const;
const PARSE_STATUSES = ["full", "relaxed", "fragments"] as const;
const RATE_COLUMNS = ["Precision", "Recall", "F1"];
const METRIC_TYPE = OptionTypes.oneOf(METRICS);

/**
 * @param scores The result of `score`.
 * @returns Precision, recall and F1 for each metric. One with nothing to count has dashes.
 */
export function scoreTable(scores: Scores & { provenance?: Provenance }): TableView {
  validateArgument("scoreTable", "scores", scores, {
    expected: "the result of `score(gold, system)`",
    accepts: (value) => OptionTypes.object.accepts((value as Scores | undefined)?.counts),
  });
  return createTableView({
    title: scores.punctuation === false ? "Attachment scores exclude punctuation" : undefined,
    columns: ["Measure", ...RATE_COLUMNS],
    rows: METRICS.map((
      metric,
    ) => [METRIC_NAMES[metric], ...createRateCells(scores.counts[metric])]),
    provenance: [scores.provenance],
  });
}

/**
 * @param evaluation An evaluation.
 * @param system One of its systems, or that system's name. The default is the first.
 * @param options The metrics to show.
 * @returns That system's scores on each treebank, and its total.
 */
export function systemTable(
  evaluation: Evaluation,
  system?: SystemResults | string,
  options: SystemTableOptions = {},
): TableView {
  validateArgument("systemTable", "evaluation", evaluation, EVALUATION_TYPE);
  validateOptions("systemTable", options, { metrics: OptionTypes.arrayOf(METRIC_TYPE) });
  const results = resolveSystem("systemTable", evaluation, system),
    { name, total, input } = results;
  const metrics = options.metrics ??
    ([
      "uas",
      "las",
      "upos",
      "xpos",
      "lemmas",
      "elas",
      "eulas",
      ...SPLITTING_METRICS[input],
    ] as const)
      .filter((metric) => metric in total.scores);
  const statuses = total.parses ? PARSE_STATUSES : [];
  const intervals = (["uas", "las"] as const).map((metric) => {
    const interval = createIntervalCell(confidenceInterval(total.bySentence[metric]), formatScore);
    return `${METRIC_NAMES[metric]} ${interval.text}`;
  });
  const lacksMetric = results.treebanks.some(({ scores }) => metrics.some((m) => !(m in scores)));
  return createTableView({
    title: `${name} on ${describeData(evaluation)}, from ${INPUT_NAMES[input]}`,
    columns: ["Treebank", "Size", ...metrics.map((metric) => METRIC_NAMES[metric]), ...statuses],
    rows: getResultRows(results).map((result) => [
      result.treebank,
      result.words,
      ...metrics.map((metric) => createScoreCell(result.scores[metric])),
      ...statuses.map((status) => createScoreCell(result.parses?.[status])),
    ]),
    notes: [
      ...total.covered ? [`95% intervals: ${intervals.join(", ")}.`] : [],
      ...lacksMetric
        ? [
          `${EMPTY_CELL_TEXT}: the treebank or the system lacks this column, or the tagsets differ.`,
        ]
        : [],
      ...getCaveats({ ...evaluation, systems: [results] }),
    ],
    provenance: [results.provenance],
  });
}

/**
 * @param evaluation An evaluation.
 * @param metric The metric to show.
 * @returns A row for each treebank, and a column for each system. If a system was not run on some
 * treebanks, it has no total, and a last row totals the treebanks that all systems share.
 */
export function comparisonTable(evaluation: Evaluation, metric: Metric = "uas"): TableView {
  validateArgument("comparisonTable", "evaluation", evaluation, EVALUATION_TYPE);
  validateArgument("comparisonTable", "metric", metric, METRIC_TYPE);
  const { systems } = evaluation, columns = systems.map(getResultRows);
  const createRow = (label: string, results: Result[]): Cell[] => [
    label,
    results[0].words,
    ...results.map(({ scores }) => createScoreCell(scores[metric])),
  ];
  const rows = columns[0].map(({ treebank }, i) => createRow(treebank, columns.map((c) => c[i])));
  const shared = systems.every(({ total }) => total.covered)
    ? undefined
    : sumSharedResults(systems);
  if (shared && shared.treebanks.length > 1) {
    rows.push(createRow(`Total of ${shared.treebanks.join(", ")}`, shared.totals));
  }
  return createTableView({
    title: `${METRIC_NAMES[metric]} on ${describeData(evaluation)}`,
    columns: ["Treebank", "Size", ...systems.map(getColumnName)],
    rows,
    notes: getCaveats(evaluation),
    provenance: systems.map((system) => system.provenance),
  });
}

/**
 * @param evaluation An evaluation of two or more systems.
 * @param metric The metric to test.
 * @returns A paired bootstrap test of the first system against each other one, on the treebanks
 * that both were run on.
 */
export function differenceTable(evaluation: Evaluation, metric: "uas" | "las" = "uas"): TableView {
  validateArgument("differenceTable", "evaluation", evaluation, EVALUATION_TYPE);
  validateArgument("differenceTable", "metric", metric, OptionTypes.oneOf(["uas", "las"]));
  const [first, ...others] = evaluation.systems;
  const rows = others.map((other): Cell[] => {
    const shared = sumSharedResults([first, other]);
    if (!shared) return [other.name, undefined, createIntervalCell(undefined), undefined];
    const [ours, theirs] = shared.totals.map((total) => total.bySentence[metric]);
    const test = pairedTest(ours, theirs), isPartial = shared.totals[0] !== first.total;
    return [
      isPartial ? `${other.name}, on ${shared.treebanks.join(", ")}` : other.name,
      createChangeCell(test.difference),
      createIntervalCell(test),
      { text: test.p < 0.001 ? "< 0.001" : test.p.toFixed(3), value: Number(test.p.toFixed(6)) },
    ];
  });
  const hasDocuments = first.total.bySentence.uas.some(({ group }) => group?.document);
  return createTableView({
    title: `${METRIC_NAMES[metric]} of ${first.name} minus the others', on ${
      describeData(evaluation)
    }`,
    columns: ["Against", "Difference", "95% interval", "p"],
    rows,
    notes: hasDocuments ? ["Documents are resampled where a treebank marks them."] : [],
    provenance: evaluation.systems.map((system) => system.provenance),
  });
}

/**
 * @param source An evaluation, or the result of `scoreRelations`.
 * @param options For an evaluation: the system, and whether subtypes count.
 * @returns Precision, recall and F1 for each relation, the most frequent first.
 */
export function relationTable(
  source: Evaluation | ReadonlyMap<string, Count>,
  options: RelationTableOptions = {},
): TableView {
  if (source instanceof Map) {
    validateOptions("relationTable", options, {});
    return createRelationTable(source, { title: "Arcs by relation" });
  }
  validateArgument("relationTable", "source", source, EVALUATION_TYPE);
  validateOptions("relationTable", options, {
    system: OptionTypes.string,
    subtypes: OptionTypes.boolean,
  });
  const evaluation = source as Evaluation, { punctuation } = evaluation;
  const system = resolveSystem("relationTable", evaluation, options.system);
  const covered = system.treebanks.filter((result) => result.covered);
  const counts = scoreRelations(
    covered.flatMap((result) => result.gold),
    covered.flatMap((result) => result.analyses),
    { punctuation, subtypes: options.subtypes },
  );
  return createRelationTable(counts, {
    title: `Arcs of ${system.name} by relation, on ${describeData(evaluation)}`,
    notes: [
      ...options.subtypes === false ? [] : ["Subtypes must match, so the total is at most LAS."],
      ...getCaveats({ ...evaluation, systems: [system] }),
    ],
    provenance: [system.provenance],
  });
}

/**
 * @param scores The result of `scoreBrackets` or `evaluateBrackets`.
 * @returns Precision, recall and F1 for each label, and for all.
 */
export function bracketTable(scores: BracketScores & { provenance?: Provenance }): TableView {
  validateArgument("bracketTable", "scores", scores, {
    expected: "the result of `scoreBrackets` or `evaluateBrackets`",
    accepts: (value) => (value as BracketScores | undefined)?.labels instanceof Map,
  });
  const total = sumCounts(scores.labels.values());
  return createTableView({
    title: `Labelled brackets in ${formatCount(scores.sentences)} sentences`,
    columns: ["Label", "Gold", ...RATE_COLUMNS],
    rows: [...scores.labels, ["Total", total] as const]
      .map(([label, count]) => [label, count.gold, ...createRateCells(count)]),
    notes: [`Every bracket is correct in ${formatScore(scores.exact)}% of the sentences.`],
    provenance: [scores.provenance],
  });
}

/**
 * @param evaluation An evaluation.
 * @returns What a reader must know about its totals: skipped data, and sentences with no analysis.
 */
export function getCaveats({ dataset, systems }: Evaluation): string[] {
  const caveats = dataset.leftOut.map((item) => `${formatLeftOut(item)}.`);
  for (const { name, treebanks, notes } of systems) {
    caveats.push(...notes);
    const uncovered = treebanks.filter(({ covered }) => !covered).map(({ treebank }) => treebank);
    if (uncovered.length > 0) {
      caveats.push(`${name} has no analysis of ${uncovered.join(", ")}, so it has no total.`);
    }
    const incomplete = treebanks.filter(({ covered, missing }) => covered && missing > 0);
    if (incomplete.length === 0) continue;
    const missingCount = incomplete.reduce((sum, { missing }) => sum + missing, 0);
    const sentenceCount = treebanks.reduce((sum, r) => sum + (r.covered ? r.gold.length : 0), 0);
    const details = incomplete.map(({ treebank, missing }) => `${treebank} ${missing}`).join(", ");
    caveats.push(
      `${name} has no analysis of ${missingCount} of ${sentenceCount} sentences (${details}). ` +
        "Their words count as wrong.",
    );
  }
  return caveats;
}

/**
 * @param system One system's results.
 * @returns Its result on each treebank, followed by its total if there are several.
 */
export function getResultRows({ treebanks, total }: SystemResults): Result[] {
  return treebanks.length > 1 ? [...treebanks, total] : treebanks;
}

/**
 * @param system A system's name and input.
 * @returns Its name, with its input unless that is the gold words.
 */
export function getColumnName({ name, input }: Pick<SystemResults, "name" | "input">): string {
  return input === "words" ? name : `${name} (${INPUT_NAMES[input]})`;
}

/**
 * @param evaluation An evaluation.
 * @returns The name of its data for a title, which says so if punctuation is not scored.
 */
export function describeData({ dataset, punctuation }: Evaluation): string {
  return punctuation === false ? `${dataset.name} without punctuation` : dataset.name;
}

function resolveSystem(
  caller: string,
  evaluation: Evaluation,
  system: SystemResults | string = evaluation.systems[0],
): SystemResults {
  if (typeof system === "string") return selectSystems(evaluation, [system]).systems[0];
  validateArgument(caller, "system", system, {
    expected: "an item of `evaluation.systems`, or its name",
    accepts: (value) => Array.isArray((value as SystemResults | undefined)?.treebanks),
  });
  return system;
}

function createRelationTable(
  counts: ReadonlyMap<string, Count>,
  fields: Pick<Table, "title" | "notes" | "provenance">,
): TableView {
  return createTableView({
    ...fields,
    columns: ["Relation", "Gold", "Predicted", "Correct", ...RATE_COLUMNS],
    rows: [...counts, ["Total", sumCounts(counts.values())] as const].map(([label, count]) => [
      label,
      count.gold,
      count.system,
      count.correct,
      ...createRateCells(count),
    ]),
  });
}

/** A rate whose denominator is zero is undefined. */
function createRateCells(count: Count): Cell[] {
  const { precision, recall, f1 } = computeRates(count);
  return [
    createScoreCell(count.system > 0 ? precision : undefined),
    createScoreCell(count.gold > 0 ? recall : undefined),
    createScoreCell(count.gold + count.system > 0 ? f1 : undefined),
  ];
}
