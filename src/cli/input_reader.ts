/** Streams the sentences of a command's input, and reports what parsing does not keep of it. */
import process from "node:process";
import { ConlluReader } from "../formats/conllu_reader.ts";
import { streamText } from "../io/files.ts";
import {
  assertIsProse,
  createFormatError,
  type InputFormat,
  readTreeLeaves,
  unescapeWords,
} from "../parser/inputs.ts";
import { InputError } from "../syntax/input_error.ts";
import { removeMisc } from "../syntax/misc.ts";
import { getCommentValue, type Sentence, type Word } from "../syntax/sentence.ts";
import { chunkConllu, splitStream } from "../text/stream_chunks.ts";

/** The options that select and describe the input. */
export interface InputFlags {
  text?: string;
  input?: InputFormat;
}

const PTB_EXTENSION = /\.(?:mrg|ptb)$/i;
const CONLL_EXTENSION = /\.conll(?:u|x|up)?$/i;

/** A test for each kind of input annotation that parsing does not pass through. */
const ANNOTATION_TESTS: Record<string, (word: Word) => boolean> = {
  "LEMMA": (word) => word.lemma !== "_",
  "UPOS": (word) => word.upos !== "_",
  "XPOS": (word) => word.xpos !== "_",
  "FEATS": (word) => word.feats !== "_",
  "Typo=Yes": (word) => word.feats.includes("Typo=Yes"),
  "HEAD": (word) => word.head >= 0,
  "DEPREL": (word) => word.deprel !== "_",
  "DEPS": (word) => word.deps !== "_",
  "Rule= in MISC": (word) => word.rule !== "",
};
const TAG_ANNOTATIONS = ["LEMMA", "UPOS", "XPOS", "FEATS", "Typo=Yes"];

/** The sentences of files, of `--text` or of standard input, in batches. */
export class InputReader implements AsyncIterable<Sentence[]> {
  /** The paths that are read, with `-` for standard input. It is empty with `--text`. */
  readonly paths: readonly string[];
  readonly #flags: InputFlags;
  readonly #conlluReaders: ConlluReader[] = [];
  readonly #foundAnnotations = new Set<string>();
  /** The index of the first file with each `sent_id`. It is filled only for several files. */
  readonly #fileIndexById = new Map<string, number>();
  #sentenceCount = 0;
  #renamedIdCount = 0;
  #firstRenaming = "";

  /**
   * @param files The command's file arguments.
   * @param flags The values of `--text` and `--input`.
   */
  constructor(files: readonly string[], flags: InputFlags) {
    if (flags.text !== undefined && files.length > 0) {
      throw new InputError("give files or --text, not both");
    }
    this.paths = flags.text === undefined && files.length === 0 ? ["-"] : files;
    this.#flags = flags;
  }

  async *[Symbol.asyncIterator](): AsyncGenerator<Sentence[]> {
    const { text } = this.#flags;
    if (text !== undefined) yield* this.#readSource([text], "--text");
    for (const [fileIndex, path] of this.paths.entries()) {
      if (path === "-" && process.stdin.isTTY) {
        console.error("Reading standard input. End it with Ctrl-D.");
      }
      const batches = path === "-"
        ? this.#readSource(streamText(), "standard input")
        : this.#readSource(streamText(path), path);
      const isLastFile = fileIndex === this.paths.length - 1;
      for await (const sentences of isLastFile ? batches : addFinalSpace(batches)) {
        if (this.paths.length > 1) this.#renameDuplicateIds(sentences, fileIndex);
        yield sentences;
      }
    }
  }

  /**
   * Describes how the parsed output differs from the annotation that was read so far.
   *
   * @param options Whether the parser keeps the input's tags, and whether it writes DEPS.
   * @returns One sentence for the user, or `undefined` if nothing was replaced or dropped.
   */
  describeLosses({ keepsTags = false, writesDeps = false } = {}): string | undefined {
    const lost = Object.keys(ANNOTATION_TESTS).filter((name) =>
      this.#foundAnnotations.has(name) && !(keepsTags && TAG_ANNOTATIONS.includes(name))
    );
    const isDropped = (name: string): boolean =>
      name === "Typo=Yes" || (name === "DEPS" && !writesDeps);
    const emptyNodeCount = this.#conlluReaders.reduce((sum, r) => sum + r.emptyNodeCount, 0);
    const replaced = lost.filter((name) => !isDropped(name));
    const dropped = [
      ...lost.filter(isDropped),
      ...new Set(this.#conlluReaders.flatMap((reader) => [...reader.droppedColumns])),
      ...emptyNodeCount > 0 ? [countNoun(emptyNodeCount, "empty node")] : [],
    ];
    return [
      replaced.length > 0 && `replaced the input's ${replaced.join(", ")}`,
      dropped.length > 0 && `dropped ${dropped.join(", ")}`,
      this.#renamedIdCount > 0 &&
      `renamed ${countNoun(this.#renamedIdCount, "sent_id")} that an earlier file also has ` +
        `(${this.#firstRenaming})`,
    ].filter(Boolean).join("; ") || undefined;
  }

  async *#readSource(
    source: AsyncIterable<string> | Iterable<string>,
    file: string,
  ): AsyncGenerator<Sentence[]> {
    const format = this.#flags.input ?? (CONLL_EXTENSION.test(file) ? "conllu" : undefined);
    const formatOption = (name: InputFormat): string => `--input ${name}`;
    if (!format && PTB_EXTENSION.test(file)) throw createFormatError("ptb", formatOption, { file });
    if (format === "ptb") {
      let text = "";
      for await (const chunk of source) text += chunk;
      yield this.#recordAnnotations(readTreeLeaves(text, { file }));
    } else if (format === "conllu") {
      const reader = new ConlluReader();
      this.#conlluReaders.push(reader);
      for await (const { text, line } of chunkConllu(source, { file })) {
        yield this.#recordAnnotations(reader.read(text, { file, line }));
      }
    } else {
      const mode = format ?? "text";
      for await (const { text, offset, sentences } of splitStream(source, mode, { file })) {
        if (!format && offset === 0) assertIsProse(text, formatOption, { file });
        yield unescapeWords(sentences, mode);
      }
    }
  }

  #recordAnnotations(sentences: Sentence[]): Sentence[] {
    for (const [name, hasAnnotation] of Object.entries(ANNOTATION_TESTS)) {
      if (this.#foundAnnotations.has(name)) continue;
      if (sentences.some(({ words }) => words.some(hasAnnotation))) {
        this.#foundAnnotations.add(name);
      }
    }
    return sentences;
  }

  /** An id that an earlier file has gets the suffix `-file2`, or the number of its own file. */
  #renameDuplicateIds(sentences: Sentence[], fileIndex: number): void {
    for (const sentence of sentences) {
      const position = String(++this.#sentenceCount);
      const originalId = getCommentValue(sentence, "sent_id") || position;
      let id = originalId;
      while ((this.#fileIndexById.get(id) ?? fileIndex) !== fileIndex) {
        id += `-file${fileIndex + 1}`;
      }
      // A slice of the input would keep its whole chunk in memory.
      this.#fileIndexById.set(structuredClone(id), fileIndex);
      if (id === originalId) continue;
      const { comments } = sentence;
      const index = comments.findIndex((comment) => /^#\s*sent_id\s*=/.test(comment));
      comments[index < 0 ? comments.length : index] = `# sent_id = ${id}`;
      if (++this.#renamedIdCount === 1) this.#firstRenaming = `${originalId} is now ${id}`;
    }
  }
}

/** UD forbids `SpaceAfter=No` before a new paragraph or document, as the next file may start. */
async function* addFinalSpace(batches: AsyncIterable<Sentence[]>): AsyncGenerator<Sentence[]> {
  let previous: Sentence[] | undefined;
  for await (const sentences of batches) {
    if (sentences.length === 0) continue;
    if (previous) yield previous;
    previous = sentences;
  }
  if (!previous) return;
  const { words, multiwords } = previous.at(-1)!, range = multiwords.at(-1);
  const token = range?.last === words.length ? range : words.at(-1)!;
  // Only plain text has offsets. The MISC of CoNLL-U input is passed on unchanged.
  if (words[0].start >= 0) token.misc = removeMisc(token.misc, "SpaceAfter");
  yield previous;
}

function countNoun(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}
