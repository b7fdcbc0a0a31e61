import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import * as fc from "fast-check";
import { parseConllu, toConllu } from "../../src/formats/conllu.ts";
import type { ParsedSentence } from "../../src/syntax/analysis.ts";
import { InputError } from "../../src/syntax/input_error.ts";
import { createSentence, type Sentence } from "../../src/syntax/sentence.ts";
import { splitText } from "../../src/text/split_text.ts";
import { anyMode, anyText } from "../text/text_arbitraries.ts";

const FILE = `# newdoc
# sent_id = a
# score = 5
# text = Don't!
1-2	Don't	_	_	_	_	_	_	_	SpaceAfter=No
1	Do	do	AUX	VB	Mood=Imp	0	root	_	_
2	n't	not	PART	RB	_	1	advmod	_	Note=x|Rule=negation
3	!	!	PUNCT	.	_	1	punct	_	Rule=stop

# sent_id = b
# text = #
1	#	_	_	_	_	_	_	_	_

`;

function createRow(id: string, head = "_"): string {
  return `${id}\tx\t_\t_\t_\t_\t${head}\t_\t_\t_\n`;
}

/** The lazy parts of an analysis throw, since writing must not pay for them. */
function toParsedSentence(sentence: Sentence, parts: Partial<ParsedSentence> = {}): ParsedSentence {
  const parsed = { ...sentence, parse: "full", score: 0, alternatives: [], ...parts };
  for (const name of ["clashes", "relaxations", "gaps", "constituency", "derivation"]) {
    if (!(name in parts)) Object.defineProperty(parsed, name, { get: () => assert.fail(name) });
  }
  return parsed as ParsedSentence;
}

const listComments = (text: string): string[] => text.split("\n").filter((line) => line[0] === "#");

Deno.test("comments, ranges, rules and missing heads survive a round trip", () => {
  const [first, second] = parseConllu(FILE);
  assert.deepEqual([first.text, first.words[1].misc, first.words[1].rule], [
    "Don't!",
    "Note=x",
    "negation",
  ]);
  assert.equal(second.words[0].head, -1);
  assert.equal(toConllu([first, second]), FILE);
});

Deno.test("a file reads the same however it was saved", () => {
  const variants = [
    FILE.replaceAll("\n", "\r\n"),
    FILE.replaceAll("\n", "\r"),
    FILE.replaceAll("\n", " \n"),
    FILE.replaceAll("\n\n", "\n\n\n\t\n"),
    FILE.replace("\n3\t", `\n${createRow("2.1")}3\t`),
    `\uFEFF${FILE}`,
    `\n${FILE.trimEnd()}`,
  ];
  for (const text of variants) assert.deepEqual(parseConllu(text), parseConllu(FILE));
  assert.deepEqual(parseConllu(""), []);
});

Deno.test("a malformed file gets its name, line and cause", () => {
  const cases: [string, RegExp][] = [
    ["1 x _ _ _ _ 0 root _ _", /f:10: expected 10 tab-separated columns, found 1$/],
    [createRow("1") + createRow("3"), /f:11: ID is "3": expected 2$/],
    [createRow("1") + createRow("1"), /f:11: .* blank line before a new sentence/],
    [createRow("1").replace("x", " "), /f:10: FORM is only white space/],
    ["# global.columns = ID HEAD", /f:10: global.columns must include FORM/],
    [`# global.columns = ID FORM\n${createRow("1")}`, /f:11: expected 2 tab-separated columns/],
    [createRow("1", "one"), /f:10: HEAD is "one"/],
    [createRow("1", "3") + createRow("2"), /f:10: HEAD is 3, but the sentence has 2 words/],
    [createRow("1", ""), /f:10: HEAD is empty/],
    [createRow("1-2") + createRow("1"), /f:10: the range ends at 2, but the sentence has 1 word/],
    [createRow("2-3"), /f:10: the range "2-3" must start at the next word, 1/],
    [createRow("1-2") + createRow("1") + createRow("2-3"), /f:12: the range "2-3" overlaps/],
    [`${createRow("1")}# note`, /f:11: a comment is inside a sentence/],
    [`${createRow("1")}\n# text = cut off`, /f:12: no words follow the comment/],
  ];
  for (const [text, message] of cases) {
    assert.throws(() => parseConllu(text, { file: "f", line: 10 }), message);
  }
});

Deno.test("a mutated file is read or refused, and what is read can be written and read again", () => {
  const edit = fc.tuple(fc.nat(FILE.length), fc.nat(4), fc.constantFrom(..."\t\n\r #-.019_|=", ""));
  fc.assert(
    fc.property(fc.array(edit, { maxLength: 3 }), (edits) => {
      let text = FILE;
      for (const [index, deleteCount, insertion] of edits) {
        text = text.slice(0, index) + insertion + text.slice(index + deleteCount);
      }
      let sentences: Sentence[];
      try {
        sentences = parseConllu(text);
      } catch (error) {
        return assert.ok(error instanceof InputError && error.place?.line);
      }
      assert.equal(parseConllu(toConllu(sentences)).length, sentences.length);
    }),
    { seed: 4, numRuns: 1000 },
  );
});

Deno.test("a parse's status, clashes and limit are written, and replace those of an earlier parse", () => {
  const [sentence] = parseConllu(FILE);
  const clashes = [{ rule: "subject", reason: "agr: plural against singular", words: [1, 2] }];
  const relaxations = [{ ...clashes[0], kind: "clash" as const, start: 0, end: 2 }];
  const other = toParsedSentence(sentence, { score: -1.25 });
  const text = toConllu(
    toParsedSentence(sentence, {
      parse: "relaxed",
      clashes,
      relaxations,
      limit: "items",
      alternatives: [other],
    }),
  );
  assert.deepEqual(listComments(text), [
    ...sentence.comments,
    "# rank = 1",
    "# score = 0",
    "# parse = relaxed",
    "# clash = subject: agr: plural against singular (words 1, 2)",
    `# relaxed = subject: "Do" (1), "n't" (2): agr: plural against singular`,
    "# limit = items",
    "# sent_id = a-rank2",
    "# text = Don't!",
    "# rank = 2",
    "# score = -1.25",
    "# parse = full",
  ]);
  const again = toConllu(toParsedSentence(parseConllu(text)[0]));
  assert.deepEqual(listComments(again), [...sentence.comments, "# parse = full"]);
});

Deno.test("a sentence with no id gets its position", () => {
  const sentences = [...splitText("One. Two."), ...parseConllu(FILE), ...splitText("Five.")]
    .map((sentence) => toParsedSentence(sentence, { alternatives: [toParsedSentence(sentence)] }));
  const text = toConllu({ sentences }, { firstId: 3 });
  assert.deepEqual(text.match(/(?<=sent_id = )\w+$/gm), ["3", "4", "a", "b", "7"]);
});

Deno.test("a form that CoNLL-U forbids is normalized, and kept in MISC", () => {
  const forms = ["e\u0301", "a\tb\n", "", "_", "New York"];
  const text = toConllu(createSentence(forms));
  assert.match(text, /# text = é a b _ _ New York\n1\té\t.*\tOrigForm=e\\u0301\n/);
  assert.deepEqual(parseConllu(text)[0].words.map((word) => word.text), forms);
});

Deno.test("a form that was edited and must be normalized gets one OrigForm, of its new text", () => {
  const text = toConllu(parseConllu("1\ta  b\t_\t_\t_\t_\t_\t_\t_\tOrigForm=x\n"));
  assert.equal(text.match(/OrigForm/g)?.length, 1);
  assert.equal(parseConllu(text)[0].words[0].text, "a  b");
});

Deno.test("any text survives being written as UTF-8 and read", () => {
  const listTokens = (sentences: Sentence[]): unknown =>
    sentences.map(({ words, multiwords }) => [words.map((w) => [w.text, w.misc]), multiwords]);
  fc.assert(
    fc.property(anyText, anyMode, (raw, mode) => {
      const sentences = splitText(raw, mode);
      const text = toConllu(sentences);
      const read = parseConllu(new TextDecoder().decode(new TextEncoder().encode(text)));
      assert.equal(text, text.normalize("NFC"));
      assert.deepEqual(listTokens(read), listTokens(sentences));
      assert.equal(toConllu(read), text);
    }),
    { seed: 5, numRuns: 500 },
  );
});

Deno.test("CoNLL-X and CoNLL-U Plus give the words and arcs of the same CoNLL-U", () => {
  const listArcs = (name: string): unknown =>
    parseConllu(readFileSync(`tests/cases/files/${name}`, "utf8"))[0].words
      .map(({ text, upos, head, deprel, deps, misc }) => [text, upos, head, deprel, deps, misc]);
  assert.deepEqual(listArcs("conllx.conll"), listArcs("gold.conllu"));
  assert.deepEqual(listArcs("plus.conllup"), listArcs("gold.conllu"));
});

Deno.test("Entity brackets stay balanced when empty nodes are dropped", () => {
  const cases: [nodes: string, expected: string][] = [
    ["1:_ 1.1:(e2-thing 2:e2)", "_ (e2-thing)"],
    ["1:_ 1.1:(e1(e2 2:(e3) 3:e2)e1)", "_ (e1(e2(e3) e2)e1)"],
    ["1:(e1 2:(e2 2.1:e2)e1) 3:_", "(e1 (e2)e1) _"],
    ["1:(e1) 1.1:(e2(e3) 1.2:e2) 2:_", "(e1) _"],
  ];
  for (const [nodes, expected] of cases) {
    const rows = nodes.split(" ").map((node) => node.split(":"))
      .map(([id, entity]) =>
        createRow(id).replace(/_\n/, entity === "_" ? "$&" : `Entity=${entity}\n`)
      );
    const [{ words }] = parseConllu(rows.join(""));
    assert.equal(words.map(({ misc }) => misc.replace("Entity=", "")).join(" "), expected);
  }
});
