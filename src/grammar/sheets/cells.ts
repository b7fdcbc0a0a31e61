/** Parses the cells that several sheets have: weights and lists. */
import { InputError } from "../../syntax/input_error.ts";
import type { RowMetadata } from "./schemas.ts";

/**
 * Maps rows, and adds the row's id and location to any `InputError` that has no location.
 *
 * @param rows The rows of one sheet.
 * @param compileRow The function to call on each row.
 * @returns Its results, in order.
 */
export function mapRows<SourceRow extends RowMetadata & { id?: string }, Result>(
  rows: readonly SourceRow[],
  compileRow: (row: SourceRow, index: number) => Result,
): Result[] {
  return rows.map((row, index) => {
    try {
      return compileRow(row, index);
    } catch (error) {
      if (!(error instanceof InputError) || error.place) throw error;
      throw new InputError(row.id ? `${row.id}: ${error.reason}` : error.reason, row.place, error);
    }
  });
}

/** Costs are integers in thousandths of a score unit, so that sums and ties are exact. */
export const COST_SCALE = 1000;
const MAX_WEIGHT = 1000;

/**
 * Tests whether a weight cell disables its row.
 *
 * @param cell The `weight` cell.
 * @returns Whether it is `off`, in any letter case.
 */
export function isOff(cell: string | undefined): boolean {
  return !!cell && /^off$/i.test(cell);
}

/**
 * Parses a weight cell.
 *
 * @param cell The `weight` cell.
 * @returns The negated weight times `COST_SCALE`, or 0 if the cell is empty or `off`.
 */
export function parseCost(cell: string | undefined): number {
  if (!cell || isOff(cell)) return 0;
  const text = String(cell).replace(",", ".").replace("−", "-");
  const weight = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i.test(text) ? Number(text) : NaN;
  if (Math.abs(weight) <= MAX_WEIGHT) return Math.round(-weight * COST_SCALE) | 0;
  throw new InputError(
    `weight must be a number from -${MAX_WEIGHT} to ${MAX_WEIGHT}, or off: received "${cell}"`,
  );
}

/**
 * Splits a cell at white space.
 *
 * @param cell A cell that holds a list.
 * @returns Its items.
 */
export function splitList(cell: string | undefined): string[] {
  return cell?.split(/\s+/).filter(Boolean) ?? [];
}

/**
 * Splits a list of words. A comma, semicolon or `|` after a letter also separates, so
 * `times, runs` is two words, while `,` and `1,000` are words themselves.
 *
 * @param cell A `words`, `lemmas` or `lemma` cell.
 * @returns Its words.
 */
export function splitWordList(cell: string | undefined): string[] {
  return cell?.split(/\s+|(?<=\p{L}[\p{M}.*']?)[,;|]/u).filter(Boolean) ?? [];
}
