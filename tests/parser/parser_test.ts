import assert from "node:assert/strict";
import { toConllu } from "../../src/formats/conllu.ts";
import { toPtb } from "../../src/formats/ptb.ts";
import { load } from "../../src/parser/load.ts";
import type { Parser } from "../../src/parser/parser.ts";
import { assertConsistent } from "../support/analysis_invariants.ts";
import { SAMPLE, toJsonLines } from "../support/parser_fixtures.ts";
import { withTempDirectory } from "../support/treebank_fixtures.ts";

const parser = await load({ profile: "fast" });
const SENTENCES = SAMPLE.filter((_, i) => i % 4 === 0);

Deno.test("tag and analyse give what parse gives", async () => {
  const analyses = (await parser.tag(SENTENCES)).map((tagged) => parser.analyse(tagged));
  analyses.forEach(assertConsistent);
  assert.deepEqual(toJsonLines(analyses), toJsonLines((await parser.parse(SENTENCES)).sentences));
});

Deno.test("concurrent calls do not affect each other", async () => {
  const batches = [SAMPLE.slice(0, 10), SAMPLE.slice(10, 20), SAMPLE.slice(20, 30)];
  const documents = await Promise.all(batches.map((batch) => parser.parse(batch)));
  const { sentences } = await parser.parse(batches.flat());
  assert.deepEqual(toJsonLines(documents.flatMap((one) => one.sentences)), toJsonLines(sentences));
});

Deno.test("a group that is left out attaches no word, and the original parser keeps it", async () => {
  const ids = parser.engine.grammar.rules.flatMap((r) => r.group === "preposition" ? r.id : []);
  const countUses = async (candidate: Parser): Promise<number> =>
    (await candidate.parse(SAMPLE.slice(0, 10))).sentences.flatMap((sentence) => sentence.words)
      .filter((word) => ids.includes(word.rule)).length;
  assert.equal(await countUses(parser.with({ without: ["preposition"] })), 0);
  assert.ok(await countUses(parser) > 0);
});

Deno.test("words keep their offsets in the text", async () => {
  const { text, sentences } = await parser.parse("  Owls don’t sing.\n\nDo 🦇 hunt?");
  const words = sentences.flatMap((sentence) => sentence.words);
  assert.equal(words.length, 9);
  for (const word of words) assert.equal(text.slice(word.start, word.end), word.text);
});

Deno.test("String(tree) gives brackets, for subtrees too", async () => {
  const [{ constituency }] = (await parser.parse("They left.")).sentences;
  assert.equal(String(constituency), "(ROOT (S (NP (PRP They)) (VP (VBD left)) (. .)))");
  assert.equal(`${constituency.children[0].children[0]}`, "(NP (PRP They))");
});

Deno.test("a document survives structuredClone with its trees, clashes and alternatives", async () => {
  const document = await parser.parse("The owls hunts. Who did you see?", { nBest: 2 });
  const clone = structuredClone(document);
  assert.deepEqual(clone, JSON.parse(JSON.stringify(document)));
  assert.equal(toConllu(clone), toConllu(document));
  assert.equal(toPtb(clone.sentences[1].constituency), String(document.sentences[1].constituency));
});

Deno.test("a parser's label names its profile and every edit", () =>
  withTempDirectory({ "mine.csv": "id,weight\nsubject,1" }, async (directory) => {
    assert.equal(parser.label, "DPH fast");
    const path = `${directory}/mine.csv`;
    const edited = (await load({ profile: "fast", layers: [path], without: ["gap"] }))
      .with({ layer: { rules: [{ id: "object", weight: "1" }] }, disable: ["skipping"] });
    assert.equal(
      edited.label,
      `DPH fast (layer ${path}; without gap; layer object; disabled skipping)`,
    );
  }));

Deno.test("an invalid argument or option is refused with the valid choices", async () => {
  const cases: [action: () => unknown, message: RegExp][] = [
    [() => load("fast" as never), /`options` must be an object .*profile.*received "fast"/],
    [() => load({ lang: "de" } as never), /unknown option "lang": expected profile, rules/],
    [() => load({ layer: "x.csv" } as never), /did you mean "layers"/],
    [() => load({ layers: "x.csv" as never }), /`layers` must be an array/],
    [() => load({ layers: [{ rule: [] } as never] }), /did you mean "rules"/],
    [() => load({ without: "gap" as never }), /`without` must be an array/],
    [() => load({ profile: "quick" as never }), /"quick": expected default, fast, rules, paper/],
    [() => load({ profile: "fast", without: ["prepositions"] }), /"prepositions".*\bpreposition\b/],
    [() => load({ rules: "no/such/directory" }), /no\/such\/directory: .*no such file/],
    [() => load({ model: "no/such.onnx" }), /no\/such\.onnx: .*no such file/],
    [() => parser.parse("Go.", { nbest: 3 } as never), /did you mean "nBest"/],
    [() => parser.parse("Go.", { input: "xml" as never }), /"xml": expected text, lines/],
    [() => parser.parse("Go.", { nBest: 0 }), /`nBest` must be an integer from 1 to 1000/],
    [() => parser.parse(undefined as never), /expected a text/],
    [() => parser.parse(["Owls", "hunt"] as never), /item 1: .*each a list of words/],
    [() => parser.parse([["Go"], []]), /sentence 2: it is empty/],
    [() => parser.parse("1\tGo\t_\t_\t_\t_\t_\t_\t_\t_\n"), /give { input: "conllu" }/],
    [() => parser.tag("Go.", { nBest: 2 } as never), /unknown option "nBest"/],
    [() => parser.analyse("Go." as never), /one item of `await parser.tag/],
    [() => parser.with({ layers: [] } as never), /did you mean "layer"/],
    [() => parser.with({ layer: "x.csv" as never }), /Pass a path to load\({ layers }\)/],
    [() => parser.with({ disable: ["gaps" as never] }), /"gaps": expected features/],
    [() => toConllu(parser.parse("Go.") as never), /is `await` missing/],
  ];
  for (const [action, message] of cases) {
    await assert.rejects(async () => await action(), { name: "InputError", message });
  }
});

Deno.test("a grammar is a directory of its own, or a rules sheet over the English words", () =>
  withTempDirectory({
    "own/rules.csv": "id,rule,relation\nroot,ROOT -> W^,\nnext,W -> W W^,nsubj",
    "own/terminals.csv": "xpos,category\nPRP VBP VB,W",
    "mine.csv": "id,rule,relation\nroot,ROOT -> V^,\nmine,V -> NP V^,nsubj",
  }, async (directory) => {
    const listUsedRules = async (path: string): Promise<string[]> => {
      const custom = await load({ profile: "fast", rules: `${directory}/${path}` });
      return (await custom.parse("They agree")).sentences[0].words.map((word) => word.rule);
    };
    assert.deepEqual(await listUsedRules("own"), ["next", ""]);
    assert.deepEqual(await listUsedRules("own/rules.csv"), ["next", ""]);
    assert.deepEqual(await listUsedRules("mine.csv"), ["mine", ""]);
  }));
