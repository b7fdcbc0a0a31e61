/** A user's edits to a grammar. They store only changed cells, so they apply to later versions. */
import { type Layer, SHEET_SCHEMAS, type Sheets } from "../grammar/sheets/sheets.ts";
import { InputError, type SourceLocation } from "../syntax/input_error.ts";

/** The sheets that the playground can edit. */
export const EDITABLE_SHEETS = ["rules", "lexicon"] as const;
export type EditableSheet = typeof EDITABLE_SHEETS[number];

/** A row's cells by column. */
export type Cells = Record<string, string | undefined>;

/** Identifies a row. */
export interface RowKey {
  sheet: EditableSheet;
  id: string;
}

/** The changed cells of a row, or the cells of a new row. An empty string clears a cell. */
export interface RowEdit extends RowKey {
  cells: Cells;
}

/** All edits to one grammar. This is also the stored format. */
export interface Edits {
  /** Oldest first. */
  rows: RowEdit[];
  groupsOff: string[];
}

/** An edit that prevents the grammar from compiling. */
export interface RowError extends RowKey {
  /** The cause, after the sheet and the row number. */
  message: string;
}

export const NO_EDITS: Edits = { rows: [], groupsOff: [] };
const EDITS_FORMAT = 1;
const NEW_ID_PREFIXES: Record<EditableSheet, string> = { rules: "my-rule", lexicon: "my-words" };

/** Tests whether two keys identify the same row. */
export function isSameRow(first: RowKey, second: RowKey | undefined): boolean {
  return first.sheet === second?.sheet && first.id === second.id;
}

/** Lists the columns of a sheet, except `id`. */
export function getEditableColumns(sheet: EditableSheet): string[] {
  return SHEET_SCHEMAS[sheet].columns.filter((column) => column !== "id");
}

/** Finds a row of a grammar. */
export function findRow(
  sheets: Sheets,
  { sheet, id }: RowKey,
): (Cells & { place?: SourceLocation }) | undefined {
  return (sheets[sheet] as Cells[]).find((row) => row.id === id);
}

/** Finds the edit of a row. */
export function findRowEdit(edits: Edits, key: RowKey): RowEdit | undefined {
  return edits.rows.find((row) => isSameRow(row, key));
}

/** Creates a key for a new row, with an id that neither `base` nor `edits` uses. */
export function createRowKey(base: Sheets, edits: Edits, sheet: EditableSheet): RowKey {
  for (let number = 1;; number++) {
    const key = { sheet, id: `${NEW_ID_PREFIXES[sheet]}-${number}` };
    if (!findRow(base, key) && !findRowEdit(edits, key)) return key;
  }
}

/**
 * Sets cells of one row.
 *
 * @param base The unedited grammar.
 * @param edits The edits so far, which are not modified.
 * @param key The row, which is created if it does not exist.
 * @param cells The new values.
 * @returns The new edits. They omit each cell that equals the one in `base`.
 */
export function setCells(base: Sheets, edits: Edits, key: RowKey, cells: Cells): Edits {
  const baseRow = findRow(base, key);
  const changedCells = Object.entries({ ...findRowEdit(edits, key)?.cells, ...cells })
    .map(([column, cell = ""]) => [column, cell.trim()])
    .filter(([column, cell]) => cell !== (baseRow?.[column] ?? ""));
  const { rows, groupsOff } = removeRowEdit(edits, key);
  if (changedCells.length > 0 || !baseRow) {
    rows.push({ sheet: key.sheet, id: key.id, cells: Object.fromEntries(changedCells) });
  }
  return { rows, groupsOff };
}

/** Returns `edits` without the edit of one row. */
export function removeRowEdit(edits: Edits, key: RowKey): Edits {
  return { ...edits, rows: edits.rows.filter((row) => !isSameRow(row, key)) };
}

/**
 * Applies edits. A new row whose cells are all empty is left out.
 *
 * @param base The unedited grammar.
 * @param edits The edits.
 * @returns The edited grammar. Each row's `place` is its position in the downloadable sheet.
 */
export function applyEdits(base: Sheets, { rows, groupsOff }: Edits): Sheets {
  const [rules, lexicon] = EDITABLE_SHEETS.map((sheet) => {
    const merged = [...base[sheet]] as Cells[];
    for (const { id, cells } of rows.filter((row) => row.sheet === sheet)) {
      const index = merged.findIndex((row) => row.id === id);
      if (index >= 0) merged[index] = { ...merged[index], ...cells };
      else if (Object.values(cells).some(Boolean)) merged.push({ id, ...cells });
    }
    return merged.map((row, index) => ({
      ...row,
      ...row.group && groupsOff.includes(row.group) && { weight: "off" },
      place: { file: `${sheet}.csv`, line: index + 2 },
    }));
  });
  return { ...base, rules, lexicon };
}

/**
 * Builds a value from the edited grammar, excluding each edit that makes the build fail.
 *
 * @param base The unedited grammar.
 * @param edits The edits.
 * @param build Compiles a grammar, and throws an `InputError` for an invalid one.
 * @returns The value, the edits that it was built with, and an error for each other edit.
 */
export function buildWithEdits<Result>(
  base: Sheets,
  edits: Edits,
  build: (sheets: Sheets) => Result,
): { result: Result; validEdits: Edits; errors: RowError[] } {
  const tryBuild = (candidate: Edits): Result | InputError => {
    try {
      return build(applyEdits(base, candidate));
    } catch (error) {
      if (error instanceof InputError) return error;
      throw error;
    }
  };
  const errors: RowError[] = [];
  for (let validEdits = edits;;) {
    const result = tryBuild(validEdits);
    if (!(result instanceof InputError)) return { result, validEdits, errors };
    if (validEdits.rows.length === 0) throw result;
    const sheets = applyEdits(base, validEdits);
    const editAtError = validEdits.rows.find((row) => {
      const place = findRow(sheets, row)?.place;
      return place && place.file === result.place?.file && place.line === result.place.line;
    });
    // An edit can invalidate another row, for example by renaming a category that the row uses.
    const { sheet, id } = editAtError ?? validEdits.rows.findLast((row) => {
      const resultWithout = tryBuild(removeRowEdit(validEdits, row));
      return !(resultWithout instanceof InputError) || resultWithout.reason !== result.reason;
    }) ?? validEdits.rows.at(-1)!;
    // Row numbers must count the excluded rows too, because the page and its downloads have them.
    const place = editAtError ? findRow(applyEdits(base, edits), editAtError)!.place : result.place;
    const prefix = place ? `${place.file}, row ${place.line}: ` : "";
    errors.push({ sheet, id, message: prefix + result.reason });
    validEdits = removeRowEdit(validEdits, { sheet, id });
  }
}

/**
 * Converts edits to a layer for `--layer`.
 *
 * @param base The unedited grammar.
 * @param edits The edits.
 * @returns The complete rows that differ from `base`.
 */
export function toLayer(base: Sheets, edits: Edits): Pick<Required<Layer>, EditableSheet> {
  const edited = applyEdits(base, edits);
  const [rules, lexicon] = EDITABLE_SHEETS.map((sheet) =>
    (edited[sheet] as Cells[]).flatMap((row, index): Cells[] => {
      const baseRow = base[sheet][index] as Cells | undefined;
      if (!baseRow) return [row];
      const changedColumns = getEditableColumns(sheet)
        .filter((column) => (row[column] ?? "") !== (baseRow[column] ?? ""));
      if (changedColumns.length === 0) return [];
      // An empty cell in a layer keeps the base value, so clearing a cell takes a replacement row.
      if (changedColumns.some((column) => !row[column] && !["weight", "note"].includes(column))) {
        return [{ ...baseRow, weight: "off" }, { ...row, id: `${row.id}-edited` }];
      }
      return [{ ...row, weight: row.weight || (baseRow.weight && "0") }];
    })
  );
  return { rules, lexicon };
}

/** Serializes edits, with a format version. */
export function serializeEdits(edits: Edits): string {
  return JSON.stringify({ format: EDITS_FORMAT, ...edits });
}

/** Parses the result of `serializeEdits`. Returns `undefined` for any other text or version. */
export function parseEdits(text: string): Edits | undefined {
  const isString = (value: unknown): boolean => typeof value === "string";
  try {
    const { format, rows, groupsOff } = JSON.parse(text) as Edits & { format: number };
    const isValid = format === EDITS_FORMAT && groupsOff.every(isString) &&
      rows.every(({ sheet, id, cells }) =>
        EDITABLE_SHEETS.includes(sheet) && isString(id) && Object.values(cells).every(isString)
      );
    return isValid ? { rows, groupsOff } : undefined;
  } catch {
    return undefined;
  }
}
