import assert from "node:assert/strict";
import { load } from "../../src/parser/load.ts";
import { PROFILE_NAMES } from "../../src/parser/profiles.ts";
import type { ParsedSentence } from "../../src/syntax/analysis.ts";
import { assertConsistent } from "../support/analysis_invariants.ts";
import { SAMPLE, toJsonLines } from "../support/parser_fixtures.ts";

for (const profile of PROFILE_NAMES) {
  Deno.test(`${profile}: trees agree, and a parse does not depend on its batch`, async () => {
    const sentences = SAMPLE.filter((_, i) => profile === "default" || i % 3 === 0);
    const batched = (await (await load({ profile })).parse(sentences)).sentences;
    batched.forEach(assertConsistent);
    // A second parser gets the sentences in reverse order, so its caches fill differently.
    const parser = await load({ profile }), unbatched: ParsedSentence[] = [];
    for (const words of sentences.toReversed()) {
      unbatched.unshift(...(await parser.parse([words])).sentences);
    }
    assert.deepEqual(toJsonLines(unbatched), toJsonLines(batched));
  });
}

Deno.test("leaving out the English rules that did not fire changes nothing", async () => {
  const parser = await load();
  for (const tagged of await parser.tag(SAMPLE.filter((_, i) => i % 20 === 0))) {
    const firedRules = new Set<number>(), expected = parser.analyse(tagged, { firedRules });
    const without = parser.engine.grammar.rules
      .flatMap((rule) => firedRules.has(rule.index) ? [] : rule.id);
    assert.ok(without.length > 0);
    assert.equal(
      JSON.stringify(parser.with({ without }).analyse(tagged)),
      JSON.stringify(expected),
    );
  }
});
