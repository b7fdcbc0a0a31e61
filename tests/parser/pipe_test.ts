import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { load } from "../../src/parser/load.ts";
import { createParserWithPool, SampleSource } from "../support/pipe_fixtures.ts";
import type { Document } from "../../src/syntax/analysis.ts";
import { SAMPLE } from "../support/parser_fixtures.ts";

const parser = await load({ profile: "fast" });

Deno.test("pipe gives what parse gives, one document for each input, empty ones too", async () => {
  const inputs = ["Owls hunt. Mice hide.", "", " \n", [["Bats", "fly"], ["Go"]], [], "Stop!"];
  const piped = await Array.fromAsync(parser.pipe(inputs, { nBest: 2 }));
  const parsed = await Promise.all(inputs.map((input) => parser.parse(input, { nBest: 2 })));
  assert.equal(JSON.stringify(piped), JSON.stringify(parsed));
  assert.deepEqual(piped.map(({ sentences }) => sentences.length), [2, 0, 0, 2, 0, 1]);
  assert.deepEqual(await Array.fromAsync(parser.pipe([])), []);
});

Deno.test("a document that is larger than a job stays whole and in order", async () => {
  const large = Array.from({ length: 20 }, (_, i) => ["Go", `${i}`]);
  const options = { workers: 1, nBest: 1000 };
  const documents = await Array.fromAsync(parser.pipe(["Go.", large, "Stop."], options));
  assert.deepEqual(
    documents.map(({ sentences }) => sentences.map((sentence) => sentence.text)),
    [["Go."], large.map((words) => words.join(" ")), ["Stop."]],
  );
});

Deno.test("pipe reads on demand, in proportion to 1 / nBest, and closes its source", async () => {
  for (const isAsync of [false, true]) {
    const source = new SampleSource();
    const documents = parser.pipe(isAsync ? source.toAsync() : source, { workers: 1, nBest: 200 });
    assert.equal(source.readCount, 0);
    await documents.next();
    const { readCount } = source;
    assert.ok(readCount < 25, `read ${readCount} sentences before the first result`);
    await sleep(60);
    assert.equal(source.readCount, readCount);
    await documents.return(undefined);
    await sleep(0);
    assert.ok(source.isClosed);
  }
});

Deno.test("a source that waits for each result before its next input does not deadlock", async () => {
  const questions = ["Who is there?", "Is it you?", "Why not?"], answers: Document[] = [];
  let notifySource = (): void => {};
  async function* askQuestions(): AsyncGenerator<string> {
    for (const question of questions) {
      const answer = new Promise<void>((resolve) => notifySource = resolve);
      yield question;
      await answer;
    }
  }
  for await (const document of parser.pipe(askQuestions())) {
    answers.push(document);
    notifySource();
  }
  assert.deepEqual(answers.map(({ text }) => text), questions);
});

Deno.test("the consumer can stop while the source is blocked", async () => {
  async function* yieldThenBlock(): AsyncGenerator<string> {
    yield "Owls hunt.";
    await new Promise(() => {});
  }
  const documents = parser.pipe(yieldThenBlock());
  assert.equal((await documents.next()).value.text, "Owls hunt.");
  assert.ok((await documents.return(undefined)).done);
});

Deno.test("the documents before a failure are yielded first", async () => {
  async function* yieldThenFail(): AsyncGenerator<string> {
    yield "Owls hunt.";
    throw new Error("read failed");
  }
  const cases = [[yieldThenFail(), /read failed/], [["Owls hunt.", [[""]]], /is empty/]] as const;
  for (const [source, message] of cases) {
    const documents = parser.pipe(source);
    assert.equal((await documents.next()).value.text, "Owls hunt.");
    await assert.rejects(documents.next(), message);
  }
});

Deno.test("pipe refuses a single text and invalid options before it is iterated", () => {
  assert.throws(() => parser.pipe("Owls hunt."), /use `parse` for one text/);
  assert.throws(() => parser.pipe([], { worker: 2 } as never), /did you mean "workers"/);
  for (const workers of [0, 1.5, NaN]) {
    assert.throws(() => parser.pipe([], { workers }), /`workers` must be an integer of at least 1/);
  }
});

Deno.test("a small input starts no worker", async () => {
  const { parser: pooledParser, pool } = await createParserWithPool(parser.setup);
  pool.start = () => assert.fail("a worker was started");
  const documents = await Array.fromAsync(pooledParser.pipe([SAMPLE], { workers: 4 }));
  assert.equal(documents[0].sentences.length, SAMPLE.length);
});
