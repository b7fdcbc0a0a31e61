/** Induces a grammar from a Universal Dependencies treebank. */
import type { Sheets } from "../../grammar/sheets/sheets.ts";
import { load } from "../../parser/load.ts";
import { InputError } from "../../syntax/input_error.ts";
import {
  type OptionSchema,
  OptionTypes,
  validateArgument,
  validateOptions,
} from "../../syntax/options.ts";
import { getCommentValue, type Sentence } from "../../syntax/sentence.ts";
import { countWords } from "../../treebanks/dataset.ts";
import { fitPreferences } from "../fit_preferences.ts";
import { buildSheets } from "./build_sheets.ts";
import { WORD_CATEGORIES } from "./categories.ts";

/** The options of `induceGrammar`. */
export interface InduceOptions {
  /** The maximum number of rules, from 20 to 400. The default is 400. */
  maxRules?: number;
  /** Passes over the sentences while fitting preferences. By default, up to 4 within a budget. */
  epochs?: number;
  /** Called with a line of text as the work proceeds. */
  onProgress?(text: string): void;
}

export const MIN_RULE_LIMIT = 20, MAX_RULE_LIMIT = 400;
const MAX_DEFAULT_EPOCHS = 4;
/** By default, fitting visits about this many words at most, so any treebank takes minutes. */
const TRAINING_WORD_BUDGET = 140_000;
const MAX_PREFERENCE_ROWS = 10_000;

const INDUCE_SCHEMA: OptionSchema<InduceOptions> = {
  maxRules: OptionTypes.integer(MIN_RULE_LIMIT, MAX_RULE_LIMIT),
  epochs: OptionTypes.integer(1),
  onProgress: OptionTypes.function,
};

/**
 * Induces rules, terminals, a closed-class lexicon, agreement features and fitted preferences.
 *
 * ```ts
 * const sheets = await induceGrammar(trainSentences, { maxRules: 200 });
 * const parser = (await load({ profile: "rules", tags: "given" })).with({ sheets });
 * ```
 *
 * @param sentences Training sentences with UPOS tags, heads and relations.
 * @param options The size of the grammar, and the length of training.
 * @returns All the sheets of the grammar. The same input gives the same sheets.
 */
export async function induceGrammar(
  sentences: readonly Sentence[],
  options: InduceOptions = {},
): Promise<Sheets> {
  validateArgument(
    "induceGrammar",
    "sentences",
    sentences,
    OptionTypes.arrayOf(OptionTypes.object),
  );
  validateOptions("induceGrammar", options, INDUCE_SCHEMA);
  sentences.forEach(validateSentence);
  const {
    maxRules = MAX_RULE_LIMIT,
    epochs = Math.min(MAX_DEFAULT_EPOCHS, TRAINING_WORD_BUDGET / countWords(sentences)),
    onProgress,
  } = options;
  const sheets = buildSheets(sentences, maxRules);
  if (!sheets.rules.some(({ relation }) => relation)) {
    throw new InputError(
      `cannot induce a grammar from ${sentences.length} sentences: no kind of arc occurs twice`,
    );
  }
  const parser = (await load({ profile: "rules", tags: "given" })).with({ sheets });
  const preferences = await fitPreferences(parser, sentences, {
    epochs,
    rows: MAX_PREFERENCE_ROWS,
    usesEndings: true,
    onProgress: (fraction) => onProgress?.(`fitting preferences: ${Math.floor(100 * fraction)}%`),
  });
  return { ...sheets, preferences };
}

/** Throws unless every word has a UPOS tag and a relation, and the heads form one tree. */
function validateSentence(sentence: Sentence, index: number): void {
  const { words } = sentence;
  const createError = (reason: string): InputError =>
    new InputError(
      `cannot induce a grammar: sentence ${
        getCommentValue(sentence, "sent_id") ?? index + 1
      } ${reason}`,
    );
  for (const { id, upos, head, deprel } of words) {
    if (!Object.hasOwn(WORD_CATEGORIES, upos)) {
      throw createError(`has the UPOS tag "${upos}" on word ${id}: expected a universal tag`);
    }
    if (head < 0 || deprel === "_") throw createError(`has no head or no relation on word ${id}`);
  }
  const reached = words.filter(({ head }) => head === 0);
  if (reached.length !== 1) throw createError(`has ${reached.length} roots: expected 1`);
  for (const { id } of reached) reached.push(...words.filter(({ head }) => head === id));
  if (reached.length < words.length) throw createError("has a cycle of heads");
}
