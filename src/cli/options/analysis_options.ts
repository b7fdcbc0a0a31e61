/** The options that `dph errors`, `dph ablate` and `dph compare` share, and their use. */
import { join } from "node:path";
import type { Command } from "commander";
import { selectSentences } from "../../evaluation/errors/select_sentences.ts";
import type { Provenance } from "../../evaluation/provenance.ts";
import { parseDataset, type Run } from "../../evaluation/runs/run.ts";
import type { AnyRun } from "../../evaluation/runs/saved_run.ts";
import { toCsv } from "../../formats/csv.ts";
import { writeFileAtomic } from "../../io/files.ts";
import { assertOutputIsNotInput } from "../../io/output_guard.ts";
import { listParserFiles } from "../../parser/load.ts";
import type { Parser } from "../../parser/parser.ts";
import { compileQuery } from "../../query/compile_query.ts";
import { listCorpusEntries, needsPrediction } from "../../query/corpus.ts";
import { InputError } from "../../syntax/input_error.ts";
import { type Dataset, thin } from "../../treebanks/dataset.ts";
import { formatLeftOut, readTreebanks } from "../../treebanks/read_treebanks.ts";
import { resolveDataPath } from "../../treebanks/treebank_names.ts";
import { startProgress } from "../progress.ts";
import { addDataOptions, type DataFlags } from "./data_options.ts";
import { addFormatOption, type FormatFlags } from "./format_options.ts";
import {
  addParserOptions,
  addWorkersOption,
  type ParserFlags,
  toLoadOptions,
} from "./parser_options.ts";
import { parsePositiveInteger } from "./value_parsers.ts";

/** The values of the options that `addAnalysisOptions` adds. */
export interface AnalysisFlags extends DataFlags, ParserFlags, FormatFlags {
  every?: number;
  where?: string;
  workers?: number;
  top?: number;
  csv?: string;
}

/** The content of one CSV file. With `columns`, a file that has no rows still has its header. */
export interface CsvFile {
  rows: readonly object[];
  columns?: readonly string[];
}

/** The columns of a file of changed sentences. */
export const CHANGED_COLUMNS = [
  "treebank",
  "sentence",
  "words",
  "fixed",
  "broken",
  "labelled",
  "before",
  "after",
];

const PROVENANCE_FILE = "provenance.json";

/**
 * Adds the options that select the data, the parser and the output.
 *
 * @param command The command.
 * @returns The same command.
 */
export function addAnalysisOptions(command: Command): Command {
  addDataOptions(command)
    .option("--every <n>", "use only every nth sentence", parsePositiveInteger)
    .option("--where <request>", "use only the sentences that match this Grew request");
  return addFormatOption(addWorkersOption(addParserOptions(command)))
    .option("--top <n>", "the maximum number of rows of each table", parsePositiveInteger)
    .option("--csv <directory>", "write all rows to CSV files in this directory");
}

/**
 * Refuses options that a saved run would make ineffective.
 *
 * @param command The command, after parsing.
 * @param allowedNames The options that may accompany `--run`, by attribute name.
 */
export function assertOnlyRunOptions(command: Command, allowedNames: readonly string[]): void {
  const ineffective = command.options.find((option) => {
    const name = option.attributeName();
    return command.getOptionValueSource(name) === "cli" && !["run", ...allowedNames].includes(name);
  });
  if (ineffective) {
    throw new InputError(`${ineffective.long} cannot be used with --run, which parses nothing`);
  }
}

/**
 * Runs work while its progress is shown on standard error.
 *
 * @param work Receives the `onProgress` callback.
 * @returns Its result.
 */
export function runWithProgress<Result>(
  work: (onProgress: (text: string) => void) => Promise<Result>,
): Promise<Result> {
  const progress = startProgress();
  return work(progress.update).finally(progress.done);
}

/**
 * Parses the data that the flags select.
 *
 * @param parser The parser.
 * @param flags The command's flags.
 * @returns The run. If `--where` tests only gold trees, the other sentences are not parsed.
 */
export function parseDatasetFromFlags(parser: Parser, flags: AnalysisFlags): Promise<Run> {
  return parseSelectedData(flags, (dataset, onProgress) => {
    reportLeftOut(dataset);
    return parseDataset(parser, dataset, { onProgress });
  });
}

/**
 * Reads the data, and applies `--every` and `--where` around a function that parses it.
 *
 * @param flags The command's flags.
 * @param parse Parses a dataset, and reports its progress.
 * @returns The run on the selected sentences.
 */
export async function parseSelectedData<Result extends AnyRun>(
  { data, split, every = 1, where }: Pick<AnalysisFlags, "data" | "split" | "every" | "where">,
  parse: (dataset: Dataset, onProgress: (text: string) => void) => Promise<Result>,
): Promise<Result> {
  const selectsAfterParsing = where !== undefined && needsPrediction(compileQuery(where));
  let dataset = thin(await readTreebanks(data, split), every);
  if (where !== undefined && !selectsAfterParsing) dataset = applyWhereOption(dataset, where);
  const run = await runWithProgress((onProgress) => parse(dataset, onProgress));
  return selectsAfterParsing ? applyWhereOption(run, where) : run;
}

/**
 * Names the skipped treebanks and files on standard error.
 *
 * @param dataset The data that was read.
 */
export function reportLeftOut(dataset: Dataset): void {
  for (const item of dataset.leftOut) console.error(`${formatLeftOut(item)}.`);
}

/**
 * Selects sentences, and reports their number on standard error.
 *
 * @param source A dataset or a run.
 * @param request The value of `--where`.
 * @returns The matching part of `source`.
 */
export function applyWhereOption<Source extends Dataset | AnyRun>(
  source: Source,
  request: string,
): Source {
  const subset = selectSentences(source, request);
  const [selectedCount, totalCount] = [subset, source].map((part) =>
    listCorpusEntries(part).length
  );
  console.error(`--where selects ${selectedCount} of ${totalCount} sentences.`);
  return subset;
}

/**
 * Refuses outputs that would overwrite the data, a sheet, a layer or the model.
 *
 * @param flags The command's flags.
 * @param csvNames The names, without extension, of the files that `--csv` may write.
 * @param otherPaths The command's further output and input paths.
 */
export async function assertSafeOutputs(
  flags: AnalysisFlags,
  csvNames: readonly string[],
  otherPaths: Partial<Record<"outputs" | "inputs", readonly (string | undefined)[]>> = {},
): Promise<void> {
  const { csv, data } = flags, { outputs = [], inputs = [] } = otherPaths;
  const fileNames = [...csvNames.map((name) => `${name}.csv`), PROVENANCE_FILE];
  await assertOutputIsNotInput(
    [...outputs, ...csv === undefined ? [] : fileNames.map((name) => join(csv, name))],
    [resolveDataPath(data), ...inputs, ...await listParserFiles(toLoadOptions(flags))],
  );
}

/**
 * Writes the files of `--csv`, and `provenance.json` beside them.
 *
 * @param directory The output directory.
 * @param files Each file's content by its name without extension. `undefined` is skipped.
 * @param provenance What produced the rows.
 */
export async function writeCsvFiles(
  directory: string,
  files: Record<string, CsvFile | undefined>,
  provenance: readonly Provenance[],
): Promise<void> {
  const writeOutput = async (name: string, content: string): Promise<void> => {
    await writeFileAtomic(join(directory, name), content);
    console.error(`Wrote ${join(directory, name)}`);
  };
  for (const [name, file] of Object.entries(files)) {
    if (file) await writeOutput(`${name}.csv`, toCsv(file.rows, file.columns));
  }
  await writeOutput(PROVENANCE_FILE, `${JSON.stringify(provenance, null, 2)}\n`);
}
