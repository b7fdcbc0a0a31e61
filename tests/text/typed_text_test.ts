import { load } from "../../src/parser/load.ts";
import { runCaseTable } from "../rules/case_table.ts";
import { assertOnlyKnownFailures } from "../support/known_failures.ts";

Deno.test("text as people type it is split and parsed as labelled", async () => {
  const table = await Deno.readTextFile("tests/cases/text.tsv");
  assertOnlyKnownFailures("text", await runCaseTable(await load(), table));
});
