import assert from "node:assert/strict";
import process from "node:process";
import { SUBSHELL_PREFIX } from "../bench/processes.ts";
import { runCommand } from "../support/treebank_fixtures.ts";

/** Reports the peak resident memory in MB of a library program that is given no V8 flags. */
async function measurePeakMemory(program: string): Promise<number> {
  const script = `
    import { load } from "./src/parser/load.ts";
    import { SAMPLE } from "./tests/support/parser_fixtures.ts";
    ${program}
    console.log(String(process.resourceUsage().maxRSS / 1024));`;
  const [shell, ...args] = [...SUBSHELL_PREFIX, process.execPath, "eval", script];
  const { code, stdout, stderr } = await runCommand(shell, args);
  assert.equal(code, 0, stderr);
  return Number(stdout);
}

Deno.test("loading a parser many times stays under 400 MB", async () => {
  const peak = await measurePeakMemory("for (let i = 0; i < 40; i++) await load();");
  assert.ok(peak < 400, `the peak is ${peak} MB`);
});

Deno.test("a long pipe on one thread stays under 400 MB", async () => {
  const peak = await measurePeakMemory(`
    const inputs = Array.from({ length: 200 }, () => SAMPLE);
    for await (const _ of (await load({ profile: "fast" })).pipe(inputs, { workers: 1 }));`);
  assert.ok(peak < 400, `the peak is ${peak} MB`);
});
