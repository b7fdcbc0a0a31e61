/** Prevents a command from overwriting one of its own inputs. */
import { type BigIntStats, fstatSync } from "node:fs";
import { readdir, realpath, stat } from "node:fs/promises";
import { join } from "node:path";
import { InputError } from "../syntax/input_error.ts";

/** The files of an input directory that a command may read: treebanks, trees and predictions. */
const CORPUS_FILE = /\.(?:conll(?:u|x|up)?|mrg|ptb|tsv\.gz)$/i;

type Paths = string | undefined | readonly (string | undefined)[];

/**
 * Refuses an output path that names an input, also through a symbolic or hard link. Call it before
 * any work starts. Paths that are `undefined` or do not exist are ignored.
 *
 * @param outputs The files that the command will write.
 * @param inputs The files that it reads. `-` is standard input, and a directory stands for the
 * treebank, tree and prediction files under it. `listParserFiles` gives a parser's files.
 * @throws {InputError} With the code `output-is-input`.
 */
export async function assertOutputIsNotInput(outputs: Paths, inputs: Paths): Promise<void> {
  for (const output of toPathList(outputs)) {
    const outputStats = await statIfExists(output);
    if (!outputStats?.isFile()) continue;
    for await (const [input, inputStats] of statInputFiles(toPathList(inputs))) {
      const isSameFile = outputStats.ino
        ? inputStats.dev === outputStats.dev && inputStats.ino === outputStats.ino
        // Some file systems have no inode numbers.
        : input !== "-" && await realpath(input) === await realpath(output);
      if (!isSameFile) continue;
      const name = input === "-" ? "standard input" : `the input ${input}`;
      throw new InputError(
        `the output would overwrite ${name}: choose another output path`,
        { file: output },
        { code: "output-is-input", value: input },
      );
    }
  }
}

function toPathList(paths: Paths): string[] {
  return [paths].flat().filter((path) => path !== undefined);
}

/** An unreadable path is reported by the code that reads or writes it. */
function statIfExists(path: string): Promise<BigIntStats | undefined> {
  return stat(path, { bigint: true }).catch(() => undefined);
}

async function* statInputFiles(
  paths: string[],
  visitedDirectories = new Set<string>(),
): AsyncGenerator<[string, BigIntStats]> {
  for (const path of paths) {
    const stats = path === "-" ? fstatSync(0, { bigint: true }) : await statIfExists(path);
    if (stats?.isFile()) yield [path, stats];
    if (path === "-" || !stats?.isDirectory()) continue;
    // Symbolic links can form a cycle.
    const realPath = await realpath(path);
    if (visitedDirectories.has(realPath)) continue;
    visitedDirectories.add(realPath);
    const entries = await readdir(path, { withFileTypes: true }).catch(() => []);
    yield* statInputFiles(
      entries.filter((entry) => !entry.isFile() || CORPUS_FILE.test(entry.name))
        .map((entry) => join(path, entry.name)),
      visitedDirectories,
    );
  }
}
