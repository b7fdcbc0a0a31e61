/** The pattern notation on a tiny grammar, and the English enhanced and traces sheets. */
import assert from "node:assert/strict";
import { readConstraints } from "../../src/explain/read_constraints.ts";
import { toPtb } from "../../src/formats/ptb.ts";
import { load } from "../../src/parser/load.ts";
import type { ParsedSentence } from "../../src/syntax/analysis.ts";
import { ATTACHMENT_SHEETS } from "../support/attachment_grammar.ts";
import { createTaggedSentence, createTinyParser } from "../support/tiny_parser.ts";

const OPTIONS = { enhanced: true, traces: true };

/** Formats the tree without its part-of-speech brackets. */
function formatTree({ constituency }: ParsedSentence): string {
  return toPtb(constituency.children[0]).replace(/\([^ ()]+ ([^ ()]+)\)/g, "$1");
}

/** Lists the enhanced edges that are not in the basic tree, as `label(head,dependent)`. */
function listAddedEdges({ words }: ParsedSentence): string {
  return words.flatMap(({ text, head, deprel, deps }) =>
    deps.split("|").filter((edge) => edge !== `${head}:${deprel}`).map((edge) => {
      const [headId, ...label] = edge.split(":");
      return `${label.join(":")}(${words[Number(headId) - 1].text},${text})`;
    })
  ).join(" ");
}

function annotate(text: string, enhancedRows: string, traceRows: string): ParsedSentence {
  const enhanced = `pattern;edges\n${enhancedRows}`, traces = `pattern;annotation\n${traceRows}`;
  return createTinyParser({ ...ATTACHMENT_SHEETS, enhanced, traces })
    .analyse(createTaggedSentence(text), OPTIONS);
}

Deno.test("rows rewrite the graph in order, and DEPS is sorted by head", () => {
  const { words } = annotate(
    "owls/N hunt/V In/P barns/N",
    `N <obl:_@r V & N >case P[in|on];!V >{r} N & V >{r}:{P} N
    N <obl:_ V;V >dep N
    S[+many] <nsubj V >obl:in N & S before N & !V >obj O;S >nmod N & N >dep N`,
    "N <nsubj V;tag SBJ N(NP)",
  );
  assert.deepEqual(words.map(({ deps }) => deps), [
    "2:nsubj",
    "0:root",
    "4:case",
    "1:nmod|2:obl:in",
  ]);
});

Deno.test("a gap gets one co-indexed empty element, and a row applies entirely or not at all", () => {
  const sentence = annotate(
    "what/N owls/N hunt/V",
    "V >NP/obj F;F >ref V",
    `N <nsubj V;tag SBJ N(S > NP)
    N <nsubj V;insert (NP-SBJ *) before V(S > VP)
    V >NP/*@g F;tag LOC F(NP) & insert (PP *T*) at g for F(PP)
    V >NP/*@g F;tag TPC F(S ^ NP) & insert (NP *T*) at g for F(NP)
    V >NP/*@g F;insert (NP *) at g`,
  );
  assert.equal(formatTree(sentence), "(S (NP-TPC-1 what) (NP-SBJ owls) (VP hunt (NP *T*-1)))");
  assert.equal(listAddedEdges(sentence), "ref(what,hunt)");
});

Deno.test("an invalid pattern or action is an error with its file and line", () => {
  const validEdges = "V >obj N;V >dep N", validTraces = "V;tag X V(S)";
  const cases: [string, string, RegExp][] = [
    ["V >nsbj N;V >dep N", validTraces, /enhanced.csv:2: unknown relation nsbj.*"nsubj"/],
    ["V >obj N;V >rf N", validTraces, /enhanced.csv:2: unknown relation rf/],
    ["V obj N;V >dep N", validTraces, /enhanced.csv:2: expected an edge/],
    ["V >obj N & X >obj N;V >dep N", validTraces, /enhanced.csv:2: unknown variable X/],
    ["V & !V >obj N;V >dep N", validTraces, /enhanced.csv:2: unknown variable N/],
    ["V >obj N;V >{r} N", validTraces, /enhanced.csv:2: unknown variable r/],
    ["V[+intransitiv] >obj N;V >dep N", validTraces, /enhanced.csv:2: .*"intransitive"/],
    [validEdges, "V;tag SBJ", /traces.csv:2: expected an action/],
    [validEdges, "V;insert (NP *) after V for previous", /traces.csv:2: "for previous"/],
  ];
  for (const [enhanced, traces, expected] of cases) {
    assert.throws(() => annotate("owls/N hunt/V", enhanced, traces), expected);
  }
});

const english = await load();

/** `arcs` fixes an ambiguous attachment, as the sheets are tested here and the model is not. */
async function parseEnglish(text: string, ...arcs: string[]): Promise<ParsedSentence> {
  const [tagged] = await english.tag(text);
  if (arcs.length === 0) return english.analyse(tagged, OPTIONS);
  return english.analyseWithin(tagged, readConstraints(tagged.sentence, { arcs }), OPTIONS)!;
}

Deno.test("English enhanced dependencies follow the conventions of EWT", async () => {
  for (
    const [text, expected, ...arcs] of [
      ["I met the woman who keeps bees.", "nsubj(keeps,woman) ref(woman,who)"],
      ["The book I bought is long.", "obj(bought,book)"],
      ["This is the town in which I grew up.", "obl:in(grew,town) ref(town,which)"],
      ["We tried to begin to sing.", "nsubj:xsubj(begin,We) nsubj:xsubj(sing,We)"],
      ["We asked her to sing.", "nsubj:xsubj(sing,her)"],
      ["She opened the door and left.", "nsubj(left,She) conj:and(opened,left)"],
      [
        "We sell tea, milk or coffee.",
        "obj(sell,milk) conj:or(tea,milk) obj(sell,coffee) conj:or(tea,coffee)",
        "conj(tea,coffee)",
      ],
      ["We stayed because of the rain.", "obl:because_of(stayed,rain)"],
      ["We left because it rained.", "advcl:because(left,rained)"],
    ]
  ) assert.equal(listAddedEdges(await parseEnglish(text, ...arcs)), expected, text);
});

Deno.test("English traces follow the conventions of the Penn Treebank", async () => {
  for (
    const [text, expected] of [
      ["What did you buy?", "(SBARQ (WHNP-1 What) (SQ did (NP-SBJ you) (VP buy (NP *T*-1))) ?)"],
      ["Which drawer did you put it in?", "(NP it) (PP in (NP *T*-1))"],
      ["The book I bought is long.", "(SBAR (WHNP-1 0) (S (NP-SBJ I) (VP bought (NP *T*-1))))"],
      ["I met the woman who keeps bees.", "(SBAR (WHNP-1 who) (S (NP-SBJ *T*-1) (VP keeps"],
      ["We tried to leave.", "(S (NP-SBJ-1 We) (VP tried (S (NP-SBJ *-1) (VP to (VP leave)))) .)"],
      ["The barn was built by monks.", "(VP built (NP *-1) (PP by (NP-LGS monks)))"],
      ["I think it is hot.", "(SBAR 0 (S (NP-SBJ it) (VP is (ADJP-PRD hot))))"],
    ]
  ) {
    const tree = formatTree(await parseEnglish(text));
    assert.ok(tree.includes(expected), `${text} ${tree}`);
  }
});
