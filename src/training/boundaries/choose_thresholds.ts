/** Chooses the thresholds of the sentence boundary classifier on dev data. */
import type { Sentence } from "../../syntax/sentence.ts";
import { BoundaryModel, type BoundaryModelData } from "../../text/boundary_model.ts";
import { findSentenceEnds } from "../../text/sentence_boundaries.ts";
import { tokenizeText } from "../../text/token_sequence.ts";
import { type RenderedText, renderPlain } from "./render_text.ts";
import { WEIGHT_SCALE } from "./train_boundary_model.ts";

/** The candidates for each threshold, in logits. The first is its value until it is chosen. */
const CANDIDATES = [
  ["afterTerminal", [-0.75, -0.25]],
  ["elsewhere", [0.25, 0, 0.5]],
  ["inParagraphs", [0.75, 0.5, 1, 1.5]],
] as const;

/**
 * Chooses one threshold after another, to minimize the product of the sentence error rates (100
 * minus F1), so that a relative change counts the same for each treebank and layout.
 *
 * @param model The lexicon and the weights.
 * @param treebanks The sentences of each dev treebank.
 * @param report Receives a line of scores for each candidate.
 * @returns The complete model.
 */
export function chooseThresholds(
  model: Omit<BoundaryModelData, "thresholds">,
  treebanks: readonly Sentence[][],
  report: (line: string) => void,
): BoundaryModelData {
  const texts = treebanks.flatMap((sentences) =>
    [" ", "\n\n"].map((separator) => renderPlain(sentences, separator))
  );
  let thresholds = Object.fromEntries(
    CANDIDATES.map(([name, [logit]]) => [name, logit * WEIGHT_SCALE]),
  ) as BoundaryModelData["thresholds"];
  for (const [name, logits] of CANDIDATES) {
    let bestProduct = Infinity;
    for (const logit of logits) {
      const candidate = { ...thresholds, [name]: logit * WEIGHT_SCALE };
      const candidateModel = new BoundaryModel({ ...model, thresholds: candidate });
      const scores = texts.map((text) => measureF1(candidateModel, text));
      report(`${name} ${logit}: ${scores.map((score) => score.toFixed(2)).join(" ")}`);
      const product = scores.reduce((partial, score) => partial * (100 - score), 1);
      if (product < bestProduct) [thresholds, bestProduct] = [candidate, product];
    }
  }
  return { ...model, thresholds };
}

/** Computes sentence F1 in percent. A sentence is correct if both its ends are. */
function measureF1(model: BoundaryModel, { text, sentenceStarts }: RenderedText): number {
  const sequence = tokenizeText(text);
  const ends = findSentenceEnds(sequence, model.createClassifier(sequence));
  const goldStarts = [...sentenceStarts];
  const goldEnds = new Map(goldStarts.map((start, index) => [start, goldStarts[index + 1] ?? -1]));
  const correctCount =
    ends.filter((end, index) =>
      goldEnds.get(sequence.starts[ends[index - 1] ?? 0]) === (sequence.starts[end] ?? -1)
    ).length;
  return 200 * correctCount / (ends.length + goldStarts.length);
}
