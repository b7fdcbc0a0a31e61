/** Wall-clock timing and its statistics. */

/** On one core, V8 compiles hot code on the core that runs it, so a short warm-up is not enough. */
const WARM_UP_SECONDS = 10;

/** Returns the seconds that `task` takes. */
export async function measureSeconds(task: () => unknown): Promise<number> {
  const startTime = performance.now();
  await task();
  return (performance.now() - startTime) / 1000;
}

/** Repeats `task` for `seconds`, so that it reaches its steady speed. */
export async function warmUp(task: () => unknown, seconds = WARM_UP_SECONDS): Promise<void> {
  for (let elapsed = 0; elapsed < seconds;) elapsed += await measureSeconds(task);
}

/** Returns the value below which the fraction `probability` of `values` lies. */
export function getQuantile(values: readonly number[], probability: number): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length * probability)];
}

/** Returns the median of `values`, or the upper of the two middle values. */
export function getMedian(values: readonly number[]): number {
  return getQuantile(values, 0.5);
}
