/** Fetches one file over HTTP, with retries. */
import { Buffer } from "node:buffer";
import { setTimeout as sleep } from "node:timers/promises";
import { InputError } from "../syntax/input_error.ts";

/** Options for `fetchFile`. */
export interface FetchOptions {
  /** Called with a line of text as the work proceeds. */
  onProgress?: (text: string) => void;
  /** Milliseconds before the first retry. The delay doubles for each further one. Default 1,000. */
  retryDelay?: number;
  /** Milliseconds to wait for the next data from the server. Default 20,000. */
  timeout?: number;
}

/** The `code` of the error for a server that could not be reached. */
export const NO_NETWORK_CODE = "no-network";

const MAX_ATTEMPTS = 3;
/** A rate limit ends by itself, so it gets more attempts: up to 31 seconds of default back-off. */
const MAX_RATE_LIMITED_ATTEMPTS = 6;
/** A longer `Retry-After` fails at once, with the time to wait in the message. */
const MAX_RETRY_AFTER_MS = 300_000;

/** A failed attempt. */
class FetchFailure extends Error {
  constructor(
    message: string,
    readonly details: { maxAttempts?: number; retryAfterMs?: number; code?: string } = {},
  ) {
    super(message);
  }
}

/**
 * Fetches a file, with exponential back-off that honours `Retry-After`.
 * @param url The file's address.
 * @param findDefect Returns the reason why a complete response is unusable, if there is one.
 * @param options The delays, and a progress callback.
 * @returns The content, or `undefined` if the server answers 404.
 * @throws {InputError} After the last attempt, or at once for an error that a retry cannot fix.
 */
export async function fetchFile(
  url: string,
  findDefect: (content: Uint8Array) => string | undefined,
  options: FetchOptions,
): Promise<Uint8Array | undefined> {
  for (let attempt = 1;; attempt++) {
    try {
      const content = await fetchOnce(url, options);
      const defect = content && findDefect(content);
      if (defect) throw new FetchFailure(defect);
      return content;
    } catch (error) {
      if (!(error instanceof FetchFailure)) throw error;
      const { maxAttempts = MAX_ATTEMPTS, retryAfterMs = 0, code } = error.details;
      if (attempt >= maxAttempts) {
        throw new InputError(
          `cannot download ${url}${attempt > 1 ? ` in ${attempt} attempts` : ""}: ` +
            `${error.message}. Finished files are kept for the next run. To use a local copy ` +
            "instead, name its directory, as in `dph evaluate --data DIRECTORY`",
          undefined,
          { code },
        );
      }
      const delayMs = Math.max(retryAfterMs, (options.retryDelay ?? 1000) * 2 ** (attempt - 1));
      options.onProgress?.(`Retrying ${url} in ${Math.ceil(delayMs / 1000)} s: ${error.message}`);
      await sleep(delayMs);
    }
  }
}

async function fetchOnce(
  url: string,
  { onProgress, timeout = 20_000 }: FetchOptions,
): Promise<Uint8Array | undefined> {
  const controller = new AbortController();
  let idleTimer = setTimeout(() => controller.abort(), timeout);
  try {
    const response = await fetch(url, { signal: controller.signal }).catch((error) => {
      if (!controller.signal.aborted) throw classifyConnectionError(error);
      const message = `the server did not respond within ${timeout / 1000} s`;
      throw new FetchFailure(message, { code: NO_NETWORK_CODE });
    });
    if (!response.ok || !response.body) {
      await response.body?.cancel();
      if (response.status === 404) return undefined;
      throw classifyStatus(response);
    }
    const chunks: Uint8Array[] = [];
    let byteCount = 0;
    try {
      for await (const chunk of response.body) {
        clearTimeout(idleTimer);
        idleTimer = setTimeout(() => controller.abort(), timeout);
        chunks.push(chunk);
        byteCount += chunk.length;
        onProgress?.(`Downloading ${url.split("/").at(-1)}: ${(byteCount / 1e6).toFixed(1)} MB`);
      }
    } catch {
      throw new FetchFailure(`the response was cut off after ${byteCount} bytes`);
    }
    return Buffer.concat(chunks);
  } finally {
    clearTimeout(idleTimer);
  }
}

/** Deno puts the cause of a failed `fetch` in its message, and Node in its `cause`. */
function classifyConnectionError(error: Error): FetchFailure {
  if (["NotCapable", "PermissionDenied"].includes(error.name)) {
    return new FetchFailure(`permission is denied: ${error.message}`, { maxAttempts: 1 });
  }
  const cause = error.cause as NodeJS.ErrnoException | undefined;
  const detail = [cause?.code, cause?.message ?? error.message].filter(Boolean).join(": ")
    .replace(/^error sending request.*?\(https?:\S*\)(?: \(\S*\))?: /, "").trim();
  if (/cert|tls|ssl|handshake|corrupt message/i.test(detail)) {
    const message = `the TLS connection failed (${detail}). Behind a proxy with its own ` +
      "certificate, set DENO_CERT or NODE_EXTRA_CA_CERTS";
    return new FetchFailure(message, { maxAttempts: 1 });
  }
  if (/EACCES|EPERM|permission denied|not permitted/i.test(detail)) {
    return new FetchFailure(`permission is denied: ${detail}`, { maxAttempts: 1 });
  }
  const message = `there is no network connection to the server (${detail})`;
  return new FetchFailure(message, { code: NO_NETWORK_CODE });
}

function classifyStatus({ status, headers }: Response): FetchFailure {
  const message = `the server answered with status ${status}`;
  const retryAfterMs = parseRetryAfter(headers.get("retry-after"));
  if (retryAfterMs !== undefined && retryAfterMs > MAX_RETRY_AFTER_MS) {
    const wait = `${message}, and asks to retry after ${Math.ceil(retryAfterMs / 1000)} s`;
    return new FetchFailure(wait, { maxAttempts: 1 });
  }
  if (status === 429 || retryAfterMs !== undefined) {
    const details = { maxAttempts: MAX_RATE_LIMITED_ATTEMPTS, retryAfterMs };
    return new FetchFailure(status === 429 ? `${message} (too many requests)` : message, details);
  }
  return new FetchFailure(message, status < 500 && status !== 408 ? { maxAttempts: 1 } : {});
}

/** The header holds a number of seconds or an HTTP date. */
function parseRetryAfter(header: string | null): number | undefined {
  if (!header) return undefined;
  const delayMs = /^[\d.]+$/.test(header) ? 1000 * Number(header) : Date.parse(header) - Date.now();
  return Number.isNaN(delayMs) ? undefined : Math.max(0, delayMs);
}
