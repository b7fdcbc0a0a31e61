/** The scorer against the official one, on treebanks that are perturbed in every way it measures. */
import assert from "node:assert/strict";
import * as fc from "fast-check";
import { formatScore } from "../../src/display/tables/cells.ts";
import { getSurfaceTokens } from "../../src/evaluation/metrics/align_words.ts";
import { METRIC_NAMES, METRICS, score } from "../../src/evaluation/metrics/score.ts";
import { readConllu } from "../../src/treebanks/read_conllu.ts";
import { createWord, type Sentence, type Word } from "../../src/syntax/sentence.ts";
import { runCommand, withTempDirectory } from "../support/treebank_fixtures.ts";

interface Token {
  text: string;
  words: Word[];
  endsSentence: boolean;
}

const randomNumbers = fc.sample(fc.noBias(fc.nat(999)), { seed: 1, numRuns: 100_003 });
let randomIndex = 0;
const occursWith = (percent: number): boolean =>
  randomNumbers[randomIndex++ % randomNumbers.length] < percent * 10;

/** Joins and splits tokens, and creates and removes multiword tokens. */
function retokenize(sentences: Sentence[]): Token[] {
  const result: Token[] = [];
  for (const sentence of sentences) {
    for (const { text, words } of getSurfaceTokens(sentence)) {
      const endsSentence = occursWith(words.at(-1) === sentence.words.at(-1) ? 85 : 1);
      const last = result.at(-1);
      const createToken = (text: string): Token => (
        { text, words: [{ ...words[0], text }], endsSentence: false }
      );
      const rate = words.length > 1 ? 20 : 2;
      if (last && occursWith(rate)) {
        last.text += text;
        last.words = occursWith(50) ? [...last.words, ...words] : createToken(last.text).words;
      } else if (/^[!-~]{2,}$/.test(text) && occursWith(rate)) {
        const halves = [text.slice(0, -1), text.slice(-1)].map(createToken);
        if (occursWith(50)) result.push(...halves);
        else result.push({ text, words: halves.flatMap((half) => half.words), endsSentence });
      } else if (words.map((word) => word.text).join("") === text && occursWith(30)) {
        result.push(...words.map((word) => ({ text: word.text, words: [word], endsSentence })));
      } else result.push({ text, words, endsSentence });
      result.at(-1)!.endsSentence = endsSentence;
    }
  }
  result.at(-1)!.endsSentence = true;
  return result;
}

/** CoNLL-U for the same text. Most arcs whose two words survive in one sentence are kept. */
function perturbTreebank(sentences: Sentence[]): string {
  const heads = new Map(sentences.flatMap(({ words }) => words.map((w) => [w, words[w.head - 1]])));
  let [text, pending] = ["", [] as Token[]];
  for (const token of retokenize(sentences)) {
    pending.push(token);
    if (!token.endsSentence) continue;
    const words = pending.flatMap((token) => token.words);
    const parents = words.map((word) => occursWith(10) ? -1 : words.indexOf(heads.get(word)!));
    const root = parents.indexOf(-1);
    let id = 0;
    for (const token of pending) {
      const range = `${id + 1}-${id + token.words.length}`;
      if (token.words.length > 1) text += `${range}\t${token.text}${"\t_".repeat(8)}\n`;
      for (const word of token.words) {
        const head = id === root ? 0 : (parents[id] < 0 ? root : parents[id]) + 1;
        const perturbColumn = (key: "lemma" | "upos" | "xpos") =>
          (occursWith(8) ? createWord(0, "") : word)[key];
        const feats = word.feats.split("|").filter(() => occursWith(90)).reverse().join("|") || "_";
        const relation = occursWith(8)
          ? "dep"
          : occursWith(50)
          ? word.deprel.split(":")[0]
          : word.deprel;
        const tags = [perturbColumn("lemma"), perturbColumn("upos"), perturbColumn("xpos"), feats];
        // Besides the basic arc, DEPS gets a second subtype of it, a path, or an extra edge.
        const edges = [
          `${head}:${occursWith(50) ? word.deps.split("|")[0].replace(/^.*?:/, "") : relation}`,
        ];
        if (occursWith(5)) edges.push(`${head}:${relation}:other`);
        if (occursWith(5)) edges.push(`${head}:conj:and>${relation}`);
        if (occursWith(5)) edges.push(`${root + 1}:dep`);
        text += [++id, word.text, ...tags, head, relation, edges.join("|"), "_\n"].join("\t");
      }
    }
    [text, pending] = [`${text}\n`, []];
  }
  return text;
}

// EWT and GUM have empty nodes, and ParTUT has multiword tokens that differ from their words, and no DEPS.
for (const name of ["EWT", "GUM", "ParTUT"]) {
  Deno.test(`every count and score equals udeval's on ${name} dev`, async () => {
    const original = `data/ud/UD_English-${name}/en_${name.toLowerCase()}-ud-dev.conllu`;
    await withTempDirectory(
      { "perturbed.conllu": perturbTreebank(await readConllu(original)) },
      async (directory) => {
        const perturbed = `${directory}/perturbed.conllu`;
        for (const files of [[original, perturbed], [perturbed, original]]) {
          const scores = score(await readConllu(files[0]), await readConllu(files[1]));
          const applicable = METRICS.filter((metric) =>
            name !== "ParTUT" || !/^eu?las$/.test(metric)
          );
          assert.ok(applicable.every((metric) => scores[metric] > 20 && scores[metric] < 99));
          const runUdeval = async (option: string): Promise<Record<string, string[]>> => {
            const { stdout, stderr, code } = await runCommand("udeval", [
              option,
              ...files,
            ]);
            assert.equal(code, 0, stderr);
            const rows = stdout.split("\n").map((line) =>
              line.split("|").map((cell) => cell.trim())
            );
            return Object.fromEntries(rows.map(([name, ...cells]) => [name, cells]));
          };
          const [counts, rates] = [await runUdeval("--counts"), await runUdeval("--verbose")];
          for (const metric of METRICS) {
            const [label, { correct, gold, system }] = [
              METRIC_NAMES[metric],
              scores.counts[metric],
            ];
            assert.deepEqual([correct, gold, system], counts[label].slice(0, 3).map(Number), label);
            assert.equal(formatScore(scores[metric]), rates[label][2], label);
          }
        }
      },
    );
  });
}
