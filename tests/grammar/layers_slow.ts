/**
 * Correcting parses with layers. Each case is a sentence that a shipped model has parsed incorrectly, and both
 * of its competing analyses are forced in turn, so one of them contradicts any model.
 */
import assert from "node:assert/strict";
import { parseLayer } from "../../src/grammar/sheets/sheets.ts";
import { load } from "../../src/parser/load.ts";
import type { Parser } from "../../src/parser/parser.ts";
import { readConstraints } from "../../src/explain/read_constraints.ts";
import { findViolatedConstraints } from "../../src/search/constraint_violations.ts";
import { whyNot } from "../../src/explain/why_not.ts";
import type { ParsedSentence } from "../../src/syntax/analysis.ts";
import { withTempDirectory } from "../support/treebank_fixtures.ts";

const parser = await load();

const createRuleLayer = (text: string, relation: string) => (weight: number): string =>
  `id;rule;relation;weight\nmine;${text};${relation};${weight}`;
const createLexiconLayer = (text: string, tag: string) => (weight: number): string =>
  `id;words;tags;weight\nmine;${text};${tag};${weight}`;
const createWeightLayer = (id: string, sign = 1) => (weight: number): string =>
  `id;weight\n${id};${sign * weight}`;

/** A clause, a function from a weight to a layer, and the expected tag or arc. */
const CASES: [string, (weight: number) => string, string][] = [
  [
    "she ate pasta with pesto",
    createRuleLayer('NP -> NP^["pasta"] PP["pesto"]', "nmod"),
    "nmod(pasta,pesto)",
  ],
  [
    "she ate pasta with pesto",
    createRuleLayer('VP -> VP^["ate"] PP["pesto"]', "obl"),
    "obl(ate,pesto)",
  ],
  [
    "he cut the loaf with seeds",
    createRuleLayer('NP -> NP^["loaf"] PP["seeds"]', "nmod"),
    "nmod(loaf,seeds)",
  ],
  [
    "he cut the loaf with seeds",
    createRuleLayer('VP -> VP^["cut"] PP["seeds"]', "obl"),
    "obl(cut,seeds)",
  ],
  ["we saw her duck", createLexiconLayer("duck", "VB"), "duck=VB"],
  ["we saw her duck", createLexiconLayer("duck", "NN"), "duck=NN"],
  ["the old man the boats", createLexiconLayer("man", "VBP"), "man=VBP"],
  ["the old man the boats", createLexiconLayer("man", "NN"), "man=NN"],
  ["the cron job times out", createLexiconLayer("times", "VBZ"), "times=VBZ"],
  ["the cron job times out", createLexiconLayer("times", "NNS"), "times=NNS"],
];

const LONG_PREFIX =
  "When the rain had stopped and the wind had dropped, the farmer who owns the barn " +
  "told his neighbours, who had waited for three days in the village, that ";
const LONG_SUFFIX =
  ", although nobody in the valley believed the story that he told them after the fair.";

const withLayerText = (sheet: string): Parser =>
  parser.with({ layer: parseLayer(sheet, "mine.csv") });

async function parse(parser: Parser, text: string, nBest = 1): Promise<ParsedSentence> {
  return (await parser.parse(text, { input: "lines", nBest })).sentences[0];
}

function satisfiesConstraint(sentence: ParsedSentence, constraint: string): boolean {
  const kind = constraint.includes("=") ? "tags" : "arcs";
  const expected = readConstraints(sentence, { [kind]: [constraint] });
  return findViolatedConstraints(parser.engine.grammar, sentence, expected)[kind].length === 0;
}

for (const [clause, sheet, expected] of CASES) {
  Deno.test(`a boosted row gives ${expected} in "${clause}", also inside a long sentence`, async () => {
    for (const weight of [40, 1000]) {
      const layeredParser = withLayerText(sheet(weight));
      for (const text of [`${clause}.`, LONG_PREFIX + clause + LONG_SUFFIX]) {
        const sentence = await parse(layeredParser, text), label = `weight ${weight}: ${text}`;
        assert.ok(satisfiesConstraint(sentence, expected), label);
        assert.notEqual(sentence.parse, "fragments", label);
      }
    }
  });
}

Deno.test("a row wins with a weight just above its score deficit, and not below it", async () => {
  let rivalCount = 0;
  for (const [clause, sheet, expected] of CASES.slice(0, 4)) {
    const [tagged] = await parser.tag(`${clause}.`);
    const { rival } = whyNot(
      parser,
      tagged,
      readConstraints(tagged.sentence, { arcs: [expected] }),
    );
    if (!rival || rival.behind < 0.3) continue;
    rivalCount++;
    assert.ok(
      satisfiesConstraint(withLayerText(sheet(rival.behind + 0.25)).analyse(tagged), expected),
      expected,
    );
    assert.ok(
      !satisfiesConstraint(withLayerText(sheet(rival.behind - 0.25)).analyse(tagged), expected),
      expected,
    );
  }
  assert.ok(rivalCount > 0);
});

Deno.test("reweighting a shipped rule, or switching it off, changes the attachment", async () => {
  const text = "She ate pasta with pesto.", [noun, verb] = ["nmod(pasta,pesto)", "obl(ate,pesto)"];
  const { words } = await parse(parser, text);
  const [tagged] = await parser.tag(text);
  const getAttachingRule = (arc: string): string =>
    parser.analyseWithin(tagged, readConstraints(tagged.sentence, { arcs: [arc] }))!.words[4].rule;
  assert.ok([getAttachingRule(noun), getAttachingRule(verb)].includes(words[4].rule));
  for (const [arc, other] of [[noun, verb], [verb, noun]]) {
    const { rival } = whyNot(parser, tagged, readConstraints(tagged.sentence, { arcs: [arc] }));
    const winningWeight = (rival?.behind ?? 0) + 0.5;
    assert.ok(
      satisfiesConstraint(
        await parse(withLayerText(createWeightLayer(getAttachingRule(arc))(winningWeight)), text),
        arc,
      ),
      arc,
    );
    for (
      const sheet of [
        createWeightLayer(getAttachingRule(other), -1)(1000),
        `id,weight\n${getAttachingRule(other)},off`,
      ]
    ) {
      assert.notEqual(
        (await parse(withLayerText(sheet), text)).words[4].rule,
        getAttachingRule(other),
        sheet,
      );
    }
  }
});

Deno.test("a negative lexicon row removes a tag from a word", async () => {
  const text = "We saw her duck.", { xpos } = (await parse(parser, text)).words[3];
  const layeredParser = await parse(withLayerText(createLexiconLayer("duck", xpos)(-1000)), text);
  assert.ok(layeredParser.words[3].xpos !== xpos && layeredParser.parse !== "fragments");
});

Deno.test("switching off a lexicon row removes its features from its words", async () => {
  const text = "She are a pilot.";
  const rows = parser.setup.sheets.lexicon.filter(({ words }) => words?.split(" ").includes("she"));
  const off = parser.with({ layer: { lexicon: rows.map(({ id }) => ({ id, weight: "off" })) } });
  assert.notEqual((await parse(parser, text)).parse, "full");
  assert.equal((await parse(off, text)).parse, "full");
});

Deno.test("a boosted row leaves other sentences unchanged, and keeps the n-best list", async () => {
  const text = LONG_PREFIX + "the roof leaked" + LONG_SUFFIX;
  for (const [clause, sheet, expected] of [CASES[0], CASES[4]]) {
    const layeredParser = withLayerText(sheet(1000));
    assert.deepEqual((await parse(layeredParser, text)).words, (await parse(parser, text)).words);
    const sentence = await parse(layeredParser, `${clause}.`, 3);
    assert.ok(satisfiesConstraint(sentence, expected));
    assert.equal(sentence.alternatives.length, 2);
  }
});

Deno.test("layers from files apply in order, and two boosted rows both win", () =>
  withTempDirectory({
    "first.csv": createLexiconLayer("duck", "NN")(100),
    "later/a.csv": createLexiconLayer("duck", "VB")(100),
    "later/b.csv": CASES[0][1](100),
  }, async (directory) => {
    const layeredParser = await load({ layers: [`${directory}/first.csv`, `${directory}/later`] });
    const sentence = await parse(layeredParser, "We saw her duck while she ate pasta with pesto.");
    assert.ok(
      satisfiesConstraint(sentence, "duck=VB") &&
        satisfiesConstraint(sentence, "nmod(pasta,pesto)"),
    );
  }));
