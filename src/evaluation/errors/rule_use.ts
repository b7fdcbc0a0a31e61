/** How often each rule is applied, and how often its arcs are correct. */
import { classifyArcError } from "../../syntax/arc_error.ts";
import { validateArgument } from "../../syntax/options.ts";
import { toPercent } from "../metrics/count.ts";
import {
  ANY_RUN_TYPE,
  type AnyRun,
  getRuleIds,
  getRunProvenance,
  getRunRules,
} from "../runs/saved_run.ts";
import { recordProvenance } from "./row_provenance.ts";

/** One rule in one run. `skip` and `fallback` have rows too, if they attached a word. */
export interface RuleUse {
  id: string;
  group: string;
  rule: string;
  /** The number of derivation steps that apply it. */
  uses: number;
  /** The number of words that it attached. */
  arcs: number;
  wrongHeads: number;
  /** The number of its arcs with the correct head and a wrong relation. */
  wrongRelations: number;
  /** The percentage of its arcs with the correct head. Undefined if it made no arc. */
  precision: number | undefined;
  /** The percentage of its arcs with the correct head and relation. */
  labelledPrecision: number | undefined;
}

/**
 * Counts the uses and the errors of each active rule.
 *
 * @param run A run, or a saved one.
 * @returns One row per rule, by descending use count. Ties keep the order of the sheet.
 */
export function ruleUse(run: AnyRun): RuleUse[] {
  validateArgument("ruleUse", "run", run, ANY_RUN_TYPE);
  const policies = ["skip", "fallback"].map((id) => ({ id, group: "", rule: "" }));
  const rowsById = new Map(
    [...getRunRules(run), ...policies].map((
      { id, group, rule },
    ) => [id, { id, group, rule, uses: 0, arcs: 0, wrongHeads: 0, wrongRelations: 0 }]),
  );
  for (const { parsed, gold } of run.sentences) {
    for (const id of getRuleIds(parsed)) if (rowsById.has(id)) rowsById.get(id)!.uses++;
    parsed.words.forEach((word, i) => {
      const row = rowsById.get(word.rule), error = classifyArcError(word, gold.words[i]);
      if (!row) return;
      row.arcs++;
      if (error === "head") row.wrongHeads++;
      if (error === "relation") row.wrongRelations++;
    });
  }
  const rows = [...rowsById.values()].filter(({ rule, arcs }) => rule || arcs > 0).map((row) => {
    const { arcs, wrongHeads, wrongRelations } = row;
    const getPrecision = (wrongCount: number): number | undefined =>
      arcs > 0 ? toPercent(arcs - wrongCount, arcs) : undefined;
    const labelledPrecision = getPrecision(wrongHeads + wrongRelations);
    return { ...row, precision: getPrecision(wrongHeads), labelledPrecision };
  });
  return recordProvenance(rows.sort((a, b) => b.uses - a.uses), getRunProvenance(run));
}
