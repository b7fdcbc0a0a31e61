/** Reads the sheets of sentences that a grammar must reject. */
import { dirname, resolve } from "node:path";
import { parseCsv } from "../../formats/csv.ts";
import { pathExists } from "../../io/directories.ts";
import { readText } from "../../io/files.ts";
import { type Parser, PARSER_TYPE } from "../../parser/parser.ts";
import { InputError } from "../../syntax/input_error.ts";
import { validateArgument } from "../../syntax/options.ts";
import type { UngrammaticalSentence } from "./test_grammar.ts";

/**
 * Reads a sheet of ungrammatical sentences.
 *
 * @param file A CSV file with the column `sentence`, and optionally `note`.
 * @returns Its sentences.
 */
export async function readUngrammatical(file: string): Promise<UngrammaticalSentence[]> {
  return parseCsv(await readText(file), file, ["sentence"]).map(({ cells, line }) => {
    if (!cells.sentence) throw new InputError("the sentence cell is empty", { file, line });
    return { sentence: cells.sentence, note: cells.note, place: { file, line } };
  });
}

/**
 * Reads each `ungrammatical.csv` that is beside a parser's rules sheet or a layer of rules.
 *
 * @param parser A loaded parser.
 * @returns The sentences of those files.
 */
export async function ungrammaticalOf(parser: Parser): Promise<UngrammaticalSentence[]> {
  validateArgument("ungrammaticalOf", "parser", parser, PARSER_TYPE);
  const files = new Set<string>();
  for (
    const sheet of new Set(parser.setup.sheets.rules.flatMap(({ place }) => place?.file ?? []))
  ) {
    const file = resolve(dirname(sheet), "ungrammatical.csv");
    if (await pathExists(sheet) && await pathExists(file)) files.add(file);
  }
  return (await Promise.all([...files].map(readUngrammatical))).flat();
}
