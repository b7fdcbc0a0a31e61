/** Tables of errors, rules and suggestions. */
import type { ArcRow } from "../../evaluation/errors/analyse_errors.ts";
import {
  breakdown,
  type BreakdownRow,
  confusions,
  getGroupingLabel,
  groupArcs,
  type Grouping,
  isLengthGrouping,
  listDetailedCauses,
} from "../../evaluation/errors/breakdown.ts";
import { CONTRAST_OUTCOMES, type ContrastRow } from "../../evaluation/errors/contrast.ts";
import { ROWS_TYPE } from "../../evaluation/errors/grouping.ts";
import { listProvenance } from "../../evaluation/errors/row_provenance.ts";
import type { RuleUse } from "../../evaluation/errors/rule_use.ts";
import type { Suggestion } from "../../evaluation/errors/suggestions.ts";
import { validateArgument } from "../../syntax/options.ts";
import { type Cell, createScoreCell, EMPTY_CELL_TEXT, formatCount } from "./cells.ts";
import type { TableView } from "./table.ts";
import { createTopRowsView, DEFAULT_ROW_COUNT, type TopOptions } from "./top_rows.ts";

/** The upper bounds of the margin buckets, in nats. The last bucket is open. */
const MARGIN_BOUNDS = [0.5, 1, 2, 4];
const MAX_LISTED_RULES = 3;

/**
 * Tabulates scores and the causes of errors.
 *
 * @param arcs Rows from `analyseErrors`, or any selection of them.
 * @param by The field or function that groups them.
 * @param options The row limit and the title.
 * @returns One row per group, and a total.
 */
export function errorTable(arcs: readonly ArcRow[], by: Grouping, options?: TopOptions): TableView {
  const groups = breakdown(arcs, by), label = getGroupingLabel(by);
  const causes = listDetailedCauses(arcs);
  const toCells = (row: BreakdownRow): Cell[] => [
    row.group,
    row.words,
    ...[row.uas, row.las].map(createScoreCell),
    row.errors,
    ...causes.map((cause) => row[cause]),
  ];
  const causeColumns = causes.map((cause) => cause.replace("outweighed ", ""));
  return createTopRowsView("errorTable", {
    title: `Errors by ${label.toLowerCase()}`,
    columns: [label, "Words", "UAS", "LAS", "Errors", ...causeColumns],
    rows: groups.map(toCells),
    total: groups.length > 1 ? toCells(breakdown(arcs, () => "All")[0]) : undefined,
    notes: [
      causes.length === 0
        ? "This run was saved without causes. `dph errors --save` stores them."
        : causes.includes("outweighed by weights")
        ? "By weights: outweighed, in a profile without attachment scores."
        : "Outweighed by model: it preferred a wrong arc. By grammar: it preferred the gold arc.",
    ],
    provenance: listProvenance(arcs),
  }, options);
}

/**
 * Tabulates the margins of the `outweighed` errors.
 *
 * @param arcs Rows from `analyseErrors`, or any selection of them.
 * @param options The row limit and the title.
 * @returns One row each for the heads and the relations that the model and the grammar decided.
 */
export function marginTable(arcs: readonly ArcRow[], options?: TopOptions): TableView {
  validateArgument("marginTable", "arcs", arcs, ROWS_TYPE);
  const buckets = [0, ...MARGIN_BOUNDS].map((min, i) => ({
    min,
    max: MARGIN_BOUNDS[i] ?? Infinity,
  }));
  const rows = ["model", "grammar"].flatMap((decider) =>
    ["head", "relation"].map((fault): Cell[] => {
      const errors = arcs.filter((arc) => arc.outweighedBy === decider && arc.fault === fault);
      const margins = errors.flatMap(({ margin }) => margin ?? []).sort((a, b) => a - b);
      const middle = (margins.length - 1) / 2;
      return [
        decider,
        fault,
        errors.length,
        createScoreCell((margins[Math.floor(middle)] + margins[Math.ceil(middle)]) / 2),
        ...buckets.map(({ min, max }) => margins.filter((m) => m >= min && m < max).length),
      ];
    })
  );
  return createTopRowsView("marginTable", {
    title: "Outweighed errors by margin",
    columns: [
      "Outweighed by",
      "Wrong",
      "Errors",
      "Median margin",
      ...buckets.map(({ min, max }) => max === Infinity ? `${min}+` : `${min}–${max}`),
    ],
    textColumns: 2,
    rows,
    notes: [
      "Margins are differences of the model's scores, in nats.",
      "Model: its first choice minus the gold arc. Grammar: the gold arc minus the predicted one.",
    ],
    provenance: listProvenance(arcs),
  }, options);
}

/**
 * Tabulates confused relations, without subtypes.
 *
 * @param arcs Rows from `analyseErrors`, or any selection of them.
 * @param options The row limit and the title.
 * @returns The most frequent pairs of a gold relation and a different predicted one.
 */
export function confusionTable(arcs: readonly ArcRow[], options?: TopOptions): TableView {
  return createTopRowsView("confusionTable", {
    title: "Confused relations",
    columns: ["Gold", "Predicted", "Words", "With the right head"],
    textColumns: 2,
    rows: confusions(arcs).map((
      { relation, predictedRelation, count, rightHead },
    ) => [relation, predictedRelation, count, rightHead]),
    provenance: listProvenance(arcs),
  }, options);
}

/**
 * Tabulates the uses and the precision of rules.
 *
 * @param rules Rows from `ruleUse`.
 * @param options The row limit and the title.
 * @returns One row per rule, by descending count of wrong arcs.
 */
export function ruleTable(rules: readonly RuleUse[], options?: TopOptions): TableView {
  validateArgument("ruleTable", "rules", rules, ROWS_TYPE);
  const countWrongArcs = (rule: RuleUse): number => rule.wrongHeads + rule.wrongRelations;
  const unusedCount = rules.filter(({ uses, arcs }) => uses + arcs === 0).length;
  return createTopRowsView("ruleTable", {
    title: "Rules, by their wrong arcs",
    columns: [
      "Rule",
      "Group",
      "Uses",
      "Arcs",
      "Wrong head",
      "Head precision",
      "Wrong head or relation",
      "Labelled precision",
    ],
    textColumns: 2,
    rows: rules.toSorted((a, b) => countWrongArcs(b) - countWrongArcs(a)).map((rule) => [
      rule.id,
      rule.group,
      rule.uses,
      rule.arcs,
      rule.wrongHeads,
      createScoreCell(rule.precision),
      countWrongArcs(rule),
      createScoreCell(rule.labelledPrecision),
    ]),
    notes: unusedCount > 0 ? [`Rules that were never used: ${unusedCount}.`] : [],
    provenance: listProvenance(rules),
  }, options);
}

/**
 * Tabulates the gold arcs that no rule derives.
 *
 * @param suggestions The suggestions from `analyseErrors`.
 * @param options The row limit and the title.
 * @returns One row per suggested rule.
 */
export function suggestionTable(
  suggestions: readonly Suggestion[],
  options?: TopOptions,
): TableView {
  validateArgument("suggestionTable", "suggestions", suggestions, ROWS_TYPE);
  const displayed = suggestions.slice(0, options?.top ?? DEFAULT_ROW_COUNT);
  return createTopRowsView("suggestionTable", {
    title: "Gold arcs that no rule allows",
    columns: ["Suggested rule", "Relation", "Usual tags", "Rules for these categories", "Errors"],
    textColumns: 4,
    rows: suggestions.map(({ rule, relation, tags, near, errors }) => [
      rule || undefined,
      relation || "root",
      tags,
      near.slice(0, MAX_LISTED_RULES).join(", ") + (near.length > MAX_LISTED_RULES ? ", …" : ""),
      errors,
    ]),
    notes: displayed.some(({ rule }) => !rule)
      ? [`${EMPTY_CELL_TEXT}: no plain rule suffices: the arcs cross, or a word has no terminal.`]
      : [],
    provenance: listProvenance(suggestions),
  }, options);
}

/**
 * Tabulates which of two systems has each head correct.
 *
 * @param rows Rows from `contrast`.
 * @param by The field or function that groups them.
 * @param options The row limit and the title.
 * @returns One row per group. The groups where the other system gains most come first.
 */
export function contrastTable(
  rows: readonly ContrastRow[],
  by: Grouping<ContrastRow>,
  options?: TopOptions,
): TableView {
  const countOutcomes = (members: readonly ContrastRow[]): number[] =>
    CONTRAST_OUTCOMES.map((outcome) => members.filter((row) => row.right === outcome).length);
  const getOtherGain = ([, ours, theirs]: number[]): number => theirs - ours;
  const groups = [...groupArcs("contrastTable", rows, by)]
    .map(([name, members]) => ({ name, counts: countOutcomes(members) }));
  if (!isLengthGrouping(by)) groups.sort((a, b) => getOtherGain(b.counts) - getOtherGain(a.counts));
  const [, ours, theirs] = countOutcomes(rows).map(formatCount), label = getGroupingLabel(by);
  return createTopRowsView("contrastTable", {
    title: `Right heads by ${label.toLowerCase()}`,
    columns: [label, "Both", "Ours alone", "Theirs alone", "Neither"],
    rows: groups.map(({ name, counts }) => [name, ...counts]),
    notes: [`In all, ours alone: ${ours}. Theirs alone: ${theirs}.`],
    provenance: listProvenance(rows),
  }, options);
}
