/** Checks that docs/api.md lists exactly the exports of mod.ts. */
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

/** The source is read, not imported, because types do not exist at run time. */
const MODULE_SOURCE = readFileSync("mod.ts", "utf8");
const EXPORT_LIST = /^export (?:type )?\{([^}]*)\} from/gm;

const exportedNames = [...MODULE_SOURCE.matchAll(EXPORT_LIST)]
  .flatMap(([, list]) => list.match(/\w+(?=\s*(?:,|$))/g) ?? []);

/** The names that start a code span in the first column of each table headed "Export". */
const documentedNames = readFileSync("docs/api.md", "utf8").split(/\r?\n\r?\n/)
  .filter((block) => block.startsWith("| Export "))
  .flatMap((table) => table.split("\n"))
  .flatMap((row) => [...row.split("|")[1]?.matchAll(/`(\w+)[^`]*`/g) ?? []])
  .map(([, name]) => name);

Deno.test("mod.ts exports only through lists of names", () => {
  assert.equal(MODULE_SOURCE.match(/^export /gm)?.length, MODULE_SOURCE.match(EXPORT_LIST)?.length);
  assert.ok(exportedNames.includes("load") && exportedNames.includes("ParsedSentence"));
});

Deno.test("docs/api.md lists every export of mod.ts", () => {
  assert.deepEqual(exportedNames.filter((name) => !documentedNames.includes(name)), []);
});

Deno.test("mod.ts exports every name that docs/api.md lists", () => {
  assert.deepEqual(documentedNames.filter((name) => !exportedNames.includes(name)), []);
});
