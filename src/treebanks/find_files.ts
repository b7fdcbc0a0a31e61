/** Lists the files under a data directory. */
import { readdir, realpath, stat } from "node:fs/promises";
import { join, relative } from "node:path";
import { toFileError } from "../io/files.ts";

/** A file or treebank that was found but not used. */
export interface SkippedItem {
  name: string;
  reason: string;
}

/** The result of `findConlluFiles`. */
export interface FileListing {
  isDirectory: boolean;
  files: string[];
  /** Broken links, and files that look like CoNLL data but lack the `.conllu` extension. */
  skipped: SkippedItem[];
}

/**
 * Finds the `.conllu` files under a directory, in name order. Links are followed.
 * @param path A directory, or a file, which is then the only result whatever its name.
 * @returns The files, and the skipped entries by their paths relative to `path`.
 */
export async function findConlluFiles(path: string): Promise<FileListing> {
  const rethrow = (file: string) => (error: unknown): never => {
    throw toFileError(error, "read", file);
  };
  const isDirectory = (await stat(path).catch(rethrow(path))).isDirectory();
  const listing: FileListing = { isDirectory, files: isDirectory ? [] : [path], skipped: [] };
  const visitedDirectories = new Set<string>();
  const skip = (entry: string, reason: string): void => {
    listing.skipped.push({ name: relative(path, entry), reason });
  };

  async function visitDirectory(directory: string): Promise<void> {
    const realPath = await realpath(directory);
    if (visitedDirectories.has(realPath)) {
      return skip(directory, "it links to a directory that was already read");
    }
    visitedDirectories.add(realPath);
    for (const name of (await readdir(directory).catch(rethrow(directory))).sort()) {
      // Hidden entries hold other programs' copies, such as a notebook's checkpoints.
      if (name.startsWith(".")) continue;
      const entry = join(directory, name);
      const stats = await stat(entry).catch((error) =>
        ["ENOENT", "ELOOP"].includes(error.code) ? undefined : rethrow(entry)(error)
      );
      if (!stats) skip(entry, "it is a broken symbolic link");
      else if (stats.isDirectory()) await visitDirectory(entry);
      else if (/\.conllu$/i.test(name)) listing.files.push(entry);
      else if (/\.conll/i.test(name)) skip(entry, "its name does not end in .conllu");
    }
  }

  if (isDirectory) await visitDirectory(path);
  return listing;
}
