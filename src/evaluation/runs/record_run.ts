import { type Parser, PARSER_TYPE, WORKERS_TYPE } from "../../parser/parser.ts";
import { OptionTypes, validateArgument, validateOptions } from "../../syntax/options.ts";
import { countWords, type Dataset, DATASET_TYPE } from "../../treebanks/dataset.ts";
import { collectProvenance } from "../collect_provenance.ts";
import { EVALUATION_INPUTS, parserSystem, type ParserSystemOptions } from "../systems.ts";
import { PROGRESS_SCHEMA, type ProgressOptions } from "./run.ts";
import { addRunSerializer } from "./run_format.ts";
import { createSavedRun, getRunRules, type Prediction, type SavedRun } from "./saved_run.ts";

/** Options for `recordRun`. */
export type RecordRunOptions = Omit<ParserSystemOptions, "name"> & ProgressOptions;

/**
 * Parses a dataset for `saveRun`, `compare` or `runSystem`. Unlike `parseDataset`, it uses several
 * threads and can start from raw text, but it does not keep the tagger's output for `reparse`.
 * @param parser The parser.
 * @param dataset The gold data.
 * @param options What the parser is given, the number of threads, and a progress callback.
 * @returns The run.
 */
export async function recordRun(
  parser: Parser,
  dataset: Dataset,
  options: RecordRunOptions = {},
): Promise<SavedRun> {
  validateArgument("recordRun", "parser", parser, PARSER_TYPE);
  validateArgument("recordRun", "dataset", dataset, DATASET_TYPE);
  validateOptions("recordRun", options, {
    ...PROGRESS_SCHEMA,
    input: OptionTypes.oneOf(EVALUATION_INPUTS),
    enhanced: OptionTypes.boolean,
    workers: WORKERS_TYPE,
  });
  const { onProgress, ...systemOptions } = options, { input = "words" } = options;
  const wordCount = countWords(dataset.treebanks.flatMap(({ sentences }) => sentences));
  let doneCount = 0;
  const analyses = await parserSystem(parser, systemOptions).analyse(dataset.treebanks, (size) => {
    doneCount += size;
    onProgress?.(`${parser.label} on ${dataset.name}: ${doneCount} of ${wordCount} words`);
  });
  const provenance = collectProvenance(parser, dataset.treebanks);
  const fields = { dataset, input, provenance, rules: getRunRules({ parser }) };
  return addRunSerializer(createSavedRun(fields, analyses as Prediction[][]));
}
