import { createView, escapeMarkup, type View } from "./view.ts";

/**
 * @param lines Lines of text.
 * @returns A view that preserves their spacing in a notebook.
 */
export function createTextView(lines: readonly string[]): View {
  const text = lines.join("\n");
  return createView({ text, html: `<pre>${escapeMarkup(text)}</pre>` });
}
