/** Explains an ablation: the arcs that it loses, and the rules that take over. */
import type { Word } from "../../syntax/sentence.ts";
import { countOccurrences } from "../errors/grouping.ts";
import { groupBy } from "../../syntax/group_by.ts";
import { toPercent } from "../metrics/count.ts";
import type { Run } from "../runs/run.ts";
import type { ReparsedSentence } from "./reparser.ts";

/** In all of these, an arc is correct if it has the gold head, relation and subtype. */
export interface AblationEffects {
  /**
   * Labelled recall, in percent, of the gold arcs of the words that the removed rules attached.
   * Undefined if they attached none.
   */
  recall: { arcs: number; before: number; after: number; difference: number } | undefined;
  /** The gold relations whose count of correct arcs changed, by descending size of the change. */
  relations: { relation: string; gold: number; before: number; after: number }[];
  /**
   * The rules that now attach those words, by descending count. If the removed rules attached
   * none, the words are all those whose rule changed.
   */
  replacements: { rule: string; arcs: number; correct: number }[];
}

type Arc = ReparsedSentence["words"][number];

/** One word whose arc or rule changed. */
interface ArcChange {
  gold: Word;
  before: Arc;
  after: Arc;
}

/**
 * Counts a run's arcs once, for any number of ablations of it.
 *
 * @param run The baseline.
 * @returns A function from the removed rule ids, the indices of the reparsed sentences and their
 * new analyses to the effects.
 */
export function createEffectMeter(
  { sentences }: Run,
): (removedRules: string[], indices: number[], reparsed: ReparsedSentence[]) => AblationEffects {
  const goldCounts = countOccurrences(
    sentences.flatMap(({ gold }) => gold.words.map(({ deprel }) => deprel)),
  );
  const correctCounts = countOccurrences(
    sentences.flatMap(({ gold, parsed }) =>
      gold.words.filter((word, i) => isSameArc(parsed.words[i], word)).map(({ deprel }) => deprel)
    ),
  );
  return (removedRules, indices, reparsed) => {
    const changes = reparsed.flatMap(({ words }, i) => {
      const { gold, parsed } = sentences[indices[i]];
      return words.map((after, w) => ({ gold: gold.words[w], before: parsed.words[w], after }))
        .filter(({ before, after }) => before.rule !== after.rule || !isSameArc(before, after));
    });
    const removedIds = new Set(removedRules);
    const ofRemovedRules = changes.filter(({ before }) => removedIds.has(before.rule));
    const reattached = ofRemovedRules.length > 0
      ? ofRemovedRules
      : changes.filter(({ before, after }) => before.rule !== after.rule);

    const relations = [...groupBy(changes, ({ gold }) => gold.deprel)].map(([relation, own]) => {
      const before = correctCounts.get(relation) ?? 0;
      const after = before + countCorrect(own, "after") - countCorrect(own, "before");
      return { relation, gold: goldCounts.get(relation)!, before, after };
    });
    const replacements = [...groupBy(reattached, ({ after }) => after.rule || "root")]
      .map(([rule, own]) => ({ rule, arcs: own.length, correct: countCorrect(own, "after") }));
    return {
      recall: measureRecall(ofRemovedRules),
      relations: relations.filter(({ before, after }) => before !== after)
        .sort((a, b) => Math.abs(b.after - b.before) - Math.abs(a.after - a.before)),
      replacements: replacements.sort((a, b) => b.arcs - a.arcs),
    };
  };
}

function measureRecall(changes: ArcChange[]): AblationEffects["recall"] {
  if (changes.length === 0) return undefined;
  const before = toPercent(countCorrect(changes, "before"), changes.length);
  const after = toPercent(countCorrect(changes, "after"), changes.length);
  return { arcs: changes.length, before, after, difference: after - before };
}

function countCorrect(changes: ArcChange[], side: "before" | "after"): number {
  return changes.filter((change) => isSameArc(change[side], change.gold)).length;
}

function isSameArc(first: Arc, second: Arc): boolean {
  return first.head === second.head && first.deprel === second.deprel;
}
