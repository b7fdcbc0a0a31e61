import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { chmodSync, lstatSync, readdirSync, readFileSync, statSync } from "node:fs";
import { readText, writeFileAtomic } from "../../src/io/files.ts";
import { runCommand, withTempDirectory } from "../support/treebank_fixtures.ts";

const ON_POSIX = { ignore: Deno.build.os === "windows" };

Deno.test("characters that span two chunks are read whole, and a BOM is dropped", () => {
  const text = "é😀€\n".repeat(30_000);
  return withTempDirectory(
    { a: `\uFEFF${text}` },
    async (directory) => assert.equal(await readText(`${directory}/a`), text),
  );
});

Deno.test("text that is not UTF-8 is refused with its line", async () => {
  const latin1 = Buffer.from("café au lait\n", "latin1");
  const files: [Uint8Array[], number][] = [
    [[latin1], 1],
    [[Buffer.from("one\r\ntwo \uFFFD\r\n"), latin1], 3],
    [[Buffer.from("one\rtwo\r"), latin1], 3],
    [[Buffer.from("é😀€\n".repeat(30_000)), latin1], 30_001],
    [[Buffer.from("\uFEFFone\ntwo\n", "utf16le")], 1],
    [[Buffer.from("one\n😀").subarray(0, -1)], 2],
  ];
  for (const [parts, line] of files) {
    await withTempDirectory(
      { a: Buffer.concat(parts) },
      (directory) =>
        assert.rejects(readText(`${directory}/a`), {
          message: `${directory}/a:${line}: the text is not UTF-8: save the file as UTF-8`,
        }),
    );
  }
});

Deno.test("a file that cannot be read or written is named, with the cause", () =>
  withTempDirectory({ a: "four" }, async (directory) => {
    await assert.rejects(readText(`${directory}/b`), /b: cannot read it: there is no such file/);
    await assert.rejects(readText(directory), /cannot read it: it is a directory/);
    await assert.rejects(
      readText(`${directory}/a`, 3),
      /a: the file is longer than the limit of 3 /,
    );
    await assert.rejects(writeFileAtomic(directory, ""), /cannot write it: it is a directory/);
    await assert.rejects(
      writeFileAtomic(`${directory}/a/b`, ""),
      /a\/b: cannot write it: .* not a directory/,
    );
  }));

Deno.test("a failing source leaves the old file unchanged, and no partial file", () =>
  withTempDirectory({ a: "old" }, async (directory) => {
    async function* yieldThenFail(): AsyncGenerator<string> {
      yield "new";
      throw new Error("source failed");
    }
    await assert.rejects(writeFileAtomic(`${directory}/a`, yieldThenFail()), /source failed/);
    await assert.rejects(writeFileAtomic(`${directory}/b`, yieldThenFail()), /source failed/);
    assert.deepEqual([readdirSync(directory), readFileSync(`${directory}/a`, "utf8")], [
      ["a"],
      "old",
    ]);
  }));

Deno.test("of two concurrent writes, one is kept whole", () =>
  withTempDirectory({}, async (directory) => {
    const texts = ["a".repeat(100_000), "b".repeat(10)];
    await Promise.all(texts.map((text) => writeFileAtomic(`${directory}/new/a`, text)));
    assert.ok(texts.includes(readFileSync(`${directory}/new/a`, "utf8")));
  }));

Deno.test(
  "a link stays a link, and a private file stays private",
  ON_POSIX,
  () =>
    withTempDirectory({ a: "old" }, async (directory) => {
      chmodSync(`${directory}/a`, 0o600);
      await Deno.symlink("a", `${directory}/link`);
      await writeFileAtomic(`${directory}/link`, "new");
      assert.ok(lstatSync(`${directory}/link`).isSymbolicLink());
      assert.equal(readFileSync(`${directory}/a`, "utf8"), "new");
      assert.equal(statSync(`${directory}/a`).mode & 0o777, 0o600);
    }),
);

Deno.test(
  "a named pipe is written to, not replaced",
  ON_POSIX,
  () =>
    withTempDirectory({}, async (directory) => {
      await runCommand("mkfifo", [`${directory}/pipe`]);
      const [read] = await Promise.all([
        runCommand("cat", [`${directory}/pipe`]),
        writeFileAtomic(`${directory}/pipe`, "new"),
      ]);
      assert.equal(read.stdout, "new");
      assert.ok(lstatSync(`${directory}/pipe`).isFIFO());
    }),
);
