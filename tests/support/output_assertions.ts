/** Invariants of the output for any text. */
import assert from "node:assert/strict";
import type { Document } from "../../src/syntax/analysis.ts";
import { type Sentence, stripRelationSubtype } from "../../src/syntax/sentence.ts";
import { assertConsistent } from "./analysis_invariants.ts";

// deno-lint-ignore no-control-regex
const SPACE = /[\s\x1c-\x1f\x85\p{Cf}]/gu;

/** Asserts that each sentence's arcs and brackets agree, and that the words cover `text`. */
export function assertWellFormed(text: string, { sentences }: Document): void {
  sentences.forEach(assertConsistent);
  const words = sentences.flatMap((sentence) => sentence.words);
  assert.ok(words.every((word) => text.slice(word.start, word.end) === word.text));
  assert.equal(words.map((word) => word.text).join("").replace(SPACE, ""), text.replace(SPACE, ""));
}

/** Lists the heads with two objects, or two subjects that are not `outer`, with the rules. */
export function findDuplicateArguments({ words }: Sentence): string[] {
  const ruleByKey = new Map<string, string>();
  return words.flatMap(({ head, deprel, rule }) => {
    const role = stripRelationSubtype(deprel).replace(/^[nc]subj$/, "subj");
    if ((role !== "subj" && role !== "obj") || deprel.endsWith(":outer")) return [];
    const key = `${role} of word ${head}`, previousRule = ruleByKey.get(key);
    ruleByKey.set(key, rule);
    return previousRule ? [`${key}: ${previousRule} and ${rule}`] : [];
  });
}
