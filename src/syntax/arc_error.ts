import { stripRelationSubtype, type Word } from "./sentence.ts";

/** What is wrong with an arc: its head, or else its relation, or nothing (the empty string). */
export type ArcError = "head" | "relation" | "";

/**
 * Compares a word's arc with the gold arc as UAS and LAS do: a relation's subtype does not count.
 *
 * @param predicted The predicted word.
 * @param gold The gold word.
 * @returns The part of the arc that differs, or `""` if the arc is correct.
 */
export function classifyArcError(
  predicted: Pick<Word, "head" | "deprel">,
  gold: Pick<Word, "head" | "deprel">,
): ArcError {
  if (predicted.head !== gold.head) return "head";
  const isSameRelation =
    stripRelationSubtype(predicted.deprel) === stripRelationSubtype(gold.deprel);
  return isSameRelation ? "" : "relation";
}
