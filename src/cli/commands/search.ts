/** `dph search` */
import { stat } from "node:fs/promises";
import { basename } from "node:path";
import process from "node:process";
import { Command, Option } from "commander";
import { formatMatch, formatMatchedText, matchView } from "../../display/match_view.ts";
import { parseDataset } from "../../evaluation/runs/run.ts";
import { loadRun } from "../../evaluation/runs/run_files.ts";
import { parseConllu, toConllu } from "../../formats/conllu.ts";
import { toCsv } from "../../formats/csv.ts";
import { readText } from "../../io/files.ts";
import { load } from "../../parser/load.ts";
import { compileQuery } from "../../query/compile_query.ts";
import {
  type Corpus,
  isParserOutput,
  needsPrediction,
  TREE_NAMES,
  type TreeName,
} from "../../query/corpus.ts";
import { countMatches, type Match, search } from "../../query/search.ts";
import { InputError } from "../../syntax/input_error.ts";
import { type Split, SPLITS, type Treebank } from "../../treebanks/dataset.ts";
import { formatLeftOut, readTreebanks } from "../../treebanks/read_treebanks.ts";
import { assertOnlyRunOptions, runWithProgress } from "../options/analysis_options.ts";
import { addParserOptions, type ParserFlags, toLoadOptions } from "../options/parser_options.ts";
import { parsePositiveInteger } from "../options/value_parsers.ts";

const FORMATS = ["text", "csv", "conllu", "svg"] as const;
const DEFAULT_DRAWING_COUNT = 20;
/** The options that neither request parsing nor configure it. */
const OUTPUT_OPTIONS = ["count", "format", "top", "tree"];

interface SearchFlags extends ParserFlags {
  count?: boolean;
  format: typeof FORMATS[number];
  top?: number;
  split: Split;
  tree?: TreeName;
  run?: string;
}

/** @returns The `search` command. */
export function createSearchCommand(): Command {
  const command = new Command("search")
    .description("Find the matches of a Grew request in CoNLL-U files or in a stored run")
    .argument("<request>", "such as 'pattern { N -[acl:relcl]-> V } without { V -[obj]-> O }'")
    .argument("[files...]", "CoNLL-U files or directories of treebanks; - is standard input")
    .addOption(
      new Option("--count", "print only the number of matches").conflicts(["format", "top"]),
    )
    .addOption(new Option("--format <name>", "the output format").choices(FORMATS).default("text"))
    .option(
      "--top <n>",
      `the maximum number of matches to print (default: all, or ${DEFAULT_DRAWING_COUNT} as svg)`,
      parsePositiveInteger,
    )
    .addOption(
      new Option("--split <name>", "the split to read in a directory").choices(SPLITS)
        .default("dev"),
    )
    .addOption(
      new Option("--tree <name>", "the analysis that the request describes (default: the file's)")
        .choices(TREE_NAMES),
    )
    .option("--run <file>", "search a stored run")
    .option(
      "--parse",
      "parse the gold words, and show predicted against gold arcs; implied by a parser option, " +
        "and by the features rule and wrong",
    );
  return addParserOptions(command).action(runSearch);
}

async function runSearch(
  request: string,
  files: string[],
  flags: SearchFlags,
  command: Command,
): Promise<void> {
  const { format, tree, top = format === "svg" ? DEFAULT_DRAWING_COUNT : Infinity } = flags;
  const query = compileQuery(request);
  const shouldParse = needsPrediction(query) || tree === "predicted";
  const corpus = await readCorpus(files, flags, command, shouldParse);
  if (flags.count) return console.log(String(countMatches(corpus, request, { tree })));
  const matches = search(corpus, request, { tree }), displayed = matches.slice(0, top);
  const renderers = {
    text: () => displayed.map((match) => `${formatMatch(match)}\n`).join(""),
    csv: () => renderCsv(displayed, query.nodeNames),
    conllu: () => renderConllu(displayed, tree),
    svg: () => `${matchView(matches, { top }).svg}\n`,
  };
  process.stdout.write(renderers[format]());
  const sentenceCount = new Set(matches.map(({ index }) => index)).size;
  const limitNote = displayed.length < matches.length ? ` Printed: ${displayed.length}.` : "";
  console.error(`Matches: ${matches.length}. Sentences: ${sentenceCount}.${limitNote}`);
}

async function readCorpus(
  files: string[],
  flags: SearchFlags,
  command: Command,
  shouldParse: boolean,
): Promise<Corpus> {
  if (flags.run !== undefined) {
    assertOnlyRunOptions(command, OUTPUT_OPTIONS);
    if (files.length > 1) throw new InputError("--run takes at most one path, to its gold data");
    return await loadRun(flags.run, { data: files[0] });
  }
  if (files.length === 0 && process.stdin.isTTY) {
    throw new InputError("nothing to search: name CoNLL-U files, or give --run");
  }
  const treebanks: Treebank[] = [];
  for (const path of files.length > 0 ? files : ["-"]) {
    treebanks.push(...await readPath(path, flags.split));
  }
  const dataset = { name: "the input", treebanks, leftOut: [] };
  const hasParserOption = Object.keys(flags).some((name) =>
    command.getOptionValueSource(name) === "cli" && ![...OUTPUT_OPTIONS, "split"].includes(name)
  );
  if (!shouldParse && !hasParserOption) return dataset;
  // Parsing parser output again would compare the parser with itself.
  const parserOutput = treebanks.find(({ sentences }) => sentences.some(isParserOutput));
  if (parserOutput && !hasParserOption) return dataset;
  if (parserOutput) throw new InputError(`${parserOutput.name} is parser output: name gold data`);
  const parser = await load(toLoadOptions(flags));
  return runWithProgress((onProgress) => parseDataset(parser, dataset, { onProgress }));
}

async function readPath(path: string, split: Split): Promise<Treebank[]> {
  // `readText` reports a path that cannot be read.
  if (await stat(path).then((stats) => stats.isDirectory(), () => false)) {
    const { treebanks, leftOut } = await readTreebanks(path, split);
    for (const item of leftOut) console.error(`${formatLeftOut(item)}.`);
    return treebanks;
  }
  const file = path === "-" ? undefined : path;
  const sentences = parseConllu(await readText(file), { file: file ?? "standard input" });
  return [{ name: basename(file ?? "standard input").replace(/\.conllu$/i, ""), sentences }];
}

function renderCsv(matches: Match[], nodeNames: string[]): string {
  const nodeColumns = nodeNames.flatMap((name) => [`${name}.id`, `${name}.form`]);
  const rows = matches.map((match) => {
    const { treebank, sentence, nodes, gold, parsed } = match;
    const cells = Object.entries(nodes).flatMap((
      [name, id],
    ) => [[`${name}.id`, id], [`${name}.form`, (gold ?? parsed)!.words[id - 1]?.text]]);
    return { treebank, sentence, ...Object.fromEntries(cells), text: formatMatchedText(match) };
  });
  return toCsv(rows, ["treebank", "sentence", ...nodeColumns, "text"]);
}

/** Writes the searched analysis of each sentence once. */
function renderConllu(matches: Match[], tree: TreeName | undefined): string {
  const sentences = matches.map(({ gold, parsed }) =>
    tree === "predicted" ? parsed : gold ?? parsed
  );
  return toConllu([...new Set(sentences.map((sentence) => sentence!))]);
}
