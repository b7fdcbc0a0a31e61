/** The columns of each sheet, and the types of a grammar in its source form. */
import type { MorphologySheet } from "../../morphology/morphology_sheets.ts";
import type { SourceLocation } from "../../syntax/input_error.ts";

/**
 * For each sheet: the alternative sets of columns that identify its header, the columns that
 * identify a row, and all of its columns in output order.
 */
export const SHEET_SCHEMAS = {
  rules: {
    headers: [["id", "rule"]],
    key: ["id"],
    columns: [
      "id",
      "group",
      "kind",
      "rule",
      "relation",
      "weight",
      "penn",
      "antecedent",
      "example",
      "note",
    ],
  },
  lexicon: {
    headers: [["words", "entry"], ["lemmas", "entry"]],
    key: ["id"],
    columns: ["id", "words", "lemmas", "tags", "entry", "weight", "note"],
  },
  valency: {
    headers: [["lemma", "entry"]],
    key: ["lemma", "tags"],
    columns: ["lemma", "tags", "entry", "weight", "count", "note"],
  },
  terminals: {
    headers: [["xpos", "category"], ["upos", "category"]],
    key: ["xpos", "upos", "feats", "category"],
    columns: ["xpos", "upos", "feats", "category", "weight", "note"],
  },
  categories: {
    headers: [["category", "penn"]],
    key: ["category"],
    columns: ["category", "members", "penn", "note"],
  },
  features: {
    headers: [["feature", "attribute"]],
    key: ["feature"],
    columns: ["feature", "attribute", "categories", "feats", "note"],
  },
  preferences: {
    headers: [["rule", "when", "weight"]],
    key: ["rule", "when", "value"],
    columns: ["rule", "when", "value", "weight"],
  },
  enhanced: {
    headers: [["pattern", "edges"]],
    key: ["id"],
    columns: ["id", "pattern", "edges", "weight", "example", "note"],
  },
  traces: {
    headers: [["pattern", "annotation"]],
    key: ["id"],
    columns: ["id", "pattern", "annotation", "weight", "example", "note"],
  },
} as const;

export type SheetName = keyof typeof SHEET_SCHEMAS;
export const SHEET_NAMES = Object.keys(SHEET_SCHEMAS) as SheetName[];

/** The fields of a row that are not cells. */
export interface RowMetadata {
  place?: SourceLocation;
  /** The earlier `rule` cells of a row that layers have replaced. */
  replacedRules?: string[];
}

/** A row's cells by column. A missing cell is empty. */
export type Row<Name extends SheetName> =
  & Partial<Record<typeof SHEET_SCHEMAS[Name]["columns"][number], string>>
  & RowMetadata;

type RowsBySheet = { [Name in SheetName]: Row<Name>[] };

/** All the sheets of a grammar. They are plain data, and can be copied and edited. */
export interface Sheets extends RowsBySheet {
  /** The lemma sheet, which maps word forms to the lemmas that the lexicon lists. */
  lemmas?: MorphologySheet;
}

/** Rows that are added to a grammar, or that update the rows with the same key. */
export type Layer = Partial<RowsBySheet>;
