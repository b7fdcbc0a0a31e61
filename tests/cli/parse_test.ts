import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { toConllu } from "../../src/formats/conllu.ts";
import { load } from "../../src/parser/load.ts";
import { getParseOutput, runParse } from "../support/run_parse.ts";
import { withTempDirectory } from "../support/treebank_fixtures.ts";

Deno.test("--text gives the library's CoNLL-U, also when it starts like an option", async () => {
  const text = "-Very good. It didn't move.";
  const output = await getParseOutput(["--profile", "fast", "--text", text]);
  assert.equal(output, toConllu(await (await load({ profile: "fast" })).parse(text)));
});

Deno.test("--output refuses to overwrite an input or a layer", () => {
  const files = { "in.txt": "Owls hunt.", "layer.csv": "id,weight\nsubject,1" };
  return withTempDirectory(files, async (directory) => {
    const args = [`${directory}/in.txt`, "--layer", `${directory}/layer.csv`];
    for (const [name, content] of Object.entries(files)) {
      const { code, stderr } = await runParse([...args, "-o", `${directory}/${name}`]);
      assert.equal(code, 1);
      assert.match(stderr, /^dph: .*would overwrite the input .*\n$/);
      assert.equal(readFileSync(`${directory}/${name}`, "utf8"), content);
    }
  });
});
