import { Command, Option } from "commander";
import { changedTable, changeTable } from "../../display/tables/change_tables.ts";
import { comparisonTable, differenceTable } from "../../display/tables/score_tables.ts";
import { evaluate } from "../../evaluation/evaluate.ts";
import { assertSameGoldData, compare, comparisonRow } from "../../evaluation/runs/compare.ts";
import { recordRun } from "../../evaluation/runs/record_run.ts";
import { reparseWith } from "../../evaluation/runs/run.ts";
import { loadRuns } from "../../evaluation/runs/run_files.ts";
import { type AnyRun, runSystem, type SavedRun } from "../../evaluation/runs/saved_run.ts";
import { listParserFiles, load, type LoadOptions } from "../../parser/load.ts";
import { PROFILE_NAMES, type ProfileName } from "../../parser/profiles.ts";
import { InputError } from "../../syntax/input_error.ts";
import {
  addAnalysisOptions,
  type AnalysisFlags,
  applyWhereOption,
  assertSafeOutputs,
  CHANGED_COLUMNS,
  parseDatasetFromFlags,
  parseSelectedData,
  reportLeftOut,
  runWithProgress,
  writeCsvFiles,
} from "../options/analysis_options.ts";
import { getExplicitDataPath } from "../options/data_options.ts";
import { printTables } from "../options/format_options.ts";
import { toLoadOptions } from "../options/parser_options.ts";
import { collectCommaSeparated, collectRepeated } from "../options/value_parsers.ts";

interface Flags extends AnalysisFlags {
  toLayer?: string[];
  toWithout?: string[];
  toProfile?: ProfileName;
  toModel?: string;
  runs?: string[];
}

const CSV_NAMES = ["comparison", "changed"];
/** The options that have an effect on saved runs. */
const SAVED_RUN_OPTIONS = ["data", "where", "top", "format", "csv"];

/** @returns `dph compare`. */
export function createCompareCommand(): Command {
  const command = new Command("compare")
    .description(
      "Compare two grammars, or two saved runs: the change in scores, and the changed sentences",
    )
    .argument("[rules]", "the second grammar: a directory of sheets, or a rules sheet")
    .option(
      "--to-layer <path>",
      "apply a layer to the second grammar (repeatable)",
      collectRepeated,
    )
    .option(
      "--to-without <names>",
      "leave rule ids or groups out of the second",
      collectCommaSeparated,
    )
    .addOption(
      new Option("--to-profile <name>", "the second parser's profile").choices(PROFILE_NAMES),
    )
    .option("--to-model <file>", "the second parser's model");
  const parsingOptions = addAnalysisOptions(command).options.map((option) => option.attributeName())
    .filter((name) => !SAVED_RUN_OPTIONS.includes(name));
  return command.addOption(
    new Option("--runs <files...>", "compare two saved runs, with no parsing").conflicts(
      parsingOptions,
    ),
  ).action(runCompare);
}

async function runCompare(
  rules: string | undefined,
  flags: Flags,
  command: Command,
): Promise<void> {
  if (flags.runs) {
    if (flags.runs.length !== 2 || rules !== undefined) {
      const received = [...rules === undefined ? [] : [rules], ...flags.runs].join(", ");
      throw new InputError(`--runs takes two saved runs and no grammar: received ${received}`);
    }
    await assertSafeOutputs(flags, CSV_NAMES, { inputs: flags.runs });
    const [before, after] = await loadRuns(flags.runs, { data: getExplicitDataPath(command) });
    assertSameGoldData(before, after);
    if (before.input !== "words" || after.input !== "words") {
      return compareRawTextRuns([before, after], flags);
    }
    const name = `${flags.runs[1]} against ${flags.runs[0]}`;
    if (flags.where === undefined) return printComparison(before, after, name, flags);
    const subset = applyWhereOption(before, flags.where);
    const selected = new Set(subset.sentences.map(({ gold }) => gold));
    const sentences = after.sentences.filter((_, i) => selected.has(before.sentences[i].gold));
    return printComparison(subset, { ...after, dataset: subset.dataset, sentences }, name, flags);
  }

  const { toLayer = [], toWithout = [], toProfile, toModel } = flags;
  if (!rules && !toProfile && !toModel && toLayer.length + toWithout.length === 0) {
    throw new InputError(
      "nothing to compare: name a second grammar, or give --to-layer, --to-without, " +
        "--to-profile, --to-model or --runs",
    );
  }
  const firstOptions = toLoadOptions(flags);
  const secondOptions: LoadOptions = {
    ...firstOptions,
    profile: toProfile ?? firstOptions.profile,
    rules: rules ?? firstOptions.rules,
    model: toModel ?? firstOptions.model,
    layers: [...firstOptions.layers ?? [], ...toLayer],
    without: [...firstOptions.without ?? [], ...toWithout],
  };
  await assertSafeOutputs(flags, CSV_NAMES, { inputs: await listParserFiles(secondOptions) });
  const first = await load(firstOptions), second = await load(secondOptions);
  const { workers } = flags;
  // On one thread it is fastest to tag once, which needs the same model in both parsers.
  if ((workers ?? 1) === 1 && !toProfile && !toModel) {
    const before = await parseDatasetFromFlags(first, flags);
    const after = await runWithProgress((onProgress) =>
      reparseWith(before, second, { onProgress })
    );
    return printComparison(before, after, second.label, flags);
  }
  const before = await parseSelectedData(flags, (dataset, onProgress) => {
    reportLeftOut(dataset);
    return recordRun(first, dataset, { workers, onProgress });
  });
  const after = await runWithProgress((onProgress) =>
    recordRun(second, before.dataset, { workers, onProgress })
  );
  return printComparison(before, after, second.label, flags);
}

async function printComparison(
  before: AnyRun,
  after: AnyRun,
  name: string,
  flags: Flags,
): Promise<void> {
  const comparison = compare(before, after, name), { changed, provenance } = comparison;
  const changedTables = changed.length > 0 ? [changedTable(comparison, { top: flags.top })] : [];
  printTables([changeTable(comparison), ...changedTables], flags.format);
  if (flags.csv === undefined) return;
  const files = {
    comparison: { rows: [comparisonRow(comparison)] },
    changed: { rows: changed, columns: CHANGED_COLUMNS },
  };
  await writeCsvFiles(flags.csv, files, provenance);
}

/** Sentences from raw text do not pair up, so only the scores are compared. */
async function compareRawTextRuns(runs: SavedRun[], flags: Flags): Promise<void> {
  if (flags.where !== undefined || flags.csv !== undefined) {
    throw new InputError("--where and --csv need runs from gold words, and one is from raw text");
  }
  // The second run goes first, so that a difference is positive if it is better.
  const systems = [1, 0].map((index) => runSystem(runs[index], flags.runs![index]));
  const evaluation = await evaluate(runs[0].dataset, systems);
  const tables = (["uas", "las"] as const)
    .flatMap((
      metric,
    ) => [comparisonTable(evaluation, metric), differenceTable(evaluation, metric)]);
  printTables(tables, flags.format);
}
