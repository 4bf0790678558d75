import { CONFIGURED } from "../../catalogue/bindings.ts";
import { createTooLargeError } from "../../protocol/body.ts";
import { HttpError } from "../../protocol/http-error.ts";
import { LIMITS } from "../../protocol/limits.ts";
import { getServicePath, type ServiceName } from "../../protocol/services.ts";
import type { StoredEvent } from "../../service-kit/events.ts";
import type { EnvironmentInstance } from "../lifecycle/instance.ts";
import type { EnvironmentStorage } from "../storage.ts";
import { deriveEvents, PLACEHOLDER_ORIGIN } from "./derivation.ts";

/** How much of the change log the stored events cover. */
export interface EventLogState {
  logPosition: number;
  eventCount: number;
  byteCount: number;
}

export interface EventFilter {
  service?: ServiceName;
  /** Only the events after this sequence number. */
  after?: number;
  /** Only the events whose delivery has not started. */
  pending?: boolean;
}

/**
 * An environment's events. They are a function of the change log and the seed, so the table is only a cache: a reset
 * discards it, a fork starts without it, and both derive the same events again.
 */
export class EventLog {
  static readonly DDL =
    "CREATE TABLE _events (sequence INTEGER PRIMARY KEY, service TEXT NOT NULL, json TEXT NOT NULL, UNIQUE (service, sequence))";

  readonly #storage: EnvironmentStorage;
  #clearCount = 0;

  constructor(storage: EnvironmentStorage) {
    this.#storage = storage;
  }

  /** Changes whenever a sequence number may come to mean another event. */
  get clearCount(): number {
    return this.#clearCount;
  }

  /** Returns the sequence numbers of the first `limit` events that match `filter`. */
  listSequences(instance: EnvironmentInstance, { service, after = 0, pending }: EventFilter, limit: number): number[] {
    const { database, serviceNames } = this.#storage;
    if (service !== undefined && !serviceNames.includes(service))
      throw new HttpError(400, this.#storage.describeMissingService(service));
    const { byteCount } = this.#update(instance);
    const query = "SELECT sequence FROM _events WHERE service = ? AND sequence > ? ORDER BY sequence LIMIT +?";
    const sequences = (service === undefined ? serviceNames : [service]).flatMap((name) => {
      const start = Math.max(after, (pending && instance.deliveredSequences?.[name]) || 0);
      return [...database.exec(query, name, start, limit).raw<[number]>()].flat();
    });
    if (sequences.length === 0 && byteCount > CONFIGURED.maxDataBytes)
      throw createTooLargeError("this environment's event log", CONFIGURED.maxDataBytes);
    return sequences.sort((a, b) => a - b).slice(0, limit);
  }

  /** Returns the JSON of a `StoredEvent`, with `origin` in the replicas' URLs. */
  readJson({ id }: EnvironmentInstance, sequence: number, origin: string): string {
    const query = "SELECT json FROM _events WHERE sequence = ?";
    const { json } = this.#storage.database.exec<{ json: string }>(query, sequence).one();
    const path = getServicePath(id, "");
    return json.replaceAll(PLACEHOLDER_ORIGIN + path, () => origin + path);
  }

  /** Returns the oldest pending event, and records that its delivery has started. */
  takePending(
    instance: EnvironmentInstance,
    service: ServiceName | undefined,
    origin: string,
  ): StoredEvent | undefined {
    const [sequence] = this.listSequences(instance, { service, pending: true }, 1);
    if (sequence === undefined) return undefined;
    const event: StoredEvent = JSON.parse(this.readJson(instance, sequence, origin));
    instance.deliveredSequences = { ...instance.deliveredSequences, [event.service]: sequence };
    this.#storage.state.save();
    return event;
  }

  /** Returns undefined if the event does not exist or is pending, as after a reset. */
  getDelivered(instance: EnvironmentInstance, sequence: number, origin: string): StoredEvent | undefined {
    if (sequence > this.#update(instance).eventCount) return undefined;
    const event: StoredEvent = JSON.parse(this.readJson(instance, sequence, origin));
    return sequence <= (instance.deliveredSequences?.[event.service] ?? 0) ? event : undefined;
  }

  clear(instance: EnvironmentInstance): void {
    if (!instance.eventLog) return;
    this.#storage.database.exec("DELETE FROM _events");
    instance.eventLog = undefined;
    this.#clearCount += 1;
  }

  /** Derives the events of the writes since the last call. */
  #update(instance: EnvironmentInstance): EventLogState {
    const storage = this.#storage;
    const { logPosition = 0, eventCount = 0, byteCount = 0 } = instance.eventLog ?? {};
    const state = { logPosition: storage.changeLog.position, eventCount, byteCount };
    const isFull = (): boolean => state.byteCount > CONFIGURED.maxDataBytes;
    if (logPosition === state.logPosition || isFull()) return state;
    const append = (event: StoredEvent): void => {
      const json = JSON.stringify(event);
      const size = Buffer.byteLength(json);
      // GitHub, too, does not deliver a payload that is over its limit.
      if (size > LIMITS.rowBytes) return;
      storage.database.exec("INSERT INTO _events VALUES (?, ?, ?)", event.sequence, event.service, json);
      state.eventCount += 1;
      state.byteCount += size;
    };
    // `storage.update` would replace `instance`, which the caller still uses, if a table has to be loaded first.
    storage.database.runInTransaction(() =>
      deriveEvents(storage, instance, logPosition, { getNextSequence: () => state.eventCount + 1, isFull, append }),
    );
    instance.eventLog = state;
    storage.state.save();
    return state;
  }
}
