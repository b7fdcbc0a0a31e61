/** The English spelling patterns of the tokenizer and the sentence splitter. */

/** A clitic at the end of a token. It is a separate word. */
export const CLITIC = /(?:n['’]t|['’](?:s|m|d|re|ve|ll))$/i;

/** The source of a pattern for the possessive clitic. */
export const POSSESSIVE_SOURCE = "['’]s";

/** The source of a pattern for "w/", which means "with". */
export const WITH_ABBREVIATION_SOURCE = String.raw`w/(?!\w)`;

/** A decade such as "80's", whose ending is a plural and not a clitic. */
export const DECADE = /^\d*0['’]s$/;

/** A word that takes a bare apostrophe as its possessive, as "dogs" does. */
export const BARE_POSSESSOR = /\p{L}s$/iu;

/** A short word with no vowel is an abbreviation, unless it is an interjection or chat spelling. */
export const VOWELLESS_ABBREVIATION =
  /^(?![HhMm]+h?m$|[Ss]h+$|[Tt]hx$|[Pp]l[sz]$|[Bb]tw$)[B-DF-HJ-NP-TV-Zb-df-hj-np-tv-xz][b-df-hj-np-tv-xz]{1,4}$/;

/** A word that a speaker broke off, such as "th-". It keeps its hyphen. */
export const BROKEN_OFF_WORD =
  /^(?:[a-z]|[B-DF-HJ-NP-TV-Zb-df-hj-np-tv-z][b-df-hj-np-tv-xz]{1,2})-$/;

/** The suffixes that stand in for the tag of a word that the boundary model's lexicon lacks. */
export const INFLECTIONAL_SUFFIX = /(?:ing|ed|ly|s)$/;

/** The Penn tags of finite verbs. */
export const FINITE_TAG = /^(?:VB[DPZ]|MD)/;

/** The Penn tags of words whose clitic is a finite verb, as in "it's" and "there's". */
export const CLITIC_SUBJECT_TAG = /^(?:PRP|EX|DT|WP)/;
