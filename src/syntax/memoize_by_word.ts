/**
 * V8 stores a longer slice as a view of its source, so caching one would keep a whole chunk of the
 * input in memory.
 */
export const MAX_KEY_LENGTH = 12;

/**
 * Memoizes a function of a word. Words over `MAX_KEY_LENGTH` are rare, and are not cached.
 *
 * @param compute The function.
 * @param maxSize The cache is cleared when it holds this many words.
 * @returns The memoized function.
 */
export function memoizeByWord<T extends object>(
  compute: (word: string) => T,
  maxSize: number,
): (word: string) => T {
  const cache = new Map<string, T>();
  return (word) => {
    if (word.length > MAX_KEY_LENGTH) return compute(word);
    let value = cache.get(word);
    if (value === undefined) {
      if (cache.size >= maxSize) cache.clear();
      cache.set(word, value = compute(word));
    }
    return value;
  };
}
