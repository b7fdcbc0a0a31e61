/** Turns complement counts into rows of the valency sheet. */
import type { ComplementCounts, PatternCounts } from "./complement_counts.ts";

/** A row of `valency.csv`. */
export interface ValencyRow {
  lemma: string;
  tags: string;
  entry: string;
  count: number;
  /** The share of each pattern, as the evidence for `entry`. */
  note: string;
}

/** A lemma with fewer occurrences gets no row. */
const MIN_COUNT = 5;
/** From this many occurrences, a lemma is denied the clausal frames that were not observed. */
const MIN_COUNT_FOR_FRAMES = 20;
/** Added to a pattern's count, so that its absence from a small sample proves less. */
const SMOOTHING = 0.3;

/** The value of `frame` that each pattern gives a verb, if the pattern is attested. */
const VERB_FRAMES: Record<string, string> = {
  "that-clause": "that-taking",
  "bare clause": "that-taking",
  "question": "questioning",
  "infinitive": "subject-control",
  "object and infinitive": "object-control",
  "participle": "gerund-taking",
};

const ADJECTIVE_FRAMES: Record<string, string> = {
  "clause": "that-taking",
  "infinitive": "subject-control",
};

const MARK_DERIVERS: Record<string, (counts: PatternCounts) => string[]> = {
  VERB: deriveVerbMarks,
  ADJ: deriveAdjectiveMarks,
  NOUN: deriveNounMarks,
};

/**
 * Derives the valency sheet.
 *
 * @param counts The result of `countComplements` over a corpus.
 * @returns A row for each lemma that the counts restrict: verbs, adjectives, then nouns.
 */
export function deriveValencyRows(counts: ComplementCounts): ValencyRow[] {
  const keys = [...counts.keys()].sort();
  return Object.entries(MARK_DERIVERS).flatMap(([upos, deriveMarks]) =>
    keys.filter((key) => key.startsWith(`${upos} `)).flatMap((key) => {
      const patternCounts = counts.get(key)!;
      const marks = patternCounts.total < MIN_COUNT ? [] : deriveMarks(patternCounts);
      return marks.length === 0 ? [] : {
        lemma: key.slice(upos.length + 1),
        tags: upos === "NOUN" ? "NN" : upos,
        entry: `[${marks.join(" ")}]`,
        count: patternCounts.total,
        note: formatShares(patternCounts),
      };
    })
  );
}

/** Whether the smoothed share of `pattern` is below `maxShare`. Annotation errors keep it above 0. */
function isRare(counts: PatternCounts, pattern: string, maxShare: number): boolean {
  return ((counts[pattern] ?? 0) + SMOOTHING) / (counts.total + 1) < maxShare;
}

/** Whether `pattern` occurs too often to be an annotation error. */
function isAttested(counts: PatternCounts, pattern: string): boolean {
  const count = counts[pattern] ?? 0, share = count / counts.total;
  return share >= 0.03 || (count >= 2 && share >= 0.012) || (count >= 15 && share >= 0.004);
}

function deriveVerbMarks(counts: PatternCounts): string[] {
  const { total, object = 0, passive = 0, "object alone": objectAlone = 0 } = counts;
  const marks: string[] = [];
  const isIntransitive = isRare(counts, "object", 0.08);
  if (isIntransitive) marks.push("-transitive");
  // Of a verb that seldom has an object, a few passives are more likely errors than evidence.
  const maxPassiveShare = object / total < 0.3 && passive < 25 ? 0.02 : 0.004;
  if (isIntransitive || isRare(counts, "passive", maxPassiveShare)) marks.push("+active-only");
  const activeObjectCount = object - passive;
  if (isRare(counts, "no object", 0.04)) {
    const needsOblique = object / total > 0.9 && (objectAlone + 1) / (activeObjectCount + 1) < 0.08;
    marks.push(needsOblique ? "+missing-object|missing-oblique" : "+missing-object");
  } else if (isRare(counts, "no complement", 0.015)) marks.push("+missing-complement");
  if (isAttested(counts, "two objects")) marks.push("+ditransitive");
  // A verb such as "make" takes an infinitive with "to" only as a passive, which has no object.
  const frames = isAttested(counts, "object and infinitive")
    ? VERB_FRAMES
    : { ...VERB_FRAMES, "passive and infinitive": "subject-control" };
  return [...marks, ...deriveFrameMarks(counts, frames)];
}

function deriveAdjectiveMarks(counts: PatternCounts): string[] {
  if (counts.total < MIN_COUNT_FOR_FRAMES) return [];
  const marks: string[] = [];
  if (isRare(counts, "no complement", 0.03)) marks.push("+missing-complement");
  if (!isAttested(counts, "subject clause") && !isRare(counts, "infinitive", 0.1)) {
    marks.push("+personal");
  }
  return [...marks, ...deriveFrameMarks(counts, ADJECTIVE_FRAMES)];
}

/** Sets the attribute `frame`, which replaces the terminal's value `unlisted`. */
function deriveFrameMarks(counts: PatternCounts, frames: Record<string, string>): string[] {
  if (counts.total < MIN_COUNT_FOR_FRAMES) return [];
  const attested = Object.keys(frames).filter((pattern) => isAttested(counts, pattern));
  const values = [...new Set(attested.map((pattern) => frames[pattern]))];
  return [values.length > 0 ? `+${values.join("|")}` : "-frame"];
}

function deriveNounMarks(counts: PatternCounts): string[] {
  return counts.total >= 15 && isRare(counts, "no determiner", 0.045) ? ["+countable"] : [];
}

/** Lists the patterns with a share of at least 1%, the most frequent first. */
function formatShares({ total, ...patternCounts }: PatternCounts): string {
  return Object.entries(patternCounts).filter(([, count]) => count / total >= 0.01)
    .sort((a, b) => b[1] - a[1])
    .map(([pattern, count]) => `${pattern} ${Math.round(100 * count / total)}%`).join("; ");
}
