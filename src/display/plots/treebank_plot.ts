import { type Evaluation, EVALUATION_TYPE } from "../../evaluation/evaluate.ts";
import { confidenceInterval } from "../../evaluation/metrics/bootstrap.ts";
import { METRIC_NAMES } from "../../evaluation/metrics/score.ts";
import { PAPER_SCORES } from "../../evaluation/published_scores.ts";
import {
  type OptionSchema,
  OptionTypes,
  validateArgument,
  validateOptions,
} from "../../syntax/options.ts";
import { describeData, getColumnName, getResultRows } from "../tables/score_tables.ts";
import type { View } from "../view.ts";
import { CHARACTER_WIDTH, createLegend, drawPlot, getSeriesStyle, PLOT_WIDTH } from "./plot.ts";

/** Options for `treebankPlot`. */
export interface TreebankPlotOptions {
  metric?: "uas" | "las";
  /** Adds the paper's UAS figures as hollow marks, for the treebanks that it reports. */
  published?: boolean;
  title?: string;
}

/** One system's score on one treebank. A published score has no interval. */
interface Point {
  series: string;
  treebank: string;
  score: number;
  low?: number;
  high?: number;
}

const PLOT_SCHEMA: OptionSchema<TreebankPlotOptions> = {
  metric: OptionTypes.oneOf(["uas", "las"]),
  published: OptionTypes.boolean,
  title: OptionTypes.string,
};
/** In pixels. */
const ROW_HEIGHT = 13, MARGIN_BOTTOM = 44;

/**
 * Plots each system's score on each treebank that it was run on, with its 95% interval.
 * @param evaluation An evaluation.
 * @param options The metric, the title, and whether to add the paper's figures.
 * @returns The plot, as SVG.
 */
export function treebankPlot(
  evaluation: Evaluation,
  options: TreebankPlotOptions = {},
): Promise<View> {
  validateArgument("treebankPlot", "evaluation", evaluation, EVALUATION_TYPE);
  validateOptions("treebankPlot", options, PLOT_SCHEMA);
  const { metric = "uas", published = false } = options, metricName = METRIC_NAMES[metric];
  const treebanks = getResultRows(evaluation.systems[0]).map(({ treebank }) => treebank);
  const measuredPoints = evaluation.systems.flatMap((system) =>
    getResultRows(system).filter(({ covered }) => covered).map((result): Point => ({
      series: getColumnName(system),
      treebank: result.treebank,
      score: result.scores[metric],
      ...confidenceInterval(result.bySentence[metric]),
    }))
  );
  const publishedPoints = (published && metric === "uas" ? PAPER_SCORES : [])
    .filter(({ split, treebank }) =>
      split === describeData(evaluation) && treebanks.includes(treebank)
    )
    .map(({ parser, treebank, uas }): Point => ({
      series: `${parser}, published`,
      treebank,
      score: uas,
    }));
  const allPoints = [...measuredPoints, ...publishedPoints];

  // Each treebank gets a band with one row per point, and half a row of padding on each side.
  let rowCount = 0;
  const bands = treebanks.map((treebank) => {
    const points = allPoints.filter((point) => point.treebank === treebank)
      .map((point, i) => ({ ...point, y: rowCount + i + 1 }));
    return { treebank, points, y1: rowCount, y2: rowCount += points.length + 1 };
  });
  const points = bands.flatMap((band) => band.points);
  const minScore = Math.min(100, ...points.map((point) => point.low ?? point.score));
  const maxScore = Math.max(0, ...points.map((point) => point.high ?? point.score));
  const series = [...new Set(allPoints.map((point) => point.series))].map((name, index) => {
    const { fill, symbol } = getSeriesStyle(index);
    const isPublished = publishedPoints.some((point) => point.series === name);
    return { name, style: { symbol, r: 3.5, stroke: fill, fill: isPublished ? "white" : fill } };
  });
  const legend = createLegend(series);
  const marginLeft = 20 + CHARACTER_WIDTH * Math.max(...treebanks.map((name) => name.length));

  return drawPlot(options.title ?? `${metricName} on ${describeData(evaluation)}`, (plot) => ({
    width: PLOT_WIDTH,
    height: legend.marginTop + rowCount * ROW_HEIGHT + MARGIN_BOTTOM,
    marginTop: legend.marginTop,
    marginLeft,
    marginBottom: MARGIN_BOTTOM,
    x: {
      domain: [Math.floor(minScore / 5) * 5, Math.min(100, Math.floor(maxScore / 5) * 5 + 5)],
      insetLeft: 8,
      insetRight: 36,
      label: `${metricName} (%), with 95% bootstrap intervals`,
      labelAnchor: "center",
      labelArrow: "none",
    },
    y: { domain: [rowCount, 0], axis: null },
    marks: [
      plot.rect(bands.filter((_, i) => i % 2 === 0), { y1: "y1", y2: "y2", fill: "#f1f1f1" }),
      plot.gridX(),
      plot.text(bands, {
        text: "treebank",
        y: (band) => (band.y1 + band.y2) / 2,
        frameAnchor: "left",
        textAnchor: "end",
        dx: -8,
      }),
      plot.text(points, {
        text: (point) => point.score.toFixed(1),
        x: (point) => point.high ?? point.score,
        y: "y",
        dx: 8,
        textAnchor: "start",
        fontSize: 10,
      }),
      series.map(({ name, style }) => {
        const seriesPoints = points.filter((point) => point.series === name);
        return [
          plot.ruleY(seriesPoints, { x1: "low", x2: "high", y: "y", stroke: style.stroke }),
          plot.dot(seriesPoints, { x: "score", y: "y", ...style }),
        ];
      }),
      legend.draw(plot, marginLeft),
    ],
  }), evaluation.systems.flatMap(({ provenance }) => provenance ?? []));
}
