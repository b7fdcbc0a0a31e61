/** Stores the reading that the user chose for a sentence, and finds it again after a reparse. */
import type { ParseOptions, Parser, TaggedSentence } from "../parser/parser.ts";
import type { ParsedSentence } from "../syntax/analysis.ts";
import { InputError } from "../syntax/input_error.ts";
import type { Sentence } from "../syntax/sentence.ts";

/** The columns that distinguish a reading, for each word. */
export type ReadingChoice = [xpos: string, head: number, deprel: string, upos: string][];

/** The chosen readings, by the keys of `getSentenceKeys`. */
export type ReadingChoices = Readonly<Record<string, ReadingChoice>>;

/**
 * Computes keys that survive edits elsewhere in the text.
 *
 * @param sentences The sentences of a text.
 * @returns For each sentence, its occurrence number among equal sentences, and its words.
 */
export function getSentenceKeys(sentences: readonly Sentence[]): string[] {
  const occurrenceCounts = new Map<string, number>();
  return sentences.map(({ words }) => {
    const forms = words.map((word) => word.text).join(" ");
    const occurrence = (occurrenceCounts.get(forms) ?? 0) + 1;
    occurrenceCounts.set(forms, occurrence);
    return `${occurrence} ${forms}`;
  });
}

/** Converts a reading to its stored form. */
export function toReadingChoice({ words }: Sentence): ReadingChoice {
  return words.map(({ xpos, head, deprel, upos }) => [xpos, head, deprel, upos]);
}

/**
 * Finds a chosen reading under the current grammar. It prefers an identical reading, and otherwise
 * accepts one with the same tags and heads, since an edit may have changed a relation.
 *
 * @param parser The parser with the current edits.
 * @param tagged The sentence.
 * @param readings Its best readings.
 * @param choice The stored choice.
 * @param options The output options with which `readings` were parsed.
 * @returns The reading, or `undefined` if the grammar no longer derives it.
 */
export function findChosenReading(
  parser: Parser,
  tagged: TaggedSentence,
  readings: readonly ParsedSentence[],
  choice: ReadingChoice,
  options: Pick<ParseOptions, "enhanced" | "traces">,
): ParsedSentence | undefined {
  const findListed = (columnCount: number): ParsedSentence | undefined =>
    readings.find((reading) =>
      toReadingChoice(reading).every((columns, index) =>
        columns.slice(0, columnCount).every((value, column) => value === choice[index][column])
      )
    );
  const search = (keepsRelations: boolean): ParsedSentence | undefined => {
    const tags = choice.map(([tag], index) => ({ word: index + 1, tag }));
    const arcs = choice.map(([, head, relation], index) => (
      { dependent: index + 1, head, ...keepsRelations && head > 0 && { relation } }
    ));
    try {
      return parser.analyseWithin(tagged, { tags, arcs }, options);
    } catch (error) {
      // The search exceeded its limit, or the grammar no longer has one of the relations.
      if (error instanceof InputError) return undefined;
      throw error;
    }
  };
  return findListed(4) ?? findListed(3) ?? search(true) ?? findListed(2) ?? search(false);
}
