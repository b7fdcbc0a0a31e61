/** Finds the derivation that a grammar gives for a treebank's tree. */
import { Engine } from "../chart/engine.ts";
import type { EdgeTree } from "../chart/item.ts";
import { SentenceScorer } from "../chart/sentence_scorer.ts";
import { COST_SCALE } from "../grammar/sheets/sheets.ts";
import type { TaggedSentence } from "../parser/parser.ts";
import { PROFILES } from "../parser/profiles.ts";
import { runPasses } from "../search/search.ts";
import { stripRelationSubtype } from "../syntax/sentence.ts";

/** Oracle scores, in nats: for the gold head, its universal relation, and its subtype. */
const GOLD_HEAD_SCORE = 8, GOLD_RELATION_SCORE = 3, GOLD_SUBTYPE_SCORE = 0.5;
const LATER_RELATION_COST = 0.3 * COST_SCALE;

/** Prefers a rule that lists the gold relation first: without a model, that is the one it gives. */
class OracleScorer extends SentenceScorer {
  override getRelationCost(dependent: number, head: number, relations: readonly number[]): number {
    const isFirst = this.chooseRelation(dependent, head, relations) === relations[0];
    return super.getRelationCost(dependent, head, relations) + (isFirst ? 0 : LATER_RELATION_COST);
  }
}

/**
 * Creates an oracle, which parses with arc and relation scores that favour the gold tree.
 *
 * @param engine The grammar and the tagsets.
 * @returns A function from a tagged gold sentence to the complete derivation that is nearest to its
 *   tree, or to `undefined` if the grammar has none that is near.
 */
export function createOracle(
  { grammar, labels }: Engine,
): (tagged: TaggedSentence) => EdgeTree | undefined {
  const { relations } = grammar, universalRelations = relations.map(stripRelationSubtype);
  const oracle = new Engine(grammar, { ...labels, relations }, PROFILES.default.settings);
  const passes = oracle.settings.passes.filter((pass) => pass.skip === 0);
  return ({ sentence: { words }, scores }) => {
    const arcs = new Float32Array(words.length ** 2);
    const asDependent = new Float32Array(words.length * relations.length);
    words.forEach(({ head, deprel }, word) => {
      arcs[word * words.length + (head ? head - 1 : word)] = GOLD_HEAD_SCORE;
      const universal = stripRelationSubtype(deprel);
      relations.forEach((relation, index) => {
        if (universalRelations[index] !== universal) return;
        asDependent[word * relations.length + index] = GOLD_RELATION_SCORE +
          (relation === deprel ? GOLD_SUBTYPE_SCORE : 0);
      });
    });
    const asHead = new Float32Array(asDependent.length);
    const scorer = new OracleScorer(oracle, { ...scores[0], arcs, asDependent, asHead });
    return runPasses(scorer, passes, {}).chart.goals[0];
  };
}
