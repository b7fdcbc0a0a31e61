import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import type { SiteData } from "../../src/playground/site_data.ts";
import { runTask, withTempDirectory } from "../support/treebank_fixtures.ts";

Deno.test("dph serve --build writes a site with the chosen grammar, and no local path", () =>
  withTempDirectory({ "mine.csv": "id,rule\nmine,ROOT -> Det^\n" }, async (directory) => {
    const options = ["--profile", "fast", "--layer", `${directory}/mine.csv`, "--without", "gap"];
    const { code, stderr } = await runTask([
      "dph",
      "serve",
      "--build",
      `${directory}/s`,
      ...options,
    ]);
    assert.equal(code, 0, stderr);
    const { sheets, profile }: SiteData = JSON.parse(
      readFileSync(`${directory}/s/site.json`, "utf8"),
    );
    assert.deepEqual([profile, sheets.rules.at(-1)!.id], ["fast", "mine"]);
    assert.equal(sheets.rules.find((row) => row.group === "gap")!.weight, "off");
    assert.equal(readdirSync(`${directory}/s`).length, 8);
    for (const name of ["site.json", "main.js"]) {
      const content = readFileSync(`${directory}/s/${name}`, "utf8");
      assert.ok(!content.includes(directory) && !content.includes(`${Deno.cwd()}/`), name);
    }
  }));
