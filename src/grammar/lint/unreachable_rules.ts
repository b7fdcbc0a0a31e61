/**
 * Finds rules that no complete parse can use. A fixed-point iteration computes, for each category,
 * the features and gaps that its phrases may have and the features that they must have. This
 * over-approximates the grammar, so each reported rule is unreachable, but some are not reported.
 */
import { listFeatureNames } from "../blockers.ts";
import { ROOT } from "../categories.ts";
import { applyFeatureChange, type FeatureChange, isSoftTest, unionMasks } from "../features.ts";
import type { Grammar } from "../grammar.ts";
import { type ChildPattern, getChildPatterns, type Rule, type RuleVariant } from "../rule.ts";

/** Bounds on the phrases of one category. */
interface CategoryBounds {
  /** The features that some phrase may have. */
  possible: bigint;
  /** The features that every phrase has. */
  required: bigint;
  /** The possible gaps. The empty string denotes no gap. */
  slashes: Set<string>;
}

type BoundsByCategory = Map<string, CategoryBounds>;

/**
 * @param grammar A compiled grammar.
 * @returns Each active rule that no complete parse can use, mapped to the reason.
 */
export function findUnreachableRules(grammar: Grammar): Map<Rule, string> {
  const bounds = computeWordBounds(grammar);
  const variants = grammar.activeRules.flatMap((rule) => rule.variants);
  const childrenByVariant = new Map<RuleVariant, string[]>();
  for (let hasChanged = true; hasChanged;) {
    hasChanged = false;
    for (const variant of variants) {
      const projection = projectVariant(grammar, variant, bounds);
      if (!projection) continue;
      childrenByVariant.set(variant, projection.childCategories);
      if (extendBounds(bounds, variant.parent, projection.parentBounds)) hasChanged = true;
    }
  }
  const reachableCategories = new Set([ROOT]);
  for (const category of reachableCategories) {
    for (const [{ parent }, children] of childrenByVariant) {
      if (parent === category) children.forEach((child) => reachableCategories.add(child));
    }
  }
  const reasons = new Map<Rule, string>();
  for (const rule of grammar.activeRules) {
    const parents = rule.variants.filter((v) => childrenByVariant.has(v)).map((v) => v.parent);
    if (parents.length === 0) reasons.set(rule, describeMissingChild(grammar, rule, bounds));
    else if (!parents.some((parent) => reachableCategories.has(parent))) {
      reasons.set(rule, `no rule leads from ${[...new Set(parents)].join(" or ")} to ${ROOT}`);
    }
  }
  return reasons;
}

/**
 * @param pattern One alternative of a rule's child.
 * @returns The features that its hard tests forbid.
 */
export function getForbiddenFeatures({ tests }: ChildPattern): bigint {
  return unionMasks(tests.filter(({ sign }) => sign === "-").map(({ mask }) => mask));
}

function computeWordBounds({ features, lexicon, rules }: Grammar): BoundsByCategory {
  const boundsByCategory: BoundsByCategory = new Map();
  const tests = rules.flatMap(getChildPatterns).flatMap((pattern) => pattern.tests);
  const testedNames = features.getNames(unionMasks(tests.map(({ mask }) => mask)));
  const wordFeatures = features.getMask(testedNames.filter((name) => name.startsWith('"')));
  for (const terminal of lexicon.terminals) {
    const rows = lexicon.rows.filter(({ tags }) =>
      tags.length === 0 || terminal.xpos.length === 0 ||
      tags.some((tag) => terminal.xpos.includes(tag) || terminal.upos.includes(tag))
    );
    const bounds = {
      possible: terminal.features | wordFeatures,
      required: terminal.features,
      slashes: new Set([""]),
    };
    for (const { change } of [...lexicon.featsRows, ...rows.filter((row) => !row.category)]) {
      bounds.possible |= change.set;
      bounds.required &= ~change.clear;
    }
    extendBounds(boundsByCategory, terminal.category, bounds);
    for (const { category, change } of rows) {
      if (category) extendBounds(boundsByCategory, category, applyChangeToBounds(bounds, change));
    }
  }
  return boundsByCategory;
}

/** Returns the bounds of a variant's parent and its possible children, if it can apply. */
function projectVariant(
  grammar: Grammar,
  { rule, parent, head, dependents }: RuleVariant,
  boundsByCategory: BoundsByCategory,
): { parentBounds: CategoryBounds; childCategories: string[] } | undefined {
  const headBounds = narrowBounds(boundsByCategory, head, true);
  if (!headBounds) return undefined;
  const childCategories = [head.category], slashes = new Set(["", ...headBounds.slashes]);
  let childFeatures = headBounds.possible;
  for (const pattern of [...dependents.values()].flat()) {
    const bounds = narrowBounds(boundsByCategory, pattern, false);
    if (!bounds) continue;
    childCategories.push(pattern.category);
    childFeatures |= bounds.possible;
    bounds.slashes.forEach((slash) => slashes.add(slash));
  }
  if (rule.isBinary && childCategories.length === 1) return undefined;
  const sharedMask = unionMasks(rule.sharedMasks);
  const inheritedMask = ~grammar.getBlockedFeatures(parent);
  const inherited = {
    possible: headBounds.possible & inheritedMask | childFeatures & sharedMask,
    required: headBounds.required & inheritedMask & ~sharedMask,
    slashes: rule.opensGap ? new Set([rule.slash!]) : slashes,
  };
  return { parentBounds: applyChangeToBounds(inherited, rule.change), childCategories };
}

/** Restricts the bounds of a category to the phrases that can match `pattern`, if any can. */
function narrowBounds(
  boundsByCategory: BoundsByCategory,
  pattern: ChildPattern,
  isHead: boolean,
): CategoryBounds | undefined {
  const bounds = boundsByCategory.get(pattern.category);
  const slash = pattern.slash ?? (isHead ? "?" : "");
  if (!bounds || (slash !== "?" && !bounds.slashes.has(slash))) return undefined;
  const forbidden = getForbiddenFeatures(pattern), possible = bounds.possible & ~forbidden;
  const lacksFeature = pattern.tests.some(({ sign, mask }) => sign === "+" && !(mask & possible));
  if (bounds.required & forbidden || lacksFeature) return undefined;
  const slashes = slash === "?" ? bounds.slashes : new Set([slash]);
  return { possible, required: bounds.required, slashes };
}

function applyChangeToBounds(bounds: CategoryBounds, change: FeatureChange): CategoryBounds {
  return {
    possible: applyFeatureChange(bounds.possible, change),
    required: applyFeatureChange(bounds.required, change),
    slashes: bounds.slashes,
  };
}

/** Widens the bounds of a category to include `added`, and returns whether they changed. */
function extendBounds(
  boundsByCategory: BoundsByCategory,
  category: string,
  added: CategoryBounds,
): boolean {
  const previous = boundsByCategory.get(category),
    { possible, required, slashes } = previous ?? added;
  const bounds = {
    possible: possible | added.possible,
    required: required & added.required,
    slashes: new Set([...slashes, ...added.slashes]),
  };
  boundsByCategory.set(category, bounds);
  return !previous || bounds.possible !== possible || bounds.required !== required ||
    bounds.slashes.size > slashes.size;
}

function describeMissingChild(grammar: Grammar, rule: Rule, bounds: BoundsByCategory): string {
  const heads = rule.variants.map(({ head }) => head);
  const isHead = !heads.some((head) => narrowBounds(bounds, head, true));
  const patterns = isHead ? heads : getChildPatterns(rule).slice(heads.length);
  const names = patterns.filter((pattern) => !narrowBounds(bounds, pattern, isHead))
    .map(({ category, slash, tests }) => {
      if (!bounds.has(category)) return category;
      const marks = tests.filter((test) => !isSoftTest(test))
        .map(({ sign, mask }) => sign + listFeatureNames(grammar, mask).join("|"));
      return category + (slash ? `/${slash}` : "") + (marks.length ? `[${marks.join(" ")}]` : "");
    });
  const role = !rule.isBinary ? "child" : isHead ? "head" : "dependent";
  return `nothing produces its ${role}, ${[...new Set(names)].join(" or ")}`;
}
