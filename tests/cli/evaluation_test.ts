/** The evaluation commands that load no model. The others are in evaluation_slow.ts. */
import assert from "node:assert/strict";
import { createConllu, runTask, withTempDirectory } from "../support/treebank_fixtures.ts";

Deno.test("dph score prints JSON, or one error message", () =>
  withTempDirectory({
    gold: createConllu("Owls/2/nsubj hunt/0/root mice/2/obj"),
    system: createConllu("Owls/2/obj hunt/0/root mice/1/obj"),
  }, async (directory) => {
    const { stdout } = await runTask([
      "dph",
      "score",
      `${directory}/gold`,
      `${directory}/system`,
      "--json",
      "--by-relation",
    ]);
    const { uas, las, clas, relations } = JSON.parse(stdout);
    assert.deepEqual([uas, las, clas, relations.root.f1, relations.obj.system], [
      66.67,
      33.33,
      33.33,
      100,
      2,
    ]);
    const files = ["gold", "space_token"].map((name) => `tests/cases/files/${name}.conllu`);
    const { code, stderr } = await runTask(["dph", "score", ...files]);
    assert.equal(code, 1);
    assert.match(stderr, /^dph: .*space_token.conllu:4: FORM is only white space.*\n$/);
  }));

Deno.test("dph score scores plain Penn files", () =>
  withTempDirectory(
    { system: "(ROOT (S (NP (NNS Owls)) (VP (VBP hunt) (NNS mice)) (. .)))" },
    async (directory) => {
      const { stdout } = await runTask([
        "dph",
        "score",
        "tests/cases/files/trees.mrg",
        `${directory}/system`,
        "--json",
      ]);
      const { precision, recall, f1, provenance } = JSON.parse(stdout);
      assert.deepEqual(Object.keys(provenance.hashes), ["predictions", "data"]);
      assert.deepEqual([precision, recall, f1], [100, 75, 85.71]);
    },
  ));

Deno.test("dph evaluate --run exports a saved run's table with its provenance", async () => {
  const { stdout } = await runTask(
    "dph evaluate --run tests/cases/runs/format_1.run --format csv --metrics las".split(" "),
  );
  assert.match(
    stdout,
    /^Treebank,Size,LAS,.*,Provenance\ngold,41,85\.37,.*without preposition.*sheets \w{12}/,
  );
});
