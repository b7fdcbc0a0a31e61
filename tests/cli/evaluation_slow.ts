/** The evaluation commands that load a model. */
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { createResponse, withLoopbackServer } from "../support/loopback_server.ts";
import {
  createConllu,
  runCommand,
  runTask,
  withTempDirectory,
} from "../support/treebank_fixtures.ts";

const GOLD = "data/sample_enhanced.conllu";

async function runDph(...args: string[]): Promise<string> {
  const { code, stdout, stderr } = await runTask(["dph", ...args]);
  assert.equal(code, 0, stderr);
  return stdout;
}

async function assertDphFails(args: string[], message: RegExp): Promise<void> {
  const { code, stderr } = await runTask(["dph", ...args]);
  assert.equal(code, 1);
  assert.match(stderr, message);
}

for (const options of [["--enhanced"], ["--tags", "given", "--profile", "rules"]]) {
  Deno.test(`dph evaluate ${options.join(" ")} agrees with dph parse and dph score`, async () =>
    withTempDirectory(
      { "parsed.conllu": await runDph("parse", GOLD, "--n-best", "3", ...options) },
      async (directory) => {
        const file = `${directory}/parsed.conllu`;
        const scores = JSON.parse(await runDph("score", GOLD, file, "--json"));
        const { total, others: [mine] } = JSON.parse(
          await runDph(
            "evaluate",
            "--data",
            GOLD,
            "--system",
            `Mine=${file}`,
            "--json",
            ...options,
          ),
        );
        for (const metric of ["uas", "las", "clas", "mlas", "blex", "upos", "elas"]) {
          assert.equal(total[metric] ?? 0, scores[metric], metric);
        }
        assert.ok(options[0] === "--enhanced" ? total.elas > 50 : total.upos === 100);
        assert.deepEqual([mine.system, mine.pairedTest.las.difference, mine.pairedTest.las.p], [
          "Mine",
          0,
          1,
        ]);
      },
    ));
}

Deno.test("saved runs give the same tables and comparison as fresh parses", () =>
  withTempDirectory({}, async (directory) => {
    const [first, second] = ["a", "b"].map((name) => `${directory}/${name}.run`);
    await runDph("evaluate", "--data", GOLD, "--save", first);
    const table = await runDph("evaluate", "--data", GOLD, "--without", "gap", "--save", second);
    assert.match(table, /^DPH default \(without gap\) on sample_enhanced/);
    assert.equal(await runDph("evaluate", "--run", second), table);
    const fresh = await runDph("compare", "--data", GOLD, "--to-without", "gap");
    assert.equal(
      await runDph("compare", "--data", GOLD, "--to-without", "gap", "--workers", "2"),
      fresh,
    );
    const removeTitle = (text: string): string => text.replace(/.*\n/, "");
    assert.equal(removeTitle(await runDph("compare", "--runs", first, second)), removeTitle(fresh));
    await assertDphFails(["evaluate", "--run", first, "--profile", "fast"], /cannot be used with/);
  }));

Deno.test("a run from raw text is scored on its splitting, and can be saved and compared", () =>
  withTempDirectory({}, async (directory) => {
    const file = `${directory}/text.run`;
    const table = await runDph("evaluate", "--data", GOLD, "--input", "text", "--save", file);
    assert.match(table, /from raw text\nTreebank .* Words +Sentences +full/);
    writeFileSync(`${file}2`, readFileSync(file));
    assert.equal(await runDph("evaluate", "--run", file), table);
    assert.match(
      await runDph("compare", "--runs", file, `${file}2`),
      /text\.run +0\.00 +0\.00 to 0\.00 +1\.000/,
    );
  }));

Deno.test("dph evaluate scores the sentences that --where selects, with brackets and no grammar", () =>
  withTempDirectory({
    "dev.conllu": createConllu("They/2/nsubj left/0/root ./2/punct", "Go/0/root !/1/punct"),
    "trees.tsv": "1\t(ROOT (S (NP-SBJ (PRP They)) (VP (VBD left)) (. .)))\n",
  }, async (directory) => {
    const { total, brackets, others: [model] } = JSON.parse(
      await runDph(
        ...["evaluate", "--data", directory, "--trees", `${directory}/trees.tsv`, "--json"],
        ...["--where", "pattern { V -[nsubj]-> S }", "--baseline", "no_grammar"],
      ),
    );
    assert.deepEqual(total.size, { words: 3, sentences: 1 });
    assert.deepEqual([brackets.f1, model.system, model.las], [100, "Model, no grammar", 100]);
  }));

Deno.test("no command overwrites its gold data", () =>
  withTempDirectory({ "dev.conllu": createConllu("Go/0/root") }, async (directory) => {
    for (const [command, option] of [["evaluate", "--save"], ["reproduce", "-o"]]) {
      await assertDphFails(
        [command, "--data", directory, option, `${directory}/dev.conllu`],
        /would overwrite the input/,
      );
    }
  }));

Deno.test("dph reproduce downloads a release, and writes one page with tables and plots", () =>
  withTempDirectory({}, (directory) =>
    withLoopbackServer(
      (path) =>
        path === "/UD_English-EWT/r2.17/en_ewt-ud-test.conllu"
          ? createResponse(readFileSync(GOLD, "utf8").replace(/[^\0-~]/g, "x"))
          : createResponse("", 404),
      async (source) => {
        const { code, stdout, stderr } = await runCommand(
          Deno.execPath(),
          [
            ...["run", "-A", import.meta.resolve("../../src/cli/main.ts"), "reproduce"],
            ...["--release", "2.17", "--split", "test", "--source", source],
          ],
          {},
          directory,
        );
        assert.equal(code, 0, stderr);
        assert.match(
          stdout,
          /Stanza 1\.5\.1 +raw text +published +88\.90\nDPH default +raw text +measured/,
        );
        const [, uas] = /\nDPH paper +measured .* (\d+\.\d\d) /.exec(stdout)!;
        const page = readFileSync(`${directory}/reproduction.html`, "utf8");
        for (const text of [`>${uas}<`, ">53.32<", ">92.36<", "Command: dph reproduce"]) {
          assert.ok(page.includes(text), text);
        }
        assert.equal(page.match(/<svg /g)?.length, 2);
        assert.doesNotMatch(page, /<script|<link|src=/);
      },
    )));

Deno.test("the demo shows a parse and scores, and draws its plot", async () => {
  const { code, stdout, stderr } = await runTask(["demo"]);
  assert.equal(code, 0, stderr);
  assert.match(stdout, /friend.*\nTotal +[\d,]+ +\d\d\.\d\d/s);
  assert.match(readFileSync(/is in (.*)\n/.exec(stdout)![1], "utf8"), /^<svg .*spaCy trf, UD/s);
});
