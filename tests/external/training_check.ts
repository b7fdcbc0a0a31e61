/** The Python trainer, from a treebank to a model that the parser loads. */
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { evaluate } from "../../src/evaluation/evaluate.ts";
import { parserSystem } from "../../src/evaluation/systems.ts";
import { loadModel } from "../../src/model/load_model.ts";
import { BUCKET_COUNT } from "../../src/model/word_features.ts";
import { load } from "../../src/parser/load.ts";
import { readTreebanks } from "../../src/treebanks/read_treebanks.ts";
import { runCommand, withTempDirectory } from "../support/treebank_fixtures.ts";

const SAMPLE_PATH = "data/sample.conllu";
const SAMPLE = readFileSync(SAMPLE_PATH, "utf8");

/** Trains on `directory/ud`, and writes `directory/model.onnx`. */
function runTrainer(directory: string, ...options: string[]) {
  const paths = ["--data", `${directory}/ud`, "--work", directory];
  const output = ["--out", `${directory}/model.onnx`];
  return runCommand("python", ["models/training/train.py", ...options, ...paths, ...output]);
}

function replaceXpos(conllu: string, getXpos: (xpos: string) => string): string {
  return conllu.replace(/(?<=^\d+(?:\t[^\t]+){3}\t)[^\t]+/gm, getXpos);
}

Deno.test("a model trained with noise and constructions loads, and has learned its data", () => {
  const files = { "ud/train.conllu": SAMPLE.repeat(10), "ud/dev.conllu": SAMPLE };
  return withTempDirectory(files, async (directory) => {
    const options = ["fast", "--vectors", "none", "--epochs", "12", "--constructions", "10"];
    const { code, stderr } = await runTrainer(directory, ...options);
    assert.equal(code, 0, stderr);
    const parser = await load({ profile: "fast", model: `${directory}/model.onnx` });
    const system = parserSystem(parser, { workers: 1 });
    const [{ total }] = (await evaluate(await readTreebanks(SAMPLE_PATH), [system])).systems;
    assert.ok(total.scores.xpos! > 50 && total.scores.uas > 35, JSON.stringify(total.scores));
  });
});

Deno.test("a network that is initialized from a model exports the same scores", () =>
  withTempDirectory({}, async (directory) => {
    const script = `
import sys, torch
from pathlib import Path
sys.path.insert(0, "models/training")
import export, network, train, warm_start
path = Path("models/fast.onnx")
labels = warm_start.read_labels(path, ${BUCKET_COUNT})
vectors = torch.randn(len(labels.vocabulary), 8)
copy = network.Network(train.PRESETS[sys.argv[1]].shape, labels, vectors, dropout=0)
warm_start.load_exported_weights(copy, labels, path)
export.export_model(copy, labels, Path(sys.argv[2]))`;
    const model = `${directory}/model.onnx`;
    const mismatch = await runCommand("python", ["-B", "-c", script, "default", model]);
    assert.match(mismatch.stderr, /fast\.onnx does not have the network's shape/);
    const { code, stderr } = await runCommand("python", ["-B", "-c", script, "fast", model]);
    assert.equal(code, 0, stderr);
    const [expected, actual] = await Promise.all(["models/fast.onnx", model].map(async (path) => {
      const { tagger } = await loadModel(path, "wasm");
      const [scores] = await tagger.tag([["Owls", "hunt", "mice", "at", "night", "."]]);
      return [...scores.tags, ...scores.arcs!, ...scores.asDependent!, ...scores.asHead!];
    }));
    const maxDifference = Math.max(...actual.map((score, i) => Math.abs(score - expected[i])));
    assert.ok(maxDifference < 0.2, `scores differ by ${maxDifference}`);
  }));

Deno.test("select_text.py omits labeled sentences, and puts uncertain ones first", () => {
  const certain = Array.from({ length: 20 }, (_, i) => `She bought ${i + 2} books .`);
  const uncertain = certain.map((_, i) => `report filter , per ${i} left set of run like to up`);
  const files = {
    "text/a.txt": `\ufeff${certain.join("\r\n")}\r\n\r\nGo\r\n`,
    "text/b.txt": uncertain.join("\n"),
    "silver/raw/a/0-train.conllu": "1\tGo\t_\tVERB\tVB\t_\t0\troot\t_\t_\n",
  };
  return withTempDirectory(files, async (directory) => {
    const { code, stderr } = await runCommand("python", [
      "models/training/select_text.py",
      ...["--text", `${directory}/text`, "--silver", `${directory}/silver`],
      ...["--out", `${directory}/ordered.txt`],
    ]);
    assert.equal(code, 0, stderr);
    const lines = readFileSync(`${directory}/ordered.txt`, "utf8").trimEnd().split("\n");
    assert.deepEqual(lines.slice(0, 20).sort(), uncertain.sort());
    assert.deepEqual(lines.slice(20).sort(), certain.sort());
  });
});

Deno.test("the XPOS tagset comes from the train file, or is UPOS if that has none", async () => {
  const cases = [
    { train: replaceXpos(SAMPLE, (xpos) => `x-${xpos}`), expectedTag: "x-NN" },
    {
      train: "\ufeff" + replaceXpos(SAMPLE, () => "_").replaceAll("\n", "\r\n"),
      expectedTag: "NOUN",
    },
  ];
  for (const { train, expectedTag } of cases) {
    await withTempDirectory({ "ud/xx-ud-train.conllu": train }, async (directory) => {
      const { code, stderr } = await runTrainer(directory, "--epochs", "1");
      assert.equal(code, 0, stderr);
      const { xpos } = JSON.parse(readFileSync(`${directory}/model.json`, "utf8"));
      assert.ok(xpos.includes(expectedTag) && !xpos.includes("NN"), xpos.join(" "));
    });
  }
});

Deno.test("an invalid row is reported with its file and line", () => {
  const files = { "ud/train.conllu": "# text = Go\n1 Go go VERB\n" };
  return withTempDirectory(files, async (directory) => {
    const { code, stderr } = await runTrainer(directory);
    assert.equal(code, 1);
    assert.match(stderr, /train\.conllu:2: expected 10 tab-separated columns: received 1/);
  });
});

Deno.test("every construction yields trees, which remain trees when noise is added", async () => {
  const script = `
import json, random, sys
from itertools import islice
from pathlib import Path
sys.path.insert(0, "models/training")
import constructions, noise, treebanks
path = Path("data/ud/UD_English-EWT/en_ewt-ud-train.conllu")
sentences, rng, heads = list(islice(treebanks.read_file(path), 1000)), random.Random(1), {}
for build in list(constructions.BUILDER_WEIGHTS):
    constructions.BUILDER_WEIGHTS = {build: 1}
    examples = constructions.build_examples(sentences, 100, rng)
    examples += [noise.perturb_sentence(example, rng) for example in examples]
    heads[build.__name__] = [example.heads for example in examples]
print(json.dumps(heads))`;
  const { code, stdout, stderr } = await runCommand("python", ["-B", "-c", script]);
  assert.equal(code, 0, stderr);
  const headsByBuilder = Object.entries<number[][]>(JSON.parse(stdout));
  assert.equal(headsByBuilder.length, 21);
  for (const [builder, examples] of headsByBuilder) {
    assert.ok(examples.length >= 10, `${builder} built only ${examples.length} examples`);
    for (const heads of examples) {
      const ancestors = heads.map((start) => heads.reduce((id) => id && heads[id - 1], start));
      const isTree = heads.filter((head) => head === 0).length === 1 &&
        ancestors.every((id) => id === 0);
      assert.ok(isTree, `${builder}: ${heads}`);
    }
  }
});
