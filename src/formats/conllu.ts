/** The CoNLL-U format. */
import type { Document, ParsedSentence } from "../syntax/analysis.ts";
import { createDisplayDecorator } from "../syntax/displayable.ts";
import type { SourceLocation } from "../syntax/input_error.ts";
import { addMisc, escapeMisc, removeMisc } from "../syntax/misc.ts";
import {
  type OptionType,
  OptionTypes,
  SOURCE_LOCATION_SCHEMA,
  validateArgument,
  validateOptions,
} from "../syntax/options.ts";
import { formatRelaxation } from "../syntax/relaxation.ts";
import { getCommentValue, type Sentence } from "../syntax/sentence.ts";
import { detokenize, ORIGINAL_FORM_KEY, toSingleLine, toValidForm } from "./conllu_forms.ts";
import { ConlluReader } from "./conllu_reader.ts";

/** What can be written as CoNLL-U. */
export type ConlluInput = Document | { sentences: Sentence[] } | Sentence | readonly Sentence[];

const CONLLU_INPUT_TYPE: OptionType = {
  expected: "a document, a sentence or an array of sentences",
  accepts: (value) =>
    value instanceof Object && Array.isArray(listSentences(value as ConlluInput)) &&
    listSentences(value as ConlluInput).every((sentence) => Array.isArray(sentence?.words)),
};
const WRITE_SCHEMA = { firstId: OptionTypes.integer(0) };
const STATUS_COMMENT = /^# parse = (?:full|relaxed|fragments)$/;
const STATUS_DETAIL_COMMENT = /^# (?:clash|relaxed|limit) = /;
const EMPTY_METADATA_COMMENT = /^#\s*(?:sent_id|text)\s*=\s*$/;

const addSentenceDisplay = createDisplayDecorator(async (sentence: Sentence) =>
  (await import("../display/jupyter.ts")).createArcsView(sentence)
);

/**
 * Reads CoNLL-U, CoNLL-U Plus or CoNLL-X. Empty nodes and non-standard columns are dropped. HEAD
 * may be `_`, and the heads need not form a tree.
 *
 * @param text The content of a file.
 * @param location The file's name, and the line that `text` starts on, for error messages.
 * @returns The sentences, which draw themselves in a notebook.
 */
export function parseConllu(text: string, location: Partial<SourceLocation> = {}): Sentence[] {
  validateArgument("parseConllu", "text", text, OptionTypes.string);
  validateOptions("parseConllu", location, SOURCE_LOCATION_SCHEMA);
  const { file = "CoNLL-U", line } = location;
  return new ConlluReader().read(text, { file, line }).map(addSentenceDisplay);
}

/**
 * Writes CoNLL-U. Further analyses of a sentence follow it as separate blocks.
 *
 * @param input A document, a sentence or an array of sentences, parsed or not.
 * @param options A sentence with no `sent_id` gets its position, counted from `firstId`.
 * @returns The text.
 */
export function toConllu(input: ConlluInput, options: { firstId?: number } = {}): string {
  validateArgument("toConllu", "input", input, CONLLU_INPUT_TYPE);
  validateOptions("toConllu", options, WRITE_SCHEMA);
  const { firstId = 1 } = options;
  return listSentences(input).map((sentence, i) => formatSentence(sentence, firstId + i)).join("");
}

function listSentences(input: ConlluInput): readonly Sentence[] {
  return "sentences" in input ? input.sentences : "words" in input ? [input] : input;
}

function formatSentence(sentence: Sentence | ParsedSentence, position: number): string {
  // The format cannot represent a sentence with no words.
  if (sentence.words.length === 0) return "";
  const ownId = getCommentValue(sentence, "sent_id");
  const ownText = getCommentValue(sentence, "text");
  const id = ownId ? toSingleLine(ownId) : position;
  const text = ownText ? toSingleLine(ownText) : detokenize(sentence, toValidForm);
  const isParsed = "parse" in sentence;
  let output = "";
  for (const comment of isParsed ? removeParseComments(sentence.comments) : sentence.comments) {
    if (!EMPTY_METADATA_COMMENT.test(comment)) output += `${toSingleLine(comment)}\n`;
  }
  if (!ownId) output += `# sent_id = ${id}\n`;
  if (!ownText) output += `# text = ${text}\n`;
  if (!isParsed) return output + formatWords(sentence);
  if (sentence.alternatives.length === 0) {
    return output + formatStatus(sentence) + formatWords(sentence);
  }
  [sentence, ...sentence.alternatives].forEach((analysis, i) => {
    if (i > 0) output += `# sent_id = ${id}-rank${i + 1}\n# text = ${text}\n`;
    output += `# rank = ${i + 1}\n# score = ${Number(analysis.score.toFixed(3))}\n`;
    output += formatStatus(analysis) + formatWords(analysis);
  });
  return output;
}

/** Removes the comments that an earlier run of DPH wrote. A user's own `# score` is kept. */
function removeParseComments(comments: string[]): string[] {
  const statusIndex = comments.findIndex((comment) => STATUS_COMMENT.test(comment));
  if (statusIndex < 0) return comments;
  const isRanked = /^# rank = /.test(comments[statusIndex - 2]) &&
    /^# score = /.test(comments[statusIndex - 1]);
  return comments.filter((comment, index) =>
    index < statusIndex
      ? !isRanked || index < statusIndex - 2
      : !STATUS_COMMENT.test(comment) && !STATUS_DETAIL_COMMENT.test(comment)
  );
}

function formatStatus(sentence: ParsedSentence): string {
  let output = `# parse = ${sentence.parse}\n`;
  // Reading `clashes` unpacks the derivation, and a full parse has none.
  for (const { rule, reason, words } of sentence.parse === "full" ? [] : sentence.clashes) {
    output += `# clash = ${toSingleLine(`${rule}: ${reason}`)} (words ${words.join(", ")})\n`;
  }
  if (sentence.parse === "relaxed") {
    const reasons = sentence.relaxations.map((one) => formatRelaxation(one, sentence.words));
    output += `# relaxed = ${toSingleLine(reasons.join(" | "))}\n`;
  }
  return sentence.limit ? `${output}# limit = ${toSingleLine(sentence.limit)}\n` : output;
}

function formatWords({ words, multiwords }: Sentence): string {
  let output = "", rangeIndex = 0;
  for (const word of words) {
    if (rangeIndex < multiwords.length && multiwords[rangeIndex].first === word.id) {
      const { first, last, text, misc } = multiwords[rangeIndex++], form = toValidForm(text);
      output += `${first}-${last}\t${form}\t_\t_\t_\t_\t_\t_\t_\t` +
        `${addOriginalForm(misc, text, form)}\n`;
    }
    const form = toValidForm(word.text);
    const lemma = word.lemma === word.text ? form : toValidForm(word.lemma);
    const head = word.head < 0 ? "_" : word.head;
    let misc = addOriginalForm(word.misc, word.text, form);
    if (word.rule !== "") misc = addMisc(misc, `Rule=${word.rule}`);
    output += `${word.id}\t${form}\t${lemma}\t${word.upos}\t${word.xpos}\t${word.feats}\t` +
      `${head}\t${word.deprel}\t${word.deps}\t${misc}\n`;
  }
  return `${output}\n`;
}

/** Adds `text` to MISC if the written `form` differs from it. */
function addOriginalForm(misc: string, text: string, form: string): string {
  if (form === text) return misc;
  return addMisc(removeMisc(misc, ORIGINAL_FORM_KEY), `${ORIGINAL_FORM_KEY}=${escapeMisc(text)}`);
}
