import { whyNotView } from "../../../display/tables/explanation_views.ts";
import { formatConstraints } from "../../../display/text_formatting.ts";
import { whyNot } from "../../../explain/why_not.ts";
import { InputError } from "../../../syntax/input_error.ts";
import { quoteWord } from "../../describe_analysis.ts";
import { type Cells, createRowKey, setCells } from "../../edits.ts";
import { proposeRule } from "../../propose_rule.ts";
import type { Workbench } from "../../workbench.ts";
import { createElement, focusByKey, getElement } from "../dom.ts";
import { handleDrawingButtons } from "../svg_controls.ts";
import { openEditor } from "./editor_panel.ts";

/** Starts the panel that explains why a word lacks the head that the user expects, and fixes it. */
export function startWhyNotPanel(bench: Workbench): void {
  const [frame, panel, prompt] = ["arcs", "why-not", "why-not-prompt"].map(getElement);
  const [report, proposal] = ["why-not-report", "proposal"].map(getElement);
  const [rootButton, chooseButton] = ["make-root", "choose-rival"].map(getElement);
  let selectedIds: number[] = [];

  const selectWords = (ids: number[]): void => {
    selectedIds = ids;
    for (const word of frame.querySelectorAll<SVGElement>(".word")) {
      word.classList.toggle("selected", ids.includes(Number(word.dataset.word)));
    }
    panel.hidden = ids.length === 0;
    getElement("why-not-hint").hidden = ids.length > 0;
    rootButton.hidden = ids.length !== 1;
    report.hidden = proposal.hidden = chooseButton.hidden = true;
  };
  const closePanel = (): void => {
    focusByKey(`arcs word ${selectedIds[0] - 1}`);
    selectWords([]);
  };
  const showProposal = (cells: Cells): void => {
    const { base, state: { edits } } = bench, key = createRowKey(base, edits, "rules");
    getElement("proposed-rule").replaceChildren(
      createElement("code", {}, cells.rule!),
      `${cells.relation ? `relation ${cells.relation}, ` : ""}weight ${cells.weight}`,
    );
    getElement("accept-proposal").onclick = async () => {
      const arcSelector = `.arc[data-word="${selectedIds[0]}"]`;
      if (bench.choiceStatus !== "none") await bench.chooseReading(undefined);
      await bench.setEdits(setCells(base, edits, key, cells), `add ${key.id}`);
      openEditor(bench, key, frame.querySelector(arcSelector)!, false);
    };
    proposal.hidden = false;
  };
  const explainArc = (dependent: number, head: number): void => {
    const { parser, tagged, base, state: { edits } } = bench;
    const result = whyNot(parser, tagged!, { arcs: [{ dependent, head }] });
    const { words } = result.best;
    const arcText = `${quoteWord(words, dependent)} ${
      head ? `under ${quoteWord(words, head)}` : "as the root"
    }`;
    const text = whyNotView(result).text.replaceAll(
      formatConstraints(words, result.expected),
      () => arcText,
    );
    // The first line repeats the sentence.
    const [, verdict, ...details] = text.split("\n");
    report.textContent = details.join("\n").trim();
    report.hidden = report.textContent === "";
    chooseButton.hidden = !result.rival;
    chooseButton.onclick = () => bench.chooseReading(result.rival!.reading);
    prompt.textContent = verdict;
    if (result.verdict === "holds") return;
    const cells = proposeRule(parser, tagged!, result, createRowKey(base, edits, "rules").id);
    if (cells) showProposal(cells);
    else prompt.append(" No single rule for these words was found that makes it win.");
  };
  const selectHead = (head: number): void => {
    const ids = [selectedIds[0], head];
    selectWords(ids);
    prompt.textContent = "Searching…";
    // The search blocks the page, so the prompt is painted first.
    requestAnimationFrame(() =>
      setTimeout(() => {
        if (selectedIds !== ids) return;
        try {
          explainArc(ids[0], head);
        } catch (error) {
          if (!(error instanceof InputError)) throw error;
          prompt.textContent = error.message;
        }
        panel.scrollIntoView({ block: "nearest" });
      })
    );
  };

  handleDrawingButtons(frame, ".word", (element) => {
    const id = Number(element.dataset.word);
    if (selectedIds.length === 1) return id === selectedIds[0] ? closePanel() : selectHead(id);
    selectWords([id]);
    const { text } = bench.reading!.words[id - 1];
    prompt.textContent = `Now click the word that you expect as the head of “${text}”.`;
  });
  rootButton.onclick = () => selectHead(0);
  getElement("close-why-not").onclick = closePanel;
  getElement("arcs-card").addEventListener("keydown", (event) => {
    if (event.key !== "Escape" || panel.hidden) return;
    event.stopPropagation();
    closePanel();
  });
  bench.subscribe(["parse"], () => selectWords([]));
}
