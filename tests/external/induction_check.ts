/** Induces a grammar for a real treebank through the command, and uses it as the manual does. */
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { runCommand, runTask, withTempDirectory } from "../support/treebank_fixtures.ts";

const ARCHIVE = "../shared/data/ud-other-2.16.tar.xz";
const MIN_DEV_UAS = 75;

Deno.test({
  name: `the sheets induced for Uyghur pass the grammar check, and reach ${MIN_DEV_UAS} UAS on dev`,
  ignore: !existsSync(ARCHIVE),
  fn: () =>
    withTempDirectory({}, async (directory) => {
      await runCommand("tar", ["-xf", ARCHIVE, "-C", directory, "--no-same-owner"]);
      const data = ["--data", `${directory}/ud-other/UD_Uyghur-UDT`], sheets = `${directory}/ug`;
      const parserOptions = ["--profile", "rules", "--rules", sheets, "--tags", "given"];
      const runDph = async (...args) => {
        const { code, stdout, stderr } = await runTask(["dph", ...args]);
        assert.equal(code, 0, stderr);
        return stdout;
      };
      await runDph("grammar", "induce", ...data, "--output", sheets);
      assert.doesNotMatch(await runDph("grammar", "check", "--rules", sheets), /\.csv:\d/);
      const report = await runDph("evaluate", ...data, ...parserOptions, "--format", "csv");
      const [header, row] = report.split(/\r?\n/).map((line) => line.split(","));
      const uas = Number(row[header.indexOf("UAS")]);
      assert.ok(uas >= MIN_DEV_UAS, `UAS ${uas}`);
      const rerun = await runTask(["dph", "grammar", "induce", ...data, "--output", sheets]);
      assert.match(rerun.stderr, /pass --overwrite/);
    }),
});
