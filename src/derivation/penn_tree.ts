/** Converts a derivation to a Penn tree, as the `penn` columns of the sheets specify. */
import { FLOATING_LABEL, ROOT } from "../grammar/categories.ts";
import { passesTest } from "../grammar/features.ts";
import type { Grammar } from "../grammar/grammar.ts";
import type { PennTemplateChild, PennTemplateNode } from "../grammar/penn_template.ts";
import type { Word } from "../syntax/sentence.ts";
import { getLeaves, type Tree } from "../syntax/tree.ts";
import type { DerivationNode } from "./replay.ts";
import { addTraces } from "./traces.ts";

/** The label over words that do not form one phrase. */
const FRAGMENTS_LABEL = "X";
/** NLTK rejects a tree of more than 500 levels, so phrases below this depth are flattened. */
const MAX_DEPTH = 400;

/**
 * Builds the Penn tree of a derivation.
 *
 * @param grammar The grammar that produced the derivation.
 * @param root The root of the derivation.
 * @param words The words of the sentence.
 * @param options `traces` adds function tags and empty elements, which may depend on the lemmas
 * and features of `words`.
 * @returns The tree, under `ROOT`.
 */
export function buildPennTree(
  grammar: Grammar,
  root: DerivationNode,
  words: readonly Word[],
  { traces = false }: { traces?: boolean } = {},
): Tree {
  const builder = new PennTreeBuilder(grammar, words), tree = builder.buildRoot(root);
  flattenBelow(tree, MAX_DEPTH);
  if (traces) addTraces(tree, builder.headIds, grammar, root, words);
  return tree;
}

class PennTreeBuilder {
  /** The id of the head word of each bracket. */
  readonly headIds = new Map<Tree, number>();
  /** The trees that move out of any bracket that they begin or end. */
  readonly #floatingTrees = new Set<Tree>();

  constructor(readonly grammar: Grammar, readonly words: readonly Word[]) {}

  buildRoot(root: DerivationNode): Tree {
    const trees = this.#buildContents(root);
    const phrases = trees.filter((tree) => !this.#floatingTrees.has(tree));
    const phrase = phrases.length === 1 && phrases[0].word === undefined ? phrases[0] : undefined;
    const children = trees.flatMap((tree) => tree === phrase ? tree.children : tree);
    const sentence = { label: phrase?.label ?? FRAGMENTS_LABEL, children };
    this.headIds.set(sentence, root.derivation.head);
    return { label: ROOT, children: [sentence] };
  }

  /** A category with no row has its own name as its label, unless it is a word's category. */
  #getLabel({ sign, rule }: DerivationNode): string {
    if (!sign || sign.category === ROOT) return "";
    return this.grammar.categories.getPennLabel(sign.category, sign.features) ??
      (rule ? sign.category : "");
  }

  #addBracket(label: string, trees: Tree[], headId: number): Tree[] {
    if (label === FLOATING_LABEL) trees.forEach((tree) => this.#floatingTrees.add(tree));
    const start = trees.findIndex((tree) => !this.#floatingTrees.has(tree));
    if (label === "" || start < 0) return trees;
    const end = trees.findLastIndex((tree) => !this.#floatingTrees.has(tree)) + 1;
    const bracket = { label, children: trees.slice(start, end) };
    this.headIds.set(bracket, headId);
    return trees.toSpliced(start, end - start, bracket);
  }

  #buildPhrase(node: DerivationNode): Tree[] {
    return this.#addBracket(this.#getLabel(node), this.#buildContents(node), node.derivation.head);
  }

  /** Builds the trees inside the bracket of `node`. */
  #buildContents(node: DerivationNode): Tree[] {
    const { rule, children, derivation } = node;
    if (children.length === 0) {
      const { xpos, text } = this.words[derivation.start];
      return [{ label: xpos, children: [], word: text }];
    }
    if (rule?.pennTemplate) return this.#applyTemplate(rule.pennTemplate, node);
    return children.flatMap((child) =>
      child.derivation.head === derivation.head && this.#getLabel(child) === this.#getLabel(node)
        ? this.#buildContents(child)
        : this.#buildPhrase(child)
    );
  }

  #applyTemplate(template: readonly PennTemplateNode[], node: DerivationNode): Tree[] {
    const trees: Tree[] = [];
    for (const item of template) {
      const previous = trees.at(-1);
      if ("childIndex" in item) {
        const child = this.#buildTemplateChild(item, node);
        if (item.mode === "append" && previous && previous.word === undefined) {
          const children = [...previous.children, ...child], headId = this.headIds.get(previous)!;
          trees.splice(-1, 1, ...this.#addBracket(previous.label, children, headId));
        } else trees.push(...child);
        continue;
      }
      const contents = this.#applyTemplate(item.nodes, node), headId = getBracketHead(item, node);
      if (!item.siblingLabel) trees.push(...this.#addBracket(item.label, contents, headId));
      else if (previous?.label !== item.siblingLabel) trees.push(...contents);
      else {
        const merged = contents.flatMap((tree) => tree.label === item.label ? tree.children : tree);
        trees.splice(-1, 1, ...this.#addBracket(item.label, [previous, ...merged], headId));
      }
    }
    return trees;
  }

  /** A skipped word is printed before the child that follows it, or after the last child. */
  #buildTemplateChild(
    { childIndex, mode, tests }: PennTemplateChild,
    { children }: DerivationNode,
  ): Tree[] {
    const phrases = children.filter((child) => child.sign), child = phrases[childIndex];
    const { start, end } = child.derivation, index = children.indexOf(child);
    const isSpliced = mode === "splice"
      ? tests.every((test) => passesTest(child.sign!.features, test))
      : mode === "spliceWord" &&
        this.words.slice(start, end).filter(({ upos }) => upos !== "PUNCT").length === 1;
    const skippedBefore = children.slice(childIndex ? children.indexOf(phrases[0]) + 1 : 0, index);
    const skippedAfter = child === phrases.at(-1) ? children.slice(index + 1) : [];
    return [
      ...skippedBefore.flatMap((word) => this.#buildPhrase(word)),
      ...isSpliced ? this.#buildContents(child) : this.#buildPhrase(child),
      ...skippedAfter.flatMap((word) => this.#buildPhrase(word)),
    ];
  }
}

/** A template's bracket has the head word of its only child, or else that of the rule. */
function getBracketHead(item: PennTemplateNode, node: DerivationNode): number {
  if ("childIndex" in item) {
    return node.children.filter((child) => child.sign)[item.childIndex].derivation.head;
  }
  return item.nodes.length === 1 ? getBracketHead(item.nodes[0], node) : node.derivation.head;
}

function flattenBelow(tree: Tree, depth: number): void {
  if (tree.word !== undefined) return;
  if (depth === 1) tree.children = getLeaves(tree);
  else for (const child of tree.children) flattenBelow(child, depth - 1);
}
