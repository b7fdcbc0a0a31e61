/**
 * Measures UAS by genre, and on EWT and GUM with seeded noise. To print a report:
 *
 *     deno run -A tests/external/robustness.ts --split test --profile fast [--model FILE]
 */
import { parseArgs } from "node:util";
import { evaluate } from "../../src/evaluation/evaluate.ts";
import { parserSystem } from "../../src/evaluation/systems.ts";
import { load } from "../../src/parser/load.ts";
import type { Parser } from "../../src/parser/parser.ts";
import type { ProfileName } from "../../src/parser/profiles.ts";
import {
  createWord,
  getCommentValue,
  type Sentence,
  type Word,
} from "../../src/syntax/sentence.ts";
import { createRandom, type RandomSource } from "../../src/training/random.ts";
import { countWords, type Split, type Treebank } from "../../src/treebanks/dataset.ts";
import { readTreebanks } from "../../src/treebanks/read_treebanks.ts";

/** Each pattern matches "TREEBANK SENT_ID". CTeTex, GENTLE and PUD have only a test split. */
const GENRE_PATTERNS = {
  technical: /^(GUM GUM_(academic|textbook)|LinES .*-doc1-|CTeTex |GENTLE GENTLE_(medical|proof))/,
  news: /^(GUM GUM_news|PUD n)/,
  social: /^EWT (answers|newsgroup|reviews)/,
};
const TYPO_PROBABILITY = 0.1;
const EMOJI = ["😊", "🤔", "💯", "🙌", "✨"];

type Perturbation = (words: Word[], random: RandomSource) => Word[];

/** Each perturbation keeps the gold head of every word that remains. */
const PERTURBATIONS = {
  clean: (words) => words,
  "no punctuation": (words) =>
    words.filter(({ id, head, upos }) =>
      upos !== "PUNCT" || head === 0 || words.some((word) => word.head === id)
    ),
  "lower case": (words) => words.map((word) => ({ ...word, text: word.text.toLowerCase() })),
  "upper case": (words) => words.map((word) => ({ ...word, text: word.text.toUpperCase() })),
  typos: (words, random) =>
    words.map((word) =>
      /^[a-z]{4,}$/i.test(word.text) && random() < TYPO_PROBABILITY
        ? { ...word, text: addTypo(word.text, random) }
        : word
    ),
  "handles, links, emoji": addSocialTokens,
} satisfies Record<string, Perturbation>;

/** The name of a genre or of a kind of noise. */
export type Condition = keyof typeof GENRE_PATTERNS | keyof typeof PERTURBATIONS;

/** Deletes, doubles or transposes a letter other than the first. */
function addTypo(text: string, random: RandomSource): string {
  const index = 1 + Math.floor(random() * (text.length - 2));
  const [first, second] = [text[index], text[index + 1]];
  const replacement = choose([second, first + first + second, second + first], random);
  return text.slice(0, index) + replacement + text.slice(index + 2);
}

/** Rewrites each one-word name as a handle, hashtag or link, and ends the sentence with an emoji. */
function addSocialTokens(words: Word[], random: RandomSource): Word[] {
  const rewritten = words.map((word) => {
    if (word.upos !== "PROPN" || !/^(nsubj|obj|obl|nmod|vocative)/.test(word.deprel)) return word;
    if (words.some(({ head, upos }) => head === word.id && upos === "PROPN")) return word;
    const name = word.text.toLowerCase();
    return { ...word, text: choose([`@${name}7`, `#${word.text}`, `http://${name}.com`], random) };
  });
  const emoji = createWord(words.length + 1, choose(EMOJI, random));
  const rootId = words.find(({ head }) => head === 0)!.id;
  return [...rewritten, { ...emoji, upos: "SYM", head: rootId, deprel: "discourse" }];
}

function choose(options: string[], random: RandomSource): string {
  return options[Math.floor(random() * options.length)];
}

function createRenumberedSentence(words: Word[]): Sentence {
  const newIds = new Map(words.map(({ id }, index) => [id, index + 1]));
  return {
    text: words.map(({ text }) => text).join(" "),
    comments: [],
    words: words.map((word, i) => ({ ...word, id: i + 1, head: newIds.get(word.head) ?? 0 })),
    multiwords: [],
  };
}

/**
 * Builds the gold sentences of each condition.
 *
 * @param split The split of the treebanks in `data/ud`.
 * @param noiseStride Noise is applied to one in this many sentences of EWT and GUM.
 * @returns One treebank for each `Condition`.
 */
export async function createConditions(split: Split, noiseStride = 1): Promise<Treebank[]> {
  const { treebanks } = await readTreebanks("data/ud", split);
  const selectSentences = (pattern: RegExp): Sentence[] =>
    treebanks.flatMap(({ name, sentences }) =>
      sentences.filter((sentence) =>
        pattern.test(`${name} ${getCommentValue(sentence, "sent_id")}`)
      )
    );
  const sample = selectSentences(/^(EWT|GUM) /).filter((_, index) => index % noiseStride === 0);
  const genres = Object.entries(GENRE_PATTERNS).map(([name, pattern]) => ({
    name,
    sentences: selectSentences(pattern),
  }));
  const noisy = Object.entries<Perturbation>(PERTURBATIONS).map(([name, perturb]) => {
    const random = createRandom(1);
    const sentences = sample.map(({ words }) => createRenumberedSentence(perturb(words, random)));
    return { name, sentences };
  });
  return [...genres, ...noisy];
}

/**
 * Parses each condition from gold words, and prints its UAS.
 *
 * @param parser The parser to measure.
 * @param conditions The result of `createConditions`.
 * @returns The UAS of each condition, in percent, with punctuation counted.
 */
export async function measureRobustness(
  parser: Parser,
  conditions: Treebank[],
): Promise<Record<Condition, number>> {
  const dataset = { name: "robustness", treebanks: conditions, leftOut: [] };
  const { systems: [{ treebanks }] } = await evaluate(dataset, [
    parserSystem(parser, { workers: 1 }),
  ]);
  const entries = conditions.map(({ name, sentences }, index) => {
    const { uas } = treebanks[index].scores;
    console.log(`${name.padEnd(22)} UAS ${uas.toFixed(2)}  ${countWords(sentences)} words`);
    return [name, uas];
  });
  return Object.fromEntries(entries);
}

if (import.meta.main) {
  const { values } = parseArgs({
    options: {
      split: { type: "string", default: "dev" },
      profile: { type: "string", default: "default" },
      model: { type: "string" },
    },
  });
  const parser = await load({ profile: values.profile as ProfileName, model: values.model });
  await measureRobustness(parser, await createConditions(values.split as Split));
}
