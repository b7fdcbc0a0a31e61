import assert from "node:assert/strict";
import { compileGrammar, type GrammarOptions } from "../../src/grammar/grammar.ts";
import { parseSheetTexts, type SheetTexts } from "../support/tiny_parser.ts";

const LEMMAS = { file: "lemmas.csv", text: "xpos,form,lemma\nVBD,saw,see\nVBD,*ed,*\nNNS,*s,*" };
const VERB_SHEETS = {
  terminals: "xpos;upos;category\nVB VBD;VERB;V[+transitive|intransitive]\nNNS;NOUN;N",
  features: "feature;attribute\ntransitive;frame\nintransitive;frame",
  valency: "lemma;tags;entry;count\nsee;VERB;[+transitive];9\nwalk;VERB;[+intransitive];4\n" +
    "lift;VERB;[+transitive];2",
  lexicon: "words;lemmas;tags;entry\n;see;VERB;[+perception]\nwalked;;;[+transitive]",
};

/** Compiles sheets, and returns a function that formats the readings of a word. */
function compileReadingLookup(
  texts: SheetTexts,
  options?: GrammarOptions,
): (word: string, xpos: string, feats?: string) => string[] {
  const sheets = parseSheetTexts({ rules: "id;rule\nroot;ROOT -> V^", ...texts });
  const { lexicon, features } = compileGrammar({ ...sheets, lemmas: LEMMAS }, options);
  return (word, xpos, feats) =>
    lexicon.findTerminals(xpos)
      .flatMap((terminal) => lexicon.getReadings(lexicon.getEntry(word, feats), terminal, xpos))
      .map((reading) => [reading.category, ...features.getNames(reading.features)].join(" "));
}

Deno.test("a row keyed by lemma applies under the tags that give the word that lemma", () => {
  const getReadings = compileReadingLookup(VERB_SHEETS);
  assert.deepEqual(getReadings("Saw", "VBD"), ["V transitive perception"]);
  assert.deepEqual(getReadings("see", "VB"), ["V transitive perception"]);
  assert.deepEqual(getReadings("saw", "VB"), ["V transitive intransitive"]);
  assert.deepEqual(getReadings("lifted", "VBD"), ["V transitive"]);
  assert.deepEqual(getReadings("lifts", "NNS"), ["N"]);
});

Deno.test("lexicon rows override valency rows, and an unlisted verb keeps every frame", () => {
  const getReadings = compileReadingLookup(VERB_SHEETS);
  assert.deepEqual(getReadings("walk", "VB"), ["V intransitive"]);
  assert.deepEqual(getReadings("walked", "VBD"), ["V transitive"]);
  assert.deepEqual(getReadings("glorped", "VBD"), ["V transitive intransitive"]);
});

Deno.test("disabling the lexicon disables the valency sheet too", () => {
  const getReadings = compileReadingLookup(VERB_SHEETS, { lexicon: false });
  assert.deepEqual(getReadings("walk", "VB"), ["V transitive intransitive"]);
});

Deno.test("a second valency row for a lemma and its tags is an error", () => {
  const valency = `${VERB_SHEETS.valency}\nsee;VERB;[+intransitive]`;
  assert.throws(
    () => compileReadingLookup({ ...VERB_SHEETS, valency }),
    /valency.csv:5: duplicate/,
  );
});

Deno.test("a terminal may list only a UPOS tag, and XPOS tags match in any letter case", () => {
  const uposOnly = compileReadingLookup({ terminals: "upos;category\nVERB;V" });
  assert.deepEqual(uposOnly("canu", "anything"), ["V"]);
  const lowerCase = compileReadingLookup({ terminals: "xpos;category\nverb;V\nverbnoun;N" });
  assert.deepEqual(lowerCase("canu", "verbnoun"), ["N"]);
});

Deno.test("FEATS select terminals and assign features, and are not tested when absent", () => {
  const getReadings = compileReadingLookup({
    terminals: "upos;feats;category\nVERB;VerbForm=Fin|Mood=Ind,Sub;V[+one]\nVERB;VerbForm=_;N",
    features: "feature;attribute;feats\none;number;Number=Sing\nmany;number;Number=Plur",
  });
  assert.deepEqual(getReadings("a", "_", "Mood=Sub|Number=Plur|VerbForm=Fin"), ["V many"]);
  assert.deepEqual(getReadings("a", "_", "Mood=Imp|VerbForm=Fin"), []);
  assert.deepEqual(getReadings("a", "_", "Number=Plur,Sing"), ["N one many"]);
  assert.deepEqual(getReadings("a", "_", "_"), ["N"]);
  assert.deepEqual(getReadings("a", "_"), ["V one", "N"]);
  assert.throws(
    () => compileReadingLookup({ terminals: "upos;feats;category\nVERB;finite;V" }),
    /terminals.csv:2: expected a feature such as Number=Sing/,
  );
});
