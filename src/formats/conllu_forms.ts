/** The restrictions of CoNLL-U on word forms and comments, shared by the reader and the writer. */
import { getSpacesAfter } from "../syntax/misc.ts";
import type { Sentence } from "../syntax/sentence.ts";

/** The MISC attribute that holds a form which CoNLL-U does not allow as it was written. */
export const ORIGINAL_FORM_KEY = "OrigForm";

/**
 * CoNLL-U is UTF-8 in normal form C, and other readers end a line at more than a line feed.
 *
 * @param text Any text.
 * @returns The text in NFC, with spaces for line separators and U+FFFD for lone surrogates.
 */
export function toSingleLine(text: string): string {
  if (/^[ -~]*$/.test(text)) return text;
  // deno-lint-ignore no-control-regex
  return text.replace(/[\n-\r\x1c-\x1f\x85\u2028\u2029]+/g, " ").replace(/\p{Cs}/gu, "\uFFFD")
    .normalize("NFC");
}

/**
 * @param text Any text.
 * @returns The nearest text that is valid in FORM or LEMMA.
 */
export function toValidForm(text: string): string {
  if (/^[!-~]+$/.test(text)) return text;
  return toSingleLine(text).replace(/\s{2,}|\t/g, " ").trim() || "_";
}

/**
 * @param sentence A sentence.
 * @param mapForm Converts each token's text.
 * @returns The tokens on one line, with a space wherever the text had white space.
 */
export function detokenize(sentence: Sentence, mapForm: (text: string) => string): string {
  const { words, multiwords } = sentence;
  let text = "";
  for (let index = 0, rangeIndex = 0; index < words.length;) {
    const range = multiwords[rangeIndex]?.first === index + 1
      ? multiwords[rangeIndex++]
      : undefined;
    const token = range ?? words[index];
    index = range ? range.last : index + 1;
    text += mapForm(token.text);
    const hasSpaceAfter = token.misc === "_" || getSpacesAfter(token.misc) !== "";
    if (index < words.length && hasSpaceAfter) text += " ";
  }
  return text;
}
