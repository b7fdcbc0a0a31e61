import assert from "node:assert/strict";
import { Engine } from "../../src/chart/engine.ts";
import { applyGivenTags, getGrammarLabels } from "../../src/chart/given_tags.ts";
import { getHeadId, getXposIndex } from "../../src/chart/record.ts";
import { compileGrammar } from "../../src/grammar/grammar.ts";
import type { ModelScores } from "../../src/model/tagger.ts";
import { PROFILES } from "../../src/parser/profiles.ts";
import { searchAnalyses } from "../../src/search/search.ts";
import { parseSheetTexts, type SheetTexts } from "../support/tiny_parser.ts";

const RULES = `id;rule;relation
  root;ROOT -> V^
  subject;V -> N[=number] V^[=number];nsubj
  object;V -> V^ N;obj
  compound;N -> N N^;compound
  apposition;N -> N^ N;appos`;
const UPOS_SHEETS = {
  rules: RULES,
  terminals: "xpos;upos;category\n;NOUN;N\n;VERB;V",
  features: "feature;attribute;feats\nsingular;number;Number=Sing\nplural;number;Number=Plur",
};
const XPOS_SHEETS = {
  ...UPOS_SHEETS,
  terminals: "xpos;upos;category\nNN;NOUN;N\nNNS;NOUN;N\nVB;VERB;V",
};

function createEngine(sheets: SheetTexts): Engine {
  const grammar = compileGrammar(parseSheetTexts(sheets));
  return new Engine(grammar, getGrammarLabels(grammar), PROFILES.rules.settings);
}

/** Parses words that are written `UPOS/XPOS/FEATS`. Omitted columns are `_`. */
function parseTags(engine: Engine, text: string, modelScores?: ModelScores) {
  const words = text.split(" ").map((item) => {
    const [upos, xpos = "_", feats = "_"] = item.split("/");
    return { text: "w", upos, xpos, feats };
  });
  const [record] = searchAnalyses(engine, applyGivenTags(engine, words, modelScores));
  return {
    parse: record.parse,
    heads: words.map((_, word) => getHeadId(record, word)),
    xpos: words.map((_, word) => engine.labels.xpos[getXposIndex(record, word)]),
  };
}

Deno.test("UPOS terminals parse without a model, whatever the XPOS column holds", () => {
  const engine = createEngine(UPOS_SHEETS);
  for (const text of ["NOUN VERB NOUN", "NOUN/enw VERB/berf NOUN/enw", "noun verb noun"]) {
    const { parse, heads } = parseTags(engine, text);
    assert.deepEqual([parse, heads], ["full", [2, 0, 2]], text);
  }
  assert.equal(parseTags(engine, "NOUN NOUN").parse, "fragments");
});

Deno.test("the input's FEATS drive agreement", () => {
  const engine = createEngine(UPOS_SHEETS);
  assert.equal(parseTags(engine, "NOUN/_/Number=Sing VERB/_/Number=Sing").parse, "full");
  assert.equal(parseTags(engine, "NOUN/_/Number=Sing VERB/_/Number=Plur").parse, "relaxed");
});

Deno.test("preferences read UPOS if no terminal names an XPOS", () => {
  for (const [rule, expected] of [["compound", [0, 3, 1]], ["apposition", [0, 1, 2]]] as const) {
    const preferences = `rule;when;value;weight\n${rule};head tag;NOUN;2`;
    const engine = createEngine({ ...UPOS_SHEETS, preferences });
    assert.deepEqual(parseTags(engine, "VERB NOUN NOUN").heads, expected);
  }
});

Deno.test("a known XPOS is kept, and any other is replaced by one that fits the UPOS", () => {
  const engine = createEngine(XPOS_SHEETS);
  assert.deepEqual(parseTags(engine, "NOUN/nns VERB/VB").xpos, ["NNS", "VB"]);
  assert.deepEqual(parseTags(engine, "_/NNS _/VB").xpos, ["NNS", "VB"]);
  assert.deepEqual(parseTags(engine, "NOUN/PL-NOM VERB/NN").xpos, ["NN", "VB"]);
});

Deno.test("a model chooses among the XPOS tags that fit, and cannot override the UPOS", () => {
  const engine = createEngine(XPOS_SHEETS), { upos, xpos } = engine.labels;
  const scoreByTag: Record<string, number> = { NNS: 5, VB: 20, VERB: 20 };
  const row = [...upos, ...xpos].map((tag) => scoreByTag[tag] ?? 0);
  const tags = Float32Array.from([...row, ...row]);
  const modelScores = { words: ["w", "w"], tags, tagStride: row.length };
  assert.deepEqual(parseTags(engine, "NOUN VERB", modelScores).xpos, ["NNS", "VB"]);
});
