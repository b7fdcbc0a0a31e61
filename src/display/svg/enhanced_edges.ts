import type { Word } from "../../syntax/sentence.ts";

/** A dependency between two words, given by their ids. A `head` of 0 is the root. */
export interface Edge {
  dependent: number;
  head: number;
  relation: string;
}

/**
 * Lists the edges of the DEPS column that differ from the basic tree. Edges from empty nodes, such
 * as `8.1`, are left out.
 *
 * @param words The words of a sentence.
 * @returns The edges, ordered by dependent.
 */
export function listEnhancedEdges(words: readonly Word[]): Edge[] {
  return words.flatMap(({ id, head, deprel, deps }) =>
    deps.split("|").flatMap((item) => {
      const match = /^(\d+):(.+)/.exec(item);
      if (!match || item === `${head}:${deprel}` || Number(match[1]) > words.length) return [];
      return { dependent: id, head: Number(match[1]), relation: match[2] };
    })
  );
}
