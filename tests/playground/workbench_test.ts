import assert from "node:assert/strict";
import { whyNot } from "../../src/explain/why_not.ts";
import { parseConllu } from "../../src/formats/conllu.ts";
import { load } from "../../src/parser/load.ts";
import { toReadingChoice } from "../../src/playground/chosen_readings.ts";
import { describeRelaxation } from "../../src/playground/describe_analysis.ts";
import { type Cells, NO_EDITS, removeRowEdit, setCells } from "../../src/playground/edits.ts";
import { proposeRule } from "../../src/playground/propose_rule.ts";
import { Workbench } from "../../src/playground/workbench.ts";
import { AMBIGUOUS_SENTENCE, attachmentParser } from "../support/attachment_grammar.ts";

const TEXT = "I saw men with hats. Which drawer did you put it in? I saw men with hats.";
const parser = await load({ profile: "fast" });

async function createWorkbench(text = TEXT): Promise<Workbench> {
  const bench = new Workbench(parser, { text, replacedText: "", choices: {}, edits: NO_EDITS });
  await bench.refresh();
  return bench;
}

function editRule(bench: Workbench, id: string, cells: Cells): Promise<void> {
  const edits = setCells(bench.base, bench.state.edits, { sheet: "rules", id }, cells);
  return bench.setEdits(edits, "edit", `edit ${id}`);
}

Deno.test("each sentence keeps its chosen reading, and the download has them all", async () => {
  const bench = await createWorkbench(), displayed = [];
  for (const [sentenceIndex, readingIndex] of [1, 0, 2].entries()) {
    await bench.showSentence(sentenceIndex);
    if (readingIndex > 0) await bench.chooseReading(bench.readings[readingIndex]);
    displayed.push(toReadingChoice(bench.reading!));
  }
  assert.notDeepEqual(displayed[0], displayed[2]);
  await editRule(bench, "mine", { rule: "ROOT -> Det^" });
  await bench.setText(`${TEXT} It`, 0);
  assert.deepEqual(toReadingChoice(bench.reading!), displayed[0]);
  const saved = parseConllu(await bench.exportConllu());
  assert.deepEqual(saved.slice(0, 3).map(toReadingChoice), displayed);
  assert.equal(saved.length, 4);
});

Deno.test("a chosen reading that an edit blocks is reported, and returns on undo", async () => {
  const bench = await createWorkbench("I saw men with hats.");
  await bench.chooseReading(bench.readings[1]);
  const groupsOff = bench.base.rules.map(({ group }) => group!).filter((g) => g !== "sentence");
  await bench.setEdits({ rows: [], groupsOff }, "switch off");
  assert.equal(bench.choiceStatus, "missing");
  await bench.moveInHistory(-1);
  assert.deepEqual([bench.choiceStatus, bench.readings.indexOf(bench.reading!)], ["found", 1]);
});

Deno.test("the user's text survives examples and edits, and a deleted rule is undoable", async () => {
  const bench = await createWorkbench();
  await bench.showExample("Owls hunt.");
  await editRule(bench, "mine", { rule: "ROOT -> Det^" });
  await bench.showExample("Bees hum.");
  await bench.restoreText();
  const { text, edits } = bench.state;
  assert.deepEqual([text, edits.rows.length], [TEXT, 1]);
  await bench.setEdits(removeRowEdit(edits, edits.rows[0]), "delete");
  await bench.moveInHistory(-1);
  assert.equal(bench.sheets.rules.at(-1)!.rule, "ROOT -> Det^");
  await bench.moveInHistory(1);
  assert.deepEqual(bench.state.edits.rows, []);
});

Deno.test("a misspelt parent is an error, and a rule with no effect is a finding", async () => {
  const bench = await createWorkbench();
  await editRule(bench, "mine", { rule: "Np -> Det N^", relation: "det" });
  assert.match(bench.errors[0].message, /Np.*NP/);
  await editRule(bench, "mine", { rule: "Island -> Det N^" });
  assert.match([...bench.errors, ...bench.checkEdits()][0].message, /mine: .*Island/);
});

Deno.test("a clash names each word's value, in the words' order", async () => {
  const { reading, sheets } = await createWorkbench("The dogs barks loudly.");
  assert.deepEqual(
    reading!.relaxations.map((relaxation) => describeRelaxation(relaxation, reading!, sheets)),
    ["“dogs” is plural, “barks” is third person singular."],
  );
});

Deno.test("a proposed rule makes an outscored or a blocked arc win", () => {
  const tagged = AMBIGUOUS_SENTENCE, { words } = attachmentParser.analyse(tagged);
  const arc = { dependent: 5, head: words[4].head === 2 ? 3 : 2 };
  const { rule } = attachmentParser.analyseWithin(tagged, { arcs: [arc] })!.words[4];
  for (const [without, verdict] of [[[], "lost"], [[rule], "impossible"]] as const) {
    const base = attachmentParser.with({ without }), report = whyNot(base, tagged, { arcs: [arc] });
    assert.equal(report.verdict, verdict);
    const row = proposeRule(base, tagged, report, "mine")!;
    assert.match(row.rule!, /\["barns"\]/);
    const fixed = base.with({ layer: { rules: [{ ...row, id: "mine" }] } }).analyse(tagged);
    assert.deepEqual([fixed.words[4].head, fixed.words[4].rule], [arc.head, "mine"]);
  }
});
