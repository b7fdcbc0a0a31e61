import { COST_SCALE } from "../grammar/sheets/sheets.ts";
import { type ArcVisitor, type EdgeTree, visitArcs } from "./item.ts";
import {
  allocateRecord,
  type AnalysisRecord,
  appendStep,
  DEP_RELATION,
  FALLBACK_RULE,
  getUposIndex,
  NO_RULE,
  PUNCT_RELATION,
  ROOT_RELATION,
  setArc,
  setTags,
  SKIP_RULE,
} from "./record.ts";
import type { SentenceScorer } from "./sentence_scorer.ts";

/**
 * Packs a complete parse, or the fallback's chunks, into a record. Words that no rule attaches
 * follow a fixed policy: a skipped word attaches to the head of the phrase that spans it, and a
 * chunk to the head of the longest chunk (the first, in a tie).
 * @param scorer The scorer that the trees were built with.
 * @param trees One goal, or non-overlapping chunks from left to right.
 * @param isComplete Whether `trees` is a goal.
 * @returns The record.
 */
export function createRecord(
  scorer: SentenceScorer,
  trees: readonly EdgeTree[],
  isComplete: boolean,
): AnalysisRecord {
  const { wordCount, engine: { labels, settings: { weighting } } } = scorer;
  const record = allocateRecord(wordCount, isComplete ? "full" : "fragments");
  if (scorer.scores.feats) record.feats = scorer.scores.feats;
  let attachmentCost = 0, relationCost = 0, isRelaxed = false;

  const attachByRule: ArcVisitor = (word, head, relations, ruleIndex) => {
    attachmentCost += scorer.getArcCost(word, head);
    relationCost += scorer.getRelationCost(word, head, relations);
    const relationIndex = scorer.chooseRelation(word, head, relations);
    setArc(record, word, { headId: head + 1, relationIndex, ruleIndex });
  };
  const attachByPolicy = (word: number, head: number, ruleIndex: number): void => {
    const isPunctuation = labels.upos[getUposIndex(record, word)] === "PUNCT";
    const relationIndex = isPunctuation ? PUNCT_RELATION : DEP_RELATION;
    setArc(record, word, { headId: head + 1, relationIndex, ruleIndex });
  };
  const addUncovered = (start: number, end: number, head: number, ruleIndex: number): void => {
    for (let word = start; word < end; word++) {
      setTags(record, word, scorer.bestXpos[word], scorer.bestUpos[word]);
      attachByPolicy(word, head, ruleIndex);
      if (ruleIndex === FALLBACK_RULE) appendStep(record, { kind: "unattached", cost: 0 });
      else appendStep(record, { kind: "skipped", cost: weighting.skip * COST_SCALE | 0 });
      isRelaxed = true;
    }
  };
  const addTree = ({ cell, leaf, step, head, dependent }: EdgeTree, isGoal: boolean): void => {
    if (leaf) {
      const { terminalIndex, readingIndex } = leaf.candidate;
      setTags(record, cell.head, leaf.xpos, leaf.upos);
      appendStep(record, { kind: "word", terminalIndex, readingIndex, cost: leaf.cost });
      return;
    }
    const { rule, clashCount } = step!;
    const left = rule.headIsLeft ? head! : dependent!, right = rule.headIsLeft ? dependent : head;
    addTree(left, false);
    if (right) {
      addUncovered(left.cell.end, right.cell.start, cell.head, SKIP_RULE);
      addTree(right, false);
    }
    attachmentCost = isGoal ? scorer.getArcCost(cell.head, cell.head) : 0;
    relationCost = 0;
    visitArcs(step!, head!.cell, dependent?.cell, attachByRule);
    appendStep(record, {
      kind: "rule",
      ruleIndex: rule.index,
      attachmentCost,
      relationCost,
      preferenceCost: scorer.getPreferenceCost(rule, head!.cell, dependent?.cell),
      clashCount,
    });
    if (clashCount > 0 || rule.isRobustness) isRelaxed = true;
  };

  const root = findRootWord(trees), uncoveredRule = isComplete ? SKIP_RULE : FALLBACK_RULE;
  let coveredEnd = 0;
  for (const tree of trees) {
    addUncovered(coveredEnd, tree.cell.start, root, uncoveredRule);
    addTree(tree, isComplete);
    attachByPolicy(tree.cell.head, root, FALLBACK_RULE);
    record.cost += tree.cost + (isComplete ? 0 : weighting.chunk * COST_SCALE);
    coveredEnd = tree.cell.end;
  }
  addUncovered(coveredEnd, wordCount, root, uncoveredRule);
  setArc(record, root, { headId: 0, relationIndex: ROOT_RELATION, ruleIndex: NO_RULE });
  if (isComplete && isRelaxed) record.parse = "relaxed";
  return record;
}

/** Returns the head of the first longest tree, or word 0 if there are no trees. */
function findRootWord(trees: readonly EdgeTree[]): number {
  let root = 0, maxLength = 0;
  for (const { cell } of trees) {
    if (cell.end - cell.start <= maxLength) continue;
    maxLength = cell.end - cell.start;
    root = cell.head;
  }
  return root;
}
