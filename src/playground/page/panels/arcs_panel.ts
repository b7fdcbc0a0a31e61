import { dependencySvg } from "../../../display/svg/dependency_svg.ts";
import { DOCUMENT_MARGIN } from "../../../display/svg/drawing.ts";
import { findWordChanges } from "../../../search/readings.ts";
import type { Workbench } from "../../workbench.ts";
import { downloadText, getElement } from "../dom.ts";
import { handleDrawingButtons, showDrawing } from "../svg_controls.ts";
import { markOpenRule, openEditor } from "./editor_panel.ts";

const MIN_DRAWING_WIDTH = 100;

/** Starts the dependency drawing, its options and its downloads. */
export function startArcsPanel(bench: Workbench): void {
  const frame = getElement("arcs");
  const [showsRules, showsEnhanced] = ["show-rules", "show-enhanced"]
    .map(getElement<HTMLInputElement>);
  const createSvg = (width?: number): string =>
    dependencySvg(bench.reading!, { rules: showsRules.checked, width });
  const render = (): void => {
    const { reading, readings: [best], uneditedReading } = bench;
    if (!reading) return;
    const width = Math.max(MIN_DRAWING_WIDTH, frame.clientWidth - 2 * DOCUMENT_MARGIN - 2);
    showDrawing(frame, createSvg(width), [".word", ".arc"]);
    const changes = findWordChanges(reading === best ? uneditedReading! : best, reading);
    for (const arc of frame.querySelectorAll<SVGElement>(".arc")) {
      const word = reading.words[Number(arc.dataset.word) - 1];
      // No rule attaches the root, so its arc opens the top rule of the derivation.
      arc.dataset.rule = word.rule || reading.derivation.rule;
      arc.classList.toggle("changed", changes.some(({ to }) => to === word));
      // A wide transparent copy of the line makes it easier to click.
      const hitArea = arc.querySelector(".line")!.cloneNode() as SVGElement;
      hitArea.setAttribute("class", "hit-area");
      hitArea.removeAttribute("stroke-dasharray");
      arc.firstChild!.after(hitArea);
    }
    markOpenRule(bench);
  };
  bench.subscribe(["parse"], render);
  showsRules.onchange = render;
  showsEnhanced.parentElement!.hidden = bench.base.enhanced.length === 0;
  showsEnhanced.onchange = () =>
    bench.setOutputOptions({ ...bench.outputOptions, enhanced: showsEnhanced.checked });
  let renderedWidth = innerWidth;
  addEventListener("resize", () => {
    // A phone's keyboard changes only the height.
    if (renderedWidth !== innerWidth) render();
    renderedWidth = innerWidth;
  });
  handleDrawingButtons(frame, ".arc", (arc, isKeyboard) => {
    openEditor(bench, { sheet: "rules", id: arc.dataset.rule! }, arc, isKeyboard);
  });
  getElement("save-arcs").onclick = () => downloadText("arcs.svg", "image/svg+xml", createSvg());
  getElement("save-conllu").onclick = async () =>
    downloadText("parse.conllu", "text/plain", await bench.exportConllu());
}
