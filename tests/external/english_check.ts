/**
 * What the English grammar accepts and rejects, on the suites in ../shared and on the EWT and GUM
 * dev sets. Each check prints its figures, or says that it is skipped if its data is missing.
 */
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import fc from "fast-check";
import { load, type Parser, type Sentence, type Word } from "../../mod.ts";
import { readText, resolvePackagePath } from "../../src/io/files.ts";
import { readConllu } from "../../src/treebanks/read_conllu.ts";
import { parseTsv, runCaseTable } from "../rules/case_table.ts";

const DEV_PATHS = [
  "data/ud/UD_English-EWT/en_ewt-ud-dev.conllu",
  "data/ud/UD_English-GUM/en_gum-ud-dev.conllu",
];
const parser = await load();

/** Registers a test that gets the absolute `paths`, and is skipped if one does not exist. */
function testWithFiles(
  name: string,
  relativePaths: string[],
  run: (paths: string[]) => Promise<void>,
): void {
  const paths = relativePaths.map(resolvePackagePath);
  const missingPath = relativePaths.find((_, index) => !existsSync(paths[index]));
  const title = missingPath ? `${name} (skipped: ${missingPath} does not exist)` : name;
  Deno.test(title, { ignore: missingPath !== undefined }, () => run(paths));
}

/** Prints a figure, and asserts that it is from `min` to `max`. */
function assertInRange(name: string, value: number, { min = 0, max = 100 }): void {
  console.log(`${name}: ${Number(value.toPrecision(3))}`);
  assert.ok(value >= min && value <= max, `${name} is ${value}: expected ${min} to ${max}`);
}

function getPercentage(flags: readonly boolean[]): number {
  return 100 * flags.filter(Boolean).length / flags.length;
}

/** Whether each sentence is `full`. A sentence is a line of text or a list of words. */
async function checkFull(
  input: string[] | string[][],
  subject: Parser = parser,
): Promise<boolean[]> {
  const { sentences } = typeof input[0] === "string"
    ? await subject.parse(input.join("\n"), { input: "lines" })
    : await subject.parse(input as string[][]);
  assert.equal(sentences.length, input.length);
  return sentences.map(({ parse }) => parse === "full");
}

/** The words of the dev sentences that satisfy `predicate`. */
async function readDevWords(
  paths: string[],
  predicate: (sentence: Sentence) => boolean,
): Promise<string[][]> {
  const sentences = (await Promise.all(paths.map(readConllu))).flat();
  return sentences.filter(predicate).map(({ words }) => words.map(({ text }) => text));
}

for (const [name, min] of [["hard", 29], ["constructions", 18]] as const) {
  testWithFiles(`the cases of ${name}.tsv`, [`../shared/cases/${name}.tsv`], async ([path]) => {
    const results = await runCaseTable(parser, await readText(path));
    const failed = results.filter(({ passed }) => !passed);
    for (const { name, detail } of failed) console.log(`Failed: ${name} ${detail}`);
    assertInRange("passed cases", results.length - failed.length, { min });
  });
}

for (const [name, min, minGood] of [["agreement", 90, 95], ["all", 58, 90]] as const) {
  const file = `blimp-${name}.tsv`;
  testWithFiles(`the minimal pairs of ${file}`, [`../shared/data/${file}`], async ([path]) => {
    const pairs = parseTsv(await readText(path), ["good", "bad"]);
    const isGoodFull = await checkFull(pairs.map(({ good }) => good));
    const isBadFull = await checkFull(pairs.map(({ bad }) => bad));
    const isOnlyGoodFull = isGoodFull.map((isFull, index) => isFull && !isBadFull[index]);
    assertInRange("only the good sentence is full, %", getPercentage(isOnlyGoodFull), { min });
    assertInRange("good sentences that are full, %", getPercentage(isGoodFull), { min: minGood });
  });
}

testWithFiles("acceptability in CoLA", ["../shared/data/cola-train.tsv"], async ([path]) => {
  const rows = parseTsv(await readText(path), ["acceptable", "sentence"]);
  const isFull = await checkFull(rows.map(({ sentence }) => sentence));
  const countRows = (acceptable: string, full: boolean): number =>
    rows.filter((row, index) => row.acceptable === acceptable && isFull[index] === full).length;
  const [tp, fn] = [countRows("1", true), countRows("1", false)];
  const [fp, tn] = [countRows("0", true), countRows("0", false)];
  const correlation = (tp * tn - fp * fn) /
    Math.sqrt((tp + fp) * (tp + fn) * (tn + fp) * (tn + fn));
  assertInRange("Matthews correlation", correlation, { min: 0.39 });
});

testWithFiles("real and shuffled sentences of 8 to 20 words", DEV_PATHS, async (paths) => {
  const real = await readDevWords(paths, ({ words }) => words.length >= 8 && words.length <= 20);
  // A shuffled sentence takes several passes to parse, so a third of them is used.
  const shuffled = real.filter((_, index) => index % 3 === 0).map((words, seed) =>
    fc.sample(fc.shuffledSubarray(words, { minLength: words.length }), { seed, numRuns: 1 })[0]
  );
  assertInRange("real, % full", getPercentage(await checkFull(real)), { min: 83 });
  assertInRange("shuffled, % full", getPercentage(await checkFull(shuffled)), { max: 10 });
});

const ABLATIONS: [group: string, max: number, marksGroup: (word: Word) => boolean][] = [
  ["relative", 30, ({ deprel }) => deprel === "acl:relcl"],
  ["control", 40, ({ deprel, upos }) => deprel === "xcomp" && upos === "VERB"],
];
for (const [group, max, marksGroup] of ABLATIONS) {
  testWithFiles(`no other rules replace the group ${group}`, DEV_PATHS, async (paths) => {
    const sentences = await readDevWords(paths, ({ words }) => words.some(marksGroup));
    const isFull = await checkFull(sentences, parser.with({ without: [group] }));
    assertInRange("still full, %", getPercentage(isFull), { max });
  });
}
