/** Words per second on one core, beside spaCy and Stanza, and the time of each stage. */
import type { Table } from "../../src/display/tables/table.ts";
import { resolvePackagePath } from "../../src/io/files.ts";
import type { Sentence } from "../../src/syntax/sentence.ts";
import { countWords } from "../../src/treebanks/dataset.ts";
import {
  type Benchmark,
  buildParseCommand,
  formatNumber,
  writeTemporaryFile,
} from "./benchmark.ts";
import {
  buildScriptCommand,
  ONE_CORE_PREFIX,
  startTimingServer,
  timeCommand,
  type TimingServer,
} from "./processes.ts";
import type { LibraryJob } from "./time_library.ts";
import { getMedian } from "./timing.ts";
import {
  CONLLU_KIND,
  createConlluWorkload,
  createRawTextWorkload,
  createWorkloads,
  sampleSentences,
  type Workload,
} from "./workloads.ts";

export const SPACY = "spaCy sm";
const STANZA_INPUT_FRACTION = 0.1;

/** One row of the speed table: a system, run through one interface. */
interface TimedSystem {
  name: string;
  interfaceName: string;
  /** The workloads of all passes, in order. */
  workloads: Workload[];
  /** Returns the seconds that the workload at `index` takes. */
  timeWorkload(index: number): Promise<number>;
  server?: TimingServer;
}

/** Measures every system, and yields the table of speeds and the table of stages. */
export async function* measureSpeed(benchmark: Benchmark): AsyncGenerator<Table> {
  const systems: TimedSystem[] = [], notes: string[] = [];
  try {
    for await (const system of startProfiles(benchmark)) systems.push(system);
    for await (const system of startPythonParsers(benchmark, notes)) systems.push(system);
    yield createSpeedTable(benchmark, await measureRates(benchmark, systems), notes);
    yield await measureStages(systems.filter(({ interfaceName }) => interfaceName === "library"));
  } finally {
    for (const { server } of systems) server?.close();
  }
}

function sampleFraction({ sentences }: Benchmark, fraction: number): Sentence[] {
  return sampleSentences(sentences, countWords(sentences) * fraction);
}

/** Starts a timing server on one core, and waits until it has warmed up on the first workload. */
async function startServer(
  benchmark: Benchmark,
  command: string[],
  job: { workloads: Workload[] },
): Promise<Omit<TimedSystem, "name">> {
  const jobPath = await writeTemporaryFile(benchmark, "job.json", JSON.stringify(job));
  const server = startTimingServer([...ONE_CORE_PREFIX, ...command, jobPath], {
    OMP_NUM_THREADS: "1",
    PYTHONPATH: resolvePackagePath("data/baselines"),
  });
  return {
    interfaceName: await server.request<string>("ready"),
    workloads: job.workloads.slice(1),
    timeWorkload: (index) => server.request<number>(index + 1),
    server,
  };
}

async function* startProfiles(benchmark: Benchmark): AsyncGenerator<TimedSystem> {
  const { sentences, passCount, warmUpSeconds, includesNative } = benchmark;
  const workloads = createWorkloads(sentences, passCount);
  const wholeInputs = [createConlluWorkload(sentences), createRawTextWorkload(sentences)];
  const commandWorkloads = Array.from({ length: passCount }, () => wholeInputs).flat();
  for (const profile of benchmark.profiles) {
    for (const backend of ["wasm", "native"] as const) {
      if (backend === "native" && !(includesNative && profile === "default")) continue;
      const name = backend === "wasm" ? profile : `${profile}, ${backend}`;
      const job: LibraryJob = { profile, backend, workloads, warmUpSeconds };
      const command = buildScriptCommand("tests/bench/time_library.ts");
      yield { name, ...await startServer(benchmark, command, job) };
      const options = ["--profile", profile, "--backend", backend, "--workers", "1"];
      yield {
        name,
        interfaceName: "command",
        workloads: commandWorkloads,
        timeWorkload: (index) => timeParseCommand(benchmark, options, commandWorkloads[index]),
      };
    }
  }
}

/** Adds an entry to `notes` for each parser that cannot run. */
async function* startPythonParsers(
  benchmark: Benchmark,
  notes: string[],
): AsyncGenerator<TimedSystem> {
  const { stanzaModels, passCount, python } = benchmark;
  const jobs = [{
    name: SPACY,
    workloads: createWorkloads(benchmark.sentences, passCount),
    stanzaModels: [] as string[],
  }];
  if (stanzaModels) {
    jobs.push({
      name: stanzaModels.includes("published") ? "Stanza" : "Stanza, local models",
      workloads: createWorkloads(sampleFraction(benchmark, STANZA_INPUT_FRACTION), passCount),
      stanzaModels,
    });
  } else notes.push("Stanza was not run: see --stanza.");
  for (const job of jobs) {
    try {
      const command = [python, resolvePackagePath("tests/bench/time_python.py")];
      yield { name: job.name, ...await startServer(benchmark, command, job) };
    } catch (error) {
      const cause = (error as Error).message.split("\n").at(-1);
      notes.push(`${job.name} was not run (${cause}). Install environment.yml, or see --python.`);
    }
  }
}

/** Returns the seconds of one cold `dph parse`, less those of a run on one word. */
async function timeParseCommand(
  benchmark: Benchmark,
  options: string[],
  { text, format }: Workload,
): Promise<number> {
  const timeRun = async (...args: string[]): Promise<number> =>
    (await timeCommand([...ONE_CORE_PREFIX, ...buildParseCommand(...options, ...args)])).seconds;
  const path = await writeTemporaryFile(benchmark, "input", text);
  return await timeRun("--input", format, path) - await timeRun("--text", "Hello");
}

/** Words per second in each pass, by system and by workload kind. */
type Rates = Map<TimedSystem, Record<string, number[]>>;

/** Interleaves the systems within each pass, so that drift in machine speed affects them all. */
async function measureRates({ passCount }: Benchmark, systems: TimedSystem[]): Promise<Rates> {
  const rates: Rates = new Map(systems.map((system) => [system, {}]));
  for (let pass = 0; pass < passCount; pass++) {
    for (const [{ workloads, timeWorkload }, ratesByKind] of rates) {
      const countPerPass = workloads.length / passCount;
      for (let index = pass * countPerPass; index < (pass + 1) * countPerPass; index++) {
        const { kind, wordCount } = workloads[index], seconds = await timeWorkload(index);
        if (wordCount > 0 && seconds > 0) (ratesByKind[kind] ??= []).push(wordCount / seconds);
      }
    }
  }
  return rates;
}

function createSpeedTable(benchmark: Benchmark, rates: Rates, notes: string[]): Table {
  const kinds = [...new Set([...rates.values()].flatMap(Object.keys))];
  const spacyRates = [...rates].find(([{ name }]) => name === SPACY)?.[1];
  const rows = [...rates].map(([{ name, interfaceName, workloads }, ratesByKind]) => {
    if (interfaceName !== "command") {
      benchmark.speeds.set(name, getMedian(ratesByKind[CONLLU_KIND]));
    }
    const cells = kinds.map((kind) => {
      const rate = getMedian(ratesByKind[kind] ?? []);
      const ratio = formatNumber(rate / getMedian(spacyRates?.[kind] ?? []), 2);
      return formatNumber(rate) + (ratio && ` (${ratio}×)`);
    });
    return [name, interfaceName, formatNumber(workloads[0].wordCount), ...cells];
  });
  return {
    title: "Words per second on one core, and relative to spaCy",
    columns: ["system", "interface", "words per pass", ...kinds],
    textColumns: 2,
    rows,
    notes: [
      `Each figure is the median of ${benchmark.passCount} passes, interleaved across systems.`,
      "Library and Python: warm, and each pass reads text that the process has not seen.",
      "Command: a cold process on all of the text, less a run on one word.",
      "DPH reads its input, fills lemmas and features, and writes CoNLL-U.",
      "spaCy runs its tagger and parser on input that is in memory, and writes nothing.",
      ...notes,
    ],
  };
}

async function measureStages(systems: TimedSystem[]): Promise<Table> {
  let stageSeconds: Record<string, number> = {};
  const rows = [];
  for (const { name, server, workloads: [{ wordCount }] } of systems) {
    stageSeconds = await server!.request("stages");
    const microseconds = Object.values(stageSeconds).map((seconds) => 1e6 * seconds / wordCount);
    rows.push([name, ...microseconds.map((value) => formatNumber(value, 1))]);
  }
  return {
    title: "Microseconds per word by stage",
    columns: ["profile", ...Object.keys(stageSeconds)],
    rows,
    notes: ["The stages are timed in a separate pass, on text that the process has seen."],
  };
}
