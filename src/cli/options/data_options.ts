/** The options that select gold data and other parsers' output. */
import { existsSync } from "node:fs";
import { type Command, Option } from "commander";
import { BASELINE_EXTENSION, readBaseline } from "../../evaluation/baselines.ts";
import { conlluSystem } from "../../evaluation/conllu_system.ts";
import type { System } from "../../evaluation/systems.ts";
import { type Split, SPLITS } from "../../treebanks/dataset.ts";
import { DEFAULT_TREEBANK_DIRECTORY } from "../../treebanks/treebank_names.ts";
import { collectRepeated } from "./value_parsers.ts";

/** The values of `addDataOptions`. */
export interface DataFlags {
  split: Split;
  data: string;
}

/** The help text of `--data`. */
export const DATA_HELP =
  "a directory of treebanks, one CoNLL-U file, or a downloaded treebank's name such as Welsh-CCG";

/**
 * Adds `--split` and `--data`.
 * @param command A command that reads treebanks.
 * @returns The same command.
 */
export function addDataOptions(command: Command): Command {
  return command
    .addOption(new Option("--split <name>", "the files to use").choices(SPLITS).default("dev"))
    .option("--data <path>", DATA_HELP, DEFAULT_TREEBANK_DIRECTORY);
}

/**
 * @param command A command with `--data` that reopens saved runs.
 * @returns The value of `--data` if the user gave it, since a saved run records its own.
 */
export function getExplicitDataPath(command: Command): string | undefined {
  return command.getOptionValueSource("data") === "cli" ? command.opts().data : undefined;
}

/**
 * Adds the repeatable `--system`. `readSystems` reads its values.
 * @param command A command that scores other parsers.
 * @returns The same command.
 */
export function addSystemOption(command: Command): Command {
  return command.option(
    "--system <[name=]path>",
    `add another parser's output: CoNLL-U, a directory of it, or a ${BASELINE_EXTENSION} file (repeatable)`,
    collectRepeated,
  );
}

/**
 * @param value One value of `--system`.
 * @returns Its path, and its name if it has one.
 */
export function parseSystemValue(value: string): { name?: string; path: string } {
  // A path may contain "=" too.
  const separatorIndex = existsSync(value) ? -1 : value.indexOf("=");
  const name = separatorIndex > 0 ? value.slice(0, separatorIndex) : undefined;
  return { name, path: value.slice(separatorIndex + 1) };
}

/**
 * @param values The values of `--system`.
 * @returns The systems that they name.
 */
export function readSystems(values: readonly string[] = []): Promise<System[]> {
  return Promise.all(
    values.map(parseSystemValue).map(async ({ name, path }) => {
      const isBaseline = path.endsWith(BASELINE_EXTENSION);
      const system = await (isBaseline ? readBaseline(path) : conlluSystem(path));
      return { ...system, name: name ?? system.name };
    }),
  );
}
