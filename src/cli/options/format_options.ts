/** `--format`, for the commands that print tables. */
import { type Command, Option } from "commander";
import { stackTables, type TableView } from "../../display/tables/table.ts";

export const TABLE_FORMATS = ["text", "csv", "markdown", "latex"] as const;
export type TableFormat = typeof TABLE_FORMATS[number];

/** The value of `--format`. */
export interface FormatFlags {
  format: TableFormat;
}

/**
 * Adds `--format`. It conflicts with `--json`, if the command has that option.
 * @param command A command that prints tables.
 * @returns The same command.
 */
export function addFormatOption(command: Command): Command {
  return command.addOption(
    new Option("--format <name>", "the format of the tables; latex needs the booktabs package")
      .choices(TABLE_FORMATS).default("text").conflicts("json"),
  );
}

/**
 * Prints tables to standard output. CSV has no place for notes, so they go to standard error.
 * @param tables The tables, in order.
 * @param format The value of `--format`.
 */
export function printTables(tables: readonly TableView[], format: TableFormat = "text"): void {
  const stacked = stackTables(tables);
  console.log(stacked[format].trimEnd());
  if (format === "csv") { for (const note of stacked.notes) console.error(note); }
}
