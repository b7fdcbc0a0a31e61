/**
 * Finds misspelt definitions. A misspelt *reference* fails to resolve, but a misspelt parent or
 * assigned feature silently defines a new name. Such a name is *isolated*: all its occurrences have
 * the same role, so it connects no two rows. An isolated name that is close to a name in use is an
 * error. Any other is a warning, since it may belong to a rule that is yet to be written.
 */
import { groupBy } from "../../syntax/group_by.ts";
import { InputError, type SourceLocation } from "../../syntax/input_error.ts";
import { type CategoryTable, ROOT, splitNameList } from "../categories.ts";
import { findIntendedName } from "../misspelling.ts";
import { type ParsedRule, parseRule, parseTerm, type Term } from "../notation.ts";
import { substituteHeadCategory } from "../rule.ts";
import { isOff, type RowMetadata, type SheetName, type Sheets } from "../sheets/sheets.ts";

/** A row that loads, and assigns a category or a feature that nothing uses. */
export interface SheetWarning {
  message: string;
  sheet: SheetName;
  id?: string;
  place?: SourceLocation;
}

/** The results of the compiler's first pass. */
export interface DeclaredNames {
  sheets: Sheets;
  parsedRules: readonly ParsedRule[];
  categories: CategoryTable;
  producedCategories: ReadonlySet<string>;
}

/** `assigned` and `tested` occur in rules and entries. The others are columns of declarations. */
type Role = "assigned" | "tested" | "declared" | "member" | "scope" | "attribute";

interface Source {
  sheet: SheetName;
  row: RowMetadata & { id?: string; weight?: string };
}

/** One occurrence of a name. A class, or a name with `*`, expands to several. */
interface Occurrence extends Source {
  name: string;
  expansions: string[];
  role: Role;
}

/** The roles in which each category, or each feature, occurs. */
class NameIndex {
  readonly #rolesByName = new Map<string, Set<Role>>();
  readonly #occurrences: Occurrence[] = [];

  constructor(readonly noun: "category" | "feature") {}

  /** Records a name. Without `source`, the occurrence itself is not checked. */
  addName(name: string, role: Role, source?: Source, expansions = [name]): void {
    for (const expansion of expansions) {
      this.#rolesByName.set(expansion, (this.#rolesByName.get(expansion) ?? new Set()).add(role));
    }
    if (source && !isOff(source.row.weight)) {
      this.#occurrences.push({ ...source, name, expansions, role });
    }
  }

  /** Throws for a misspelling, and returns a warning for each other unused assignment. */
  checkIsolatedNames(): SheetWarning[] {
    const isConnected = (name: string): boolean => this.#rolesByName.get(name)!.size > 1;
    const connectedNames = [...this.#rolesByName.keys()].filter(isConnected);
    const warnings = new Map<string, SheetWarning>();
    for (const { name, expansions, role, sheet, row: { id, place } } of this.#occurrences) {
      if (warnings.has(name) || expansions.some(isConnected)) continue;
      const problem = role === "assigned"
        ? `no rule uses the ${this.noun} "${name}"`
        : `nothing assigns the ${this.noun} "${name}"`;
      const message = id ? `${id}: ${problem}` : problem;
      const intended = findIntendedName(expansions[0], connectedNames);
      if (intended) {
        const details = { code: "unknown-name", value: name } as const;
        throw new InputError(`${message}: did you mean "${intended}"?`, place, details);
      }
      // A terminal that no rule uses is the normal way to leave a tag to the fallback.
      if (role === "assigned" && sheet !== "terminals") {
        warnings.set(name, { message, sheet, id, place });
      }
    }
    return [...warnings.values()];
  }
}

/**
 * Checks that categories and features are used. Rules that are off, excluded or replaced by a
 * layer still count as uses, so that an ablation reports nothing.
 *
 * @param declared The sheets, with the results of the compiler's first pass.
 * @returns A warning for each category or feature that is assigned and never used.
 * @throws An `InputError` if such a name is a misspelling of another.
 */
export function checkNameUsage(declared: DeclaredNames): SheetWarning[] {
  const { sheets, parsedRules, categories: categoryTable, producedCategories } = declared;
  const categories = new NameIndex("category"), features = new NameIndex("feature");
  const addMarks = ({ marks }: Term, source?: Source): void => {
    for (const { sign, names } of marks) {
      for (const name of names.filter((name) => !name.startsWith('"'))) {
        if (source && sign === "+") features.addName(name, "assigned", source);
        else features.addName(name, "tested");
      }
    }
  };
  const addRule = ({ parent, head, dependent = [] }: ParsedRule, source: Source): void => {
    const heads = head.flatMap((term) => categoryTable.getMembers(term.category));
    const expandStar = (name: string): string[] =>
      name.includes("*") ? heads.map((head) => substituteHeadCategory(name, head)) : [name];
    if (parent.category !== "*") {
      categories.addName(parent.category, "assigned", source, expandStar(parent.category));
    }
    addMarks(parent, source);
    for (const { slash } of [parent, ...head, ...dependent]) {
      if (slash) categories.addName(slash, "tested");
    }
    for (const child of [...head, ...dependent]) {
      const { category: name } = child;
      if (name.includes("*") && name !== "*") {
        categories.addName(name, "tested", source, expandStar(name));
      } else {
        // A misspelt member must not count as used only because its class is.
        const members = categoryTable.getMembers(name).filter((m) => producedCategories.has(m));
        categories.addName(name, "tested", undefined, members);
      }
      addMarks(child);
    }
  };
  const addDeclaration = (name: string, role: Role, source: Source): void => {
    const members = categoryTable.getMembers(name);
    if (members[0] === name) categories.addName(name, role, source);
    else {categories.addName(
        name,
        role,
        undefined,
        members.filter((m) => producedCategories.has(m)),
      );}
  };

  categories.addName(ROOT, "tested");
  for (const name of categoryTable.classNames) {
    for (const role of ["assigned", "declared"] as const) categories.addName(name, role);
  }
  sheets.rules.forEach((row, index) => {
    addRule(parsedRules[index], { sheet: "rules", row });
    for (const marks of row.penn?.match(/\[[^\]]*\]/g) ?? []) addMarks(parseTerm(marks));
    for (const rule of parseReplacedRules(row)) {
      addRule(rule, { sheet: "rules", row: { weight: "off" } });
    }
  });
  const seenCells = new Set<string>();
  for (const sheet of ["terminals", "lexicon", "valency"] as const) {
    for (const row of sheets[sheet] as (Source["row"] & { category?: string; entry?: string })[]) {
      const cell = (sheet === "terminals" ? row.category : row.entry) ?? "";
      if (seenCells.has(cell)) continue;
      if (!isOff(row.weight)) seenCells.add(cell);
      const term = parseTerm(cell);
      if (term.category) categories.addName(term.category, "assigned", { sheet, row });
      addMarks(term, { sheet, row });
    }
  }
  for (const row of sheets.categories) {
    const source = { sheet: "categories", row } as const;
    for (const member of splitNameList(row.members)) addDeclaration(member, "member", source);
    if (row.members) continue;
    const term = parseTerm(row.category!);
    addDeclaration(term.category, "declared", source);
    addMarks(term);
  }
  for (const sheet of ["enhanced", "traces"] as const) {
    for (const row of sheets[sheet]) {
      for (const [, name] of row.pattern?.matchAll(/[[\s|!]\+([^\s|\]]+)/g) ?? []) {
        features.addName(name, "tested", { sheet, row });
      }
    }
  }
  const rowsByAttribute = groupBy(sheets.features, (row) => row.attribute);
  for (const row of sheets.features) {
    const source = { sheet: "features", row } as const;
    features.addName(row.feature!, "declared", source);
    if (row.feats) features.addName(row.feature!, "assigned");
    for (const name of splitNameList(row.categories)) addDeclaration(name, "scope", source);
    if (!row.attribute) continue;
    features.addName(row.attribute, "attribute", source);
    // An attribute with several values is in use even if no rule names it: they exclude each other.
    if (rowsByAttribute.get(row.attribute)!.length > 1) features.addName(row.attribute, "declared");
  }
  return [...categories.checkIsolatedNames(), ...features.checkIsolatedNames()];
}

/** Parses the rules that layers replaced. A layer may have replaced a rule to fix its syntax. */
function parseReplacedRules({ replacedRules = [] }: RowMetadata): ParsedRule[] {
  return replacedRules.flatMap((text) => {
    try {
      return parseRule(text);
    } catch (error) {
      if (error instanceof InputError) return [];
      throw error;
    }
  });
}
