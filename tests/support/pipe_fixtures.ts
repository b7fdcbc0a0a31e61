import assert from "node:assert/strict";
import { loadModel } from "../../src/model/load_model.ts";
import type { ParserSetup } from "../../src/parser/analyser.ts";
import { createParseWorkers, type ParseWorkerPool } from "../../src/parser/parse_workers.ts";
import { Parser } from "../../src/parser/parser.ts";
import { SAMPLE } from "./parser_fixtures.ts";

/** Far more sentences than a pipe reads ahead, or parses while a worker starts. */
const MAX_READ_COUNT = 200_000;

/** Repeats the sample's sentences, one per document, and records how it is consumed. */
export class SampleSource {
  readCount = 0;
  isClosed = false;

  constructor(readonly isDone: () => boolean = () => false) {}

  *[Symbol.iterator](): Generator<string[][]> {
    try {
      while (!this.isDone()) {
        assert.ok(this.readCount < MAX_READ_COUNT, "the pipe did not stop reading");
        yield [SAMPLE[this.readCount++ % SAMPLE.length]];
      }
    } finally {
      this.isClosed = true;
    }
  }

  async *toAsync(): AsyncGenerator<string[][]> {
    yield* this;
  }
}

/**
 * @param setup The grammar and settings.
 * @param customPool A pool to use in place of the real parse workers.
 * @returns A parser with the `fast` model, and the worker pool that its pipes use.
 */
export async function createParserWithPool(
  setup: ParserSetup,
  customPool?: ParseWorkerPool,
): Promise<{ parser: Parser; pool: ParseWorkerPool }> {
  const model = await loadModel("models/fast.onnx", "wasm");
  const workers = createParseWorkers(model), pool = customPool ?? workers.createPool(setup);
  const components = {
    tagger: model.tagger,
    morphology(): void {},
    workers: { ...workers, createPool: () => pool },
  };
  return { parser: new Parser(components, setup), pool };
}
