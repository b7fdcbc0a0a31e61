import assert from "node:assert/strict";
import { conlluSystem } from "../../src/evaluation/conllu_system.ts";
import { evaluate, type SystemResults } from "../../src/evaluation/evaluate.ts";
import { readTreebanks } from "../../src/treebanks/read_treebanks.ts";
import { createConllu, withTempDirectory } from "../support/treebank_fixtures.ts";

const OWLS = "Owls/2/nsubj hunt/0/root at/4/case night/2/obl";
const MISPARSED_OWLS = "Owls/2/nsubj hunt/0/root at/2/prep night/3/pobj";
const GO = "Go/0/root";
const GOLD = createConllu(OWLS, GO);
const removeIds = (conllu: string): string => conllu.replace(/# sent_id.*\n/g, "");

/** Scores the directory `system`, which contains `files`, against `gold`. */
async function scoreDirectory(files: Record<string, string>, gold = GOLD): Promise<SystemResults> {
  const entries = Object.entries(files).map(([name, content]) => [`system/${name}`, content]);
  let results: SystemResults;
  await withTempDirectory(
    { "gold.conllu": gold, ...Object.fromEntries(entries) },
    async (directory) => {
      const dataset = await readTreebanks(`${directory}/gold.conllu`);
      [results] = (await evaluate(dataset, [await conlluSystem(`${directory}/system`)])).systems;
    },
  );
  return results!;
}

Deno.test("sentences are matched by their words in any order, or by the whole text", async () => {
  const getLas = async (files: Record<string, string>) =>
    (await scoreDirectory(files)).total.scores.las;
  assert.equal(await getLas({ "a.conllu": createConllu(GO, MISPARSED_OWLS) }), 60);
  assert.equal(await getLas({ "a.conllu": createConllu(GO), "b.conllu": createConllu(OWLS) }), 100);
  const resplit = createConllu("Owls/2/nsubj hunt/0/root", "at/2/case night/0/root", GO);
  assert.equal(await getLas({ "a.conllu": resplit }), 80);
});

Deno.test("of n-best output, the first analysis is scored", async () => {
  const ranked = [OWLS, MISPARSED_OWLS].map((items, i) =>
    `# rank = ${i + 1}\n${createConllu(items)}`
  );
  const { total } = await scoreDirectory({ "a.conllu": ranked.join("") + createConllu(GO) });
  assert.equal(total.scores.las, 100);
});

Deno.test("two different analyses of one sentence are an error", () =>
  assert.rejects(
    scoreDirectory({ "a.conllu": removeIds(createConllu(OWLS, MISPARSED_OWLS, GO)) }),
    /a\.conllu: found 2 analyses of "Owls hunt at night" that differ/,
  ));

Deno.test("a sentence that the treebank repeats takes its analyses in order", async () => {
  const predictions = removeIds(createConllu(GO, OWLS, MISPARSED_OWLS));
  const { total } = await scoreDirectory(
    { "a.conllu": predictions },
    createConllu(OWLS, MISPARSED_OWLS, GO),
  );
  assert.equal(total.scores.las, 100);
});

Deno.test("a directory that also holds the gold data is an error that names the files", async () => {
  const predictions = createConllu(MISPARSED_OWLS, GO);
  await assert.rejects(
    scoreDirectory({ "copy.conllu": GOLD, "parsed.conllu": predictions }),
    /contains the gold data .*copy\.conllu beside .*parsed\.conllu/,
  );
  await assert.rejects(
    scoreDirectory({ "copy.conllu": removeIds(GOLD), "parsed.conllu": predictions }),
    /copy\.conllu and .*parsed\.conllu both hold analyses of gold/,
  );
});

Deno.test("each file that is not scored is named", async () => {
  const files = {
    "a.conllu": removeIds(GOLD),
    "b.conllu": createConllu("Stay/0/root"),
    "c.conll": "",
  };
  const { notes } = await scoreDirectory(files);
  assert.match(
    notes.join("\n"),
    /^c\.conll is left out.*\n.*b\.conllu is left out: it matches no treebank\.$/,
  );
});
