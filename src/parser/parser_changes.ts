/** Edits of a parser: their type, their validation, and their description in labels. */
import { applyLayer, type Layer, SHEET_NAMES, type Sheets } from "../grammar/sheets/sheets.ts";
import { type OptionSchema, type OptionType, OptionTypes } from "../syntax/options.ts";
import type { ParserSetup } from "./analyser.ts";

/** The parts of the method that an ablation can switch off. */
export const MECHANISMS = ["features", "lexicon", "skipping", "fallback"] as const;
export type Mechanism = typeof MECHANISMS[number];

/** How one parser differs from another. */
export interface ParserChanges {
  /** Sheets that replace the parser's own. */
  sheets?: Partial<Sheets>;
  /** Rows to apply over the sheets: one layer, or several in order. */
  layer?: Layer | readonly Layer[];
  /** Further rule ids and groups to leave out. */
  without?: readonly string[];
  /** Features and attributes whose tests and agreement always pass. */
  withoutFeatures?: readonly string[];
  disable?: readonly Mechanism[];
}

const SHEET_ROWS_SCHEMA = Object.fromEntries(
  SHEET_NAMES.map((name) => [name, OptionTypes.arrayOf(OptionTypes.object)]),
);

/** An object with an array of rows for any of the sheets. */
export const LAYER_TYPE: OptionType = OptionTypes.objectOf(SHEET_ROWS_SCHEMA);
/** The same, with the lemma sheet that a whole grammar has. */
export const SHEETS_TYPE: OptionType = OptionTypes.objectOf({
  ...SHEET_ROWS_SCHEMA,
  lemmas: OptionTypes.object,
});

/** The options of `Parser.with`. */
export const PARSER_CHANGES_SCHEMA: OptionSchema<ParserChanges> = {
  sheets: SHEETS_TYPE,
  layer: OptionTypes.anyOf(LAYER_TYPE, OptionTypes.arrayOf(LAYER_TYPE)),
  without: OptionTypes.arrayOf(OptionTypes.string),
  withoutFeatures: OptionTypes.arrayOf(OptionTypes.string),
  disable: OptionTypes.arrayOf(OptionTypes.oneOf(MECHANISMS)),
};

/** A label lists this many names of one edit, and counts the others. */
const MAX_LISTED_NAMES = 6;

/**
 * Applies changes to a parser's setup.
 *
 * @param setup The setup, which is not modified.
 * @param changes Validated changes.
 * @returns The changed setup.
 */
export function applyChanges(setup: ParserSetup, changes: ParserChanges): ParserSetup {
  const { sheets, layer = {}, without = [], withoutFeatures = [], disable = [] } = changes;
  const { grammar, settings } = setup;
  const isEnabled = (name: Mechanism): boolean => !disable.includes(name);
  return {
    ...setup,
    sheets: [layer].flat().reduce<Sheets>(applyLayer, { ...setup.sheets, ...sheets }),
    grammar: {
      ...grammar,
      without: [...grammar.without ?? [], ...without],
      withoutFeatures: [...grammar.withoutFeatures ?? [], ...withoutFeatures],
      features: isEnabled("features") && grammar.features,
      lexicon: isEnabled("lexicon") && grammar.lexicon,
    },
    settings: {
      ...settings,
      passes: settings.passes.filter((pass) => pass.skip === 0 || isEnabled("skipping")),
      usesChunkFallback: isEnabled("fallback") && settings.usesChunkFallback,
    },
  };
}

/**
 * Describes changes for a label.
 *
 * @param changes Validated changes.
 * @returns One phrase for each edit, such as `layer mine.csv` or `without gap`.
 */
export function describeChanges(changes: ParserChanges): string[] {
  const { sheets = {}, layer = [], without = [], withoutFeatures = [], disable = [] } = changes;
  return [
    ...describeList("replaced sheets", Object.keys(sheets)),
    ...[layer].flat().flatMap(describeLayer),
    ...describeList("without", without),
    ...describeList("without features", withoutFeatures),
    ...describeList("disabled", disable),
  ];
}

function describeLayer(layer: Layer): string[] {
  const rows = Object.values(layer).flatMap((sheetRows) => [...sheetRows ?? []]);
  if (rows.length === 0) return [];
  if (rows.every((row) => row.place)) {
    return describeList("layer", [...new Set(rows.map((row) => row.place!.file))]);
  }
  const ids = rows.flatMap((row) => "id" in row && row.id ? [row.id] : []);
  if (ids.length === rows.length) return describeList("layer", ids);
  return [`layer of ${rows.length} ${rows.length === 1 ? "row" : "rows"}`];
}

function describeList(prefix: string, names: readonly string[]): string[] {
  if (names.length === 0) return [];
  const omittedCount = names.length - MAX_LISTED_NAMES;
  const suffix = omittedCount > 0 ? ` and ${omittedCount} more` : "";
  return [`${prefix} ${names.slice(0, MAX_LISTED_NAMES).join(", ")}${suffix}`];
}
