import type { Word } from "./sentence.ts";

/** One reason why a derivation is `relaxed` and not `full`. */
export interface Relaxation {
  /** A robustness rule was used, an agreement or a soft test failed, or a word was skipped. */
  kind: "robustness" | "clash" | "skip";
  /** The id of the rule, or `skip`. */
  rule: string;
  /** The note of a robustness rule, or the violated constraint of a clash. */
  reason: string;
  /** The ids of the head words of the rule's children, in sentence order. */
  words: number[];
  /** The affected phrase is `words.slice(start, end)` of the sentence. */
  start: number;
  end: number;
}

/**
 * Formats a relaxation as one line, such as `run-on: "rained" (2), "left" (4): No punctuation.`
 *
 * @param relaxation The relaxation to format.
 * @param words The words of its sentence.
 * @returns The rule id, each word with its id, and the reason.
 */
export function formatRelaxation(relaxation: Relaxation, words: readonly Word[]): string {
  const wordList = relaxation.words.map((id) => `"${words[id - 1].text}" (${id})`).join(", ");
  return `${relaxation.rule}: ${wordList}: ${relaxation.reason}`.replace(/\s+/g, " ");
}
