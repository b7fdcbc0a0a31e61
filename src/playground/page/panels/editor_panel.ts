import {
  findRow,
  findRowEdit,
  getEditableColumns,
  isSameRow,
  removeRowEdit,
  type RowKey,
  setCells,
} from "../../edits.ts";
import type { Workbench } from "../../workbench.ts";
import { createElement, createLinkButton, focusByKey, getElement } from "../dom.ts";

/** What the editor shows for the attachments that no rule makes. */
const POLICY_DESCRIPTIONS = new Map([
  ["skip", "No rule attached this word: the parser skipped it to join the phrases around it."],
  ["fallback", "No rule attached this word: the fallback joined its chunk to another."],
]);
const PLACEHOLDERS: Record<string, string> = {
  rule: "S -> NP VP^",
  weight: "0, or off",
  kind: "core, or robustness",
  entry: "N[+plural]",
  words: "words, separated by spaces",
};
const WIDE_COLUMNS = ["rule", "words", "lemmas", "entry", "example", "note"];
/** These follow the columns that determine the parse. */
const SECONDARY_COLUMNS = ["group", "kind", "penn", "antecedent", "example", "note"];
const CHECK_DELAY_MS = 200;
const MAX_FINDINGS = 5;

type Field = HTMLInputElement | HTMLTextAreaElement;

/** The `data-focus-key` of the element that opened the editor. */
let openerKey: string | undefined;

/**
 * Opens a row in the editor.
 *
 * @param bench The shared state.
 * @param row The row.
 * @param opener The element to which the focus returns when the editor closes.
 * @param focusesField Whether to focus the first cell, which opens a phone's keyboard.
 */
export function openEditor(
  bench: Workbench,
  row: RowKey,
  opener: HTMLElement | SVGElement,
  focusesField = true,
): void {
  if (!opener.closest("#editor")) openerKey = opener.dataset.focusKey;
  bench.openRow(row);
  // On a phone, the editor would otherwise cover the arc or step.
  if (opener instanceof SVGElement) opener.scrollIntoView({ block: "nearest" });
  const firstField = getElement("cells").querySelector<HTMLElement>("[name]");
  (focusesField && firstField || getElement("editor")).focus();
}

/** Creates a link that opens a row. `scope` distinguishes links to the same row. */
export function createRowLink(bench: Workbench, row: RowKey, scope: string): HTMLElement {
  const link = createLinkButton(row.id, () => openEditor(bench, row, link));
  link.dataset.focusKey = `${scope} ${row.sheet} ${row.id}`;
  return link;
}

/** Highlights the arcs and derivation steps of the rule that is open. */
export function markOpenRule({ row }: Workbench): void {
  for (const part of document.querySelectorAll<SVGElement>("svg [data-rule]")) {
    part.classList.toggle("open", row?.sheet === "rules" && row.id === part.dataset.rule);
  }
}

/** Starts the form that edits one row. Each keystroke recompiles and checks the grammar. */
export function startEditorPanel(bench: Workbench): void {
  const closeEditor = (): void => {
    bench.openRow(undefined);
    if (!focusByKey(openerKey)) focusByKey("arcs arc 0");
  };
  bench.subscribe(["row"], () => {
    const { row } = bench, isPolicy = POLICY_DESCRIPTIONS.has(row?.id ?? "");
    const columns = row && !isPolicy ? getEditableColumns(row.sheet) : [];
    columns.sort((a, b) => SECONDARY_COLUMNS.indexOf(a) - SECONDARY_COLUMNS.indexOf(b));
    getElement("cells").replaceChildren(...columns.map((column) => createField(bench, column)));
    markOpenRule(bench);
  });
  bench.subscribe(["row", "grammar"], () => renderRow(bench));
  let checkTimer: ReturnType<typeof setTimeout> | undefined;
  bench.subscribe(["grammar"], () => {
    clearTimeout(checkTimer);
    checkTimer = setTimeout(() => renderFindings(bench), CHECK_DELAY_MS);
  });
  getElement("close-editor").onclick = closeEditor;
  addEventListener("keydown", ({ key }) => key === "Escape" && bench.row && closeEditor());
  getElement("revert").onclick = () => {
    const row = bench.row!, isNew = !findRow(bench.base, row);
    const label = `${isNew ? "delete" : "revert"} ${row.id}`;
    bench.setEdits(removeRowEdit(bench.state.edits, row), label);
    getElement("editor").focus();
  };
  getElement("undo-delete").onclick = () => bench.moveInHistory(-1);
  getElement("try-example").onclick = () =>
    bench.showExample(findRow(bench.sheets, bench.row!)!.example!);
}

function createField(bench: Workbench, name: string): HTMLElement {
  const isWide = WIDE_COLUMNS.includes(name);
  const field: Field = isWide ? createElement("textarea", { rows: 1 }) : createElement("input");
  Object.assign(field, { name, placeholder: PLACEHOLDERS[name] ?? "", autocapitalize: "off" });
  field.spellcheck = false;
  field.setAttribute("aria-describedby", "row-error");
  field.oninput = () => {
    const row = bench.row!, label = `edit the ${name} of ${row.id}`;
    const cells = { [name]: field.value.replaceAll("\n", " ") };
    bench.setEdits(setCells(bench.base, bench.state.edits, row, cells), label, label);
  };
  return createElement("label", { className: isWide ? "wide" : "" }, name, field);
}

function renderRow(bench: Workbench): void {
  const { row: key, base, state: { edits }, errors } = bench;
  getElement("editor").hidden = !key;
  getElement("editor-hint").hidden = !!key;
  if (!key) return;
  const edit = findRowEdit(edits, key), baseRow = findRow(base, key);
  const row = findRow(bench.sheets, key), exists = !!(edit ?? baseRow);
  getElement("row-id").textContent = key.id;
  getElement("row").hidden = !exists;
  getElement("no-row").textContent = exists
    ? ""
    : POLICY_DESCRIPTIONS.get(key.id) ?? "This row was deleted.";
  getElement("undo-delete").hidden = bench.history.undoLabel !== `delete ${key.id}`;
  const isGroupOff = row?.group && edits.groupsOff.includes(row.group);
  getElement("row-location").textContent = row
    ? `${key.sheet}.csv, row ${row.place!.line}${isGroupOff ? ", in a group that is off" : ""}`
    : "";
  getElement("row-error").textContent = errors.find((error) => isSameRow(error, key))?.message ??
    "";
  getElement("revert").textContent = baseRow ? "Revert" : "Delete";
  getElement<HTMLButtonElement>("revert").disabled = !edit;
  getElement("try-example").hidden = !row?.example;
  for (const field of getElement("cells").querySelectorAll<Field>("[name]")) {
    const cell = edit?.cells[field.name] ?? baseRow?.[field.name] ?? "";
    // Assigning an equivalent value would move the caret and drop trailing spaces.
    if (field.value.replaceAll("\n", " ").trim() !== cell) field.value = cell;
    field.classList.toggle("edited", edit?.cells[field.name] !== undefined);
  }
}

/** Lists the warnings of `grammar check` in the editor, and with the list of edits. */
function renderFindings(bench: Workbench): void {
  const isOpen = ({ id }: { id?: string }): number => Number(id === bench.row?.id);
  const findings = bench.checkEdits().sort((a, b) => isOpen(b) - isOpen(a));
  const lines = findings.slice(0, MAX_FINDINGS).map(({ message }) => message);
  if (findings.length > lines.length) lines.push(`and ${findings.length - lines.length} more`);
  for (const id of ["row-findings", "findings"]) {
    getElement(id).replaceChildren(...lines.map((line) => createElement("li", {}, line)));
  }
}
