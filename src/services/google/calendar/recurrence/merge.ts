/** Lazily merges the sorted iterables `sources`. */
export function* mergeSorted<Item>(sources: Iterable<Item>[], compare: (a: Item, b: Item) => number): Generator<Item> {
  // The next item of each source, in descending order.
  const heads: { item: Item; iterator: Iterator<Item> }[] = [];
  const advance = (iterator: Iterator<Item>): void => {
    const { done, value: item } = iterator.next();
    if (done) return;
    let [low, high] = [0, heads.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (compare((heads[middle] as { item: Item }).item, item) > 0) low = middle + 1;
      else high = middle;
    }
    heads.splice(low, 0, { item, iterator });
  };
  for (const source of sources) advance(source[Symbol.iterator]());
  for (let head = heads.pop(); head; head = heads.pop()) {
    yield head.item;
    advance(head.iterator);
  }
}
