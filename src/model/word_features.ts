/**
 * The input features of a word. This file is the only implementation: the trainer gets the same
 * numbers from `models/training/print_features.ts`.
 */
import { normalizeWord } from "../syntax/word_key.ts";

/** `lexical` adds a vocabulary row to hashed affixes. `spelling` is the paper's feature set. */
export type FeatureSet = "lexical" | "spelling";

/** The number of embedding rows that hashed features share. */
export const BUCKET_COUNT = 12288;

/** A word's vocabulary key, and a fixed number of embedding row indices below `BUCKET_COUNT`. */
export interface WordFeatures {
  key: string;
  buckets: number[];
}

/** Only this many characters at each end of a very long word are read. */
const MAX_AFFIX_LENGTH = 24;

/**
 * @param word A word form.
 * @param featureSet The feature set that the model was trained on.
 * @returns The word's features.
 */
export function extractWordFeatures(word: string, featureSet: FeatureSet): WordFeatures {
  const form = normalizeWord(word);
  const text = form.length > 2 * MAX_AFFIX_LENGTH
    ? form.slice(0, MAX_AFFIX_LENGTH) + form.slice(-MAX_AFFIX_LENGTH)
    : form;
  const key = text.toLowerCase().replace(/[‘’]/g, "'").replace(/[“”]/g, '"').replace(/\d/g, "0");
  const values = featureSet === "lexical"
    ? [
      getWordShape(text),
      key.slice(0, 1),
      key.slice(0, 3),
      key.slice(-1),
      key.slice(-2),
      key.slice(-3),
      key.slice(-4),
    ]
    : [
      String(Math.min(key.length, 12)),
      text === text.toLowerCase() ? "lower" : text === text.toUpperCase() ? "upper" : "mixed",
      String(key.includes("-")),
      String(key.includes(".")),
      ...[0, 1, 2, 3, -4, -3, -2, -1].map((index) => key.at(index) ?? ""),
    ];
  return { key, buckets: values.map(hashFeature) };
}

/** "McCoy-22" has the shape "XxXxx-dd": runs are truncated to two, and all emoji are equal. */
function getWordShape(text: string): string {
  return text
    .replace(/\p{Lu}|(\p{L})|(\p{N})/gu, (_, letter, digit) => letter ? "x" : digit ? "d" : "X")
    .replace(/\p{Extended_Pictographic}.*/u, "e")
    .replace(/(.)\1{2,}/g, "$1$1")
    .slice(0, 8);
}

/** FNV-1a, seeded with `featureIndex` so that equal values of two features hash differently. */
function hashFeature(value: string, featureIndex: number): number {
  let hash = Math.imul(0x811c9dc5 ^ (featureIndex + 1), 0x01000193);
  for (let i = 0; i < value.length; i++) hash = Math.imul(hash ^ value.charCodeAt(i), 0x01000193);
  return ((hash ^ (hash >>> 15)) >>> 0) % BUCKET_COUNT;
}
