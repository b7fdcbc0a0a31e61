/**
 * Times the playground in Chromium, from an edit until the new parse is drawn and laid out.
 * Run it with `deno run --allow-all tests/bench/playground.ts [PROFILE]`.
 */
/// <reference lib="dom" />
import type { ProfileName } from "../../src/parser/profiles.ts";
import { serveSite } from "../../src/playground/server.ts";
import { buildSite } from "../../src/playground/site.ts";
import { launchChromium } from "../playground/browser.ts";

const SENTENCES = [
  "I saw men and women with hats.",
  "The members who had read the report argued that the new bridge would cost far more than the " +
  "city could afford this year.",
];

const server = await serveSite(await buildSite({ profile: Deno.args[0] as ProfileName }), 0);
const browser = await launchChromium();
const page = await browser.newPage();
await page.goto(server.url);
const devtools = await page.context().newCDPSession(page);
await devtools.send("Performance.enable", { timeDomain: "threadTicks" });

/** Returns the CPU time of the page's thread so far. */
async function getCpuTimeMs(): Promise<number> {
  const { metrics } = await devtools.send("Performance.getMetrics");
  return metrics.find(({ name }) => name === "TaskDuration")!.value * 1000;
}

/** Clicks a checkbox, or enters a value. Painting counts only towards the CPU time. */
async function timeAction(
  selector: string,
  value?: string,
): Promise<{ wall: number; cpu: number }> {
  const before = await getCpuTimeMs();
  const wall = await page.evaluate(async ([selector, value]) => {
    const field = document.querySelector<HTMLInputElement>(selector!)!, start = performance.now();
    if (value === undefined) field.click();
    else Object.assign(field, { value }).dispatchEvent(new Event("input"));
    document.body.getBoundingClientRect();
    const elapsed = performance.now() - start;
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    return elapsed;
  }, [selector, value]);
  return { wall, cpu: await getCpuTimeMs() - before };
}

const rows = [];
for (const text of SENTENCES) {
  await page.fill("#text", text);
  await page.click('.arc[data-word="1"] text');
  const groups = [], edits = [];
  for (let i = 1; i <= await page.locator("#groups input").count(); i++) {
    const box = `#groups label:nth-child(${i}) input`;
    groups.push(await timeAction(box));
    await timeAction(box);
    edits.push(await timeAction('[name="weight"]', `${-i / 10}`));
  }
  await page.click("#revert");
  for (const [action, times] of Object.entries({ "group off": groups, "rule edit": edits })) {
    const [wall, cpu] = (["wall", "cpu"] as const).map((kind) => {
      const sorted = times.map((t) => Math.round(t[kind])).sort((a, b) => a - b);
      return `${sorted[sorted.length >> 1]} / ${sorted.at(-1)}`;
    });
    const words = await page.locator("#arcs .word").count();
    rows.push({ words, action, "ms, median / max": wall, "CPU ms": cpu });
  }
}
console.table(rows);
await browser.close();
await server.close();
