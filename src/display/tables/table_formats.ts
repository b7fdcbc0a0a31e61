/** Renders a table of formatted text as plain text, HTML, Markdown or LaTeX. */
import { escapeMarkup } from "../view.ts";

/** A table whose cells are all text. */
export interface TextTable {
  title?: string;
  columns: readonly string[];
  rows: readonly string[][];
  /** How many leading columns are left-aligned. */
  textColumns: number;
  notes: readonly string[];
  /** Lines that identify the parser and the data. LaTeX has them as comments. */
  provenance: readonly string[];
}

/** Replacements that compile under pdfLaTeX's default font encoding, with no further package. */
const LATEX_ESCAPES: Record<string, string> = {
  "\\": "\\textbackslash{}",
  "~": "\\textasciitilde{}",
  "^": "\\textasciicircum{}",
  "<": "\\textless{}",
  ">": "\\textgreater{}",
  "|": "\\textbar{}",
  '"': '\\texttt{"}',
  "`": "{`}",
  // After `\\` or a rule, a bracket or a star at the start of a row would be read as an argument.
  "[": "{[}",
  "]": "{]}",
  "*": "{*}",
  "–": "\\textendash{}",
  "→": "$\\rightarrow$",
  "−": "$-$",
  "≤": "$\\leq$",
  "≥": "$\\geq$",
  "Δ": "$\\Delta$",
};

/**
 * Renders a table for a terminal.
 * @param table The table.
 * @returns Lines with aligned columns.
 */
export function renderText(table: TextTable): string {
  const { title, columns, rows, textColumns, notes, provenance } = table;
  const widths = columns.map((name, column) =>
    rows.reduce((width, row) => Math.max(width, row[column].length), name.length)
  );
  const lines = [columns, widths.map((width) => "-".repeat(width)), ...rows].map((row) =>
    row.map((cell, i) => i < textColumns ? cell.padEnd(widths[i]) : cell.padStart(widths[i]))
      .join("  ").trimEnd()
  );
  return [...title ? [title] : [], ...lines, ...notes, ...provenance].join("\n");
}

/**
 * Renders a table as HTML.
 * @param table The table.
 * @returns A fragment in which all text is escaped.
 */
export function renderHtml(table: TextTable): string {
  const { title, columns, rows, textColumns } = table;
  const renderRow = (cells: readonly string[], tag: string): string => {
    const elements = cells.map((cell, i) => {
      const alignment = i < textColumns ? "left" : "right";
      return `<${tag} style="text-align:${alignment}">${escapeMarkup(cell)}</${tag}>`;
    });
    return `<tr>${elements.join("")}</tr>`;
  };
  const footer = [...table.notes, ...table.provenance];
  return [
    ...title ? [`<p><b>${escapeMarkup(title)}</b></p>`] : [],
    `<table style="margin-left:0"><thead>${renderRow(columns, "th")}</thead><tbody>`,
    ...rows.map((row) => renderRow(row, "td")),
    "</tbody></table>",
    ...footer.length ? [`<p><small>${footer.map(escapeMarkup).join("<br>")}</small></p>`] : [],
  ].join("\n");
}

/**
 * Renders a table as GitHub-flavoured Markdown.
 * @param table The table.
 * @returns A pipe table in which all text is escaped.
 */
export function renderMarkdown(table: TextTable): string {
  const { title, columns, rows, textColumns, notes, provenance } = table;
  const lines = [
    columns.map(escapeMarkdown),
    columns.map((_, i) => i < textColumns ? ":---" : "---:"),
    ...rows.map((row) => row.map(escapeMarkdown)),
  ].map((cells) => `| ${cells.join(" | ")} |`);
  // At the start of a paragraph, these characters would open a heading or a list.
  const paragraphs = [...notes, ...provenance]
    .map((note) => escapeMarkdown(note).replace(/^([#+-])|(?<=^\d+)([.)])(?= )/, "\\$1$2"));
  return [...title ? [`**${escapeMarkdown(title)}**`] : [], lines.join("\n"), ...paragraphs]
    .join("\n\n");
}

/**
 * Renders a table as LaTeX. The document must load the `booktabs` package.
 * @param table The table.
 * @returns A `table` environment in which all text is escaped.
 */
export function renderLatex(table: TextTable): string {
  const { title, columns, rows, textColumns, notes, provenance } = table;
  const renderRow = (cells: readonly string[]): string => {
    const escaped = cells.map((cell, i) =>
      i < textColumns ? escapeLatex(cell) : escapeLatex(cell).replace(/(?<=^| )-(?=\d)/g, "$-$")
    );
    return `${escaped.join(" & ")} \\\\`;
  };
  const footer = notes.map(escapeLatex).join("\\par\n");
  return [
    ...provenance.map((line) => `% ${collapseLineBreaks(line)}`),
    "\\begin{table}[htbp]",
    "\\centering",
    ...title ? [`\\caption{${escapeLatex(title)}}`] : [],
    // A table that is wider than the line would run off the page, so it gets smaller type.
    ...columns.length > 7 ? ["\\footnotesize\\setlength{\\tabcolsep}{3pt}"] : [],
    `\\begin{tabular}{${columns.map((_, i) => i < textColumns ? "l" : "r").join("")}}`,
    "\\toprule",
    renderRow(columns),
    "\\midrule",
    ...rows.map(renderRow),
    "\\bottomrule",
    "\\end{tabular}",
    ...footer ? [`\\par\\smallskip{\\footnotesize\\raggedright ${footer}\\par}`] : [],
    "\\end{table}",
  ].join("\n");
}

function collapseLineBreaks(text: string): string {
  return text.replace(/\p{Cc}+/gu, " ");
}

function escapeMarkdown(text: string): string {
  return collapseLineBreaks(text).replace(/[\\`*_[\]<>|~&$]/g, "\\$&");
}

function escapeLatex(text: string): string {
  return Array.from(
    collapseLineBreaks(text),
    (character) => LATEX_ESCAPES[character] ?? character.replace(/[#$%&_{}]/, "\\$&"),
  ).join("").replace(/-(?=-)/g, "-{}");
}
