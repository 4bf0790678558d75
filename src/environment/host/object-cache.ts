export interface ObjectCacheOptions {
  /** The number of objects that the limit on open files allows. */
  maxSize: number;
  /** Closes an object. Resolves to false if the object is in use and stays open. It must not reject. */
  closeObject(objectNumber: number): Promise<boolean>;
  /** Keeps a promise running if the request that started it is cancelled. */
  waitUntil(promise: Promise<unknown>): void;
  sleep(ms: number): Promise<void>;
}

/** Low memory never reduces the capacity below this. */
const MIN_CAPACITY = 32;

/** The factor by which each report of low memory reduces the capacity, and each other report increases it. */
const CAPACITY_STEP = 1.1;

/** Requests poll, because workerd cancels a request that only awaits a promise of another request. */
const POLL_INTERVAL_MS = 20;

/** Tracks the open Durable Objects of one process, and closes the least recently used to stay within its capacity. */
export class ObjectCache {
  readonly #options: ObjectCacheOptions;
  /** The time of each open object's last request, least recent first. */
  readonly #lastUseTimes = new Map<number, number>();
  /** Objects that are closing. A request sent to one would be lost. */
  readonly #closing = new Set<number>();
  readonly #pins = new Set<{ objectNumber: number }>();
  #capacity: number;

  constructor(options: ObjectCacheOptions) {
    this.#options = options;
    this.#capacity = options.maxSize;
  }

  get size(): number {
    return this.#lastUseTimes.size + this.#closing.size;
  }

  /** True if objects may soon be closed to open others. */
  get isNearlyFull(): boolean {
    return this.size * CAPACITY_STEP >= this.#capacity;
  }

  /** Keeps the object open until `request` has settled. */
  pin<Result>(objectNumber: number, request: Promise<Result>): Promise<Result> {
    const pin = { objectNumber };
    this.#pins.add(pin);
    this.#options.waitUntil(Promise.allSettled([request]).then(() => this.#pins.delete(pin)));
    return request;
  }

  /** Resolves when a request may be sent to the object, after closing another if necessary. */
  async acquire(objectNumber: number): Promise<void> {
    while (!this.#tryAcquire(objectNumber)) {
      const [oldest] = this.#lastUseTimes.keys();
      const hasClosed = oldest !== undefined && !this.#closing.has(objectNumber) && (await this.#close(oldest));
      if (!hasClosed) await this.#options.sleep(POLL_INTERVAL_MS);
    }
  }

  /** Adjusts the capacity gradually: the allocator reuses the memory of closed objects, and returns it only slowly. */
  reportMemory(isLow: boolean): void {
    const capacity = isLow ? Math.min(this.size, this.#capacity) / CAPACITY_STEP : this.#capacity * CAPACITY_STEP;
    this.#capacity = Math.min(this.#options.maxSize, Math.max(MIN_CAPACITY, Math.floor(capacity)));
  }

  /** Closes the objects that exceed the capacity, and those whose last request was before `idleBefore`. */
  async evict(idleBefore: number): Promise<void> {
    for (const [objectNumber, lastUseTime] of this.#lastUseTimes.entries().take(this.size)) {
      if (this.size <= this.#capacity && lastUseTime >= idleBefore) return;
      await this.#close(objectNumber);
    }
  }

  /** Returns true, and counts the object as open, if a request may be sent to it now. */
  #tryAcquire(objectNumber: number): boolean {
    const isOpen = this.#lastUseTimes.delete(objectNumber);
    if (!isOpen && (this.#closing.has(objectNumber) || this.size >= this.#capacity)) return false;
    this.#lastUseTimes.set(objectNumber, Date.now());
    return true;
  }

  #close(objectNumber: number): Promise<boolean> {
    this.#lastUseTimes.delete(objectNumber);
    this.#closing.add(objectNumber);
    const isPinned = this.#pins.values().some((pin) => pin.objectNumber === objectNumber);
    const attempt = isPinned ? Promise.resolve(false) : this.#options.closeObject(objectNumber);
    const result = attempt.then((hasClosed) => {
      this.#closing.delete(objectNumber);
      if (!hasClosed) this.#lastUseTimes.set(objectNumber, Date.now());
      return hasClosed;
    });
    this.#options.waitUntil(result);
    return result;
  }
}
