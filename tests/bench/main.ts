/** The `bench` task. It prints Markdown, and needs an otherwise idle machine. */
import { Command, Option } from "commander";
import { existsSync } from "node:fs";
import { mkdtemp, rm } from "node:fs/promises";
import { availableParallelism, cpus, tmpdir } from "node:os";
import { join } from "node:path";
import process from "node:process";
import {
  collectCommaSeparated,
  collectRepeated,
  parsePositiveInteger,
} from "../../src/cli/options/value_parsers.ts";
import { createTableView, type Table } from "../../src/display/tables/table.ts";
import { resolvePackagePath, writeFileAtomic } from "../../src/io/files.ts";
import { PROFILE_NAMES, type ProfileName } from "../../src/parser/profiles.ts";
import { InputError } from "../../src/syntax/input_error.ts";
import { countWords, type Split, SPLITS } from "../../src/treebanks/dataset.ts";
import { readTreebanks } from "../../src/treebanks/read_treebanks.ts";
import { DEFAULT_TREEBANK_DIRECTORY } from "../../src/treebanks/treebank_names.ts";
import { drawAccuracyPlot, scoreTimedSystems } from "./accuracy_plot.ts";
import { type Benchmark, formatNumber, type Section } from "./benchmark.ts";
import { measureLatency } from "./latency.ts";
import { ONE_CORE_PREFIX } from "./processes.ts";
import { measureScaling } from "./scale.ts";
import { measureSpeed } from "./speed.ts";
import { sampleSentences } from "./workloads.ts";

const SECTIONS: Record<string, Section> = {
  speed: measureSpeed,
  latency: measureLatency,
  scale: measureScaling,
};
const SECTION_NAMES = Object.keys(SECTIONS);
const LOCAL_PYTHON = resolvePackagePath(".env/bin/python");
const DEFAULT_WORD_COUNT = 100_000;

interface BenchFlags {
  full?: boolean;
  profiles?: ProfileName[];
  native?: boolean;
  data?: string;
  split: Split;
  words?: number;
  sizes?: string[];
  passes: number;
  warmUp: number;
  python: string;
  stanza?: string[];
  plot?: string;
}

function createBenchCommand(): Command {
  return new Command("deno task bench")
    .description("time every profile beside spaCy, and measure latency, memory and workers")
    .argument("[sections...]", `${SECTION_NAMES.join(", ")} (default: all)`)
    .option("--full", "time all of the data, and scale to 2,000,000 words")
    .option("--profiles <names>", "only these; scale uses the first", collectCommaSeparated)
    .option("--native", "also time the default profile with the native backend")
    .option("--data <path>", "treebanks or a CoNLL-U file (default: data/ud, or the sample)")
    .addOption(new Option("--split <name>", "the split to read").choices(SPLITS).default("dev"))
    .option("--words <n>", `words of data (default: ${DEFAULT_WORD_COUNT})`, parsePositiveInteger)
    .option("--sizes <n,n>", "input sizes for scale, in words", collectCommaSeparated)
    .option("--passes <n>", "report the median of this many", parsePositiveInteger, 3)
    .option("--warm-up <seconds>", "warm-up time per process", parsePositiveInteger, 10)
    .option(
      "--python <program>",
      "a Python that has spaCy and en_core_web_sm",
      existsSync(LOCAL_PYTHON) ? LOCAL_PYTHON : "python3",
    )
    .option(
      "--stanza <models>",
      "also time Stanza: `published`, or a local file as pos_model_path=pos.pt (repeatable)",
      collectRepeated,
    )
    .option("--plot <file>", "score all of the data, and plot UAS against speed as SVG")
    .action(runBenchmark);
}

async function runBenchmark(requestedSections: string[], flags: BenchFlags): Promise<void> {
  const { full, plot, profiles = [...PROFILE_NAMES] } = flags;
  const sections = requestedSections.length > 0 ? requestedSections : SECTION_NAMES;
  assertKnownNames(sections, SECTION_NAMES);
  assertKnownNames(profiles, PROFILE_NAMES);
  if (plot && !sections.includes("speed")) throw new InputError("--plot needs the speed section");
  const inputSizes = flags.sizes?.map(parsePositiveInteger) ??
    (full ? [200_000, 2_000_000] : [200_000]);
  const defaultData = existsSync(DEFAULT_TREEBANK_DIRECTORY)
    ? DEFAULT_TREEBANK_DIRECTORY
    : resolvePackagePath("data/sample.conllu");
  const dataset = await readTreebanks(flags.data ?? defaultData, flags.split);
  const allSentences = dataset.treebanks.flatMap((treebank) => treebank.sentences);
  const wordCount = flags.words ?? (full ? countWords(allSentences) : DEFAULT_WORD_COUNT);
  const benchmark: Benchmark = {
    sentences: sampleSentences(allSentences, wordCount),
    inputSizes,
    passCount: flags.passes,
    warmUpSeconds: flags.warmUp,
    profiles,
    includesNative: flags.native ?? false,
    python: flags.python,
    stanzaModels: flags.stanza,
    temporaryDirectory: await mkdtemp(join(tmpdir(), "dph-bench-")),
    speeds: new Map(),
  };
  console.log(
    `Data: ${dataset.name}, ${formatNumber(countWords(benchmark.sentences))} words. ` +
      `${cpus()[0]?.model}, ${availableParallelism()} cores, Deno ${Deno.version.deno}.` +
      (ONE_CORE_PREFIX.length > 0 ? "" : " taskset is missing, so no process is pinned to a core."),
  );
  try {
    for (const name of sections) {
      console.error(`measuring ${name}`);
      for await (const table of SECTIONS[name](benchmark)) printTable(table);
    }
  } finally {
    await rm(benchmark.temporaryDirectory, { recursive: true });
  }
  if (!plot) return;
  console.error("scoring");
  const points = await scoreTimedSystems(benchmark, dataset);
  await writeFileAtomic(plot, await drawAccuracyPlot(points, dataset.name));
  printTable({
    title: `The points of ${plot}`,
    columns: ["system", "UAS", "words per second"],
    rows: points.map(({ name, uas, speed }) => [name, formatNumber(uas, 2), formatNumber(speed)]),
  });
}

function assertKnownNames(names: readonly string[], knownNames: readonly string[]): void {
  const unknown = names.find((name) => !knownNames.includes(name));
  if (unknown) throw new InputError(`unknown name "${unknown}": expected ${knownNames.join(", ")}`);
}

function printTable(table: Table): void {
  console.log(`\n${createTableView(table).markdown}`);
}

try {
  await createBenchCommand().parseAsync(process.argv.slice(2), { from: "user" });
} catch (error) {
  console.error(error instanceof InputError ? error.message : error);
  process.exit(1);
}
