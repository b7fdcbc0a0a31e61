/** Fills LEMMA and FEATS from a parsed sentence's words, tags and arcs. */
import { memoizeByWord } from "../syntax/memoize_by_word.ts";
import type { Word } from "../syntax/sentence.ts";
import { normalizeWord, toWordKey } from "../syntax/word_key.ts";
import { indexDependents } from "./context_paths.ts";
import { createFeatureTreeFinder, type FeatureNode, selectFeatures } from "./feature_tree.ts";
import { createLemmaFinder, type LemmaCandidate } from "./lemma_lookup.ts";
import {
  type MorphologySheet,
  parseInflectionSheet,
  parseLemmaSheet,
} from "./morphology_sheets.ts";

/** What depends only on a word's form and tags. Contexts are tested for each occurrence. */
interface WordEntry {
  xpos: string;
  upos: string;
  key: string;
  lemmas: LemmaCandidate[];
  featureTree: FeatureNode;
}

const WORD_CACHE_SIZE = 30_000;

/**
 * Compiles the morphology sheets.
 *
 * @param sheets The lemma and inflection sheets. Either may be missing.
 * @returns A function that sets `lemma` and `feats` of a sentence's words in place. It leaves a
 * column unchanged if its sheet is missing.
 */
export function compileMorphology(
  { lemmas, inflection }: { lemmas?: MorphologySheet; inflection?: MorphologySheet },
): (words: Word[]) => void {
  const findLemmas = createLemmaFinder(lemmas ? parseLemmaSheet(lemmas) : []);
  const findFeatureTree = createFeatureTreeFinder(
    inflection ? parseInflectionSheet(inflection) : [],
  );
  const getCachedEntries = memoizeByWord((): WordEntry[] => [], WORD_CACHE_SIZE);
  const getEntry = ({ text, xpos, upos }: Word): WordEntry => {
    const entries = getCachedEntries(text);
    for (const entry of entries) if (entry.xpos === xpos && entry.upos === upos) return entry;
    const word = { xpos, upos, key: toWordKey(text) };
    const entry = {
      xpos,
      upos,
      key: word.key,
      lemmas: findLemmas(word, normalizeWord(text)),
      featureTree: findFeatureTree(word),
    };
    entries.push(entry);
    return entry;
  };

  return (words) => {
    const entries = words.map(getEntry);
    const tree = indexDependents(words, entries.map(({ key }) => key));
    for (let index = 0; index < words.length; index++) {
      const { lemmas: candidates, featureTree } = entries[index];
      let selected = 0;
      while (candidates[selected].context?.(tree, index) === false) selected++;
      if (lemmas) words[index].lemma = candidates[selected].lemma;
      if (inflection) words[index].feats = selectFeatures(featureTree, tree, index);
    }
  };
}
