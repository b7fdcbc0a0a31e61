import type { Workbench } from "../../workbench.ts";
import { getElement } from "../dom.ts";

/** Starts the Undo and Redo buttons, and their keyboard shortcuts outside text fields. */
export function startHistoryPanel(bench: Workbench): void {
  const [undo, redo] = ["undo", "redo"].map(getElement<HTMLButtonElement>);
  undo.onclick = () => bench.moveInHistory(-1);
  redo.onclick = () => bench.moveInHistory(1);
  bench.subscribe(["state"], () => {
    const { undoLabel, redoLabel } = bench.history;
    [undo.disabled, undo.title] = [!undoLabel, undoLabel ? `Undo: ${undoLabel}` : ""];
    [redo.disabled, redo.title] = [!redoLabel, redoLabel ? `Redo: ${redoLabel}` : ""];
  });
  addEventListener("keydown", (event) => {
    const isShortcut = (event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "z";
    // A text field has the browser's own undo.
    if (!isShortcut || (event.target as Element).matches(":read-write")) return;
    event.preventDefault();
    bench.moveInHistory(event.shiftKey ? 1 : -1);
  });
}
