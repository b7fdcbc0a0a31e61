/** The phrase categories of an induced grammar, in terms of Universal Dependencies alone. */
import type { Row } from "../../grammar/sheets/sheets.ts";

/** The category of a word, by its UPOS tag. */
export const WORD_CATEGORIES: Readonly<Record<string, string>> = {
  NOUN: "N",
  PROPN: "Name",
  PRON: "Pron",
  SYM: "Sym",
  X: "Other",
  VERB: "V",
  ADJ: "Adj",
  ADV: "Adv",
  NUM: "Num",
  INTJ: "Intj",
  ADP: "P",
  AUX: "Aux",
  CCONJ: "Coord",
  SCONJ: "Comp",
  DET: "Det",
  PART: "Part",
  PUNCT: "Punct",
};

/** The phrase that each content word projects to. A function word keeps its word category. */
const PROJECTIONS: Readonly<Record<string, readonly string[]>> = {
  NP: ["N", "Name", "Pron", "Sym", "Other"],
  VP: ["V"],
  ADJP: ["Adj"],
  ADVP: ["Adv"],
  QP: ["Num"],
  INTJ: ["Intj"],
};

const CONJUNCT_PREFIX = "Conj-";
const CLAUSES = ["VP", "S", "SBAR"];
const PHRASE_NOTES: Readonly<Record<string, string>> = {
  NP: "A noun phrase.",
  VP: "A verb phrase, or a predicate with its copula.",
  ADJP: "An adjective phrase.",
  ADVP: "An adverb phrase.",
  QP: "A number phrase.",
  INTJ: "An interjection.",
  PP: "A phrase with its adposition.",
  S: "A clause with its subject.",
  SBAR: "A clause with its subordinator.",
};

/** Returns the category of a one-word phrase with the tag `upos`. */
export function getProjectedCategory(upos: string): string {
  const category = WORD_CATEGORIES[upos];
  return Object.keys(PROJECTIONS).find((phrase) => PROJECTIONS[phrase].includes(category)) ??
    category;
}

/**
 * Returns the category of a phrase after it takes a dependent.
 *
 * @param head The category of the phrase before the attachment.
 * @param relation The dependent's universal relation.
 * @param isConjunct Whether the phrase is itself attached as `conj`.
 */
export function getParentCategory(head: string, relation: string, isConjunct: boolean): string {
  if (head.startsWith(CONJUNCT_PREFIX)) return head;
  switch (relation) {
    case "cc":
      return isConjunct && head in PHRASE_NOTES ? CONJUNCT_PREFIX + head : head;
    case "mark":
      return "SBAR";
    case "case":
      return CLAUSES.includes(head) ? "SBAR" : "PP";
    case "nsubj":
    case "csubj":
      return head === "SBAR" ? head : "S";
    case "cop":
    case "aux":
      return CLAUSES.includes(head) ? head : "VP";
    default:
      return head;
  }
}

/** Builds the categories sheet for the categories that the rules use. */
export function buildCategoryRows(categories: readonly string[]): Row<"categories">[] {
  return categories.flatMap((category): Row<"categories">[] => {
    if (category.startsWith(CONJUNCT_PREFIX)) {
      return [{ category, penn: "", note: "A conjunct with its coordinator." }];
    }
    if (category === WORD_CATEGORIES.PUNCT) {
      return [{ category, penn: "floats", note: "A punctuation mark." }];
    }
    return category in PHRASE_NOTES
      ? [{ category, penn: category, note: PHRASE_NOTES[category] }]
      : [];
  });
}
