import { readFileSync } from "node:fs";
import { parseConllu } from "../../src/formats/conllu.ts";
import { resolvePackagePath } from "../../src/io/files.ts";
import { getWordForms } from "../../src/parser/inputs.ts";
import type { Sentence } from "../../src/syntax/sentence.ts";

/** The sentences of the sample, with their reference annotation. */
export const ANNOTATED_SAMPLE: Sentence[] = parseConllu(
  readFileSync(resolvePackagePath("data/sample.conllu"), "utf8"),
);

/** The word forms of each sentence of the sample. */
export const SAMPLE: string[][] = getWordForms(ANNOTATED_SAMPLE);

/**
 * @param sentences Sentences.
 * @returns Each as JSON, which includes a parsed sentence's trees.
 */
export function toJsonLines(sentences: readonly Sentence[]): string[] {
  return sentences.map((sentence) => JSON.stringify(sentence));
}
