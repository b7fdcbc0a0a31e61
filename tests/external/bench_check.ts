import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { runTask, withTempDirectory } from "../support/treebank_fixtures.ts";

Deno.test("the benchmark runs every section beside spaCy, and draws its plot", () =>
  withTempDirectory({}, async (directory) => {
    const options = "--data data/sample.conllu --profiles fast --passes 1 --warm-up 1 --sizes 2000"
      .split(" ");
    const plot = ["--python", "python", "--plot", `${directory}/plot.svg`];
    const { code, stdout, stderr } = await runTask(["bench", ...options, ...plot]);
    assert.equal(code, 0, stderr);
    assert.match(stdout, /^\| fast +\| library +\| +[\d,]+ \| +[\d,]+ \([\d.]+×\) \|/m);
    assert.equal(stdout.match(/^\| *:?--/gm)?.length, 5);
    assert.match(readFileSync(`${directory}/plot.svg`, "utf8"), /DPH fast.*spaCy sm, UD/s);
  }));
