/** Extreme and oversized input, in processes that are stopped at a limit on memory and on CPU time. */
import assert from "node:assert/strict";
import { appendFileSync } from "node:fs";
import { PROFILE_NAMES } from "../../src/parser/profiles.ts";
import { runCommand, withTempDirectory } from "../support/treebank_fixtures.ts";

const HEAP_MEGABYTES = 400;

function runWithLimits(
  cpuSeconds: number,
  script: string,
  ...args: string[]
): ReturnType<typeof runCommand> {
  const deno = ["run", `--v8-flags=--max-old-space-size=${HEAP_MEGABYTES}`, "-RES", script];
  return runCommand("prlimit", [`--cpu=${cpuSeconds}`, Deno.execPath(), ...deno, ...args]);
}

for (const profile of PROFILE_NAMES) {
  Deno.test(`${profile}: the extreme texts are parsed and written within the limits`, async () => {
    const { code, stderr } = await runWithLimits(90, "tests/support/write_extremes.ts", profile);
    assert.equal(code, 0, stderr);
  });
}

const createRows = (count: number, row: (i: number) => string): string =>
  Array.from({ length: count }, (_, i) => `${row(i)}\n`).join("");
const createRules = (count: number, rule: (i: number) => string): string =>
  `id,rule,relation\n${createRows(count, (i) => `mine${i},${rule(i)},dep`)}`;
const WIDE = `(${new Array(300).fill("NP").join("|")})`;

/** A file's name, its start, what is then repeated 100 times, the options before it, and the message. */
const OVERSIZED_FILES: [string, string, string, string[], RegExp][] = [
  ["line.txt", "Fine.\n", "a b ".repeat(250_000), ["--input", "lines"], /:2: .*1,000,000 char/],
  ["word.txt", "", "a".repeat(1e6), [], /:1: .*1,000,000 characters/],
  ["block.conllu", "", "# comment\n".repeat(100_000), [], /:1: .*10,000,000 characters/],
  ["rows.csv", "id,rule\n", "a\n".repeat(90_000), ["--rules"], /:200002: .*200,000 rows/],
  ["cell.csv", 'id,rule\n"', "a".repeat(1e6), ["--rules"], /20,000,000 characters/],
  ["prose.csv", "", "No header; here,\tor there.\n".repeat(5000), ["--layer"], /no header row/],
  ["many.csv", createRules(100_000, () => "NP -> NP^ NP"), "", ["--layer"], /5000 rules/],
  [
    "wide.csv",
    createRules(4000, () => `NP -> ${WIDE}^ ${WIDE}`),
    "",
    ["--layer"],
    /at most 500000 plain rules/,
  ],
  [
    "long.csv",
    createRules(1, () => `NP -> NP^ ${"NP|".repeat(1e6)}NP`),
    "",
    ["--layer"],
    /2000 char/,
  ],
  ["deep.csv", createRules(1, () => `NP -> NP^ ${"(".repeat(900)}NP`), "", ["--layer"], /nested/],
];

for (const [name, start, repeated, options, message] of OVERSIZED_FILES) {
  Deno.test(`an oversized ${name} is refused within the limits`, () =>
    withTempDirectory({ [name]: start }, async (directory) => {
      const file = `${directory}/${name}`;
      for (let i = 0; i < 100; i++) appendFileSync(file, repeated);
      const { code, stderr } = await runWithLimits(
        15,
        "src/cli/main.ts",
        "parse",
        ...options,
        file,
      );
      assert.equal(code, 1, stderr);
      assert.ok(stderr.startsWith(`dph: ${file}`), stderr);
      assert.match(stderr, message);
    }));
}

Deno.test("a grammar that allows every tree but no whole parse falls back within the limits", () => {
  const sheet = [
    "id,rule,relation\nroot,ROOT -> N^[+c0 +c1],\n",
    "left,N -> N^ N,dep\nright,N -> N N^,dep\n",
    createRows(40, (i) => `r${i},N[+f${i}] -> N^[-f${(i + 1) % 40}] N[-f${(i + 2) % 40}],dep`),
    "c0,N[+c0 -c1] -> N^ N,dep\nc1,N[+c1 -c0] -> N^ N,dep\n",
  ].join("");
  const files = { "rules.csv": sheet, "terminals.csv": "xpos,category\nNN,N\nNNS,N\nNNP,N" };
  return withTempDirectory(files, async (directory) => {
    const args = ["parse", "--rules", directory, "--text", "stone wall ".repeat(200)];
    const { code, stdout, stderr } = await runWithLimits(30, "src/cli/main.ts", ...args);
    assert.equal(code, 0, stderr);
    assert.match(stdout, /^# parse = fragments$/m);
  });
});
