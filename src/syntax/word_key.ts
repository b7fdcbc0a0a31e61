/** Spelling normalization, shared by the model, the lexicon and the morphology sheets. */

/** Characters typed in place of an apostrophe. A backtick or a prime counts only before a letter. */
const APOSTROPHE_SUBSTITUTES = /[ʼ´＇]|[`′](?=\p{L})/gu;
const FORMAT_CHARACTERS = /\p{Cf}/gu;
/** Printable ASCII with no backtick and no leading hyphen, which needs no normalization. */
const PLAIN_WORD = /^(?!-)[ -_a-~]*$/;
const PENN_BRACKETS = new Map([
  ["-LRB-", "("],
  ["-RRB-", ")"],
  ["-LSB-", "["],
  ["-RSB-", "]"],
  ["-LCB-", "{"],
  ["-RCB-", "}"],
]);

/**
 * Replaces apostrophe substitutes with `'` and Penn escapes such as `-LRB-` with brackets, and
 * removes invisible format characters such as soft hyphens and zero-width spaces.
 *
 * @param word A word as it was written.
 * @returns The normalized word, which is empty only if `word` is.
 */
export function normalizeWord(word: string): string {
  if (PLAIN_WORD.test(word)) return word;
  const bracket = PENN_BRACKETS.get(word);
  if (bracket) return bracket;
  return word.replace(FORMAT_CHARACTERS, "").replace(APOSTROPHE_SUBSTITUTES, "'") || word;
}

/**
 * Converts a word to the form in which sheets list it.
 *
 * @param word A word as it was written.
 * @returns The normalized word in NFC and lower case, with straight quotation marks.
 */
export function toWordKey(word: string): string {
  if (PLAIN_WORD.test(word)) return word.toLowerCase();
  return normalizeWord(word).normalize("NFC").toLowerCase().replace(/[‘’]/g, "'").replace(
    /[“”]/g,
    '"',
  );
}
