/** Matches words against the `xpos`, `upos` and `form` columns of the morphology sheets. */
import type { ContextPredicate } from "./context_paths.ts";

/** The words that a row applies to. An empty list allows any value. */
export interface WordSelector {
  xpos: string[];
  upos: string[];
  forms: string[];
  patterns: FormPattern[];
  context?: ContextPredicate;
}

/** A form that contains `*`, `#` or `[…]`. */
export interface FormPattern {
  regex: RegExp;
  /** The literal characters at the end of the pattern. */
  suffix: string;
}

/** A word's `toWordKey` form and tags. Without `upos`, rows for any UPOS tag match. */
export interface TaggedKey {
  key: string;
  xpos: string;
  upos?: string;
}

/**
 * Tests the tag columns of a row.
 *
 * @param row The row.
 * @param word The word.
 * @returns Whether the row allows the word's tags.
 */
export function matchesTags(row: WordSelector, { xpos, upos }: TaggedKey): boolean {
  return (row.xpos.length === 0 || row.xpos.includes(xpos)) &&
    (row.upos.length === 0 || upos === undefined || row.upos.includes(upos));
}

/**
 * Tests the `form` column of a row.
 *
 * @param row The row.
 * @param key The word's `toWordKey` form.
 * @returns The length of the matched pattern's suffix, 0 for a listed word, or -1 for no match.
 */
export function matchForm({ forms, patterns }: WordSelector, key: string): number {
  if (forms.length + patterns.length === 0 || forms.includes(key)) return 0;
  for (const { regex, suffix } of patterns) {
    if (key.endsWith(suffix) && regex.test(key)) return suffix.length;
  }
  return -1;
}

/**
 * Indexes rows by the tags and the final characters that they allow.
 *
 * @param rows The rows of a sheet.
 * @returns A function that gives the rows that can match a word, in sheet order. `matchForm` must
 * still test each of them.
 */
export function indexRows<Row extends WordSelector>(rows: Row[]): (word: TaggedKey) => Row[] {
  const tables = new Map<string, Map<string | undefined, FinalCharacterTable<Row>>>();
  return (word) => {
    let tablesByUpos = tables.get(word.xpos);
    if (!tablesByUpos) tables.set(word.xpos, tablesByUpos = new Map());
    let table = tablesByUpos.get(word.upos);
    if (!table) {
      table = indexByFinalCharacter(rows.filter((row) => matchesTags(row, word)));
      tablesByUpos.set(word.upos, table);
    }
    return table.rowsByCode.get(getFinalCode(word.key)) ?? table.otherRows;
  };
}

/** Rows by the last code unit of a word, and the rows for a word that ends in any other. */
interface FinalCharacterTable<Row> {
  rowsByCode: Map<number, Row[]>;
  otherRows: Row[];
}

function indexByFinalCharacter<Row extends WordSelector>(rows: Row[]): FinalCharacterTable<Row> {
  const table: FinalCharacterTable<Row> = { rowsByCode: new Map(), otherRows: [] };
  const { rowsByCode, otherRows } = table;
  for (const row of rows) {
    const endings = [...row.forms, ...row.patterns.map(({ suffix }) => suffix)];
    if (endings.length === 0 || endings.includes("")) {
      for (const list of [otherRows, ...rowsByCode.values()]) list.push(row);
      continue;
    }
    for (const code of new Set(endings.map(getFinalCode))) {
      rowsByCode.set(code, [...rowsByCode.get(code) ?? otherRows, row]);
    }
  }
  return table;
}

function getFinalCode(text: string): number {
  return text.charCodeAt(text.length - 1);
}
