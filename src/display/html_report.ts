import { escapeMarkup, type View } from "./view.ts";

/** A heading, then paragraphs of plain text and views. */
export interface Section {
  heading: string;
  parts: (string | View)[];
}

const STYLE = `
body { font: 16px/1.5 system-ui, sans-serif; color: #222; max-width: 60em; margin: 2em auto; padding: 0 1em }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; font-size: 14px }
th, td { padding: 0.15em 0.7em; border-bottom: 1px solid #ddd }
th { border-bottom-color: #222 }
figure { margin: 1.5em 0; overflow-x: auto }
`;

/**
 * @param title The page's title.
 * @param sections Its content.
 * @returns A self-contained HTML page with no script.
 */
export function renderHtmlReport(title: string, sections: readonly Section[]): string {
  const body = sections.flatMap(({ heading, parts }) => [
    `<h2>${escapeMarkup(heading)}</h2>`,
    ...parts.map((part) =>
      typeof part === "string" ? `<p>${escapeMarkup(part)}</p>` : `<figure>${part.html}</figure>`
    ),
  ]);
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escapeMarkup(title)}</title>
<style>${STYLE}</style>
<h1>${escapeMarkup(title)}</h1>
${body.join("\n")}
</html>
`;
}
