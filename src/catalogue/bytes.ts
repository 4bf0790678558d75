import { createHash, type Hash } from "node:crypto";
import { limitStreamSize } from "../protocol/body.ts";
import type { StoredFile } from "../protocol/files.ts";
import { LIMITS } from "../protocol/limits.ts";
import type { ObjectStore } from "./object-store.ts";

export type Chunks = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

type HashName = "sha256" | "sha1" | "md5";

const SEGMENT_BYTES = 1024 * 1024;
const TEXT_PREVIEW_BYTES = 10_000;

/**
 * Streams bytes of unknown length into R2, and returns their metadata.
 *
 * R2 needs a stream's length in advance, and its multipart uploads need parts of at least 5 MB, of which a hosted
 * isolate can buffer only a few. So a large file is written as small temporary segments, which are then concatenated.
 */
export async function writeBytes(store: ObjectStore, key: string, chunks: Chunks): Promise<StoredFile> {
  const hashes = createHashes();
  const segmentKeys: string[] = [];
  let text: string | null = null;
  let size = 0;
  try {
    for await (const { bytes, isLast } of splitIntoSegments(limitStreamSize(chunks, "the file", LIMITS.fileBytes))) {
      if (size === 0) text = decodeTextPreview(bytes);
      size += bytes.length;
      for (const hash of Object.values(hashes)) hash.update(bytes);
      const isWholeFile = isLast && segmentKeys.length === 0;
      if (!isWholeFile) segmentKeys.push(`${key}.${segmentKeys.length}`);
      await store.put(segmentKeys.at(-1) ?? key, bytes);
    }
    if (segmentKeys.length > 0) await store.concatenate(key, segmentKeys, size);
  } finally {
    // `agent-diff prune --orphans` deletes any that remain.
    await store.delete(segmentKeys).catch(console.error);
  }
  return { ...digestHashes(hashes), size, text };
}

/** Returns the metadata that `writeBytes` would. */
export function describeBytes(bytes: Buffer): StoredFile {
  const hashes = createHashes();
  for (const hash of Object.values(hashes)) hash.update(bytes);
  return { ...digestHashes(hashes), size: bytes.length, text: decodeTextPreview(bytes) };
}

function createHashes(): Record<HashName, Hash> {
  return { sha256: createHash("sha256"), sha1: createHash("sha1"), md5: createHash("md5") };
}

function digestHashes({ sha256, sha1, md5 }: Record<HashName, Hash>): Record<HashName, string> {
  return { sha256: sha256.digest("hex"), sha1: sha1.digest("hex"), md5: md5.digest("hex") };
}

/** Each segment but the last has at least `SEGMENT_BYTES`. The last is empty only if the input is. */
async function* splitIntoSegments(
  chunks: AsyncIterable<Uint8Array>,
): AsyncGenerator<{ bytes: Buffer; isLast: boolean }> {
  const buffered: Uint8Array[] = [];
  let bufferedBytes = 0;
  for await (const chunk of chunks) {
    if (bufferedBytes >= SEGMENT_BYTES && chunk.length > 0) {
      yield { bytes: Buffer.concat(buffered.splice(0)), isLast: false };
      bufferedBytes = 0;
    }
    buffered.push(chunk);
    bufferedBytes += chunk.length;
  }
  yield { bytes: Buffer.concat(buffered.splice(0)), isLast: true };
}

function decodeTextPreview(bytes: Buffer): string | null {
  // In streaming mode, a character that the limit splits is dropped instead of becoming U+FFFD.
  const stream = bytes.length > TEXT_PREVIEW_BYTES;
  const text = new TextDecoder().decode(bytes.subarray(0, TEXT_PREVIEW_BYTES), { stream });
  return text.includes("\uFFFD") || text.includes("\0") ? null : text;
}
