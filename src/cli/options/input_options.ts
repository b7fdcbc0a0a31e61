/** The input of every command that parses users' text. */
import { type Command, Option } from "commander";
import { INPUT_FORMATS } from "../../parser/inputs.ts";
import type { Sentence } from "../../syntax/sentence.ts";
import { type InputFlags, InputReader } from "../input_reader.ts";

export type { InputFlags };

/**
 * Adds the `[files...]` argument, `--text` and `--input`.
 *
 * @param command The command.
 * @returns The same command.
 */
export function addInputOptions(command: Command): Command {
  return command
    .argument("[files...]", "UTF-8 files to read; - is standard input")
    .option("--text <text>", "parse this text")
    .addOption(
      new Option(
        "--input <format>",
        "running text, one sentence a line, the same with words split at spaces, CoNLL-U (also " +
          "Plus and CoNLL-X), or the words of Penn trees (default: conllu for a .conllu, " +
          ".conllup or .conll file, else text)",
      ).choices(INPUT_FORMATS),
    );
}

/**
 * @param files The command's file arguments.
 * @param flags The values of `--text` and `--input`.
 * @returns The sentences of the files, of `--text` or of standard input, in batches.
 */
export function readSentences(files: string[], flags: InputFlags): AsyncIterable<Sentence[]> {
  return new InputReader(files, flags);
}
