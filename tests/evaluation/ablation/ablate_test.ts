import assert from "node:assert/strict";
import { ablationPlot, growthPlot } from "../../../src/display/plots/analysis_plots.ts";
import { ablationTable, replacementTable } from "../../../src/display/tables/ablation_tables.ts";
import { ablate, type Ablation } from "../../../src/evaluation/ablation/ablate.ts";
import {
  eachFeature,
  eachRule,
  mostUsedRules,
  parseAblation,
} from "../../../src/evaluation/ablation/ablation_lists.ts";
import { measureInteraction } from "../../../src/evaluation/ablation/interaction.ts";
import { minimizeGrammar } from "../../../src/evaluation/ablation/minimize_grammar.ts";
import { pairedTest } from "../../../src/evaluation/metrics/bootstrap.ts";
import { countBySentence } from "../../../src/evaluation/metrics/score.ts";
import { compare } from "../../../src/evaluation/runs/compare.ts";
import { parseDataset, reparse } from "../../../src/evaluation/runs/run.ts";
import { toConllu } from "../../../src/formats/conllu.ts";
import { parseSheet } from "../../../src/grammar/sheets/sheets.ts";
import { toMediaBundle } from "../../../src/syntax/displayable.ts";
import { createTinyParser, createUnprunedSettings } from "../../support/tiny_parser.ts";
import {
  createTinyRun,
  PP_ATTACHMENT_GOLD,
  scoreNounAttachment,
  scoreVerbAttachment,
  TINY_RULES,
} from "../../support/tiny_runs.ts";
import { createGoldSentence, withTempDirectory } from "../../support/treebank_fixtures.ts";

const WEIGHTED_RULES = TINY_RULES.replace("relation", "relation;weight");
const INTRANSITIVE = { gold: "owls/2/nsubj/N hunt/0/root/V" };
const MISATTACHED = { gold: PP_ATTACHMENT_GOLD, arc: scoreNounAttachment };
const WELL_ATTACHED = { gold: PP_ATTACHMENT_GOLD, arc: scoreVerbAttachment };

const parser = createTinyParser({ rules: TINY_RULES });

Deno.test("removing a boosted rule reparses a sentence in which it made no edge", async () => {
  const settings = createUnprunedSettings();
  const narrowParser = createTinyParser({ rules: `${WEIGHTED_RULES}\nnever;odd;N -> D N^;det;3` }, {
    ...settings,
    passes: [{ ...settings.passes[0], tags: 0.5 }],
  });
  const run = createTinyRun(narrowParser, [{ ...INTRANSITIVE, tags: "N N|V" }]);
  const edited = await reparse(run, { without: ["never"] });
  const fresh = edited.parser.analyse(run.sentences[0].tagged);
  assert.equal(toConllu(edited.sentences[0].parsed), toConllu(fresh));
  const [{ changed }] = await ablate(run, [{ without: ["never"] }]);
  assert.deepEqual(changed, compare(run, edited).changed);
});

Deno.test("a comparison has the paired interval, coverage and the changed sentences", async () => {
  const cases = [MISATTACHED, INTRANSITIVE, MISATTACHED, INTRANSITIVE, INTRANSITIVE];
  const before = createTinyRun(parser, cases);
  const after = await reparse(before, { without: ["noun-pp"] });
  const { uas, rules, coverage, changed } = compare(before, after);
  const gold = before.sentences.map((sentence) => sentence.gold);
  const [countsAfter, countsBefore] = [after, before]
    .map((run) => countBySentence(gold, run.sentences.map(({ parsed }) => parsed)).uas);
  const expected = pairedTest(countsAfter, countsBefore);
  for (const key of ["difference", "low", "high"] as const) {
    assert.ok(Math.abs(uas[key] - expected[key]) < 1e-9, key);
  }
  assert.deepEqual([uas.before, uas.after, rules], [87.5, 100, { before: 7, after: 6 }]);
  assert.deepEqual(coverage, { before: 100, after: 100 });
  assert.deepEqual(changed.map((row) => `${row.sentence} +${row.fixed} -${row.broken}`), [
    "s1 +1 -0",
    "s3 +1 -0",
  ]);
  assert.equal(compare(before, await reparse(before, { without: ["object"] })).coverage.after, 60);
  assert.throws(
    () => compare(before, createTinyRun(parser, cases.slice(1))),
    /different sentences/,
  );
});

Deno.test("an ablation that loses only a subtype reports its recall and replacement", async () => {
  const rules = `${WEIGHTED_RULES}\npassive-subject;passive;S -> N V^;nsubj:pass;1`;
  const passive = { gold: "mice/2/nsubj:pass/N hunted/0/root/V" };
  const run = createTinyRun(createTinyParser({ rules }), [passive, passive, passive, INTRANSITIVE]);
  const results = await ablate(run, [{ without: ["passive"] }]), [result] = results;
  assert.deepEqual([result.uas.difference, result.las.difference], [0, 0]);
  assert.deepEqual([result.name, result.removedRules], ["without passive", ["passive-subject"]]);
  assert.deepEqual(result.recall, { arcs: 4, before: 75, after: 25, difference: -50 });
  assert.deepEqual(result.relations, [
    { relation: "nsubj:pass", gold: 3, before: 3, after: 0 },
    { relation: "nsubj", gold: 1, before: 0, after: 1 },
  ]);
  assert.deepEqual(result.replacements, [{ rule: "subject", arcs: 4, correct: 1 }]);
  assert.equal(ablationTable(results).rows[0]["Rules removed"], 1);
  assert.match(replacementTable(results).text, /subject \(4\) +nsubj:pass \(3 to 0\) +4 +75\.00/);
});

Deno.test("a layer may be a path, and no misspelt or empty edit is ignored", async () => {
  const run = createTinyRun(parser, [MISATTACHED]);
  await withTempDirectory({ "x.csv": "id,weight\nnoun-pp,off\n" }, async (directory) => {
    const [result] = await ablate(run, [{ layer: `${directory}/x.csv` }]);
    assert.deepEqual([result.uas.difference, result.removedRules], [20, ["noun-pp"]]);
    assert.match(result.name, /^layer .*x\.csv$/);
    assert.deepEqual(result.edits, [result.name]);
  });
  const cases: [unknown, RegExp][] = [
    [[{ layers: ["x.csv"] }], /unknown option "ablations\[0\]\.layers".*mean "layer"/],
    [[{ layer: "missing.csv" }], /missing\.csv/],
    [[{ without: "noun-pp" }], /`ablations\[0\]\.without` must be an array/],
    [[{ without: ["nounpp"] }], /"nounpp"/],
    [[{ where: () => false }], /selects no/],
    [["noun-pp"], /`ablations\[0\]` must be an object/],
  ];
  for (const [ablations, message] of cases) {
    await assert.rejects(ablate(run, ablations as Ablation[]), message);
  }
  await assert.rejects(ablate(run, [], { worker: 2 } as never), /mean "workers"/);
  assert.throws(() => ablationTable([], { tops: 1 } as never), /mean "top"/);
});

Deno.test("one attribute or feature is ablated alone", async () => {
  const agreementParser = createTinyParser({
    rules: "id;rule;relation\nroot;ROOT -> S^;\nsubject;S -> N[=agr -wh] V^[=agr];nsubj",
    features: "feature;attribute\nthird;agr\nplural;agr\nwh;",
    lexicon: "words;entry\nowls;[+plural]\nhunts;[+third]\nwho;[+wh]",
  });
  const run = createTinyRun(agreementParser, [
    { gold: "owls/2/nsubj/N hunts/0/root/V" },
    { gold: "who/2/nsubj/N hunts/0/root/V" },
  ]);
  const ablations = [...eachFeature(agreementParser), parseAblation(agreementParser, "agr, wh")];
  const results = await ablate(run, ablations);
  assert.deepEqual(
    results.map(({ name, changed }) => [name, ...changed.map((c) => `${c.sentence} ${c.after}`)]),
    [["feature:agr", "s1 full"], ["feature:wh", "s2 full"], ["agr, wh", "s1 full", "s2 full"]],
  );
  assert.throws(() => parseAblation(agreementParser, "feature:agree"), /unknown feature agree/);
});

Deno.test("two rules that substitute for each other have a negative interaction", async () => {
  const rules = `${WEIGHTED_RULES}\nspare-subject;spare;S -> N V^;nsubj;-1`;
  const run = createTinyRun(createTinyParser({ rules }), [INTRANSITIVE, INTRANSITIVE]);
  const { first, second, both, las } = await measureInteraction(
    run,
    { without: ["subject"] },
    { name: "spare", where: ({ group }) => group === "spare" },
  );
  assert.deepEqual([first, second].map((result) => result.las.difference), [0, 0]);
  assert.equal(both.name, "without subject and spare");
  assert.deepEqual(both.removedRules, ["subject", "spare-subject"]);
  assert.ok(both.las.difference <= -50);
  assert.equal(las.difference, both.las.difference);
  const independent = await measureInteraction(
    createTinyRun(parser, [WELL_ATTACHED]),
    { without: ["verb-pp"] },
    { without: ["adjective"] },
  );
  assert.deepEqual([independent.first.las.difference, independent.las.difference], [-20, 0]);
});

Deno.test("backward elimination keeps one of two equivalent rules, and the share", async () => {
  const rules = `${WEIGHTED_RULES}\nspare-subject;spare;S -> N V^;nsubj;-1`;
  const run = createTinyRun(createTinyParser({ rules }), [WELL_ATTACHED, INTRANSITIVE]);
  const exact = await minimizeGrammar(run, { share: 1 });
  assert.equal(exact.result.las.after, 100);
  assert.equal(exact.result.coverage.after, 100);
  assert.deepEqual(
    exact.keptRules,
    ["root", "subject", "object", "verb-pp", "marked-noun"],
  );
  const activeRows = parseSheet("rules", exact.sheet, "small.csv")
    .filter(({ weight }) => weight !== "off");
  assert.deepEqual(activeRows.map(({ id }) => id), exact.keptRules);
  const lossy = await minimizeGrammar(run, { share: 0.8, fullShare: 0, workers: 2 });
  assert.ok(lossy.keptRules.length < exact.keptRules.length && lossy.result.las.after >= 80);
  assert.equal(lossy.steps.at(-1)!.las, lossy.result.las.after);
  await assert.rejects(minimizeGrammar(run, { share: 99 }), /`share` must be a number from 0 to 1/);
});

Deno.test("eachRule removes each rule of a group alone", async () => {
  const results = await ablate(
    createTinyRun(parser, [MISATTACHED]),
    eachRule(parser, "preposition"),
  );
  assert.deepEqual(results.flatMap((r) => r.removedRules), ["verb-pp", "noun-pp", "marked-noun"]);
  assert.throws(() => eachRule(parser, "prep"), /unknown group "prep": expected clause/);
});

Deno.test("threads give the same results, and report progress", async () => {
  const run = createTinyRun(parser, [MISATTACHED]), lines: string[] = [];
  const ablations = [...eachRule(parser), ...mostUsedRules(run, [0, 2, 99])];
  const results = await ablate(run, ablations, { workers: 2, onProgress: (l) => lines.push(l) });
  assert.deepEqual(results, await ablate(run, ablations, { workers: 1 }));
  assert.deepEqual(results.slice(7).map(({ rules }) => rules.after), [0, 2, 7]);
  assert.equal(lines.at(-1), "Ablating: 10 of 10");
});

Deno.test("gold data without heads is refused, with its treebank and sentence", async () => {
  const sentences = ["a/0/root", "a/0/root b"].map(createGoldSentence);
  await assert.rejects(
    parseDataset(parser, { name: "dev", treebanks: [{ name: "Mine", sentences }], leftOut: [] }),
    /Mine, sentence 2: gold data needs a HEAD/,
  );
});

Deno.test("results draw themselves, and names are escaped", async () => {
  const run = createTinyRun(parser, [MISATTACHED]);
  const results = await ablate(run, [{ name: "<i>", without: ["noun-pp"] }]);
  const bundles = await Promise.all([results, results[0]].map(toMediaBundle));
  const plots = [await ablationPlot(results), await growthPlot({ "<i>": results })];
  for (const markup of [...bundles.map((b) => b["text/html"]), ...plots.map(({ svg }) => svg!)]) {
    assert.match(markup, /&(#60|lt);i/);
    assert.doesNotMatch(markup, /<i>/);
  }
  for (const { svg } of plots) assert.match(svg!, /<desc>DPH.*sheets [0-9a-f]{12}/);
  assert.match(ablationTable(results).text, /<i> +1 +\+20\.00 +\+20\.00 to \+20\.00/);
});

Deno.test("a plot takes any measure, and one long bar leaves the others visible", async () => {
  const [result] = await ablate(createTinyRun(parser, [WELL_ATTACHED]), [{ without: ["verb-pp"] }]);
  assert.match((await ablationPlot([result], { measure: "recall" })).svg!, />-100\.00</);
  assert.match((await ablationPlot([result], { measure: "coverage" })).svg!, /full parses/);
  const results = [-60, -0.3, -0.2].map((difference) => (
    { ...result, las: { ...result.las, difference, low: difference, high: difference } }
  ));
  const getMinBarWidth = async (scale?: "linear"): Promise<number> => {
    const { svg } = await ablationPlot(results, { measure: "las", scale });
    return Math.min(
      ...[...svg!.matchAll(/<rect [^>]*?width="([\d.]+)"/g)].map((m) => Number(m[1])),
    );
  };
  assert.ok(await getMinBarWidth("linear") < 3 && await getMinBarWidth() > 50);
});
