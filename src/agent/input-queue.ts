import { Channel, raceWithSignal } from "./async.ts";
import type { SDKUserMessage } from "./messages.ts";

/** Merges the prompt's stream and those of `streamInput`. A stream is read again only after its message is handled. */
export class InputQueue {
  /** `undefined` signals that a stream has ended. */
  readonly #channel = new Channel<{ message: SDKUserMessage } | undefined>();
  readonly #openStreams = new Set<AsyncIterator<SDKUserMessage>>();
  readonly #closed = new AbortController();

  get hasOpenStreams(): boolean {
    return this.#openStreams.size > 0;
  }

  /** Resolves when all of its messages are handled. Rejects with the stream's error, or the reason of `close`. */
  async add(stream: AsyncIterable<SDKUserMessage>): Promise<void> {
    const { signal } = this.#closed;
    signal.throwIfAborted();
    const iterator = stream[Symbol.asyncIterator]();
    this.#openStreams.add(iterator);
    try {
      for (;;) {
        const { done, value } = await raceWithSignal(iterator.next(), signal);
        if (done) return;
        await raceWithSignal(this.#channel.send({ message: value }), signal);
      }
    } finally {
      this.#openStreams.delete(iterator);
      void this.#channel.send(undefined);
    }
  }

  close(reason: unknown): void {
    // Not awaited: a generator that is suspended until its next message would never return.
    for (const iterator of this.#openStreams) iterator.return?.().catch(() => {});
    this.#closed.abort(reason);
    this.#channel.end();
  }

  /** Yields messages until no stream is open. */
  async *[Symbol.asyncIterator](): AsyncGenerator<SDKUserMessage, void> {
    for await (const item of this.#channel) {
      if (item) yield item.message;
      else if (!this.hasOpenStreams) return;
    }
  }
}
