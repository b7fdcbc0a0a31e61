/** Finds the lemmas that the lemma sheet gives a tagged word. */
import { toWordKey } from "../syntax/word_key.ts";
import type { ContextPredicate } from "./context_paths.ts";
import { type LemmaRow, type MorphologySheet, parseLemmaSheet } from "./morphology_sheets.ts";
import { indexRows, matchesTags, matchForm, type TaggedKey } from "./word_selector.ts";

/** A lemma, and the context in which it applies. */
export interface LemmaCandidate {
  lemma: string;
  context: ContextPredicate | undefined;
}

/**
 * Gives a word's candidates in order of priority. The last one has no context. `text` is the word's
 * `normalizeWord` form.
 */
export type LemmaFinder = (word: TaggedKey, text: string) => LemmaCandidate[];

/** Matches "TV", "iPod" and "MP3", but neither "Table" nor "TABLE". */
const ACRONYM = /^\p{Lu}{1,3}$|\p{Ll}\p{Lu}|[\d&]|^[^AEIOUY\p{Ll}]+$/u;

const CASE_CONVERTERS: Record<LemmaRow["letterCase"], (stem: string) => string> = {
  lower: (stem) => stem.toLowerCase(),
  keep: (stem) => stem,
  name: (stem) => /^[a-z]+$/.test(stem) ? stem[0].toUpperCase() + stem.slice(1) : stem,
  acronym: (stem) => ACRONYM.test(stem) ? stem : stem.toLowerCase(),
  digits: (stem) => stem.replace(/(?<=\d),(?=\d{3})/g, ""),
};

/**
 * Compiles the lemma sheet into a lookup that needs no parse. Results are not cached.
 *
 * @param sheet The lemma sheet.
 * @returns A function that gives the lemma that a word has where no context applies, in
 * `toWordKey` form.
 */
export function compileLemmaLookup(sheet: MorphologySheet): (word: TaggedKey) => string {
  const findLemmas = createLemmaFinder(parseLemmaSheet(sheet).filter((row) => !row.context));
  return (word) => {
    const [{ lemma }] = findLemmas(word, word.key);
    return lemma === word.key ? lemma : toWordKey(lemma);
  };
}

/**
 * Indexes the rows of the lemma sheet. Rows that list the word itself have priority, and the others
 * follow in sheet order. A word that no row matches is its own lemma.
 *
 * @param rows The parsed sheet.
 * @returns The finder.
 */
export function createLemmaFinder(rows: LemmaRow[]): LemmaFinder {
  const rowsByForm = new Map<string, LemmaRow[]>();
  for (const row of rows) {
    for (const form of row.forms) rowsByForm.set(form, [...rowsByForm.get(form) ?? [], row]);
  }
  const getPatternRows = indexRows(
    rows.filter((row) => row.forms.length === 0 || row.patterns.length > 0),
  );
  return (word, text) => {
    const listedRows = rowsByForm.get(word.key)?.filter((row) => matchesTags(row, word));
    const candidates: LemmaCandidate[] = [];
    const patternRows = getPatternRows(word);
    for (const row of listedRows ? [...listedRows, ...patternRows] : patternRows) {
      const suffixLength = matchForm(row, word.key);
      if (suffixLength < 0) continue;
      candidates.push({ lemma: buildLemma(row, text, suffixLength), context: row.context });
      if (!row.context) return candidates;
    }
    candidates.push({ lemma: text, context: undefined });
    return candidates;
  };
}

function buildLemma({ lemma, letterCase }: LemmaRow, text: string, suffixLength: number): string {
  if (lemma[0] !== "*") return lemma;
  const stem = CASE_CONVERTERS[letterCase](text.slice(0, text.length - suffixLength));
  return stem + lemma.slice(1) || text;
}
