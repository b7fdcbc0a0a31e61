import assert from "node:assert/strict";
import { importRuntime } from "../../src/model/backends.ts";
import { loadModel, readModelFiles } from "../../src/model/load_model.ts";
import { type ModelScores, Tagger } from "../../src/model/tagger.ts";
import { SAMPLE } from "../support/parser_fixtures.ts";
import { withTempDirectory } from "../support/treebank_fixtures.ts";

function getTagScores(
  { labels }: Tagger,
  { tags, tagStride }: ModelScores,
  word: number,
): number[] {
  return [...tags.subarray(word * tagStride).subarray(0, labels.upos.length + labels.xpos.length)];
}

function listAllScores(tagger: Tagger, scores: ModelScores): number[] {
  const { words, arcs = [], asDependent = [], asHead = [] } = scores;
  const tags = words.flatMap((_, word) => getTagScores(tagger, scores, word));
  return [...tags, ...arcs, ...asDependent, ...asHead];
}

for (const name of ["default", "fast", "paper"]) {
  const { tagger } = await loadModel(`models/${name}.onnx`, "wasm");

  Deno.test(`${name}: scores are bit-identical in a batch of any size`, async () => {
    const sixWords = SAMPLE.flatMap((words) => words.length < 6 ? [] : [words.slice(0, 6)]);
    for (const sentences of [SAMPLE.slice(0, 30), sixWords, SAMPLE.map(([first]) => [first])]) {
      const batched = await tagger.tag(sentences);
      for (let i = 0; i < sentences.length; i += 7) {
        const [unbatched] = await tagger.tag([sentences[i]]);
        assert.deepEqual(listAllScores(tagger, unbatched), listAllScores(tagger, batched[i]));
      }
    }
  });

  Deno.test(`${name}: common words get their tags, and any word gets finite scores`, async () => {
    const { upos, xpos } = tagger.labels;
    const [common, unusual] = await tagger.tag([
      "She has taken the books .".split(" "),
      ["\ud800", "字".repeat(999), "__proto__", " ", "👩‍👧"],
    ]);
    const bestTags = common.words.map((_, word) => {
      const scores = getTagScores(tagger, common, word).slice(upos.length);
      return xpos[scores.indexOf(Math.max(...scores))];
    });
    assert.equal(bestTags.join(" "), "PRP VBZ VBN DT NNS .");
    assert.ok(listAllScores(tagger, unusual).every(Number.isFinite));
  });
}

Deno.test("the paper's tagger reads left to right, and scores no attachment", async () => {
  const { tagger } = await loadModel("models/paper.onnx", "wasm");
  const [first, second] = await tagger.tag([["We", "saw", "owls"], ["We", "saw", "."]]);
  assert.deepEqual(getTagScores(tagger, first, 1), getTagScores(tagger, second, 1));
  assert.equal(first.arcs, undefined);
});

Deno.test("a corrupt model, or one of another format, is refused with its name", async () => {
  const files = await readModelFiles("models/paper.onnx"), runtime = await importRuntime("wasm");
  const json = JSON.stringify({ ...JSON.parse(files.json), format: 99 });
  await assert.rejects(Tagger.create(runtime, { ...files, json }), /paper\.onnx: .*format is 99/);
  for (const corruption of [{ json: "{" }, { onnx: files.onnx.subarray(0, 1000) }]) {
    await assert.rejects(Tagger.create(runtime, { ...files, ...corruption }), /onnx: cannot load/);
  }
});

Deno.test("loads of one model share a session, until its files change", async () => {
  const { onnx, json } = await readModelFiles("models/paper.onnx");
  await withTempDirectory({ "copy.onnx": onnx, "copy.json": `${json} ` }, async (directory) => {
    const loadCopy = () => loadModel(`${directory}/copy.onnx`, "wasm");
    const [first, second] = await Promise.all([loadCopy(), loadCopy()]);
    assert.equal(first.tagger, second.tagger);
    await Deno.writeTextFile(`${directory}/copy.json`, json.replace('"NOUN"', '"N"'));
    assert.ok((await loadCopy()).tagger.labels.upos.includes("N"));
  });
});
