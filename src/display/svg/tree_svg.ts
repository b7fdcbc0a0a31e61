import { TREE_TYPE } from "../../formats/ptb.ts";
import { validateArgument } from "../../syntax/options.ts";
import { getLeaves, type Tree } from "../../syntax/tree.ts";
import { type Drawing, type Label, toSvg } from "./drawing.ts";
import { drawTreeLayout } from "./tree_layout.ts";

/** The Penn tag of an empty element, such as a trace. */
export const EMPTY_ELEMENT_TAG = "-NONE-";
/** Matches a label with a co-index, such as `WHNP-1` or `NP-SBJ=2`. */
const COINDEXED_LABEL = /[-=]\d+$/;

/**
 * Draws a phrase tree. Empty elements and co-indexed phrases have the color of gaps.
 *
 * @param tree A tree or a subtree.
 * @returns An SVG document.
 */
export function treeSvg(tree: Tree): string {
  validateArgument("treeSvg", "tree", tree, TREE_TYPE);
  const leaves = getLeaves(tree).filter((leaf) => leaf.label !== EMPTY_ELEMENT_TAG);
  return toSvg(leaves.map((leaf) => leaf.word).join(" "), drawTree(tree));
}

/** Draws the content of `treeSvg`, for use in a larger document. */
export function drawTree(tree: Tree): Drawing {
  return drawTreeLayout(tree, (node) => ({
    labels: createNodeLabels(node),
    branchColor: node.label === EMPTY_ELEMENT_TAG ? "gap" : "faint",
  }));
}

function createNodeLabels({ label, word }: Tree): Label[] {
  if (word === undefined) {
    const color = COINDEXED_LABEL.test(label) ? "gap" : "label";
    return [{ text: label, size: 13, color, bold: true }];
  }
  return [
    { text: label, size: 10, color: "faint" },
    { text: word, size: 15, color: label === EMPTY_ELEMENT_TAG ? "gap" : "plain" },
  ];
}
