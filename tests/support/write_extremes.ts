/** Parses every extreme text with a profile, checks the result, and writes it in every format. */
import assert from "node:assert/strict";
import { OUTPUT_FORMATS } from "../../src/cli/output_formats.ts";
import { parseConllu } from "../../src/formats/conllu.ts";
import { parsePtb } from "../../src/formats/ptb.ts";
import { load } from "../../src/parser/load.ts";
import type { ProfileName } from "../../src/parser/profiles.ts";
import type { Sentence } from "../../src/syntax/sentence.ts";
import { getLeaves } from "../../src/syntax/tree.ts";
import { EXTREME_TEXTS } from "./extreme_texts.ts";
import { assertWellFormed } from "./output_assertions.ts";

const countWords = (sentences: Sentence[]): number => sentences.flatMap((s) => s.words).length;

/** Counts the words of an output, for the formats that can be read back. */
const OUTPUT_WORD_COUNTERS: Record<string, (output: string) => number> = {
  conllu: (output) => countWords(parseConllu(output)),
  ptb: (output) => parsePtb(output).flatMap(getLeaves).length,
  json: (output) => countWords(JSON.parse(output).sentences),
};

/** @param profile The profile to parse with. */
export async function writeExtremes(profile: ProfileName): Promise<void> {
  const parser = await load({ profile });
  for (const [name, text] of Object.entries(EXTREME_TEXTS)) {
    const document = await parser.parse(text), wordCount = countWords(document.sentences);
    assertWellFormed(text, document);
    for (const [format, formatDocuments] of Object.entries(OUTPUT_FORMATS)) {
      const output = (await Array.fromAsync(formatDocuments(ReadableStream.from([document])))).join(
        "",
      );
      const count = OUTPUT_WORD_COUNTERS[format]?.(output);
      assert.ok(
        count === undefined ? output.length >= wordCount : count === wordCount,
        `${name}: ${format}`,
      );
    }
  }
}

if (import.meta.main) await writeExtremes(Deno.args[0] as ProfileName);
