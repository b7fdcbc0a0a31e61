/** Times one profile on single sentences, in its own process, and prints one line of JSON. */
import { load, toConllu } from "../../mod.ts";
import type { ProfileName } from "../../src/parser/profiles.ts";
import { readJob } from "./processes.ts";
import { getMedian, getQuantile, measureSeconds, warmUp } from "./timing.ts";

/** The job file. */
export interface LatencyJob {
  profile: ProfileName;
  passCount: number;
  warmUpSeconds: number;
  /** Sets of sentences. The first holds those of about 20 words. */
  sentenceSets: string[][][];
}

/** What the script prints. */
export interface LatencyResult {
  /** Seconds for one sentence of the first set. */
  medianSeconds: number;
  p95Seconds: number;
  /** One value for each set. */
  secondsPerWord: number[];
  /** The time with `nBest: 10` over the time with `nBest: 1`, on the first set. */
  tenBestRatio: number;
}

const { profile, passCount, warmUpSeconds, sentenceSets } = readJob<LatencyJob>();
const parser = await load({ profile });

async function timeEachSentence(
  task: (words: string[]) => unknown,
  sentences = sentenceSets[0],
): Promise<number[]> {
  const seconds = [];
  for (const words of sentences) seconds.push(await measureSeconds(() => task(words)));
  return seconds;
}

async function parseToConllu(words: string[]): Promise<string> {
  return toConllu(await parser.parse([words]));
}

function getMedianTotal(passes: number[][]): number {
  return getMedian(passes.map((seconds) => seconds.reduce((a, b) => a + b, 0)));
}

await warmUp(() => timeEachSentence(parseToConllu), warmUpSeconds);
// Each pass times every task, so that drift in machine speed affects them all.
const tasks = [
  ...[1, 10].map((nBest) => () => timeEachSentence((words) => parser.parse([words], { nBest }))),
  ...sentenceSets.map((sentences) => () => timeEachSentence(parseToConllu, sentences)),
];
const timings = tasks.map((): number[][] => []);
for (let pass = 0; pass < passCount; pass++) {
  for (const [index, task] of tasks.entries()) timings[index].push(await task());
}
const [oneBest, tenBest, ...timingsBySet] = timings;
const result: LatencyResult = {
  medianSeconds: getMedian(timingsBySet[0].flat()),
  p95Seconds: getQuantile(timingsBySet[0].flat(), 0.95),
  secondsPerWord: timingsBySet.map((passes, index) =>
    getMedianTotal(passes) / sentenceSets[index].flat().length
  ),
  tenBestRatio: getMedianTotal(tenBest) / getMedianTotal(oneBest),
};
console.log(JSON.stringify(result));
