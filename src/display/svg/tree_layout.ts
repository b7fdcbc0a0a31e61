/** Lays out a tree with its leaves in one row. It is iterative, because trees can be very deep. */
import {
  type ColorRole,
  type Drawing,
  drawLabels,
  drawLine,
  type Label,
  measureHeight,
  measureWidth,
} from "./drawing.ts";

/** The appearance of a node. */
export interface NodeStyle {
  labels: Label[];
  /** The color of the branch from its parent. */
  branchColor?: ColorRole;
  hasThickBranch?: boolean;
  /** Wraps the node's text elements. */
  wrap?(body: string): string;
}

interface NodeBox extends NodeStyle {
  children: NodeBox[];
  /** The distance to its deepest leaf. */
  level: number;
  /** The node and its descendants occupy `width` pixels from `left`. */
  left: number;
  width: number;
  /** The center of its labels. */
  x: number;
}

const NODE_GAP = 12;
const BRANCH_HEIGHT = 16;

/**
 * Draws a tree.
 *
 * @param root The top node.
 * @param getStyle Gives the appearance of a node.
 * @returns The drawing, with the x coordinate of each leaf.
 */
export function drawTreeLayout<Node extends { children: Node[] }>(
  root: Node,
  getStyle: (node: Node, parent: Node | undefined) => NodeStyle,
): Drawing & { leafCenters: number[] } {
  const boxes: NodeBox[] = [];
  const stack: [Node, Node?, NodeBox?][] = [[root]];
  for (let next = stack.pop(); next; next = stack.pop()) {
    const [node, parent, parentBox] = next;
    const box = { ...getStyle(node, parent), children: [], level: 0, left: 0, width: 0, x: 0 };
    boxes.push(box);
    parentBox?.children.push(box);
    for (const child of node.children.toReversed()) stack.push([child, node, box]);
  }
  const levelHeights = positionBoxes(boxes);
  const levelTops: number[] = [];
  let height = -BRANCH_HEIGHT;
  for (let level = levelHeights.length - 1; level >= 0; level--) {
    levelTops[level] = height + BRANCH_HEIGHT;
    height = levelTops[level] + levelHeights[level];
  }
  const getTop = ({ level, labels }: NodeBox): number =>
    levelTops[level] + levelHeights[level] - measureHeight(labels);
  const body = boxes.map((box) => {
    const { labels, children, level, x, wrap = (text) => `${text}\n` } = box;
    const top = getTop(box), bottom = top + measureHeight(labels);
    // A branch is diagonal only between two levels and then vertical, so it crosses no text.
    return children.map((child) => {
      const path = `M${x} ${bottom}L${child.x} ${levelTops[level - 1] - 3}V${getTop(child) - 2}`;
      const line = drawLine(path, child.branchColor ?? "faint");
      return child.hasThickBranch ? `<g stroke-width="2.4">${line}</g>` : line;
    }).join("") + wrap(drawLabels(labels, x, top));
  }).join("");
  const leafCenters = boxes.filter((box) => box.level === 0).map((box) => box.x);
  return { width: boxes[0].width, height, body, leafCenters };
}

/** Sets the level and horizontal position of boxes in pre-order. Returns each level's height. */
function positionBoxes(boxes: readonly NodeBox[]): number[] {
  const bottomUp = boxes.toReversed(), levelHeights: number[] = [];
  const sumChildWidths = (box: NodeBox): number =>
    box.children.reduce((sum, { width }) => sum + width, 0);
  for (const box of bottomUp) {
    box.level = box.children.reduce((level, child) => Math.max(level, child.level + 1), 0);
    box.width = Math.max(measureWidth(box.labels) + NODE_GAP, sumChildWidths(box));
    levelHeights[box.level] = Math.max(levelHeights[box.level] ?? 0, measureHeight(box.labels));
  }
  for (const box of boxes) {
    let left = box.left + (box.width - sumChildWidths(box)) / 2;
    for (const child of box.children) left = (child.left = left) + child.width;
  }
  for (const box of bottomUp) {
    const { children, left, width } = box, halfWidth = (measureWidth(box.labels) + NODE_GAP) / 2;
    const middle = children.length > 0 ? (children[0].x + children.at(-1)!.x) / 2 : left;
    box.x = Math.round(Math.min(Math.max(middle, left + halfWidth), left + width - halfWidth));
  }
  return levelHeights;
}
