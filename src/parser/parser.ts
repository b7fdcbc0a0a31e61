import type { Engine } from "../chart/engine.ts";
import type { AnalysisRecord } from "../chart/record.ts";
import type { Backend } from "../model/backends.ts";
import type { ModelFiles, ModelScores, Tagger } from "../model/tagger.ts";
import { findConstrainedReadings } from "../search/constrained_readings.ts";
import type { SearchOptions } from "../search/search.ts";
import { validateConstraints } from "../search/validate_constraints.ts";
import type { Constraints, Document, ParsedSentence } from "../syntax/analysis.ts";
import { InputError } from "../syntax/input_error.ts";
import {
  type OptionSchema,
  type OptionType,
  OptionTypes,
  validateArgument,
  validateOptions,
} from "../syntax/options.ts";
import type { Sentence, Word } from "../syntax/sentence.ts";
import { Analyser, type AnalyserInput, type ParserSetup } from "./analyser.ts";
import { reportSheetMistakes } from "./grammar_checks.ts";
import { copyGivenTags, type TagSource } from "./given_tags.ts";
import { type Input, INPUT_FORMATS, type InputFormat, readInput } from "./inputs.ts";
import type { ParseWorkerPool, ParseWorkers } from "./parse_workers.ts";
import { AnalysedSentence, createDocument } from "./parsed_sentence.ts";
import {
  applyChanges,
  describeChanges,
  PARSER_CHANGES_SCHEMA,
  type ParserChanges,
} from "./parser_changes.ts";
import { pipeDocuments } from "./pipe.ts";
import type { ProfileName } from "./profiles.ts";

export { type Mechanism, MECHANISMS, type ParserChanges } from "./parser_changes.ts";

/** Further annotation of each analysis. */
export interface OutputOptions {
  /** Fills each word's `deps` with enhanced dependencies. */
  enhanced?: boolean;
  /** Adds function tags and co-indexed empty elements to `constituency`. */
  traces?: boolean;
}

/** Options for `Parser.parse`. */
export interface ParseOptions extends OutputOptions {
  /** How to read a text. The default is `text`. */
  input?: InputFormat;
  /** How many analyses of each sentence to find. The further ones are its `alternatives`. */
  nBest?: number;
}

/** Options for `Parser.pipe`. */
export interface PipeOptions extends ParseOptions {
  /** How many threads may parse, this one included. The output is the same for any number. */
  workers?: number;
}

/** A sentence with its model's scores, which any grammar can then parse. */
export interface TaggedSentence {
  sentence: Sentence;
  /** The scores of each part. Only a sentence over the length limit has more than one part. */
  scores: ModelScores[];
}

/** What a parser shares with the parsers that `with` derives from it. */
export interface ParserComponents {
  /** A parser that reads no output of a model has none: see `needsModel`. */
  tagger?: Tagger;
  /** The files that `tagger` was loaded from. */
  modelFiles?: ModelFiles;
  /** Fills in lemmas and features. */
  morphology(words: Word[]): void;
  /** Without this, as in a browser, `pipe` uses one thread. */
  workers?: ParseWorkers;
  /** Called before each batch of sentences. */
  limitHeapGrowth?(): void;
}

/** Where a parser came from, for labels and saved runs. */
export interface ParserProvenance {
  profile?: ProfileName;
  /** The path of the ONNX file, if the parser has a model. */
  modelPath?: string;
  backend?: Backend;
  tags?: TagSource;
  /** One phrase for each difference from the profile, in order, such as `without gap`. */
  edits: readonly string[];
}

/** The valid values of `nBest`. */
export const N_BEST_TYPE: OptionType = OptionTypes.integer(1, 1000);
/** The valid values of `workers`. */
export const WORKERS_TYPE: OptionType = OptionTypes.integer(1);
/** The type of a parameter that takes a parser. */
export const PARSER_TYPE: OptionType = {
  expected: "a parser from `await load()`",
  accepts: (value) => value instanceof Parser,
};
/** The type of a parameter that takes a tagged sentence. */
export const TAGGED_SENTENCE_TYPE: OptionType = {
  expected: "one item of `await parser.tag(text)`",
  accepts: (value) => Array.isArray((value as TaggedSentence | undefined)?.scores),
};

const TAG_SCHEMA = { input: OptionTypes.oneOf(INPUT_FORMATS) };
const RESULT_SCHEMA = {
  nBest: N_BEST_TYPE,
  enhanced: OptionTypes.boolean,
  traces: OptionTypes.boolean,
};
const PARSE_SCHEMA: OptionSchema<ParseOptions> = { ...TAG_SCHEMA, ...RESULT_SCHEMA };
const PIPE_SCHEMA: OptionSchema<PipeOptions> = { ...PARSE_SCHEMA, workers: WORKERS_TYPE };
const ANALYSE_SCHEMA: OptionSchema<SearchOptions & OutputOptions> = {
  ...RESULT_SCHEMA,
  firedRules: { expected: "a Set", accepts: (value) => value instanceof Set },
  disabledRules: { expected: "a Uint8Array", accepts: (value) => value instanceof Uint8Array },
};
const ITERABLE_TYPE: OptionType = {
  expected: "an iterable of texts (use `parse` for one text)",
  accepts: (value) =>
    value instanceof Object && (Symbol.iterator in value || Symbol.asyncIterator in value),
};

/** A grammar with a model. It is immutable: `with` derives another. */
export class Parser {
  readonly #components: ParserComponents;
  readonly #analyser: Analyser;
  /** Shared by all of this parser's pipes, so that abandoned ones do not add up. */
  #workerPool: ParseWorkerPool | undefined;
  #activePipeCount = 0;

  constructor(
    components: ParserComponents,
    readonly setup: ParserSetup,
    readonly provenance: ParserProvenance = { edits: [] },
  ) {
    this.#components = components;
    this.#analyser = new Analyser(components.tagger, setup);
  }

  /** The compiled grammar with the model's labels and the settings. */
  get engine(): Engine {
    return this.#analyser.engine;
  }

  /** The content of the model's files when they were loaded, if the parser has a model. */
  get modelFiles(): ModelFiles | undefined {
    return this.#components.modelFiles;
  }

  /** Where the tags come from: the model, or the UPOS and XPOS of the input. */
  get tags(): TagSource {
    return this.setup.tags ?? "predicted";
  }

  /** The profile and every edit, such as `DPH default (layer mine.csv; without gap)`. */
  get label(): string {
    const { profile, edits } = this.provenance;
    return `DPH${profile ? ` ${profile}` : ""}${edits.length > 0 ? ` (${edits.join("; ")})` : ""}`;
  }

  /**
   * Parses one input.
   *
   * @param input A text, or sentences that are already split.
   * @param options The input format, the number of analyses, and further annotation.
   * @returns The text with its parsed sentences.
   */
  async parse(input: Input, options: ParseOptions = {}): Promise<Document> {
    this.#validateOptions("parse", options, PARSE_SCHEMA);
    const { text, sentences } = readInput(input, options.input);
    const records = await this.#analyse(sentences, options.nBest);
    const parsed = sentences.map((sentence, i) =>
      this.#buildSentence(sentence, records[i], options)
    );
    return createDocument(text, parsed);
  }

  /**
   * Parses many inputs in batches, on several threads. It reads only a little ahead of its consumer.
   *
   * @param inputs Texts, or lists of sentences.
   * @param options The options of `parse`, and the number of threads.
   * @returns One document for each input, in order.
   */
  pipe(
    inputs: Iterable<Input> | AsyncIterable<Input>,
    options: PipeOptions = {},
  ): AsyncGenerator<Document> {
    validateArgument("pipe", "inputs", inputs, ITERABLE_TYPE);
    this.#validateOptions("pipe", options, PIPE_SCHEMA);
    return this.#pipe(inputs, options);
  }

  /**
   * Runs the model alone. Keep the result to parse the same text with many grammars.
   *
   * @param input A text, or sentences that are already split.
   * @param options The input format.
   * @returns Each sentence with its scores.
   */
  async tag(input: Input, options: Pick<ParseOptions, "input"> = {}): Promise<TaggedSentence[]> {
    validateOptions("tag", options, TAG_SCHEMA);
    const { sentences } = readInput(input, options.input);
    const inputs = this.#analyser.toInputs(sentences);
    const scores = await this.#analyser.score(this.#components.tagger, inputs);
    return sentences.map((sentence, i) => ({ sentence, scores: scores[i] }));
  }

  /**
   * Parses a tagged sentence.
   *
   * @param tagged One item of the result of `tag`.
   * @param options The number of analyses, and further annotation.
   * @returns The best analysis, with the others as its `alternatives`.
   */
  analyse(tagged: TaggedSentence, options: SearchOptions & OutputOptions = {}): ParsedSentence {
    validateArgument("analyse", "tagged", tagged, TAGGED_SENTENCE_TYPE);
    this.#validateOptions("analyse", options, ANALYSE_SCHEMA);
    const records = this.#analyser.search(tagged.scores, options);
    return this.#buildSentence(tagged.sentence, records, options);
  }

  /**
   * Parses a tagged sentence under constraints.
   *
   * @param tagged One item of the result of `tag`.
   * @param constraints The tags, arcs and brackets that the analysis must contain.
   * @param options The number of analyses, and further annotation.
   * @returns The best complete parse that satisfies them, or `undefined` if the grammar has none.
   * @throws {InputError} If the search reached its limit before it could decide.
   */
  analyseWithin(
    tagged: TaggedSentence,
    constraints: Constraints,
    options: Omit<ParseOptions, "input"> = {},
  ): ParsedSentence | undefined {
    validateArgument("analyseWithin", "tagged", tagged, TAGGED_SENTENCE_TYPE);
    this.#validateOptions("analyseWithin", options, RESULT_SCHEMA);
    validateConstraints(constraints, tagged, this.engine);
    const [best, ...alternatives] = findConstrainedReadings(
      this.engine,
      this.#analyser.adaptScores(tagged.scores[0]),
      constraints,
      options.nBest ?? 1,
      (record) => this.#buildSentence(tagged.sentence, [record], options),
    );
    best?.alternatives.push(...alternatives);
    return best;
  }

  /**
   * Derives a parser with the same model and a changed grammar.
   *
   * @param changes Sheets to replace, rows to apply, and rules or mechanisms to leave out.
   * @returns The new parser.
   */
  with(changes: ParserChanges): Parser {
    if (typeof changes?.layer === "string") {
      throw new InputError(
        `with: \`layer\` must be rows, because \`with\` reads no file: received "${changes.layer}". ` +
          "Pass a path to load({ layers }), or rows from parseLayer(text, file)",
        undefined,
        { code: "invalid-option", value: "layer" },
      );
    }
    validateArgument("with", "changes", changes, OptionTypes.object);
    validateOptions("with", changes, PARSER_CHANGES_SCHEMA);
    const derived = new Parser(this.#components, applyChanges(this.setup, changes), {
      ...this.provenance,
      edits: [...this.provenance.edits, ...describeChanges(changes)],
    });
    reportSheetMistakes(derived, this);
    return derived;
  }

  #validateOptions(
    caller: string,
    options: OutputOptions,
    schema: Record<string, OptionType>,
  ): void {
    validateOptions(caller, options, schema);
    for (const name of ["enhanced", "traces"] as const) {
      if (!options[name] || this.setup.sheets[name]?.length) continue;
      const reason = `the \`${name}\` option needs ${name}.csv beside the rules, ` +
        "and this grammar has none";
      throw new InputError(reason, undefined, { code: "invalid-option", value: name });
    }
  }

  async *#pipe(
    inputs: Iterable<Input> | AsyncIterable<Input>,
    options: PipeOptions,
  ): AsyncGenerator<Document> {
    const { input: format, nBest = 1, workers: threadCount } = options;
    const { workers } = this.#components;
    const workerCount = workers?.getWorkerCount(threadCount) ?? 0;
    const pool = workerCount > 0 ? this.#workerPool ??= workers!.createPool(this.setup) : undefined;
    if (pool) this.#activePipeCount++;
    try {
      yield* pipeDocuments(inputs, {
        nBest,
        readInput: (input) => readInput(input, format),
        analyse: (sentences) => this.#analyse(sentences, nBest),
        buildSentence: (sentence, records) => this.#buildSentence(sentence, records, options),
        workerCount,
        startWorkers: () => pool?.start(workerCount),
        tryAnalyseOnWorker: (sentences, maxPendingJobs) =>
          pool?.tryRun({ sentences: this.#prepareBatch(sentences), nBest }, maxPendingJobs),
      });
    } finally {
      if (pool && --this.#activePipeCount === 0) await pool.stop();
    }
  }

  async #analyse(sentences: readonly Sentence[], nBest = 1): Promise<AnalysisRecord[][]> {
    const inputs = this.#prepareBatch(sentences);
    return await this.#analyser.analyse(this.#components.tagger, inputs, nBest);
  }

  #prepareBatch(sentences: readonly Sentence[]): AnalyserInput[] {
    this.#components.limitHeapGrowth?.();
    return this.#analyser.toInputs(sentences);
  }

  #buildSentence(
    sentence: Sentence,
    records: AnalysisRecord[],
    options: OutputOptions,
  ): ParsedSentence {
    const best = new AnalysedSentence(this.engine, sentence, records[0], options.traces);
    this.#components.morphology(best.words);
    if (this.tags === "given") copyGivenTags(sentence.words, best.words);
    if (options.enhanced) best.fillEnhancedDependencies();
    for (let i = 1; i < records.length; i++) {
      best.alternatives.push(this.#buildSentence(sentence, [records[i]], options));
    }
    return best;
  }
}
