/** A grammar in its source form: sheets of rows of text, each row with its source location. */
export * from "./cells.ts";
export { applyLayer, parseLayer } from "./layers.ts";
export * from "./schemas.ts";
export { parseSheet, toSheet } from "./sheet_csv.ts";
