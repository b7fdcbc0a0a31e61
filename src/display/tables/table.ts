import { formatProvenance, type Provenance } from "../../evaluation/provenance.ts";
import { toCsv } from "../../formats/csv.ts";
import { createView, type View } from "../view.ts";
import { type Cell, type CellValue, toFormattedCell } from "./cells.ts";
import { renderHtml, renderLatex, renderMarkdown, renderText } from "./table_formats.ts";

/** The content of a table. */
export interface Table {
  title?: string;
  columns: readonly string[];
  rows: readonly (readonly Cell[])[];
  /** How many leading columns hold text and are left-aligned. Default 1. */
  textColumns?: number;
  /** Lines under the table. */
  notes?: readonly string[];
  /** What produced the numbers. Every format of the table includes it. */
  provenance?: readonly (Provenance | undefined)[];
}

/** One row's raw values, by column name. */
export type TableRow = Record<string, CellValue>;

/** A table with its rows, in every export format. */
export interface TableView extends View {
  title?: string;
  /** The keys of `rows`, in order. An interval has two, which end in `low` and `high`. */
  columns: string[];
  rows: TableRow[];
  notes: string[];
  provenance: Provenance[];
  /** The rows, with the provenance in a last column. The title and the notes are omitted. */
  csv: string;
  markdown: string;
  /** A `table` environment that needs the `booktabs` package. */
  latex: string;
}

const PROVENANCE_COLUMN = "Provenance";
/** In the CSV of several tables, this column holds the title of each row's table. */
const TITLE_COLUMN = "Table";

/**
 * Creates a table that can be shown and exported.
 * @param table The columns, rows and notes.
 * @returns The table's raw rows, and its text, HTML, CSV, Markdown and LaTeX.
 */
export function createTableView(table: Table): TableView {
  const { title, textColumns = 1, notes = [] } = table;
  const provenance = (table.provenance ?? []).filter((item) => item !== undefined);
  const cells = table.rows.map((row) => row.map(toFormattedCell));
  const textTable = {
    title,
    columns: table.columns,
    rows: cells.map((row) => row.map(({ text }) => text)),
    textColumns,
    notes,
    provenance: formatLines(provenance),
  };

  const columns: string[] = [];
  const rows = cells.map((): TableRow => ({}));
  const addColumn = (name: string, values: CellValue[]): void => {
    let key = name;
    for (let copy = 2; columns.includes(key); copy++) key = `${name} ${copy}`;
    columns.push(key);
    values.forEach((value, row) => rows[row][key] = value);
  };
  table.columns.forEach((name, column) => {
    const values = cells.map((row) => row[column].value);
    if (!values.some(isInterval)) return addColumn(name, values as CellValue[]);
    for (const bound of ["low", "high"] as const) {
      addColumn(`${name} ${bound}`, values.map((value) => isInterval(value) ? value[bound] : null));
    }
  });

  const data = { title, columns, rows, notes: [...notes], provenance };
  // In a terminal, the command line is just above the table.
  const text = renderText({ ...textTable, provenance: formatLines(provenance, false) });
  return Object.assign(createView({ text, html: renderHtml(textTable) }), {
    ...data,
    csv: renderCsv([data]),
    markdown: renderMarkdown(textTable),
    latex: renderLatex(textTable),
  });
}

/**
 * Stacks tables vertically. Provenance that they share is shown once, at the end.
 * @param tables The tables, in order.
 * @returns One table whose rows are those of all, with each table's title in a first column.
 */
export function stackTables(tables: readonly TableView[]): TableView {
  if (tables.length === 1) return tables[0];
  const join = (format: "text" | "html" | "markdown" | "latex", separator: string): string =>
    tables.map((table) => table[format]).join(separator);
  const titled = tables.map((table, i) => ({
    ...table,
    columns: [TITLE_COLUMN, ...table.columns],
    rows: table.rows.map((row) => ({ [TITLE_COLUMN]: table.title ?? `Table ${i + 1}`, ...row })),
  }));
  const provenance = [...new Set(tables.flatMap((table) => table.provenance))];
  const provenanceLines = new Set(formatLines(provenance, false));
  const lines = join("text", "\n\n").split("\n").filter((line) => !provenanceLines.has(line));
  const text = [...lines, ...provenanceLines].join("\n");
  return Object.assign(createView({ text, html: join("html", "\n") }), {
    columns: [...new Set(titled.flatMap((table) => table.columns))],
    rows: titled.flatMap((table) => table.rows),
    notes: [...new Set(tables.flatMap((table) => table.notes))],
    provenance,
    csv: renderCsv(titled),
    markdown: join("markdown", "\n\n"),
    latex: join("latex", "\n\n"),
  });
}

function formatLines(provenance: readonly Provenance[], hasCommand = true): string[] {
  return [...new Set(provenance.map((item) => formatProvenance(item, hasCommand)))];
}

function isInterval(value: unknown): value is Record<"low" | "high", number | null> {
  return typeof value === "object" && value !== null;
}

/** A column keeps the file valid for every CSV reader, which a comment line would not. */
function renderCsv(tables: Pick<TableView, "columns" | "rows" | "provenance">[]): string {
  const columns = [...new Set(tables.flatMap((table) => table.columns))];
  if (tables.some((table) => table.provenance.length > 0)) columns.push(PROVENANCE_COLUMN);
  const rows = tables.flatMap((table) => {
    const provenance = formatLines(table.provenance).join(" ");
    return table.rows.map((row) => ({ ...row, [PROVENANCE_COLUMN]: provenance }));
  });
  return toCsv(rows, columns);
}
