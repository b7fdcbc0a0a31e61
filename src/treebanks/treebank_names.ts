/** The names of Universal Dependencies treebanks, and their default directories. */
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { resolvePackagePath } from "../io/files.ts";
import { InputError } from "../syntax/input_error.ts";
import { findNearestName } from "../syntax/nearest_name.ts";
import type { Split } from "./dataset.ts";

/** Where `dph download` puts the English treebanks, and where other commands look for them. */
export const DEFAULT_TREEBANK_DIRECTORY = "data/ud";
/** Other languages have their own directory, which keeps them out of the English totals. */
export const OTHER_LANGUAGES_DIRECTORY = "data/ud-other";

/** The content of data/treebanks.json. */
export interface Manifest {
  /** The pinned release. */
  release: string;
  /** Files are at `<source>/UD_<language>-<name>/r<release>/<file>`. */
  source: string;
  /** The English treebanks, with git's hash of each file. One with no hash is of a later release. */
  treebanks: { name: string; licence: string; sha1: Partial<Record<Split, string>> }[];
  /** For each language, its code in file names and then its treebanks, separated by spaces. */
  languages?: Record<string, string>;
  /** The suffixes of a treebank's train files, separated by spaces, if they are not a, b, c. */
  trainParts?: Record<string, string>;
}

/** One treebank of the Universal Dependencies project. */
export interface TreebankId {
  /** For example `Ancient_Greek`. */
  language: string;
  /** For example `Perseus`. */
  name: string;
  /** For example `grc`. */
  languageCode: string;
}

/** @returns The manifest that ships with the package. */
export function readManifest(): Manifest {
  return JSON.parse(readFileSync(resolvePackagePath("data/treebanks.json"), "utf8"));
}

/**
 * @param id A treebank.
 * @returns The name of its repository and directory, such as `UD_Welsh-CCG`.
 */
export function getRepositoryName({ language, name }: TreebankId): string {
  return `UD_${language}-${name}`;
}

/**
 * @param repository A name such as `UD_English-EWT` or `UD_Welsh-CCG`.
 * @returns Its name in tables: `EWT`, or `Welsh-CCG`.
 */
export function getDisplayName(repository: string): string {
  return repository.replace(/^UD_(English-)?/, "");
}

/**
 * Finds the known treebanks with a name. Letter case is ignored.
 * @param query `UD_Welsh-CCG`, `Welsh-CCG`, `cy_ccg`, an English name such as `EWT`, or a language.
 * @param manifest The manifest.
 * @returns The matching treebanks. Only a language can match several.
 */
export function findTreebankIds(query: string, manifest: Manifest): TreebankId[] {
  const key = normalizeName(query);
  return listTreebankIds(manifest).filter((id) => {
    const repository = getRepositoryName(id);
    return [repository, getDisplayName(repository), id.language, `${id.languageCode}_${id.name}`]
      .some((name) => normalizeName(name) === key);
  });
}

/**
 * Resolves a name to download. A treebank that is newer than the manifest needs its full name.
 * @param query A name as `findTreebankIds` takes it.
 * @param manifest The manifest.
 * @param languageCode The code of a language that the manifest lacks.
 * @returns At least one treebank.
 */
export function resolveTreebankIds(
  query: string,
  manifest: Manifest,
  languageCode?: string,
): TreebankId[] {
  const known = findTreebankIds(query, manifest);
  if (known.length > 0) return known.map((id) => languageCode ? { ...id, languageCode } : id);
  const [, language, name] = /^(?:UD_)?([A-Z][A-Za-z_]*)-([A-Za-z0-9]+)$/.exec(query) ?? [];
  languageCode ??= language && manifest.languages?.[language]?.split(" ")[0];
  if (language && languageCode) return [{ language, name, languageCode }];
  throw new InputError(
    `unknown treebank "${query}"${formatSuggestion(query, manifest)}: expected a name such as ` +
      "Welsh-CCG. For a language that is newer than this list, also give its language code",
  );
}

/**
 * @param query A name that matches no treebank.
 * @param manifest The manifest.
 * @returns ` (did you mean "…"?)`, or the empty string if no known name is near.
 */
export function formatSuggestion(query: string, manifest: Manifest): string {
  const names = listTreebankIds(manifest)
    .flatMap((id) => [getDisplayName(getRepositoryName(id)), id.language]);
  const nearest = findNearestName(getDisplayName(query), names);
  return nearest && nearest !== getDisplayName(query) ? ` (did you mean "${nearest}"?)` : "";
}

/**
 * Resolves the value of `--data`.
 * @param pathOrName An existing path, or the name of a downloaded treebank.
 * @param root The directory that contains `data/`.
 * @returns The treebank's directory, or else `pathOrName` itself.
 * @throws {InputError} If the name is that of a treebank that is not downloaded, or of several.
 */
export function resolveDataPath(pathOrName: string, root = "."): string {
  if (existsSync(pathOrName) || /[\\/.]/.test(pathOrName)) return pathOrName;
  const keys = new Set(findTreebankIds(pathOrName, readManifest()).map(getRepositoryName));
  const isMatch = (name: string): boolean =>
    keys.has(name) || normalizeName(name) === normalizeName(pathOrName);
  for (const parent of [DEFAULT_TREEBANK_DIRECTORY, OTHER_LANGUAGES_DIRECTORY]) {
    const directory = join(root, parent);
    const names = existsSync(directory) ? readdirSync(directory).filter(isMatch).sort() : [];
    if (names.length === 1) return join(directory, names[0]);
    if (names.length === 0) continue;
    throw new InputError(`"${pathOrName}" names several treebanks: choose ${names.join(" or ")}`);
  }
  if (keys.size === 0) return pathOrName;
  throw new InputError(
    `the treebank ${pathOrName} is not downloaded: run \`dph download ${pathOrName}\``,
  );
}

function listTreebankIds({ treebanks, languages = {} }: Manifest): TreebankId[] {
  const english = ["en", ...treebanks.map(({ name }) => name)].join(" ");
  return Object.entries({ ...languages, English: english }).flatMap(([language, entry]) => {
    const [languageCode, ...names] = entry.split(" ");
    return names.map((name) => ({ language, name, languageCode }));
  });
}

function normalizeName(name: string): string {
  return name.trim().toLowerCase().replace(/^ud_/, "").replace(/[-_ ]+/g, "_");
}
