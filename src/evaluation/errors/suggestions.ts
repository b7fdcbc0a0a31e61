/** Suggests rules for the gold arcs that the grammar cannot derive. */
import type { UnderivableArc } from "../../explain/underivable_arcs.ts";
import type { Grammar } from "../../grammar/grammar.ts";
import { stripRelationSubtype, type Word } from "../../syntax/sentence.ts";
import { countOccurrences } from "./grouping.ts";
import { groupBy } from "../../syntax/group_by.ts";

/** A rule that would derive a gold arc. `rule` and `relation` are cells for the rules sheet. */
export interface SuggestedRule {
  /** Empty when no plain rule suffices: the arc crosses another, or a word has no terminal. */
  rule: string;
  relation: string;
  /** The UPOS tags of the two words, in sentence order, with `^` on the head. */
  tags: string;
  /** The ids of the rules that join the same categories, with other features or relations. */
  near: string[];
}

/** A suggested rule with all the errors that it addresses. `tags` is their most frequent pair. */
export interface Suggestion extends SuggestedRule {
  /** The number of wrong arcs that the rule would make derivable. */
  errors: number;
  /** The indices in `run.sentences` of the sentences that have those arcs. */
  indices: number[];
}

/**
 * Prepares to suggest rules for one grammar.
 *
 * @param grammar The grammar that lacks the rules.
 * @returns A function from a gold sentence's words and one underivable arc to a rule for it.
 */
export function createRuleSuggester(
  grammar: Grammar,
): (words: readonly Word[], arc: UnderivableArc) => SuggestedRule {
  const variants = grammar.activeRules.flatMap((rule) => rule.isBinary ? rule.variants : []);
  const headCounts = countOccurrences(variants.map((variant) => variant.head.category));
  const dependentCounts = countOccurrences(variants.flatMap((v) => [...v.dependents.keys()]));
  return (words, arc) => {
    const word = words[arc.word - 1], headIsLeft = word.head < word.id;
    // A phrase has several categories at once, such as N and NP: take the one that rules use most.
    const head = findMostFrequent(arc.heads, headCounts);
    const dependent = findMostFrequent(arc.dependents, dependentCounts);
    if (word.head === 0) {
      const rule = dependent && !arc.crossing ? `ROOT -> ${dependent}^` : "";
      return { rule, relation: "", tags: word.upos, near: [] };
    }
    const formatChildren = (headName: string, dependentName: string): string =>
      headIsLeft ? `${headName}^ ${dependentName}` : `${dependentName} ${headName}^`;
    const relation = stripRelationSubtype(word.deprel);
    const tags = formatChildren(words[word.head - 1].upos, word.upos);
    if (arc.crossing || !head || !dependent) return { rule: "", relation, tags, near: [] };
    const near = variants.filter((variant) =>
      variant.rule.headIsLeft === headIsLeft && variant.head.category === head &&
      variant.parent === head && variant.dependents.has(dependent)
    ).map((variant) => variant.rule.id);
    const rule = `${head} -> ${formatChildren(head, dependent)}`;
    return { rule, relation, tags, near: [...new Set(near)] };
  };
}

/**
 * Merges the suggestions for single arcs.
 *
 * @param suggested One item per arc, with the index of its sentence.
 * @returns One suggestion per rule and relation, in descending order of error count.
 */
export function mergeSuggestions(
  suggested: readonly (SuggestedRule & { index: number })[],
): Suggestion[] {
  const groups = groupBy(suggested, ({ rule, relation }) => `${rule} ${relation}`);
  return [...groups.values()].map((members): Suggestion => {
    const [{ rule, relation, near }] = members, tagPairs = members.map(({ tags }) => tags);
    const tags = findMostFrequent(tagPairs, countOccurrences(tagPairs))!;
    const indices = [...new Set(members.map(({ index }) => index))];
    return { rule, relation, tags, errors: members.length, near, indices };
  }).sort((a, b) => b.errors - a.errors);
}

function findMostFrequent(values: string[], counts: Map<string, number>): string | undefined {
  return values.toSorted((a, b) => (counts.get(b) ?? 0) - (counts.get(a) ?? 0))[0];
}
