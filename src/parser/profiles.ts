import type { Pass, Settings, Weighting } from "../chart/settings.ts";
import { UNPRUNED_PASS } from "../search/widening.ts";

export const PROFILE_NAMES = ["default", "fast", "rules", "paper"] as const;
export type ProfileName = typeof PROFILE_NAMES[number];

/** A grammar and a model, as paths in the package, with settings. */
export interface Profile {
  grammar: string;
  model: string;
  settings: Settings;
}

const MODEL_WEIGHTING: Weighting = {
  xpos: 0.5,
  upos: 0.25,
  attachment: 1,
  relation: 0.8,
  relationLimit: 3.5,
  preferences: 0,
  clash: 0.7,
  skip: 3,
  chunk: 5,
};
const TAGS_ONLY_WEIGHTING: Weighting = { ...MODEL_WEIGHTING, attachment: 0, relation: 0 };

const MODEL_SETTINGS: Settings = {
  weighting: MODEL_WEIGHTING,
  passes: createPasses([
    { tags: 1.5, beam: 2, span: 1, keep: 6 },
    { tags: 3, beam: 3.5, span: 1.2, keep: 6 },
    { tags: 3.5, beam: 5, span: 1, keep: 3, skip: 2 },
    { tags: 4, beam: 7, span: 2, keep: 3, skip: 2 },
  ]),
  work: { perWord: 12_000, perSentence: 1_500_000 },
  longest: 500,
  usesChunkFallback: true,
};

/** The built-in profiles. */
export const PROFILES: Readonly<Record<ProfileName, Profile>> = {
  default: { grammar: "rules/en", model: "models/default.onnx", settings: MODEL_SETTINGS },
  fast: {
    grammar: "rules/en",
    model: "models/fast.onnx",
    settings: {
      ...MODEL_SETTINGS,
      passes: createPasses([
        { tags: 1, beam: 2, span: 0.7, keep: 4 },
        { tags: 2.5, beam: 3, span: 1, keep: 4 },
        { tags: 2.5, beam: 4, span: 1, keep: 3, skip: 2 },
        { tags: 3, beam: 6, span: 1.5, keep: 3, skip: 2 },
      ]),
    },
  },
  rules: {
    grammar: "rules/en",
    model: "models/default.onnx",
    settings: {
      weighting: { ...TAGS_ONLY_WEIGHTING, xpos: 1, upos: 0.5, preferences: 1 },
      passes: createPasses([
        { tags: 1.5, span: 2, keep: 3, gapCost: 1, maxSpansPerColumn: 12 },
        { tags: 3, span: 4, keep: 6, gapCost: 1, maxSpansPerColumn: 15 },
        { tags: 2, span: 4, keep: 4, maxSpansPerColumn: 12, skip: 2 },
      ]),
      work: { perWord: 40_000, perSentence: 4_000_000 },
      longest: 150,
      usesChunkFallback: true,
    },
  },
  paper: {
    grammar: "rules/en/paper",
    model: "models/paper.onnx",
    settings: {
      weighting: {
        ...TAGS_ONLY_WEIGHTING,
        xpos: 1,
        upos: 0,
        tagProbability: 0.2,
        skip: 1,
        chunk: 2,
      },
      passes: createPasses([
        { tags: 1, keepAlike: 10 },
        { tags: 1, keepAlike: 10, skip: 2 },
      ]),
      work: { perWord: 20_000, perSentence: 1_000_000 },
      longest: 150,
      usesChunkFallback: true,
    },
  },
};

/** A numeric limit that is not listed does not apply. */
function createPasses(limits: Partial<Pass>[]): Pass[] {
  return limits.map((pass) => ({ ...UNPRUNED_PASS, filtersGaps: true, ...pass }));
}
