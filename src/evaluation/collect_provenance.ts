/** Computes the provenance of a parser's results. */
import { createHash } from "node:crypto";
import { realpathSync } from "node:fs";
import { extname } from "node:path";
import process from "node:process";
import { fileURLToPath } from "node:url";
import { SHEET_NAMES } from "../grammar/sheets/sheets.ts";
import { readPackageManifest } from "../io/files.ts";
import type { Parser } from "../parser/parser.ts";
import { hashTreebank, type Treebank } from "../treebanks/dataset.ts";
import type { Provenance } from "./provenance.ts";

/**
 * @param parser The parser.
 * @param treebanks The gold data that it is scored on.
 * @returns The provenance of its results.
 */
export function collectProvenance(parser: Parser, treebanks: readonly Treebank[]): Provenance {
  const { profile, backend, edits } = parser.provenance;
  const { modelFiles, setup: { sheets, grammar } } = parser;
  // Only a row's cells count. Its source location depends on where the file is.
  const rowsBySheet = SHEET_NAMES.map((name) => [
    name,
    sheets[name].map((row: object) =>
      Object.entries(row).filter(([, cell]) => cell && typeof cell !== "object").sort()
    ),
  ]);
  const removals = [grammar.without, grammar.withoutFeatures].map((names = []) => names.toSorted());
  return {
    system: parser.label,
    version: readPackageManifest().version,
    command: getCommandLine(),
    profile,
    backend: modelFiles && backend,
    edits: [...edits],
    hashes: {
      sheets: computeSha256(JSON.stringify([rowsBySheet, removals])),
      model: modelFiles && computeSha256(modelFiles.onnx),
      data: hashTreebanks(treebanks),
    },
  };
}

/**
 * @param systemFile The path of a file of predictions.
 * @param systemText Its content.
 * @param goldText The content of the gold file.
 * @returns The provenance of the scores of one file against the other.
 */
export function collectFileProvenance(
  systemFile: string,
  systemText: string,
  goldText: string,
): Provenance {
  return {
    system: systemFile,
    version: readPackageManifest().version,
    command: getCommandLine(),
    edits: [],
    hashes: { predictions: computeSha256(systemText), data: computeSha256(goldText) },
  };
}

/**
 * @param treebanks Gold data.
 * @returns Its hash in a provenance.
 */
export function hashTreebanks(treebanks: readonly Treebank[]): string {
  return computeSha256(treebanks.map(hashTreebank).join("\n"));
}

function computeSha256(content: string | Uint8Array): string {
  return createHash("sha256").update(content).digest("hex");
}

/** Another program's arguments may hold secrets, so only those of `dph` itself are recorded. */
function getCommandLine(): string | undefined {
  const mainScript = fileURLToPath(
    new URL(`../cli/main${extname(import.meta.url)}`, import.meta.url),
  );
  try {
    if (realpathSync(process.argv[1]) !== realpathSync(mainScript)) return undefined;
  } catch {
    return undefined;
  }
  const quote = (text: string): string =>
    /^[\w@%+=:,./-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
  // The number of threads changes no result, so it must not change the output either.
  const args = process.argv.slice(2)
    .filter((arg, i, all) => !/^--workers(=|$)/.test(arg) && all[i - 1] !== "--workers");
  return ["dph", ...args.map(quote)].join(" ");
}
