/** The sentence boundary classifier: logistic regression over hashed features. */
import { memoizeByWord } from "../syntax/memoize_by_word.ts";
import { extractBoundaryFeatures, FeatureList } from "./boundary_features.ts";
import type { BoundaryClassifier } from "./sentence_boundaries.ts";
import { BoundaryLexicon, createTokenProfile, type TokenProfile } from "./token_profile.ts";
import { Spacing, type TokenSequence } from "./token_sequence.ts";
import type { Token } from "./tokenize.ts";

/** A trained model, as `deno task boundaries` stores it. */
export interface BoundaryModelData {
  /** The words of each lexicon class, separated by spaces. */
  lexicon: Record<string, string>;
  /** One signed byte for each feature, in Base64. */
  weights: string;
  /** A position is a boundary if its weights sum to more than the threshold for its context. */
  thresholds: {
    /** After a period, "!" or "?". */
    afterTerminal: number;
    /** At other spaces after the first blank line, where headings have their own paragraphs. */
    inParagraphs: number;
    elsewhere: number;
  };
}

const PROFILE_CACHE_SIZE = 30_000;

/** A decoded model. Its arithmetic is in integers, so every platform gives the same result. */
export class BoundaryModel {
  readonly #lexicon: BoundaryLexicon;
  readonly #weights: Int8Array;
  readonly #thresholds: BoundaryModelData["thresholds"];
  readonly #features = new FeatureList();
  /** A form's kind can depend on its run, so each form has a profile for each kind. */
  readonly #getCachedProfiles = memoizeByWord(
    (): [Token["kind"], TokenProfile][] => [],
    PROFILE_CACHE_SIZE,
  );

  /** @param data The stored model. */
  constructor({ lexicon, weights, thresholds }: BoundaryModelData) {
    this.#lexicon = new BoundaryLexicon(lexicon);
    const bytes = atob(weights);
    this.#weights = new Int8Array(bytes.length).map((_, index) => bytes.charCodeAt(index));
    this.#thresholds = thresholds;
  }

  /**
   * @param sequence The tokens of a text.
   * @param followsBlankLine Whether the input has a paragraph break before those tokens.
   * @returns The classifier for positions in that text.
   */
  createClassifier(sequence: TokenSequence, followsBlankLine = false): BoundaryClassifier {
    const profiles = sequence.tokens.map((token) => this.#getProfile(token));
    const features = this.#features, weights = this.#weights;
    const { afterTerminal, inParagraphs, elsewhere } = this.#thresholds, { spacings } = sequence;
    const firstBreak = followsBlankLine ? 0 : spacings.indexOf(Spacing.PARAGRAPH_BREAK, 1);
    return (index, sentenceStart) => {
      extractBoundaryFeatures({ sequence, profiles, index, sentenceStart }, features);
      let score = 0;
      for (let i = 0; i < features.length; i++) score += weights[features.indexes[i]];
      if (profiles[index - 1].isTerminal) return score > afterTerminal;
      const isInParagraph = firstBreak >= 0 && index > firstBreak &&
        spacings[index] !== Spacing.LINE_BREAK;
      return score > (isInParagraph ? inParagraphs : elsewhere);
    };
  }

  #getProfile(token: Token): TokenProfile {
    const entries = this.#getCachedProfiles(token.text);
    for (const entry of entries) if (entry[0] === token.kind) return entry[1];
    const profile = createTokenProfile(token, this.#lexicon);
    entries.push([token.kind, profile]);
    return profile;
  }
}
