/** Seeded random numbers, so that training is reproducible. */

/** Returns the next number in [0, 1). */
export type RandomSource = () => number;

/** Creates a seeded linear congruential generator. */
export function createRandom(seed: number): RandomSource {
  return () => (seed = Math.imul(seed, 1664525) + 1013904223 >>> 0) / 2 ** 32;
}

/** Returns a copy of `items` in random order. */
export function shuffleItems<T>(items: readonly T[], random: RandomSource): T[] {
  return items.map((item) => ({ item, key: random() })).sort((a, b) => a.key - b.key)
    .map(({ item }) => item);
}
