/** The reasons why a derivation is not `full`. Only a clash needs the features of its phrases. */
import { describeMismatch, type FeatureMismatch } from "../grammar/apply_rule.ts";
import type { Grammar } from "../grammar/grammar.ts";
import type { Rule } from "../grammar/rule.ts";
import type { Clash } from "../syntax/analysis.ts";
import type { Relaxation } from "../syntax/relaxation.ts";
import { isPhrase, type StepTree } from "./step_tree.ts";

/** The relaxations of a derivation, in the order of their phrases' ends, and its clashes. */
export interface RelaxationReport {
  relaxations: Relaxation[];
  clashes: Clash[];
}

/**
 * @param tree A derivation.
 * @returns Its skipped words, robustness rules and clashes.
 */
export function findRelaxations(tree: StepTree): RelaxationReport {
  const relaxations: Relaxation[] = [], clashes: Clash[] = [];
  for (const node of tree.nodes) {
    const { step, rule, start, end } = node;
    if (step.kind === "skipped") {
      const reason = "no rule attaches the word";
      relaxations.push({ kind: "skip", rule: "skip", reason, words: [end], start, end });
    }
    if (step.kind !== "rule" || !(rule!.isRobustness || step.clashCount > 0)) continue;
    const { id, row, isRobustness } = rule!;
    const words = node.children.filter(isPhrase).map((child) => child.headId);
    if (isRobustness) {
      const reason = row.note || `the core grammar lacks ${row.rule}`;
      relaxations.push({ kind: "robustness", rule: id, reason, words, start, end });
    }
    for (const mismatch of step.clashCount > 0 ? tree.getApplication(node).mismatches : []) {
      const clash = createClash(tree.grammar, rule!, mismatch, words);
      clashes.push(clash);
      relaxations.push({ kind: "clash", rule: id, reason: clash.reason, words, start, end });
    }
  }
  return { relaxations, clashes };
}

function createClash(
  grammar: Grammar,
  rule: Rule,
  mismatch: FeatureMismatch,
  words: number[],
): Clash {
  const clash = { rule: rule.id, reason: describeMismatch(grammar, mismatch), words };
  if (mismatch.sign !== "=") return clash;
  const values = [mismatch.expected, mismatch.actual]
    .map((mask) => grammar.features.getNames(mask).join(" or "));
  return Object.assign(clash, { values: rule.headIsLeft ? values : values.reverse() });
}
