/** Suggestions for misspelt names. */

/** Longer names get no suggestion, which bounds the quadratic cost of comparing them. */
const MAX_NAME_LENGTH = 100;

/**
 * Finds the candidate that `name` is most likely a misspelling of. Letter case is ignored.
 *
 * @param name The unknown name.
 * @param candidates The valid names. The first wins a tie.
 * @returns The nearest candidate within one edit per three characters, or `undefined`.
 */
export function findNearestName(name: string, candidates: Iterable<string>): string | undefined {
  if (name.length > MAX_NAME_LENGTH) return undefined;
  let nearest: string | undefined, minDistance = Infinity;
  for (const candidate of candidates) {
    const distance = getEditDistance(name.toLowerCase(), candidate.toLowerCase());
    const maxDistance = Math.floor(Math.max(name.length, candidate.length) / 3);
    if (distance > maxDistance || distance >= minDistance) continue;
    nearest = candidate;
    minDistance = distance;
  }
  return nearest;
}

/**
 * Formats the second half of an error message about an unknown name.
 *
 * @param name The unknown name.
 * @param choices The valid names.
 * @returns `expected a, b, c`, followed by ` (did you mean "a"?)` if one of them is near `name`.
 */
export function formatChoices(name: string, choices: readonly string[]): string {
  const nearest = findNearestName(name, choices);
  return `expected ${choices.join(", ")}${nearest ? ` (did you mean "${nearest}"?)` : ""}`;
}

/**
 * Counts the insertions, deletions, substitutions and adjacent transpositions between two strings.
 *
 * @param source The first string.
 * @param target The second string.
 * @returns The optimal string alignment distance.
 */
export function getEditDistance(source: string, target: string): number {
  const rows = [Array.from({ length: target.length + 1 }, (_, j) => j)];
  for (let i = 1; i <= source.length; i++) {
    const row = rows[i] = [i], previous = rows[i - 1];
    for (let j = 1; j <= target.length; j++) {
      const substitution = previous[j - 1] + Number(source[i - 1] !== target[j - 1]);
      row[j] = Math.min(substitution, previous[j] + 1, row[j - 1] + 1);
      if (i > 1 && j > 1 && source[i - 1] === target[j - 2] && source[i - 2] === target[j - 1]) {
        row[j] = Math.min(row[j], rows[i - 2][j - 2] + 1);
      }
    }
  }
  return rows[source.length][target.length];
}
