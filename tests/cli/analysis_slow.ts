import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { parseCsv } from "../../src/formats/csv.ts";
import { runTask, withTempDirectory } from "../support/treebank_fixtures.ts";

const SAMPLE = "data/sample_enhanced.conllu";
const DATA_FLAGS = ["--data", SAMPLE, "--profile", "fast"];

async function runDph(...args: string[]): Promise<string> {
  const { code, stdout, stderr } = await runTask(["dph", ...args]);
  assert.equal(code, 0, stderr);
  return stdout;
}

function readRows(file: string, column: string): Record<string, string>[] {
  return parseCsv(readFileSync(file, "utf8"), file, [column]).map(({ cells }) => cells);
}

Deno.test("errors, evaluate, search and a saved run agree on the wrong arcs", () =>
  withTempDirectory({}, async (directory) => {
    const flags = [...DATA_FLAGS, "--without", "gap"], runFile = `${directory}/run.dph`;
    const report = ["--by", "Arc-Length", "--gaps", "--csv"];
    const text = await runDph("errors", ...flags, "--save", runFile, ...report, `${directory}/a`);
    assert.match(text, /^Errors by arc length\n[^]*without gap/);
    const { las, total } = JSON.parse(await runDph("evaluate", ...flags, "--json"));
    const errors = readRows(`${directory}/a/errors.csv`, "cause");
    assert.equal(errors.length, Math.round(total.size.words * (1 - las / 100)));
    assert.ok(errors.some(({ cause }) => cause === "no rule"));
    assert.ok(readRows(`${directory}/a/gaps.csv`, "source").every((row) => row.source === "gold"));

    assert.equal(await runDph("errors", "--run", runFile, ...report, `${directory}/b`), text);
    assert.deepEqual(readRows(`${directory}/b/errors.csv`, "cause"), errors);
    const request = "pattern { X [wrong] }";
    assert.equal(
      await runDph("search", request, "--run", runFile, "--count"),
      `${errors.length}\n`,
    );

    const { sentence, text: form, relation } = errors.at(-1)!;
    const where = `pattern { X [form="${form}", wrong]; * -[${relation}]-> X }`;
    await runDph("errors", "--run", runFile, "--where", where, "--csv", `${directory}/c`);
    const selectCauses = (rows: typeof errors): string[] =>
      rows.filter((row) => row.sentence === sentence).map((row) => `${row.word} ${row.cause}`);
    const selected = readRows(`${directory}/c/errors.csv`, "cause");
    assert.ok(selected.length < errors.length);
    assert.deepEqual(selectCauses(selected), selectCauses(errors));
  }));

Deno.test("ablate and compare agree on a removed rule", () =>
  withTempDirectory({ "off.csv": "ID;Weight\r\npossessor;off\r\n" }, async (directory) => {
    await runDph("ablate", "possessor", "gap,features", ...DATA_FLAGS, "--csv", `${directory}/a`);
    const layer = `${directory}/off.csv`;
    await runDph("compare", "--to-layer", layer, ...DATA_FLAGS, "--csv", `${directory}/b`);
    const ablations = readRows(`${directory}/a/ablations.csv`, "uas");
    const [compared] = readRows(`${directory}/b/comparison.csv`, "uas");
    assert.deepEqual(ablations.map(({ name }) => name), ["possessor", "gap,features"]);
    for (const column of ["rules", "uas", "las", "laslow", "coverage", "changed"]) {
      assert.equal(ablations[0][column], compared[column], column);
    }
    assert.ok(Number(compared.laschange) < 0);
    assert.equal(readRows(`${directory}/b/changed.csv`, "fixed").length, Number(compared.changed));
  }));

Deno.test("search prints a count alone, or the matches with their nodes marked", async () => {
  const expectedCount = readFileSync(SAMPLE, "utf8").match(/\d\tacl:relcl\t/g)!.length;
  const request = "pattern { N -[acl:relcl]-> V }";
  assert.equal(await runDph("search", request, SAMPLE, "--count"), `${expectedCount}\n`);
  assert.match(await runDph("search", request, SAMPLE), /gaps-1: .*\[N book\].*\[V recommended\]/);
  assert.match(
    await runDph("search", request, SAMPLE, "--profile", "fast", "--without", "relative,gap"),
    /\n {2}V: predicted .*, gold acl:relcl of /,
  );
});

Deno.test("an invalid command gets one message, and no input is overwritten", () =>
  withTempDirectory({ "changed.csv": "id,weight\npossessor,off\n" }, async (directory) => {
    const layer = `${directory}/changed.csv`;
    const cases: [string[], RegExp][] = [
      [["errors", "--by", "colour"], /^dph: cannot group by "colour": expected treebank, /],
      [["errors", "--run", layer], /^dph: --profile cannot be used with --run/],
      [["errors", "--where", "V [upos=VERB]"], /^dph: invalid request at line 1, column 1/],
      [["ablate", "prepositions"], /^dph: .*"prepositions"/],
      [["ablate", "--sizes", "ten"], /^dph: --sizes must list integers: received "ten"/],
      [["ablate", "gap", "--interaction"], /^dph: --interaction needs two names/],
      [["ablate", "--layer", layer, "--csv", directory], /would overwrite the input/],
      [["ablate", "--layer", layer, "--minimize", "99%", "-o", layer], /would overwrite the input/],
    ];
    for (const [args, message] of cases) {
      const { code, stderr } = await runTask(["dph", ...args, ...DATA_FLAGS]);
      assert.equal(code, 1);
      assert.match(stderr, message);
    }
  }));
