/** Tables of one comparison of two parsers. */
import type { ChangedSentence, Comparison } from "../../evaluation/runs/compare.ts";
import { type OptionType, OptionTypes, validateArgument } from "../../syntax/options.ts";
import {
  type Cell,
  createChangeCell,
  createIntervalCell,
  createScoreCell,
  formatCount,
} from "./cells.ts";
import { createTableView, stackTables, type TableView } from "./table.ts";
import { createTopRowsView, type TopOptions } from "./top_rows.ts";

/** The type of an argument that holds one comparison. */
export const COMPARISON_TYPE: OptionType = {
  expected: "a result of `compare` or `ablate`",
  accepts: (value) => Array.isArray((value as Comparison | undefined)?.changed),
};
/** The type of an argument that holds the results of `ablate`. */
export const RESULTS_TYPE: OptionType = OptionTypes.arrayOf(COMPARISON_TYPE);

/**
 * Tabulates a comparison's totals.
 *
 * @param comparison A result of `compare` or `ablate`.
 * @returns The totals, followed by UAS on each treebank if there are several.
 */
export function changeTable(comparison: Comparison): TableView {
  validateArgument("changeTable", "comparison", comparison, COMPARISON_TYPE);
  const { name, dataset, rules, uas, las, coverage, treebanks, changed, provenance } = comparison;
  const toCells = (
    label: string,
    { before, after }: { before: number; after: number },
  ): Cell[] => [
    label,
    createScoreCell(before),
    createScoreCell(after),
    createChangeCell(after - before),
  ];
  const [improvedCount, worsenedCount] = [1, -1].map((sign) =>
    formatCount(changed.filter(({ fixed, broken }) => Math.sign(fixed - broken) === sign).length)
  );
  const totals = createTableView({
    title: `${name}, on ${dataset}`,
    columns: ["Measure", "Before", "After", "Change", "95% interval"],
    rows: [
      [...toCells("UAS", uas), createIntervalCell(uas)],
      [...toCells("LAS", las), createIntervalCell(las)],
      [...toCells("Full parses", coverage), undefined],
    ],
    notes: [
      `Rules: ${rules.before} before, ${rules.after} after.`,
      `Changed sentences: ${formatCount(changed.length)}. ` +
      `With more right heads: ${improvedCount}. With fewer: ${worsenedCount}.`,
    ],
    provenance,
  });
  if (treebanks.length === 1) return totals;
  const byTreebank = createTableView({
    title: "UAS by treebank",
    columns: ["Treebank", "Before", "After", "Change"],
    rows: treebanks.map((row) => toCells(row.treebank, row)),
    provenance,
  });
  return stackTables([totals, byTreebank]);
}

/**
 * Tabulates a comparison's changed sentences.
 *
 * @param comparison A result of `compare` or `ablate`.
 * @param options The row limit and the title.
 * @returns One row per sentence, by descending count of changed heads.
 */
export function changedTable(comparison: Comparison, options?: TopOptions): TableView {
  validateArgument("changedTable", "comparison", comparison, COMPARISON_TYPE);
  const countChanges = ({ fixed, broken }: ChangedSentence): number => fixed + broken;
  return createTopRowsView("changedTable", {
    title: "Changed sentences",
    columns: ["Treebank", "Sentence", "Parse", "Words", "Heads fixed", "Heads broken"],
    textColumns: 3,
    rows: comparison.changed.toSorted((a, b) => countChanges(b) - countChanges(a)).map((row) => [
      row.treebank,
      row.sentence,
      row.before === row.after ? row.after : `${row.before} to ${row.after}`,
      row.words,
      row.fixed,
      row.broken,
    ]),
    provenance: comparison.provenance,
  }, options);
}
