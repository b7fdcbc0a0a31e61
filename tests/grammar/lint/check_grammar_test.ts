import assert from "node:assert/strict";
import * as fc from "fast-check";
import { checkGrammar } from "../../../src/grammar/lint/check_grammar.ts";
import { loadSheets } from "../../../src/parser/load.ts";
import { PROFILE_NAMES } from "../../../src/parser/profiles.ts";
import { listDerivationSteps } from "../../../src/search/derivation_steps.ts";
import {
  arbitrarySentence,
  gapRules,
  plainRules,
  toSheetTexts,
} from "../../support/random_grammars.ts";
import {
  createScoredSentence,
  createTinyParser,
  createUnprunedSettings,
  parseSheetTexts,
  type SheetTexts,
} from "../../support/tiny_parser.ts";
import { ATTACHMENT_SHEETS } from "../../support/attachment_grammar.ts";

/** The findings when rows are added to the small grammar. */
function listFindings(rows: string, otherSheets: SheetTexts = {}, without?: string[]): string[] {
  const sheets = parseSheetTexts({
    ...ATTACHMENT_SHEETS,
    rules: `${ATTACHMENT_SHEETS.rules}\n${rows}`,
    ...otherSheets,
  });
  return checkGrammar(sheets, { without }).map(({ kind, message }) => `${kind} ${message}`);
}

Deno.test("the shipped grammars have no findings", async () => {
  for (const profile of PROFILE_NAMES) {
    assert.deepEqual(checkGrammar((await loadSheets({ profile })).sheets), [], profile);
  }
});

Deno.test("all errors are listed with their rows, but not those that follow from another", () => {
  const rules = `${ATTACHMENT_SHEETS.rules}
    a;XP[+x] -> N N;nmod
    b;NP -> XP[+x] N^;amod
    c;NP -> N^ N;nsbj
    d;NP -> YP N^;amod`;
  const findings = checkGrammar(parseSheetTexts({ ...ATTACHMENT_SHEETS, rules }));
  assert.deepEqual(findings.map(({ kind, place }) => [kind, place?.line]), [
    ["error", 12],
    ["error", 14],
    ["error", 15],
  ]);
  assert.match(findings.map((f) => f.message).join("\n"), /no head.*\n.*nsbj.*\n.*category YP/);
  assert.match(listFindings("", {}, ["nothing"])[0], /^error cannot leave out "nothing"/);
});

Deno.test("a rule with an unproducible child, or with no path to ROOT, is unreachable", () => {
  const cases: [string, string][] = [
    ["x;XP -> XP^ N;nmod", "x: nothing produces its head, XP"],
    ["x;NP -> A[+object] NP^;amod", "x: nothing produces its dependent, A[+object]"],
    ["x;NP -> A NP^[+wh -wh];amod", "x: nothing produces its head, NP[+wh -wh]"],
    ["x;S -> A S^/PP;amod", "x: nothing produces its head, S/PP"],
    ["x;XP -> A N^;amod", "x: no rule leads from XP to ROOT"],
  ];
  for (const [row, message] of cases) {
    assert.deepEqual(listFindings(row), [`unreachable ${message}`]);
  }
  assert.deepEqual(listFindings("", {}, ["preposition"]), [
    "unreachable verb-pp: nothing produces its dependent, PP",
    "unreachable noun-pp: nothing produces its dependent, PP",
  ]);
  assert.deepEqual(listFindings("", { lexicon: `${ATTACHMENT_SHEETS.lexicon}\nx;bat;Nuon` }), [
    "unreachable x: no rule has Nuon as a child",
  ]);
});

Deno.test("a rule is shadowed only by one with the same effect on all its inputs at no higher cost", () => {
  const formatShadowed = (id: string, rival: string, precedence: string): string[] => [
    `shadowed ${id}: ${rival} has the same effect wherever it applies, and ${precedence}`,
  ];
  assert.deepEqual(
    listFindings("x;VP -> VP^ PP;obl"),
    formatShadowed("x", "verb-pp", "comes first"),
  );
  assert.deepEqual(
    listFindings('x;VP -> VP^ PP["barns"];obl;-1'),
    formatShadowed("x", "verb-pp", "has a higher weight"),
  );
  assert.deepEqual(
    listFindings("x;VP -> VP^ (PP|A);obl|advmod;1"),
    formatShadowed("verb-pp", "x", "has a higher weight"),
  );
  const unshadowedRows = [
    'x;VP -> VP^ PP["barns"];obl;1',
    "x;VP -> VP^ PP;xcomp;-1",
    "x;VP[+object] -> VP^ PP;obl;-1",
    "x;VP -> PP VP^;obl",
    "x;VP -> VP^ (PP[+wh]|A);obl",
    "x;S -> NP[-accusative] VP^;nsubj;-1",
  ];
  for (const row of unshadowedRows) assert.deepEqual(listFindings(row), [], row);
  const preferences = "rule;when;value;weight\nx;distance;1;2";
  assert.deepEqual(listFindings("x;VP -> VP^ PP;obl", { preferences }), []);
});

Deno.test("no best parse of a random grammar uses a rule that has a warning", () => {
  const kinds: string[] = [],
    inputs = fc.array(arbitrarySentence(5), { minLength: 6, maxLength: 6 });
  const property = fc.property(fc.oneof(plainRules, gapRules), inputs, (rules, list) => {
    // A copy of each rule under another weight makes shadowed rules common.
    const texts = toSheetTexts([...rules, ...rules.map((r, i) => ({ ...r, weight: i % 3 - 1 }))]);
    const findings = checkGrammar(parseSheetTexts(texts)).filter(({ kind }) => kind !== "unused"),
      parser = createTinyParser(texts, createUnprunedSettings());
    for (const { words, scoring } of list) {
      const { parse, derivation } = parser.analyse(createScoredSentence(words, scoring));
      if (parse === "fragments") continue;
      const used = listDerivationSteps(derivation).map((step) => step.rule);
      assert.deepEqual(findings.filter(({ id }) => used.includes(id!)), [], texts.rules);
      kinds.push(...findings.map(({ kind }) => kind));
    }
  });
  fc.assert(property, { seed: 1, numRuns: 150 });
  assert.deepEqual([...new Set(kinds)].sort(), ["shadowed", "unreachable"]);
});
