import type { AnalysisRecord } from "../chart/record.ts";
import {
  getDefaultThreadCount,
  MAX_THREAD_COUNT,
  resolveWorkerScript,
  WorkerPool,
} from "../io/worker_pool.ts";
import type { LoadedModel } from "../model/load_model.ts";
import type { AnalyserInput, ParserSetup } from "./analyser.ts";

/** What a parse worker is started with. */
export interface ParseWorkerData {
  model?: Pick<LoadedModel, "files" | "backend">;
  setup: ParserSetup;
}

/** A batch of sentences for a parse worker. */
export interface ParseJob {
  sentences: AnalyserInput[];
  nBest: number;
}

/** A pool whose workers return the records of each sentence's analyses. */
export type ParseWorkerPool = WorkerPool<ParseJob, AnalysisRecord[][]>;

/** A parser's access to worker threads. It is injected, because a browser has none of Node's. */
export interface ParseWorkers {
  /** The number of workers that `threadCount` threads leave beside the main thread. */
  getWorkerCount(threadCount?: number): number;
  createPool(setup: ParserSetup): ParseWorkerPool;
}

/**
 * @param model The model that each worker loads. The result keeps it from being collected.
 * @returns Access to worker threads that parse with it.
 */
export function createParseWorkers(model?: LoadedModel): ParseWorkers {
  const script = resolveWorkerScript("./worker", import.meta.url);
  return {
    getWorkerCount: (threadCount = getDefaultThreadCount()) =>
      Math.min(threadCount, MAX_THREAD_COUNT) - 1,
    createPool(setup): ParseWorkerPool {
      const data: ParseWorkerData = {
        model: model && { files: model.files, backend: model.backend },
        setup,
      };
      return new WorkerPool({ script, data });
    },
  };
}
