import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { parseConllu } from "../../src/formats/conllu.ts";
import type { Corpus } from "../../src/query/corpus.ts";
import { countMatches, search, type SearchOptions } from "../../src/query/search.ts";
import { toMediaBundle } from "../../src/syntax/displayable.ts";
import type { Sentence, Word } from "../../src/syntax/sentence.ts";

function parseRows(rows: string): Sentence[] {
  return parseConllu(rows.trim().replace(/^ +/gm, "").replace(/ +/g, "\t"));
}

const GOLD = parseRows(`
  1 The    the   DET   DT   _                    2 det        _ _
  2 coat   coat  NOUN  NN   Number=Sing          6 nsubj:pass _ _
  3 I      I     PRON  PRP  Number[psor]=Sing    4 nsubj      _ _
  4 undid  undo  VERB  VBD  Mood=Ind|Tense=Past  2 acl:relcl  _ _
  5 was    be    AUX   VBD  Mood=Ind|Tense=Past  6 aux:pass   _ _
  6 torn   tear  VERB  VBN  Tense=Past           0 root       _ SpaceAfter=No
  7 .      _     PUNCT .    _                    6 punct      _ _`);

/** Each match as the forms of its nodes. */
function findForms(request: string, corpus: Corpus = GOLD, options?: SearchOptions): string[] {
  return search(corpus, request, options).map(({ nodes, gold, parsed }) =>
    Object.values(nodes).map((id) => (gold ?? parsed)!.words[id - 1]?.text ?? "0").join(" ")
  );
}

Deno.test("each form of the subset matches the expected words", () => {
  const cases: [string, string[]][] = [
    ["pattern { V [upos=VERB|AUX] }", ["undid", "was", "torn"]],
    ['pattern { V [upos=VERB|AUX, lemma<>"be", Tense, !Mood] }', ["torn"]],
    ['pattern{V[form=re"un.*"]}', ["undid"]],
    ['pattern { V [form=re"a|was"] }', ["was"]],
    ['pattern { P [form="."]; P [xpos=re"\\.|\\,"] }', ["."]],
    ["pattern { X [Mood<>Imp] }", ["undid", "was"]],
    ["pattern { X [Mood=*, upos<>AUX|NOUN] }", ["undid"]],
    ["pattern { X [!lemma] }", ["."]],
    ["pattern { X [Number] }", ["coat"]],
    ["pattern { X [Number__psor=Sing] }", ["I"]],
    ["pattern { X [SpaceAfter=No] }", ["torn"]],
    ["pattern { A [upos=NOUN]; A -> B }", ["coat The", "coat undid"]],
    ["pattern { A -[nsubj|det]-> B }", ["coat The", "undid I"]],
    ["pattern { A -[1=nsubj]-> B }", ["undid I", "torn coat"]],
    ["pattern { A -[1=nsubj, !2]-> B }", ["undid I"]],
    ["pattern { A -[2=pass]-> B }", ["torn coat", "torn was"]],
    ['pattern { A -[re"a.*"]-> B }', ["coat undid", "torn was"]],
    ["pattern { A [lemma=tear]; A -[^punct|aux:pass]-> B }", ["torn coat"]],
    ["pattern { A [upos=VERB]; A < B }", ["undid was", "torn ."]],
    ["pattern { B [upos=VERB]\r\n A << B % a comment\n A [Mood]; }", ["torn undid", "torn was"]],
    ["pattern { * -[acl:relcl]-> V; V -[nsubj]-> * }", ["undid"]],
    ["pattern { N -[acl:relcl]-> V } without { V -[obj]-> O }", ["coat undid"]],
    ["without { V -[nsubj]-> S } pattern { V [upos=VERB] }", ["torn"]],
    ["pattern { V [upos=VERB] } pattern { V -[punct]-> P }", ["torn ."]],
    ["pattern { V [Tense] } without { V [Mood] } without { V -> X; X [upos=DET] }", ["torn"]],
    ["with { V [upos=VERB] }", [""]],
  ];
  for (const [request, expected] of cases) assert.deepEqual(findForms(request), expected, request);
});

Deno.test("with adds no matches, and different names match different words", () => {
  assert.deepEqual(findForms("pattern { V [lemma=tear] } with { V -> X }"), ["torn"]);
  assert.deepEqual(findForms("pattern { A [upos=NOUN]; B [upos=NOUN] }"), []);
  assert.deepEqual(findForms("pattern { V -[nsubj]-> S } without { V -> X }"), ["undid I"]);
});

Deno.test("the anchor node matches only as the head of an explicit root label", () => {
  assert.deepEqual(findForms("pattern { A -[root]-> B }"), ["0 torn"]);
  assert.deepEqual(findForms("pattern { * -[1=root]-> B }"), ["torn"]);
  assert.equal(countMatches(GOLD, "pattern { X [] }"), 7);
  assert.equal(countMatches(GOLD, "pattern { A -> B }"), 6);
});

Deno.test("rule and wrong read the parse, and tree selects the analysis to match", () => {
  const parsed = structuredClone(GOLD[0]);
  Object.assign(parsed.words[0], { deprel: "amod", rule: "attributive" });
  Object.assign(parsed.words[1], { deprel: "nsubj", rule: "subject" });
  Object.assign(parsed.words[3], { head: 6, rule: "verb-clause" });
  const run = { sentences: [{ treebank: "tiny", id: "s1", gold: GOLD[0], parsed }] };
  assert.deepEqual(findForms("pattern { X [wrong] }", run), ["The", "undid"]);
  assert.deepEqual(findForms("pattern { X [rule=subject|root, !wrong] }", run), ["coat", "torn"]);
  const request = "pattern { H -> X; X [wrong=head, rule=verb-clause] }";
  assert.deepEqual(findForms(request, run), ["coat undid"]);
  assert.deepEqual(findForms(request, run, { tree: "predicted" }), ["torn undid"]);
  assert.deepEqual(findForms("pattern { X [Rule=subject] }", [parsed]), ["coat"]);
  assert.throws(() => search(GOLD, "pattern { X [!rule] }"), /rule needs a parse of sentence 1/);
  assert.throws(() => search([parsed], "pattern { X [wrong] }"), /wrong needs gold trees/);
});

Deno.test("matches draw predicted against gold arcs, and words are escaped", async () => {
  const gold = structuredClone(GOLD[0]);
  gold.words[1].text = "<b>";
  const parsed = structuredClone(gold);
  Object.assign(parsed.words[3], { head: 6, deprel: "advcl", rule: "verb-clause" });
  const run = { sentences: [{ treebank: "tiny", id: "s1", gold, parsed }] };
  const matches = search(run, "pattern { N -[acl:relcl]-> V }");
  for (const bundle of await Promise.all([matches, matches[0]].map(toMediaBundle))) {
    assert.equal(
      bundle["text/plain"],
      "tiny s1: The [N <b>] I [V undid] was torn .\n" +
        "  V: predicted advcl of torn (rule verb-clause), gold acl:relcl of <b>",
    );
    assert.match(bundle["image/svg+xml"], /gold-arc/);
    assert.doesNotMatch(bundle["image/svg+xml"], /<b>/);
  }
  const noMatches = await toMediaBundle(search(GOLD, "pattern { X [upos=SYM] }"));
  assert.equal(noMatches["text/plain"], "No matches.");
});

Deno.test("invalid and unsupported requests are errors that give the position", () => {
  const cases: [string, RegExp][] = [
    ["", /line 1, column 1: expected pattern \{ … \}.*found the end of the request/],
    ["V [upos=VERB]", /expected pattern/],
    ["pattern { V [upos=VERB] ", /expected ";", a line break or "\}"/],
    ["pattern {\n V [upos VERB] }", /line 2, column 10: expected "," or "\]", found "VERB\]"/],
    ["pattern { A -> B B -> C }", /expected ";"/],
    ['pattern { V [form="a] }', /no closing quote/],
    ['pattern { V [form=re"a)(b"] }', /Invalid regular expression/],
    ['pattern { V [form=re"a\\|b"] }', /\\\| is ambiguous/],
    ["pattern { V [pos=VERB] }", /unknown feature pos: expected form, lemma, upos/],
    ["pattern { V [UPOS=VERB] }", /unknown feature UPOS/],
    ["pattern { V [wrong=yes] }", /wrong must be head or relation: received yes/],
    ["pattern { A -[enhanced=yes]-> B }", /unknown edge feature enhanced/],
    ["pattern { * -> * }", /an edge needs a named node/],
    ["global { is_projective }", /a global block is not supported/],
    ["pattern { A ->> B }", /transitive dominance .* is not supported/],
    ["pattern { A -> B; A.lemma = B.lemma }", /a feature comparison .* is not supported/],
    ["pattern { e: A -> B }", /a named edge .* is not supported/],
    ["pattern { A -> B$ }", /a non-injective node .* is not supported/],
    ["pattern { A -> B; length(A,B) = 2 }", /a distance constraint .* is not supported/],
    ["pattern { A [upos=X]|[Tense] }", /a disjunction .* is not supported/],
    ["pattern { A [form=/a/i] }", /regular expression .* is not supported/],
  ];
  for (const [request, message] of cases) assert.throws(() => search(GOLD, request), message);
  assert.throws(() => search(GOLD, "pattern {}", { trees: 1 } as SearchOptions), /mean "tree"/);
  assert.throws(() => search("a.conllu" as never, "pattern {}"), /`corpus` must be a run/);
});

Deno.test("random three-node requests match what brute force finds", () => {
  const sentences = parseConllu(readFileSync("data/sample.conllu", "utf8")).slice(0, 12);
  const relations: [string, (first: Word, second: Word) => boolean][] = [
    ["X -> Y", (x, y) => y.head === x.id],
    ["X -[^punct]-> Y", (x, y) => y.head === x.id && y.deprel !== "punct"],
    ["X < Y", (x, y) => x.id + 1 === y.id],
    ["X << Y", (x, y) => x.id < y.id],
    ["X [upos=NOUN]; Y []", (x) => x.upos === "NOUN"],
  ];
  let seed = 1, totalCount = 0;
  const drawIndex = (count: number): number => (seed = seed * 48271 % 2147483647) % count;
  for (let trial = 0; trial < 60; trial++) {
    const clauses = [[0, 1], [drawIndex(2), 2]].map((pair) => {
      const [first, second] = drawIndex(2) ? pair : pair.toReversed();
      const [template, test] = relations[drawIndex(relations.length)];
      const text = template.replace("X", `N${first}`).replace("Y", `N${second}`);
      return { text, test: (words: Word[]) => test(words[first], words[second]) };
    });
    const expected = { pattern: 0, with: 0, without: 0 };
    for (const { words } of sentences) {
      for (const [a, b] of words.flatMap((a) => words.map((b) => [a, b]))) {
        if (a === b || !clauses[0].test([a, b])) continue;
        const extensions = words.filter((c) => c !== a && c !== b && clauses[1].test([a, b, c]));
        expected.pattern += extensions.length;
        expected[extensions.length > 0 ? "with" : "without"]++;
      }
    }
    for (const [keyword, count] of Object.entries(expected)) {
      const request = `pattern { ${clauses[0].text} } ${keyword} { ${clauses[1].text} }`;
      assert.equal(countMatches(sentences, request), count, request);
      totalCount += count;
    }
  }
  assert.ok(totalCount > 1000);
});
