import { findWordChanges } from "../../../search/readings.ts";
import type { ParseStatus } from "../../../syntax/analysis.ts";
import { describeRelaxation } from "../../describe_analysis.ts";
import type { Workbench } from "../../workbench.ts";
import { createElement, createLinkButton, formatCount, getElement } from "../dom.ts";
import { createRowLink } from "./editor_panel.ts";

const STATUS_DESCRIPTIONS: Record<ParseStatus, string> = {
  full: "The core grammar derives the sentence as it stands.",
  relaxed: "The best derivation departs from the core grammar.",
  fragments: "The grammar has no complete parse, so the fallback joined chunks.",
};

/** Starts the lines under the arcs: the parse status, its causes, and the effect of edits. */
export function startStatusPanel(bench: Workbench): void {
  bench.subscribe(["parse"], () => {
    const { reading, readings, uneditedReading, errors, choiceStatus } = bench;
    if (!reading) return;
    const { parse, limit, relaxations } = reading;
    const changeCount = findWordChanges(uneditedReading!, readings[0]).length;
    const notes = [
      STATUS_DESCRIPTIONS[parse],
      limit && `Limit: ${limit}.`,
      changeCount && `Your edits change ${formatCount(changeCount, "word")} of the best reading.`,
      errors.length && `Not applied because of an error: ${formatCount(errors.length, "edit")}.`,
      choiceStatus === "found" && "You chose this reading.",
      choiceStatus === "missing" &&
      "The edited grammar does not derive the reading that you chose.",
    ].filter(Boolean);
    const resetButton = createLinkButton("Reset", () => bench.chooseReading(undefined));
    getElement("status").replaceChildren(
      createElement("span", { className: `badge ${parse}` }, parse),
      ` ${notes.join(" ")} `,
      choiceStatus === "none" ? "" : resetButton,
    );
    getElement("relaxations").replaceChildren(...relaxations.map((relaxation) =>
      createElement(
        "li",
        {},
        createRowLink(bench, { sheet: "rules", id: relaxation.rule }, "relaxations"),
        ` ${describeRelaxation(relaxation, reading, bench.sheets)}`,
      )
    ));
  });
}
