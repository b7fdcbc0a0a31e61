/** Every profile's output, as the UD validator and NLTK see it. */
import assert from "node:assert/strict";
import * as fc from "fast-check";
import { readTreebanks } from "../../src/treebanks/read_treebanks.ts";
import { toConllu } from "../../src/formats/conllu.ts";
import { toPtb } from "../../src/formats/ptb.ts";
import { getWordForms } from "../../src/parser/inputs.ts";
import { load } from "../../src/parser/load.ts";
import { PROFILE_NAMES } from "../../src/parser/profiles.ts";
import { assertConsistent } from "../support/analysis_invariants.ts";
import { runCommand, withTempDirectory } from "../support/treebank_fixtures.ts";
import { EXTREME_TEXTS } from "../support/extreme_texts.ts";
import { findDuplicateArguments } from "../support/output_assertions.ts";
import { anyMode, anyText } from "../text/text_arbitraries.ts";
import { nltkLeafCounts } from "./nltk.ts";

const { treebanks } = await readTreebanks("data/ud", "dev");
const devSentences = treebanks.flatMap(({ sentences }) => sentences);
// Each text ends in white space, because UD forbids `# newpar` after `SpaceAfter=No`.
const rawText = devSentences.filter((_, i) => i % 40 === 1).map(({ text }) => `${text} `).join("");

for (const profile of PROFILE_NAMES) {
  Deno.test(`${profile}: the output for dev, raw text and arbitrary text is valid`, async (t) => {
    const parser = await load({ profile });
    const sample = devSentences.filter((_, i) => profile === "default" || i % 8 === 0);
    const documents = [
      await parser.parse(getWordForms(sample)),
      await parser.parse(rawText, { nBest: 3 }),
    ];
    for (const [text, input] of fc.sample(fc.tuple(anyText, anyMode), { seed: 9, numRuns: 60 })) {
      documents.push(await parser.parse(`${text}\n`, { input }));
    }
    for (const text of Object.values(EXTREME_TEXTS)) {
      if (profile === "default") documents.push(await parser.parse(`${text}\n`));
    }
    const sentences = documents.flatMap((document) => document.sentences);
    const analyses = sentences.flatMap((sentence) => [sentence, ...sentence.alternatives]);
    // Comments and multiword tokens pass through from a treebank's file.
    const passedThrough = await parser.parse(
      treebanks.find(({ name }) => name === "GUM")!.sentences.slice(0, 100),
    );

    await t.step("both trees agree", () => {
      for (const analysis of analyses) {
        assert.doesNotThrow(() => assertConsistent(analysis), analysis.text);
      }
    });
    await t.step("no word has two plain subjects or two objects", () => {
      assert.deepEqual(
        analyses.flatMap((s) => findDuplicateArguments(s).map((d) => [s.text, d])),
        [],
      );
    });
    await t.step(
      "udvalidate accepts it at level 2",
      () =>
        withTempDirectory(
          { out: toConllu(passedThrough) + toConllu(sentences) },
          async (directory) => {
            const options = ["--lang", "en", "--level", "2"];
            const { code, stderr } = await runCommand("udvalidate", [
              ...options,
              `${directory}/out`,
            ]);
            assert.equal(code, 0, stderr);
          },
        ),
    );
    if (profile === "default") {
      await t.step("real text is valid at level 4, and finite verbs have a mood", () => {
        const out = toConllu([
          ...documents[0].sentences.filter((_, i) => i % 4 === 0),
          ...documents[1].sentences,
        ]);
        return withTempDirectory({ out }, async (directory) => {
          const options = ["--lang", "en", "--level", "4", `${directory}/out`];
          const { code, stderr } = await runCommand("udvalidate", options);
          assert.equal(code, 0, stderr);
          assert.doesNotMatch(out, /^(?!.*Mood=).*VerbForm=Fin/m);
        });
      });
    }
    await t.step("NLTK reads every Penn tree", async () => {
      const counts = await nltkLeafCounts(analyses.map(({ constituency }) => toPtb(constituency)));
      assert.deepEqual(counts, analyses.map(({ words }) => words.length));
    });
  });
}
