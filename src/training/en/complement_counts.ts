/** Counts the complements that English verbs, adjectives and nouns take in UD trees. */
import type { Word } from "../../syntax/sentence.ts";

/** Occurrence counts by pattern name. `total` counts every occurrence that was classified. */
export type PatternCounts = Record<string, number>;

/** Pattern counts by `UPOS lemma`. */
export type ComplementCounts = Map<string, PatternCounts>;

/** A word with links to its head and its dependents. */
interface TreeNode {
  word: Word;
  head?: TreeNode;
  dependents: TreeNode[];
}

/** For each pattern, whether one occurrence shows it. */
type Observation = Record<string, boolean>;

const OBSERVERS: Record<string, (node: TreeNode) => Observation | undefined> = {
  VERB: observeVerb,
  ADJ: observeAdjective,
  NOUN: observeNoun,
};

/**
 * Adds the verbs, adjectives and nouns of one sentence to `counts`.
 *
 * @param words The sentence, with lemmas, tags, heads and relations.
 * @param counts The counts to update in place.
 */
export function countComplements(words: readonly Word[], counts: ComplementCounts): void {
  const nodes = words.map((word): TreeNode => ({ word, dependents: [] }));
  for (const node of nodes) {
    node.head = nodes[node.word.head - 1];
    node.head?.dependents.push(node);
  }
  for (const node of nodes) {
    const { upos, lemma } = node.word;
    const observation = /^[a-z]{2,}$/.test(lemma) ? OBSERVERS[upos]?.(node) : undefined;
    if (!observation) continue;
    const key = `${upos} ${lemma}`, patternCounts = counts.get(key) ?? { total: 0 };
    counts.set(key, patternCounts);
    patternCounts.total++;
    for (const [pattern, isShown] of Object.entries(observation)) {
      if (isShown) patternCounts[pattern] = (patternCounts[pattern] ?? 0) + 1;
    }
  }
}

function findDependent(node: TreeNode | undefined, relation: RegExp): TreeNode | undefined {
  return node?.dependents.find(({ word }) => relation.test(word.deprel));
}

function hasDependent(node: TreeNode | undefined, relation: RegExp): boolean {
  return findDependent(node, relation) !== undefined;
}

/** Whether `node` has a preposition or a subordinator whose lemma matches `lemma`. */
function hasMarker(node: TreeNode | undefined, lemma: RegExp): boolean {
  return node?.dependents.some(({ word }) =>
    /^(mark|case)$/.test(word.deprel) && lemma.test(word.lemma)
  ) ?? false;
}

/** Whether the phrase that `node` heads starts with a wh-word. */
function startsWithWhWord({ word, dependents: [first] }: TreeNode): boolean {
  return word.xpos.startsWith("W") || (first?.word.id < word.id && startsWithWhWord(first));
}

/** Whether an object of the verb could be a gap, or be shared with a conjunct. */
function mayHaveCovertObject(node: TreeNode): boolean {
  const { word: { deprel }, head } = node;
  if (/^(acl|parataxis|conj)|:relcl/.test(deprel) || hasMarker(node, /^(as|than)$/)) return true;
  if (node.dependents.some(({ word }) => word.deprel === "conj" && word.id <= node.word.id + 3)) {
    return true;
  }
  if (head?.word.upos === "ADJ" && hasMarker(node, /^to$/)) return true;
  return /^[xc]comp/.test(deprel) && head !== undefined && mayHaveCovertObject(head);
}

function observeVerb(node: TreeNode): Observation | undefined {
  const { id, xpos, deprel } = node.word;
  if (!xpos.startsWith("VB") || /^(amod|compound|case|mark|fixed|flat|reparandum)/.test(deprel)) {
    return undefined;
  }
  const isPassive = xpos === "VBN" && (deprel === "acl" || hasDependent(node, /:(pass|agent)$/));
  const hasObject = hasDependent(node, /^i?obj/);
  // The voice of a participle with no auxiliary is unknown.
  if (xpos === "VBN" && !isPassive && !hasObject && !hasDependent(node, /^aux/)) return undefined;
  // A passive with a stranded preposition is no evidence of a direct object.
  if (isPassive && findDependent(node, /^obl$/)?.word.upos === "ADP") return undefined;
  const clause = findDependent(node, /^(ccomp|csubj:pass)/), xcomp = findDependent(node, /^xcomp/);
  const isObjectless = !isPassive && !hasObject && !clause && !xcomp;
  if (isObjectless && mayHaveCovertObject(node)) return undefined;

  const following = node.dependents.filter(({ word }) => word.id > id);
  const hasOblique = hasDependent(node, /^(obl|compound:prt)/) ||
    node.dependents.some(({ word }) => word.xpos === "WRB") ||
    following.some(({ word }) => /^adv/.test(word.deprel));
  const isQuestion = clause !== undefined &&
    (startsWithWhWord(clause) || hasMarker(clause, /^(whether|if)$/));
  const hasInfinitive = hasMarker(xcomp, /^to$/), isTransitive = hasObject || isPassive;
  const xcompTag = hasInfinitive ? "" : xcomp?.word.xpos ?? "";
  return {
    "object": isTransitive,
    "passive": isPassive,
    "object alone": hasObject && !hasOblique && !xcomp && !clause,
    "two objects": hasDependent(node, /^iobj/),
    "no object": isObjectless && !hasDependent(node, /^compound:prt/),
    "no complement": isObjectless && !hasOblique,
    "that-clause": hasMarker(clause, /^that$/),
    "bare clause": clause !== undefined && !isQuestion && !hasDependent(clause, /^mark/),
    "question": isQuestion,
    "infinitive": hasInfinitive && !isTransitive,
    "object and infinitive": hasInfinitive && hasObject,
    "passive and infinitive": hasInfinitive && isPassive,
    "participle": /^VB[GN]/.test(xcompTag) && !hasObject,
    "adjective": xcompTag.startsWith("JJ"),
    "noun": xcompTag.startsWith("NN"),
  };
}

/** Only predicative adjectives are counted, since attributive ones take no complement. */
function observeAdjective(node: TreeNode): Observation | undefined {
  if (node.word.deprel !== "xcomp" && !hasDependent(node, /^cop/)) return undefined;
  return {
    "no complement": !hasDependent(node, /^(obl|obj|[xc]comp|advcl|csubj)/),
    "infinitive": hasMarker(findDependent(node, /^xcomp/), /^to$/),
    "clause": hasDependent(node, /^ccomp/),
    "subject clause": hasDependent(node, /^csubj/),
  };
}

/** Only singular nouns that are subjects, objects or objects of prepositions are counted. */
function observeNoun(node: TreeNode): Observation | undefined {
  const { xpos, deprel } = node.word;
  if (xpos !== "NN" || !/^(nsubj(:pass)?|i?obj|obl|nmod)$/.test(deprel)) return undefined;
  if (hasDependent(node, /^(conj|flat|nummod|appos)/)) return undefined;
  return { "no determiner": !hasDependent(node, /^(det|nmod:poss)/) };
}
