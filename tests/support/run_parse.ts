import assert from "node:assert/strict";

/**
 * Runs `dph parse` through the task, as a user of a checkout does.
 *
 * @param args The arguments after `parse`.
 * @param input The text for standard input.
 * @returns The exit code and both outputs.
 */
export async function runParse(
  args: string[],
  input = "",
): Promise<{ code: number; stdout: string; stderr: string }> {
  const child = new Deno.Command(Deno.execPath(), {
    args: ["task", "-q", "dph", "parse", ...args],
    stdin: "piped",
    stdout: "piped",
    stderr: "piped",
  }).spawn();
  const [{ code, stdout, stderr }] = await Promise.all([
    child.output(),
    new Blob([input]).stream().pipeTo(child.stdin),
  ]);
  const decoder = new TextDecoder();
  return { code, stdout: decoder.decode(stdout), stderr: decoder.decode(stderr) };
}

/**
 * Runs `dph parse`, and asserts that it succeeds with no message.
 *
 * @param args The arguments after `parse`.
 * @param input The text for standard input.
 * @returns Its standard output.
 */
export async function getParseOutput(args: string[], input?: string): Promise<string> {
  const { code, stdout, stderr } = await runParse(args, input);
  assert.deepEqual([code, stderr], [0, ""]);
  return stdout;
}
