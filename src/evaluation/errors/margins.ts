/** Attributes an `outweighed` error to the model or to the grammar, from the model's scores. */
import type { Engine } from "../../chart/engine.ts";
import type { ModelScores } from "../../model/tagger.ts";
import { stripRelationSubtype, type Word } from "../../syntax/sentence.ts";

/**
 * `model`: the model ranks another arc above the gold one. `grammar`: the model ranks the gold arc
 * first, and the best derivation overrode it. `weights`: the profile uses no attachment scores.
 */
export const OUTWEIGHED_BY = ["model", "grammar", "weights"] as const;
export type OutweighedBy = typeof OUTWEIGHED_BY[number];

/** The model's scores for one decision. A choice that it cannot score has `-Infinity`. */
interface Decision {
  bestScore: number;
  goldScore: number;
  predictedScore: number;
}

/**
 * Compares the model's scores for the wrong decision: the head, or else the relation.
 *
 * @param engine The engine that parsed the sentence.
 * @param parts The model's scores for each part of the sentence.
 * @param predicted A word with a wrong arc.
 * @param gold The same word in the gold tree.
 * @returns Who decided, and a margin in nats: the model's first choice over the gold one for
 * `model`, and the gold choice over the predicted one for `grammar`. The margin is absent if the
 * model has no score for one of the two.
 */
export function measureMargin(
  { labels, settings: { weighting } }: Pick<Engine, "labels" | "settings">,
  parts: readonly ModelScores[],
  predicted: Word,
  gold: Word,
): { outweighedBy: OutweighedBy; margin?: number } {
  let partIndex = 0, firstId = 1;
  while (gold.id >= firstId + parts[partIndex].words.length) {
    firstId += parts[partIndex++].words.length;
  }
  const { words, arcs, asDependent, asHead } = parts[partIndex], dependent = gold.id - firstId;
  // In the model's matrices, the root is its own head.
  const [goldHead, predictedHead] = [gold, predicted].map(({ head }) =>
    head === 0 ? dependent : head - firstId
  );

  let decision: Decision;
  if (goldHead !== predictedHead) {
    if (!arcs || !weighting.attachment) return { outweighedBy: "weights" };
    const headScores = arcs.subarray(dependent * words.length, (dependent + 1) * words.length);
    decision = {
      bestScore: Math.max(...headScores),
      goldScore: headScores[goldHead] ?? -Infinity,
      predictedScore: headScores[predictedHead] ?? -Infinity,
    };
  } else {
    if (!asDependent || !asHead || !weighting.relation) return { outweighedBy: "weights" };
    const { relations } = labels;
    const scores = relations.map((_, i) =>
      asDependent[dependent * relations.length + i] + asHead[goldHead * relations.length + i]
    );
    const scoreRelation = ({ deprel }: Word): number =>
      Math.max(
        ...scores.filter((_, i) =>
          stripRelationSubtype(relations[i]) === stripRelationSubtype(deprel)
        ),
      );
    decision = {
      bestScore: Math.max(...scores),
      goldScore: scoreRelation(gold),
      predictedScore: scoreRelation(predicted),
    };
  }

  const { bestScore, goldScore, predictedScore } = decision;
  const outweighedBy = goldScore >= bestScore ? "grammar" : "model";
  const margin = outweighedBy === "model" ? bestScore - goldScore : goldScore - predictedScore;
  return Number.isFinite(margin)
    ? { outweighedBy, margin: Number(margin.toFixed(3)) }
    : { outweighedBy };
}
