/** Gives runs, datasets, documents and plain sentences one shape for searching. */
import { InputError } from "../syntax/input_error.ts";
import { getCommentValue, type Sentence } from "../syntax/sentence.ts";
import type { Query } from "./compile_query.ts";
import type { QueryTarget } from "./word_features.ts";

/** One sentence with its gold analysis, a parser's analysis, or both. */
export interface CorpusEntry {
  treebank: string;
  /** Its `sent_id`, or else its number in the treebank. */
  id: string;
  gold?: Sentence;
  parsed?: Sentence;
}

/** What can be searched: a run, a dataset, a parsed document, or an array of sentences. */
export type Corpus =
  | { sentences: readonly (CorpusEntry | Sentence)[] }
  | { treebanks: readonly { name: string; sentences: readonly Sentence[] }[] }
  | readonly Sentence[];

/** The analyses that a request can describe, when a sentence has both. */
export const TREE_NAMES = ["gold", "predicted"] as const;
export type TreeName = typeof TREE_NAMES[number];

/**
 * Lists the sentences of a corpus.
 *
 * @param corpus A run, a dataset, a document, or an array of sentences.
 * @returns One entry per sentence, in order.
 * @throws {InputError} If `corpus` is none of these.
 */
export function listCorpusEntries(corpus: Corpus): CorpusEntry[] {
  const { sentences, treebanks } = Array.isArray(corpus) ? { sentences: corpus } : Object(corpus);
  if (Array.isArray(sentences)) return toEntries(sentences, "");
  if (Array.isArray(treebanks)) {
    return treebanks.flatMap((treebank) => toEntries(treebank.sentences, treebank.name));
  }
  throw createCorpusError();
}

/**
 * Lists the analyses that a query matches against.
 *
 * @param entries The sentences of a corpus.
 * @param query The compiled request.
 * @param tree The analysis that the request describes. The default is gold, where there is one.
 * @returns One target per entry.
 * @throws {InputError} If the request or `tree` needs an analysis that an entry lacks.
 */
export function createTargets(
  entries: readonly CorpusEntry[],
  { features }: Query,
  tree?: TreeName,
): QueryTarget[] {
  const getReason = (name: TreeName): string | undefined => {
    if (tree === name) return `searching the ${name} tree`;
    if (features.has("wrong")) return "the feature wrong";
    return name === "predicted" && usesRuleFeature(features) ? "the feature rule" : undefined;
  };
  const [goldReason, predictedReason] = TREE_NAMES.map(getReason);
  return entries.map(({ id, gold, parsed }) => {
    if (goldReason && !gold) {
      throw new InputError(`${goldReason} needs gold trees, but sentence ${id} is parser output`);
    }
    if (predictedReason && !parsed) {
      throw new InputError(
        `${predictedReason} needs a parse of sentence ${id}: pass the run that parseDataset returns`,
      );
    }
    return { sentence: (tree === "predicted" ? parsed : gold ?? parsed)!, gold, predicted: parsed };
  });
}

/**
 * Tells whether a request can be matched only after parsing.
 *
 * @param query The compiled request.
 * @returns Whether it tests `rule` or `wrong`.
 */
export function needsPrediction({ features }: Query): boolean {
  return features.has("wrong") || usesRuleFeature(features);
}

/**
 * Tells parser output from gold data.
 *
 * @param sentence A parsed sentence, or one read from CoNLL-U.
 * @returns Whether this parser produced it: it has a parse status or names a rule.
 */
export function isParserOutput(sentence: Sentence): boolean {
  return "parse" in sentence || sentence.words.some(({ rule }) => rule) ||
    /^(?:full|relaxed|fragments)$/.test(getCommentValue(sentence, "parse") ?? "");
}

function usesRuleFeature(features: Query["features"]): boolean {
  return features.has("rule") || features.has("Rule");
}

function toEntries(items: readonly (CorpusEntry | Sentence)[], treebank: string): CorpusEntry[] {
  return items.map((item, index) => {
    if (typeof item !== "object" || !item) throw createCorpusError();
    if ("gold" in item || "parsed" in item) return item;
    if (!("words" in item)) throw createCorpusError();
    const id = getCommentValue(item, "sent_id") ?? String(index + 1);
    return isParserOutput(item) ? { treebank, id, parsed: item } : { treebank, id, gold: item };
  });
}

function createCorpusError(): InputError {
  return new InputError("`corpus` must be a run, a dataset, a document or an array of sentences");
}
