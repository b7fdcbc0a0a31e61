import {
  type Cells,
  createRowKey,
  EDITABLE_SHEETS,
  getEditableColumns,
  type RowKey,
  setCells,
} from "../../edits.ts";
import type { Workbench } from "../../workbench.ts";
import { createElement, formatCount, getElement } from "../dom.ts";
import { openEditor } from "./editor_panel.ts";

const MAX_RESULTS = 30;

/** Starts the search in the rules and the lexicon, and the buttons that add a row. */
export function startSearchPanel(bench: Workbench): void {
  const searchBox = getElement<HTMLInputElement>("search");
  const createResultButton = ({ sheet, id, summary }: RowKey & { summary: string }): Node => {
    const content = [createElement("b", {}, id), createElement("code", {}, summary)];
    const button = createElement("button", { type: "button" }, ...content);
    button.dataset.focusKey = `result ${sheet} ${id}`;
    button.onclick = () => openEditor(bench, { sheet, id }, button);
    return button;
  };
  const renderResults = (): void => {
    const terms = searchBox.value.toLowerCase().split(/\s+/).filter(Boolean);
    const matches = (terms.length === 0 ? [] : EDITABLE_SHEETS).flatMap((sheet) => {
      const columns = ["id", ...getEditableColumns(sheet)];
      return (bench.sheets[sheet] as Cells[]).filter((row) => {
        const text = columns.map((column) => row[column]).join(" ").toLowerCase();
        return row.id && terms.every((term) => text.includes(term));
      }).map((row) => ({ sheet, id: row.id!, summary: row.rule || row.words || row.lemmas || "" }));
    });
    const matchesId = ({ id }: RowKey): number => Number(id.toLowerCase().includes(terms[0]));
    const results = matches.sort((a, b) => matchesId(b) - matchesId(a)).slice(0, MAX_RESULTS);
    const truncation = matches.length > results.length ? `; the first ${results.length}` : "";
    getElement("result-count").textContent = terms.length === 0
      ? ""
      : formatCount(matches.length, "row") + truncation;
    getElement("search-results").replaceChildren(...results.map(createResultButton));
  };
  searchBox.oninput = renderResults;
  bench.subscribe(["grammar"], renderResults);
  for (const sheet of EDITABLE_SHEETS) {
    const button = getElement(`add-${sheet}`);
    button.dataset.focusKey = button.id;
    button.onclick = () => {
      const { base, state: { edits } } = bench, key = createRowKey(base, edits, sheet);
      bench.setEdits(setCells(base, edits, key, {}), `add ${key.id}`);
      openEditor(bench, key, button);
    };
  }
}
