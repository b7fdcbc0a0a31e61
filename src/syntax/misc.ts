/** The attributes of CoNLL-U's MISC column, and the escapes that their values use. */

const ESCAPES: Record<string, string> = {
  " ": "s",
  "\t": "t",
  "\r": "r",
  "\n": "n",
  "|": "p",
  "\\": "\\",
};
const UNESCAPES = Object.fromEntries(Object.entries(ESCAPES).map(([char, code]) => [code, char]));

/**
 * @param text Any text.
 * @returns A MISC value in ASCII, with UD's escapes `\s`, `\t`, `\r`, `\n`, `\p`, `\\` and `\uXXXX`.
 */
export function escapeMisc(text: string): string {
  return text.replace(/[^!-~]|[|\\]/g, (char) => {
    const code = char.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0");
    return `\\${ESCAPES[char] ?? `u${code}`}`;
  });
}

/**
 * @param value A MISC value, as `escapeMisc` writes it.
 * @returns The text.
 */
export function unescapeMisc(value: string): string {
  return value.replace(
    /\\(u[\dA-Fa-f]{4}|[strnp\\])/g,
    (_, code: string) => UNESCAPES[code] ?? String.fromCharCode(parseInt(code.slice(1), 16)),
  );
}

/**
 * @param misc A MISC column.
 * @param attribute An attribute, as `Name=value`.
 * @returns The column with the attribute appended.
 */
export function addMisc(misc: string, attribute: string): string {
  return misc === "_" ? attribute : `${misc}|${attribute}`;
}

/**
 * @param misc A MISC column.
 * @param name An attribute's name.
 * @returns Its value, still escaped, or `undefined`.
 */
export function getMiscValue(misc: string, name: string): string | undefined {
  if (!misc.includes(name)) return undefined;
  return misc.split("|").find((item) => item.startsWith(`${name}=`))?.slice(name.length + 1);
}

/**
 * @param misc A MISC column.
 * @param name An attribute's name.
 * @returns The column without that attribute.
 */
export function removeMisc(misc: string, name: string): string {
  if (!misc.includes(name)) return misc;
  return misc.split("|").filter((item) => !item.startsWith(`${name}=`)).join("|") || "_";
}

/**
 * @param misc A token's MISC column.
 * @returns The white space that follows the token.
 */
export function getSpacesAfter(misc: string): string {
  if (getMiscValue(misc, "SpaceAfter") === "No") return "";
  const spaces = getMiscValue(misc, "SpacesAfter");
  return spaces === undefined ? " " : unescapeMisc(spaces);
}
