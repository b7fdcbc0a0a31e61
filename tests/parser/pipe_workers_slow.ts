import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { toConllu } from "../../src/formats/conllu.ts";
import { resolveWorkerScript, WorkerPool } from "../../src/io/worker_pool.ts";
import { load } from "../../src/parser/load.ts";
import type { ParseWorkerPool } from "../../src/parser/parse_workers.ts";
import { SAMPLE } from "../support/parser_fixtures.ts";
import { createParserWithPool, SampleSource } from "../support/pipe_fixtures.ts";

const { setup } = await load({ profile: "fast", without: ["preposition"] });

Deno.test("workers give the main thread's output, in order, with a changed grammar", async () => {
  const { parser, pool } = await createParserWithPool(setup), tryRun = pool.tryRun.bind(pool);
  let workerJobCount = 0;
  pool.tryRun = (...args) => {
    const result = tryRun(...args);
    if (result) workerJobCount++;
    return result;
  };
  const expectedSentences = (await parser.parse(SAMPLE)).sentences;
  const source = new SampleSource(() => workerJobCount >= 2);
  let count = 0;
  for await (const { sentences: [actual] } of parser.pipe(source, { workers: 3 })) {
    const expected = expectedSentences[count++ % SAMPLE.length];
    assert.deepEqual([toConllu(actual), actual.score], [toConllu(expected), expected.score]);
  }
  assert.deepEqual([count, pool.workerCount], [source.readCount, 0]);
});

Deno.test("abandoned pipes share one worker, which is terminated when it is idle", async () => {
  const { parser, pool } = await createParserWithPool(setup);
  for (let i = 0; i < 2; i++) {
    // With this `nBest`, 12 words fill a job.
    const documents = parser.pipe(new Array(100).fill("Go"), { workers: 2, nBest: 1000 });
    for (let count = 0; count < 30; count++) await documents.next();
    assert.equal(pool.workerCount, 1);
  }
  for (let attempt = 0; attempt < 600 && pool.workerCount > 0; attempt++) await sleep(100);
  assert.equal(pool.workerCount, 0);
});

Deno.test("a worker that dies fails the pipe, with no gap in the output before it", async () => {
  const script = resolveWorkerScript("../support/echo_worker", import.meta.url);
  const pool: ParseWorkerPool = new WorkerPool({ script, data: { failsAtStart: true } });
  const { parser } = await createParserWithPool(setup, pool), source = new SampleSource();
  let count = 0;
  await assert.rejects(async () => {
    for await (const { text } of parser.pipe(source, { workers: 2 })) {
      assert.equal(text, SAMPLE[count++ % SAMPLE.length].join(" "));
    }
  }, /worker thread stopped: .*no model/);
  assert.ok(count > 0 && source.isClosed);
});
