/** The options of every command that loads a parser. */
import { type Command, Option } from "commander";
import { type Backend, BACKENDS } from "../../model/backends.ts";
import { TAG_SOURCES, type TagSource } from "../../parser/given_tags.ts";
import type { LoadOptions } from "../../parser/load.ts";
import { PROFILE_NAMES, type ProfileName } from "../../parser/profiles.ts";
import { collectCommaSeparated, collectRepeated, parsePositiveInteger } from "./value_parsers.ts";

/** The values of the options that `addParserOptions` adds. */
export interface ParserFlags {
  profile: ProfileName;
  rules?: string;
  layer?: string[];
  without?: string[];
  model?: string;
  backend?: Backend;
  tags?: TagSource;
}

/**
 * Adds the options that select a grammar and a model.
 *
 * @param command The command.
 * @returns The same command.
 */
export function addParserOptions(command: Command): Command {
  return command
    .addOption(
      new Option("--profile <name>", "grammar, model and settings")
        .choices(PROFILE_NAMES).default("default"),
    )
    .option("--rules <path>", "another grammar: a directory of sheets, or a rules sheet")
    .option(
      "--layer <path>",
      "a sheet, or a directory of them, that adds, changes or removes rows (repeatable)",
      collectRepeated,
    )
    .option("--without <names>", "leave out these rule ids or groups", collectCommaSeparated)
    .option("--model <file>", "another ONNX model, with its .json file beside it")
    .addOption(
      new Option(
        "--backend <name>",
        "what runs the model; native is faster and needs onnxruntime-node (default: wasm)",
      ).choices(BACKENDS),
    )
    .addOption(
      new Option(
        "--tags <source>",
        "given keeps the input's UPOS and XPOS, and parses from them (default: predicted)",
      ).choices(TAG_SOURCES),
    );
}

/**
 * Adds `--workers`.
 *
 * @param command The command.
 * @returns The same command.
 */
export function addWorkersOption(command: Command): Command {
  return command.option(
    "--workers <n>",
    "threads; the output is the same for any number (default: one per core, up to 4)",
    parsePositiveInteger,
  );
}

/**
 * @param flags The values of the parser options.
 * @returns The options to pass to `load`.
 */
export function toLoadOptions(flags: ParserFlags): LoadOptions {
  const { profile, rules, layer, without, model, backend, tags } = flags;
  return { profile, rules, layers: layer, without, model, backend, tags };
}
