/** Mutated CoNLL-U and Penn trees are refused with a location, or survive a round trip. */
import assert from "node:assert/strict";
import * as fc from "fast-check";
import { parseConllu, toConllu } from "../../src/formats/conllu.ts";
import { parsePtb, toPtb } from "../../src/formats/ptb.ts";
import { chunkConllu } from "../../src/text/stream_chunks.ts";
import { FUZZ_PARAMETERS, ignoreInputError, mutateText } from "./mutate_text.ts";

const CONLLU = `# newdoc id = a
# sent_id = 1
# text = Don't go!
# parse = full
1-2	Don't	_	_	_	_	_	_	_	_
1	Do	do	AUX	VB	Mood=Imp	3	aux	3:aux	Rule=do
2	n't	not	PART	RB	_	3	advmod	_	Note=x|Rule=negation
3	go	go	VERB	VB	_	0	root	_	SpaceAfter=No
3.1	go	_	_	_	_	_	_	3:conj	_
4	!	!	PUNCT	.	_	3	punct	_	SpacesAfter=\\n

1	é	_	_	_	_	_	_	_	OrigForm=e\\u0301
2	New York	_	_	_	_	_	_	_	_

`;
const TREES = `(ROOT (S (NP-SBJ (DT The) (NN owl)) (VP (VBD sat) (-NONE- *T*-1)) (. .)))
( (NP (-LRB- -LRB-)
      (NN a\\/b) (-RRB- -RRB-)) )`;

Deno.test("the CoNLL-U reader", async () => {
  const tokens = ["1-2", "2-1", "3.1", "5", "_", "\t", "# text =", "Rule=", "OrigForm=", "\\u"];
  let acceptedCount = 0;
  const property = fc.asyncProperty(mutateText(CONLLU, tokens), async (text) => {
    const sentences = ignoreInputError(() => parseConllu(text));
    const chunks = await Array.fromAsync(chunkConllu([text], { file: "a", size: 1 }));
    assert.deepEqual(
      ignoreInputError(() => chunks.flatMap((chunk) => parseConllu(chunk.text))),
      sentences,
    );
    if (!sentences) return;
    const written = toConllu(sentences);
    assert.equal(toConllu(parseConllu(written)), written);
    acceptedCount++;
  });
  await fc.assert(property, { ...FUZZ_PARAMETERS, numRuns: 5 * FUZZ_PARAMETERS.numRuns });
  assert.ok(acceptedCount > 0);
});

Deno.test("the Penn reader", () => {
  let acceptedCount = 0;
  const property = fc.property(
    mutateText(TREES, ["(", ")", "()", "(X", "(X y)", "-RSB-"]),
    (text) => {
      const written = ignoreInputError(() => parsePtb(text))?.map(toPtb);
      if (!written) return;
      assert.deepEqual(parsePtb(written.join("\n")).map(toPtb), written);
      acceptedCount++;
    },
  );
  fc.assert(property, { ...FUZZ_PARAMETERS, numRuns: 5 * FUZZ_PARAMETERS.numRuns });
  assert.ok(acceptedCount > 0);
});
