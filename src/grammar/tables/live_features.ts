/** Liveness analysis: which features of a phrase can still affect a rule. */
import { isSoftTest, unionMasks } from "../features.ts";
import type { Grammar } from "../grammar.ts";
import { type ChildPattern, getChildPatterns } from "../rule.ts";

/**
 * @param pattern A child of a rule.
 * @returns The features that it tests or shares.
 */
export function getTestedFeatures({ tests, sharedMasks }: ChildPattern): bigint {
  return unionMasks([...tests.map((test) => test.mask), ...sharedMasks]);
}

/**
 * @param pattern A child of a rule.
 * @returns The features that can affect the rule's result once a phrase matches the child.
 */
export function getAgreementFeatures(pattern: ChildPattern): bigint {
  return getTestedFeatures({ ...pattern, tests: pattern.tests.filter(isSoftTest) });
}

/**
 * Computes the features that some rule can read on each category, or on a phrase that it heads.
 * Inactive rules count too, so that excluding a rule does not change which items merge.
 * @param grammar A compiled grammar.
 * @returns A feature mask for each category.
 */
export function computeLiveFeatures(grammar: Grammar): Map<string, bigint> {
  const liveFeatures = new Map<string, bigint>();
  const addFeatures = (category: string, mask: bigint): boolean => {
    const previous = liveFeatures.get(category) ?? 0n;
    liveFeatures.set(category, previous | mask);
    return (previous | mask) !== previous;
  };
  for (const pattern of grammar.rules.flatMap(getChildPatterns)) {
    addFeatures(pattern.category, getTestedFeatures(pattern));
  }
  const links = grammar.rules.flatMap(({ variants, change, sharedMasks }) =>
    variants.map(({ parent, head }) => {
      const cleared = unionMasks([
        change.clear,
        grammar.getBlockedFeatures(parent),
        ...sharedMasks,
      ]);
      return { parent, head: head.category, inherited: ~cleared };
    })
  );
  for (let hasChanged = true; hasChanged;) {
    hasChanged = false;
    for (const { parent, head, inherited } of links) {
      if (addFeatures(head, (liveFeatures.get(parent) ?? 0n) & inherited)) hasChanged = true;
    }
  }
  return liveFeatures;
}
