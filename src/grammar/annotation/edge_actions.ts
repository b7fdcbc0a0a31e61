/** The `edges` column of the enhanced sheet: the changes that a match makes to the graph. */
import { InputError } from "../../syntax/input_error.ts";
import { checkEnhancedRelation, type GraphPattern, resolveVariable } from "./graph_pattern.ts";

/** Literal text, the form of a matched word, or the label of a matched edge. */
export type LabelPart = string | { node: number } | { edge: number };

/** Adds or removes one edge between two variables of a pattern. */
export interface EdgeAction {
  isRemoval: boolean;
  head: number;
  dependent: number;
  label: LabelPart[];
}

const ACTION =
  /^(!?)\s*([A-Z]\w*)\s*>([\p{Ll}\p{Lo}_:]*(?:\{\w+\}[\p{Ll}\p{Lo}_:]*)*)\s+([A-Z]\w*)$/u;

/**
 * Parses one clause of an `edges` cell, such as `V >{r} N`, `V >obl:{P} N` or `!V >obl N`.
 *
 * @param text The clause.
 * @param pattern The pattern of its row.
 * @returns The action.
 */
export function parseEdgeAction(text: string, { nodeNames, edgeNames }: GraphPattern): EdgeAction {
  const [, negation, head, label, dependent] = ACTION.exec(text) ?? [];
  if (!label) throw new InputError(`expected an edge such as "V >nsubj N": found "${text}"`);
  if (!/^\{[a-z]/.test(label)) checkEnhancedRelation(label.split(":")[0]);
  return {
    isRemoval: negation === "!",
    head: resolveVariable(nodeNames, head),
    dependent: resolveVariable(nodeNames, dependent),
    label: label.split(/\{(\w+)\}/).map((part, index): LabelPart => {
      if (index % 2 === 0) return part;
      return /^[A-Z]/.test(part)
        ? { node: resolveVariable(nodeNames, part) }
        : { edge: resolveVariable(edgeNames, part) };
    }),
  };
}
