import { and, between, count, eq, gte, lt, type SQL, sql, sum } from "drizzle-orm";
import { LRUCache } from "lru-cache";
import { createTooLargeError } from "../protocol/body.ts";
import type { StoredFile } from "../protocol/files.ts";
import { HttpError } from "../protocol/http-error.ts";
import { LIMITS } from "../protocol/limits.ts";
import { type Chunks, writeBytes } from "./bytes.ts";
import type { Database, Statement } from "./database.ts";
import type { GarbageCollector } from "./garbage.ts";
import type { ObjectStore } from "./object-store.ts";
import { fileReferences } from "./schema.ts";

export interface FileReference extends StoredFile {
  /** The key of its object in R2. */
  key: string;
}

/** What references a file: a template, an environment, or an API key's uploads that no template uses yet. */
export type FileOwner = `${"template" | "environment" | "staged"}:${string}`;

const STAGED_TTL_MS = 3600 * 1000;
/** A staged file is deleted this long after it expires, so that a template in progress can still reference it. */
const GRACE_PERIOD_MS = 600 * 1000;

const MIN_CACHED_FILE_COUNT = 100;

/**
 * Reference-counted files in R2. An owner looks up hashes only among its own references, so knowing a hash gives no
 * access to another owner's file. R2 keys are random: the hash is unknown until the stream ends, and with keys derived
 * from it, deleting one environment's file could race with another's upload of the same bytes.
 */
export class Files {
  readonly #stagedTotals = new LRUCache<string, { byteCount: number }>({ max: 100, ttl: 10_000, ttlResolution: 0 });
  readonly #database: Database;
  readonly #store: ObjectStore;
  readonly #garbage: GarbageCollector;

  constructor(database: Database, store: ObjectStore, garbage: GarbageCollector) {
    this.#database = database;
    this.#store = store;
    this.#garbage = garbage;
  }

  async store(fileOwner: FileOwner, chunks: Chunks): Promise<FileReference> {
    const key = `files/${crypto.randomUUID()}`;
    const file = { ...(await writeBytes(this.#store, key, chunks)), key };
    await this.#database
      .insert(fileReferences)
      .values({ ...file, fileOwner, referencedAt: Date.now() })
      .onConflictDoNothing();
    return file;
  }

  /** Stores a file that a template can reference for the next hour. If it is staged already, `chunks` is discarded. */
  async stage(owner: string, sha256: string, chunks: Chunks): Promise<FileReference> {
    const fileOwner = `staged:${owner}` as const;
    const [existing] = await this.#database
      .update(fileReferences)
      .set({ referencedAt: Date.now() })
      .where(and(buildStagedFilter(owner), eq(fileReferences.sha256, sha256)))
      .returning();
    if (existing) {
      for await (const _ of chunks);
      return existing;
    }
    const total = this.#stagedTotals.get(owner) ?? (await this.#measureStagedFiles(owner));
    checkStagedBytes(total.byteCount);
    const file = await this.store(fileOwner, chunks);
    total.byteCount += file.size;
    if (file.sha256 === sha256) return file;
    await this.release(fileOwner, file.key);
    throw new HttpError(400, `the body's SHA-256 is ${file.sha256}, not ${sha256}`);
  }

  async sumStagedBytes(owner: string): Promise<number> {
    return (await this.#measureStagedFiles(owner)).byteCount;
  }

  /** Reads every staged file, so a total of many is cached. Otherwise a directory's upload would take quadratic time. */
  async #measureStagedFiles(owner: string): Promise<{ byteCount: number }> {
    await this.releaseStaleUploads();
    const staged = await this.#database
      .select({ bytes: sum(fileReferences.size), fileCount: count() })
      .from(fileReferences)
      .where(buildStagedFilter(owner))
      .get();
    const total = { byteCount: Number(staged?.bytes) };
    if ((staged?.fileCount ?? 0) >= MIN_CACHED_FILE_COUNT) this.#stagedTotals.set(owner, total);
    return total;
  }

  listByOwner(fileOwner: FileOwner): Promise<Map<string, FileReference>> {
    return this.#find(eq(fileReferences.fileOwner, fileOwner));
  }

  /** The file with this hash that `owner` has staged in the last hour. */
  async findStaged(owner: string, sha256: string): Promise<FileReference | undefined> {
    return (await this.#find(and(buildStagedFilter(owner), eq(fileReferences.sha256, sha256)))).get(sha256);
  }

  async #find(where: SQL | undefined): Promise<Map<string, FileReference>> {
    const rows = await this.#database.select().from(fileReferences).where(where);
    return new Map(rows.map(({ fileOwner: _, referencedAt: __, ...file }) => [file.sha256, file]));
  }

  /** Copies one reference of `from` to `to` for each of `hashes`. No bytes are copied. */
  buildCopyStatement(from: FileOwner, to: FileOwner, hashes: string[]): Statement {
    const copies = sql`
      SELECT ${to}, key, sha256, sha1, md5, size, text, ${Date.now()} FROM holds
      WHERE holder = ${from} AND sha256 IN (SELECT value FROM json_each(${JSON.stringify(hashes)}))
      GROUP BY sha256`;
    return this.#database.insert(fileReferences).select(copies).onConflictDoNothing();
  }

  async read(file: FileReference, range?: R2Range): Promise<ReadableStream> {
    const object = await this.#store.get(file.key, range);
    if (!object) throw new Error(`R2 has no object ${file.key} for the file ${file.sha256}`);
    return object.body;
  }

  /** Deletes the references of `fileOwner`, or only the one to `key`. */
  release(fileOwner: FileOwner, key?: string): Promise<void> {
    return this.#release(and(eq(fileReferences.fileOwner, fileOwner), key ? eq(fileReferences.key, key) : undefined));
  }

  releaseStaleUploads(): Promise<void> {
    const isStale = lt(fileReferences.referencedAt, Date.now() - STAGED_TTL_MS - GRACE_PERIOD_MS);
    return this.#release(and(between(fileReferences.fileOwner, "staged:", "staged;"), isStale));
  }

  #release(where: SQL | undefined): Promise<void> {
    return this.#garbage.commitAndCollect([this.#database.delete(fileReferences).where(where)]);
  }
}

function buildStagedFilter(owner: string): SQL | undefined {
  return and(
    eq(fileReferences.fileOwner, `staged:${owner}`),
    gte(fileReferences.referencedAt, Date.now() - STAGED_TTL_MS),
  );
}

export function checkStagedBytes(bytes: number): void {
  if (bytes <= LIMITS.stagedBytesPerKey) return;
  throw createTooLargeError("the total that this key has uploaded in the last hour", LIMITS.stagedBytesPerKey);
}
