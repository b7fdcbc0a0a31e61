import { Command } from "commander";
import { bracketTable, relationTable, scoreTable } from "../../display/tables/score_tables.ts";
import { collectFileProvenance } from "../../evaluation/collect_provenance.ts";
import { scoreBrackets } from "../../evaluation/metrics/brackets.ts";
import { score, scoreRelations } from "../../evaluation/metrics/score.ts";
import type { Provenance } from "../../evaluation/provenance.ts";
import { roundScores, summarizeBrackets, summarizeCounts } from "../../evaluation/summary.ts";
import { parsePtb } from "../../formats/ptb.ts";
import { readText } from "../../io/files.ts";
import { InputError } from "../../syntax/input_error.ts";
import type { Sentence } from "../../syntax/sentence.ts";
import { parseScorableConllu } from "../../treebanks/read_conllu.ts";
import { addFormatOption, type FormatFlags, printTables } from "../options/format_options.ts";
import { addScoreOptions, type ScoreFlags } from "../options/score_options.ts";

interface InputFile {
  file: string;
  text: string;
}

/** @returns `dph score`. */
export function createScoreCommand(): Command {
  const command = new Command("score")
    .description("Score CoNLL-U as the official UD scorer does, or Penn trees as evalb does")
    .argument("<gold>", "the gold analyses: CoNLL-U, or Penn trees")
    .argument("<system>", "a parser's analyses of the same text; CoNLL-U may split it in any way");
  return addFormatOption(addScoreOptions(command)).action(runScore);
}

async function runScore(
  goldFile: string,
  systemFile: string,
  flags: ScoreFlags & FormatFlags,
): Promise<void> {
  const gold = { file: goldFile, text: await readText(goldFile) };
  const system = { file: systemFile, text: await readText(systemFile) };
  const provenance = collectFileProvenance(system.file, system.text, gold.text);
  const treeFiles = [gold, system].filter(({ text }) => /^\s*\(/.test(text));
  if (treeFiles.length === 2) return scoreTrees(gold, system, flags, provenance);
  if (treeFiles.length === 1) {
    const other = treeFiles[0] === gold ? system : gold;
    throw new InputError(
      `${
        treeFiles[0].file
      } holds Penn trees and ${other.file} does not: give two files of one format`,
    );
  }
  const [goldSentences, systemSentences] = [gold, system].map(parseAnalyses);
  const options = { punctuation: flags.punctuation };
  const scores = score(goldSentences, systemSentences, options);
  const relations = flags.byRelation && scoreRelations(goldSentences, systemSentences, options);
  if (flags.json) {
    const relationSummary = relations ? summarizeCounts(relations) : undefined;
    const summary = { ...roundScores(scores), relations: relationSummary, provenance };
    return console.log(JSON.stringify(summary, null, 2));
  }
  printTables([
    scoreTable({ ...scores, provenance }),
    ...relations ? [relationTable(relations)] : [],
  ], flags.format);
}

function scoreTrees(
  gold: InputFile,
  system: InputFile,
  flags: ScoreFlags & FormatFlags,
  provenance: Provenance,
): void {
  if (flags.byRelation) throw new InputError("--by-relation needs CoNLL-U: Penn trees have none");
  const [goldTrees, systemTrees] = [gold, system].map(({ file, text }) => parsePtb(text, { file }));
  if (goldTrees.length !== systemTrees.length) {
    throw new InputError(
      `${gold.file} has ${goldTrees.length} trees, and ${system.file} has ${systemTrees.length}: ` +
        "expected one tree for each gold tree, in the same order",
    );
  }
  const scores = scoreBrackets(
    goldTrees.map((tree, i) => ({ gold: tree, system: systemTrees[i] })),
  );
  if (flags.json) {
    console.log(JSON.stringify({ ...summarizeBrackets(scores), provenance }, null, 2));
  } else printTables([bracketTable({ ...scores, provenance })], flags.format);
}

function parseAnalyses({ file, text }: InputFile): Sentence[] {
  const sentences = parseScorableConllu(text, file);
  if (sentences.length === 0) throw new InputError("found no sentences to score", { file });
  if (sentences.every(({ words }) => words.every((word) => word.head < 0))) {
    throw new InputError("no word has a HEAD: parse the file first", { file });
  }
  return sentences;
}
