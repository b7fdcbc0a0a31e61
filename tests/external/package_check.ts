/** Tests each documented way to install, outside the checkout. */
import assert from "node:assert/strict";
import { cpSync, existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { toConllu } from "../../src/formats/conllu.ts";
import { toPtb } from "../../src/formats/ptb.ts";
import { load } from "../../src/parser/load.ts";
import { PROFILE_NAMES } from "../../src/parser/profiles.ts";
import { runCommand, withTempDirectory } from "../support/treebank_fixtures.ts";
import { SAMPLE } from "../support/parser_fixtures.ts";

const TEXT = "The man my friend saw left.";
const TSC = resolve("node_modules/typescript/bin/tsc");
const PROGRAM = `
import { load, type ParsedSentence, toPtb } from "dph-parser";

for (const profile of ${JSON.stringify(PROFILE_NAMES)} as const) {
  const parser = await load({ profile });
  const sentence: ParsedSentence = (await parser.parse("${TEXT}")).sentences[0];
  // @ts-expect-error: with no types this would pass.
  const _head: string = sentence.words[0].head;
  console.log(toPtb(sentence.constituency));
}
`;
/** Enough words to start a worker thread. */
const LARGE_INPUT = SAMPLE.map((words) => `${words.join(" ")}\n`).join("").repeat(30);

async function runShell(directory: string, command: string): Promise<string> {
  const { code, stdout, stderr } = await runCommand("env", [
    "-C",
    directory,
    "bash",
    "-ec",
    command,
  ]);
  assert.equal(code, 0, `${command}\n${stdout.slice(-2000)}\n${stderr}`);
  return stdout;
}

/** Copies tracked and untracked files to a new repository, so that no build alters the checkout. */
async function copyRepository(destination: string): Promise<void> {
  const files = await runShell(".", "git ls-files --cached --others --exclude-standard");
  for (const file of files.split("\n").filter((file) => existsSync(file))) {
    cpSync(file, `${destination}/${file}`);
  }
  await runShell(
    destination,
    "git init -q; git add .; git -c user.name=t -c user.email=t@t commit -qm copy",
  );
}

Deno.test("the package installs, and works outside the checkout", (t) =>
  withTempDirectory({ "large.txt": LARGE_INPUT }, async (directory) => {
    const source = `${directory}/source`;
    await copyRepository(source);
    let expectedTrees = "";
    for (const profile of PROFILE_NAMES) {
      const [{ constituency }] = (await (await load({ profile })).parse(TEXT)).sentences;
      expectedTrees += `${toPtb(constituency)}\n`;
    }
    const expectedConllu = toConllu(
      await (await load({ profile: "fast" })).parse(LARGE_INPUT, { input: "words" }),
    );

    const assertCommandParses = async (cwd: string, dph: string): Promise<void> => {
      const options = "--profile fast --input words --workers 2";
      assert.ok(
        await runShell(cwd, `${dph} parse ${options} ${directory}/large.txt`) === expectedConllu,
        dph,
      );
    };
    const assertProjectWorks = async (name: string, specifier: string): Promise<string> => {
      const cwd = `${directory}/${name}`;
      mkdirSync(cwd);
      writeFileSync(`${cwd}/package.json`, '{ "type": "module" }');
      writeFileSync(`${cwd}/main.ts`, PROGRAM);
      await runShell(cwd, `npm install --no-audit --no-fund ${specifier}`);
      await runShell(cwd, `node ${TSC} --strict --module nodenext --target es2022 main.ts`);
      assert.equal(await runShell(cwd, "node main.js"), expectedTrees);
      assert.equal(await runShell(cwd, "deno run --check -RES main.ts"), expectedTrees);
      await assertCommandParses(cwd, "node_modules/.bin/dph");
      return cwd;
    };

    await t.step("from a tarball", async () => {
      await runShell(source, "npm pack");
      const cwd = await assertProjectWorks("packed", `${source}/dph-parser-*.tgz`);
      await assertCommandParses(cwd, "deno run -RES npm:dph-parser");
      // These read the other files that ship: the sample, stored predictions, and the page.
      const sample = "--data node_modules/dph-parser/data/sample.conllu --baseline spacy_sm_ud";
      assert.match(await runShell(cwd, `node_modules/.bin/dph evaluate ${sample}`), /spaCy sm, UD/);
      await runShell(cwd, "node_modules/.bin/dph serve --build site --profile fast");
      assert.match(readFileSync(`${cwd}/site/index.html`, "utf8"), /main\.js/);
    });
    await t.step("from a tarball, globally", async () => {
      await runShell(
        directory,
        `npm install -g --prefix global --no-audit ${source}/dph-parser-*.tgz`,
      );
      const { version } = JSON.parse(readFileSync("package.json", "utf8"));
      assert.equal(await runShell(directory, "global/bin/dph --version"), `${version}\n`);
    });
    await t.step(
      "from a git URL",
      async () => void await assertProjectWorks("cloned", `git+file://${source}`),
    );
    await t.step("with deno install", async () => {
      const options = "-RWE --allow-sys=cpus --config deno.json";
      await runShell(
        source,
        `deno install -g --root ${directory}/deno -n dph ${options} src/cli/main.ts`,
      );
      await assertCommandParses(directory, "deno/bin/dph");
    });
  }));
