/**
 * The steps of a record as a tree. The chart keeps only the features that a rule can still test, so
 * a step's sign is computed again here, with all of them, when it is first needed.
 */
import { type AnalysisRecord, readSteps, type RecordedStep } from "../chart/record.ts";
import {
  applyRule,
  createParentSign,
  type RuleApplication,
  type Sign,
} from "../grammar/apply_rule.ts";
import type { Grammar } from "../grammar/grammar.ts";
import type { Rule } from "../grammar/rule.ts";
import type { Word } from "../syntax/sentence.ts";

/** A word, or a rule applied to earlier nodes. It covers the words from `start` up to `end`. */
export interface StepNode {
  step: RecordedStep;
  rule: Rule | undefined;
  start: number;
  end: number;
  /** The id of the head word. */
  headId: number;
  /** The children of the rule, and any skipped words between them, from left to right. */
  children: StepNode[];
  /** The result of `StepTree.getSign` and `StepTree.getApplication`, once it has been needed. */
  sign: Sign | undefined;
  application: RuleApplication | undefined;
}

/** The derivation of one analysis. */
export class StepTree {
  /** All nodes, in post-order. */
  readonly nodes: StepNode[] = [];
  /** The nodes without a parent: the fallback's chunks, or a sentence and skipped words. */
  readonly roots: StepNode[] = [];

  /**
   * @param grammar The grammar that produced the record.
   * @param record The record.
   * @param words The words of the sentence, with the tags and arcs of that record.
   */
  constructor(
    readonly grammar: Grammar,
    readonly record: AnalysisRecord,
    readonly words: readonly Word[],
  ) {
    const stack = this.roots;
    let end = 0;
    for (const step of readSteps(record)) {
      const rule = step.kind === "rule" ? grammar.rules[step.ruleIndex] : undefined;
      const children = rule ? popChildren(stack, rule) : [];
      const start = rule ? children[0].start : end++;
      const headId = rule ? getHeadChild({ rule, children }).headId : end;
      const sign = undefined, application = undefined;
      const node = { step, rule, start, end, headId, children, sign, application };
      stack.push(node);
      this.nodes.push(node);
    }
  }

  /**
   * @param node A node of this tree.
   * @returns Its category and features. A word outside every phrase has none.
   */
  getSign(node: StepNode): Sign | undefined {
    if (node.sign || !isPhrase(node)) return node.sign;
    const { step, start } = node, { lexicon } = this.grammar;
    if (step.kind !== "word") {
      const headSign = this.getSign(getHeadChild(node))!;
      return node.sign = createParentSign(headSign, this.getApplication(node));
    }
    const { text, xpos } = this.words[start];
    const entry = lexicon.getEntry(text, this.record.feats?.[start]);
    const readings = lexicon.getReadings(entry, lexicon.terminals[step.terminalIndex], xpos);
    const { category, features } = readings[step.readingIndex];
    return node.sign = { category, features, gap: undefined };
  }

  /**
   * @param node A node of this tree that has a rule.
   * @returns The result of applying the rule to its children.
   */
  getApplication(node: StepNode): RuleApplication {
    if (node.application) return node.application;
    const dependent = getDependentChild(node), headSign = this.getSign(getHeadChild(node))!;
    const dependentSign = dependent && this.getSign(dependent);
    return node.application = applyRule(this.grammar, node.rule!, headSign, dependentSign)!;
  }
}

/** A node of any kind of derivation tree. */
interface RuleNode<Child> {
  rule?: Rule;
  children: Child[];
}

/**
 * @param node A node that has a rule.
 * @returns Its head child.
 */
export function getHeadChild<Child>({ rule, children }: RuleNode<Child>): Child {
  return children[rule!.headIsLeft ? 0 : children.length - 1];
}

/**
 * @param node A node that has a rule.
 * @returns Its other child, if the rule is binary.
 */
export function getDependentChild<Child>({ rule, children }: RuleNode<Child>): Child | undefined {
  return rule!.isBinary ? children[rule!.headIsLeft ? children.length - 1 : 0] : undefined;
}

/**
 * @param node A node.
 * @returns `false` for a skipped word, and for a word that the fallback left outside its chunks.
 */
export function isPhrase({ step }: StepNode): boolean {
  return step.kind === "rule" || step.kind === "word";
}

function popChildren(stack: StepNode[], rule: Rule): StepNode[] {
  let firstIndex = stack.length - (rule.isBinary ? 2 : 1);
  while (!isPhrase(stack[firstIndex])) firstIndex--;
  return stack.splice(firstIndex);
}
