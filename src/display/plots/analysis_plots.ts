/** Plots of errors and ablations. */
import {
  type AnyComparison,
  getChange,
  type Measure,
  MEASURE_LABELS,
  sortByChange,
} from "../../evaluation/ablation/measures.ts";
import type { ArcRow } from "../../evaluation/errors/analyse_errors.ts";
import {
  breakdown,
  getGroupingLabel,
  type Grouping,
  listDetailedCauses,
} from "../../evaluation/errors/breakdown.ts";
import { listProvenance } from "../../evaluation/errors/row_provenance.ts";
import { toPercent } from "../../evaluation/metrics/count.ts";
import { InputError } from "../../syntax/input_error.ts";
import { OptionTypes, validateArgument, validateOptions } from "../../syntax/options.ts";
import { DEFAULT_ABLATION_COUNT } from "../tables/ablation_tables.ts";
import { formatCount, formatSignedScore } from "../tables/cells.ts";
import { RESULTS_TYPE } from "../tables/change_tables.ts";
import { DEFAULT_ROW_COUNT, TOP_OPTIONS, type TopOptions } from "../tables/top_rows.ts";
import type { View } from "../view.ts";
import { CHARACTER_WIDTH, createLegend, drawPlot, getSeriesStyle, PLOT_WIDTH } from "./plot.ts";

/** Options for `causePlot`. */
export interface CausePlotOptions extends TopOptions {
  /** What a bar and its label show: the group's error rate (the default), or its error count. */
  measure?: "rate" | "count";
}

/** Options for `ablationPlot`. */
export interface AblationPlotOptions extends TopOptions {
  /** The default is `uas`. */
  measure?: Measure;
  /** The default is `log` if the longest bar is over 8 times the median, and else `linear`. */
  scale?: "linear" | "log";
}

/** Options for `growthPlot`. */
export interface GrowthPlotOptions {
  /** The default is `uas`. */
  measure?: Exclude<Measure, "recall">;
  title?: string;
}

const ROW_HEIGHT = 20, TITLE_MARGIN = 36, BOTTOM_MARGIN = 44, VALUE_LABEL_MARGIN = 60;
const AXIS_STYLE = { labelAnchor: "center", labelArrow: "none" } as const;

const MAX_LINEAR_RATIO = 8;
/** The symmetric log scale is nearly linear within this many points of zero. */
const LOG_SCALE_CONSTANT = 0.1;
const LOG_SCALE_TICKS = [0, ...[0.1, 0.3, 1, 3, 10, 30, 100].flatMap((tick) => [-tick, tick])];

/**
 * Plots the errors of each group of arcs, split by cause.
 *
 * @param arcs Rows from `analyseErrors`, or any selection of them.
 * @param by The field or function that groups them.
 * @param options The measure, the row limit and the title.
 * @returns A stacked bar chart.
 */
export function causePlot(
  arcs: readonly ArcRow[],
  by: Grouping,
  options: CausePlotOptions = {},
): Promise<View> {
  validateOptions("causePlot", options, {
    ...TOP_OPTIONS,
    measure: OptionTypes.oneOf(["rate", "count"]),
  });
  const { top = DEFAULT_ROW_COUNT, measure = "rate", title } = options, isRate = measure === "rate";
  const groups = breakdown(arcs, by).slice(0, top), causes = listDetailedCauses(arcs);
  if (groups.length === 0) throw new InputError("causePlot: `arcs` is empty");
  const series = causes.length > 0 ? causes : ["errors"] as const;
  const toLength = (count: number, wordCount: number): number =>
    isRate ? toPercent(count, wordCount) : count;
  const segments = groups.flatMap((row) =>
    series.map((name, i) => (
      { group: row.group, length: toLength(row[name], row.words), fill: getSeriesStyle(i).fill }
    ))
  );
  const legend = createLegend(
    series.map((name, i) => ({ name, style: { ...getSeriesStyle(i), symbol: "square" } })),
  );
  const frame = createRowFrame(groups.map((row) => row.group), legend.marginTop);
  const label = `Words with a wrong head or relation${isRate ? " (% of the group)" : ""}`;
  return drawPlot(title ?? `Causes of errors by ${getGroupingLabel(by).toLowerCase()}`, (plot) => ({
    ...frame,
    color: { type: "identity" },
    x: { ...AXIS_STYLE, label },
    marks: [
      plot.gridX(),
      plot.barX(segments, { x: "length", y: "group", fill: "fill" }),
      plot.text(groups, {
        text: (row) => isRate ? `${(100 - row.las).toFixed(1)}%` : formatCount(row.errors),
        x: (row) => toLength(row.errors, row.words),
        y: "group",
        dx: 6,
        textAnchor: "start",
      }),
      legend.draw(plot, frame.marginLeft),
    ],
  }), listProvenance(arcs));
}

/**
 * Plots the change in one measure for each ablation, with the largest loss at the top.
 *
 * @param results The results of `ablate`. For `recall`, those that removed no arc are omitted.
 * @param options The measure, the scale, the row limit and the title.
 * @returns A bar chart, with intervals for UAS and LAS.
 */
export function ablationPlot(
  results: readonly AnyComparison[],
  options: AblationPlotOptions = {},
): Promise<View> {
  validateArgument("ablationPlot", "results", results, RESULTS_TYPE);
  validateOptions("ablationPlot", options, {
    ...TOP_OPTIONS,
    measure: OptionTypes.oneOf(Object.keys(MEASURE_LABELS)),
    scale: OptionTypes.oneOf(["linear", "log"]),
  });
  const { top = DEFAULT_ABLATION_COUNT, measure = "uas", title } = options;
  const rows = sortByChange(results, measure).filter((result) => getChange(result, measure))
    .slice(0, top)
    .map((result, index) => ({ index, name: result.name, ...getChange(result, measure)! }));
  if (rows.length === 0) throw new InputError(`ablationPlot: no result has the measure ${measure}`);

  const sizes = rows.map((row) => Math.abs(row.difference)).sort((a, b) => a - b);
  const median = Math.max(sizes[(sizes.length - 1) >> 1], LOG_SCALE_CONSTANT);
  const { scale = sizes.at(-1)! > MAX_LINEAR_RATIO * median ? "log" : "linear" } = options;
  const bounds = rows.flatMap(({ difference, low = 0, high = 0 }) => [0, difference, low, high]);
  const [min, max] = [Math.min(...bounds), Math.max(...bounds)];
  const logScale = {
    type: "symlog",
    constant: LOG_SCALE_CONSTANT,
    ticks: LOG_SCALE_TICKS.filter((tick) => tick >= min && tick <= max),
    tickFormat: String,
  } as const;
  const withIntervals = rows.filter((row) => row.low !== undefined);
  const label = `Change in ${MEASURE_LABELS[measure]} ` +
    `(points${scale === "log" ? ", logarithmic scale" : ""})` +
    (withIntervals.length > 0 ? ", with 95% bootstrap intervals" : "");
  // Rows are keyed by index, because two ablations may have the same name.
  const frame = createRowFrame(rows.map((row) => row.name), TITLE_MARGIN);
  return drawPlot(title ?? `Ablations on ${results[0].dataset}`, (plot) => ({
    ...frame,
    x: { ...AXIS_STYLE, label, insetLeft: 8, grid: true, ...scale === "log" && logScale },
    y: { ...frame.y, domain: rows.keys(), tickFormat: (index: number) => rows[index].name },
    marks: [
      plot.barX(rows, { x: "difference", y: "index", fill: getSeriesStyle(5).fill }),
      plot.ruleY(withIntervals, { x1: "low", x2: "high", y: "index" }),
      plot.ruleX([0]),
      plot.text(rows, {
        text: (row) => formatSignedScore(row.difference),
        y: "index",
        frameAnchor: "right",
        dx: VALUE_LABEL_MARGIN - 10,
      }),
    ],
  }), results.flatMap((result) => result.provenance));
}

/**
 * Plots a score against the number of rules.
 *
 * @param series The results of `ablate` for each line, by name.
 * @param options The measure and the title.
 * @returns A line chart.
 */
export function growthPlot(
  series: Readonly<Record<string, readonly AnyComparison[]>>,
  options: GrowthPlotOptions = {},
): Promise<View> {
  validateArgument("growthPlot", "series", series, OptionTypes.object);
  for (const [name, results] of Object.entries(series)) {
    validateArgument("growthPlot", `series.${name}`, results, RESULTS_TYPE);
  }
  validateOptions("growthPlot", options, {
    measure: OptionTypes.oneOf(["uas", "las", "coverage"]),
    title: OptionTypes.string,
  });
  const { measure = "uas", title } = options, marginLeft = 50;
  const label = MEASURE_LABELS[measure].replace(/^./, (letter) => letter.toUpperCase());
  const legend = createLegend(
    Object.keys(series).map((name, i) => ({ name, style: getSeriesStyle(i) })),
  );
  return drawPlot(title ?? `${label} against the number of rules`, (plot) => ({
    width: PLOT_WIDTH,
    height: legend.marginTop + 336,
    marginTop: legend.marginTop,
    marginLeft,
    marginBottom: BOTTOM_MARGIN,
    x: { ...AXIS_STYLE, label: "Rules", zero: true, insetRight: 8 },
    y: { ...AXIS_STYLE, label: `${label} (%)`, domain: [0, 100], grid: true },
    marks: [
      Object.values(series).map((results, i) => {
        const points = results.map((result) => ({
          x: result.rules.after,
          y: result[measure].after,
        }))
          .sort((a, b) => a.x - b.x);
        const style = getSeriesStyle(i);
        return [
          plot.line(points, { x: "x", y: "y", stroke: style.fill }),
          plot.dot(points, { x: "x", y: "y", r: 3.5, ...style }),
        ];
      }),
      legend.draw(plot, marginLeft),
    ],
  }), Object.values(series).flat().flatMap((result) => result.provenance));
}

/** The size, margins and y scale of a bar chart with one row per name. */
function createRowFrame(names: string[], marginTop: number): { marginLeft: number; y: object } {
  const maxNameLength = Math.max(...names.map((name) => name.length));
  const frame = {
    width: PLOT_WIDTH,
    height: marginTop + names.length * ROW_HEIGHT + BOTTOM_MARGIN,
    marginTop,
    marginLeft: Math.min(PLOT_WIDTH / 2, 20 + CHARACTER_WIDTH * maxNameLength),
    marginRight: VALUE_LABEL_MARGIN,
    marginBottom: BOTTOM_MARGIN,
    y: { type: "band", domain: names, label: null, tickSize: 0 },
  };
  return frame;
}
