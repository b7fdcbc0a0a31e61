/**
 * Groups items as `Map.groupBy` does, which Node 20 lacks.
 *
 * @param items The items.
 * @param getKey Returns the key of an item's group.
 * @returns The items of each key, in their order.
 */
export function groupBy<Item, Key>(
  items: Iterable<Item>,
  getKey: (item: Item) => Key,
): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const key = getKey(item), group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}
