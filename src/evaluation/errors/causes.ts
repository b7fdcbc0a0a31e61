/** Finds why an arc is wrong. Each cause except the last is shown by reparsing the sentence. */
import { Engine } from "../../chart/engine.ts";
import { CERTAIN_TAG_SCORE } from "../../chart/given_tags.ts";
import { findUnderivableArcs, hasKnownXposTags } from "../../explain/underivable_arcs.ts";
import type { ModelLabels, ModelScores } from "../../model/tagger.ts";
import { Analyser, type ParserSetup } from "../../parser/analyser.ts";
import { AnalysedSentence } from "../../parser/parsed_sentence.ts";
import type { TaggedSentence } from "../../parser/parser.ts";
import { searchAnalyses } from "../../search/search.ts";
import { getDiagnosticSettings } from "../../search/widening.ts";
import { classifyArcError } from "../../syntax/arc_error.ts";
import type { Sentence, Word } from "../../syntax/sentence.ts";
import { mapWithProgress } from "../runs/run.ts";
import { measureMargin, type OutweighedBy } from "./margins.ts";
import { createRuleSuggester, type SuggestedRule } from "./suggestions.ts";

/** In the order in which they are tested. */
export const CAUSES = ["wrong tag", "no rule", "pruned", "outweighed"] as const;
export type Cause = typeof CAUSES[number];

/** The cause of one wrong arc. It is plain JSON, because a saved run stores it. */
export interface ErrorDiagnosis {
  /** The id of the dependent. */
  word: number;
  cause: Cause;
  /** Set for the cause `outweighed`. */
  outweighedBy?: OutweighedBy;
  margin?: number;
  /** Set for the cause `no rule`. */
  suggestion?: SuggestedRule;
}

/** A sentence to diagnose, as data that can be sent to a worker. */
export interface DiagnosisInput {
  gold: Sentence;
  tagged: TaggedSentence;
  parsed: { words: Word[]; score: number };
}

/** The parser of a run, and the sentences of it that have an error. */
export interface DiagnoserData {
  setup: ParserSetup;
  labels: ModelLabels;
  sentences: DiagnosisInput[];
}

/**
 * Creates the job handler that diagnoses sentences.
 *
 * @param data The parser and the sentences.
 * @returns A function from indices of `data.sentences` to the errors of each of those sentences.
 */
export function createDiagnoser(
  { setup, labels, sentences }: DiagnoserData,
): (indices: number[]) => Promise<ErrorDiagnosis[][]> {
  const analyser = new Analyser({ labels }, setup), { engine } = analyser;
  const wideEngine = new Engine(engine.grammar, labels, getDiagnosticSettings(engine.settings));
  const suggestRule = createRuleSuggester(engine.grammar);

  const diagnoseSentence = (input: DiagnosisInput): ErrorDiagnosis[] => {
    const { gold, tagged, parsed } = input;
    const isCorrectIn = (words: readonly Word[] | undefined, id: number): boolean =>
      words !== undefined && !classifyArcError(words[id - 1], gold.words[id - 1]);
    const goldTagScores = forceGoldTags(input, labels);
    const goldTagWords = goldTagScores &&
      new AnalysedSentence(engine, tagged.sentence, analyser.search(goldTagScores, {})[0]).words;
    const underivableArcs = findUnderivableArcs(engine, gold);
    let wideSearch: { words: Word[] | undefined } | undefined;

    return parsed.words.filter(({ id }) => !isCorrectIn(parsed.words, id)).map((predicted) => {
      const word = predicted.id;
      if (isCorrectIn(goldTagWords, word)) return { word, cause: "wrong tag" };
      const arc = underivableArcs.find((underivable) => underivable.word === word);
      if (arc) return { word, cause: "no rule", suggestion: suggestRule(gold.words, arc) };
      if (predicted.rule === "fallback" && underivableArcs.length === 0) {
        return { word, cause: "pruned" };
      }
      wideSearch ??= { words: findBetterParse(wideEngine, input) };
      if (isCorrectIn(wideSearch.words, word)) return { word, cause: "pruned" };
      const margin = measureMargin(engine, tagged.scores, predicted, gold.words[word - 1]);
      return { word, cause: "outweighed", ...margin };
    });
  };
  return (indices) =>
    mapWithProgress(indices, (index) => {
      const { tagged } = sentences[index];
      const scores = tagged.scores.map((part) => analyser.adaptScores(part));
      return diagnoseSentence({ ...sentences[index], tagged: { ...tagged, scores } });
    });
}

/** The scores with the gold tag made certain for each mistagged word. Undefined if there is none. */
function forceGoldTags(
  { gold, parsed, tagged }: DiagnosisInput,
  { upos, xpos }: ModelLabels,
): ModelScores[] | undefined {
  const hasXpos = hasKnownXposTags(gold.words, xpos);
  let wordIndex = 0, hasWrongTag = false;
  const scores = tagged.scores.map((part) => {
    const tags = part.tags.slice(0, part.words.length * part.tagStride);
    for (let i = 0; i < part.words.length; i++, wordIndex++) {
      const expected = gold.words[wordIndex], actual = parsed.words[wordIndex];
      const uposIndex = upos.indexOf(expected.upos), offset = i * part.tagStride;
      const isUposWrong = uposIndex >= 0 && expected.upos !== actual.upos;
      if (!isUposWrong && !(hasXpos && expected.xpos !== actual.xpos)) continue;
      if (uposIndex >= 0) tags[offset + uposIndex] += CERTAIN_TAG_SCORE;
      if (hasXpos) tags[offset + upos.length + xpos.indexOf(expected.xpos)] += CERTAIN_TAG_SCORE;
      hasWrongTag = true;
    }
    return { ...part, tags };
  });
  return hasWrongTag ? scores : undefined;
}

/** The wide search's parse, if the parser would have preferred it to the one that it returned. */
function findBetterParse(wideEngine: Engine, input: DiagnosisInput): Word[] | undefined {
  const { tagged: { sentence, scores }, parsed } = input;
  if (scores.length > 1) return undefined;
  const [record] = searchAnalyses(wideEngine, scores[0]);
  const { parse, score, words } = new AnalysedSentence(wideEngine, sentence, record);
  if (parse === "fragments") return undefined;
  const usedRecovery = parsed.words.some(({ rule }) => rule === "skip" || rule === "fallback");
  return usedRecovery || score > parsed.score ? words : undefined;
}
