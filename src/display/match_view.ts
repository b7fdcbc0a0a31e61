/** Search matches as a concordance in text, and as arc diagrams of predicted against gold. */
import type { Match } from "../query/search.ts";
import { classifyArcError } from "../syntax/arc_error.ts";
import { OptionTypes, validateArgument, validateOptions } from "../syntax/options.ts";
import type { Word } from "../syntax/sentence.ts";
import { SENTENCE_GAP } from "./svg/analysis_svg.ts";
import { drawDependencies } from "./svg/dependency_svg.ts";
import { drawCaption, type Drawing, stackDrawings, toSvg } from "./svg/drawing.ts";
import { svgView } from "./svg/svg_view.ts";
import { escapeControlCharacters } from "./text_formatting.ts";
import type { View } from "./view.ts";

const DEFAULT_MATCH_COUNT = 5;
const CAPTION_GAP = 4;

/**
 * Draws matches with their nodes highlighted. A match in a run shows predicted against gold arcs.
 *
 * @param matches The result of `search`, or a selection of it.
 * @param options `top` is the maximum number of matches to draw. The default is 5.
 * @returns One SVG drawing, with a concordance as its text form.
 */
export function matchView(matches: readonly Match[], options: { top?: number } = {}): View {
  validateArgument("matchView", "matches", matches, OptionTypes.arrayOf(OptionTypes.object));
  validateOptions("matchView", options, { top: OptionTypes.number(1) });
  const displayed = matches.slice(0, options.top ?? DEFAULT_MATCH_COUNT);
  const notes = matches.length === 0
    ? ["No matches."]
    : displayed.length < matches.length
    ? [`The first ${displayed.length} of ${matches.length} matches.`]
    : [];
  const drawing = stackDrawings(
    [...displayed.map(drawMatch), ...notes.map(drawTextLine)],
    SENTENCE_GAP,
  );
  return svgView(toSvg("Matches", drawing), [...displayed.map(formatMatch), ...notes].join("\n"));
}

/**
 * Formats a match for a terminal.
 *
 * @param match One match.
 * @returns The sentence with its nodes in brackets, then a line for each node whose arc is wrong.
 */
export function formatMatch(match: Match): string {
  const { nodes, gold, parsed } = match;
  const errorLines = Object.entries(nodes).flatMap(([name, id]) => {
    const [predictedWord, goldWord] = [parsed?.words[id - 1], gold?.words[id - 1]];
    if (!predictedWord || !goldWord || !classifyArcError(predictedWord, goldWord)) return [];
    const rule = predictedWord.rule && ` (rule ${predictedWord.rule})`;
    return `  ${name}: predicted ${formatArc(parsed!.words, predictedWord)}${rule}, ` +
      `gold ${formatArc(gold!.words, goldWord)}`;
  });
  return [`${formatSource(match)}: ${formatMatchedText(match)}`, ...errorLines]
    .map(escapeControlCharacters).join("\n");
}

/**
 * Marks a match's nodes in its sentence.
 *
 * @param match One match.
 * @returns The words with spaces between them, as in `The [N coat] I [V bought]`.
 */
export function formatMatchedText({ nodes, gold, parsed }: Match): string {
  const namesById = new Map(Object.entries(nodes).map(([name, id]) => [id, name]));
  return (gold ?? parsed)!.words
    .map(({ id, text }) => namesById.has(id) ? `[${namesById.get(id)} ${text}]` : text).join(" ");
}

function formatSource({ treebank, sentence }: Match): string {
  return treebank ? `${treebank} ${sentence}` : sentence;
}

function formatArc(words: readonly Word[], { head, deprel }: Word): string {
  return head > 0 ? `${deprel} of ${words[head - 1].text}` : deprel;
}

function drawMatch(match: Match): Drawing {
  const { nodes, gold, parsed } = match;
  const options = { gold: parsed && gold, highlight: nodes };
  const arcs = drawDependencies((parsed ?? gold)!, options);
  return stackDrawings([drawTextLine(formatSource(match)), arcs], CAPTION_GAP);
}

function drawTextLine(text: string): Drawing {
  return drawCaption([{ text, size: 12, color: "plain" }]);
}
