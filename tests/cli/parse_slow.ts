import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { parseConllu, toConllu } from "../../src/formats/conllu.ts";
import { parsePtb } from "../../src/formats/ptb.ts";
import { load } from "../../src/parser/load.ts";
import { getCommentValue } from "../../src/syntax/sentence.ts";
import { getParseOutput, runParse } from "../support/run_parse.ts";
import { withTempDirectory } from "../support/treebank_fixtures.ts";

const TEXT = "The owl sat in the barn. It didn't move.";

const listForms = (conllu: string): string[] =>
  parseConllu(conllu).map(({ words }) => words.map((word) => word.text).join("|"));
const listRules = (conllu: string): string[] => conllu.match(/(?<=Rule=)[^|\n]+/g) ?? [];

Deno.test("standard input and files give the library's CoNLL-U", () =>
  withTempDirectory({ "a.txt": `\ufeff${TEXT}` }, async (directory) => {
    const output = await getParseOutput(["--workers", "2"], TEXT);
    assert.equal(output, toConllu(await (await load()).parse(TEXT)));
    const joined = await getParseOutput([`${directory}/a.txt`, "-"], "Go.");
    assert.deepEqual(listForms(joined), [...listForms(output), "Go|."]);
    const sentences = parseConllu(output);
    assert.deepEqual(sentences.map((one) => getCommentValue(one, "parse")), ["full", "full"]);
    assert.equal(listRules(output).length, sentences.flatMap((one) => one.words).length - 2);
  }));

Deno.test("CoNLL-U input gives its words and comments, and one note names what is replaced", () => {
  const createConllu = (head: string, tag: string): string =>
    "# sent_id = mine\n" + ["Owls", "hunt", "mice"]
      .map((word, i) => [i + 1, word, "_", tag, tag, "_", i ? head : "_", "_", "_", "_"].join("\t"))
      .join("\n");
  return withTempDirectory({ "in.conllu": createConllu("_", "_") }, async (directory) => {
    const output = await getParseOutput([`${directory}/in.conllu`]);
    assert.deepEqual(listForms(output), ["Owls|hunt|mice"]);
    assert.match(output, /^# sent_id = mine$/m);
    assert.deepEqual(await runParse(["--input", "conllu"], createConllu("1", "X")), {
      code: 0,
      stdout: output,
      stderr: "dph: note: replaced the input's UPOS, XPOS, HEAD\n",
    });
  });
});

Deno.test("each --format writes the same analysis", async () => {
  const text = "Owls (and bats) <hunt> & hide. They sleep.";
  const parseAs = (format: string) => getParseOutput(["--text", text, "--format", format]);
  const { sentences } = structuredClone(await (await load()).parse(text));
  assert.deepEqual(JSON.parse(await parseAs("json")), { sentences });
  const trees = (await parseAs("ptb")).trimEnd().split("\n").flatMap((line) => parsePtb(line));
  assert.deepEqual(trees, sentences.map((sentence) => sentence.constituency));
  assert.match(await parseAs("tree"), /PRP They +nsubj of sleep/);
  const svg = await parseAs("svg");
  assert.equal(svg.match(/<svg /g)?.length, 1);
  assert.ok(svg.includes(">They<") && !svg.includes("<hunt>"));
});

Deno.test("--enhanced, --traces and --tags given do what the library does", async () => {
  const text = "She wants to leave.", parser = await load();
  const document = await parser.parse(text, { enhanced: true, traces: true });
  assert.equal(await getParseOutput(["--text", text, "--enhanced"]), toConllu(document));
  const tree = await getParseOutput(["--text", text, "--traces"]);
  assert.equal(tree, `${document.sentences[0].constituency}\n`);
  assert.match(tree, /NP-SBJ/);
  const path = "tests/cases/files/gold.conllu";
  const { stdout, stderr } = await runParse([path, "--profile", "rules", "--tags", "given"]);
  const tagsParser = await load({ profile: "rules", tags: "given" });
  assert.equal(stdout, toConllu(await tagsParser.parse(parseConllu(readFileSync(path, "utf8")))));
  assert.equal(stderr, "dph: note: replaced the input's HEAD, DEPREL\n");
});

Deno.test("empty input gives empty output, or valid JSON", async () => {
  assert.equal(await getParseOutput([], " \n"), "");
  const json = await getParseOutput(["--text", "", "--format", "json"]);
  assert.deepEqual(JSON.parse(json), { sentences: [] });
});

Deno.test("--profile, --without and --n-best do what the library does", async () => {
  const flags = ["--profile", "paper", "--without", "preposition, perfect", "--n-best", "3"];
  const parser = await load({ profile: "paper", without: ["preposition", "perfect"] });
  const output = await getParseOutput(["--text", TEXT, ...flags]);
  assert.equal(output, toConllu(await parser.parse(TEXT, { nBest: 3 })));
  assert.ok(!listRules(output).includes("preposition-phrase"));
});

Deno.test("--n-best numbers its analyses, best first", async () => {
  const output = await getParseOutput(["--text", "I saw the owl with a torch.", "--n-best", "3"]);
  const listValues = (key: string): number[] =>
    parseConllu(output).map((analysis) => Number(getCommentValue(analysis, key)));
  assert.deepEqual(listValues("rank"), [1, 2, 3]);
  assert.deepEqual(listValues("score"), listValues("score").sort((a, b) => b - a));
});

Deno.test("--rules, --layer and --model take effect with no training", () =>
  withTempDirectory({
    "rules.csv": "id,rule,relation\nroot,ROOT -> V^,\nmine,V -> NP V^,nsubj",
    "layer.csv": "id,rule,relation,weight\nboosted,V -> NP V^,vocative,50",
  }, async (directory) => {
    const listUsedRules = async (...flags: string[]): Promise<string[]> => {
      const args = ["--text", "They agree", "--rules", `${directory}/rules.csv`, ...flags];
      return listRules((await runParse(args)).stdout);
    };
    assert.deepEqual(await listUsedRules("--model", "models/paper.onnx"), ["mine"]);
    assert.deepEqual(await listUsedRules("--layer", `${directory}/layer.csv`), ["boosted"]);
  }));

Deno.test("--output replaces a file atomically", () =>
  withTempDirectory(
    { good: "Owls hunt.", "bad.conllu": "1\tOwls\n", out: "old" },
    async (directory) => {
      const [good, bad, out] = ["good", "bad.conllu", "out"].map((name) => `${directory}/${name}`);
      const { code, stderr } = await runParse([good, bad, "-o", out]);
      assert.equal(code, 1);
      assert.match(stderr, /^dph: .*bad\.conllu:1: .*\n$/);
      assert.equal(readFileSync(out, "utf8"), "old");
      assert.equal(await getParseOutput([good, "--output", out]), "");
      assert.deepEqual(listForms(readFileSync(out, "utf8")), ["Owls|hunt|."]);
      assert.equal(readdirSync(directory).length, 3);
    },
  ));

Deno.test("a usage error ends with one message and no output", () =>
  withTempDirectory(
    { "rules.csv": "id,rule,relation\nroot,ROOT -> V^,\nmine,V -> NP V,obj" },
    async (directory) => {
      const cases: [args: string[], message: RegExp, input?: string][] = [
        [["nowhere.txt"], /nowhere\.txt: .*no such file/],
        [["--text", "Go.", "notes.txt"], /files or --text, not both/],
        [["--format", "xml"], /conllu, ptb, json/],
        [["--profile", "quick"], /default, fast, rules, paper/],
        [["--enhanced", "--format", "ptb"], /--enhanced needs conllu or json/],
        [["--enhanced", "--profile", "paper"], /needs enhanced\.csv/],
        [["--tags", "given", "--text", "Go."], /needs CoNLL-U input with UPOS or XPOS/],
        [["--n-best", "0"], /integer of at least 1/],
        [["--without", "prepositions"], /"prepositions".*\bpreposition\b/],
        [["--rules", directory], /rules\.csv:3: mine: .*head/],
        [[], /standard input: .*--input conllu/, "1\tGo\t_\t_\t_\t_\t_\t_\t_\t_\n"],
      ];
      for (const [args, message, input] of cases) {
        const { code, stdout, stderr } = await runParse(args, input);
        assert.deepEqual([code, stdout, stderr.trimEnd().split("\n").length], [1, "", 1], stderr);
        assert.match(stderr, message);
      }
    },
  ));
