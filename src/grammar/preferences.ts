/** The preferences sheet: rule weights that apply only when a condition on the context holds. */
import { groupBy } from "../syntax/group_by.ts";
import { InputError } from "../syntax/input_error.ts";
import { toWordKey } from "../syntax/word_key.ts";
import { findIntendedName } from "./misspelling.ts";
import type { Rule } from "./rule.ts";
import { COST_SCALE, isOff, mapRows, parseCost, type Row, splitList } from "./sheets/sheets.ts";
import { createUnknownNameError } from "./unknown_name.ts";

/** Conditions on one word. Each names the word's role in a step, and the property that is read. */
export const WORD_CONDITIONS = [
  "head tag",
  "head word",
  "head ending",
  "dependent tag",
  "dependent word",
  "dependent ending",
  "first tag",
  "first word",
  "tag before",
  "tag after",
  "tag left of the join",
  "tag right of the join",
] as const;
export type WordCondition = typeof WORD_CONDITIONS[number];

const HEAD_TAG = WORD_CONDITIONS.indexOf("head tag");
const HEAD_WORD = WORD_CONDITIONS.indexOf("head word");
const HEAD_ENDING = WORD_CONDITIONS.indexOf("head ending");
const DEPENDENT_TAG = WORD_CONDITIONS.indexOf("dependent tag");
const DEPENDENT_WORD = WORD_CONDITIONS.indexOf("dependent word");
const DEPENDENT_ENDING = WORD_CONDITIONS.indexOf("dependent ending");
const FIRST_TAG = WORD_CONDITIONS.indexOf("first tag");
const FIRST_WORD = WORD_CONDITIONS.indexOf("first word");
const TAG_BEFORE = WORD_CONDITIONS.indexOf("tag before");
const TAG_AFTER = WORD_CONDITIONS.indexOf("tag after");
const TAG_LEFT_OF_JOIN = WORD_CONDITIONS.indexOf("tag left of the join");
const TAG_RIGHT_OF_JOIN = WORD_CONDITIONS.indexOf("tag right of the join");
const WORD_STRIDE = WORD_CONDITIONS.length;

/** The values of the `when` column. */
const PREFERENCE_CONDITIONS: readonly string[] = [
  "always",
  "distance",
  "length",
  ...WORD_CONDITIONS,
];

/** The tag of the positions before and after the sentence. */
export const BOUNDARY_TAG = "none";
/** A word's ending is this many characters. */
const ENDING_LENGTH = 2;
/** The small weights that apply to one step seldom add up to more than this. */
const COMBINED_BONUS = 5 * COST_SCALE;
const BUCKET_UPPER_BOUNDS = [1, 2, 3, 4, 6, 9, 14, 24];
const BUCKET_NAMES = ["1", "2", "3", "4", "5 to 6", "7 to 9", "10 to 14", "15 to 24", "25 or more"];
const MAX_BUCKETED_SIZE = BUCKET_UPPER_BOUNDS.at(-1)! + 1;

/** The words that a phrase covers, and its head. */
export interface HeadedSpan {
  start: number;
  end: number;
  head: number;
}

/** A `when` with a `value`, and where its costs start in `PreferenceTable.costs`. */
export interface PreferenceCondition {
  when: string;
  value: string;
  offset: number;
}

/**
 * @param when A condition on one word.
 * @param wordKey The word, as `toWordKey` normalizes it.
 * @param tag The word's tag.
 * @returns The `value` for which the condition holds.
 */
export function getConditionValue(when: WordCondition, wordKey: string, tag: string): string {
  if (when.endsWith("word")) return wordKey;
  return when.endsWith("ending") ? [...wordKey].slice(-ENDING_LENGTH).join("") : tag;
}

/**
 * @param when A condition.
 * @returns Whether its `value` is a list of words or tags, any of which satisfies it.
 */
export function acceptsValueList(when: string): boolean {
  return WORD_CONDITIONS.includes(when as WordCondition);
}

/**
 * Preference costs as a matrix with one row per condition, such as "head tag = NN", and one column
 * per rule: `costs[offset + rule.index]`. The row at offset 0 is all zeros, and stands for every
 * condition that the sheet does not name.
 */
export class PreferenceTable {
  readonly costs: Int32Array;
  readonly conditions: PreferenceCondition[] = [];
  readonly alwaysOffset: number;
  /** The most that pruning expects the rows to subtract from the cost of one binary step. */
  maxBinaryBonus: number;
  readonly #ruleCount: number;
  /** For each `when`, the offset of each `value`. */
  readonly #offsets = new Map(
    PREFERENCE_CONDITIONS.map((when) => [when, new Map<string, number>()]),
  );
  /** Offsets by distance or length in words. */
  readonly #distanceOffsets: number[];
  readonly #lengthOffsets: number[];

  /**
   * @param rows The sheet. A row's `rule` is a rule id or a group.
   * @param rules The grammar's rules.
   */
  constructor(rows: readonly Row<"preferences">[], rules: readonly Rule[]) {
    this.#ruleCount = rules.length;
    this.alwaysOffset = this.#addCondition("always", "");
    this.#distanceOffsets = this.#addSizeConditions("distance");
    this.#lengthOffsets = this.#addSizeConditions("length");
    const resolveRules = createRuleResolver(rows, rules);
    const entries = mapRows(rows, (row) => {
      const when = (row.when ?? "").toLowerCase(), cell = row.value ?? "";
      const values = acceptsValueList(when) && cell ? splitList(cell) : [cell];
      const offsets = values.map((value) => this.#addCondition(when, parseValue(row, when, value)));
      const targets = isOff(row.weight) ? [] : resolveRules(row);
      return { offsets: new Set(offsets), targets, cost: parseCost(row.weight) };
    });
    this.maxBinaryBonus = entries.filter(({ targets }) => targets.some((rule) => rule.isBinary))
      .reduce((max, { cost }) => Math.max(max, -cost), COMBINED_BONUS);
    this.costs = new Int32Array((this.conditions.length + 1) * rules.length);
    for (const { offsets, targets, cost } of entries) {
      for (const offset of offsets) {
        for (const { index } of targets) this.costs[offset + index] += cost;
      }
    }
  }

  /**
   * @param words A sentence's words.
   * @param tags Each word's most likely tag.
   * @returns For the position before the sentence, each word, and the position after the sentence,
   *   the offset of each of `WORD_CONDITIONS`.
   */
  getWordOffsets(words: readonly string[], tags: readonly string[]): number[] {
    const offsets: number[] = [];
    for (let index = -1; index <= words.length; index++) {
      const wordKey = toWordKey(words[index] ?? ""),
        tag = tags[index]?.toUpperCase() ?? BOUNDARY_TAG;
      for (const when of WORD_CONDITIONS) {
        const byValue = this.#offsets.get(when)!;
        offsets.push(byValue.size && (byValue.get(getConditionValue(when, wordKey, tag)) ?? 0));
      }
    }
    return offsets;
  }

  /**
   * Finds the conditions that hold for any rule on the given children.
   *
   * @param wordOffsets The result of `getWordOffsets` for the sentence.
   * @param head The head child.
   * @param dependent The other child of a binary rule.
   * @param output A buffer that receives the offsets of the conditions that the sheet names.
   * @returns The number of offsets written.
   */
  collectActiveOffsets(
    wordOffsets: number[],
    head: HeadedSpan,
    dependent: HeadedSpan | undefined,
    output: number[],
  ): number {
    // An offset of 0 is written, and then overwritten because `count` does not advance.
    let count = 0;
    const other = dependent ?? head;
    const headWord = getWordBase(head.head), firstWord = getWordBase(other.start);
    const wordBefore = getWordBase(Math.min(head.start, other.start) - 1);
    const wordAfter = getWordBase(Math.max(head.end, other.end));
    output[count++] = this.alwaysOffset;
    if ((output[count] = wordOffsets[headWord + HEAD_TAG])) count++;
    if ((output[count] = wordOffsets[headWord + HEAD_WORD])) count++;
    if ((output[count] = wordOffsets[headWord + HEAD_ENDING])) count++;
    if ((output[count] = wordOffsets[firstWord + FIRST_TAG])) count++;
    if ((output[count] = wordOffsets[wordBefore + TAG_BEFORE])) count++;
    if ((output[count] = wordOffsets[wordAfter + TAG_AFTER])) count++;
    if (!dependent) return count;
    const dependentWord = getWordBase(dependent.head);
    const rightOfJoin = getWordBase(Math.max(head.start, dependent.start));
    if ((output[count] = wordOffsets[dependentWord + DEPENDENT_TAG])) count++;
    if ((output[count] = wordOffsets[dependentWord + DEPENDENT_WORD])) count++;
    if ((output[count] = wordOffsets[dependentWord + DEPENDENT_ENDING])) count++;
    if ((output[count] = wordOffsets[firstWord + FIRST_WORD])) count++;
    if ((output[count] = wordOffsets[rightOfJoin - WORD_STRIDE + TAG_LEFT_OF_JOIN])) count++;
    if ((output[count] = wordOffsets[rightOfJoin + TAG_RIGHT_OF_JOIN])) count++;
    const distance = Math.abs(head.head - dependent.head), length = dependent.end - dependent.start;
    output[count++] = this.#distanceOffsets[Math.min(distance, MAX_BUCKETED_SIZE)];
    output[count++] = this.#lengthOffsets[Math.min(length, MAX_BUCKETED_SIZE)];
    return count;
  }

  #addCondition(when: string, value: string): number {
    const byValue = this.#offsets.get(when)!;
    if (!byValue.has(value)) {
      const offset = (this.conditions.length + 1) * this.#ruleCount;
      byValue.set(value, offset);
      this.conditions.push({ when, value, offset });
    }
    return byValue.get(value)!;
  }

  #addSizeConditions(when: "distance" | "length"): number[] {
    return Array.from({ length: MAX_BUCKETED_SIZE + 1 }, (_, size) => {
      const bucket = BUCKET_UPPER_BOUNDS.filter((bound) => size > bound).length;
      return this.#addCondition(when, BUCKET_NAMES[bucket]);
    });
  }
}

/** Returns where a word's offsets start in the result of `getWordOffsets`. */
function getWordBase(wordIndex: number): number {
  return (wordIndex + 1) * WORD_STRIDE;
}

/** Validates one value of a row's condition, and returns its lookup key. */
function parseValue(row: Row<"preferences">, when: string, value: string): string {
  if (!PREFERENCE_CONDITIONS.includes(when)) {
    throw new InputError(
      `unknown condition "${row.when}": expected ${PREFERENCE_CONDITIONS.join(", ")}`,
    );
  }
  if ((when === "distance" || when === "length") && !BUCKET_NAMES.includes(value)) {
    throw new InputError(`unknown ${when} "${value}": expected ${BUCKET_NAMES.join(", ")}`);
  }
  if (when === "always" && value) {
    throw new InputError(`the condition "always" takes no value: received "${value}"`);
  }
  if (when !== "always" && !value) throw new InputError(`the condition "${when}" needs a value`);
  // Tags match in any letter case, as they do in the terminals sheet.
  const isTag = when.includes("tag") && value !== BOUNDARY_TAG;
  const key = isTag ? value.toUpperCase() : toWordKey(value);
  if (when.endsWith("ending") && [...key].length > ENDING_LENGTH) {
    throw new InputError(`an ending has at most ${ENDING_LENGTH} characters: received "${value}"`);
  }
  return key;
}

/**
 * Creates a function that returns the rules that a row applies to. A row for a deleted rule applies
 * to none. A name is an error if it is a misspelling of a rule that has no row in the same file.
 */
function createRuleResolver(
  rows: readonly Row<"preferences">[],
  rules: readonly Rule[],
): (row: Row<"preferences">) => readonly Rule[] {
  const rulesByName = groupBy(rules.filter(({ group }) => group), ({ group }) => group);
  for (const rule of rules) rulesByName.set(rule.id, [rule]);
  const definedNames = [...rulesByName.keys()], deletedNames = new Set([""]);
  return ({ rule: name = "", place }) => {
    if (rulesByName.has(name) || deletedNames.has(name)) return rulesByName.get(name) ?? [];
    const namesInFile = new Set(
      rows.filter((row) => row.place?.file === place?.file).map((row) => row.rule),
    );
    const candidates = definedNames.filter((candidate) => !namesInFile.has(candidate));
    if (findIntendedName(name, candidates)) {
      throw createUnknownNameError("rule", name, candidates, "no rule or group has this name");
    }
    deletedNames.add(name);
    return [];
  };
}
