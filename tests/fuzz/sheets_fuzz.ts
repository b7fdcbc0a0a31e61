/** A mutated sheet is rejected with its location, or gives a parser whose trees are well formed. */
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import * as fc from "fast-check";
import { parseConllu, toConllu } from "../../src/formats/conllu.ts";
import { toPtb } from "../../src/formats/ptb.ts";
import { parseLayer, SHEET_NAMES } from "../../src/grammar/sheets/sheets.ts";
import { compileMorphology } from "../../src/morphology/compile_morphology.ts";
import type { ParsedSentence } from "../../src/syntax/analysis.ts";
import { assertConsistent } from "../support/analysis_invariants.ts";
import {
  createTaggedSentence,
  createTinyParser,
  createUnprunedSettings,
} from "../support/tiny_parser.ts";
import { FUZZ_PARAMETERS, ignoreInputError, mutateText } from "./mutate_text.ts";

/** A small grammar that uses all of the notation. */
const SHEETS = {
  rules: `id;rule;relation;weight;penn
    root;ROOT -> Phrase^;;;
    stop;* -> Phrase^ STOP;punct;;
    bare;NP -> N^;;-0.5;
    determiner;NP[+definite] -> D[=agr] N^[=agr -definite];det;;1 *2
    preposition;PP -> P NP^;case;;
    verb;VP -> V^;;;
    object;VP[+object]/? -> VP^/?[-object] NP;obj|xcomp;;*1 2
    modifier;* -> (NP|VP)^ PP["in|of"];obl|nmod;0,25;*1[+object] ?2
    subject;S/? -> NP[=agr] VP^/?[~finite =agr];nsubj;;
    gap;VP/NP -> VP^[-object];obj;;
    stranded;VP/NP -> VP^ P;obl>case;;*1 (PP 2)
    relative;NP -> NP^ S/NP;acl;;1 (SBAR 2)
    question;S -> NP["who"] S^/NP;gap;;`,
  terminals: `xpos;upos;category;weight
    N;X;N[+one];
    V;;V[+finite];-1
    D;;D;
    P;;P;
    STOP;PUNCT;STOP;`,
  lexicon: `id;words;tags;entry;weight
    plural;*s;N;[+many];
    these;these those;D;D[+many];0.5`,
  categories: `category;members;penn
    Phrase;S NP;
    S[+finite];;S
    VP;;VP
    STOP;;floats`,
  features: `feature;attribute;categories
    one;agr;N NP D
    many;agr;`,
  preferences: `rule;when;value;weight
    modifier;distance;5 to 6;-1
    object;head word;saw;0.5
    bare;always;;0.1`,
  valency: `lemma;tags;entry
    saw;V;[+finite]
    owl;N;[+one]`,
  enhanced: `id;pattern;edges
    case;N <obl:_|nmod@r H & N >case P[in|of];!H >{r} N & H >{r}:{P} N
    relative;V >NP/*@g N >acl C & N before C & !V >obj O;V >{g} N`,
  traces: `id;pattern;annotation;note
    subject;N[!+many] <nsubj V;tag SBJ N(S > NP)
    imperative;V;insert (NP-SBJ *) before V(S > VP);The subject is understood.
    relative;V >NP/*@g N >acl C;insert (WHNP 0) before C(SBAR ^ S) & insert (NP *T*) at g for previous`,
};
const TOKENS =
  `-> → ^ * / /? /NP [ ] ( ) | + - ~ = " ; > ROOT S NP VP Phrase agr gap obj off 1 2 *1 ?2
  +2 floats [+finite] [=agr] 1000 -1000 & ! <* >* @r {r} V before in after`.split(/\s+/);
const SENTENCES = [
  "these/D owl/N|V saw/V mice/N in/P barns/N ./STOP",
  "the/D barn/N owls/N sat/V in/P fell/V",
  "who/N owls/N saw/V|N of/P|D ./STOP",
  "the/D odd/A the/D ./STOP",
].map((text) => createTaggedSentence(text));
const SETTINGS = {
  ...createUnprunedSettings([0, 2], { preferences: 1 }),
  work: { word: 1e4, sentence: 1e5 },
};

for (const name of SHEET_NAMES) {
  Deno.test(`the ${name} sheet`, () => {
    let compiledCount = 0;
    const property = fc.property(mutateText(SHEETS[name].replace(/^ +/gm, ""), TOKENS), (text) => {
      ignoreInputError(() => parseLayer(text, "layer.csv"));
      const parser = ignoreInputError(() =>
        createTinyParser({ ...SHEETS, [name]: text }, SETTINGS)
      );
      if (!parser) return;
      compiledCount++;
      for (const sentence of SENTENCES.map((given) => parser.analyse(given, { nBest: 2 }))) {
        [sentence, ...sentence.alternatives].forEach(assertConsistent);
        assert.equal(parseConllu(toConllu(sentence))[0].words.length, sentence.words.length);
      }
      for (const tagged of SENTENCES) {
        const annotated: ParsedSentence | undefined = ignoreInputError((): ParsedSentence =>
          parser.analyse(tagged, { enhanced: true, traces: true })
        );
        if (!annotated) continue;
        assert.equal(parseConllu(toConllu(annotated))[0].words.length, annotated.words.length);
        assert.ok(toPtb(annotated.constituency).startsWith("(ROOT "));
      }
    });
    fc.assert(property, {
      ...FUZZ_PARAMETERS,
      numRuns: name === "rules" ? 2 * FUZZ_PARAMETERS.numRuns : FUZZ_PARAMETERS.numRuns / 4,
    });
    assert.ok(compiledCount > 0);
  });
}

for (const name of ["lemmas", "inflection"]) {
  Deno.test(`the ${name} sheet`, () => {
    const sheet = readFileSync(`rules/en/${name}.csv`, "utf8").split("\n").slice(0, 50).join("\n");
    const sample = parseConllu(readFileSync("data/sample.conllu", "utf8")).slice(0, 10);
    const tokens = "* [ ] < > ! & | = , predicate subject Number= VBD keep".split(" ");
    let compiledCount = 0;
    const property = fc.property(mutateText(sheet, tokens), (text) => {
      const fillMorphology = ignoreInputError(() =>
        compileMorphology({ [name]: { file: "a.csv", text } })
      );
      if (!fillMorphology) return;
      compiledCount++;
      for (const { words } of sample) fillMorphology(words);
      assert.equal(parseConllu(toConllu(sample)).length, sample.length);
    });
    fc.assert(property, { ...FUZZ_PARAMETERS, numRuns: FUZZ_PARAMETERS.numRuns / 4 });
    assert.ok(compiledCount > 0);
  });
}
