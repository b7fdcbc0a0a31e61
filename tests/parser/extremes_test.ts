import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { toConllu } from "../../src/formats/conllu.ts";
import { load } from "../../src/parser/load.ts";
import { PROFILES } from "../../src/parser/profiles.ts";
import { getLeaves, type Tree } from "../../src/syntax/tree.ts";
import { createTaggedSentence, createTinyParser } from "../support/tiny_parser.ts";

Deno.test("a sentence over the length limit is parsed in parts, and reports the limit", async () => {
  const { longest } = PROFILES.fast.settings,
    parser = await load({ profile: "fast" });
  const document = await parser.parse([new Array(longest + 1).fill("rain")]);
  assert.equal(document.sentences[0].parse, "fragments");
  assert.match(toConllu(document), new RegExp(`^# limit = .*over ${longest} words`, "m"));
});

Deno.test("a Penn tree stops at 400 levels of phrases, and keeps every word", () => {
  const parser = createTinyParser({
    rules: `id;rule;relation
      root;ROOT -> S^;
      end;S -> B^;
      clause;S -> T^;
      link;T -> A^ U;dep
      wrap;U -> S^;`,
  });
  const getDepth = (tree: Tree): number =>
    tree.word ? 0 : 1 + Math.max(...tree.children.map(getDepth));
  const { constituency } = parser.analyse(createTaggedSentence(`${"a/A ".repeat(150)}b/B`));
  assert.deepEqual([getDepth(constituency), getLeaves(constituency).length], [400, 151]);
});

Deno.test("docs/limits.md states each profile's limits", () => {
  const page = readFileSync("docs/limits.md", "utf8").replace(/[ ,]/g, "");
  for (const shared of ["default", "fast"] as const) {
    const settings = [shared, "rules" as const, "paper" as const].map((name) =>
      PROFILES[name].settings
    );
    const rows = [
      settings.map((s) => s.longest),
      settings.map((s) => s.work.perWord),
      settings.map((s) => s.work.perSentence),
    ];
    for (const row of rows) assert.ok(page.includes(`|${row.join("|")}|`), row.join(" "));
  }
});
