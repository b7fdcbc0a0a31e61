/** Streams documents through the main thread and any workers, in order and with back-pressure. */
import type { AnalysisRecord } from "../chart/record.ts";
import type { Document, ParsedSentence } from "../syntax/analysis.ts";
import { yieldToEventLoop } from "../syntax/event_loop.ts";
import type { Sentence } from "../syntax/sentence.ts";
import type { Input, UnparsedDocument } from "./inputs.ts";
import { createDocument } from "./parsed_sentence.ts";

/** The operations that a pipe schedules. */
export interface PipeStages {
  nBest: number;
  readInput(input: Input): UnparsedDocument;
  /** Analyses on the main thread. */
  analyse(sentences: Sentence[]): Promise<AnalysisRecord[][]>;
  buildSentence(sentence: Sentence, records: AnalysisRecord[]): ParsedSentence;
  workerCount: number;
  /** Starts the workers that are not running. */
  startWorkers(): void;
  /** Returns `undefined` if no worker is ready and has fewer than `maxPendingJobs` jobs. */
  tryAnalyseOnWorker(
    sentences: Sentence[],
    maxPendingJobs: number,
  ): Promise<AnalysisRecord[][]> | undefined;
}

/** Sentences that are analysed together. */
interface Job {
  sentences: Sentence[];
  /** The documents whose last sentence is in this job. */
  completedDocuments: UnparsedDocument[];
  /** Whether no more input is available now, so that all pending results must be yielded. */
  isFlush: boolean;
}

interface PendingJob {
  job: Job;
  result: Promise<AnalysisRecord[][]>;
  isSettled: boolean;
}

/** Words times `nBest` in one job. It fills the tagger's batches and bounds the live records. */
const JOB_SIZE = 12_000;
/** Workers take about as long to start as this many jobs take to parse. */
const MIN_JOBS_BEFORE_WORKERS = 2;
/** A worker has its next job waiting, because the main thread sends none while it parses. */
const MAX_PENDING_JOBS_PER_WORKER = 2;
/** A source that yields nothing for this long gets the results so far. */
const IDLE_FLUSH_TIMEOUT_MS = 25;
const IDLE = Symbol("idle");

/**
 * @param inputs Texts, or lists of sentences.
 * @param stages The parser's operations.
 * @returns One document for each input, in order.
 */
export async function* pipeDocuments(
  inputs: Iterable<Input> | AsyncIterable<Input>,
  stages: PipeStages,
): AsyncGenerator<Document> {
  const queue: PendingJob[] = [];
  let parsed: ParsedSentence[] = [], fullJobCount = 0;
  for await (const job of groupIntoJobs(inputs, stages)) {
    if (!job.isFlush) fullJobCount++;
    const workerCount = fullJobCount >= MIN_JOBS_BEFORE_WORKERS ? stages.workerCount : 0;
    let workerResult: PendingJob["result"] | undefined;
    if (workerCount > 0) {
      if (!job.isFlush) stages.startWorkers();
      // Receives the workers' results, so that their pending counts are current.
      await yieldToEventLoop();
      const maxPendingJobs = job.isFlush ? 1 : MAX_PENDING_JOBS_PER_WORKER;
      workerResult = stages.tryAnalyseOnWorker(job.sentences, maxPendingJobs);
    }
    const pending = {
      job,
      result: workerResult ?? stages.analyse(job.sentences),
      isSettled: false,
    };
    const markSettled = (): boolean => pending.isSettled = true;
    const settlement = pending.result.then(markSettled, markSettled);
    queue.push(pending);
    if (!workerResult) await settlement;

    const maxQueueLength = job.isFlush ? 0 : (MAX_PENDING_JOBS_PER_WORKER + 2) * workerCount;
    while (queue.length > maxQueueLength || queue[0]?.isSettled) {
      const { job: { sentences, completedDocuments }, result } = queue.shift()!;
      const records = await result;
      let index = 0;
      const buildSentencesUntil = (count: number): void => {
        for (; parsed.length < count && index < sentences.length; index++) {
          parsed.push(stages.buildSentence(sentences[index], records[index]));
        }
      };
      for (const document of completedDocuments) {
        buildSentencesUntil(document.sentences.length);
        yield createDocument(document.text, parsed);
        parsed = [];
      }
      buildSentencesUntil(Infinity);
    }
  }
}

/** If reading fails, the sentences before the failure are yielded first. */
async function* groupIntoJobs(
  inputs: Iterable<Input> | AsyncIterable<Input>,
  { readInput, nBest }: PipeStages,
): AsyncGenerator<Job> {
  let sentences: Sentence[] = [], completedDocuments: UnparsedDocument[] = [], size = 0;
  const takeJob = (isFlush: boolean): Job => {
    const job = { sentences, completedDocuments, isFlush };
    [sentences, completedDocuments, size] = [[], [], 0];
    return job;
  };
  try {
    for await (const input of Symbol.asyncIterator in inputs ? markIdlePeriods(inputs) : inputs) {
      if (input === IDLE) {
        yield takeJob(true);
        continue;
      }
      const document = readInput(input);
      for (const sentence of document.sentences) {
        if (size >= JOB_SIZE) yield takeJob(false);
        sentences.push(sentence);
        size += sentence.words.length * nBest;
      }
      // An empty document counts too, or an endless sequence of them would never be yielded.
      if (document.sentences.length === 0) size++;
      completedDocuments.push(document);
      if (size >= JOB_SIZE) yield takeJob(false);
    }
  } catch (error) {
    yield takeJob(true);
    throw error;
  }
  yield takeJob(true);
}

/** Yields the source's values, and `IDLE` whenever one takes over `IDLE_FLUSH_TIMEOUT_MS`. */
async function* markIdlePeriods<T>(source: AsyncIterable<T>): AsyncGenerator<T | typeof IDLE> {
  const iterator = source[Symbol.asyncIterator]();
  try {
    while (true) {
      let timer: ReturnType<typeof setTimeout> | undefined;
      const next = iterator.next();
      const timeout = new Promise<typeof IDLE>((resolve) =>
        timer = setTimeout(resolve, IDLE_FLUSH_TIMEOUT_MS, IDLE)
      );
      if (await Promise.race([next, timeout]).finally(() => clearTimeout(timer)) === IDLE) {
        yield IDLE;
      }
      const { done, value } = await next;
      if (done) return;
      yield value;
    }
  } finally {
    // The source may still be waiting for input, so its `return` is not awaited.
    iterator.return?.().catch(() => {});
  }
}
