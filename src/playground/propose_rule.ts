/** Proposes a layer row that makes the parser attach a word to the head that the user expects. */
import type { ArcConstraint, NearMiss } from "../explain/near_misses.ts";
import type { WhyNot } from "../explain/why_not.ts";
import { ROOT } from "../grammar/categories.ts";
import { parseRule, type Term } from "../grammar/notation.ts";
import { COST_SCALE, parseCost } from "../grammar/sheets/sheets.ts";
import type { Parser, TaggedSentence } from "../parser/parser.ts";
import type { ParsedSentence } from "../syntax/analysis.ts";
import { InputError } from "../syntax/input_error.ts";
import type { Word } from "../syntax/sentence.ts";
import { listNodes } from "../syntax/tree.ts";
import { toWordKey } from "../syntax/word_key.ts";
import { type Cells, findRow } from "./edits.ts";

/** The largest weight that a sheet accepts. */
const MAX_WEIGHT = 1000;
const MAX_NEAR_MISSES = 2;
const MAX_WEIGHT_ATTEMPTS = 5;

/**
 * Finds a rule that is restricted to the words of an arc, and a weight at which the best parse has
 * that arc. If a parse with the arc exists, the rule is a copy of the one that makes the arc.
 * Otherwise it is a new rule that joins the phrases of a near miss.
 *
 * @param parser The parser with the current edits.
 * @param tagged The sentence.
 * @param report The result of `whyNot` for one arc.
 * @param id An unused rule id.
 * @returns The row's cells, verified by parsing with them, or `undefined` if no candidate works.
 */
export function proposeRule(
  parser: Parser,
  tagged: TaggedSentence,
  { expected, best, rival, nearest }: WhyNot,
  id: string,
): Cells | undefined {
  const [arc] = expected.arcs!;
  const nearMisses = (nearest[0]?.rules ?? []).filter(hasAdjacentPhrases).slice(0, MAX_NEAR_MISSES);
  const candidates = [
    ...rival ? [copyAttachingRule(parser, rival.reading, arc)] : [],
    ...nearMisses.map((miss) => createJoiningRule(parser, best.words, miss)),
  ];
  for (const candidate of candidates) {
    if (!candidate) continue;
    const weight = findSufficientWeight(parser, tagged, arc, { ...candidate, id }, rival?.behind);
    if (weight !== undefined) return { ...candidate, weight: `${weight}`, example: best.text };
  }
}

function hasAdjacentPhrases({ head: { derivation: head }, dependent }: NearMiss): boolean {
  return !dependent || dependent.derivation.end === head.start ||
    dependent.derivation.start === head.end;
}

/** Tries growing weights. Pruning can discard the rule's children, so `deficit` may not suffice. */
function findSufficientWeight(
  parser: Parser,
  tagged: TaggedSentence,
  arc: ArcConstraint,
  row: Cells,
  deficit = 1,
): number | undefined {
  let weight = Math.max(1, Math.floor(deficit - parseCost(row.weight) / COST_SCALE) + 1);
  try {
    for (let attempt = 0; attempt < MAX_WEIGHT_ATTEMPTS && weight <= MAX_WEIGHT; attempt++) {
      const layer = { rules: [{ ...row, weight: `${weight}` }] };
      const { words } = parser.with({ layer }).analyse(tagged);
      if (words[arc.dependent - 1].head === arc.head) return weight;
      weight = 2 * weight + 1;
    }
  } catch (error) {
    // The rule does not compile.
    if (!(error instanceof InputError)) throw error;
  }
}

/** Copies the rule that attaches the arc's dependent in `reading`, with tests for its words. */
function copyAttachingRule(
  parser: Parser,
  { words, derivation }: ParsedSentence,
  { dependent, head }: ArcConstraint,
): Cells | undefined {
  const step = head === 0
    ? derivation
    : listNodes(derivation).find((node) =>
      node.head !== dependent && node.children.some((child) => child.head === dependent)
    );
  const row = step && findRow(parser.setup.sheets, { sheet: "rules", id: step.rule });
  if (!row) return undefined;
  const { parent, head: headTerms, dependent: dependentTerms, headIsLeft } = parseRule(row.rule!);
  const children = [`${formatAlternatives(headTerms)}^${formatWordTest(words[step.head - 1])}`];
  if (dependentTerms) {
    children.push(formatAlternatives(dependentTerms) + formatWordTest(words[dependent - 1]));
  }
  const { group, kind, relation, weight, penn, antecedent } = row;
  const rule = `${formatTerm(parent)} -> ${(headIsLeft ? children : children.reverse()).join(" ")}`;
  const note = `A copy of ${row.id} for these words.`;
  return { group, kind, rule, relation, weight, penn, antecedent, note };
}

/** Creates a rule that joins the two phrases of a near miss, with no feature tests. */
function createJoiningRule(parser: Parser, words: readonly Word[], miss: NearMiss): Cells {
  const head = miss.head.derivation, dependent = miss.dependent?.derivation;
  const headChild = `${head.category}^${formatWordTest(words[head.head - 1])}`;
  if (!dependent) return { rule: `${ROOT} -> ${headChild}` };
  const children = [headChild, dependent.category + formatWordTest(words[dependent.head - 1])];
  if (dependent.start < head.start) children.reverse();
  const { relation = "" } = findRow(parser.setup.sheets, { sheet: "rules", id: miss.rule }) ?? {};
  return {
    rule: `${head.category} -> ${children.join(" ")}`,
    // The relations of gap rules are only valid with a slash.
    relation: /^$|^gap$|>/.test(relation) ? "dep" : relation,
    note: `Joins the phrases that ${miss.rule} could not.`,
  };
}

function formatAlternatives(terms: readonly Term[]): string {
  const text = terms.map(formatTerm).join("|");
  return terms.length > 1 ? `(${text})` : text;
}

function formatTerm({ category, marks, slash }: Term): string {
  const tests = marks.map(({ sign, names }) => sign + names.join("|").replaceAll('"|"', "|"));
  return category + (tests.length > 0 ? `[${tests.join(" ")}]` : "") + (slash ? `/${slash}` : "");
}

/** Returns no test for a word that the notation cannot quote. */
function formatWordTest({ text }: Word): string {
  const key = toWordKey(text);
  return /["|]|\p{L}[,;]|[-=]>|[→⟶]/u.test(key) ? "" : `["${key}"]`;
}
