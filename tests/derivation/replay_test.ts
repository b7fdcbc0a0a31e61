import assert from "node:assert/strict";
import { toPtb } from "../../src/formats/ptb.ts";
import { formatRelaxation } from "../../src/syntax/relaxation.ts";
import { createTaggedSentence, createTinyParser, formatArcs } from "../support/tiny_parser.ts";

const parser = createTinyParser({
  rules: `id;kind;rule;relation;weight;penn;antecedent;note
    root;;ROOT -> S^
    subject;Core;S -> NP/?[=agr ~-object] VP^[=agr];nsubj
    noun;;NP -> N^
    verb;;VP -> V^
    object;;VP -> VP^ NP;obj
    predicate;;VP -> VP^ ADJP;xcomp;;*1 (S <NP 2)
    adjective;;ADJP -> A^
    object-gap;;INF/NP -> B^;obj
    tough;;ADJP -> ADJP^ INF/NP;ccomp;;;>nsubj, <xcomp >nsubj
    noun-gap;;NP/PP -> NP^;nmod
    preposition;;PP -> P NP^;case
    extraposition;;S/? -> S^/PP PP;gap
    run-on;Robustness;S -> S^ S;conj;-1;;;Two clauses have no punctuation between them.`,
  lexicon: "words;entry\nowl hunts;[+singular]\nowls hunt;[+plural]\nthem;[+object]",
  features: "feature;attribute\nsingular;agr\nplural;agr",
});
const analyse = (text: string): ReturnType<typeof parser.analyse> =>
  parser.analyse(createTaggedSentence(text));

function describeParse(text: string): string[] {
  const { parse, relaxations, words } = analyse(text);
  return [parse, ...relaxations.map((item) => `${item.kind} ${formatRelaxation(item, words)}`)];
}

Deno.test("only a derivation with core rules, no clash and no skipped word is full", () => {
  assert.deepEqual(describeParse("owls/N hunt/V"), ["full"]);
  assert.deepEqual(describeParse("owls/N hunt/V mice/N hide/V"), [
    "relaxed",
    'robustness run-on: "hunt" (2), "hide" (4): Two clauses have no punctuation between them.',
  ]);
  assert.deepEqual(describeParse("owls/N the/D hunt/V"), [
    "relaxed",
    'skip skip: "the" (2): no rule attaches the word',
  ]);
  assert.deepEqual(describeParse("them/N hunt/V"), [
    "relaxed",
    'clash subject: "them" (1), "hunt" (2): must not be object',
  ]);
});

Deno.test("an agreement clash lists its values in the order of its words", () => {
  const [{ words, values }] = analyse("owls/N hunts/V").clashes;
  assert.deepEqual({ words, values }, { words: [1, 2], values: ["plural", "singular"] });
});

Deno.test("an antecedent path redirects a gap, and the closing word remains if it fails", () => {
  const [{ host, filler }] = analyse("knots/N look/V hard/A untie/B").gaps;
  assert.deepEqual({ host, filler }, { host: 4, filler: 1 });
  const withoutPath = parser.with({ layer: { rules: [{ id: "tough", antecedent: ">obj" }] } });
  const tagged = createTaggedSentence("knots/N look/V hard/A untie/B");
  assert.equal(withoutPath.analyse(tagged).gaps[0].filler, 3);
});

Deno.test("a filler on the right attaches to its host across other arcs", () => {
  const sentence = analyse("news/N came/V of/P rain/N");
  assert.equal(formatArcs(sentence), "2:nsubj 0:root 4:case 1:nmod");
  const [{ category, host, filler, attached }] = sentence.gaps;
  assert.deepEqual([category, host, filler, attached], ["PP", 1, 4, true]);
});

Deno.test("a template encloses the preceding sibling only if it has the given label", () => {
  assert.equal(
    toPtb(analyse("we/N find/V it/N odd/A").constituency),
    "(ROOT (S (NP (N we)) (VP (V find) (S (NP (N it)) (ADJP (A odd))))))",
  );
  assert.equal(
    toPtb(analyse("it/N seems/V odd/A").constituency),
    "(ROOT (S (NP (N it)) (VP (V seems) (ADJP (A odd)))))",
  );
});
