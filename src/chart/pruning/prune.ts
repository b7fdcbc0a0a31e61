import type { State } from "../../grammar/tables/transitions.ts";
import type { Cell, Item } from "../item.ts";
import { FORBIDDEN_COST, type Pass } from "../settings.ts";

/**
 * Prunes the cells of one span in place, and sets the `minInsideCost` of each.
 * @param cells All cells of the span.
 * @param threshold The maximum figure of merit.
 * @param pass Gives the maximum item counts, which do not apply to a single word.
 * @param acceptsItem Removes the items for which it returns `false`.
 * @returns The lowest inside cost within the threshold, or `FORBIDDEN_COST` if there is none.
 */
export function pruneSpan(
  cells: Cell[],
  threshold: number,
  pass: Pass,
  acceptsItem?: (item: Item) => boolean,
): number {
  let itemCount = 0, minCost = FORBIDDEN_COST;
  for (const cell of cells) {
    const { items } = cell;
    let keptCount = 0;
    cell.minInsideCost = FORBIDDEN_COST;
    for (const item of items) {
      if (getFigureOfMerit(item) > threshold || acceptsItem?.(item) === false) continue;
      if (item.cost < cell.minInsideCost) cell.minInsideCost = item.cost;
      items[keptCount++] = item;
    }
    while (items.length > keptCount) items.pop();
    itemCount += keptCount;
    minCost = Math.min(minCost, cell.minInsideCost);
  }
  const exceedsCount = itemCount > Math.min(pass.keep, pass.keepAlike);
  if (exceedsCount && cells[0].end - cells[0].start > 1) keepBestItems(cells, pass);
  return minCost;
}

/**
 * Keeps only the first cheapest item of each state. This loses no better parse if no cost depends
 * on the head word of a phrase.
 * @param cells All cells of one span.
 */
export function mergeHeads(cells: Cell[]): void {
  const bestItems = new Map<State, Item>();
  for (const { items } of cells) {
    for (const item of items) {
      if (item.cost < (bestItems.get(item.state)?.cost ?? Infinity)) {
        bestItems.set(item.state, item);
      }
    }
  }
  for (const cell of cells) {
    cell.items = cell.items.filter((item) => bestItems.get(item.state) === item);
  }
}

/**
 * @param cells All cells of one span.
 * @param keep The maximum number of its items.
 * @returns The figure of merit of the worst item that would be kept, or `FORBIDDEN_COST` if there
 *   is room for more.
 */
export function getKeptCostLimit(cells: Cell[], keep: number): number {
  const ranked = rankItems(cells, keep);
  return ranked.length < keep ? FORBIDDEN_COST : getFigureOfMerit(ranked[keep - 1]);
}

/** A stable insertion sort that keeps the best `maxCount` items. */
function rankItems(cells: Cell[], maxCount: number): Item[] {
  const ranked: Item[] = [];
  for (const cell of cells) {
    for (const item of cell.items) {
      let rank = Math.min(ranked.length, maxCount);
      for (; rank > 0 && getFigureOfMerit(ranked[rank - 1]) > getFigureOfMerit(item); rank--) {
        if (rank < maxCount) ranked[rank] = ranked[rank - 1];
      }
      if (rank < maxCount) ranked[rank] = item;
    }
  }
  return ranked;
}

function keepBestItems(
  cells: Cell[],
  { keep: maxItemsPerSpan, keepAlike: maxItemsPerCategory }: Pass,
): void {
  const ranked = rankItems(cells, maxItemsPerSpan);
  for (const cell of cells) cell.items = [];
  const categoryCounts = maxItemsPerCategory < ranked.length
    ? new Map<string, number>()
    : undefined;
  for (const item of ranked) {
    const count = categoryCounts?.get(item.state.category) ?? 0;
    categoryCounts?.set(item.state.category, count + 1);
    if (count < maxItemsPerCategory) item.cell.items.push(item);
  }
}

function getFigureOfMerit(item: Item): number {
  return item.cost + item.cell.outsideCost;
}
