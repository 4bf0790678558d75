import { retryOperation } from "./retry.ts";

/** The R2 bucket, with retries. No key is ever written with two different values, so every operation is idempotent. */
export class ObjectStore {
  readonly #bucket: R2Bucket;

  constructor(bucket: R2Bucket) {
    this.#bucket = bucket;
  }

  get(key: string, range?: R2Range): Promise<R2ObjectBody | null> {
    return retryOperation(() => this.#bucket.get(key, { range }));
  }

  async put(key: string, bytes: Uint8Array): Promise<void> {
    await retryOperation(() => this.#bucket.put(key, bytes));
  }

  /** Streams the objects `sourceKeys`, whose lengths add up to `size`, into one object. */
  async concatenate(key: string, sourceKeys: string[], size: number): Promise<void> {
    await retryOperation(async () => {
      const { readable, writable } = new FixedLengthStream(size);
      await Promise.all([this.#bucket.put(key, readable), this.#pipeObjects(sourceKeys, writable)]);
    });
  }

  /** @param keys At most 1,000. */
  async delete(keys: string[]): Promise<void> {
    if (keys.length > 0) await retryOperation(() => this.#bucket.delete(keys));
  }

  list(cursor: string | undefined): Promise<R2Objects> {
    return retryOperation(() => this.#bucket.list({ cursor }));
  }

  async #pipeObjects(keys: string[], destination: WritableStream): Promise<void> {
    try {
      for (const key of keys) {
        const object = await this.#bucket.get(key);
        if (!object) throw new Error(`R2 has no object ${key}`);
        await object.body.pipeTo(destination, { preventClose: true });
      }
      await destination.close();
    } catch (error) {
      await destination.abort(error);
      throw error;
    }
  }
}
