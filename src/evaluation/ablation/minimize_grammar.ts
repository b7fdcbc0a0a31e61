/** Finds a small subset of a grammar's rules that keeps a given share of LAS. */
import { compileGrammar } from "../../grammar/grammar.ts";
import { type Row, toSheet } from "../../grammar/sheets/sheets.ts";
import type { Parser } from "../../parser/parser.ts";
import { createDisplayDecorator } from "../../syntax/displayable.ts";
import { InputError } from "../../syntax/input_error.ts";
import { OptionTypes, validateArgument, validateOptions } from "../../syntax/options.ts";
import { countWords } from "../../treebanks/dataset.ts";
import { REPARSE_OPTIONS, type ReparseOptions } from "../errors/analyse_errors.ts";
import { toPercent } from "../metrics/count.ts";
import { type Run, RUN_TYPE } from "../runs/run.ts";
import { ablate, type AblationResult } from "./ablate.ts";
import { eliminateRules, type Removal } from "./backward_elimination.ts";
import { createReparseRunner } from "./reparser.ts";

/** Options for `minimizeGrammar`. */
export interface MinimizeOptions extends ReparseOptions {
  /** The fraction of the run's LAS to keep, from 0 to 1. The default is 0.99. */
  share?: number;
  /**
   * The fraction of the run's full parses to keep. The default is 0.5: with 0, a rule such as the
   * one for a final stop is removed, because skipping gives its word the same arc.
   */
  fullShare?: number;
}

/** The result of `minimizeGrammar`. */
export interface MinimalGrammar {
  share: number;
  fullShare: number;
  /** The ids of the rules that remain. */
  keptRules: string[];
  /** The removals in order, each with the number of rules left and the estimated LAS after it. */
  steps: { rule: string; ruleCount: number; las: number }[];
  /** The rules sheet as CSV. A removed row that other rows depend on stays, switched `off`. */
  sheet: string;
  /** The exact scores of that sheet, against the run's. */
  result: AblationResult;
}

const DEFAULT_SHARE = 0.99;
const DEFAULT_FULL_SHARE = 0.5;
/** Roughly how many times the search parses each word. It only selects the thread count. */
const ESTIMATED_PASS_COUNT = 10;

const addDisplay = createDisplayDecorator(async (grammar: MinimalGrammar) =>
  (await import("../../display/tables/ablation_tables.ts")).minimalGrammarTable(grammar)
);

/**
 * Removes rules by greedy backward elimination while LAS stays at or above a share of the run's.
 * The search is greedy, so a smaller grammar may exist. In a notebook, the result draws itself.
 *
 * @param run A run from `parseDataset`.
 * @param options The shares to keep, the thread count and a progress callback.
 * @returns The remaining rules as a sheet, verified by parsing the whole run with it.
 */
export async function minimizeGrammar(
  run: Run,
  options: MinimizeOptions = {},
): Promise<MinimalGrammar> {
  validateArgument("minimizeGrammar", "run", run, RUN_TYPE);
  validateOptions("minimizeGrammar", options, {
    ...REPARSE_OPTIONS,
    share: OptionTypes.number(0, 1),
    fullShare: OptionTypes.number(0, 1),
  });
  const { share = DEFAULT_SHARE, fullShare = DEFAULT_FULL_SHARE, workers, onProgress } = options;
  const ruleIds = run.parser.engine.grammar.activeRules.map(({ id }) => id);
  const wordCount = countWords(run.sentences.map(({ gold }) => gold));

  const removals: Removal[] = [];
  const runner = createReparseRunner(run, workers, ESTIMATED_PASS_COUNT * wordCount);
  try {
    for await (const removal of eliminateRules(run, runner, { share, fullShare })) {
      const keptCount = ruleIds.length - removals.push(removal);
      const las = toPercent(removal.correctCount, wordCount).toFixed(2);
      onProgress?.(`Eliminating rules: ${keptCount} of ${ruleIds.length} left, LAS ${las}`);
    }
  } finally {
    await runner.stop();
  }

  while (true) {
    const keptRules = ruleIds.filter((id) => !removals.some(({ ruleId }) => ruleId === id));
    const rules = selectRows(run.parser, keptRules), name = `${keptRules.length} rules`;
    onProgress?.(`Verifying the grammar of ${name}`);
    const [result] = await ablate(run, [{ name, sheets: { rules } }]);
    const missingCount = (share * result.las.before - result.las.after) / 100 * wordCount;
    const keepsFullShare = result.coverage.after >= fullShare * result.coverage.before;
    if (missingCount <= 0 && keepsFullShare || removals.length === 0) {
      const steps = removals.map(({ ruleId, correctCount }, i) => (
        { rule: ruleId, ruleCount: ruleIds.length - i - 1, las: toPercent(correctCount, wordCount) }
      ));
      const sheet = toSheet("rules", rules);
      return addDisplay({ share, fullShare, keptRules, steps, sheet, result });
    }
    // The estimate was too high: undo the last removals until they cover the difference.
    const requiredCount = missingCount > 0 ? removals.at(-1)!.correctCount + missingCount : 0;
    do removals.pop(); while (removals.length > 0 && removals.at(-1)!.correctCount < requiredCount);
  }
}

/**
 * The rows of the kept rules. Any other row is deleted, unless it defines a category, a feature or
 * a slash that the sheets still refer to: that row is switched off instead.
 */
function selectRows({ setup, engine }: Parser, keptIds: readonly string[]): Row<"rules">[] {
  const compilesAlike = (rules: Row<"rules">[]): boolean => {
    try {
      const { gapCategories } = compileGrammar({ ...setup.sheets, rules }, setup.grammar);
      return gapCategories.size === engine.grammar.gapCategories.size;
    } catch (error) {
      if (error instanceof InputError) return false;
      throw error;
    }
  };
  let rows = setup.sheets.rules
    .map((row) => keptIds.includes(row.id!) ? row : { ...row, weight: "off" });
  // Few rows have to stay, so bisection needs far fewer compilations than one per row.
  const deleteRows = (candidates: Row<"rules">[]): void => {
    const otherRows = rows.filter((row) => !candidates.includes(row));
    if (compilesAlike(otherRows)) rows = otherRows;
    else if (candidates.length > 1) {
      deleteRows(candidates.slice(0, candidates.length >> 1));
      deleteRows(candidates.slice(candidates.length >> 1));
    }
  };
  // Deleting a row can free the row that it depended on.
  for (let previousCount = Infinity; rows.length < previousCount;) {
    previousCount = rows.length;
    deleteRows(rows.filter(({ id }) => !keptIds.includes(id!)));
  }
  return rows;
}
