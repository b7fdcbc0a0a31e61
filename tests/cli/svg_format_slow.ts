import assert from "node:assert/strict";
import { runTask } from "../support/treebank_fixtures.ts";

Deno.test("dph parse writes one SVG document for any number of sentences", async () => {
  for (const [text, sentences] of [["", 0], ["Owls hunt <mice>. Bees make honey.", 2]] as const) {
    const options = ["--profile", "fast", "--format", "svg", "--text", text];
    const { stdout, stderr } = await runTask(["dph", "parse", ...options]);
    assert.deepEqual(stdout.match(/^<svg |<\/svg>\n$|<\/?svg/g), ["<svg ", "</svg>\n"], stderr);
    assert.equal(stdout.split(">root<").length - 1, sentences);
    assert.equal(stdout.split(">ROOT<").length - 1, sentences);
  }
});
