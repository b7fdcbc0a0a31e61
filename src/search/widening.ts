/** The passes and limits of every search that is wider than a profile's own. Margins are in nats. */
import type { SentenceScorer } from "../chart/sentence_scorer.ts";
import type { Pass, Settings } from "../chart/settings.ts";

/** A pass that prunes nothing and skips no word. */
export const UNPRUNED_PASS: Pass = {
  tags: Infinity,
  beam: Infinity,
  span: Infinity,
  keep: Infinity,
  keepAlike: Infinity,
  maxSpansPerColumn: Infinity,
  gapCost: 0,
  filtersGaps: false,
  skip: 0,
};

/** Multipliers for `getPairLimit`. These searches run on one sentence, so they can do more work. */
export const PAIR_LIMIT_MULTIPLIERS = { constrained: 32, nearMisses: 2 } as const;

/** The margins of the successive passes for boosted rules. */
export const BOOST_MARGINS: readonly number[] = [0, 3, 6, 12, 24, 48];

const ALTERNATIVE_MARGINS = [2.5, 6, 10];
const ITEMS_PER_NAT = 4;

/**
 * @param scorer A sentence.
 * @returns The number of item pairs that the profile allows for it.
 */
export function getPairLimit({ engine, wordCount }: SentenceScorer): number {
  const { perWord, perSentence } = engine.settings.work;
  return Math.min(perWord * wordCount, perSentence);
}

/**
 * @param settings A profile's settings.
 * @returns Its widest pass that skips no word.
 */
export function getWidestStrictPass({ passes }: Settings): Pass {
  return passes.findLast((pass) => pass.skip === 0)!;
}

/**
 * @param pass The pass to widen.
 * @param margin What to add to the beams.
 * @param limits `tagMargin` replaces `margin` for `tags`. `itemsPerNat` is what each nat of
 *   `margin` adds to `keep` and `maxSpansPerColumn`.
 * @returns The wider pass.
 */
export function widenPass(
  pass: Pass,
  margin: number,
  { tagMargin = margin, itemsPerNat = ITEMS_PER_NAT } = {},
): Pass {
  return {
    ...pass,
    tags: pass.tags + tagMargin,
    beam: pass.beam + margin,
    span: pass.span + margin,
    keep: pass.keep + itemsPerNat * Math.ceil(margin),
    maxSpansPerColumn: pass.maxSpansPerColumn + itemsPerNat * Math.ceil(margin),
  };
}

/**
 * @param pass The pass that found the best analysis.
 * @returns The passes to try in turn until one has enough alternatives.
 */
export function getAlternativePasses(pass: Pass): Pass[] {
  return ALTERNATIVE_MARGINS.map((margin) => widenPass(pass, margin));
}

/**
 * @param pass The pass that found the best analysis.
 * @param margin One of `BOOST_MARGINS`.
 * @returns A wider pass. Time is quadratic in `keep`, so that grows slowly.
 */
export function getBoostPass(pass: Pass, margin: number): Pass {
  return widenPass(pass, margin, { tagMargin: margin / 2, itemsPerNat: 1 });
}

/**
 * @param settings A profile's settings.
 * @returns The passes of a constrained search after the profile's own. The last is exhaustive.
 */
export function getConstrainedPasses(settings: Settings): Pass[] {
  const pass = getWidestStrictPass(settings);
  return [
    widenPass(pass, 4),
    widenPass(pass, 10),
    widenPass(pass, 30, { tagMargin: 8 }),
    UNPRUNED_PASS,
  ];
}

/**
 * @param settings A profile's settings.
 * @returns A pass that admits unlikely phrases but not unlikely tags, for why-not reports.
 */
export function getNearMissPass(settings: Settings): Pass {
  return { ...widenPass(getWidestStrictPass(settings), 10, { tagMargin: 2 }), filtersGaps: false };
}

/**
 * @param settings A profile's settings.
 * @returns Wider settings without skipping, which show whether pruning caused a parse error.
 */
export function getDiagnosticSettings(settings: Settings): Settings {
  const passes = settings.passes.filter((pass) => pass.skip === 0).map((pass) => ({
    ...widenPass(pass, 3),
    keepAlike: 2 * pass.keepAlike,
  }));
  return { ...settings, passes };
}
