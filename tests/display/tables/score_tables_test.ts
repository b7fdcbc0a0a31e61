import assert from "node:assert/strict";
import { paperTable, publishedTable } from "../../../src/display/tables/paper_table.ts";
import { renderHtmlReport } from "../../../src/display/html_report.ts";
import { comparisonTable } from "../../../src/display/tables/score_tables.ts";
import { treebankPlot } from "../../../src/display/plots/treebank_plot.ts";
import { evaluate } from "../../../src/evaluation/evaluate.ts";
import { createGoldSentence } from "../../support/treebank_fixtures.ts";

const NAME = 'spaCy <b>"$&"';
const evaluation = await evaluate({
  name: "dev",
  treebanks: ["Atis", "<i>"].map((name) => ({
    name,
    sentences: [createGoldSentence("Go/0/root on/1/advmod")],
  })),
  leftOut: [{ name: "Blank", reason: "its words are blanked" }],
}, [{
  name: NAME,
  analyse: () =>
    Promise.resolve([[createGoldSentence("Go/0/root on/0/root")], [
      createGoldSentence("Go/0/root on/1/x"),
    ]]),
}]);

Deno.test("a measured row is under its parser's published row", () => {
  const lines = paperTable([evaluation]).text.split("\n").map((line) => line.split(/ {2,}/));
  assert.deepEqual(lines.slice(4, 7), [
    ["spaCy", "published", "56.91", "58.59", "41.66", "39.89"],
    [NAME, "measured", "75.00", "–", "50.00", "–"],
    ["Stanza", "published", "89.12", "88.67", "75.50", "76.90"],
  ]);
  assert.deepEqual(lines.at(-1), ["Blank is left out: its words are blanked."]);
});

Deno.test("a plot is one SVG with every score, and a notebook can show it", async () => {
  const plot = await treebankPlot(evaluation, { published: true });
  assert.match(plot.svg!, /^<svg xmlns="http:\/\/www.w3.org\/2000\/svg".*<\/svg>$/s);
  for (const text of ["50.0", "100.0", "75.0", "89.1", "Stanza, published"]) {
    assert.ok(plot.svg!.includes(`>${text}<`), text);
  }
  assert.equal(Reflect.get(plot, Symbol.for("Jupyter.display"))()["image/svg+xml"], plot.svg);
});

Deno.test("names stay text in tables, plots and reports", async () => {
  const parts = [
    NAME,
    comparisonTable(evaluation),
    await treebankPlot(evaluation, { title: NAME }),
  ];
  assert.doesNotMatch(renderHtmlReport(NAME, [{ heading: NAME, parts }]), /<b>"|<i>/);
});

Deno.test("published scores stand above measured ones from the same input", async () => {
  const sentences = [createGoldSentence("Go/0/root on/1/advmod")];
  const treebanks = ["EWT", "PUD", "CHILDES"].map((name) => ({ name, sentences }));
  const analyse = () => Promise.resolve(treebanks.map(() => sentences));
  const test = await evaluate({ name: "test", treebanks, leftOut: [] }, [
    { name: "A", analyse },
    { name: "B", input: "text", analyse },
  ]);
  assert.deepEqual(publishedTable(test, "las").rows.map(Object.values), [
    ["Stanza 1.5.1", "raw text", "published", 86.77, null],
    ["B", "raw text", "measured", 100, 100],
    ["UDPipe 2", "gold words", "published", 92.36, 91.38],
    ["A", "gold words", "measured", 100, 100],
  ]);
  assert.throws(() => publishedTable(evaluation), /no published score is comparable with dev/);
});

Deno.test("a misspelt metric or option is refused", () => {
  assert.throws(() => comparisonTable(evaluation, "LAS" as never), /did you mean "las"/);
  assert.throws(
    () => treebankPlot(evaluation, { metrics: "las" } as never),
    /did you mean "metric"/,
  );
});
