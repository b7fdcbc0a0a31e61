/** The state that the playground's panels share. It uses no DOM. */
import { toConllu } from "../formats/conllu.ts";
import { checkGrammar, type Finding } from "../grammar/lint/check_grammar.ts";
import type { Sheets } from "../grammar/sheets/sheets.ts";
import type { Parser, TaggedSentence } from "../parser/parser.ts";
import type { ParsedSentence } from "../syntax/analysis.ts";
import type { Sentence } from "../syntax/sentence.ts";
import { splitText } from "../text/split_text.ts";
import {
  findChosenReading,
  getSentenceKeys,
  type ReadingChoices,
  toReadingChoice,
} from "./chosen_readings.ts";
import { applyEdits, buildWithEdits, type Edits, type RowError, type RowKey } from "./edits.ts";
import { UndoHistory } from "./undo_history.ts";

/** Everything that the user has entered. Undo restores it as a whole. */
export interface UserState {
  text: string;
  /** The user's own text, while an example replaces it. */
  replacedText: string;
  choices: ReadingChoices;
  edits: Edits;
}

/** The kinds of change that a panel can subscribe to. `state` is any change of `UserState`. */
export type ChangeKind = "state" | "grammar" | "parse" | "row";

const READING_COUNT = 5;

/**
 * Only the current sentence is parsed, and its model scores are kept, so the cost of a grammar edit
 * does not depend on the length of the text.
 */
export class Workbench {
  /** The unedited grammar. */
  readonly base: Sheets;
  readonly history: UndoHistory<UserState>;
  /** The grammar with every edit, including those in `errors`. */
  sheets: Sheets;
  errors: RowError[] = [];
  /** The parser with the valid edits. */
  parser: Parser;
  sentences: Sentence[] = [];
  sentenceKeys: string[] = [];
  sentenceIndex = 0;
  tagged: TaggedSentence | undefined;
  /** The best readings of the current sentence, and last the chosen one if it ranks lower. */
  readings: ParsedSentence[] = [];
  /** The reading that is displayed. */
  reading: ParsedSentence | undefined;
  /** The best reading under the unedited grammar. */
  uneditedReading: ParsedSentence | undefined;
  /** Whether the user chose a reading of this sentence, and whether the grammar still derives it. */
  choiceStatus: "none" | "found" | "missing" = "none";
  outputOptions = { enhanced: false, traces: false };
  /** The row that is open in the editor. */
  row: RowKey | undefined;
  readonly #baseParser: Parser;
  readonly #listeners: [ChangeKind[], () => void][] = [];
  #appliedState: UserState | undefined;
  #validEdits: Edits;
  #taggedKey = "";
  #requestCount = 0;
  #baseFindings: Set<string> | undefined;
  /** The last example that was shown, which is not worth restoring. */
  #exampleText = "";

  /**
   * @param parser The parser with the unedited grammar.
   * @param state The initial state. Call `refresh` to parse it.
   */
  constructor(parser: Parser, state: UserState) {
    this.parser = this.#baseParser = parser;
    this.sheets = this.base = parser.setup.sheets;
    this.history = new UndoHistory(state);
    this.#validEdits = state.edits;
    if (state.replacedText) this.#exampleText = state.text;
  }

  /** The current state. */
  get state(): UserState {
    return this.history.state;
  }

  /** Calls `listener` once after each update that includes one of `kinds`. */
  subscribe(kinds: ChangeKind[], listener: () => void): void {
    this.#listeners.push([kinds, listener]);
  }

  /** Sets the text that the user typed, and shows the sentence at the offset `caret`. */
  setText(text: string, caret: number): Promise<void> {
    // Deleting a large selection is a separate undo step from the typing before it.
    const isKeystroke = Math.abs(text.length - this.state.text.length) <= 1;
    this.history.record({ ...this.state, text }, "typing", isKeystroke ? "text" : undefined);
    return this.refresh(caret);
  }

  /** Replaces the text with an example, and keeps the user's own for `restoreText`. */
  showExample(text: string): Promise<void> {
    const { text: currentText, replacedText } = this.state;
    const isOwnText = currentText.trim() !== "" && currentText !== this.#exampleText &&
      currentText !== text;
    this.#exampleText = text;
    const state = { ...this.state, text, replacedText: isOwnText ? currentText : replacedText };
    this.history.record(state, "show an example");
    return this.refresh(0);
  }

  /** Brings back the text that an example replaced. Grammar edits stay. */
  restoreText(): Promise<void> {
    const state = { ...this.state, text: this.state.replacedText, replacedText: "" };
    this.history.record(state, "restore the text");
    return this.refresh(0);
  }

  /** Replaces the grammar edits. `label` and `mergeKey` are as for `UndoHistory.record`. */
  setEdits(edits: Edits, label: string, mergeKey?: string): Promise<void> {
    this.history.record({ ...this.state, edits }, label, mergeKey);
    return this.refresh();
  }

  /** Stores a reading of the current sentence, or with `undefined` follows the best one again. */
  chooseReading(reading: ParsedSentence | undefined): Promise<void> {
    const choices = { ...this.state.choices }, key = this.#taggedKey;
    if (reading) choices[key] = toReadingChoice(reading);
    else delete choices[key];
    this.history.record({ ...this.state, choices }, "choose a reading", `reading ${key}`);
    return this.refresh();
  }

  /** Undoes (-1) or redoes (1) one change. */
  moveInHistory(direction: -1 | 1): Promise<void> {
    this.history.move(direction);
    return this.refresh();
  }

  /** Sets whether analyses have enhanced dependencies and traces. */
  setOutputOptions(options: Workbench["outputOptions"]): void {
    this.outputOptions = options;
    this.#parseSentence();
    this.#notify("parse");
  }

  /** Opens a row in the editor, or with `undefined` closes the editor. */
  openRow(row: RowKey | undefined): void {
    this.row = row;
    this.#notify("row");
  }

  /** Updates everything that derives from `state`. `caret` selects a sentence of a changed text. */
  async refresh(caret?: number): Promise<void> {
    const previous = this.#appliedState, { text, edits } = this.#appliedState = this.state;
    const hasNewEdits = edits !== previous?.edits, hasNewText = text !== previous?.text;
    if (hasNewEdits) {
      const build = (sheets: Sheets): Parser => this.#baseParser.with({ sheets });
      const { result, validEdits, errors } = buildWithEdits(this.base, edits, build);
      [this.parser, this.#validEdits, this.errors] = [result, validEdits, errors];
      this.sheets = applyEdits(this.base, edits);
    }
    if (hasNewText) {
      this.sentences = splitText(text);
      this.sentenceKeys = getSentenceKeys(this.sentences);
    }
    this.#notify("state", ...hasNewEdits ? ["grammar" as const] : []);
    if (hasNewText) {
      await this.showSentence(caret === undefined ? this.sentenceIndex : this.findSentence(caret));
    } else {
      this.#parseSentence();
      this.#notify("parse");
    }
  }

  /** Returns the index of the sentence that contains a text offset. */
  findSentence(offset: number): number {
    return Math.max(0, this.sentences.findLastIndex(({ words }) => words[0].start <= offset));
  }

  /** Makes a sentence the current one. `index` is clamped to the text's sentences. */
  async showSentence(index: number): Promise<void> {
    const request = ++this.#requestCount;
    this.sentenceIndex = index = Math.max(0, Math.min(index, this.sentences.length - 1));
    const [tagged] = await this.#baseParser.tag(this.sentences.slice(index, index + 1));
    if (request !== this.#requestCount) return;
    [this.tagged, this.#taggedKey] = [tagged, this.sentenceKeys[index]];
    this.uneditedReading = tagged && this.#baseParser.analyse(tagged);
    this.#parseSentence();
    this.#notify("parse");
  }

  /** Returns every sentence as CoNLL-U, with the analysis that the page displays for it. */
  async exportConllu(): Promise<string> {
    const { sentences, sentenceKeys, parser, outputOptions } = this;
    const document = await parser.parse(sentences, outputOptions);
    const analyses = [];
    for (const [index, key] of sentenceKeys.entries()) {
      const [tagged] = this.state.choices[key] ? await parser.tag([sentences[index]]) : [];
      const reading = tagged && this.#findReadings(tagged, key).chosen;
      analyses.push(reading ? { ...reading, alternatives: [] } : document.sentences[index]);
    }
    return toConllu(analyses);
  }

  /** Returns the findings of `grammar check` that the edited rows cause. */
  checkEdits(): Finding[] {
    if (this.#validEdits.rows.length === 0) return [];
    this.#baseFindings ??= new Set(checkGrammar(this.base).map(({ message }) => message));
    // Switching a group off makes rules unreachable by design, so groups stay on here.
    return checkGrammar(applyEdits(this.base, { ...this.#validEdits, groupsOff: [] }))
      .filter(({ message }) => !this.#baseFindings!.has(message));
  }

  #findReadings(
    tagged: TaggedSentence,
    key: string,
  ): { readings: ParsedSentence[]; chosen: ParsedSentence | undefined } {
    const { parser, outputOptions } = this, choice = this.state.choices[key];
    const best = parser.analyse(tagged, { ...outputOptions, nBest: READING_COUNT });
    const readings = [best, ...best.alternatives];
    const chosen = choice && findChosenReading(parser, tagged, readings, choice, outputOptions);
    if (chosen && !readings.includes(chosen)) readings.push(chosen);
    return { readings, chosen };
  }

  #parseSentence(): void {
    const { readings = [], chosen } = this.tagged
      ? this.#findReadings(this.tagged, this.#taggedKey)
      : {};
    [this.readings, this.reading] = [readings, chosen ?? readings[0]];
    this.choiceStatus = chosen ? "found" : this.state.choices[this.#taggedKey] ? "missing" : "none";
  }

  #notify(...changes: ChangeKind[]): void {
    for (const [kinds, listener] of this.#listeners) {
      if (changes.some((change) => kinds.includes(change))) listener();
    }
  }
}
