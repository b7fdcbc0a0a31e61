/** Builds the `Derivation` that users see, with its scores and gaps, from the steps of a record. */
import type { Engine } from "../chart/engine.ts";
import type { Sign } from "../grammar/apply_rule.ts";
import type { Grammar } from "../grammar/grammar.ts";
import type { Rule } from "../grammar/rule.ts";
import { COST_SCALE } from "../grammar/sheets/sheets.ts";
import { indexDependents } from "../morphology/context_paths.ts";
import type { Derivation, Gap, ScoreParts } from "../syntax/analysis.ts";
import { toWordKey } from "../syntax/word_key.ts";
import { getDependentChild, getHeadChild, type StepNode, type StepTree } from "./step_tree.ts";

/** A derivation step with its compiled rule and sign. A word outside every phrase has no sign. */
export interface DerivationNode {
  derivation: Derivation;
  sign?: Sign;
  rule?: Rule;
  children: DerivationNode[];
  /** The step that opened the gap that this phrase holds. Its head word is the gap's host. */
  gapOpener?: DerivationNode;
  /** The gap that this step opened, once a later step has closed it. */
  openedGap?: Gap;
}

/** A derivation with the gaps that it closes. */
export interface ReplayResult {
  root: DerivationNode;
  gaps: Gap[];
}

/**
 * Replays the steps of one analysis.
 *
 * @param engine The engine that produced the analysis.
 * @param tree Its steps.
 * @returns The derivation, with its gaps.
 */
export function replayDerivation(engine: Engine, tree: StepTree): ReplayResult {
  const builder = new DerivationBuilder(engine, tree);
  return { root: builder.createRoot(), gaps: builder.gaps };
}

class DerivationBuilder {
  readonly gaps: Gap[] = [];
  readonly #grammar: Grammar;
  readonly #clashCost: number;

  constructor(engine: Engine, readonly tree: StepTree) {
    this.#grammar = engine.grammar;
    this.#clashCost = engine.settings.weighting.clash * COST_SCALE | 0;
  }

  #createNode(stepNode: StepNode): DerivationNode {
    const { step, rule, start, end, headId } = stepNode;
    const children = stepNode.children.map((child) => this.#createNode(child));
    const sign = this.tree.getSign(stepNode);
    if (step.kind !== "rule") {
      const parts = createScoreParts(sign ? { tag: step.cost } : { penalty: step.cost });
      const ruleId = step.kind === "skipped" ? "skip" : "word";
      const derivation = this.#createDerivation(sign, ruleId, parts, [], headId);
      derivation.start = start;
      derivation.end = end;
      derivation.category ||= this.tree.words[start].xpos;
      return { derivation, sign, children };
    }
    const { id, cost, opensGap, relations } = rule!;
    const parts = createScoreParts({
      rule: cost,
      attachment: step.attachmentCost,
      relation: step.relationCost,
      preferences: step.preferenceCost,
      penalty: step.clashCount * this.#clashCost,
    });
    const derivation = this.#createDerivation(sign, id, parts, children, headId);
    const node: DerivationNode = { derivation, sign, rule, children };
    const head = getHeadChild(node), dependent = getDependentChild(node);
    if (dependent) derivation.relation = this.tree.words[dependent.derivation.head - 1].deprel;
    else if (opensGap) derivation.relation = this.#grammar.relations[relations[0]];

    const isInDependent = this.tree.getApplication(stepNode).gapHolder === "dependent";
    const { gapOpener } = isInDependent ? dependent! : head;
    if (sign!.gap) node.gapOpener = opensGap ? node : gapOpener;
    else if (gapOpener) this.#closeGap(gapOpener, node, isInDependent ? head : dependent ?? head);
    return node;
  }

  /** Joins the nodes that have no parent: the fallback's chunks, or a sentence and skipped words. */
  createRoot(): DerivationNode {
    const { record, roots } = this.tree, nodes = roots.map((node) => this.#createNode(node));
    const head = this.tree.words.find((word) => word.head === 0)!.id;
    if (record.parse === "fragments") {
      const chunkScore = nodes.reduce((sum, node) => sum + node.derivation.score, 0);
      const penalty = Math.round(record.cost + chunkScore * COST_SCALE);
      const parts = createScoreParts({ penalty });
      const derivation = this.#createDerivation(undefined, "fallback", parts, nodes, head);
      return { derivation: { ...derivation, category: "ROOT" }, children: nodes };
    }
    const goal = nodes.find((node) => node.sign)!, { rule, parts } = goal.derivation;
    const children = nodes.flatMap((node) => node === goal ? goal.children : node);
    const derivation = this.#createDerivation(goal.sign, rule, parts, children, head);
    return { ...goal, derivation, children };
  }

  #closeGap(opener: DerivationNode, closer: DerivationNode, sibling: DerivationNode): void {
    const { id, slash, relations } = opener.rule!, { fillsGap, antecedentPath } = closer.rule!;
    let filler = sibling.derivation.head;
    if (antecedentPath && !fillsGap) {
      const tree = indexDependents(
        this.tree.words,
        this.tree.words.map(({ text }) => toWordKey(text)),
      );
      filler = antecedentPath.follow(tree, filler - 1) + 1 || filler;
    }
    opener.openedGap = {
      category: slash!,
      host: opener.derivation.head,
      relation: fillsGap ? closer.derivation.relation! : this.#grammar.relations[relations[0]],
      filler,
      attached: fillsGap,
      openedBy: id,
      closedBy: closer.rule!.id,
    };
    this.gaps.push(opener.openedGap);
  }

  #createDerivation(
    sign: Sign | undefined,
    rule: string,
    parts: ScoreParts,
    childNodes: readonly DerivationNode[],
    head: number,
  ): Derivation {
    const children = childNodes.map((node) => node.derivation);
    let score = parts.tag + parts.rule + parts.preferences + parts.attachment + parts.relation +
      parts.penalty;
    let level = 0;
    for (const child of children) {
      score += child.score;
      level = Math.max(level, child.level + 1);
    }
    const derivation: Derivation = {
      category: sign?.category ?? "",
      features: this.#grammar.features.getUnquotedNames(sign?.features ?? 0n),
      rule,
      start: children[0]?.start ?? 0,
      end: children.at(-1)?.end ?? 0,
      head,
      level,
      score: Math.round(score * COST_SCALE) / COST_SCALE,
      parts,
      children,
    };
    if (sign?.gap) derivation.slash = sign.gap.slash;
    return derivation;
  }
}

function createScoreParts(costs: Partial<ScoreParts>): ScoreParts {
  // `0 - x` avoids a score of negative zero.
  const toScore = (cost = 0): number => 0 - cost / COST_SCALE;
  return {
    tag: toScore(costs.tag),
    rule: toScore(costs.rule),
    preferences: toScore(costs.preferences),
    attachment: toScore(costs.attachment),
    relation: toScore(costs.relation),
    penalty: toScore(costs.penalty),
  };
}
