/** Lays out labelled arcs above or below a row of words. */
import {
  type ColorRole,
  drawArrowhead,
  drawLabels,
  drawLine,
  type Label,
  measureHeight,
  measureWidth,
} from "./drawing.ts";

/** An arc between two columns. If `from` equals `to`, it is a vertical arrow, as for the root. */
export interface Arc {
  from: number;
  to: number;
  /** The end that lies at the edge of the row, because the arc continues in another row. */
  openEnd?: "from" | "to";
  color: ColorRole;
  dashed?: boolean;
  labels: Label[];
  /** Wraps the arc's SVG elements. */
  wrap?(body: string): string;
}

/** An arc with its distance from the words, and each end's offset from its column's center. */
export interface PositionedArc extends Arc {
  height: number;
  fromOffset: number;
  toOffset: number;
}

/** The arcs on one side of a row. */
export interface ArcLayout {
  arcs: PositionedArc[];
  height: number;
  /** The width that arc endpoints occupy in each column. */
  endpointWidths: number[];
}

interface Endpoint {
  arc: PositionedArc;
  offsetKey: "fromOffset" | "toOffset";
  sortKey: number;
}

const ENDPOINT_SPACING = 8;
const CORNER_RADIUS = 6;
const CLEARANCE = 8;

/**
 * Raises each arc above the shorter arcs that it overlaps, and orders the endpoints in each column
 * so that nested arcs do not cross.
 *
 * @param inputArcs The arcs on one side of a row.
 * @param columnCount The number of columns in the row.
 * @returns The layout.
 */
export function layOutArcs(inputArcs: readonly Arc[], columnCount: number): ArcLayout {
  const getLength = ({ from, to }: Arc): number => Math.abs(from - to) || columnCount;
  const arcs: PositionedArc[] = inputArcs
    .map((arc) => ({ ...arc, height: 0, fromOffset: 0, toOffset: 0 }))
    .sort((a, b) => getLength(a) - getLength(b));
  // occupiedHeights[c] is the height that is in use between columns c - 1 and c.
  const occupiedHeights = new Array<number>(columnCount + 1).fill(6);
  const endpoints = Array.from({ length: columnCount }, (): Endpoint[] => []);
  for (const arc of arcs) {
    const { from, to, openEnd } = arc;
    const [first, last] = from === to ? [to, to + 1] : [Math.min(from, to) + 1, Math.max(from, to)];
    arc.height = occupiedHeights.slice(first, last + 1).reduce((a, b) => Math.max(a, b)) +
      CLEARANCE;
    occupiedHeights.fill(arc.height + measureHeight(arc.labels), first, last + 1);
    const sortKey = Math.sign(from - to) / arc.height;
    if (openEnd !== "to") endpoints[to].push({ arc, offsetKey: "toOffset", sortKey });
    if (openEnd !== "from" && from !== to) {
      endpoints[from].push({ arc, offsetKey: "fromOffset", sortKey: -sortKey });
    }
  }
  for (const column of endpoints) {
    column.sort((a, b) => a.sortKey - b.sortKey).forEach(({ arc, offsetKey }, index) => {
      arc[offsetKey] = (index - (column.length - 1) / 2) * ENDPOINT_SPACING;
    });
  }
  return {
    arcs,
    height: arcs.length > 0 ? occupiedHeights.reduce((a, b) => Math.max(a, b)) : 0,
    endpointWidths: endpoints.map(({ length }) => length * ENDPOINT_SPACING),
  };
}

/**
 * Spaces columns so that their content, their endpoints and all arc labels fit.
 *
 * @param contentWidths The width of each column's content.
 * @param layouts The arcs on each side of the row.
 * @returns The x coordinate of each column's center.
 */
export function positionColumns(
  contentWidths: readonly number[],
  layouts: readonly ArcLayout[],
): number[] {
  const widths = contentWidths.map((width, column) =>
    Math.max(width, ...layouts.map((layout) => layout.endpointWidths[column]))
  );
  const arcsByRightEnd = widths.map((): PositionedArc[] => []);
  for (const arc of layouts.flatMap((layout) => layout.arcs)) {
    if (arc.from !== arc.to) arcsByRightEnd[Math.max(arc.from, arc.to)].push(arc);
  }
  const centers: number[] = [];
  widths.forEach((width, column) => {
    let x = column === 0 ? width / 2 : centers[column - 1] + (widths[column - 1] + width) / 2;
    for (const { from, to, fromOffset, toOffset, labels } of arcsByRightEnd[column]) {
      const inset = from < to ? fromOffset - toOffset : toOffset - fromOffset;
      x = Math.max(x, centers[Math.min(from, to)] + inset + measureWidth(labels) + CLEARANCE);
    }
    centers.push(Math.ceil(x));
  });
  return centers;
}

/**
 * Draws the arcs of a layout.
 *
 * @param layout The arcs on one side of a row.
 * @param centers The x coordinate of each column.
 * @param baseline The y coordinate of the arcs' endpoints.
 * @param direction -1 to draw above the baseline, and 1 to draw below it.
 * @returns SVG elements.
 */
export function drawArcs(
  layout: ArcLayout,
  centers: readonly number[],
  baseline: number,
  direction: 1 | -1,
): string {
  return layout.arcs.toSorted((a, b) => a.to - b.to).map((arc) => {
    const { from, to, openEnd, color, labels, wrap = (body) => body } = arc;
    const startX = centers[from] + arc.fromOffset, endX = centers[to] + arc.toOffset;
    const y = baseline + direction * arc.height, cornerY = y - direction * CORNER_RADIUS;
    const cornerDx = Math.sign(endX - startX) * CORNER_RADIUS;
    const pathStart = openEnd === "from"
      ? `M${startX} ${y}`
      : `M${startX} ${baseline}V${cornerY}Q${startX} ${y} ${startX + cornerDx} ${y}`;
    const pathEnd = openEnd === "to"
      ? `H${endX}`
      : `H${endX - cornerDx}Q${endX} ${y} ${endX} ${cornerY}V${baseline}`;
    const path = from === to ? `M${endX} ${y}V${baseline}` : pathStart + pathEnd;
    // The label of an arc from another row stays next to its dependent.
    const labelX = from === to
      ? endX
      : openEnd
      ? endX - Math.sign(cornerDx) * (measureWidth(labels) + CLEARANCE) / 2
      : (startX + endX) / 2;
    return wrap(
      drawLine(path, color, arc.dashed) +
        (openEnd === "to" ? "" : drawArrowhead(endX, baseline, -direction, color)) +
        drawLabels(labels, labelX, direction < 0 ? y - measureHeight(labels) : y + 3),
    );
  }).join("");
}
