/** Compiles the sheets of a grammar. It reads no files, so it also runs in a browser. */
import { InputError } from "../syntax/input_error.ts";
import { findNearestName } from "../syntax/nearest_name.ts";
import { type AnnotationRule, compileAnnotationRules } from "./annotation/annotation_rules.ts";
import { type EdgeAction, parseEdgeAction } from "./annotation/edge_actions.ts";
import { parseTreeAction, type TreeAction } from "./annotation/tree_actions.ts";
import { CategoryTable, ROOT, splitNameList } from "./categories.ts";
import { FeatureTable } from "./features.ts";
import { Lexicon } from "./lexicon.ts";
import { checkNameUsage, type SheetWarning } from "./lint/name_usage.ts";
import { type ParsedRule, parseRule, parseWordTerm } from "./notation.ts";
import { compileRule, getChildPatterns, type Rule, substituteHeadCategory } from "./rule.ts";
import { isOff, mapRows, type RowMetadata, type Sheets } from "./sheets/sheets.ts";
import { rejectUnaryCycles } from "./unary_cycles.ts";

/** An immutable compiled grammar. */
export interface Grammar {
  sheets: Sheets;
  /** Every rule, in sheet order. */
  rules: Rule[];
  /** The rules that are neither `off` nor excluded by `without`. */
  activeRules: Rule[];
  /** The relation names. `root`, `dep` and `punct` come first. */
  relations: string[];
  features: FeatureTable;
  categories: CategoryTable;
  lexicon: Lexicon;
  /** The categories that can hold a gap: those that some rule writes with a slash. */
  gapCategories: Set<string>;
  /** The rows that compute enhanced dependencies. */
  enhancedRules: AnnotationRule<EdgeAction>[];
  /** The rows that add function tags and empty elements to a Penn tree. */
  traceRules: AnnotationRule<TreeAction>[];
  /** The categories and features that a row assigns and nothing uses. */
  warnings: SheetWarning[];
  /** Returns the features that a category does not inherit from its head. */
  getBlockedFeatures(category: string): bigint;
}

/** The parts of a grammar to disable. */
export interface GrammarOptions {
  /** Rule ids and groups. */
  without?: readonly string[];
  /** `false` makes every feature test and agreement pass. */
  features?: boolean;
  /** Features and attributes whose tests and agreement always pass. */
  withoutFeatures?: readonly string[];
  /** `false` ignores the lexicon and valency sheets. */
  lexicon?: boolean;
}

const MAX_RULES = 5000;
const MAX_EXPANDED_RULES = 500_000;

/**
 * Compiles a grammar.
 *
 * @param sheets Its sheets.
 * @param options The parts to disable.
 * @returns The compiled grammar.
 * @throws An `InputError` with the file and line of the first invalid row.
 */
export function compileGrammar(sheets: Sheets, options: GrammarOptions = {}): Grammar {
  if (sheets.rules.length > MAX_RULES) {
    const reason = `a grammar may have at most ${MAX_RULES} rules`;
    throw new InputError(reason, sheets.rules[MAX_RULES].place);
  }
  [sheets.rules, sheets.lexicon, sheets.enhanced, sheets.traces].forEach(rejectDuplicateIds);
  const features = new FeatureTable(sheets.features);
  const categories = new CategoryTable(sheets.categories);
  const { parsedRules, producedCategories } = declareNames(sheets, features, categories);
  const relations = ["root", "dep", "punct"];
  const groups = new Set(sheets.rules.map((row) => row.group));
  const rules = mapRows(sheets.rules, (row, index) => {
    if (row.id && groups.has(row.id)) {
      throw new InputError(
        "a group has the same name, so `without` could not exclude only the rule",
      );
    }
    const context = { features, categories, producedCategories, relations };
    return compileRule(row, parsedRules[index], index, context);
  });
  categories.compileLabels(features);
  if (!producedCategories.has(ROOT)) {
    const file = sheets.rules[0]?.place?.file;
    throw new InputError(
      `no rule produces ${ROOT}: add "${ROOT} -> S^"`,
      file ? { file } : undefined,
      { code: "unknown-name", value: ROOT },
    );
  }
  const gapCategories = new Set<string>();
  for (const rule of rules) {
    if (parsedRules[rule.index].parent.slash) {
      for (const { parent } of rule.variants) gapCategories.add(parent);
    }
    for (const pattern of getChildPatterns(rule)) {
      if (pattern.slash) gapCategories.add(pattern.category);
      if (options.features === false) Object.assign(pattern, { tests: [], sharedMasks: [] });
    }
  }
  if (options.withoutFeatures?.length) {
    const ignored = features.getMask(options.withoutFeatures);
    for (const rule of rules) ignoreFeatures(rule, ignored);
  }
  const activeRules = excludeRules(rules, options.without ?? [])
    .filter((rule) => !isOff(rule.row.weight));
  rejectUnaryCycles(activeRules);
  const lexiconSheets = options.lexicon === false
    ? { ...sheets, lexicon: [], valency: [] }
    : sheets;
  return {
    sheets,
    rules,
    activeRules,
    relations,
    features,
    categories,
    lexicon: new Lexicon(lexiconSheets, features),
    gapCategories,
    enhancedRules: compileAnnotationRules(sheets.enhanced, "edges", parseEdgeAction),
    traceRules: compileAnnotationRules(sheets.traces, "annotation", parseTreeAction),
    warnings: checkNameUsage({ sheets, parsedRules, categories, producedCategories }),
    getBlockedFeatures: compileBlockedFeatures(sheets.features, features, categories),
  };
}

/** The first pass, which lets a row refer to a category or a feature that a later row produces. */
function declareNames(
  sheets: Sheets,
  features: FeatureTable,
  categories: CategoryTable,
): { parsedRules: ParsedRule[]; producedCategories: Set<string> } {
  const producedCategories = new Set<string>(), declaredCells = new Set<string | undefined>();
  const declareWordTerm = (cell: string | undefined): void => {
    if (declaredCells.has(cell)) return;
    declaredCells.add(cell);
    const { category, marks } = parseWordTerm(cell);
    if (category) producedCategories.add(category);
    features.declareFeatures(marks);
  };
  mapRows(sheets.terminals, (row) => declareWordTerm(row.category));
  mapRows(sheets.lexicon, (row) => declareWordTerm(row.entry));
  mapRows(sheets.valency, (row) => declareWordTerm(row.entry));
  let expandedRuleCount = 0;
  const parsedRules = mapRows(sheets.rules, (row) => {
    if (!row.rule) throw new InputError("the rule cell is empty, and no earlier rule has this id");
    const rule = parseRule(row.rule);
    const [heads, dependents] = [rule.head, rule.dependent ?? []]
      .map((terms) => terms.flatMap((term) => categories.getMembers(term.category)));
    expandedRuleCount += heads.length * Math.max(1, dependents.length);
    if (expandedRuleCount > MAX_EXPANDED_RULES) {
      throw new InputError(`alternatives may expand to at most ${MAX_EXPANDED_RULES} plain rules`);
    }
    for (const head of rule.parent.category === "*" ? [] : heads) {
      producedCategories.add(substituteHeadCategory(rule.parent.category, head));
    }
    features.declareFeatures(rule.parent.marks);
    return rule;
  });
  return { parsedRules, producedCategories };
}

/** If the row of a feature lists categories, only those categories inherit the feature. */
function compileBlockedFeatures(
  rows: Sheets["features"],
  features: FeatureTable,
  categories: CategoryTable,
): Grammar["getBlockedFeatures"] {
  const allowedByCategory = new Map<string, bigint>();
  let restricted = 0n;
  for (const row of rows) {
    const mask = features.getMask([row.feature!]);
    for (const category of splitNameList(row.categories).flatMap((n) => categories.getMembers(n))) {
      allowedByCategory.set(category, (allowedByCategory.get(category) ?? 0n) | mask);
      restricted |= mask;
    }
  }
  return (category) => restricted & ~(allowedByCategory.get(category) ?? 0n);
}

/** Makes every test of the features in `ignored` pass, and every agreement in them hold. */
function ignoreFeatures(rule: Rule, ignored: bigint): void {
  const patterns = getChildPatterns(rule);
  for (const pattern of patterns) {
    pattern.tests = pattern.tests.flatMap(({ sign, mask }) => {
      const isNegative = sign === "-" || sign === "~-";
      const isKept = isNegative ? mask & ~ignored : !(mask & ignored);
      return isKept ? { sign, mask: mask & ~ignored } : [];
    });
  }
  for (const owner of [rule, ...patterns]) {
    owner.sharedMasks = owner.sharedMasks.map((mask) => mask & ~ignored).filter(Boolean);
  }
}

function rejectDuplicateIds(rows: readonly (RowMetadata & { id?: string })[]): void {
  const lineById = new Map<string, number | undefined>();
  mapRows(rows, ({ id, place }) => {
    if (!id) return;
    if (lineById.has(id)) {
      throw new InputError(`duplicate id, first used in row ${lineById.get(id) ?? "?"}`);
    }
    lineById.set(id, place?.line);
  });
}

function excludeRules(rules: Rule[], names: readonly string[]): Rule[] {
  const groups = [...new Set(rules.map((rule) => rule.group))].filter(Boolean);
  const knownNames = new Set([...groups, ...rules.map((rule) => rule.id)]);
  const unknownName = names.find((name) => !knownNames.has(name));
  if (unknownName !== undefined) {
    const nearest = findNearestName(unknownName, knownNames);
    const reason = `cannot leave out "${unknownName}": expected a rule id` +
      (groups.length > 0 ? ` or one of the groups ${groups.join(", ")}` : "") +
      (nearest ? ` (did you mean "${nearest}"?)` : "");
    throw new InputError(reason, undefined, { code: "unknown-name", value: unknownName });
  }
  return rules.filter((rule) => !names.includes(rule.id) && !names.includes(rule.group));
}
