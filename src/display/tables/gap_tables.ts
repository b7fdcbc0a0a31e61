/** Tables of gap scores. */
import { GAP_KINDS, type GapRow, scoreGaps } from "../../evaluation/errors/gaps.ts";
import { ROWS_TYPE } from "../../evaluation/errors/grouping.ts";
import { groupBy } from "../../syntax/group_by.ts";
import { listProvenance } from "../../evaluation/errors/row_provenance.ts";
import { validateArgument } from "../../syntax/options.ts";
import { type Cell, createScoreCell } from "./cells.ts";
import type { TableView } from "./table.ts";
import { createTopRowsView, type TopOptions } from "./top_rows.ts";

/**
 * Tabulates the precision and recall of gaps.
 *
 * @param rows Rows from `findGaps`.
 * @param options The row limit and the title.
 * @returns One row per treebank and kind, and a total.
 */
export function gapTable(rows: readonly GapRow[], options?: TopOptions): TableView {
  validateArgument("gapTable", "rows", rows, ROWS_TYPE);
  const toCells = (treebank: string, kind: string, members: readonly GapRow[]): Cell[] => {
    const { gold, predicted, precision, recall } = scoreGaps(members);
    return [treebank, kind, gold, predicted, ...[precision, recall].map(createScoreCell)];
  };
  const missed = rows.filter((row) => row.source === "gold" && !row.matched);
  const sameHostCount = missed.filter((row) => row.sameHost).length;
  const unmarkedCount = rows.filter((row) => row.kind === "unmarked").length;
  return createTopRowsView("gapTable", {
    title: "Gaps against enhanced dependencies",
    columns: ["Treebank", "Kind", "Gold", "Predicted", "Precision", "Recall"],
    textColumns: 2,
    top: Infinity,
    rows: [...groupBy(rows, (row) => row.treebank)].flatMap(([treebank, treebankRows]) =>
      GAP_KINDS.flatMap((kind) => {
        const members = treebankRows.filter((row) => row.kind === kind);
        return members.length > 0 ? [toCells(treebank, kind, members)] : [];
      })
    ),
    total: toCells("Total", "", rows),
    notes: [
      `Missed: ${missed.length}, of which ${sameHostCount} had the right host and another filler.`,
      `Not scored, as the treebank does not annotate their kind: ${unmarkedCount} predicted.`,
    ],
    provenance: listProvenance(rows),
  }, options);
}

/**
 * Tabulates the predicted gaps by the rule that closed them.
 *
 * @param rows Rows from `findGaps`.
 * @param options The row limit and the title.
 * @returns One row per rule, by descending gap count.
 */
export function gapRuleTable(rows: readonly GapRow[], options?: TopOptions): TableView {
  validateArgument("gapRuleTable", "rows", rows, ROWS_TYPE);
  const groups = [...groupBy(rows.filter((row) => row.rule), (row) => row.rule)];
  return createTopRowsView("gapRuleTable", {
    title: "Gaps by the rule that closed them",
    columns: ["Rule", "Gaps", "Scored", "Right", "Precision"],
    top: Infinity,
    rows: groups.sort(([, a], [, b]) => b.length - a.length).map(([rule, gaps]) => {
      const { predicted, precision } = scoreGaps(gaps);
      const correctCount = gaps.filter((gap) => gap.matched && gap.kind !== "unmarked").length;
      return [rule, gaps.length, predicted, correctCount, createScoreCell(precision)];
    }),
    provenance: listProvenance(rows),
  }, options);
}
