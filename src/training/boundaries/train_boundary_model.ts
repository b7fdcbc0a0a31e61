/** Trains the sentence boundary classifier with AdaGrad, feature dropout and weight averaging. */
import { Buffer } from "node:buffer";
import type { Sentence } from "../../syntax/sentence.ts";
import {
  extractBoundaryFeatures,
  FEATURE_COUNT,
  FeatureList,
} from "../../text/boundary_features.ts";
import type { BoundaryModelData } from "../../text/boundary_model.ts";
import { findSentenceEnds } from "../../text/sentence_boundaries.ts";
import {
  BoundaryLexicon,
  createTokenProfile,
  type TokenProfile,
  toLexiconKey,
} from "../../text/token_profile.ts";
import { createRandom, type RandomSource } from "../random.ts";
import { Spacing, tokenizeText } from "../../text/token_sequence.ts";
import type { Token } from "../../text/tokenize.ts";
import {
  renderAugmented,
  type RenderedText,
  renderPlain,
  renderWithLineBreaks,
} from "./render_text.ts";

/** Stored weights and thresholds are in units of 1/`WEIGHT_SCALE` of a logit. */
export const WEIGHT_SCALE = 64;
const EPOCH_COUNT = 8;
const LEARNING_RATE = 0.05;
const FEATURE_DROPOUT = 0.2;
const MIN_WORD_COUNT = 2;
/** A word seen `n` times is hidden with probability `WORD_DROPOUT / (n + WORD_DROPOUT)`. */
const WORD_DROPOUT = 2;
/** How often an example's history ignores an earlier unpunctuated boundary, as the model may. */
const MISSED_BOUNDARY_RATE = 0.2;
const MIN_GRADIENT = 0.003;
const KEPT_FEATURES = new Int32Array(256);

interface Example {
  features: Int32Array;
  isBoundary: boolean;
  /** Whether a training-only bias absorbs the higher rate of unpunctuated boundaries. */
  hasAugmentationBias: boolean;
}

/**
 * Trains a model. The result is deterministic.
 *
 * @param trainSentences Treebank sentences with Penn tags, in document order.
 * @returns The model without its thresholds.
 */
export function trainBoundaryModel(
  trainSentences: readonly Sentence[],
): Omit<BoundaryModelData, "thresholds"> {
  const { lexicon, wordCounts } = buildLexicon(trainSentences);
  const weights = fitWeights(trainSentences, new BoundaryLexicon(lexicon), wordCounts);
  const bytes = Int8Array.from(
    weights,
    (weight) => Math.max(-127, Math.min(127, Math.round(weight * WEIGHT_SCALE))),
  );
  return { lexicon, weights: Buffer.from(bytes.buffer).toString("base64") };
}

/** Groups the frequent words by their most frequent tag and by their capitalization. */
function buildLexicon(
  sentences: readonly Sentence[],
): { lexicon: Record<string, string>; wordCounts: Map<string, number> } {
  const entries = new Map<string, { tags: string[]; inner: number; capitalized: number }>();
  for (const { id, text, xpos } of sentences.flatMap(({ words }) => words)) {
    const key = toLexiconKey(text);
    const entry = entries.get(key) ?? { tags: [], inner: 0, capitalized: 0 };
    entries.set(key, entry);
    entry.tags.push(xpos);
    if (id > 1) entry.inner++;
    if (id > 1 && /^\p{Lu}/u.test(text)) entry.capitalized++;
  }
  const lexicon: Record<string, string> = {}, wordCounts = new Map<string, number>();
  for (const [key, { tags, inner, capitalized }] of [...entries].sort()) {
    // Addresses, links and other long strings identify their source and do not generalize.
    if (tags.length < MIN_WORD_COUNT || !/^(?:[a-z'.-]{1,16}|[^\sa-z]{1,10})$/.test(key)) continue;
    const tagCounts = new Map<string, number>();
    for (const tag of tags) tagCounts.set(tag, (tagCounts.get(tag) ?? 0) + 1);
    const [[tag]] = [...tagCounts].sort((a, b) => b[1] - a[1]);
    const ratio = capitalized / (inner + 0.5);
    const wordClass = `${tag} ${ratio > 0.6 ? "capital" : ratio > 0.12 ? "mixed" : "lower"}`;
    lexicon[wordClass] = wordClass in lexicon ? `${lexicon[wordClass]} ${key}` : key;
    wordCounts.set(key, tags.length);
  }
  return { lexicon, wordCounts };
}

function fitWeights(
  sentences: readonly Sentence[],
  lexicon: BoundaryLexicon,
  wordCounts: ReadonlyMap<string, number>,
): Float64Array {
  const random = createRandom(1);
  const getProfile = createProfileSampler(lexicon, wordCounts, random);
  // The last weight is the augmentation bias.
  const weights = new Float64Array(FEATURE_COUNT + 1);
  const optimizer = { weights, squaredGradients: new Float64Array(weights.length).fill(0.5) };
  const averages = new Float64Array(FEATURE_COUNT), averagedEpochs = Math.ceil(EPOCH_COUNT / 2);
  for (let epoch = 0; epoch < EPOCH_COUNT; epoch++) {
    const examples = [
      ...collectExamples(renderPlain(sentences, " "), "plain", getProfile, random),
      ...collectExamples(renderAugmented(sentences, random), "augmented", getProfile, random),
      ...collectExamples(renderWithLineBreaks(sentences, random), "lines", getProfile, random),
    ].map((example) => ({ example, order: random() })).sort((a, b) => a.order - b.order);
    for (const { example, order } of examples) updateWeights(optimizer, example, order);
    if (epoch < EPOCH_COUNT - averagedEpochs) continue;
    for (let feature = 0; feature < FEATURE_COUNT; feature++) {
      averages[feature] += weights[feature] * (1 - FEATURE_DROPOUT) / averagedEpochs;
    }
  }
  return averages;
}

/** Takes one AdaGrad step. `seed`, in [0, 1), selects the features to drop. */
function updateWeights(
  { weights, squaredGradients }: { weights: Float64Array; squaredGradients: Float64Array },
  { features, isBoundary, hasAugmentationBias }: Example,
  seed: number,
): void {
  const salt = seed * 2 ** 32 | 0, dropoutLimit = FEATURE_DROPOUT * 256;
  let keptCount = 0, logit = 0;
  for (let i = 0; i < features.length; i++) {
    const isKept = Math.imul(features[i] ^ salt, 0x9e3779b1) >>> 24 >= dropoutLimit;
    if (isKept) KEPT_FEATURES[keptCount++] = features[i];
  }
  if (hasAugmentationBias) KEPT_FEATURES[keptCount++] = FEATURE_COUNT;
  for (let i = 0; i < keptCount; i++) logit += weights[KEPT_FEATURES[i]];
  const gradient = 1 / (1 + Math.exp(-logit)) - Number(isBoundary);
  if (Math.abs(gradient) < MIN_GRADIENT) return;
  for (let i = 0; i < keptCount; i++) {
    const feature = KEPT_FEATURES[i];
    squaredGradients[feature] += gradient * gradient;
    weights[feature] -= LEARNING_RATE * gradient / Math.sqrt(squaredGradients[feature]);
  }
}

/** Returns a function that gives a token's profile, and hides rare words at random. */
function createProfileSampler(
  lexicon: BoundaryLexicon,
  wordCounts: ReadonlyMap<string, number>,
  random: RandomSource,
): (token: Token) => TokenProfile {
  const cache = new Map<string, { known: TokenProfile; hidden: TokenProfile; rate: number }>();
  return (token) => {
    const cacheKey = token.kind === "plain" ? token.form : `${token.kind} ${token.form}`;
    let entry = cache.get(cacheKey);
    if (!entry) {
      const count = /[a-z]/i.test(token.form) && wordCounts.get(toLexiconKey(token.form));
      entry = {
        known: createTokenProfile(token, lexicon),
        hidden: createTokenProfile(token, lexicon, true),
        rate: count ? WORD_DROPOUT / (count + WORD_DROPOUT) : 0,
      };
      cache.set(cacheKey, entry);
    }
    return random() < entry.rate ? entry.hidden : entry.known;
  };
}

/** Collects the positions that the rules leave to the classifier. */
function collectExamples(
  { text, sentenceStarts }: RenderedText,
  layout: "plain" | "augmented" | "lines",
  getProfile: (token: Token) => TokenProfile,
  random: RandomSource,
): Example[] {
  const sequence = tokenizeText(text), profiles = sequence.tokens.map(getProfile);
  const examples: Example[] = [], list = new FeatureList();
  findSentenceEnds(sequence, (index, sentenceStart) => {
    const isBoundary = sentenceStarts.has(sequence.starts[index]);
    const { isTerminal } = profiles[index - 1];
    if (layout !== "lines" || sequence.spacings[index] === Spacing.LINE_BREAK) {
      extractBoundaryFeatures({ sequence, profiles, index, sentenceStart }, list);
      const hasAugmentationBias = layout === "augmented" && !isTerminal;
      examples.push({
        features: list.indexes.slice(0, list.length),
        isBoundary,
        hasAugmentationBias,
      });
    }
    return isBoundary && (isTerminal || random() >= MISSED_BOUNDARY_RATE);
  });
  return examples;
}
