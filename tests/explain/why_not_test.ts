import assert from "node:assert/strict";
import {
  chartTable,
  derivationTable,
  whyNotView,
} from "../../src/display/tables/explanation_views.ts";
import type { Parser, TaggedSentence } from "../../src/parser/parser.ts";
import { chartOf } from "../../src/explain/span_chart.ts";
import { readConstraints, type WrittenConstraints } from "../../src/explain/read_constraints.ts";
import { type WhyNot, whyNot } from "../../src/explain/why_not.ts";
import {
  createTaggedSentence,
  createTinyParser,
  createUnprunedSettings,
} from "../support/tiny_parser.ts";
import {
  AMBIGUOUS_SENTENCE,
  ATTACHMENT_SHEETS,
  attachmentParser,
} from "../support/attachment_grammar.ts";

function runWhyNot(
  input: TaggedSentence | string,
  written: WrittenConstraints,
  parser = attachmentParser,
): WhyNot {
  const sentence = typeof input === "string" ? createTaggedSentence(input) : input;
  return whyNot(parser, sentence, readConstraints(sentence.sentence, written));
}

/** Returns the verdict, and the nearest rule with its blockers. */
function summarizeWhyNot(...args: [TaggedSentence | string, WrittenConstraints, Parser?]): string {
  const { verdict, nearest: [{ rules: [{ rule, blockers }] }] } = runWhyNot(...args);
  return [verdict, rule, ...blockers.map(({ reason }) => reason)].join("; ");
}

Deno.test("an outscored arc is reported with its margin in each part of the score", () => {
  const report = runWhyNot(AMBIGUOUS_SENTENCE, { arcs: ["nmod(mice,barns)"] }),
    { behind, parts } = report.rival!;
  assert.deepEqual([report.verdict, behind, parts.rule, parts.attachment], ["lost", 1.5, 0.5, 1]);
  assert.deepEqual(whyNotView(report).text.split("\n").slice(1), [
    "nmod(mice, barns) lost by 1.50.",
    "The best parse with it is full, and scores -1.50. " +
    "The difference is weight -0.50, attachment -1.00.",
    "  barns: nmod of mice, not obl of hunt (noun-pp)",
    "",
    "The rules nearest to nmod(mice, barns):",
    "  noun-pp: NP -> NP^ PP",
    '    head:      NP "mice"',
    '    dependent: PP "in barns"',
    "    applies",
  ]);
  assert.equal(runWhyNot(AMBIGUOUS_SENTENCE, { brackets: ["NP(3-5)"] }).rival!.behind, 1.5);
  assert.equal(runWhyNot("owls/N hunt/V|N mice/N|V", { tags: ["mice=N"] }).verdict, "holds");
  assert.equal(runWhyNot("fish/N|V fish/V|N", { tags: ["1=V"] }).verdict, "impossible");
  const retagged = runWhyNot("what/N fish/V|N bite/N|V", { tags: ["fish=N"] }).rival!;
  assert.deepEqual([retagged.behind, retagged.parts.tag], [2, 2]);
});

Deno.test("the nearest rule is named with the feature, category or gap that blocked it", () => {
  const cases: [string, WrittenConstraints, string][] = [
    ["them/N hunt/V", { arcs: ["nsubj(2,1)"] }, "subject; the dependent has accusative"],
    ["owls/N sleep/V mice/N", { arcs: ["obj(2,3)"] }, "object; the head has intransitive"],
    ["owls/N hunt/V in/P", { arcs: ["obj(2,3)"] }, "object; the dependent is P, not NP"],
    ["mice/N sleep/V", { arcs: ["obj(2,1)"] }, "subject; it gives nsubj"],
    ["barns/N in/P", { arcs: ["case(1,2)"] }, "preposition; its head comes last"],
    ["mice/N owls/N hunt/V", { arcs: ["obj(3,1)"] }, "question; the dependent lacks wh"],
    ["them/N hunt/V", { brackets: ["S(1-2)"] }, "subject; the dependent has accusative"],
    ["mice/N in/P barns/N", { brackets: ["S(2-3)"] }, "preposition; it makes PP"],
    [
      "owls/N hunt/V mice/N",
      { arcs: ["root(mice)"] },
      "root; the phrase leaves out 2 words; the child is N, not S",
    ],
    [
      "owls/N x/D hunt/V",
      { arcs: ["nsubj(3,1)"] },
      'subject; the intervening "x" attaches to neither phrase',
    ],
  ];
  const parserWithoutSkipping = createTinyParser(ATTACHMENT_SHEETS, createUnprunedSettings());
  for (const [text, written, expected] of cases) {
    // Tags are fixed, since a wide enough search would find some parse with others.
    const tags = text.split(" ").map((item, i) => `${i + 1}=${item.split("/")[1]}`);
    assert.equal(
      summarizeWhyNot(text, { ...written, tags }, parserWithoutSkipping),
      `impossible; ${expected}`,
    );
  }
});

Deno.test("an excluded rule is distinguished from one that applies but gives no complete parse", () => {
  const tags = ["1=N", "2=V", "3=N", "4=P", "5=N"], arcs = ["nmod(mice,barns)"];
  assert.equal(
    summarizeWhyNot(
      AMBIGUOUS_SENTENCE,
      { tags, arcs },
      attachmentParser.with({ without: ["noun-pp"] }),
    ),
    "impossible; noun-pp; it is off or left out",
  );
  const report = runWhyNot(
    AMBIGUOUS_SENTENCE,
    { tags, arcs },
    attachmentParser.with({ without: ["object"] }),
  );
  assert.match(whyNotView(report).text, /noun-pp.*\n.*\n.*\n +applies, but no complete parse/);
});

Deno.test("a pruned parse and an exceeded pair limit have their own verdicts", () => {
  const wide = createUnprunedSettings(), arcs = ["nmod(mice,barns)"];
  const narrow = { ...wide, passes: [{ ...wide.passes[0], beam: 0.5 }] };
  const narrowParser = createTinyParser(ATTACHMENT_SHEETS, narrow).with({ without: ["verb-pp"] });
  assert.equal(
    runWhyNot(AMBIGUOUS_SENTENCE, { brackets: ["NP(3-5)"], arcs }, narrowParser).verdict,
    "pruned",
  );
  const pairLimitedParser = createTinyParser(ATTACHMENT_SHEETS, {
    ...wide,
    work: { perWord: 1, perSentence: 1 },
  });
  assert.equal(runWhyNot(AMBIGUOUS_SENTENCE, { arcs }, pairLimitedParser).verdict, "unknown");
});

Deno.test("a derivation is listed children first, with parts that add up", () => {
  const sentence = attachmentParser.analyse(createTaggedSentence("owl/N hunt/V|N in/P barns/N"));
  assert.deepEqual(derivationTable(sentence).text.split("\n").map((l) => l.replace(/ +/g, " ")), [
    "owl hunt in barns [relaxed, score -1.50]",
    "step words rule from gives phrase penalty score",
    "----- ----------------- ----------- ---- ----- ---------- ------- -----",
    "1 owl word N N[one] 0.00",
    "2 owl noun 1 NP[one] 0.00",
    "3 hunt word V V[many] 0.00",
    "4 hunt verb 3 VP[many] 0.00",
    "5 in word P P 0.00",
    "6 barns word N N 0.00",
    "7 barns noun 6 NP 0.00",
    "8 in barns preposition 5 7^ case PP 0.00",
    "9 hunt in barns verb-pp 4^ 8 obl VP[many] 0.00",
    "10 owl hunt in barns subject 2 9^ nsubj S[many] -1.50 -1.50",
    "11 owl hunt in barns root 10 ROOT[many] -1.50",
    "total -1.50 -1.50",
    "clash: subject, agr: many against one (owl, hunt)",
  ]);
});

Deno.test("the chart of a span includes unused phrases", () => {
  const describeSpan = (start: number, end: number): string[] =>
    chartOf(attachmentParser, AMBIGUOUS_SENTENCE, { start, end }).phrases.map((
      { derivation: d, used },
    ) => [d.category, d.slash, d.rule, d.score, used].join(" "));
  assert.deepEqual(describeSpan(2, 5), ["NP  noun-pp -1.5 false"]);
  assert.deepEqual(describeSpan(1, 2), [
    "V  word 0 true",
    "VP  verb 0 true",
    "VP NP object-gap 0 false",
  ]);
  assert.match(
    chartTable(chartOf(attachmentParser, AMBIGUOUS_SENTENCE, { start: 2, end: 4 })).text,
    /has no phrase/,
  );
  assert.throws(() => describeSpan(2, 9), /`end` must be an integer from 3 to 5: received 9/);
});

Deno.test("every view escapes HTML and control characters", () => {
  const input = createTaggedSentence("<b>\x1b/N hunt/V");
  const views = [
    derivationTable(attachmentParser.analyse(input)),
    chartTable(chartOf(attachmentParser, input, { start: 0, end: 2 })),
    whyNotView(runWhyNot(input, { arcs: ["obj(2,1)"] })),
  ];
  for (const { text, html } of views) {
    assert.ok(text.includes("<b>") && !text.includes("\x1b") && !html.includes("<b>\uFFFD"));
  }
});
