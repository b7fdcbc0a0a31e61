import assert from "node:assert/strict";
import { grammarTestView, load, testGrammar, toPtb, ungrammaticalOf } from "../../mod.ts";
import { readText, resolvePackagePath } from "../../src/io/files.ts";
import type { ParsedSentence } from "../../src/syntax/analysis.ts";
import { listNodes } from "../../src/syntax/tree.ts";
import { assertOnlyKnownFailures, readKnownFailures } from "../support/known_failures.ts";
import { runCaseTable } from "./case_table.ts";

const parser = await load();

async function parseSentence(text: string): Promise<ParsedSentence> {
  return (await parser.parse(text)).sentences[0];
}

Deno.test("every rule has a group, a note and an example", () => {
  for (const { id, group, note, example } of parser.setup.sheets.rules) {
    assert.ok(group && note && example, id);
  }
});

Deno.test("each example's best parse uses its rule, and no ungrammatical sentence is full", async () => {
  const result = await testGrammar(parser, await ungrammaticalOf(parser));
  assert.ok(result.passed, grammarTestView(result).text);
});

Deno.test("the ungrammatical sentences that are known failures are still full", async () => {
  const texts = Object.keys(readKnownFailures("ungrammatical"));
  const { sentences } = await parser.parse(texts.join("\n"), { input: "lines" });
  assertOnlyKnownFailures(
    "ungrammatical",
    sentences.map(({ text, parse }) => ({ name: text, passed: parse !== "full" })),
  );
});

Deno.test("the grammatical counterparts of ungrammatical sentences are full", async () => {
  const texts = [
    "The farmer did not sell any eggs.",
    "The farmer can sell any eggs.",
    "The farmer refused any payment.",
    "Few farmers sold any eggs.",
    "Only later did she bake the bread.",
    "She switched the lamp off.",
    "The farmer baked me a loaf.",
    "We wondered whether the roof leaked.",
    "It seems that the roof leaks.",
    "She wants for the farmer to fix the gate.",
    "She handed the farmer an oar.",
    "They want to wash themselves.",
    "They told him to wash himself.",
    "Nora blamed herself.",
    "We expect there to be a queue.",
    "Across the lawn there drifted a feather.",
    "The jury have reached a verdict.",
    "You ought to paint the gate.",
    "That is who I spoke with.",
  ];
  const { sentences } = await parser.parse(texts.join("\n"), { input: "lines" });
  assert.deepEqual(sentences.filter(({ parse }) => parse !== "full").map(({ text }) => text), []);
});

Deno.test("a rule offers advmod or aux only to categories whose tags UD allows for it", () => {
  // The head of a graded `PP`, such as "at least", is an adjective or an adverb.
  const allowedCategories = { advmod: /^((PRN-)?AD[JV]P|Det|Predet|CC)$/, aux: /^Aux$/ };
  const { rules, relations } = parser.engine.grammar;
  const violations = rules.filter((rule) => !rule.row.rule!.includes("PP[+graded]")).flatMap((
    rule,
  ) =>
    rule.relations.flatMap((index) =>
      rule.variants.flatMap(({ dependents }) => [...dependents.keys()])
        .filter((category) => allowedCategories[relations[index]]?.test(category) === false)
        .map((category) => `${rule.id}: ${relations[index]} to ${category}`)
    )
  );
  assert.deepEqual(violations, []);
});

Deno.test("each construction in the case table gets the expected arcs", async () => {
  const table = await readText(resolvePackagePath("tests/cases/english.tsv"));
  assertOnlyKnownFailures("english", await runCaseTable(parser, table));
});

Deno.test("a relative clause with no pronoun is derived through a slash category", async () => {
  const { derivation, gaps } = await parseSentence("the man my friend saw");
  const slashCategories = listNodes(derivation).flatMap((s) =>
    s.slash ? `${s.category}/${s.slash}` : []
  );
  assert.deepEqual(slashCategories, ["S/NP", "VP/NP"]);
  assert.deepEqual(gaps.map(({ filler, host, relation }) => [filler, host, relation]), [[
    2,
    5,
    "obj",
  ]]);
});

Deno.test("each auxiliary of a sequence is attached by its own rule", async () => {
  const { words } = await parseSentence("The cake would have been eaten.");
  assert.deepEqual(words.slice(2, 5).map((word) => word.rule), [
    "modal",
    "perfect",
    "passive-auxiliary",
  ]);
});

Deno.test("a filler attaches across clauses, by a non-projective arc", async () => {
  const { words } = await parseSentence("What did you say she bought?");
  assert.deepEqual([words[0].head, words[0].deprel, words[3].head], [6, "obj", 0]);
});

Deno.test("an agreement error is relaxed, and reports its rule and values", async () => {
  const { parse: status, clashes } = await parseSentence("The dogs has barked.");
  assert.equal(status, "relaxed");
  assert.deepEqual(clashes, [{
    rule: "subject",
    reason: "agr: third against plural",
    values: ["plural", "third"],
    words: [2, 4],
  }]);
});

Deno.test("trees follow Penn Treebank conventions", async () => {
  const expectedTrees = {
    "The old man has fed the hens.": "(S (NP The old man) (VP has (VP fed (NP the hens))) .)",
    "I think it leaks.": "(S (NP I) (VP think (SBAR (S (NP it) (VP leaks)))) .)",
    "What did she buy?": "(SBARQ (WHNP What) (SQ did (NP she) (VP buy)) ?)",
    "Where is the key?": "(SBARQ (WHADVP Where) (SQ is (NP the key)) ?)",
    "If it rains, we want to stay.":
      "(S (SBAR If (S (NP it) (VP rains))) , (NP we) (VP want (S (VP to (VP stay)))) .)",
    "The roof of Nora's barn is very old.":
      "(S (NP (NP The roof) (PP of (NP (NP Nora 's) barn))) (VP is (ADJP very old)) .)",
    "She sang and danced.": "(S (NP She) (VP sang and danced) .)",
  };
  for (const [text, tree] of Object.entries(expectedTrees)) {
    const untagged = toPtb((await parseSentence(text)).constituency).replace(
      /\([^\s()]+ ([^\s()]+)\)/g,
      "$1",
    );
    assert.equal(untagged, `(ROOT ${tree})`);
  }
});

Deno.test("the model does not replace a disabled group", async () => {
  const { sentences: [{ words }] } = await parser.with({ without: ["preposition"] })
    .parse("The cat sleeps under the stove.");
  assert.notEqual(words[3].deprel, "case");
});
