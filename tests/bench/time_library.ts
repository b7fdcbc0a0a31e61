/**
 * A timing server for one profile, through the library. It responds to `ready` after warming up, to
 * a workload's index with the seconds of one pass, and to `stages` with the seconds of each stage.
 */
import process from "node:process";
import { createInterface } from "node:readline";
import { load, type LoadOptions, parseConllu, toConllu } from "../../mod.ts";
import { chunkConllu, splitStream } from "../../src/text/stream_chunks.ts";
import { readJob } from "./processes.ts";
import { measureSeconds, warmUp } from "./timing.ts";
import type { Workload } from "./workloads.ts";

/** The job file. The first workload is for warming up. */
export interface LibraryJob extends Pick<LoadOptions, "profile" | "backend"> {
  workloads: Workload[];
  warmUpSeconds: number;
}

/** About as many characters of CoNLL-U as `pipe` parses at once. */
const STAGE_CHUNK_SIZE = 400_000;

const { profile, backend, workloads, warmUpSeconds } = readJob<LibraryJob>();
const parser = await load({ profile, backend });

async function parseWorkload({ text, format }: Workload): Promise<void> {
  const options = { file: "input" };
  const inputs = format === "conllu"
    ? await Array.fromAsync(chunkConllu([text], options), (chunk) => chunk.text)
    : await Array.fromAsync(splitStream([text], format, options), (chunk) => chunk.sentences);
  for await (const document of parser.pipe(inputs, { input: format, workers: 1 })) {
    toConllu(document);
  }
}

async function timeStages({ text }: Workload): Promise<Record<string, number>> {
  const stageSeconds: Record<string, number> = {};
  async function runStage<Result>(name: string, task: () => Result): Promise<Awaited<Result>> {
    let result!: Awaited<Result>;
    const seconds = await measureSeconds(async () => result = await task());
    stageSeconds[name] = (stageSeconds[name] ?? 0) + seconds;
    return result;
  }
  const options = { file: "input", size: STAGE_CHUNK_SIZE };
  for await (const chunk of chunkConllu([text], options)) {
    const sentences = await runStage("reading", () => parseConllu(chunk.text));
    const tagged = await runStage("model", () => parser.tag(sentences));
    const parsed = await runStage("chart and lemmas", () => tagged.map((s) => parser.analyse(s)));
    await runStage("writing", () => toConllu(parsed));
  }
  return stageSeconds;
}

async function handleRequest(request: string): Promise<unknown> {
  if (request === "ready") {
    await warmUp(() => parseWorkload(workloads[0]), warmUpSeconds);
    return "library";
  }
  if (request !== "stages") return measureSeconds(() => parseWorkload(workloads[Number(request)]));
  // This pass warms the code that only `tag` and `analyse` use.
  await timeStages(workloads[0]);
  return timeStages(workloads[1]);
}

for await (const line of createInterface({ input: process.stdin })) {
  console.log(JSON.stringify(await handleRequest(line)));
}
