/** `dph ablate` */
import { Command, InvalidArgumentError, Option } from "commander";
import {
  ablationTable,
  interactionTable,
  minimalGrammarTable,
  replacementTable,
} from "../../display/tables/ablation_tables.ts";
import type { TableView } from "../../display/tables/table.ts";
import { ablate, type Ablation, type AblationResult } from "../../evaluation/ablation/ablate.ts";
import {
  eachFeature,
  eachGroup,
  eachMechanism,
  eachRule,
  mostUsedRules,
  parseAblation,
} from "../../evaluation/ablation/ablation_lists.ts";
import { measureInteraction } from "../../evaluation/ablation/interaction.ts";
import { ablationRow } from "../../evaluation/ablation/measures.ts";
import { minimizeGrammar } from "../../evaluation/ablation/minimize_grammar.ts";
import { roundScores } from "../../evaluation/summary.ts";
import { writeFileAtomic } from "../../io/files.ts";
import { load } from "../../parser/load.ts";
import { MECHANISMS, type Parser } from "../../parser/parser.ts";
import { InputError } from "../../syntax/input_error.ts";
import {
  addAnalysisOptions,
  type AnalysisFlags,
  assertSafeOutputs,
  CHANGED_COLUMNS,
  type CsvFile,
  parseDatasetFromFlags,
  runWithProgress,
  writeCsvFiles,
} from "../options/analysis_options.ts";
import { printTables } from "../options/format_options.ts";
import { toLoadOptions } from "../options/parser_options.ts";
import { collectCommaSeparated } from "../options/value_parsers.ts";

const LIST_BUILDERS = {
  group: eachGroup,
  rule: eachRule,
  feature: eachFeature,
  mechanism: eachMechanism,
};

const CSV_NAMES = ["ablations", "changed", "relations", "interaction", "elimination"];

interface AblateFlags extends AnalysisFlags {
  each?: keyof typeof LIST_BUILDERS;
  group?: string;
  sizes?: string[];
  interaction?: boolean;
  minimize?: number;
  minFull?: number;
  output?: string;
}

/** What one mode of the command prints and exports. */
interface Report {
  results: AblationResult[];
  tables: TableView[];
  files?: Record<string, CsvFile>;
}

/** @returns The `ablate` command. */
export function createAblateCommand(): Command {
  const listOptions = ["each", "group", "sizes"];
  const command = new Command("ablate")
    .description("Measure what each group, rule, feature or mechanism contributes")
    .argument(
      "[names...]",
      `rule ids, groups, feature:NAME, or ${MECHANISMS.join(", ")}. Each argument is one ` +
        "ablation, and commas join names (default: each group)",
    )
    .addOption(
      new Option("--each <kind>", "remove each in turn").choices(Object.keys(LIST_BUILDERS)),
    )
    .option("--group <name>", "remove each rule of this group in turn")
    .option("--sizes <counts>", "keep only this many of the most used rules", collectCommaSeparated)
    .addOption(
      new Option("--interaction", "remove two names separately and together")
        .conflicts([...listOptions, "minimize"]),
    )
    .addOption(
      new Option("--minimize <share>", "eliminate rules while this share of LAS remains, as in 99%")
        .argParser(parseShare).conflicts(listOptions),
    )
    .option(
      "--min-full <share>",
      "with --minimize: the share of full parses to keep (default: 50%)",
      parseShare,
    )
    .option("-o, --output <file>", "with --minimize: the rules sheet to write");
  return addAnalysisOptions(command).action(runAblate);
}

async function runAblate(names: string[], flags: AblateFlags): Promise<void> {
  if ((flags.minimize === undefined) !== (flags.output === undefined)) {
    throw new InputError("--minimize and --output need each other");
  }
  if (flags.minFull !== undefined && flags.minimize === undefined) {
    throw new InputError("--min-full needs --minimize");
  }
  await assertSafeOutputs(flags, CSV_NAMES, { outputs: [flags.output] });
  const parser = await load(toLoadOptions(flags));
  const named = names.map((name) => parseAblation(parser, name));
  const createReport = flags.minimize !== undefined
    ? reportMinimalGrammar
    : flags.interaction
    ? reportInteraction
    : reportAblations;
  const { results, tables, files } = await createReport(parser, named, flags);
  printTables(tables, flags.format);
  if (flags.csv === undefined) return;
  await writeCsvFiles(flags.csv, {
    ablations: { rows: results.map(ablationRow) },
    changed: {
      rows: results.flatMap(({ name, changed }) => changed.map((row) => ({ name, ...row }))),
      columns: ["name", ...CHANGED_COLUMNS],
    },
    relations: {
      rows: results.flatMap(({ name, relations }) => relations.map((row) => ({ name, ...row }))),
      columns: ["name", "relation", "gold", "before", "after"],
    },
    ...files,
  }, results[0].provenance.slice(0, 1));
}

async function reportAblations(
  parser: Parser,
  named: Ablation[],
  flags: AblateFlags,
): Promise<Report> {
  const { group, sizes, workers, top = Infinity } = flags;
  const invalidSize = sizes?.find((size) => !/^\d+$/.test(size));
  if (invalidSize) throw new InputError(`--sizes must list integers: received "${invalidSize}"`);
  const kind = flags.each ?? (named.length > 0 || group || sizes ? undefined : "group");
  const ablations = [
    ...named,
    ...group ? eachRule(parser, group) : [],
    ...kind && !(group && kind === "rule") ? LIST_BUILDERS[kind](parser) : [],
  ];
  if (ablations.length === 0 && !sizes) {
    throw new InputError(`the grammar has no ${kind}s: name rules, or use --each rule`);
  }
  const run = await parseDatasetFromFlags(parser, flags);
  if (sizes) ablations.push(...mostUsedRules(run, sizes.map(Number)));
  const results = await runWithProgress((onProgress) =>
    ablate(run, ablations, { workers, onProgress })
  );
  return { results, tables: [ablationTable(results, { top }), replacementTable(results, { top })] };
}

async function reportInteraction(
  parser: Parser,
  named: Ablation[],
  flags: AblateFlags,
): Promise<Report> {
  if (named.length !== 2) {
    throw new InputError(`--interaction needs two names: received ${named.length}`);
  }
  const run = await parseDatasetFromFlags(parser, flags);
  const interaction = await runWithProgress((onProgress) =>
    measureInteraction(run, named[0], named[1], { workers: flags.workers, onProgress })
  );
  const results = [interaction.first, interaction.second, interaction.both];
  const rows = (["uas", "las"] as const)
    .map((measure) => roundScores({ measure, ...interaction[measure] }));
  return {
    results,
    tables: [interactionTable(interaction), replacementTable(results, { top: flags.top })],
    files: { interaction: { rows } },
  };
}

async function reportMinimalGrammar(
  parser: Parser,
  named: Ablation[],
  flags: AblateFlags,
): Promise<Report> {
  if (named.length > 0) throw new InputError("--minimize takes no names: use --without");
  const run = await parseDatasetFromFlags(parser, flags);
  const { minimize: share, minFull: fullShare, workers } = flags;
  const grammar = await runWithProgress((onProgress) =>
    minimizeGrammar(run, { share, fullShare, workers, onProgress })
  );
  await writeFileAtomic(flags.output!, grammar.sheet);
  console.error(`Wrote ${flags.output}`);
  const columns = ["rule", "ruleCount", "las"];
  return {
    results: [grammar.result],
    tables: [minimalGrammarTable(grammar)],
    files: { elimination: { rows: grammar.steps.map(roundScores), columns } },
  };
}

/** Reads `0.99`, `99%` or `99`. A number above 1 can only be a percentage. */
function parseShare(text: string): number {
  const [, digits, percentSign] = /^(\d+(?:[.,]\d+)?|[.,]\d+) ?(%?)$/.exec(text.trim()) ?? [];
  const value = Number(digits?.replace(",", "."));
  const share = percentSign || value > 1 ? value / 100 : value;
  if (share <= 1) return share;
  throw new InvalidArgumentError("Expected a share up to 100%, such as 0.99 or 99%.");
}
