import { describeDifference } from "../../describe_analysis.ts";
import type { Workbench } from "../../workbench.ts";
import { createElement, getElement, renderKeepingFocus } from "../dom.ts";

/** Starts the list of readings, and the bar that stays in view with the current difference. */
export function startReadingsPanel(bench: Workbench): void {
  const selectReading = async (index: number): Promise<void> => {
    if (bench.readings[index]) await bench.chooseReading(index ? bench.readings[index] : undefined);
  };
  const describeReading = (index: number): string => {
    const { readings } = bench;
    if (index > 0) return describeDifference(readings[0], readings[index]);
    return readings.length > 1 ? "The best reading" : "The only reading found";
  };
  for (const [id, step] of [["previous-reading", -1], ["next-reading", 1]] as const) {
    getElement(id).onclick = async () => {
      const count = bench.readings.length;
      await selectReading((bench.readings.indexOf(bench.reading!) + step + count) % count);
      document.querySelector("#arcs .changed")?.scrollIntoView({ block: "nearest" });
    };
  }
  bench.subscribe(["parse"], () => {
    const { readings, reading } = bench;
    if (!reading) return;
    const currentIndex = readings.indexOf(reading);
    getElement("reading-rank").textContent = `Reading ${currentIndex + 1} of ${readings.length}`;
    getElement("reading-difference").textContent = describeReading(currentIndex);
    const items = readings.map(({ score }, index) => {
      const radio = createElement("input", {
        type: "radio",
        name: "reading",
        checked: index === currentIndex,
        onchange: () => selectReading(index),
      });
      radio.dataset.focusKey = `reading ${index}`;
      const scoreLabel = createElement("span", { className: "score" }, score.toFixed(2));
      const description = createElement("span", {}, describeReading(index));
      return createElement("label", {}, radio, scoreLabel, description);
    });
    renderKeepingFocus(() => getElement("readings").replaceChildren(...items));
  });
}
