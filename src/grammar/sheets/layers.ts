/** Layers: small sheets whose rows are added to a grammar or update its rows. */
import { findCsvHeader } from "../../formats/csv.ts";
import { InputError } from "../../syntax/input_error.ts";
import { findIntendedName } from "../misspelling.ts";
import { createUnknownNameError } from "../unknown_name.ts";
import { isOff } from "./cells.ts";
import {
  type Layer,
  type RowMetadata,
  SHEET_NAMES,
  SHEET_SCHEMAS,
  type SheetName,
  type Sheets,
} from "./schemas.ts";
import { checkColumnNames, parseRows } from "./sheet_csv.ts";

type AnyRow = Record<string, string | undefined> & RowMetadata;

/** The columns that identify each kind of layer. Of two in one header, the earlier decides. */
const LAYER_HEADERS: [SheetName, readonly string[]][] = [
  ["lexicon", ["words"]],
  ["lexicon", ["lemmas"]],
  ...SHEET_NAMES.flatMap((name) =>
    SHEET_SCHEMAS[name].headers.map((columns): [SheetName, readonly string[]] => [name, columns])
  ),
  ["valency", ["lemma", "weight"]],
  ["lexicon", ["id", "entry"]],
  ["rules", ["id"]],
];

/** The cell that a new row of a sheet with ids must fill. */
const DEFINING_COLUMNS: Partial<Record<SheetName, string[]>> = {
  rules: ["rule"],
  lexicon: ["words", "lemmas"],
  enhanced: ["pattern"],
  traces: ["pattern"],
};

/**
 * Parses a layer. Its header determines the kind of sheet.
 *
 * @param text The CSV text.
 * @param file The file name for error messages.
 * @returns A layer with the rows of one sheet.
 */
export function parseLayer(text: string, file: string): Layer {
  // The first header wins, because a cell below it may equal a column name: `words` is a rule id.
  const [first] = LAYER_HEADERS.flatMap(([name, required]) => {
    const header = findCsvHeader(text, required);
    return header && header.names.filter(Boolean).length > 1 ? { name, required, header } : [];
  }).sort((a, b) => a.header.line - b.header.line);
  if (!first) {
    throw new InputError(
      "found no header row: expected the columns id and rule, id and weight, or words and entry",
      { file },
    );
  }
  const { name, required, header: { names, line } } = first;
  const rows = parseRows(name, text, file, required);
  if (name === "rules" && !names.includes("rule")) {
    checkColumnNames(["words", "lemmas", "entry"], names, { file, line });
    const columns = SHEET_SCHEMAS.rules.columns.filter((column) => column !== "id");
    if (!columns.some((column) => names.includes(column))) {
      const reason = `the header needs a column beside id: expected one of ${columns.join(", ")}`;
      throw new InputError(reason, { file, line });
    }
  }
  return { [name]: rows };
}

/**
 * Applies a layer. A row with a new key is appended. In a row with an existing key, each cell that
 * is not empty replaces the existing cell.
 *
 * @param base The sheets to extend, which are not modified. A missing sheet is empty.
 * @param layer The rows to apply.
 * @returns The merged sheets.
 */
export function applyLayer(base: Partial<Sheets>, layer: Layer): Sheets {
  const merged = SHEET_NAMES.map((name) => [name, mergeRows(name, base, layer)]);
  return { ...Object.fromEntries(merged), ...base.lemmas && { lemmas: base.lemmas } };
}

function mergeRows(name: SheetName, base: Layer, layer: Layer): AnyRow[] {
  const rows = [...base[name] ?? []] as AnyRow[], layerRows = (layer[name] ?? []) as AnyRow[];
  if (layerRows.length === 0) return rows;
  const indexByKey = new Map(rows.map((row, index) => [getRowKey(name, row), index]));
  const baseKeys = new Set(indexByKey.keys());
  const lowerCaseKeys = new Set([...baseKeys].map((key) => key.toLowerCase()));
  for (const row of layerRows) {
    if (!row.place) checkColumnNames(SHEET_SCHEMAS[name].columns, Object.keys(row), undefined);
    const key = getRowKey(name, row), index = key === "" ? undefined : indexByKey.get(key);
    // A second row with this key is appended, so that the compiler reports the duplicate.
    indexByKey.delete(key);
    if (index !== undefined) rows[index] = updateRow(rows[index], row);
    else {
      if (key !== "" && !baseKeys.has(key)) checkNewRow(name, row, base, lowerCaseKeys);
      rows.push(row);
    }
  }
  return rows;
}

function getRowKey(name: SheetName, row: AnyRow): string {
  return SHEET_SCHEMAS[name].key.map((column) => row[column] ?? "").join("\t");
}

function updateRow(row: AnyRow, update: AnyRow): AnyRow {
  const cells = Object.entries(update).filter(([, cell]) => cell !== "" && cell !== undefined);
  const updated = { ...row, ...Object.fromEntries(cells) } as AnyRow;
  if (row.rule && row.rule !== updated.rule) {
    updated.replacedRules = [...row.replacedRules ?? [], row.rule];
  }
  return updated;
}

/** Rejects a row that has a new key but can only have been meant to update an existing row. */
function checkNewRow(
  name: SheetName,
  row: AnyRow,
  base: Layer,
  lowerCaseKeys: ReadonlySet<string>,
): void {
  const baseRows = (base[name] ?? []) as AnyRow[], definingColumns = DEFINING_COLUMNS[name];
  if (!definingColumns) {
    // A profile that does not read the preferences has none to compare with.
    if (!isOff(row.weight) || baseRows.length === 0) return;
    const formatKey = (row: AnyRow): string => getRowKey(name, row).replace(/\t+/g, ", ");
    const detail = "only an existing row can be set to off";
    const keys = baseRows.map(formatKey);
    throw createUnknownNameError(`${name} row`, formatKey(row), keys, detail, row.place);
  }
  const id = String(row.id), isNewRow = definingColumns.some((column) => row[column]);
  // The common case skips the search for a near name, which is linear in the size of the sheet.
  if (isNewRow && !isOff(row.weight) && !lowerCaseKeys.has(id.toLowerCase())) return;
  const ids = baseRows.flatMap((row) => row.id ?? []);
  if (isNewRow) {
    const intended = findIntendedName(id, ids), original = baseRows.find((r) => r.id === intended);
    if (!intended || !original) return;
    const isDisabledCopy = isOff(row.weight) &&
      definingColumns.every((column) => (row[column] ?? "") === (original[column] ?? ""));
    if (!isDisabledCopy && intended.toLowerCase() !== id.toLowerCase()) return;
  }
  const otherSheet = SHEET_NAMES.find((other) =>
    other !== name && (base[other] as AnyRow[] | undefined)?.some((row) => row.id === id)
  );
  const detail = otherSheet
    ? `it is in the ${otherSheet} sheet, whose layers have the columns ` +
      SHEET_SCHEMAS[otherSheet].headers[0].join(" and ")
    : isNewRow
    ? "copy the id exactly to update that row, or choose a clearly different one"
    : `the ${name} sheet has no such row, and a new row needs a ${definingColumns[0]} cell`;
  throw createUnknownNameError("id", id, otherSheet ? [] : ids, detail, row.place);
}
