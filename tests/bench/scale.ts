/** Peak memory as the input grows, and two workers against one. */
import type { Table } from "../../src/display/tables/table.ts";
import { countWords } from "../../src/treebanks/dataset.ts";
import { type Benchmark, buildTaskCommand, formatNumber, writeTemporaryFile } from "./benchmark.ts";
import { type CommandResult, SUBSHELL_PREFIX, timeCommand } from "./processes.ts";
import { createConlluWorkload, sampleSentences } from "./workloads.ts";

/** Measures the first profile at each input size, and yields one table. */
export async function* measureScaling(benchmark: Benchmark): AsyncGenerator<Table> {
  const { sentences, profiles: [profile] } = benchmark, rows = [];
  const whole = createConlluWorkload(sentences);
  for (const size of benchmark.inputSizes) {
    const copyCount = Math.floor(size / whole.wordCount);
    const remainder = sampleSentences(sentences, size % whole.wordCount);
    const wordCount = copyCount * whole.wordCount + countWords(remainder);
    const path = await writeTemporaryFile(benchmark, "large.conllu", [
      ...new Array<string>(copyCount).fill(whole.text),
      createConlluWorkload(remainder).text,
    ]);
    let oneWorker: CommandResult | undefined;
    for (const workerCount of [1, 2]) {
      const args = ["parse", "--profile", profile, "--workers", String(workerCount), path];
      const command = buildTaskCommand("tests/bench/peak_memory.ts", ...args);
      const result = await timeCommand([...SUBSHELL_PREFIX, ...command]);
      oneWorker ??= result;
      if (result.outputHash !== oneWorker.outputHash) {
        throw new Error(`The output of ${workerCount} workers differs from that of 1`);
      }
      const megabytes = Number(result.stderr.trim().split("\n").at(-1)) * 1024 / 1e6;
      rows.push([
        formatNumber(wordCount),
        formatNumber(workerCount),
        formatNumber(result.seconds, 1),
        formatNumber(wordCount / result.seconds),
        `${formatNumber(oneWorker.seconds / result.seconds, 2)}×`,
        formatNumber(megabytes),
        formatNumber(megabytes / workerCount),
      ]);
    }
  }
  yield {
    title: `Large inputs: ${profile}`,
    columns: [
      "words",
      "workers",
      "seconds",
      "words per second",
      "speed-up",
      "peak MB",
      "MB per worker",
    ],
    textColumns: 0,
    rows,
    notes: [
      "All of `dph parse`, start-up included, on the data repeated as CoNLL-U.",
      "One and two workers gave identical output. Memory is the process's peak resident size.",
    ],
  };
}
