import assert from "node:assert/strict";
import { compare } from "../../../src/evaluation/runs/compare.ts";
import { reparse } from "../../../src/evaluation/runs/run.ts";
import { toParserInput } from "../../../src/evaluation/systems.ts";
import type { Parser } from "../../../src/parser/parser.ts";
import { toMediaBundle } from "../../../src/syntax/displayable.ts";
import { createTinyParser } from "../../support/tiny_parser.ts";
import {
  createTinyRun,
  PP_ATTACHMENT_GOLD,
  scoreNounAttachment,
  TINY_RULES,
} from "../../support/tiny_runs.ts";
import { withTempDirectory } from "../../support/treebank_fixtures.ts";

const parser = createTinyParser({ rules: TINY_RULES });
const run = createTinyRun(parser, [{ gold: PP_ATTACHMENT_GOLD, arc: scoreNounAttachment }]);

Deno.test("reparse takes a layer's path, and the comparison names it", () =>
  withTempDirectory(
    { "mine.csv": "id,rule,relation,weight\nnoun-pp,N -> N^ PP,nmod,-9\n" },
    async (directory) => {
      const comparison = compare(run, await reparse(run, { layer: `${directory}/mine.csv` }));
      assert.deepEqual([comparison.uas.before, comparison.uas.after], [80, 100]);
      assert.match(
        (await toMediaBundle(comparison))["text/plain"],
        /^DPH \(layer .*mine\.csv\), on tiny/,
      );
    },
  ));

Deno.test("reparse refuses an edit that would do nothing", async () => {
  await assert.rejects(
    reparse(run, { layers: ["x.csv"] } as never),
    /unknown option "layers".*did you mean "layer"/,
  );
  await assert.rejects(reparse(run, { without: "gap" } as never), /`without` must be an array/);
  await assert.rejects(reparse(run, { where: ({ id }) => id === "typo" }), /selects no rule/);
  await assert.rejects(reparse(run, {}, { workers: 2 } as never), /unknown option "workers"/);
});

Deno.test("runs with different gold annotation cannot be compared", () => {
  const other = createTinyRun(parser, [{ gold: PP_ATTACHMENT_GOLD.replace("2/obl", "3/nmod") }]);
  assert.throws(() => compare(run, other), /different sentences or gold annotation/);
});

Deno.test("a parser is never given gold arcs, and gold tags only if it asks for them", () => {
  const getFirstWord = (tags: string) => {
    const { xpos, head, deprel } =
      toParserInput(run.sentences[0].gold, { tags } as Parser).words[0];
    return [xpos, head, deprel];
  };
  assert.deepEqual([getFirstWord("predicted"), getFirstWord("given")], [["_", -1, "_"], [
    "N",
    -1,
    "_",
  ]]);
});
