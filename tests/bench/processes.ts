/** Child processes for the benchmark, optionally pinned to one core. */
import { Buffer } from "node:buffer";
import { spawn, spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import process from "node:process";
import { createInterface } from "node:readline";
import { resolvePackagePath } from "../../src/io/files.ts";

/** The result of a process that exited with status 0. */
export interface CommandResult {
  seconds: number;
  lastOutputLine: string;
  /** The SHA-256 of standard output. */
  outputHash: string;
  stderr: string;
}

/** A long-running process that answers each request line with one line of JSON. */
export interface TimingServer {
  /** Rejects if the process has failed. */
  request<Response>(line: string | number): Promise<Response>;
  close(): void;
}

const OUTPUT_TAIL_BYTES = 4096;

/** A child inherits its parent's peak resident size, so a small shell is made its parent. */
export const SUBSHELL_PREFIX = ["sh", "-c", '"$@"; exit $?', "sh"];

/** The command prefix that pins a process to the last available core. Empty without `taskset`. */
export const ONE_CORE_PREFIX: string[] = (() => {
  const { stdout } = spawnSync("taskset", ["-cp", String(process.pid)], { encoding: "utf8" });
  const core = stdout?.match(/(\d+)\s*$/)?.[1];
  return core ? ["taskset", "-c", core] : [];
})();

/** Builds the command that runs the script at `path`, relative to the package, with Deno. */
export function buildScriptCommand(path: string, ...args: string[]): string[] {
  return [process.execPath, "run", "--allow-all", resolvePackagePath(path), ...args];
}

/** Runs a command and times it from start to exit. Throws if the exit status is not 0. */
export async function timeCommand([program, ...args]: string[]): Promise<CommandResult> {
  const startTime = performance.now(), hash = createHash("sha256");
  const child = spawn(program, args, { stdio: "pipe" });
  let stderr = "", tail = Buffer.alloc(0);
  child.stdin.end();
  child.stdout.on("data", (chunk) => {
    hash.update(chunk);
    tail = Buffer.concat([tail.subarray(-OUTPUT_TAIL_BYTES), chunk.subarray(-OUTPUT_TAIL_BYTES)]);
  });
  child.stderr.on("data", (chunk) => stderr += chunk);
  const [status] = await once(child, "close");
  if (status !== 0) throw new Error(stderr.trim() || `${program} exited with status ${status}`);
  return {
    seconds: (performance.now() - startTime) / 1000,
    lastOutputLine: String(tail).trim().split("\n").at(-1)!,
    outputHash: hash.digest("hex"),
    stderr,
  };
}

/** Starts a command as a `TimingServer`, with `env` added to its environment. */
export function startTimingServer(
  [program, ...args]: string[],
  env: Record<string, string> = {},
): TimingServer {
  const child = spawn(program, args, { env: { ...process.env, ...env }, stdio: "pipe" });
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  let stderr = "";
  child.stderr.on("data", (chunk) => stderr += chunk);
  const exitMessage = once(child, "close").then(() => stderr.trim(), (error) => error.message);
  // A write fails only after the process has exited, which `request` reports.
  child.stdin.on("error", () => {});
  return {
    async request<Response>(line: string | number): Promise<Response> {
      child.stdin.write(`${line}\n`);
      const next = await Promise.race([lines.next(), exitMessage.then(() => undefined)]);
      if (next && !next.done) return JSON.parse(next.value);
      throw new Error(await exitMessage || `${program} exited without a response`);
    },
    close: () => void child.stdin.end(),
  };
}

/** In a child script, reads the JSON file that the first argument names. */
export function readJob<Job>(): Job {
  return JSON.parse(readFileSync(process.argv[2], "utf8"));
}
