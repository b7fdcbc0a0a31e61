import { toSheet } from "../../../grammar/sheets/sheets.ts";
import { EDITABLE_SHEETS, type EditableSheet, NO_EDITS, toLayer } from "../../edits.ts";
import type { Workbench } from "../../workbench.ts";
import { createElement, downloadText, getElement } from "../dom.ts";
import { createRowLink } from "./editor_panel.ts";

/** Starts the list of edits and their errors, and the downloads of the edited grammar. */
export function startEditsPanel(bench: Workbench): void {
  bench.subscribe(["grammar"], () => {
    const { base, state: { edits }, errors } = bench;
    const items = [
      ...edits.rows.map((row) => createRowLink(bench, row, "edits")),
      ...edits.groupsOff.map((group) => `${group} off`),
    ];
    getElement("edits").replaceChildren(...items.map((item) => createElement("li", {}, item)));
    getElement("no-edits").hidden = items.length > 0;
    getElement("discard").hidden = items.length === 0;
    getElement("errors").replaceChildren(...errors.map((error) => {
      const link = createRowLink(bench, error, "errors");
      return createElement("p", {}, "The edit of ", link, ` is not applied. ${error.message}`);
    }));
    const layer = toLayer(base, edits);
    for (const sheet of EDITABLE_SHEETS) {
      getElement(`save-my-${sheet}`).hidden = layer[sheet].length === 0;
    }
    getElement("save-lexicon").hidden = layer.lexicon.length === 0;
  });
  for (const sheet of EDITABLE_SHEETS) {
    getElement(`save-${sheet}`).onclick = () =>
      downloadText(`${sheet}.csv`, "text/csv", toSheet<EditableSheet>(sheet, bench.sheets[sheet]));
    getElement(`save-my-${sheet}`).onclick = () => {
      const rows = toLayer(bench.base, bench.state.edits)[sheet];
      downloadText(`my-${sheet}.csv`, "text/csv", toSheet<EditableSheet>(sheet, rows));
    };
  }
  getElement("discard").onclick = () => {
    if (confirm("Discard all edits?")) bench.setEdits(NO_EDITS, "discard all edits");
  };
}
