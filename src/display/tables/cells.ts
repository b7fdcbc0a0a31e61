/** Table cells: each has a raw value for export and a formatted text for reading. */
import { roundScore } from "../../evaluation/metrics/count.ts";

/** The text of a cell that has no value. */
export const EMPTY_CELL_TEXT = "–";

/** A raw value, as `TableView.rows` and CSV hold it. `null` is a missing value. */
export type CellValue = string | number | null;

/** A cell whose text is not its value. An interval is exported as two columns. */
export interface FormattedCell {
  text: string;
  value: CellValue | { low: number | null; high: number | null };
}

/** A string is shown as it is, a number as a count, and `undefined` as a dash. */
export type Cell = string | number | undefined | FormattedCell;

/**
 * Formats a percentage.
 * @param score The percentage. `undefined` and `NaN` mean that there is none.
 * @returns The score to two decimals, or a dash.
 */
export function formatScore(score: number | undefined): string {
  return toScoreValue(score)?.toFixed(2) ?? EMPTY_CELL_TEXT;
}

/**
 * Formats a difference of two percentages.
 * @param difference The difference, in percentage points.
 * @returns The difference to two decimals, with its sign unless it rounds to zero.
 */
export function formatSignedScore(difference: number | undefined): string {
  return (toScoreValue(difference)! > 0 ? "+" : "") + formatScore(difference);
}

/**
 * Formats a count.
 * @param count The number.
 * @returns The number with commas between thousands.
 */
export function formatCount(count: number): string {
  return count.toLocaleString("en-US");
}

/**
 * Creates a cell for a percentage.
 * @param score The percentage, if there is one.
 * @returns A cell that is rounded to two decimals.
 */
export function createScoreCell(score: number | undefined): FormattedCell {
  return { text: formatScore(score), value: toScoreValue(score) };
}

/**
 * Creates a cell for a difference of two percentages.
 * @param difference The difference, in percentage points.
 * @returns A cell whose text has a sign.
 */
export function createChangeCell(difference: number | undefined): FormattedCell {
  return { text: formatSignedScore(difference), value: toScoreValue(difference) };
}

/**
 * Creates a cell for a confidence interval.
 * @param interval The bounds, if there are any.
 * @param format Formats one bound. The default suits the interval of a difference.
 * @returns A cell that is exported as the two columns `low` and `high`.
 */
export function createIntervalCell(
  interval: { low: number; high: number } | undefined,
  format: (bound: number) => string = formatSignedScore,
): FormattedCell {
  const value = { low: toScoreValue(interval?.low), high: toScoreValue(interval?.high) };
  if (value.low === null || value.high === null) return { text: EMPTY_CELL_TEXT, value };
  return { text: `${format(value.low)} to ${format(value.high)}`, value };
}

/**
 * Expands the short forms of a cell.
 * @param cell Any cell.
 * @returns Its text and its value.
 */
export function toFormattedCell(cell: Cell): FormattedCell {
  if (cell === undefined) return { text: EMPTY_CELL_TEXT, value: null };
  if (typeof cell === "number") return { text: formatCount(cell), value: cell };
  return typeof cell === "string" ? { text: cell, value: cell } : cell;
}

function toScoreValue(score: number | undefined): number | null {
  // `|| 0` replaces a negative zero.
  return score === undefined || Number.isNaN(score) ? null : roundScore(score) || 0;
}
