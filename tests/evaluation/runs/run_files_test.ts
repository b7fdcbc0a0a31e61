import assert from "node:assert/strict";
import { readFileSync, renameSync, writeFileSync } from "node:fs";
import { evaluate } from "../../../src/evaluation/evaluate.ts";
import { compare } from "../../../src/evaluation/runs/compare.ts";
import { reparse, type Run } from "../../../src/evaluation/runs/run.ts";
import { loadRun, saveRun } from "../../../src/evaluation/runs/run_files.ts";
import {
  type AnyRun,
  getRuleIds,
  getRunProvenance,
  getRunRules,
  runSystem,
} from "../../../src/evaluation/runs/saved_run.ts";
import { thin } from "../../../src/treebanks/dataset.ts";
import { readTreebanks } from "../../../src/treebanks/read_treebanks.ts";
import { createTinyParser } from "../../support/tiny_parser.ts";
import {
  createTinyRun,
  PP_ATTACHMENT_GOLD,
  scoreNounAttachment,
  TINY_RULES,
} from "../../support/tiny_runs.ts";
import { createConllu, withTempDirectory } from "../../support/treebank_fixtures.ts";

const CASES = [
  { gold: PP_ATTACHMENT_GOLD, arc: scoreNounAttachment },
  { gold: "owls/2/nsubj/N hunt/0/root/V" },
  { gold: "big/2/amod/A owls/3/nsubj/N hunt/0/root/V" },
];
const GOLD = createConllu(...CASES.map(({ gold }) => gold));

/** Runs `test` with a run on every `step`th sentence of `data/news_dev.conllu`. */
function withRun(test: (run: Run, directory: string) => Promise<void>, step = 1): Promise<void> {
  return withTempDirectory({ "data/news_dev.conllu": GOLD }, async (directory) => {
    const dataset = thin(await readTreebanks(`${directory}/data`), step);
    const parser = createTinyParser({ rules: TINY_RULES });
    const sentences = createTinyRun(parser, CASES.filter((_, i) => i % step === 0)).sentences
      .map((sentence, i) => {
        const gold = dataset.treebanks[0].sentences[i];
        return { ...sentence, treebank: "news", id: String(gold.index! + 1), gold };
      });
    await test(await reparse({ dataset, parser, sentences }, {}), directory);
  });
}

/** All that a saved run must retain. */
function getContent(run: AnyRun): unknown {
  const sentences = run.sentences.map(({ treebank, id, gold, parsed }) => {
    const { parse, score, gaps, words } = parsed;
    return [treebank, id, gold, parse, score, gaps, words, getRuleIds(parsed)];
  });
  return JSON.parse(JSON.stringify([sentences, getRunRules(run), getRunProvenance(run)]));
}

Deno.test("a run in format 1 still opens", async () => {
  const run = await loadRun("tests/cases/runs/format_1.run");
  const [{ name, total }] = (await evaluate(run.dataset, [runSystem(run)])).systems;
  assert.equal(name, "DPH default (without preposition)");
  const { uas, las, upos, lemmas } = total.scores;
  assert.deepEqual([uas, las, upos, lemmas].map((score) => Math.round(score! * 0.41)), [
    40,
    35,
    38,
    41,
  ]);
  assert.deepEqual([run.provenance.profile, run.provenance.edits], ["default", [
    "without preposition",
  ]]);
  assert.equal(run.sentences[0].parsed.words[0].rule, "determiner");
  assert.ok(run.sentences[1].parsed.gaps.length > 0);
});

for (const step of [1, 2]) {
  Deno.test(`a run on 1 in ${step} sentences reopens with all its content`, () =>
    withRun(async (run, directory) => {
      await saveRun(`${directory}/a.run`, run, { diagnosis: [1] });
      writeFileSync(`${directory}/b.json`, JSON.stringify(run));
      const saved = await loadRun(`${directory}/a.run`);
      assert.deepEqual(getContent(saved), getContent(run));
      assert.deepEqual(saved.diagnosis, [1]);
      assert.deepEqual(getContent(await loadRun(`${directory}/b.json`)), getContent(run));
    }, step));
}

Deno.test("saved runs compare as the runs did", () =>
  withRun(async (before, directory) => {
    const after = await reparse(before, { without: ["noun-pp"] });
    await saveRun(`${directory}/a.run`, before);
    await saveRun(`${directory}/b.run`, after);
    const comparison = compare(
      await loadRun(`${directory}/a.run`),
      await loadRun(`${directory}/b.run`),
    );
    assert.deepEqual([comparison.name, comparison.uas.difference], ["DPH (without noun-pp)", 10]);
    assert.equal(JSON.stringify(comparison), JSON.stringify(compare(before, after)));
    const [first, second] = comparison.provenance.map(({ hashes }) => hashes);
    assert.ok(first.data === second.data && first.sheets !== second.sheets);
    await assert.rejects(
      reparse(await loadRun(`${directory}/a.run`) as never, {}),
      /saved run has no parser/,
    );
  }));

Deno.test("changed gold data is an error, and other line ends or comments are not", () =>
  withRun(async (run, directory) => {
    const path = `${directory}/a.run`, goldPath = `${directory}/data/news_dev.conllu`;
    await saveRun(path, run);
    const changes = [
      GOLD.replace("\tamod", "\tnmod"),
      GOLD.replaceAll("barns", "sheds"),
      GOLD + createConllu("go/0/root"),
      createConllu(CASES[0].gold),
    ];
    for (const content of changes) {
      writeFileSync(goldPath, content);
      await assert.rejects(loadRun(path), { code: "gold-data-changed" });
    }
    writeFileSync(goldPath, `\uFEFF# note\n${GOLD}`.replaceAll("\n", "\r\n"));
    assert.deepEqual(
      (await loadRun(path)).provenance.hashes.data,
      getRunProvenance(run).hashes.data,
    );
  }));

Deno.test("the run or its gold data may move", () =>
  withRun(async (run, directory) => {
    await saveRun(`${directory}/data/a.run`, run);
    renameSync(`${directory}/data`, `${directory}/moved`);
    assert.equal((await loadRun(`${directory}/moved/a.run`)).sentences.length, 3);
    await saveRun(`${directory}/b.run`, run);
    await assert.rejects(loadRun(`${directory}/b.run`), /no longer at .*data: give it with --data/);
    assert.equal(
      (await loadRun(`${directory}/b.run`, { data: `${directory}/moved` })).sentences.length,
      3,
    );
  }));

Deno.test("a truncated, corrupt or newer file is refused, and gold data is never overwritten", () =>
  withRun(async (run, directory) => {
    const path = `${directory}/a.run`, stored = JSON.parse(JSON.stringify(run));
    await saveRun(path, run);
    const cases: [string | Uint8Array, RegExp][] = [
      [readFileSync(path).subarray(0, 200), /a\.run: expected a complete saved run/],
      ["", /expected a complete saved run/],
      [JSON.stringify({ ...stored, format: 2 }), /has format 2, and this version reads format 1/],
      [JSON.stringify({ ...stored, strings: [] }), /the saved run is corrupt/],
    ];
    for (const [content, message] of cases) {
      writeFileSync(path, content);
      await assert.rejects(loadRun(path), message);
    }
    await assert.rejects(saveRun(`${directory}/data/news_dev.conllu`, run), {
      code: "output-is-input",
    });
  }));
