/** Stores the user's text, chosen readings and edits in the browser's local storage. */
import type { ReadingChoices } from "../chosen_readings.ts";
import { type Edits, NO_EDITS, parseEdits, serializeEdits } from "../edits.ts";
import type { UserState, Workbench } from "../workbench.ts";
import { createLinkButton, downloadText, getElement } from "./dom.ts";

const TEXT_KEY = "dph:text";
const REPLACED_TEXT_KEY = "dph:replaced-text";
/** A longer text is not stored, so that it cannot use up the storage quota that the edits need. */
const MAX_STORED_TEXT_LENGTH = 100_000;

/** The stored state for one grammar. */
export class StateStore {
  readonly #editsKey: string;
  readonly #choicesKey: string;
  #storedEdits: Edits | undefined;

  /** @param grammar The grammar's name. */
  constructor(grammar: string) {
    this.#editsKey = `dph:edits:${grammar}`;
    this.#choicesKey = `dph:readings:${grammar}`;
  }

  /** Reads the state. `defaultText` is used if no text is stored. */
  load(defaultText: string): UserState {
    return {
      text: readItem(TEXT_KEY) || defaultText,
      replacedText: readItem(REPLACED_TEXT_KEY) ?? "",
      choices: parseChoices(readItem(this.#choicesKey)),
      edits: this.#loadEdits(),
    };
  }

  /** Saves each change, and applies the edits of other tabs so that neither overwrites the other. */
  connect(bench: Workbench): void {
    const unsavedParts = new Set<string>();
    const save = (part: string, key: string, value: string, maxLength = Infinity): void => {
      const isSaved = value.length <= maxLength && writeItem(key, value);
      unsavedParts[isSaved ? "delete" : "add"](part);
    };
    bench.subscribe(["state"], () => {
      const { text, replacedText, choices, edits } = bench.state;
      if (edits !== this.#storedEdits) {
        save("edits", this.#editsKey, serializeEdits(this.#storedEdits = edits));
      }
      save("text", TEXT_KEY, text, MAX_STORED_TEXT_LENGTH);
      save("replaced text", REPLACED_TEXT_KEY, replacedText, MAX_STORED_TEXT_LENGTH);
      // The choices for a replaced text are needed again when it is restored.
      const keys = new Set(bench.sentenceKeys);
      const entries = Object.entries(choices).filter(([key]) => replacedText || keys.has(key));
      save("chosen readings", this.#choicesKey, JSON.stringify(Object.fromEntries(entries)));
      getElement("unsaved").textContent = unsavedParts.size === 0
        ? ""
        : `This browser did not store your ${[...unsavedParts].join(", ")}. ` +
          "Download or copy your work before you leave.";
    });
    addEventListener("storage", ({ key }) => {
      if (key === this.#editsKey) bench.setEdits(this.#loadEdits(), "an edit in another tab");
    });
  }

  #loadEdits(): Edits {
    const text = readItem(this.#editsKey), edits = text === null ? NO_EDITS : parseEdits(text);
    // Edits in an unknown format are backed up, so that the next edit does not overwrite them.
    const backupKey = `${this.#editsKey}:unread`;
    if (!edits) writeItem(backupKey, text!);
    const backup = edits ? readItem(backupKey) : text;
    if (backup) {
      const discardBackup = (): void => {
        localStorage.removeItem(backupKey);
        if (readItem(this.#editsKey) === backup) localStorage.removeItem(this.#editsKey);
        getElement("unread").replaceChildren();
      };
      const downloadBackup = (): void => downloadText("edits.json", "application/json", backup);
      getElement("unread").replaceChildren(
        "This browser has stored edits that this release cannot read. ",
        createLinkButton("Download them", downloadBackup),
        " or ",
        createLinkButton("discard them", discardBackup),
      );
    }
    return this.#storedEdits = edits ?? NO_EDITS;
  }
}

function parseChoices(text: string | null): ReadingChoices {
  try {
    const entries = Object.entries(JSON.parse(text ?? "{}") as ReadingChoices);
    // A key is an occurrence number and the words, separated by spaces.
    return Object.fromEntries(
      entries.filter(([key, choice]) => choice.length === key.split(" ").length - 1),
    );
  } catch {
    return {};
  }
}

// Browsers throw when storage is disabled or full.

function readItem(key: string): string | null {
  try {
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}

function writeItem(key: string, value: string): boolean {
  try {
    localStorage.setItem(key, value);
    return true;
  } catch {
    return false;
  }
}
