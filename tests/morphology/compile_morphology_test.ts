import assert from "node:assert/strict";
import { parseConllu } from "../../src/formats/conllu.ts";
import { createWord, type Word } from "../../src/syntax/sentence.ts";
import { compileMorphology } from "../../src/morphology/compile_morphology.ts";
import { compileLemmaLookup } from "../../src/morphology/lemma_lookup.ts";

const readSheet = (file: string) => ({ file, text: Deno.readTextFileSync(`rules/en/${file}`) });
const fillEnglish = compileMorphology({
  lemmas: readSheet("lemmas.csv"),
  inflection: readSheet("inflection.csv"),
});

/** Words from items such as `Owls/NNS/NOUN/2/nsubj`. */
function analyseWords(items: string, fill = fillEnglish): Word[] {
  const words = items.split(" ").map((item, i) => {
    const [text, xpos, upos = "_", head = "0", deprel = "root"] = item.split("/");
    return { ...createWord(i + 1, text), xpos, upos, head: Number(head), deprel };
  });
  fill(words);
  return words;
}

Deno.test("lemmas remove regular and irregular inflection", () => {
  const cases = {
    VBD: "hopped:hop hoped:hope carried:carry tied:tie agreed:agree Swam:swim visited:visit",
    VBG: "dying:die juggling:juggle controlling:control singing:sing adding:add",
    NNS: "wolves:wolf Berries:berry boxes:box geese:goose DVDs:DVD 1980s:1980s houses:house",
    JJR: "bigger:big nicer:nice happier:happy worse:bad",
    NNP: "McKay:McKay",
    CD: "12,500:12500",
  };
  for (const [xpos, pairs] of Object.entries(cases)) {
    for (const [text, lemma] of pairs.split(" ").map((pair) => pair.split(":"))) {
      assert.equal(analyseWords(`${text}/${xpos}`)[0].lemma, lemma);
    }
  }
});

Deno.test("one form gets the lemma and features of its context", () => {
  assert.equal(analyseWords("’s/VBZ/AUX/2/aux left/VBN/VERB")[0].lemma, "have");
  assert.equal(analyseWords("’s/VBZ/AUX/2/aux:pass left/VBN/VERB")[0].lemma, "be");
  assert.match(analyseWords("We/PRP/PRON/2/nsubj ran/VBD/VERB")[1].feats, /Number=Plur\|Person=1/);
  assert.match(analyseWords("It/PRP/PRON/2/nsubj ran/VBD/VERB")[1].feats, /Number=Sing\|Person=3/);
  const relative = analyseWords("owls/NNS/NOUN that/WDT/PRON/3/nsubj ran/VBD/VERB/1/acl:relcl");
  assert.match(relative[2].feats, /Number=Plur\|Person=3/);
  assert.equal(analyseWords("Go/VB/VERB")[0].feats, "Mood=Imp|VerbForm=Fin");
  assert.equal(analyseWords("to/TO/PART/2/mark go/VB/VERB")[1].feats, "VerbForm=Inf");
});

Deno.test("the sheets agree with the sample's labels", async () => {
  let wordCount = 0, errorCount = 0;
  for (const sentence of parseConllu(await Deno.readTextFile("data/sample.conllu"))) {
    const filled = sentence.words.map((word) => ({ ...word, lemma: "_", feats: "_" }));
    fillEnglish(filled);
    wordCount += filled.length;
    errorCount += sentence.words.filter(({ lemma, feats, xpos }, i) =>
      // The sample follows EWT, whose modals have no Mood.
      filled[i].lemma !== lemma || (filled[i].feats !== feats && xpos !== "MD")
    ).length;
  }
  assert.ok(errorCount / wordCount < 0.01, `${errorCount} of ${wordCount} differ`);
});

Deno.test("a lemma is never empty, and heads need not form a tree", () => {
  assert.equal(analyseWords("ed/VBD")[0].lemma, "ed");
  assert.equal(
    analyseWords("ran/VBD/VERB/2/conj ran/VBD/VERB/1/conj x/NN/X/9/dep")[0].lemma,
    "run",
  );
});

Deno.test("the first row to name a feature sets it, and features are sorted", () => {
  const text = "Title\r\nXPOS;Form;Feats\r\nA;x;Case=_\r\nA;;NumType=Ord|Case=Nom|Number=Sing\r\n";
  const words = analyseWords("x/A y/A", compileMorphology({ inflection: { file: "f.csv", text } }));
  assert.deepEqual(words.map(({ lemma, feats }) => [lemma, feats]), [
    ["_", "Number=Sing|NumType=Ord"],
    ["_", "Case=Nom|Number=Sing|NumType=Ord"],
  ]);
});

Deno.test("an invalid sheet is reported with its file, row and cause", () => {
  const invalidRows: [row: string, message: RegExp][] = [
    ["NN,,,,number=sing,", /f.csv:2: expected a feature like Number=Sing, found "number=sing"/],
    ["NN,NOUNS,,,A=B,", /f.csv:2: upos must be one of .*"NOUNS"/],
    ["NN,,*a*,,A=B,", /f.csv:2: invalid form "\*a\*"/],
    ["NN,,[ab,,A=B,", /f.csv:2: invalid form "\[ab"/],
    ["NN,,,subject,A=B,", /f.csv:2: unknown path "subject"/],
    ["NN,,,>obj ?,A=B,", /f.csv:2: expected <relation.*found "\?"/],
    ["NN,,,>* >* >* >*,A=B,", /f.csv:2: the path can visit more than/],
    ["NN,,,>obj,A=B,object", /f.csv:2: the row that defines the path "object"/],
  ];
  for (const [row, message] of invalidRows) {
    const text = `xpos,upos,form,context,feats,name\n${row}\n`;
    assert.throws(() => compileMorphology({ inflection: { file: "f.csv", text } }), message);
  }
  const lemmas = { file: "l.csv", text: "xpos,form,lemma\nNN,owls,\n" };
  assert.throws(() => compileMorphology({ lemmas }), /l.csv:2: the lemma cell is empty/);
});

Deno.test("the lemma lookup gives the lemma that needs no context", () => {
  const findLemma = compileLemmaLookup(readSheet("lemmas.csv"));
  assert.equal(findLemma({ key: "permitted", xpos: "VBN" }), "permit");
  assert.equal(findLemma({ key: "saw", xpos: "NN" }), "saw");
  assert.equal(findLemma({ key: "saw", xpos: "VBD", upos: "VERB" }), "see");
  assert.equal(findLemma({ key: "'s", xpos: "VBZ" }), "be");
  assert.equal(findLemma({ key: "me", xpos: "PRP" }), "i");
});

Deno.test("apostrophe substitutes and invisible characters do not change a lemma", () => {
  const words = analyseWords("nʼt/RB n´t/RB n`t/RB hop\u00ADped/VBD car\u200Bs/NNS");
  assert.deepEqual(words.map(({ lemma }) => lemma), ["not", "not", "not", "hop", "car"]);
});

Deno.test("a modal has a mood, and a word gets no feature that its UPOS does not permit", () => {
  const words = analyseWords("can/MD/AUX when/WRB/SCONJ her/PRP$/DET will/MD/NOUN");
  assert.deepEqual(words.map(({ feats }) => feats), [
    "Mood=Ind|VerbForm=Fin",
    "_",
    "Number=Sing|Poss=Yes|PronType=Prs",
    "_",
  ]);
});
