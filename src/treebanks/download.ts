/** Downloads treebanks of a Universal Dependencies release. */
import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { parseConllu } from "../formats/conllu.ts";
import { toFileError, writeFileAtomic } from "../io/files.ts";
import { InputError } from "../syntax/input_error.ts";
import { type OptionSchema, OptionTypes, validateOptions } from "../syntax/options.ts";
import { type Split, SPLITS } from "./dataset.ts";
import { fetchFile, type FetchOptions, NO_NETWORK_CODE } from "./fetch_file.ts";
import {
  DEFAULT_TREEBANK_DIRECTORY,
  formatSuggestion,
  getDisplayName,
  getRepositoryName,
  type Manifest,
  OTHER_LANGUAGES_DIRECTORY,
  readManifest,
  resolveTreebankIds,
  type TreebankId,
} from "./treebank_names.ts";

/** Options for `downloadTreebanks`. */
export interface DownloadOptions extends FetchOptions {
  /** Names such as `Welsh-CCG`, `EWT` or `Wolof`. The default is every English treebank. */
  treebanks?: readonly string[];
  /** The code in the file names of a language that data/treebanks.json lacks, such as `cy`. */
  languageCode?: string;
  /**
   * The output directory. The default is `data/ud` for English and `data/ud-other` for other
   * languages, followed by `-<release>` for a release other than the pinned one.
   */
  folder?: string;
  /** Only the pinned release's English files have checksums. Others must be complete CoNLL-U. */
  release?: string;
  splits?: readonly Split[];
  /** A mirror's URL. */
  source?: string;
  /** Download again each existing file that does not match a checksum. By default it is kept. */
  force?: boolean;
  manifest?: Manifest;
}

/** `cached` matches its checksum, `differs` does not, and `unchecked` existed and has none. */
export type FileStatus = "downloaded" | "cached" | "differs" | "unchecked";

/** What is on disk after a download. */
export interface Download {
  /** The output directory, or two joined by "and" if English and another language were named. */
  folder: string;
  release: string;
  treebanks: { name: string; licence: string; files: Partial<Record<Split, FileStatus>> }[];
  /** One line for each licence file that could not be downloaded. The next run tries again. */
  warnings: string[];
}

/** A file of the release. `urls` are its possible addresses, in the order to try. */
interface RemoteFile {
  urls: string[];
  path: string;
  sha1?: string;
}

const DOWNLOAD_SCHEMA: OptionSchema<DownloadOptions> = {
  treebanks: OptionTypes.arrayOf(OptionTypes.string),
  languageCode: OptionTypes.string,
  folder: OptionTypes.string,
  release: OptionTypes.string,
  splits: OptionTypes.arrayOf(OptionTypes.oneOf(SPLITS)),
  source: OptionTypes.string,
  force: OptionTypes.boolean,
  manifest: OptionTypes.object,
  onProgress: OptionTypes.function,
  retryDelay: OptionTypes.number(0),
  timeout: OptionTypes.number(1),
};

/**
 * Downloads the files that are not on disk yet. With every file present, it needs no network.
 * @param options The treebanks, release, splits and directory.
 * @returns Each treebank's licence, and the status of its files.
 */
export async function downloadTreebanks(options: DownloadOptions = {}): Promise<Download> {
  validateOptions("downloadTreebanks", options, DOWNLOAD_SCHEMA);
  const manifest = options.manifest ?? readManifest();
  const release = (options.release ?? manifest.release).replace(/^[rv]/i, "");
  if (!/^\d+\.\d+$/.test(release)) {
    throw new InputError(`expected a release such as ${manifest.release}, found "${release}"`);
  }
  const source = (options.source ?? manifest.source).replace(/\/+$/, "");
  if (!/^https?:\/\//i.test(source) || !URL.canParse(source)) {
    throw new InputError(`expected an http or https URL as the source, found "${source}"`);
  }
  const isPinned = release === manifest.release, splits = options.splits ?? SPLITS;
  const queries = options.treebanks?.length ? options.treebanks : ["English"];
  const idsByQuery = queries.map((name) =>
    resolveTreebankIds(name, manifest, options.languageCode)
  );
  const download: Download = { folder: "", release, treebanks: [], warnings: [] };
  const directories = new Set<string>();
  let isOffline = false;

  /** A missing licence does not fail the download, so that complete data stays usable offline. */
  async function downloadLicence(name: string, file: RemoteFile): Promise<void> {
    if (existsSync(file.path)) return;
    try {
      if (!isOffline && await downloadFile(file, options)) return;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      isOffline = error.code === NO_NETWORK_CODE;
    }
    download.warnings.push(
      `${name} lacks its licence: ${file.urls[0]} was not downloaded. The next run tries again.`,
    );
  }

  async function downloadTreebank(id: TreebankId): Promise<boolean> {
    const isEnglish = id.language === "English", repository = getRepositoryName(id);
    const name = getDisplayName(repository);
    if (download.treebanks.some((treebank) => treebank.name === name)) return true;
    const entry = isEnglish ? manifest.treebanks.find((t) => t.name === id.name) : undefined;
    const checksums = isPinned ? entry?.sha1 : undefined;
    const directory = options.folder ??
      (isEnglish ? DEFAULT_TREEBANK_DIRECTORY : OTHER_LANGUAGES_DIRECTORY) +
        (isPinned ? "" : `-${release}`);
    const locateFile = (...names: string[]): RemoteFile => ({
      urls: names.map((file) => `${source}/${repository}/r${release}/${file}`),
      path: join(directory, repository, names[0]),
    });
    const prefixes = getFilePrefixes(id, isPinned);
    const downloadSplit = (split: string, sha1?: string): Promise<FileStatus | undefined> => {
      const file = locateFile(...prefixes.map((prefix) => `${prefix}-ud-${split}.conllu`));
      return downloadFile({ ...file, sha1 }, options);
    };

    // A large train split is stored as `train-a`, `train-b` and so on, or as the manifest lists.
    const downloadTrainParts = async (): Promise<FileStatus | undefined> => {
      const statuses: FileStatus[] = [];
      for (const part of manifest.trainParts?.[name]?.split(" ") ?? "abcdefghijklmnopqrstuvwxyz") {
        const status = await downloadSplit(`train-${part}`);
        if (!status) break;
        statuses.push(status);
      }
      return statuses.includes("downloaded") ? "downloaded" : statuses[0];
    };

    const files: Partial<Record<Split, FileStatus>> = {};
    for (const split of splits.filter((split) => !checksums || checksums[split])) {
      const status = await downloadSplit(split, checksums?.[split]) ??
        (split === "train" ? await downloadTrainParts() : undefined);
      if (status) files[split] = status;
    }
    if (Object.keys(files).length === 0) return false;
    await downloadLicence(name, locateFile("LICENSE.txt"));
    directories.add(directory);
    download.treebanks.push({ name, licence: entry?.licence ?? "see LICENSE.txt", files });
    return true;
  }

  for (const [index, ids] of idsByQuery.entries()) {
    let isFound = false;
    for (const id of ids) isFound = await downloadTreebank(id) || isFound;
    if (isFound) continue;
    const query = queries[index];
    throw new InputError(
      `found no ${splits.join(" or ")} file of ${query}${formatSuggestion(query, manifest)} ` +
        `in release ${release} at ${source}`,
    );
  }
  return { ...download, folder: [...directories].join(" and ") };
}

/**
 * @param content A file's content.
 * @returns The blob hash that git, and so a release, gives it.
 */
export function computeGitHash(content: Uint8Array): string {
  return createHash("sha1").update(`blob ${content.length}\0`).update(content).digest("hex");
}

/**
 * In early releases, a language's first treebank has no name in its files: `en-ud-dev.conllu`.
 * The file is stored under the first prefix, whichever it was found under.
 */
function getFilePrefixes({ name, languageCode }: TreebankId, isPinned: boolean): string[] {
  return [`${languageCode}_${name.toLowerCase()}`, ...isPinned ? [] : [languageCode]];
}

/** Resolves to `undefined` if a file with no checksum is not in the release. */
async function downloadFile(
  { urls, path, sha1 }: RemoteFile,
  options: DownloadOptions,
): Promise<FileStatus | undefined> {
  if (existsSync(path)) {
    if (!sha1 && !options.force) return "unchecked";
    const content = await readFile(path).catch((error) => {
      throw toFileError(error, "read", path);
    });
    if (computeGitHash(content) === sha1) return "cached";
    if (!options.force) return "differs";
  }
  const findDefect = (content: Uint8Array): string | undefined => {
    if (!sha1) return path.endsWith(".conllu") ? findConlluDefect(content) : undefined;
    return computeGitHash(content) === sha1
      ? undefined
      : "the response does not match its checksum";
  };
  for (const url of urls) {
    const content = await fetchFile(url, findDefect, options);
    if (!content) continue;
    await writeFileAtomic(path, content);
    return "downloaded";
  }
  if (sha1) throw new InputError(`cannot download ${urls[0]}: the server has no such file`);
  return undefined;
}

function findConlluDefect(content: Uint8Array): string | undefined {
  const defect = "the response is not a complete CoNLL-U file";
  try {
    const text = new TextDecoder("utf-8", { fatal: true }).decode(content);
    const isComplete = /\n\r?\n$/.test(text) && parseConllu(text, { file: "line" }).length > 0;
    return isComplete ? undefined : defect;
  } catch (error) {
    return `${defect} (${(error as Error).message})`;
  }
}
