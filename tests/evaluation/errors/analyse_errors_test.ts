import assert from "node:assert/strict";
import { causePlot } from "../../../src/display/plots/analysis_plots.ts";
import { errorTable, marginTable, ruleTable } from "../../../src/display/tables/error_tables.ts";
import { findUnderivableArcs } from "../../../src/explain/underivable_arcs.ts";
import { breakdown, confusions } from "../../../src/evaluation/errors/breakdown.ts";
import { analyseErrors } from "../../../src/evaluation/errors/analyse_errors.ts";
import { contrast } from "../../../src/evaluation/errors/contrast.ts";
import { selectSentences } from "../../../src/evaluation/errors/select_sentences.ts";
import { ruleUse } from "../../../src/evaluation/errors/rule_use.ts";
import { reparse } from "../../../src/evaluation/runs/run.ts";
import {
  createSavedRun,
  getRunProvenance,
  getRunRules,
} from "../../../src/evaluation/runs/saved_run.ts";
import type { System } from "../../../src/evaluation/systems.ts";
import type { Parser } from "../../../src/parser/parser.ts";
import { createTinyParser, createUnprunedSettings } from "../../support/tiny_parser.ts";
import { createGoldSentence } from "../../support/treebank_fixtures.ts";
import {
  createTinyRun,
  PP_ATTACHMENT_GOLD,
  scoreNounAttachment,
  scoreVerbAttachment,
  TINY_RULES,
  type TinyCase,
} from "../../support/tiny_runs.ts";

const parser = createTinyParser({ rules: TINY_RULES });

async function findCauses(caseParser: Parser, sentence: TinyCase): Promise<string[]> {
  const { errors } = await analyseErrors(createTinyRun(caseParser, [sentence]));
  return errors.map(({ text, cause }) => `${text}: ${cause}`);
}

function listUnderivable(rules: string, gold: string): string[] {
  const sentence = createGoldSentence(gold), { engine } = createTinyParser({ rules });
  return findUnderivableArcs(engine, sentence).map(({ word, crossing }) =>
    sentence.words[word - 1].text + (crossing ? " crosses" : "")
  );
}

Deno.test("an outweighed arc is attributed to the model or the grammar, with a margin", async () => {
  const findMargins = async (caseParser: Parser, sentence: TinyCase): Promise<unknown[]> => {
    const { errors } = await analyseErrors(createTinyRun(caseParser, [sentence]));
    return errors.map((row) => [row.text, row.cause, row.outweighedBy, row.margin]);
  };
  const gold = PP_ATTACHMENT_GOLD;
  assert.deepEqual(await findMargins(parser, { gold, arc: scoreNounAttachment }), [
    ["barns", "outweighed", "model", 3],
  ]);
  const layer = { rules: [{ id: "verb-pp", weight: "-5" }] };
  assert.deepEqual(await findMargins(parser.with({ layer }), { gold, arc: scoreVerbAttachment }), [
    ["barns", "outweighed", "grammar", 3],
  ]);
  const settings = createUnprunedSettings([0], { attachment: 0, relation: 0 });
  const weightsParser = createTinyParser({ rules: TINY_RULES }, settings).with({ layer });
  assert.deepEqual(await findMargins(weightsParser, { gold, arc: scoreVerbAttachment }), [
    ["barns", "outweighed", "weights", undefined],
  ]);
  const choiceParser = createTinyParser({ rules: TINY_RULES.replace("nsubj", "nsubj|obj") });
  const wrongRelation: TinyCase = {
    gold: "owls/2/nsubj/N hunt/0/root/V",
    relation: (word, role, name) => word === 0 && role === "dependent" && name === "obj" ? 2 : 0,
  };
  assert.deepEqual(await findMargins(choiceParser, wrongRelation), [
    ["owls", "outweighed", "model", 2],
  ]);
});

Deno.test("an arc that the gold tags repair has a wrong tag", async () => {
  const gold = "owls/2/nsubj/N hunt/0/root/V mice/2/obj/N";
  assert.deepEqual(
    await findCauses(parser, { gold, tags: "A|N N|V V|N" }),
    ["owls: wrong tag", "hunt: wrong tag", "mice: wrong tag"],
  );
});

Deno.test("an arc that a wider search finds was pruned", async () => {
  const settings = createUnprunedSettings();
  const narrowParser = createTinyParser(
    {
      rules: `${TINY_RULES}\nodd;noun;N -> B N^;det`.replace("relation", "relation;weight") + ";-4",
    },
    { ...settings, passes: [{ ...settings.passes[0], tags: 0.5 }] },
  );
  // The treebank's tags are not the model's, so gold tags cannot be what repairs it.
  const gold = "old/2/amod/_ owls/3/nsubj/_ hunt/0/root/_";
  assert.deepEqual(await findCauses(narrowParser, { gold, tags: "B|A N V" }), ["old: pruned"]);
  const wideParser = createTinyParser({ rules: TINY_RULES });
  assert.deepEqual(await findCauses(wideParser, { gold, tags: "B|A N V" }), []);
});

Deno.test("an arc with no rule gets a suggestion that repairs it", async () => {
  const rules = TINY_RULES.replace(/\n *verb-pp.*/, "");
  const run = createTinyRun(createTinyParser({ rules }), [{ gold: PP_ATTACHMENT_GOLD }, {
    gold: PP_ATTACHMENT_GOLD,
  }]);
  const { errors, suggestions } = await analyseErrors(run);
  assert.deepEqual(errors.map(({ text, cause }) => [text, cause]), [
    ["barns", "no rule"],
    ["barns", "no rule"],
  ]);
  const [{ rule, relation, errors: count, indices }] = suggestions;
  assert.deepEqual([rule, relation, count, indices], ["V -> V^ PP", "obl", 2, [0, 1]]);
  const repaired = await reparse(run, {
    layer: { rules: [{ id: "new", rule, relation, weight: "1" }] },
  });
  assert.deepEqual((await analyseErrors(repaired)).errors, []);
});

Deno.test("a missing rule is blamed for its own arcs, and not for those above or beside them", () => {
  const gold = "old/2/amod/A owls/3/nsubj/N hunt/0/root/V in/6/case/P dark/6/amod/A barns/3/obl/N";
  assert.deepEqual(listUnderivable(TINY_RULES, gold), []);
  assert.deepEqual(listUnderivable(TINY_RULES.replace("amod", "det"), gold), ["old", "dark"]);
  assert.deepEqual(listUnderivable(TINY_RULES.replace("obl", "nmod"), gold), ["barns"]);
  assert.deepEqual(listUnderivable(TINY_RULES.replace("ROOT -> S", "ROOT -> PP"), gold), ["hunt"]);
});

Deno.test("a crossing arc is underivable unless a gap derives it", () => {
  const extraposed = "owls/2/nsubj/N hunt/0/root/V from/4/case/P barns/1/nmod/N";
  assert.deepEqual(listUnderivable(TINY_RULES, extraposed), ["barns crosses"]);
  const fronted = "mice/4/obj/N owls/3/nsubj/N try/0/root/V hunting/3/xcomp/V";
  const complement = `${TINY_RULES}\ncomplement;verb;V -> V^ V/?;xcomp`;
  assert.deepEqual(listUnderivable(complement, fronted), ["mice crosses"]);
  const gaps = `${complement}\nopen;gap;V/N -> V^;obj\nfill;gap;S -> N S^/N;gap`;
  assert.deepEqual(listUnderivable(gaps, fronted), []);
});

Deno.test("gold data that is not a tree does not stop the analysis", async () => {
  for (
    const gold of ["a/2/obj/N b/1/obj/V", "a/0/root/N b/0/root/V", "a/0/root/N b/3/obj/V c/2/obj/N"]
  ) {
    const { errors } = await analyseErrors(createTinyRun(parser, [{ gold }]));
    assert.ok(errors.length > 0 && errors.every(({ cause }) => cause));
  }
});

Deno.test("rows group into scores, confusions and the precision of rules", async () => {
  const run = createTinyRun(parser, [{ gold: PP_ATTACHMENT_GOLD, arc: scoreNounAttachment }, {
    gold: "<b>/2/obj/N hunt/0/root/V",
  }]);
  const { arcs } = await analyseErrors(run);
  assert.deepEqual(
    breakdown(arcs, "arcLength").map(({ group, words, uas, las }) => [group, words, uas, las]),
    [["root", 2, 100, 100], ["1", 4, 100, 75], ["3", 1, 0, 0]],
  );
  assert.deepEqual(breakdown(arcs, "sentenceLength").map((row) => row.group), ["1–5"]);
  assert.throws(() => breakdown(arcs, "colour" as "tag"), /unknown `by` value "colour": expected/);
  assert.deepEqual(confusions(arcs), [
    { relation: "obl", predictedRelation: "nmod", count: 1, rightHead: 0 },
    { relation: "obj", predictedRelation: "nsubj", count: 1, rightHead: 1 },
  ]);
  const use = Object.fromEntries(
    ruleUse(run).map((rule) => [rule.id, [rule.uses, rule.precision, rule.labelledPrecision]]),
  );
  assert.deepEqual(use["subject"], [2, 100, 50]);
  assert.deepEqual(use["noun-pp"], [1, 0, 0]);
  assert.deepEqual(use["root"], [2, undefined, undefined]);
  assert.deepEqual(use["verb-pp"], [0, undefined, undefined]);
  for (const { html } of [errorTable(arcs, "text"), await causePlot(arcs, "text")]) {
    assert.match(html, /&(#60|lt);b/);
    assert.doesNotMatch(html, /<b>(<|$)/);
  }
});

Deno.test("a contrast tells which system has each head correct", async () => {
  const run = createTinyRun(parser, [{ gold: PP_ATTACHMENT_GOLD, arc: scoreNounAttachment }]),
    { arcs } = await analyseErrors(run);
  const createSystem = (items: string): System => ({
    name: "Other",
    analyse: () => Promise.resolve([[createGoldSentence(items)]]),
  });
  const rows = await contrast(run, arcs, createSystem(PP_ATTACHMENT_GOLD.replace("in/5", "in/2")));
  assert.deepEqual(rows.map((row) => row.right), ["both", "both", "both", "ours", "theirs"]);
  await assert.rejects(
    contrast(run, arcs, createSystem("owls hunt mice in barns")),
    /has no analysis/,
  );
  await assert.rejects(
    contrast(run, arcs, createSystem("owls/0 hunt/1")),
    /run it on the gold words/,
  );
});

Deno.test("rows keep the subtype, the lemma, the features and the head's tag", async () => {
  const run = createTinyRun(parser, [{ gold: "mice/2/nsubj:pass/N hunted/0/root/V" }]);
  const [subject, verb] = run.sentences[0].gold.words;
  Object.assign(subject, { lemma: "mouse", feats: "Number=Plur" });
  verb.upos = "VERB";
  const { arcs: [row, rootRow], errors } = await analyseErrors(run);
  assert.deepEqual(
    [row.relation, row.universalRelation, row.predictedRelation, row.lemma, row.features],
    ["nsubj:pass", "nsubj", "nsubj", "mouse", "Number=Plur"],
  );
  assert.deepEqual([row.headTag, rootRow.headTag, errors], ["VERB", "root", []]);
  assert.deepEqual(confusions([row]), []);
});

Deno.test("each count in a table or plot agrees with the rate beside it", async () => {
  const run = createTinyRun(parser, [
    { gold: PP_ATTACHMENT_GOLD, arc: scoreNounAttachment },
    { gold: "mice/2/obj/N hunt/0/root/V" },
  ]);
  const { arcs } = await analyseErrors(run);
  const row = ruleTable(ruleUse(run)).rows.find(({ Rule }) => Rule === "subject")!;
  assert.deepEqual([row["Wrong head"], row["Head precision"]], [0, 100]);
  assert.deepEqual([row["Wrong head or relation"], row["Labelled precision"]], [1, 50]);
  const { rows: [total], provenance } = errorTable(arcs.filter((arc) => arc.fault), "treebank");
  assert.deepEqual([total.Errors, total["no rule"], total["by model"]], [2, 1, 1]);
  assert.equal(provenance.length, 1);
  assert.deepEqual(marginTable(arcs).rows.map((cells) => cells["2–4"]), [1, 0, 0, 0]);
  assert.match((await causePlot(arcs, "treebank")).svg!, />28\.6%</);
  assert.doesNotMatch((await causePlot(arcs, "treebank", { measure: "count" })).svg!, /\d%</);
});

Deno.test("threads find the same causes, and a request selects a run's sentences", async () => {
  const run = createTinyRun(parser, [
    { gold: PP_ATTACHMENT_GOLD, arc: scoreVerbAttachment },
    { gold: "mice/2/obj/N hunt/0/root/V" },
    { gold: PP_ATTACHMENT_GOLD, arc: scoreNounAttachment },
  ]);
  assert.deepEqual(await analyseErrors(run, { workers: 2 }), await analyseErrors(run));
  const subset = selectSentences(run, "pattern { V -[obl]-> N; N [wrong] }");
  assert.deepEqual(subset.sentences.map(({ id }) => id), ["s3"]);
  assert.deepEqual(subset.dataset.treebanks[0].sentences, [run.sentences[2].gold]);
  assert.equal(
    selectSentences(run.dataset, "with { V -[obl]-> N }").treebanks[0].sentences.length,
    2,
  );
  assert.throws(() => selectSentences(run, "pattern { V -[iobj]-> N }"), /no sentence of tiny/);
});

Deno.test("a run that was saved without a diagnosis shows its errors and no cause", async () => {
  const run = createTinyRun(parser, [{ gold: PP_ATTACHMENT_GOLD, arc: scoreNounAttachment }]);
  const saved = createSavedRun(
    {
      dataset: run.dataset,
      input: "words",
      provenance: getRunProvenance(run),
      rules: getRunRules(run),
    },
    [run.sentences.map(({ parsed }) => parsed)],
  );
  const { columns, rows, notes } = errorTable((await analyseErrors(saved)).arcs, "treebank");
  assert.deepEqual([columns.at(-1), rows[0].Errors], ["Errors", 1]);
  assert.match(notes[0], /saved without causes/);
  assert.deepEqual(ruleUse(saved), ruleUse(run));
});
