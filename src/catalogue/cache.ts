import { LRUCache } from "lru-cache";
import { CONFIGURED } from "./bindings.ts";

/** The local server has one isolate, which clears its caches when it writes, so its entries are never stale. */
const CACHE_TTL_MS = CONFIGURED.isEmbedded ? 600_000 : 1000;

/** Call after changing a cached row, and before acknowledging the change: no isolate can then use the old value. */
export async function waitForCacheExpiry(): Promise<void> {
  if (!CONFIGURED.isEmbedded) await scheduler.wait(CACHE_TTL_MS);
}

/** Caches D1 reads in one isolate, which keeps D1 out of most environments' lifecycles. */
export class TtlCache<Value extends object> {
  readonly #entries = new LRUCache<string, { value: Value; expiresAt: number }>({ max: 500 });
  #generation = 0;

  /** A missing value is not cached, so a new row is visible at once. */
  async getOrLoad(key: string, load: () => Promise<Value | undefined>): Promise<Value | undefined> {
    const entry = this.#entries.get(key);
    if (entry && entry.expiresAt > Date.now()) return entry.value;
    const generation = this.#generation;
    // Counted from before the read, which may return a value that is replaced while it is in transit.
    const expiresAt = Date.now() + CACHE_TTL_MS;
    const value = await load();
    if (value && generation === this.#generation) this.#entries.set(key, { value, expiresAt });
    return value;
  }

  clear(): void {
    this.#generation += 1;
    this.#entries.clear();
  }
}
