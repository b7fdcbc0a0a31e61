/** Converts between CSV text and the rows of a sheet. */
import { findCsvHeader, parseCsvTable, toCsv } from "../../formats/csv.ts";
import { InputError, type SourceLocation } from "../../syntax/input_error.ts";
import { findIntendedName } from "../misspelling.ts";
import { type Row, SHEET_SCHEMAS, type SheetName } from "./schemas.ts";

/** The compiler ignores these columns, so a misspelt one loses nothing. */
const COMMENT_COLUMNS = ["note", "count"];
/** Plausible but wrong names for a column. */
const COLUMN_SYNONYMS: Record<string, string[]> = {
  tags: ["xpos", "upos", "pos"],
  relation: ["deprel"],
};

/**
 * Parses one sheet of a known kind.
 *
 * @param name The kind of sheet.
 * @param text The CSV text.
 * @param file The file name for error messages.
 * @returns The rows, each with its source location.
 */
export function parseSheet<Name extends SheetName>(
  name: Name,
  text: string,
  file: string,
): Row<Name>[] {
  const { headers } = SHEET_SCHEMAS[name];
  const required = headers.length > 1 &&
    headers.find((columns) => findCsvHeader(text, columns));
  return parseRows(name, text, file, required || headers[0]);
}

/**
 * Parses the rows below the first header that has all the `required` columns.
 *
 * @param name The kind of sheet.
 * @param text The CSV text.
 * @param file The file name for error messages.
 * @param required The columns that identify the header.
 * @returns The rows, each with its source location.
 */
export function parseRows<Name extends SheetName>(
  name: Name,
  text: string,
  file: string,
  required: readonly string[],
): Row<Name>[] {
  const { header, rows } = parseCsvTable(text, file, required);
  checkColumnNames(SHEET_SCHEMAS[name].columns, header.names, { file, line: header.line });
  return rows.map(({ cells, line }) => ({ ...cells, place: { file, line } }) as Row<Name>);
}

/**
 * Rejects an unknown column whose name is close to that of a known column that is absent. Any
 * other unknown column holds the user's own comments.
 *
 * @param known The columns of the sheet's schema.
 * @param actual The columns that the header has.
 * @param place The location of the header.
 */
export function checkColumnNames(
  known: readonly string[],
  actual: readonly string[],
  place: SourceLocation | undefined,
): void {
  const absent = known.filter((name) => !actual.includes(name) && !COMMENT_COLUMNS.includes(name));
  for (const name of actual.filter((name) => !known.includes(name))) {
    const intended = findIntendedName(name, absent) ??
      absent.find((column) => name === `${column}s` || COLUMN_SYNONYMS[column]?.includes(name));
    if (intended) {
      throw new InputError(`unknown column "${name}": did you mean "${intended}"?`, place);
    }
  }
}

/**
 * Serializes one sheet.
 *
 * @param name The kind of sheet.
 * @param rows Its rows.
 * @returns CSV text with every column of the sheet's schema.
 */
export function toSheet<Name extends SheetName>(name: Name, rows: readonly Row<Name>[]): string {
  return toCsv(rows, SHEET_SCHEMAS[name].columns);
}
