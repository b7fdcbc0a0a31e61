import { OptionTypes, validateArgument } from "../../syntax/options.ts";
import { createView, type View } from "../view.ts";

/** A notebook scales an image down to fit its cell, which would make a wider one illegible. */
const MAX_SCALED_WIDTH = 1200;

/**
 * Shows an SVG document in a notebook. A wide document keeps its size, and scrolls.
 *
 * @param svg The document.
 * @param text What to show where images are not supported.
 * @returns The view.
 */
export function svgView(svg: string, text = "[Drawing]"): View {
  validateArgument("svgView", "svg", svg, OptionTypes.string);
  validateArgument("svgView", "text", text, OptionTypes.string);
  const width = Number(/^<svg [^>]*?\bwidth="(\d+)"/.exec(svg)?.[1] ?? 0);
  if (width <= MAX_SCALED_WIDTH) return createView({ text, svg });
  const html = `<div style="overflow-x:auto"><div style="width:${width}px">${svg}</div></div>`;
  return { ...createView({ text, html }), svg };
}
