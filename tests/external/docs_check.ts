/** Checks the manual's links, and runs its `ts` and `sh` examples unless they are marked "not run". */
import assert from "node:assert/strict";
import { cpSync, existsSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { chmod, writeFile } from "node:fs/promises";
import { basename, delimiter } from "node:path";
import process from "node:process";
import { pathToFileURL } from "node:url";
import { runCommand, withTempDirectory } from "../support/treebank_fixtures.ts";

interface Example {
  line: number;
  language: string;
  code: string;
}

const ROOT = process.cwd(), CONFIG = `${ROOT}/deno.json`;
const PAGES = ["README.md", ...readdirSync("docs").map((name) => `docs/${name}`)]
  .filter((path) => path.endsWith(".md") && existsSync(path));
/** An example that never exits, such as a server's, must fail and not hang. */
const TIMEOUT_SECONDS = "300";

function readExamples(page: string): Example[] {
  const text = readFileSync(page, "utf8");
  return [...text.matchAll(/(<!-- not run -->\s*)?^```(\w*)\n(.*?)^```$/gms)]
    .filter(([, skipped, language]) => !skipped && ["ts", "sh"].includes(language))
    .map(({ index, 2: language, 3: code }) => ({
      line: text.slice(0, index).split("\n").length,
      language,
      code: code.replaceAll('"dph-parser"', `"${pathToFileURL("mod.ts")}"`),
    }));
}

/** Runs `test` in a temporary mirror of the checkout, where examples can write files. */
function withCheckoutMirror(test: (directory: string) => Promise<void>): Promise<void> {
  const config = JSON.parse(readFileSync(CONFIG, "utf8"));
  const tasks = Object.entries<string>(config.tasks).map(([name, command]) => [
    name,
    command.replace(/^deno (run|test)/, `$& --config ${CONFIG}`)
      .replace("--allow-write=data", `--allow-write=${ROOT}/data`)
      // CI runs the whole suite as a step of its own.
      .replace(/ tests\/$/, " tests/formats/ptb_test.ts")
      .replace(/ (?=(?:src|tests|models)\/)/g, ` ${ROOT}/`),
  ]);
  const files = {
    "deno.json": JSON.stringify({ tasks: Object.fromEntries(tasks) }),
    ".bin/dph": `#!/bin/sh\nexec ${Object.fromEntries(tasks).dph} "$@"\n`,
  };
  return withTempDirectory(files, async (directory) => {
    await chmod(`${directory}/.bin/dph`, 0o755);
    cpSync("rules", `${directory}/rules`, { recursive: true });
    for (const name of ["data", "models", "tests"]) {
      symlinkSync(`${ROOT}/${name}`, `${directory}/${name}`);
    }
    await test(directory);
  });
}

for (const page of PAGES.filter((page) => readExamples(page).length > 0)) {
  Deno.test(`the examples of ${page} run`, (t) =>
    withCheckoutMirror(async (directory) => {
      const env = { PATH: `${directory}/.bin${delimiter}${process.env.PATH}` };
      for (const { line, language, code } of readExamples(page)) {
        await t.step(`line ${line}`, async () => {
          const file = `${directory}/.example.${language}`;
          await writeFile(file, code);
          const command = language === "ts"
            ? ["deno", "run", "-RWES", "--config", CONFIG, file]
            : ["bash", "-e", "-o", "pipefail", file];
          const { code: status, stderr } = await runCommand("env", [
            "-C",
            directory,
            "timeout",
            TIMEOUT_SECONDS,
            ...command,
          ], env);
          assert.equal(status, 0, stderr);
        });
      }
    }));
}

// One compiler run for all examples: it loads the library's types once.
Deno.test("the ts examples type-check", () => {
  const files = Object.fromEntries(
    PAGES.flatMap((page) =>
      readExamples(page).filter(({ language }) => language === "ts")
        .map(({ line, code }) => [`${basename(page, ".md")}_line_${line}.ts`, code])
    ),
  );
  return withTempDirectory(files, async (directory) => {
    const paths = Object.keys(files).map((name) => `${directory}/${name}`);
    const { code, stderr } = await runCommand("deno", ["check", "--config", CONFIG, ...paths]);
    assert.equal(code, 0, stderr);
  });
});

/** Returns a page's Markdown, or a notebook's Markdown cells, without fenced code. */
function readProse(path: string | URL): string {
  const content = readFileSync(path, "utf8");
  const markdown = String(path).endsWith(".ipynb")
    ? (JSON.parse(content).cells as { cell_type: string; source: string | string[] }[])
      .filter((cell) => cell.cell_type === "markdown")
      .map((cell) => [cell.source].flat().join("")).join("\n")
    : content;
  return markdown.replace(/^```.*?^```/gms, "");
}

/** Returns the anchor that GitHub gives each heading. */
function listAnchors(page: URL): string[] {
  return [...readProse(page).matchAll(/^#+ (.*)$/gm)].map(([, heading]) =>
    heading.toLowerCase().replace(/[^\p{L}\p{N} _-]/gu, "").replaceAll(" ", "-")
  );
}

function isBrokenLink(page: string, link: string): boolean {
  const target = new URL(link, pathToFileURL(page)), anchor = target.hash.slice(1);
  target.hash = "";
  return !existsSync(target) || (anchor !== "" && !listAnchors(target).includes(anchor));
}

Deno.test("relative links lead to files and headings that exist", () => {
  const notebooks = readdirSync("notebooks").filter((name) => name.endsWith(".ipynb"))
    .map((name) => `notebooks/${name}`);
  const brokenLinks = [...PAGES, "CHANGELOG.md", "models/README.md", ...notebooks].flatMap((page) =>
    [...readProse(page).replace(/`[^`\n]*`/g, "").matchAll(/\]\((?!https?:)([^)]+)\)/g)]
      .filter(([, link]) => isBrokenLink(page, link))
      .map(([, link]) => `${page}: ${link}`)
  );
  assert.deepEqual(brokenLinks, []);
});
