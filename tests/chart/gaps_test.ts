import assert from "node:assert/strict";
import * as fc from "fast-check";
import type { Parser } from "../../src/parser/parser.ts";
import { InputError } from "../../src/syntax/input_error.ts";
import { assertConsistent } from "../support/analysis_invariants.ts";
import { arbitrarySentence, toSheetTexts, wildRules } from "../support/random_grammars.ts";
import {
  createScoredSentence,
  createTaggedSentence,
  createTinyParser,
  createUnprunedSettings,
} from "../support/tiny_parser.ts";

Deno.test("a gap that conjuncts share leaves no stranded word without a head", () => {
  const parser = createTinyParser({
    rules: `id;rule;relation
      root;ROOT -> (Q|N)^
      missing;VP/N -> V^;obj
      stranded;VP/N -> V^ P;obl>case
      both;VP/N -> VP^/N VP/N;conj
      question;Q -> D VP^/N;gap
      relative;N -> N^ VP/N;acl`,
  });
  for (const start of ["what/D", "barns/N"]) {
    for (const rest of ["live/V in/P own/V", "own/V live/V in/P", "go/V to/P live/V in/P"]) {
      const best = parser.analyse(createTaggedSentence(`${start} ${rest}`), { nBest: 5 });
      [best, ...best.alternatives].forEach(assertConsistent);
    }
  }
});

Deno.test("a grammar with arbitrary slashes is rejected or gives consistent trees", () => {
  let gapCount = 0;
  const sentenceLists = fc.array(arbitrarySentence(5), { minLength: 1, maxLength: 3 });
  const property = fc.property(wildRules, sentenceLists, (rules, sentences) => {
    const sheets = toSheetTexts(rules);
    let parser: Parser;
    try {
      parser = createTinyParser(sheets, createUnprunedSettings());
    } catch (error) {
      return assert.ok(error instanceof InputError && error.place?.line, String(error));
    }
    for (const { words, scoring } of sentences) {
      const best = parser.analyse(createScoredSentence(words, scoring), { nBest: 8 });
      for (const analysis of [best, ...best.alternatives]) {
        assert.doesNotThrow(() => assertConsistent(analysis), sheets.rules);
        gapCount += analysis.gaps.length;
      }
    }
  });
  fc.assert(property, { seed: 1, numRuns: Number(Deno.env.get("GRAMMARS") ?? 80) });
  assert.ok(gapCount > 10);
});
