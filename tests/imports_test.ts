/** Enforces the layout of src/: the direction of imports, and the size of directories. */
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";

/** Each directory of src/ imports from its own row and the rows above. */
const ROWS = [
  ["syntax"],
  ["io", "formats", "model"],
  ["text", "morphology", "grammar"],
  ["chart"],
  ["search", "derivation"],
  ["parser"],
  ["explain", "treebanks", "query"],
  ["evaluation", "training"],
  ["display"],
  ["cli", "playground"],
];
const MAX_FILES_PER_DIRECTORY = 16;

const SOURCES = new Map(
  readdirSync("src", { recursive: true, encoding: "utf8" }).filter((name) => name.endsWith(".ts"))
    .map((name) => `src/${name.replaceAll("\\", "/")}`).concat("mod.ts")
    .map((path) => [path, readFileSync(path, "utf8").replace(/^\s*\/\*\*[^]*?\*\//gm, "")]),
);
const SOURCE_PATHS = [...SOURCES.keys()].filter((path) => path.startsWith("src/"));

const STATIC_IMPORT = /(?:^(?:import|export) [^;]*?from |^import )"([^"]+)"/gm;
const DYNAMIC_IMPORT = /import\(\s*"([^"]+)"/g;
const STATIC_VALUE_IMPORT = /^(?:(?:import|export) (?!type )[^;]*?from|import) "([^"]+)"/gm;

function listImports(path: string, pattern: RegExp): string[] {
  return [...SOURCES.get(path)?.matchAll(pattern) ?? []]
    .map(([, name]) => name.startsWith(".") ? posix.join(posix.dirname(path), name) : name);
}

/** Returns the files and packages that importing `path` loads. */
function listLoadedModules(path: string): string[] {
  const loaded = new Set([path]);
  for (const file of loaded) {
    for (const name of listImports(file, STATIC_VALUE_IMPORT)) loaded.add(name);
  }
  return [...loaded];
}

function getRowIndex(path: string): number {
  return ROWS.findIndex((row) => row.includes(path.split("/")[1]));
}

Deno.test("no directory imports from a later row", () => {
  assert.deepEqual(SOURCE_PATHS.filter((path) => getRowIndex(path) < 0), []);
  const violations = SOURCE_PATHS.flatMap((path) => {
    const imports = listImports(path, STATIC_IMPORT);
    // A result loads its view when a notebook displays it, and at no other time.
    const isDisplayable = imports.includes("src/syntax/displayable.ts");
    const dynamicImports = listImports(path, DYNAMIC_IMPORT)
      .filter((name) => !(isDisplayable && name.startsWith("src/display/")));
    return [...imports, ...dynamicImports]
      .filter((name) => name === "mod.ts" || getRowIndex(name) > getRowIndex(path))
      .map((name) => `${path} imports ${name}`);
  });
  assert.deepEqual(violations, []);
});

Deno.test(`no directory holds more than ${MAX_FILES_PER_DIRECTORY} files`, () => {
  const files = readdirSync("src", { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile());
  const oversized = [...Map.groupBy(files, (entry) => entry.parentPath)]
    .filter(([, entries]) => entries.length > MAX_FILES_PER_DIRECTORY);
  assert.deepEqual(oversized.map(([directory]) => directory), []);
});

Deno.test("the Parser class loads no Node module, so that a browser can run it", () => {
  const loaded = listLoadedModules("src/parser/parser.ts");
  assert.ok(loaded.includes("src/chart/chart.ts"));
  assert.deepEqual(loaded.filter((name) => name.startsWith("node:")), []);
});

Deno.test("importing the library loads neither Plot, a DOM, ONNX Runtime nor the CLI", () => {
  const loaded = listLoadedModules("mod.ts");
  assert.ok(loaded.includes("src/chart/chart.ts") && loaded.includes("papaparse"));
  const heavy = /^(?:@observablehq|linkedom|onnxruntime|commander|src\/(?:cli|playground))/;
  assert.deepEqual(loaded.filter((name) => heavy.test(name)), []);
});

Deno.test("Commander is imported only by the CLI, and Papa Parse only by the CSV format", () => {
  const listImporters = (name: string): string[] =>
    SOURCE_PATHS.filter((path) => listImports(path, STATIC_IMPORT).includes(name));
  assert.deepEqual(listImporters("commander").filter((path) => !path.startsWith("src/cli/")), []);
  assert.deepEqual(listImporters("papaparse"), ["src/formats/csv.ts"]);
});
