import assert from "node:assert/strict";
import { readingsTable } from "../../src/display/tables/explanation_views.ts";
import { toTerminalReadings } from "../../src/display/terminal/terminal_tree.ts";
import { toConllu } from "../../src/formats/conllu.ts";
import { load } from "../../src/parser/load.ts";
import { readingDifferences, rerank } from "../../src/search/readings.ts";
import { createTaggedSentence, formatArcs } from "../support/tiny_parser.ts";
import { AMBIGUOUS_SENTENCE, attachmentParser } from "../support/attachment_grammar.ts";

const sentence = attachmentParser.analyse(AMBIGUOUS_SENTENCE, { nBest: 5 });

Deno.test('the best five readings have "hats" on the women and on both', async () => {
  for (const profile of ["default", "rules"] as const) {
    const parser = await load({ profile });
    const [best] = (await parser.parse("I saw men and women with hats.", { nBest: 5 })).sentences;
    const heads = [best, ...best.alternatives].map(({ words }) => words[words[6].head - 1]?.text);
    assert.ok(heads.includes("men") && heads.includes("women"), `${profile}: ${heads}`);
  }
});

Deno.test("a reading's differences name the words, the fields and the margin", () => {
  const [{ rank, behind, changes }, ...rest] = readingDifferences(sentence);
  assert.deepEqual([rank, behind, rest], [2, 1.5, []]);
  assert.deepEqual(
    changes.map(({ from, to, fields }) => [to.text, from.head, to.head, fields]),
    [["barns", 2, 3, ["head", "deprel"]]],
  );
  const text = toTerminalReadings(sentence);
  assert.match(
    text,
    /Reading 2 {2}\[full, score -1\.50\]\n\* barns: nmod of mice, not obl of hunt/,
  );
  assert.match(
    readingsTable(sentence).text,
    /2 +-1\.50 +full +barns: nmod of mice, not obl of hunt/,
  );
});

Deno.test("with no complete parse, each alternative differs inside one chunk", () => {
  const input = createTaggedSentence(
    "mice/N in/P barns/N in/P towns/N ./STOP ./STOP ./STOP owls/N",
  );
  const chunked = attachmentParser.analyse(input, { nBest: 3 }),
    differences = readingDifferences(chunked);
  assert.deepEqual([chunked, ...chunked.alternatives].map((r) => r.parse), [
    "fragments",
    "fragments",
  ]);
  assert.deepEqual(differences[0].changes.map(({ to }) => to.text), ["towns"]);
});

Deno.test("rerank reorders the readings and keeps their trees and scores", () => {
  const before = JSON.stringify(sentence), [second] = sentence.alternatives;
  const chosen = rerank(sentence, ({ words }) => Number(words[4].deprel === "nmod"));
  assert.deepEqual([formatArcs(chosen), chosen.score], [formatArcs(second), -1.5]);
  assert.deepEqual(chosen.constituency, second.constituency);
  assert.deepEqual(chosen.alternatives.map((r) => [formatArcs(r), r.alternatives]), [[
    formatArcs(sentence),
    [],
  ]]);
  assert.match(toConllu({ sentences: [chosen] }), /# rank = 1\n# score = -1.5\n/);
  assert.equal(JSON.stringify(sentence), before);
  assert.equal(formatArcs(rerank(sentence, () => -Infinity)), formatArcs(sentence));
  assert.throws(() => rerank(sentence, () => NaN), /received NaN for reading 1/);
});
