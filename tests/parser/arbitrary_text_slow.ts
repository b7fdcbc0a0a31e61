import assert from "node:assert/strict";
import * as fc from "fast-check";
import { parseConllu, toConllu } from "../../src/formats/conllu.ts";
import { parsePtb, toPtb } from "../../src/formats/ptb.ts";
import { load } from "../../src/parser/load.ts";
import { PROFILE_NAMES } from "../../src/parser/profiles.ts";
import type { Sentence } from "../../src/syntax/sentence.ts";
import { anyMode, anyText } from "../text/text_arbitraries.ts";
import { SAMPLE } from "../support/parser_fixtures.ts";
import { assertWellFormed, findDuplicateArguments } from "../support/output_assertions.ts";

/** The start of one sentence and the end of another: nearly English, so unusual rules fire. */
const splicedSentence = fc.tuple(
  fc.constantFrom(...SAMPLE),
  fc.nat(12),
  fc.constantFrom(...SAMPLE),
  fc.nat(8),
)
  .map(([first, end, second, start]) => [...first.slice(0, end + 1), ...second.slice(start)]);

const listArcs = (sentences: Sentence[]): unknown =>
  sentences.map(({ words }) => words.map((w) => [w.upos, w.xpos, w.head, w.deprel, w.rule]));

for (const profile of PROFILE_NAMES) {
  const numRuns = profile === "default" ? 150 : 30;

  Deno.test(`${profile}: any text gives well-formed trees that survive writing and reading`, async () => {
    const parser = await load({ profile });
    const property = fc.asyncProperty(anyText, anyMode, async (text, input) => {
      const document = await parser.parse(text, { input });
      assertWellFormed(text, document);
      assert.deepEqual(listArcs(parseConllu(toConllu(document))), listArcs(document.sentences));
      const trees = document.sentences.map(({ constituency }) => toPtb(constituency));
      assert.deepEqual(parsePtb(trees.join("\n")).map(toPtb), trees);
    });
    await fc.assert(property, { seed: 8, numRuns });
  });

  Deno.test(`${profile}: no word gets two plain subjects or two objects`, async () => {
    const texts = fc.sample(splicedSentence, { seed: 8, numRuns: 4 * numRuns }).map((s) =>
      s.join(" ")
    );
    const text = texts.join("\n"),
      document = await (await load({ profile })).parse(text, { input: "words" });
    assertWellFormed(text, document);
    const duplicates = document.sentences.flatMap((s) =>
      findDuplicateArguments(s).map((d) => [s.text, d])
    );
    assert.deepEqual(duplicates, []);
  });
}
