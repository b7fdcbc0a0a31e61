/** Parsing from the tags of the input, in place of the model's. */
import type { Settings } from "../chart/settings.ts";
import { InputError } from "../syntax/input_error.ts";
import { getCommentValue, type Sentence, type Word } from "../syntax/sentence.ts";

export const TAG_SOURCES = ["predicted", "given"] as const;
export type TagSource = typeof TAG_SOURCES[number];

/**
 * @param settings A profile's settings.
 * @param tags Where the tags come from.
 * @returns Whether any output of a model is read.
 */
export function needsModel(settings: Settings, tags?: TagSource): boolean {
  return tags !== "given" || readsArcScores(settings);
}

/**
 * @param settings A profile's settings.
 * @returns Whether a model's scores for attachments or relations are read.
 */
export function readsArcScores({ weighting }: Settings): boolean {
  return weighting.attachment !== 0 || weighting.relation !== 0;
}

/**
 * @param sentence An input sentence.
 * @throws {InputError} With the code `missing-tags`, if a word has neither UPOS nor XPOS.
 */
export function assertHasTags(sentence: Sentence): void {
  const word = sentence.words.find(({ upos, xpos }) => upos === "_" && xpos === "_");
  if (!word) return;
  const name = getCommentValue(sentence, "sent_id") ?? JSON.stringify(sentence.text.slice(0, 40));
  throw new InputError(
    `parsing from given tags needs CoNLL-U input with UPOS or XPOS: in sentence ${name}, ` +
      `word ${word.id} (${JSON.stringify(word.text.slice(0, 40))}) has neither`,
    undefined,
    { code: "missing-tags" },
  );
}

/**
 * Copies the input's tags to the parsed words. A missing UPOS keeps the one that the grammar used.
 * LEMMA and FEATS are copied too, each if any word of the sentence has a value in that column.
 *
 * @param inputWords The words of the input sentence.
 * @param parsedWords The words of its analysis, which are modified.
 */
export function copyGivenTags(inputWords: readonly Word[], parsedWords: Word[]): void {
  const hasLemmas = inputWords.some(({ lemma }) => lemma !== "_");
  const hasFeats = inputWords.some(({ feats }) => feats !== "_");
  inputWords.forEach(({ lemma, upos, xpos, feats }, index) => {
    const word = parsedWords[index];
    word.xpos = xpos;
    if (upos !== "_") word.upos = upos;
    if (hasLemmas) word.lemma = lemma;
    // A sentence with lemmas is annotated, so its empty FEATS mean that there are none.
    if (hasFeats || hasLemmas) word.feats = feats;
  });
}
