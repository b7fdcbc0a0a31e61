import assert from "node:assert/strict";
import * as fc from "fast-check";
import { parseConllu } from "../../src/formats/conllu.ts";
import { getMiscValue, getSpacesAfter, unescapeMisc } from "../../src/syntax/misc.ts";
import type { Sentence } from "../../src/syntax/sentence.ts";
import { findSpaceEnd } from "../../src/text/whitespace.ts";
import { MAX_SENTENCE_TOKENS } from "../../src/text/sentence_boundaries.ts";
import { type SplitMode, splitText } from "../../src/text/split_text.ts";
import { assertOnlyKnownFailures } from "../support/known_failures.ts";
import { SPLITTING_CASES } from "./splitting_cases.ts";
import { anyMode, anyText } from "./text_arbitraries.ts";

/** Joins words with spaces, and sentences with " ¶ ". */
function formatSplit(text: string, mode: SplitMode = "text"): string {
  return splitText(text, mode).map(({ words }) => words.map((w) => w.text).join(" ")).join(" ¶ ");
}

function assertIsBlank(text: string): void {
  const visible = text.replace(/\p{Cf}/gu, "");
  assert.equal(findSpaceEnd(visible, 0), visible.length);
}

/** Reconstructs the text from the forms and MISC alone. */
function reconstructText(sentences: Sentence[]): string {
  return sentences.flatMap(({ words, multiwords }) =>
    words.flatMap((word): { text: string; misc: string }[] => {
      const range = multiwords.find(({ first, last }) => first <= word.id && word.id <= last);
      return !range ? [word] : range.first === word.id ? [range] : [];
    })
  ).map(({ text, misc }) =>
    unescapeMisc(getMiscValue(misc, "SpacesBefore") ?? "") + text + getSpacesAfter(misc)
  ).join("");
}

Deno.test("each kind of text is split as expected", () => {
  const results = Object.values(SPLITTING_CASES).flat().map(([text, expected]) => {
    const actual = formatSplit(text);
    return { name: text, passed: actual === expected, detail: actual };
  });
  assertOnlyKnownFailures("splitting", results);
});

Deno.test("the kind of line break does not affect the result", () => {
  for (const [text] of Object.values(SPLITTING_CASES).flat()) {
    assert.equal(formatSplit(text.replace(/\r?\n/g, "\r\n")), formatSplit(text));
  }
});

Deno.test("each paragraph starts with a newpar comment, unless it is the only one", () => {
  const getComments = (text: string, mode?: SplitMode): string[] =>
    splitText(text, mode).map(({ comments }) => comments.join());
  const text = "It rained. We left.\r\n \r\nOwls hunt.\nMice hide.";
  assert.deepEqual(getComments(text), ["# newpar", "", "# newpar", ""]);
  assert.deepEqual(getComments("\n\nIt rained. We left.\n\n"), ["", ""]);
  assert.deepEqual(getComments(text, "lines"), ["", "", ""]);
});

Deno.test("an invalid argument is an error", () => {
  assert.throws(() => splitText("Go.", "line" as never), /"line".*lines/);
  assert.throws(() => splitText("Go.", { mode: "lines" } as never), /`mode` must be/);
  assert.throws(() => splitText(["Go."] as never), /`text` must be a string/);
});

Deno.test("a contraction or a possessive is a multiword token, and a closing quote is not", () => {
  const [{ multiwords, words }] = splitText("The twins' cat isn't 'ours'.");
  assert.deepEqual(multiwords, [
    { first: 2, last: 3, text: "twins'", misc: "_" },
    { first: 5, last: 6, text: "isn't", misc: "_" },
  ]);
  assert.deepEqual([words[5].start, words[5].end], [17, 20]);
});

Deno.test("lines are sentences, and words are split at spaces only", () => {
  assert.equal(formatSplit("It's wet. Go\n\nhome\r\n", "lines"), "It 's wet . Go ¶ home");
  assert.equal(formatSplit("It's  wet. Go\nhome", "words"), "It's wet. Go ¶ home");
});

Deno.test("the sample's sentences are split as they are labelled", async () => {
  const sample = parseConllu(await Deno.readTextFile("data/sample.conllu"));
  assert.ok(sample.length >= 150);
  for (const { text, words } of sample) {
    assert.equal(formatSplit(text), words.map((word) => word.text).join(" "));
  }
});

Deno.test("the offsets reproduce any text, and so do the forms with MISC", () => {
  fc.assert(
    fc.property(anyText, anyMode, (text, mode) => {
      const sentences = splitText(text, mode, 7);
      let previousEnd = 0;
      for (const word of sentences.flatMap(({ words }) => words)) {
        assertIsBlank(text.slice(previousEnd, word.start - 7));
        assert.ok(word.start - 7 >= previousEnd);
        assert.equal(text.slice(word.start - 7, previousEnd = word.end - 7), word.text);
        assert.notEqual(word.text, "");
      }
      assertIsBlank(text.slice(previousEnd));
      if (sentences.length > 0) assert.equal(reconstructText(sentences), text);
    }),
    { seed: 1, numRuns: 1000 },
  );
});

Deno.test("very long input loses nothing", () => {
  for (
    const unit of ["a", "(", "a.", "1,", "a-", "'s", "x@", "www.a(", "\uD83D", ") ", "[1] ", '" ']
  ) {
    const text = unit.repeat(5000);
    const joined = splitText(text).flatMap(({ words }) => words.map((word) => word.text)).join("");
    assert.equal(joined, text.replaceAll(" ", ""));
  }
  assert.equal(splitText("a".repeat(100_000))[0].words.length, 1);
  // Quadratic backtracking would take minutes here.
  assert.equal(splitText(`${".".repeat(500_000)}!`)[0].words.length, 1);
});

Deno.test("a sentence ends at the token limit, even inside a run, and has a comment", () => {
  assert.equal(splitText("word ".repeat(400)).length, 1);
  const sentences = splitText("word ".repeat(2 * MAX_SENTENCE_TOKENS + 5));
  assert.deepEqual(sentences.map(({ words }) => words.length), [1000, 1000, 5]);
  assert.equal(splitText("你好，".repeat(2000)).length, 4);
  assert.deepEqual(sentences[0].comments, ["# split = reached the limit of 1000 tokens"]);
});

Deno.test("a run of over 1,000 tokens stays one word", () => {
  for (const mode of ["text", "lines"] as const) {
    assert.equal(formatSplit(`See ${"a-".repeat(20_000)} now`, mode).split(" ").length, 3);
  }
  assert.equal(splitText("a-".repeat(500))[0].words.length, 1000);
});
