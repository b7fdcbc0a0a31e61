/** The latency of the first parse, and of one sentence in a warm parser. */
import type { Table } from "../../src/display/tables/table.ts";
import {
  type Benchmark,
  buildParseCommand,
  formatNumber,
  writeTemporaryFile,
} from "./benchmark.ts";
import { buildScriptCommand, ONE_CORE_PREFIX, timeCommand } from "./processes.ts";
import type { LatencyJob, LatencyResult } from "./time_sentences.ts";
import { getMedian } from "./timing.ts";
import { joinInFives, selectByLength } from "./workloads.ts";

const TYPICAL_SENTENCE_COUNT = 100, LONG_SENTENCE_COUNT = 5;

/** Measures each profile, and yields one table. */
export async function* measureLatency(benchmark: Benchmark): AsyncGenerator<Table> {
  const { sentences, passCount, warmUpSeconds } = benchmark, rows = [];
  const typical = selectByLength(sentences, 20, TYPICAL_SENTENCE_COUNT);
  const long = selectByLength(sentences, 100, LONG_SENTENCE_COUNT);
  const sentenceSets = [typical, long, joinInFives(typical)];
  for (const profile of benchmark.profiles) {
    const command = buildParseCommand(
      "--profile",
      profile,
      "--text",
      "The man my friend saw left.",
    );
    const firstParseSeconds = [];
    for (let pass = 0; pass < passCount; pass++) {
      firstParseSeconds.push((await timeCommand(command)).seconds);
    }
    const result = await runJob(benchmark, { profile, passCount, warmUpSeconds, sentenceSets });
    const [typicalCost, ...longCosts] = result.secondsPerWord;
    const ratios = [...longCosts.map((cost) => cost / typicalCost), result.tenBestRatio];
    rows.push([
      profile,
      `${formatNumber(getMedian(firstParseSeconds), 2)} s`,
      ...[result.medianSeconds, result.p95Seconds].map((s) => `${formatNumber(1000 * s, 2)} ms`),
      ...ratios.map((ratio) => `${formatNumber(ratio, 1)}×`),
    ]);
  }
  const [typicalLength, longLength] = [typical, long]
    .map((set) => formatNumber(set.flat().length / set.length));
  yield {
    title: "One sentence at a time",
    columns: [
      "profile",
      "first parse",
      "20 words, median",
      "95th percentile",
      "100 words, real",
      "100 words, joined",
      "10-best",
    ],
    rows,
    notes: [
      "First parse: all of `dph parse --text`, on any core. The rest is warm, on one core.",
      `100 words: time per word, relative to sentences of about 20 words (mean ${typicalLength}).`,
      `Real: the ${LONG_SENTENCE_COUNT} sentences nearest to 100 words (mean ${longLength}).`,
      'Joined: five sentences of 20 words, with "and" between them.',
      "10-best: relative to 1-best, on the 20-word sentences, with no output written.",
    ],
  };
}

async function runJob(benchmark: Benchmark, job: LatencyJob): Promise<LatencyResult> {
  const path = await writeTemporaryFile(benchmark, "job.json", JSON.stringify(job));
  const command = buildScriptCommand("tests/bench/time_sentences.ts", path);
  return JSON.parse((await timeCommand([...ONE_CORE_PREFIX, ...command])).lastOutputLine);
}
