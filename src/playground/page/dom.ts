/** DOM helpers for the panels. */
/// <reference lib="dom" />
/// <reference lib="dom.iterable" />

const DOWNLOAD_URL_LIFETIME_MS = 60_000;

/** Returns an element of index.html. */
export function getElement<Type extends HTMLElement = HTMLElement>(id: string): Type {
  return document.getElementById(id) as Type;
}

/** Creates an element. String children become text nodes. */
export function createElement<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** Creates a button that is styled as a link. */
export function createLinkButton(text: string, onclick: () => void): HTMLButtonElement {
  return createElement("button", { type: "button", className: "link", onclick }, text);
}

/** Makes the browser save `text` as a file with the media type `type`. */
export function downloadText(name: string, type: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type }));
  createElement("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_URL_LIFETIME_MS);
}

/** Formats a count with its noun: `1 rule`, `2 rules`. */
export function formatCount(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** Moves the focus to the element with a `data-focus-key`, which survives re-rendering. */
export function focusByKey(key: string | undefined): boolean {
  const element = document.querySelector<HTMLElement>(`[data-focus-key="${CSS.escape(`${key}`)}"]`);
  element?.focus();
  return element !== null && element === document.activeElement;
}

/** Runs `render`, and gives the focus back to the replacement of the element that had it. */
export function renderKeepingFocus(render: () => void): void {
  const focused = document.activeElement as HTMLElement | null;
  render();
  if (focused && !focused.isConnected) focusByKey(focused.dataset.focusKey);
}
