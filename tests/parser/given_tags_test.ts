import assert from "node:assert/strict";
import { parseConllu, toConllu } from "../../src/formats/conllu.ts";
import { readModelFiles } from "../../src/model/load_model.ts";
import { Analyser } from "../../src/parser/analyser.ts";
import { createParseWorkers } from "../../src/parser/parse_workers.ts";
import { load } from "../../src/parser/load.ts";
import type { Sentence } from "../../src/syntax/sentence.ts";
import { ANNOTATED_SAMPLE } from "../support/parser_fixtures.ts";
import { withTempDirectory } from "../support/treebank_fixtures.ts";

/** Reads one sentence from items of the form `FORM/LEMMA/UPOS/XPOS/FEATS`. */
function createTaggedInput(items: string): Sentence[] {
  const rows = items.split(" ").map((item, i) => [i + 1, ...item.split("/"), "_", "_", "_", "_"]);
  return parseConllu(rows.map((row) => row.join("\t")).join("\n"));
}

const listTags = ({ words }: Sentence): string[] =>
  words.map(({ lemma, upos, xpos, feats }) => [lemma, upos, xpos, feats].join("/"));
const listArcs = ({ words }: Sentence): string[] => words.map((w) => `${w.deprel}:${w.head}`);

for (const profile of ["fast", "rules"] as const) {
  Deno.test(`${profile}: given tags are kept, and decide the parse`, async () => {
    const parser = await load({ profile, tags: "given" }), inputs = ANNOTATED_SAMPLE.slice(0, 10);
    assert.equal(parser.label, `DPH ${profile} (given tags)`);
    assert.equal(parser.provenance.modelPath === undefined, profile === "rules");
    assert.deepEqual((await parser.parse(inputs)).sentences.map(listTags), inputs.map(listTags));
    const parseTagged = async (items: string) =>
      (await parser.parse(createTaggedInput(items))).sentences[0];
    const clause = await parseTagged("Owls/_/NOUN/NNS/_ hunt/_/VERB/VBP/_ mice/_/NOUN/NNS/_");
    assert.deepEqual(listArcs(clause), ["nsubj:2", "root:0", "obj:2"]);
    assert.equal(clause.words[2].lemma, "mouse");
    const phrase = await parseTagged("Owl/_/NOUN/NN/_ hunt/_/NOUN/NN/_");
    assert.deepEqual(listArcs(phrase), ["compound:2", "root:0"]);
    const uposOnly = await parseTagged("They/_/PRON/_/_ left/_/VERB/_/_");
    assert.deepEqual(uposOnly.words.map(({ xpos }) => xpos), ["_", "_"]);
    assert.match(String(uposOnly.constituency), /\(PRON They\).*\(VERB left\)/);
    await assert.rejects(parser.parse("Owls hunt."), { code: "missing-tags" });
  });
}

const VERB_FIRST_GRAMMAR = {
  "rules.csv": "id,rule,relation\nroot,ROOT -> V^,\nsubject,V -> V^ N,nsubj",
  "terminals.csv": "xpos,upos,category\nberf,VERB,V\nenw,NOUN,N",
};

Deno.test("the rules profile parses any tagset, and applies no English morphology", () =>
  withTempDirectory(VERB_FIRST_GRAMMAR, async (rules) => {
    const parser = await load({ profile: "rules", rules, tags: "given" });
    const input = createTaggedInput("Canodd/canu/VERB/berf/Tense=Past cats/_/NOUN/enw/_");
    const [sentence] = (await parser.parse(input)).sentences;
    assert.deepEqual(listTags(sentence), listTags(input[0]));
    assert.deepEqual([sentence.parse, ...listArcs(sentence)], ["full", "root:0", "nsubj:1"]);
    assert.equal(sentence.derivation.rule, "root");
    assert.equal(toConllu((await parser.pipe([input]).next()).value), toConllu(sentence));
    await assert.rejects(load({ profile: "rules", tags: "given", model: "a.onnx" }), /no effect/);

    // A layer that adds a tag applies to sentences that were tagged before.
    const [tagged] = await parser.tag(createTaggedInput("Canodd/_/VERB/berf/_ hi/_/PRON/rhag/_"));
    const terminals = [{ xpos: "rhag", upos: "PRON", category: "P" }];
    const layer = { terminals, rules: [{ id: "object", rule: "V -> V^ P", relation: "obj" }] };
    assert.deepEqual(listArcs(parser.with({ layer }).analyse(tagged)), ["root:0", "obj:1"]);
  }));

Deno.test("a worker parses from given tags with no model", () =>
  withTempDirectory(VERB_FIRST_GRAMMAR, async (rules) => {
    const { setup } = await load({ profile: "rules", rules, tags: "given" });
    const analyser = new Analyser(undefined, setup), pool = createParseWorkers().createPool(setup);
    const sentences = analyser.toInputs(createTaggedInput("Canodd/_/VERB/berf/_ ci/_/NOUN/enw/_"));
    const records = await pool.run({ sentences, nBest: 1 }).finally(() => pool.stop());
    assert.equal(records[0][0].parse, "full");
    assert.deepEqual(records, await analyser.analyse(undefined, sentences, 1));
  }));

Deno.test("a model may have any tagset", async () => {
  const { onnx, json } = await readModelFiles("models/fast.onnx"), metadata = JSON.parse(json);
  metadata.xpos = metadata.xpos.map((tag: string) => `x-${tag.toLowerCase()}`);
  await withTempDirectory({
    "model.onnx": onnx,
    "model.json": JSON.stringify(metadata),
    "rules.csv": "id,rule,relation\nroot,ROOT -> V^,\nsubject,V -> N V^,nsubj",
    "terminals.csv": "xpos,category\nx-vbp,V\nx-prp,N",
  }, async (directory) => {
    const parser = await load({ rules: directory, model: `${directory}/model.onnx` });
    const [sentence] = (await parser.parse("They agree")).sentences;
    assert.deepEqual(listTags(sentence), ["_/PRON/x-prp/_", "_/VERB/x-vbp/_"]);
    assert.equal(sentence.parse, "full");
  });
});
