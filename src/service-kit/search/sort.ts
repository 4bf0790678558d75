/** Compares by UTF-16 code unit, which is the same in every locale. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : Number(a > b);
}

/** Returns `items.toSorted(compare).slice(0, count)`, with about one comparison for each item that is left out. */
export function selectFirst<Item>(items: Item[], count: number, compare: (a: Item, b: Item) => number): Item[] {
  // At least `count` items sort no later than the last of the first `count` in a sample, so the others are dropped.
  const stride = Math.floor(Math.sqrt(items.length / count));
  if (!(stride > 1 && count > 0)) return items.toSorted(compare).slice(0, count);
  const bound = items.filter((_, index) => index % stride === 0).sort(compare)[count - 1] as Item;
  return items
    .filter((item) => compare(item, bound) <= 0)
    .sort(compare)
    .slice(0, count);
}
