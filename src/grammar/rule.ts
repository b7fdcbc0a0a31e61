/** Compiles one row of the rules sheet. */
import { combinePaths, type CompiledPath, compilePath } from "../morphology/context_paths.ts";
import { groupBy } from "../syntax/group_by.ts";
import { InputError } from "../syntax/input_error.ts";
import { stripRelationSubtype } from "../syntax/sentence.ts";
import { type CategoryTable, ROOT } from "./categories.ts";
import type { FeatureChange, FeatureTable, FeatureTest } from "./features.ts";
import type { ParsedRule, Term } from "./notation.ts";
import { parsePennTemplate, type PennTemplateNode } from "./penn_template.ts";
import { parseCost, type Row, splitList } from "./sheets/sheets.ts";
import { createUnknownNameError } from "./unknown_name.ts";

/** One alternative of a rule's child. */
export interface ChildPattern {
  category: string;
  tests: FeatureTest[];
  /** The mask of each attribute that is marked `=`. */
  sharedMasks: bigint[];
  slash?: string;
}

/** A rule specialized to one alternative of its head, with each `*` substituted. */
export interface RuleVariant {
  rule: Rule;
  parent: string;
  head: ChildPattern;
  /** The dependent's alternatives by category. The map is empty in a unary rule. */
  dependents: Map<string, ChildPattern[]>;
}

/** A compiled rule. */
export interface Rule {
  index: number;
  id: string;
  group: string;
  row: Row<"rules">;
  /** Whether a derivation that uses the rule is `relaxed`. */
  isRobustness: boolean;
  isBinary: boolean;
  headIsLeft: boolean;
  cost: number;
  change: FeatureChange;
  /** The mask of each attribute that the parent takes from the children marked `=`. */
  sharedMasks: bigint[];
  /** The category after the parent's slash. */
  slash?: string;
  /** Whether the rule opens that gap. `relations` are then those of the gap. */
  opensGap: boolean;
  /** Whether the dependent fills the head's gap, and therefore attaches to the gap's host. */
  fillsGap: boolean;
  /** The alternative relations, as indices into `Grammar.relations`. */
  relations: number[];
  /** In a binary rule that opens a gap: the relations of the stranded word to the filler. */
  strandedRelations: number[];
  /** In a rule that closes a gap: the path from the other child's head word to the antecedent. */
  antecedentPath?: CompiledPath;
  pennTemplate?: PennTemplateNode[];
  variants: RuleVariant[];
}

/** The tables that rules are compiled against. */
export interface RuleContext {
  features: FeatureTable;
  categories: CategoryTable;
  /** Every category that a rule, a terminal or a lexicon row produces. */
  producedCategories: ReadonlySet<string>;
  /** The relation names so far. `compileRule` appends new ones. */
  relations: string[];
}

const UNIVERSAL_RELATIONS = splitList(
  `acl advcl advmod amod appos aux case cc ccomp clf compound conj cop csubj dep det discourse
  dislocated expl fixed flat goeswith iobj list mark nmod nsubj nummod obj obl orphan parataxis
  punct reparandum vocative xcomp`,
);
const RESERVED_IDS = ["skip", "fallback", "word"];
const RULE_KINDS = ["core", "robustness"];

/**
 * @param name A category name that may contain `*`.
 * @param headCategory The category of the rule's head.
 * @returns The name with each `*` replaced by `headCategory`.
 */
export function substituteHeadCategory(name: string, headCategory: string): string {
  return name.replaceAll("*", () => headCategory);
}

/**
 * Validates and compiles a rule.
 *
 * @param row The row of the rules sheet.
 * @param parsedRule Its parsed `rule` cell.
 * @param index The index of the row in the sheet.
 * @param context The tables of the grammar.
 * @returns The compiled rule.
 */
export function compileRule(
  row: Row<"rules">,
  parsedRule: ParsedRule,
  index: number,
  context: RuleContext,
): Rule {
  const { features } = context, { parent, head, dependent, headIsLeft } = parsedRule;
  if (!row.id || !/^[^\s|=,]+$/.test(row.id) || RESERVED_IDS.includes(row.id)) {
    throw new InputError(
      `an id must not be empty, contain a space, a comma, | or =, or be ${RESERVED_IDS.join(", ")}`,
    );
  }
  checkCategories(parsedRule, context);
  const children = [...head, ...dependent ?? []];
  const slash = parent.slash === "?" ? undefined : parent.slash;
  const opensGap = slash !== undefined && !children.some((term) => term.slash === slash);
  const fillsGap = row.relation?.toLowerCase() === "gap";
  if (fillsGap && (!dependent || slash || !head.every(hasNamedSlash))) {
    throw new InputError("the relation gap needs a filler and a slashed head, as in S -> NP S^/NP");
  }
  const relationCount = Number(!!dependent && !fillsGap) + Number(opensGap);
  const rule: Rule = {
    index,
    id: row.id,
    group: row.group ?? "",
    row,
    isRobustness: parseKind(row.kind) === "robustness",
    isBinary: dependent !== undefined,
    headIsLeft,
    cost: parseCost(row.weight),
    change: features.compileChange(parent.marks),
    sharedMasks: features.compileSharedMasks(parent.marks),
    slash,
    opensGap,
    fillsGap,
    ...parseRelations(fillsGap ? "" : row.relation ?? "", relationCount, context.relations),
    antecedentPath: row.antecedent
      ? row.antecedent.split(",").map((path) => compilePath(path.trim(), new Map(), row.place!))
        .reduce(combinePaths)
      : undefined,
    pennTemplate: row.penn ? parsePennTemplate(row.penn, dependent ? 2 : 1, features) : undefined,
    variants: [],
  };
  rule.variants = compileVariants(rule, parsedRule, context);
  return rule;
}

/**
 * @param rule A compiled rule.
 * @returns Each alternative of its head, and then each alternative of its dependent.
 */
export function getChildPatterns({ variants }: Rule): ChildPattern[] {
  const dependentMaps = [...new Set(variants.map((variant) => variant.dependents))];
  return [
    ...variants.map((variant) => variant.head),
    ...dependentMaps.flatMap((patternsByCategory) => [...patternsByCategory.values()].flat()),
  ];
}

/**
 * @param name A relation, with or without a subtype.
 * @throws If Universal Dependencies has no such relation.
 */
export function checkRelation(name: string): void {
  if (/^[a-z]+(:[a-z]+)?$/.test(name) && UNIVERSAL_RELATIONS.includes(stripRelationSubtype(name))) {
    return;
  }
  const detail = `expected ${UNIVERSAL_RELATIONS.join(", ")}`;
  throw createUnknownNameError("relation", name, UNIVERSAL_RELATIONS, detail);
}

function hasNamedSlash({ slash }: Term): boolean {
  return slash !== undefined && slash !== "?";
}

function parseKind(cell: string | undefined): string {
  const kind = cell?.toLowerCase() || "core";
  if (RULE_KINDS.includes(kind)) return kind;
  throw createUnknownNameError("kind", cell!, RULE_KINDS, `expected ${RULE_KINDS.join(" or ")}`);
}

function checkCategories(
  { parent, head, dependent }: ParsedRule,
  { categories, producedCategories }: RuleContext,
): void {
  if (parent.category === "") throw new InputError("expected a category before the arrow");
  if (categories.getMembers(parent.category)[0] !== parent.category) {
    throw new InputError(`${parent.category} is a class, and a parent must be one category`);
  }
  if (parent.category === ROOT && dependent) {
    throw new InputError(`a ${ROOT} rule must have one child`);
  }
  const children = [...head, ...dependent ?? []];
  const names = [
    ...children.map((term) => term.category),
    ...[...children, parent].filter(hasNamedSlash).map((term) => term.slash!),
  ];
  for (const name of names) {
    if (name === ROOT) throw new InputError(`${ROOT} cannot be a child`);
    if (name.includes("*")) continue;
    if (categories.getMembers(name).some((member) => producedCategories.has(member))) continue;
    const known = [...producedCategories, ...categories.classNames].filter((n) => n !== name);
    const detail = "no rule, terminal or lexicon row produces it";
    throw createUnknownNameError("category", name, known, detail);
  }
  if (head.some((term) => term.category.includes("*"))) {
    throw new InputError("* denotes the head's category, so the head cannot be *");
  }
}

function compileVariants(
  rule: Rule,
  { parent, head, dependent = [] }: ParsedRule,
  { features, categories }: RuleContext,
): RuleVariant[] {
  const compilePatterns = (terms: Term[]): ChildPattern[] =>
    terms.flatMap(({ category, marks, slash }) => {
      const tests = features.compileTests(marks), sharedMasks = features.compileSharedMasks(marks);
      return categories.getMembers(category)
        .map((member) => ({ category: member, tests, sharedMasks, slash }));
    });
  const dependents = compilePatterns(dependent);
  const groupDependents = (headCategory: string): Map<string, ChildPattern[]> =>
    groupBy(
      dependents.map((pattern) => ({
        ...pattern,
        category: substituteHeadCategory(pattern.category, headCategory),
      })),
      (pattern) => pattern.category,
    );
  // Without a `*`, all variants share one map.
  const sharedDependents = dependents.some(({ category }) => category.includes("*"))
    ? undefined
    : groupDependents("");
  return compilePatterns(head).map((pattern) => ({
    rule,
    parent: substituteHeadCategory(parent.category, pattern.category),
    head: pattern,
    dependents: sharedDependents ?? groupDependents(pattern.category),
  }));
}

/** A rule names one relation for its dependent, and one for a gap that it opens. */
function parseRelations(
  cell: string,
  expectedCount: number,
  names: string[],
): Pick<Rule, "relations" | "strandedRelations"> {
  const parts = cell === "" ? [] : cell.toLowerCase().split(">");
  if (parts.length !== expectedCount) {
    throw new InputError(
      [
        "a unary rule has a relation only when it opens a gap",
        "expected one relation, such as nsubj or obj|iobj",
        "a rule that strands a word names the gap's relation, then the word's, as in obl>case",
      ][expectedCount],
    );
  }
  const [relations = [], strandedRelations = []] = parts.map((part) =>
    part.split("|").map((alternative) => {
      const name = alternative.trim();
      checkRelation(name);
      return names.includes(name) ? names.indexOf(name) : names.push(name) - 1;
    })
  );
  return { relations, strandedRelations };
}
