/** Tiny random grammars and scores, as plain data and as equivalent sheets. */
import * as fc from "fast-check";
import { type Scoring, type SheetTexts, TINY_LABELS } from "./tiny_parser.ts";

/** Unary rules lead only rightward in this list, so they form no cycle. */
const CATEGORIES = ["A", "B", "C"];
export const AGR = ["one", "many"];
/** The category of every gap. */
export const GAP = "A";

/** A category in a rule. `mark` applies to the feature `f`, and `agrees` stands for `=agr`. */
export interface Term {
  category: string;
  mark: "" | "+" | "-" | "~";
  agrees: boolean;
  slash: "" | "?" | typeof GAP;
}

export interface TinyRule {
  parent: Term;
  head: Term;
  dependent?: Term;
  headIsLeft: boolean;
  /** The choices for the dependent or the opened gap. There are none in a rule that fills one. */
  relations: string[];
  kind: "plain" | "opens" | "fills";
  weight: number;
}

export interface TinySentence {
  words: string[];
  scoring: Required<Scoring>;
}

/** The features of each word. */
export const LEXICON: Record<string, string[]> = {
  bare: [],
  one: ["one"],
  many: ["many", "f"],
  both: ["one", "many"],
};

const category = fc.constantFrom(...CATEGORIES);
const mostlyConstant = <const T>(usual: T, ...others: T[]): fc.Arbitrary<T> =>
  fc.oneof({ weight: 3, arbitrary: fc.constant(usual) }, fc.constantFrom(...others));
const arbitraryTerm = (...marks: Term["mark"][]): fc.Arbitrary<Term> =>
  fc.record({
    category,
    mark: mostlyConstant<Term["mark"]>("", ...marks),
    agrees: fc.boolean(),
    slash: fc.constant(""),
  });

const binary: fc.Arbitrary<Required<TinyRule>> = fc.record({
  parent: arbitraryTerm("+", "-"),
  head: arbitraryTerm("+", "-", "~"),
  dependent: arbitraryTerm("+", "-", "~"),
  headIsLeft: fc.boolean(),
  relations: fc.subarray(["nsubj", "obj", "obl"], { minLength: 1, maxLength: 2 }),
  kind: fc.constant("plain"),
  weight: mostlyConstant(0, -1.25, -0.5, 0.75, 3),
});

const unary = binary.filter(({ parent, head }) => head.category < parent.category)
  .map((rule): TinyRule => ({ ...rule, dependent: undefined, relations: [] }));

const addSlash = (term: Term, slash: Term["slash"] = GAP): Term => ({ ...term, slash });

const opening = fc.tuple(binary, fc.boolean()).map(([rule, strands]): TinyRule => ({
  ...rule,
  kind: "opens",
  parent: addSlash(rule.parent),
  dependent: strands ? rule.dependent : undefined,
  headIsLeft: true,
}));

const closing = fc.tuple(binary, fc.boolean()).map(([rule, fills]): TinyRule =>
  fills
    ? { ...rule, kind: "fills", head: addSlash(rule.head), relations: [] }
    : { ...rule, dependent: addSlash(rule.dependent) }
);

const passing = binary.map((rule): TinyRule => ({
  ...rule,
  dependent: addSlash(rule.dependent, "?"),
}));

const arbitraryArray = <T>(
  item: fc.Arbitrary<T>,
  minLength: number,
  maxLength: number,
): fc.Arbitrary<T[]> => fc.array(item, { minLength, maxLength });

export const plainRules: fc.Arbitrary<TinyRule[]> = fc.tuple(
  arbitraryArray(binary, 1, 5),
  arbitraryArray(unary, 0, 2),
)
  .map((parts) => parts.flat());

export const gapRules: fc.Arbitrary<TinyRule[]> = fc.tuple(
  arbitraryArray(binary, 0, 2),
  arbitraryArray(unary, 0, 1),
  arbitraryArray(opening, 1, 2),
  arbitraryArray(passing, 0, 1),
  arbitraryArray(closing, 1, 2),
).map((parts) => parts.flat());

const slash = fc.constantFrom<Term["slash"]>("", "?", GAP);

/** Rules with slashes anywhere. Some are invalid, and brute force does not model them all. */
export const wildRules: fc.Arbitrary<TinyRule[]> = fc.tuple(
  arbitraryArray(opening, 2, 3),
  arbitraryArray(closing, 1, 2),
  arbitraryArray(fc.tuple(fc.oneof(binary, closing, unary), slash, slash, slash), 1, 3),
).map(([opening, closing, others]) => [
  ...opening,
  ...closing,
  ...others.map(([rule, parent, head, dependent]): TinyRule => ({
    ...rule,
    parent: addSlash(rule.parent, parent),
    head: addSlash(rule.head, head),
    dependent: rule.dependent && addSlash(rule.dependent, dependent),
  })),
]);

/** The categories that can be a sentence. */
export const GOALS = ["B", "C"];

/** Scores are eighths, so that sums are exact. */
const arbitraryScores = (count: number): fc.Arbitrary<number[]> =>
  arbitraryArray(fc.noBias(fc.integer({ min: -24, max: 0 })).map((n) => n / 8), count, count);

/**
 * @param maxWordCount The maximum length of a sentence.
 * @param hasAllTags Whether each word has all three tags, instead of two.
 * @returns A generator of sentences with scores.
 */
export function arbitrarySentence(
  maxWordCount: number,
  hasAllTags = false,
): fc.Arbitrary<TinySentence> {
  const word = fc.record({
    text: fc.constantFrom(...Object.keys(LEXICON)),
    missingTag: hasAllTags ? fc.constant("") : category,
    tags: arbitraryScores(CATEGORIES.length),
    arcs: arbitraryScores(maxWordCount),
    dependent: arbitraryScores(TINY_LABELS.relations.length),
    head: arbitraryScores(TINY_LABELS.relations.length),
  });
  return fc.noBias(arbitraryArray(word, 1, maxWordCount)).map((words) => ({
    words: words.map(({ text }) => text),
    scoring: {
      tag: (w, tag) =>
        tag === words[w].missingTag ? undefined : words[w].tags[CATEGORIES.indexOf(tag)],
      arc: (dependent, head) => words[dependent].arcs[head],
      relation: (w, role, relation) => words[w][role][TINY_LABELS.relations.indexOf(relation)],
    },
    [fc.toStringMethod]: () => JSON.stringify(words),
  }));
}

function formatTerm({ category, mark, agrees, slash }: Term): string {
  const marks = [mark && `${mark}f`, agrees && "=agr"].filter(Boolean).join(" ");
  return category + (slash && `/${slash}`) + (marks && `[${marks}]`);
}

/**
 * @param rules A random grammar.
 * @returns Its sheets, with the rule ids r0, r1 and so on.
 */
export function toSheetTexts(rules: TinyRule[]): SheetTexts {
  const rows = rules.map(({ parent, head, dependent, headIsLeft, relations, kind, weight }, i) => {
    const children = [`${formatTerm(head)}^`, ...dependent ? [formatTerm(dependent)] : []];
    const rule = `${formatTerm(parent)} -> ${
      (headIsLeft ? children : children.reverse()).join(" ")
    }`;
    const strandedRelation = kind === "opens" && dependent ? ">case" : "";
    return `r${i};${rule};${
      kind === "fills" ? "gap" : relations.join("|") + strandedRelation
    };${weight}`;
  });
  const entries = Object.entries(LEXICON).map(([word, names]) =>
    `${word};[${names.map((name) => `+${name}`).join(" ")}]`
  );
  return {
    rules: ["id;rule;relation;weight", ...rows, `root;ROOT -> (${GOALS.join("|")})^`].join("\n"),
    lexicon: ["words;entry", ...entries].join("\n"),
    features: ["feature;attribute", ...AGR.map((value) => `${value};agr`)].join("\n"),
  };
}
