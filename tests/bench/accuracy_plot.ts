/** Accuracy against speed. */
import { drawPlot, getSeriesStyle } from "../../src/display/plots/plot.ts";
import { baselineIds, loadBaseline } from "../../src/evaluation/baselines.ts";
import { evaluate } from "../../src/evaluation/evaluate.ts";
import { parserSystem, type System } from "../../src/evaluation/systems.ts";
import type { Dataset } from "../../src/treebanks/dataset.ts";
import { load } from "../../src/parser/load.ts";
import type { Benchmark } from "./benchmark.ts";
import { SPACY } from "./speed.ts";

/** A system's UAS on all of the data, and its words per second. */
export interface Point {
  name: string;
  uas: number;
  speed: number;
  /** Whether it is one of DPH's profiles. */
  isProfile: boolean;
}

/** The id of the stored predictions for each parser that is timed in Python. */
const BASELINES = { [SPACY]: "spacy_sm_ud", Stanza: "stanza" };

/** Scores each system that the speed section timed. */
export async function scoreTimedSystems(benchmark: Benchmark, dataset: Dataset): Promise<Point[]> {
  const points: Point[] = [], storedIds = await baselineIds();
  const addPoint = async (timedName: string, system: System, isProfile: boolean): Promise<void> => {
    const [{ name, total }] = (await evaluate(dataset, [system])).systems;
    if (total.missing > 0) return;
    points.push({
      name,
      uas: total.scores.uas,
      speed: benchmark.speeds.get(timedName)!,
      isProfile,
    });
  };
  for (const profile of benchmark.profiles) {
    await addPoint(
      profile,
      parserSystem(await load({ profile }), { name: `DPH ${profile}` }),
      true,
    );
  }
  for (const [timedName, id] of Object.entries(BASELINES)) {
    if (benchmark.speeds.has(timedName) && storedIds.includes(id)) {
      await addPoint(timedName, await loadBaseline(id), false);
    }
  }
  return points;
}

/** Draws the points as an SVG document. */
export async function drawAccuracyPlot(points: Point[], datasetName: string): Promise<string> {
  const speeds = points.map(({ speed }) => speed), scores = points.map(({ uas }) => uas);
  const domain = [Math.min(...speeds) / 1.5, Math.max(...speeds) * 1.6];
  const ticks = [2, 3, 4, 5, 6].flatMap((power) => [1, 2, 5].map((n) => n * 10 ** power))
    .filter((tick) => tick > domain[0] && tick < domain[1]);
  const view = await drawPlot(`Accuracy against speed, on ${datasetName}`, (plot) => ({
    width: 640,
    height: 400,
    marginTop: 44,
    marginLeft: 56,
    marginBottom: 44,
    x: {
      type: "log",
      domain,
      ticks,
      tickFormat: ",d",
      label: "words per second, one core",
      grid: true,
    },
    y: {
      domain: [Math.min(...scores) - 3, Math.max(...scores) + 3],
      label: "UAS",
      labelAnchor: "center",
      grid: true,
    },
    marks: [true, false].flatMap((isProfile, i) => {
      const series = points.filter((point) => point.isProfile === isProfile),
        channels = { x: "speed", y: "uas" };
      return [
        plot.dot(series, { ...channels, r: 5, ...getSeriesStyle(i) }),
        plot.text(series, { ...channels, text: "name", dy: isProfile ? -13 : 14 }),
      ];
    }),
  }));
  return view.svg!;
}
