import type { Relaxation } from "./relaxation.ts";
import type { Sentence } from "./sentence.ts";
import type { Tree } from "./tree.ts";

/**
 * `full`: the grammar derives the sentence as it stands. `relaxed`: the derivation skips a word,
 * violates a constraint or uses a robustness rule. `fragments`: the fallback joined chunks.
 */
export type ParseStatus = "full" | "relaxed" | "fragments";

/** One step of a derivation: a word, a rule's phrase, or the fallback's chunks at the top. */
export interface Derivation {
  category: string;
  features: string[];
  /** The category of the gap that the phrase contains, if it has one. */
  slash?: string;
  /** The rule's id. A word has `word`, a skipped word `skip`, and joined chunks `fallback`. */
  rule: string;
  /** The relation that this step gives its dependent or its gap. */
  relation?: string;
  /** The phrase covers `words.slice(start, end)`. */
  start: number;
  end: number;
  /** The id of its head word. */
  head: number;
  /** The number of steps down to its deepest word. */
  level: number;
  /** The score of the whole phrase. Higher is better, and 0 means that every word has its best choice. */
  score: number;
  /** What this step adds to its children's scores, part by part. */
  parts: ScoreParts;
  children: Derivation[];
}

/** The parts of one step's score. */
export interface ScoreParts {
  tag: number;
  rule: number;
  preferences: number;
  attachment: number;
  relation: number;
  /** For violated agreement and skipped words. */
  penalty: number;
}

/** An agreement or a form that a rule requires and the sentence violates. */
export interface Clash {
  rule: string;
  /** For example `agr: plural against singular`. */
  reason: string;
  /** The conflicting values, if the clash is one of agreement. */
  values?: string[];
  /** The ids of the children's head words. */
  words: number[];
}

/** The link between a gap and the word that it stands for. */
export interface Gap {
  category: string;
  /** The id of the word that lacks the phrase, and the relation that the phrase would have. */
  host: number;
  relation: string;
  /** The id of the filler's head, or of the antecedent when no word fills the gap. */
  filler: number;
  /** Whether the filler is a dependent of the host, as "what" is in "what she saw". */
  attached: boolean;
  /** The ids of the rules that opened and closed the gap. */
  openedBy: string;
  closedBy: string;
}

/** A sentence with one analysis. */
export interface ParsedSentence extends Sentence {
  parse: ParseStatus;
  score: number;
  /** Describes the resource limit that truncated the search, if any. */
  limit?: string;
  readonly clashes: Clash[];
  /** Each robustness rule, clash and skipped word in the derivation. */
  readonly relaxations: Relaxation[];
  readonly gaps: Gap[];
  readonly constituency: Tree;
  readonly derivation: Derivation;
  /** The next best analyses, when `nBest` asked for them. */
  alternatives: ParsedSentence[];
}

/** The result of parsing one text. */
export interface Document {
  text: string;
  sentences: ParsedSentence[];
}

/** What an analysis must contain. Words are given by their ids, from 1. */
export interface Constraints {
  /** An XPOS or a UPOS tag. */
  tags?: { word: number; tag: string }[];
  /** A head of 0 makes the word the root. A relation without a subtype allows any subtype. */
  arcs?: { dependent: number; head: number; relation?: string }[];
  /** A phrase over `words.slice(start, end)`, with a Penn label or a category if one is given. */
  brackets?: { start: number; end: number; label?: string }[];
}
