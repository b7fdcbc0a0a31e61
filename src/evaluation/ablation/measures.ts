/** The measures that ablations can be ranked and plotted by. */
import { roundScore } from "../metrics/count.ts";
import { type Comparison, comparisonRow } from "../runs/compare.ts";
import type { AblationResult } from "./ablate.ts";

/** Each measure's name in tables and plots. */
export const MEASURE_LABELS = {
  uas: "UAS",
  las: "LAS",
  coverage: "full parses",
  recall: "labelled recall of the removed rules' arcs",
} as const;
export type Measure = keyof typeof MEASURE_LABELS;

/** A result of `ablate`, or a result of `compare`, which lacks the further fields. */
export type AnyComparison = Comparison & Partial<AblationResult>;

/** A change in points, with its 95% interval if it has one. */
export interface MeasuredChange {
  difference: number;
  low?: number;
  high?: number;
}

/**
 * @param result One result.
 * @param measure The measure.
 * @returns Its change. `recall` is undefined if no removed rule made an arc.
 */
export function getChange(result: AnyComparison, measure: Measure): MeasuredChange | undefined {
  if (measure !== "coverage") return result[measure];
  return { difference: result.coverage.after - result.coverage.before };
}

/**
 * @param results The results.
 * @param measure The measure to rank by.
 * @returns A copy in ascending order of change, so the largest loss is first.
 */
export function sortByChange<Result extends AnyComparison>(
  results: readonly Result[],
  measure: Measure,
): Result[] {
  const getKey = (result: Result): number => getChange(result, measure)?.difference ?? 0;
  return results.toSorted((a, b) => getKey(a) - getKey(b));
}

/**
 * Flattens a result for CSV.
 *
 * @param result A result of `ablate`.
 * @returns The fields of `comparisonRow`, then its edits, recall and replacing rules.
 */
export function ablationRow(result: AblationResult): Record<string, string | number | undefined> {
  const { edits, removedRules, coverage, recall, replacements } = result;
  return {
    ...comparisonRow(result),
    edits: edits.join("; "),
    rulesRemoved: removedRules.length,
    coverageChange: roundScore(coverage.after - coverage.before),
    removedArcs: recall?.arcs ?? 0,
    recallBefore: recall && roundScore(recall.before),
    recallAfter: recall && roundScore(recall.after),
    replacedBy: replacements.map(({ rule, arcs }) => `${rule}=${arcs}`).join(" "),
  };
}
