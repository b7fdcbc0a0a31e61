/** Output that can be shown in a terminal, a web page or a notebook. */
import { JUPYTER_DISPLAY } from "../syntax/displayable.ts";

/** One output in several formats. `Deno.jupyter.display` shows the richest. */
export interface View {
  text: string;
  /** An HTML fragment in which all text is escaped. */
  html: string;
  /** A complete SVG document, for a drawing. */
  svg?: string;
  toString(): string;
}

/**
 * @param formats Plain text, and either HTML or SVG.
 * @returns A view that notebooks and `console.log` can show.
 */
export function createView(formats: { text: string } & ({ html: string } | { svg: string })): View {
  const { text } = formats;
  const [mediaType, markup] = "svg" in formats
    ? ["image/svg+xml", formats.svg]
    : ["text/html", formats.html];
  return {
    ...formats,
    html: markup,
    toString: () => text,
    [JUPYTER_DISPLAY as symbol]: () => ({ "text/plain": text, [mediaType]: markup }),
    [Symbol.for("nodejs.util.inspect.custom")]: () => text,
  };
}

/**
 * Stacks views vertically. `stackTables` does so for tables, and retains their export formats.
 * @param views The views, in order.
 * @returns One view.
 */
export function stackViews(views: readonly View[]): View {
  return createView({
    text: views.map((view) => view.text).join("\n\n"),
    html: views.map((view) => view.html).join("\n"),
  });
}

/**
 * @param text Any text.
 * @returns The text escaped for HTML or SVG, between tags or in a quoted attribute.
 */
export function escapeMarkup(text: string): string {
  return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}
