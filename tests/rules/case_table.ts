import { parseCsv } from "../../src/formats/csv.ts";
import type { Parser } from "../../src/parser/parser.ts";
import type { ParsedSentence } from "../../src/syntax/analysis.ts";
import type { CaseResult } from "../support/known_failures.ts";

/**
 * Parses tab-separated text in which quotation marks are literal.
 *
 * @param table The text, with a header row.
 * @param requiredColumns The columns that the header must have.
 * @returns The cells of each row, by column name.
 */
export function parseTsv(table: string, requiredColumns: string[]): Record<string, string>[] {
  const quotedTable = table.replace(/[^\t\r\n]+/g, (cell) => `"${cell.replaceAll('"', '""')}"`);
  return parseCsv(quotedTable, "cases", requiredColumns).map(({ cells }) => cells);
}

/**
 * Parses each row of a table and evaluates its assertions. An assertion is
 * `relation(head,dependent)` with `*` for any word, `words=a|b`, or `sentences=N`.
 *
 * @param parser The parser under test.
 * @param table Tab-separated text with the columns `kind`, `text` and `expected`.
 * @returns One result for each row, named by its text, with the failed assertions as its detail.
 */
export async function runCaseTable(parser: Parser, table: string): Promise<CaseResult[]> {
  const results: CaseResult[] = [];
  for (const cells of parseTsv(table, ["kind", "text", "expected"])) {
    const { sentences } = await parser.parse(cells.text.replaceAll("\\n", "\n"));
    const satisfied = listSatisfiedAssertions(sentences);
    const failed = cells.expected.split(" ").filter((assertion) => !satisfied.includes(assertion));
    results.push({ name: cells.text, passed: failed.length === 0, detail: failed.join(" ") });
  }
  return results;
}

function listSatisfiedAssertions(sentences: readonly ParsedSentence[]): string[] {
  return [
    `sentences=${sentences.length}`,
    `words=${sentences.flatMap(({ words }) => words.map((word) => word.text)).join("|")}`,
    ...sentences.flatMap(({ words }) =>
      words.flatMap(({ text, head, deprel }) => {
        const [relation] = deprel.split(":"), headText = words[head - 1]?.text ?? "ROOT";
        return [`${headText},${text}`, `*,${text}`, `${headText},*`]
          .map((pair) => `${relation}(${pair})`);
      })
    ),
  ];
}
