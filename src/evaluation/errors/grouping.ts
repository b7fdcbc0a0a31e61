/** Validation and counting of rows. */
import type { OptionType } from "../../syntax/options.ts";

/** The type of an argument that holds rows. Only the first is checked, as there may be many. */
export const ROWS_TYPE: OptionType = {
  expected: "an array of rows",
  accepts: (value) => Array.isArray(value) && (value.length === 0 || typeof value[0] === "object"),
};

/**
 * Counts equal values.
 *
 * @param values The values.
 * @returns The count of each distinct value, in order of first occurrence.
 */
export function countOccurrences<Value>(values: Iterable<Value>): Map<Value, number> {
  const counts = new Map<Value, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return counts;
}
