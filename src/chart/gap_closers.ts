import type { Grammar } from "../grammar/grammar.ts";
import type { ChildPattern, Rule } from "../grammar/rule.ts";
import type { RuleSet, State, TransitionTable } from "../grammar/tables/transitions.ts";

/** A category that rules write after a slash. */
export interface GapCategory {
  index: number;
  /** Whether a rule fills it with a phrase that follows the gap. */
  hasRightFiller: boolean;
  /** Whether it has a closing rule that is neither a `LeftCloser` nor such a rule. */
  hasOtherCloser: boolean;
}

/** A rule that closes a gap, and whose left child is either its filler or the rule's head. */
export interface LeftCloser {
  rule: Rule;
  category: GapCategory;
}

/**
 * The rules that close each category of gap. Inactive rules are included, so that excluding a rule
 * that did not fire cannot change a result.
 */
export class GapClosers {
  readonly categories: GapCategory[] = [];
  /** By rule index: the category of the gap that the rule opens. */
  readonly openedCategories: (GapCategory | undefined)[];
  readonly #transitions: TransitionTable;
  readonly #leftClosers: LeftCloser[] = [];
  readonly #fillerRules: RuleSet;
  readonly #headRules: RuleSet;
  readonly #closersByState: (readonly LeftCloser[] | undefined)[] = [];
  readonly #closersByRules = new Map<string, LeftCloser[]>();

  /**
   * @param grammar A compiled grammar.
   * @param transitions Its rule index.
   */
  constructor({ rules }: Grammar, transitions: TransitionTable) {
    this.#transitions = transitions;
    const slashes = [...new Set(rules.flatMap((rule) => rule.opensGap ? rule.slash! : []))];
    for (const slash of slashes) this.#addCategory(slash, rules);
    this.openedCategories = rules.map((rule) =>
      rule.opensGap ? this.categories[slashes.indexOf(rule.slash!)] : undefined
    );
    const closingRules = this.#leftClosers.map(({ rule }) => rule);
    this.#fillerRules = transitions.createRuleSet(closingRules.filter((rule) => !rule.headIsLeft));
    this.#headRules = transitions.createRuleSet(closingRules.filter((rule) => rule.headIsLeft));
  }

  /**
   * @param state The state of a phrase.
   * @returns The closers whose left child it matches.
   */
  getLeftClosers(state: State): readonly LeftCloser[] {
    const byState = this.#closersByState;
    while (byState.length <= state.id) byState.push(undefined);
    return byState[state.id] ??= this.#findLeftClosers(state);
  }

  #findLeftClosers(state: State): readonly LeftCloser[] {
    const asFiller = this.#transitions.findMatchingRules(state, false, this.#fillerRules);
    const asHead = this.#transitions.findMatchingRules(state, true, this.#headRules);
    const ruleIndices = asFiller.concat(asHead), key = ruleIndices.join();
    if (!this.#closersByRules.has(key)) {
      const closers = this.#leftClosers.filter(({ rule }) => ruleIndices.includes(rule.index));
      this.#closersByRules.set(key, closers);
    }
    return this.#closersByRules.get(key)!;
  }

  #addCategory(slash: string, rules: readonly Rule[]): void {
    const category = {
      index: this.categories.length,
      hasRightFiller: false,
      hasOtherCloser: false,
    };
    this.categories.push(category);
    const namesGap = (pattern: ChildPattern): boolean => pattern.slash === slash;
    for (const rule of rules.filter((rule) => rule.slash === undefined)) {
      const isInHead = rule.variants.some(({ head }) => namesGap(head));
      const isInDependent = [...new Set(rule.variants.map((variant) => variant.dependents))]
        .some((dependents) => [...dependents.values()].some((patterns) => patterns.some(namesGap)));
      if (!isInHead && !isInDependent) continue;
      if (rule.fillsGap && rule.headIsLeft) category.hasRightFiller = true;
      else if (rule.fillsGap || (rule.headIsLeft && !isInHead)) {
        this.#leftClosers.push({ rule, category });
      } else category.hasOtherCloser = true;
    }
  }
}
