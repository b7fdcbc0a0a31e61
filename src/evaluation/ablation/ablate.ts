/** Measures what rules, features and mechanisms contribute, by parsing without each. */
import { createDisplayDecorator } from "../../syntax/displayable.ts";
import {
  type OptionType,
  OptionTypes,
  validateArgument,
  validateOptions,
} from "../../syntax/options.ts";
import { REPARSE_OPTIONS, type ReparseOptions } from "../errors/analyse_errors.ts";
import { type Comparison, createComparer, findSentenceChange } from "../runs/compare.ts";
import {
  applyEdit,
  type Edit,
  EDIT_SCHEMA,
  mapWithProgress,
  type ResolvedEdit,
  resolveEdit,
  type Run,
  RUN_TYPE,
} from "../runs/run.ts";
import { type AblationEffects, createEffectMeter } from "./effects.ts";
import { createReparseRunner, type ReparseJob } from "./reparser.ts";

/** An edit of a run's parser. */
export interface Ablation extends Edit {
  /** The label of its result. The default describes the edit. */
  name?: string;
}

/** How an edit changes a run's scores, and which arcs and rules account for the change. */
export interface AblationResult extends Comparison, AblationEffects {
  /** One phrase for each change to the parser, such as `without gap`. */
  edits: string[];
  /** The ids of the run's active rules that the edit removes. */
  removedRules: string[];
}

/** The type of an `Ablation` argument. */
export const ABLATION_TYPE: OptionType = OptionTypes.objectOf({
  name: OptionTypes.string,
  ...EDIT_SCHEMA,
});

interface AblationPlan extends Pick<AblationResult, "name" | "edits" | "removedRules"> {
  ruleCount: number;
  job: ReparseJob;
  wordCount: number;
}

const addDisplay = createDisplayDecorator(async (value: AblationResult | AblationResult[]) =>
  (await import("../../display/tables/ablation_tables.ts")).createAblationView(value)
);

/**
 * Reparses a run once per ablation, from its stored model scores. In a notebook, the results
 * draw themselves.
 *
 * ```ts
 * await ablate(run, [{ without: ["gap"] }, { withoutFeatures: ["agr"] }, { layer: "mine.csv" }]);
 * ```
 *
 * @param run A run from `parseDataset`.
 * @param ablations The edits. Each is applied to the run's parser on its own.
 * @param options The thread count and a progress callback.
 * @returns One result per ablation, in the same order.
 */
export async function ablate(
  run: Run,
  ablations: readonly Ablation[],
  options: ReparseOptions = {},
): Promise<AblationResult[]> {
  validateArgument("ablate", "run", run, RUN_TYPE);
  validateArgument("ablate", "ablations", ablations, OptionTypes.arrayOf(ABLATION_TYPE));
  validateOptions("ablate", options, REPARSE_OPTIONS);
  let doneCount = 0;
  const reportProgress = (): void =>
    options.onProgress?.(`Ablating: ${doneCount} of ${ablations.length}`);

  // Every grammar is compiled first, so that an invalid edit does not end a long run.
  const resolved = await Promise.all(
    ablations.map(async ({ name, ...edit }) => ({ name, edit: await resolveEdit(edit, "ablate") })),
  );
  const plans = await mapWithProgress(
    resolved,
    ({ name, edit }) => planAblation(run, edit, name),
    reportProgress,
  );

  const wordCount = plans.reduce((sum, plan) => sum + plan.wordCount, 0);
  const runner = createReparseRunner(run, plans.length > 1 ? options.workers : 1, wordCount);
  const compareWithRun = createComparer(run), measureEffects = createEffectMeter(run);
  const results = new Array<AblationResult>(plans.length);
  // The largest jobs start first, so that the threads finish together.
  const schedule = [...plans.entries()].sort(([, a], [, b]) => b.wordCount - a.wordCount);
  try {
    await Promise.all(schedule.map(async ([planIndex, plan]) => {
      const { name, edits, removedRules, ruleCount, job } = plan;
      const reparsed = await runner.run(job);
      const changed = reparsed.flatMap((sentence, i) =>
        findSentenceChange(run, job.indices[i], sentence) ?? []
      );
      results[planIndex] = addDisplay({
        ...compareWithRun(name, ruleCount, changed),
        edits,
        removedRules,
        ...measureEffects(removedRules, job.indices, reparsed),
      });
      doneCount++;
      reportProgress();
    }));
  } finally {
    await runner.stop();
  }
  return addDisplay(results);
}

function planAblation(
  run: Run,
  edit: ResolvedEdit,
  name: string | undefined,
): AblationPlan {
  const { parser, removed, affects } = applyEdit(run.parser, edit);
  const edits = parser.provenance.edits.slice(run.parser.provenance.edits.length);
  const keptIds = new Set(parser.engine.grammar.activeRules.map(({ id }) => id));
  const removedRules = run.parser.engine.grammar.activeRules.map(({ id }) => id)
    .filter((id) => !keptIds.has(id));
  const indices = run.sentences.flatMap((sentence, index) => affects(sentence) ? index : []);
  return {
    name: name ?? (edits.join("; ") || "no edit"),
    edits,
    removedRules,
    ruleCount: keptIds.size,
    job: { indices, grammar: removed ? removedRules : parser.setup },
    wordCount: indices.reduce((sum, index) => sum + run.sentences[index].gold.words.length, 0),
  };
}
