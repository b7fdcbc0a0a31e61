import { Command } from "commander";
import {
  chartTable,
  derivationTable,
  readingsTable,
  whyNotView,
} from "../../display/tables/explanation_views.ts";
import { stackViews, type View } from "../../display/view.ts";
import { readSpan } from "../../explain/read_constraints.ts";
import { chartOf } from "../../explain/span_chart.ts";
import { whyNot } from "../../explain/why_not.ts";
import { load } from "../../parser/load.ts";
import type { ParsedSentence } from "../../syntax/analysis.ts";
import { InputError } from "../../syntax/input_error.ts";
import {
  addConstraintOptions,
  type ConstraintFlags,
  hasConstraints,
  parseWithConstraints,
  tagSingleSentence,
  toConstraints,
} from "../options/constraint_options.ts";
import { addInputOptions, type InputFlags, readSentences } from "../options/input_options.ts";
import { addParserOptions, type ParserFlags, toLoadOptions } from "../options/parser_options.ts";
import { parsePositiveInteger } from "../options/value_parsers.ts";

interface ExplainFlags extends ParserFlags, InputFlags, ConstraintFlags {
  nBest?: number;
  span?: string;
  whyNot?: boolean;
  json?: boolean;
}

/** @returns The `dph explain` command. */
export function createExplainCommand(): Command {
  const command = new Command("explain").description(
    "show a derivation step by step, the chart of a span, or why an expected parse was not chosen",
  );
  addInputOptions(command)
    .option("--n-best <k>", "explain up to this many readings", parsePositiveInteger)
    .option("--span <words>", "show the chart of these words, or of ids such as 3-5")
    .option("--why-not", "explain why the best parse lacks the --tag, --arc or --bracket");
  addConstraintOptions(command).option("--json", "print JSON, one line per sentence");
  return addParserOptions(command).action(runExplain);
}

async function runExplain(files: string[], flags: ExplainFlags): Promise<void> {
  validateFlags(flags);
  const { nBest, span } = flags;
  const input = readSentences(files, flags), parser = await load(toLoadOptions(flags));
  const printResult = <Result>(result: Result, createView: (result: Result) => View): void =>
    console.log(flags.json ? JSON.stringify(result) : `${createView(result).text}\n`);
  if (span === undefined && !hasConstraints(flags)) {
    for await (const { sentences } of parser.pipe(input, { nBest, workers: 1 })) {
      for (const sentence of sentences) printResult(sentence, createDerivationsView);
    }
    return;
  }
  const tagged = await tagSingleSentence(parser, input), { sentence } = tagged;
  if (span !== undefined) {
    printResult(chartOf(parser, tagged, readSpan(sentence, span)), chartTable);
  } else if (flags.whyNot) {
    printResult(whyNot(parser, tagged, toConstraints(sentence, flags)), whyNotView);
  } else printResult(parseWithConstraints(parser, tagged, flags), createDerivationsView);
}

function validateFlags(flags: ExplainFlags): void {
  if (flags.whyNot && !hasConstraints(flags)) {
    throw new InputError("--why-not requires --tag, --arc or --bracket");
  }
  if (flags.span !== undefined && hasConstraints(flags)) {
    throw new InputError("--span cannot be combined with --tag, --arc or --bracket");
  }
  if (flags.nBest !== undefined && (flags.span !== undefined || flags.whyNot)) {
    throw new InputError("--n-best cannot be combined with --span or --why-not");
  }
}

function createDerivationsView(sentence: ParsedSentence): View {
  const { alternatives } = sentence;
  return stackViews([
    ...alternatives.length > 0 ? [readingsTable(sentence)] : [],
    ...[sentence, ...alternatives].map((reading) => derivationTable(reading)),
  ]);
}
