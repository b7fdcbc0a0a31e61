import type { InferenceSession, Tensor } from "onnxruntime-web";
import { InputError } from "../syntax/input_error.ts";
import { MAX_KEY_LENGTH } from "../syntax/memoize_by_word.ts";
import { BUCKET_COUNT, extractWordFeatures, type FeatureSet } from "./word_features.ts";

/** The names of a model's outputs. A model that only tags has no relations. */
export interface ModelLabels {
  upos: string[];
  xpos: string[];
  relations: string[];
}

/**
 * A model's scores for one sentence, as logits. The arrays are views of its batch's arrays.
 * Words count from 0, and a word that is its own head is the root.
 */
export interface ModelScores {
  words: readonly string[];
  /** The FEATS of each word, if the tags came from the input. */
  feats?: readonly string[];
  /** Word w's UPOS scores start at `w * tagStride`, and its XPOS scores follow them. */
  tags: Float32Array;
  tagStride: number;
  /** `arcs[d * n + h]` scores h as the head of d. */
  arcs?: Float32Array;
  /** Relation r from h to d scores `asDependent[d * R + r] + asHead[h * R + r]`. */
  asDependent?: Float32Array;
  asHead?: Float32Array;
}

/** The API that the builds of ONNX Runtime share: for WebAssembly, for a page, and native. */
export interface OnnxRuntime {
  InferenceSession: typeof InferenceSession;
  Tensor: typeof Tensor;
  env: { wasm: { numThreads?: number } };
}

/** A model's two files: `NAME.onnx`, and the text of `NAME.json`. */
export interface ModelFiles {
  name: string;
  onnx: Uint8Array;
  json: string;
}

interface ModelMetadata extends ModelLabels {
  format: number;
  features: FeatureSet;
  vocabulary: string[];
}

const MODEL_FORMAT = 1;
/** Larger batches are no faster, because they exceed the processor's cache. */
const MAX_BATCH_WORDS = 768;
const MAX_CACHED_WORDS = 60_000;
/** Parallelism comes from worker threads, so each session uses one thread. */
const SESSION_OPTIONS = { intraOpNumThreads: 1, interOpNumThreads: 1 };

/** A session's memory is outside the JavaScript heap, and only `release` frees it. */
const sessionFinalizer = new FinalizationRegistry((session: InferenceSession) => session.release());

/**
 * Runs a model. Only sentences of one length share a batch, so there is no padding, and a
 * sentence's scores do not depend on the other sentences.
 */
export class Tagger {
  readonly labels: ModelLabels;
  readonly #runtime: OnnxRuntime;
  readonly #session: InferenceSession;
  readonly #featureSet: FeatureSet;
  readonly #vocabulary = new Map<string, number>();
  /** For each recent word, the offset of its embedding row indices in `#cachedRows`. */
  readonly #offsetByWord = new Map<string, number>();
  readonly #cachedRows: Int32Array;
  readonly #rowsPerWord: number;

  /**
   * Loads a model. Its session is released when the tagger is garbage-collected.
   *
   * @param runtime A build of ONNX Runtime.
   * @param files The model.
   * @returns The tagger.
   */
  static async create(runtime: OnnxRuntime, files: ModelFiles): Promise<Tagger> {
    runtime.env.wasm.numThreads = 1;
    try {
      const metadata = JSON.parse(files.json) as ModelMetadata;
      if (metadata.format !== MODEL_FORMAT) {
        throw new Error(`its format is ${metadata.format}, and this release reads ${MODEL_FORMAT}`);
      }
      const session = await runtime.InferenceSession.create(files.onnx, SESSION_OPTIONS);
      const tagger = new Tagger(runtime, session, metadata);
      sessionFinalizer.register(tagger, session);
      return tagger;
    } catch (error) {
      const reason = `cannot load the model: ${(error as Error).message}`;
      throw new InputError(reason, { file: files.name }, { code: "invalid-model" });
    }
  }

  private constructor(runtime: OnnxRuntime, session: InferenceSession, metadata: ModelMetadata) {
    const { upos, xpos, relations, features, vocabulary } = metadata;
    this.labels = { upos, xpos, relations };
    this.#runtime = runtime;
    this.#session = session;
    this.#featureSet = features;
    vocabulary.forEach((key, row) => this.#vocabulary.set(key, row));
    this.#rowsPerWord = extractWordFeatures("", features).buckets.length + 1;
    this.#cachedRows = new Int32Array(MAX_CACHED_WORDS * this.#rowsPerWord);
  }

  /**
   * @param sentences The word forms of each sentence, at least one each.
   * @returns Each sentence's scores.
   */
  async tag(sentences: readonly (readonly string[])[]): Promise<ModelScores[]> {
    const allScores = new Array<ModelScores>(sentences.length);
    for await (const batch of this.tagBatches(sentences)) {
      for (const [index, scores] of batch) allScores[index] = scores;
    }
    return allScores;
  }

  /**
   * @param sentences The word forms of each sentence, at least one each.
   * @param options `tagsOnly` leaves out the scores of arcs and relations.
   * @returns One batch at a time: the index and the scores of each of its sentences.
   */
  async *tagBatches(
    sentences: readonly (readonly string[])[],
    { tagsOnly = false } = {},
  ): AsyncGenerator<[number, ModelScores][]> {
    const indicesByLength: number[][] = [];
    sentences.forEach((words, index) => (indicesByLength[words.length] ??= []).push(index));
    for (const [length, indices] of indicesByLength.entries()) {
      const batchSize = Math.ceil(MAX_BATCH_WORDS / length);
      for (let start = 0; indices && start < indices.length; start += batchSize) {
        const batch = indices.slice(start, start + batchSize);
        const scores = await this.#runBatch(batch.map((index) => sentences[index]), tagsOnly);
        yield batch.map((index, i) => [index, scores[i]]);
      }
    }
  }

  async #runBatch(batch: (readonly string[])[], tagsOnly: boolean): Promise<ModelScores[]> {
    const batchSize = batch.length, length = batch[0].length, rowsPerWord = this.#rowsPerWord;
    // The input's layout is [feature, word, sentence].
    const ids = new Int32Array(rowsPerWord * length * batchSize);
    for (let sentence = 0; sentence < batchSize; sentence++) {
      for (let word = 0; word < length; word++) {
        const offset = this.#getRowOffset(batch[sentence][word]);
        for (let feature = 0; feature < rowsPerWord; feature++) {
          ids[(feature * length + word) * batchSize + sentence] =
            this.#cachedRows[offset + feature];
        }
      }
    }
    const input = new this.#runtime.Tensor("int32", ids, [rowsPerWord, length, batchSize]);
    const outputs = await this.#session.run(
      { ids: input },
      tagsOnly ? ["tags"] : this.#session.outputNames,
    );
    // The layout of `tags` is [word, sentence, tag]. The other outputs have the sentence first.
    const sliceOutput = (name: string, sentence: number): Float32Array | undefined => {
      const data = outputs[name]?.data as Float32Array | undefined;
      const size = (data?.length ?? 0) / batchSize;
      return data?.subarray(sentence * size, (sentence + 1) * size);
    };
    const tags = outputs.tags.data as Float32Array, tagCount = outputs.tags.dims[2];
    return batch.map((words, sentence) => ({
      words,
      tags: tags.subarray(sentence * tagCount),
      tagStride: batchSize * tagCount,
      arcs: sliceOutput("arcs", sentence),
      asDependent: sliceOutput("as_dependent", sentence),
      asHead: sliceOutput("as_head", sentence),
    }));
  }

  #getRowOffset(word: string): number {
    let offset = this.#offsetByWord.get(word);
    if (offset !== undefined) return offset;
    if (this.#offsetByWord.size === MAX_CACHED_WORDS) this.#offsetByWord.clear();
    offset = this.#offsetByWord.size * this.#rowsPerWord;
    const { key, buckets } = extractWordFeatures(word, this.#featureSet);
    this.#cachedRows[offset] = BUCKET_COUNT + (this.#vocabulary.get(key) ?? 0);
    this.#cachedRows.set(buckets, offset + 1);
    const isView = word.length > MAX_KEY_LENGTH;
    this.#offsetByWord.set(isView ? structuredClone(word) : word, offset);
    return offset;
  }
}
