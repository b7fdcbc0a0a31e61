/** Parses the text form of constraints: `duck=NN`, `nmod(men,hats)` and `NP(men and women)`. */
import type { Constraints } from "../syntax/analysis.ts";
import { InputError } from "../syntax/input_error.ts";
import {
  type OptionSchema,
  type OptionType,
  OptionTypes,
  validateArgument,
  validateOptions,
} from "../syntax/options.ts";
import type { Sentence } from "../syntax/sentence.ts";
import type { Span } from "../syntax/span.ts";
import { toWordKey } from "../syntax/word_key.ts";

/** A word is named by its text or its id. `"7"` is always a text, and `#7` is always an id. */
export interface WrittenConstraints {
  /** `WORD=TAG`, with an XPOS or a UPOS tag. */
  tags?: readonly string[];
  /** `RELATION(HEAD,DEPENDENT)`, with `*` for any relation, or `root(WORD)`. */
  arcs?: readonly string[];
  /** `LABEL(SPAN)` or a bare span, which is a sequence of words or a range of ids such as `3-5`. */
  brackets?: readonly string[];
}

const STRINGS_TYPE = OptionTypes.arrayOf(OptionTypes.string);
const WRITTEN_CONSTRAINTS_SCHEMA: OptionSchema<WrittenConstraints> = {
  tags: STRINGS_TYPE,
  arcs: STRINGS_TYPE,
  brackets: STRINGS_TYPE,
};
const SENTENCE_TYPE: OptionType = {
  expected: "a sentence, such as `tagged.sentence`",
  accepts: (value) => Array.isArray((value as Sentence | undefined)?.words),
};

/**
 * Resolves the words that constraints name to their ids.
 * @param sentence The sentence that the constraints refer to.
 * @param written The constraints as text.
 * @returns Constraints for `analyseWithin` and `whyNot`.
 * @throws {InputError} If a constraint is malformed, or a word is missing or ambiguous.
 */
export function readConstraints(sentence: Sentence, written: WrittenConstraints): Constraints {
  validateArgument("readConstraints", "sentence", sentence, SENTENCE_TYPE);
  validateOptions("readConstraints", written, WRITTEN_CONSTRAINTS_SCHEMA);
  const { tags = [], arcs = [], brackets = [] } = written;
  return {
    tags: tags.map((text) => {
      const [word, tag] = matchGroups(text, /^(.+)=\s*(\S+)$/, "a tag such as duck=NN");
      return { word: readWordId(sentence, word), tag: tag.toUpperCase() };
    }),
    arcs: arcs.map((text) => {
      const [label, head, dependent] = matchGroups(
        text.trim().replace(/^root\s*\((?:\s*(?:0|root)\s*,)?/i, "root(0,"),
        /^([\w:]*|\*)\s*\(\s*("[^"]+"|.+?)\s*,(.+)\)$/,
        "an arc such as nmod(men,hats), *(men,hats) or root(saw), with the head first",
      );
      const relation = label.toLowerCase();
      return {
        dependent: readWordId(sentence, dependent),
        head: relation === "root" ? 0 : readWordId(sentence, head),
        ...["", "*", "root"].includes(relation) ? {} : { relation },
      };
    }),
    brackets: brackets.map((text) => {
      const [, label, span] = /^([\p{L}\p{N}_$.-]+|\*)\((.+)\)$/u.exec(text.trim()) ?? [];
      return { ...readSpan(sentence, span ?? text), ...label && label !== "*" && { label } };
    }),
  };
}

/**
 * Resolves a reference to consecutive words.
 * @param sentence The sentence to search.
 * @param written The text of the words, one id, or a range of ids such as `3-5`.
 * @returns The span of the words.
 * @throws {InputError} If the reference matches no span, or more than one.
 */
export function readSpan(sentence: Sentence, written: string): Span {
  validateArgument("readSpan", "sentence", sentence, SENTENCE_TYPE);
  validateArgument("readSpan", "written", written, OptionTypes.string);
  const name = written.trim();
  const [, idPrefix, firstId, lastId = firstId] = /^(#?)(\d+)(?:\s*[-–]\s*#?(\d+))?$/.exec(name) ??
    [];
  const start = Number(firstId) - 1, end = Number(lastId);
  const isIdRange = start >= 0 && start < end && end <= sentence.words.length;
  if (isIdRange && idPrefix) return { start, end };
  let matches = findOccurrences(sentence, name);
  if (matches.length === 0) {
    matches = findOccurrences(sentence, name.replace(/^["“](.+)["”]$/, "$1"));
  }
  if (isIdRange) {
    if (matches.every((span) => span.start === start && span.end === end)) return { start, end };
    throw new InputError(`${name} is both an id and a text: write #${name} or "${name}"`);
  }
  if (matches.length === 1) return matches[0];
  if (matches.length === 0) {
    throw new InputError(`cannot find "${name}": ${describeWords(sentence)}`);
  }
  const choices = matches.map(formatSpanIds).join(" or ");
  throw new InputError(`"${name}" occurs ${matches.length} times: name it by id, as ${choices}`);
}

/**
 * @param span A span of words.
 * @returns Its ids, such as `3` or `3-5`.
 */
export function formatSpanIds({ start, end }: Span): string {
  return end === start + 1 ? `${end}` : `${start + 1}-${end}`;
}

function readWordId(sentence: Sentence, name: string): number {
  const { start, end } = readSpan(sentence, name);
  if (end === start + 1) return end;
  throw new InputError(`"${name.trim()}" is ${end - start} words: ${describeWords(sentence)}`);
}

function matchGroups(text: string, pattern: RegExp, expected: string): string[] {
  const match = pattern.exec(text.trim());
  if (!match) throw new InputError(`invalid constraint "${text}": expected ${expected}`);
  return match.slice(1);
}

/** Ignores spaces, so that "don't" matches two words, and ignores case if nothing else matches. */
function findOccurrences({ words }: Sentence, text: string): Span[] {
  const findMatches = (normalize: (text: string) => string): Span[] => {
    const toKey = (text: string): string => normalize(text).replace(/\s+/g, "");
    const key = toKey(text);
    return words.flatMap((_, start) => {
      let joined = "", end = start;
      while (end < words.length && joined.length < key.length) joined += toKey(words[end++].text);
      return end > start && joined === key ? { start, end } : [];
    });
  };
  const exactMatches = findMatches((text) => text);
  return exactMatches.length > 0 ? exactMatches : findMatches(toWordKey);
}

function describeWords({ words }: Sentence): string {
  return `the words are ${words.map(({ id, text }) => `${id}:${text}`).join(" ")}`;
}
