/** Maps a word and its tags to lexical readings, from the terminals, valency and lexicon sheets. */
import { compileLemmaLookup } from "../morphology/lemma_lookup.ts";
import type { TaggedKey } from "../morphology/word_selector.ts";
import { InputError } from "../syntax/input_error.ts";
import { memoizeByWord } from "../syntax/memoize_by_word.ts";
import { toWordKey } from "../syntax/word_key.ts";
import { compileFeatsCondition, type FeatsCondition } from "./feats_condition.ts";
import { applyFeatureChange, type FeatureChange, type FeatureTable } from "./features.ts";
import { parseWordTerm } from "./notation.ts";
import {
  isOff,
  mapRows,
  parseCost,
  type Row,
  type Sheets,
  splitList,
  splitWordList,
} from "./sheets/sheets.ts";
import { createUnknownNameError } from "./unknown_name.ts";

/** A compiled row of the terminals sheet. Tags are in upper case, and an empty list allows any. */
export interface Terminal {
  index: number;
  row: Row<"terminals">;
  xpos: string[];
  upos: string[];
  /** The condition on the input's FEATS. */
  condition: FeatsCondition | undefined;
  category: string;
  features: bigint;
  cost: number;
}

/** One category that a word can have, with its features. */
export interface LexicalReading {
  category: string;
  features: bigint;
  cost: number;
}

/** A compiled row of the lexicon sheet, or all the valency rows that differ only in their lemma. */
export interface LexiconRow {
  /** The order of application. Valency rows come first. */
  index: number;
  tags: string[];
  category: string;
  change: FeatureChange;
  cost: number;
}

/** The rows that match a word. Words that match the same rows share one entry. */
export interface LexicalEntry {
  index: number;
  /** The maximum cost difference that its rows can create between two readings. */
  maxBonus: number;
  /** Every feature that it can assign. */
  features: bigint;
  rows: LexiconRow[];
  /** For each row that matches only through a lemma: the tag pairs that give that lemma. */
  tagPairsByRow: Map<LexiconRow, TagPair[]>;
  /** The bit that a rule's test for this word reads. */
  wordFeature: bigint;
  /** The features that the input's FEATS assign. */
  featsChange: FeatureChange;
  /** The terminals whose condition the input's FEATS fail. */
  excludedTerminals: readonly Terminal[];
}

/** An XPOS tag and the first UPOS tag of a terminal. Either is empty if the terminal has none. */
interface TagPair {
  xpos: string;
  upos: string;
}

/** The effect of one FEATS value. Values with the same effect have the same `key`. */
type FeatsEffect = Pick<LexicalEntry, "featsChange" | "excludedTerminals"> & { key: string };

const WORD_CACHE_SIZE = 60_000;
const FEATS_CACHE_SIZE = 10_000;
const NO_CHANGE: FeatureChange = { clear: 0n, set: 0n };

/** The compiled terminals, valency and lexicon sheets. */
export class Lexicon {
  readonly terminals: Terminal[];
  /** The valency and lexicon rows that are not off. */
  readonly rows: LexiconRow[] = [];
  /** The features that a word's FEATS can assign. */
  readonly featsRows: { condition: FeatsCondition; change: FeatureChange }[];
  readonly #features: FeatureTable;
  readonly #knownTags: Set<string>;
  readonly #rowsByWord = new Map<string, LexiconRow[]>();
  readonly #rowsByLemma = new Map<string, LexiconRow[]>();
  readonly #wildcards: { prefix: string; suffix: string; row: LexiconRow }[] = [];
  /** The tag pairs under which some row is keyed by lemma. */
  readonly #lemmaTagPairs: TagPair[];
  readonly #findLemma: (word: TaggedKey) => string;
  readonly #readsFeats: boolean;
  readonly #entriesByKey = new Map<string, LexicalEntry>();
  readonly #getWordEntry = memoizeByWord((word) => this.#createWordEntry(word), WORD_CACHE_SIZE);
  readonly #getFeatsEffect = memoizeByWord((feats) => this.#matchFeats(feats), FEATS_CACHE_SIZE);

  /**
   * @param sheets The sheets of the grammar.
   * @param features The feature table, after every feature has been declared.
   */
  constructor(sheets: Sheets, features: FeatureTable) {
    this.#features = features;
    const terminalRows = sheets.terminals.filter((row) => !isOff(row.weight));
    this.terminals = mapRows(terminalRows, (row, index) => compileTerminal(row, index, features));
    // A tag stays known when its terminal is off, so that the lexicon rows for it remain valid.
    this.#knownTags = new Set(
      sheets.terminals.flatMap(({ xpos, upos }) => [...splitTags(xpos), ...splitTags(upos)]),
    );
    this.featsRows = mapRows(sheets.features.filter((row) => row.feats), (row) => ({
      condition: compileFeatsCondition(row.feats!),
      change: features.compileChange([{ sign: "+", names: [row.feature!] }]),
    }));
    this.#readsFeats = this.featsRows.length > 0 || this.terminals.some((t) => t.condition);
    this.#addValencyRows(sheets.valency);
    mapRows(sheets.lexicon, (row) => this.#addLexiconRow(row));
    this.#lemmaTagPairs = this.#listLemmaTagPairs();
    this.#findLemma = sheets.lemmas && this.#rowsByLemma.size > 0
      ? compileLemmaLookup(sheets.lemmas)
      : ({ key }) => key;
  }

  /**
   * @param word A word as written.
   * @param feats Its FEATS in the input. If omitted, no `feats` condition is tested.
   * @returns Its entry.
   */
  getEntry(word: string, feats?: string): LexicalEntry {
    const entry = this.#getWordEntry(word);
    if (feats === undefined || !this.#readsFeats) return entry;
    const { key, featsChange, excludedTerminals } = this.#getFeatsEffect(feats);
    return this.#internEntry(`${entry.index}\t${key}`, () => ({
      ...entry,
      features: entry.features | featsChange.set,
      featsChange,
      excludedTerminals,
    }));
  }

  /**
   * @param xpos An XPOS tag, in any letter case.
   * @returns The terminals that list it, or that list no XPOS tag.
   */
  findTerminals(xpos: string): Terminal[] {
    const tag = xpos.toUpperCase();
    return this.terminals.filter((terminal) =>
      terminal.xpos.length === 0 || terminal.xpos.includes(tag)
    );
  }

  /**
   * @param entry The entry of a word.
   * @param terminal One of the terminals for `xpos`.
   * @param xpos The word's XPOS tag.
   * @returns The terminal's own reading, then one for each row that names a category. Rows without
   * a category change them all. The list is empty if the word's FEATS exclude the terminal.
   */
  getReadings(entry: LexicalEntry, terminal: Terminal, xpos: string): LexicalReading[] {
    if (entry.excludedTerminals.includes(terminal)) return [];
    const tags = { xpos: xpos.toUpperCase(), upos: terminal.upos[0] ?? "" };
    const lemmaXpos = terminal.xpos.length > 0 ? tags.xpos : "";
    const rows = entry.rows.filter((row) =>
      entry.tagPairsByRow.get(row)?.some(({ xpos, upos }) =>
        xpos === lemmaXpos && upos === tags.upos
      ) ?? allowsTags(row, tags)
    );
    const applyRow = (reading: LexicalReading, row: LexiconRow): LexicalReading => ({
      category: row.category || reading.category,
      features: applyFeatureChange(reading.features, row.change),
      cost: reading.cost + row.cost,
    });
    const { category, cost } = terminal;
    const features = applyFeatureChange(terminal.features, entry.featsChange) | entry.wordFeature;
    const base = rows.filter((row) => !row.category).reduce(applyRow, { category, features, cost });
    return [base, ...rows.filter((row) => row.category).map((row) => applyRow(base, row))];
  }

  /** Rows with equal cells share one compiled row, so that their words share entries. */
  #addValencyRows(sourceRows: readonly Row<"valency">[]): void {
    const rowsByCells = new Map<string, LexiconRow>(), keys = new Set<string>();
    mapRows(sourceRows, (source) => {
      if (isOff(source.weight)) return;
      const { lemma, tags = "", entry, weight = "" } = source;
      if (!lemma || !entry) throw new InputError("the lemma and entry cells must not be empty");
      if (keys.size === keys.add(`${lemma}\t${tags}`).size) {
        throw new InputError(`duplicate row for the lemma "${lemma}" with the tags "${tags}"`);
      }
      const cells = `${tags}\t${entry}\t${weight}`;
      if (!rowsByCells.has(cells)) rowsByCells.set(cells, this.#compileRow(source));
      for (const item of splitWordList(lemma)) {
        appendRow(this.#rowsByLemma, toWordKey(item), rowsByCells.get(cells)!);
      }
    });
  }

  #addLexiconRow(source: Row<"lexicon">): void {
    if (isOff(source.weight)) return;
    const words = splitWordList(source.words), lemmas = splitWordList(source.lemmas);
    const row = this.#compileRow(source);
    if (words.length + lemmas.length === 0) {
      throw new InputError("the row lists no words or lemmas");
    }
    for (const key of new Set(words.map(toWordKey))) {
      const [prefix, suffix, ...rest] = key.split("*");
      if (/^\*\p{L}+\*$/u.test(key)) throw new InputError(`"${key}" may have only one *`);
      if (suffix === undefined || rest.length > 0 || key === "*") {
        appendRow(this.#rowsByWord, key, row);
      } else this.#wildcards.push({ prefix, suffix, row });
    }
    for (const key of new Set(lemmas.map(toWordKey))) {
      if (/\*\p{L}|\p{L}\*/u.test(key)) {
        throw new InputError(`"${key}" is a pattern: list it under words, not lemmas`);
      }
      appendRow(this.#rowsByLemma, key, row);
    }
  }

  #compileRow(source: Row<"lexicon" | "valency">): LexiconRow {
    const { category, marks } = parseWordTerm(source.entry), tags = splitTags(source.tags);
    const unknownTag = tags.find((tag) => !this.#knownTags.has(tag));
    if (unknownTag) {
      throw createUnknownNameError("tag", unknownTag, this.#knownTags, "no terminal lists it");
    }
    const change = this.#features.compileChange(marks);
    const row = { index: this.rows.length, tags, category, change, cost: parseCost(source.weight) };
    this.rows.push(row);
    return row;
  }

  #listLemmaTagPairs(): TagPair[] {
    const rows = [...new Set([...this.#rowsByLemma.values()].flat())];
    const pairs = new Map<string, TagPair>();
    for (const { xpos: xposTags, upos: [upos = ""] } of this.terminals) {
      for (const xpos of xposTags.length > 0 ? xposTags : [""]) {
        const pair = { xpos, upos };
        if (rows.some((row) => allowsTags(row, pair))) pairs.set(`${xpos} ${upos}`, pair);
      }
    }
    return [...pairs.values()];
  }

  #createWordEntry(word: string): LexicalEntry {
    const wordKey = toWordKey(word), wordFeature = this.#features.getWordFeature(wordKey);
    const wordRows = new Set(this.#rowsByWord.get(wordKey));
    for (const { prefix, suffix, row } of this.#wildcards) {
      if (wordKey.startsWith(prefix) && wordKey.endsWith(suffix)) wordRows.add(row);
    }
    let key = `${wordFeature ? wordKey : ""} ${[...wordRows].map((row) => row.index)}`;
    const tagPairsByRow = new Map<LexiconRow, TagPair[]>();
    this.#lemmaTagPairs.forEach((pair, pairIndex) => {
      const lemma = this.#findLemma({ key: wordKey, xpos: pair.xpos, upos: pair.upos });
      for (const row of this.#rowsByLemma.get(lemma) ?? []) {
        if (!allowsTags(row, pair) || wordRows.has(row)) continue;
        tagPairsByRow.set(row, [...tagPairsByRow.get(row) ?? [], pair]);
        key += ` ${pairIndex}:${row.index}`;
      }
    });
    return this.#internEntry(key, () => {
      const rows = [...wordRows, ...tagPairsByRow.keys()].sort((a, b) => a.index - b.index);
      return {
        maxBonus: rows.reduce(
          (sum, { category, cost }) => sum + Math.max(category ? 0 : cost, -cost),
          0,
        ),
        features: rows.reduce((union, row) => union | row.change.set, wordFeature),
        rows,
        tagPairsByRow,
        wordFeature,
        featsChange: NO_CHANGE,
        excludedTerminals: [],
      };
    });
  }

  #matchFeats(feats: string): FeatsEffect {
    const featsChange = { ...NO_CHANGE };
    for (const { change } of this.featsRows.filter(({ condition }) => condition(feats))) {
      featsChange.clear |= change.clear;
      featsChange.set |= change.set;
    }
    const excludedTerminals = this.terminals.filter(({ condition }) =>
      condition?.(feats) === false
    );
    const key = `${featsChange.set} ${excludedTerminals.map((terminal) => terminal.index)}`;
    return { key, featsChange, excludedTerminals };
  }

  #internEntry(key: string, createEntry: () => Omit<LexicalEntry, "index">): LexicalEntry {
    let entry = this.#entriesByKey.get(key);
    if (!entry) {
      entry = { ...createEntry(), index: this.#entriesByKey.size };
      this.#entriesByKey.set(key, entry);
    }
    return entry;
  }
}

function compileTerminal(row: Row<"terminals">, index: number, features: FeatureTable): Terminal {
  const { category, marks } = parseWordTerm(row.category);
  if (!category || !(row.xpos || row.upos)) {
    throw new InputError("a terminal needs a category, and an xpos or a upos");
  }
  return {
    index,
    row,
    xpos: splitTags(row.xpos),
    upos: splitTags(row.upos),
    condition: row.feats ? compileFeatsCondition(row.feats) : undefined,
    category,
    features: features.compileChange(marks).set,
    cost: parseCost(row.weight),
  };
}

function splitTags(cell: string | undefined): string[] {
  return splitList(cell?.toUpperCase());
}

function allowsTags({ tags }: LexiconRow, { xpos, upos }: TagPair): boolean {
  return tags.length === 0 || tags.includes(xpos) || tags.includes(upos);
}

function appendRow(rowsByKey: Map<string, LexiconRow[]>, key: string, row: LexiconRow): void {
  rowsByKey.set(key, [...rowsByKey.get(key) ?? [], row]);
}
