/** `deno task screenshot`: renews the picture of the playground in the docs. */
import { serveSite } from "../../src/playground/server.ts";
import { buildSite } from "../../src/playground/site.ts";
import { launchChromium } from "./browser.ts";

const server = await serveSite(await buildSite(), 0), browser = await launchChromium();
const page = await browser.newPage({ viewport: { width: 1280, height: 920 } });
page.setDefaultTimeout(120_000);
await page.goto(server.url);
await page.fill("#text", "I saw the comet that you described.");
await page.check("#show-enhanced");
await page.check("#show-traces");
await page.click('.arc[data-word="7"] text');
await page.screenshot({ path: "docs/images/playground.png" });
await browser.close();
await server.close();
