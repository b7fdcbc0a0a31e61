/** Runs the same job handler on the calling thread or on a pool of workers. */
import { getDefaultThreadCount, MAX_THREAD_COUNT, WorkerPool } from "../io/worker_pool.ts";
import { yieldToEventLoop } from "../syntax/event_loop.ts";

/** Runs jobs concurrently on several threads, or one after another on the calling thread. */
export interface JobRunner<Job, Result> {
  readonly threadCount: number;
  run(job: Job): Promise<Result>;
  /** Terminates the workers, if there are any. */
  stop(): Promise<void>;
}

/** Options for `createJobRunner`. */
export interface JobRunnerOptions<Data, Job, Result> {
  /** A worker script that passes `createHandler` to `serveJobs`. */
  script: URL;
  data: Data;
  createHandler(data: Data): (job: Job) => Promise<Result>;
  /** The thread count that the user requested, if any. */
  workers: number | undefined;
  /** An estimate of the number of words that all jobs parse. */
  wordCount: number;
}

/** Each worker needs a copy of the model's scores, which costs more than it saves on less work. */
const MIN_WORD_COUNT_FOR_THREADS = 200_000;

/**
 * Creates a runner. The caller must call its `stop`.
 *
 * @param options The handler, its data, and what determines the thread count.
 * @returns A runner that starts jobs in the order of the calls.
 */
export function createJobRunner<Data, Job, Result>(
  { script, data, createHandler, workers, wordCount }: JobRunnerOptions<Data, Job, Result>,
): JobRunner<Job, Result> {
  const defaultCount = wordCount < MIN_WORD_COUNT_FOR_THREADS ? 1 : getDefaultThreadCount();
  const threadCount = Math.min(workers ?? defaultCount, MAX_THREAD_COUNT);
  if (threadCount > 1) {
    const pool = new WorkerPool<Job, Result>({ script, data, size: threadCount });
    return { threadCount, run: (job) => pool.run(job), stop: () => pool.stop() };
  }
  const handleJob = createHandler(data);
  let previousJob: Promise<unknown> = Promise.resolve();
  return {
    threadCount,
    run(job) {
      const result = previousJob.then(yieldToEventLoop).then(() => handleJob(job));
      previousJob = result;
      return result;
    },
    stop: () => Promise.resolve(),
  };
}
