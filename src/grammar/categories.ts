import { InputError } from "../syntax/input_error.ts";
import { type FeatureTable, type FeatureTest, passesTest } from "./features.ts";
import { parseTerm } from "./notation.ts";
import { mapRows, type Row, splitList } from "./sheets/sheets.ts";

/** The category of a whole sentence. */
export const ROOT = "ROOT";
/** The `penn` value for a phrase whose words move out of any bracket that they begin or end. */
export const FLOATING_LABEL = "floats";

const MAX_CLASS_MEMBERS = 500;

/** The compiled categories sheet: classes of categories, and the Penn label of each category. */
export class CategoryTable {
  readonly #rows: readonly Row<"categories">[];
  readonly #membersByClass = new Map<string, string[]>();
  readonly #labelsByCategory = new Map<string, { tests: FeatureTest[]; label: string }[]>();

  /** @param rows The categories sheet. */
  constructor(rows: readonly Row<"categories">[]) {
    this.#rows = rows;
    mapRows(rows, ({ category, members }) => {
      if (!category) throw new InputError("the category cell is empty");
      if (!members) return;
      if (this.#membersByClass.has(category)) throw new InputError(`duplicate class "${category}"`);
      const names = [...new Set(splitNameList(members).flatMap((name) => this.getMembers(name)))];
      if (names.length > MAX_CLASS_MEMBERS) {
        throw new InputError(`a class may have at most ${MAX_CLASS_MEMBERS} members`);
      }
      this.#membersByClass.set(category, names);
    });
  }

  /** The names of the classes. */
  get classNames(): string[] {
    return [...this.#membersByClass.keys()];
  }

  /**
   * Compiles the Penn labels, whose rows may test any feature.
   *
   * @param features The feature table, after every feature has been declared.
   */
  compileLabels(features: FeatureTable): void {
    mapRows(this.#rows, ({ category, members, penn: label = "" }) => {
      if (members) return;
      if (/[\s()]/.test(label)) {
        throw new InputError(`a Penn label may have no space or bracket: received "${label}"`);
      }
      if (label !== FLOATING_LABEL && /^floats?$/i.test(label)) {
        throw new InputError(`unknown keyword "${label}": did you mean "${FLOATING_LABEL}"?`);
      }
      const term = parseTerm(category!), row = { tests: features.compileTests(term.marks), label };
      for (const member of this.getMembers(term.category)) {
        this.#labelsByCategory.set(member, [...this.#labelsByCategory.get(member) ?? [], row]);
      }
    });
  }

  /**
   * @param name A category or a class. A class may have a prefix, as in `Conj-Verbal`.
   * @returns The members of the class, each with the prefix, or else the category itself.
   */
  getMembers(name: string): string[] {
    const prefix = name.slice(0, name.indexOf("-") + 1);
    return this.#membersByClass.get(name) ??
      this.#membersByClass.get(name.slice(prefix.length))?.map((member) => prefix + member) ??
      [name];
  }

  /**
   * @param category The category of a phrase.
   * @param features Its features.
   * @returns The label of the first matching row, which is empty for a phrase that prints no
   * bracket, or `undefined` if no row matches.
   */
  getPennLabel(category: string, features: bigint): string | undefined {
    return this.#labelsByCategory.get(category)
      ?.find(({ tests }) => tests.every((test) => passesTest(features, test)))?.label;
  }
}

/**
 * Splits a list of categories, whose names cannot contain a comma, a semicolon or `|`.
 *
 * @param cell A `members` or `categories` cell.
 * @returns The names.
 */
export function splitNameList(cell: string | undefined): string[] {
  return splitList(cell?.replace(/[,;|]/g, " "));
}
