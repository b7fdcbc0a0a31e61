import assert from "node:assert/strict";
import { findGaps, findGoldGaps, scoreGaps } from "../../../src/evaluation/errors/gaps.ts";
import { readConllu } from "../../../src/treebanks/read_conllu.ts";
import { getCommentValue, type Sentence } from "../../../src/syntax/sentence.ts";
import { createTinyParser } from "../../support/tiny_parser.ts";
import { createGoldSentence } from "../../support/treebank_fixtures.ts";
import { createTinyRun, TINY_RULES } from "../../support/tiny_runs.ts";

function formatGaps(sentence: Sentence): string[] {
  const getForm = (id: number): string => sentence.words[id - 1].text;
  return findGoldGaps(sentence).map(({ kind, host, filler, relation }) =>
    `${relation}(${getForm(host)}, ${getForm(filler)}): ${kind}`
  );
}

Deno.test("gold gaps are the extracted noun phrases, with their relations", async () => {
  const sample = await readConllu("data/sample_enhanced.conllu");
  const formatGapsById = (id: string): string[] =>
    formatGaps(sample.find((sentence) => getCommentValue(sentence, "sent_id") === id)!);
  assert.deepEqual(formatGapsById("gaps-1"), ["obj(recommended, book): relative with none"]);
  assert.deepEqual(formatGapsById("gaps-2"), ["obj(bought, coat): relative with a pronoun"]);
  assert.deepEqual(formatGapsById("gaps-3"), ["obj(said, What): relative with none"]);
  assert.deepEqual(formatGapsById("gaps-10"), ["obl(sitting, chair): relative with none"]);
  assert.deepEqual(formatGapsById("questions-3"), ["obj(prefer, colour): fronted"]);
  // A subject relative, "where", "to whom" and a question about the subject.
  assert.deepEqual(["news-3", "gaps-5", "gaps-6", "questions-2"].flatMap(formatGapsById), []);
  assert.deepEqual(
    [
      "Who/4/nsubj you/3/nsubj think/0/root won/3/ccomp",
      "Who/3/obl you/3/nsubj talk/0/root to/1/case",
    ]
      .flatMap((items) => formatGaps(createGoldSentence(items))),
    ["nsubj(won, Who): fronted", "obl(talk, Who): fronted"],
  );
});

Deno.test("gaps are scored by their two words, where the treebank annotates their kind", () => {
  const parser = createTinyParser({
    rules: `${TINY_RULES}\nopen;gap;V/N -> V^;obj\nrelative;gap;N -> N^ S/N;acl:relcl`,
  });
  const gold = "mice/4/nsubj/N owls/3/nsubj/N hunt/1/acl:relcl/V hide/0/root/V";
  const findGapsWithEdges = (...deps: string[]): ReturnType<typeof findGaps> => {
    const run = createTinyRun(parser, deps.map(() => ({ gold })));
    run.sentences.forEach(({ gold }, i) => gold.words[0].deps = deps[i]);
    return findGaps(run);
  };
  const rows = findGapsWithEdges("3:obj|4:nsubj", "3:obl|4:nsubj");
  assert.deepEqual(scoreGaps(rows), { gold: 1, predicted: 2, precision: 50, recall: 100 });
  assert.deepEqual(rows.map(({ source, rule, matched }) => [source, rule, matched]), [
    ["gold", undefined, true],
    ["predicted", "relative", true],
    ["predicted", "relative", false],
  ]);
  assert.deepEqual(rows.map(({ relation }) => relation), ["obj", "obj", "obj"]);
  const unmarked = findGapsWithEdges("4:nsubj");
  assert.deepEqual(unmarked.map(({ kind }) => kind), ["unmarked"]);
  assert.equal(scoreGaps(unmarked).precision, undefined);
  assert.throws(() => findGapsWithEdges("_"), /tiny has no enhanced dependencies/);
});
