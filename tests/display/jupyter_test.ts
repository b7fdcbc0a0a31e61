import assert from "node:assert/strict";
import { withProgress } from "../../src/display/jupyter_progress.ts";
import { dependencySvg } from "../../src/display/svg/dependency_svg.ts";
import { derivationSvg } from "../../src/display/svg/derivation_svg.ts";
import { treeSvg } from "../../src/display/svg/tree_svg.ts";
import { load } from "../../src/parser/load.ts";
import { toMediaBundle } from "../../src/syntax/displayable.ts";
import { ANNOTATED_SAMPLE } from "../support/parser_fixtures.ts";

const parser = await load({ profile: "fast" });
const renderSvg = async (value: object): Promise<string> =>
  (await toMediaBundle(value))["image/svg+xml"];

Deno.test("documents, sentences, trees, derivations and gold sentences draw themselves", async () => {
  const document = await parser.parse("Owls hunt mice. Bees make honey.", { nBest: 2 });
  const [sentence] = document.sentences, [phrase] = sentence.constituency.children;
  const [step] = sentence.derivation.children;
  assert.match(await renderSvg(document), /Reading 2 of 2.*>Owls<.*>honey</s);
  assert.match((await toMediaBundle(sentence))["text/plain"], /^Owls hunt mice\./);
  assert.equal(await renderSvg(phrase), treeSvg(phrase));
  assert.equal(await renderSvg(step), derivationSvg(sentence, { step }));
  assert.equal(await renderSvg(ANNOTATED_SAMPLE[0]), dependencySvg(ANNOTATED_SAMPLE[0]));
});

Deno.test("the display method changes neither JSON nor equality", async () => {
  const document = await parser.parse("Owls hunt mice.");
  const [{ constituency, derivation }] = document.sentences;
  for (const value of [constituency, derivation]) {
    assert.deepEqual(value, JSON.parse(JSON.stringify(value)));
  }
  assert.deepEqual(document, { text: "Owls hunt mice.", sentences: document.sentences });
});

Deno.test("a long document shows its first sentences, and a wide tree scrolls", async () => {
  const [document] = await Array.fromAsync(parser.pipe(["Owls hunt mice. ".repeat(12)]));
  assert.match(await renderSvg(document), />The first 10 of 12 sentences\.</);
  const { sentences } = await parser.parse(`Owls hunt ${"mice and ".repeat(25)}rats.`);
  const bundle = await toMediaBundle(sentences[0].constituency);
  assert.match(bundle["text/html"], /^<div style="overflow-x:auto">/);
});

Deno.test("withProgress runs its task outside Jupyter", async () => {
  const result = await withProgress((onProgress) => {
    onProgress("half done");
    return Promise.resolve(42);
  });
  assert.equal(result, 42);
});
