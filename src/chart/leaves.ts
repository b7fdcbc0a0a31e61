/** The one-word phrases that a chart starts from, and their costs. */
import { COST_SCALE } from "../grammar/sheets/sheets.ts";
import type { LexicalCandidate } from "./engine.ts";
import type { SentenceScorer } from "./sentence_scorer.ts";
import { FORBIDDEN_COST } from "./settings.ts";

/** A reading of a word, with its tags as indices in the engine's labels. */
export interface Leaf {
  candidate: LexicalCandidate;
  xpos: number;
  upos: number;
  cost: number;
}

/**
 * Lists the readings of a word that obey the scorer's constraints. The cost that they all share is
 * subtracted, because it is unavoidable and must not count against a beam.
 * @param scorer The sentence.
 * @param word The index of the word.
 * @param tagBeam The maximum cost of a leaf, in chart units.
 * @returns The leaves, in the order of their XPOS tags.
 */
export function createLeaves(scorer: SentenceScorer, word: number, tagBeam: number): Leaf[] {
  const leaves = scoreLeaves(scorer, word, tagBeam), sharedCost = getSharedCost(scorer, leaves);
  let keptCount = 0;
  for (const leaf of leaves) {
    leaf.cost -= sharedCost;
    if (leaf.cost <= tagBeam) leaves[keptCount++] = leaf;
  }
  while (leaves.length > keptCount) leaves.pop();
  return leaves;
}

/**
 * @param scorer The sentence.
 * @param word The index of the word.
 * @returns The cost that `createLeaves` subtracts from each leaf of the word.
 */
export function getSharedLeafCost(scorer: SentenceScorer, word: number): number {
  return getSharedCost(scorer, scoreLeaves(scorer, word, FORBIDDEN_COST / 2));
}

function getSharedCost({ engine }: SentenceScorer, leaves: Leaf[]): number {
  if (engine.settings.weighting.tagProbability !== undefined) return 0;
  let minCost = FORBIDDEN_COST;
  for (const { cost } of leaves) minCost = Math.min(minCost, cost);
  return minCost;
}

/** Returns a superset of the leaves within `tagBeam` of the best, with their absolute costs. */
function scoreLeaves(scorer: SentenceScorer, word: number, tagBeam: number): Leaf[] {
  const { engine, constraints, scores: { tags, tagStride } } = scorer;
  const { labels, settings: { weighting } } = engine,
    { tagProbability: minTagProbability } = weighting;
  const uposOffset = word * tagStride, xposOffset = uposOffset + labels.upos.length;
  const maxXposScore = tags[xposOffset + scorer.bestXpos[word]];
  const maxUposScore = tags[uposOffset + scorer.bestUpos[word]];
  const requiredTag = constraints?.tags?.find((tag) => tag.word === word + 1)?.tag;
  const maxXposCost = requiredTag ? FORBIDDEN_COST : tagBeam + scorer.lexicalBonuses[word];
  const xposScale = COST_SCALE * weighting.xpos, xposCount = labels.xpos.length;
  let normalizer = 0;
  for (let xpos = 0; minTagProbability !== undefined && xpos < xposCount; xpos++) {
    normalizer += Math.exp(tags[xposOffset + xpos] - maxXposScore);
  }
  const leaves: Leaf[] = [];
  let minCost = FORBIDDEN_COST;
  for (let xpos = 0; xpos < xposCount; xpos++) {
    const margin = maxXposScore - tags[xposOffset + xpos];
    let xposCost = margin * xposScale;
    if (minTagProbability !== undefined) {
      const probability = Math.exp(-margin) / normalizer;
      if (probability <= minTagProbability && margin > 0 && !requiredTag) continue;
      xposCost = (1 - probability) * xposScale;
    } else if (xposCost > maxXposCost) continue;
    const requiredUpos = requiredTag === labels.xpos[xpos] ? undefined : requiredTag;
    for (const candidate of engine.getLexicalCandidates(scorer.entries[word], xpos)) {
      let upos = -1;
      for (const index of candidate.uposIndices) {
        if (requiredUpos && requiredUpos !== labels.upos[index]) continue;
        if (upos < 0 || tags[uposOffset + index] > tags[uposOffset + upos]) upos = index;
      }
      if (upos < 0) continue;
      const uposCost = (maxUposScore - tags[uposOffset + upos]) * COST_SCALE * weighting.upos;
      const cost = (xposCost + uposCost | 0) + candidate.cost;
      if (cost > minCost + tagBeam) continue;
      minCost = Math.min(minCost, cost);
      leaves.push({ candidate, xpos, upos, cost });
    }
  }
  return leaves;
}
