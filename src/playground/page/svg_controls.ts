/** Makes parts of a drawing act as buttons, for the mouse and the keyboard. */
import { renderKeepingFocus } from "./dom.ts";

const ARROW_KEY_STEPS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };

/**
 * Shows a drawing.
 *
 * @param frame The container.
 * @param markup An SVG document from `src/display/svg/`, which escapes all text.
 * @param buttonSelectors The parts that become buttons. Each selector is one stop for the Tab key.
 */
export function showDrawing(frame: HTMLElement, markup: string, buttonSelectors: string[]): void {
  renderKeepingFocus(() => {
    frame.innerHTML = markup;
    for (const selector of buttonSelectors) {
      frame.querySelector("svg")!.role = "group";
      frame.querySelectorAll<SVGElement>(selector).forEach((part, index) => {
        part.role = "button";
        part.tabIndex = index === 0 ? 0 : -1;
        part.dataset.focusKey = `${frame.id} ${part.classList[0]} ${index}`;
      });
    }
  });
}

/**
 * Handles clicks, Enter, Space and the arrow keys on the buttons of `showDrawing`.
 *
 * @param frame The container.
 * @param selector The parts to handle.
 * @param activate Called with the part, and whether the keyboard activated it.
 */
export function handleDrawingButtons(
  frame: HTMLElement,
  selector: string,
  activate: (part: SVGElement, isKeyboard: boolean) => void,
): void {
  const findPart = (event: Event): SVGElement | null => (event.target as Element).closest(selector);
  frame.addEventListener("click", (event) => {
    const part = findPart(event);
    if (part) activate(part, false);
  });
  frame.addEventListener("keydown", (event) => {
    const part = findPart(event), parts = [...frame.querySelectorAll<SVGElement>(selector)];
    const neighbor = part && parts[parts.indexOf(part) + ARROW_KEY_STEPS[event.key]];
    if (neighbor) {
      for (const other of parts) other.tabIndex = other === neighbor ? 0 : -1;
      neighbor.focus();
    } else if (part && (event.key === "Enter" || event.key === " ")) activate(part, true);
    else return;
    event.preventDefault();
  });
}
