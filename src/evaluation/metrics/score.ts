/** The metrics of the official Universal Dependencies scorer, and scores by relation. */
import { InputError } from "../../syntax/input_error.ts";
import { OptionTypes, validateArgument, validateOptions } from "../../syntax/options.ts";
import { type Sentence, stripRelationSubtype, type Word } from "../../syntax/sentence.ts";
import {
  type Alignment,
  alignWords,
  computeTextLayout,
  NO_HEAD,
  ROOT,
  type TextLayout,
} from "./align_words.ts";
import { computeF1, type Count, createEmptyCount, LabelCounter, sumCounts } from "./count.ts";

/** Each metric's name in tables, by its key. */
export const METRIC_NAMES = {
  tokens: "Tokens",
  sentences: "Sentences",
  words: "Words",
  upos: "UPOS",
  xpos: "XPOS",
  feats: "UFeats",
  lemmas: "Lemmas",
  uas: "UAS",
  las: "LAS",
  clas: "CLAS",
  mlas: "MLAS",
  blex: "BLEX",
  elas: "ELAS",
  eulas: "EULAS",
} as const;

export type Metric = keyof typeof METRIC_NAMES;

export const METRICS = Object.keys(METRIC_NAMES) as readonly Metric[];

/** F1 in percent for each metric, the counts behind it, and whether punctuation was scored. */
export type Scores = Record<Metric, number> & {
  counts: Record<Metric, Count>;
  punctuation: boolean;
};

/** Options for `score`. */
export interface ScoreOptions {
  /**
   * With `false`, the attachment metrics skip each word whose UPOS is `PUNCT` or whose relation is
   * `punct`. The gold word decides, if the system's word is aligned with one. Default `true`.
   */
  punctuation?: boolean;
}

/** Options for `scoreRelations`. */
export interface RelationScoreOptions extends ScoreOptions {
  /** With `false`, `nsubj:pass` counts as `nsubj`, as in LAS. Default `true`. */
  subtypes?: boolean;
}

interface AlignedText {
  gold: TextLayout;
  system: TextLayout;
  alignment: Alignment;
  /** Whether the attachment metrics count the gold word, or the system word, at this index. */
  isGoldScored(index: number): boolean;
  isSystemScored(index: number): boolean;
  /** Whether a system word's head is aligned with a gold word's head. Both are word indices. */
  isSameHead(systemParent: number, goldParent: number): boolean;
  /** Whether two words have the same universal features. */
  haveSameFeatures(first: Word, second: Word): boolean;
}

const createSet = (names: string): Set<string> => new Set(names.split(" "));

/** The features that the official scorer compares. It ignores all others. */
const UNIVERSAL_FEATURES = createSet(
  "Abbr Animacy Aspect Case Definite Degree Evident Foreign Gender Mood NumType Number Person " +
    "Polarity Polite Poss PronType Reflex Tense VerbForm Voice",
);
/** CLAS, MLAS and BLEX count only the words with these relations. */
const CONTENT_RELATIONS = createSet(
  "acl advcl advmod amod appos ccomp compound conj csubj dep discourse dislocated expl fixed " +
    "flat goeswith iobj list nmod nsubj nummod obj obl orphan parataxis reparandum root " +
    "vocative xcomp",
);
/** MLAS also compares a word's dependents that have these relations. */
const FUNCTIONAL_RELATIONS = createSet("aux case cc clf cop det mark");

const SENTENCE_LIST = { expected: "an array of sentences", accepts: Array.isArray };
const SCORE_OPTIONS = { punctuation: OptionTypes.boolean };

/**
 * Scores a system's sentences as the official scorer does.
 * @param gold The gold sentences.
 * @param system Analyses of the same text, which may split words and sentences differently.
 * @param options Whether punctuation counts.
 * @returns F1 in percent for each metric, and the counts.
 */
export function score(
  gold: readonly Sentence[],
  system: readonly Sentence[],
  options?: ScoreOptions,
): Scores {
  validateArgument("score", "gold", gold, SENTENCE_LIST);
  validateArgument("score", "system", system, SENTENCE_LIST);
  validateOptions("score", options, SCORE_OPTIONS);
  const bySentence = countBySentence(gold, system, options);
  const counts = mapMetrics((metric) => sumCounts(bySentence[metric]));
  return {
    ...mapMetrics((metric) => computeF1(counts[metric])),
    counts,
    punctuation: options?.punctuation ?? true,
  };
}

/**
 * Counts the arcs of each relation. An arc is correct if its head and its relation are.
 * @param gold The gold sentences.
 * @param system Analyses of the same text.
 * @param options Whether subtypes and punctuation count.
 * @returns The counts by relation, the most frequent first.
 */
export function scoreRelations(
  gold: readonly Sentence[],
  system: readonly Sentence[],
  options: RelationScoreOptions = {},
): Map<string, Count> {
  validateArgument("scoreRelations", "gold", gold, SENTENCE_LIST);
  validateArgument("scoreRelations", "system", system, SENTENCE_LIST);
  validateOptions("scoreRelations", options, { ...SCORE_OPTIONS, subtypes: OptionTypes.boolean });
  const text = alignText(gold, system, options), counter = new LabelCounter();
  const getRelation = ({ deprel }: Word): string =>
    options.subtypes === false ? stripRelationSubtype(deprel) : deprel;
  text.gold.words.forEach(({ word }, index) => {
    if (text.isGoldScored(index)) counter.increment(getRelation(word), "gold");
  });
  text.system.words.forEach(({ word, parent }, index) => {
    if (!text.isSystemScored(index)) return;
    const relation = getRelation(word), goldWord = text.gold.words[text.alignment[index]!];
    counter.increment(relation, "system");
    const hasCorrectHead = goldWord && text.isSameHead(parent, goldWord.parent);
    if (hasCorrectHead && relation === getRelation(goldWord.word)) {
      counter.increment(relation, "correct");
    }
  });
  return counter.toSortedMap();
}

/**
 * Counts each metric by gold sentence, for the bootstrap. A unit that the system predicted belongs
 * to the gold sentence that it starts in.
 * @param goldSentences The gold sentences.
 * @param systemSentences Analyses of the same text.
 * @param options Whether punctuation counts.
 * @returns For each metric, one count per gold sentence.
 */
export function countBySentence(
  goldSentences: readonly Sentence[],
  systemSentences: readonly Sentence[],
  options: ScoreOptions = {},
): Record<Metric, Count[]> {
  const text = alignText(goldSentences, systemSentences, options);
  const { gold, system, alignment } = text;
  const counts = mapMetrics(() => gold.sentences.map(createEmptyCount));
  const sentenceIndexAt = new Int32Array(gold.characters.length + 1);
  gold.sentences.forEach(({ start, end }, i) => sentenceIndexAt.fill(i, start, end + 1));

  for (const metric of ["tokens", "sentences"] as const) {
    const goldEndAt = new Int32Array(sentenceIndexAt.length);
    for (const { start, end } of gold[metric]) {
      goldEndAt[start] = end;
      counts[metric][sentenceIndexAt[start]].gold++;
    }
    for (const { start, end } of system[metric]) {
      const count = counts[metric][sentenceIndexAt[start]];
      count.system++;
      if (goldEndAt[start] === end) count.correct++;
    }
  }

  for (const side of ["gold", "system"] as const) {
    const isScored = side === "gold" ? text.isGoldScored : text.isSystemScored;
    const totals = gold.sentences.map(() => ({ words: 0, arcs: 0, contentArcs: 0, edges: 0 }));
    text[side].words.forEach(({ word, start }, index) => {
      const total = totals[sentenceIndexAt[start]];
      total.words++;
      if (!isScored(index)) return;
      total.arcs++;
      if (CONTENT_RELATIONS.has(stripRelationSubtype(word.deprel))) total.contentArcs++;
      total.edges += parseEnhancedEdges(word, index).length;
    });
    for (
      const [unit, metrics] of [
        ["words", ["words", "upos", "xpos", "feats", "lemmas"]],
        ["arcs", ["uas", "las"]],
        ["contentArcs", ["clas", "mlas", "blex"]],
        ["edges", ["elas", "eulas"]],
      ] as const
    ) {
      for (const metric of metrics) totals.forEach((t, i) => counts[metric][i][side] = t[unit]);
    }
  }

  const hasSameFunctionalDependents = createFunctionalDependentTest(text);
  system.words.forEach(({ word, parent }, systemIndex) => {
    const goldIndex = alignment[systemIndex];
    if (goldIndex === undefined) return;
    const { word: goldWord, parent: goldParent, start } = gold.words[goldIndex];
    const sentenceIndex = sentenceIndexAt[start];
    const isUposCorrect = word.upos === goldWord.upos;
    const areFeaturesCorrect = text.haveSameFeatures(word, goldWord);
    const isLemmaCorrect = goldWord.lemma === "_" || word.lemma === goldWord.lemma;
    counts.words[sentenceIndex].correct++;
    if (isUposCorrect) counts.upos[sentenceIndex].correct++;
    if (word.xpos === goldWord.xpos) counts.xpos[sentenceIndex].correct++;
    if (areFeaturesCorrect) counts.feats[sentenceIndex].correct++;
    if (isLemmaCorrect) counts.lemmas[sentenceIndex].correct++;
    if (!text.isGoldScored(goldIndex)) return;

    for (const edge of parseEnhancedEdges(word, systemIndex)) {
      for (const goldEdge of parseEnhancedEdges(goldWord, goldIndex)) {
        if (!text.isSameHead(edge.parent, goldEdge.parent)) continue;
        if (edge.label === goldEdge.label) counts.elas[sentenceIndex].correct++;
        if (stripPathSubtypes(edge.label) !== stripPathSubtypes(goldEdge.label)) continue;
        counts.eulas[sentenceIndex].correct++;
      }
    }

    if (!text.isSameHead(parent, goldParent)) return;
    counts.uas[sentenceIndex].correct++;
    const relation = stripRelationSubtype(word.deprel);
    if (relation !== stripRelationSubtype(goldWord.deprel)) return;
    counts.las[sentenceIndex].correct++;
    if (!CONTENT_RELATIONS.has(relation)) return;
    counts.clas[sentenceIndex].correct++;
    if (isLemmaCorrect) counts.blex[sentenceIndex].correct++;
    if (
      isUposCorrect && areFeaturesCorrect && hasSameFunctionalDependents(systemIndex, goldIndex)
    ) {
      counts.mlas[sentenceIndex].correct++;
    }
  });
  return counts;
}

function alignText(
  goldSentences: readonly Sentence[],
  systemSentences: readonly Sentence[],
  { punctuation = true }: ScoreOptions,
): AlignedText {
  const gold = computeTextLayout(goldSentences), system = computeTextLayout(systemSentences);
  const alignment = alignWords(gold, system);
  const unattached = gold.words.find(({ parent }) => parent === NO_HEAD);
  if (unattached) {
    const sentenceNumber = gold.sentences.findIndex(({ end }) => end > unattached.start) + 1;
    throw new InputError(
      `the gold word "${unattached.word.text}" in sentence ${sentenceNumber} has no head: ` +
        "gold data needs a HEAD for every word",
    );
  }
  const isScored = ({ upos, deprel }: Word): boolean =>
    punctuation || (upos !== "PUNCT" && stripRelationSubtype(deprel) !== "punct");
  return {
    gold,
    system,
    alignment,
    haveSameFeatures: createFeatureComparer(),
    isGoldScored: (index) => isScored(gold.words[index].word),
    isSystemScored: (index) =>
      punctuation || isScored((gold.words[alignment[index]!] ?? system.words[index]).word),
    isSameHead: (systemParent, goldParent) =>
      systemParent >= 0
        ? alignment[systemParent] === goldParent
        : systemParent === ROOT && goldParent === ROOT,
  };
}

/** MLAS needs a word's functional dependents to be aligned, with equal relation, UPOS and FEATS. */
function createFunctionalDependentTest(
  { gold, system, alignment, haveSameFeatures }: AlignedText,
): (systemIndex: number, goldIndex: number) => boolean {
  const [goldDependents, systemDependents] = [gold, system].map(({ words }) => {
    const dependents = new Array<number[] | undefined>(words.length).fill(undefined);
    words.forEach(({ word, parent }, index) => {
      if (parent < 0 || !FUNCTIONAL_RELATIONS.has(stripRelationSubtype(word.deprel))) return;
      (dependents[parent] ??= []).push(index);
    });
    return dependents;
  });
  return (systemIndex, goldIndex) => {
    const actual = systemDependents[systemIndex], expected = goldDependents[goldIndex];
    if (!actual || !expected) return actual === expected;
    return actual.length === expected.length && actual.every((dependent, i) => {
      const { word } = system.words[dependent], goldWord = gold.words[expected[i]].word;
      return alignment[dependent] === expected[i] && word.upos === goldWord.upos &&
        stripRelationSubtype(word.deprel) === stripRelationSubtype(goldWord.deprel) &&
        haveSameFeatures(word, goldWord);
    });
  };
}

/**
 * Reads DEPS. `index` is the word's index in its layout, and so is each `parent`. An edge from an
 * empty node is dropped, as the official scorer drops it.
 */
function parseEnhancedEdges(
  { deps, id }: Word,
  index: number,
): { parent: number; label: string }[] {
  if (deps === "_") return [];
  const edges = [];
  for (const item of deps.split("|")) {
    const colon = item.indexOf(":"), head = Number(item.slice(0, colon));
    if (colon < 1 || Number.isNaN(head)) {
      throw new InputError(`expected HEAD:RELATION items in DEPS, found "${deps}"`);
    }
    if (!Number.isInteger(head)) continue;
    edges.push({ parent: head === 0 ? ROOT : index + head - id, label: item.slice(colon + 1) });
  }
  return edges;
}

/** A label such as `conj:and>obj` is a path through a collapsed empty node. */
function stripPathSubtypes(label: string): string {
  return label.replace(/:[^>]*/g, "");
}

/** A treebank has few distinct values of FEATS, so each is normalized once. */
function createFeatureComparer(): AlignedText["haveSameFeatures"] {
  const cache = new Map<string, string>();
  const normalize = (feats: string): string => {
    if (!cache.has(feats)) {
      const pairs = feats.split("|").filter((pair) => UNIVERSAL_FEATURES.has(pair.split("=")[0]));
      cache.set(feats, pairs.sort().join("|"));
    }
    return cache.get(feats)!;
  };
  return (first, second) =>
    first.feats === second.feats || normalize(first.feats) === normalize(second.feats);
}

function mapMetrics<T>(getValue: (metric: Metric) => T): Record<Metric, T> {
  return Object.fromEntries(METRICS.map((key) => [key, getValue(key)])) as Record<Metric, T>;
}
