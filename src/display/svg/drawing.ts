/**
 * SVG primitives. Drawings are strings, built without a DOM. They contain no ids and no style
 * sheet, so a page can embed any number of them and restyle them by class.
 */
import { escapeMarkup } from "../view.ts";

/** SVG elements that fill a box whose top left corner is at (0, 0). */
export interface Drawing {
  width: number;
  height: number;
  body: string;
}

/** Each color has a contrast ratio above 4.5 on the white background. Keys are also CSS classes. */
const COLORS = {
  plain: "#1c2128",
  faint: "#636c76",
  label: "#0b5cad",
  wrong: "#c62d00",
  gold: "#00704f",
  gap: "#9a2f9a",
};

/** The meaning of an element, which determines its color. */
export type ColorRole = keyof typeof COLORS;

/** One line of text. `size` is the font size in pixels. */
export interface Label {
  text: string;
  size: number;
  color: ColorRole;
  bold?: boolean;
}

/** The margin on each side of an SVG document, in pixels. */
export const DOCUMENT_MARGIN = 12;
const LINE_SPACING = 3;

/** The estimated width of a character in ems, by the first pattern that it matches. */
const CHARACTER_WIDTHS: [RegExp, number][] = [
  [/[ijl.,:;'|! ]/, 0.29],
  [/[ftrI()/[\]-]/, 0.38],
  [/[mwMW@%]/, 0.92],
  [/[A-Z&#+=<>~^]/, 0.73],
  [/\p{M}/u, 0],
  [/[^\u0530-\u{10FFFF}]/u, 0.6],
];
const DEFAULT_CHARACTER_WIDTH = 1.2;

/** Escapes text for XML. Characters that XML cannot represent become U+FFFD. */
export function escapeXml(text: string): string {
  return escapeMarkup(text.replace(/[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu, "\uFFFD"));
}

/** Estimates the width of the widest label. No font is available, so it overestimates. */
export function measureWidth(labels: readonly Label[]): number {
  return labels.reduce((maxWidth, { text, size, bold }) => {
    let ems = 0;
    for (const character of text) {
      ems += CHARACTER_WIDTHS.find(([pattern]) => pattern.test(character))?.[1] ??
        DEFAULT_CHARACTER_WIDTH;
    }
    return Math.max(maxWidth, Math.ceil(ems * size * (bold ? 1.1 : 1)));
  }, 0);
}

/** Computes the height of vertically stacked labels. */
export function measureHeight(labels: readonly Label[]): number {
  return labels.reduce((height, { size }) => height + size + LINE_SPACING, 0);
}

/** Draws labels from `top` downwards, centered on `x`. `attributes` is added to each element. */
export function drawLabels(
  labels: readonly Label[],
  x: number,
  top: number,
  attributes = "",
): string {
  let y = top - LINE_SPACING - 1;
  return labels.map(({ text, size, color, bold }) =>
    `<text class="${color}" x="${Math.round(x)}" y="${Math.round(y += size + LINE_SPACING)}" ` +
    `font-size="${size}" fill="${COLORS[color]}"${bold ? ' font-weight="bold"' : ""}` +
    `${attributes}>${escapeXml(text)}</text>`
  ).join("");
}

/** Draws a line along the SVG path data `path`. */
export function drawLine(path: string, color: ColorRole, dashed = false): string {
  const dashes = dashed ? ' stroke-dasharray="5 3"' : "";
  return `<path class="line ${color}" d="${path}" fill="none" stroke="${COLORS[color]}"${dashes}/>`;
}

/** Draws an arrowhead with its tip at (`x`, `y`). `direction` is 1 for down and -1 for up. */
export function drawArrowhead(x: number, y: number, direction: number, color: ColorRole): string {
  return `<path class="${color}" d="M${x} ${y}l-3 ${-7 * direction}h6z" fill="${COLORS[color]}"/>`;
}

/** Wraps `body` in a group element with `attributes` and the tooltip `title`. */
export function drawGroup(
  attributes: Record<string, unknown>,
  title: string,
  body: string,
): string {
  const attributeText = Object.entries(attributes)
    .map(([name, value]) => ` ${name}="${escapeXml(`${value}`)}"`).join("");
  return `<g${attributeText}><title>${escapeXml(title)}</title>${body}</g>\n`;
}

/** Draws left-aligned lines of text. */
export function drawCaption(labels: readonly Label[]): Drawing {
  const body = drawLabels(labels, 0, 0, ' text-anchor="start"');
  return { width: measureWidth(labels), height: measureHeight(labels), body };
}

/** Stacks drawings vertically, `gap` pixels apart. */
export function stackDrawings(drawings: readonly Drawing[], gap: number): Drawing {
  const { width, height, parts } = positionDrawings(drawings, gap);
  return { width, height, body: parts.join("") };
}

/** Converts a drawing to an SVG document with the accessible name `title`. */
export function toSvg(title: string, drawing: Drawing): string {
  return toSvgParts(title, [drawing], 0).join("");
}

/** Stacks drawings in one SVG document, returned in parts that may exceed one string's limit. */
export function toSvgParts(title: string, drawings: readonly Drawing[], gap: number): string[] {
  const { parts, ...content } = positionDrawings(drawings, gap);
  const [width, height] = [content.width, content.height]
    .map((size) => Math.ceil(size) + 2 * DOCUMENT_MARGIN);
  const origin = -DOCUMENT_MARGIN;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" role="img" width="${width}" height="${height}" ` +
    `viewBox="${origin} ${origin} ${width} ${height}" text-anchor="middle" stroke-width="1.2" ` +
    `font-family="Helvetica, Arial, sans-serif"><title>${escapeXml(title)}</title>\n` +
    `<rect class="ground" x="${origin}" y="${origin}" width="${width}" height="${height}" ` +
    'rx="6" fill="white"/>\n',
    ...parts,
    "</svg>\n",
  ];
}

function positionDrawings(
  drawings: readonly Drawing[],
  gap: number,
): { width: number; height: number; parts: string[] } {
  let width = 0, height = 0;
  const parts = drawings.map((drawing, index) => {
    const top = index === 0 ? 0 : height + gap;
    width = Math.max(width, drawing.width);
    height = top + drawing.height;
    return top ? `<g transform="translate(0 ${top})">\n${drawing.body}</g>\n` : drawing.body;
  });
  return { width, height, parts };
}
