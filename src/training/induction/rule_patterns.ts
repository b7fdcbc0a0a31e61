/** Generalizes a treebank's attachments to a limited number of rules. */
import { groupBy } from "../../syntax/group_by.ts";
import type { Attachment } from "./binarize.ts";

/** A binary rule, with the attachments that it accounts for. Lists are most frequent first. */
export interface RulePattern {
  parentCategory: string;
  headCategory: string;
  dependentCategories: string[];
  relations: string[];
  isHeadFirst: boolean;
  /** In the order of `relations`. */
  attachments: Attachment[];
}

/** A rule needs this many attachments. */
const MIN_RULE_COUNT = 2;
/** Of the attachments between two categories, a relation gets its own rule with either of these. */
const MIN_RELATION_FRACTION = 0.08, MIN_RELATION_COUNT = 25;
/** A pair of categories gets its own rules if it has this fraction of the mean count per rule. */
const MIN_PAIR_FRACTION = 1 / 8;

/**
 * Selects rules for a treebank's attachments. Each frequent pair of categories gets a rule for
 * each of its main relations. Rare dependents with the same head and relation share a rule.
 * Few rules fit any one pair, which keeps the grammar readable and the chart small.
 *
 * @returns At most `maxCount` patterns, most frequent first.
 */
export function selectRulePatterns(attachments: Attachment[], maxCount: number): RulePattern[] {
  const minPairCount = Math.max(MIN_RULE_COUNT, MIN_PAIR_FRACTION * attachments.length / maxCount);
  const getHeadKey = (a: Attachment): string =>
    `${a.parentCategory} ${a.headCategory} ${a.isHeadFirst}`;
  const groups: Attachment[][] = [], rarePairs: Attachment[][] = [];
  for (const pair of groupByFrequency(attachments, (a) => getHeadKey(a) + a.dependentCategory)) {
    const [main, ...others] = groupByFrequency(pair, ({ relation }) => relation);
    const minRelationCount = Math.min(MIN_RELATION_FRACTION * pair.length, MIN_RELATION_COUNT);
    const minCount = Math.max(minPairCount, minRelationCount);
    const merged = [main, ...others.filter(({ length }) => length < minCount)].flat();
    (pair.length >= minPairCount ? groups : rarePairs).push(merged);
    groups.push(...others.filter(({ length }) => length >= minCount));
  }
  const shared = groupByFrequency(rarePairs, ([first]) => getHeadKey(first) + first.relation);
  return [...groups, ...shared.map((pairs) => pairs.flat())]
    .filter(({ length }) => length >= MIN_RULE_COUNT)
    .sort((a, b) => b.length - a.length).slice(0, maxCount).map(createPattern);
}

/**
 * Removes the categories and patterns that no derivation of a whole sentence can use.
 *
 * @param patterns The binary rules.
 * @param wordCategories The categories of one-word phrases.
 * @param rootCategories The categories of whole sentences.
 * @returns The remaining patterns, and the categories that they use.
 */
export function removeUselessPatterns(
  patterns: readonly RulePattern[],
  wordCategories: ReadonlySet<string>,
  rootCategories: readonly string[],
): { patterns: RulePattern[]; categories: Set<string> } {
  const productive = new Set(wordCategories);
  const isProductive = ({ headCategory, dependentCategories }: RulePattern): boolean =>
    productive.has(headCategory) && dependentCategories.some((name) => productive.has(name));
  for (let size = 0; size < productive.size;) {
    size = productive.size;
    for (const { parentCategory } of patterns.filter(isProductive)) productive.add(parentCategory);
  }
  const usable = patterns.filter(isProductive).map(({ attachments }) =>
    createPattern(attachments.filter(({ dependentCategory }) => productive.has(dependentCategory)))
  );
  // Iterating over a set also visits the items that are added meanwhile.
  const reachable = new Set(rootCategories.filter((name) => productive.has(name)));
  for (const category of reachable) {
    for (const pattern of usable.filter(({ parentCategory }) => parentCategory === category)) {
      for (const child of [pattern.headCategory, ...pattern.dependentCategories]) {
        reachable.add(child);
      }
    }
  }
  return {
    patterns: usable.filter(({ parentCategory }) => reachable.has(parentCategory)),
    categories: reachable,
  };
}

/** Groups items by a key, largest group first. */
export function groupByFrequency<T>(items: readonly T[], getKey: (item: T) => string): T[][] {
  return [...groupBy(items, getKey).values()].sort((a, b) => b.length - a.length);
}

function createPattern(unordered: Attachment[]): RulePattern {
  const attachments = groupByFrequency(unordered, ({ relation }) => relation).flat();
  const listValues = (key: "dependentCategory" | "relation"): string[] =>
    groupByFrequency(attachments, (attachment) => attachment[key]).map(([first]) => first[key]);
  const { parentCategory, headCategory, isHeadFirst } = attachments[0];
  return {
    parentCategory,
    headCategory,
    dependentCategories: listValues("dependentCategory"),
    relations: listValues("relation"),
    isHeadFirst,
    attachments,
  };
}
