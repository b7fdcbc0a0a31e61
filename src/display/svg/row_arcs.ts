/** Converts a sentence's edges to the arcs of one row, when the sentence wraps over several. */
import type { Word } from "../../syntax/sentence.ts";
import type { Edge } from "./enhanced_edges.ts";
import type { Arc } from "./arc_layout.ts";
import { type ColorRole, drawGroup, type Label } from "./drawing.ts";

/** An edge and its appearance. */
export interface StyledEdge extends Edge {
  /** The CSS classes of its group element. */
  className: string;
  color: ColorRole;
  labelColor: ColorRole;
  labelPrefix?: string;
  dashed?: boolean;
  /** The id of the rule that made it, for the tooltip. */
  rule?: string;
  /** Whether to show `rule` as a second label. */
  showsRule?: boolean;
}

/**
 * Indexes edges by word. In a row, an arc from another row names its head, and all arcs from a word
 * to other rows share one line on each side.
 *
 * @param words The words of the sentence.
 * @param edges The edges on one side of the words.
 * @returns A function that gives the arcs of the row `words.slice(start, end)`. Columns 0 and
 * `end - start + 1` are the edges of the row.
 */
export function indexRowArcs(
  words: readonly Word[],
  edges: readonly StyledEdge[],
): (start: number, end: number) => Arc[] {
  const incomingEdges = words.map((): StyledEdge[] => []);
  const dependentRanges = words.map((_, index) => ({ first: index + 1, last: index + 1 }));
  for (const edge of edges) {
    const range = dependentRanges[edge.head - 1];
    if (range) {
      range.first = Math.min(range.first, edge.dependent);
      range.last = Math.max(range.last, edge.dependent);
    }
    if (range || edge.head === 0) incomingEdges[edge.dependent - 1].push(edge);
  }
  return (start, end) =>
    dependentRanges.slice(start, end).flatMap(({ first, last }, offset) => {
      const column = offset + 1, lastColumn = end - start + 1;
      const outgoingArcs = [...first <= start ? [0] : [], ...last > end ? [lastColumn] : []]
        .map((to): Arc => ({ from: column, to, openEnd: "to", color: "faint", labels: [] }));
      const incomingArcs = incomingEdges[start + offset].map((edge): Arc => {
        const from = edge.head === 0
          ? column
          : Math.min(Math.max(edge.head - start, 0), lastColumn);
        return { from, to: column, ...styleArc(words, edge, from === 0 || from === lastColumn) };
      });
      return [...outgoingArcs, ...incomingArcs];
    });
}

function styleArc(
  words: readonly Word[],
  edge: StyledEdge,
  isFromOtherRow: boolean,
): Omit<Arc, "from" | "to"> {
  const { dependent, head, relation, color, labelPrefix = "", dashed, rule } = edge;
  const description = head === 0 ? relation : `${relation} of ${words[head - 1].text}`;
  const text = labelPrefix + (isFromOtherRow ? description : relation);
  const labels: Label[] = [{ text, size: 11, color: edge.labelColor }];
  if (rule && edge.showsRule) labels.push({ text: rule, size: 10, color });
  const attributes = { class: edge.className, "data-word": dependent };
  const title = `${words[dependent - 1].text}: ${description}${rule ? `, by rule ${rule}` : ""}`;
  const wrap = (body: string): string => drawGroup(attributes, title, body);
  return { openEnd: isFromOtherRow ? "from" : undefined, color, dashed, labels, wrap };
}
