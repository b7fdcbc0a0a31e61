/** Computes FEATS from the inflection sheet, with decision trees that are expanded on demand. */
import type { ContextPredicate, DependencyIndex } from "./context_paths.ts";
import { compareUdFeatures, type InflectionRow } from "./morphology_sheets.ts";
import { indexRows, matchForm, type TaggedKey } from "./word_selector.ts";

/** A node of a decision tree. Its children are created when they are first visited. */
export interface FeatureNode {
  /** The rows that match the word's tags and form. */
  rows: InflectionRow[];
  /** The index of the next row that could add a feature. */
  rowIndex: number;
  /** The features that the rows before `rowIndex` have set. */
  values: Map<string, string>;
  /** The context of the row at `rowIndex`. A leaf has none. */
  context: ContextPredicate | undefined;
  whenTrue: FeatureNode | undefined;
  whenFalse: FeatureNode | undefined;
  /** `values` as a FEATS column. */
  feats: string;
}

/**
 * Indexes the rows of the inflection sheet.
 *
 * @param rows The parsed sheet.
 * @returns A function that gives a word's decision tree. Words that match the same rows share one.
 */
export function createFeatureTreeFinder(rows: InflectionRow[]): (word: TaggedKey) => FeatureNode {
  const getRows = indexRows(rows.map((row, index) => ({ ...row, index })));
  const roots = new Map<string, FeatureNode>();
  return (word) => {
    const matchingRows = getRows(word).filter((row) => matchForm(row, word.key) >= 0);
    let rowSetKey = "";
    for (const { index } of matchingRows) rowSetKey += `${index} `;
    let root = roots.get(rowSetKey);
    if (!root) roots.set(rowSetKey, root = createNode(matchingRows, 0, new Map()));
    return root;
  };
}

/**
 * Evaluates a word's decision tree.
 *
 * @param root The word's decision tree.
 * @param tree The parsed sentence.
 * @param index The word's index.
 * @returns The FEATS column.
 */
export function selectFeatures(root: FeatureNode, tree: DependencyIndex, index: number): string {
  let node = root;
  while (node.context) {
    const { rows, rowIndex, values } = node;
    node = node.context(tree, index)
      ? node.whenTrue ??= createNode(rows, rowIndex + 1, addFeatures(values, rows[rowIndex]))
      : node.whenFalse ??= createNode(rows, rowIndex + 1, values);
  }
  return node.feats;
}

/** A feature that is already in `values` keeps its value. */
function addFeatures(values: Map<string, string>, row: InflectionRow): Map<string, string> {
  return new Map([...row.feats, ...values]);
}

function createNode(
  rows: InflectionRow[],
  rowIndex: number,
  values: Map<string, string>,
): FeatureNode {
  for (; rowIndex < rows.length; rowIndex++) {
    if (rows[rowIndex].feats.every(([name]) => values.has(name))) continue;
    if (rows[rowIndex].context) break;
    values = addFeatures(values, rows[rowIndex]);
  }
  const feats = [...values].filter(([, value]) => value !== "_")
    .map(([name, value]) => `${name}=${value}`).sort(compareUdFeatures).join("|") || "_";
  const context = rows[rowIndex]?.context;
  return { rows, rowIndex, values, context, whenTrue: undefined, whenFalse: undefined, feats };
}
