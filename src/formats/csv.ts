/** CSV as spreadsheets save it. This is the only file that uses Papa Parse. */
// @ts-types="@types/papaparse"
import Papa from "papaparse";
import { InputError } from "../syntax/input_error.ts";
import { OptionTypes, validateArgument } from "../syntax/options.ts";

/** A row's cells by column name, and its number as a spreadsheet shows it. */
export interface CsvRow {
  line: number;
  cells: Record<string, string>;
}

/** A table's delimiter, and its header's row number and lower-case column names. */
export interface CsvHeader {
  delimiter: string;
  line: number;
  names: string[];
}

/** The largest table that is read. Empty rows and columns with no name do not count. */
export const CSV_LIMITS = { characters: 20_000_000, rows: 200_000, columns: 100 } as const;

const DELIMITERS = [",", ";", "\t"];
/** Only this many characters are searched for the header, so a wrong file is refused quickly. */
const MAX_HEADER_OFFSET = 200_000;
const FORMULA = /^'*(?:[=@\t\r]|[+-](?!\d+(?:\.\d+)?$))/;
/** What Excel and LibreOffice save for a cell that they failed to evaluate as a formula. */
const FORMULA_ERROR = /^(?:#NAME\?|#VALUE!|#REF!|#ERROR!|Err:5\d\d)$/;

/**
 * Reads the rows of a table: see `parseCsvTable`.
 *
 * @param text The content of the file.
 * @param file The file's name, for error messages.
 * @param required The columns that identify the header.
 * @returns The rows below the header.
 */
export function parseCsv(text: string, file: string, required: readonly string[]): CsvRow[] {
  return parseCsvTable(text, file, required).rows;
}

/**
 * Reads a table. Its header is the first row that has all the `required` columns, with any
 * delimiter and in any letter case. Rows above the header and empty rows are skipped.
 *
 * @param text The content of the file.
 * @param file The file's name, for error messages.
 * @param required The columns that identify the header.
 * @returns The header, and the rows below it.
 * @throws {InputError} With the code `missing-header` if no row has the `required` columns.
 */
export function parseCsvTable(
  text: string,
  file: string,
  required: readonly string[],
): { header: CsvHeader; rows: CsvRow[] } {
  const header = findCsvHeader(text, required);
  if (!header) {
    const reason = `found no header row with the columns ${required.join(", ")}`;
    throw new InputError(reason, { file }, { code: "missing-header" });
  }
  let line = header.line;
  const fail = (reason: string): never => {
    throw new InputError(reason, { file, line }, { code: "invalid-csv" });
  };
  const checkLimit = (count: number, unit: keyof typeof CSV_LIMITS): void => {
    if (count <= CSV_LIMITS[unit]) return;
    fail(`the sheet is over the limit of ${CSV_LIMITS[unit].toLocaleString("en")} ${unit}`);
  };
  const { delimiter, names } = header;
  const columns = [...names.entries()].filter(([, name]) => name !== "");
  checkLimit(text.length, "characters");
  checkLimit(columns.length, "columns");
  const duplicate = columns.find(([index, name]) => names.indexOf(name) < index);
  if (duplicate) fail(`two columns are named "${duplicate[1]}"`);

  const rows: CsvRow[] = [];
  const readRow = ({ data, errors }: Papa.ParseStepResult<string[]>): void => {
    if (++line < header.line) return;
    if (errors.length > 0) fail("a quoted cell is not closed properly");
    const cellCount = data.findLastIndex((cell) => cell.trim() !== "") + 1;
    if (line === header.line || cellCount === 0) return;
    if (cellCount > names.length) {
      const mismatch = `the row has ${cellCount} cells under ${names.length} columns`;
      fail(`${mismatch}: quote a cell that contains the separator`);
    }
    const cells: Record<string, string> = Object.fromEntries(
      columns.map(([index, name]) => [name, unescapeFormula(data[index] ?? "").trim()]),
    );
    const broken = required.find((name) => FORMULA_ERROR.test(cells[name]));
    if (broken) {
      fail(`the ${broken} cell is ${cells[broken]}: type it again, with an apostrophe in front`);
    }
    checkLimit(rows.push({ line, cells }), "rows");
  };
  line = 0;
  Papa.parse<string[]>(normalizeLineEndings(text), {
    delimiter,
    newline: "\n",
    fastMode: false,
    step: readRow,
  });
  return { header, rows };
}

/**
 * @param text The content of a file.
 * @param required The columns that identify the header.
 * @returns The first row that has them all, or `undefined`.
 */
export function findCsvHeader(text: string, required: readonly string[]): CsvHeader | undefined {
  const prefix = normalizeLineEndings(text.slice(0, MAX_HEADER_OFFSET));
  for (const delimiter of DELIMITERS) {
    let header: CsvHeader | undefined, line = 0;
    const checkRow = ({ data }: Papa.ParseStepResult<string[]>, parser: Papa.Parser): void => {
      line++;
      const names = data.map((name) => name.trim().toLowerCase());
      if (!required.every((name) => names.includes(name))) return;
      header = { delimiter, line, names };
      parser.abort();
    };
    Papa.parse<string[]>(prefix, { delimiter, newline: "\n", step: checkRow });
    if (header) return header;
  }
}

function normalizeLineEndings(text: string): string {
  return text.replace(/\r\n?/g, "\n");
}

function unescapeFormula(cell: string): string {
  return cell.startsWith("'") && FORMULA.test(cell) ? cell.slice(1) : cell;
}

/**
 * Writes a table. A cell that a spreadsheet would evaluate as a formula gets a leading apostrophe,
 * which `parseCsv` removes.
 *
 * @param rows Objects with a value for each column.
 * @param columns The column names in order. The default is every key of the rows.
 * @returns The CSV text.
 */
export function toCsv(rows: readonly object[], columns?: readonly string[]): string {
  validateArgument("toCsv", "rows", rows, OptionTypes.arrayOf(OptionTypes.object));
  const names = columns ?? [...new Set(rows.flatMap(Object.keys))];
  validateArgument("toCsv", "columns", names, OptionTypes.arrayOf(OptionTypes.string));
  const data = rows.map((row) =>
    names.map((name) => {
      const cell = (row as Record<string, unknown>)[name] ?? "";
      return typeof cell !== "number" && FORMULA.test(String(cell)) ? `'${cell}` : cell;
    })
  );
  return Papa.unparse([[...names], ...data], { newline: "\n" }) + "\n";
}
