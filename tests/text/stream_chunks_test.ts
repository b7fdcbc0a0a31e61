import assert from "node:assert/strict";
import * as fc from "fast-check";
import { parseConllu, toConllu } from "../../src/formats/conllu.ts";
import { type SplitMode, splitText } from "../../src/text/split_text.ts";
import {
  chunkConllu,
  MAX_LINE_LENGTH,
  splitStream,
  type StreamChunk,
} from "../../src/text/stream_chunks.ts";
import { anyMode, anyText } from "./text_arbitraries.ts";

const anySize = fc.integer({ min: 1, max: 60 });

function* sliceText(text: string, partLength = 5000): Generator<string> {
  for (let start = 0; start < text.length; start += partLength) {
    yield text.slice(start, start + partLength);
  }
}

/** Asserts that the stream gives the sentences of the whole text, and returns its chunks. */
async function assertStreamMatches(
  text: string,
  mode: SplitMode,
  size: number,
  partLength?: number,
): Promise<StreamChunk[]> {
  const source = sliceText(text, partLength);
  const chunks = await Array.fromAsync(splitStream(source, mode, { file: "in.txt", size }));
  assert.equal(chunks.map((chunk) => chunk.text).join(""), text);
  assert.deepEqual(chunks.flatMap(({ sentences }) => sentences), splitText(text, mode));
  return chunks;
}

Deno.test("splitting a stream equals splitting the whole text, for any chunk size", async () => {
  const anyLongText = fc.array(anyText, { minLength: 6, maxLength: 10 }).map((t) => t.join(" "));
  let cutCount = 0;
  await fc.assert(
    fc.asyncProperty(anyLongText, anyMode, anySize, anySize, async (text, mode, size, length) => {
      const chunks = await assertStreamMatches(text, mode, size * 6, length);
      cutCount += chunks.length - 1;
      for (const { line, offset } of chunks) {
        assert.equal(line, text.slice(0, offset).split(/\r\n?|\n/).length);
      }
    }),
    { seed: 2, numRuns: 100 },
  );
  assert.ok(cutCount > 200);
});

Deno.test("wrapped, unpunctuated prose splits the same in a stream", async () => {
  const sample = parseConllu(await Deno.readTextFile("data/sample.conllu"));
  const prose = sample.map(({ text }, index) => index % 3 ? text : text.slice(0, -1)).join(" ");
  const text = `Title\n\n${prose.replace(/(.{20,70}) /g, "$1\n")}`;
  for (const size of [1, 333]) {
    assert.ok((await assertStreamMatches(text, "text", size)).length > 20);
  }
});

Deno.test("chunks stay small with no line break, no capital or no period", async () => {
  for (const unit of ["The river flooded. ", "it rained. ", "rain and ", '"Why?" Ann asked ']) {
    const chunks = await assertStreamMatches(unit.repeat(45_000 / unit.length), "text", 2000);
    // The first chunk waits for a paragraph break, to decide on its `# newpar`.
    assert.ok(chunks[0].text.length <= 32_000, unit);
    assert.ok(chunks.slice(1).every((chunk) => chunk.text.length <= 8000), unit);
  }
});

Deno.test("a line over the limit is an error with its file and line", async () => {
  const text = `One.\n\nTwo.\n\n${"x".repeat(MAX_LINE_LENGTH + 1)}`;
  await assert.rejects(
    assertStreamMatches(text, "lines", 1000),
    /in.txt:5: the line is longer than .* 1,000,000/,
  );
  await assert.rejects(assertStreamMatches(text, "text", 1000), /in.txt:5: the sentence is longer/);
});

Deno.test("reading CoNLL-U in chunks equals reading it whole", () => {
  const anySeparator = fc.constantFrom("\n\n", "\n\n\n", "\n \n", "\n\n# newdoc\n\n");
  const anyLineBreak = fc.constantFrom("\n", "\r\n", "\r");
  return fc.assert(
    fc.asyncProperty(anyText, anySeparator, anyLineBreak, anySize, async (raw, gap, end, size) => {
      const text = toConllu(splitText(raw)).trimEnd().replaceAll("\n\n", gap).replaceAll("\n", end);
      const chunks = await Array.fromAsync(
        chunkConllu(sliceText(text, size), { file: "in", size: size * 5 }),
      );
      assert.deepEqual(chunks.flatMap((chunk) => parseConllu(chunk.text)), parseConllu(text));
    }),
    { seed: 3, numRuns: 100 },
  );
});

Deno.test("an error in a later chunk is reported at its line in the file", async () => {
  const text = toConllu(splitText("Go.\n".repeat(20), "lines")) + "1\tbad\n";
  const last = (await Array.fromAsync(chunkConllu([text], { file: "in", size: 200 }))).at(-1)!;
  assert.ok(last.line > 1);
  assert.throws(
    () => parseConllu(last.text, { file: "in", line: last.line }),
    /in:101: expected 10/,
  );
});
