import assert from "node:assert/strict";
import { parseRule } from "../../src/grammar/notation.ts";
import { parseSheet, toSheet } from "../../src/grammar/sheets/sheets.ts";
import { createTaggedSentence, createTinyParser, formatArcs } from "../support/tiny_parser.ts";

Deno.test("equivalent spellings of a rule parse to the same tree", () => {
  const spellings = [
    ["S -> NP VP^", "S->NP VP^", "S → NP  VP ^", "S --> (NP) (VP)^", "S => NP\nVP^"],
    ["S -> NP VP^/NP[+a -b]", "S -> NP VP[+a, -b]/NP^", "S -> NP VP/NP^[+a][-b]"],
    ["S -> (A|B)[+a] V^", "S -> A[+a]|B[+a] V^", "S -> (A | (B))[+a] V^"],
    [`S -> V^["It's"]`, "S -> V[“it’s”]", `S -> V^[+"IT'S"]`],
  ];
  for (const [canonical, ...others] of spellings) {
    for (const other of others) assert.deepEqual(parseRule(other), parseRule(canonical), other);
  }
});

Deno.test("a weight may have a decimal comma, a true minus sign or an exponent", () => {
  for (const weight of ["-0.25", "-0,25", "−0.25", "-.25", "-2.5E-1"]) {
    const parser = createTinyParser({ rules: `id;rule;weight\nroot;ROOT -> V^;${weight}` });
    assert.equal(parser.analyse(createTaggedSentence("go/V")).score, -0.25, weight);
  }
});

Deno.test("assigning a feature clears the other values of its attribute", () => {
  const parser = createTinyParser({
    features: "feature;attribute\none;agr\nmany;agr",
    terminals: "xpos;category\nN;N[+one +noun]",
    lexicon: "words;entry\nowls;[+many]\nsheep;[+one|many]\nyou;[-agr]",
    rules: "id;rule\nroot;ROOT -> N^",
  });
  const getFeatures = (word: string): string =>
    parser.analyse(createTaggedSentence(`${word}/N`)).derivation.features.join(" ");
  assert.deepEqual(["owl", "OWLS", "sheep", "you"].map(getFeatures), [
    "one noun",
    "many noun",
    "one many noun",
    "noun",
  ]);
});

Deno.test("a lexicon row applies only to its tags, and * matches any letters", () => {
  const parser = createTinyParser({
    lexicon: "words;tags;entry\nun*ed *ly *;A;[+listed]",
    rules: "id;rule\nroot;ROOT -> (A|N)^[+listed]",
  });
  const isListed = (word: string): boolean =>
    parser.analyse(createTaggedSentence(word)).parse === "full";
  const words = ["Unused/A", "oddly/A", "*/A", "unused/N", "used/A", "unusual/A"];
  assert.deepEqual(words.filter(isListed), words.slice(0, 3));
});

Deno.test("of a rule's alternatives, the first that matches is used", () => {
  const parser = createTinyParser({
    lexicon: "words;entry\nowl;[+a]\nbat;[+b]",
    rules: "id;rule;relation\nroot;ROOT -> V^\nobject;V -> V^ N[+a]|N[~b];obj",
  });
  const parses = ["owl", "bat", "cat"].map((noun) =>
    parser.analyse(createTaggedSentence(`see/V ${noun}/N`))
  );
  assert.deepEqual(parses.map(({ parse }) => parse), ["full", "full", "relaxed"]);
  assert.deepEqual(new Set(parses.map(formatArcs)), new Set(["0:root 1:obj"]));
});

Deno.test("a sheet survives a round trip through CSV", () => {
  const rows = [{
    id: "a",
    rule: `S -> N["a;b|c"] V^`,
    weight: "-0.5",
    note: '=1+1, "so"\nit goes',
  }];
  const [{ id, rule, weight, note }] = parseSheet("rules", toSheet("rules", rows), "rules.csv");
  assert.deepEqual([{ id, rule, weight, note }], rows);
});
