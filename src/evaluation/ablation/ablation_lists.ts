/** Standard lists of ablations. */
import { type Mechanism, MECHANISMS, type Parser, PARSER_TYPE } from "../../parser/parser.ts";
import { InputError } from "../../syntax/input_error.ts";
import { formatChoices } from "../../syntax/nearest_name.ts";
import { OptionTypes, validateArgument } from "../../syntax/options.ts";
import { ruleUse } from "../errors/rule_use.ts";
import { type Run, RUN_TYPE } from "../runs/run.ts";
import type { Ablation } from "./ablate.ts";

/** An ablation that has a name. */
export type NamedAblation = Ablation & { name: string };

const FEATURE_PREFIX = "feature:";

/**
 * @param parser The parser whose grammar is ablated.
 * @returns One ablation for each group of active rules.
 */
export function eachGroup(parser: Parser): NamedAblation[] {
  validateArgument("eachGroup", "parser", parser, PARSER_TYPE);
  return listGroups(parser).map((name) => ({ name, without: [name] }));
}

/**
 * @param parser The parser whose grammar is ablated.
 * @param group Restricts the list to the rules of this group.
 * @returns One ablation for each active rule.
 */
export function eachRule(parser: Parser, group?: string): NamedAblation[] {
  validateArgument("eachRule", "parser", parser, PARSER_TYPE);
  const groups = listGroups(parser);
  if (group !== undefined && !groups.includes(group)) {
    throw new InputError(`unknown group "${group}": ${formatChoices(String(group), groups)}`);
  }
  return parser.engine.grammar.activeRules
    .filter((rule) => group === undefined || rule.group === group)
    .map(({ id }) => ({ name: id, without: [id] }));
}

/**
 * @param parser The parser whose grammar is ablated.
 * @returns One ablation for each attribute of the features sheet, and for each feature that
 * belongs to no attribute. It makes all tests of that name pass.
 */
export function eachFeature(parser: Parser): NamedAblation[] {
  validateArgument("eachFeature", "parser", parser, PARSER_TYPE);
  const names = parser.setup.sheets.features.map(({ feature, attribute }) => attribute || feature!);
  return [...new Set(names)].map((name) => ({
    name: FEATURE_PREFIX + name,
    withoutFeatures: [name],
  }));
}

/** @returns One ablation each for all features, the lexicon, skipping and the fallback. */
export function eachMechanism(): NamedAblation[] {
  return MECHANISMS.map((name) => ({ name, disable: [name] }));
}

/**
 * Lists grammars that keep only the rules that a run applies most often.
 *
 * @param run The run whose rules are ranked.
 * @param sizes The rule count of each grammar.
 * @returns One ablation for each size below the grammar's, then one that keeps every rule.
 */
export function mostUsedRules(run: Run, sizes: readonly number[]): NamedAblation[] {
  validateArgument("mostUsedRules", "run", run, RUN_TYPE);
  validateArgument("mostUsedRules", "sizes", sizes, OptionTypes.arrayOf(OptionTypes.integer(0)));
  const rankedIds = ruleUse(run).filter(({ rule }) => rule).map(({ id }) => id);
  return [...sizes.filter((size) => size < rankedIds.length), rankedIds.length].map((size) => (
    { name: `${size} rules`, without: rankedIds.slice(size) }
  ));
}

/**
 * Reads one argument of `dph ablate`, and compiles its grammar to reject an unknown name.
 *
 * @param parser The parser whose grammar is ablated.
 * @param text Comma-separated names. Each is a rule id or a group, or else a mechanism, or else a
 * feature or an attribute. The prefix `feature:` selects a feature that shares a rule's name.
 * @returns The ablation that removes them all.
 */
export function parseAblation(parser: Parser, text: string): NamedAblation {
  const { rules, sheets } = parser.engine.grammar;
  const ruleNames = rules.flatMap(({ id, group }) => [id, group]);
  const featureNames = sheets.features.flatMap(({ feature, attribute }) => [feature, attribute]);
  const without: string[] = [], disable: Mechanism[] = [], withoutFeatures: string[] = [];
  const names = text.split(",").map((name) => name.trim()).filter(Boolean);
  if (names.length === 0) throw new InputError(`expected a name to ablate: received "${text}"`);
  for (const name of names) {
    if (ruleNames.includes(name)) without.push(name);
    else if (MECHANISMS.includes(name as Mechanism)) disable.push(name as Mechanism);
    else if (name.startsWith(FEATURE_PREFIX)) {
      withoutFeatures.push(name.slice(FEATURE_PREFIX.length));
    } else (featureNames.includes(name) ? withoutFeatures : without).push(name);
  }
  parser.with({ without, disable, withoutFeatures });
  return { name: text, without, disable, withoutFeatures };
}

function listGroups({ engine }: Parser): string[] {
  return [...new Set(engine.grammar.activeRules.map(({ group }) => group))].filter(Boolean);
}
