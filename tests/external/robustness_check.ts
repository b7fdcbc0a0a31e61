/** Minimum dev UAS by genre and on noisy text. */
import assert from "node:assert/strict";
import { load } from "../../src/parser/load.ts";
import { type Condition, createConditions, measureRobustness } from "./robustness.ts";

const NOISE_STRIDE = 6;
const PROFILES = ["default", "fast"] as const;
/** The minimum for each of `PROFILES`: about 0.7 below the shipped model's score. */
const MIN_UAS: Record<Condition, [number, number]> = {
  technical: [90.4, 90.1],
  news: [92.1, 91.7],
  social: [91.3, 90.2],
  clean: [91.8, 90.5],
  "no punctuation": [90.0, 88.1],
  "lower case": [91.7, 90.4],
  "upper case": [91.6, 90.3],
  typos: [91.2, 89.8],
  "handles, links, emoji": [91.2, 89.6],
};
const conditions = await createConditions("dev", NOISE_STRIDE);

for (const [index, profile] of PROFILES.entries()) {
  Deno.test(`${profile} reaches the minimum UAS in each genre and kind of noise`, async () => {
    const scores = await measureRobustness(await load({ profile }), conditions);
    const failures = Object.entries(MIN_UAS)
      .filter(([name, minimums]) => !(scores[name as Condition] >= minimums[index]))
      .map(([name, minimums]) => `${name}: expected a UAS of at least ${minimums[index]}`);
    assert.deepEqual(failures, []);
  });
}
