import { type Cipheriv, createCipheriv, createDecipheriv, type Decipheriv } from "node:crypto";
import { LRUCache } from "lru-cache";
import { HttpError } from "../protocol/http-error.ts";

const BLOCK_BYTES = 16;
const CANDIDATES_PER_BATCH = 128;
const HEX_ID = /^[0-9a-f]{32}$/;

/** An id as 32 lower-case hex digits. Both that and a UUID's dashed spelling are accepted. */
export function normalizeEnvironmentId(id: string): string | undefined {
  if (HEX_ID.test(id)) return id;
  const digits = id.replaceAll("-", "").toLowerCase();
  return HEX_ID.test(digits) ? digits : undefined;
}

/** Like `normalizeEnvironmentId`, but a malformed id is rejected with 400. */
export function parseHexId(id: string, kind: string): string {
  const digits = normalizeEnvironmentId(id);
  if (!digits) throw new HttpError(400, `invalid ${kind} id: ${JSON.stringify(id.slice(0, 100))}`);
  return digits;
}

export function parseUuid(id: string, kind: string): string {
  return formatUuid(parseHexId(id, kind));
}

function formatUuid(digits: string): string {
  return `${digits.slice(0, 8)}-${digits.slice(8, 12)}-${digits.slice(12, 16)}-${digits.slice(16, 20)}-${digits.slice(20)}`;
}

type IdKind = "environment" | "run";

/** The contents of an id. */
export interface DecodedId {
  kind: IdKind;
  objectNumber: number;
  sequenceNumber: number;
}

/**
 * Encodes and decodes the ids of environments and runs. An id is one AES block under the installation's secret:
 *
 *     object number (5 bytes) | sequence number within the object (4) | variant (2) | zeros (5)
 *
 * An id therefore cannot be guessed, is routed with no lookup, and is rejected without starting an object if it was
 * never issued. A sequence number is used once, so an old id never reaches the object's next environment.
 */
export class IdCodec {
  readonly #cipher: Cipheriv;
  readonly #decipher: Decipheriv;
  /** An id is read several times soon after it is made, and the cipher costs more than all else in routing. */
  readonly #cache = new LRUCache<string, DecodedId>({ max: 10_000 });

  constructor(secret: string) {
    // Each message is a single block, which ECB encrypts without carrying any state to the next.
    const key = Buffer.from(secret, "hex");
    this.#cipher = createCipheriv("aes-256-ecb", key, Buffer.alloc(0)).setAutoPadding(false);
    this.#decipher = createDecipheriv("aes-256-ecb", key, Buffer.alloc(0)).setAutoPadding(false);
  }

  createEnvironmentId(objectNumber: number, sequenceNumber: number): string {
    const id = this.#encrypt(objectNumber, sequenceNumber, 0, 1).toString("hex");
    this.#cache.set(id, { kind: "environment", objectNumber, sequenceNumber });
    return id;
  }

  /** Tries variants until the block is also a well-formed version 4 UUID, as one in 64 is. */
  createRunId(objectNumber: number, sequenceNumber: number): string {
    for (let first = 1; ; first += CANDIDATES_PER_BATCH) {
      const blocks = this.#encrypt(objectNumber, sequenceNumber, first, CANDIDATES_PER_BATCH);
      for (let offset = 0; offset < blocks.length; offset += BLOCK_BYTES) {
        if ((blocks[offset + 6] as number) >> 4 !== 4 || (blocks[offset + 8] as number) >> 6 !== 2) continue;
        const id = formatUuid(blocks.toString("hex", offset, offset + BLOCK_BYTES));
        this.#cache.set(id, { kind: "run", objectNumber, sequenceNumber });
        return id;
      }
    }
  }

  /** Decodes a well-formed id. Undefined if this installation never issued it as `kind`. */
  decode(id: string, kind: IdKind): DecodedId | undefined {
    const decoded = this.#cache.get(id) ?? this.#decrypt(id);
    return decoded?.kind === kind ? decoded : undefined;
  }

  #decrypt(id: string): DecodedId | undefined {
    const block = this.#decipher.update(Buffer.from(id.replaceAll("-", ""), "hex"));
    if (block.readUIntBE(11, 5) !== 0) return undefined;
    const kind = block.readUInt16BE(9) === 0 ? "environment" : "run";
    const decoded = { kind, objectNumber: block.readUIntBE(0, 5), sequenceNumber: block.readUInt32BE(5) } as const;
    this.#cache.set(id, decoded);
    return decoded;
  }

  #encrypt(objectNumber: number, sequenceNumber: number, firstVariant: number, count: number): Buffer {
    const blocks = new DataView(new ArrayBuffer(count * BLOCK_BYTES));
    for (let index = 0, offset = 0; index < count; index += 1, offset += BLOCK_BYTES) {
      blocks.setUint8(offset, objectNumber / 2 ** 32);
      blocks.setUint32(offset + 1, objectNumber);
      blocks.setUint32(offset + 5, sequenceNumber);
      blocks.setUint16(offset + 9, firstVariant + index);
    }
    return this.#cipher.update(new Uint8Array(blocks.buffer));
  }
}
