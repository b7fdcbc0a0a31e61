/** One syntactic word, with the columns of CoNLL-U. A column with no value holds `"_"`. */
export interface Word {
  /** Position in the sentence, from 1. */
  id: number;
  text: string;
  lemma: string;
  upos: string;
  xpos: string;
  feats: string;
  /** The id of the head: 0 for the root, and -1 when there is none yet. */
  head: number;
  deprel: string;
  /** Enhanced dependencies. The parser fills them only with the `enhanced` option. */
  deps: string;
  /** MISC without `Rule`, such as `SpaceAfter=No`. */
  misc: string;
  /** The id of the rule that attached the word, `skip` or `fallback`. Empty for the root. */
  rule: string;
  /** Offsets into the parsed text in UTF-16 units, or -1 when only words were given. */
  start: number;
  end: number;
}

/** A written token that holds several words, such as "don't". */
export interface MultiwordToken {
  /** The ids of its first and last words. */
  first: number;
  last: number;
  text: string;
  misc: string;
}

/** A sentence, parsed or not. */
export interface Sentence {
  text: string;
  /** CoNLL-U comment lines, each with its `#`. */
  comments: string[];
  words: Word[];
  multiwords: MultiwordToken[];
}

/**
 * @param id The word's position in its sentence, from 1.
 * @param text Its form.
 * @param start Its start offset in the text.
 * @param end Its end offset.
 * @returns A word with no annotation.
 */
export function createWord(id: number, text: string, start = -1, end = -1): Word {
  return {
    id,
    text,
    lemma: "_",
    upos: "_",
    xpos: "_",
    feats: "_",
    head: -1,
    deprel: "_",
    deps: "_",
    misc: "_",
    rule: "",
    start,
    end,
  };
}

/**
 * @param words Word forms.
 * @returns A sentence of those words, with no annotation.
 */
export function createSentence(words: readonly string[]): Sentence {
  return {
    text: words.join(" "),
    comments: [],
    words: words.map((text, i) => createWord(i + 1, text)),
    multiwords: [],
  };
}

/**
 * @param sentence A sentence.
 * @param key The key of a comment, such as `sent_id` in `# sent_id = 12`.
 * @returns The value of the first such comment, or `undefined`.
 */
export function getCommentValue(sentence: Sentence, key: string): string | undefined {
  for (const line of sentence.comments) {
    const equals = line.indexOf("=");
    if (equals > 0 && line.slice(1, equals).trim() === key) return line.slice(equals + 1).trim();
  }
  return undefined;
}

/**
 * @param relation A relation, such as `nsubj:pass`.
 * @returns The relation without its subtype, such as `nsubj`.
 */
export function stripRelationSubtype(relation: string): string {
  const colon = relation.indexOf(":");
  return colon < 0 ? relation : relation.slice(0, colon);
}
