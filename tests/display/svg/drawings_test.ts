/** `UPDATE_SNAPSHOTS=1 deno task test` rewrites the snapshots. Look at them before you commit. */
/// <reference lib="dom" />
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import process from "node:process";
import * as fc from "fast-check";
import { parseHTML } from "linkedom";
import {
  dependencySvg,
  derivationSvg,
  parsePtb,
  type Sentence,
  type Tree,
  treeSvg,
} from "../../../mod.ts";
import { measureWidth } from "../../../src/display/svg/drawing.ts";
import { createSentence } from "../../../src/syntax/sentence.ts";
import { createTaggedSentence, createTinyParser } from "../../support/tiny_parser.ts";
import { createGoldSentence } from "../../support/treebank_fixtures.ts";
import { anyText } from "../../text/text_arbitraries.ts";

const parser = createTinyParser({
  rules: `id;rule;relation
    root;ROOT -> S^;
    subject;S[+finite] -> NP VP^;nsubj
    object;VP -> V^ NP;obj
    object-gap;VP/NP -> V^;obj
    determiner;NP[+definite] -> D N^;det
    bare;NP -> N^;
    relative;NP[+modified] -> NP^ S/NP;acl`,
});
const relative = parser.analyse(createTaggedSentence("the/D mice/N owls/N hunt/V eat/V seeds/N"));

function assertSnapshot(name: string, svg: string): void {
  const file = new URL(`snapshots/${name}.svg`, import.meta.url);
  if (process.env.UPDATE_SNAPSHOTS) writeFileSync(file, svg);
  assert.equal(svg, readFileSync(file, "utf8"));
}

function selectElements(svg: string, selector: string): Element[] {
  return [...parseHTML(`<html><body>${svg}</body></html>`).document.querySelectorAll(selector)];
}

const selectTexts = (svg: string, selector: string): string[] =>
  selectElements(svg, selector).map((element) => element.textContent!);
const getSvgWidth = (svg: string): number => Number(/ width="(\d+)"/.exec(svg)![1]);

/** Asserts that only known elements occur, properly nested, with characters that XML allows. */
function assertWellFormed(svg: string): void {
  const openTags: string[] = [];
  const tag = /<(\/?)(svg|g|title|rect|path|text)(?: [\w-]+="[^"<]*")*(\/?)>/g;
  const text = svg.replace(tag, (_, closes, name, empty) => {
    if (closes) assert.equal(openTags.pop(), name);
    else if (!empty) openTags.push(name);
    return "";
  });
  assert.deepEqual(openTags, []);
  assert.doesNotMatch(text, /[<>]|&(?!#\d\d;)/);
  assert.doesNotMatch(svg.replaceAll("\n", ""), /[\p{Cc}\p{Cs}\uFFFE\uFFFF]/u);
  assert.doesNotMatch(svg.replace(/>[^<]*/g, ">"), /NaN|undefined|Infinity/);
}

/** No two texts of a row overlap, and none is outside the image. */
function assertNoOverlap(svg: string): void {
  const boxes = selectElements(svg, "text").map((node) => {
    const [x, y, size] = ["x", "y", "font-size"].map((name) => Number(node.getAttribute(name)));
    const half = measureWidth([{ text: node.textContent!, size, color: "plain" }]) / 2;
    return { row: node.closest("[transform]"), left: x - half, right: x + half, y, size };
  });
  boxes.forEach((a, i) => {
    assert.ok(a.left >= -12 && a.right <= getSvgWidth(svg) - 12, "a text is cut off");
    for (const b of boxes.slice(i + 1).filter(({ row }) => row === a.row)) {
      const isDisjoint = a.right <= b.left + 1 || b.right <= a.left + 1 ||
        a.y <= b.y - b.size || b.y <= a.y - a.size;
      assert.ok(isDisjoint, `texts overlap near ${a.left}, ${a.y}`);
    }
  });
}

function createSentenceWithHeads(count: number, head: (id: number) => number): Sentence {
  return createGoldSentence(
    Array.from({ length: count }, (_, i) => `word${i}/${head(i + 1)}/conj`).join(" "),
  );
}

Deno.test("arcs, a phrase tree and a derivation match their snapshots", () => {
  assertSnapshot("arcs", dependencySvg(relative));
  assertSnapshot("arcs_in_rows", dependencySvg(relative, { rules: true, width: 260 }));
  assertSnapshot("tree", treeSvg(relative.constituency));
  assertSnapshot("derivation", derivationSvg(relative));
});

Deno.test("against gold, wrong arcs are marked and name their rules", () => {
  const gold = createGoldSentence(
    "the/2/det:predet mice/5/nsubj owls/5/nsubj hunt/2/acl eat/0/root seeds/5/obl",
  );
  const svg = dependencySvg(relative, { gold });
  assertSnapshot("against_gold", svg);
  assert.deepEqual(selectTexts(svg, ".error text"), ["× nsubj", "subject", "× obj", "object"]);
  assert.equal(selectElements(svg, ".error [stroke-dasharray]").length, 1);
  assert.deepEqual(selectTexts(svg, ".gold-arc text.gold"), ["nsubj", "obl"]);
  assert.throws(
    () => dependencySvg(relative, { gold: createGoldSentence("a b") }),
    /6 words against 2 gold/,
  );
});

Deno.test("a derivation shows slashes and features, and links a gap to its filler", () => {
  const svg = derivationSvg(relative), texts = selectTexts(svg, "text");
  for (const text of ["S/NP", "VP/NP", "+definite", "object-gap"]) assert.ok(texts.includes(text));
  assert.match(
    selectTexts(svg, ".gap-link title")[0],
    /^mice is the obj of hunt: object-gap opens/,
  );
  const step = relative.derivation.children[0].children[1];
  const part = derivationSvg(relative, { step, features: false });
  assert.equal(selectTexts(part, "text").join(" "), "VP object V eat NP bare N seeds");
});

Deno.test("words with no analysis are drawn without arcs", () => {
  const svg = dependencySvg(createSentence(["Owls", "hunt"]));
  assert.deepEqual(selectTexts(svg, "text"), ["Owls", "hunt"]);
  assertWellFormed(dependencySvg(createSentence([])));
});

Deno.test("any text is escaped", () => {
  const markup = fc.constantFrom("</text><script>", "&amp;", "]]>", "\uFFFF", "\uD800", "$&");
  fc.assert(
    fc.property(fc.oneof(anyText, markup), (text) => {
      const input = createTaggedSentence("a/N b/V c/N d/STOP");
      input.sentence = createSentence([text, text, text, text]);
      const sentence = parser.analyse(input);
      const gold = { ...sentence, words: sentence.words.map((w) => ({ ...w, deprel: text })) };
      assertWellFormed(dependencySvg(gold, { gold: sentence, width: 100 }));
      assertWellFormed(treeSvg({ label: text, children: [sentence.constituency] }));
      assertWellFormed(derivationSvg(sentence));
    }),
    { seed: 1, numRuns: 60 },
  );
  assert.deepEqual(selectTexts(dependencySvg(createSentence(["<b>&amp;"])), "text"), ["<b>&amp;"]);
});

Deno.test("50 words fit the width with every arc and no overlap, for any heads", () => {
  fc.assert(
    fc.property(fc.array(fc.nat(50), { minLength: 50, maxLength: 50 }), (heads) => {
      const svg = dependencySvg(createSentenceWithHeads(50, (id) => heads[id - 1]), { width: 800 });
      assert.ok(getSvgWidth(svg) <= 824);
      assert.equal(selectElements(svg, ".arc").length, 50);
      assertNoOverlap(svg);
    }),
    { seed: 1, numRuns: 15 },
  );
  const long = parser.analyse(
    createTaggedSentence("the/D mice/N owls/N hunt/V eat/V ".repeat(10) + "seeds/N"),
  );
  assertNoOverlap(treeSvg(long.constituency));
  assertNoOverlap(derivationSvg(long));
});

Deno.test("1,000 words are drawn, in flat and in deep structures", () => {
  for (const head of [(id: number) => id - 1, (id: number) => Math.min(id - 1, 1)]) {
    const svg = dependencySvg(createSentenceWithHeads(1000, head), {
      gold: createSentenceWithHeads(1000, () => 0),
    });
    assertWellFormed(svg);
    assert.equal(svg.match(/class="word"/g)!.length, 1000);
  }
  const leaf: Tree = { label: "N", word: "owls", children: [] };
  let [tree, step] = [leaf, relative.derivation];
  for (let depth = 0; depth < 10_000; depth++) {
    tree = { label: "NP", children: [leaf, tree] };
    step = { ...step, children: [step] };
  }
  assert.equal(treeSvg(tree).match(/>owls</g)!.length, 10_001);
  assertWellFormed(derivationSvg(relative, { step }));
});

Deno.test("enhanced edges that differ from the basic tree are drawn below the words", () => {
  const deps = ["2:det", "4:obj|5:nsubj", "4:nsubj", "2:acl:relcl", "0:root", "5:obj|5.1:obj"];
  const words = relative.words.map((word, index) => ({ ...word, deps: deps[index] }));
  const svg = dependencySvg({ ...relative, words });
  assert.deepEqual(selectTexts(svg, ".enhanced-arc title"), [
    "mice: obj of hunt",
    "hunt: acl:relcl of mice",
  ]);
  assert.equal(dependencySvg({ ...relative, words }, { enhanced: false }), dependencySvg(relative));
  assertNoOverlap(dependencySvg({ ...relative, words }, { width: 200 }));
  assert.throws(() => dependencySvg(relative, { gold: relative, enhanced: true }), /only one/);
});

Deno.test("a trace and its co-indexed phrase have the gap color", () => {
  const [tree] = parsePtb("(SBAR (WHNP-1 (WP what)) (VP (VBD ate) (NP (-NONE- *T*-1))))");
  const svg = treeSvg(tree);
  assert.deepEqual(selectTexts(svg, "text.gap"), ["WHNP-1", "*T*-1"]);
  assert.equal(selectTexts(svg, "title")[0], "what ate");
});

Deno.test("highlighted words are bold and named", () => {
  const svg = dependencySvg(relative, { highlight: { N: 2, V: 4, Root: 0 } });
  assert.deepEqual(selectTexts(svg, "text[font-weight]"), ["mice", "N", "hunt", "V"]);
});

Deno.test("a misspelt option, or a document in place of a sentence, is an error", () => {
  assert.throws(() => dependencySvg(relative, { rule: true } as never), /"rule".*rules/);
  assert.throws(() => derivationSvg(relative, { feature: false } as never), /"feature".*features/);
  for (const draw of [dependencySvg, derivationSvg, treeSvg]) {
    assert.throws(() => draw({ sentences: [relative] } as never), /must be/);
  }
});
