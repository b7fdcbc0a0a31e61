import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { parseCsv, toCsv } from "../../src/formats/csv.ts";
import { runCommand, withTempDirectory } from "../support/treebank_fixtures.ts";
import { parseRawCells, SHIPPED_SHEETS } from "../support/shipped_sheets.ts";

/** Calc's CSV options: the separator's code, double quotes, and UTF-8. */
const createCsvFilter = (separator: string): string =>
  `Text - txt - csv (StarCalc):${separator.charCodeAt(0)},34,76`;

/** A sheet's cells. Calc writes 0.5 for 0.50 and TRUE for true, which the loader reads alike. */
function parseNormalizedCells(text: string, header: string[]): Record<string, unknown>[] {
  return parseCsv(text, "sheet", header)
    .map(({ cells }) => ({
      ...cells,
      lemma: cells.lemma?.replace(/^(TRUE|FALSE)$/, (word) => word.toLowerCase()),
      weight: Number(cells.weight) || cells.weight?.replace(/^[-0.]+$/, "0"),
    }));
}

Deno.test("the shipped sheets, and cells like formulas, survive a round trip through Calc", () => {
  const formulaLikeCells = [
    "=1+1",
    "+A1",
    "-LRB-",
    "@SUM(1)",
    '=HYPERLINK("x")',
    "'s",
    "''",
    "-0.5",
  ];
  const sheets: Record<string, string> = {
    ...Object.fromEntries(
      Object.entries(SHIPPED_SHEETS).map(([name, text]) => [name.replaceAll("/", "-"), text]),
    ),
    "exported.csv": toCsv(formulaLikeCells.map((word, id) => ({ id, word }))),
  };
  return withTempDirectory(sheets, async (directory) => {
    const names = Object.keys(sheets);
    const convert = async (...args: string[]): Promise<void> => {
      const profile = `-env:UserInstallation=${pathToFileURL(directory)}/profile`;
      const { code, stderr } = await runCommand("soffice", [profile, "--headless", ...args]);
      assert.equal(code, 0, stderr);
    };
    const csvPaths = names.map((name) => `${directory}/${name}`);
    await convert(
      `--infilter=${createCsvFilter(",")}`,
      "--convert-to",
      "ods",
      "--outdir",
      directory,
      ...csvPaths,
    );
    const workbookPaths = csvPaths.map((path) => path.replace(/csv$/, "ods"));
    await convert(
      "--convert-to",
      `csv:${createCsvFilter(";")}`,
      "--outdir",
      `${directory}/saved`,
      ...workbookPaths,
    );
    for (const name of names) {
      const [header] = parseRawCells(sheets[name]),
        saved = readFileSync(`${directory}/saved/${name}`, "utf8");
      assert.deepEqual(
        parseNormalizedCells(saved, header),
        parseNormalizedCells(sheets[name], header),
      );
    }
  });
});
