import { matchesRelation } from "../chart/sentence_scorer.ts";
import type { Grammar } from "../grammar/grammar.ts";
import type { Constraints, ParsedSentence } from "../syntax/analysis.ts";
import type { Span } from "../syntax/span.ts";
import { listNodes, type Tree } from "../syntax/tree.ts";

type LabelledSpan = Span & { label: string };

/**
 * Finds the constraints that an analysis violates. A bracket may match a phrase of the Penn tree or
 * of the derivation. Punctuation at its ends is ignored, since the two attach it differently.
 * @param grammar The grammar of the analysis.
 * @param sentence The analysis.
 * @param constraints Validated constraints.
 * @returns The violated tags, arcs and brackets.
 */
export function findViolatedConstraints(
  grammar: Grammar,
  sentence: ParsedSentence,
  { tags = [], arcs = [], brackets = [] }: Constraints,
): Required<Constraints> {
  const { words } = sentence;
  const getTrimmedKey = ({ start, end }: Span): string => {
    const content = words.slice(start, end).filter((word) => word.upos !== "PUNCT");
    return content.length > 0 ? `${content[0].id - 1} ${content.at(-1)!.id}` : `${start} ${end}`;
  };
  const phrases = brackets.length > 0 ? listPhrases(grammar, sentence) : [];
  return {
    tags: tags.filter(({ word, tag }) =>
      ![words[word - 1].xpos, words[word - 1].upos].includes(tag)
    ),
    arcs: arcs.filter(({ dependent, head, relation }) => {
      const word = words[dependent - 1];
      return word.head !== head || (!!relation && !matchesRelation(word.deprel, relation));
    }),
    brackets: brackets.filter((bracket) => {
      const key = getTrimmedKey(bracket);
      return !phrases.some((phrase) =>
        (!bracket.label || phrase.label === bracket.label) && getTrimmedKey(phrase) === key
      );
    }),
  };
}

/**
 * @param tree A Penn tree.
 * @returns The span and label of each node above the part-of-speech tags, in post-order.
 */
export function listTreeBrackets(tree: Tree): LabelledSpan[] {
  const brackets: LabelledSpan[] = [];
  const visitNode = ({ label, children, word }: Tree, start: number): number => {
    if (word !== undefined) return start + 1;
    const end = children.reduce((position, child) => visitNode(child, position), start);
    brackets.push({ start, end, label });
    return end;
  };
  visitNode(tree, 0);
  return brackets;
}

function listPhrases({ categories, features }: Grammar, sentence: ParsedSentence): LabelledSpan[] {
  const derivationPhrases = listNodes(sentence.derivation).flatMap((step) => {
    const { start, end, category } = step;
    const marks = step.features.map((name) => ({ sign: "+" as const, names: [name] }));
    const pennLabel = categories.getPennLabel(category, features.compileChange(marks).set) ??
      category;
    return [category, pennLabel].map((label) => ({ start, end, label }));
  });
  return [...derivationPhrases, ...listTreeBrackets(sentence.constituency)];
}
