import type { LexicalEntry } from "../grammar/lexicon.ts";
import type { HeadedSpan } from "../grammar/preferences.ts";
import type { Rule } from "../grammar/rule.ts";
import { COST_SCALE } from "../grammar/sheets/sheets.ts";
import type { ModelScores } from "../model/tagger.ts";
import type { Constraints } from "../syntax/analysis.ts";
import { stripRelationSubtype } from "../syntax/sentence.ts";
import { ANY_RELATION, type Engine } from "./engine.ts";
import { FORBIDDEN_COST } from "./settings.ts";

/** The two best relations of the arc from `head` to one word. */
interface RelationRanking {
  head: number;
  /** An index in `labels.relations`. */
  best: number;
  bestScore: number;
  secondCost: number;
}

/**
 * The costs of one sentence's arcs, relations and preferences, as integers in units of
 * `1 / COST_SCALE` nats. A model's cost is relative to its best choice for the word. Words are
 * indexed from 0, and a word that is its own head is the root.
 */
export class SentenceScorer {
  readonly wordCount: number;
  readonly entries: LexicalEntry[] = [];
  /** For each word, the most that its lexicon rows can favour a reading over the model's choice. */
  readonly lexicalBonuses: number[] = [];
  readonly bestXpos: number[] = [];
  readonly bestUpos: number[] = [];
  /** Each word's highest-scoring head. It is empty if arcs are not scored. */
  readonly bestHead: number[] = [];
  /** For each word, a linked list of the words whose `bestHead` it is. A list ends with -1. */
  readonly firstDependent: number[] = [];
  readonly nextDependent: number[] = [];
  readonly #arcScores: Float32Array | undefined;
  readonly #arcScale: number;
  readonly #maxArcScores: number[] = [];
  /** Each word's second-best head, or -1 until it is first needed. */
  readonly #secondHeads: number[] = [];
  /** For each word, the ranking for the head that was last queried. Empty without relation scores. */
  readonly #relationRankings: RelationRanking[] = [];
  readonly #wordOffsets: number[] | undefined;

  /**
   * @param engine The grammar and settings.
   * @param scores The model's scores for the sentence.
   * @param constraints Tags and arcs to force. A forced choice costs 0.
   * @param maxRuleBonuses For each word, the most that a boosted rule can subtract from the cost of
   *   its arc. Lower bounds are reduced by this amount.
   */
  constructor(
    readonly engine: Engine,
    readonly scores: ModelScores,
    readonly constraints?: Constraints,
    readonly maxRuleBonuses?: readonly number[],
  ) {
    const { words, tags, tagStride, asDependent, asHead } = scores, { upos, xpos } = engine.labels;
    const { attachment, relation } = engine.settings.weighting;
    const wordCount = this.wordCount = words.length;
    const modelArcs = attachment ? scores.arcs : undefined;
    const arcs = this.#arcScores = maskArcScores(modelArcs, wordCount, constraints);
    this.#arcScale = COST_SCALE * (attachment || 1);
    for (let word = 0; word < wordCount; word++) {
      this.entries.push(engine.grammar.lexicon.getEntry(words[word], scores.feats?.[word]));
      this.bestUpos.push(argmax(tags, word * tagStride, upos.length));
      this.bestXpos.push(argmax(tags, word * tagStride + upos.length, xpos.length));
      this.lexicalBonuses.push(this.entries[word].maxBonus && this.#computeLexicalBonus(word));
      if (relation && asDependent && asHead) {
        this.#relationRankings.push({ head: -1, best: 0, bestScore: -Infinity, secondCost: 0 });
      }
      if (!arcs) continue;
      this.bestHead.push(argmax(arcs, word * wordCount, wordCount));
      this.#maxArcScores.push(arcs[word * wordCount + this.bestHead[word]]);
      this.#secondHeads.push(-1);
      this.firstDependent.push(-1);
    }
    this.bestHead.forEach((head, word) => {
      this.nextDependent.push(this.firstDependent[head]);
      this.firstDependent[head] = word;
    });
    this.#wordOffsets = engine.preferences?.getWordOffsets(
      words,
      engine.preferenceTagset === "xpos"
        ? this.bestXpos.map((index) => xpos[index])
        : this.bestUpos.map((index) => upos[index]),
    );
  }

  /** Returns 0 if the word's rows only add costs, and add none to the model's best tags. */
  #computeLexicalBonus(word: number): number {
    const entry = this.entries[word];
    const keepsModelChoice = entry.rows.every((row) => row.cost >= 0) &&
      this.engine.getLexicalCandidates(entry, this.bestXpos[word]).some(({ cost, uposIndices }) =>
        cost === 0 && uposIndices.includes(this.bestUpos[word])
      );
    return keepsModelChoice ? 0 : entry.maxBonus;
  }

  /**
   * @param dependent A word.
   * @param head Its head, or the word itself for the root.
   * @returns The cost of the arc, which is 0 if arcs are not scored.
   */
  getArcCost(dependent: number, head: number): number {
    const arcs = this.#arcScores;
    if (!arcs) return 0;
    const margin = this.#maxArcScores[dependent] - arcs[dependent * this.wordCount + head];
    return Math.min(margin * this.#arcScale, FORBIDDEN_COST) | 0;
  }

  /**
   * Computes the minimum arc cost of a word that cannot take a head inside a span.
   * @param dependent A word whose `bestHead` is inside the span.
   * @param start The first word of the span.
   * @param end The word after the span.
   * @param openHead A word of the span that can still take dependents, or -1.
   * @returns The cost of the best remaining head, less the word's rule bonus.
   */
  getExternalArcCost(dependent: number, start: number, end: number, openHead: number): number {
    let head = this.#secondHeads[dependent];
    if (head < 0) {
      const best = this.bestHead[dependent];
      head = this.#secondHeads[dependent] = this.#findExternalHead(dependent, best, best + 1, -1);
    }
    if (head >= start && head < end && head !== openHead && head !== dependent) {
      head = this.#findExternalHead(dependent, start, end, openHead);
    }
    return Math.max(0, this.getArcCost(dependent, head) - (this.maxRuleBonuses?.[dependent] ?? 0));
  }

  /**
   * @param word A word.
   * @param position The index of another word.
   * @returns Whether arcs are scored and the word's best head precedes `position`.
   */
  hasBestHeadBefore(word: number, position: number): boolean {
    return word < this.bestHead.length && this.bestHead[word] < position;
  }

  #findExternalHead(dependent: number, start: number, end: number, openHead: number): number {
    const arcs = this.#arcScores!, row = dependent * this.wordCount;
    let best = openHead < 0 ? dependent : openHead;
    if (arcs[row + dependent] > arcs[row + best]) best = dependent;
    for (let head = 0; head < start; head++) if (arcs[row + head] > arcs[row + best]) best = head;
    for (let head = end; head < this.wordCount; head++) {
      if (arcs[row + head] > arcs[row + best]) best = head;
    }
    return best;
  }

  /**
   * @param dependent A word.
   * @param head Its head.
   * @param relations The relations that a rule offers, as indices in `grammar.relations`.
   * @returns The highest-scoring one that obeys the constraints, or -1 if none does. Without
   *   relation scores it is the first.
   */
  chooseRelation(dependent: number, head: number, relations: readonly number[]): number {
    if (this.constraints) relations = this.#filterRelations(dependent, relations);
    if (relations.length === 0) return -1;
    let best = relations[0];
    for (let i = 1; i < relations.length && this.#relationRankings.length > 0; i++) {
      const score = this.#getRelationScore(dependent, head, relations[i]);
      if (score > this.#getRelationScore(dependent, head, best)) best = relations[i];
    }
    return best;
  }

  /**
   * @param dependent A word.
   * @param head Its head.
   * @param relations The relations that a rule offers, as indices in `grammar.relations`.
   * @returns The cost of the relation that `chooseRelation` returns.
   */
  getRelationCost(dependent: number, head: number, relations: readonly number[]): number {
    if (this.#relationRankings.length === 0 && !this.constraints) return 0;
    const relation = this.chooseRelation(dependent, head, relations);
    if (relation < 0) return FORBIDDEN_COST;
    if (this.#relationRankings.length === 0) return 0;
    const { bestScore } = this.#rankRelations(dependent, head);
    return this.#toRelationCost(bestScore - this.#getRelationScore(dependent, head, relation));
  }

  /**
   * @param dependent A word.
   * @param head Its head.
   * @param maxCost The maximum relation cost.
   * @returns The index in `labels.relations` of the only relation within `maxCost`, or
   *   `ANY_RELATION` if there may be several.
   */
  findOnlyRelation(dependent: number, head: number, maxCost: number): number {
    if (this.#relationRankings.length === 0) return ANY_RELATION;
    const { best, secondCost } = this.#rankRelations(dependent, head);
    return secondCost > maxCost ? best : ANY_RELATION;
  }

  #filterRelations(dependent: number, relations: readonly number[]): readonly number[] {
    const required = this.constraints!.arcs?.find((arc) => arc.dependent === dependent + 1)
      ?.relation;
    const names = this.engine.grammar.relations;
    return required ? relations.filter((r) => matchesRelation(names[r], required)) : relations;
  }

  #getRelationScore(dependent: number, head: number, relation: number): number {
    const { modelRelationIndices, labels } = this.engine, { asDependent, asHead } = this.scores;
    const index = modelRelationIndices[relation], count = labels.relations.length;
    if (index < 0) return -Infinity;
    return asDependent![dependent * count + index] + asHead![head * count + index];
  }

  #rankRelations(dependent: number, head: number): RelationRanking {
    const ranking = this.#relationRankings[dependent];
    if (ranking.head === head) return ranking;
    const asDependent = this.scores.asDependent!, asHead = this.scores.asHead!;
    const count = this.engine.labels.relations.length;
    const dependentOffset = dependent * count, headOffset = head * count;
    let best = 0, bestScore = -Infinity, secondScore = -Infinity;
    for (let index = 0; index < count; index++) {
      const score = asDependent[dependentOffset + index] + asHead[headOffset + index];
      if (score <= secondScore) continue;
      secondScore = Math.min(score, bestScore);
      if (score <= bestScore) continue;
      bestScore = score;
      best = index;
    }
    ranking.head = head;
    ranking.best = best;
    ranking.bestScore = bestScore;
    ranking.secondCost = this.#toRelationCost(bestScore - secondScore);
    return ranking;
  }

  /** Approaches `relationLimit` monotonically, so that a better relation always costs less. */
  #toRelationCost(margin: number): number {
    if (margin === 0) return 0;
    const { relation, relationLimit: max } = this.engine.settings.weighting;
    return (max - max * max / (margin * relation + max)) * COST_SCALE | 0;
  }

  /**
   * @param rule A rule.
   * @param head The span of its head child.
   * @param dependent The span of its other child, if it is binary.
   * @returns The total cost of the rule's preferences whose conditions hold.
   */
  getPreferenceCost(rule: Rule, head: HeadedSpan, dependent?: HeadedSpan): number {
    if (!this.#wordOffsets) return 0;
    const offsets: number[] = [];
    const count = this.collectPreferenceOffsets(head, dependent, offsets);
    return this.sumPreferenceCosts(rule, offsets, count);
  }

  /**
   * Finds the preference conditions that hold for any rule on the given children.
   * @param head The span of the head child.
   * @param dependent The span of the other child, if there is one.
   * @param offsets A buffer that receives the offset of each condition in `preferences.costs`.
   * @returns The number of offsets written, which is 0 if the settings use no preferences.
   */
  collectPreferenceOffsets(
    head: HeadedSpan,
    dependent: HeadedSpan | undefined,
    offsets: number[],
  ): number {
    if (!this.#wordOffsets) return 0;
    return this.engine.preferences!.collectActiveOffsets(
      this.#wordOffsets,
      head,
      dependent,
      offsets,
    );
  }

  /**
   * @param rule A rule.
   * @param offsets A buffer that `collectPreferenceOffsets` has filled.
   * @param count The number that it returned.
   * @returns The total cost of the rule's preferences under those conditions.
   */
  sumPreferenceCosts({ index }: Rule, offsets: readonly number[], count: number): number {
    if (count === 0) return 0;
    const { costs } = this.engine.preferences!;
    let cost = 0;
    for (let i = 0; i < count; i++) cost += costs[offsets[i] + index];
    return cost * this.engine.settings.weighting.preferences | 0;
  }
}

/**
 * @param relation A relation, possibly with a subtype.
 * @param required The relation that a constraint names.
 * @returns Whether `relation` is `required` or a subtype of it.
 */
export function matchesRelation(relation: string, required: string): boolean {
  return relation === required || stripRelationSubtype(relation) === required;
}

/** Returns the arc scores with `-Infinity` for each arc that the constraints exclude. */
function maskArcScores(
  arcs: Float32Array | undefined,
  wordCount: number,
  constraints?: Constraints,
): Float32Array | undefined {
  if (!constraints?.arcs?.length) return arcs;
  const masked = arcs?.slice(0, wordCount ** 2) ?? new Float32Array(wordCount ** 2);
  for (const { dependent, head } of constraints.arcs) {
    const row = (dependent - 1) * wordCount, required = row + (head || dependent) - 1;
    masked.fill(-Infinity, row, required).fill(-Infinity, required + 1, row + wordCount);
  }
  return masked;
}

/** Returns the position of the first maximum among `count` values, relative to `offset`. */
function argmax(values: Float32Array, offset: number, count: number): number {
  let best = 0, max = values[offset];
  for (let i = 1; i < count; i++) {
    if (values[offset + i] > max) max = values[offset + (best = i)];
  }
  return best;
}
