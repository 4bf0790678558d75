/** The most time that provider waits may add to one attempt. Beyond it, the provider counts as unavailable. */
export const MAX_EXTENSION_SECONDS = 300;

/** The time limit of one attempt. */
export class Deadline implements Disposable {
  readonly #controller = new AbortController();
  /** Aborted when the deadline expires. */
  readonly signal: AbortSignal = this.#controller.signal;
  #expiresAt: number;
  #extensionMs = 0;
  #isDeferred = false;
  #timer: NodeJS.Timeout | undefined;

  constructor(timeoutMs: number) {
    this.#expiresAt = performance.now() + timeoutMs;
    this.#schedule();
  }

  /** Reads the clock, since an agent that blocks the event loop returns before the timer can fire. */
  get isExpired(): boolean {
    return this.signal.aborted || performance.now() > this.#expiresAt;
  }

  /** Adds time that the provider lost. Throws if the total exceeds `MAX_EXTENSION_SECONDS`. */
  extend(durationMs: number): void {
    if (!this.#timer || !(durationMs > 0)) return;
    this.#extensionMs += durationMs;
    if (this.#extensionMs > MAX_EXTENSION_SECONDS * 1000) {
      throw new Error(`the model's provider caused over ${MAX_EXTENSION_SECONDS} s of waiting`);
    }
    this.#expiresAt += durationMs;
    this.#schedule();
  }

  /**
   * Aborts `signal` if the deadline has passed. While `isDeferred`, only the next call can do so: a wait for the
   * provider counts against the agent if a response follows, and is refunded with `extend` if the request fails.
   */
  update({ isDeferred }: { isDeferred: boolean }): void {
    this.#isDeferred = isDeferred;
    if (this.isExpired) this.#controller.abort();
    else if (!isDeferred && this.#timer) this.#schedule();
  }

  /** Runs `operation`, whose time does not count towards the limit. */
  async excuse<Result>(operation: () => Promise<Result>): Promise<Result> {
    const [isDeferred, startTime] = [this.#isDeferred, performance.now()];
    this.update({ isDeferred: true });
    const result = await operation();
    this.extend(performance.now() - startTime);
    this.update({ isDeferred });
    return result;
  }

  [Symbol.dispose](): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
  }

  #schedule(): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#isDeferred || this.#controller.abort(), this.#expiresAt - performance.now());
  }
}
