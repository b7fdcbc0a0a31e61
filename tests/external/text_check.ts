import assert from "node:assert/strict";
import * as fc from "fast-check";
import { roundScore } from "../../src/evaluation/metrics/count.ts";
import { score } from "../../src/evaluation/metrics/score.ts";
import { readConllu } from "../../src/treebanks/read_conllu.ts";
import { toConllu } from "../../src/formats/conllu.ts";
import type { Sentence } from "../../src/syntax/sentence.ts";
import { compileMorphology } from "../../src/morphology/compile_morphology.ts";
import { splitText } from "../../src/text/split_text.ts";
import { renderPlain } from "../../src/training/boundaries/render_text.ts";
import { runCommand, withTempDirectory } from "../support/treebank_fixtures.ts";
import { anyMode, anyText } from "../text/text_arbitraries.ts";

const readSheet = (file: string) => ({ file, text: Deno.readTextFileSync(`rules/en/${file}`) });
const fillMorphology = compileMorphology({
  lemmas: readSheet("lemmas.csv"),
  inflection: readSheet("inflection.csv"),
});

function readSplit(name: string, split: string): Promise<Sentence[]> {
  return readConllu(`data/ud/UD_English-${name}/en_${name.toLowerCase()}-ud-${split}.conllu`);
}

for (
  const [name, floorWithBreaks, floorWithoutBreaks] of [["EWT", 90, 80], ["GUM", 96, 92]] as const
) {
  Deno.test(`raw text of ${name} test is split as the treebank splits it`, async () => {
    const gold = await readSplit(name, "test");
    const [withBreaks, withoutBreaks] = ["\n\n", " "].map((gap) =>
      score(gold, splitText(renderPlain(gold, gap).text))
    );
    const figures = [withBreaks.words, withBreaks.sentences, withoutBreaks.sentences].map(
      roundScore,
    );
    console.log(`words, sentences, and sentences without paragraphs: ${figures.join(", ")}`);
    assert.ok(withBreaks.words >= 98.7 && withBreaks.sentences >= floorWithBreaks);
    assert.ok(withoutBreaks.sentences >= floorWithoutBreaks);
  });

  Deno.test(`the sheets give ${name} dev's lemmas and features from its tags and arcs`, async () => {
    const gold = await readSplit(name, "dev");
    const system = structuredClone(gold);
    for (const { words } of system) fillMorphology(words);
    // UD requires Mood on modals, which these treebanks lack, so it is not compared.
    for (const word of system.flatMap(({ words }) => words)) {
      if (word.xpos === "MD") word.feats = word.feats.replace("Mood=Ind|", "");
    }
    const { lemmas, feats } = score(gold, system);
    console.log(`lemmas ${roundScore(lemmas)}, features ${roundScore(feats)}`);
    assert.ok(lemmas >= 98.5 && feats >= (name === "EWT" ? 98.5 : 94));
  });
}

Deno.test("the sample, and the CoNLL-U of any text, pass the UD validator at level 2", async () => {
  const texts = fc.sample(fc.tuple(anyText, anyMode), { seed: 6, numRuns: 300 });
  // Each text ends in white space, because UD forbids `# newpar` after `SpaceAfter=No`.
  const sentences = texts.flatMap(([text, mode]) => splitText(`${text}\n`, mode));
  const tags = ["NNS", "VBD", "PRP", "CD", "NNP", "VBG", "JJR"];
  for (const { words } of sentences) {
    for (const word of words) {
      const [xpos, deprel] = [tags[word.id % tags.length], word.id === 1 ? "root" : "dep"];
      Object.assign(word, { upos: "X", xpos, head: word.id - 1, deprel });
    }
    fillMorphology(words);
  }
  await withTempDirectory({ "any.conllu": toConllu(sentences) }, async (directory) => {
    const files = [`${directory}/any.conllu`, "data/sample.conllu"];
    const { code, stderr } = await runCommand("udvalidate", [
      "--lang",
      "en",
      "--level",
      "2",
      ...files,
    ]);
    assert.equal(code, 0, stderr);
  });
});
