/** Observable Plot without a browser. It is imported on first use, so that the parser starts fast. */
import type * as PlotModule from "@observablehq/plot";
import { formatProvenance, type Provenance } from "../../evaluation/provenance.ts";
import { createView, escapeMarkup, type View } from "../view.ts";

export type Plot = typeof PlotModule;

/** The width of every plot, in pixels. */
export const PLOT_WIDTH = 720;
/** The approximate width of a label's character, in pixels. */
export const CHARACTER_WIDTH = 7;

/** The palette of Okabe and Ito, which is distinguishable with colour blindness. */
const COLORS = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000"];
const SYMBOLS = ["circle", "square", "triangle", "diamond", "cross", "wye", "star"] as const;

const LEGEND_LEFT = 16, LEGEND_TOP = 40, LEGEND_ROW_HEIGHT = 18, LEGEND_KEY_WIDTH = 28;

/** One key of a legend. */
export interface LegendEntry {
  name: string;
  /** The options of its dot. */
  style: PlotModule.DotOptions;
}

/** A legend between the title and the frame. */
export interface Legend {
  /** The top margin that the plot must have. */
  marginTop: number;
  draw(plot: Plot, marginLeft: number): PlotModule.Markish;
}

/**
 * @param index The index of a series.
 * @returns Its colour and symbol. The pair is distinct for the first 49 series.
 */
export function getSeriesStyle(index: number): { fill: string; symbol: typeof SYMBOLS[number] } {
  const cycle = Math.floor(index / COLORS.length);
  return { fill: COLORS[index % COLORS.length], symbol: SYMBOLS[(index + cycle) % SYMBOLS.length] };
}

/**
 * Lays out a legend in rows that wrap. It is made of marks, because Plot's own legend is HTML.
 *
 * @param entries The keys, in order.
 * @returns The top margin that it needs, and a function that creates its marks.
 */
export function createLegend(entries: readonly LegendEntry[]): Legend {
  let nextX = LEGEND_LEFT, y = LEGEND_TOP;
  const keys = entries.map((entry) => {
    const width = LEGEND_KEY_WIDTH + CHARACTER_WIDTH * entry.name.length;
    if (nextX > LEGEND_LEFT && nextX - LEGEND_LEFT + width > PLOT_WIDTH) {
      nextX = LEGEND_LEFT;
      y += LEGEND_ROW_HEIGHT;
    }
    nextX += width;
    return { ...entry, x: nextX - width, y };
  });
  const marginTop = y + LEGEND_ROW_HEIGHT;
  return {
    marginTop,
    draw: (plot, marginLeft) =>
      keys.map(({ name, style, x, y }) => {
        const position = { frameAnchor: "top-left", dy: y - marginTop } as const;
        return [
          plot.dot([0], { r: 3.5, ...style, ...position, dx: x - marginLeft }),
          plot.text([name], { ...position, dx: x + 10 - marginLeft, lineAnchor: "middle" }),
        ];
      }),
  };
}

/**
 * Draws a plot as one SVG document with a white background.
 *
 * @param title Drawn at the top left, where the top margin must leave 30 pixels for it.
 * @param createOptions Builds the plot's options with the imported library.
 * @param provenance What produced the numbers. It is stored as the SVG's description.
 * @returns The plot.
 */
export async function drawPlot(
  title: string,
  createOptions: (plot: Plot) => PlotModule.PlotOptions,
  provenance: readonly Provenance[] = [],
): Promise<View> {
  const [plot, { parseHTML }] = await Promise.all([
    import("@observablehq/plot"),
    import("linkedom"),
  ]);
  const { document } = parseHTML("<html></html>") as unknown as Pick<
    PlotModule.PlotOptions,
    "document"
  >;
  const figure = plot.plot({
    document,
    style: { color: "#222", fontSize: "12px" },
    ...createOptions(plot),
  });
  const heading = escapeMarkup(title);
  const lines = new Set(provenance.map((item) => formatProvenance(item)));
  const description = lines.size > 0 ? `<desc>${escapeMarkup([...lines].join("\n"))}</desc>` : "";
  const svg = String(figure).replace(
    /^<svg([^>]*)>/,
    (_, attributes) =>
      `<svg xmlns="http://www.w3.org/2000/svg" role="img"${attributes}><title>${heading}</title>` +
      description + '<rect width="100%" height="100%" fill="white"/>' +
      `<text x="10" y="20" text-anchor="start" font-size="14" font-weight="bold">${heading}</text>`,
  );
  return createView({ text: `[Plot: ${title}]`, svg });
}
