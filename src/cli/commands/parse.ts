import { once } from "node:events";
import process from "node:process";
import { Command, Option } from "commander";
import { writeFileAtomic } from "../../io/files.ts";
import { assertOutputIsNotInput } from "../../io/output_guard.ts";
import { listParserFiles, load } from "../../parser/load.ts";
import type { OutputOptions, Parser } from "../../parser/parser.ts";
import type { Document } from "../../syntax/analysis.ts";
import { InputError } from "../../syntax/input_error.ts";
import type { Sentence } from "../../syntax/sentence.ts";
import { type InputFlags, InputReader } from "../input_reader.ts";
import {
  addConstraintOptions,
  type ConstraintFlags,
  hasConstraints,
  parseWithConstraints,
  tagSingleSentence,
} from "../options/constraint_options.ts";
import { addInputOptions } from "../options/input_options.ts";
import {
  addParserOptions,
  addWorkersOption,
  type ParserFlags,
  toLoadOptions,
} from "../options/parser_options.ts";
import { parsePositiveInteger } from "../options/value_parsers.ts";
import { OUTPUT_FORMATS } from "../output_formats.ts";
import { startProgress } from "../progress.ts";

interface ParseFlags extends ParserFlags, InputFlags, ConstraintFlags, OutputOptions {
  format?: string;
  output?: string;
  nBest?: number;
  workers?: number;
}

/** @returns The `dph parse` command. */
export function createParseCommand(): Command {
  const command = new Command("parse").description("parse files, --text or standard input");
  addInputOptions(command)
    .addOption(
      new Option(
        "--format <format>",
        "the output format (default: tree on a terminal, else conllu)",
      )
        .choices(Object.keys(OUTPUT_FORMATS)),
    )
    .option("--enhanced", "fill DEPS with enhanced dependencies (conllu and json formats)")
    .option("--traces", "add function tags and empty elements to Penn trees (ptb and json formats)")
    .option("-o, --output <file>", "write to this file atomically");
  addParserOptions(command)
    .option(
      "--n-best <k>",
      "up to this many analyses a sentence, best first",
      parsePositiveInteger,
    );
  addConstraintOptions(command);
  return addWorkersOption(command).action(runParse);
}

async function runParse(files: string[], flags: ParseFlags): Promise<void> {
  const { output } = flags, input = new InputReader(files, flags);
  const isTerminal = output === undefined && process.stdout.isTTY;
  const formatDocuments = OUTPUT_FORMATS[selectFormat(flags, isTerminal)];
  const loadOptions = toLoadOptions(flags);
  if (output !== undefined) {
    await assertOutputIsNotInput(output, [...input.paths, ...await listParserFiles(loadOptions)]);
  }
  const documents = parseInput(await load(loadOptions), input, flags);
  const chunks = formatDocuments(isTerminal ? documents : reportProgress(documents));
  await (output === undefined ? writeToStdout(chunks) : writeFileAtomic(output, chunks));
  const keepsTags = flags.tags === "given";
  const losses = input.describeLosses({ keepsTags, writesDeps: flags.enhanced });
  if (losses) console.error(`dph: note: ${losses}`);
}

/** The default format is one that shows `--enhanced` and `--traces`, and any other is refused. */
function selectFormat({ format, enhanced, traces }: ParseFlags, isTerminal: boolean): string {
  const plainDefault = isTerminal ? "tree" : "conllu";
  format ??= enhanced && traces ? "json" : enhanced ? "conllu" : traces ? "ptb" : plainDefault;
  if (enhanced && format !== "conllu" && format !== "json") {
    throw new InputError(`--format ${format} has no DEPS: --enhanced needs conllu or json`);
  }
  if (traces && format !== "ptb" && format !== "json") {
    throw new InputError(`--format ${format} shows no traces: --traces needs ptb or json`);
  }
  return format;
}

async function* parseInput(
  parser: Parser,
  input: AsyncIterable<Sentence[]>,
  flags: ParseFlags,
): AsyncGenerator<Document> {
  const { nBest = 1, workers, enhanced, traces } = flags;
  if (hasConstraints(flags)) {
    const sentence = parseWithConstraints(parser, await tagSingleSentence(parser, input), flags);
    yield { text: sentence.text, sentences: [sentence] };
  } else {
    // A document stays in memory until it is complete, with `nBest` analyses of each sentence.
    yield* parser.pipe(nBest > 1 ? splitBatches(input) : input, {
      nBest,
      workers,
      enhanced,
      traces,
    });
  }
}

async function* splitBatches(batches: AsyncIterable<Sentence[]>): AsyncGenerator<Sentence[]> {
  for await (const sentences of batches) yield* sentences.map((sentence) => [sentence]);
}

async function* reportProgress(documents: AsyncIterable<Document>): AsyncGenerator<Document> {
  const progress = startProgress();
  let wordCount = 0;
  try {
    for await (const document of documents) {
      yield document;
      for (const sentence of document.sentences) wordCount += sentence.words.length;
      progress.update(`parsed ${wordCount.toLocaleString("en")} words`);
    }
  } finally {
    progress.done();
  }
}

async function writeToStdout(chunks: AsyncIterable<string>): Promise<void> {
  for await (const chunk of chunks) {
    if (!process.stdout.write(chunk)) await once(process.stdout, "drain");
  }
}
