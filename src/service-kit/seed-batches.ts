/** About 10 ms of validation. The batch is a row count because a hosted Worker's clock stands still while it computes. */
const ROWS_PER_BATCH = 1000;

/** Splits rows into batches, and lets the isolate serve other requests after each full one. */
export async function* iterateBatches<Item>(rows: Item[]): AsyncGenerator<{ batch: Item[]; offset: number }> {
  for (let offset = 0; offset < rows.length; offset += ROWS_PER_BATCH) {
    const batch = rows.slice(offset, offset + ROWS_PER_BATCH);
    yield { batch, offset };
    if (batch.length === ROWS_PER_BATCH) await new Promise((resolve) => setTimeout(resolve, 1));
  }
}

/** Calls `callback` for each row, and yields to the event loop between batches. */
export async function forEachRow<Item>(rows: Item[], callback: (row: Item, index: number) => void): Promise<void> {
  for await (const { batch, offset } of iterateBatches(rows)) {
    for (const [index, row] of batch.entries()) callback(row, offset + index);
  }
}
