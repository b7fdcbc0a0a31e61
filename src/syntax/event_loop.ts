/** Cooperative scheduling for long synchronous work. */

/** @returns A promise that resolves after pending messages, timers and signals are handled. */
export function yieldToEventLoop(): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve));
}
