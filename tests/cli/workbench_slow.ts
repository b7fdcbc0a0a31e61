import assert from "node:assert/strict";
import { parseConllu } from "../../src/formats/conllu.ts";
import { runTask, withTempDirectory } from "../support/treebank_fixtures.ts";

const AMBIGUOUS_TEXT_ARGS = ["--text", "I saw men and women with hats."];

async function getOutput(...args: string[]): Promise<string> {
  const { code, stdout, stderr } = await runTask(["dph", ...args]);
  assert.equal(code, 0, stderr);
  return stdout;
}

async function getErrorOutput(...args: string[]): Promise<string> {
  const { code, stdout, stderr } = await runTask(["dph", ...args]);
  assert.equal(code, 1, stdout);
  return stdout + stderr;
}

Deno.test("dph parse obeys constraints in any format, or fails if no parse does", async () => {
  const [{ words }] = parseConllu(
    await getOutput("parse", ...AMBIGUOUS_TEXT_ARGS, "--arc", "nmod(women,7)"),
  );
  assert.deepEqual([words[6].head, words[6].deprel], [5, "nmod"]);
  const duckArgs = [
    "--text",
    "We saw her duck.",
    "--tag",
    "duck=VB",
    "--tag",
    "her=PRP",
    "--bracket",
    "NP(her)",
  ];
  assert.match(
    await getOutput("parse", ...duckArgs, "--format", "ptb"),
    /\(NP \(PRP her\)\).*\(VB duck\)/,
  );
  assert.equal(
    await getErrorOutput("parse", ...AMBIGUOUS_TEXT_ARGS, "--arc", "*(2,3)", "--arc", "*(3,2)"),
    "dph: no complete parse has *(saw, men) and *(men, saw): the arcs make a cycle\n",
  );
  assert.match(
    await getErrorOutput("parse", "--text", "Go home. We left.", "--tag", "1=VB"),
    /one sentence/,
  );
});

Deno.test("dph explain shows derivations, a chart, and why not", async () => {
  const text = await getOutput("explain", ...AMBIGUOUS_TEXT_ARGS, "--n-best", "2");
  assert.match(text, /where it differs from the first/);
  assert.equal(text.match(/^total /gm)?.length, 2);
  const chart = JSON.parse(
    await getOutput("explain", ...AMBIGUOUS_TEXT_ARGS, "--span", "with hats", "--json"),
  );
  assert.deepEqual([chart.start, chart.end, chart.phrases[0].derivation.category], [5, 7, "PP"]);
  const arcs = ["--arc", "nmod(women,hats)", "--arc", "nsubj(saw,I)"];
  assert.match(
    await getOutput(
      "explain",
      ...AMBIGUOUS_TEXT_ARGS,
      "--why-not",
      ...arcs,
      "--without",
      "noun-pp",
    ),
    /noun-pp: .*\n.*"women"\n.*"with hats"\n +blocked: +it is off or left out/,
  );
  assert.match(
    await getErrorOutput("explain", ...AMBIGUOUS_TEXT_ARGS, "--why-not"),
    /--why-not requires --tag/,
  );
});

const GRAMMAR = {
  "g/terminals.csv": "xpos,category\nDT,D\nNN NNS,N\nVBD VBN,V\n.,Stop",
  "g/rules.csv": `id,rule,relation,example
root,ROOT -> S^,,
stop,S -> S^ Stop,punct,The kettle boiled.
subject,S -> NP V^,nsubj,"The dog
barked."
determiner,NP -> D N^,det,The dog barked.`,
  "g/ungrammatical.csv": "sentence,note\nBarked the dog.,word order",
};

Deno.test("dph grammar test runs any grammar's examples and rejections, with its layers", () =>
  withTempDirectory({
    ...GRAMMAR,
    "mine/more.csv": `id,rule,relation,example
inverted,S -> V^ NP,nsubj,The dog barked.
compound,N -> N N^,compound,The garden gate creaked.`,
    "mine/ungrammatical.csv": "Sentence\nThe the.",
  }, async (directory) => {
    const args = ["grammar", "test", "--rules", `${directory}/g`];
    assert.equal(
      await getOutput(...args),
      "examples that use their rule: 3 of 3\nungrammatical sentences rejected: 1 of 1\n" +
        "rules with no example: root\n",
    );
    const report = await getErrorOutput(...args, "--layer", `${directory}/mine`);
    assert.match(report, /more\.csv:2: inverted is not used in the best parse of its example/);
    assert.match(report, /ungrammatical\.csv:2: has a full parse \(word order\)/);
    assert.match(report, /their rule: 4 of 5\nungrammatical sentences rejected: 1 of 2/);
  }));

Deno.test("dph grammar check fails on errors, and not on warnings", () =>
  withTempDirectory({
    ...GRAMMAR,
    "idle.csv": "id,rule,relation\nagain,NP -> D N^,det",
    "broken.csv": "id,rule,relation\na,NP -> D N,det\nb,NP -> Q N^,det",
  }, async (directory) => {
    const args = ["grammar", "check", "--rules", `${directory}/g`, "--layer"];
    assert.match(
      await getOutput(...args, `${directory}/idle.csv`),
      /idle\.csv:2: warning: shadowed: again: determiner .*\nno errors, 1 warning\n$/,
    );
    assert.match(
      await getErrorOutput(...args, `${directory}/broken.csv`),
      /broken\.csv:2: error: a: no head.*\n.*broken\.csv:3: error: b: unknown category Q.*\n2 errors/,
    );
  }));
