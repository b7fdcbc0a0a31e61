/** Locates and reads the sheets of a grammar. No other file in src/grammar/ does I/O. */
import { dirname, join, parse } from "node:path";
import { CSV_LIMITS, findCsvHeader } from "../../formats/csv.ts";
import { readText } from "../../io/files.ts";
import { isDirectory, listDirectory, pathExists } from "../../io/directories.ts";
import { InputError } from "../../syntax/input_error.ts";
import { findIntendedName } from "../misspelling.ts";
import {
  applyLayer,
  type Layer,
  parseLayer,
  parseSheet,
  SHEET_NAMES,
  SHEET_SCHEMAS,
  type SheetName,
  type Sheets,
} from "./sheets.ts";

/** The path of a grammar's rules sheet, and the directory for the sheets that are not beside it. */
export interface GrammarPaths {
  rules: string;
  directory: string;
}

const SHEET_EXTENSION = /\.[ct]sv$/i;

/**
 * Locates a grammar. It is self-contained if `terminals.csv` is beside its rules.
 *
 * @param path A directory of sheets, or a rules sheet.
 * @param defaultDirectory The source of the sheets that any other grammar lacks.
 * @returns The paths to read from.
 */
export async function resolveGrammarPaths(
  path: string,
  defaultDirectory: string,
): Promise<GrammarPaths> {
  let rules = path;
  if (await isDirectory(path)) {
    await checkSheetFileNames(path);
    rules = join(path, "rules.csv");
  }
  const isSelfContained = await pathExists(join(dirname(rules), "terminals.csv"));
  return { rules, directory: isSelfContained ? dirname(rules) : defaultDirectory };
}

/**
 * Reads the text of an optional sheet.
 *
 * @param paths The paths of the grammar.
 * @param name The file name of the sheet, without `.csv`.
 * @returns Its path and text, or `undefined` if the grammar has no such sheet.
 */
export async function readSheetFile(
  { rules, directory }: GrammarPaths,
  name: string,
): Promise<{ file: string; text: string } | undefined> {
  for (const file of [dirname(rules), directory].map((parent) => join(parent, `${name}.csv`))) {
    if (await pathExists(file)) return { file, text: await readSheetText(file) };
  }
}

/**
 * Reads the sheets of a grammar.
 *
 * @param paths The paths of the grammar.
 * @param names The sheets to read.
 * @returns The sheets. One that is not named, or has no file, is empty.
 */
export async function readSheets(
  paths: GrammarPaths,
  names: readonly SheetName[] = SHEET_NAMES,
): Promise<Sheets> {
  const sheets: Partial<Sheets> = { lemmas: await readSheetFile(paths, "lemmas") };
  for (const name of names) {
    const source = name === "rules"
      ? { file: paths.rules, text: await readSheetText(paths.rules) }
      : await readSheetFile(paths, name);
    if (source) Object.assign(sheets, { [name]: parseSheet(name, source.text, source.file) });
  }
  return applyLayer(sheets, {});
}

/**
 * Reads layers.
 *
 * @param path A sheet, or a directory of sheets.
 * @returns One layer for each sheet but `ungrammatical.csv`, in the order of their names.
 */
export async function readLayers(path: string): Promise<Layer[]> {
  const files = await isDirectory(path)
    ? (await listDirectory(path)).filter((name) => SHEET_EXTENSION.test(name))
      .filter((name) => parse(name).name.toLowerCase() !== "ungrammatical")
      .map((name) => join(path, name))
    : [path];
  if (files.length === 0) throw new InputError("the directory has no CSV file", { file: path });
  return await Promise.all(files.map(async (file) => parseLayer(await readSheetText(file), file)));
}

function readSheetText(file: string): Promise<string> {
  return readText(file, CSV_LIMITS.characters);
}

/** Rejects a file such as `Lexicons.tsv` that has the header of a sheet that is absent. */
async function checkSheetFileNames(directory: string): Promise<void> {
  const fileNames = (await listDirectory(directory)).filter((name) => SHEET_EXTENSION.test(name));
  for (const name of SHEET_NAMES) {
    if (await pathExists(join(directory, `${name}.csv`))) continue;
    for (const fileName of fileNames) {
      const stem = parse(fileName).name, file = join(directory, fileName);
      if (stem !== name && !findIntendedName(stem, [name])) continue;
      const text = await readSheetText(file);
      if (!SHEET_SCHEMAS[name].headers.some((columns) => findCsvHeader(text, columns))) continue;
      throw new InputError(`this sheet would not be read: rename it to ${name}.csv`, { file });
    }
  }
}
