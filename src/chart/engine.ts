import type { Grammar } from "../grammar/grammar.ts";
import type { LexicalEntry, Terminal } from "../grammar/lexicon.ts";
import { PreferenceTable } from "../grammar/preferences.ts";
import type { Rule } from "../grammar/rule.ts";
import { type RuleSet, type State, TransitionTable } from "../grammar/tables/transitions.ts";
import type { ModelLabels } from "../model/tagger.ts";
import { stripRelationSubtype } from "../syntax/sentence.ts";
import { GapClosers } from "./gap_closers.ts";
import type { Settings } from "./settings.ts";

/** One reading of a word under one XPOS tag. */
export interface LexicalCandidate {
  terminalIndex: number;
  readingIndex: number;
  /** The UPOS tags that the terminal accepts, as indices in `labels.upos`. */
  uposIndices: number[];
  state: State;
  cost: number;
}

/** Sentinels for an index in `labels.relations`. */
export const ANY_RELATION = -1, NO_RELATION = -2;

/** The flags of `getCandidateRules`. */
export const HEAD_IS_LEFT = 1, CAN_FILL_GAP = 2, CAN_OPEN_GAP = 4;
const FLAG_COMBINATIONS = 8;

/** A grammar bound to a model's labels and to settings, with the caches that sentences share. */
export class Engine {
  readonly transitions: TransitionTable;
  readonly gapClosers: GapClosers;
  readonly preferences: PreferenceTable | undefined;
  /** The tags that preference conditions read: UPOS if no terminal names an XPOS, else XPOS. */
  readonly preferenceTagset: "upos" | "xpos";
  /** For each of the grammar's relations, its index in `labels.relations`, or -1. */
  readonly modelRelationIndices: number[];
  /** The active rules that have a positive weight, and so a negative cost. */
  readonly boostedRules: Rule[];
  /** The active binary rules, by the side of their head. */
  readonly leftHeadedRules: RuleSet;
  readonly rightHeadedRules: RuleSet;
  /** The features that no rule or terminal sets, which only the lexicon can introduce. */
  readonly lexicalFeatures: bigint;
  /** Indexed by lexical entry, then by XPOS. */
  readonly #lexicalCandidates: LexicalCandidate[][][] = [];
  readonly #xposIndices: Map<string, number>;
  readonly #xposIndicesByUpos: number[][] = [];
  readonly #candidateRules: (RuleSet | undefined)[];

  /**
   * @param grammar A compiled grammar.
   * @param labels The tags and relations that sentences are scored with.
   * @param settings The scoring and search parameters.
   */
  constructor(
    readonly grammar: Grammar,
    readonly labels: ModelLabels,
    readonly settings: Settings,
  ) {
    this.transitions = new TransitionTable(grammar);
    this.gapClosers = new GapClosers(grammar, this.transitions);
    this.preferences = settings.weighting.preferences
      ? new PreferenceTable(grammar.sheets.preferences, grammar.rules)
      : undefined;
    const namesXpos = grammar.lexicon.terminals.some((terminal) => terminal.xpos.length > 0);
    this.preferenceTagset = namesXpos ? "xpos" : "upos";
    this.#xposIndices = new Map(labels.xpos.map((xpos, index) => [xpos.toUpperCase(), index]));
    this.modelRelationIndices = grammar.relations.map((name) =>
      labels.relations.indexOf(labels.relations.includes(name) ? name : stripRelationSubtype(name))
    );
    this.#candidateRules = Array.from({
      length: FLAG_COMBINATIONS * (labels.relations.length - NO_RELATION),
    });
    const gapFlags = CAN_FILL_GAP | CAN_OPEN_GAP;
    this.leftHeadedRules = this.getCandidateRules(ANY_RELATION, gapFlags | HEAD_IS_LEFT);
    this.rightHeadedRules = this.getCandidateRules(ANY_RELATION, gapFlags);
    this.boostedRules = grammar.activeRules.filter((rule) => rule.cost < 0);
    this.lexicalFeatures = ~[
      ...grammar.rules.map((rule) => rule.change.set),
      ...grammar.lexicon.terminals.map((terminal) => terminal.features),
    ].reduce((union, features) => union | features, 0n);
  }

  /**
   * Selects the active binary rules that are worth trying on a pair of cells.
   * @param relation An index in `labels.relations`, `ANY_RELATION` or `NO_RELATION`.
   * @param flags A bitwise union of `HEAD_IS_LEFT`, `CAN_FILL_GAP` and `CAN_OPEN_GAP`.
   * @returns The gap rules that `flags` allow, and the other rules that can assign `relation`.
   */
  getCandidateRules(relation: number, flags: number): RuleSet {
    const key = FLAG_COMBINATIONS * (relation - NO_RELATION) + flags;
    return this.#candidateRules[key] ??= this.#findCandidateRules(relation, flags);
  }

  #findCandidateRules(relation: number, flags: number): RuleSet {
    return this.transitions.createRuleSet(this.grammar.activeRules.filter((rule) => {
      if (!rule.isBinary || rule.headIsLeft !== Boolean(flags & HEAD_IS_LEFT)) return false;
      if (rule.fillsGap) return flags & CAN_FILL_GAP;
      if (rule.opensGap) return flags & CAN_OPEN_GAP;
      return relation === ANY_RELATION ||
        rule.relations.some((index) => this.modelRelationIndices[index] === relation);
    }));
  }

  /**
   * @param xpos An XPOS tag, in any letter case.
   * @returns Its index in `labels.xpos`, or -1.
   */
  findXposIndex(xpos: string): number {
    return this.#xposIndices.get(xpos.toUpperCase()) ?? -1;
  }

  /**
   * @param upos An index in `labels.upos`.
   * @returns The indices of the XPOS tags that some terminal accepts together with that UPOS.
   */
  getXposIndicesForUpos(upos: number): readonly number[] {
    const { labels, grammar: { lexicon } } = this;
    return this.#xposIndicesByUpos[upos] ??= labels.xpos.flatMap((xpos, index) =>
      lexicon.findTerminals(xpos).some((terminal) => acceptsUpos(terminal, labels.upos[upos]))
        ? index
        : []
    );
  }

  /**
   * @param entry The lexicon's entry for a word.
   * @param xpos An index in `labels.xpos`.
   * @returns The word's readings under that tag.
   */
  getLexicalCandidates(entry: LexicalEntry, xpos: number): LexicalCandidate[] {
    const byXpos = this.#lexicalCandidates[entry.index] ??= [];
    return byXpos[xpos] ??= this.#findLexicalCandidates(entry, this.labels.xpos[xpos]);
  }

  #findLexicalCandidates(entry: LexicalEntry, xpos: string): LexicalCandidate[] {
    const { lexicon } = this.grammar;
    return lexicon.findTerminals(xpos).flatMap((terminal) => {
      const uposIndices = this.labels.upos.flatMap((upos, index) =>
        acceptsUpos(terminal, upos) ? index : []
      );
      if (uposIndices.length === 0) return [];
      const readings = lexicon.getReadings(entry, terminal, xpos);
      return readings.map(({ category, features, cost }, readingIndex) => {
        const state = this.transitions.getState({ category, features, gap: undefined });
        return { terminalIndex: terminal.index, readingIndex, uposIndices, state, cost };
      });
    });
  }
}

function acceptsUpos(terminal: Terminal, upos: string): boolean {
  return terminal.upos.length === 0 || terminal.upos.includes(upos);
}
