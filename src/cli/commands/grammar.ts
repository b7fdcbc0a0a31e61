import { Command } from "commander";
import { grammarCheckView, grammarTestView } from "../../display/tables/grammar_reports.ts";
import { testGrammar } from "../../evaluation/grammar_tests/test_grammar.ts";
import {
  readUngrammatical,
  ungrammaticalOf,
} from "../../evaluation/grammar_tests/ungrammatical_files.ts";
import { checkGrammar } from "../../grammar/lint/check_grammar.ts";
import { splitList } from "../../grammar/sheets/sheets.ts";
import { load, type LoadOptions, loadSheets } from "../../parser/load.ts";
import { InputError } from "../../syntax/input_error.ts";
import { addParserOptions, type ParserFlags, toLoadOptions } from "../options/parser_options.ts";
import { createFitCommand } from "./fit.ts";
import { createInduceCommand } from "./induce.ts";

/**
 * Creates `dph grammar`.
 *
 * @returns The command, with its subcommands.
 */
export function createGrammarCommand(): Command {
  const checkCommand = addParserOptions(new Command("check"))
    .description("list a grammar's errors, and its unreachable, shadowed and unused rows")
    .action(runCheck);
  const testCommand = addParserOptions(new Command("test"))
    .description("parse each rule's example, and the sentences that the grammar must reject")
    .option(
      "--ungrammatical <file>",
      "the sentences to reject (default: ungrammatical.csv beside the rules)",
    )
    .action(runTest);
  return new Command("grammar")
    .description("check, test, fit or induce a grammar")
    .addCommand(checkCommand)
    .addCommand(testCommand)
    .addCommand(createFitCommand())
    .addCommand(createInduceCommand());
}

async function runCheck(flags: ParserFlags): Promise<void> {
  let options = toLoadOptions(flags);
  if (await usesAnotherTagset(options)) {
    options = { ...options, profile: "rules", tags: "given" };
    console.error("The terminals use another tagset than the model: checking for --tags given.");
  }
  const { sheets } = await loadSheets(options);
  const findings = checkGrammar(sheets, { without: flags.without });
  const hasErrors = findings.some(({ kind }) => kind === "error");
  // Loading also validates the morphology sheets, and the terminals against the model's tags.
  if (!hasErrors) await load(options);
  console.log(grammarCheckView(findings).text);
  if (hasErrors) throw new InputError("the grammar has errors");
}

/** Whether no model was named, and the profile's model lacks most XPOS tags of the terminals. */
async function usesAnotherTagset(options: LoadOptions): Promise<boolean> {
  const { rules, model, tags, profile, backend } = options;
  if (rules === undefined || model !== undefined || tags === "given") return false;
  const { terminals } = (await loadSheets(options)).sheets;
  const { labels } = (await load({ profile, backend })).engine;
  const terminalTags = terminals.flatMap(({ xpos }) => splitList(xpos?.toUpperCase()));
  return terminalTags.filter((tag) => labels.xpos.includes(tag)).length < terminalTags.length / 2;
}

async function runTest(flags: ParserFlags & { ungrammatical?: string }): Promise<void> {
  const parser = await load(toLoadOptions(flags));
  const ungrammatical = flags.ungrammatical === undefined
    ? await ungrammaticalOf(parser)
    : await readUngrammatical(flags.ungrammatical);
  const result = await testGrammar(parser, ungrammatical);
  console.log(grammarTestView(result).text);
  if (!result.passed) throw new InputError("the grammar failed its tests");
}
