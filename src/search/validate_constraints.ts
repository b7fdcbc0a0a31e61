/** Checks of constraints that need no search. */
import type { Engine } from "../chart/engine.ts";
import { matchesRelation } from "../chart/sentence_scorer.ts";
import { FLOATING_LABEL, ROOT } from "../grammar/categories.ts";
import type { Grammar } from "../grammar/grammar.ts";
import { listBracketLabels } from "../grammar/penn_template.ts";
import { getChildPatterns } from "../grammar/rule.ts";
import type { ModelScores } from "../model/tagger.ts";
import type { Constraints } from "../syntax/analysis.ts";
import { InputError } from "../syntax/input_error.ts";
import { type OptionSchema, OptionTypes, validateOptions } from "../syntax/options.ts";
import { stripRelationSubtype } from "../syntax/sentence.ts";

const { arrayOf, integer, objectOf, string } = OptionTypes;

const CONSTRAINTS_SCHEMA: OptionSchema<Constraints> = {
  tags: arrayOf(objectOf({ word: integer(), tag: string }, ["word", "tag"])),
  arcs: arrayOf(
    objectOf({ dependent: integer(), head: integer(), relation: string }, ["dependent", "head"]),
  ),
  brackets: arrayOf(
    objectOf({ start: integer(), end: integer(), label: string }, ["start", "end"]),
  ),
};

/**
 * Validates constraints against a sentence and a grammar.
 * @param constraints The constraints as the user passed them.
 * @param tagged The sentence's scores, one for each part.
 * @param engine Supplies the known tags, relations and labels.
 * @throws {InputError} If a key or a name is unknown, an id is out of range, or a word has two tags
 *   or two heads.
 */
export function validateConstraints(
  constraints: Constraints,
  { scores }: { scores: ModelScores[] },
  { labels, settings, grammar }: Engine,
): void {
  validateOptions("constraints", constraints, CONSTRAINTS_SCHEMA);
  const { tags = [], arcs = [], brackets = [] } = constraints;
  if (scores.length > 1) {
    const maxLength = settings.longest;
    throw new InputError(`constraints require a sentence of at most ${maxLength} words`);
  }
  const wordCount = scores[0].words.length;
  for (const { word, tag } of tags) {
    validateRange("a tag's `word`", word, 1, wordCount);
    validateName("tag", tag, [...labels.xpos, ...labels.upos]);
  }
  for (const { dependent, head, relation } of arcs) {
    validateRange("an arc's `dependent`", dependent, 1, wordCount);
    validateRange("an arc's `head`", head, 0, wordCount);
    if (head === dependent) throw new InputError(`word ${head} cannot be its own head`);
    if (!relation) continue;
    const relations = grammar.relations.flatMap((name) => [name, stripRelationSubtype(name)]);
    validateName("relation", relation, relations);
    if ((relation === "root") !== (head === 0)) {
      throw new InputError(
        `word ${dependent} has head ${head} and relation ${relation}: ` +
          "head 0 and relation root require each other",
      );
    }
  }
  for (const { start, end, label } of brackets) {
    validateRange("a bracket's `start`", start, 0, wordCount - 1);
    validateRange("a bracket's `end`", end, start + 1, wordCount);
    if (label) validateName("label", label, listPhraseLabels(grammar));
  }
  validateUniqueIds("tag", tags.map((tag) => tag.word));
  validateUniqueIds("head", arcs.map((arc) => arc.dependent));
}

/**
 * Detects constraints that no parse can obey, without a search.
 * @param constraints Validated constraints.
 * @param grammar The grammar.
 * @returns The reason, or `undefined` if only a search can tell.
 */
export function findContradiction(
  { arcs = [], brackets = [] }: Constraints,
  grammar: Grammar,
): string | undefined {
  if (arcs.filter(({ head }) => head === 0).length > 1) return "a sentence has one root";
  const heads = new Map(arcs.map(({ dependent, head }) => [dependent, head]));
  for (const { dependent } of arcs) {
    let ancestor = heads.get(dependent);
    for (let depth = 0; ancestor && depth < arcs.length; depth++, ancestor = heads.get(ancestor)) {
      if (ancestor === dependent) return "the arcs make a cycle";
    }
  }
  for (const { dependent, head, relation } of arcs) {
    if (head === 0 || !relation) continue;
    // The arcs of a gap can point in either direction.
    const isDerivable = grammar.activeRules.some((rule) =>
      (rule.opensGap || rule.headIsLeft === head < dependent) &&
      [...rule.relations, ...rule.strandedRelations]
        .some((index) => matchesRelation(grammar.relations[index], relation))
    );
    const side = head < dependent ? "after" : "before";
    if (!isDerivable) return `no rule gives ${relation} to a word ${side} its head`;
  }
  const hasCrossingBrackets = brackets.some((a) =>
    brackets.some((b) => a.start < b.start && b.start < a.end && a.end < b.end)
  );
  return hasCrossingBrackets ? "the brackets cross" : undefined;
}

function validateRange(name: string, value: number, min: number, max: number): void {
  if (value >= min && value <= max) return;
  throw new InputError(`${name} must be an integer from ${min} to ${max}: received ${value}`);
}

function validateName(kind: string, name: string, knownNames: readonly string[]): void {
  if (knownNames.includes(name)) return;
  const choices = [...new Set(knownNames)].sort().join(" ");
  throw new InputError(`unknown ${kind} ${name}: expected ${choices}`, undefined, {
    code: "unknown-name",
    value: name,
  });
}

function validateUniqueIds(kind: string, ids: number[]): void {
  const duplicate = ids.find((id, index) => ids.indexOf(id) < index);
  if (duplicate) throw new InputError(`word ${duplicate} has more than one ${kind} constraint`);
}

/** Returns the categories that rules take as children, and the labels of Penn trees. */
function listPhraseLabels({ rules, sheets }: Grammar): string[] {
  return [
    ...rules.flatMap(getChildPatterns).map(({ category }) => category),
    ...rules.flatMap(({ pennTemplate = [] }) => listBracketLabels(pennTemplate)),
    ...sheets.categories.map(({ penn = "" }) => penn),
  ].filter((label) => !["", FLOATING_LABEL, ROOT].includes(label));
}
