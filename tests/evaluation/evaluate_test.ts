import assert from "node:assert/strict";
import { gzipSync } from "node:zlib";
import {
  comparisonTable,
  differenceTable,
  getCaveats,
} from "../../src/display/tables/score_tables.ts";
import { loadBaseline, readBaseline } from "../../src/evaluation/baselines.ts";
import { evaluate } from "../../src/evaluation/evaluate.ts";
import { summarizeEvaluation } from "../../src/evaluation/summary.ts";
import { computeSentenceKey, stripAnnotation, type System } from "../../src/evaluation/systems.ts";
import type { Sentence } from "../../src/syntax/sentence.ts";
import type { Dataset } from "../../src/treebanks/dataset.ts";
import { createGoldSentence, withTempDirectory } from "../support/treebank_fixtures.ts";

const OWLS = createGoldSentence("Owls/2/nsubj/NNS hunt/0/root/VBP at/4/case/IN night/2/obl/NN");
const MISPARSED_OWLS = createGoldSentence(
  "Owls/2/nsubj/NNS hunt/0/root/NN at/2/prep/IN night/3/pobj/NN",
);
const GO = createGoldSentence("Go/0/root/V-IMP");

function createDataset(sentencesByName: Record<string, Sentence[]>): Dataset {
  const treebanks = Object.entries(sentencesByName).map(([name, sentences]) => ({
    name,
    sentences,
  }));
  return { name: "dev", treebanks, leftOut: [] };
}

function createSystem(name: string, analyses: Sentence[][]): System {
  return { name, analyse: () => Promise.resolve(analyses) };
}

Deno.test("the total weights treebanks by words, and skips XPOS in another tagset", async () => {
  const dataset = createDataset({ Long: [OWLS], Short: [GO] });
  const system = createSystem("Mine", [[MISPARSED_OWLS], [createGoldSentence("Go/0/root/VB")]]);
  const [{ treebanks, total }] = (await evaluate(dataset, [system])).systems;
  assert.deepEqual(treebanks.map(({ scores }) => scores.uas), [50, 100]);
  const { uas, xpos, upos, mlas, elas } = total.scores;
  assert.deepEqual([uas, xpos, upos, mlas, elas], [60, 75, undefined, undefined, undefined]);
  await assert.rejects(evaluate(dataset, [system, system]), /two systems are named "Mine"/);
  await assert.rejects(
    evaluate(dataset, [system], { punctation: false } as never),
    /did you mean "punctuation"/,
  );
});

Deno.test("a system that was not run on a treebank has no total, and is compared on the others", async () => {
  const evaluation = await evaluate(createDataset({ A: [OWLS], B: [GO], C: [OWLS] }), [
    createSystem("Whole", [[MISPARSED_OWLS], [GO], [MISPARSED_OWLS]]),
    createSystem("Partial", [[OWLS], [GO], [stripAnnotation(OWLS)]]),
  ]);
  const table = comparisonTable(evaluation);
  assert.deepEqual(table.rows.slice(2), [
    { Treebank: "C", Size: 4, Whole: 50, Partial: null },
    { Treebank: "Total", Size: 9, Whole: 55.56, Partial: null },
    { Treebank: "Total of A, B", Size: 5, Whole: 60, Partial: 100 },
  ]);
  assert.deepEqual(table.notes, ["Partial has no analysis of C, so it has no total."]);
  const [{ Against, Difference }] = differenceTable(evaluation).rows;
  assert.deepEqual([Against, Difference], ["Partial, on A, B", -40]);
  const { others: [partial] } = JSON.parse(JSON.stringify(summarizeEvaluation(evaluation)));
  assert.deepEqual([partial.uas, partial.pairedTest.treebanks], [null, ["A", "B"]]);
});

Deno.test("a gain that comes from one document is not significant", async () => {
  const testGain = async (marksDocuments: boolean) => {
    const gold = Array.from({ length: 200 }, (_, index) => (
      { ...OWLS, comments: marksDocuments && index % 20 === 0 ? ["# newdoc"] : [] }
    ));
    const evaluation = await evaluate(createDataset({ A: gold }), [
      createSystem("Edited", [gold.map((_, index) => index < 20 ? OWLS : MISPARSED_OWLS)]),
      createSystem("Original", [gold.map(() => MISPARSED_OWLS)]),
    ]);
    return differenceTable(evaluation).rows[0] as Record<string, number>;
  };
  const bySentence = await testGain(false), byDocument = await testGain(true);
  assert.deepEqual([bySentence.Difference, byDocument.Difference], [5, 5]);
  assert.ok(bySentence.p < 0.01 && bySentence["95% interval low"] > 0);
  assert.ok(byDocument.p > 0.3 && byDocument["95% interval low"] === 0);
});

Deno.test("a sentence with no stored prediction counts as wrong, and is reported", () => {
  const createFile = (format: number, heads: string): Uint8Array =>
    gzipSync(`{"format":${format},"name":"Other"}\n${computeSentenceKey(GO)}\t${heads}\troot\n`);
  const files = {
    valid: createFile(1, "0"),
    newer: createFile(2, "0"),
    corrupt: createFile(1, "7"),
    plain: "x",
  };
  return withTempDirectory(files, async (directory) => {
    const dataset = createDataset({ A: [OWLS, GO] });
    const evaluation = await evaluate(dataset, [await readBaseline(`${directory}/valid`)]);
    assert.equal(evaluation.systems[0].total.scores.las, 20);
    assert.match(getCaveats(evaluation)[0], /Other has no analysis of 1 of 2 sentences \(A 1\)/);
    await assert.rejects(readBaseline(`${directory}/newer`), /expected format 1, found 2/);
    await assert.rejects(readBaseline(`${directory}/plain`), /expected gzipped predictions/);
    const corrupt = await readBaseline(`${directory}/corrupt`);
    await assert.rejects(evaluate(dataset, [corrupt]), /corrupt:2: expected 1 heads/);
  });
});

Deno.test("an unknown baseline is refused with the choices", () =>
  assert.rejects(
    loadBaseline("spacy"),
    /unknown baseline "spacy": expected .*spacy_sm, spacy_sm_ud/,
  ));

Deno.test("a column with only stray gold values is not scored", async () => {
  const tagged = { ...GO, words: [{ ...GO.words[0], feats: "Mood=Imp" }] };
  const dataset = createDataset({ Stray: [tagged, ...Array(200).fill(GO)], Filled: [tagged] });
  const system = createSystem("Mine", [Array(201).fill(tagged), [tagged]]);
  const [{ treebanks, total }] = (await evaluate(dataset, [system])).systems;
  assert.deepEqual([...treebanks, total].map(({ scores }) => scores.feats), [undefined, 100, 100]);
});
