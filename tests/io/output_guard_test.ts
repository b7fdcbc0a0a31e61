import assert from "node:assert/strict";
import { linkSync, symlinkSync } from "node:fs";
import { assertOutputIsNotInput } from "../../src/io/output_guard.ts";
import { listParserFiles } from "../../src/parser/load.ts";
import { withTempDirectory } from "../support/treebank_fixtures.ts";

const REFUSAL = { code: "output-is-input", message: /would overwrite the input / };

Deno.test(
  "an output that names an input by any path is refused",
  {
    ignore: Deno.build.os === "windows",
  },
  () =>
    withTempDirectory({ "data/en/gold.conllu": "", "data/report.csv": "" }, async (directory) => {
      const gold = `${directory}/data/en/gold.conllu`;
      symlinkSync(gold, `${directory}/symbolic`);
      linkSync(gold, `${directory}/hard`);
      symlinkSync("missing", `${directory}/data/dangling`);
      symlinkSync("..", `${directory}/data/en/cycle`);
      for (const name of ["data/../data/en/gold.conllu", "symbolic", "hard"]) {
        const alias = `${directory}/${name}`;
        await assert.rejects(assertOutputIsNotInput(alias, [undefined, gold]), REFUSAL);
        await assert.rejects(assertOutputIsNotInput([undefined, gold], alias), REFUSAL);
        await assert.rejects(assertOutputIsNotInput(alias, `${directory}/data`), REFUSAL);
      }
      const otherOutputs = [`${directory}/new.conllu`, `${directory}/data/report.csv`];
      await assertOutputIsNotInput(otherOutputs, [
        gold,
        `${directory}/data`,
        `${directory}/missing`,
      ]);
    }),
);

Deno.test("a parser's files include its sheets, its model and the sheets in a layer directory", () =>
  withTempDirectory({ "layer/a.csv": "id,weight\nsubject,1", "b.csv": "" }, async (directory) => {
    const inputs = await listParserFiles({ profile: "fast", layers: [`${directory}/layer`] });
    const outputs = ["rules/en/rules.csv", "rules/en/lemmas.csv", "models/fast.json"];
    for (const output of [...outputs, `${directory}/layer/a.csv`]) {
      await assert.rejects(assertOutputIsNotInput(output, inputs), REFUSAL);
    }
    await assertOutputIsNotInput(`${directory}/b.csv`, inputs);
  }));
