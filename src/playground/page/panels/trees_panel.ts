import { derivationSvg } from "../../../display/svg/derivation_svg.ts";
import { treeSvg } from "../../../display/svg/tree_svg.ts";
import type { Workbench } from "../../workbench.ts";
import { downloadText, getElement } from "../dom.ts";
import { handleDrawingButtons, showDrawing } from "../svg_controls.ts";
import { markOpenRule, openEditor } from "./editor_panel.ts";

const STEP_SELECTOR = '.step:not([data-rule="word"]), .gap-link';
const ZOOM_FACTOR = 1.5;
const MAX_SCALE = 3;

/** Starts the phrase tree and the derivation, with their zoom buttons and downloads. */
export function startTreesPanel(bench: Workbench): void {
  const details = getElement<HTMLDetailsElement>("derivation-card");
  const showsTraces = getElement<HTMLInputElement>("show-traces");
  const renderTree = startZoomableDrawing("tree", () => treeSvg(bench.reading!.constituency), []);
  const renderDerivation = startZoomableDrawing(
    "derivation",
    () => derivationSvg(bench.reading!),
    [STEP_SELECTOR],
  );
  const render = (): void => {
    if (!bench.reading) return;
    renderTree();
    if (details.open) renderDerivation();
    markOpenRule(bench);
  };
  bench.subscribe(["parse"], render);
  details.ontoggle = render;
  showsTraces.parentElement!.hidden = bench.base.traces.length === 0;
  showsTraces.onchange = () =>
    bench.setOutputOptions({ ...bench.outputOptions, traces: showsTraces.checked });
  handleDrawingButtons(getElement("derivation"), STEP_SELECTOR, (step, isKeyboard) => {
    openEditor(bench, { sheet: "rules", id: step.dataset.rule! }, step, isKeyboard);
  });
}

/** Connects a frame's buttons, and returns the function that renders it. */
function startZoomableDrawing(
  id: string,
  createSvg: () => string,
  buttonSelectors: string[],
): () => void {
  const frame = getElement(id), getSvg = (): SVGSVGElement => frame.querySelector("svg")!;
  /** The displayed size relative to the natural size. Without it, the drawing fits the frame. */
  let scale: number | undefined;
  const applyScale = (): void => {
    const svg = getSvg();
    svg.style.width = scale ? `${svg.width.baseVal.value * scale}px` : "";
    svg.style.maxWidth = scale ? "none" : "";
  };
  const zoom = (factor: number | undefined): void => {
    const naturalWidth = getSvg().width.baseVal.value;
    const center = (frame.scrollLeft + frame.clientWidth / 2) / frame.scrollWidth;
    const fitScale = Math.min(1, frame.clientWidth / naturalWidth);
    const newScale = Math.min(MAX_SCALE, (scale ?? fitScale) * (factor ?? 0));
    scale = newScale > fitScale * 1.01 ? newScale : undefined;
    applyScale();
    frame.scrollLeft = center * frame.scrollWidth - frame.clientWidth / 2;
  };
  getElement(`zoom-in-${id}`).onclick = () => zoom(ZOOM_FACTOR);
  getElement(`zoom-out-${id}`).onclick = () => zoom(1 / ZOOM_FACTOR);
  getElement(`fit-${id}`).onclick = () => zoom(undefined);
  getElement(`save-${id}`).onclick = () => downloadText(`${id}.svg`, "image/svg+xml", createSvg());
  return () => {
    showDrawing(frame, createSvg(), buttonSelectors);
    applyScale();
  };
}
