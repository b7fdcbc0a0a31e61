/** Reading and writing users' files, and locating the package's own. */
import { Buffer, isUtf8 } from "node:buffer";
import { createReadStream, readFileSync, rmSync } from "node:fs";
import { chmod, type FileHandle, mkdir, open, realpath, rename, rm, stat } from "node:fs/promises";
import { constants } from "node:os";
import { dirname } from "node:path";
import process from "node:process";
import { fileURLToPath } from "node:url";
import { InputError } from "../syntax/input_error.ts";

type FileContent = string | Uint8Array | AsyncIterable<string | Uint8Array>;

/** The default limit of `readText`, in characters. V8's maximum string length is a little higher. */
export const MAX_FILE_LENGTH = 500_000_000;
const TERMINATION_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
const ERRNO_MESSAGES: Record<string, string> = {
  ENOENT: "there is no such file or directory",
  EISDIR: "it is a directory",
  ENOTDIR: "a part of its path is not a directory",
  EACCES: "permission is denied",
  ENOSPC: "the disk is full",
};

/**
 * @param relativePath The path of a shipped file from the package's root, such as `rules/en`.
 * @returns Its absolute path.
 */
export function resolvePackagePath(relativePath: string): string {
  // The build for Node is one directory deeper, in dist/.
  const root = import.meta.url.endsWith(".ts") ? "../../" : "../../../";
  return fileURLToPath(new URL(root + relativePath, import.meta.url));
}

/** @returns The fields of the package's package.json that are shown to users. */
export function readPackageManifest(): { version: string; description: string } {
  return JSON.parse(readFileSync(resolvePackagePath("package.json"), "utf8"));
}

/**
 * Converts a file system error to one that names the file and the cause.
 *
 * @param error What was thrown.
 * @param action The verb for the message, such as `read`.
 * @param file The path.
 * @returns An `InputError` with the code `file-system`, or `error` if it is of another kind.
 */
export function toFileError(error: unknown, action: string, file: string): unknown {
  const { code, message } = error as NodeJS.ErrnoException;
  if (!code || error instanceof InputError) return error;
  const reason = `cannot ${action} it: ${ERRNO_MESSAGES[code] ?? message}`;
  return new InputError(reason, { file }, { code: "file-system", value: code });
}

/**
 * Streams UTF-8 text, without a byte order mark.
 *
 * @param path The file. Without it, standard input is read.
 * @returns The text in chunks.
 * @throws {InputError} If the file cannot be read, or with the line of its first invalid byte.
 */
export async function* streamText(path?: string): AsyncGenerator<string> {
  const file = path ?? "standard input";
  const decoder = new TextDecoder("utf-8", { fatal: true });
  let line = 1;
  const decode = (bytes?: Buffer): string => {
    try {
      return decoder.decode(bytes, { stream: bytes !== undefined });
    } catch {
      line += bytes ? countValidUtf8Lines(bytes) : 0;
      throw new InputError("the text is not UTF-8: save the file as UTF-8", { file, line });
    }
  };
  try {
    for await (const bytes of path === undefined ? process.stdin : createReadStream(path)) {
      const text = decode(bytes);
      for (let i = text.indexOf("\n"); i >= 0; i = text.indexOf("\n", i + 1)) line++;
      yield text;
    }
    decode();
  } catch (error) {
    throw toFileError(error, "read", file);
  }
}

/** Counts the lines of `chunk` before the first that is not valid UTF-8. */
function countValidUtf8Lines(chunk: Buffer): number {
  // The chunk may start with the continuation bytes of the previous chunk's last character.
  const lines = chunk.toString("latin1").replace(/^[\x80-\xbf]{1,3}/, "").split(/\r\n?|\n/);
  return Math.max(0, lines.findIndex((line) => !isUtf8(Buffer.from(line, "latin1"))));
}

/**
 * Reads a whole UTF-8 file.
 *
 * @param path The file. Without it, standard input is read.
 * @param maxLength The most characters to accept.
 * @returns The text, without a byte order mark.
 */
export async function readText(path?: string, maxLength = MAX_FILE_LENGTH): Promise<string> {
  let text = "";
  for await (const chunk of streamText(path)) {
    text += chunk;
    if (text.length <= maxLength) continue;
    throw new InputError(
      `the file is longer than the limit of ${maxLength.toLocaleString("en")} characters`,
      { file: path ?? "standard input" },
    );
  }
  return text;
}

/**
 * Writes a file atomically: a failed or interrupted run leaves the old file unchanged. A symbolic
 * link is followed, a replaced file keeps its permissions, and missing directories are created.
 *
 * @param path The file.
 * @param content Text or bytes, whole or in chunks.
 */
export async function writeFileAtomic(path: string, content: FileContent): Promise<void> {
  try {
    const existing = await stat(path).catch((error) =>
      error.code === "ENOENT" ? undefined : Promise.reject(error)
    );
    if (!existing) {
      await mkdir(dirname(path), { recursive: true });
      await replaceFile(path, content);
    } else if (existing.isFile()) {
      await replaceFile(await realpath(path), content, existing.mode & 0o777);
    } else {
      // A device or a named pipe, such as /dev/null, must not be replaced by a regular file.
      await writeAndClose(await open(path, "w"), content);
    }
  } catch (error) {
    throw toFileError(error, "write", path);
  }
}

async function replaceFile(path: string, content: FileContent, mode?: number): Promise<void> {
  const partialPath = `${path}.${crypto.randomUUID().slice(0, 8)}.partial`;
  const unregister = registerPartialFile(partialPath);
  try {
    await writeAndClose(await open(partialPath, "wx", mode), content);
    // The umask may have narrowed the mode.
    if (mode !== undefined) await chmod(partialPath, mode);
    await rename(partialPath, path);
  } finally {
    await rm(partialPath, { force: true }).finally(unregister);
  }
}

async function writeAndClose(file: FileHandle, content: FileContent): Promise<void> {
  try {
    const isSingleChunk = typeof content === "string" || content instanceof Uint8Array;
    for await (const chunk of isSingleChunk ? [content] : content) await file.writeFile(chunk);
  } finally {
    await file.close();
  }
}

const partialPaths = new Set<string>();

const CLEANUP_LISTENERS: [event: string, listener: () => void][] = [
  ["exit", () => partialPaths.forEach((path) => rmSync(path, { force: true }))],
  ...TERMINATION_SIGNALS.map((signal): [string, () => void] => [signal, () => {
    // A program that has its own listener decides whether to exit.
    if (process.listenerCount(signal) === 1) process.exit(128 + constants.signals[signal]);
  }]),
];

/**
 * Removes `path` if the process exits or gets a termination signal before the returned function is
 * called. Signals are handled only during that time, because a listener waits for a busy thread.
 */
function registerPartialFile(path: string): () => void {
  if (partialPaths.add(path).size === 1) {
    for (const [event, listener] of CLEANUP_LISTENERS) process.on(event, listener);
  }
  return () => {
    partialPaths.delete(path);
    if (partialPaths.size > 0) return;
    for (const [event, listener] of CLEANUP_LISTENERS) process.off(event, listener);
  };
}
