/** The script of a parse worker. */
import { limitHeapGrowth } from "../io/heap_limit.ts";
import { serveJobs } from "../io/worker_pool.ts";
import { importRuntime } from "../model/backends.ts";
import { Tagger } from "../model/tagger.ts";
import { Analyser } from "./analyser.ts";
import type { ParseJob, ParseWorkerData } from "./parse_workers.ts";

await serveJobs(async ({ model, setup }: ParseWorkerData) => {
  const tagger = model && await Tagger.create(await importRuntime(model.backend), model.files);
  const analyser = new Analyser(tagger, setup);
  return ({ sentences, nBest }: ParseJob) => {
    limitHeapGrowth();
    return analyser.analyse(tagger, sentences, nBest);
  };
});
