/** What can be scored, and DPH as one such system. */
import { createHash } from "node:crypto";
import { type Parser, PARSER_TYPE, WORKERS_TYPE } from "../parser/parser.ts";
import { InputError } from "../syntax/input_error.ts";
import { getSpacesAfter } from "../syntax/misc.ts";
import {
  type OptionSchema,
  type OptionType,
  OptionTypes,
  validateArgument,
  validateOptions,
} from "../syntax/options.ts";
import { createWord, type Sentence } from "../syntax/sentence.ts";
import { countWords, type Treebank } from "../treebanks/dataset.ts";
import { collectProvenance } from "./collect_provenance.ts";
import { getSurfaceTokens } from "./metrics/align_words.ts";
import type { Provenance } from "./provenance.ts";

/** `words`: the gold words. `lines`: each gold sentence's text. `text`: running text. */
export const EVALUATION_INPUTS = ["words", "lines", "text"] as const;
export type EvaluationInput = typeof EVALUATION_INPUTS[number];

/** A source of analyses. */
export interface System {
  name: string;
  /** What it is given. The default is `words`. */
  input?: EvaluationInput;
  /**
   * @param treebanks The gold data.
   * @param onWords Called with the size of each batch of words that is done.
   * @param onNote Called with each fact that a reader of the scores needs, such as a skipped file.
   * @returns The analysed sentences of each treebank. A sentence with no analysis has no heads.
   */
  analyse(
    treebanks: readonly Treebank[],
    onWords: (wordCount: number) => void,
    onNote?: (note: string) => void,
  ): Promise<Sentence[][]>;
  /** For DPH, describes the parser and the data. */
  getProvenance?(treebanks: readonly Treebank[]): Provenance;
}

/** Options for `parserSystem`. */
export interface ParserSystemOptions {
  /** The default is `DPH`, or the parser's label if it has edits. */
  name?: string;
  input?: EvaluationInput;
  /** Predicts enhanced dependencies too, for ELAS and EULAS. */
  enhanced?: boolean;
  workers?: number;
}

/** The type of a `system` argument, for `validateArgument`. */
export const SYSTEM_TYPE: OptionType = {
  expected: "a system, such as `parserSystem(parser)`",
  accepts: (value) => typeof (value as System | undefined)?.analyse === "function",
};

const PARSER_SYSTEM_SCHEMA: OptionSchema<ParserSystemOptions> = {
  name: OptionTypes.string,
  input: OptionTypes.oneOf(EVALUATION_INPUTS),
  enhanced: OptionTypes.boolean,
  workers: WORKERS_TYPE,
};

/** Enough sentences to fill the tagger's batches, and few enough to share among workers. */
const BATCH_SIZE = 500;

/**
 * Wraps a parser as a system. It sees no gold annotation, except the tags if they are given.
 * @param parser A loaded parser.
 * @param options The system's name, what it is given, and the number of threads.
 * @returns The system.
 */
export function parserSystem(parser: Parser, options: ParserSystemOptions = {}): System {
  validateArgument("parserSystem", "parser", parser, PARSER_TYPE);
  validateOptions("parserSystem", options, PARSER_SYSTEM_SCHEMA);
  const defaultName = parser.provenance.edits.length > 0 ? parser.label : "DPH";
  const { name = defaultName, input = "words", enhanced, workers } = options;
  if (parser.tags === "given" && input !== "words") {
    throw new InputError(
      `given tags need the gold words: the input is "${input}", and must be "words"`,
    );
  }
  return {
    name,
    input,
    getProvenance: (treebanks) => collectProvenance(parser, treebanks),
    async analyse(treebanks, onWords) {
      const jobs = treebanks.flatMap(({ sentences }, treebankIndex) =>
        splitIntoBatches(sentences, input).map((batch) => ({ treebankIndex, batch }))
      );
      const inputs = jobs.map(({ batch }) =>
        input === "words"
          ? batch.map((gold) => toParserInput(gold, parser))
          : toRawText(batch, input)
      );
      const pipeOptions = { enhanced, workers, input: input === "words" ? undefined : input };
      const analyses = treebanks.map((): Sentence[] => []);
      let jobIndex = 0;
      for await (const { sentences } of parser.pipe(inputs, pipeOptions)) {
        const { treebankIndex, batch } = jobs[jobIndex++];
        for (const sentence of sentences) analyses[treebankIndex].push(sentence);
        onWords(countWords(batch));
      }
      return analyses;
    },
  };
}

/**
 * @param sentence Any sentence.
 * @returns A hash of its word forms. data/baselines/predictions.py computes the same.
 */
export function computeSentenceKey({ words }: Sentence): string {
  const text = words.map((word) => word.text).join("\t");
  return createHash("sha256").update(text).digest("hex").slice(0, 12);
}

/**
 * @param sentence A gold sentence.
 * @returns A copy that has only its word forms, tokens and comments.
 */
export function stripAnnotation({ text, comments, words, multiwords }: Sentence): Sentence {
  return { text, comments, words: words.map(({ id, text }) => createWord(id, text)), multiwords };
}

/**
 * @param gold A gold sentence.
 * @param parser The parser that will analyse it.
 * @returns A copy without arcs. It has the gold tags, features and lemmas only if tags are given.
 */
export function toParserInput(gold: Sentence, parser: Parser): Sentence {
  const sentence = stripAnnotation(gold);
  if (parser.tags !== "given") return sentence;
  gold.words.forEach(({ lemma, upos, xpos, feats }, index) => {
    Object.assign(sentence.words[index], { lemma, upos, xpos, feats });
  });
  return sentence;
}

/** Running text is split only between paragraphs, so that no split reveals a sentence boundary. */
function splitIntoBatches(sentences: Sentence[], input: EvaluationInput): Sentence[][] {
  const batches: Sentence[][] = [];
  for (const sentence of sentences) {
    const batch = batches.at(-1);
    if (!batch || (batch.length >= BATCH_SIZE && (input !== "text" || startsParagraph(sentence)))) {
      batches.push([sentence]);
    } else batch.push(sentence);
  }
  return batches;
}

function startsParagraph({ comments }: Sentence): boolean {
  return comments.some((line) => /^#\s*new(par|doc)\b/.test(line));
}

/** Built from the tokens, because a `# text` comment may be absent or differ from them. */
function toRawText(sentences: Sentence[], input: "lines" | "text"): string {
  return sentences.map((sentence) => {
    const text = getSurfaceTokens(sentence)
      .map(({ text, misc }) => getSpacesAfter(misc) === "" ? text : `${text} `)
      .join("");
    if (input === "lines") return `${text}\n`;
    return startsParagraph(sentence) ? `\n\n${text}` : text;
  }).join("");
}
