/** Accuracy against a size, such as the number of training sentences or of rules. */
import { OptionTypes, validateArgument } from "../../syntax/options.ts";
import type { View } from "../view.ts";
import { createLegend, drawPlot, getSeriesStyle, PLOT_WIDTH } from "./plot.ts";

/** The scores, in percent, that were measured at one size. */
export interface LearningCurvePoint {
  size: number;
  uas: number;
  las: number;
}

const METRICS = ["uas", "las"] as const;
const MARGIN_LEFT = 48;
const SCORE_TYPE = OptionTypes.number(0, 100);
const POINTS_TYPE = OptionTypes.arrayOf(
  OptionTypes.objectOf(
    { size: OptionTypes.integer(1), uas: SCORE_TYPE, las: SCORE_TYPE },
    ["size", ...METRICS],
  ),
);

/**
 * Plots UAS and LAS against a size, on a logarithmic axis.
 *
 * @param points The measurements.
 * @param sizeLabel What `size` counts, such as `training sentences`.
 * @returns The plot.
 */
export function learningCurvePlot(
  points: readonly LearningCurvePoint[],
  sizeLabel: string,
): Promise<View> {
  validateArgument("learningCurvePlot", "points", points, POINTS_TYPE);
  validateArgument("learningCurvePlot", "sizeLabel", sizeLabel, OptionTypes.string);
  const sorted = points.toSorted((a, b) => a.size - b.size);
  const legend = createLegend(
    METRICS.map((metric, index) => ({ name: metric.toUpperCase(), style: getSeriesStyle(index) })),
  );
  return drawPlot(`Accuracy against ${sizeLabel}`, (plot) => ({
    width: PLOT_WIDTH,
    height: 340,
    marginTop: legend.marginTop,
    marginLeft: MARGIN_LEFT,
    marginBottom: 44,
    inset: 24,
    x: { type: "log", label: sizeLabel, ticks: sorted.map(({ size }) => size), tickFormat: ",d" },
    y: { label: "%", labelAnchor: "center", grid: true, nice: true },
    marks: [
      ...METRICS.flatMap((metric, index) => {
        const channels = { x: "size", y: metric }, style = getSeriesStyle(index);
        const text = (point: LearningCurvePoint): string => point[metric].toFixed(1);
        return [
          plot.line(sorted, { ...channels, stroke: style.fill }),
          plot.dot(sorted, { ...channels, r: 4, ...style }),
          plot.text(sorted, { ...channels, text, dy: index === 0 ? -12 : 14 }),
        ];
      }),
      legend.draw(plot, MARGIN_LEFT),
    ],
  }));
}
