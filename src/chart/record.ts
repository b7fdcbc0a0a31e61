/**
 * An analysis packed into integer arrays, which outlive the chart and are cheap to send between
 * threads. Only this module knows the layout: other modules use its accessors.
 */
import type { Rule } from "../grammar/rule.ts";
import type { ParseStatus } from "../syntax/analysis.ts";

/** One analysis of a sentence. Costs are integers, in units of `1 / COST_SCALE` nats. */
export interface AnalysisRecord {
  parse: ParseStatus;
  cost: number;
  /** Describes the resource limit that the search reached, if any. */
  limit?: string;
  /** The FEATS of each word, if the tags came from the input. */
  feats?: readonly string[];
  /** `WORD_SIZE` integers per word: XPOS index, UPOS index, head id, relation index, rule index. */
  words: number[];
  /** `STEP_SIZE` integers per derivation node, in post-order: a `RecordedStep` in field order. */
  steps: number[];
}

/** One node of a recorded derivation. `skipped` and `unattached` are words outside any phrase. */
export type RecordedStep =
  | { kind: "word"; terminalIndex: number; readingIndex: number; cost: number }
  | { kind: "skipped" | "unattached"; cost: number }
  | {
    kind: "rule";
    ruleIndex: number;
    attachmentCost: number;
    relationCost: number;
    preferenceCost: number;
    clashCount: number;
  };

/** The arc that attaches a word. `headId` counts from 1, and is 0 for the root. */
export interface RecordedArc {
  headId: number;
  relationIndex: number;
  ruleIndex: number;
}

/** Rule indices of words that no rule attaches: the root, skipped words and fallback chunks. */
export const NO_RULE = -1, SKIP_RULE = -2, FALLBACK_RULE = -3;

/** Indices of the relations that every grammar lists first. */
export const ROOT_RELATION = 0, DEP_RELATION = 1, PUNCT_RELATION = 2;

const WORD_SIZE = 5, STEP_SIZE = 5;
const XPOS = 0, UPOS = 1, HEAD = 2, RELATION = 3, RULE = 4;

/**
 * Allocates a record with no steps, for `setTags`, `setArc` and `appendStep` to fill.
 * @param wordCount The length of the sentence.
 * @param parse The initial status.
 * @returns A record of cost 0.
 */
export function allocateRecord(wordCount: number, parse: ParseStatus): AnalysisRecord {
  return { parse, cost: 0, words: new Array(wordCount * WORD_SIZE).fill(0), steps: [] };
}

/**
 * @param record An analysis.
 * @returns The length of its sentence.
 */
export function getWordCount(record: AnalysisRecord): number {
  return record.words.length / WORD_SIZE;
}

/**
 * @param record An analysis.
 * @param wordIndex A word, counted from 0.
 * @returns The index of the word's tag in `labels.xpos`.
 */
export function getXposIndex(record: AnalysisRecord, wordIndex: number): number {
  return record.words[wordIndex * WORD_SIZE + XPOS];
}

/**
 * @param record An analysis.
 * @param wordIndex A word, counted from 0.
 * @returns The index of the word's tag in `labels.upos`.
 */
export function getUposIndex(record: AnalysisRecord, wordIndex: number): number {
  return record.words[wordIndex * WORD_SIZE + UPOS];
}

/**
 * @param record An analysis.
 * @param wordIndex A word, counted from 0.
 * @returns The id of the word's head, counted from 1, or 0 for the root.
 */
export function getHeadId(record: AnalysisRecord, wordIndex: number): number {
  return record.words[wordIndex * WORD_SIZE + HEAD];
}

/**
 * @param record An analysis.
 * @param wordIndex A word, counted from 0.
 * @returns The index of the word's relation in `grammar.relations`.
 */
export function getRelationIndex(record: AnalysisRecord, wordIndex: number): number {
  return record.words[wordIndex * WORD_SIZE + RELATION];
}

/**
 * @param record An analysis.
 * @param wordIndex A word, counted from 0.
 * @returns The index of the rule that attached the word, `NO_RULE`, `SKIP_RULE` or `FALLBACK_RULE`.
 */
export function getRuleIndex(record: AnalysisRecord, wordIndex: number): number {
  return record.words[wordIndex * WORD_SIZE + RULE];
}

/**
 * @param record An analysis.
 * @param wordIndex A word, counted from 0.
 * @param rules The grammar's rules.
 * @returns The id of the rule that attached the word, `skip`, `fallback`, or `""` for the root.
 */
export function getRuleId(
  record: AnalysisRecord,
  wordIndex: number,
  rules: readonly Rule[],
): string {
  const ruleIndex = getRuleIndex(record, wordIndex);
  if (ruleIndex >= 0) return rules[ruleIndex].id;
  return ruleIndex === SKIP_RULE ? "skip" : ruleIndex === FALLBACK_RULE ? "fallback" : "";
}

/**
 * Sets the tags of a word.
 * @param record The record to modify.
 * @param wordIndex A word, counted from 0.
 * @param xpos An index in `labels.xpos`.
 * @param upos An index in `labels.upos`.
 */
export function setTags(
  record: AnalysisRecord,
  wordIndex: number,
  xpos: number,
  upos: number,
): void {
  record.words[wordIndex * WORD_SIZE + XPOS] = xpos;
  record.words[wordIndex * WORD_SIZE + UPOS] = upos;
}

/**
 * Sets the arc that attaches a word.
 * @param record The record to modify.
 * @param wordIndex A word, counted from 0.
 * @param arc Its head, relation and rule.
 */
export function setArc(record: AnalysisRecord, wordIndex: number, arc: RecordedArc): void {
  record.words[wordIndex * WORD_SIZE + HEAD] = arc.headId;
  record.words[wordIndex * WORD_SIZE + RELATION] = arc.relationIndex;
  record.words[wordIndex * WORD_SIZE + RULE] = arc.ruleIndex;
}

/**
 * Appends a derivation node.
 * @param record The record to modify.
 * @param step The next node in post-order.
 */
export function appendStep({ steps }: AnalysisRecord, step: RecordedStep): void {
  if (step.kind === "rule") {
    const { ruleIndex, attachmentCost, relationCost, preferenceCost, clashCount } = step;
    steps.push(ruleIndex, attachmentCost, relationCost, preferenceCost, clashCount);
  } else if (step.kind === "word") {
    steps.push(NO_RULE, step.terminalIndex, step.readingIndex, step.cost, 0);
  } else steps.push(step.kind === "skipped" ? SKIP_RULE : FALLBACK_RULE, 0, 0, step.cost, 0);
}

/**
 * Unpacks a derivation.
 * @param record An analysis.
 * @returns Its nodes in post-order: left to right, children first.
 */
export function readSteps({ steps }: AnalysisRecord): RecordedStep[] {
  const unpacked: RecordedStep[] = [];
  for (let offset = 0; offset < steps.length; offset += STEP_SIZE) {
    const ruleIndex = steps[offset];
    if (ruleIndex >= 0) {
      unpacked.push({
        kind: "rule",
        ruleIndex,
        attachmentCost: steps[offset + 1],
        relationCost: steps[offset + 2],
        preferenceCost: steps[offset + 3],
        clashCount: steps[offset + 4],
      });
      continue;
    }
    const terminalIndex = steps[offset + 1], readingIndex = steps[offset + 2];
    const cost = steps[offset + 3];
    if (ruleIndex === NO_RULE) unpacked.push({ kind: "word", terminalIndex, readingIndex, cost });
    else unpacked.push({ kind: ruleIndex === SKIP_RULE ? "skipped" : "unattached", cost });
  }
  return unpacked;
}

/**
 * @param record An analysis.
 * @returns A string that is equal for analyses with the same tags, heads and relations.
 */
export function getAnalysisKey({ words }: AnalysisRecord): string {
  return words.filter((_, offset) => offset % WORD_SIZE !== RULE).join();
}

/**
 * Joins the records of consecutive parts of a sentence. The first part's root heads the others.
 * @param parts One record for each part, in order.
 * @param limit The message that says why the sentence was split.
 * @returns A `fragments` record of the whole sentence.
 */
export function joinRecords(parts: readonly AnalysisRecord[], limit: string): AnalysisRecord {
  const totalWordCount = parts.reduce((sum, part) => sum + getWordCount(part), 0);
  const joined = allocateRecord(totalWordCount, "fragments");
  joined.limit = limit;
  if (parts.some((part) => part.feats)) {
    joined.feats = parts.flatMap((part) => part.feats ?? Array(getWordCount(part)).fill("_"));
  }
  let rootId = 0, partStart = 0;
  for (const part of parts) {
    const ruleIndices = Array.from({ length: getWordCount(part) }, (_, i) => getRuleIndex(part, i));
    const firstParsed = ruleIndices.findIndex((ruleIndex) => ruleIndex !== SKIP_RULE);
    const lastParsed = ruleIndices.findLastIndex((ruleIndex) => ruleIndex !== SKIP_RULE);
    ruleIndices.forEach((ruleIndex, i) => {
      let arc = { headId: getHeadId(part, i), relationIndex: getRelationIndex(part, i), ruleIndex };
      // Words skipped at either end of a part are in no phrase, like those that the fallback joins.
      const isUnattached = ruleIndex === FALLBACK_RULE || i < firstParsed || i > lastParsed;
      if (isUnattached && partStart > 0) arc.headId = rootId;
      else if (arc.headId > 0) arc.headId += partStart;
      else if (rootId === 0) rootId = partStart + i + 1;
      else arc = { headId: rootId, relationIndex: DEP_RELATION, ruleIndex: FALLBACK_RULE };
      setTags(joined, partStart + i, getXposIndex(part, i), getUposIndex(part, i));
      setArc(joined, partStart + i, arc);
    });
    for (const value of part.steps) joined.steps.push(value);
    joined.cost += part.cost;
    partStart += ruleIndices.length;
  }
  return joined;
}
