/** Tables that show only their first rows. */
import { type OptionSchema, OptionTypes, validateOptions } from "../../syntax/options.ts";
import { formatCount } from "./cells.ts";
import { createTableView, type Table, type TableView } from "./table.ts";

/** Options for a table or a plot of ranked rows. */
export interface TopOptions {
  /** The maximum number of rows. `Infinity` gives all. */
  top?: number;
  title?: string;
}

/** The schema of `TopOptions`. */
export const TOP_OPTIONS: OptionSchema<TopOptions> = {
  top: {
    expected: "an integer of at least 1, or Infinity",
    accepts: (value) => value === Infinity || OptionTypes.integer(1).accepts(value),
  },
  title: OptionTypes.string,
};

/** The default of `top`. */
export const DEFAULT_ROW_COUNT = 15;

/**
 * Truncates a table, with a note if it has more rows.
 *
 * @param caller The name of the public function, for error messages.
 * @param table The table. `top` is its default row count, and `total` a row that always ends it.
 * @param options The options as the user passed them.
 * @returns The view.
 */
export function createTopRowsView(
  caller: string,
  table: Table & { top?: number; total?: Table["rows"][number] },
  options: TopOptions = {},
): TableView {
  validateOptions(caller, options, TOP_OPTIONS);
  const { top = table.top ?? DEFAULT_ROW_COUNT, title = table.title } = options;
  const { rows, total, notes = [] } = table;
  return createTableView({
    ...table,
    title,
    rows: [...rows.slice(0, top), ...total ? [total] : []],
    notes: rows.length > top
      ? [`The first ${top} of ${formatCount(rows.length)} rows.`, ...notes]
      : notes,
  });
}
