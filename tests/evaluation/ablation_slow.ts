/** Checks the shortcuts of ablation against fresh parses with the shipped grammars. */
import assert from "node:assert/strict";
import { ablate } from "../../src/evaluation/ablation/ablate.ts";
import {
  eachGroup,
  eachMechanism,
  eachRule,
} from "../../src/evaluation/ablation/ablation_lists.ts";
import { minimizeGrammar } from "../../src/evaluation/ablation/minimize_grammar.ts";
import { score } from "../../src/evaluation/metrics/score.ts";
import { compare } from "../../src/evaluation/runs/compare.ts";
import { parseDataset, reparse } from "../../src/evaluation/runs/run.ts";
import { findUnderivableArcs } from "../../src/explain/underivable_arcs.ts";
import { load } from "../../src/parser/load.ts";
import type { ParsedSentence } from "../../src/syntax/analysis.ts";
import { thin } from "../../src/treebanks/dataset.ts";
import { readTreebanks } from "../../src/treebanks/read_treebanks.ts";
import { withTempDirectory } from "../support/treebank_fixtures.ts";

const sample = await readTreebanks("data/sample.conllu");

function formatAnalysis({ parse, score, words }: ParsedSentence): string {
  return `${parse} ${score} ${words.map((word) => [word.xpos, word.head, word.deprel, word.rule])}`;
}

for (const [profile, step] of [["fast", 6], ["rules", 60], ["paper", 15]] as const) {
  Deno.test(`reparsing only affected sentences equals a fresh parse, in ${profile}`, async () => {
    const parser = await load({ profile }), run = await parseDataset(parser, thin(sample, step));
    const gold = run.sentences.map((sentence) => sentence.gold);
    const ablations = [
      ...eachGroup(parser).filter((_, i) => i % 5 === 0),
      ...eachRule(parser).filter((_, i) => i % 40 === 3),
      ...eachMechanism(),
    ];
    const results = await ablate(run, ablations);
    let reusedCount = 0;
    for (const [i, { name, ...edit }] of ablations.entries()) {
      const edited = await reparse(run, edit), analyses = edited.sentences.map((s) => s.parsed);
      const fresh = await edited.parser.parse(gold.map(({ words }) => words.map((w) => w.text)));
      assert.deepEqual(analyses.map(formatAnalysis), fresh.sentences.map(formatAnalysis), name);
      assert.deepEqual(results[i].changed, compare(run, edited).changed, name);
      const { uas, las } = score(gold, analyses);
      assert.ok(Math.abs(results[i].uas.after - uas) + Math.abs(results[i].las.after - las) < 1e-9);
      reusedCount += edited.sentences.filter((sentence, s) => sentence === run.sentences[s]).length;
    }
    assert.ok(reusedCount > 0 && results.some(({ changed }) => changed.length > 0));
  });
}

Deno.test("a minimized sheet loads, and scores what was reported", async () => {
  const dataset = thin(sample, 6),
    run = await parseDataset(await load({ profile: "fast" }), dataset);
  const { sheet, keptRules, result } = await minimizeGrammar(run, { share: 0.98 });
  assert.ok(result.las.after >= 0.98 * result.las.before);
  assert.ok(keptRules.length < result.rules.before / 2);
  await withTempDirectory({ "small.csv": sheet }, async (directory) => {
    const parser = await load({ profile: "fast", rules: `${directory}/small.csv` });
    assert.deepEqual(parser.engine.grammar.activeRules.map(({ id }) => id), keptRules);
    assert.deepEqual(compare(run, await parseDataset(parser, dataset)).las, result.las);
  });
});

Deno.test("in the English grammar, a removed rule makes only its own arcs underivable", async () => {
  const parser = await load({ profile: "fast" }), edited = parser.with({ without: ["possessor"] });
  const relations = sample.treebanks[0].sentences.flatMap((gold) => {
    const before = findUnderivableArcs(parser.engine, gold).map(({ word }) => word);
    return findUnderivableArcs(edited.engine, gold).filter(({ word }) => !before.includes(word))
      .map(({ word }) => gold.words[word - 1].deprel);
  });
  assert.ok(relations.length > 10);
  assert.deepEqual([...new Set(relations)], ["nmod:poss"]);
});
