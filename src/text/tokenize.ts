/**
 * Splits a run, a substring with no white space, into tokens. A token is one word, or several that
 * are written together, as in "don't". Runs are independent of each other, so results are cached.
 */
import { memoizeByWord } from "../syntax/memoize_by_word.ts";
import { ABBREVIATIONS, FUSED_WORD_LENGTHS } from "./en/word_lists.ts";
import { BROKEN_OFF_WORD, CLITIC, DECADE, VOWELLESS_ABBREVIATION } from "./en/word_patterns.ts";
import { matchToken, type TokenKind } from "./token_patterns.ts";

/** A token of a run. */
export interface Token {
  /** The token as it was written. */
  text: string;
  /** `text` without invisible characters, and with `'` for each apostrophe substitute. */
  form: string;
  kind: TokenKind;
  /** The offset of `text` in its run. */
  offset: number;
  /** The parts of `text`, if the token has more than one word. */
  words: string[] | undefined;
}

/** Most runs are letters and perhaps a comma, and need none of the patterns. */
const SIMPLE_RUN = /^([A-Za-z]{3,})(,?)$/;
/** In "UN-funded", the acronym is not the prefix "un". */
const ACRONYM_BEFORE_HYPHEN = /^[A-Z]{2,3}(?=-(?![A-Z\d]))/;
const APOSTROPHE_SUBSTITUTES = /[ʼ´＇]|(?<=\p{L})[`′‘](?=\p{L})/gu;
/** Format characters, except for the joiners and tag characters inside an emoji. */
const INVISIBLE_CHARACTERS =
  /(?<![\p{Extended_Pictographic}\p{Emoji_Modifier}\uFE0F])\u200D|[^\P{Cf}\u200D\u{E0020}-\u{E007F}]/gu;
/** "Shouldn't've" has three words, and no real token has more than this. */
const MAX_WORDS_PER_TOKEN = 4;
/** A run with more tokens is data, such as Base64 or minified code, and stays one word. */
const MAX_TOKENS_PER_RUN = 1000;
/** Chinese and Japanese prose has long runs too. */
const UNSPACED_SCRIPT_PUNCTUATION = /[。、，]/;
const RUN_CACHE_SIZE = 30_000;

/**
 * Tokenizes a run. Invisible characters do not affect the result: those inside a token stay in its
 * `text`, and the others belong to no token.
 *
 * @param run A substring with no white space.
 * @returns Its tokens. They are shared between calls, so do not modify them.
 */
export const tokenizeRun: (run: string) => readonly Token[] = memoizeByWord((run) => {
  const simple = SIMPLE_RUN.exec(run);
  if (simple) {
    const word = createToken(simple[1], "plain", 0);
    return simple[2] ? [word, createToken(",", "separator", run.length - 1)] : [word];
  }
  const normalized = run.replace(INVISIBLE_CHARACTERS, "").replace(APOSTROPHE_SUBSTITUTES, "'");
  const tokens = scanTokens(normalized);
  return normalized === run ? tokens : restoreSpelling(tokens, run);
}, RUN_CACHE_SIZE);

function scanTokens(run: string): Token[] {
  if (BROKEN_OFF_WORD.test(run)) return [createToken(run, "plain", 0)];
  const tokens: Token[] = [];
  for (let offset = 0; offset < run.length;) {
    if (tokens.length === MAX_TOKENS_PER_RUN && !UNSPACED_SCRIPT_PUNCTUATION.test(run)) {
      return [{ text: run, form: run, kind: "plain", offset: 0, words: undefined }];
    }
    let { form, kind } = matchToken(run, offset);
    if (kind === "abbreviation") {
      kind = ABBREVIATIONS.get(form.slice(0, -1).toLowerCase()) ?? kind;
    } else if (kind === "plain" && isUnlistedAbbreviation(form, run, offset + form.length)) {
      [form, kind] = [`${form}.`, "abbreviation"];
    } else if (kind === "plain") form = ACRONYM_BEFORE_HYPHEN.exec(form)?.[0] ?? form;
    tokens.push(createToken(form, kind, offset));
    offset += form.length;
  }
  return tokens;
}

/** Tests whether `word`, which ends at `end` in `run`, is an abbreviation by its spelling alone. */
function isUnlistedAbbreviation(word: string, run: string, end: number): boolean {
  if (run[end] !== ".") return false;
  if (run[end + 1] === ",") return /^[A-Za-z]{2,6}$/.test(word);
  return VOWELLESS_ABBREVIATION.test(word) && !/^[.!?\p{L}]/u.test(run.slice(end + 1, end + 2));
}

function createToken(form: string, kind: TokenKind, offset: number): Token {
  const words = kind === "plain" ? splitContraction(form) : [];
  return { text: form, form, kind, offset, words: words.length > 1 ? words : undefined };
}

function splitContraction(form: string): string[] {
  const lengths = FUSED_WORD_LENGTHS.get(form.toLowerCase().replace("’", "'"));
  // "IM" and "HES" are more likely to be acronyms.
  if (lengths && (form.length > 3 || form !== form.toUpperCase())) {
    let offset = 0;
    return lengths.map((length) => form.slice(offset, offset += length));
  }
  const words = [form];
  while (words.length < MAX_WORDS_PER_TOKEN && !DECADE.test(form)) {
    const cliticStart = words[0].search(CLITIC);
    if (cliticStart <= 0) break;
    words.splice(0, 1, words[0].slice(0, cliticStart), words[0].slice(cliticStart));
  }
  return words;
}

/** Maps the tokens of a normalized run back to the characters of the original `run`. */
function restoreSpelling(tokens: Token[], run: string): Token[] {
  const mask = run.replace(INVISIBLE_CHARACTERS, (match) => " ".repeat(match.length));
  const originalOffsets: number[] = [];
  for (let offset = 0; offset < run.length; offset++) {
    if (mask[offset] !== " ") originalOffsets.push(offset);
  }
  return tokens.map(({ form, kind, offset, words }) => {
    const end = originalOffsets[offset + form.length - 1] + 1;
    let wordEnd = offset;
    const originalWords = words?.map(({ length }, index) => {
      const start = originalOffsets[wordEnd];
      wordEnd += length;
      return run.slice(start, index === words.length - 1 ? end : originalOffsets[wordEnd]);
    });
    const start = originalOffsets[offset];
    return { text: run.slice(start, end), form, kind, offset: start, words: originalWords };
  });
}
