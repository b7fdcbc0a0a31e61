/**
 * Adds to rules/en/lemmas.csv the words of the given CoNLL-U files whose lemma its base rows predict
 * incorrectly. The rows that an earlier run generated are replaced. Pass train files only:
 *
 *     deno task lemmas TRAIN.conllu…
 */
import process from "node:process";
import { parseConllu } from "../../src/formats/conllu.ts";
import { parseCsv, toCsv } from "../../src/formats/csv.ts";
import { readText, resolvePackagePath, writeFileAtomic } from "../../src/io/files.ts";
import { compileMorphology } from "../../src/morphology/compile_morphology.ts";
import { parseLemmaSheet } from "../../src/morphology/morphology_sheets.ts";
import { toWordKey } from "../../src/syntax/word_key.ts";

const GENERATED_ROW_NOTE = "From the treebanks";
const INFLECTED_TAG_PATTERN = /^(?:NNS|VB[DGNZ]|JJ[RS]|RB[RS])$/;

const files = process.argv.slice(2);
if (files.length === 0) {
  console.error("usage: deno task lemmas TRAIN.conllu…");
  process.exit(1);
}
const file = resolvePackagePath("rules/en/lemmas.csv");
const baseRows = parseCsv(await readText(file), file, ["xpos", "form", "lemma"])
  .map(({ cells }) => cells).filter(({ note }) => note !== GENERATED_ROW_NOTE);
const sheet = { file, text: toCsv(baseRows) };
const lemmatize = compileMorphology({ lemmas: sheet });
const baseEntries = parseLemmaSheet(sheet);

/** For each tag and form, the number of correct predictions and the count of each gold lemma. */
const counts = new Map<string, { correctCount: number; lemmas: Map<string, number> }>();
/** The uninflected forms, each prefixed with the first letter of its tag. */
const uninflectedForms = new Set<string>();
for (const path of files) {
  for (const { words } of parseConllu(await readText(path), { file: path })) {
    const predictions = words.map((word) => ({ ...word }));
    lemmatize(predictions);
    words.forEach(({ text, xpos, upos, lemma, feats }, i) => {
      const form = toWordKey(text);
      if (!/^[a-z][a-z.'-]+$/.test(form) || upos === "X" || /Typo|Style/.test(feats)) return;
      if (!INFLECTED_TAG_PATTERN.test(xpos)) uninflectedForms.add(`${xpos[0]} ${form}`);
      const count = counts.get(`${xpos} ${form}`) ?? { correctCount: 0, lemmas: new Map() };
      counts.set(`${xpos} ${form}`, count);
      if (predictions[i].lemma === lemma) count.correctCount++;
      count.lemmas.set(lemma, (count.lemmas.get(lemma) ?? 0) + 1);
    });
  }
}

const exceptions = [...counts.keys()].sort().flatMap((key) => {
  const [xpos, form] = key.split(" ");
  const { correctCount, lemmas } = counts.get(key)!;
  const [lemma, count] = [...lemmas].sort((a, b) => b[1] - a[1])[0];
  const differsOnlyInCase = lemma.toLowerCase() === form;
  // Treebanks have annotation errors, so one occurrence suffices only for an attested stem.
  const isAttestedStem = INFLECTED_TAG_PATTERN.test(xpos) &&
    uninflectedForms.has(`${xpos[0]} ${lemma}`);
  if (count - correctCount < (isAttestedStem ? 1 : 2) || lemma === "_") return [];
  // Names and acronyms keep their original capitalization.
  if (differsOnlyInCase && (xpos === "NNP" || (xpos[0] === "N" && lemma === form))) return [];
  if (baseEntries.some((row) => row.forms.includes(form) && row.xpos.includes(xpos))) return [];
  return [{ xpos, form, lemma, note: GENERATED_ROW_NOTE }];
});
await writeFileAtomic(file, toCsv([...baseRows, ...exceptions]));
console.error(`${file}: ${baseRows.length} base rows and ${exceptions.length} exceptions`);
