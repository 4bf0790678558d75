/** Rejects when `signal` aborts, so that an `operation` which ignores the signal cannot block a query. */
export function raceWithSignal<T>(operation: T | PromiseLike<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal.reason);
    if (signal.aborted) abort();
    signal.addEventListener("abort", abort, { once: true });
    Promise.resolve(operation)
      .then(resolve, reject)
      .finally(() => signal.removeEventListener("abort", abort));
  });
}

/** Runs `operation` with a signal that aborts with `signal`, or after `timeoutMs`. */
export async function runWithTimeout<T>(
  timeoutMs: number,
  signal: AbortSignal | undefined,
  operation: (signal: AbortSignal) => T | PromiseLike<T>,
): Promise<T> {
  const controller = new AbortController();
  const combined = AbortSignal.any(signal ? [signal, controller.signal] : [controller.signal]);
  const timer = setTimeout(() => controller.abort(new Error(`Timed out after ${timeoutMs} ms`)), timeoutMs);
  try {
    return await raceWithSignal(operation(combined), combined);
  } finally {
    clearTimeout(timer);
  }
}

/** An asynchronous queue with many writers and one reader. */
export class Channel<T> {
  readonly #waiting: { item: T; taken: () => void }[] = [];
  #wake: () => void = () => {};
  #ended = false;

  /** Resolves when the reader has handled the item and asks for the next. */
  send(item: T): Promise<void> {
    return new Promise((taken) => {
      this.#waiting.push({ item, taken });
      this.#wake();
    });
  }

  end(): void {
    this.#ended = true;
    this.#wake();
  }

  async *[Symbol.asyncIterator](): AsyncGenerator<T, void> {
    for (;;) {
      const next = this.#waiting.shift();
      if (next) {
        yield next.item;
        next.taken();
      } else if (this.#ended) {
        return;
      } else {
        await new Promise<void>((wake) => {
          this.#wake = wake;
        });
      }
    }
  }
}
