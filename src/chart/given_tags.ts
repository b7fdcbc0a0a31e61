/** Scores for words whose tags come from the input, in any tagset and with or without a model. */
import type { Grammar } from "../grammar/grammar.ts";
import type { ModelLabels, ModelScores } from "../model/tagger.ts";
import type { Word } from "../syntax/sentence.ts";
import type { Engine } from "./engine.ts";

/** The columns of a word that `applyGivenTags` reads. `_` means that a column is not given. */
export type TaggedWord = Pick<Word, "text" | "upos" | "xpos" | "feats">;

/** A lead in score over the other tags that exceeds every finite beam. */
export const CERTAIN_TAG_SCORE = 1000;

const UNSPECIFIED = "_";
const UNIVERSAL_TAGS =
  "X ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB".split(" ");

/**
 * @param grammar A compiled grammar.
 * @returns Labels for an engine that has no model: the universal tags and those of the terminals.
 */
export function getGrammarLabels({ lexicon: { terminals } }: Grammar): ModelLabels {
  return {
    upos: [...new Set([...UNIVERSAL_TAGS, ...terminals.flatMap((terminal) => terminal.upos)])],
    xpos: [...new Set([...terminals.flatMap((terminal) => terminal.xpos), UNSPECIFIED])],
    relations: [],
  };
}

/**
 * Builds scores that force the given tags. A missing XPOS, or one that no terminal accepts with the
 * word's UPOS, is replaced by the XPOS tags of the terminals for that UPOS. The model chooses among
 * them, and without a model they are equally good.
 * @param engine The engine that will parse the scores.
 * @param words The words of one sentence.
 * @param modelScores A model's scores for the words, which supply the arc and relation scores.
 * @returns Scores for `searchAnalyses`. The tags of the resulting record are those that the grammar
 *   used, so a caller that outputs the input's tags copies them from `words`.
 */
export function applyGivenTags(
  engine: Engine,
  words: readonly TaggedWord[],
  modelScores?: ModelScores,
): ModelScores {
  const { labels } = engine, uposCount = labels.upos.length;
  const tagStride = uposCount + labels.xpos.length;
  const tags = new Float32Array(words.length * tagStride);
  words.forEach((word, index) => {
    const row = tags.subarray(index * tagStride, (index + 1) * tagStride);
    const modelOffset = index * (modelScores?.tagStride ?? 0);
    if (modelScores) row.set(modelScores.tags.subarray(modelOffset, modelOffset + tagStride));
    const upos = labels.upos.indexOf(word.upos.toUpperCase());
    if (upos >= 0) row[upos] += CERTAIN_TAG_SCORE;
    for (const xpos of selectXposTags(engine, word.xpos, upos)) {
      row[uposCount + xpos] += CERTAIN_TAG_SCORE;
    }
  });
  const hasFeats = words.some(({ feats }) => feats !== UNSPECIFIED);
  return {
    ...modelScores,
    words: words.map(({ text }) => text),
    tags,
    tagStride,
    feats: hasFeats ? words.map(({ feats }) => feats) : undefined,
  };
}

/** Returns the indices of the XPOS tags that a word may have. `upos` is an index, or -1. */
function selectXposTags(engine: Engine, givenXpos: string, upos: number): readonly number[] {
  const xpos = engine.findXposIndex(givenXpos);
  const compatible = upos < 0 ? [] : engine.getXposIndicesForUpos(upos);
  if (xpos < 0) return compatible;
  return compatible.length === 0 || compatible.includes(xpos) ? [xpos] : compatible;
}
