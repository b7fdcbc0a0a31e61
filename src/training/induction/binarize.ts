/** Converts a dependency tree to the binary, head-marked steps that derive it. */
import { type Sentence, stripRelationSubtype, type Word } from "../../syntax/sentence.ts";
import { getParentCategory, getProjectedCategory } from "./categories.ts";

/** One binary step: a phrase takes an adjacent phrase as its dependent. */
export interface Attachment {
  parentCategory: string;
  headCategory: string;
  dependentCategory: string;
  relation: string;
  isHeadFirst: boolean;
  head: Word;
  dependent: Word;
  /** The words of the two children, in sentence order. */
  leftWords: Word[];
  rightWords: Word[];
}

interface Phrase {
  category: string;
  /** Word indices, with `end` exclusive. */
  start: number;
  end: number;
}

/** Of a head's next dependents on the left and the right, the one in the earlier row joins first. */
const ATTACHMENT_ORDER = [
  "goeswith fixed flat compound clf",
  "amod nummod",
  "det",
  "nmod acl appos",
  "case",
  "obj iobj xcomp expl",
  "obl advmod ccomp",
  "cop aux",
  "nsubj csubj",
  "advcl dislocated vocative discourse orphan reparandum dep",
  "mark",
  "conj list parataxis",
  "cc",
  "punct",
].flatMap((row, rank) => row.split(" ").map((relation) => [relation, rank] as const));
const RELATION_RANKS = new Map(ATTACHMENT_ORDER);

/**
 * Binarizes a sentence's tree from the head outwards.
 *
 * @param sentence A sentence whose heads form one tree.
 * @returns The steps, children first, and the category of the whole sentence.
 */
export function binarize({ words }: Sentence): { attachments: Attachment[]; rootCategory: string } {
  const heads = projectivize(words), attachments: Attachment[] = [];
  const getRank = (word?: Word): number =>
    word ? RELATION_RANKS.get(stripRelationSubtype(word.deprel)) ?? 0 : Infinity;

  function buildPhrase(head: Word): Phrase {
    const dependents = words.filter(({ id }) => heads[id] === head.id);
    const left = dependents.filter(({ id }) => id < head.id);
    const right = dependents.filter(({ id }) => id > head.id).reverse();
    let phrase = { category: getProjectedCategory(head.upos), start: head.id - 1, end: head.id };
    while (left.length + right.length > 0) {
      const isHeadFirst = getRank(right.at(-1)) <= getRank(left.at(-1));
      const dependent = (isHeadFirst ? right : left).pop()!, child = buildPhrase(dependent);
      const [first, second] = isHeadFirst ? [phrase, child] : [child, phrase];
      const parentCategory = getParentCategory(
        phrase.category,
        stripRelationSubtype(dependent.deprel),
        stripRelationSubtype(head.deprel) === "conj",
      );
      attachments.push({
        parentCategory,
        headCategory: phrase.category,
        dependentCategory: child.category,
        relation: dependent.deprel,
        isHeadFirst,
        head,
        dependent,
        leftWords: words.slice(first.start, first.end),
        rightWords: words.slice(second.start, second.end),
      });
      phrase = { category: parentCategory, start: first.start, end: second.end };
    }
    return phrase;
  }

  const root = buildPhrase(words.find(({ head }) => head === 0)!);
  return { attachments, rootCategory: root.category };
}

/** Returns heads by word id, with each non-projective arc lifted until no arcs cross. */
function projectivize(words: readonly Word[]): number[] {
  const heads = [0, ...words.map(({ head }) => head)];
  const dominates = (ancestor: number, id: number): boolean =>
    id === ancestor || (id > 0 && dominates(ancestor, heads[id]));
  const isNonProjective = ({ id }: Word): boolean =>
    words.slice(Math.min(id, heads[id]), Math.max(id, heads[id]) - 1)
      .some((between) => !dominates(heads[id], between.id));
  for (let word; (word = words.find(isNonProjective));) heads[word.id] = heads[heads[word.id]];
  return heads;
}
