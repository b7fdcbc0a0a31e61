import process from "node:process";

/** Reports the progress of long work on standard error. */
export interface ProgressReporter {
  update(text: string): void;
  /** Clears the line. */
  done(): void;
}

const TERMINAL_DELAY_MS = 1000;
const TERMINAL_INTERVAL_MS = 200;
const LOG_INTERVAL_MS = 10_000;
const CLEAR_LINE = "\r\x1b[K";

/**
 * Short runs print nothing. A terminal gets one line that is rewritten, and a log a few lines.
 *
 * @returns A reporter whose clock starts now.
 */
export function startProgress(): ProgressReporter {
  const { isTTY } = process.stderr;
  let nextUpdateTime = performance.now() + (isTTY ? TERMINAL_DELAY_MS : LOG_INTERVAL_MS);
  let isVisible = false;
  return {
    update(text) {
      if (performance.now() < nextUpdateTime) return;
      nextUpdateTime = performance.now() + (isTTY ? TERMINAL_INTERVAL_MS : LOG_INTERVAL_MS);
      process.stderr.write(isTTY ? CLEAR_LINE + text : `${text}\n`);
      isVisible = true;
    },
    done() {
      if (isVisible && isTTY) process.stderr.write(CLEAR_LINE);
      isVisible = false;
    },
  };
}
