/** Reads CoNLL-U, CoNLL-U Plus and CoNLL-X. */
import { InputError, type SourceLocation } from "../syntax/input_error.ts";
import { getMiscValue, removeMisc, unescapeMisc } from "../syntax/misc.ts";
import {
  getCommentValue,
  type MultiwordToken,
  type Sentence,
  type Word,
} from "../syntax/sentence.ts";
import { type EmptyNode, moveEntityBrackets } from "./conllu_entities.ts";
import { detokenize, ORIGINAL_FORM_KEY, toValidForm } from "./conllu_forms.ts";

const COLUMNS = ["ID", "FORM", "LEMMA", "UPOS", "XPOS", "FEATS", "HEAD", "DEPREL", "DEPS", "MISC"];
const ID = 0, FORM = 1, HEAD = 6, DEPS = 8, MISC = 9;
const COLUMNS_COMMENT = /^#\s*global\.columns\s*=(.*)/;
const EMPTY_NODE_ID = /^\d+\.[1-9]\d*$/;
const WORD_INDEX = /^(?:0|[1-9]\d{0,8})$/;

/**
 * Reads one file, whole or in chunks that end between sentences. It keeps the column layout that a
 * CoNLL-U Plus header declares, and records the annotation that a `Sentence` cannot hold.
 */
export class ConlluReader {
  /** The number of empty nodes, such as `8.1`, that were dropped. */
  emptyNodeCount = 0;
  /** The names of the columns that were dropped because CoNLL-U does not have them. */
  readonly droppedColumns = new Set<string>();
  #columns = COLUMNS;
  #location: SourceLocation = { file: "" };
  #lineIndex = 0;

  /**
   * @param text Whole sentences.
   * @param location The file's name, and the line that `text` starts on.
   * @returns The sentences. HEAD may be `_`, and the heads need not form a tree.
   */
  read(text: string, location: SourceLocation): Sentence[] {
    this.#location = location;
    const sentences: Sentence[] = [];
    const lines = text.split(text.includes("\r") ? /\r\n?|\n/ : "\n");
    let sentence = createEmptySentence();
    const emptyNodes: EmptyNode[] = [];
    // Checks that need the whole sentence report the line that the value was read on.
    let maxHead = 0, maxHeadLineIndex = 0, rangeLineIndex = 0, commentLineIndex = 0;

    for (let index = 0; index <= lines.length; index++) {
      this.#lineIndex = index;
      // This also drops a byte order mark, which concatenated files have in the middle.
      const line = lines[index]?.trim() ?? "";
      const { words, multiwords, comments } = sentence;
      if (line === "") {
        const rangeEnd = multiwords.at(-1)?.last ?? 0;
        if (rangeEnd > words.length) {
          this.#fail(`the range ends at ${rangeEnd}, but ${describeLength(words)}`, rangeLineIndex);
        }
        if (words.length === 0) continue;
        if (maxHead > words.length) {
          this.#fail(`HEAD is ${maxHead}, but ${describeLength(words)}`, maxHeadLineIndex);
        }
        sentence.text = getCommentValue(sentence, "text") ?? detokenize(sentence, (form) => form);
        if (emptyNodes.length > 0) moveEntityBrackets(words, emptyNodes.splice(0));
        sentences.push(sentence);
        sentence = createEmptySentence();
        maxHead = 0;
      } else if (line[0] === "#" && !this.#isHashToken(line)) {
        if (words.length + multiwords.length > 0) {
          this.#fail("a comment is inside a sentence: put a blank line before a new sentence");
        }
        const declaration = COLUMNS_COMMENT.exec(line)?.[1];
        if (declaration !== undefined) this.#setColumns(declaration);
        else if (comments.push(line) === 1) commentLineIndex = index;
      } else {
        const nextId = words.length + 1, cells = this.#splitRow(line, nextId);
        if (cells[ID] === String(nextId)) {
          const word = this.#readWord(cells, nextId);
          if (word.head > maxHead) {
            maxHead = word.head;
            maxHeadLineIndex = index;
          }
          words.push(word);
        } else if (EMPTY_NODE_ID.test(cells[ID])) {
          this.emptyNodeCount++;
          emptyNodes.push({ misc: cells[MISC], wordCount: words.length });
        } else {
          multiwords.push(this.#readRange(cells, sentence));
          rangeLineIndex = index;
        }
      }
    }
    if (sentence.comments.length > 0) this.#fail("no words follow the comment", commentLineIndex);
    return sentences;
  }

  #fail(reason: string, lineIndex = this.#lineIndex): never {
    const { file, line = 1 } = this.#location;
    throw new InputError(reason, { file, line: line + lineIndex }, { code: "invalid-conllu" });
  }

  /** Where ID is not the first column, the row of the word "#" starts as a comment does. */
  #isHashToken(line: string): boolean {
    return this.#columns[0] !== "ID" && line.split("\t").length === this.#columns.length &&
      line.includes("\t");
  }

  #setColumns(declaration: string): void {
    const columns = declaration.trim().toUpperCase().split(/\s+/);
    if (!columns.includes("FORM")) this.#fail("global.columns must include FORM");
    const duplicate = columns.find((name, index) => columns.indexOf(name) < index);
    if (duplicate) this.#fail(`global.columns lists ${duplicate} twice`);
    for (const name of columns) if (!COLUMNS.includes(name)) this.droppedColumns.add(name);
    this.#columns = columns;
  }

  /** Returns the ten cells of CoNLL-U, whatever the file's layout is. */
  #splitRow(line: string, nextId: number): string[] {
    const columns = this.#columns;
    let cells = line.split("\t");
    if (cells.length !== columns.length) {
      this.#fail(`expected ${columns.length} tab-separated columns, found ${cells.length}`);
    }
    if (cells.includes("")) {
      this.#fail(`${columns[cells.indexOf("")]} is empty: write _ for no value`);
    }
    if (columns !== COLUMNS) {
      const declared = cells;
      cells = COLUMNS.map((name) =>
        declared[columns.indexOf(name)] ?? (name === "ID" ? String(nextId) : "_")
      );
    } else if (cells[DEPS] !== "_" && WORD_INDEX.test(cells[DEPS])) {
      // A bare number is not valid DEPS: these are the last two columns of CoNLL-X.
      cells[DEPS] = cells[MISC] = "_";
      this.droppedColumns.add("PHEAD").add("PDEPREL");
    }
    if (cells[FORM].trim() === "") {
      this.#fail("FORM is only white space, which is not a word: remove the row and renumber");
    }
    return cells;
  }

  #readWord(cells: string[], id: number): Word {
    const [, form, lemma, upos, xpos, feats, head, deprel, deps, misc] = cells;
    if (head !== "_" && !WORD_INDEX.test(head)) {
      this.#fail(`HEAD is ${quoteCell(cells[HEAD])}: expected a word's id, 0 or _`);
    }
    const text = restoreForm(form, misc);
    return {
      id,
      text,
      lemma,
      upos,
      xpos,
      feats,
      head: head === "_" ? -1 : Number(head),
      deprel,
      deps,
      misc: removeMisc(text === form ? misc : removeMisc(misc, ORIGINAL_FORM_KEY), "Rule"),
      rule: getMiscValue(misc, "Rule") ?? "",
      start: -1,
      end: -1,
    };
  }

  #readRange(cells: string[], { words, multiwords }: Sentence): MultiwordToken {
    const { [ID]: id, [FORM]: form, [MISC]: misc } = cells, nextId = words.length + 1;
    const range = /^([1-9]\d*)-([1-9]\d*)$/.exec(id);
    if (!range) {
      const hint = id === "1" ? ", or a blank line before a new sentence" : "";
      this.#fail(`ID is ${quoteCell(id)}: expected ${nextId}${hint}`);
    }
    const first = Number(range[1]), last = Number(range[2]), name = `the range ${quoteCell(id)}`;
    if (first !== nextId) this.#fail(`${name} must start at the next word, ${nextId}`);
    if (last <= first) this.#fail(`${name} must cover at least two words`);
    if (first <= (multiwords.at(-1)?.last ?? 0)) this.#fail(`${name} overlaps the previous range`);
    const text = restoreForm(form, misc);
    return { first, last, text, misc: text === form ? misc : removeMisc(misc, ORIGINAL_FORM_KEY) };
  }
}

function createEmptySentence(): Sentence {
  return { text: "", comments: [], words: [], multiwords: [] };
}

function describeLength({ length }: Word[]): string {
  return `the sentence has ${length} ${length === 1 ? "word" : "words"}`;
}

function quoteCell(cell: string): string {
  return JSON.stringify(cell.length > 20 ? `${cell.slice(0, 20)}…` : cell);
}

/** Returns the form in MISC's `OrigForm`, unless FORM was edited after that was written. */
function restoreForm(form: string, misc: string): string {
  const escaped = getMiscValue(misc, ORIGINAL_FORM_KEY);
  if (escaped === undefined) return form;
  const original = unescapeMisc(escaped);
  return toValidForm(original) === form ? original : form;
}
