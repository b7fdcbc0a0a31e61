/** `dph errors` */
import { Command, Option } from "commander";
import {
  confusionTable,
  contrastTable,
  errorTable,
  marginTable,
  ruleTable,
  suggestionTable,
} from "../../display/tables/error_tables.ts";
import { gapTable } from "../../display/tables/gap_tables.ts";
import { loadBaseline } from "../../evaluation/baselines.ts";
import { analyseErrors } from "../../evaluation/errors/analyse_errors.ts";
import { confusions, GROUPING_LABELS } from "../../evaluation/errors/breakdown.ts";
import { contrast } from "../../evaluation/errors/contrast.ts";
import { findGaps } from "../../evaluation/errors/gaps.ts";
import { ruleUse } from "../../evaluation/errors/rule_use.ts";
import { loadRun, saveRun } from "../../evaluation/runs/run_files.ts";
import { type AnyRun, getRunProvenance } from "../../evaluation/runs/saved_run.ts";
import { roundScores } from "../../evaluation/summary.ts";
import { load } from "../../parser/load.ts";
import { InputError } from "../../syntax/input_error.ts";
import { formatChoices } from "../../syntax/nearest_name.ts";
import {
  addAnalysisOptions,
  type AnalysisFlags,
  applyWhereOption,
  assertOnlyRunOptions,
  assertSafeOutputs,
  parseDatasetFromFlags,
  runWithProgress,
  writeCsvFiles,
} from "../options/analysis_options.ts";
import { getExplicitDataPath, parseSystemValue, readSystems } from "../options/data_options.ts";
import { printTables } from "../options/format_options.ts";
import { toLoadOptions } from "../options/parser_options.ts";
import { collectCommaSeparated } from "../options/value_parsers.ts";

interface ErrorsFlags extends AnalysisFlags {
  by?: string[];
  baseline?: string;
  system?: string;
  gaps?: boolean;
  run?: string;
  save?: string;
}

type Field = keyof typeof GROUPING_LABELS;

const FIELDS = Object.keys(GROUPING_LABELS) as Field[];
const FIELD_FLAG_NAMES = FIELDS.map((field) => field.replace(/[A-Z]/g, "-$&").toLowerCase());
const CSV_NAMES = ["errors", "confusions", "rule_use", "suggestions", "contrast", "gaps"];
const SAVED_RUN_OPTIONS = "data where by baseline system gaps top format csv".split(" ");

/** @returns The `errors` command. */
export function createErrorsCommand(): Command {
  const command = new Command("errors").description(
    "Find the cause of each wrong arc, each rule's precision, and the rules that are missing",
  );
  return addAnalysisOptions(command)
    .option(
      "--by <fields>",
      `group by any of ${FIELD_FLAG_NAMES.join(", ")} (default: treebank,relation)`,
      collectCommaSeparated,
    )
    .addOption(
      new Option("--baseline <id>", "contrast with stored predictions, such as spacy_trf_ud")
        .conflicts("system"),
    )
    .option("--system <path>", "contrast with another parser's output on the gold words")
    .option("--gaps", "also score gaps against enhanced dependencies")
    .option("--save <file>", "store the run with the causes of its errors")
    .option("--run <file>", "analyse a stored run, without parsing")
    .action(runErrors);
}

async function runErrors(flags: ErrorsFlags, command: Command): Promise<void> {
  const { top, workers, baseline, system, save, csv } = flags;
  const fields = (flags.by ?? ["treebank", "relation"]).map(parseField);
  const inputs = [system && parseSystemValue(system).path, flags.run];
  await assertSafeOutputs(flags, CSV_NAMES, { outputs: [save], inputs });
  const [other] = baseline === undefined
    ? await readSystems(system === undefined ? [] : [system])
    : [await loadBaseline(baseline)];
  const run = await getRun(flags, command);
  const gaps = flags.gaps ? findGaps(run) : undefined, rules = ruleUse(run);
  const { arcs, errors, suggestions, diagnosis } = await runWithProgress((onProgress) =>
    analyseErrors(run, { workers, onProgress })
  );
  const contrastRows = other && await contrast(run, arcs, other);
  if (save !== undefined) await saveRun(save, run, { diagnosis });

  printTables([
    ...fields.map((by) => errorTable(arcs, by, { top })),
    ...errors.some(({ margin }) => margin !== undefined) ? [marginTable(arcs)] : [],
    confusionTable(arcs, { top }),
    ruleTable(rules, { top }),
    ...diagnosis ? [suggestionTable(suggestions, { top })] : [],
    ...(contrastRows ? fields : []).map((by) => {
      const title = `Right heads by ${GROUPING_LABELS[by].toLowerCase()}, beside ${other!.name}`;
      return contrastTable(contrastRows!, by, { top, title });
    }),
    ...gaps ? [gapTable(gaps)] : [],
  ], flags.format);
  if (csv === undefined) return;
  await writeCsvFiles(csv, {
    errors: { rows: errors, columns: Object.keys(arcs[0]) },
    confusions: {
      rows: confusions(arcs),
      columns: ["relation", "predictedRelation", "count", "rightHead"],
    },
    rule_use: { rows: rules.map(roundScores) },
    suggestions: diagnosis && {
      rows: suggestions.map((suggestion) => ({
        ...suggestion,
        near: suggestion.near.join(" "),
        sentences: suggestion.indices.map((index) => run.sentences[index].id).join(" "),
      })),
      columns: ["rule", "relation", "tags", "errors", "near", "sentences"],
    },
    contrast: contrastRows && {
      rows: contrastRows.filter(({ right }) => right !== "both"),
      columns: Object.keys(contrastRows[0]),
    },
    gaps: gaps && { rows: gaps },
  }, [getRunProvenance(run)]);
}

async function getRun(flags: ErrorsFlags, command: Command): Promise<AnyRun> {
  if (flags.run === undefined) {
    return parseDatasetFromFlags(await load(toLoadOptions(flags)), flags);
  }
  assertOnlyRunOptions(command, SAVED_RUN_OPTIONS);
  const run = await loadRun(flags.run, { data: getExplicitDataPath(command) });
  return flags.where === undefined ? run : applyWhereOption(run, flags.where);
}

function parseField(name: string): Field {
  const key = name.toLowerCase().replace(/[-_ ]/g, "");
  const field = FIELDS.find((candidate) => candidate.toLowerCase() === key);
  if (field) return field;
  throw new InputError(`cannot group by "${name}": ${formatChoices(name, FIELD_FLAG_NAMES)}`);
}
