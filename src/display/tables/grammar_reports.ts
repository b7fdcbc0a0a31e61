/** The text reports of `dph grammar check` and `dph grammar test`. */
import type { GrammarTest, GrammarTestCase } from "../../evaluation/grammar_tests/test_grammar.ts";
import type { Finding } from "../../grammar/lint/check_grammar.ts";
import { listDerivationSteps } from "../../search/derivation_steps.ts";
import type { SourceLocation } from "../../syntax/input_error.ts";
import { escapeControlCharacters, formatScore } from "../text_formatting.ts";
import { createTextView } from "../text_view.ts";
import type { View } from "../view.ts";

/**
 * Formats the findings of a grammar as compiler diagnostics.
 *
 * @param findings The result of `checkGrammar`.
 * @returns A view with one line for each finding, and then their count.
 */
export function grammarCheckView(findings: readonly Finding[]): View {
  const errorCount = findings.filter(({ kind }) => kind === "error").length;
  const formatCount = (count: number, noun: string): string =>
    `${count} ${noun}${count === 1 ? "" : "s"}`;
  return createTextView([
    ...findings.map(({ kind, message, place }) =>
      prefixLocation(place, `${kind === "error" ? kind : `warning: ${kind}`}: ${message}`)
    ),
    errorCount > 0
      ? formatCount(errorCount, "error")
      : `no errors, ${formatCount(findings.length, "warning")}`,
  ].map(escapeControlCharacters));
}

/**
 * Formats the results of a grammar's tests.
 *
 * @param test The result of `testGrammar`.
 * @returns A view with the tags and rules of each failure, and then the pass counts.
 */
export function grammarTestView({ examples, ungrammatical, untested }: GrammarTest): View {
  const formatPassCount = (cases: GrammarTestCase[]): string =>
    `${cases.filter(({ passed }) => passed).length} of ${cases.length}`;
  return createTextView([
    ...formatFailures(examples, (id) => `${id} is not used in the best parse of its example`),
    ...formatFailures(ungrammatical, (note) => `has a full parse${note && ` (${note})`}`),
    `examples that use their rule: ${formatPassCount(examples)}`,
    `ungrammatical sentences rejected: ${formatPassCount(ungrammatical)}`,
    ...untested.length > 0 ? [`rules with no example: ${untested.join(" ")}`] : [],
  ].map(escapeControlCharacters));
}

function formatFailures(
  cases: GrammarTestCase[],
  formatMessage: (name: string) => string,
): string[] {
  return cases.filter(({ passed }) => !passed).flatMap(({ name, place, parsed }) => {
    const ruleIds = new Set(listDerivationSteps(parsed.derivation).map(({ rule }) => rule));
    ruleIds.delete("word");
    return [
      prefixLocation(place, formatMessage(name)),
      `  ${parsed.text}  [${parsed.parse}, score ${formatScore(parsed.score)}]`,
      `  tags:  ${parsed.words.map(({ text, xpos }) => `${text}/${xpos}`).join(" ")}`,
      `  rules: ${[...ruleIds].join(" ")}`,
      "",
    ];
  });
}

function prefixLocation(place: SourceLocation | undefined, text: string): string {
  return place ? `${place.file}${place.line ? `:${place.line}` : ""}: ${text}` : text;
}
