import assert from "node:assert/strict";
import { checkGrammar, load, parseConllu, score } from "../../mod.ts";
import { binarize } from "../../src/training/induction/binarize.ts";
import { buildSheets } from "../../src/training/induction/build_sheets.ts";
import { induceGrammar } from "../../src/training/induction/induce_grammar.ts";
import { readConllu } from "../../src/treebanks/read_conllu.ts";

/** Builds a sentence from items such as `gato/NOUN/3/nsubj/Gender=Masc`. */
function createTaggedTree(items) {
  const lines = items.split(" ").map((item, index) => {
    const [text, upos, head, deprel, feats = "_"] = item.split("/");
    return [index + 1, text, "_", upos, "_", feats, head, deprel, "_", "_"].join("\t");
  });
  return parseConllu(`${lines.join("\n")}\n\n`)[0];
}

/** A verb-final language with postpositions. Adjectives agree in gender, and not in number. */
function createClause(nounGender, adjectiveGender, nounNumber, adjectiveNumber) {
  return createTaggedTree([
    `big/ADJ/2/amod/Gender=${adjectiveGender}|Number=${adjectiveNumber}`,
    `cat/NOUN/5/nsubj/Gender=${nounGender}|Number=${nounNumber}`,
    "roof/NOUN/5/obl",
    "on/ADP/3/case",
    "sleeps/VERB/0/root",
  ].join(" "));
}

const NUMBERS = ["Sing", "Plur"];
const TOY_TREEBANK = Array.from({ length: 32 }, (_, index) => {
  const gender = index % 2 ? "Masc" : "Fem";
  return createClause(gender, gender, NUMBERS[index >> 1 & 1], NUMBERS[index >> 2 & 1]);
});
const sample = await readConllu("data/sample.conllu");
const baseParser = await load({ profile: "rules", tags: "given" });

Deno.test("induced rules follow the data's word order, agreement and function words", () => {
  const { rules, lexicon } = buildSheets(TOY_TREEBANK, 400);
  assert.deepEqual(
    rules.filter((row) => row.relation).map(({ group, rule, note }) => [group, rule, note]).sort(),
    [
      ["amod", "NP -> ADJP[=gender] NP^[=gender]", "32 uses, as in [big] [cat]"],
      ["case", "PP -> NP^ P[+case]", "32 uses, as in [roof] [on]"],
      ["nsubj", "S -> NP VP^", "32 uses, as in [big cat] [roof on sleeps]"],
      ["obl", "VP -> PP VP^", "32 uses, as in [roof on] [sleeps]"],
    ],
  );
  assert.deepEqual(lexicon.map(({ words, entry }) => [words, entry]), [["on", "[+case]"]]);
});

Deno.test("an induced grammar reports a gender clash, and ignores number", async () => {
  const parser = baseParser.with({ sheets: await induceGrammar(TOY_TREEBANK) });
  const { sentences } = await parser.parse([
    createClause("Fem", "Fem", "Sing", "Plur"),
    createClause("Fem", "Masc", "Sing", "Sing"),
  ]);
  assert.deepEqual(sentences.map(({ parse }) => parse), ["full", "relaxed"]);
  assert.deepEqual(sentences[0].words.map(({ head }) => head), [2, 5, 5, 3, 0]);
});

Deno.test("induced sheets respect maxRules, and the grammar check finds nothing in them", () => {
  for (const maxRules of [20, 50, 400]) {
    const sheets = buildSheets(sample, maxRules);
    assert.ok(sheets.rules.length <= maxRules && sheets.rules.length >= 15);
    assert.deepEqual(checkGrammar(sheets), []);
  }
});

Deno.test("an induced grammar parses held-out sentences", async () => {
  const heldOut = sample.filter((_, index) => index % 5 === 0);
  const sheets = await induceGrammar(sample.filter((_, index) => index % 5 > 0), { epochs: 1 });
  const { uas } = score(heldOut, (await baseParser.with({ sheets }).parse(heldOut)).sentences);
  assert.ok(uas > 75, `UAS ${uas}`);
});

Deno.test("a non-projective arc is lifted to its head's head", () => {
  const { attachments } = binarize(
    createTaggedTree("review/NOUN/2/nsubj appeared/VERB/0/root of/ADP/4/case it/PRON/1/nmod"),
  );
  assert.equal(attachments.find(({ relation }) => relation === "nmod").head.text, "appeared");
});

Deno.test("induction names a sentence that is not a tagged tree", async () => {
  const cases = [
    ["a/_/0/root", /sentence 1 has the UPOS tag "_" on word 1/],
    ["a/NOUN/0/root b/NOUN/0/root", /has 2 roots/],
    ["a/NOUN/0/root b/NOUN/3/nmod c/NOUN/2/nmod", /has a cycle/],
    ["a/NOUN/0/root", /no kind of arc occurs twice/],
  ];
  for (const [items, message] of cases) {
    const sentence = createTaggedTree(items.replace(/\/\d\//g, "/0/"));
    items.split(" ").forEach((item, index) => sentence.words[index].head = +item.split("/")[2]);
    await assert.rejects(induceGrammar([sentence]), message);
  }
  await assert.rejects(induceGrammar(TOY_TREEBANK, { maxrules: 30 }), /maxRules/);
});
