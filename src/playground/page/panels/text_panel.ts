import type { Workbench } from "../../workbench.ts";
import { createElement, getElement } from "../dom.ts";

/** Starts the text box, the examples menu, and the buttons that select a sentence. */
export function startTextPanel(bench: Workbench): void {
  const textBox = getElement<HTMLTextAreaElement>("text");
  const examples = getElement<HTMLSelectElement>("examples");
  textBox.oninput = () => bench.setText(textBox.value, textBox.selectionStart);
  textBox.onclick = textBox.onkeyup = () => {
    const index = bench.findSentence(textBox.selectionStart);
    const isCaretMove = textBox.selectionStart !== lastCaret;
    lastCaret = textBox.selectionStart;
    if (isCaretMove && index !== bench.sentenceIndex) bench.showSentence(index);
  };
  let lastCaret = -1;
  examples.onchange = () => examples.value && bench.showExample(examples.value);
  getElement("restore-text").onclick = () => bench.restoreText();
  getElement("previous").onclick = () => bench.showSentence(bench.sentenceIndex - 1);
  getElement("next").onclick = () => bench.showSentence(bench.sentenceIndex + 1);

  bench.subscribe(["state"], () => {
    const { text, replacedText } = bench.state;
    if (textBox.value !== text) textBox.value = text;
    if (examples.value !== text) examples.value = "";
    getElement("restore-text").hidden = replacedText === "";
    markCurrentSentence(bench);
  });
  bench.subscribe(["parse"], () => {
    const { sentenceIndex, sentences: { length } } = bench;
    getElement("sentences").hidden = length < 2;
    getElement("position").textContent = `Sentence ${sentenceIndex + 1} of ${length}`;
    getElement("no-text").hidden = length > 0;
    getElement("results").hidden = length === 0;
    const mark = markCurrentSentence(bench);
    // While the user types, the browser keeps the caret in view.
    if (mark && document.activeElement !== textBox) scrollToMark(mark);
  });
}

/** Renders a copy of the text behind the text box. It sets the box's height and holds the mark. */
function markCurrentSentence(bench: Workbench): HTMLElement | undefined {
  const { state: { text }, sentences, sentenceIndex } = bench, backdrop = getElement("backdrop");
  const words = sentences.length > 1 ? sentences[sentenceIndex]?.words : undefined;
  const [start, end] = words ? [words[0].start, words.at(-1)!.end] : [0, 0];
  const mark = createElement("mark", {}, text.slice(start, end));
  // A final line break takes no height unless a character follows it.
  backdrop.replaceChildren(text.slice(0, start), mark, `${text.slice(end)} `);
  return words && mark;
}

/** Scrolls only the text frame: `scrollIntoView` would move the page too. */
function scrollToMark({ offsetTop, offsetHeight }: HTMLElement): void {
  const frame = getElement("text-frame");
  const isVisible = offsetTop >= frame.scrollTop &&
    offsetTop + offsetHeight <= frame.scrollTop + frame.clientHeight;
  if (!isVisible) frame.scrollTop = offsetTop - frame.clientHeight / 4;
}
