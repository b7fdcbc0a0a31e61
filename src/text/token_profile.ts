/** The properties of single tokens that the sentence boundary classifier reads. */
import { CLITIC_SUBJECT_TAG, FINITE_TAG, INFLECTIONAL_SUFFIX } from "./en/word_patterns.ts";
import type { Token } from "./tokenize.ts";

/** A token's categorical properties as hashes, and its flags. */
export interface TokenProfile {
  /** The word itself if the lexicon has it, and otherwise its kind. */
  word: number;
  shape: number;
  kind: number;
  /** Its most frequent tag, or a guess from its spelling. */
  tag: number;
  /** Whether it starts with a lower-case letter, a capital, several capitals or a digit. */
  letterCase: number;
  /** `letterCase`, together with how often the word has a capital inside a sentence. */
  caseEvidence: number;
  suffix: number;
  length: number;
  isFiniteVerb: boolean;
  isLowerCase: boolean;
  isTerminal: boolean;
}

/** Maps a word's lexicon key to its most frequent tag and its capitalization, as in `NN lower`. */
export class BoundaryLexicon {
  readonly #classes = new Map<string, string>();
  readonly #sortedKeys: string[];

  /** @param wordsByClass The words of each class, separated by spaces. */
  constructor(wordsByClass: Readonly<Record<string, string>>) {
    for (const [wordClass, words] of Object.entries(wordsByClass)) {
      for (const key of words.split(" ")) this.#classes.set(key, wordClass);
    }
    this.#sortedKeys = [...this.#classes.keys()].sort();
  }

  /** Returns the class of a key, if the lexicon has it. */
  getClass(key: string): string | undefined {
    return this.#classes.get(key);
  }

  /** Tests whether a key is the start of a longer word, as most abbreviations are. */
  isPrefix(key: string): boolean {
    let low = 0, high = this.#sortedKeys.length;
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (this.#sortedKeys[middle] <= key) low = middle + 1;
      else high = middle;
    }
    const longerKey = this.#sortedKeys[low] ?? "";
    return longerKey.startsWith(key) && longerKey !== `${key}s`;
  }
}

/** Only the start of a longer token is read. */
const MAX_FORM_LENGTH = 24;
const MAX_ABBREVIATION_LENGTH = 6;

/** The profile of a position outside the current sentence and paragraph. */
export const EDGE_PROFILE: TokenProfile = {
  word: 0,
  shape: 0,
  kind: 0,
  tag: 0,
  letterCase: 0,
  caseEvidence: 0,
  suffix: 0,
  length: 0,
  isFiniteVerb: false,
  isLowerCase: false,
  isTerminal: true,
};

/** Converts a word to its lexicon key: lower case, with straight quotes and 0 for each digit. */
export function toLexiconKey(form: string): string {
  return form.toLowerCase().replace(/[‘’]/g, "'").replace(/\d/g, "0");
}

/**
 * Computes a token's profile.
 *
 * @param token The token.
 * @param lexicon The lexicon.
 * @param isHidden Whether to treat the word as unknown, which training does at random.
 * @returns The profile.
 */
export function createTokenProfile(
  { form: wholeForm, kind, words }: Token,
  lexicon: BoundaryLexicon,
  isHidden = false,
): TokenProfile {
  const form = wholeForm.slice(0, MAX_FORM_LENGTH), key = toLexiconKey(form);
  const firstWordKey = words ? key.slice(0, words[0].length) : key;
  const wordClass = isHidden ? undefined : lexicon.getClass(firstWordKey);
  const isClipped = !wordClass && key.length <= MAX_ABBREVIATION_LENGTH && lexicon.isPrefix(key);
  const [tag, capitalization] = wordClass?.split(" ") ??
    (isClipped ? ["clipped", "clipped"] : [`?${INFLECTIONAL_SUFFIX.exec(key)?.[0]}`, "unknown"]);
  const letterCase = classifyLetterCase(form) ?? kind;
  return {
    word: hashString(wordClass || !/[a-z]/.test(key) ? key : `${kind} ${isClipped}`),
    shape: hashString(`${getShape(form)} ${kind}`),
    kind: hashString(kind),
    tag: hashString(words ? `${tag}+` : tag),
    letterCase: hashString(letterCase),
    caseEvidence: hashString(`${letterCase} ${capitalization}`),
    suffix: hashString(key.slice(-3)),
    length: Math.min(form.length, MAX_ABBREVIATION_LENGTH + 1),
    isFiniteVerb: FINITE_TAG.test(tag) || (words !== undefined && CLITIC_SUBJECT_TAG.test(tag)),
    isLowerCase: letterCase === "lower",
    isTerminal: kind === "period" || kind === "exclamation",
  };
}

function classifyLetterCase(form: string): string | undefined {
  if (/^\p{Ll}/u.test(form)) return "lower";
  if (/^\p{Lu}/u.test(form)) return /^.\p{Lu}/u.test(form) ? "upper" : "title";
  return /^\d/.test(form) ? "digit" : undefined;
}

/** "McCoy-222" has the shape "XxXx-dd". */
function getShape(form: string): string {
  return form.replace(/\p{Lu}/gu, "X").replace(/[^\P{L}X]+/gu, "x").replace(/\p{N}/gu, "d")
    .replace(/(.)\1{2,}/g, "$1$1").slice(0, 8);
}

/** Computes the FNV-1a hash. */
function hashString(text: string): number {
  let hash = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) {
    hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  }
  // 30 bits fit in V8's small integers.
  return hash >>> 2;
}
