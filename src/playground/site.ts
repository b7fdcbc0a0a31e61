/** Assembles the files of the playground. */
import { Buffer } from "node:buffer";
import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { basename, resolve } from "node:path";
import { readSheetFile } from "../grammar/sheets/sheet_files.ts";
import { readText, resolvePackagePath } from "../io/files.ts";
import { load, type LoadOptions, loadSheets } from "../parser/load.ts";
import { PROFILES } from "../parser/profiles.ts";
import { InputError } from "../syntax/input_error.ts";
import { LARGE_FILE_NAMES, type LargeFileName, type SiteData } from "./site_data.ts";

/** The content of each file of the playground, by name. */
export type Site = ReadonlyMap<string, Uint8Array>;

/** The names of the files that `buildSite` creates. */
export const SITE_FILE_NAMES = [
  "index.html",
  "style.css",
  "main.js",
  "site.json",
  "notation.txt",
  ...LARGE_FILE_NAMES,
] as const;

/** The parts of `style.css`, in cascade order. */
const STYLE_SHEETS = ["style.css", "panels.css", "drawings.css", "narrow.css"];

/** The package path at which the npm build writes the page's script. */
export const BUILT_SCRIPT_PATH = "dist/playground/main.js";

/**
 * Builds the playground in memory.
 *
 * @param options The parser that the page uses.
 * @returns The site's files.
 * @throws {InputError} If the grammar or the model does not load.
 */
export async function buildSite(options: LoadOptions = {}): Promise<Site> {
  const { profile = "default", rules, without = [] } = options;
  if (options.tags === "given" || options.backend === "native") {
    throw new InputError(
      "the playground tags plain text in a browser: it takes neither --tags given nor --backend native",
    );
  }
  const { sheets, paths } = await loadSheets(options);
  const model = (await load(options)).modelFiles!;
  const largeFiles: Record<LargeFileName, Uint8Array> = {
    "model.onnx": model.onnx,
    "model.json": Buffer.from(model.json),
    "runtime.wasm": await readFile(
      createRequire(import.meta.url).resolve("onnxruntime-web/ort-wasm-simd-threaded.wasm"),
    ),
  };
  const data: SiteData = {
    profile,
    grammar: rules ? basename(resolve(rules)) : PROFILES[profile].grammar,
    sheets: {
      ...sheets,
      // Rules in `without` get the weight `off`, so that the user can enable them in the page.
      rules: sheets.rules.map((row) =>
        without.some((name) => name === row.id || name === row.group)
          ? { ...row, weight: "off" }
          : row
      ),
    },
    morphology: {
      lemmas: await readSheetFile(paths, "lemmas"),
      inflection: await readSheetFile(paths, "inflection"),
    },
    sizes: Object.fromEntries(
      Object.entries(largeFiles).map(([name, bytes]) => [name, bytes.length]),
    ) as SiteData["sizes"],
  };
  // A site may be published, so it must not contain local directory names.
  const json = JSON.stringify(data, (key, value) => key === "file" ? basename(value) : value);
  // The padding of Markdown tables is removed, because plain text wraps.
  const notation = await readText(resolvePackagePath("docs/notation.md"));
  const files: Record<typeof SITE_FILE_NAMES[number], Uint8Array> = {
    "index.html": await readPageFile("index.html"),
    "style.css": Buffer.concat(await Promise.all(STYLE_SHEETS.map(readPageFile))),
    "notation.txt": Buffer.from(notation.replace(/ {2,}\|/g, " |").replace(/-{4,}/g, "---")),
    "main.js": await loadPageScript(),
    "site.json": Buffer.from(json),
    ...largeFiles,
  };
  return new Map(Object.entries(files));
}

function readPageFile(name: string): Promise<Uint8Array> {
  return readFile(resolvePackagePath(`src/playground/page/${name}`));
}

/** A checkout bundles the script from source, and an installed package reads the built script. */
async function loadPageScript(): Promise<Uint8Array> {
  if (import.meta.url.endsWith(".ts")) return await (await import("./bundle_page.ts")).bundlePage();
  return await readFile(resolvePackagePath(BUILT_SCRIPT_PATH));
}
