/** Remembers the run that each row came from, so that a table of any selection can cite it. */
import type { Provenance } from "../provenance.ts";

const provenanceByRow = new WeakMap<object, Provenance>();

/**
 * Records the provenance of rows. The rows themselves stay plain data.
 *
 * @param rows Rows that were computed from one run.
 * @param provenance That run's provenance.
 * @returns `rows`.
 */
export function recordProvenance<Row extends object>(rows: Row[], provenance: Provenance): Row[] {
  for (const row of rows) provenanceByRow.set(row, provenance);
  return rows;
}

/**
 * Finds the runs that rows came from.
 *
 * @param rows Any selection of recorded rows. A copy of a row has no provenance.
 * @returns The distinct provenances.
 */
export function listProvenance(rows: readonly object[]): Provenance[] {
  return [...new Set(rows.map((row) => provenanceByRow.get(row)))].flatMap((item) => item ?? []);
}
