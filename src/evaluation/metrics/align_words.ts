/**
 * Aligns the words of two analyses of one text, as the CoNLL 2018 shared task defines it. Offsets
 * count the text's characters without its spaces.
 */
import { InputError } from "../../syntax/input_error.ts";
import type { Sentence, Word } from "../../syntax/sentence.ts";
import type { Span } from "../../syntax/span.ts";

/** A word with its character span. The words of a multiword token all have that token's span. */
export interface LocatedWord extends Span {
  word: Word;
  inMultiword: boolean;
  /** The index of its head in `TextLayout.words`, or `ROOT`, or `NO_HEAD`. */
  parent: number;
}

/** The concatenated text of some sentences, with the span of each sentence, token and word. */
export interface TextLayout {
  characters: string;
  sentences: Span[];
  tokens: Span[];
  words: LocatedWord[];
}

/** A token as it is written, with the syntactic words that it contains. */
export interface SurfaceToken {
  text: string;
  misc: string;
  words: Word[];
}

/** For each system word, the index of its gold word, or `undefined` if it has none. */
export type Alignment = (number | undefined)[];

export const ROOT = -1;
export const NO_HEAD = -2;

/**
 * @param sentence Any sentence.
 * @returns Its surface tokens, in order.
 */
export function getSurfaceTokens({ words, multiwords }: Sentence): SurfaceToken[] {
  const tokens = [];
  for (let i = 0, nextMultiword = 0; i < words.length;) {
    const isMultiword = multiwords[nextMultiword]?.first === i + 1;
    const multiword = isMultiword ? multiwords[nextMultiword++] : undefined;
    const { text, misc } = multiword ?? words[i];
    const end = Math.max(multiword?.last ?? 0, i + 1);
    tokens.push({ text, misc, words: words.slice(i, end) });
    i = end;
  }
  return tokens;
}

/**
 * @param sentence Any sentence.
 * @returns Its tokens' characters without spaces, which do not depend on how it is tokenized.
 */
export function getCharacters(sentence: Sentence): string {
  const tokens = sentence.multiwords.length > 0 ? getSurfaceTokens(sentence) : sentence.words;
  return removeSpaces(tokens.map(({ text }) => text).join(""));
}

/**
 * Computes the span of every sentence, token and word.
 * @param sentences Consecutive sentences.
 * @returns Their layout.
 * @throws {InputError} If a token has only spaces, because it would have no span to align.
 */
export function computeTextLayout(sentences: readonly Sentence[]): TextLayout {
  const layout: TextLayout = { characters: "", sentences: [], tokens: [], words: [] };
  for (const sentence of sentences) {
    const sentenceStart = layout.characters.length, firstWordIndex = layout.words.length;
    for (const { text, words } of getSurfaceTokens(sentence)) {
      const start = layout.characters.length;
      layout.characters += removeSpaces(text);
      const end = layout.characters.length;
      if (end === start) {
        throw new InputError(
          `word ${words[0].id} of sentence ${layout.sentences.length + 1} is only white space, ` +
            "which cannot be aligned: remove it",
        );
      }
      layout.tokens.push({ start, end });
      for (const word of words) {
        const hasHead = word.head > 0 && word.head <= sentence.words.length;
        const parent = hasHead ? firstWordIndex + word.head - 1 : word.head === 0 ? ROOT : NO_HEAD;
        layout.words.push({ start, end, word, inMultiword: words.length > 1, parent });
      }
    }
    layout.sentences.push({ start: sentenceStart, end: layout.characters.length });
  }
  return layout;
}

/**
 * Aligns words that have the same span, or the same form inside overlapping multiword tokens.
 * @param gold The layout of the gold sentences.
 * @param system The layout of the system's sentences.
 * @returns The gold index of each system word.
 * @throws {InputError} If the two texts differ.
 */
export function alignWords(gold: TextLayout, system: TextLayout): Alignment {
  assertSameText(gold, system);
  const alignment: Alignment = new Array(system.words.length).fill(undefined);
  let goldIndex = 0, systemIndex = 0;
  while (goldIndex < gold.words.length && systemIndex < system.words.length) {
    const goldWord = gold.words[goldIndex], systemWord = system.words[systemIndex];
    if (goldWord.inMultiword || systemWord.inMultiword) {
      // A plain word that starts before the multiword token cannot align with a word in it.
      if (!systemWord.inMultiword && systemWord.start < goldWord.start) systemIndex++;
      else if (!goldWord.inMultiword && goldWord.start < systemWord.start) goldIndex++;
      const [goldEnd, systemEnd] = findOverlapEnd(
        gold.words,
        system.words,
        [goldIndex, systemIndex],
        (goldWord.inMultiword ? goldWord : systemWord).end,
      );
      const pairs = findLongestCommonSubsequence(
        gold.words.slice(goldIndex, goldEnd).map(getNormalizedForm),
        system.words.slice(systemIndex, systemEnd).map(getNormalizedForm),
      );
      for (const [i, j] of pairs) alignment[systemIndex + j] = goldIndex + i;
      [goldIndex, systemIndex] = [goldEnd, systemEnd];
    } else if (goldWord.start === systemWord.start && goldWord.end === systemWord.end) {
      alignment[systemIndex++] = goldIndex++;
    } else if (goldWord.start <= systemWord.start) goldIndex++;
    else systemIndex++;
  }
  return alignment;
}

function removeSpaces(text: string): string {
  return text.replace(/\p{Zs}/gu, "");
}

function getNormalizedForm({ word, inMultiword }: LocatedWord): string {
  return (inMultiword ? word.text : removeSpaces(word.text)).toLowerCase();
}

function assertSameText(gold: TextLayout, system: TextLayout): void {
  if (gold.characters === system.characters) return;
  let offset = 0;
  while (gold.characters[offset] === system.characters[offset]) offset++;
  const describeMismatch = ({ characters, sentences }: TextLayout): string => {
    if (offset === characters.length) return `ends after ${sentences.length} sentences`;
    const sentenceNumber = sentences.findIndex((span) => span.end > offset) + 1;
    return `has "${characters.slice(offset, offset + 20)}" in sentence ${sentenceNumber}`;
  };
  throw new InputError(
    "cannot score two different texts: ignoring spaces, the gold data " +
      `${describeMismatch(gold)} where the system's ${describeMismatch(system)}`,
  );
}

/** Advances both indices in text order until no multiword token on either side crosses `end`. */
function findOverlapEnd(
  gold: LocatedWord[],
  system: LocatedWord[],
  [goldIndex, systemIndex]: [number, number],
  end: number,
): [number, number] {
  const isInside = (word?: LocatedWord): boolean =>
    word !== undefined && (word.inMultiword ? word.start < end : word.end <= end);
  while (isInside(gold[goldIndex]) || isInside(system[systemIndex])) {
    const isGoldNext =
      (gold[goldIndex]?.start ?? Infinity) <= (system[systemIndex]?.start ?? Infinity);
    const word = isGoldNext ? gold[goldIndex++] : system[systemIndex++];
    if (word.inMultiword) end = Math.max(end, word.end);
  }
  return [goldIndex, systemIndex];
}

/** Returns the index pairs of the subsequence. On a tie, an item of `first` is skipped. */
function findLongestCommonSubsequence(first: string[], second: string[]): [number, number][] {
  const lengths = Array.from({ length: first.length + 1 }, () => new Int32Array(second.length + 1));
  for (let i = first.length - 1; i >= 0; i--) {
    for (let j = second.length - 1; j >= 0; j--) {
      lengths[i][j] = first[i] === second[j]
        ? lengths[i + 1][j + 1] + 1
        : Math.max(lengths[i + 1][j], lengths[i][j + 1]);
    }
  }
  const pairs: [number, number][] = [];
  for (let i = 0, j = 0; i < first.length && j < second.length;) {
    if (first[i] === second[j]) pairs.push([i++, j++]);
    else if (lengths[i][j] === lengths[i + 1][j]) i++;
    else j++;
  }
  return pairs;
}
