/**
 * The rule index, which lets the chart apply rules without `bigint` operations. A *state* is a sign
 * restricted to its live features. A *transition* is a rule applied to states. Each state has a bit
 * set of the rules that it matches as a head and one of those that it matches as a dependent, and
 * only their intersection is tried on a pair. A transition is computed once, by `applyRule`, for
 * all states that agree in the features that its result depends on.
 */
import { applyRule, type RuleApplication, type Sign } from "../apply_rule.ts";
import { ROOT } from "../categories.ts";
import { unionMasks } from "../features.ts";
import type { Grammar } from "../grammar.ts";
import type { Rule } from "../rule.ts";
import {
  BITS_PER_BLOCK,
  fromBlocks,
  listCommonElements,
  type SparseBitSet,
  toBlocks,
} from "./bit_sets.ts";
import { ChildIndex, passesMatcher, type RoleIndex } from "./child_matchers.ts";
import { computeLiveFeatures } from "./live_features.ts";
import { ensureCapacity, VectorInterner } from "./vector_interner.ts";

/** A category with a gap or without. It determines which feature tests remain. */
interface PhraseType {
  id: number;
  category: string;
  gap: Rule | undefined;
  liveFeatures: bigint;
  asHead: RoleIndex;
  asDependent: RoleIndex;
}

/** A set of rules, as blocks of bits. */
export type RuleSet = readonly number[];

/** An interned sign. */
export class State implements Sign {
  readonly category: string;
  readonly gap: Rule | undefined;
  /** The unary transitions that do not produce `ROOT`, once they have been needed. */
  projections: Projection[] | undefined = undefined;
  readonly #vectors: VectorInterner;
  #features: bigint | undefined = undefined;

  /**
   * @param id The id of its vector, which is `type.id` followed by its feature blocks.
   * @param type Its category and gap.
   * @param featureOffset The position of its first feature block in `vectors.values`.
   * @param vectors The vectors of all states.
   */
  constructor(
    readonly id: number,
    readonly type: PhraseType,
    readonly featureOffset: number,
    vectors: VectorInterner,
  ) {
    this.category = type.category;
    this.gap = type.gap;
    this.#vectors = vectors;
  }

  get features(): bigint {
    return this.#features ??= fromBlocks(
      this.#vectors.values.subarray(this.featureOffset, this.#vectors.getOffset(this.id + 1)),
    );
  }
}

/** A rule applied to given states. */
export interface Transition {
  rule: Rule;
  application: RuleApplication;
  clashCount: number;
  /** The rule that opened the gap that this transition closes. */
  closedGap: Rule | undefined;
  /** Whether it only attaches the dependent to the head, and leaves any gap with the head. */
  isPlainAttachment: boolean;
  parentType: PhraseType;
  /** For each feature block, the bits inherited from the head, and then the bits that are set. */
  featureChange: number[];
  /** A one-entry cache for `getParentState`. */
  lastHead: State | undefined;
  lastParent: State | undefined;
}

/** A unary transition of one state, with its result once that has been needed. */
export interface Projection {
  transition: Transition;
  parent: State | undefined;
}

/** The states and transitions of one grammar. */
export class TransitionTable {
  readonly #grammar: Grammar;
  readonly #childIndex: ChildIndex;
  readonly #liveFeatures: Map<string, bigint>;
  readonly #featureBlockCount: number;
  readonly #ruleBlockCount: number;
  readonly #unaryRules: RuleSet;
  readonly #rootRules: RuleSet;
  readonly #types = new Map<string, PhraseType>();
  readonly #stateVectors = new VectorInterner();
  readonly #states: State[] = [];
  /** For each state, the blocks of the rules that it matches as a head, then as a dependent. */
  #ruleSets = new Int32Array(1024);
  /** A key is a rule index and, for each child, its type id and the features that the rule reads. */
  readonly #transitionKeys = new VectorInterner();
  /** By the id of a key. `null` means that the rule does not apply. */
  readonly #transitions: (Transition | null)[] = [];
  readonly #featureChanges = new Map<string, number[]>();
  readonly #vector: Int32Array;

  /** @param grammar A compiled grammar. */
  constructor(grammar: Grammar) {
    this.#grammar = grammar;
    this.#childIndex = new ChildIndex(grammar);
    this.#liveFeatures = computeLiveFeatures(grammar);
    const featureCount = unionMasks([...this.#liveFeatures.values()]).toString(2).length;
    this.#featureBlockCount = Math.ceil(featureCount / BITS_PER_BLOCK);
    this.#ruleBlockCount = Math.ceil(grammar.rules.length / BITS_PER_BLOCK);
    this.#vector = new Int32Array(3 + 2 * this.#featureBlockCount);
    const unaryRules = grammar.activeRules.filter((rule) => !rule.isBinary);
    const isRootRule = (rule: Rule): boolean => rule.variants[0]?.parent === ROOT;
    this.#unaryRules = this.createRuleSet(unaryRules.filter((rule) => !isRootRule(rule)));
    this.#rootRules = this.createRuleSet(unaryRules.filter(isRootRule));
  }

  /**
   * @param rules Some rules of the grammar.
   * @returns Their set, for `findMatchingRules`.
   */
  createRuleSet(rules: readonly Rule[]): RuleSet {
    const mask = unionMasks(rules.map(({ index }) => 1n << BigInt(index)));
    return toBlocks(mask, this.#ruleBlockCount);
  }

  /**
   * @param sign A phrase's category, features and gap.
   * @returns The one state of all signs that differ from it only in dead features.
   */
  getState({ category, features, gap }: Sign): State {
    const type = this.#getType(category, gap);
    this.#vector.set(toBlocks(features & type.liveFeatures, this.#featureBlockCount), 1);
    return this.#internState(type);
  }

  /**
   * @param head The state of the head child.
   * @param transition One of its transitions.
   * @returns The state of the parent.
   */
  getParentState(head: State, transition: Transition): State {
    if (transition.lastHead !== head) {
      transition.lastHead = head;
      transition.lastParent = this.#findParentState(head, transition);
    }
    return transition.lastParent!;
  }

  #findParentState(head: State, { parentType, featureChange }: Transition): State {
    const { values } = this.#stateVectors, vector = this.#vector, offset = head.featureOffset;
    let changedBits = 0;
    for (let i = 0; i < this.#featureBlockCount; i++) {
      const block = values[offset + i] & featureChange[2 * i] | featureChange[2 * i + 1];
      changedBits |= block ^ values[offset + i];
      vector[i + 1] = block;
    }
    return changedBits === 0 && parentType === head.type ? head : this.#internState(parentType);
  }

  /**
   * @param child A state.
   * @returns Its unary transitions other than those to `ROOT`, in the order of their rules.
   */
  getProjections(child: State): Projection[] {
    return child.projections ??= this.#findUnaryTransitions(child, this.#unaryRules)
      .map((transition) => ({ transition, parent: undefined }));
  }

  /**
   * @param child A state.
   * @returns Its transitions to `ROOT`, in the order of their rules.
   */
  getRootTransitions(child: State): Transition[] {
    return this.#findUnaryTransitions(child, this.#rootRules);
  }

  /**
   * Finds the rules whose hard tests a phrase passes.
   * @param state The state of the phrase.
   * @param isHead Whether to test it as a head or as a dependent.
   * @param rules The rules to try.
   * @returns The indices of the matching rules.
   */
  findMatchingRules(state: State, isHead: boolean, rules: RuleSet): number[] {
    const offset = this.#getRuleSetOffset(state, isHead), ruleIndices: number[] = [];
    listCommonElements(rules, this.#ruleSets, offset, offset, ruleIndices);
    return ruleIndices;
  }

  /**
   * @param ruleIndex A binary rule.
   * @param head The state of the head child.
   * @param dependent The state of the other child.
   * @returns Whether both pass the rule's hard tests. `getTransition` may still reject the pair.
   */
  matchesRule(ruleIndex: number, head: State, dependent: State): boolean {
    const block = ruleIndex / BITS_PER_BLOCK | 0;
    const bits = this.getMatchingRuleBlock(head, true, block) &
      this.getMatchingRuleBlock(dependent, false, block);
    return (bits & 1 << ruleIndex % BITS_PER_BLOCK) !== 0;
  }

  /**
   * @param state The state of a phrase.
   * @param isHead Whether to test it as a head or as a dependent.
   * @param block The index of a block of rules.
   * @returns The rules of that block that it matches.
   */
  getMatchingRuleBlock(state: State, isHead: boolean, block: number): number {
    return this.#ruleSets[this.#getRuleSetOffset(state, isHead) + block];
  }

  #getRuleSetOffset({ id }: State, isHead: boolean): number {
    return (2 * id + (isHead ? 0 : 1)) * this.#ruleBlockCount;
  }

  /**
   * @param ruleIndex A rule whose hard tests these states pass.
   * @param head The state of the head child.
   * @param dependent The state of the other child of a binary rule.
   * @returns The transition, or `null` if the rule does not apply.
   */
  getTransition(ruleIndex: number, head: State, dependent?: State): Transition | null {
    this.#vector[0] = ruleIndex;
    let length = this.#appendChildKey(1, head, head.type.asHead.resultFeatures[ruleIndex]);
    if (dependent) {
      const resultFeatures = dependent.type.asDependent.resultFeatures[ruleIndex];
      length = this.#appendChildKey(length, dependent, resultFeatures);
    }
    const id = this.#transitionKeys.intern(this.#vector, length);
    if (id === this.#transitions.length) {
      this.#transitions.push(this.#createTransition(ruleIndex, head, dependent));
    }
    return this.#transitions[id];
  }

  /** Writes a child's part of a transition key into `#vector`, and returns the new length. */
  #appendChildKey(length: number, child: State, features: SparseBitSet): number {
    const { values } = this.#stateVectors, vector = this.#vector;
    vector[length++] = child.type.id;
    for (let i = 0; i < features.length; i += 2) {
      vector[length++] = values[child.featureOffset + features[i]] & features[i + 1];
    }
    return length;
  }

  #findUnaryTransitions(child: State, rules: RuleSet): Transition[] {
    const transitions: Transition[] = [];
    for (const ruleIndex of this.findMatchingRules(child, true, rules)) {
      const transition = this.getTransition(ruleIndex, child);
      if (transition) transitions.push(transition);
    }
    return transitions;
  }

  #getType(category: string, gap: Rule | undefined): PhraseType {
    const key = `${category} ${gap?.index}`;
    if (!this.#types.has(key)) {
      this.#types.set(key, {
        id: this.#types.size,
        category,
        gap,
        liveFeatures: this.#liveFeatures.get(category) ?? 0n,
        asHead: this.#childIndex.compileRole(category, gap, true),
        asDependent: this.#childIndex.compileRole(category, gap, false),
      });
    }
    return this.#types.get(key)!;
  }

  /** Returns the state of `type` whose feature blocks are in `#vector`, from position 1. */
  #internState(type: PhraseType): State {
    this.#vector[0] = type.id;
    const id = this.#stateVectors.intern(this.#vector, 1 + this.#featureBlockCount);
    return id < this.#states.length ? this.#states[id] : this.#createState(id, type);
  }

  #createState(id: number, type: PhraseType): State {
    const vectors = this.#stateVectors, blockCount = this.#ruleBlockCount;
    const state = new State(id, type, vectors.getOffset(id) + 1, vectors);
    this.#states.push(state);
    this.#ruleSets = ensureCapacity(this.#ruleSets, 2 * (id + 1) * blockCount);
    this.#fillRuleSet(this.#getRuleSetOffset(state, true), state, type.asHead);
    this.#fillRuleSet(this.#getRuleSetOffset(state, false), state, type.asDependent);
    return state;
  }

  /** Sets the bit of each rule that the state matches. */
  #fillRuleSet(offset: number, { featureOffset }: State, { matchers }: RoleIndex): void {
    const { values } = this.#stateVectors, ruleSets = this.#ruleSets;
    for (let i = 0; i < matchers.length; i++) {
      if (!passesMatcher(matchers[i], values, featureOffset)) continue;
      const { ruleIndex } = matchers[i], block = ruleIndex / BITS_PER_BLOCK | 0;
      ruleSets[offset + block] |= 1 << ruleIndex % BITS_PER_BLOCK;
    }
  }

  #createTransition(ruleIndex: number, head: State, dependent?: State): Transition | null {
    const rule = this.#grammar.rules[ruleIndex];
    const application = applyRule(this.#grammar, rule, head, dependent);
    if (!application) return null;
    const { category, change, gap, mismatches, gapHolder } = application;
    const closedGap = gap ? undefined : head.gap ?? dependent?.gap;
    const parentType = this.#getType(category, gap), { liveFeatures } = parentType;
    return {
      rule,
      application,
      clashCount: mismatches.length,
      closedGap,
      isPlainAttachment: !rule.opensGap && !closedGap && gapHolder !== "dependent",
      parentType,
      lastHead: undefined,
      lastParent: undefined,
      featureChange: this.#getFeatureChange(
        ~change.clear & liveFeatures,
        change.set & liveFeatures,
      ),
    };
  }

  #getFeatureChange(inherited: bigint, set: bigint): number[] {
    const key = `${inherited.toString(32)} ${set.toString(32)}`;
    if (!this.#featureChanges.has(key)) {
      const setBlocks = toBlocks(set, this.#featureBlockCount);
      const inheritedBlocks = toBlocks(inherited, this.#featureBlockCount);
      this.#featureChanges.set(key, inheritedBlocks.flatMap((block, i) => [block, setBlocks[i]]));
    }
    return this.#featureChanges.get(key)!;
  }
}
