/** The token classes, and the regular expression that finds them in a run. */
import {
  type AbbreviationKind,
  ABBREVIATIONS,
  DOLLAR_PREFIXES,
  DOMAIN_AND_FILE_SUFFIXES,
  ELIDED_WORDS,
  HYPHENATED_PREFIXES,
  NUMBER_SUFFIXES,
  SLASH_ABBREVIATIONS,
  SUSPENSION_WORDS,
  UNITS,
} from "./en/word_lists.ts";
import { POSSESSIVE_SOURCE, WITH_ABBREVIATION_SOURCE } from "./en/word_patterns.ts";

/**
 * A token's role in sentence splitting. `exclamation` contains "!" or "?", and `separator` is a
 * comma, semicolon or colon. `open` and `close` are brackets and curly quotation marks, while a
 * straight `quote` can do either. `emoticon` includes emoji, and `initial` is a letter with a period.
 */
export type TokenKind =
  | "plain"
  | "period"
  | "exclamation"
  | "ellipsis"
  | "open"
  | "close"
  | "quote"
  | "separator"
  | "emoticon"
  | "link"
  | "initial"
  | AbbreviationKind;

const raw = String.raw;

function toAlternation(words: Iterable<string>): string {
  const longestFirst = [...words].sort((a, b) => b.length - a.length);
  return `(?:${longestFirst.join("|").replaceAll(".", raw`\.`)})`;
}

/** Combining marks and emoji tag characters belong to the character before them. */
const MARK = raw`[\p{M}\p{Cf}]`;
const LETTER = raw`[\p{L}\p{N}\p{M}]`;
const WORD_END = `(?!${LETTER})`;
const URL_PATH = raw`(?:[^<>"“”()\[\]]|\([^()]{0,99}\))*(?<![.,;:!?'’…*])`;
const HOST = raw`[\p{L}\d]+(?:[._-][\p{L}\d]+)*`;
const SUFFIX = toAlternation(DOMAIN_AND_FILE_SUFFIXES);
const PICTOGRAPH = raw`\p{Extended_Pictographic}[\p{Emoji_Modifier}\uFE0F]*`;
const PREFIX = toAlternation(HYPHENATED_PREFIXES);
const SUSPENSION = toAlternation(SUSPENSION_WORDS);
const PREFIXES = raw`(?:${PREFIX}[-‐‑](?=[\p{L}\d])(?!${SUSPENSION}${WORD_END})){0,2}`;
/** A handle or hashtag cannot follow a letter directly, unless that letter ends another one. */
const HANDLE_START = raw`(?:(?<!${LETTER})|(?<=[#@]\w{1,40}))[#@]_{0,2}\p{L}`;

/**
 * The first pattern that matches wins. To keep matching linear, a pattern that can still fail after
 * a repetition has an upper bound on that repetition.
 */
const TOKEN_PATTERNS: [TokenKind, string][] = [
  ["link", raw`(?:(?:https?|ftp|file)://|www\.|mailto:)[\p{L}\d/]${URL_PATH}`],
  ["link", raw`[\p{L}\d](?:[\p{L}\d_%+'-]|\.(?!\.\.)){0,63}(?<![.'-])@${HOST}`],
  // An address that an archive has shortened, such as "name...@example.org".
  ["link", raw`[\p{L}\d]{1,40}\.{3}@(?:[\w-]{1,40}\.){1,4}[a-z]{2,6}${WORD_END}`],
  ["link", raw`\w[\w-]{0,40}(?:\.[\w-]{1,40}){0,4}\.${SUFFIX}${WORD_END}(?:/${URL_PATH})?`],
  ["emoticon", raw`\p{Regional_Indicator}{2}|[\d#*]\uFE0F?\u20E3`],
  ["emoticon", raw`(?![©®™])${PICTOGRAPH}(?:\u200D${PICTOGRAPH})*`],
  ["emoticon", raw`(?<![\d)])(?:[:;=]['-]?(?:\){1,5}|\({1,5})|:-?[DP]|;-?[DP]|<3)(?=[.,!]{0,3}$)`],
  ["emoticon", raw`^(?:\(:|:-?[/|O]|\^_*\^|-_+-|o[._]o|xD)$`],
  ["plain", raw`&(?:[a-z]{2,8}|#\d{1,6});`],
  ["plain", raw`${HANDLE_START}(?:${LETTER}|_)*(?:['’]\p{L}{1,2}${WORD_END})?`],
  // The tokenizer looks up the kind of a listed abbreviation.
  ["abbreviation", raw`(?:[a-z]\.){2,9}(?![a-z]${WORD_END})`],
  ["abbreviation", raw`${toAlternation(ABBREVIATIONS.keys())}\.(?!\.\.)`],
  ["plain", raw`(?:(?:[a-z]\.){1,9}[a-z]|${toAlternation(SLASH_ABBREVIATIONS)})${WORD_END}`],
  ["plain", raw`${WITH_ABBREVIATION_SOURCE}|^${PREFIX}-(?=,?$)`],
  // An omission mark belongs to the sentence before it, as a closing bracket does.
  ["close", raw`\[(?:\.\.\.|…)\]`],
  ["initial", raw`(?<=^|[(\["“-])\p{L}\.(?![.!?])`],
  // Telephone numbers, postal codes and dates keep their hyphens, and ranges do not.
  ["plain", raw`(?:\+?(?:\d{1,3}-)?(?:\d{3}[-/])?\d{3}-\d{4}|\d{5}-\d{4}|^\+\d+)(?![.,]?\d)`],
  ["plain", raw`(?:\d{4}-\d\d-\d\d|\d\d?-(?:\d\d?|[a-z]{3})-\d{2,4})(?!\d)`],
  ["plain", raw`\d{1,4}${POSSESSIVE_SOURCE}${WORD_END}`],
  ["plain", raw`(?<!${LETTER})['’](?:\d\ds?|${toAlternation(ELIDED_WORDS)})${WORD_END}(?!['’])`],
  ["plain", raw`\d{1,9}(?:[.,:]\d{1,9}){0,4}(?=${toAlternation(UNITS)}${WORD_END})`],
  [
    "plain",
    raw`(?:(?<=^|[$£€(=<>])\.\d+|\d+(?:[.:/]\d+|(?:,\d\d){0,3},\d{3}(?!\d))+)` +
    `(?:${toAlternation(NUMBER_SUFFIXES)}${WORD_END})?`,
  ],
  ["plain", raw`[a-z]{1,2}&[a-z]{1,2}(?:${POSSESSIVE_SOURCE})?${WORD_END}|c\+\+|[cf]#`],
  ["plain", raw`^${toAlternation(DOLLAR_PREFIXES)}\$`],
  ["plain", raw`${PREFIXES}${LETTER}+(?:(?:['’]|_{1,2}|(?<=\d)\.(?=\d))${LETTER}+)*`],
  ["ellipsis", raw`(?:\.\.|…)[.…]*(?![.…!?])`],
  ["period", raw`[.。](?![.!?])`],
  ["exclamation", raw`[.…!?！？‽]+`],
  ["open", raw`[(\[{“‘«]|${"``"}`],
  ["close", raw`''|’’|[)\]}”»]`],
  ["quote", `["'’]`],
  ["separator", raw`[,;:]`],
  ["plain", raw`<?[-=]{1,40}>+|<-+|[<>]=|-+|=+|\*+|_+|\++|~+|#+|<+|>+|\$+|[^]`],
];
const TOKEN = new RegExp(
  `(?:${TOKEN_PATTERNS.map(([, source]) => `(${source})`).join("|")})${MARK}*`,
  "iuy",
);

/**
 * Matches one token.
 *
 * @param run A run.
 * @param offset Where the token starts. It must be less than the run's length.
 * @returns The token's text, which is never empty, and its kind.
 */
export function matchToken(run: string, offset: number): { form: string; kind: TokenKind } {
  TOKEN.lastIndex = offset;
  const match = TOKEN.exec(run)!;
  const [kind] = TOKEN_PATTERNS[match.findIndex((group, index) => index > 0 && group) - 1];
  return { form: match[0], kind };
}
