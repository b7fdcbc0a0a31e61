/** Static analysis of a grammar: its errors, and its rows that can have no effect. */
import { InputError, type SourceLocation } from "../../syntax/input_error.ts";
import {
  type OptionSchema,
  OptionTypes,
  validateArgument,
  validateOptions,
} from "../../syntax/options.ts";
import { compileGrammar, type Grammar, type GrammarOptions } from "../grammar.ts";
import { ARROW, parseWordTerm } from "../notation.ts";
import { PreferenceTable } from "../preferences.ts";
import { getChildPatterns } from "../rule.ts";
import {
  applyLayer,
  isOff,
  type RowMetadata,
  SHEET_NAMES,
  type SheetName,
  type Sheets,
} from "../sheets/sheets.ts";
import { findShadowedRules } from "./shadowed_rules.ts";
import { findUnreachableRules } from "./unreachable_rules.ts";

/** An `error` prevents a grammar from loading. The other kinds are warnings. */
export interface Finding {
  kind: "error" | "unreachable" | "shadowed" | "unused";
  message: string;
  /** The sheet and the id of the row, if the finding is about one. */
  sheet?: SheetName;
  id?: string;
  place?: SourceLocation;
}

type AnyRow = Partial<Record<string, string>> & RowMetadata;

/** Finding each error takes one compilation, and more errors than this have a common cause. */
const MAX_ERRORS = 20;
const OPTIONS_SCHEMA: OptionSchema<GrammarOptions> = {
  without: OptionTypes.arrayOf(OptionTypes.string),
  features: OptionTypes.boolean,
  withoutFeatures: OptionTypes.arrayOf(OptionTypes.string),
  lexicon: OptionTypes.boolean,
};
const SHEETS_TYPE = OptionTypes.objectOf({
  ...Object.fromEntries(SHEET_NAMES.map((name) => [name, OptionTypes.arrayOf(OptionTypes.object)])),
  lemmas: OptionTypes.object,
}, ["rules", "terminals"]);

/**
 * Checks a grammar without parsing any text.
 *
 * @param sheets Its sheets, such as `parser.setup.sheets`.
 * @param options The parts of it to disable.
 * @returns Its errors in file order or, if it has none, its warnings.
 */
export function checkGrammar(sheets: Sheets, options: GrammarOptions = {}): Finding[] {
  validateArgument("checkGrammar", "sheets", sheets, SHEETS_TYPE);
  validateOptions("checkGrammar", options, OPTIONS_SCHEMA);
  const remaining = applyLayer(sheets, {}), errors: Finding[] = [];
  // The compiler stops at the first error, so that row is removed to find the next one.
  const removedNames = new Set<string>();
  while (errors.length < MAX_ERRORS) {
    try {
      const grammar = compileGrammar(remaining, options);
      new PreferenceTable(remaining.preferences, grammar.rules);
      if (errors.length === 0) return findWarnings(grammar);
      break;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      const { reason, place, code, value } = error, removed = place && removeRow(remaining, place);
      if (code !== "unknown-name" || !removedNames.has(value!)) {
        errors.push({
          kind: "error",
          message: reason,
          sheet: removed?.sheet,
          id: removed?.row.id,
          place,
        });
      }
      if (!removed) break;
      for (const name of getDefinedNames(removed.row)) removedNames.add(name);
    }
  }
  return errors.sort((a, b) =>
    (a.place?.file ?? "").localeCompare(b.place?.file ?? "") ||
    (a.place?.line ?? 0) - (b.place?.line ?? 0)
  );
}

function removeRow(
  sheets: Sheets,
  place: SourceLocation,
): { sheet: SheetName; row: AnyRow } | undefined {
  for (const sheet of SHEET_NAMES) {
    const index = sheets[sheet].findIndex((row) => row.place === place);
    if (index >= 0) return { sheet, row: sheets[sheet].splice(index, 1)[0] as AnyRow };
  }
}

/** Lists the names that other rows may refer to. A rule defines only those before its arrow. */
function getDefinedNames(row: AnyRow): string[] {
  const { id = "", group = "", rule, entry, category, feature, attribute, xpos, upos } = row;
  const cells = [rule?.split(ARROW)[0], entry, category, feature, attribute, xpos, upos];
  return [id, group, ...cells.join(" ").split(/[\s[\]/|,]+[-+=]?/)];
}

function findWarnings(grammar: Grammar): Finding[] {
  const unreachable = findUnreachableRules(grammar), shadowed = findShadowedRules(grammar);
  const findings = grammar.activeRules.flatMap((rule): Finding | [] => {
    const { id, row: { place } } = rule, source = { sheet: "rules", id, place } as const;
    const reason = unreachable.get(rule), rival = shadowed.get(rule);
    if (reason) return { kind: "unreachable", message: `${id}: ${reason}`, ...source };
    if (!rival) return [];
    const precedence = rival.cost < rule.cost ? "has a higher weight" : "comes first";
    const message = `${id}: ${rival.id} has the same effect wherever it applies, and ${precedence}`;
    return { kind: "shadowed", message, ...source };
  });
  const childCategories = new Set(
    grammar.activeRules.flatMap(getChildPatterns).map((p) => p.category),
  );
  for (const { id, entry, weight, place } of grammar.sheets.lexicon) {
    const { category } = parseWordTerm(entry);
    if (!category || childCategories.has(category) || isOff(weight)) continue;
    const message = `${id ? `${id}: ` : ""}no rule has ${category} as a child`;
    findings.push({ kind: "unreachable", message, sheet: "lexicon", id, place });
  }
  const unused = grammar.warnings.filter(({ sheet, id, place }) =>
    !findings.some((other) => other.sheet === sheet && other.id === id && other.place === place)
  );
  return [...findings, ...unused.map((warning): Finding => ({ kind: "unused", ...warning }))];
}
