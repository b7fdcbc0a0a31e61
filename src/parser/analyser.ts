import { Engine } from "../chart/engine.ts";
import { applyGivenTags, getGrammarLabels, type TaggedWord } from "../chart/given_tags.ts";
import { type AnalysisRecord, joinRecords } from "../chart/record.ts";
import type { Settings } from "../chart/settings.ts";
import { compileGrammar, type GrammarOptions } from "../grammar/grammar.ts";
import type { Sheets } from "../grammar/sheets/sheets.ts";
import type { ModelLabels, ModelScores, Tagger } from "../model/tagger.ts";
import { searchAnalyses, type SearchOptions } from "../search/search.ts";
import { yieldToEventLoop } from "../syntax/event_loop.ts";
import { InputError } from "../syntax/input_error.ts";
import type { Sentence } from "../syntax/sentence.ts";
import { assertHasTags, needsModel, readsArcScores, type TagSource } from "./given_tags.ts";

/** All that defines a parser except its model. It is plain data, so it can be sent to a worker. */
export interface ParserSetup {
  sheets: Sheets;
  grammar: GrammarOptions;
  settings: Settings;
  tags?: TagSource;
}

/** The part of a sentence that the analyser reads. It is cheap to send to a worker. */
export interface AnalyserInput {
  forms: string[];
  /** The words with their tags, if the tags are given. */
  taggedWords?: TaggedWord[];
}

/** The scores of a sentence, or of one part of an over-long sentence. */
export interface PartScores extends ModelScores {
  taggedWords?: TaggedWord[];
}

/** A sentence over `longest` has no complete parse, and short parts cost much less. */
const MAX_PART_LENGTH = 32;
/** Signal handlers and worker messages wait at most this long, plus the time of one sentence. */
const TIME_SLICE_MS = 250;

/** Turns words into analysis records: the costly part of parsing, which workers also run. */
export class Analyser {
  readonly engine: Engine;
  readonly #needsModel: boolean;

  /**
   * @param model The labels of the model whose scores will be searched, if the setup needs one.
   * @param setup The grammar and the settings.
   */
  constructor(model: { labels: ModelLabels } | undefined, readonly setup: ParserSetup) {
    const grammar = compileGrammar(setup.sheets, setup.grammar);
    this.#needsModel = needsModel(setup.settings, setup.tags);
    const labels = this.#needsModel ? model!.labels : getGrammarLabels(grammar);
    this.engine = new Engine(grammar, labels, setup.settings);
  }

  /**
   * @param sentences Input sentences.
   * @returns What `analyse` and `score` take for them.
   */
  toInputs(sentences: readonly Sentence[]): AnalyserInput[] {
    return sentences.map((sentence) => {
      const { words } = sentence, forms = words.map((word) => word.text);
      if (this.setup.tags !== "given") return { forms };
      assertHasTags(sentence);
      const taggedWords = words.map(({ text, upos, xpos, feats }) => ({ text, upos, xpos, feats }));
      return { forms, taggedWords };
    });
  }

  /**
   * Scores and searches sentences. Scores are used one batch at a time, and are not kept.
   *
   * @param tagger The model, if the setup needs one.
   * @param sentences The result of `toInputs`.
   * @param nBest The most analyses to find for each sentence.
   * @returns Each sentence's analyses, best first.
   */
  async analyse(
    tagger: Tagger | undefined,
    sentences: readonly AnalyserInput[],
    nBest: number,
  ): Promise<AnalysisRecord[][]> {
    const partsBySentence = sentences.map((sentence) => this.#splitSentence(sentence));
    const nBestByPart = partsBySentence.flatMap((parts) =>
      parts.map(() => parts.length > 1 ? 1 : nBest)
    );
    const records = new Array<AnalysisRecord[]>(nBestByPart.length);
    let sliceEnd = performance.now() + TIME_SLICE_MS;
    const tagsOnly = !readsArcScores(this.setup.settings);
    for await (const batch of this.#scoreBatches(tagger, partsBySentence.flat(), tagsOnly)) {
      for (const [index, scores] of batch) {
        records[index] = searchAnalyses(this.engine, scores, { nBest: nBestByPart[index] });
        if (performance.now() < sliceEnd) continue;
        await yieldToEventLoop();
        sliceEnd = performance.now() + TIME_SLICE_MS;
      }
    }
    return regroup(records, partsBySentence).map((parts) => this.#joinParts(parts));
  }

  /**
   * @param tagger The model, if the setup needs one.
   * @param sentences The result of `toInputs`.
   * @returns The scores of each sentence's parts. Only an over-long sentence has more than one.
   */
  async score(
    tagger: Tagger | undefined,
    sentences: readonly AnalyserInput[],
  ): Promise<PartScores[][]> {
    const partsBySentence = sentences.map((sentence) => this.#splitSentence(sentence));
    const allScores: PartScores[] = [];
    for await (const batch of this.#scoreBatches(tagger, partsBySentence.flat())) {
      for (const [index, scores] of batch) allScores[index] = scores;
    }
    return regroup(allScores, partsBySentence);
  }

  /**
   * @param parts The scores of one sentence's parts, also from a parser with another grammar.
   * @param options What to search for.
   * @returns The sentence's analyses, best first.
   */
  search(parts: readonly PartScores[], options: SearchOptions): AnalysisRecord[] {
    return this.#joinParts(
      parts.map((scores) => searchAnalyses(this.engine, this.adaptScores(scores), options)),
    );
  }

  /**
   * Without a model the labels are the grammar's, so they can differ between derived parsers.
   *
   * @param scores Scores from this analyser or from one with another grammar.
   * @returns Scores over this analyser's labels.
   */
  adaptScores(scores: PartScores): PartScores {
    if (this.setup.tags !== "given") return scores;
    if (!scores.taggedWords) {
      throw new InputError("this parser uses given tags, but the sentence was tagged by a model");
    }
    return this.#needsModel ? scores : this.#applyGivenTags(scores.taggedWords);
  }

  async *#scoreBatches(
    tagger: Tagger | undefined,
    parts: AnalyserInput[],
    tagsOnly = false,
  ): AsyncGenerator<[number, PartScores][]> {
    if (!this.#needsModel) {
      for (const [i, part] of parts.entries()) yield [[i, this.#applyGivenTags(part.taggedWords!)]];
      return;
    }
    for await (const batch of tagger!.tagBatches(parts.map(({ forms }) => forms), { tagsOnly })) {
      yield this.setup.tags === "given"
        ? batch.map(([i, scores]) => [i, this.#applyGivenTags(parts[i].taggedWords!, scores)])
        : batch;
    }
  }

  #applyGivenTags(taggedWords: TaggedWord[], modelScores?: ModelScores): PartScores {
    return { ...applyGivenTags(this.engine, taggedWords, modelScores), taggedWords };
  }

  #splitSentence(sentence: AnalyserInput): AnalyserInput[] {
    const { forms, taggedWords } = sentence, { longest: maxSentenceLength } = this.setup.settings;
    if (forms.length <= maxSentenceLength) return [sentence];
    const partCount = Math.ceil(forms.length / Math.min(MAX_PART_LENGTH, maxSentenceLength));
    return Array.from({ length: partCount }, (_, part) => {
      const [start, end] = [part, part + 1].map((i) => Math.round(i * forms.length / partCount));
      return { forms: forms.slice(start, end), taggedWords: taggedWords?.slice(start, end) };
    });
  }

  #joinParts(parts: AnalysisRecord[][]): AnalysisRecord[] {
    if (parts.length === 1) return parts[0];
    const { longest: maxSentenceLength } = this.setup.settings;
    const limit =
      `a sentence of over ${maxSentenceLength} words was parsed in ${parts.length} parts`;
    return [joinRecords(parts.map(([best]) => best), limit)];
  }
}

/** Splits `items` into consecutive groups of the same sizes as `groups`. */
function regroup<T>(items: readonly T[], groups: readonly unknown[][]): T[][] {
  let offset = 0;
  return groups.map((group) => items.slice(offset, offset += group.length));
}
