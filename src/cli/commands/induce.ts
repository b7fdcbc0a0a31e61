import { Command } from "commander";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { type Row, SHEET_NAMES, type SheetName, toSheet } from "../../grammar/sheets/sheets.ts";
import { writeFileAtomic } from "../../io/files.ts";
import { assertOutputIsNotInput } from "../../io/output_guard.ts";
import { InputError } from "../../syntax/input_error.ts";
import {
  induceGrammar,
  MAX_RULE_LIMIT,
  MIN_RULE_LIMIT,
} from "../../training/induction/induce_grammar.ts";
import { resolveDataPath } from "../../treebanks/treebank_names.ts";
import { parsePositiveInteger } from "../options/value_parsers.ts";
import { readTrainingSentences } from "../options/training_data.ts";
import { startProgress } from "../progress.ts";

interface InduceFlags {
  data: string;
  output: string;
  maxRules?: number;
  epochs?: number;
  overwrite?: boolean;
}

/**
 * Creates `dph grammar induce`.
 *
 * @returns The command.
 */
export function createInduceCommand(): Command {
  return new Command("induce")
    .description("write a grammar's sheets from the train file of a UD treebank")
    .requiredOption("--data <path>", "a treebank's name or directory, or a CoNLL-U file")
    .requiredOption("-o, --output <directory>", "the directory for the sheets")
    .option(
      "--max-rules <n>",
      `the maximum number of rules, from ${MIN_RULE_LIMIT} to ${MAX_RULE_LIMIT} (the default)`,
      parsePositiveInteger,
    )
    .option(
      "--epochs <n>",
      "passes for fitting preferences (default: up to 3)",
      parsePositiveInteger,
    )
    .option("--overwrite", "replace the sheets that the output directory already holds")
    .action(runInduce);
}

async function runInduce({ data, output, overwrite, ...options }: InduceFlags): Promise<void> {
  const paths = SHEET_NAMES.map((name) => join(output, `${name}.csv`));
  await assertOutputIsNotInput(paths, resolveDataPath(data));
  const existingPath = paths.find((path) => existsSync(path));
  if (existingPath && !overwrite) {
    throw new InputError("a sheet exists, and may hold edits: pass --overwrite to replace it", {
      file: existingPath,
    });
  }
  const sentences = await readTrainingSentences(data), progress = startProgress();
  const sheets = await induceGrammar(sentences, {
    ...options,
    onProgress: (text) => progress.update(text),
  }).finally(() => progress.done());
  for (const [index, name] of SHEET_NAMES.entries()) {
    // An empty sheet is written only to replace one that would apply to the new grammar.
    if (sheets[name].length === 0 && !existsSync(paths[index])) continue;
    await writeFileAtomic(paths[index], toSheet(name, sheets[name] as Row<SheetName>[]));
  }
  console.error(
    `Wrote ${sheets.rules.length} rules and ${sheets.preferences.length} preferences to ${output}, ` +
      `from ${sentences.length} sentences.`,
  );
}
