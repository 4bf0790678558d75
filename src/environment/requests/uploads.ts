import { type Chunks, describeBytes } from "../../catalogue/bytes.ts";
import type { FileReference, Files } from "../../catalogue/files.ts";
import { createTooLargeError } from "../../protocol/body.ts";
import type { StoredFile } from "../../protocol/files.ts";
import { LIMITS } from "../../protocol/limits.ts";
import type { FileAccess } from "../../service-kit/service.ts";
import type { EnvironmentStorage } from "../storage.ts";

/** The files that one request stores. They belong to the environment only once a handler has succeeded. */
export class RequestUploads implements FileAccess {
  readonly #stored: FileReference[] = [];
  /** By `sha256`. */
  readonly #temporaryBytes = new Map<string, Buffer>();
  readonly #storage: EnvironmentStorage;
  readonly #files: Files;
  readonly #environmentId: string;

  constructor(storage: EnvironmentStorage, files: Files, environmentId: string) {
    this.#storage = storage;
    this.#files = files;
    this.#environmentId = environmentId;
  }

  async store(chunks: Chunks): Promise<FileReference> {
    const { state } = this.#storage;
    state.getLiveInstance(this.#environmentId).hasFileReferences = true;
    state.save();
    const file = await this.#files.store(`environment:${this.#environmentId}`, chunks);
    this.#stored.push(file);
    return file;
  }

  /** Keeps a file in memory, where only this request can read it. The caller must bound its size. */
  async storeTemporarily(chunks: Chunks): Promise<StoredFile> {
    const bytes = Buffer.concat(await Array.fromAsync(chunks));
    const file = describeBytes(bytes);
    this.#temporaryBytes.set(file.sha256, bytes);
    return file;
  }

  async read(sha256: string): Promise<ReadableStream<Uint8Array>> {
    const bytes = this.#temporaryBytes.get(sha256);
    return bytes ? new Blob([bytes]).stream() : this.#files.read(this.get(sha256));
  }

  /** Finds a file of this request or of the environment. */
  get(sha256: string): FileReference {
    const file = this.#storage.files.get(sha256) ?? this.#stored.find((stored) => stored.sha256 === sha256);
    if (!file) throw new Error(`No stored file has the hash ${sha256}`);
    return file;
  }

  /**
   * Records the new files in the environment. Call it inside the handler's transaction, so that a rejection undoes it.
   *
   * @param uploadedBytes What the environment has uploaded so far.
   * @returns The total with the new files. Bytes that the environment already has count once.
   */
  register(uploadedBytes: number): number {
    let total = uploadedBytes;
    for (const file of this.#stored) {
      if (this.#storage.files.get(file.sha256)) continue;
      this.#storage.files.uploads.put(file.sha256, file);
      total += file.size;
    }
    if (total <= LIMITS.uploadedBytesPerEnvironment) return total;
    throw createTooLargeError("what this environment has uploaded", LIMITS.uploadedBytesPerEnvironment);
  }

  /** Releases the files that no successful handler has registered. */
  async releaseUnused(): Promise<void> {
    const { state, files } = this.#storage;
    for (const { sha256, key } of this.#stored) {
      const isUsed = state.instance?.id === this.#environmentId && files.get(sha256)?.key === key;
      if (!isUsed) await this.#files.release(`environment:${this.#environmentId}`, key);
    }
  }
}
