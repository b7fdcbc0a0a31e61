import assert from "node:assert/strict";
import { roundScore } from "../../../src/evaluation/metrics/count.ts";
import { score, scoreRelations } from "../../../src/evaluation/metrics/score.ts";
import { createGoldSentence } from "../../support/treebank_fixtures.ts";

Deno.test("LAS needs the head and the relation, but not its subtype", () => {
  const gold = createGoldSentence("Mice/3/nsubj:pass were/3/aux:pass seen/0/root here/3/advmod");
  const system = createGoldSentence("Mice/3/nsubj were/3/cop seen/0/root here/2/advmod");
  const { uas, las, words } = score([gold], [system]);
  assert.deepEqual({ uas, las, words }, { uas: 75, las: 50, words: 100 });
});

Deno.test("a word that is tokenized differently is wrong, and so is an arc to it", () => {
  const gold = createGoldSentence("Send/0/root an/3/det e-mail/1/obj");
  const system = createGoldSentence("Send/0/root an/5/det e/5/compound -/5/punct mail/1/obj");
  const { counts } = score([gold], [system]);
  assert.deepEqual(counts.words, { correct: 2, gold: 3, system: 5 });
  assert.deepEqual(counts.uas, { correct: 1, gold: 3, system: 5 });
});

Deno.test("words inside a multiword token match by their form", () => {
  const gold = createGoldSentence("Do/3/aux+n't/3/advmod go/0/root");
  const { counts } = score([gold], [createGoldSentence("Do/3/aux n't/3/advmod go/0/root")]);
  assert.deepEqual(counts.las, { correct: 3, gold: 3, system: 3 });
  assert.deepEqual(counts.tokens, { correct: 1, gold: 2, system: 3 });
});

Deno.test("heads are compared across different sentence splits", () => {
  const gold = [
    createGoldSentence("Owls/2/nsubj hunt/0/root"),
    createGoldSentence("Mice/2/nsubj hide/0/root"),
  ];
  const system = [createGoldSentence("Owls/2/nsubj hunt/0/root Mice/4/nsubj hide/2/parataxis")];
  const { uas, sentences } = score(gold, system);
  assert.deepEqual({ uas, sentences }, { uas: 75, sentences: 0 });
});

Deno.test("a system's word with no head is wrong, and a gold one is refused", () => {
  const [whole, partial] = [
    createGoldSentence("Owls/2/nsubj hunt/0/root"),
    createGoldSentence("Owls hunt/0/root"),
  ];
  assert.equal(score([whole], [partial]).uas, 50);
  assert.throws(() => score([partial], [whole]), /"Owls" in sentence 1 has no head/);
});

Deno.test("different texts are refused, with the first position where they differ", () => {
  const [first, second] = [createGoldSentence("Go/0/root"), createGoldSentence("Stay/0/root")];
  assert.throws(() => score([first, second], [first]), /"Stay" in sentence 2 .* ends after 1/);
});

Deno.test("an exact tie rounds to even, as Python prints it", () => {
  assert.deepEqual([12.125, 12.375, 12.126, 1.005].map(roundScore), [12.12, 12.38, 12.13, 1]);
});

Deno.test("CLAS counts content words, MLAS their function words too, and BLEX their lemmas", () => {
  const gold = createGoldSentence("The/2/det owl/3/nsubj saw/0/root a/5/det mouse/3/obj ./3/punct");
  const system = createGoldSentence(
    "The/2/det owl/3/nsubj saw/0/root a/3/obj mouse/3/obj ./5/punct",
  );
  Object.assign(gold.words[2], { lemma: "see" });
  const { clas, mlas, blex } = score([gold], [system]).counts;
  assert.deepEqual(clas, { correct: 3, gold: 3, system: 4 });
  assert.deepEqual([mlas.correct, blex.correct], [2, 2]);
});

Deno.test("ELAS compares whole labels, EULAS ignores subtypes, and both skip empty nodes", () => {
  const createEnhanced = (deps: string[]) => {
    const sentence = createGoldSentence("Go/0/root home/1/obl");
    sentence.words.forEach((word, i) => word.deps = deps[i]);
    return [sentence];
  };
  const gold = createEnhanced(["0:root", "1:obl:to|1.1:obj"]);
  const { elas, eulas } = score(gold, createEnhanced(["0:root|2:acl", "1:obl"])).counts;
  assert.deepEqual([elas, eulas.correct], [{ correct: 1, gold: 2, system: 3 }, 2]);
});

Deno.test("without punctuation, the gold word decides what is skipped", () => {
  const gold = [createGoldSentence("Go/0/root home/1/obl !/1/punct")];
  const system = [createGoldSentence("Go/0/root home/1/punct !/2/dep")];
  const { uas, las, words } = score(gold, system, { punctuation: false }).counts;
  assert.deepEqual([uas, las.correct, words.gold], [{ correct: 2, gold: 2, system: 2 }, 1, 3]);
  assert.throws(() => score(gold, system, { punct: false } as never), /unknown option "punct"/);
});

Deno.test("scores by relation keep subtypes, unless told not to", () => {
  const gold = [createGoldSentence("Mice/3/nsubj:pass were/3/aux:pass seen/0/root")];
  const system = [createGoldSentence("Mice/3/nsubj were/1/aux:pass seen/0/root")];
  assert.deepEqual(Object.fromEntries(scoreRelations(gold, system)), {
    "nsubj:pass": { correct: 0, gold: 1, system: 0 },
    "aux:pass": { correct: 0, gold: 1, system: 1 },
    root: { correct: 1, gold: 1, system: 1 },
    nsubj: { correct: 0, gold: 0, system: 1 },
  });
  assert.equal(scoreRelations(gold, system, { subtypes: false }).get("nsubj")!.correct, 1);
});

Deno.test("a word that is only white space is refused", () => {
  const gold = createGoldSentence("Go/0/root"),
    system = createGoldSentence("Go/0/root \u00a0/1/dep");
  assert.throws(() => score([gold], [system]), /word 2 of sentence 1 is only white space/);
});
