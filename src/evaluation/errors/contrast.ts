/** Compares a run's arcs with those of another system, word by word. */
import { InputError } from "../../syntax/input_error.ts";
import { OptionTypes, validateArgument } from "../../syntax/options.ts";
import { ANY_RUN_TYPE, type AnyRun, getRunProvenance } from "../runs/saved_run.ts";
import type { System } from "../systems.ts";
import type { ArcRow } from "./analyse_errors.ts";
import { ROWS_TYPE } from "./grouping.ts";
import { recordProvenance } from "./row_provenance.ts";

/** The systems that have a word's head correct. */
export const CONTRAST_OUTCOMES = ["both", "ours", "theirs", "neither"] as const;

/** An arc row with another system's analysis of the same word. */
export interface ContrastRow extends ArcRow {
  otherHead: number;
  /** With its subtype. */
  otherRelation: string;
  right: typeof CONTRAST_OUTCOMES[number];
}

/**
 * Adds another system's arcs to a run's rows.
 *
 * @param run The run.
 * @param arcs Rows of that run, from `analyseErrors`.
 * @param other A system that analyses the gold words.
 * @returns The rows, except those of sentences that `other` has no analysis of.
 */
export async function contrast(
  run: AnyRun,
  arcs: readonly ArcRow[],
  other: System,
): Promise<ContrastRow[]> {
  validateArgument("contrast", "run", run, ANY_RUN_TYPE);
  validateArgument("contrast", "arcs", arcs, ROWS_TYPE);
  validateArgument("contrast", "other", other, OptionTypes.object);
  const otherSentences = (await other.analyse(run.dataset.treebanks, () => {})).flat();
  const mismatched = run.sentences.find(({ gold }, i) =>
    gold.words.length !== otherSentences[i]?.words.length
  );
  if (mismatched) {
    throw new InputError(
      `${other.name} tokenizes sentence ${mismatched.id} differently: run it on the gold words`,
    );
  }
  const isMissing = otherSentences.map(({ words }) => words.every((word) => word.head < 0));
  if (isMissing.every(Boolean)) {
    throw new InputError(`${other.name} has no analysis of any sentence of ${run.dataset.name}`);
  }
  const foreignArc = arcs.find((arc) => run.sentences[arc.index]?.id !== arc.sentence);
  if (foreignArc) {
    throw new InputError(`contrast: \`arcs\` has sentence ${foreignArc.sentence} of another run`);
  }
  const rows = arcs.filter((arc) => !isMissing[arc.index]).map((arc): ContrastRow => {
    const { head, deprel } = otherSentences[arc.index].words[arc.word - 1];
    const right = head === arc.head
      ? arc.fault === "head" ? "theirs" : "both"
      : arc.fault === "head"
      ? "neither"
      : "ours";
    return { ...arc, otherHead: head, otherRelation: deprel, right };
  });
  return recordProvenance(rows, getRunProvenance(run));
}
