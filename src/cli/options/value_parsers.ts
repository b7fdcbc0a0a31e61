/** Commander callbacks that convert the text of an option's value. */
import { InvalidArgumentError } from "commander";

/**
 * @param text The value as typed.
 * @returns The value as an integer of at least 1.
 */
export function parsePositiveInteger(text: string): number {
  if (/^[1-9]\d*$/.test(text)) return Number(text);
  throw new InvalidArgumentError("Expected an integer of at least 1.");
}

/**
 * @param text Comma-separated items.
 * @param previous The items of earlier occurrences of the option.
 * @returns The items of all occurrences.
 */
export function collectCommaSeparated(text: string, previous: string[] = []): string[] {
  return [...previous, ...text.split(",").map((item) => item.trim()).filter(Boolean)];
}

/**
 * @param text The value of one occurrence of a repeatable option.
 * @param previous The values of earlier occurrences.
 * @returns The values of all occurrences.
 */
export function collectRepeated(text: string, previous: string[] = []): string[] {
  return [...previous, text];
}
