import { Command } from "commander";
import { toSheet } from "../../grammar/sheets/sheets.ts";
import { writeFileAtomic } from "../../io/files.ts";
import { assertOutputIsNotInput } from "../../io/output_guard.ts";
import { listParserFiles, load, type LoadOptions } from "../../parser/load.ts";
import { DEFAULT_ROW_COUNT, fitPreferences } from "../../training/fit_preferences.ts";
import { DEFAULT_TREEBANK_DIRECTORY, resolveDataPath } from "../../treebanks/treebank_names.ts";
import { addParserOptions, type ParserFlags, toLoadOptions } from "../options/parser_options.ts";
import { readTrainingSentences } from "../options/training_data.ts";
import { parsePositiveInteger } from "../options/value_parsers.ts";
import { startProgress } from "../progress.ts";

interface FitFlags extends ParserFlags {
  data: string;
  epochs: number;
  rows: number;
  endings?: boolean;
  output?: string;
}

/**
 * Creates `dph grammar fit`.
 *
 * @returns The command.
 */
export function createFitCommand(): Command {
  const command = addParserOptions(new Command("fit"));
  command.options.find((option) => option.name() === "profile")!.choices(["rules"]).default(
    "rules",
  );
  return command.setOptionValueWithSource("profile", "rules", "default")
    .description("fit the preferences sheet, which the rules profile reads, to the train split")
    .option("--data <path>", "treebanks, or a CoNLL-U file", DEFAULT_TREEBANK_DIRECTORY)
    .option("--epochs <n>", "passes over the sentences", parsePositiveInteger, 1)
    .option("--rows <n>", "the maximum number of rows", parsePositiveInteger, DEFAULT_ROW_COUNT)
    .option("--endings", "let rows test word endings, for tags that omit inflection")
    .option("-o, --output <file>", "the sheet to write (default: standard output)")
    .action(runFit);
}

async function runFit({ data, epochs, rows, endings, output, ...flags }: FitFlags): Promise<void> {
  const options: LoadOptions = toLoadOptions(flags);
  // The fitted sheet is meant to replace the grammar's own preferences, which fitting does not read.
  const inputs = (await listParserFiles(options))
    .filter((path) => !path.endsWith("preferences.csv") || flags.layer?.includes(path));
  await assertOutputIsNotInput([output], [resolveDataPath(data), ...inputs]);
  const parser = await load(options);
  const sentences = await readTrainingSentences(data), progress = startProgress();
  const preferences = await fitPreferences(parser, sentences, {
    epochs,
    rows,
    usesEndings: endings,
    onProgress: (fraction) => progress.update(`${Math.floor(100 * fraction)}% done`),
  }).finally(() => progress.done());
  const sheet = toSheet("preferences", preferences);
  if (output) await writeFileAtomic(output, sheet);
  else console.log(sheet.trimEnd());
}
