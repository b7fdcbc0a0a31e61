import assert from "node:assert/strict";
import * as fc from "fast-check";
import { toPtb } from "../../src/formats/ptb.ts";
import { nltkLeafCounts } from "./nltk.ts";

Deno.test("NLTK finds one leaf a word, whatever the words hold", async () => {
  const unit = fc.constantFrom(..."a()[]{}\\ \t\n\u001c\u0085\u00a0\u2028\u3000😀");
  const word = fc.string({ unit, maxLength: 4 });
  const sentences = fc.sample(fc.array(word, { minLength: 1 }), { seed: 1, numRuns: 300 });
  const trees = sentences.map((words) =>
    toPtb({ label: "ROOT", children: words.map((word) => ({ label: "NN", word, children: [] })) })
  );
  assert.deepEqual(await nltkLeafCounts(trees), sentences.map((words) => words.length));
});
