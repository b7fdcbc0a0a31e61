import { InputError } from "../syntax/input_error.ts";
import type { FeatureTable, FeatureTest } from "./features.ts";
import { parseTerm } from "./notation.ts";

/**
 * How a child prints. `keep` prints its bracket, `splice` omits the bracket if `tests` pass,
 * `spliceWord` omits it around a single word, and `append` puts the child inside the preceding
 * bracket.
 */
export interface PennTemplateChild {
  childIndex: number;
  mode: "keep" | "splice" | "spliceWord" | "append";
  tests: FeatureTest[];
}

/** An additional bracket. */
export interface PennTemplateBracket {
  label: string;
  /**
   * If set, the bracket also encloses the preceding sibling, and is printed only if that sibling
   * has this label.
   */
  siblingLabel?: string;
  nodes: PennTemplateNode[];
}

export type PennTemplateNode = PennTemplateChild | PennTemplateBracket;

const MODES = { "": "keep", "*": "splice", "?": "spliceWord", ">": "append" } as const;
const TOKEN = /\(([^\s()]+)(?:\s+<([^\s()]+))?|(\))|([*?>]?)([12])(\[[^\]]*\])?|\S/g;
const MAX_TEMPLATE_LENGTH = 199;

/**
 * Parses a `penn` cell such as `*1 (SBAR 2)`.
 *
 * @param text The cell, which must list each child once, in order.
 * @param childCount The number of children that the rule has.
 * @param features The feature table, for tests such as `*1[+modified]`.
 * @returns The top-level nodes of the template.
 */
export function parsePennTemplate(
  text: string,
  childCount: number,
  features: FeatureTable,
): PennTemplateNode[] {
  const stack: PennTemplateNode[][] = [[]];
  let listedCount = 0, isValid = text.length <= MAX_TEMPLATE_LENGTH;
  for (const token of isValid ? text.matchAll(TOKEN) : []) {
    const [, label, siblingLabel, closingBracket, mode, childNumber, marks] = token;
    const nodes = stack.at(-1)!;
    if (label) {
      stack.push([]);
      nodes.push({ label, siblingLabel, nodes: stack.at(-1)! });
    } else if (closingBracket && stack.length > 1 && nodes.length > 0) stack.pop();
    else if (Number(childNumber) === ++listedCount) {
      const tests = features.compileTests(parseTerm(marks ?? "").marks);
      nodes.push({ childIndex: listedCount - 1, mode: MODES[mode as keyof typeof MODES], tests });
    } else isValid = false;
  }
  if (isValid && listedCount === childCount && stack.length === 1) return stack[0];
  throw new InputError(
    `invalid penn cell "${text}": expected each child's number in order, as in "*1 (S 2)"`,
  );
}

/**
 * @param template The nodes of a template.
 * @returns The labels of the brackets that it adds.
 */
export function listBracketLabels(template: readonly PennTemplateNode[]): string[] {
  return template.flatMap((node) =>
    "label" in node ? [node.label, ...listBracketLabels(node.nodes)] : []
  );
}
