/**
 * Scores the gaps of slash derivations. A gap is a link from its *host*, the word that lacks a noun
 * phrase, to its *filler*. In a relative clause the filler is the noun that the clause modifies,
 * which is the edge that enhanced dependencies add.
 */
import type { ParsedSentence } from "../../syntax/analysis.ts";
import { InputError } from "../../syntax/input_error.ts";
import { validateArgument } from "../../syntax/options.ts";
import { type Sentence, stripRelationSubtype, type Word } from "../../syntax/sentence.ts";
import { toPercent } from "../metrics/count.ts";
import { ANY_RUN_TYPE, type AnyRun, getRunProvenance } from "../runs/saved_run.ts";
import { ROWS_TYPE } from "./grouping.ts";
import { recordProvenance } from "./row_provenance.ts";

/** "the coat that I bought", "the coat I bought" or "what I bought", and "What did you buy?" */
export const GAP_KINDS = ["relative with a pronoun", "relative with none", "fronted"] as const;
/** `unmarked` is a predicted gap of a kind that the treebank does not annotate. */
export type GapKind = typeof GAP_KINDS[number] | "unmarked";

/** A gap, by the ids of its two words. */
export interface GapLink {
  kind: GapKind;
  host: number;
  filler: number;
  /** The relation of the missing phrase to the host, such as `obj`. */
  relation: string;
  /** For a predicted gap, the rule that closed it. */
  rule?: string;
}

/** A gold or a predicted gap. */
export interface GapRow extends GapLink {
  /** The index of the sentence in `run.sentences`. */
  index: number;
  treebank: string;
  sentence: string;
  source: "gold" | "predicted";
  /** Whether the other source links the same two words. */
  matched: boolean;
  /** Whether the other source has a gap at the same host, with any filler. */
  sameHost: boolean;
}

/** Counts, and rates in percent. A rate is undefined if its denominator is zero. */
export interface GapScore {
  gold: number;
  predicted: number;
  precision: number | undefined;
  recall: number | undefined;
}

/** An edge of the DEPS column. */
interface EnhancedEdge {
  head: number;
  relation: string;
}

const OBJECT_RELATIONS = ["obj", "iobj"];
const OBLIQUE_RELATIONS = ["obl", "nmod"];
const NOMINAL_TAGS = ["NOUN", "PROPN", "PRON"];

/**
 * Lists the gold and the predicted gaps of a run.
 *
 * @param run A run, or a saved one.
 * @returns The gaps in those treebanks that have enhanced dependencies.
 * @throws {InputError} If no treebank has them.
 */
export function findGaps(run: AnyRun): GapRow[] {
  validateArgument("findGaps", "run", run, ANY_RUN_TYPE);
  const enhancedTreebanks = run.dataset.treebanks.filter(({ sentences }) =>
    sentences.some(({ words }) => words.some((word) => word.deps !== "_"))
  );
  if (enhancedTreebanks.length === 0) {
    throw new InputError(`${run.dataset.name} has no enhanced dependencies: use EWT or GUM`);
  }
  const hasBareRelativeEdges = new Map(
    enhancedTreebanks.map(({ name, sentences }) => [name, annotatesBareRelatives(sentences)]),
  );
  const rows = run.sentences.flatMap(({ treebank, id, gold, parsed }, index) => {
    if (!hasBareRelativeEdges.has(treebank)) return [];
    const isAnnotated = ({ kind }: GapLink): boolean =>
      kind !== "relative with none" || hasBareRelativeEdges.get(treebank)!;
    const goldGaps = findGoldGaps(gold).filter(isAnnotated);
    const predictedGaps = findPredictedGaps(parsed)
      .map((gap): GapLink => isAnnotated(gap) ? gap : { ...gap, kind: "unmarked" });
    const toRows = (gaps: GapLink[], otherGaps: GapLink[], source: GapRow["source"]): GapRow[] =>
      gaps.map((gap) => {
        const atHost = otherGaps.filter(({ host }) => host === gap.host);
        const matched = atHost.some(({ filler }) => filler === gap.filler);
        const sameHost = atHost.length > 0;
        return { index, treebank, sentence: id, source, ...gap, matched, sameHost };
      });
    return [
      ...toRows(goldGaps, predictedGaps, "gold"),
      ...toRows(predictedGaps, goldGaps, "predicted"),
    ];
  });
  return recordProvenance(rows, getRunProvenance(run));
}

/**
 * Scores gaps by their two words. Relations are not compared, and `unmarked` gaps do not count.
 *
 * @param rows Rows from `findGaps`, or any selection of them.
 * @returns Their counts, precision and recall.
 */
export function scoreGaps(rows: readonly GapRow[]): GapScore {
  validateArgument("scoreGaps", "rows", rows, ROWS_TYPE);
  const [gold, predicted] = ["gold", "predicted"].map((source) =>
    rows.filter((row) => row.source === source && row.kind !== "unmarked")
  );
  const getMatchRate = (gaps: GapRow[]): number | undefined =>
    gaps.length > 0 ? toPercent(gaps.filter((row) => row.matched).length, gaps.length) : undefined;
  return {
    gold: gold.length,
    predicted: predicted.length,
    precision: getMatchRate(predicted),
    recall: getMatchRate(gold),
  };
}

/**
 * Finds extracted noun phrases: objects, objects of stranded prepositions, and subjects of embedded
 * clauses. "The hens that lay" and "the town where I live" need no gap.
 *
 * @param sentence A gold sentence with enhanced dependencies.
 * @returns Its gaps.
 */
export function findGoldGaps({ words }: Sentence): GapLink[] {
  const overtGaps = words.filter((word) => word.head > word.id && isExtracted(words, word))
    .map((word): GapLink => {
      const antecedent = parseEnhancedEdges(word).find(({ relation }) => relation === "ref")?.head;
      const kind = antecedent ? "relative with a pronoun" : "fronted";
      return { kind, host: word.head, filler: antecedent ?? word.id, relation: word.deprel };
    });
  const bareGaps = findBareRelatives(words).flatMap(({ clause, edges }): GapLink | [] => {
    const edge = edges.find(({ head, relation }) => {
      const type = stripRelationSubtype(relation);
      if (type === "nsubj") {
        return !relation.endsWith("xsubj") && words[head - 1].deprel === "ccomp";
      }
      if (!OBLIQUE_RELATIONS.includes(type)) {
        return OBJECT_RELATIONS.includes(type) || type === "xcomp";
      }
      return words.some((word) => word.head === head && isStrandedPreposition(word));
    });
    if (!edge) return [];
    // An enhanced oblique has its preposition as a subtype, which a basic relation does not.
    const relation = edge.relation.replace(/^(obl|nmod):.*/, "$1");
    return { kind: "relative with none", host: edge.head, filler: clause.head, relation };
  });
  return [...overtGaps, ...bareGaps];
}

/** Converts a parse's gaps to the conventions of `findGoldGaps`. */
function findPredictedGaps({ words, gaps }: Pick<ParsedSentence, "words" | "gaps">): GapLink[] {
  return gaps.map(({ host, filler, relation, attached, closedBy: rule }): GapLink => {
    const clause = getPathToRoot(words, host).find((word) => word.head <= filler)!;
    if (!attached) {
      const kind = clause.deprel === "acl:relcl" ? "relative with none" : "unmarked";
      return { kind, host, filler, relation, rule };
    }
    return clause.deprel.endsWith(":relcl") && words[filler - 1].upos === "PRON"
      ? { kind: "relative with a pronoun", host, filler: clause.head, relation, rule }
      : { kind: "fronted", host, filler, relation, rule };
  });
}

/** Whether a word that precedes its head would follow it in a canonical clause. */
function isExtracted(words: Word[], word: Word): boolean {
  const relation = stripRelationSubtype(word.deprel), host = words[word.head - 1];
  if (relation === "nsubj") {
    return host.deprel === "ccomp" && word.id < host.head && host.head < host.id;
  }
  if (relation === "xcomp") return NOMINAL_TAGS.includes(word.upos);
  if (OBJECT_RELATIONS.includes(relation)) return true;
  return OBLIQUE_RELATIONS.includes(relation) &&
    words.some((other) => other.head === word.id && other.deprel === "case" && other.id > host.id);
}

/** UD promotes a stranded preposition with no overt object to that object's relation. */
function isStrandedPreposition({ upos, deprel }: Word): boolean {
  return upos === "ADP" && OBLIQUE_RELATIONS.includes(stripRelationSubtype(deprel));
}

/** Relative clauses with no relative pronoun, each with the edges from inside it to its noun. */
function findBareRelatives(words: Word[]): { clause: Word; edges: EnhancedEdge[] }[] {
  return words.filter((word) => word.deprel === "acl:relcl" && word.head > 0).flatMap((clause) => {
    const isInClause = (id: number): boolean => getPathToRoot(words, id).includes(clause);
    const hasPronoun = words.some((word) =>
      parseEnhancedEdges(word).some(({ relation }) => relation === "ref") && isInClause(word.id)
    );
    const edges = parseEnhancedEdges(words[clause.head - 1]).filter(({ head }) => isInClause(head));
    return hasPronoun ? [] : { clause, edges };
  });
}

/** Whether at least half of such clauses have an enhanced edge. EWT's do, and GUM's do not. */
function annotatesBareRelatives(sentences: Sentence[]): boolean {
  const clauses = sentences.flatMap(({ words }) => findBareRelatives(words));
  return 2 * clauses.filter(({ edges }) => edges.length > 0).length >= clauses.length;
}

/** A word's enhanced edges, except those from empty nodes. */
function parseEnhancedEdges({ deps }: Word): EnhancedEdge[] {
  return deps.split("|").flatMap((edge) => {
    const [, head, relation] = edge.match(/^(\d+):(.+)$/) ?? [];
    return relation ? { head: Number(head), relation } : [];
  });
}

/** A word and its ancestors, from the word upward. It stops at a cycle. */
function getPathToRoot(words: Word[], id: number): Word[] {
  const path: Word[] = [];
  for (let word = words[id - 1]; word && !path.includes(word); word = words[word.head - 1]) {
    path.push(word);
  }
  return path;
}
