/** Builds a grammar's sheets, apart from its preferences, from a treebank. */
import { groupBy } from "../../syntax/group_by.ts";
import type { Row, Sheets } from "../../grammar/sheets/sheets.ts";
import { type Sentence, stripRelationSubtype, type Word } from "../../syntax/sentence.ts";
import { buildAgreementRows, findAgreeingFeatures, toNotationName } from "./agreement.ts";
import { binarize } from "./binarize.ts";
import { buildCategoryRows, getProjectedCategory, WORD_CATEGORIES } from "./categories.ts";
import {
  buildLexiconRows,
  CLOSED_CATEGORIES,
  getRequiredRoles,
  ROLE_ATTRIBUTE,
} from "./closed_classes.ts";
import {
  groupByFrequency,
  removeUselessPatterns,
  type RulePattern,
  selectRulePatterns,
} from "./rule_patterns.ts";

/** A category gets its own root rule if it heads this fraction of the sentences. */
const MIN_ROOT_FRACTION = 0.05;
const MAX_EXAMPLE_WORDS = 12;
/** A larger XPOS tagset is too sparse to fit preferences to. */
const MAX_XPOS_COUNT = 100;

/**
 * @param sentences Sentences with UPOS tags, whose heads form trees.
 * @param maxRuleCount The maximum number of rules, unary ones included.
 * @returns The sheets, with no preferences.
 */
export function buildSheets(sentences: readonly Sentence[], maxRuleCount: number): Sheets {
  const trees = sentences.map((sentence) => ({ ...binarize(sentence), words: sentence.words }));
  const allWords = sentences.flatMap(({ words }) => words);
  const wordCategories = allWords.map(({ upos }) => getProjectedCategory(upos));
  const rootGroups = groupByFrequency(trees, ({ rootCategory }) => rootCategory);
  // The unary rules are counted as if every category were used.
  const unaryCount = buildRootRules(rootGroups).length + buildProjectionRules(allWords).length;
  const { patterns, categories } = removeUselessPatterns(
    selectRulePatterns(trees.flatMap(({ attachments }) => attachments), maxRuleCount - unaryCount),
    new Set(wordCategories),
    rootGroups.map(([{ rootCategory }]) => rootCategory),
  );
  const words = allWords.filter((_, index) => categories.has(wordCategories[index]));
  const agreements = patterns.map(({ attachments }) => findAgreeingFeatures(attachments));
  const roles = new Set(patterns.flatMap(getRequiredRoles).sort());
  const terminals = buildTerminalRows(words, hasUsableXpos(allWords), roles.size > 0);
  const roleCategories = CLOSED_CATEGORIES.filter((category) => categories.has(category)).join(" ");
  const binaryRules = patterns.map((pattern, index) => buildBinaryRule(pattern, agreements[index]));
  return {
    rules: [
      ...buildRootRules(rootGroups.filter(([{ rootCategory }]) => categories.has(rootCategory))),
      ...buildProjectionRules(words),
      ...numberDuplicateIds(groupByFrequency(binaryRules, ({ group }) => group!).flat()),
    ],
    terminals,
    lexicon: buildLexiconRows(words, roles),
    categories: buildCategoryRows([...categories]),
    features: [
      ...buildAgreementRows(new Set(agreements.flat()), words),
      ...[...roles].map((feature) => ({
        feature,
        attribute: ROLE_ATTRIBUTE,
        categories: roleCategories,
        note: `A function word that can be attached as ${feature}.`,
      })),
    ],
    preferences: [],
    valency: [],
    enhanced: [],
    traces: [],
  };
}

/** The model trainer applies the same test, so that a model's tags are those of the terminals. */
function hasUsableXpos(words: readonly Word[]): boolean {
  const tags = new Set(words.map(({ xpos }) => xpos));
  return tags.size <= MAX_XPOS_COUNT && ![...tags].some((tag) => /^_$|\s/.test(tag));
}

/** Builds a row for each UPOS tag. Unless `usesXpos`, a row accepts any XPOS. */
function buildTerminalRows(
  words: readonly Word[],
  usesXpos: boolean,
  hasRoles: boolean,
): Row<"terminals">[] {
  return groupByFrequency(words, ({ upos }) => upos).map((group) => {
    const { upos } = group[0], category = WORD_CATEGORIES[upos];
    const marks = hasRoles && CLOSED_CATEGORIES.includes(category) ? `[+${ROLE_ATTRIBUTE}]` : "";
    const xposTags = groupByFrequency(group, ({ xpos }) => xpos).map(([{ xpos }]) => xpos);
    const xpos = usesXpos ? xposTags.join(" ") : "";
    return { xpos, upos, category: category + marks, note: `${group.length} words.` };
  });
}

/** Builds a rule for each frequent category of a whole sentence, and one for all the others. */
function buildRootRules(groups: { rootCategory: string; words: Word[] }[][]): Row<"rules">[] {
  const minCount = MIN_ROOT_FRACTION * groups.flat().length;
  const byName = groupBy(
    groups,
    (group) => group.length >= minCount ? group[0].rootCategory : "other",
  );
  return [...byName].map(([name, members]) => ({
    id: `root-${name.toLowerCase()}`,
    group: "sentence",
    rule: `ROOT -> ${formatAlternatives(members.map(([{ rootCategory }]) => rootCategory))}^`,
    note: formatNote(members.flat().map(({ words }) => [words])),
  }));
}

function buildProjectionRules(words: readonly Word[]): Row<"rules">[] {
  const projecting = words.filter(({ upos }) =>
    getProjectedCategory(upos) !== WORD_CATEGORIES[upos]
  );
  return groupByFrequency(projecting, ({ upos }) => getProjectedCategory(upos)).map((group) => {
    const phrase = getProjectedCategory(group[0].upos);
    const children = groupByFrequency(group, ({ upos }) => upos)
      .map(([{ upos }]) => WORD_CATEGORIES[upos]);
    return {
      id: `word-${phrase.toLowerCase()}`,
      group: "projection",
      rule: `${phrase} -> ${formatAlternatives(children)}^`,
      note: formatNote(group.map((word) => [[word]])),
    };
  });
}

function buildBinaryRule(pattern: RulePattern, agreeingFeatures: string[]): Row<"rules"> {
  const { parentCategory, headCategory, dependentCategories, relations, isHeadFirst } = pattern;
  const agreementMarks = agreeingFeatures.map((name) => `=${toNotationName(name)}`);
  const roles = getRequiredRoles(pattern), roleMarks = roles.length ? [`+${roles.join("|")}`] : [];
  const head = `${headCategory}^${formatMarks(agreementMarks)}`;
  const dependent = formatAlternatives(dependentCategories) +
    formatMarks([...roleMarks, ...agreementMarks]);
  const inOrder = (a: string, b: string): string[] => isHeadFirst ? [a, b] : [b, a];
  const dependentName = dependentCategories.length > 1 ? "other" : dependentCategories[0];
  return {
    id: toNotationName([relations[0], ...inOrder(headCategory, dependentName)].join(" ")),
    group: stripRelationSubtype(relations[0]),
    rule: `${parentCategory} -> ${inOrder(head, dependent).join(" ")}`,
    relation: relations.join("|"),
    note: formatNote(
      pattern.attachments.map(({ leftWords, rightWords }) => [leftWords, rightWords]),
      pattern.attachments.filter(({ relation }) => relation === relations[0]).length,
    ),
  };
}

function numberDuplicateIds(rows: Row<"rules">[]): Row<"rules">[] {
  const counts = new Map<string | undefined, number>();
  return rows.map((row) => {
    const count = (counts.get(row.id) ?? 0) + 1;
    counts.set(row.id, count);
    return count > 1 ? { ...row, id: `${row.id}-${count}` } : row;
  });
}

function formatAlternatives(categories: readonly string[]): string {
  return categories.length > 1 ? `(${categories.join("|")})` : categories[0];
}

function formatMarks(marks: readonly string[]): string {
  return marks.length > 0 ? `[${marks.join(" ")}]` : "";
}

/**
 * Formats a rule's count and its shortest example, with each child in brackets.
 *
 * @param uses For each use of the rule, the words of each child.
 * @param exampleCount The example is one of this many first uses.
 */
function formatNote(uses: Word[][][], exampleCount = uses.length): string {
  const shortest = uses.slice(0, exampleCount)
    .reduce((best, use) => use.flat().length < best.flat().length ? use : best);
  const children = shortest.map((words) => {
    const texts = words.slice(0, MAX_EXAMPLE_WORDS).map(({ text }) => text);
    return `[${texts.join(" ")}${words.length > texts.length ? " …" : ""}]`;
  });
  return `${uses.length} ${uses.length === 1 ? "use" : "uses"}, as in ${children.join(" ")}`;
}
