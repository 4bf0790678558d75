import { crc32 } from "node:zlib";
import { integer } from "drizzle-orm/sqlite-core";
import type { ServiceContext, ServiceRequest } from "../../../service-kit/service.ts";
import type { Store } from "../../../service-kit/store.ts";
import { createTableFactory, describeTable, type Table } from "../../../service-kit/tables.ts";

const defineVersionTable = (service: Table["service"]) =>
  createTableFactory(service)("change_versions", { version: integer().primaryKey(), digest: integer().notNull() });

/** `request` is absent for a job. */
type WriteContext = Pick<ServiceContext, "store" | "userId" | "now"> & { request?: ServiceRequest };

/**
 * Numbers a service's writes, for sync tokens, history ids and change tokens. The template is version 0.
 *
 * A reset undoes versions, and later writes reuse their numbers. So each version has a digest of all writes up to it.
 * Put both in a token, and reject the token unless `getDigest` still returns its digest. A token then stays valid in a
 * fork, and after a reset that undoes nothing that preceded it.
 */
export class ChangeVersions {
  /** Include this in the service's `tables`. */
  readonly table: Table;
  readonly #rows: ReturnType<typeof defineVersionTable>;
  readonly #versionsByContext = new WeakMap<WriteContext, number>();

  constructor(service: Table["service"]) {
    this.#rows = defineVersionTable(service);
    this.table = describeTable(this.#rows, { internal: true });
  }

  /** Returns the version of the rows that `context`'s request writes. The first call with a `context` records it. */
  getWriteVersion(context: WriteContext): number {
    return this.#versionsByContext.getOrInsertComputed(context, ({ store, userId, now, request }) => {
      const { version, digest } = this.getLatest(store);
      // A stored file also has a random key, which must not enter the digest.
      const parts = request?.parts?.map(({ name, text, file }) => [name, text ?? file?.sha256]);
      const input = request && [request.method, request.path, String(request.query), request.body, parts];
      const nextDigest = crc32(JSON.stringify([digest, userId, now, input]));
      return store.insert(this.#rows, { version: version + 1, digest: nextDigest }).version;
    });
  }

  getLatest(store: Store): { version: number; digest: number } {
    return store.select(this.#rows, "ORDER BY version DESC LIMIT 1")[0] ?? { version: 0, digest: 0 };
  }

  /** Returns undefined if `version` does not exist. */
  getDigest(store: Store, version: number): number | undefined {
    return version === 0 ? 0 : store.get(this.#rows, { version })?.digest;
  }
}
