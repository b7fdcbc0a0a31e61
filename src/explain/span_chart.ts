/** The phrases of a chart, including those that no analysis uses. */
import type { Chart } from "../chart/chart.ts";
import { createRecord } from "../chart/create_record.ts";
import type { Item } from "../chart/item.ts";
import { SentenceScorer } from "../chart/sentence_scorer.ts";
import { AnalysedSentence } from "../parser/parsed_sentence.ts";
import {
  type Parser,
  PARSER_TYPE,
  TAGGED_SENTENCE_TYPE,
  type TaggedSentence,
} from "../parser/parser.ts";
import { runPasses } from "../search/search.ts";
import { validateConstraints } from "../search/validate_constraints.ts";
import type { Derivation, ParsedSentence } from "../syntax/analysis.ts";
import { OptionTypes, validateArgument } from "../syntax/options.ts";
import type { Sentence } from "../syntax/sentence.ts";
import type { Span } from "../syntax/span.ts";
import { listNodes } from "../syntax/tree.ts";

/** A phrase with its best derivation. */
export interface Phrase {
  derivation: Derivation;
  /** The XPOS tags of its words. */
  tags: string[];
}

/** The contents of the chart for one span. */
export interface SpanChart extends Span {
  /** The best analysis of the sentence. */
  sentence: ParsedSentence;
  /** Best first. `used` is whether the best analysis contains the phrase. */
  phrases: (Phrase & { used: boolean })[];
}

/**
 * Lists the phrases of a span that survived pruning, in the pass that found the best analysis.
 * @param parser The parser.
 * @param tagged A sentence from `parser.tag`.
 * @param span The words `words.slice(start, end)`.
 * @returns The phrases, with the best analysis.
 */
export function chartOf(parser: Parser, tagged: TaggedSentence, span: Span): SpanChart {
  validateArgument("chartOf", "parser", parser, PARSER_TYPE);
  validateArgument("chartOf", "tagged", tagged, TAGGED_SENTENCE_TYPE);
  validateArgument("chartOf", "span", span, OptionTypes.object);
  const { engine } = parser, { start, end } = span;
  validateConstraints({ brackets: [{ start, end }] }, tagged, engine);
  const sentence = parser.analyse(tagged), scorer = new SentenceScorer(engine, tagged.scores[0]);
  const { chart } = runPasses(scorer, engine.settings.passes, {});
  const usedKeys = new Set(listNodes(sentence.derivation).map(getDerivationKey));
  const phrases = getSpanItems(chart, start, end).map((item) => {
    const phrase = replayItem(chart, tagged.sentence, item);
    return { ...phrase, used: usedKeys.has(getDerivationKey(phrase.derivation)) };
  });
  return { sentence, start, end, phrases };
}

/**
 * @param chart A chart.
 * @param start The first word of a span.
 * @param end The word after the span.
 * @returns The items of the span, cheapest first.
 */
export function getSpanItems({ columns }: Chart, start: number, end: number): Item[] {
  const items = columns[end]?.flatMap((cell) => cell.start === start ? cell.items : []) ?? [];
  return items.sort((a, b) => a.cost - b.cost);
}

/**
 * Replays an item as the only chunk of a fallback, which restores the features that states omit.
 * @param chart The chart that contains the item.
 * @param sentence The sentence of the chart.
 * @param item The item.
 * @returns The phrase with its full derivation.
 */
export function replayItem({ scorer }: Chart, sentence: Sentence, item: Item): Phrase {
  const { start, end } = item.cell, record = createRecord(scorer, [item], false);
  const { derivation, words } = new AnalysedSentence(scorer.engine, sentence, record);
  return {
    derivation: derivation.children.find((chunk) => chunk.start === start)!,
    tags: words.slice(start, end).map((word) => word.xpos),
  };
}

function getDerivationKey(
  { start, end, head, category, slash, features, rule, score }: Derivation,
): string {
  return [start, end, head, category, slash, features, rule, score].join(" ");
}

/**
 * @param span A span of words.
 * @param word The index of a word.
 * @returns Whether the word is in the span.
 */
export function containsWord({ start, end }: Span, word: number): boolean {
  return start <= word && word < end;
}
