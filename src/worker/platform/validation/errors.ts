import { HttpError } from "../../../protocol/http-error.ts";

const MAX_INVALID_ITEMS = 10;
const ITEMS_PER_YIELD = 100;

/** Maps `items` in order, and throws their 400 errors as one, each on its own line. Yields to other requests. */
export async function mapCollectingErrors<Item, Result>(
  items: Item[],
  callback: (item: Item, index: number) => Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = [];
  const messages: string[] = [];
  for (const [index, item] of items.entries()) {
    if (messages.length === MAX_INVALID_ITEMS) {
      messages.push(`validation stopped after ${MAX_INVALID_ITEMS} invalid items`);
      break;
    }
    if ((index + 1) % ITEMS_PER_YIELD === 0) await scheduler.wait(1);
    try {
      results.push(await callback(item, index));
    } catch (error) {
      if (!(error instanceof HttpError && error.status === 400)) throw error;
      messages.push(error.message);
    }
  }
  if (messages.length > 0) throw new HttpError(400, messages.join("\n"));
  return results;
}
