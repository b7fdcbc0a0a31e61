import { getEditDistance } from "../syntax/nearest_name.ts";

/** Shorter names, such as `NP` and `VP`, often differ by one letter on purpose. */
const MIN_LENGTH_FOR_ONE_EDIT = 4;
const MIN_LENGTH_FOR_TWO_EDITS = 9;

/**
 * Finds the name that `name` is almost certainly a misspelling of. This is stricter than a
 * suggestion in an error message, because the caller rejects a sheet on this evidence alone.
 *
 * @param name A name that nothing else refers to.
 * @param candidates The names that are in use.
 * @returns The intended name, or `undefined` if no candidate is close enough.
 */
export function findIntendedName(name: string, candidates: Iterable<string>): string | undefined {
  const normalized = normalizeName(name);
  let intended: string | undefined, minDistance = Infinity;
  for (const candidate of candidates) {
    if (candidate === name) continue;
    const distance = getMisspellingDistance(normalized, normalizeName(candidate));
    if (distance < minDistance) [intended, minDistance] = [candidate, distance];
  }
  return intended;
}

function normalizeName(name: string): string {
  return name.toLowerCase().replace(/[-_.\s]/g, "");
}

/** Returns the edit distance if it is small enough for a typing error, and otherwise `Infinity`. */
function getMisspellingDistance(a: string, b: string): number {
  if (a === b) return 0;
  // Names such as `object-1` and `object-2` are members of a series.
  if (Math.abs(a.length - b.length) > 2 || a.replace(/\d/g, "") === b.replace(/\d/g, "")) {
    return Infinity;
  }
  const length = Math.max(a.length, b.length), distance = getEditDistance(a, b);
  if (length < MIN_LENGTH_FOR_ONE_EDIT) {
    const isTransposition = distance === 1 && [...a].sort().join() === [...b].sort().join();
    return isTransposition ? 1 : Infinity;
  }
  return distance <= (length < MIN_LENGTH_FOR_TWO_EDITS ? 1 : 2) ? distance : Infinity;
}
