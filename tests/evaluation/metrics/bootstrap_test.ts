import assert from "node:assert/strict";
import { confidenceInterval, pairedTest } from "../../../src/evaluation/metrics/bootstrap.ts";

/** 2,500 sentences of one word each. */
const createCounts = (isCorrect: (i: number) => boolean) =>
  Array.from({ length: 2500 }, (_, i) => ({ correct: Number(isCorrect(i)), gold: 1, system: 1 }));

Deno.test("the interval of Bernoulli trials is the binomial one, and is deterministic", () => {
  const trials = createCounts((i) => i % 2 === 0);
  const { low, high } = confidenceInterval(trials);
  assert.ok(Math.abs(low - 48.04) < 0.25 && Math.abs(high - 51.96) < 0.25, `${low} to ${high}`);
  assert.deepEqual(confidenceInterval(trials), { low, high });
});

Deno.test("pairing finds a consistent gain that is smaller than either interval", () => {
  const test = pairedTest(
    createCounts((i) => i % 2 === 0 || i < 40),
    createCounts((i) => i % 2 === 0),
  );
  assert.ok(Math.abs(test.difference - 0.8) < 1e-9);
  assert.ok(test.low > 0 && test.p < 0.01);
});

Deno.test("the same gain from unrelated errors is not significant", () => {
  const test = pairedTest(
    createCounts((i) => i % 2 === 1 || i < 40),
    createCounts((i) => i % 2 === 0),
  );
  assert.ok(test.low < 0 && test.p > 0.5);
});

Deno.test("a system does not differ from itself, and other data cannot be paired", () => {
  const same = createCounts((i) => i % 3 === 0);
  assert.deepEqual(pairedTest(same, same), { difference: 0, low: 0, high: 0, p: 1 });
  assert.throws(() => pairedTest(same, same.slice(1)), /cannot pair 2500 sentences with 2499/);
});
