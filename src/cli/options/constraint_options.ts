/** `--tag`, `--arc` and `--bracket`, which refer to the words of a single sentence. */
import type { Command } from "commander";
import { formatConstraints } from "../../display/text_formatting.ts";
import { readConstraints } from "../../explain/read_constraints.ts";
import type { OutputOptions, Parser, TaggedSentence } from "../../parser/parser.ts";
import { findContradiction } from "../../search/validate_constraints.ts";
import type { Constraints, ParsedSentence } from "../../syntax/analysis.ts";
import { InputError } from "../../syntax/input_error.ts";
import type { Sentence } from "../../syntax/sentence.ts";
import { collectRepeated } from "./value_parsers.ts";

/** The values of the options that `addConstraintOptions` adds. */
export interface ConstraintFlags {
  tag?: string[];
  arc?: string[];
  bracket?: string[];
}

/**
 * Adds `--tag`, `--arc` and `--bracket`.
 * @param command The command to extend.
 * @returns The same command.
 */
export function addConstraintOptions(command: Command): Command {
  return command
    .option(
      "--tag <word=tag>",
      "require a tag, as in duck=NN; a word is its text or its id (repeatable)",
      collectRepeated,
    )
    .option(
      "--arc <arc>",
      "require an arc, head first: 'nmod(men,hats)', '*(3,7)' or 'root(saw)' (repeatable)",
      collectRepeated,
    )
    .option(
      "--bracket <phrase>",
      "require a phrase: 'NP(men and women)', 'men and women' or 3-5 (repeatable)",
      collectRepeated,
    );
}

/**
 * @param flags The parsed options.
 * @returns Whether any constraint was given.
 */
export function hasConstraints({ tag, arc, bracket }: ConstraintFlags): boolean {
  return (tag ?? arc ?? bracket) !== undefined;
}

/**
 * @param sentence The sentence that the options refer to.
 * @param flags The parsed options.
 * @returns The constraints, with word ids.
 */
export function toConstraints(sentence: Sentence, flags: ConstraintFlags): Constraints {
  return readConstraints(sentence, { tags: flags.tag, arcs: flags.arc, brackets: flags.bracket });
}

/**
 * @param parser The parser.
 * @param input The command's input, in chunks.
 * @returns Its only sentence, with the model's scores.
 * @throws {InputError} If the input does not have exactly one sentence.
 */
export async function tagSingleSentence(
  parser: Parser,
  input: AsyncIterable<Sentence[]>,
): Promise<TaggedSentence> {
  let sentences: Sentence[] = [];
  for await (const chunk of input) {
    sentences = sentences.concat(chunk);
    if (sentences.length < 2) continue;
    throw new InputError(
      "--tag, --arc, --bracket and --span require one sentence, and the input has more: " +
        "--input lines reads a line as one sentence",
    );
  }
  if (sentences.length === 0) throw new InputError("the input has no sentence");
  return (await parser.tag(sentences))[0];
}

/**
 * @param parser The parser.
 * @param tagged The sentence that the options refer to.
 * @param flags The parsed options.
 * @returns The best parse that obeys them.
 * @throws {InputError} If there is none.
 */
export function parseWithConstraints(
  parser: Parser,
  tagged: TaggedSentence,
  flags: ConstraintFlags & OutputOptions & { nBest?: number },
): ParsedSentence {
  const constraints = toConstraints(tagged.sentence, flags);
  const { nBest, enhanced, traces } = flags;
  const parsed = parser.analyseWithin(tagged, constraints, { nBest, enhanced, traces });
  if (parsed) return parsed;
  const reason = findContradiction(constraints, parser.engine.grammar) ??
    "dph explain --why-not shows the nearest rules";
  const expected = formatConstraints(tagged.sentence.words, constraints);
  throw new InputError(`no complete parse has ${expected}: ${reason}`);
}
