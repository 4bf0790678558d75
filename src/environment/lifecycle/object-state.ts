import type { Catalogue } from "../../catalogue/catalogue.ts";
import { HttpError } from "../../protocol/http-error.ts";
import type { ServiceName } from "../../protocol/services.ts";
import type { Sql } from "../../service-kit/sql.ts";
import type { EnvironmentInstance } from "./instance.ts";

/** What a Durable Object stores about each of its templates. */
export interface LoadedTemplate {
  id: string;
  service: ServiceName;
  name: string;
  schemaName: string;
  digest: string;
  hasFiles: boolean;
}

/** Assigned to a Durable Object when it is created. It never changes. */
export interface ObjectIdentity {
  objectNumber: number;
  owner: string;
  templates: LoadedTemplate[];
}

export interface ObjectRecord extends ObjectIdentity {
  /** The `Schema.hash` of the release that created the tables. Empty if the tables cannot be reused. */
  schemaHash: string;
  /** Counts the ids issued and the changes to runs. */
  sequenceNumber: number;
  /** The catalogue has every change to a run up to this sequence number. */
  flushedSequenceNumber: number;
  instance: EnvironmentInstance | null;
  idleSince: number;
  /** The environment that expired since the last flush. */
  lastExpiredId: string | null;
  /** Ids of deleted environments whose file references the catalogue still lists. */
  filesToRelease: string[];
}

/** Objects with the same owner and the same pool key are interchangeable. */
export function getPoolKey(templates: { id: string }[]): string {
  return templates.map(({ id }) => id).join();
}

export class EnvironmentGoneError extends HttpError {
  readonly environmentId: string;
  readonly hasExpired: boolean;

  constructor(environmentId: string, hasExpired = false) {
    super(410, `environment '${environmentId}' ${hasExpired ? "has expired (TTL reached)" : "has been deleted"}`);
    this.environmentId = environmentId;
    this.hasExpired = hasExpired;
  }
}

/** An object forgets an expired environment once it has flushed it, so "deleted" is checked against the catalogue. */
export async function resolveGoneError({ objects }: Catalogue, error: unknown): Promise<unknown> {
  if (!(error instanceof EnvironmentGoneError) || error.hasExpired) return error;
  return new EnvironmentGoneError(error.environmentId, await objects.hasExpired(error.environmentId));
}

/** Returns undefined if the object has no storage. */
export function readObjectRecord(sql: Sql): ObjectRecord | undefined {
  if (sql.exec("SELECT 1 FROM sqlite_master WHERE name = '_state'").toArray().length === 0) return undefined;
  const stored = JSON.parse(sql.exec<{ state: string }>("SELECT state FROM _state").one().state);
  if ("schemaHash" in stored) return stored;
  // Format version 1. The object is never reused, so the upgrade covers only what its last flush needs.
  const { slot, owner, templates, serial, reported, life, idleSince, lastExpired, filesToRelease } = stored;
  return {
    objectNumber: slot,
    owner,
    templates,
    schemaHash: "",
    sequenceNumber: serial,
    flushedSequenceNumber: reported,
    instance: life && { ...life, hasFileReferences: life.holdsFiles },
    idleSince,
    lastExpiredId: lastExpired,
    filesToRelease,
  };
}

export function createObjectRecord(identity: ObjectIdentity, schemaHash: string): ObjectRecord {
  return {
    ...identity,
    schemaHash,
    sequenceNumber: 0,
    flushedSequenceNumber: 0,
    instance: null,
    idleSince: Date.now(),
    lastExpiredId: null,
    filesToRelease: [],
  };
}

/** The one row that says which environment a Durable Object hosts. Changes are in memory until `save`. */
export class ObjectState {
  static readonly DDL = "CREATE TABLE _state (state TEXT NOT NULL)";

  readonly #sql: Sql;
  readonly #currentSchemaHash: string;
  #record: ObjectRecord;

  constructor(sql: Sql, record: ObjectRecord, currentSchemaHash: string) {
    this.#sql = sql;
    this.#record = record;
    this.#currentSchemaHash = currentSchemaHash;
  }

  get record(): Readonly<ObjectRecord> {
    return this.#record;
  }

  /** The hosted environment, which may be past its TTL. Null while the object is idle. */
  get instance(): EnvironmentInstance | null {
    return this.#record.instance;
  }

  /** False if another release defined the tables, or if they were not restored to the templates. */
  get isReusable(): boolean {
    return this.#record.schemaHash === this.#currentSchemaHash;
  }

  /** Returns the environment with that id, or throws a 410 error if it has been deleted or has expired. */
  getLiveInstance(environmentId: string): EnvironmentInstance {
    const { instance, lastExpiredId } = this.#record;
    if (instance?.id === environmentId && Date.parse(instance.expiresAt) > Date.now()) return instance;
    throw new EnvironmentGoneError(environmentId, instance?.id === environmentId || lastExpiredId === environmentId);
  }

  allocateSequenceNumber(): number {
    this.#record.sequenceNumber += 1;
    return this.#record.sequenceNumber;
  }

  setInstance(instance: EnvironmentInstance): void {
    this.#record.instance = instance;
  }

  removeInstance({ id, hasFileReferences }: EnvironmentInstance, hasExpired: boolean): void {
    if (hasFileReferences) this.#record.filesToRelease.push(id);
    if (hasExpired) this.#record.lastExpiredId = id;
    this.#record.instance = null;
    this.#record.idleSince = Date.now();
  }

  preventReuse(): void {
    this.#record.schemaHash = "";
  }

  /** Records that the catalogue has the runs up to `sequenceNumber` and `lastExpiredId`, and has released `filesToRelease`. */
  markFlushed(sequenceNumber: number): void {
    this.#record.flushedSequenceNumber = sequenceNumber;
    this.#record.filesToRelease = [];
    this.#record.lastExpiredId = null;
  }

  save(): void {
    this.#sql.exec("INSERT OR REPLACE INTO _state (rowid, state) VALUES (1, ?)", JSON.stringify(this.#record));
  }

  /** Discards the changes since the last `save`. */
  reload(): void {
    this.#record = readObjectRecord(this.#sql) ?? this.#record;
  }
}
