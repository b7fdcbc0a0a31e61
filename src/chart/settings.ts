/** The parameters of scoring and search. Costs and beams are in nats. */
import { COST_SCALE } from "../grammar/sheets/sheets.ts";

/** A cost, in chart units, that exceeds every beam. */
export const FORBIDDEN_COST = 100_000_000;

/** An infinite beam, in chart units. */
export const UNBOUNDED_BEAM = FORBIDDEN_COST / 2;

/** The weights of the parts of a derivation's cost. */
export interface Weighting {
  /** Multipliers for the cost of a word's XPOS and UPOS, relative to its most probable tag. */
  xpos: number;
  upos: number;
  /** If set, a tag costs 1 minus its probability, and tags up to this probability are dropped. */
  tagProbability?: number;
  /** Multipliers for the model's arc and relation costs. At 0 the model's scores are not read. */
  attachment: number;
  relation: number;
  /** The asymptote of a relation's cost, so that an unlikely label does not outweigh a good arc. */
  relationLimit: number;
  /** The multiplier for the preferences sheet. */
  preferences: number;
  /** The penalties for a feature clash, a skipped word, and each chunk of the fallback. */
  clash: number;
  skip: number;
  chunk: number;
}

/** The pruning limits of one run of the chart. */
export interface Pass {
  /** The maximum cost of a word's reading, relative to its best reading. */
  tags: number;
  /** The maximum inside plus outside cost of an item. It grows with the length of the span. */
  beam: number;
  /** The maximum cost of an item, relative to the best item of the same span. */
  span: number;
  /** The maximum number of items of one span, in total and of one category. */
  keep: number;
  keepAlike: number;
  /** The maximum number of spans with the same end. It is lower in a very long sentence. */
  maxSpansPerColumn: number;
  /** What an open gap adds to the cost of an item in comparisons, for the step that closes it. */
  gapCost: number;
  /** Whether a gap opens only where a rule could close it. */
  filtersGaps: boolean;
  /** The maximum number of consecutive words that may be skipped. */
  skip: number;
}

/** The scoring and search parameters of a profile. */
export interface Settings {
  weighting: Weighting;
  /** A pass runs only if the passes before it found no complete parse. */
  passes: readonly Pass[];
  /** The limit on item pairs tried for one sentence: the lower of these two bounds applies. */
  work: { perWord: number; perSentence: number };
  /** A sentence of more words is parsed in parts. */
  longest: number;
  /** If `false`, the fallback uses single words in place of phrases. */
  usesChunkFallback: boolean;
}

/**
 * @param nats A beam of a pass, which may be infinite.
 * @returns The beam as an integer in chart units.
 */
export function getBeam(nats: number): number {
  return Math.min(nats * COST_SCALE, UNBOUNDED_BEAM) | 0;
}
