/** Tables of ablations, interactions and minimized grammars. */
import type { AblationResult } from "../../evaluation/ablation/ablate.ts";
import type { Interaction } from "../../evaluation/ablation/interaction.ts";
import { type AnyComparison, getChange, sortByChange } from "../../evaluation/ablation/measures.ts";
import type { MinimalGrammar } from "../../evaluation/ablation/minimize_grammar.ts";
import { toPercent } from "../../evaluation/metrics/count.ts";
import type { Provenance } from "../../evaluation/provenance.ts";
import { validateArgument } from "../../syntax/options.ts";
import {
  type Cell,
  createChangeCell,
  createIntervalCell,
  createScoreCell,
  formatCount,
  formatScore,
} from "./cells.ts";
import { changeTable, COMPARISON_TYPE, RESULTS_TYPE } from "./change_tables.ts";
import { createTableView, stackTables, type TableView } from "./table.ts";
import { createTopRowsView, type TopOptions } from "./top_rows.ts";

/** The default row limit of tables and plots of ablations. */
export const DEFAULT_ABLATION_COUNT = 40;

const MAX_LISTED_REPLACEMENTS = 2;
const CHANGE_COLUMNS = ["UAS change", "UAS 95% interval", "LAS change", "LAS 95% interval"];

/**
 * Tabulates the scores of ablations of one run.
 *
 * @param results The results of `ablate`.
 * @param options The row limit and the title.
 * @returns One row per ablation, with the largest loss of LAS first.
 */
export function ablationTable(results: readonly AnyComparison[], options?: TopOptions): TableView {
  validateArgument("ablationTable", "results", results, RESULTS_TYPE);
  const [first] = results;
  return createTopRowsView("ablationTable", {
    title: first ? `Ablations on ${first.dataset}` : "No ablations",
    columns: ["Name", "Rules removed", ...CHANGE_COLUMNS, "Full change", "Sentences changed"],
    top: DEFAULT_ABLATION_COUNT,
    rows: sortByChange(results, "las").map((result) => [
      result.name,
      result.removedRules?.length,
      ...toChangeCells(result),
      createChangeCell(getChange(result, "coverage")!.difference),
      result.changed.length,
    ]),
    notes: first ? [describeBaseline(first)] : [],
    provenance: getBaselineProvenance(results),
  }, options);
}

/**
 * Tabulates what becomes of the arcs that the removed rules made.
 *
 * @param results The results of `ablate`.
 * @param options The row limit and the title.
 * @returns One row per ablation, in the order of `ablationTable`.
 */
export function replacementTable(
  results: readonly AblationResult[],
  options?: TopOptions,
): TableView {
  validateArgument("replacementTable", "results", results, RESULTS_TYPE);
  return createTopRowsView("replacementTable", {
    title: "The removed rules' arcs",
    columns: [
      "Name",
      "Replaced by",
      "Most affected relation",
      "Arcs",
      "Recall before",
      "Recall after",
    ],
    textColumns: 3,
    top: DEFAULT_ABLATION_COUNT,
    rows: sortByChange(results, "las").map(({ name, replacements, relations: [top], recall }) => [
      name,
      replacements.slice(0, MAX_LISTED_REPLACEMENTS)
        .map(({ rule, arcs }) => `${rule} (${formatCount(arcs)})`).join(", ") || undefined,
      top && `${top.relation} (${formatCount(top.before)} to ${formatCount(top.after)})`,
      recall?.arcs,
      createScoreCell(recall?.before),
      createScoreCell(recall?.after),
    ]),
    notes: [
      "Recall: of the words that the removed rules attached, those with the gold head, relation " +
      "and subtype.",
      "In parentheses: the words that a rule took over, and a relation's correct arcs.",
    ],
    provenance: getBaselineProvenance(results),
  }, options);
}

/**
 * Tabulates one ablation's effect on each relation.
 *
 * @param result One result of `ablate`.
 * @param options The row limit and the title.
 * @returns One row per gold relation, with subtype, whose count of correct arcs changed.
 */
export function relationChangeTable(result: AblationResult, options?: TopOptions): TableView {
  validateArgument("relationChangeTable", "result", result, COMPARISON_TYPE);
  return createTopRowsView("relationChangeTable", {
    title: `Correct arcs by relation: ${result.name}`,
    columns: ["Relation", "Gold", "Before", "After", "Recall change"],
    rows: result.relations.map((
      { relation, gold, before, after },
    ) => [relation, gold, before, after, createChangeCell(toPercent(after - before, gold))]),
    provenance: result.provenance,
  }, options);
}

/**
 * Tabulates an interaction.
 *
 * @param interaction The result of `measureInteraction`.
 * @returns One row for each edit, one for both, and one for the interaction.
 */
export function interactionTable(interaction: Interaction): TableView {
  validateArgument("interactionTable", "interaction.both", interaction?.both, COMPARISON_TYPE);
  const { first, second, both } = interaction;
  return createTableView({
    title: `Interaction on ${both.dataset}`,
    columns: ["Name", ...CHANGE_COLUMNS],
    rows: [first, second, both, { ...interaction, name: "Interaction" }]
      .map((row) => [row.name, ...toChangeCells(row)]),
    notes: [
      "Interaction: the change with both edits, minus the two separate changes.",
      "Negative: each part substitutes for the other. Positive: they need each other.",
      describeBaseline(both),
    ],
    provenance: getBaselineProvenance([both]),
  });
}

/**
 * Tabulates a minimized grammar.
 *
 * @param grammar The result of `minimizeGrammar`.
 * @returns Its scores against those of the whole grammar.
 */
export function minimalGrammarTable(grammar: MinimalGrammar): TableView {
  validateArgument("minimalGrammarTable", "grammar.result", grammar?.result, COMPARISON_TYPE);
  const { share, fullShare, result } = grammar, { before, after } = result.rules;
  const formatShare = (value: number): string => `${Number((100 * value).toFixed(4))}%`;
  const name = `${after} of ${before} rules, for at least ${formatShare(share)} of LAS and ` +
    `${formatShare(fullShare)} of full parses`;
  return changeTable({ ...result, name });
}

/**
 * @param value One result of `ablate`, or the array of them.
 * @returns The tables that a notebook cell shows for it.
 */
export function createAblationView(value: AblationResult | AblationResult[]): TableView {
  return stackTables(
    Array.isArray(value)
      ? [ablationTable(value), replacementTable(value)]
      : [changeTable(value), replacementTable([value]), relationChangeTable(value, { top: 5 })],
  );
}

function toChangeCells({ uas, las }: Pick<Interaction, "uas" | "las">): Cell[] {
  return [uas, las].flatMap((
    change,
  ) => [createChangeCell(change.difference), createIntervalCell(change)]);
}

function describeBaseline({ rules, uas, las, coverage }: AnyComparison): string {
  return `With all ${rules.before} rules: UAS ${formatScore(uas.before)}, ` +
    `LAS ${formatScore(las.before)}, full parses ${formatScore(coverage.before)}%.`;
}

/** Each row names its own edit, so a table cites only the runs that were edited. */
function getBaselineProvenance(results: readonly AnyComparison[]): Provenance[] {
  return [...new Set(results.map(({ provenance }) => provenance[0]))];
}
