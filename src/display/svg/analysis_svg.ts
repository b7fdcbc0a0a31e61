import type { ParsedSentence } from "../../syntax/analysis.ts";
import { formatRelaxation } from "../../syntax/relaxation.ts";
import { drawDependencies } from "./dependency_svg.ts";
import { drawCaption, type Drawing, type Label, stackDrawings } from "./drawing.ts";
import { drawTree } from "./tree_svg.ts";

/** The vertical space between the drawings of two sentences, in pixels. */
export const SENTENCE_GAP = 36;
const MAX_RELAXATIONS = 5;

/**
 * Draws the dependencies of each analysis of a sentence.
 *
 * @param sentence The best analysis, with its alternatives.
 * @param options `tree` adds each analysis's phrase tree.
 * @returns The stacked drawings, each under a caption with its status, its score and why it is relaxed.
 */
export function drawAnalyses(sentence: ParsedSentence, { tree = false } = {}): Drawing {
  const analyses = [sentence, ...sentence.alternatives];
  return stackDrawings(
    analyses.map((analysis, index) => {
      const { parse, score, limit, relaxations, words } = analysis;
      const rank = analyses.length > 1 ? `Reading ${index + 1} of ${analyses.length}: ` : "";
      const lines = [
        `${rank}${parse} parse, score ${score.toFixed(2)}`,
        ...relaxations.slice(0, MAX_RELAXATIONS).map((cause) => formatRelaxation(cause, words)),
        ...limit ? [limit] : [],
      ];
      return stackDrawings([
        drawCaption(lines.map((text): Label => ({ text, size: 11, color: "faint" }))),
        drawDependencies(analysis),
        ...tree ? [drawTree(analysis.constituency)] : [],
      ], 10);
    }),
    SENTENCE_GAP,
  );
}
