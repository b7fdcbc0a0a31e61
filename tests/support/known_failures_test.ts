import assert from "node:assert/strict";
import { findUnexpectedResults } from "./known_failures.ts";

Deno.test("a passing case and a listed failure are both expected", () => {
  const results = [{ name: "a", passed: true }, { name: "b", passed: false }];
  assert.deepEqual(findUnexpectedResults(results, ["b"]), []);
});

Deno.test("a new failure, a listed case that passes and one that did not run are reported", () => {
  const results = [{ name: "a", passed: false, detail: "no root" }, { name: "b", passed: true }];
  assert.deepEqual(findUnexpectedResults(results, ["b", "c"]), [
    "Failed: a (no root)",
    "Known failure now passes, remove it from the list: b",
    "Known failure was not run: c",
  ]);
});
