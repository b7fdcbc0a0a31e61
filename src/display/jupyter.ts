/** The views that a notebook cell shows for documents, sentences, trees and derivations. */
import { toPtb } from "../formats/ptb.ts";
import type { Derivation, ParsedSentence } from "../syntax/analysis.ts";
import type { Sentence } from "../syntax/sentence.ts";
import type { Tree } from "../syntax/tree.ts";
import { drawAnalyses, SENTENCE_GAP } from "./svg/analysis_svg.ts";
import { dependencySvg } from "./svg/dependency_svg.ts";
import { derivationSvg } from "./svg/derivation_svg.ts";
import { drawCaption, stackDrawings, toSvg } from "./svg/drawing.ts";
import { svgView } from "./svg/svg_view.ts";
import { treeSvg } from "./svg/tree_svg.ts";
import { toTerminalReadings } from "./terminal/terminal_tree.ts";
import type { View } from "./view.ts";

/** A cell shows only this many sentences, so that a corpus does not flood the notebook. */
const MAX_DISPLAYED_SENTENCES = 10;

/**
 * @param sentences Parsed sentences.
 * @returns The arcs of the first sentences, each with its alternatives.
 */
export function createSentencesView(sentences: readonly ParsedSentence[]): View {
  const displayed = sentences.slice(0, MAX_DISPLAYED_SENTENCES);
  const notes = sentences.length === 0
    ? ["No sentences."]
    : sentences.length > displayed.length
    ? [`The first ${displayed.length} of ${sentences.length} sentences.`]
    : [];
  const drawing = stackDrawings([
    ...displayed.map((sentence) => drawAnalyses(sentence)),
    ...notes.map((text) => drawCaption([{ text, size: 12, color: "plain" }])),
  ], SENTENCE_GAP);
  return svgView(
    toSvg(displayed.map((sentence) => sentence.text).join(" "), drawing),
    [...displayed.map(toTerminalReadings), ...notes].join("\n"),
  );
}

/**
 * @param sentence A sentence of a treebank.
 * @returns The drawing of its arcs.
 */
export function createArcsView(sentence: Sentence): View {
  return svgView(dependencySvg(sentence), sentence.text);
}

/**
 * @param tree A Penn tree or one of its subtrees.
 * @returns Its drawing, with brackets as the text form.
 */
export function createTreeView(tree: Tree): View {
  return svgView(treeSvg(tree), toPtb(tree));
}

/**
 * @param sentence A parsed sentence.
 * @param step Its derivation or one step of it.
 * @returns The drawing of that step and the steps below it.
 */
export function createDerivationView(sentence: ParsedSentence, step: Derivation): View {
  return svgView(derivationSvg(sentence, { step }), "[Derivation]");
}
