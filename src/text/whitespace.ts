/** Scans white space and runs. A run is a maximal substring with no white space. */

/**
 * Tests whether a UTF-16 code unit is white space in JavaScript or in Python. The UD validator is
 * written in Python, and rejects a word that begins or ends with white space.
 */
export function isSpace(code: number): boolean {
  if (code < 0x85) return code <= 0x20 && (code >= 0x1c || (code >= 0x09 && code <= 0x0d));
  if (code < 0x2000) return code === 0x85 || code === 0xa0 || code === 0x1680;
  return code <= 0x200a || code === 0x2028 || code === 0x2029 || code === 0x202f ||
    code === 0x205f || code === 0x3000 || code === 0xfeff;
}

/** Returns the end of the white space that starts at `offset`. */
export function findSpaceEnd(text: string, offset: number): number {
  while (offset < text.length && isSpace(text.charCodeAt(offset))) offset++;
  return offset;
}

/** Returns the end of the run that starts at `offset`. */
export function findRunEnd(text: string, offset: number): number {
  while (offset < text.length && !isSpace(text.charCodeAt(offset))) offset++;
  return offset;
}

/** Returns the start of the run that ends at `offset`. */
export function findRunStart(text: string, offset: number): number {
  while (offset > 0 && !isSpace(text.charCodeAt(offset - 1))) offset--;
  return offset;
}

/** Matches one line break. */
export const LINE_BREAK = /\r\n|[\n\v\f\r\x85\u2028\u2029]/g;

/** Counts the line breaks in white space. A form feed or a paragraph separator counts as two. */
export function countLineBreaks(space: string): number {
  return space.replace(/[\f\u2029]/g, "\n\n").match(LINE_BREAK)?.length ?? 0;
}
