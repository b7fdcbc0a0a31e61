/**
 * Cases that are known to fail. They still run, and a test fails when one of them starts to pass,
 * so the list cannot go stale. Each suite has a file `tests/cases/known_failures/SUITE.json` that
 * maps the name of a case to the reason why it fails.
 */
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

/** The outcome of one case. */
export interface CaseResult {
  /** The key of the case in the suite's file. */
  name: string;
  passed: boolean;
  /** Printed if the case fails and is not a known failure. */
  detail?: string;
}

/**
 * Reads the known failures of a suite.
 *
 * @param suite The name of the suite's file, without `.json`.
 * @returns The reason for each failure, by case name.
 */
export function readKnownFailures(suite: string): Record<string, string> {
  const url = new URL(`../cases/known_failures/${suite}.json`, import.meta.url);
  return JSON.parse(readFileSync(url, "utf8"));
}

/**
 * Compares results with a list of known failures.
 *
 * @param results The outcome of every case that was run.
 * @param knownNames The names of the cases that are expected to fail.
 * @returns A message for each new failure, and for each known failure that passed or did not run.
 */
export function findUnexpectedResults(
  results: readonly CaseResult[],
  knownNames: readonly string[],
): string[] {
  const messages = results.flatMap(({ name, passed, detail }) => {
    if (passed !== knownNames.includes(name)) return [];
    return passed
      ? `Known failure now passes, remove it from the list: ${name}`
      : `Failed: ${name}${detail ? ` (${detail})` : ""}`;
  });
  const missingNames = knownNames.filter((name) => !results.some((r) => r.name === name));
  return [...messages, ...missingNames.map((name) => `Known failure was not run: ${name}`)];
}

/**
 * Asserts that exactly the known failures of a suite fail, and prints their count.
 *
 * @param suite The name of the suite's file, without `.json`.
 * @param results The outcome of every case of the suite, known failures included.
 */
export function assertOnlyKnownFailures(suite: string, results: readonly CaseResult[]): void {
  const knownNames = Object.keys(readKnownFailures(suite));
  assert.deepEqual(findUnexpectedResults(results, knownNames), []);
  console.log(`${suite}: ${knownNames.length} known failures in ${results.length} cases`);
}
