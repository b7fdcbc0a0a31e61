/** The sentences in which the playground describes an analysis. */
import type { Sheets } from "../grammar/sheets/sheets.ts";
import { findWordChanges } from "../search/readings.ts";
import type { ParsedSentence } from "../syntax/analysis.ts";
import type { Relaxation } from "../syntax/relaxation.ts";
import type { Word } from "../syntax/sentence.ts";

const MAX_LISTED_CHANGES = 3;

/** Quotes the word with an id, and adds the id if the sentence has the same form twice. */
export function quoteWord(words: readonly Word[], id: number): string {
  const { text } = words[id - 1];
  return words.some((word) => word.id !== id && word.text === text)
    ? `“${text}” (${id})`
    : `“${text}”`;
}

/**
 * Describes where a reading differs from the best one.
 *
 * @param best The best reading.
 * @param reading Another reading of the same words.
 * @returns The new tags and arcs of the first few words that differ.
 */
export function describeDifference(best: ParsedSentence, reading: ParsedSentence): string {
  const changes = findWordChanges(best, reading);
  const descriptions = changes.slice(0, MAX_LISTED_CHANGES).map(({ to: word, fields }) => {
    const tags = fields.flatMap((field) => field === "upos" || field === "xpos" ? word[field] : []);
    const arc = word.head === 0
      ? "root"
      : `${word.deprel} of ${quoteWord(reading.words, word.head)}`;
    const values = tags.length < fields.length ? [...tags, arc] : tags;
    return `${quoteWord(reading.words, word.id)} is ${values.join(", ")}`;
  });
  const omittedCount = changes.length - descriptions.length;
  return [...descriptions, ...omittedCount > 0 ? [`and ${omittedCount} more`] : []].join("; ");
}

/**
 * Describes one reason why a parse is `relaxed`.
 *
 * @param relaxation The reason.
 * @param sentence The parse.
 * @param sheets The grammar, whose feature notes name the values of a clash.
 * @returns A sentence that names the words, in their order.
 */
export function describeRelaxation(
  { kind, rule, reason, words: ids }: Relaxation,
  { words, clashes }: ParsedSentence,
  sheets: Sheets,
): string {
  const forms = ids.map((id) => quoteWord(words, id));
  const values = kind === "clash"
    ? clashes.find((clash) =>
      clash.rule === rule && clash.reason === reason && `${clash.words}` === `${ids}`
    )?.values
    : undefined;
  if (values?.length !== forms.length) {
    return `${forms.join(" and ")}: ${reason.replace(/\.?$/, ".")}`;
  }
  const descriptions = values.map((value, index) => {
    const names = value.split(" or ").map((feature) => describeFeature(feature, sheets));
    return `${forms[index]} is ${names.join(" or ")}`;
  });
  return `${descriptions.join(", ")}.`;
}

/** Uses the first clause of a feature's note if it expands the name: "third person singular". */
function describeFeature(feature: string, sheets: Sheets): string {
  const note = sheets.features.find((row) => row.feature === feature)?.note ?? "";
  const clause = note.split(/[,.:;]/)[0].toLowerCase();
  return clause.startsWith(feature) ? clause : feature;
}
