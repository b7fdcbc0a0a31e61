import { readdir, stat } from "node:fs/promises";
import { toFileError } from "./files.ts";

/**
 * @param path A path.
 * @returns Whether a file or a directory exists there.
 */
export function pathExists(path: string): Promise<boolean> {
  return stat(path).then(() => true, () => false);
}

/**
 * @param path The path of a file or a directory.
 * @returns Whether it is a directory.
 * @throws {InputError} If the path cannot be read.
 */
export async function isDirectory(path: string): Promise<boolean> {
  const stats = await stat(path).catch((error) => Promise.reject(toFileError(error, "read", path)));
  return stats.isDirectory();
}

/**
 * @param path The path of a directory.
 * @returns The names of its entries, sorted.
 * @throws {InputError} If the directory cannot be read.
 */
export async function listDirectory(path: string): Promise<string[]> {
  const names = await readdir(path).catch((error) =>
    Promise.reject(toFileError(error, "read", path))
  );
  return names.sort();
}
