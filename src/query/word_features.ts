/** The features of a word that a request can test. */
import { classifyArcError } from "../syntax/arc_error.ts";
import { getMiscValue } from "../syntax/misc.ts";
import type { Sentence } from "../syntax/sentence.ts";

/** One sentence to search. All its analyses have the same words. */
export interface QueryTarget {
  /** The analysis whose tags, features and edges the request describes. */
  sentence: Sentence;
  /** The reference for `wrong`. The default is `sentence`. */
  gold?: Sentence;
  /** The source of `rule`, and the analysis that `wrong` judges. The default is `sentence`. */
  predicted?: Sentence;
}

/** Grew's names for the CoNLL-U columns, then this parser's own two features. */
export const BUILT_IN_FEATURES = ["form", "lemma", "upos", "xpos", "rule", "wrong"];

/** The values of `wrong`. The feature is undefined on a word whose arc is correct. */
export const WRONG_VALUES = ["head", "relation"];

type FeatureReader = (target: QueryTarget, wordIndex: number) => string | undefined;

/**
 * Creates the accessor for one feature.
 *
 * @param feature A built-in name, or a FEATS or MISC name. `Number__psor` reads `Number[psor]`.
 * @returns A function that gives a word's value, or `undefined` if the word has none.
 */
export function createFeatureReader(feature: string): FeatureReader {
  switch (feature) {
    case "form":
      return ({ sentence }, wordIndex) => sentence.words[wordIndex].text;
    case "lemma":
    case "upos":
    case "xpos":
      return ({ sentence }, wordIndex) => {
        const value = sentence.words[wordIndex][feature];
        return value === "_" ? undefined : value;
      };
    // `Rule` is the name in MISC, from where the CoNLL-U reader moves it to `Word.rule`.
    case "Rule":
    case "rule":
      return ({ sentence, predicted = sentence }, wordIndex) => {
        const { rule, head } = predicted.words[wordIndex];
        return rule || (head === 0 && feature === "rule" ? "root" : undefined);
      };
    case "wrong":
      return ({ sentence, gold = sentence, predicted = sentence }, wordIndex) =>
        classifyArcError(predicted.words[wordIndex], gold.words[wordIndex]) || undefined;
  }
  const name = feature.replace(/__(\w+)$/, "[$1]");
  return ({ sentence }, wordIndex) => {
    const { feats, misc } = sentence.words[wordIndex];
    return getMiscValue(feats, name) ?? getMiscValue(misc, name);
  };
}
