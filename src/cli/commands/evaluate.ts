import { Command, InvalidArgumentError, Option } from "commander";
import {
  bracketTable,
  comparisonTable,
  differenceTable,
  relationTable,
  systemTable,
} from "../../display/tables/score_tables.ts";
import { baselineIds, loadBaseline } from "../../evaluation/baselines.ts";
import { evaluate, evaluateBrackets } from "../../evaluation/evaluate.ts";
import { parseKeyedTrees } from "../../evaluation/metrics/brackets.ts";
import { type Metric, METRICS } from "../../evaluation/metrics/score.ts";
import { NO_GRAMMAR_ID, noGrammarSystem } from "../../evaluation/no_grammar_system.ts";
import { recordRun } from "../../evaluation/runs/record_run.ts";
import { loadRun, saveRun } from "../../evaluation/runs/run_files.ts";
import { runSystem } from "../../evaluation/runs/saved_run.ts";
import { summarizeEvaluation } from "../../evaluation/summary.ts";
import { EVALUATION_INPUTS, type EvaluationInput, type System } from "../../evaluation/systems.ts";
import { readText } from "../../io/files.ts";
import { assertOutputIsNotInput } from "../../io/output_guard.ts";
import { listParserFiles, load } from "../../parser/load.ts";
import type { Parser } from "../../parser/parser.ts";
import { InputError } from "../../syntax/input_error.ts";
import { formatChoices } from "../../syntax/nearest_name.ts";
import { resolveDataPath } from "../../treebanks/treebank_names.ts";
import {
  applyWhereOption,
  parseSelectedData,
  runWithProgress,
} from "../options/analysis_options.ts";
import {
  addDataOptions,
  addSystemOption,
  type DataFlags,
  getExplicitDataPath,
  parseSystemValue,
  readSystems,
} from "../options/data_options.ts";
import { addFormatOption, type FormatFlags, printTables } from "../options/format_options.ts";
import {
  addParserOptions,
  addWorkersOption,
  type ParserFlags,
  toLoadOptions,
} from "../options/parser_options.ts";
import { addScoreOptions, type ScoreFlags } from "../options/score_options.ts";
import { collectCommaSeparated } from "../options/value_parsers.ts";

interface Flags extends ParserFlags, DataFlags, ScoreFlags, FormatFlags {
  input: EvaluationInput;
  where?: string;
  enhanced?: boolean;
  metrics?: Metric[];
  baseline?: string[];
  system?: string[];
  trees?: string;
  save?: string;
  run?: string;
  workers?: number;
}

/** @returns `dph evaluate`. */
export function createEvaluateCommand(): Command {
  const command = new Command("evaluate")
    .description("Parse and score each treebank, with the token-weighted total");
  addDataOptions(command).addOption(
    new Option(
      "--input <kind>",
      "start from the gold words, each gold sentence's text, or running text",
    )
      .choices(EVALUATION_INPUTS).default("words"),
  );
  addWorkersOption(addParserOptions(command))
    .option("--enhanced", "predict enhanced dependencies too, and score them with ELAS and EULAS");
  const parsingOptions = command.options.map((option) => option.attributeName())
    .filter((name) => name !== "data");
  command
    .option(
      "--save <file>",
      "store the run, for --run, `dph compare --runs` and `dph errors --run`",
    )
    .addOption(
      new Option("--run <file>", "score a saved run, with no parsing")
        .conflicts([...parsingOptions, "trees", "save"]),
    )
    .option("--where <request>", "score only the sentences that match this Grew request")
    .option(
      "--metrics <names>",
      `the columns: all, or any of ${METRICS.join(", ")}`,
      collectMetrics,
    )
    .option(
      "--baseline <ids>",
      `add ${NO_GRAMMAR_ID} (the model alone), or stored predictions such as spacy_trf_ud`,
      collectCommaSeparated,
    )
    .option("--trees <file>", "score brackets too, against lines of sent_id, tab, tree");
  return addFormatOption(addScoreOptions(addSystemOption(command))).action(runEvaluate);
}

function collectMetrics(text: string, previous?: string[]): string[] {
  const names = collectCommaSeparated(text.toLowerCase(), previous)
    .flatMap((name) => name === "all" ? METRICS : name);
  const unknown = names.find((name) => !METRICS.includes(name as Metric));
  if (unknown === undefined) return [...new Set(names)];
  throw new InvalidArgumentError(
    `Unknown metric "${unknown}": ${formatChoices(unknown, METRICS)}.`,
  );
}

async function runEvaluate(flags: Flags, command: Command): Promise<void> {
  const { input, enhanced, workers, punctuation, byRelation, metrics } = flags;
  for (const name of ["trees", "where"] as const) {
    if (flags[name] === undefined || input === "words") continue;
    throw new InputError(`--${name} needs the gold words: leave out --input`);
  }
  if (flags.save) {
    await assertOutputIsNotInput(flags.save, [
      resolveDataPath(flags.data),
      flags.trees,
      ...(flags.system ?? []).map((value) => parseSystemValue(value).path),
      ...await listParserFiles(toLoadOptions(flags)),
    ]);
  }
  const trees = flags.trees && parseKeyedTrees(await readText(flags.trees), flags.trees);
  const parser = flags.run === undefined ? await load(toLoadOptions(flags)) : undefined;
  const others = [
    ...await loadBaselines(flags.baseline, parser),
    ...await readSystems(flags.system),
  ];
  let run = parser
    ? await parseSelectedData(
      flags,
      (dataset, onProgress) => recordRun(parser, dataset, { input, enhanced, workers, onProgress }),
    )
    : await loadRun(flags.run!, { data: getExplicitDataPath(command) });
  if (!parser && flags.where !== undefined) run = applyWhereOption(run, flags.where);
  if (flags.save) await saveRun(flags.save, run);

  const evaluation = await runWithProgress((onProgress) =>
    evaluate(run.dataset, [runSystem(run), ...others], { punctuation, onProgress })
  );
  const unmatched = evaluation.systems.find(({ treebanks }) => !treebanks.some((t) => t.covered));
  if (unmatched) {
    throw new InputError(
      `${unmatched.name} has no analysis of the sentences of ${run.dataset.name}: check that it ` +
        "was run on this data and split",
    );
  }
  const brackets = trees ? evaluateBrackets(evaluation.systems[0].total, trees) : undefined;
  if (flags.json) {
    const summary = summarizeEvaluation(evaluation, { brackets, byRelation });
    return console.log(JSON.stringify({ ...summary, profile: run.provenance.profile }, null, 2));
  }
  const comparedMetrics = others.length > 0 ? metrics ?? ["uas", "las"] as const : [];
  printTables([
    systemTable(evaluation, undefined, { metrics }),
    ...byRelation
      ? evaluation.systems.map(({ name }) => relationTable(evaluation, { system: name }))
      : [],
    ...brackets ? [bracketTable({ ...brackets, provenance: run.provenance })] : [],
    ...comparedMetrics.flatMap((metric) => [
      comparisonTable(evaluation, metric),
      ...metric === "uas" || metric === "las" ? [differenceTable(evaluation, metric)] : [],
    ]),
  ], flags.format);
}

async function loadBaselines(ids: string[] = [], parser?: Parser): Promise<System[]> {
  const knownIds = [NO_GRAMMAR_ID, ...await baselineIds()];
  return Promise.all(ids.map((id) => {
    if (!knownIds.includes(id)) {
      throw new InputError(`unknown baseline "${id}": ${formatChoices(id, knownIds)}`);
    }
    if (id !== NO_GRAMMAR_ID) return loadBaseline(id);
    if (!parser) throw new InputError(`the baseline ${id} runs the model: leave out --run`);
    return noGrammarSystem(parser);
  }));
}
