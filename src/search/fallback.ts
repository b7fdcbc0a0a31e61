import type { Chart } from "../chart/chart.ts";
import type { Item } from "../chart/item.ts";
import { COST_SCALE } from "../grammar/sheets/sheets.ts";

/**
 * Finds the shortest path through a chart: the sequence of gapless items with the lowest total
 * cost, where each item and each uncovered word adds the `chunk` penalty.
 * @param chart A chart, which may lack its last columns.
 * @returns The items from left to right.
 */
export function findFallbackChunks(chart: Chart): Item[] {
  const { wordCount, engine: { settings } } = chart.scorer;
  const chunkPenalty = settings.weighting.chunk * COST_SCALE;
  const pathCosts = [0], lastChunks: (Item | undefined)[] = [undefined];
  for (let end = 1; end <= wordCount; end++) {
    pathCosts.push(Infinity);
    for (const cell of chart.columns[end] ?? []) {
      if (cell.gapHost >= 0 || (!settings.usesChunkFallback && cell.start < end - 1)) continue;
      for (const item of cell.items) {
        const cost = pathCosts[cell.start] + item.cost + chunkPenalty;
        // A tie goes to the later item, which is the higher projection.
        if (cost > pathCosts[end]) continue;
        pathCosts[end] = cost;
        lastChunks[end] = item;
      }
    }
    if (!lastChunks[end]) pathCosts[end] = pathCosts[end - 1] + chunkPenalty;
  }
  const chunks: Item[] = [];
  for (let end = wordCount; end > 0; end = lastChunks[end]?.cell.start ?? end - 1) {
    if (lastChunks[end]) chunks.push(lastChunks[end]!);
  }
  return chunks.reverse();
}
