/** Groups arc rows, and counts the errors of each group. */
import { OptionTypes, validateArgument } from "../../syntax/options.ts";
import { toPercent } from "../metrics/count.ts";
import type { ArcRow } from "./analyse_errors.ts";
import { type Cause, CAUSES } from "./causes.ts";
import { countOccurrences, ROWS_TYPE } from "./grouping.ts";
import { groupBy } from "../../syntax/group_by.ts";
import { OUTWEIGHED_BY, type OutweighedBy } from "./margins.ts";

/** The fields that rows can be grouped by, with their column titles. */
export const GROUPING_LABELS = {
  treebank: "Treebank",
  relation: "Relation",
  universalRelation: "Universal relation",
  predictedRelation: "Predicted relation",
  tag: "Tag",
  headTag: "Head tag",
  arcLength: "Arc length",
  sentenceLength: "Sentence length",
  rule: "Rule",
  parse: "Parse",
  text: "Word",
  lemma: "Lemma",
} as const;

/** A field, or a function that names a row's group. */
export type Grouping<Row = ArcRow> = keyof typeof GROUPING_LABELS | ((row: Row) => string);

/** A cause, with `outweighed` split by who decided. */
export type DetailedCause = Exclude<Cause, "outweighed"> | `outweighed by ${OutweighedBy}`;

/** The errors of one group of arcs, with a count for each cause and each part of `outweighed`. */
export interface BreakdownRow extends Record<Cause | DetailedCause, number> {
  group: string;
  words: number;
  /** Words with a wrong head or relation. The four causes sum to this. */
  errors: number;
  uas: number;
  las: number;
}

/** A gold relation and a different predicted one, both without subtype. */
export interface Confusion {
  relation: string;
  predictedRelation: string;
  count: number;
  /** How many of those words have the correct head. */
  rightHead: number;
}

/** The smallest length of each bucket. */
const LENGTH_BUCKET_STARTS = {
  arcLength: [0, 1, 2, 3, 4, 7, 11],
  sentenceLength: [1, 6, 11, 21, 31, 41],
};

const GROUPING_TYPE = OptionTypes.anyOf(
  OptionTypes.oneOf(Object.keys(GROUPING_LABELS)),
  OptionTypes.function,
);

/**
 * Groups rows.
 *
 * @param caller The name of the public function, for error messages.
 * @param arcs The rows.
 * @param by A field or a function. Lengths are bucketed, in ascending order.
 * @returns The rows of each group.
 */
export function groupArcs<Row extends ArcRow>(
  caller: string,
  arcs: readonly Row[],
  by: Grouping<Row>,
): Map<string, Row[]> {
  validateArgument(caller, "arcs", arcs, ROWS_TYPE);
  validateArgument(caller, "by", by, GROUPING_TYPE);
  if (typeof by === "function") return groupBy(arcs, (arc) => String(by(arc)));
  if (!isLengthGrouping(by)) return groupBy(arcs, (arc) => arc[by]);
  const sorted = arcs.toSorted((a, b) => a[by] - b[by]);
  return groupBy(sorted, (arc) => getLengthBucket(arc[by], LENGTH_BUCKET_STARTS[by]));
}

/**
 * Computes scores and causes for each group of arcs.
 *
 * @param arcs Rows from `analyseErrors`, or any selection of them.
 * @param by A field or a function.
 * @returns One row per group: lengths in ascending order, others by descending error count.
 */
export function breakdown(arcs: readonly ArcRow[], by: Grouping): BreakdownRow[] {
  const causes = [...CAUSES, ...OUTWEIGHED_BY.map((decider) => `outweighed by ${decider}`)];
  const rows = [...groupArcs("breakdown", arcs, by)].map(([group, members]): BreakdownRow => {
    const words = members.length, errors = members.filter((arc) => arc.fault);
    const counts = countOccurrences<string>(
      errors.flatMap(({ cause, outweighedBy }) => [cause, `outweighed by ${outweighedBy}`]),
    );
    const causeCounts = Object.fromEntries(causes.map((cause) => [cause, counts.get(cause) ?? 0]));
    return {
      group,
      words,
      errors: errors.length,
      uas: toPercent(words - errors.filter((arc) => arc.fault === "head").length, words),
      las: toPercent(words - errors.length, words),
      ...causeCounts as Record<Cause | DetailedCause, number>,
    };
  });
  return isLengthGrouping(by) ? rows : rows.sort((a, b) => b.errors - a.errors);
}

/**
 * Lists the causes that a table or a plot of some rows shows.
 *
 * @param arcs The rows.
 * @returns Causes that partition the errors, or none if the errors have not been diagnosed.
 */
export function listDetailedCauses(arcs: readonly ArcRow[]): DetailedCause[] {
  if (arcs.some((arc) => arc.fault && !arc.cause)) return [];
  const present = OUTWEIGHED_BY.filter((name) => arcs.some((arc) => arc.outweighedBy === name));
  const deciders = present.includes("weights") ? present : ["model", "grammar"] as const;
  return [
    ...CAUSES.filter((cause) => cause !== "outweighed"),
    ...deciders.map((decider) => `outweighed by ${decider}` as const),
  ];
}

/**
 * Counts confused relations. Subtypes are ignored, as in LAS.
 *
 * @param arcs Rows from `analyseErrors`, or any selection of them.
 * @returns Each pair of a gold relation and a different predicted one, by descending count.
 */
export function confusions(arcs: readonly ArcRow[]): Confusion[] {
  validateArgument("confusions", "arcs", arcs, ROWS_TYPE);
  const groups = groupBy(
    arcs.filter((arc) => arc.universalRelation !== arc.predictedUniversalRelation),
    (arc) => `${arc.universalRelation} ${arc.predictedUniversalRelation}`,
  );
  return [...groups.values()].map((members) => ({
    relation: members[0].universalRelation,
    predictedRelation: members[0].predictedUniversalRelation,
    count: members.length,
    rightHead: members.filter((arc) => arc.fault === "relation").length,
  })).sort((a, b) => b.count - a.count);
}

/**
 * @param by A grouping.
 * @returns Whether its groups are length buckets, which have a natural order.
 */
export function isLengthGrouping(by: unknown): by is keyof typeof LENGTH_BUCKET_STARTS {
  return by === "arcLength" || by === "sentenceLength";
}

/**
 * @param by A grouping.
 * @returns Its column title.
 */
export function getGroupingLabel<Row>(by: Grouping<Row>): string {
  return typeof by === "function" ? "Group" : GROUPING_LABELS[by];
}

function getLengthBucket(length: number, starts: number[]): string {
  if (length === 0) return "root";
  const index = starts.findLastIndex((start) => start <= length), min = starts[index];
  if (index === starts.length - 1) return `${min}+`;
  const max = starts[index + 1] - 1;
  return min === max ? `${min}` : `${min}–${max}`;
}
