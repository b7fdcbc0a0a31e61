/** Keeps the brackets of CorefUD's `Entity=` attribute balanced when empty nodes are dropped. */
import { addMisc, getMiscValue, removeMisc } from "../syntax/misc.ts";
import type { Word } from "../syntax/sentence.ts";

/** An empty node: its MISC column, and the number of words before it. */
export interface EmptyNode {
  misc: string;
  wordCount: number;
}

/** The brackets on one node: `(e1-person` opens a mention, `e1)` closes one, `(e2)` does both. */
interface Brackets {
  opening: string[];
  closing: string[];
  single: string[];
}

/**
 * Moves each opening bracket of an empty node to the next word, and each closing one to the
 * previous word. A mention that covers no word is dropped.
 *
 * @param words The words of a sentence, whose MISC is modified.
 * @param emptyNodes Its empty nodes, in order.
 */
export function moveEntityBrackets(words: Word[], emptyNodes: readonly EmptyNode[]): void {
  let pending: string[] = [];
  emptyNodes.forEach(({ misc, wordCount }, index) => {
    const { opening, closing } = parseBrackets(misc);
    for (const bracket of closing) {
      if (removeLastOfEntity(pending, bracket)) continue;
      updateBrackets(words[wordCount - 1], (own) => {
        const opened = removeLastOfEntity(own.opening, bracket);
        if (opened) own.single.unshift(`${opened})`);
        else own.closing.push(bracket);
      });
    }
    pending.push(...opening);
    if (emptyNodes[index + 1]?.wordCount === wordCount) return;
    for (const bracket of pending.reverse()) {
      updateBrackets(words[wordCount], (own) => {
        if (removeLastOfEntity(own.closing, bracket)) own.single.push(`${bracket})`);
        else own.opening.unshift(bracket);
      });
    }
    pending = [];
  });
}

function parseBrackets(misc: string): Brackets {
  const brackets: Brackets = { opening: [], closing: [], single: [] };
  for (const bracket of getMiscValue(misc, "Entity")?.match(/\([^()]*\)?|[^()]+\)/g) ?? []) {
    const kind = bracket[0] !== "(" ? "closing" : bracket.endsWith(")") ? "single" : "opening";
    brackets[kind].push(bracket);
  }
  return brackets;
}

/** Removes and returns the last of `brackets` that has the entity id of `bracket`. */
function removeLastOfEntity(brackets: string[], bracket: string): string | undefined {
  const getId = (text: string): string | undefined => /[^()-]+/.exec(text)?.[0];
  const index = brackets.findLastIndex((other) => getId(other) === getId(bracket));
  return index < 0 ? undefined : brackets.splice(index, 1)[0];
}

function updateBrackets(word: Word | undefined, update: (brackets: Brackets) => void): void {
  if (!word) return;
  const brackets = parseBrackets(word.misc), { opening, closing, single } = brackets;
  update(brackets);
  // This is the order that the format requires.
  const ordered = closing.length > 0 ? [single, closing, opening] : [opening, single];
  word.misc = addMisc(removeMisc(word.misc, "Entity"), `Entity=${ordered.flat().join("")}`);
}
