import { waitUntil } from "cloudflare:workers";
import type { Bindings } from "../../catalogue/bindings.ts";
import { openCatalogue } from "../../catalogue/catalogue.ts";
import { AlarmQueue } from "./alarm-queue.ts";
import { ObjectCache } from "./object-cache.ts";
import { getObjectStub, type ObjectHost } from "./object-host.ts";

const FILES_PER_OBJECT = 3;

/** File descriptors that are left for connections. A smaller limit is shared by `MIN_OBJECTS_PER_FILE` instead. */
const RESERVED_FILES = 6144;
const MIN_OBJECTS_PER_FILE = 1 / 16;

/** An object without a request for this long is closed, whatever memory is available. */
const IDLE_TIMEOUT_MS = 10 * 60 * 1000;

const TASK_INTERVAL_MS = 500;

/**
 * Hosts every object in one workerd process, which is configured never to evict them: reopening an object after each
 * pause of an agent would cost several times as much as its request.
 */
export class EmbeddedHost implements ObjectHost {
  readonly #alarms = new AlarmQueue();
  readonly #cache: ObjectCache;
  #bindings?: Bindings;

  /** @param maxOpenFiles The process's limit on file descriptors. */
  constructor(maxOpenFiles: number) {
    const maxSize = Math.max(maxOpenFiles * MIN_OBJECTS_PER_FILE, (maxOpenFiles - RESERVED_FILES) / FILES_PER_OBJECT);
    this.#cache = new ObjectCache({
      maxSize: Math.floor(maxSize),
      closeObject: (objectNumber) => closeObject(this.#bindings as Bindings, objectNumber),
      waitUntil,
      sleep: (ms) => scheduler.wait(ms),
    });
  }

  start(bindings: Bindings): void {
    if (this.#bindings) return;
    this.#bindings = bindings;
    const readDueTimes = async (): Promise<[number, number][]> =>
      (await openCatalogue(bindings)).objects.listAlarmTimes();
    startPeriodicTask(async () => {
      await this.#alarms.runDue((objectNumber) => this.#runAlarm(bindings, objectNumber));
      await this.#alarms.restore(readDueTimes);
    });
    startPeriodicTask(async () => {
      await this.#cache.evict(Date.now() - IDLE_TIMEOUT_MS);
      const response = await bindings.MEMORY?.fetch("http://memory/");
      this.#cache.reportMemory((await response?.json<{ isLow: boolean }>())?.isLow ?? false);
    });
  }

  async fetch(
    bindings: Bindings,
    objectNumber: number,
    input: Request | string,
    init?: RequestInit,
  ): Promise<Response> {
    await this.#cache.acquire(objectNumber);
    const response = getObjectStub(bindings, objectNumber).fetch(input, init);
    return this.#cache.isNearlyFull ? this.#cache.pin(objectNumber, response.then(bufferResponse)) : response;
  }

  async setAlarm(_: DurableObjectStorage, objectNumber: number, time: number): Promise<void> {
    this.#alarms.set(objectNumber, time);
  }

  async #runAlarm(bindings: Bindings, objectNumber: number): Promise<void> {
    // Yields to the event loop, so that a long queue of alarms does not delay requests.
    await scheduler.wait(0);
    await this.#cache.acquire(objectNumber);
    await getObjectStub(bindings, objectNumber).runAlarm();
  }
}

/** Reads the body, which closing the object would truncate. A download streams from R2 and needs no open object. */
async function bufferResponse(response: Response): Promise<Response> {
  if (!response.body || response.headers.has("accept-ranges")) return response;
  return new Response(await response.arrayBuffer(), response);
}

/** An object closes by aborting, which rejects the call. */
async function closeObject(bindings: Bindings, objectNumber: number): Promise<boolean> {
  try {
    await getObjectStub(bindings, objectNumber).close();
    return false;
  } catch {
    return true;
  }
}

/** Repeats `task` for the life of the process, whether or not it throws. Local workerd does not limit `waitUntil`. */
function startPeriodicTask(task: () => Promise<void>): void {
  const repeat = async (): Promise<never> => {
    for (;;) {
      await scheduler.wait(TASK_INTERVAL_MS);
      await task().catch(console.error);
    }
  };
  waitUntil(repeat());
}
