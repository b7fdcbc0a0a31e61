import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { toPtb } from "../../src/formats/ptb.ts";
import type { ParsedSentence } from "../../src/syntax/analysis.ts";
import { assertConsistent } from "../support/analysis_invariants.ts";
import { createTaggedSentence, createTinyParser, formatArcs } from "../support/tiny_parser.ts";

function describeAnalysis(sentence: ParsedSentence): string[] {
  const { parse, score, constituency, clashes, gaps } = sentence;
  return [
    `${parse} ${score}`,
    formatArcs(sentence),
    constituency.children.map((tree) => toPtb(tree)).join(" "),
    ...clashes.map(({ rule, words, reason }) =>
      `clash ${rule}, words ${words.join(" ")}, ${reason}`
    ),
    ...gaps.map(({ openedBy, closedBy, filler, attached, relation, host }) => {
      const link = `${filler} ${attached ? "fills" : "stands for"} ${relation} of ${host}`;
      return `gap ${openedBy} to ${closedBy}, ${link}`;
    }),
  ];
}

const text = readFileSync(new URL("../cases/tiny_grammars.txt", import.meta.url), "utf8");

for (const section of text.split(/^# /m).slice(1)) {
  const [title, ...blocks] = section.trim().split(/\n\n+/).map((block) => block.split("\n"));
  Deno.test(title[0], () => {
    const sheets = blocks.filter(([first]) => first.startsWith("["));
    const parser = createTinyParser(
      Object.fromEntries(sheets.map(([name, ...rows]) => [name.slice(1, -1), rows.join("\n")])),
    );
    const sentences = blocks.slice(sheets.length);
    assert.ok(sentences.length > 0);
    for (const [line, ...expected] of sentences) {
      const sentence = parser.analyse(createTaggedSentence(line.slice(2)));
      assert.deepEqual([line, ...describeAnalysis(sentence)], [line, ...expected]);
      assertConsistent(sentence);
    }
  });
}
