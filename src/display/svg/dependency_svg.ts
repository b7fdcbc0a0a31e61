import { type ArcError, classifyArcError } from "../../syntax/arc_error.ts";
import { InputError } from "../../syntax/input_error.ts";
import {
  type OptionSchema,
  type OptionType,
  OptionTypes,
  validateArgument,
  validateOptions,
} from "../../syntax/options.ts";
import type { Sentence, Word } from "../../syntax/sentence.ts";
import { listEnhancedEdges } from "./enhanced_edges.ts";
import { drawArcs, layOutArcs, positionColumns } from "./arc_layout.ts";
import {
  drawCaption,
  drawGroup,
  type Drawing,
  drawLabels,
  type Label,
  measureHeight,
  measureWidth,
  stackDrawings,
  toSvg,
} from "./drawing.ts";
import { indexRowArcs, type StyledEdge } from "./row_arcs.ts";

/** Options for `dependencySvg`. */
export interface DependencySvgOptions {
  /** The gold analysis of the same words. Its arcs are drawn below them, and errors are marked. */
  gold?: Sentence;
  /**
   * Whether to draw, below the words, the enhanced dependencies that differ from the basic tree.
   * The default is true for a parser's output without `gold`.
   */
  enhanced?: boolean;
  /** Word ids to emphasize, each under a name that is drawn below the word. */
  highlight?: Readonly<Record<string, number>>;
  /** Whether to name the rule of every arc, and not only of the incorrect ones. */
  rules?: boolean;
  /** The width in pixels at which the sentence wraps to another row. The default is 1000. */
  width?: number;
}

const SENTENCE_TYPE: OptionType = {
  expected: "one sentence, such as an item of `document.sentences`",
  accepts: (value) => Array.isArray((value as Sentence)?.words),
};
const OPTION_SCHEMA: OptionSchema<DependencySvgOptions> = {
  gold: SENTENCE_TYPE,
  enhanced: OptionTypes.boolean,
  highlight: OptionTypes.object,
  rules: OptionTypes.boolean,
  width: OptionTypes.number(1),
};
const WORD_GAP = 14;
const ROW_GAP = 18;

/**
 * Draws a sentence's dependency arcs.
 *
 * @param sentence A sentence from a parser or from a treebank.
 * @param options What to draw beside the arcs, and the width.
 * @returns An SVG document.
 */
export function dependencySvg(sentence: Sentence, options: DependencySvgOptions = {}): string {
  validateArgument("dependencySvg", "sentence", sentence, SENTENCE_TYPE);
  validateOptions("dependencySvg", options, OPTION_SCHEMA);
  return toSvg(sentence.text, drawDependencies(sentence, options));
}

/** Draws the content of `dependencySvg`, for use in a larger document. */
export function drawDependencies(sentence: Sentence, options: DependencySvgOptions = {}): Drawing {
  const { words } = sentence, { gold, highlight = {}, rules = false, width = 1000 } = options;
  const { enhanced = !gold && "parse" in sentence } = options;
  if (gold && enhanced) {
    throw new InputError("`gold` and `enhanced` both draw below the words: pass only one");
  }
  if (gold && gold.words.length !== words.length) {
    throw new InputError(
      `cannot draw ${words.length} words against ${gold.words.length} gold words: ` +
        "parse the words of the gold sentence",
    );
  }
  const errors = words.map((word, index): ArcError =>
    gold && gold.words[index].head >= 0 ? classifyArcError(word, gold.words[index]) : ""
  );
  const labels = words.map((word, index) => {
    const names = Object.keys(highlight).filter((name) => highlight[name] === word.id);
    return createWordLabels(word, gold?.words[index], names);
  });
  const edgesAbove = words.map((word, index) => stylePredictedEdge(word, errors[index], rules));
  const edgesBelow = enhanced
    ? styleEnhancedEdges(words)
    : gold?.words.map((word, index) => styleGoldEdge(word, errors[index])) ?? [];
  const rows = drawRows(words, labels, [edgesAbove, edgesBelow], width);
  return stackDrawings(gold ? [drawLegend(errors), ...rows] : rows, ROW_GAP);
}

function drawRows(
  words: readonly Word[],
  labels: readonly Label[][],
  sides: [above: StyledEdge[], below: StyledEdge[]],
  maxWidth: number,
): Drawing[] {
  const wordWidths = labels.map((lines) => measureWidth(lines) + WORD_GAP);
  const arcGetters = sides.map((edges) => indexRowArcs(words, edges));
  const layOutRow = (start: number, end: number): { width: number; draw(): Drawing } => {
    const [above, below] = arcGetters.map((getArcs) =>
      layOutArcs(getArcs(start, end), end - start + 2)
    );
    const centers = positionColumns([0, ...wordWidths.slice(start, end), 0], [above, below]);
    const width = centers.at(-1)!;
    const draw = (): Drawing => {
      const rowLabels = labels.slice(start, end), top = above.height + 4;
      const bottom = top + 2 +
        rowLabels.reduce((height, lines) => Math.max(height, measureHeight(lines)), 0);
      const wordElements = rowLabels.map((lines, offset) => {
        const { id, text, lemma, upos, xpos, feats } = words[start + offset];
        const title = [id, text, lemma, upos, xpos, feats].filter((cell) => cell !== "_").join(" ");
        const body = drawLabels(lines, centers[offset + 1], top);
        return drawGroup({ class: "word", "data-word": id }, title, body);
      });
      const body = wordElements.join("") + drawArcs(above, centers, above.height, -1) +
        drawArcs(below, centers, bottom, 1);
      return { width, height: bottom + below.height, body };
    };
    return { width, draw };
  };

  const rows: Drawing[] = [];
  for (let start = 0, end = 0; start < words.length; start = end) {
    // The word widths give an upper bound on the row's length. Arc labels may shorten it.
    let remainingWidth = maxWidth;
    for (end = start; end < words.length && (remainingWidth -= wordWidths[end]) >= 0;) end++;
    end = Math.max(end, start + 1);
    let row = layOutRow(start, end);
    while (row.width > maxWidth && end > start + 1) row = layOutRow(start, --end);
    // Avoids a last row that holds only the final punctuation mark.
    if (end === words.length - 1 && end - start > 3) row = layOutRow(start, end -= 2);
    rows.push(row.draw());
  }
  return rows;
}

function stylePredictedEdge(word: Word, error: ArcError, showsRule: boolean): StyledEdge {
  const edge = { dependent: word.id, head: word.head, relation: word.deprel, rule: word.rule };
  if (!error) return { ...edge, className: "arc", color: "faint", labelColor: "label", showsRule };
  return {
    ...edge,
    className: "arc error",
    color: "wrong",
    labelColor: "wrong",
    labelPrefix: "× ",
    dashed: error === "relation",
    showsRule: true,
  };
}

function styleGoldEdge({ id, head, deprel, rule }: Word, error: ArcError): StyledEdge {
  const color = error ? "gold" : "faint";
  const edge = { dependent: id, head, relation: deprel, rule };
  return { ...edge, className: "gold-arc", color, labelColor: color };
}

function styleEnhancedEdges(words: readonly Word[]): StyledEdge[] {
  return listEnhancedEdges(words).map((edge) => (
    { ...edge, className: "enhanced-arc", color: "gap", labelColor: "gap" }
  ));
}

function drawLegend(errors: readonly ArcError[]): Drawing {
  const countErrors = (kind: ArcError): number => errors.filter((error) => error === kind).length;
  const text = `Predicted above, gold below. Wrong heads (×): ${countErrors("head")}. ` +
    `Wrong relations alone (×, dashed): ${countErrors("relation")}.`;
  return drawCaption([{ text, size: 11, color: "faint" }]);
}

function createWordLabels(
  { text, upos }: Word,
  gold: Word | undefined,
  highlightNames: readonly string[],
): Label[] {
  const bold = highlightNames.length > 0;
  const labels: Label[] = [{ text, size: 15, color: bold ? "gap" : "plain", bold }];
  const hasWrongTag = gold && gold.upos !== "_" && gold.upos !== upos;
  if (upos !== "_") labels.push({ text: upos, size: 10, color: hasWrongTag ? "wrong" : "faint" });
  if (hasWrongTag) labels.push({ text: gold.upos, size: 10, color: "gold" });
  if (bold) labels.push({ text: highlightNames.join(" "), size: 11, color: "gap", bold });
  return labels;
}
