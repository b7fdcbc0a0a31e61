/** The `annotation` column of the traces sheet: the changes that a match makes to a Penn tree. */
import { InputError } from "../../syntax/input_error.ts";
import { type GraphPattern, resolveVariable } from "./graph_pattern.ts";

/** Selects a word, as in `V`, or a bracket that it heads, as in `V(VP)` or `V(S > VP)`. */
export interface PhraseSelector {
  variable: number;
  /** The alternative labels of the bracket. Without them, the word itself is selected. */
  labels?: string[];
  parentLabels?: string[];
  /** Whether the bracket must be its parent's first child, which is written `^` in place of `>`. */
  isFirstChild: boolean;
}

/** Adds a function tag to a bracket. */
export interface TagAction {
  kind: "tag";
  tag: string;
  phrase: PhraseSelector;
}

/** Inserts an empty element. */
export interface InsertAction {
  kind: "insert";
  /** The label of the bracket around the element, which is empty for none. */
  label: string;
  /** The function tag of that bracket. */
  tag?: string;
  /** For example `*T*` or `0`. */
  text: string;
  position:
    | { kind: "before" | "after" | "in"; phrase: PhraseSelector }
    | { kind: "gap"; edge: number };
  /** The bracket to co-index it with. `previous` is the one that the preceding action inserts. */
  antecedent?: PhraseSelector | "previous";
}

export type TreeAction = TagAction | InsertAction;

const SELECTOR = /^([A-Z]\w*)(?:\(\s*(?:([\w|]+)\s*([>^])\s*)?([\w|]+)\s*\))?$/;
const TAG_ACTION = /^tag\s+([A-Z]+)\s+(.+\))$/;
const INSERT_ACTION =
  /^insert\s+(?:\((\w+)(?:-([A-Z]+))?\s+([^\s()]+)\)|([^\s()]+))\s+(before|after|in|at)\s+(.+?)(?:\s+for\s+(.+))?$/;

/**
 * Parses one clause of an `annotation` cell, such as `tag SBJ N(S > NP)` or
 * `insert (NP *T*) at g for F(WHNP)`.
 *
 * @param text The clause.
 * @param pattern The pattern of its row.
 * @param previous The action of the preceding clause.
 * @returns The action.
 */
export function parseTreeAction(
  text: string,
  pattern: GraphPattern,
  previous: TreeAction | undefined,
): TreeAction {
  const [, functionTag, phrase] = TAG_ACTION.exec(text) ?? [];
  if (functionTag) return { kind: "tag", tag: functionTag, phrase: parseSelector(phrase, pattern) };
  const match = INSERT_ACTION.exec(text);
  if (!match) {
    throw new InputError(
      `expected an action such as "tag SBJ N(NP)" or "insert (NP *) after V": found "${text}"`,
    );
  }
  const [, label = "", tag, bracketedText, bareText, kind, anchor, antecedent] = match;
  if (antecedent === "previous" && !(previous?.kind === "insert" && previous.label)) {
    throw new InputError('"for previous" must follow an action that inserts a bracket');
  }
  return {
    kind: "insert",
    label,
    tag,
    text: bracketedText ?? bareText,
    position: kind === "at" ? { kind: "gap", edge: resolveVariable(pattern.edgeNames, anchor) } : {
      kind: kind as "before" | "after" | "in",
      phrase: parseSelector(anchor, pattern, kind === "in"),
    },
    antecedent: antecedent === undefined || antecedent === "previous"
      ? antecedent
      : parseSelector(antecedent, pattern, true),
  };
}

function parseSelector(text: string, pattern: GraphPattern, needsLabel = false): PhraseSelector {
  const [, name, parentLabels, operator, labels] = SELECTOR.exec(text) ?? [];
  if (!name || (needsLabel && !labels)) {
    throw new InputError(`expected a phrase such as V(VP) or V(S > VP): found "${text}"`);
  }
  return {
    variable: resolveVariable(pattern.nodeNames, name),
    labels: labels?.split("|"),
    parentLabels: parentLabels?.split("|"),
    isFirstChild: operator === "^",
  };
}
