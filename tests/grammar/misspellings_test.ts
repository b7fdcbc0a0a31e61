import assert from "node:assert/strict";
import { compileGrammar } from "../../src/grammar/grammar.ts";
import { checkModelLabels } from "../../src/grammar/model_labels.ts";
import { readSheets, resolveGrammarPaths } from "../../src/grammar/sheets/sheet_files.ts";
import { applyLayer, parseLayer, type Sheets } from "../../src/grammar/sheets/sheets.ts";
import { parseSheetTexts } from "../support/tiny_parser.ts";
import { withTempDirectory } from "../support/treebank_fixtures.ts";

const RULES = `id;rule;relation
root;ROOT -> S^
subject;S -> NP[=agr] Verbal^[=agr +finite];nsubj
words;NP -> N^
verb;VP -> V^
clause;SBAR -> C S^;mark
question;SBARQ -> NP S^;obj
answer;S -> (SBAR|SBARQ) S^;advcl
conjunct;Conj-* -> C (NP|VP)^;cc
coordination;* -> (NP|VP)^ Conj-*;conj`;

const BASE = parseSheetTexts({
  rules: RULES,
  terminals: "xpos;upos;category\nNN;NOUN;N[+singular]\nVBZ;VERB;V[+finite]\nIN;SCONJ;C",
  lexicon: "id;words;entry\naddress;folks;[+plural]",
  categories: "category;members;penn\nVerbal;VP;\nNP;;NP",
  features: "feature;attribute\nsingular;agr\nplural;agr",
  preferences: "rule;when;weight\nsubject;always;1",
});
const LABELS = {
  xpos: ["NN", "VBZ", "IN"],
  upos: ["NOUN", "VERB", "SCONJ"],
  relations: ["nsubj", "nsubj:pass"],
};

function applyLayerText(text: string): Sheets {
  return applyLayer(BASE, parseLayer(text, "layer.csv"));
}

/** Loads a layer over the base grammar, and returns the warnings. */
function loadLayer(text: string): string[] {
  const grammar = compileGrammar(applyLayerText(text));
  checkModelLabels(grammar, LABELS);
  return grammar.warnings.map(({ place, message }) => `${place?.line}: ${message}`);
}

const MISSPELT_LAYERS: [text: string, line: number, written: string, intended: string][] = [
  ["id,words,tags,weights\nx,times,VBZ,20", 1, "weights", "weight"],
  ["id,words,tag,weight\nx,times,VBZ,20", 1, "tag", "tags"],
  ["id,words,xpos,weight\nx,times,VBZ,20", 1, "xpos", "tags"],
  ["id,word,tags,weight\nx,times,VBZ,20", 1, "word", "words"],
  ["My weights\n\nid,wieght\nsubject,2", 3, "wieght", "weight"],
  ["id,rules,weight\nverb,VP -> N^,1", 1, "rules", "rule"],
  ["id,words,weight\naddres,,off", 2, "addres", "address"],
  ["id,words,weight\naddres,folks,off", 2, "addres", "address"],
  ["id,weight\nsubjct,off", 2, "subjct", "subject"],
  ["id,rule\nVerb,VP -> N^", 2, "Verb", "verb"],
  ["id,kind\nverb,robustnes", 2, "robustnes", "robustness"],
  ["xpos,upos,category,weight\nIN,SCONJ,CC,off", 2, "IN, SCONJ, CC", "IN, SCONJ, C"],
  ["rule,when,weight\nsubjct,always,off", 2, "subjct, always, ", "subject, always, "],
  ["rule,when,value,weight\nsubject,head tag,VZB,1", 2, "VZB", "VBZ"],
  ["xpos,category\nVZB,V", 2, "VZB", "VBZ"],
  ["xpos,upos,category\nNN,NOUNS,N", 2, "NOUNS", "NOUN"],
  ["id,rule,relation\nx,S -> N VP^,nsubj:pas", 2, "nsubj:pas", "nsubj:pass"],
  ["id,rule\nx,Np -> V^", 2, "Np", "NP"],
  ["id,rule\nx,Np -> V^\ny,Np -> C^", 2, "Np", "NP"],
  ["id,rule\nx,PN -> V^", 2, "PN", "NP"],
  ["id,rule\nwords,Np -> N^\nx,NP -> V^", 2, "Np", "NP"],
  ["id,rule,relation\nx,Cnj-* -> N NP^,cc", 2, "Cnj-*", "Conj-NP"],
  ["id,rule,relation\nx,* -> NP^ Cnj-*,conj", 2, "Cnj-*", "Conj-NP"],
  ["words,entry\nthey,Np", 2, "Np", "NP"],
  ["id,rule\nx,NP[+plurl] -> V^", 2, "plurl", "plural"],
  ["words,entry\nowls,[+Plural]", 2, "Plural", "plural"],
  ["lemma,entry\nsee,[+finit]", 2, "finit", "finite"],
  ["category,members,penn\nVerbal,VP Sbar,", 2, "Sbar", "SBAR"],
  ["category,penn\nVp,VP", 2, "Vp", "VP"],
  ["category,penn\nC,Float", 2, "Float", "floats"],
  ["feature,attribute\nplural,agrr", 2, "agrr", "agr"],
  ["feature,attribute\nfinit,form", 2, "finit", "finite"],
  ["feature,attribute,categories\nplural,agr,N Np", 2, "Np", "NP"],
];

Deno.test("a misspelt name is an error with its file, its line and the intended name", () => {
  for (const [text, line, written, intended] of MISSPELT_LAYERS) {
    assert.throws(() => loadLayer(text), ({ message }: Error) => {
      const parts = [`layer.csv:${line}: `, written, `did you mean "${intended}"?`];
      assert.ok(parts.every((part) => message.includes(part)), message);
      return true;
    }, text);
  }
});

Deno.test("a cell that could never match is an error", () => {
  assert.throws(() => loadLayer('id;rule\nx;NP -> V^["of, in"]'), /:2: x: .*separate.* with \|/);
  assert.throws(() => loadLayer("words,entry\n*ing*,N"), /:2: .*only one \*/);
  assert.throws(() => loadLayer("lemmas,entry\n*ize,N"), /:2: .*under words/);
  assert.throws(() => loadLayer("words,entry\nowl,[=agr]"), /:2: agreement/);
  assert.throws(() => loadLayer("id,weight\naddress,off"), /:2: .*in the lexicon sheet/);
  assert.throws(() => loadLayer("id,strength\nverb,2"), /:1: .*a column beside id/);
});

Deno.test("row objects are checked like files", () => {
  const row = { id: "verb", weights: "2" };
  assert.throws(() => applyLayer(BASE, { rules: [row] }), /"weights": did you mean "weight"/);
});

Deno.test("an unused name that resembles no other is a warning", () => {
  assert.deepEqual(loadLayer("id,rule\nx,Gerund[+mine] -> V^"), [
    '2: x: no rule uses the category "Gerund"',
    '2: x: no rule uses the feature "mine"',
  ]);
});

Deno.test("comment columns, and names that a layer or an ablation leaves unused, are valid", () => {
  for (
    const text of [
      "id,weight,notes,author,weights\nverb,1,why,me,old",
      "id,weight\nanswer,off",
      "id,rule\nanswer,S -> SBAR S^",
      "id,rule,weight\nverb2,VP -> N^,off",
      "xpos,upos,category,weight\nIN,SCONJ,C,off",
    ]
  ) assert.deepEqual(loadLayer(text), [], text);
  assert.deepEqual(compileGrammar(BASE, { without: ["answer", "subject"] }).warnings, []);
});

Deno.test("a cell that equals a column name is not taken for the header", () => {
  const { activeRules } = compileGrammar(applyLayerText("id,weight\nwords,off"));
  assert.ok(!activeRules.some(({ id }) => id === "words"));
});

Deno.test("commas after words separate them, and a comma alone is a word", () => {
  const { lexicon } = compileGrammar(applyLayerText("words;weight\ntimes, runs,walks , 1,000;2"));
  const words = ["times", "runs", "walks", ",", "1,000", "times,", "1"];
  assert.deepEqual(words.filter((word) => lexicon.getEntry(word).rows.length), words.slice(0, 5));
});

Deno.test("a sheet with a misspelt file name is an error, and other files are ignored", async () => {
  const readDirectory = (files: Record<string, string>): Promise<void> =>
    withTempDirectory({ "rules.csv": RULES, ...files }, async (directory) => {
      const { features } = await readSheets(await resolveGrammarPaths(directory, directory));
      assert.deepEqual(features, []);
    });
  for (const name of ["lexicons.csv", "lexicon.tsv"]) {
    await assert.rejects(readDirectory({ [name]: "words\tentry\n" }), /rename it to lexicon\.csv/);
  }
  await readDirectory({ "features.tsv": "length\tcount\n" });
});
