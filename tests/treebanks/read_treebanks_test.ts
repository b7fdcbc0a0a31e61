import assert from "node:assert/strict";
import { symlinkSync } from "node:fs";
import { type Dataset, getSentenceGroups, thin } from "../../src/treebanks/dataset.ts";
import { readConllu } from "../../src/treebanks/read_conllu.ts";
import { readTreebanks } from "../../src/treebanks/read_treebanks.ts";
import { resolveDataPath } from "../../src/treebanks/treebank_names.ts";
import { createConllu, withTempDirectory } from "../support/treebank_fixtures.ts";

const OWLS = createConllu("Owls/2/nsubj hunt/0/root mice/2/obj");
const MISPARSED_OWLS = createConllu("Owls/3/compound hunt/3/compound mice/0/root");
const GO = createConllu("Go/0/root");
const getSizes = ({ treebanks }: Dataset) => treebanks.map((t) => [t.name, t.sentences.length]);

Deno.test("treebanks are found by split, and each skipped file is named", () =>
  withTempDirectory({
    "UD_English-One/en_one-ud-dev.conllu": OWLS,
    "UD_English-One/en_one-ud-test.conllu": GO,
    "UD_English-Blank/en_blank-ud-dev.conllu": createConllu("_/0/root _/1/obj"),
    "mine/DEV.CONLLU": GO + GO,
    "mine/.ipynb_checkpoints/dev.conllu": GO,
    "mine/latest.conllu": GO,
    "mine/news_dev.conllu": GO,
    "mine/old_dev.conllu.gz": "",
    "mine/test_set_dev.conllu": GO,
    "mine/web_dev (1).conllu": GO,
  }, async (directory) => {
    symlinkSync(`${directory}/nowhere`, `${directory}/broken`);
    symlinkSync(directory, `${directory}/cycle`);
    const dev = await readTreebanks(directory, "dev");
    assert.deepEqual(getSizes(dev), [["One", 1], ["mine", 2], ["news", 1], ["test_set", 1], [
      "web",
      1,
    ]]);
    assert.deepEqual(dev.leftOut, [
      { name: "broken", reason: "it is a broken symbolic link" },
      { name: "cycle", reason: "it links to a directory that was already read" },
      { name: "mine/old_dev.conllu.gz", reason: "its name does not end in .conllu" },
      { name: "mine/latest.conllu", reason: "its name has no split (train, dev or test)" },
      { name: "Blank", reason: "its words are blanked" },
    ]);
    assert.deepEqual(getSizes(await readTreebanks(directory, "test")), [["One", 1]]);
    assert.deepEqual(getSizes(await readTreebanks(`${directory}/mine/latest.conllu`)), [[
      "latest",
      1,
    ]]);
    await assert.rejects(
      readTreebanks(directory, "train"),
      /no file named like \*-train\.conllu.*latest/,
    );
    await assert.rejects(readTreebanks(`${directory}/none`), /no such file.*dph download/);
    await assert.rejects(readTreebanks(directory, "tset" as never), /did you mean "test"/);
  }));

for (
  const [gold, other] of [
    ["news_dev.conllu", "news_dev.parsed.conllu"],
    ["web_dev (1).conllu", "web_dev.conllu"],
    ["gold/en_x-ud-dev.conllu", "system/en_x-ud-dev.conllu"],
    ["UD_English-X/en_x-ud-dev.conllu", "UD_English-X/output_dev.conllu"],
    ["gold_dev.conllu", "predicted_dev.conllu"],
    ["news_dev-1.conllu", "news_dev-2.conllu"],
  ]
) {
  Deno.test(`${gold} beside ${other} is an error that names both`, () =>
    withTempDirectory(
      { [gold]: OWLS, [other]: MISPARSED_OWLS },
      (directory) =>
        assert.rejects(readTreebanks(directory), ({ message }: Error) =>
          message.includes(gold) && message.includes(other)),
    ));
}

Deno.test("a space as a word is refused with its line", () =>
  assert.rejects(
    readConllu("tests/cases/files/space_token.conllu"),
    /space_token.conllu:4: FORM is only white space/,
  ));

Deno.test("a subset keeps the documents of its sentences", () =>
  withTempDirectory({
    "a_dev.conllu": `# newdoc\n${GO}# newdoc id = b\n${GO}${GO}${GO}${GO}`,
    "b_dev.conllu": `# newdoc\n${OWLS}${OWLS}${OWLS}`,
  }, async (directory) => {
    const groups = thin(await readTreebanks(directory), 2).treebanks.map(getSentenceGroups);
    assert.deepEqual(groups.map((list) => list.map(({ document }) => document)), [[1, 2, 2], [
      undefined,
      undefined,
    ]]);
  }));

Deno.test("a treebank's name resolves to its directory", () =>
  withTempDirectory({
    "data/ud/UD_English-EWT/LICENSE.txt": "",
    "data/ud-other/UD_Latin-ITTB/LICENSE.txt": "",
    "data/ud-other/UD_Latin-LLCT/LICENSE.txt": "",
  }, (root) => {
    assert.equal(resolveDataPath("ewt", root), `${root}/data/ud/UD_English-EWT`);
    assert.equal(resolveDataPath("Latin-ITTB", root), `${root}/data/ud-other/UD_Latin-ITTB`);
    assert.throws(() => resolveDataPath("Latin", root), /choose UD_Latin-ITTB or UD_Latin-LLCT/);
    assert.throws(() => resolveDataPath("Wolof-WTB", root), /run `dph download Wolof-WTB`/);
    return Promise.resolve();
  }));
