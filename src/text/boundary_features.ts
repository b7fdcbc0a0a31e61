/**
 * The hashed features of a possible sentence boundary. Weights are tied to the order of the
 * templates here: after any change, run `deno task boundaries`.
 */
import { findTerminator, LAYOUT_WINDOW, LOOKAHEAD_TOKENS } from "./sentence_boundaries.ts";
import { EDGE_PROFILE, type TokenProfile } from "./token_profile.ts";
import { getTokenEnd, Spacing, type TokenSequence } from "./token_sequence.ts";
import { LINE_BREAK } from "./whitespace.ts";

const HASH_BITS = 17;
/** The number of weights. */
export const FEATURE_COUNT = 1 << HASH_BITS;
/** Summary features of the current sentence read at most this many of its last tokens. */
const MAX_SUMMARY_TOKENS = 60;
const TOKEN_COUNT_LIMITS = [1, 2, 3, 4, 5, 7, 10, 16, 30];
/** Longer lines count as this long. Two such lines fit in `LAYOUT_WINDOW`. */
const MAX_LINE_LENGTH = 110;
const LINE_LENGTH_LIMITS = [1, 8, 15, 22, 30, 40, 50, 60, 80, MAX_LINE_LENGTH];

/** A reusable list of weight indexes. */
export class FeatureList {
  readonly indexes = new Int32Array(128);
  length = 0;

  /** Adds a conjunction of up to four values. Its position in the list identifies its template. */
  add(first: number, second = 0, third = 0, fourth = 0): void {
    let hash = Math.imul(this.length + 1, 0x9e3779b1);
    hash = Math.imul(hash ^ first, 0x85ebca6b);
    hash = Math.imul(hash ^ hash >>> 15 ^ second, 0xc2b2ae35);
    hash = Math.imul(hash ^ hash >>> 13 ^ third, 0x85ebca6b);
    hash = Math.imul(hash ^ hash >>> 15 ^ fourth, 0xc2b2ae35);
    this.indexes[this.length++] = hash >>> (32 - HASH_BITS);
  }
}

/** A possible boundary before token `index`. */
export interface BoundaryCandidate {
  sequence: TokenSequence;
  /** The profile of each token of `sequence`. */
  profiles: readonly TokenProfile[];
  index: number;
  sentenceStart: number;
}

/**
 * Extracts the features of a possible boundary.
 *
 * @param candidate The position.
 * @param features The list to overwrite.
 */
export function extractBoundaryFeatures(candidate: BoundaryCandidate, features: FeatureList): void {
  const { sequence, profiles, index, sentenceStart } = candidate, { tokens, spacings } = sequence;
  let end = index + 1;
  const maxEnd = Math.min(index + LOOKAHEAD_TOKENS, tokens.length);
  while (end < maxEnd && spacings[end] !== Spacing.PARAGRAPH_BREAK) end++;
  const getProfile = (offset: number): TokenProfile =>
    index + offset >= sentenceStart && index + offset < end
      ? profiles[index + offset]
      : EDGE_PROFILE;

  features.length = 0;
  for (let offset = -4; offset <= 4; offset++) {
    const profile = getProfile(offset);
    const isAttached = offset !== 0 && profile !== EDGE_PROFILE &&
      spacings[index + offset] === Spacing.NONE && index + offset > sentenceStart;
    features.add(profile.tag);
    features.add(profile.caseEvidence, +isAttached);
    if (offset < -3 || offset > 2) continue;
    features.add(profile.shape);
    features.add(profile.word);
  }

  const left1 = getProfile(-1), left2 = getProfile(-2), left3 = getProfile(-3);
  const right1 = getProfile(0), right2 = getProfile(1), right3 = getProfile(2);
  features.add(left1.suffix);
  features.add(right1.suffix);
  features.add(left2.word, left1.word);
  features.add(left1.word, right1.word);
  features.add(right1.word, right2.word);
  features.add(left3.word, left2.word, left1.kind);
  features.add(left1.word, right1.caseEvidence);
  features.add(left1.caseEvidence, right1.word, right1.letterCase);
  features.add(left2.word, left1.word, right1.caseEvidence);
  features.add(right1.word, right1.letterCase, right2.tag);
  features.add(left1.tag, right1.caseEvidence);
  features.add(left1.tag, right1.tag, right1.letterCase);
  features.add(left2.tag, left1.tag, right1.letterCase);
  features.add(right1.tag, right2.tag, right3.tag, right1.letterCase);
  features.add(left1.word, right1.tag, right1.letterCase);
  features.add(left1.tag, right1.word, right1.letterCase);
  features.add(right1.caseEvidence, right2.caseEvidence, right3.caseEvidence, left1.kind);
  features.add(left1.shape, right1.shape);
  features.add(left2.shape, left1.shape, right1.shape);
  features.add(left1.shape, right1.shape, right2.shape);
  features.add(left1.caseEvidence, right1.caseEvidence, right2.caseEvidence);
  features.add(left2.caseEvidence, left1.caseEvidence, right1.caseEvidence);
  features.add(left1.kind, right1.tag, right2.tag, right1.letterCase);

  // Evidence that the word before a period is an abbreviation.
  features.add(left2.suffix, left1.kind);
  features.add(left2.caseEvidence, left1.kind, left2.length);
  features.add(left2.caseEvidence, left1.kind, right1.letterCase);
  features.add(left2.caseEvidence, left2.length, left1.kind, right1.letterCase);
  features.add(left2.caseEvidence, left1.kind, right1.letterCase, right2.tag);
  features.add(left3.letterCase, left2.length, left1.kind, right1.letterCase);
  features.add(left3.kind, left2.caseEvidence, left1.kind);
  features.add(left2.caseEvidence, left1.kind, right1.caseEvidence, right2.kind);
  const terminatorIndex = findTerminator(tokens, index, sentenceStart);
  const terminator = profiles[terminatorIndex];
  features.add(terminator.kind, +(terminatorIndex === index - 1), right1.caseEvidence);
  features.add(terminator.kind, right1.tag, right1.letterCase);

  addSentenceFeatures(candidate, end, features);
  if (spacings[index] === Spacing.LINE_BREAK) addLayoutFeatures(candidate, features);
}

/** Adds features that summarize the current sentence, and the lookahead tokens up to `end`. */
function addSentenceFeatures(
  { sequence: { text, tokens, starts }, profiles, index, sentenceStart }: BoundaryCandidate,
  end: number,
  features: FeatureList,
): void {
  const first = profiles[sentenceStart], left = profiles[index - 1], right = profiles[index];
  let verbCount = 0, lowerCaseCount = 0, bracketDepth = 0, openQuoteCount = 0;
  let separatorCount = 0, isRepeated = 0;
  for (let i = Math.max(sentenceStart, index - MAX_SUMMARY_TOKENS); i < index; i++) {
    if (profiles[i].isFiniteVerb && verbCount < 2) verbCount++;
    if (profiles[i].isLowerCase && lowerCaseCount < 3) lowerCaseCount++;
    if (tokens[i].kind === "plain") {
      if (profiles[i].word === right.word && profiles[i].suffix === right.suffix) isRepeated = 1;
      continue;
    }
    if (tokens[i].kind === "separator" && separatorCount < 2) separatorCount++;
    const { form } = tokens[i];
    if (form === "(") bracketDepth++;
    else if (form === ")") bracketDepth--;
    else if (form === '"' || form === "“" || form === "”") openQuoteCount ^= 1;
  }
  let verbDistance = 0, lowerCaseDistance = 0, terminalDistance = 0;
  for (let i = index; i < end && terminalDistance === 0; i++) {
    if (profiles[i].isTerminal) terminalDistance = i - index + 1;
    if (profiles[i].isFiniteVerb) verbDistance ||= i - index + 1;
    if (profiles[i].isLowerCase) lowerCaseDistance ||= i - index + 1;
  }
  const length = findBucket(index - sentenceStart, TOKEN_COUNT_LIMITS);
  features.add(length);
  features.add(verbCount);
  features.add(lowerCaseCount, right.caseEvidence, left.kind);
  features.add(Math.sign(bracketDepth));
  features.add(openQuoteCount);
  features.add(first.tag);
  features.add(first.caseEvidence);
  features.add(first.word);
  features.add(findBucket(verbDistance, TOKEN_COUNT_LIMITS));
  features.add(findBucket(terminalDistance, TOKEN_COUNT_LIMITS));
  features.add(findBucket(lowerCaseDistance, TOKEN_COUNT_LIMITS), right.caseEvidence);
  features.add(first.word, length, left.kind);
  features.add(left.word, length);
  features.add(left.word, first.letterCase, right.letterCase);
  features.add(left.word, openQuoteCount, right.word);
  features.add(left.word, Math.sign(bracketDepth));
  features.add(left.word, verbCount, +(verbDistance > 0));
  features.add(left.kind, right.caseEvidence, verbCount, Math.min(verbDistance, 4));
  features.add(left.kind, right.caseEvidence, length);
  features.add(left.tag, right.letterCase, lowerCaseCount, verbCount);
  features.add(right.word, right.letterCase, lowerCaseCount, left.kind);
  features.add(left.word, right.letterCase, length, Math.min(verbDistance, 4));
  features.add(left.kind, right.letterCase, separatorCount);
  features.add(left.kind, right.letterCase, lowerCaseCount, Math.min(lowerCaseDistance, 5));
  features.add(isRepeated, right.caseEvidence, lowerCaseCount);
  // Unpunctuated sentences cluster, as in signatures and menus.
  const offset = starts[sentenceStart], precedingText = text.slice(Math.max(0, offset - 8), offset);
  const followsMark = +!/[\w,]\s*$/.test(precedingText);
  features.add(followsMark, left.kind, right.letterCase);
  features.add(followsMark, left.kind, length);
}

/** Adds features that tell a wrapped line from a heading or a list item. */
function addLayoutFeatures(
  { sequence, profiles, index, sentenceStart }: BoundaryCandidate,
  features: FeatureList,
): void {
  const { text, tokens, starts } = sequence, lineEnd = getTokenEnd(sequence, index - 1);
  const linesBefore = text.slice(Math.max(0, lineEnd - LAYOUT_WINDOW), lineEnd).split(LINE_BREAK);
  const linesAfter = text.slice(starts[index], starts[index] + LAYOUT_WINDOW).split(LINE_BREAK);
  const lengths = [linesBefore.at(-1), linesAfter[0], linesBefore.at(-2), linesAfter[1]]
    .map((line = "") => Math.min(line.trimEnd().length, MAX_LINE_LENGTH));
  const [length, nextLength] = lengths, maxLength = Math.max(...lengths);
  // A line that was wrapped had no room for the next word.
  const hasRoom = +(length + tokens[index].text.length + 4 < maxLength);
  const isWholeLine = +(lineEnd - starts[sentenceStart] <= length);
  const lengthBucket = findBucket(length, LINE_LENGTH_LIMITS);
  const left = profiles[index - 1], right = profiles[index];
  features.add(lengthBucket, hasRoom);
  features.add(lengthBucket, right.letterCase);
  features.add(findBucket(maxLength, LINE_LENGTH_LIMITS), hasRoom);
  features.add(findBucket(nextLength, LINE_LENGTH_LIMITS), hasRoom);
  features.add(isWholeLine, hasRoom, right.letterCase);
  features.add(left.tag);
  features.add(right.caseEvidence);
  features.add(right.tag, right.letterCase);
  features.add(profiles[sentenceStart].letterCase, right.letterCase, left.kind);
}

/** Returns the number of `limits` that `value` reaches. */
function findBucket(value: number, limits: readonly number[]): number {
  let bucket = 0;
  while (bucket < limits.length && value >= limits[bucket]) bucket++;
  return bucket;
}
