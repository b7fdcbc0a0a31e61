/** Parsers of tiny grammars, with scores that a test sets in place of a model's. */
import type { Settings, Weighting } from "../../src/chart/settings.ts";
import {
  applyLayer,
  parseSheet,
  type SheetName,
  type Sheets,
} from "../../src/grammar/sheets/sheets.ts";
import type { ModelLabels, Tagger } from "../../src/model/tagger.ts";
import { Parser, type TaggedSentence } from "../../src/parser/parser.ts";
import { PROFILES } from "../../src/parser/profiles.ts";
import { UNPRUNED_PASS } from "../../src/search/widening.ts";
import type { ParsedSentence } from "../../src/syntax/analysis.ts";
import { createSentence } from "../../src/syntax/sentence.ts";

export const TINY_LABELS: ModelLabels = {
  upos: ["X", "PUNCT"],
  xpos: "A B C D N V P STOP".split(" "),
  relations: `root dep punct nsubj obj obl nmod case det acl amod advmod appos aux cc conj ccomp
    xcomp`.split(/\s+/),
};

/** All multipliers are 1, and `relationLimit` is so large that relation costs are linear. */
export const TINY_WEIGHTING = {
  xpos: 1,
  upos: 1,
  attachment: 1,
  relation: 1,
  relationLimit: 100_000,
  preferences: 0,
  clash: 1.5,
  skip: 2.25,
  chunk: 5,
} satisfies Weighting;

/** The score of a tag that a word does not have. */
const IMPOSSIBLE_SCORE = -1000;

/** The text of each sheet. */
export type SheetTexts = Partial<Record<SheetName, string>>;

/**
 * @param texts The sheets. Without `terminals`, each tag is a category of the same name.
 * @returns The parsed sheets.
 */
export function parseSheetTexts(texts: SheetTexts): Sheets {
  const terminals = `xpos;category\n${TINY_LABELS.xpos.map((tag) => `${tag};${tag}`).join("\n")}`;
  const sheets = Object.entries({ terminals, ...texts }).map(([name, text]) => [
    name,
    parseSheet(name as SheetName, text.trim().replace(/^ +/gm, ""), `${name}.csv`),
  ]);
  return applyLayer(Object.fromEntries(sheets), {});
}

/**
 * @param skipLimits The `skip` of each pass.
 * @param weighting Overrides of `TINY_WEIGHTING`.
 * @returns Settings that prune only the tags that a word does not have.
 */
export function createUnprunedSettings(
  skipLimits: number[] = [0],
  weighting: Partial<Weighting> = {},
): Settings {
  const { settings } = PROFILES.default;
  return {
    ...settings,
    weighting: { ...settings.weighting, ...TINY_WEIGHTING, ...weighting },
    passes: skipLimits.map((maxSkippedWords) => ({
      ...UNPRUNED_PASS,
      tags: 200,
      skip: maxSkippedWords,
    })),
    work: { perWord: 1e8, perSentence: 1e9 },
  };
}

/**
 * @param texts The sheets.
 * @param settings The settings.
 * @returns A parser without a model, which supports only `analyse` and `analyseWithin`.
 */
export function createTinyParser(
  texts: SheetTexts,
  settings: Settings = createUnprunedSettings([0, 2]),
): Parser {
  const components = { tagger: { labels: TINY_LABELS } as Tagger, morphology(): void {} };
  return new Parser(components, { sheets: parseSheetTexts(texts), grammar: {}, settings });
}

/** Scores as functions of words, counted from 0. A word that is its own head is the root. */
export interface Scoring {
  tag(word: number, tag: string): number | undefined;
  arc?(dependent: number, head: number): number;
  relation?(word: number, role: "dependent" | "head", relation: string): number;
}

/**
 * @param words The words of a sentence.
 * @param scoring The scores, in place of a model's.
 * @returns The input for `analyse`.
 */
export function createScoredSentence(
  words: string[],
  { tag, arc, relation }: Scoring,
): TaggedSentence {
  const createTable = <T>(columns: T[], value: (word: number, column: T) => number): Float32Array =>
    Float32Array.from(words.flatMap((_, word) => columns.map((column) => value(word, column))));
  const tags = [...TINY_LABELS.upos, ...TINY_LABELS.xpos];
  const getTagScore = (word: number, name: string): number => {
    if (!TINY_LABELS.upos.includes(name)) return tag(word, name) ?? IMPOSSIBLE_SCORE;
    return (name === "PUNCT") === (tag(word, "STOP") !== undefined) ? 0 : IMPOSSIBLE_SCORE;
  };
  return {
    sentence: createSentence(words),
    scores: [{
      words,
      tags: createTable(tags, getTagScore),
      tagStride: tags.length,
      arcs: createTable([...words.keys()], (dependent, head) => arc?.(dependent, head) ?? 0),
      asDependent: createTable(
        TINY_LABELS.relations,
        (w, name) => relation?.(w, "dependent", name) ?? 0,
      ),
      asHead: createTable(TINY_LABELS.relations, (w, name) => relation?.(w, "head", name) ?? 0),
    }],
  };
}

/**
 * @param text Words such as `owls/N hunt/V|N`. Each tag scores 1 less than the one before it.
 * @param scoring The arc and relation scores.
 * @returns The input for `analyse`.
 */
export function createTaggedSentence(
  text: string,
  scoring: Omit<Scoring, "tag"> = {},
): TaggedSentence {
  const items = text.split(" ").map((item) => item.split("/"));
  return createScoredSentence(items.map(([word]) => word), {
    ...scoring,
    tag(word, tag): number | undefined {
      const rank = items[word][1].split("|").indexOf(tag);
      return rank < 0 ? undefined : -rank;
    },
  });
}

/**
 * @param sentence A parsed sentence.
 * @returns The head and relation of each word, such as `2:nsubj 0:root`.
 */
export function formatArcs({ words }: ParsedSentence): string {
  return words.map(({ head, deprel }) => `${head}:${deprel}`).join(" ");
}

/**
 * @param headIds The head of each word, counted from 1, with 0 for the root.
 * @returns Arc scores that prefer those heads by 4.
 */
export function createOracleArcScores(...headIds: number[]): Required<Pick<Scoring, "arc">> {
  return { arc: (dependent, head) => (headIds[dependent] || dependent + 1) === head + 1 ? 0 : -4 };
}
