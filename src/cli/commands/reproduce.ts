import { Command, Option } from "commander";
import { renderPaperReport } from "../../display/paper_report.ts";
import { downloadTable } from "../../display/tables/download_table.ts";
import {
  listPublishedTreebanks,
  paperTable,
  publishedTable,
} from "../../display/tables/paper_table.ts";
import { baselineIds, loadBaseline } from "../../evaluation/baselines.ts";
import {
  evaluate,
  type Evaluation,
  selectSystems,
  selectTreebanks,
} from "../../evaluation/evaluate.ts";
import { noGrammarSystem } from "../../evaluation/no_grammar_system.ts";
import { parserSystem, type System } from "../../evaluation/systems.ts";
import { writeFileAtomic } from "../../io/files.ts";
import { assertOutputIsNotInput } from "../../io/output_guard.ts";
import { listParserFiles, load } from "../../parser/load.ts";
import { downloadTreebanks } from "../../treebanks/download.ts";
import { readTreebanks } from "../../treebanks/read_treebanks.ts";
import { DEFAULT_TREEBANK_DIRECTORY, resolveDataPath } from "../../treebanks/treebank_names.ts";
import {
  addSystemOption,
  DATA_HELP,
  parseSystemValue,
  readSystems,
} from "../options/data_options.ts";
import { addFormatOption, type FormatFlags, printTables } from "../options/format_options.ts";
import { addWorkersOption } from "../options/parser_options.ts";
import { type ProgressReporter, startProgress } from "../progress.ts";

const PAPER_SPLITS = ["dev", "test"] as const;

interface Flags extends FormatFlags {
  data?: string;
  release?: string;
  source?: string;
  split?: typeof PAPER_SPLITS[number];
  system?: string[];
  output: string;
  workers?: number;
}

/** @returns `dph reproduce`. */
export function createReproduceCommand(): Command {
  const command = new Command("reproduce")
    .description(
      "Print the paper's results beside ours, and write them with plots as one HTML file",
    )
    .option(
      "--data <path>",
      `${DATA_HELP} (default: ${DEFAULT_TREEBANK_DIRECTORY}, downloading what it lacks)`,
    )
    .addOption(
      new Option(
        "--release <number>",
        "the UD release to download; 2.17 has the paper's 13 test files",
      )
        .conflicts("data"),
    )
    .addOption(new Option("--source <url>", "a mirror to download from").conflicts("data"))
    .addOption(new Option("--split <name>", "only this split").choices(PAPER_SPLITS))
    .option("-o, --output <file>", "the HTML page to write", "reproduction.html");
  return addWorkersOption(addFormatOption(addSystemOption(command))).action(runReproduce);
}

async function runReproduce(flags: Flags): Promise<void> {
  const { output, workers } = flags, splits = flags.split ? [flags.split] : PAPER_SPLITS;
  const progress = startProgress(), options = { onProgress: progress.update };
  const dataPath = flags.data === undefined
    ? await downloadMissingFiles(flags, splits, progress)
    : resolveDataPath(flags.data);
  await assertOutputIsNotInput(output, [
    dataPath,
    ...(flags.system ?? []).map((value) => parseSystemValue(value).path),
    ...await listParserFiles({ profile: "paper" }),
    ...await listParserFiles({ profile: "default" }),
  ]);
  const datasets = (await Promise.all(splits.map((split) => readTreebanks(dataPath, split))))
    // A single file is the same dataset for every split.
    .filter(({ name }, index, all) => index === 0 || name !== all[0].name);
  const baselines = await Promise.all((await baselineIds()).map(loadBaseline));
  const parser = await load({ profile: "default" });
  const systems = [
    parserSystem(await load({ profile: "paper" }), { name: "DPH paper", workers }),
    parserSystem(parser, { name: parser.label, workers }),
    noGrammarSystem(parser),
    ...baselines,
    ...await readSystems(flags.system),
  ];
  const evaluations: Evaluation[] = [];
  for (const dataset of datasets) {
    evaluations.push(await evaluate(dataset, systems, options).finally(progress.done));
  }
  const rawTextSystem = parserSystem(parser, { name: parser.label, input: "text", workers });
  const published = await addRawTextResults(evaluations.at(-1)!, rawTextSystem, progress);
  printTables(
    [paperTable(evaluations), ...published ? [publishedTable(published)] : []],
    flags.format,
  );
  await writeFileAtomic(output, await renderPaperReport({ evaluations, published, baselines }));
  console.error(`Wrote ${output}`);
}

/** Returns the directory of the release. */
async function downloadMissingFiles(
  { release, source }: Flags,
  splits: readonly typeof PAPER_SPLITS[number][],
  progress: ProgressReporter,
): Promise<string> {
  const download = await downloadTreebanks({ release, source, splits, onProgress: progress.update })
    .finally(progress.done);
  const statuses = download.treebanks.flatMap(({ files }) => Object.values(files));
  if (statuses.includes("downloaded")) console.error(downloadTable(download).text);
  return download.folder;
}

/** Scores a system from raw text too, on the treebanks that have published scores, if any do. */
async function addRawTextResults(
  evaluation: Evaluation,
  system: System,
  progress: ProgressReporter,
): Promise<Evaluation | undefined> {
  const treebanks = listPublishedTreebanks(evaluation);
  if (treebanks.length === 0) return undefined;
  const fromWords = selectSystems(selectTreebanks(evaluation, treebanks), [system.name]);
  const fromText = await evaluate(fromWords.dataset, [system], { onProgress: progress.update })
    .finally(progress.done);
  return { ...fromWords, systems: [...fromText.systems, ...fromWords.systems] };
}
