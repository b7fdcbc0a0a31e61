import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { downloadTable } from "../../src/display/tables/download_table.ts";
import {
  computeGitHash,
  type DownloadOptions,
  downloadTreebanks,
} from "../../src/treebanks/download.ts";
import { loadDataset } from "../../src/treebanks/load_dataset.ts";
import { readTreebanks } from "../../src/treebanks/read_treebanks.ts";
import { readManifest } from "../../src/treebanks/treebank_names.ts";
import {
  createResponse,
  type RawResponse,
  withLoopbackServer,
} from "../support/loopback_server.ts";
import { createConllu, withTempDirectory } from "../support/treebank_fixtures.ts";

const CONTENT = "1\tGo\tgo\tVERB\tVB\t_\t0\troot\t_\t_\n\n";
const FILE = "UD_English-One/en_one-ud-dev.conllu";
const OK = createResponse(CONTENT), NOT_FOUND = createResponse("", 404);
const hashText = (text: string): string => computeGitHash(new TextEncoder().encode(text));

/** Runs `test` with options that point at a loopback server and a temporary directory. */
function withMirror(
  respond: (path: string, requestCount: number) => RawResponse,
  test: (
    options: DownloadOptions & { folder: string; source: string },
    requests: string[],
  ) => Promise<void>,
): Promise<void> {
  return withTempDirectory({}, (folder) =>
    withLoopbackServer(respond, (source, requests) => {
      const treebanks = [
        { name: "One", licence: "CC BY-SA 4.0", sha1: { dev: hashText(CONTENT) } },
        { name: "Later", licence: "CC0", sha1: {} },
      ];
      const manifest = { ...readManifest(), source, treebanks };
      return test({ folder, source, manifest, retryDelay: 1 }, requests);
    }));
}

Deno.test("the checksum is git's blob hash", () => {
  assert.equal(hashText("hello\n"), "ce013625030ba8dba906f756967f9e9ca394464a");
});

Deno.test("a file is downloaded once, with its licence", () =>
  withMirror(() => OK, async (options, requests) => {
    assert.match(
      downloadTable(await downloadTreebanks(options)).text,
      /One +CC BY-SA 4\.0 +downloaded/,
    );
    assert.equal(readFileSync(`${options.folder}/${FILE}`, "utf8"), CONTENT);
    assert.deepEqual((await downloadTreebanks(options)).treebanks[0].files, { dev: "cached" });
    assert.deepEqual(requests, [
      "/UD_English-One/r2.16/en_one-ud-dev.conllu",
      "/UD_English-One/r2.16/LICENSE.txt",
    ]);
  }));

const TRANSIENT_FAILURES: [string, RawResponse, RegExp][] = [
  ["truncated", createResponse("1\tGo", 200, { "Content-Length": CONTENT.length }), /cut off/],
  ["corrupt", createResponse(CONTENT.replace("Go", "No")), /does not match its checksum/],
  ["503", createResponse("", 503), /status 503/],
  ["dropped", "", /no network connection.*--data DIRECTORY/],
];
for (const [kind, failure, message] of TRANSIENT_FAILURES) {
  Deno.test(`a ${kind} response is retried, and never written`, () =>
    withMirror((_, requestCount) => requestCount <= 4 ? failure : OK, async (options) => {
      await assert.rejects(downloadTreebanks(options), message);
      assert.deepEqual(readdirSync(options.folder), []);
      await downloadTreebanks(options);
      assert.equal(readFileSync(`${options.folder}/${FILE}`, "utf8"), CONTENT);
    }));
}

const PERMANENT_FAILURES: [string, RawResponse, RegExp][] = [
  ["404", NOT_FOUND, /the server has no such file/],
  ["403", createResponse("", 403), /status 403/],
  ["429 for an hour", createResponse("", 429, { "Retry-After": 3600 }), /retry after 3600 s/],
  [
    "429 until a date",
    createResponse("", 429, { "Retry-After": new Date(Date.now() + 7_200_000).toUTCString() }),
    /retry after \d{4} s/,
  ],
];
for (const [kind, failure, message] of PERMANENT_FAILURES) {
  Deno.test(`a response of ${kind} fails without a retry`, () =>
    withMirror(() => failure, async (options, requests) => {
      await assert.rejects(downloadTreebanks(options), message);
      assert.equal(requests.length, 1);
    }));
}

Deno.test("a rate limit gets more attempts, and the delay that Retry-After asks for", () =>
  withMirror(
    (_, count) => count > 5 ? OK : createResponse("", 429, count === 1 ? { "Retry-After": 1 } : {}),
    async (options) => {
      const events: string[] = [];
      const onProgress = (text: string): void => {
        if (!text.startsWith("Retrying")) return;
        if (events.push("retry") === 1) setTimeout(() => events.push("timer"), 900);
      };
      await downloadTreebanks({ ...options, onProgress });
      assert.deepEqual(events, ["retry", "timer", "retry", "retry", "retry", "retry"]);
    },
  ));

Deno.test("a server that does not respond times out", () =>
  withMirror(
    () => undefined,
    (options) =>
      assert.rejects(
        downloadTreebanks({ ...options, timeout: 30 }),
        /did not respond within 0.03 s/,
      ),
  ));

Deno.test("a TLS error is not reported as no network", () =>
  withMirror(() => OK, (options) =>
    assert.rejects(
      downloadTreebanks({ ...options, source: options.source.replace("http", "https") }),
      /: the TLS connection failed/,
    )));

Deno.test("a missing permission is not reported as no network", {
  permissions: { read: "inherit", write: "inherit", env: "inherit", net: false },
}, () =>
  withTempDirectory({}, (folder) =>
    assert.rejects(
      downloadTreebanks({ folder, source: "http://127.0.0.1:8000" }),
      /: permission is denied: .*--allow-net/,
    )));

Deno.test("a failed licence download is reported, and retried on the next run", () =>
  withMirror(
    (_, count) => count >= 2 && count <= 4 ? createResponse("", 500) : OK,
    async (options) => {
      assert.match(downloadTable(await downloadTreebanks(options)).text, /One lacks its licence/);
      assert.deepEqual((await downloadTreebanks(options)).warnings, []);
      assert.ok(existsSync(`${options.folder}/UD_English-One/LICENSE.txt`));
    },
  ));

Deno.test("a modified file is kept and reported, unless `force` is set", () =>
  withMirror(() => OK, async (options) => {
    await downloadTreebanks(options);
    writeFileSync(`${options.folder}/${FILE}`, "my edits");
    assert.match(downloadTable(await downloadTreebanks(options)).text, /differs.*--force/s);
    assert.equal(readFileSync(`${options.folder}/${FILE}`, "utf8"), "my edits");
    await downloadTreebanks({ ...options, force: true });
    assert.equal(readFileSync(`${options.folder}/${FILE}`, "utf8"), CONTENT);
  }));

Deno.test("another release gives the files that it has, if they are complete CoNLL-U", () =>
  withMirror((path) => {
    if (path.includes("r2.18")) return createResponse(CONTENT.trim());
    return path.endsWith("r2.17/en_later-ud-test.conllu") ? OK : NOT_FOUND;
  }, async (options) => {
    const { treebanks } = await downloadTreebanks({ ...options, release: "2.17" });
    assert.deepEqual(treebanks, [{ name: "Later", licence: "CC0", files: { test: "downloaded" } }]);
    await assert.rejects(
      downloadTreebanks({ ...options, release: "2.18" }),
      /not a complete CoNLL-U/,
    );
    assert.ok(!existsSync(`${options.folder}/UD_English-One`));
    await assert.rejects(
      downloadTreebanks({ ...options, release: "9.9", splits: ["dev"] }),
      /no dev file of English in release 9\.9/,
    );
    await assert.rejects(downloadTreebanks({ ...options, release: "new" }), /such as 2\.16/);
  }));

Deno.test("an early release's en-ud-* files are found", () =>
  withMirror(
    (path) => path === "/UD_English-EWT/r2.1/en-ud-dev.conllu" ? OK : NOT_FOUND,
    async (options) => {
      await downloadTreebanks({ ...options, manifest: undefined, release: "2.1", splits: ["dev"] });
      assert.deepEqual((await readTreebanks(options.folder)).treebanks.map((t) => t.name), ["EWT"]);
    },
  ));

Deno.test("any treebank is downloaded by name", () =>
  withMirror(() => OK, async (options, requests) => {
    const treebanks = ["welsh-ccg", "UD_Ancient_Greek-Perseus", "Wolof", "ug_udt", "Welsh-New"];
    await downloadTreebanks({ ...options, treebanks, splits: ["dev"] });
    await downloadTreebanks({
      ...options,
      treebanks: ["Klingon-X"],
      languageCode: "tlh",
      splits: ["dev"],
    });
    assert.deepEqual(requests.filter((path) => path.endsWith(".conllu")), [
      "/UD_Welsh-CCG/r2.16/cy_ccg-ud-dev.conllu",
      "/UD_Ancient_Greek-Perseus/r2.16/grc_perseus-ud-dev.conllu",
      "/UD_Wolof-WTB/r2.16/wo_wtb-ud-dev.conllu",
      "/UD_Uyghur-UDT/r2.16/ug_udt-ud-dev.conllu",
      "/UD_Welsh-New/r2.16/cy_new-ud-dev.conllu",
      "/UD_Klingon-X/r2.16/tlh_x-ud-dev.conllu",
    ]);
    await assert.rejects(
      downloadTreebanks({ ...options, treebanks: ["Welch-CCG"] }),
      /did you mean "Welsh-CCG"/,
    );
    await assert.rejects(
      downloadTreebanks({ ...options, split: "dev" } as never),
      /did you mean "splits"/,
    );
  }));

Deno.test("a train split in several parts is downloaded and read as one", () =>
  withMirror((path) => {
    const [, part] = /train-([ab])\./.exec(path) ?? [];
    return part ? createResponse(createConllu(`${part}/0/root`)) : NOT_FOUND;
  }, async (options) => {
    await downloadTreebanks({ ...options, treebanks: ["Russian-Taiga"], splits: ["train"] });
    const [{ name, sentences }] = (await readTreebanks(options.folder, "train")).treebanks;
    assert.deepEqual([name, sentences.map(({ text }) => text)], ["Russian-Taiga", ["a", "b"]]);
  }));

Deno.test("loadDataset downloads a treebank once, outside the English directory", () =>
  withMirror(() => OK, async ({ folder: root, source }, requests) => {
    for (const name of ["Welsh-CCG", "welsh"]) {
      const { treebanks } = await loadDataset(name, "test", { root, source });
      assert.deepEqual(treebanks.map(({ name }) => name), ["Welsh-CCG"]);
    }
    assert.equal(requests.length, 2);
    assert.deepEqual(readdirSync(`${root}/data`), ["ud-other"]);
    assert.equal((await loadDataset("sample")).name, "sample");
  }));
