/** Uses the playground in Chromium, and compares what it shows and saves with the library. */
/// <reference lib="dom" />
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import type { Page } from "playwright-core";
import { parseConllu, toConllu } from "../../src/formats/conllu.ts";
import { parseLayer } from "../../src/grammar/sheets/sheets.ts";
import { load } from "../../src/parser/load.ts";
import type { Parser } from "../../src/parser/parser.ts";
import { serveSite } from "../../src/playground/server.ts";
import { buildSite } from "../../src/playground/site.ts";
import type { ParsedSentence } from "../../src/syntax/analysis.ts";
import type { Sentence } from "../../src/syntax/sentence.ts";
import { launchChromium } from "../playground/browser.ts";
import { withTempDirectory } from "../support/treebank_fixtures.ts";

const TEXT = "The cat sleeps under the stove.";
const EDITS_KEY = "dph:edits:rules/en";
const DESKTOP = { width: 1280, height: 860 }, PHONE = { width: 390, height: 760 };

const getArcLabels = (page: Page): Promise<string[]> => page.locator(".arc text").allTextContents();
const getRelations = ({ words }: Sentence): string[] => words.map((word) => word.deprel);
const parseText = async (parser: Parser): Promise<ParsedSentence> =>
  (await parser.parse(TEXT, { nBest: 5 })).sentences[0];
const hasFocus = async (page: Page, selector: string): Promise<boolean> =>
  await page.locator(`${selector}:focus`).count() === 1;

async function readDownload(page: Page, button: string): Promise<string> {
  const [download] = await Promise.all([page.waitForEvent("download"), page.click(button)]);
  return readFileSync(await download.path(), "utf8");
}

async function reloadPage(page: Page): Promise<void> {
  await page.reload();
  await page.waitForSelector(".arc");
}

/** Enters a text, and waits until the sentence with `word` is drawn. */
async function enterText(page: Page, text: string, word = text.split(" ")[1]): Promise<void> {
  await page.fill("#text", text);
  await page.waitForSelector(`#arcs .word text:text-is("${word}")`);
}

async function assertInViewport(page: Page, selector: string): Promise<void> {
  const { y, height } = (await page.locator(selector).boundingBox())!;
  assert.ok(y >= 0 && y + height <= page.viewportSize()!.height, `${selector} is at ${y}`);
}

Deno.test("the playground", async (t) => {
  const parser = await load(), best = await parseText(parser);
  const server = await serveSite(await buildSite(), 0), browser = await launchChromium();
  // Loading takes most of the time, so the steps share one page and reset it through its controls.
  const context = await browser.newContext({ viewport: DESKTOP }), page = await context.newPage();
  const problems: string[] = [];
  context.setDefaultTimeout(60_000);
  context.on("dialog", (dialog) => dialog.accept());
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("console", (message) => message.type() === "error" && problems.push(message.text()));
  page.on("request", (sent) => sent.url().includes(server.url) || problems.push(sent.url()));
  await page.goto(server.url);

  /** Each step must raise no error and contact no other host. */
  const runStep = (name: string, use: () => Promise<void>, viewport = DESKTOP) =>
    t.step(name, async () => {
      await page.setViewportSize(viewport);
      await enterText(page, TEXT);
      await page.keyboard.press("Escape");
      if (await page.isVisible("#discard")) await page.click("#discard");
      if (await page.isVisible("#status button")) await page.click("#status button");
      await use();
      assert.deepEqual(problems.splice(0), []);
    });

  await runStep("parses offline as the library does, and escapes text", async () => {
    await context.setOffline(true);
    assert.deepEqual(await getArcLabels(page), getRelations(best));
    assert.equal(await page.locator("#readings input").count(), best.alternatives.length + 1);
    const text = `Owls <img src=x> hunt & "eat" \x01 mice. ${TEXT}`;
    await page.fill("#text", text);
    await page.click("#previous");
    await page.waitForSelector('#tree text:text-is("Owls")');
    assert.equal(await page.locator("main img").count(), 0);
    assert.equal(await readDownload(page, "#save-conllu"), toConllu(await parser.parse(text)));
    await page.click("#derivation-card summary");
    for (const name of ["arcs", "tree", "derivation"]) {
      const rootName = await page.evaluate((svg) => {
        const parsed = new DOMParser().parseFromString(svg, "image/svg+xml");
        return parsed.querySelector("parsererror")?.textContent ?? parsed.documentElement.tagName;
      }, await readDownload(page, `#save-${name}`));
      assert.equal(rootName, "svg");
    }
    await page.fill("#text", " ");
    await page.waitForSelector("#no-text");
    await context.setOffline(false);
  });

  await runStep("keeps a reading for each sentence, and saves what it shows", async () => {
    await enterText(page, `${TEXT} Which drawer did you put it in?`, "drawer");
    assert.doesNotMatch((await page.textContent("#status"))!, /Your edits/);
    assert.equal(await page.textContent("mark"), "Which drawer did you put it in?");
    await page.check("#readings label:nth-child(3) input");
    const secondLabels = await getArcLabels(page);
    await page.click("#previous");
    await page.waitForSelector('#arcs text:text-is("cat")');
    await page.click("#next-reading");
    await page.click('.arc[data-word="1"] text');
    await page.fill('[name="note"]', "Mine.");
    assert.deepEqual(await getArcLabels(page), getRelations(best.alternatives[0]));
    await reloadPage(page);
    const saved = parseConllu(await readDownload(page, "#save-conllu"));
    assert.deepEqual(saved.map(getRelations), [getRelations(best.alternatives[0]), secondLabels]);
  });

  await runStep("shows enhanced edges, traces and the causes of a relaxed parse", async () => {
    await enterText(page, "The book that she wrote was short.");
    await page.check("#show-enhanced");
    await page.check("#show-traces");
    await page.waitForSelector('.enhanced-arc text:text-is("ref")');
    await page.waitForSelector('#tree text:text-is("*T*-1")');
    assert.match(await readDownload(page, "#save-conllu"), /\t2:ref\t/);
    await page.uncheck("#show-enhanced");
    await enterText(page, "The dogs barks.");
    assert.match((await page.textContent("#relaxations"))!, /dogs” is plural, “barks” .*singular/);
  });

  await runStep("stores edits, shares them between tabs, and saves them as sheets", async () => {
    await page.click('.arc[data-word="1"] text');
    assert.equal(await page.textContent("#row-id"), best.words[0].rule);
    await page.fill('[name="relation"]', "det:mine");
    await page.uncheck('#groups [value="preposition"]');
    const labels = await getArcLabels(page);
    assert.ok(labels[0] === "det:mine" && !labels.includes("case"), `${labels}`);
    const layer = parseLayer(await readDownload(page, "#save-my-rules"), "my-rules.csv");
    assert.deepEqual(getRelations(await parseText(parser.with({ layer }))), labels);
    const files = { "rules.csv": await readDownload(page, "#save-rules") };
    await withTempDirectory(files, async (rules) => {
      assert.deepEqual(getRelations(await parseText(await load({ rules }))), labels);
    });
    const otherTab = await context.newPage();
    await otherTab.goto(server.url);
    await otherTab.waitForSelector(".arc");
    assert.deepEqual(await getArcLabels(otherTab), labels);
    await otherTab.click("#discard");
    await otherTab.close();
    await page.waitForSelector("#no-edits");
    assert.deepEqual(await getArcLabels(page), getRelations(best));
  });

  await runStep("finds a rule, restores the text, and takes a lexicon row", async () => {
    const result = `#search-results button:has(b:text-is("${best.words[0].rule}"))`;
    await page.fill("#search", best.words[0].rule.toUpperCase());
    await page.click(result);
    await page.click("#try-example");
    await page.selectOption("#examples", { index: 1 });
    await page.click("#restore-text");
    assert.equal(await page.inputValue("#text"), TEXT);
    await page.keyboard.press("Escape");
    assert.ok(await hasFocus(page, result) && await page.isHidden("#editor"));
    await page.click("#add-lexicon");
    const cells = { words: "sleeps", tags: "NNS", entry: "N", weight: "50" };
    for (const [name, cell] of Object.entries(cells)) await page.fill(`[name="${name}"]`, cell);
    const layer = parseLayer(await readDownload(page, "#save-my-lexicon"), "my-lexicon.csv");
    const expected = await parseText(parser.with({ layer }));
    assert.equal(expected.words[2].xpos, "NNS");
    assert.deepEqual(await getArcLabels(page), getRelations(expected));
    assert.ok(await page.locator(".arc.changed").count() > 0);
  });

  await runStep("shows errors and findings as the user types, and loses no edit", async () => {
    await page.click("#add-rules");
    assert.ok(await page.isHidden("#row-error") && await page.isHidden("#save-my-rules"));
    await page.fill('[name="rule"]', "Island -> N^");
    await page.locator("#row-messages").getByText(/Island/).waitFor();
    await page.fill('[name="rule"]', "Np -> N^");
    const error = new RegExp(`row ${parser.setup.sheets.rules.length + 2}: my-rule-1: .*Np.*NP`);
    assert.match((await page.textContent("#row-error"))!, error);
    assert.deepEqual(await getArcLabels(page), getRelations(best));
    await page.click("#revert");
    await page.click("#undo");
    await page.click("#errors button");
    assert.equal(await page.inputValue('[name="rule"]'), "Np -> N^");
    const notationPath = await page.getAttribute("#notation a", "href");
    assert.match(await (await fetch(server.url + notationPath)).text(), /^# .*notation/i);

    await page.evaluate((key) => localStorage.setItem(key, '{"format":99}'), EDITS_KEY);
    await reloadPage(page);
    await page.uncheck('#groups [value="preposition"]');
    const backup = await page.evaluate((key) => localStorage.getItem(`${key}:unread`), EDITS_KEY);
    assert.equal(backup, '{"format":99}');
    assert.equal(await readDownload(page, "#unread button >> nth=0"), backup);
    await page.click("#unread button >> nth=1");
  });

  await runStep("explains a lost arc, and adds a rule that makes it win", async () => {
    const text = "I saw the man with a telescope.";
    const head = (await parser.parse(text)).sentences[0].words[6].head === 2 ? 4 : 2;
    await enterText(page, text);
    for (const id of [7, head]) await page.click(`#arcs .word[data-word="${id}"]`);
    await page.waitForSelector("#proposal");
    assert.match((await page.textContent("#why-not-prompt"))!, /“telescope” under .* lost by/);
    await page.click("#accept-proposal");
    await page.waitForSelector("#editor");
    assert.match((await page.textContent('.arc[data-word="7"] title'))!, /by rule my-rule-1/);
    const layer = parseLayer(await readDownload(page, "#save-my-rules"), "my-rules.csv");
    assert.equal((await parser.with({ layer }).parse(text)).sentences[0].words[6].head, head);
  });

  await runStep("works by keyboard and fits a phone", async () => {
    await page.focus('.arc[data-word="1"]');
    for (const key of ["ArrowRight", "Enter", "Tab", "Tab"]) await page.keyboard.press(key);
    assert.equal(await page.textContent("#row-id"), best.words[1].rule);
    await page.keyboard.insertText("off");
    assert.equal(await page.inputValue('[name="weight"]'), "off");
    await assertInViewport(page, "#close-editor");
    await page.keyboard.press("Escape");
    assert.ok(await hasFocus(page, '.arc[data-word="2"]'));
    await page.keyboard.press("Control+z");
    await page.waitForSelector("#no-edits");

    await enterText(page, `Owls hunt ${"mice and ".repeat(12)}rats in barns.`);
    const measureOverflows = (): Promise<number[]> =>
      page.locator("html, #arcs, #tree").evaluateAll((elements) =>
        elements.map((element) => element.scrollWidth - element.clientWidth)
      );
    assert.deepEqual(await measureOverflows(), [0, 0, 0]);
    assert.ok(await page.$eval("#text", (box) => box.scrollHeight <= box.clientHeight + 1));
    await page.check("#readings label:nth-child(2) input");
    await assertInViewport(page, "#reading-difference");
    await page.click("#next-reading");
    await assertInViewport(page, "#reading-difference");
    await page.click("#zoom-in-tree");
    assert.deepEqual((await measureOverflows()).map(Math.sign), [0, 0, 1]);
  }, PHONE);

  await t.step("shows progress under any path, and names a missing file", async () => {
    const page = await browser.newPage(), release = Promise.withResolvers<void>();
    await page.route("**/*", async (route) => {
      const url = route.request().url();
      assert.ok(url.startsWith(`${server.url}docs/`), url);
      if (!url.endsWith("runtime.wasm")) return route.continue({ url: url.replace("docs/", "") });
      await release.promise;
      await route.fulfill({ status: 404 });
    });
    await page.goto(`${server.url}docs/`);
    await page.getByText(/Loading the parser: (?!0\.0 )[\d.]+ of [\d.]+ MB/).waitFor();
    release.resolve();
    await page.getByText("runtime.wasm: the server answered 404").waitFor();
  });

  await browser.close();
  await server.close();
});
