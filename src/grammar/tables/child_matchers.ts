/** The children of rules, compiled to tests on feature blocks and indexed by phrase type. */
import { matchesPattern } from "../apply_rule.ts";
import { type FeatureTest, isSoftTest, passesTest, unionMasks } from "../features.ts";
import type { Grammar } from "../grammar.ts";
import type { ChildPattern, Rule } from "../rule.ts";
import { intersects, type SparseBitSet, toSparseBitSet } from "./bit_sets.ts";
import { getAgreementFeatures, getTestedFeatures } from "./live_features.ts";

/** The hard feature tests of one alternative of a rule's child. */
export interface ChildMatcher {
  ruleIndex: number;
  /** A phrase must have none of `forbidden`, and at least one feature of each of `required`. */
  forbidden: SparseBitSet;
  required: SparseBitSet[];
}

/** What the rules test on phrases of one category and gap, in one role: head or dependent. */
export interface RoleIndex {
  matchers: ChildMatcher[];
  /** By rule index: the features on which the rule's result depends, once the phrase matches. */
  resultFeatures: SparseBitSet[];
}

/** A rule with the alternatives of one child that have one category. */
interface RulePatterns {
  rule: Rule;
  patterns: ChildPattern[];
}

/** The children of all rules by category. Inactive rules are included. */
export class ChildIndex {
  readonly #heads = new Map<string, RulePatterns[]>();
  readonly #dependents = new Map<string, RulePatterns[]>();
  readonly #sparseSets = new Map<string, SparseBitSet>();
  /** The members of a class share one list of tests, which is compiled once. */
  readonly #compiledTests = new Map<FeatureTest[], Omit<ChildMatcher, "ruleIndex">>();
  readonly #agreementFeatures = new Map<FeatureTest[], SparseBitSet>();

  /** @param grammar A compiled grammar. */
  constructor(grammar: Grammar) {
    for (const rule of grammar.rules) {
      for (const { head } of rule.variants) addPattern(this.#heads, rule, head);
      for (const dependents of new Set(rule.variants.map((variant) => variant.dependents))) {
        for (const patterns of dependents.values()) {
          for (const pattern of patterns) addPattern(this.#dependents, rule, pattern);
        }
      }
    }
  }

  /**
   * @param category The category of a phrase.
   * @param gap The rule that opened its gap, if it has one.
   * @param isHead Whether to index the heads of rules or their dependents.
   * @returns The tests that remain once the category and the gap are known to match.
   */
  compileRole(category: string, gap: Rule | undefined, isHead: boolean): RoleIndex {
    const index: RoleIndex = { matchers: [], resultFeatures: [] };
    const sign = { category, gap, features: 0n };
    for (
      const { rule, patterns } of (isHead ? this.#heads : this.#dependents).get(category) ?? []
    ) {
      const possible = patterns.filter((pattern) =>
        matchesPattern(sign, { ...pattern, tests: [] }, isHead)
      );
      if (possible.length === 0) continue;
      for (const { tests } of possible) {
        const { forbidden, required } = this.#compileTests(tests);
        index.matchers.push({ ruleIndex: rule.index, forbidden, required });
      }
      index.resultFeatures[rule.index] = this.#getResultFeatures(possible);
    }
    return index;
  }

  /** With several alternatives, the hard tests also decide which one applies. */
  #getResultFeatures(patterns: ChildPattern[]): SparseBitSet {
    if (patterns.length > 1) return this.#toSparse(unionMasks(patterns.map(getTestedFeatures)));
    const [pattern] = patterns;
    if (!this.#agreementFeatures.has(pattern.tests)) {
      this.#agreementFeatures.set(pattern.tests, this.#toSparse(getAgreementFeatures(pattern)));
    }
    return this.#agreementFeatures.get(pattern.tests)!;
  }

  #compileTests(tests: FeatureTest[]): Omit<ChildMatcher, "ruleIndex"> {
    if (!this.#compiledTests.has(tests)) {
      const hardTests = tests.filter((test) => !isSoftTest(test));
      const negativeMasks = hardTests.flatMap((test) => passesTest(0n, test) ? test.mask : []);
      const positiveMasks = hardTests.flatMap((test) => passesTest(0n, test) ? [] : test.mask);
      this.#compiledTests.set(tests, {
        forbidden: this.#toSparse(unionMasks(negativeMasks)),
        required: positiveMasks.map((mask) => this.#toSparse(mask)),
      });
    }
    return this.#compiledTests.get(tests)!;
  }

  #toSparse(mask: bigint): SparseBitSet {
    const key = mask.toString(32);
    if (!this.#sparseSets.has(key)) this.#sparseSets.set(key, toSparseBitSet(mask));
    return this.#sparseSets.get(key)!;
  }
}

/**
 * @param matcher The tests of a child.
 * @param blocks An array that contains the feature blocks of a phrase.
 * @param offset The position of its first block.
 * @returns Whether the phrase passes the tests.
 */
export function passesMatcher(matcher: ChildMatcher, blocks: Int32Array, offset: number): boolean {
  const { required } = matcher;
  for (let i = 0; i < required.length; i++) {
    if (!intersects(blocks, offset, required[i])) return false;
  }
  return !intersects(blocks, offset, matcher.forbidden);
}

function addPattern(index: Map<string, RulePatterns[]>, rule: Rule, pattern: ChildPattern): void {
  if (!index.has(pattern.category)) index.set(pattern.category, []);
  const entries = index.get(pattern.category)!;
  if (entries.at(-1)?.rule === rule) entries.at(-1)!.patterns.push(pattern);
  else entries.push({ rule, patterns: [pattern] });
}
