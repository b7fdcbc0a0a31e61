import type { Engine } from "../chart/engine.ts";
import type { AnalysisRecord } from "../chart/record.ts";
import type { ModelScores } from "../model/tagger.ts";
import type { Constraints, ParsedSentence } from "../syntax/analysis.ts";
import { InputError } from "../syntax/input_error.ts";
import { searchWithConstraints } from "./constrained_search.ts";
import { findViolatedConstraints } from "./constraint_violations.ts";
import { findWordChanges } from "./readings.ts";
import { findContradiction } from "./validate_constraints.ts";

/** The `code` of the `InputError` for a constrained search that exceeds its limit. */
export const SEARCH_LIMIT_CODE = "search-limit";

/** How many extra readings are built, to test whether their Penn trees have the brackets. */
const EXTRA_READING_COUNT = 10;

/**
 * Finds the best complete parses that obey constraints.
 *
 * The chart can force only a phrase of the derivation. A Penn tree has other brackets too, since it
 * moves punctuation and a rule's `penn` cell may add or regroup brackets. So brackets are first
 * ignored, then applied loosely, and then forced, until the best readings obey them.
 * @param engine The grammar and settings.
 * @param scores The model's scores for the sentence.
 * @param constraints Validated constraints.
 * @param count The maximum number of readings.
 * @param buildSentence Converts a record to a sentence.
 * @returns The readings, best first. The first does not depend on `count`.
 * @throws {InputError} If the search exceeds its limit on item pairs before it finds a reading.
 */
export function findConstrainedReadings(
  engine: Engine,
  scores: ModelScores,
  constraints: Constraints,
  count: number,
  buildSentence: (record: AnalysisRecord) => ParsedSentence,
): ParsedSentence[] {
  if (findContradiction(constraints, engine.grammar)) return [];
  const hasBrackets = Boolean(constraints.brackets?.length);
  const collectReadings = (nBest: number): ParsedSentence[] => {
    const forced = { constraints, nBest, hasLooseBrackets: false };
    const oversampled = { ...forced, nBest: nBest + EXTRA_READING_COUNT };
    const queries = !hasBrackets ? [forced] : [
      { ...oversampled, constraints: { ...constraints, brackets: [] } },
      { ...oversampled, hasLooseBrackets: true },
      forced,
    ];
    const readings: ParsedSentence[] = [];
    let lastLimit: string | undefined;
    for (const query of queries) {
      const isExhaustive = readings.length === 0;
      const { records, limit } = searchWithConstraints(engine, scores, { ...query, isExhaustive });
      const candidates = records.map(buildSentence);
      const obeying = candidates.filter((reading) =>
        query === forced ||
        findViolatedConstraints(engine.grammar, reading, constraints).brackets.length === 0
      );
      readings.push(...obeying);
      lastLimit = limit;
      // A stricter query can find a rejected reading again with other brackets, but nothing better.
      const areBestObeying = obeying.length >= nBest &&
        obeying[nBest - 1] === candidates[nBest - 1];
      if (areBestObeying || (records.length === 0 && !limit)) break;
    }
    if (readings.length > 0 || !lastLimit) return readings.sort((a, b) => b.score - a.score);
    const reason = `constrained search exceeded its limit before it found a parse: ${lastLimit}`;
    throw new InputError(reason, undefined, { code: SEARCH_LIMIT_CODE });
  };
  if (!hasBrackets) return collectReadings(count);

  // The queries that run depend on `nBest`, so the first reading has a search of its own.
  const distinct = collectReadings(1).slice(0, 1);
  if (count === 1 || distinct.length === 0) return distinct;
  for (const reading of collectReadings(count)) {
    if (distinct.length === count || reading.score > distinct[0].score) continue;
    if (distinct.every((other) => findWordChanges(other, reading).length > 0)) {
      distinct.push(reading);
    }
  }
  return distinct;
}
