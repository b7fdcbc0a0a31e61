/** A baseline that decodes the model's scores as a tree, with no grammar. */
import type { ModelLabels, ModelScores } from "../model/tagger.ts";
import { type Parser, PARSER_TYPE, type TaggedSentence } from "../parser/parser.ts";
import { InputError } from "../syntax/input_error.ts";
import { OptionTypes, validateArgument, validateOptions } from "../syntax/options.ts";
import type { Sentence, Word } from "../syntax/sentence.ts";
import { countWords } from "../treebanks/dataset.ts";
import { collectProvenance } from "./collect_provenance.ts";
import { argmax, findMaximumSpanningTree } from "./spanning_tree.ts";
import { stripAnnotation, type System, toParserInput } from "./systems.ts";

/** The value of `--baseline` that selects this system. */
export const NO_GRAMMAR_ID = "no_grammar";
const BATCH_SIZE = 2000;

/**
 * Wraps a parser's model as a system that shows what the grammar adds or costs. Heads form the
 * highest-scoring tree with one root, projective or not. Tags and relations are the model's best.
 * @param parser A parser whose model scores attachments.
 * @param options The system's name. The default is `Model, no grammar`.
 * @returns The system, which is given the gold words.
 */
export function noGrammarSystem(parser: Parser, options: { name?: string } = {}): System {
  validateArgument("noGrammarSystem", "parser", parser, PARSER_TYPE);
  validateOptions("noGrammarSystem", options, { name: OptionTypes.string });
  const { name = "Model, no grammar" } = options, { labels } = parser.engine;
  if (labels.relations.length === 0) {
    throw new InputError(
      `${parser.label} has no model that scores attachments, so there is no tree to decode`,
    );
  }
  return {
    name,
    getProvenance(treebanks) {
      const provenance = collectProvenance(parser, treebanks);
      return { ...provenance, system: name, hashes: { ...provenance.hashes, sheets: undefined } };
    },
    async analyse(treebanks, onWords) {
      const analyses = treebanks.map((): Sentence[] => []);
      for (const [index, { sentences }] of treebanks.entries()) {
        for (let start = 0; start < sentences.length; start += BATCH_SIZE) {
          const batch = sentences.slice(start, start + BATCH_SIZE);
          for (const tagged of await parser.tag(batch.map((gold) => toParserInput(gold, parser)))) {
            analyses[index].push(decodeSentence(tagged, labels));
          }
          onWords(countWords(batch));
        }
      }
      return analyses;
    },
  };
}

/** The root of each later part of an over-long sentence depends on the first part's root. */
function decodeSentence({ sentence, scores }: TaggedSentence, labels: ModelLabels): Sentence {
  const decoded = stripAnnotation(sentence);
  let offset = 0, rootId = 0;
  for (const part of scores) {
    findMaximumSpanningTree(part.arcs!, part.words.length).forEach((head, index) => {
      const word = decoded.words[offset + index];
      Object.assign(word, decodeTags(part, index, labels));
      if (head === index) {
        Object.assign(word, { head: rootId, deprel: rootId === 0 ? "root" : "dep" });
        rootId ||= word.id;
      } else {
        word.head = offset + head + 1;
        word.deprel = decodeRelation(part, index, head, labels);
      }
    });
    offset += part.words.length;
  }
  return decoded;
}

function decodeTags(
  { tags, tagStride }: ModelScores,
  word: number,
  { upos, xpos }: ModelLabels,
): Pick<Word, "upos" | "xpos"> {
  return {
    upos: findBestLabel(upos, (tag) => tags[word * tagStride + tag]),
    xpos: findBestLabel(xpos, (tag) => tags[word * tagStride + upos.length + tag]),
  };
}

function decodeRelation(
  { asDependent, asHead }: ModelScores,
  dependent: number,
  head: number,
  { relations }: ModelLabels,
): string {
  return findBestLabel(
    relations,
    (relation) =>
      relations[relation] === "root"
        ? -Infinity
        : asDependent![dependent * relations.length + relation] +
          asHead![head * relations.length + relation],
  );
}

function findBestLabel(labels: readonly string[], getScore: (index: number) => number): string {
  return labels[argmax(labels.length, getScore)] ?? "_";
}
