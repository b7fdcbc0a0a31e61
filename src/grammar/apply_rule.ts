/** The semantics of the notation: the result of applying a rule to one or two phrases. */
import { applyFeatureChange, type FeatureChange, isSoftTest, passesTest } from "./features.ts";
import type { Grammar } from "./grammar.ts";
import type { ChildPattern, Rule, RuleVariant } from "./rule.ts";

/** The properties of a phrase that rules can test. `gap` is the rule that opened its gap. */
export interface Sign {
  category: string;
  features: bigint;
  gap: Rule | undefined;
}

/** A failed soft test or agreement. */
export interface FeatureMismatch {
  /** `~` or `~-` for a soft test, and `=` for agreement. */
  sign: "~" | "~-" | "=";
  /** The mask of the soft test, or the head's values of the attribute. */
  expected: bigint;
  /** The features of the tested child, or the dependent's values of the attribute. */
  actual: bigint;
}

/** The result of applying a rule. */
export interface RuleApplication {
  category: string;
  /** The change from the head's features to the parent's. */
  change: FeatureChange;
  gap: Rule | undefined;
  mismatches: FeatureMismatch[];
  /** The child whose gap the parent inherits, or closes if the parent has no gap. */
  gapHolder: "head" | "dependent" | undefined;
}

/**
 * @param sign A phrase.
 * @param pattern One alternative of a rule's child.
 * @param isHead Whether the child is the head, which may hold a gap even if written with no slash.
 * @returns Whether the category and the gap match, and every hard test passes.
 */
export function matchesPattern(sign: Sign, pattern: ChildPattern, isHead: boolean): boolean {
  const slash = pattern.slash ?? (isHead ? "?" : undefined);
  return sign.category === pattern.category && (slash === "?" || slash === sign.gap?.slash) &&
    pattern.tests.every((test) => isSoftTest(test) || passesTest(sign.features, test));
}

/**
 * Applies a rule, using the first matching alternative of each child.
 *
 * @param grammar The grammar that contains the rule.
 * @param rule The rule.
 * @param head The head child.
 * @param dependent The other child of a binary rule.
 * @returns The result, or `undefined` if the rule does not apply.
 */
export function applyRule(
  grammar: Grammar,
  rule: Rule,
  head: Sign,
  dependent?: Sign,
): RuleApplication | undefined {
  const variant = rule.variants.find((variant) => matchesPattern(head, variant.head, true));
  return variant && applyVariant(grammar, variant, head, dependent);
}

/**
 * Applies one variant of a rule.
 *
 * @param grammar The grammar that contains the rule.
 * @param variant The variant.
 * @param head The head child, which must match `variant.head`.
 * @param dependent The other child of a binary rule.
 * @returns The result, or `undefined` if the dependent or a gap blocks the rule.
 */
export function applyVariant(
  grammar: Grammar,
  variant: RuleVariant,
  head: Sign,
  dependent?: Sign,
): RuleApplication | undefined {
  const { rule } = variant;
  const children: [Sign, ChildPattern][] = [[head, variant.head]];
  if (dependent) {
    const pattern = variant.dependents.get(dependent.category)?.find((pattern) =>
      matchesPattern(dependent, pattern, false)
    );
    if (!pattern) return undefined;
    children.push([dependent, pattern]);
  }

  const gapHolders = children.filter(([sign]) => sign.gap);
  const namedGapCount = gapHolders.filter(([, { slash }]) => slash && slash !== "?").length;
  // Two gaps merge only if the rule names both, as in "what she wrote and he read".
  if (gapHolders.length > (rule.opensGap ? 0 : Math.max(1, namedGapCount))) return undefined;
  // The dependent's gap is then discarded, so it must not have a stranded word.
  if (gapHolders.length > 1 && dependent!.gap!.strandedRelations.length > 0) return undefined;
  const closesGap = namedGapCount > 0 && rule.slash === undefined;
  const gap = rule.opensGap ? rule : closesGap ? undefined : gapHolders[0]?.[0].gap;
  if (gap && !grammar.gapCategories.has(variant.parent)) return undefined;

  const mismatches: FeatureMismatch[] = [];
  const unifiedValues = new Map<bigint, bigint>();
  for (const [{ features }, { tests, sharedMasks }] of children) {
    for (const test of tests) {
      if (passesTest(features, test)) continue;
      const sign = test.sign === "~-" ? "~-" : "~";
      mismatches.push({ sign, expected: test.mask, actual: features });
    }
    for (const attribute of sharedMasks) {
      const expected = unifiedValues.get(attribute), actual = features & attribute;
      if (!expected || !actual) unifiedValues.set(attribute, expected || actual);
      else if (expected & actual) unifiedValues.set(attribute, expected & actual);
      else mismatches.push({ sign: "=", expected, actual });
    }
  }
  let clear = rule.change.clear | grammar.getBlockedFeatures(variant.parent), set = 0n;
  for (const attribute of rule.sharedMasks) {
    clear |= attribute;
    set |= unifiedValues.get(attribute) ?? 0n;
  }
  return {
    category: variant.parent,
    change: { clear, set: applyFeatureChange(set, rule.change) },
    gap,
    mismatches,
    gapHolder: head.gap ? "head" : dependent?.gap ? "dependent" : undefined,
  };
}

/**
 * @param head The head child.
 * @param application The result of applying a rule to it.
 * @returns The parent phrase.
 */
export function createParentSign(head: Sign, { category, change, gap }: RuleApplication): Sign {
  return { category, features: applyFeatureChange(head.features, change), gap };
}

/**
 * @param grammar The grammar that defines the features.
 * @param mismatch A failed soft test or agreement.
 * @returns Text such as `agr: third against plural`, `needs finite` or `must not be count`.
 */
export function describeMismatch(
  { features }: Grammar,
  { sign, expected, actual }: FeatureMismatch,
): string {
  const formatMask = (mask: bigint): string => features.getNames(mask).join(" or ");
  if (sign === "~-") return `must not be ${formatMask(expected & actual)}`;
  const attribute = features.getAttributeName(expected);
  const actualValues = actual & features.getMask([attribute]);
  if (!actualValues) return `needs ${formatMask(expected)}`;
  return `${attribute}: ${formatMask(expected)} against ${formatMask(actualValues)}`;
}
