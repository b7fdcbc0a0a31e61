/** Measures whether two edits together cost more or less than the sum of their separate costs. */
import { createDisplayDecorator } from "../../syntax/displayable.ts";
import { validateArgument, validateOptions } from "../../syntax/options.ts";
import { REPARSE_OPTIONS, type ReparseOptions } from "../errors/analyse_errors.ts";
import type { Interval } from "../metrics/bootstrap.ts";
import { type ChangedSentence, computeGainInterval } from "../runs/compare.ts";
import { type Run, RUN_TYPE } from "../runs/run.ts";
import { ablate, type Ablation, ABLATION_TYPE, type AblationResult } from "./ablate.ts";

/** Two ablations, separately and together. */
export interface Interaction {
  first: AblationResult;
  second: AblationResult;
  both: AblationResult;
  /**
   * The change with both edits minus the two separate changes, in points, with its 95% interval.
   * It is negative if each part substitutes for the other, and positive if they need each other.
   */
  uas: Interval & { difference: number };
  las: Interval & { difference: number };
}

const addDisplay = createDisplayDecorator(async (interaction: Interaction) =>
  (await import("../../display/tables/ablation_tables.ts")).interactionTable(interaction)
);

/**
 * Applies two ablations separately and together. In a notebook, the result draws itself.
 *
 * ```ts
 * await measureInteraction(run, { without: ["gap"] }, { without: ["relative"] });
 * ```
 *
 * @param run A run from `parseDataset`.
 * @param first The first edit.
 * @param second The second edit.
 * @param options The thread count and a progress callback.
 * @returns The three results, and the interaction in UAS and in LAS.
 */
export async function measureInteraction(
  run: Run,
  first: Ablation,
  second: Ablation,
  options: ReparseOptions = {},
): Promise<Interaction> {
  validateArgument("measureInteraction", "run", run, RUN_TYPE);
  validateArgument("measureInteraction", "first", first, ABLATION_TYPE);
  validateArgument("measureInteraction", "second", second, ABLATION_TYPE);
  validateOptions("measureInteraction", options, REPARSE_OPTIONS);
  const results = await ablate(run, [first, second, combineAblations(first, second)], options);
  results[2].name = `${results[0].name} and ${results[1].name}`;

  const measure = (getGain: (sentence: ChangedSentence) => number): Interaction["las"] => {
    const gains = run.sentences.map(() => 0);
    [-1, -1, 1].forEach((sign, i) => {
      for (const change of results[i].changed) gains[change.index] += sign * getGain(change);
    });
    return computeGainInterval(run, gains);
  };
  return addDisplay({
    first: results[0],
    second: results[1],
    both: results[2],
    uas: measure(({ fixed, broken }) => fixed - broken),
    las: measure(({ labelled }) => labelled),
  });
}

/** Predicates are joined by `or`, sheets are merged, and every other key is a list. */
function combineAblations(...ablations: Ablation[]): Ablation {
  const combined: Record<string, unknown> = {};
  for (const { name: _, where, sheets, ...lists } of ablations) {
    if (where) combined.where = (row: never) => ablations.some((edit) => edit.where?.(row));
    if (sheets) combined.sheets = { ...combined.sheets as object, ...sheets };
    for (const [key, items] of Object.entries(lists)) {
      combined[key] = [combined[key] ?? [], items ?? []].flat();
    }
  }
  return combined;
}
