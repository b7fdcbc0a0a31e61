import assert from "node:assert/strict";
import { baselineIds, loadBaseline, readBaseline } from "../../src/evaluation/baselines.ts";
import { roundScore } from "../../src/evaluation/metrics/count.ts";
import { evaluate } from "../../src/evaluation/evaluate.ts";
import { readTreebanks } from "../../src/treebanks/read_treebanks.ts";
import { runCommand, withTempDirectory } from "../support/treebank_fixtures.ts";

const SAMPLE = "data/sample.conllu";

async function runPython(...args: string[]): Promise<void> {
  const { code, stderr } = await runCommand("python", args, { OMP_NUM_THREADS: "1" });
  assert.equal(code, 0, stderr);
}

/** The PCFG takes hours of CPU time, so it was run on test alone. */
const TEST_ONLY_IDS = ["corenlp_pcfg"];

Deno.test("the stored predictions of CoreNLP's PCFG cover test", async () => {
  const baselines = await Promise.all(TEST_ONLY_IDS.map(loadBaseline));
  const [{ total }] = (await evaluate(await readTreebanks("data/ud", "test"), baselines)).systems;
  assert.deepEqual([total.words, total.missing, roundScore(total.scores.uas)], [193_086, 0, 79.17]);
});

Deno.test("the stored predictions cover dev, and spaCy's give the paper's figures", async () => {
  const ids = (await baselineIds()).filter((id) => !TEST_ONLY_IDS.includes(id));
  const baselines = await Promise.all(ids.map(loadBaseline));
  const { systems } = await evaluate(await readTreebanks("data/ud", "dev"), baselines);
  assert.deepEqual(systems.filter(({ total }) => total.missing > 0).map(({ name }) => name), []);
  const { treebanks, total } = systems.find(({ name }) => name === "spaCy sm")!;
  assert.equal(total.words, 103_196);
  assert.equal(roundScore(treebanks.find((r) => r.treebank === "Atis")!.scores.uas), 41.66);
  assert.ok(Math.abs(total.scores.uas - 56.5) < 0.1);
});

Deno.test("spaCy's runner gives the stored predictions again", () =>
  withTempDirectory({}, async (directory) => {
    const options = ["--data", SAMPLE, "--out", directory, "--cache", directory];
    await runPython("data/baselines/run_spacy.py", "en_core_web_sm", ...options);
    for (const id of ["spacy_sm", "spacy_sm_ud"]) {
      const { treebanks } = await readTreebanks(SAMPLE);
      const [predicted] = await (await readBaseline(`${directory}/${id}.tsv.gz`)).analyse(
        treebanks,
        () => {},
      );
      const rerun = { name: id, treebanks: [{ name: id, sentences: predicted }], leftOut: [] };
      const [{ total }] = (await evaluate(rerun, [await loadBaseline(id)])).systems;
      // Another CPU may round a near tie the other way.
      assert.ok(total.scores.las > 99.5, `${id}: ${total.scores.las}. Rerun data/baselines.`);
    }
  }));

Deno.test("Stanza's runner stores the arcs of a tiny model, under that model's name", () =>
  withTempDirectory({}, async (directory) => {
    const options = `--train_file ${SAMPLE} --eval_file ${SAMPLE} --shorthand en_tiny --cpu
      --no_pretrain --no_char --num_layers 1 --hidden_dim 48 --deep_biaff_hidden_dim 32 --dropout 0.1
      --word_emb_dim 32 --tag_emb_dim 16 --max_steps 100 --eval_interval 100`.split(/\s+/);
    const models = [];
    for (const [module, name, batch] of [["tagger", "pos", "32"], ["parser", "depparse", "300"]]) {
      const moduleOptions = [
        "--save_dir",
        directory,
        "--save_name",
        `${name}.pt`,
        "--batch_size",
        batch,
      ];
      await runPython("-m", `stanza.models.${module}`, ...options, ...moduleOptions);
      models.push("--option", `${name}_model_path`, `${directory}/${name}.pt`);
    }
    const runner = ["data/baselines/run_stanza.py", "--data", SAMPLE, "--out", directory];
    await runPython(...runner, "--name", "Tiny", ...models);
    const baseline = await readBaseline(`${directory}/tiny.tsv.gz`);
    const [{ name, total }] = (await evaluate(await readTreebanks(SAMPLE), [baseline])).systems;
    assert.deepEqual([name, total.missing], ["Tiny", 0]);
    assert.ok(total.scores.uas > 35, `UAS ${total.scores.uas}`);
  }));
