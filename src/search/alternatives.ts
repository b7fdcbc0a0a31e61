/** The analyses after the first, for `nBest`. */
import { buildChart, type Chart } from "../chart/chart.ts";
import { createRecord } from "../chart/create_record.ts";
import type { EdgeTree } from "../chart/item.ts";
import { NBestEnumerator } from "../chart/n_best.ts";
import { type AnalysisRecord, getAnalysisKey } from "../chart/record.ts";
import type { Pass } from "../chart/settings.ts";
import { COST_SCALE } from "../grammar/sheets/sheets.ts";
import { findFallbackChunks } from "./fallback.ts";
import { getAlternativePasses } from "./widening.ts";

/** A wider chart can hold exponentially many analyses that are cheaper than the first. */
const MAX_OMITTED_COUNT = 500;

/**
 * Finds the next best analyses in successively wider charts. An analysis that is cheaper than
 * `best`, which only a wider chart can contain, is omitted: the list is then sorted, and its first
 * analysis does not depend on `count`. If there are too many of those, a narrower chart is used.
 * @param best The first analysis.
 * @param bestChart The chart that it came from.
 * @param count The maximum number of alternatives.
 * @returns Analyses that differ in a tag, head or relation, cheapest first. If `best` comes from
 *   the fallback, each differs from it in one chunk.
 */
export function findAlternatives(
  best: AnalysisRecord,
  bestChart: Chart,
  count: number,
): AnalysisRecord[] {
  const buildWithAllEdges = (pass: Pass): Chart =>
    buildChart(bestChart.scorer, pass, { ...bestChart.options, keepsAllEdges: true });
  let alternatives: AnalysisRecord[] | undefined;
  for (const pass of bestChart.goals.length > 0 ? getAlternativePasses(bestChart.pass) : []) {
    const chart = buildWithAllEdges(pass);
    const found = chart.goals.length > 0 && collectAlternatives(best, chart, count);
    if (!found) break;
    alternatives = found;
    // If the last alternative is outside the beam, a cheaper one may have been pruned.
    if (found.length === count && found.at(-1)!.cost - best.cost <= pass.beam * COST_SCALE) break;
  }
  return alternatives ?? collectAlternatives(best, buildWithAllEdges(bestChart.pass), count) ?? [];
}

/** Returns `undefined` if the chart has more than `MAX_OMITTED_COUNT` analyses cheaper than `best`. */
function collectAlternatives(
  best: AnalysisRecord,
  chart: Chart,
  count: number,
): AnalysisRecord[] | undefined {
  const isComplete = chart.goals.length > 0, seenKeys = new Set([getAnalysisKey(best)]);
  const alternatives: AnalysisRecord[] = [];
  let omittedCount = 0;
  for (const trees of isComplete ? enumerateParses(chart) : enumerateChunkPaths(chart)) {
    const record = createRecord(chart.scorer, trees, isComplete), key = getAnalysisKey(record);
    if (record.cost < best.cost) {
      if (++omittedCount > MAX_OMITTED_COUNT) return undefined;
    } else if (!seenKeys.has(key)) alternatives.push(record);
    seenKeys.add(key);
    if (alternatives.length === count) break;
  }
  return alternatives;
}

function* enumerateParses({ scorer, goals }: Chart): Generator<EdgeTree[]> {
  for (const tree of new NBestEnumerator(scorer).enumerateTrees(goals)) yield [tree];
}

/** Yields the fallback's path with one chunk replaced by a tree of the same span, cheapest first. */
function* enumerateChunkPaths(chart: Chart): Generator<EdgeTree[]> {
  const enumerator = new NBestEnumerator(chart.scorer);
  const chunks: EdgeTree[] = findFallbackChunks(chart);
  const iterators = chunks.map(({ cell: { start, end } }) => {
    const cells = chart.columns[end].filter((cell) => cell.start === start && cell.gapHost < 0);
    return enumerator.enumerateTrees(cells.flatMap((cell) => cell.items));
  });
  const nextTrees: (EdgeTree | undefined)[] = iterators.map((iterator) => iterator.next().value);
  while (nextTrees.some(Boolean)) {
    const extraCosts = nextTrees.map((tree, i) => tree ? tree.cost - chunks[i].cost : Infinity);
    const index = extraCosts.indexOf(Math.min(...extraCosts));
    yield chunks.with(index, nextTrees[index]!);
    nextTrees[index] = iterators[index].next().value;
  }
}
