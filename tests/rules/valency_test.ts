import assert from "node:assert/strict";
import { parseConllu } from "../../src/formats/conllu.ts";
import {
  type ComplementCounts,
  countComplements,
} from "../../src/training/en/complement_counts.ts";
import { deriveValencyRows } from "../../src/training/en/valency_frames.ts";

/** Counts each sentence 30 times. A word is `lemma/UPOS/XPOS/head/relation`. */
function deriveEntries(sentences: string[]): Record<string, string> {
  const counts: ComplementCounts = new Map();
  for (const sentence of sentences) {
    const lines = sentence.split(" ").map((word, index) => {
      const [lemma, upos, xpos, head, deprel] = word.split("/");
      return [index + 1, lemma, lemma, upos, xpos, "_", head, deprel, "_", "_"].join("\t");
    });
    const [{ words }] = parseConllu(`${lines.join("\n")}\n\n`);
    for (let repeat = 0; repeat < 30; repeat++) countComplements(words, counts);
  }
  return Object.fromEntries(deriveValencyRows(counts).map(({ lemma, entry }) => [lemma, entry]));
}

const WE = "we/PRON/PRP/2/nsubj";

Deno.test("a verb that never has an object is intransitive, and one that always has needs it", () => {
  assert.deepEqual(
    deriveEntries([
      `${WE} doze/VERB/VBD/0/root`,
      `${WE} devour/VERB/VBD/0/root the/DET/DT/4/det pie/NOUN/NN/2/obj`,
      "it/PRON/PRP/3/nsubj:pass be/AUX/VBD/3/aux:pass devour/VERB/VBN/0/root",
    ]),
    {
      devour: "[+missing-object -frame]",
      doze: "[-transitive +active-only -frame]",
      pie: "[+countable]",
    },
  );
});

Deno.test("an infinitive gives subject control, or object control after an object", () => {
  const { hope, urge } = deriveEntries([
    `${WE} hope/VERB/VBP/0/root to/PART/TO/4/mark win/VERB/VB/2/xcomp`,
    `${WE} urge/VERB/VBP/0/root you/PRON/PRP/2/obj to/PART/TO/5/mark win/VERB/VB/2/xcomp`,
  ]);
  assert.match(hope, / \+subject-control\]$/);
  assert.match(urge, / \+object-control\]$/);
});

Deno.test("a verb in a relative clause with no object is no evidence, since it may have a gap", () => {
  const sentence = "pie/NOUN/NNS/0/root we/PRON/PRP/3/nsubj devour/VERB/VBD/1/acl:relcl";
  assert.deepEqual(deriveEntries([sentence]), {});
});
