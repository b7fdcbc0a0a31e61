/** Parses `lemmas.csv` and `inflection.csv`. */
import { type CsvRow, parseCsv } from "../formats/csv.ts";
import { InputError, type SourceLocation } from "../syntax/input_error.ts";
import { toWordKey } from "../syntax/word_key.ts";
import { combinePaths, compileContext, type CompiledPath, compilePath } from "./context_paths.ts";
import type { FormPattern, WordSelector } from "./word_selector.ts";

/** A CSV file's name and content. */
export interface MorphologySheet {
  file: string;
  text: string;
}

const LETTER_CASES = ["lower", "keep", "name", "acronym", "digits"] as const;

/** A row of the lemma sheet. A leading `*` in `lemma` is the word without its matched suffix. */
export interface LemmaRow extends WordSelector {
  lemma: string;
  letterCase: typeof LETTER_CASES[number];
}

/** A row of the inflection sheet. The value `_` prevents later rows from setting a feature. */
export interface InflectionRow extends WordSelector {
  feats: [name: string, value: string][];
}

const UPOS_TAGS = "ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X"
  .split(" ");
const FEATURE =
  /^([A-Z][A-Za-z\d]*(?:\[[a-z\d]+\])?)=(_|[A-Z\d][A-Za-z\d]*(?:,[A-Z\d][A-Za-z\d]*)*)$/;

/**
 * Parses the lemma sheet.
 *
 * @param sheet The file.
 * @returns Its rows, without headings and path definitions.
 */
export function parseLemmaSheet(sheet: MorphologySheet): LemmaRow[] {
  return parseRows(sheet, "lemma", ({ lemma, case: caseCell }, location) => {
    if (lemma === "") {
      throw new InputError("the lemma cell is empty: write * for the word itself", location);
    }
    const letterCase = LETTER_CASES.find((name) => name === (caseCell?.toLowerCase() || "lower"));
    if (!letterCase) {
      const expected = LETTER_CASES.join(", ");
      throw new InputError(`case must be one of ${expected}: received "${caseCell}"`, location);
    }
    return { lemma, letterCase };
  });
}

/**
 * Parses the inflection sheet.
 *
 * @param sheet The file.
 * @returns Its rows, without headings and path definitions.
 */
export function parseInflectionSheet(sheet: MorphologySheet): InflectionRow[] {
  return parseRows(sheet, "feats", ({ feats }, location) => ({
    feats: feats.split("|").map((item): [string, string] => {
      const [, name, value] = FEATURE.exec(item.trim()) ?? [];
      if (!name) {
        throw new InputError(`expected a feature like Number=Sing, found "${item}"`, location);
      }
      return [name, [...new Set(value.split(","))].sort(compareUdFeatures).join(",")];
    }),
  }));
}

/**
 * Orders features or feature values as UD requires: alphabetically, ignoring letter case.
 *
 * @param first A feature or a value.
 * @param second Another.
 * @returns A negative number if `first` comes first, and otherwise a positive number.
 */
export function compareUdFeatures(first: string, second: string): number {
  return first.toLowerCase() < second.toLowerCase() ? -1 : 1;
}

function parseRows<Result>(
  { file, text }: MorphologySheet,
  resultColumn: string,
  parseResult: (cells: CsvRow["cells"], location: SourceLocation) => Result,
): (WordSelector & Result)[] {
  const namedPaths = new Map<string, CompiledPath>();
  const rows: (WordSelector & Result)[] = [];
  for (const { line, cells } of parseCsv(text, file, ["xpos", "form", resultColumn])) {
    const location = { file, line };
    const { xpos, upos = "", form, context = "", name = "" } = cells;
    if (name !== "") {
      if (xpos + upos + form + cells[resultColumn] !== "" || !/^[a-z][a-z_]*$/.test(name)) {
        throw new InputError(
          `the row that defines the path "${name}" must have only a lower-case name and a context`,
          location,
        );
      }
      const earlierPath = namedPaths.get(name);
      const path = compilePath(context, namedPaths, location);
      namedPaths.set(name, earlierPath ? combinePaths(earlierPath, path) : path);
    } else if (xpos + upos + form + context + cells[resultColumn] !== "") {
      rows.push({ ...parseSelector(cells, namedPaths, location), ...parseResult(cells, location) });
    }
  }
  return rows;
}

function parseSelector(
  cells: CsvRow["cells"],
  namedPaths: ReadonlyMap<string, CompiledPath>,
  location: SourceLocation,
): WordSelector {
  const splitItems = (cell = ""): string[] => cell.split(/\s+/).filter(Boolean);
  const upos = splitItems(cells.upos?.toUpperCase());
  const unknownTag = upos.find((tag) => !UPOS_TAGS.includes(tag));
  if (unknownTag) {
    const expected = UPOS_TAGS.join(", ");
    throw new InputError(`upos must be one of ${expected}: received "${unknownTag}"`, location);
  }
  const forms = splitItems(toWordKey(cells.form));
  const isPattern = (form: string): boolean => /[*#[\]]/.test(form);
  return {
    xpos: splitItems(cells.xpos.toUpperCase()),
    upos,
    forms: forms.filter((form) => !isPattern(form)),
    patterns: mergePatterns(forms.filter(isPattern).map((form) => parsePattern(form, location))),
    context: cells.context ? compileContext(cells.context, namedPaths, location) : undefined,
  };
}

/** Joins consecutive patterns that have the same suffix, since one regular expression is faster. */
function mergePatterns(patterns: FormPattern[]): FormPattern[] {
  const merged: FormPattern[] = [];
  for (const { regex, suffix } of patterns) {
    const previous = merged.at(-1);
    if (previous?.suffix !== suffix) merged.push({ regex, suffix });
    else previous.regex = new RegExp(`${previous.regex.source}|${regex.source}`, "u");
  }
  return merged;
}

function parsePattern(form: string, location: SourceLocation): FormPattern {
  const parts: string[] = form.match(/\[\^?[\p{L}\d.,'/]+\]|[^]/gu) ?? [];
  // With a second star, matching a very long word would take quadratic time.
  if (parts.includes("[") || parts.includes("]") || form.split("*").length > 2) {
    throw new InputError(
      `invalid form "${form}": a pattern may have one *, and letters between [ and ]`,
      location,
    );
  }
  const wildcards: Record<string, string> = { "*": "[^]*", "#": "\\d" };
  const source = parts.map((part) =>
    wildcards[part] ?? (part[0] === "[" ? part : part.replace(/[\\^$.+?(){}|]/, "\\$&"))
  );
  return { regex: new RegExp(`^${source.join("")}$`, "u"), suffix: form.split(/[*#\]]/).at(-1)! };
}
