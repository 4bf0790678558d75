import { createHash, randomBytes } from "node:crypto";
import { and, desc, eq, isNull, sql } from "drizzle-orm";
import { HttpError } from "../protocol/http-error.ts";
import type { Key } from "../protocol/keys.ts";
import { TtlCache } from "./cache.ts";
import type { Database } from "./database.ts";
import { keys } from "./schema.ts";

const publicColumns = { id: keys.id, name: keys.name, createdAt: keys.createdAt, revokedAt: keys.revokedAt };

/** The prefix is the stored form's version. A key is 256 random bits, so it needs no salt and no slow hash. */
export function hashKey(secret: string): string {
  return `sha256:${createHash("sha256").update(secret).digest("hex")}`;
}

/** API keys. A key's id is the owner of what it creates. */
export class Keys {
  readonly #cache = new TtlCache<Key>();
  readonly #database: Database;

  constructor(database: Database) {
    this.#database = database;
  }

  async create(name: string): Promise<Key & { key: string }> {
    const secret = `adk_${randomBytes(32).toString("base64url")}`;
    const key = { id: crypto.randomUUID(), name, createdAt: new Date().toISOString(), revokedAt: null };
    await this.#database
      .insert(keys)
      .values({ ...key, hash: hashKey(secret) })
      .onConflictDoNothing();
    return { ...key, key: secret };
  }

  find(hash: string): Promise<Key | undefined> {
    return this.#cache.getOrLoad(hash, () =>
      this.#database
        .select(publicColumns)
        .from(keys)
        .where(and(eq(keys.hash, hash), isNull(keys.revokedAt)))
        .get(),
    );
  }

  async get(id: string): Promise<Key> {
    const key = await this.#database.select(publicColumns).from(keys).where(eq(keys.id, id)).get();
    if (!key) throw new HttpError(404, `key not found: ${id}`);
    return key;
  }

  list(): Promise<Key[]> {
    return this.#database.select(publicColumns).from(keys).orderBy(desc(keys.createdAt));
  }

  async revoke(id: string): Promise<Key> {
    const revokedAt = sql`coalesce(${keys.revokedAt}, ${new Date().toISOString()})`;
    await this.#database.update(keys).set({ revokedAt }).where(eq(keys.id, id));
    this.#cache.clear();
    return this.get(id);
  }
}
