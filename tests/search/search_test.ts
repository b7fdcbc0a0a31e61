import assert from "node:assert/strict";
import { buildChart } from "../../src/chart/chart.ts";
import { Engine } from "../../src/chart/engine.ts";
import { searchAnalyses } from "../../src/search/search.ts";
import { SentenceScorer } from "../../src/chart/sentence_scorer.ts";
import { compileGrammar } from "../../src/grammar/grammar.ts";
import { PROFILES } from "../../src/parser/profiles.ts";
import { assertConsistent } from "../support/analysis_invariants.ts";
import {
  createOracleArcScores,
  createScoredSentence,
  createTaggedSentence,
  createTinyParser,
  createUnprunedSettings,
  formatArcs,
  parseSheetTexts,
  TINY_LABELS,
} from "../support/tiny_parser.ts";

const rules = `
  id;rule;relation
  root;ROOT -> S^
  subject;S -> NP V^;nsubj|obj
  noun;NP -> N^
  determiner;NP -> D N^;det
  case;PP -> P NP^;case
  modifier;NP -> NP^ PP;nmod`;

Deno.test("the model chooses among a rule's relations, and can give no other", () => {
  const parser = createTinyParser({ rules });
  const parseWithRelation = (best: string): string =>
    formatArcs(
      parser.analyse(
        createTaggedSentence("owls/N hunt/V", { relation: (_, __, r) => +(r === best) }),
      ),
    );
  assert.equal(parseWithRelation("obj"), "2:obj 0:root");
  assert.equal(parseWithRelation("nsubj"), "2:nsubj 0:root");
  assert.equal(parseWithRelation("obl"), "2:nsubj 0:root");
});

Deno.test("the model chooses among the grammar's arcs, unless its weight is 0", () => {
  const text = "owls/N in/P barns/N by/P mills/N hunt/V";
  const [high, low] = [1, 3].map((head) =>
    createTaggedSentence(text, createOracleArcScores(6, 3, 1, 5, head, 0))
  );
  const parser = createTinyParser({ rules });
  assert.deepEqual([high, low].map((input) => parser.analyse(input).words[4].head), [1, 3]);
  const parserWithoutArcScores = createTinyParser(
    { rules },
    createUnprunedSettings([0], { attachment: 0 }),
  );
  assert.equal(
    JSON.stringify(parserWithoutArcScores.analyse(high)),
    JSON.stringify(parserWithoutArcScores.analyse(low)),
  );
});

Deno.test("a skipped word attaches by the policy, whatever its arc scores", () => {
  const parser = createTinyParser({ rules });
  for (const head of [0, 1, 3, 4]) {
    const sentence = parser.analyse(
      createTaggedSentence("the/D er/A owl/N hunts/V", createOracleArcScores(3, head, 4, 0)),
    );
    assert.equal(formatArcs(sentence), "3:det 3:dep 4:nsubj 0:root");
    assert.deepEqual([sentence.words[1].rule, sentence.score], ["skip", -2.25]);
  }
});

Deno.test("a skipping pass finds the same parse with fewer pairs when words are resolved", () => {
  const settings = createUnprunedSettings([2]), [pass] = settings.passes;
  const engine = new Engine(compileGrammar(parseSheetTexts({ rules })), TINY_LABELS, settings);
  const text = "the/D er/A owl/N in/P the/D barn/N hunts/V";
  const [scores] = createTaggedSentence(text, createOracleArcScores(3, 3, 7, 6, 6, 3, 0)).scores;
  const [plain, focused, allResolved] = [undefined, 1, -1].map((unresolvedWord) => {
    const resolvedWords = unresolvedWord
      ? scores.words.map((_, word) => word !== unresolvedWord)
      : undefined;
    return buildChart(
      new SentenceScorer(engine, scores),
      pass,
      { maxPairCount: Infinity },
      resolvedWords,
    );
  });
  assert.equal(focused.goals[0].cost, plain.goals[0].cost);
  assert.ok(focused.pairCount < plain.pairCount);
  assert.ok(allResolved.goals.every((goal) => goal.cost > plain.goals[0].cost));
});

Deno.test("the model does not replace an excluded rule", () => {
  const parser = createTinyParser({ rules }, createUnprunedSettings()).with({
    without: ["modifier", "subject"],
  });
  const text = "owls/N in/P the/D barn/N hunt/V";
  for (const heads of [[5, 4, 4, 1, 0], [0, 4, 4, 5, 1], [2, 4, 4, 0, 3]]) {
    const sentence = parser.analyse(createTaggedSentence(text, createOracleArcScores(...heads)));
    assert.equal(formatArcs(sentence), "4:dep 4:case 4:det 0:root 4:dep");
    assert.deepEqual(sentence.words.map((w) => w.rule), [
      "fallback",
      "case",
      "determiner",
      "",
      "fallback",
    ]);
    assert.equal(sentence.score, -15);
  }
});

Deno.test("with no complete parse, the alternatives differ inside a chunk", () => {
  const input = createTaggedSentence(
    "owls/N in/P barns/N by/P mills/N",
    createOracleArcScores(0, 3, 1, 5, 1),
  );
  const best = createTinyParser({ rules }).analyse(input, { nBest: 5 });
  const analyses = [best, ...best.alternatives];
  analyses.forEach(assertConsistent);
  assert.deepEqual(analyses.map(({ parse, score, words }) => [parse, score, words[4].head]), [
    ["fragments", -5, 1],
    ["fragments", -9, 3],
  ]);
});

Deno.test("a word whose tag has no terminal is kept", () => {
  const terminals = "xpos;category\nN;N\nV;V";
  const sheets = { terminals, rules: "id;rule;relation\nroot;ROOT -> S^\ns;S -> N V^;nsubj" };
  const parser = createTinyParser(sheets, createUnprunedSettings([0], { tagProbability: 0.2 }));
  for (const text of ["er/A", "er/A er/B", "er/A owls/N hunt/V er/C"]) {
    const sentence = parser.analyse(createTaggedSentence(text));
    assertConsistent(sentence);
    assert.equal(sentence.words.map((word) => `${word.text}/${word.xpos}`).join(" "), text);
    assert.equal(sentence.parse, "fragments");
  }
});

Deno.test("each mechanism can be switched off", () => {
  const parser = createTinyParser({
    lexicon: "words;entry\nhunt;[+finite]",
    rules: "id;rule;relation\nroot;ROOT -> S^\nsubject;S -> N V^[+finite];nsubj",
  });
  const getStatuses = (changed: typeof parser): string =>
    ["owls/N hunt/V", "owls/N hunting/V", "owls/N er/A hunt/V"]
      .map((text) => changed.analyse(createTaggedSentence(text)).parse).join(" ");
  assert.equal(getStatuses(parser.with({ disable: ["features"] })), "full full relaxed");
  assert.equal(getStatuses(parser.with({ disable: ["lexicon"] })), "fragments fragments fragments");
  assert.equal(getStatuses(parser.with({ disable: ["skipping"] })), "full fragments fragments");
  assert.equal(getStatuses(parser), "full fragments relaxed");
  const input = createTaggedSentence("er/A er/A er/A owls/N hunt/V");
  assert.equal(formatArcs(parser.analyse(input)), "5:dep 5:dep 5:dep 5:nsubj 0:root");
  const unchunked = parser.with({ disable: ["fallback"] }).analyse(input);
  assert.equal(formatArcs(unchunked), "0:root 1:dep 1:dep 1:dep 1:dep");
});

Deno.test("with tagProbability, a tag costs 1 minus its probability, and unlikely tags are dropped", () => {
  const parser = createTinyParser(
    { rules },
    createUnprunedSettings([0], { tagProbability: 0.2 }),
  );
  const parseWithVerbProbability = (probability: number): ReturnType<typeof parser.analyse> => {
    const probabilities: Record<string, number>[] = [{ N: 1 }, {
      N: 1 - probability,
      V: probability,
    }];
    const tag = (word: number, tag: string): number | undefined =>
      tag in probabilities[word] ? Math.log(probabilities[word][tag]) : undefined;
    return parser.analyse(createScoredSentence(["owls", "hunt"], { tag }));
  };
  assert.equal(parseWithVerbProbability(0.25).parse, "full");
  assert.ok(Math.abs(parseWithVerbProbability(0.25).score + 0.75) < 0.002);
  assert.equal(parseWithVerbProbability(0.15).parse, "fragments");
});

Deno.test("a boosted rule outscores the model despite narrow beams", () => {
  const parser = createTinyParser({ rules }, PROFILES.default.settings);
  const input = createTaggedSentence("owls/N hunt/V", { arc: (_, head) => head === 1 ? 0 : -12 });
  const rule = { id: "mine", rule: "S -> NP^ V", relation: "acl" };
  const parseWithWeight = (weight: string): string =>
    formatArcs(parser.with({ layer: { rules: [{ ...rule, weight }] } }).analyse(input));
  assert.equal(parseWithWeight("1"), "2:nsubj 0:root");
  assert.equal(parseWithWeight("100"), "0:root 1:acl");
});

Deno.test("a preference counts only where its condition holds", () => {
  const trueConditions = [
    "always;",
    "distance;3",
    "length;3",
    "head tag;N",
    "head word;OWLS",
    "dependent tag;N",
    "dependent word;barn",
    "first tag;P",
    "first word;in",
    "tag before;none",
    "tag after;V",
    "tag left of the join;N",
    "tag right of the join;P",
  ];
  const falseConditions = [
    "distance;2",
    "length;4",
    "head word;barn",
    "first tag;D",
    "tag after;none",
  ];
  for (const condition of [...trueConditions, ...falseConditions]) {
    const preferences = `rule;when;value;weight\nmodifier;${condition};0.5\ndeleted;always;;9`;
    const parser = createTinyParser(
      { rules, preferences },
      createUnprunedSettings([0], { preferences: 1 }),
    );
    const sentence = parser.analyse(createTaggedSentence("Owls/N in/P the/D barn/N hunt/V"));
    assertConsistent(sentence);
    assert.equal(sentence.score, trueConditions.includes(condition) ? 0.5 : 0, condition);
  }
});

Deno.test("exceeding the work limit triggers the fallback and sets limit", () => {
  const ambiguous = "id;rule;relation\nroot;ROOT -> N^\nleft;N -> N N^;det\nright;N -> N^ N;obj";
  const input = createTaggedSentence(Array(12).fill("owl/N").join(" "));
  const settings = {
    ...createUnprunedSettings(),
    work: { perWord: 10, perSentence: 1000 },
  };
  const sentence = createTinyParser({ rules: ambiguous }, settings).analyse(input);
  assertConsistent(sentence);
  assert.equal(sentence.parse, "fragments");
  assert.match(sentence.limit!, /stopped after 120 /);
  assert.equal(createTinyParser({ rules: ambiguous }).analyse(input).limit, undefined);
});

Deno.test("firedRules receives each rule that created an edge", () => {
  const grammar = compileGrammar(parseSheetTexts({ rules })), firedRules = new Set<number>();
  const [scores] = createTaggedSentence("the/D owl/N hunts/V").scores;
  const records = searchAnalyses(
    new Engine(grammar, TINY_LABELS, createUnprunedSettings()),
    scores,
    { firedRules },
  );
  assert.deepEqual(records.map((record) => record.parse), ["full"]);
  const ids = [...firedRules].map((index) => grammar.rules[index].id);
  assert.deepEqual(ids.sort(), ["determiner", "noun", "root", "subject"]);
});

Deno.test("a derivation that uses a robustness rule is relaxed", () => {
  const parser = createTinyParser({
    rules: `id;rule;relation;kind
      root;ROOT -> S^
      subject;S -> N V^;nsubj;core
      run-on;S -> S^ S;conj;robustness`,
  });
  assert.equal(parser.analyse(createTaggedSentence("owls/N hunt/V")).parse, "full");
  const sentence = parser.analyse(createTaggedSentence("owls/N hunt/V mice/N hide/V"));
  assertConsistent(sentence);
  assert.deepEqual([sentence.parse, sentence.score], ["relaxed", 0]);
});
