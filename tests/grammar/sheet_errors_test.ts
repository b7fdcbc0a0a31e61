import assert from "node:assert/strict";
import { compileGrammar } from "../../src/grammar/grammar.ts";
import { InputError } from "../../src/syntax/input_error.ts";
import {
  createTinyParser,
  createUnprunedSettings,
  parseSheetTexts,
  type SheetTexts,
} from "../support/tiny_parser.ts";

const VALID_RULES = "id;rule;relation;weight;penn\nroot;ROOT -> S^\nsubject;S[+f] -> N V^;nsubj";

function assertSheetError(texts: SheetTexts, location: string, expectedReason: RegExp): void {
  const settings = createUnprunedSettings([0], { preferences: 1 });
  assert.throws(() => createTinyParser({ rules: VALID_RULES, ...texts }, settings), (error) => {
    assert.ok(error instanceof InputError, String(error));
    assert.ok(error.message.startsWith(`${location}: `), error.message);
    assert.match(error.reason, expectedReason);
    return true;
  });
}

/** Each is appended to the valid rules, as row 4. */
const INVALID_RULES: [problem: string, row: string, expectedReason: RegExp][] = [
  ["an unknown category", "x;S -> NQ V^;nsubj", /^x: unknown category NQ/],
  ["an unknown category among alternatives", "x;S -> N|NQ V^;nsubj", /unknown category NQ/],
  ["an unknown gap category", "x;S/NQ -> V^;obj", /unknown category NQ/],
  ["no head", "x;S -> N V;nsubj", /no head/],
  ["two heads", "x;S -> N^ V^;nsubj", /two heads/],
  ["a head mark on the parent", "x;S^ -> N V^;nsubj", /no head mark/],
  ["a duplicate id", "subject;S -> V^", /duplicate id.* row 3/],
  ["no id", ";S -> V^", /an id must not be empty/],
  ["an id that would break MISC", "a|b;S -> V^", /an id must/],
  ["a reserved id", "fallback;S -> V^", /an id must/],
  ["no rule", "x;;nsubj", /rule cell is empty/],
  ["no arrow", "x;S N V^;nsubj", /one arrow/],
  ["no parent", "x; -> N V^;nsubj", /before the arrow/],
  ["no child", "x;S ->", /one or two children: found 0/],
  ["three children", "x;S -> N V^ N;nsubj", /one or two children: found 3/],
  ["an open bracket", "x;S -> (N|D V^;nsubj", /expected "\)"/],
  ["an open feature list", "x;S -> N V^[+f;nsubj", /"\]" at the end/],
  ["a feature with no sign", "x;S -> N V^[f];nsubj", /f needs a sign/],
  ["an unknown feature", "x;S -> N V^[+finit];nsubj", /unknown feature finit/],
  ["a soft test on the parent", "x;S[~f] -> V^", /soft test/],
  ["no relation", "x;S -> N V^", /expected one relation/],
  ["an unknown relation", "x;S -> N V^;subject", /unknown relation subject.*nsubj/],
  ["a relation on a unary rule", "x;S -> V^;obj", /only when it opens a gap/],
  ["a gap with no relation", "x;S/N -> V^", /expected one relation/],
  ["a stranded word with no relation", "x;S/N -> V^ P;obl", /obl>case/],
  ["a filler with no gap", "x;S -> N S^;gap", /slashed head/],
  ["ROOT as a child", "x;S -> ROOT^ N;obj", /ROOT cannot be a child/],
  ["ROOT with two children", "x;ROOT -> N V^;nsubj", /one child/],
  ["* as the head", "x;S -> N *^;nsubj", /head cannot be \*/],
  ["a unary cycle of one rule", "x;S -> S^", /unary cycle, from S to S/],
  ["a weight that is no number", "x;S -> V^;;heavy", /weight must be a number.*"heavy"/],
  ["a weight out of range", "x;S -> V^;;1001", /from -1000 to 1000/],
  ["a template that lacks a child", "x;S -> N V^;nsubj;;(X 1)", /penn cell/],
  ["a template out of order", "x;S -> N V^;nsubj;;2 1", /penn cell/],
  ["a template with an open bracket", "x;S -> N V^;nsubj;;1 (X 2", /penn cell/],
  ["a rule that is too long", `x;S -> ${"N|".repeat(1000)}N V^;nsubj`, /2000 characters/],
  ["deep brackets", `x;S -> ${"(".repeat(11)}N${")".repeat(11)} V^;nsubj`, /10 nested/],
];

for (const [problem, row, expectedReason] of INVALID_RULES) {
  Deno.test(`a rules sheet with ${problem} is rejected with its row`, () =>
    assertSheetError({ rules: `${VALID_RULES}\n${row}` }, "rules.csv:4", expectedReason));
}

/** The error is in the last row. */
const INVALID_SHEETS: [sheet: keyof SheetTexts, text: string, expectedReason: RegExp][] = [
  ["lexicon", "words;tags;entry\nowl;NOUNS;[+f]", /unknown tag NOUNS/],
  ["lexicon", "words;entry\n;[+f]", /lists no words/],
  ["lexicon", "words;entry\nowl;N/V", /no slash/],
  ["lexicon", "words;entry\nowl;N V", /one category/],
  ["lexicon", "id;words;entry\na;owl;N\na;bat;N", /duplicate id.* row 2/],
  ["terminals", "xpos;category\nN;N\nV;V\nA;", /needs a category/],
  ["terminals", "xpos;category;weight\nN;N\nV;V;x", /weight must be a number.*"x"/],
  ["features", "feature;attribute\none;agr\none;number", /duplicate feature "one"/],
  ["features", "feature;attribute\n;agr", /feature cell is empty/],
  ["categories", "category;members;penn\nWord;N V\nWord;N", /duplicate class "Word"/],
  ["categories", "category;penn\nS;S BAR", /Penn label may have no space/],
  ["categories", "category;penn\nS[+g];S", /unknown feature g/],
  ["preferences", "rule;when;weight\nsubject;often;1", /unknown condition "often".*always/],
  ["preferences", "rule;when;value;weight\nsubject;distance;5;1", /unknown distance.*5 to 6/],
];

for (const [sheet, text, expectedReason] of INVALID_SHEETS) {
  Deno.test(`an error in the ${sheet} sheet is rejected with its row: ${expectedReason.source}`, () =>
    assertSheetError({ [sheet]: text }, `${sheet}.csv:${text.split("\n").length}`, expectedReason));
}

Deno.test("rows are counted as a spreadsheet shows them", () => {
  const rules =
    `My rules\n\nid,rule,relation,note\nroot,ROOT -> V^,,"two\nlines"\n\nx,V -> N V,obj`;
  assertSheetError({ rules }, "rules.csv:6", /no head/);
});

Deno.test("a sheet without its columns, or a grammar without ROOT, names the file", () => {
  assertSheetError({ rules: "name;text\nroot;ROOT -> V^" }, "rules.csv", /columns id, rule/);
  assertSheetError({ rules: "id;rule\nverb;S -> V^" }, "rules.csv", /no rule produces ROOT/);
});

Deno.test("a rule cannot have a group's name as its id", () => {
  const rules = "id;group;rule\nroot;verb;ROOT -> S^\nverb;;S -> V^";
  assertSheetError({ rules }, "rules.csv:3", /a group has the same name/);
});

Deno.test("a class cannot be a parent", () => {
  const categories = "category;members;penn\nWord;N V";
  assertSheetError(
    { categories, rules: `${VALID_RULES}\nx;Word -> D^` },
    "rules.csv:4",
    /Word is a class/,
  );
});

Deno.test("a unary cycle is found through several rules and through a gap, unless one is off", () => {
  const cycle = `${VALID_RULES}\na;T -> S^\nb;U -> T^\nc;S -> U^`;
  assertSheetError({ rules: cycle }, "rules.csv:6", /unary cycle, from S to T to U to S/);
  assertSheetError(
    { rules: `${VALID_RULES}\na;S/N -> S^;obj\nb;S -> S^/N` },
    "rules.csv:5",
    /unary cycle/,
  );
  assert.equal(compileGrammar(parseSheetTexts({ rules: `${cycle};;off` })).activeRules.length, 4);
  assert.equal(
    compileGrammar(parseSheetTexts({ rules: cycle }), { without: ["b"] }).activeRules.length,
    4,
  );
});

const generateLines = (count: number, line: (i: number) => string): string =>
  Array.from({ length: count }, (_, i) => line(i)).join("\n");

Deno.test("a long chain of unary rules is rejected, in whatever order it is written", () => {
  const chain = (count: number): string[] =>
    generateLines(count, (i) => `u${i};U${i + 1} -> ${i ? `U${i}` : "A"}^`).split("\n");
  for (const order of [(rows: string[]) => rows, (rows: string[]) => rows.reverse()]) {
    const compile = (count: number): unknown =>
      compileGrammar(parseSheetTexts({ rules: [VALID_RULES, ...order(chain(count))].join("\n") }));
    compile(12);
    assert.throws(() => compile(13), /rules\.csv:\d+: .*at most 12 unary rules/);
  }
});

Deno.test("too many rules, features, members or alternatives are rejected", () => {
  const rules = (count: number, rule: string): string =>
    `${VALID_RULES}\n${generateLines(count, (i) => `r${i};${rule};obj`)}`;
  assertSheetError({ rules: rules(4999, "S -> N V^") }, "rules.csv:5002", /5000 rules/);
  const features = `feature;attribute\n${generateLines(4001, (i) => `f${i};`)}`;
  assertSheetError({ features }, "features.csv:4002", /4000 features/);
  const createLargeClass = (count: number): SheetTexts => ({
    categories: `category;members;penn\nAny;N V ${generateLines(count - 2, (i) => `K${i}`)}`
      .replace(/\nK/g, " K"),
  });
  assertSheetError(createLargeClass(501), "categories.csv:2", /500 members/);
  assertSheetError(
    { ...createLargeClass(500), rules: rules(3, "S -> Any Any^") },
    "rules.csv:5",
    /500000 plain/,
  );
});

Deno.test("excluding an unknown name lists the groups", () => {
  const sheets = parseSheetTexts({ rules: "id;group;rule\nroot;sentence;ROOT -> V^" });
  assert.throws(() => compileGrammar(sheets, { without: ["sentense"] }), /"sentense".*sentence/);
});
