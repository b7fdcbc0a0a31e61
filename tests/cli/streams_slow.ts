/** How `dph parse` handles pipes, signals and permissions. */
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { runCommand, withTempDirectory } from "../support/treebank_fixtures.ts";

/** No network, and no writing unless a test adds it. */
const PERMISSIONS = ["--allow-read", "--allow-env", "--allow-sys=cpus", "--deny-net"];
const ON_POSIX = { ignore: Deno.build.os === "windows" };
const TEXT = "The owl sat in the barn.\n";
const CONLLU = "1\tOwls\t_\t_\t_\t_\t_\t_\t_\t_\n2\thunt\t_\t_\t_\t_\t_\t_\t_\t_\n\n";

function buildCommand(args: string[], ...extraPermissions: string[]): [string, string[]] {
  const parse = ["src/cli/main.ts", "parse", "--profile", "fast", ...args];
  return [Deno.execPath(), ["run", ...PERMISSIONS, ...extraPermissions, ...parse]];
}

Deno.test("parsing needs no network, and CoNLL-U reads the same however it was saved", () => {
  const files = {
    "plain.conllu": CONLLU,
    "windows.CONLLU": `\uFEFF${CONLLU.replaceAll("\n", "\r\n")}`,
    "unended.conllu": CONLLU.trim(),
  };
  return withTempDirectory(files, async (directory) => {
    const paths = Object.keys(files).map((name) => `${directory}/${name}`);
    const { code, stdout, stderr } = await runCommand(
      ...buildCommand(["--format", "ptb", ...paths]),
    );
    assert.deepEqual([code, stderr], [0, ""]);
    assert.match(stdout, /^(\(ROOT .*Owls\).*hunt\)+\n)\1\1$/);
  });
});

Deno.test("a closed pipe ends the run quietly", () =>
  withTempDirectory({ long: TEXT.repeat(20_000) }, async (directory) => {
    const child = spawn(...buildCommand([`${directory}/long`]), {
      stdio: ["ignore", "pipe", "pipe"],
    });
    let stderr = "";
    child.stderr.on("data", (chunk) => stderr += chunk);
    child.stdout.once("data", () => child.stdout.destroy());
    const [code] = await once(child, "close");
    assert.deepEqual([code, stderr], [0, ""]);
  }));

for (const signal of ["SIGINT", "SIGTERM"] as const) {
  Deno.test(
    `${signal} leaves the output file unchanged, and no partial file`,
    ON_POSIX,
    () =>
      withTempDirectory({ out: "old" }, async (directory) => {
        const args = ["--input", "lines", "--n-best", "200", "-o", `${directory}/out`];
        const child = spawn(...buildCommand(args, `--allow-write=${directory}`), {
          stdio: ["pipe", 1, 2],
        });
        const closed = once(child, "close");
        // Its input stays open, so the run cannot finish by itself.
        child.stdin!.write(TEXT.repeat(2000));
        const isPartialFile = (name: string): boolean =>
          name !== "out" && statSync(`${directory}/${name}`).size > 0;
        while (
          child.exitCode === null && !readdirSync(directory).some(isPartialFile)
        ) await setTimeout(20);
        child.kill(signal);
        assert.notEqual((await closed)[0], 0);
        child.stdin!.destroy();
        assert.deepEqual([readdirSync(directory), readFileSync(`${directory}/out`, "utf8")], [[
          "out",
        ], "old"]);
      }),
  );
}
