import { readdirSync, readFileSync } from "node:fs";
// @ts-types="@types/papaparse"
import Papa from "papaparse";

/** The text of every shipped sheet, by its path under rules/en. */
export const SHIPPED_SHEETS: Record<string, string> = Object.fromEntries(
  readdirSync("rules/en", { recursive: true, encoding: "utf8" })
    .filter((name) => name.endsWith(".csv"))
    .map((name) => [name, readFileSync(`rules/en/${name}`, "utf8")]),
);

/** Parses a sheet into unprocessed cells, including its header row. */
export function parseRawCells(text: string): string[][] {
  return Papa.parse<string[]>(text, { delimiter: ",", skipEmptyLines: true }).data;
}
