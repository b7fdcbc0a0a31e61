/** Worker threads that run jobs: `WorkerPool` on the main thread, `serveJobs` in the script. */
import { on } from "node:events";
import { availableParallelism } from "node:os";
import { parentPort, Worker, workerData } from "node:worker_threads";

/** One thread reads and writes for all of them, and it cannot keep more than this many busy. */
export const MAX_THREAD_COUNT = 16;
const MAX_DEFAULT_THREAD_COUNT = 4;
/** A worker with no job for this long is terminated, so that an abandoned pool frees its memory. */
const IDLE_TIMEOUT_MS = 2000;

/** A larger young generation costs memory in each worker, and gains no speed. */
const RESOURCE_LIMITS = { maxYoungGenerationSizeMb: 48 };

/** @returns The default number of threads: one per core, up to 4. */
export function getDefaultThreadCount(): number {
  return Math.min(availableParallelism(), MAX_DEFAULT_THREAD_COUNT);
}

/**
 * Locates a worker script. The build for Node renames `.ts` files but does not rewrite URLs.
 *
 * @param path The script's relative path, without an extension.
 * @param moduleUrl The `import.meta.url` of the calling module.
 * @returns The script's URL, with the extension of the calling module.
 */
export function resolveWorkerScript(path: string, moduleUrl: string): URL {
  return new URL(path + moduleUrl.slice(moduleUrl.lastIndexOf(".")), moduleUrl);
}

/**
 * The body of a worker script: reports that it is ready, then answers each job in order.
 *
 * @param createHandler Builds the job handler from the pool's `data`.
 */
export async function serveJobs<Data, Job, Result>(
  createHandler: (data: Data) => JobHandler<Job, Result> | Promise<JobHandler<Job, Result>>,
): Promise<void> {
  const messages = on(parentPort!, "message");
  const handleJob = await createHandler(workerData);
  parentPort!.postMessage("ready");
  for await (const [job] of messages) parentPort!.postMessage(await handleJob(job));
}

type JobHandler<Job, Result> = (job: Job) => Result | Promise<Result>;

interface Task<Job, Result> {
  job: Job;
  resolve(result: Result): void;
  reject(error: Error): void;
}

interface PooledWorker<Job, Result> {
  thread: Worker;
  isReady: boolean;
  /** The tasks that were sent to it and are not answered yet, in order. */
  tasks: Task<Job, Result>[];
  idleTimer?: ReturnType<typeof setTimeout>;
}

/** Options for `WorkerPool`. */
export interface WorkerPoolOptions {
  /** A script that calls `serveJobs`: see `resolveWorkerScript`. */
  script: URL;
  /** Cloned for each worker, and passed to its `createHandler`. */
  data: unknown;
  /** The most workers that `run` starts. The default is `getDefaultThreadCount()`. */
  size?: number;
  idleTimeoutMs?: number;
}

/**
 * Starts workers on demand and terminates them when they are idle. An idle worker does not keep
 * the process alive. If a worker dies, all unfinished and later jobs fail until `stop` is called.
 */
export class WorkerPool<Job, Result> {
  readonly #options: WorkerPoolOptions;
  readonly #workers = new Set<PooledWorker<Job, Result>>();
  readonly #queue: Task<Job, Result>[] = [];
  #failure: Error | undefined;

  constructor(options: WorkerPoolOptions) {
    this.#options = options;
  }

  /** The number of workers that are starting or running. */
  get workerCount(): number {
    return this.#workers.size;
  }

  /**
   * Queues a job for the next free worker. Jobs start in the order of the calls.
   *
   * @param job Plain data, which is cloned.
   * @returns The handler's result.
   */
  run(job: Job): Promise<Result> {
    return new Promise((resolve, reject) => {
      if (this.#failure) return reject(this.#failure);
      this.#queue.push({ job, resolve, reject });
      const { size = getDefaultThreadCount() } = this.#options;
      const freeCount = [...this.#workers].filter(({ tasks }) => tasks.length === 0).length;
      if (freeCount === 0) this.start(Math.min(size, this.#workers.size + 1));
      this.#dispatch();
    });
  }

  /**
   * Sends a job to the least busy worker that is ready, for a caller that can also run it itself.
   *
   * @param job Plain data, which is cloned.
   * @param maxPendingJobs The most unfinished jobs that the worker may have, this one included.
   * @returns The handler's result, or `undefined` if no worker can take the job now.
   */
  tryRun(job: Job, maxPendingJobs: number): Promise<Result> | undefined {
    if (this.#failure) return Promise.reject(this.#failure);
    const [worker] = [...this.#workers]
      .filter(({ isReady, tasks }) => isReady && tasks.length < maxPendingJobs)
      .sort((a, b) => a.tasks.length - b.tasks.length);
    return worker && new Promise((resolve, reject) => this.#send(worker, { job, resolve, reject }));
  }

  /**
   * Starts workers ahead of their first job.
   *
   * @param count The number of workers that the pool should have at least.
   */
  start(count: number): void {
    while (!this.#failure && this.#workers.size < count) this.#startWorker();
  }

  /** Terminates all workers and rejects their unfinished jobs. The pool can be used again. */
  async stop(): Promise<void> {
    const terminated = this.#terminateAll(new Error("the worker pool was stopped"));
    this.#failure = undefined;
    await terminated;
  }

  #startWorker(): void {
    const thread = new Worker(this.#options.script, {
      workerData: this.#options.data,
      resourceLimits: RESOURCE_LIMITS,
    });
    const worker: PooledWorker<Job, Result> = { thread, isReady: false, tasks: [] };
    this.#workers.add(worker);
    const handleFailure = (cause: unknown): void => {
      if (!this.#workers.has(worker)) return;
      const message = `a worker thread stopped: ${(cause as Error)?.message ?? cause}`;
      this.#terminateAll(this.#failure = new Error(message, { cause }));
    };
    thread.on("error", handleFailure);
    thread.on("messageerror", handleFailure);
    thread.on("exit", (code) => handleFailure(`it exited with code ${code}`));
    thread.on("message", (result) => {
      if (!this.#workers.has(worker)) return;
      if (worker.isReady) worker.tasks.shift()?.resolve(result);
      worker.isReady = true;
      this.#dispatch();
      if (worker.tasks.length > 0) return;
      thread.unref();
      const { idleTimeoutMs = IDLE_TIMEOUT_MS } = this.#options;
      worker.idleTimer = setTimeout(() => this.#terminate(worker), idleTimeoutMs);
      worker.idleTimer.unref();
    });
  }

  #dispatch(): void {
    for (const worker of this.#workers) {
      if (worker.tasks.length === 0 && this.#queue.length > 0) {
        this.#send(worker, this.#queue.shift()!);
      }
    }
  }

  #send(worker: PooledWorker<Job, Result>, task: Task<Job, Result>): void {
    clearTimeout(worker.idleTimer);
    worker.thread.postMessage(task.job);
    worker.tasks.push(task);
    worker.thread.ref();
  }

  async #terminate(worker: PooledWorker<Job, Result>): Promise<void> {
    this.#workers.delete(worker);
    clearTimeout(worker.idleTimer);
    worker.thread.ref();
    await worker.thread.terminate();
  }

  async #terminateAll(error: Error): Promise<void> {
    const workers = [...this.#workers];
    const tasks = [...workers.flatMap((worker) => worker.tasks), ...this.#queue.splice(0)];
    for (const task of tasks) task.reject(error);
    await Promise.all(workers.map((worker) => this.#terminate(worker)));
  }
}
