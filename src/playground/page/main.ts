/** The page's entry point: it loads the parser and starts each panel. */
import { Workbench } from "../workbench.ts";
import { formatCount, getElement } from "./dom.ts";
import { loadParser } from "./load_parser.ts";
import { startArcsPanel } from "./panels/arcs_panel.ts";
import { startEditorPanel } from "./panels/editor_panel.ts";
import { startEditsPanel } from "./panels/edits_panel.ts";
import { startGroupsPanel } from "./panels/groups_panel.ts";
import { startHistoryPanel } from "./panels/history_panel.ts";
import { startReadingsPanel } from "./panels/readings_panel.ts";
import { startSearchPanel } from "./panels/search_panel.ts";
import { startStatusPanel } from "./panels/status_panel.ts";
import { startTextPanel } from "./panels/text_panel.ts";
import { startTreesPanel } from "./panels/trees_panel.ts";
import { startWhyNotPanel } from "./panels/why_not_panel.ts";
import { StateStore } from "./storage.ts";

const PANELS = [
  startHistoryPanel,
  startTextPanel,
  startReadingsPanel,
  startArcsPanel,
  startStatusPanel,
  startWhyNotPanel,
  startTreesPanel,
  startEditorPanel,
  startSearchPanel,
  startGroupsPanel,
  startEditsPanel,
];

function showFailure(error: unknown): void {
  getElement("loading").hidden = true;
  const cause = error instanceof Error ? error.message : error;
  getElement("failure").textContent =
    `The playground failed: ${cause}. Reload the page to try again.`;
}

function showProgress(loadedBytes: number, totalBytes: number): void {
  const formatMegabytes = (bytes: number): string => (bytes / 1e6).toFixed(1);
  getElement<HTMLProgressElement>("progress").value = loadedBytes / totalBytes;
  getElement("loading-step").textContent = loadedBytes < totalBytes
    ? `Loading the parser: ${formatMegabytes(loadedBytes)} of ${formatMegabytes(totalBytes)} MB`
    : "Starting the parser";
}

async function startPage(): Promise<void> {
  const { site, parser } = await loadParser(showProgress);
  const store = new StateStore(site.grammar);
  const firstExample = getElement<HTMLSelectElement>("examples").options[1].value;
  const bench = new Workbench(parser, store.load(firstExample));
  store.connect(bench);
  for (const startPanel of PANELS) startPanel(bench);
  bench.subscribe(["grammar"], () => {
    const ruleCount = formatCount(bench.parser.engine.grammar.activeRules.length, "rule");
    getElement("about").textContent = `${site.profile} profile, ${ruleCount}`;
  });
  // The drawings measure the page's width, so it must be visible first.
  getElement("loading").hidden = true;
  getElement("workbench").hidden = false;
  await bench.refresh();
}

addEventListener("error", ({ error, message }) => showFailure(error ?? message));
addEventListener("unhandledrejection", ({ reason }) => showFailure(reason));
startPage();
