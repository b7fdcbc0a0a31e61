import assert from "node:assert/strict";
import { load } from "../../src/parser/load.ts";
import { PROFILE_NAMES, type ProfileName } from "../../src/parser/profiles.ts";
import { ANNOTATED_SAMPLE, SAMPLE } from "../support/parser_fixtures.ts";

/** About 1.5 points below each profile's UAS on the sample, which is 25 of its 1,647 words. */
const MIN_UAS: Record<ProfileName, number> = { default: 96, fast: 96, rules: 94, paper: 75.5 };

for (const profile of PROFILE_NAMES) {
  Deno.test(`${profile}: UAS on the sample is at least ${MIN_UAS[profile]}`, async () => {
    const { sentences } = await (await load({ profile })).parse(SAMPLE);
    const goldWords = ANNOTATED_SAMPLE.flatMap(({ words }) => words);
    const correctCount = sentences.flatMap(({ words }) => words)
      .filter((word, index) => word.head === goldWords[index].head).length;
    const uas = 100 * correctCount / goldWords.length;
    assert.ok(uas >= MIN_UAS[profile], `UAS is ${uas.toFixed(2)}`);
  });
}
