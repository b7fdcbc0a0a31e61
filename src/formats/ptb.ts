/** Penn Treebank brackets. */
import { InputError, type SourceLocation } from "../syntax/input_error.ts";
import {
  type OptionType,
  OptionTypes,
  SOURCE_LOCATION_SCHEMA,
  validateArgument,
  validateOptions,
} from "../syntax/options.ts";
import type { Tree } from "../syntax/tree.ts";

/** The deepest nesting that `parsePtb` reads, so that callers may recurse over what it returns. */
export const MAX_PTB_DEPTH = 2000;

/** The type of a parameter that takes a tree. */
export const TREE_TYPE: OptionType = {
  expected: "a tree, such as a sentence's `constituency`",
  accepts: (value) => typeof (value as Tree)?.label === "string" && "children" in (value as Tree),
};

const ESCAPE_BY_BRACKET: Record<string, string> = {
  "(": "-LRB-",
  ")": "-RRB-",
  "[": "-LSB-",
  "]": "-RSB-",
  "{": "-LCB-",
  "}": "-RCB-",
};
const BRACKET_BY_ESCAPE = Object.fromEntries(
  Object.entries(ESCAPE_BY_BRACKET).map(([bracket, escape]) => [escape, bracket]),
);
const TO_STRING_DESCRIPTOR = {
  value(this: Tree): string {
    return toPtb(this);
  },
};

/**
 * Reads any number of trees, on one line each or on many. Escapes such as `-LRB-` become brackets
 * in words and are kept in tags. An outer bracket with no label is labelled `ROOT`.
 *
 * @param text The content of a file.
 * @param location The file's name, and the line that `text` starts on, for error messages.
 * @returns The trees.
 */
export function parsePtb(text: string, location: Partial<SourceLocation> = {}): Tree[] {
  validateArgument("parsePtb", "text", text, OptionTypes.string);
  validateOptions("parsePtb", location, SOURCE_LOCATION_SCHEMA);
  const { file = "Penn trees", line: firstLine = 1 } = location;
  const fail = (reason: string, offset: number): never => {
    const line = firstLine + text.slice(0, offset).split(/\r\n?|\n/).length - 1;
    throw new InputError(reason, { file, line }, { code: "invalid-ptb" });
  };
  const trees: Tree[] = [], openNodes: Tree[] = [];
  let treeOffset = 0;
  for (const { 0: token, 1: label, index } of text.matchAll(/\(\s*([^\s()]*)|\)|[^\s()]+/g)) {
    const parent = openNodes.at(-1);
    if (label !== undefined) {
      if (openNodes.length === MAX_PTB_DEPTH) {
        fail(`the tree is nested more than ${MAX_PTB_DEPTH} levels deep`, index);
      }
      if (parent?.word !== undefined) {
        fail(`expected ")" after the word "${parent.word}", found "("`, index);
      }
      if (parent && label === "") fail('expected a label after "("', index);
      const node = addBracketNotation({ label: label || "ROOT", children: [] });
      (parent?.children ?? trees).push(node);
      openNodes.push(node);
      if (!parent) treeOffset = index;
    } else if (!parent) {
      fail(`expected "(" to start a tree, found "${token.slice(0, 40)}"`, index);
    } else if (token === ")") {
      if (parent.word === undefined && parent.children.length === 0) {
        fail(`the bracket "${parent.label}" contains no word or phrase`, index);
      }
      openNodes.pop();
    } else if (parent.word !== undefined || parent.children.length > 0) {
      fail(`the word "${token.slice(0, 40)}" has no tag: expected (TAG word)`, index);
    } else {
      parent.word = unescapeBrackets(token);
    }
  }
  if (openNodes.length > 0) {
    fail(`the tree that starts here lacks ${openNodes.length} closing ")"`, treeOffset);
  }
  return trees;
}

/**
 * Writes a tree. Brackets become escapes such as `-LRB-`, and white space inside a word or label
 * becomes `_`, so that any reader finds the same leaves.
 *
 * @param tree The tree.
 * @returns Its brackets on one line.
 */
export function toPtb(tree: Tree): string {
  validateArgument("toPtb", "tree", tree, TREE_TYPE);
  let text = "";
  const stack: (Tree | ")")[] = [tree];
  for (let node = stack.pop(); node; node = stack.pop()) {
    if (node === ")") {
      text += node;
      continue;
    }
    text += `${text ? " " : ""}(${escapeAtom(node.label)}`;
    if (node.word !== undefined) text += ` ${escapeAtom(node.word)}`;
    stack.push(")");
    for (let i = node.children.length - 1; i >= 0; i--) stack.push(node.children[i]);
  }
  // NLTK reads a backslash before a bracket as an escape.
  return text.replaceAll("\\)", "\\ )");
}

/**
 * Makes `String(node)` give brackets. The method is not enumerable, so the node stays plain data.
 *
 * @param node One node of a tree.
 * @returns The same node.
 */
export function addBracketNotation(node: Tree): Tree {
  return Object.defineProperty(node, "toString", TO_STRING_DESCRIPTOR);
}

/**
 * @param text Text with Penn's escapes, such as `-LRB-`.
 * @returns The text with brackets for them.
 */
export function unescapeBrackets(text: string): string {
  return text.replace(/-[LR][RSC]B-/g, (escape) => BRACKET_BY_ESCAPE[escape]);
}

function escapeAtom(text: string): string {
  // Python also splits at U+001C to U+001F and U+0085, which `\p{Cc}` covers and `\s` does not.
  return text.replace(/[()[\]{}]/g, (bracket) => ESCAPE_BY_BRACKET[bracket])
    .replace(/[\s\p{Cc}]/gu, "_") || "_";
}
