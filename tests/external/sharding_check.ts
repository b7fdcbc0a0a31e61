/** The commands that the manual gives for large inputs, with GNU parallel on this machine alone. */
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { runCommand, withTempDirectory } from "../support/treebank_fixtures.ts";

const DPH = `${Deno.execPath()} task -q dph parse --profile fast --workers 1`;
const sample = readFileSync("data/sample.conllu", "utf8");
const texts = sample.match(/(?<=^# text = ).*/gm)!;

const CASES = [
  { input: "conllu", text: sample, splitOptions: "--recend '\\n\\n' --block 40k" },
  { input: "lines", text: `${texts.join("\n")}\n`, splitOptions: "--block 3k" },
  {
    input: "text",
    text: texts.map((text, i) => text + (i % 4 ? " " : "\n\n")).join(""),
    splitOptions: "--recend '\\n\\n' --block 3k",
  },
];
const RENUMBER = `awk '/^# sent_id = [0-9]+$/ { $4 = ++n } 1'`;

for (const { input, text, splitOptions } of CASES) {
  Deno.test(`shards of ${input} input give what one run gives`, () =>
    withTempDirectory({ input: text }, async (directory) => {
      const runShell = async (command: string): Promise<string> => {
        const args = ["-o", "pipefail", "-c", `exec <${directory}/input; ${command}`];
        const { code, stdout, stderr } = await runCommand("bash", args, {
          PARALLEL_HOME: directory,
        });
        assert.equal(code, 0, stderr);
        return stdout;
      };
      const parallel = `parallel --pipe --keep-order --halt now,fail=1 --jobs 2 ${splitOptions}`;
      const parse = `${DPH} --input ${input}`, ids = input === "conllu" ? "cat" : RENUMBER;
      assert.ok((await runShell(`${parallel} wc -c`)).trim().split("\n").length > 2);
      assert.equal(await runShell(`${parallel} ${parse} | ${ids}`), await runShell(parse));
    }));
}
