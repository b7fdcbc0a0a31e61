/** Explains why a rule does not apply to given phrases. */
import {
  applyVariant,
  createParentSign,
  describeMismatch,
  matchesPattern,
  type Sign,
} from "./apply_rule.ts";
import { isSoftTest, passesTest } from "./features.ts";
import type { Grammar } from "./grammar.ts";
import type { ChildPattern, Rule, RuleVariant } from "./rule.ts";

/** The cost of each kind of blocker, in score units. Near misses are ranked by their sum. */
const BLOCKER_COSTS = {
  /** The rule is `off`, or excluded by `without`. */
  off: 0.5,
  /** The rule applies, but an agreement or a soft test fails. */
  clash: 1,
  feature: 1.5,
  gap: 2,
  /** The rule gives a different relation or label from the expected one. */
  result: 4,
  /** The rule's head is on the other side. */
  order: 4,
  category: 4.5,
  /** Other words separate the two phrases. */
  words: 3,
} as const;

/** One reason why a rule does not apply. */
export interface Blocker {
  kind: keyof typeof BLOCKER_COSTS;
  /** For example `the dependent has accusative`. */
  reason: string;
}

/** The result of trying a rule. `parent` is the phrase that it would produce if unblocked. */
export interface RuleAttempt {
  blockers: Blocker[];
  parent: Pick<Sign, "category" | "features">;
}

type ChildRole = "head" | "child" | "dependent";

/** A message lists at most this many of the categories that a rule accepts. */
const MAX_LISTED_CATEGORIES = 6;

/**
 * @param blockers The blockers of one attempt.
 * @returns Their total cost, in score units.
 */
export function sumBlockerCosts(blockers: readonly Blocker[]): number {
  return blockers.reduce((sum, { kind }) => sum + BLOCKER_COSTS[kind], 0);
}

/**
 * Tries the alternatives of a rule on one or two phrases.
 *
 * @param grammar The grammar that contains the rule.
 * @param rule The rule.
 * @param head The phrase to use as its head.
 * @param dependent The phrase to use as the dependent of a binary rule.
 * @returns The attempt with the lowest blocker cost, or `undefined` if both children have the
 * wrong category.
 */
export function tryRule(
  grammar: Grammar,
  rule: Rule,
  head: Sign,
  dependent?: Sign,
): RuleAttempt | undefined {
  const headVariants = rule.variants.filter((variant) => variant.head.category === head.category);
  const variants = headVariants.length > 0
    ? headVariants
    : rule.variants.filter(({ dependents }) => !dependent || dependents.has(dependent.category));
  if (variants.length === 0) return undefined;
  const tryVariant = (variant: RuleVariant): RuleAttempt => {
    const headPatterns = (headVariants.length > 0 ? [variant] : rule.variants).map((v) => v.head);
    const blockers = findChildBlockers(grammar, dependent ? "head" : "child", head, headPatterns);
    if (dependent) {
      const patterns = [...variant.dependents.values()].flat();
      blockers.push(...findChildBlockers(grammar, "dependent", dependent, patterns));
    }
    const application = blockers.length === 0 && applyVariant(grammar, variant, head, dependent);
    if (application) {
      return {
        blockers: application.mismatches.map((mismatch) => ({
          kind: "clash",
          reason: describeMismatch(grammar, mismatch),
        })),
        parent: createParentSign(head, application),
      };
    }
    if (blockers.length === 0) {
      const gapCount = Number(rule.opensGap) + [head, dependent].filter((sign) => sign?.gap).length;
      const reason = gapCount > 1
        ? "it would hold two gaps"
        : `${variant.parent} cannot hold a gap`;
      blockers.push({ kind: "gap", reason });
    }
    return { blockers, parent: { category: variant.parent, features: head.features } };
  };
  // The parser uses the first matching alternative, even if a later one would have fewer blockers.
  const firstMatch = headVariants.find((variant) => matchesPattern(head, variant.head, true));
  const attempts = (firstMatch ? [firstMatch] : variants).map(tryVariant);
  return selectLowestCost(attempts, ({ blockers }) => blockers);
}

/**
 * @param grammar The grammar that defines the features.
 * @param mask A feature mask that is not empty.
 * @returns The names of its features, or the name of an attribute if it has all of its values.
 */
export function listFeatureNames({ features }: Grammar, mask: bigint): string[] {
  const attribute = features.getAttributeName(mask);
  return features.getMask([attribute]) === mask ? [attribute] : features.getNames(mask);
}

function findChildBlockers(
  grammar: Grammar,
  role: ChildRole,
  sign: Sign,
  patterns: ChildPattern[],
): Blocker[] {
  const candidates = patterns.filter(({ category }) => category === sign.category);
  if (candidates.length === 0) {
    const names = [...new Set(patterns.map(({ category }) => category))];
    const expected = names.slice(0, MAX_LISTED_CATEGORIES).join("|") +
      (names.length > MAX_LISTED_CATEGORIES ? "|…" : "");
    return [{ kind: "category", reason: `the ${role} is ${sign.category}, not ${expected}` }];
  }
  const findPatternBlockers = (pattern: ChildPattern): Blocker[] => {
    const blockers = pattern.tests
      .filter((test) => !isSoftTest(test) && !passesTest(sign.features, test))
      .map((test): Blocker => ({
        kind: "feature",
        reason: test.sign === "+"
          ? `the ${role} lacks ${listFeatureNames(grammar, test.mask).join(" or ")}`
          : `the ${role} has ${grammar.features.getNames(sign.features & test.mask).join(" and ")}`,
      }));
    if (matchesPattern(sign, { ...pattern, tests: [] }, role !== "dependent")) return blockers;
    const reason = pattern.slash
      ? `the ${role} lacks a gap for ${pattern.slash}`
      : `the ${role} holds a gap`;
    return [...blockers, { kind: "gap", reason }];
  };
  return selectLowestCost(candidates.map(findPatternBlockers), (blockers) => blockers);
}

function selectLowestCost<T>(candidates: T[], getBlockers: (candidate: T) => Blocker[]): T {
  return candidates.reduce((best, candidate) =>
    sumBlockerCosts(getBlockers(candidate)) < sumBlockerCosts(getBlockers(best)) ? candidate : best
  );
}
