/** The settings and helpers that the benchmark's sections share. */
import { readFileSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Table } from "../../src/display/tables/table.ts";
import { resolvePackagePath } from "../../src/io/files.ts";
import type { ProfileName } from "../../src/parser/profiles.ts";
import type { Sentence } from "../../src/syntax/sentence.ts";
import { buildScriptCommand } from "./processes.ts";

/** One run of the benchmark. */
export interface Benchmark {
  sentences: Sentence[];
  /** The input sizes, in words, at which memory and workers are measured. */
  inputSizes: number[];
  passCount: number;
  warmUpSeconds: number;
  profiles: ProfileName[];
  /** Whether `default` is also timed with the native backend. */
  includesNative: boolean;
  python: string;
  stanzaModels?: string[];
  temporaryDirectory: string;
  /** Words per second on CoNLL-U, by system. The speed section fills it. */
  speeds: Map<string, number>;
}

/** A part of the benchmark, which yields each table when it is measured. */
export type Section = (benchmark: Benchmark) => AsyncGenerator<Table>;

/** Writes a file in the temporary directory, and returns its path. */
export async function writeTemporaryFile(
  { temporaryDirectory }: Benchmark,
  name: string,
  content: string | Iterable<string>,
): Promise<string> {
  const path = join(temporaryDirectory, name);
  await writeFile(path, content);
  return path;
}

/** Builds the command `dph parse` with `args`. */
export function buildParseCommand(...args: string[]): string[] {
  return buildTaskCommand("src/cli/main.ts", "parse", ...args);
}

/** Builds the command that runs a script with the V8 flags of the `dph` task. */
export function buildTaskCommand(path: string, ...args: string[]): string[] {
  const { tasks } = JSON.parse(readFileSync(resolvePackagePath("deno.json"), "utf8"));
  return buildScriptCommand(path, ...args).toSpliced(2, 0, ...tasks.dph.match(/--v8-\S+/) ?? []);
}

/** Formats a number with thousands separators. A value that is not finite gives "". */
export function formatNumber(value: number, decimals = 0): string {
  if (!Number.isFinite(value)) return "";
  return value.toLocaleString("en", {
    minimumFractionDigits: decimals,
    maximumFractionDigits: decimals,
  });
}
