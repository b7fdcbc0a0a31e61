/** Compiles the enhanced and traces sheets. Each row pairs a graph pattern with actions. */
import { InputError } from "../../syntax/input_error.ts";
import { isOff, mapRows, type Row } from "../sheets/sheets.ts";
import { type GraphPattern, parseGraphPattern, splitClauses } from "./graph_pattern.ts";

/** A compiled row of the enhanced or traces sheet. */
export interface AnnotationRule<Action> {
  row: Row<"enhanced"> | Row<"traces">;
  pattern: GraphPattern;
  actions: Action[];
}

const MAX_CELL_LENGTH = 5000;

/**
 * Compiles the rows that are not `off`.
 *
 * @param rows The rows of the sheet.
 * @param column The column that holds the actions.
 * @param parseAction The parser for one clause of that column.
 * @returns The rules, in sheet order.
 */
export function compileAnnotationRules<Column extends "edges" | "annotation", Action>(
  rows: readonly (AnnotationRule<Action>["row"] & Partial<Record<Column, string>>)[],
  column: Column,
  parseAction: (text: string, pattern: GraphPattern, previous: Action | undefined) => Action,
): AnnotationRule<Action>[] {
  return mapRows(rows.filter((row) => !isOff(row.weight)), (row) => {
    const cell = row[column];
    if (!row.pattern || !cell) {
      throw new InputError(`the pattern and ${column} cells must not be empty`);
    }
    if (row.weight) throw new InputError(`weight must be empty or off: received "${row.weight}"`);
    if (Math.max(row.pattern.length, cell.length) > MAX_CELL_LENGTH) {
      throw new InputError(`a cell may have at most ${MAX_CELL_LENGTH} characters`);
    }
    const pattern = parseGraphPattern(row.pattern), actions: Action[] = [];
    for (const text of splitClauses(cell)) actions.push(parseAction(text, pattern, actions.at(-1)));
    return { row, pattern, actions };
  });
}
