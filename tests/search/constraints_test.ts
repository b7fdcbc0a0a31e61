import assert from "node:assert/strict";
import { toPtb } from "../../src/formats/ptb.ts";
import { load } from "../../src/parser/load.ts";
import { readConstraints, readSpan } from "../../src/explain/read_constraints.ts";
import {
  findViolatedConstraints,
  listTreeBrackets,
} from "../../src/search/constraint_violations.ts";
import type { Constraints } from "../../src/syntax/analysis.ts";
import { createSentence } from "../../src/syntax/sentence.ts";
import { createTaggedSentence, createTinyParser } from "../support/tiny_parser.ts";
import { assertOnlyKnownFailures } from "../support/known_failures.ts";
import { assertConsistent } from "../support/analysis_invariants.ts";
import { AMBIGUOUS_SENTENCE, attachmentParser } from "../support/attachment_grammar.ts";

const parser = await load();
const sentence = createSentence("The owl ca n't see the 2 mice , the 3,400 rats or 13".split(" "));

Deno.test("words are named by text or by id", () => {
  assert.deepEqual(
    readConstraints(sentence, {
      tags: ["OWL = nn", ",=,", '"2"=CD', "#2=NOUN", "The=DT"],
      arcs: [
        "NSUBJ( see, owl )",
        "*(5,8)",
        "punct(rats,,)",
        'dep("3,400",6)',
        "root(see)",
        "root(0,5)",
      ],
      brackets: ["NP(the 2 mice)", "can’t see", "VP(3-8)"],
    }),
    {
      tags: [[2, "NN"], [9, ","], [7, "CD"], [2, "NOUN"], [1, "DT"]]
        .map(([word, tag]) => ({ word, tag })),
      arcs: [
        { dependent: 2, head: 5, relation: "nsubj" },
        { dependent: 8, head: 5 },
        { dependent: 9, head: 12, relation: "punct" },
        { dependent: 6, head: 11, relation: "dep" },
        { dependent: 5, head: 0 },
        { dependent: 5, head: 0 },
      ],
      brackets: [{ start: 5, end: 8, label: "NP" }, { start: 2, end: 5 }, {
        start: 2,
        end: 8,
        label: "VP",
      }],
    },
  );
});

Deno.test("an ambiguous or unknown word is rejected with the valid choices", () => {
  assert.throws(() => readSpan(sentence, "the"), /"the" occurs 2 times: name it by id, as 6 or 10/);
  assert.throws(() => readSpan(sentence, "2"), /both an id and a text: write #2 or "2"/);
  for (const name of ["cat", "99", "5-3", "0", ""]) {
    assert.throws(() => readSpan(sentence, name), /cannot find .*: the words are 1:The 2:owl/);
  }
  assert.throws(() => readConstraints(sentence, { tags: ["can't=MD"] }), /is 2 words/);
  assert.throws(() => readConstraints(sentence, { tags: ["owl"] }), /such as duck=NN/);
  assert.throws(() => readConstraints(sentence, { arcs: ["see>owl"] }), /such as nmod\(men,hats\)/);
});

Deno.test("an unknown name is rejected, and a contradiction has no parse", () => {
  const arc = { dependent: 1, head: 2 },
    parseWithin = (constraints: Constraints) =>
      attachmentParser.analyseWithin(AMBIGUOUS_SENTENCE, constraints);
  assert.throws(
    () => parseWithin({ arcs: [{ ...arc, relation: "nsbj" }] }),
    /unknown relation nsbj.*nsubj/,
  );
  assert.throws(() => parseWithin({ arcs: [{ ...arc, relation: "root" }] }), /head 0/);
  assert.throws(
    () => parseWithin({ brackets: [{ start: 0, end: 2, label: "XP" }] }),
    /unknown label XP/,
  );
  const contradictions: Constraints[] = [
    { arcs: [arc, { dependent: 2, head: 1 }] },
    { arcs: [{ dependent: 1, head: 0 }, { dependent: 2, head: 0 }] },
    { arcs: [{ dependent: 3, head: 2, relation: "case" }] },
    { brackets: [{ start: 0, end: 3 }, { start: 2, end: 5 }] },
  ];
  for (const constraints of contradictions) assert.equal(parseWithin(constraints), undefined);
});

Deno.test("a forced reading has the same score as without constraints", async () => {
  for (const text of ["I saw men and women with hats.", "What did we see her duck under?"]) {
    const [tagged] = await parser.tag(text), best = parser.analyse(tagged, { nBest: 5 });
    for (const reading of [best, ...best.alternatives]) {
      const forced = parser.analyseWithin(tagged, {
        tags: reading.words.map(({ id, xpos }) => ({ word: id, tag: xpos })),
        arcs: reading.words.map(({ id, head, deprel }) => ({
          dependent: id,
          head,
          relation: deprel,
        })),
      })!;
      assertConsistent(forced);
      assert.ok(forced.score >= reading.score && forced.score <= best.score);
      const isSame = forced.words.every(({ upos, deprel }, i) =>
        upos === reading.words[i].upos && deprel === reading.words[i].deprel
      );
      if (isSame) assert.ok(forced.score - reading.score < 0.1, `${forced.score} ${reading.score}`);
    }
  }
});

Deno.test("every bracket of a Penn tree can be required, including one that no derivation step has", async () => {
  const texts = [
    "I think it leaks.",
    "Where is the key?",
    "Nora, my friend, keeps bees (I think).",
  ];
  for (const text of texts) {
    const [tagged] = await parser.tag(text), best = parser.analyseWithin(tagged, {})!;
    for (const bracket of listTreeBrackets(best.constituency.children[0])) {
      const actual = parser.analyseWithin(tagged, { brackets: [bracket] });
      assert.equal(actual?.score, best.score, `${text} ${JSON.stringify(bracket)}`);
    }
  }
});

Deno.test("every reading of a bracket constraint contains the bracket", async () => {
  const [tagged] = await parser.tag("We met old men and women.");
  for (const written of ["NP(old men)", "men and women", "NP(old men and women)", "met old"]) {
    const constraints = readConstraints(tagged.sentence, { brackets: [written] });
    const actual = parser.analyseWithin(tagged, constraints, { nBest: 3 })!;
    assert.equal(actual.alternatives.length, 2, written);
    for (const reading of [actual, ...actual.alternatives]) {
      assert.deepEqual(
        findViolatedConstraints(parser.engine.grammar, reading, constraints).brackets,
        [],
        written,
      );
    }
  }
});

Deno.test("a tag and a bracket determine the tag of another word", async () => {
  const [tagged] = await parser.tag("We saw her duck.");
  const results = [["duck=VB"], ["duck=VB", "her=PRP"]].map((tags) => {
    const constraints = readConstraints(tagged.sentence, { tags, brackets: ["NP(her)"] });
    const detail = toPtb(parser.analyseWithin(tagged, constraints)!.constituency);
    const passed = /\(NP \(PRP her\)\).*\(VB duck\)/.test(detail);
    return { name: `We saw her duck. with ${tags.join(" ")} NP(her)`, passed, detail };
  });
  assertOnlyKnownFailures("constraints", results);
});

Deno.test("a misspelt key of the constraints is rejected", () => {
  const misspelt = { arc: [{ dependent: 1, head: 2 }] } as Constraints;
  assert.throws(() => attachmentParser.analyseWithin(AMBIGUOUS_SENTENCE, misspelt), /"arc".*arcs/);
  assert.throws(() => readConstraints(sentence, { tag: ["owl=NN"] } as object), /"tag".*tags/);
});

Deno.test("a bracket that only a second derivation of the best arcs has is found", () => {
  const rules = `id;rule;relation;weight
    root;ROOT -> N^
    modifier;N -> A N^;amod
    conjunct;N -> N^ B;conj
    marked;D -> A N^;amod;-0.25
    marked-conjunct;N -> D^ B;conj
    other-modifier;D -> A N^;det;-2`;
  const input = createTaggedSentence("old/A men/N women/B");
  const constraints = { brackets: [{ start: 0, end: 2, label: "D" }] };
  const actual = createTinyParser({ rules }).analyseWithin(input, constraints)!;
  assert.deepEqual([actual.score, actual.words[0].rule], [-0.25, "marked"]);
});
