/** Calls `callback` with each index below `count`, with at most `concurrency` calls in progress. */
export async function runConcurrently(
  count: number,
  concurrency: number,
  callback: (index: number) => Promise<unknown>,
): Promise<void> {
  const indexes = Array.from({ length: count }).keys();
  const runWorker = async (): Promise<void> => {
    for (const index of indexes) await callback(index);
  };
  await Promise.all(Array.from({ length: concurrency }, runWorker));
}
