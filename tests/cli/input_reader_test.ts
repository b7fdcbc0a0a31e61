import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { type InputFlags, InputReader } from "../../src/cli/input_reader.ts";
import { toConllu } from "../../src/formats/conllu.ts";
import type { Sentence } from "../../src/syntax/sentence.ts";
import { withTempDirectory } from "../support/treebank_fixtures.ts";

const CASES = "tests/cases/files";

async function readAll(
  paths: string[],
  flags: InputFlags = {},
): Promise<{ sentences: Sentence[]; forms: string[]; losses?: string }> {
  const reader = new InputReader(paths, flags), sentences = (await Array.fromAsync(reader)).flat();
  const forms = sentences.map(({ words }) => words.map((word) => word.text).join("|"));
  return { sentences, forms, losses: reader.describeLosses() };
}

Deno.test("--input selects where sentences and words end", async () => {
  const text = "Go home. Don't wait\r\n\r\nOwls hunt\n";
  const readForms = async (input: InputFlags["input"]) =>
    (await readAll([], { text, input })).forms;
  assert.deepEqual(await readForms("lines"), ["Go|home|.|Do|n't|wait", "Owls|hunt"]);
  assert.deepEqual(await readForms("words"), ["Go|home.|Don't|wait", "Owls|hunt"]);
});

Deno.test("CoNLL-X, CoNLL-U Plus and Penn trees give their words, and nothing in MISC", async () => {
  const cases: [string, InputFlags][] = [
    ["conllx.conll", {}],
    ["plus.conllup", {}],
    ["trees.mrg", { input: "ptb" }],
  ];
  for (const [name, flags] of cases) {
    const { sentences, forms } = await readAll([`${CASES}/${name}`], flags);
    assert.deepEqual(forms, ["Owls|hunt|mice|."]);
    assert.ok(sentences[0].words.every(({ misc, deps }) => misc === "_" && deps === "_"));
  }
  const text = "(S (NP-SBJ (-NONE- *)) (VP (VB Go)))";
  assert.deepEqual((await readAll([], { text, input: "ptb" })).forms, ["Go"]);
});

Deno.test("the columns of CoNLL-U Plus apply to every chunk of a long file", async () => {
  const text = `# global.columns = FORM MY:NOTE\n${"Go\t*\n#\t*\n\n".repeat(5000)}`;
  const { forms, losses } = await readAll([], { text, input: "conllu" });
  assert.deepEqual([forms.length, new Set(forms), losses], [
    5000,
    new Set(["Go|#"]),
    "dropped MY:NOTE",
  ]);
});

Deno.test("annotated data is never parsed as prose unless --input says so", async () => {
  const cases = [
    ["gold.conllu", "conllu"],
    ["conllx.conll", "conllu"],
    ["plus.conllup", "conllu"],
    ["trees.mrg", "ptb"],
  ];
  for (const [name, format] of cases) {
    const text = readFileSync(`${CASES}/${name}`, "utf8");
    for (const variant of [text, `\n${text.replaceAll("\n", "\r\n")}`]) {
      await assert.rejects(readAll([], { text: variant }), new RegExp(`give --input ${format} `));
    }
    assert.ok((await readAll([], { text, input: "text" })).forms.length > 0);
  }
  await assert.rejects(readAll([`${CASES}/trees.mrg`]), /trees\.mrg: .*give --input ptb /);
  for (const text of ["(A) (see below) Owls hunt.", "# Title\n1\tOwls hunt.", "((sigh)) Fine."]) {
    assert.ok((await readAll([], { text })).forms.length > 0);
  }
});

Deno.test("Penn's escapes are brackets in --input words", async () => {
  const { forms } = await readAll([`${CASES}/penn_escapes.txt`], { input: "words" });
  assert.deepEqual(forms, ["The|mill|(|a|ruin|)|stands|by|the|river|."]);
});

Deno.test("the annotation that parsing replaces or drops is named", async () => {
  assert.equal(
    (await readAll([`${CASES}/enhanced.conllu`])).losses,
    "replaced the input's LEMMA, UPOS, XPOS, FEATS, HEAD, DEPREL, Rule= in MISC; " +
      "dropped Typo=Yes, DEPS, 1 empty node",
  );
  const text = "1\tGo\t_\t_\t_\t_\t_\t_\t_\tNote=x\n";
  assert.equal((await readAll([], { text, input: "conllu" })).losses, undefined);
});

Deno.test("several files give no duplicate sent_id, whether it is written or implied", () =>
  withTempDirectory({ "a.txt": "Owls hunt. Bats fly." }, async (directory) => {
    const gold = `${CASES}/gold.conllu`;
    const { sentences, losses } = await readAll([`${directory}/a.txt`, gold, gold]);
    const ids = toConllu(sentences).match(/(?<=^# sent_id = ).*/gm);
    assert.deepEqual(ids, ["1", "2", "1-file2", "1-file3"]);
    assert.equal(sentences[1].words.at(-1)!.misc, "_", "the end of a file counts as a space");
    assert.match(losses!, /renamed 2 sent_ids .*1 is now 1-file2/);
  }));

Deno.test("an error deep in a file is reported with the file's name and line", () => {
  const block = "1\tOwls\t_\t_\t_\t_\t_\t_\t_\t_\n2\thunt\t_\t_\t_\t_\t_\t_\t_\t_\n\n";
  return withTempDirectory(
    { "cut.CONLLU": `${block.repeat(1500)}1\tOwls\n` },
    async (directory) => {
      await assert.rejects(readAll([`${directory}/cut.CONLLU`]), /cut\.CONLLU:4501: expected 10 /);
      await assert.rejects(
        readAll([`${CASES}/space_token.conllu`]),
        /conllu:4: FORM is only white/,
      );
    },
  );
});
