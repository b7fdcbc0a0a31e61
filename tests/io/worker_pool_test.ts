import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { resolveWorkerScript, WorkerPool } from "../../src/io/worker_pool.ts";

const script = resolveWorkerScript("../support/echo_worker", import.meta.url);

Deno.test("each job gets its own result, from no more than `size` workers", async () => {
  const pool = new WorkerPool<number, number>({ script, data: {}, size: 2 });
  assert.equal(pool.tryRun(1, 1), undefined);
  assert.deepEqual(await Promise.all([1, 2, 3, 4, 5].map((n) => pool.run(n))), [2, 4, 6, 8, 10]);
  assert.equal(pool.workerCount, 2);
  assert.equal(await pool.tryRun(6, 1), 12);
  await pool.stop();
  assert.equal(pool.workerCount, 0);
});

Deno.test("an idle worker is terminated, and a later job starts another", async () => {
  const pool = new WorkerPool<number, number>({ script, data: {}, idleTimeoutMs: 1 });
  assert.equal(await pool.run(1), 2);
  await sleep(20);
  assert.equal(pool.workerCount, 0);
  assert.equal(await pool.run(2), 4);
  await pool.stop();
});

const FAILURES: [description: string, data: object, job: string, message: RegExp][] = [
  ["cannot start", { failsAtStart: true }, "", /worker thread stopped: .*no model/],
  ["throws", {}, "throw", /worker thread stopped: .*broken job/],
  ["exits", {}, "exit", /worker thread stopped: it exited/],
];

for (const [description, data, job, message] of FAILURES) {
  Deno.test(`a worker that ${description} fails its job, queued jobs and later jobs`, async () => {
    const pool = new WorkerPool<string | number, number>({ script, data, size: 1 });
    await Promise.all([job, 1].map((one) => assert.rejects(pool.run(one), message)));
    await assert.rejects(pool.tryRun(2, 1)!, message);
    await pool.stop();
  });
}
