/**
 * The lexicon of function words. Each has the attribute `role`, whose values are the relations that
 * it can bear. A terminal gives every value, and a lexicon row narrows them for a frequent word.
 */
import { groupBy } from "../../syntax/group_by.ts";
import type { Row } from "../../grammar/sheets/sheets.ts";
import { stripRelationSubtype, type Word } from "../../syntax/sentence.ts";
import { toWordKey } from "../../syntax/word_key.ts";
import { WORD_CATEGORIES } from "./categories.ts";
import { groupByFrequency, type RulePattern } from "./rule_patterns.ts";

export const ROLE_ATTRIBUTE = "role";
/** The categories of the closed classes that do not project to a phrase. */
export const CLOSED_CATEGORIES = ["ADP", "AUX", "CCONJ", "SCONJ", "DET", "PART"]
  .map((upos) => WORD_CATEGORIES[upos]);

/** A word is listed if it is frequent enough for its relations to be known. */
const MIN_WORD_COUNT = 8;

/**
 * @param pattern A binary rule.
 * @returns The roles that it accepts in a closed-class dependent, or none if it has no such child.
 */
export function getRequiredRoles({ dependentCategories, relations }: RulePattern): string[] {
  const isClosed = dependentCategories.every((category) => CLOSED_CATEGORIES.includes(category));
  return isClosed ? [...new Set(relations.map(stripRelationSubtype))] : [];
}

/**
 * @param words The treebank's words, limited to the UPOS tags that have terminals.
 * @param roles The roles that some rule tests.
 * @returns A lexicon row for each set of closed-class words with the same tag and roles.
 */
export function buildLexiconRows(
  words: readonly Word[],
  roles: ReadonlySet<string>,
): Row<"lexicon">[] {
  // In a cell of words, a space or a comma separates items, and `*` is a wildcard.
  const listable = words.filter(({ upos, text }) =>
    CLOSED_CATEGORIES.includes(WORD_CATEGORIES[upos]) && !/[\s,*]/.test(text)
  );
  const entries = groupByFrequency(listable, ({ upos, text }) => `${upos} ${toWordKey(text)}`)
    .filter(({ length }) => length >= MIN_WORD_COUNT)
    .map((uses) => ({
      word: toWordKey(uses[0].text),
      upos: uses[0].upos,
      count: uses.length,
      roles: [...roles].filter((role) =>
        uses.some(({ deprel }) => stripRelationSubtype(deprel) === role)
      ),
    }))
    .filter((entry) => entry.roles.length > 0);
  return [...groupBy(entries, ({ upos, roles }) => [upos, ...roles].join("-").toLowerCase())]
    .sort(([a], [b]) => a < b ? -1 : 1)
    .map(([id, group]) => ({
      id,
      words: group.map(({ word }) => word).join(" "),
      tags: group[0].upos,
      entry: `[+${group[0].roles.join("|")}]`,
      note: `${group.reduce((sum, { count }) => sum + count, 0)} uses.`,
    }));
}
