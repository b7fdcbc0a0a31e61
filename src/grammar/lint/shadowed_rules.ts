/** Finds rules that no best parse uses, because another has the same effect at no higher cost. */
import { type FeatureTest, isSoftTest, unionMasks } from "../features.ts";
import type { Grammar } from "../grammar.ts";
import type { ChildPattern, Rule, RuleVariant } from "../rule.ts";
import { isOff } from "../sheets/sheets.ts";
import { getForbiddenFeatures } from "./unreachable_rules.ts";

/**
 * @param grammar A compiled grammar.
 * @returns Each shadowed rule, mapped to the first rule that shadows it.
 */
export function findShadowedRules({ activeRules, sheets }: Grammar): Map<Rule, Rule> {
  // The cost of a rule with preferences depends on the context, so it may win anywhere.
  const preferredNames = new Set(
    sheets.preferences.flatMap((row) => isOff(row.weight) ? [] : row.rule),
  );
  const rules = activeRules.filter(({ id, group }) =>
    !preferredNames.has(id) && !preferredNames.has(group)
  );
  const shadowed = new Map<Rule, Rule>();
  for (const rule of rules) {
    const rival = rules.find((rival) =>
      takesPrecedence(rival, rule) && hasSameEffect(rival, rule) &&
      rule.variants.every((variant) => subsumesVariant(rival, variant))
    );
    if (rival) shadowed.set(rule, rival);
  }
  return shadowed;
}

/** Of two edges with equal cost, the chart keeps that of the earlier rule. */
function takesPrecedence(rival: Rule, rule: Rule): boolean {
  return rival.cost < rule.cost || (rival.cost === rule.cost && rival.index < rule.index);
}

function hasSameEffect(rival: Rule, rule: Rule): boolean {
  // A gap records the rule that opened it, so that rule's relations must be identical.
  const coversRelations = rule.opensGap
    ? `${rule.relations}>${rule.strandedRelations}` ===
      `${rival.relations}>${rival.strandedRelations}`
    : rule.relations.every((relation) => rival.relations.includes(relation));
  return coversRelations && createEffectKey(rival) === createEffectKey(rule);
}

function createEffectKey(rule: Rule): string {
  const { isRobustness, isBinary, headIsLeft, change, sharedMasks, slash, opensGap, fillsGap } =
    rule;
  const masks = [change.clear, change.set, unionMasks(sharedMasks)];
  return [isRobustness, isBinary, headIsLeft, ...masks, slash, opensGap, fillsGap].join();
}

function subsumesVariant(rival: Rule, { rule, parent, head, dependents }: RuleVariant): boolean {
  const parentMask = unionMasks(rule.sharedMasks);
  const variants = rival.variants.filter((variant) => variant.head.category === head.category);
  const headCount = countCoveringPatterns(variants.map((v) => v.head), head, true, parentMask);
  return headCount > 0 &&
    variants.slice(0, headCount).every((variant) =>
      variant.parent === parent &&
      [...dependents.values()].flat().every((pattern) => {
        const rivals = variant.dependents.get(pattern.category) ?? [];
        return countCoveringPatterns(rivals, pattern, false, parentMask) > 0;
      })
    );
}

/**
 * Counts the alternatives in `rivals` up to the first that accepts every phrase that `pattern`
 * accepts. A phrase uses its first matching alternative, so the count is 0 unless all of those
 * behave as `pattern` does. `parentMask` has the attributes that the parent takes from a child.
 */
function countCoveringPatterns(
  rivals: ChildPattern[],
  pattern: ChildPattern,
  isHead: boolean,
  parentMask: bigint,
): number {
  const isImplied = ({ sign, mask }: FeatureTest): boolean =>
    sign === "+" || sign === "~"
      ? pattern.tests.some((test) =>
        (test.sign === "+" || test.sign === sign) && !(test.mask & ~mask)
      )
      : !(mask & ~getForbiddenFeatures(pattern)) ||
        pattern.tests.some((test) => test.sign === sign && !(mask & ~test.mask));
  const acceptsAll = ({ tests, slash }: ChildPattern): boolean =>
    (isHead || slash === "?" || slash === pattern.slash) &&
    tests.every((test) => isSoftTest(test) || isImplied(test));
  const getNamedSlash = ({ slash }: ChildPattern): string | undefined =>
    slash === "?" ? undefined : slash;
  const behavesAlike = (rival: ChildPattern): boolean =>
    getNamedSlash(rival) === getNamedSlash(pattern) &&
    rival.tests.filter(isSoftTest).every(isImplied) &&
    rival.sharedMasks.every((attribute) => pattern.sharedMasks.includes(attribute)) &&
    (unionMasks(rival.sharedMasks) & parentMask) === (unionMasks(pattern.sharedMasks) & parentMask);
  const count = rivals.findIndex(acceptsAll) + 1;
  return rivals.slice(0, count).every(behavesAlike) ? count : 0;
}
