interface HistoryEntry<State> {
  state: State;
  /** Describes the change that led to `state`. */
  label: string;
}

const MAX_ENTRIES = 200;

/** A linear undo history of immutable states. */
export class UndoHistory<State> {
  readonly #entries: HistoryEntry<State>[];
  #index = 0;
  #mergeKey: string | undefined;

  constructor(initialState: State) {
    this.#entries = [{ state: initialState, label: "" }];
  }

  /** The current state. */
  get state(): State {
    return this.#entries[this.#index].state;
  }

  /** The label of the change that `undo` reverts, if there is one. */
  get undoLabel(): string | undefined {
    return this.#index > 0 ? this.#entries[this.#index].label : undefined;
  }

  /** The label of the change that `redo` repeats, if there is one. */
  get redoLabel(): string | undefined {
    return this.#entries[this.#index + 1]?.label;
  }

  /**
   * Records a change, and discards the changes that were undone.
   *
   * @param state The new state.
   * @param label A description of the change.
   * @param mergeKey Consecutive changes with the same key, such as keystrokes, are undone together.
   */
  record(state: State, label: string, mergeKey?: string): void {
    if (mergeKey === undefined || mergeKey !== this.#mergeKey) this.#index++;
    this.#entries.splice(this.#index, Infinity, { state, label });
    this.#mergeKey = mergeKey;
    if (this.#entries.length <= MAX_ENTRIES) return;
    this.#entries.shift();
    this.#index--;
  }

  /** Moves one change back (-1) or forward (1), if there is one. */
  move(direction: -1 | 1): void {
    if (this.#entries[this.#index + direction]) this.#index += direction;
    this.#mergeKey = undefined;
  }
}
