import { LRUCache } from "lru-cache";
import type { Bindings } from "../../catalogue/bindings.ts";
import type { Environment } from "../environment.ts";

/** What differs between a runtime that manages Durable Objects itself and the embedded server's single process. */
export interface ObjectHost {
  /** Called for each request to the Worker. It starts the host's background tasks, if it has any. */
  start(bindings: Bindings): void;
  /** Sends a request to a Durable Object. */
  fetch(bindings: Bindings, objectNumber: number, input: Request | string, init?: RequestInit): Promise<Response>;
  /** Replaces the object's alarm. */
  setAlarm(storage: DurableObjectStorage, objectNumber: number, time: number): Promise<void>;
}

/** Deriving an id from a name takes two keyed hashes. */
const objectIds = new LRUCache<number, DurableObjectId>({ max: 10_000 });

export function getObjectStub({ ENVIRONMENTS }: Bindings, objectNumber: number): DurableObjectStub<Environment> {
  let id = objectIds.get(objectNumber);
  if (!id) {
    id = ENVIRONMENTS.idFromName(String(objectNumber));
    objectIds.set(objectNumber, id);
  }
  return ENVIRONMENTS.get(id) as DurableObjectStub<Environment>;
}

/** Cloudflare, `wrangler dev` and a workerd cluster evict idle objects and store alarms themselves. */
export const managedHost: ObjectHost = {
  start: () => undefined,
  fetch: (bindings, objectNumber, input, init) => getObjectStub(bindings, objectNumber).fetch(input, init),
  setAlarm: (storage, _, time) => storage.setAlarm(time),
};
