import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { runCommand, runTask, withTempDirectory } from "../support/treebank_fixtures.ts";

interface Cell {
  cell_type: string;
  source: string[];
  execution_count?: number | null;
  outputs?: { output_type: string }[];
}

for (const name of readdirSync("notebooks").filter((name) => name.endsWith(".ipynb")).sort()) {
  const path = `notebooks/${name}`;

  const { cells, metadata } = JSON.parse(readFileSync(path, "utf8"));
  const code = (cells as Cell[]).filter((cell) => cell.cell_type === "code");

  Deno.test(`${name} is committed executed, with no error`, () => {
    assert.deepEqual(code.map((cell) => cell.execution_count), code.map((_, i) => i + 1));
    assert.ok(code.flatMap((cell) => cell.outputs!).every((out) => out.output_type !== "error"));
  });

  Deno.test(`${name} runs from top to bottom on the sample`, async () => {
    const { code, stderr } = await runTask(["notebooks", "--check", path], { DPH_DATA: "sample" });
    assert.equal(code, 0, stderr);
  });

  // The tslab kernel checks the types of its own cells, and Deno's does not.
  if (metadata.kernelspec.name !== "deno") continue;
  Deno.test(`${name} has no type error`, () => {
    const source = code.map((cell) => cell.source.join("")).join("\n")
      .replaceAll("../mod.ts", pathToFileURL("mod.ts").href);
    return withTempDirectory({ "cells.ts": source }, async (directory) => {
      const { code, stderr } = await runCommand(Deno.execPath(), [
        "check",
        "--config",
        "deno.json",
        `${directory}/cells.ts`,
      ]);
      assert.equal(code, 0, stderr);
    });
  });
}
