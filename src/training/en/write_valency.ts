/**
 * Rewrites rules/en/valency.csv from CoNLL-U files. Give it training data only:
 *
 *     deno task valency TRAIN.conllu…
 */
import process from "node:process";
import { parseConllu } from "../../formats/conllu.ts";
import { toCsv } from "../../formats/csv.ts";
import { readText, resolvePackagePath, writeFileAtomic } from "../../io/files.ts";
import { compileMorphology } from "../../morphology/compile_morphology.ts";
import { type ComplementCounts, countComplements } from "./complement_counts.ts";
import { deriveValencyRows } from "./valency_frames.ts";

const files = process.argv.slice(2);
if (files.length === 0) {
  console.error("usage: deno task valency TRAIN.conllu…");
  process.exit(1);
}

// The parser looks a word up by the lemma that this sheet gives it, so the input's is replaced.
const lemmaPath = resolvePackagePath("rules/en/lemmas.csv");
const setLemmas = compileMorphology({
  lemmas: { file: lemmaPath, text: await readText(lemmaPath) },
});
const counts: ComplementCounts = new Map();
for (const file of files) {
  for (const { words } of parseConllu(await readText(file), { file })) {
    setLemmas(words);
    countComplements(words, counts);
  }
}
const rows = deriveValencyRows(counts), outputPath = resolvePackagePath("rules/en/valency.csv");
await writeFileAtomic(outputPath, toCsv(rows, ["lemma", "tags", "entry", "count", "note"]));
console.error(`Wrote ${rows.length} rows to ${outputPath}`);
