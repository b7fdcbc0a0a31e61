/** Runs a grammar's own tests: the example of each rule, and the sentences that it must reject. */
import { type Parser, PARSER_TYPE } from "../../parser/parser.ts";
import { listDerivationSteps } from "../../search/derivation_steps.ts";
import type { ParsedSentence } from "../../syntax/analysis.ts";
import type { SourceLocation } from "../../syntax/input_error.ts";
import { OptionTypes, validateArgument } from "../../syntax/options.ts";
import { splitText } from "../../text/split_text.ts";

/** A sentence that must have no `full` parse. */
export interface UngrammaticalSentence {
  sentence: string;
  note?: string;
  place?: SourceLocation;
}

/** The result for one sentence. */
export interface GrammarTestCase {
  passed: boolean;
  /** The id of the rule whose example it is, or the note of an ungrammatical sentence. */
  name: string;
  place?: SourceLocation;
  parsed: ParsedSentence;
}

/** The results of all of a grammar's tests. */
export interface GrammarTest {
  passed: boolean;
  examples: GrammarTestCase[];
  ungrammatical: GrammarTestCase[];
  /** The ids of the active rules that have no example. */
  untested: string[];
}

const UNGRAMMATICAL_TYPE = OptionTypes.arrayOf(OptionTypes.objectOf(
  { sentence: OptionTypes.string, note: OptionTypes.string, place: OptionTypes.object },
  ["sentence"],
));

/**
 * Tests that the best parse of each active rule's example uses that rule, and that no
 * ungrammatical sentence has a `full` parse.
 *
 * @param parser The parser whose grammar to test.
 * @param ungrammatical The sentences that it must reject.
 * @returns The result for each sentence.
 */
export async function testGrammar(
  parser: Parser,
  ungrammatical: readonly UngrammaticalSentence[] = [],
): Promise<GrammarTest> {
  validateArgument("testGrammar", "parser", parser, PARSER_TYPE);
  validateArgument("testGrammar", "ungrammatical", ungrammatical, UNGRAMMATICAL_TYPE);
  const { activeRules } = parser.engine.grammar;
  const testedRules = activeRules.filter(({ row }) => row.example?.trim());
  const texts = [
    ...testedRules.map(({ row }) => row.example!),
    ...ungrammatical.map(({ sentence }) => sentence),
  ];
  // A cell is one sentence, even if it contains full stops or line breaks.
  const { sentences } = await parser.parse(
    texts.map((text) => splitText(text.replace(/\s+/g, " "), "lines")[0] ?? []),
  );
  const examples = testedRules.map(({ id, row }, index) => {
    const parsed = sentences[index];
    const passed = listDerivationSteps(parsed.derivation).some(({ rule }) => rule === id);
    return { passed, name: id, place: row.place, parsed };
  });
  const rejections = ungrammatical.map(({ note = "", place }, index) => {
    const parsed = sentences[testedRules.length + index];
    return { passed: parsed.parse !== "full", name: note, place, parsed };
  });
  return {
    passed: [...examples, ...rejections].every(({ passed }) => passed),
    examples,
    ungrammatical: rejections,
    untested: activeRules.filter(({ row }) => !row.example?.trim()).map(({ id }) => id),
  };
}
