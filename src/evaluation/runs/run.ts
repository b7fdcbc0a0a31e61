/** A parser's analyses of gold sentences, kept with the tagger's output so that edits are cheap. */
import type { Rule } from "../../grammar/rule.ts";
import type { Row } from "../../grammar/sheets/sheets.ts";
import { LAYER_SOURCES_TYPE, type LayerSource, resolveLayers } from "../../parser/load.ts";
import { type Parser, PARSER_TYPE, type TaggedSentence } from "../../parser/parser.ts";
import { PARSER_CHANGES_SCHEMA, type ParserChanges } from "../../parser/parser_changes.ts";
import type { ParsedSentence } from "../../syntax/analysis.ts";
import { yieldToEventLoop } from "../../syntax/event_loop.ts";
import { InputError } from "../../syntax/input_error.ts";
import {
  type OptionSchema,
  type OptionType,
  OptionTypes,
  validateArgument,
  validateOptions,
} from "../../syntax/options.ts";
import { type Dataset, DATASET_TYPE } from "../../treebanks/dataset.ts";
import { toParserInput } from "../systems.ts";
import { addRunSerializer } from "./run_format.ts";
import { listGoldEntries, type RecordedSentence } from "./saved_run.ts";

/** One gold sentence with its analysis, and what is needed to parse it again. */
export interface RunSentence extends RecordedSentence {
  tagged: TaggedSentence;
  parsed: ParsedSentence;
  /** The indices of the rules that made an edge in its chart, or widened its search. */
  fired: ReadonlySet<number>;
}

/** One parser on one dataset, from the gold words. */
export interface Run {
  dataset: Dataset;
  parser: Parser;
  sentences: RunSentence[];
}

/** An edit of a parser whose layers have been read. */
export interface ResolvedEdit extends ParserChanges {
  /** Leaves out the rules whose row passes this test. */
  where?: (rule: Row<"rules">) => unknown;
}

/** An edit of a parser. */
export interface Edit extends Omit<ResolvedEdit, "layer"> {
  /** One layer or several, each as rows or as the path of a sheet or directory. */
  layer?: LayerSource | readonly LayerSource[];
}

/** The options of a slow function. */
export interface ProgressOptions {
  /** Called with a line of text as the work proceeds. */
  onProgress?: (text: string) => void;
}

/** The type of a `run` argument that must be able to parse again. */
export const RUN_TYPE: OptionType = {
  expected: "a run from `await parseDataset(parser, dataset)` (a saved run has no parser)",
  accepts: (value) => PARSER_TYPE.accepts((value as Run | undefined)?.parser),
};
/** The keys of an `Edit`. */
export const EDIT_SCHEMA: OptionSchema<Edit> = {
  ...PARSER_CHANGES_SCHEMA,
  layer: LAYER_SOURCES_TYPE,
  where: OptionTypes.function,
};
/** The keys of `ProgressOptions`. */
export const PROGRESS_SCHEMA: OptionSchema<ProgressOptions> = { onProgress: OptionTypes.function };

/** Enough sentences of each length to fill the tagger's batches. */
const TAGGING_BATCH_SIZE = 2000;
const PROGRESS_INTERVAL_MS = 200;

/**
 * Tags and parses the gold words of a dataset.
 * @param parser The parser.
 * @param dataset The gold data.
 * @param options A progress callback.
 * @returns The run. `JSON.stringify` gives the content that `saveRun` stores.
 */
export async function parseDataset(
  parser: Parser,
  dataset: Dataset,
  options: ProgressOptions = {},
): Promise<Run> {
  validateArgument("parseDataset", "parser", parser, PARSER_TYPE);
  validateArgument("parseDataset", "dataset", dataset, DATASET_TYPE);
  validateOptions("parseDataset", options, PROGRESS_SCHEMA);
  const { onProgress } = options, entries = listGoldEntries(dataset);
  const tagged: TaggedSentence[] = [];
  while (tagged.length < entries.length) {
    onProgress?.(`Tagging: ${tagged.length} of ${entries.length} sentences`);
    const batch = entries.slice(tagged.length, tagged.length + TAGGING_BATCH_SIZE);
    tagged.push(...await parser.tag(batch.map(({ gold }) => toParserInput(gold, parser))));
  }
  const sentences = await mapWithProgress(
    entries,
    (entry, i) => parseRunSentence(parser, { ...entry, tagged: tagged[i] }),
    (doneCount) => onProgress?.(`Parsing: ${doneCount} of ${entries.length} sentences`),
  );
  return addRunSerializer({ dataset, parser, sentences });
}

/**
 * Parses a run's sentences with an edited parser. The tagger does not run again.
 * @param run A run from `parseDataset` or `reparse`.
 * @param edit The changes to its parser.
 * @param options A progress callback.
 * @returns The run that the edited parser would give.
 */
export async function reparse(run: Run, edit: Edit, options: ProgressOptions = {}): Promise<Run> {
  validateArgument("reparse", "run", run, RUN_TYPE);
  validateOptions("reparse", options, PROGRESS_SCHEMA);
  const { parser, affects } = applyEdit(run.parser, await resolveEdit(edit, "reparse"));
  return reparseWith(run, parser, { ...options, affects });
}

/**
 * Parses a run's sentences with another parser that has the same model.
 * @param run The run.
 * @param parser The other parser.
 * @param options A progress callback, and a test for the sentences to parse (by default, all).
 * @returns The other parser's run.
 */
export async function reparseWith(
  run: Run,
  parser: Parser,
  { onProgress, affects = () => true }: ProgressOptions & {
    affects?: (sentence: RunSentence) => boolean;
  } = {},
): Promise<Run> {
  const sentences = await mapWithProgress(
    run.sentences,
    (sentence) => affects(sentence) ? parseRunSentence(parser, sentence) : sentence,
    (doneCount) => onProgress?.(`Parsing: ${doneCount} of ${run.sentences.length} sentences`),
  );
  return addRunSerializer({ dataset: run.dataset, parser, sentences });
}

/**
 * Validates an edit, and reads the layers that it gives as paths.
 * @param edit The edit as the user passed it.
 * @param caller The name of the public function, for error messages.
 * @returns The edit for `applyEdit`.
 */
export async function resolveEdit(edit: Edit, caller: string): Promise<ResolvedEdit> {
  validateArgument(caller, "edit", edit, OptionTypes.object);
  validateOptions(caller, edit, EDIT_SCHEMA);
  const { layer, ...rest } = edit;
  return layer === undefined ? rest : { ...rest, layer: await resolveLayers(layer) };
}

/**
 * Applies an edit to a parser.
 * @param original The parser.
 * @param edit The edit.
 * @returns The edited parser, and a test for the sentences that it may parse differently. If the
 * edit only removes rules, `removed` lists them, and the test is whether one of them fired.
 */
export function applyEdit(
  original: Parser,
  { where, ...changes }: ResolvedEdit,
): { parser: Parser; removed?: Rule[]; affects(sentence: RunSentence): boolean } {
  let parser = Object.keys(changes).length > 0 ? original.with(changes) : original;
  if (where) {
    const rows = parser.setup.sheets.rules.filter((row) => where(row));
    if (rows.length === 0) {
      throw new InputError(`the edit's \`where\` selects no rule, so it changes nothing: ${where}`);
    }
    parser = parser.with({ without: rows.map((row) => row.id!) });
  }
  const onlyRemovesRules = Object.entries(changes).every(([key, value]) =>
    key === "without" || value === undefined || (Array.isArray(value) && value.length === 0)
  );
  if (!onlyRemovesRules) return { parser, affects: () => true };
  const keptIds = new Set(parser.engine.grammar.activeRules.map((rule) => rule.id));
  const removed = original.engine.grammar.activeRules.filter((rule) => !keptIds.has(rule.id));
  return { parser, removed, affects: ({ fired }) => removed.some(({ index }) => fired.has(index)) };
}

/**
 * Maps a slow function. It yields to the event loop at intervals, so that a notebook can update.
 * @param items The inputs.
 * @param mapItem The function.
 * @param onProgress Called at each interval with the number of items done.
 * @returns The results, in order.
 */
export async function mapWithProgress<T, U>(
  items: readonly T[],
  mapItem: (item: T, index: number) => U,
  onProgress?: (doneCount: number) => void,
): Promise<U[]> {
  const results: U[] = [];
  let nextYieldTime = performance.now() + PROGRESS_INTERVAL_MS;
  for (const item of items) {
    results.push(mapItem(item, results.length));
    if (performance.now() < nextYieldTime) continue;
    onProgress?.(results.length);
    await yieldToEventLoop();
    nextYieldTime = performance.now() + PROGRESS_INTERVAL_MS;
  }
  return results;
}

function parseRunSentence(
  parser: Parser,
  sentence: Omit<RunSentence, "parsed" | "fired">,
): RunSentence {
  const fired = new Set<number>();
  return { ...sentence, parsed: parser.analyse(sentence.tagged, { firedRules: fired }), fired };
}
