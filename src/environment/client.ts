import { LRUCache } from "lru-cache";
import pLimit from "p-limit";
import { type Bindings, CONFIGURED } from "../catalogue/bindings.ts";
import type { Catalogue } from "../catalogue/catalogue.ts";
import { parseHexId, parseUuid } from "../catalogue/id-codec.ts";
import { ErrorResponse } from "../protocol/error-response.ts";
import { HttpError } from "../protocol/http-error.ts";
import type { Commands } from "./commands.ts";
import { getPoolKey, type LoadedTemplate } from "./lifecycle/object-state.ts";
import { CLAIM_REJECTED_STATUS, type Claim, FREED_POOL_HEADER, type Message, sendMessage } from "./messages.ts";

/** An object's response, which can go to the caller as it is. */
export type TypedResponse<Body> = Response & { readonly body_?: Body };

type Output<Name extends keyof Commands> = Exclude<Awaited<ReturnType<Commands[Name]>>, Response>;
type Rest<Name extends keyof Commands> = Parameters<Commands[Name]> extends [string, ...infer Input] ? Input : never;

const FLUSH_CONCURRENCY = 32;
/** Longer than the 20 s after which a cluster takes over the objects of a failed instance. */
const FLUSH_TIMEOUT_MS = 40_000;

/**
 * The objects that this isolate has seen freed, by owner and poolKey, latest last. They are only hints, since an object
 * takes one claim at a time: so there is no pool to wait for, and losing them loses nothing.
 */
const freed = new LRUCache<string, number[]>({ max: 1000 });

/** Reads a response, or throws the error that it carries. */
export async function readResponseBody<Body>(
  pending: TypedResponse<Body> | Promise<TypedResponse<Body>>,
): Promise<Body> {
  const response = await pending;
  if (response.ok) return response.json();
  const { detail } = await response.json<{ detail: string }>();
  throw response.status >= 500
    ? new ErrorResponse(detail, response)
    : new HttpError(response.status as HttpError["status"], detail);
}

/** The Worker's client for one owner's Durable Objects. */
export class Environments {
  readonly #bindings: Bindings;
  readonly #catalogue: Catalogue;
  readonly #owner: string;

  constructor(bindings: Bindings, catalogue: Catalogue, owner: string) {
    this.#bindings = bindings;
    this.#catalogue = catalogue;
    this.#owner = owner;
  }

  /** Starts an environment: in an object freed here, else in any idle one, else in a new one. */
  async create<Body>(templates: LoadedTemplate[], start: Claim["start"]): Promise<TypedResponse<Body>> {
    const owner = this.#owner;
    const poolKey = getPoolKey(templates);
    for (;;) {
      const freedNumber = freed.get(`${owner} ${poolKey}`)?.pop();
      const { objectNumber, isNew } =
        freedNumber === undefined ? await this.#acquireObject(poolKey) : { objectNumber: freedNumber, isNew: false };
      const allocation = isNew ? { objectNumber, templates } : undefined;
      const response = await sendMessage(this.#bindings, objectNumber, {
        type: "claim",
        owner,
        poolKey,
        allocation,
        start,
      });
      if (response.status === 400) this.#addFreedObject(poolKey, objectNumber);
      if (response.status !== CLAIM_REJECTED_STATUS || allocation) return response;
      await response.arrayBuffer();
    }
  }

  async delete(id: string): Promise<void> {
    const response = await this.sendCommand(id, "deleteEnv");
    if (!response.ok) await readResponseBody(response);
    const poolKey = response.headers.get(FREED_POOL_HEADER);
    if (poolKey) this.#addFreedObject(poolKey, this.#getObjectNumber(parseHexId(id, "environment"), "environment"));
  }

  sendCommand<Name extends keyof Commands>(
    environmentId: string,
    name: Name,
    ...rest: Rest<Name>
  ): Promise<TypedResponse<Output<Name>>> {
    return this.#sendToObject(parseHexId(environmentId, "environment"), "environment", name, rest);
  }

  sendRunCommand<Name extends keyof Commands>(
    runId: string,
    name: Name,
    ...rest: Rest<Name>
  ): Promise<TypedResponse<Output<Name>>> {
    return this.#sendToObject(parseUuid(runId, "run"), "run", name, rest);
  }

  /**
   * Flushes each pending object, so that a list shows everything acknowledged before it was requested.
   * Returns the numbers of the objects that failed or timed out, which must not fail a list of all the others.
   */
  async flushPendingObjects(): Promise<Set<number>> {
    const objectNumbers = await this.#catalogue.objects.listPending(this.#owner);
    const failedNumbers = new Set<number>();
    await pLimit(FLUSH_CONCURRENCY).map(objectNumbers, (objectNumber) =>
      this.#flushObject(objectNumber).catch((error) => {
        console.error(`cannot flush object ${objectNumber}: ${error}`);
        failedNumbers.add(objectNumber);
      }),
    );
    return failedNumbers;
  }

  /** A client for another owner's objects. */
  forOwner(owner: string): Environments {
    return new Environments(this.#bindings, this.#catalogue, owner);
  }

  async #flushObject(objectNumber: number): Promise<void> {
    const timeout = Promise.withResolvers<never>();
    const timer = setTimeout(
      () => timeout.reject(new Error(`no response in ${FLUSH_TIMEOUT_MS} ms`)),
      FLUSH_TIMEOUT_MS,
    );
    const flush = readResponseBody(sendMessage(this.#bindings, objectNumber, { type: "flush", objectNumber }));
    await Promise.race([flush, timeout.promise]).finally(() => clearTimeout(timer));
  }

  #sendToObject(id: string, kind: "environment" | "run", name: keyof Commands, rest: unknown[]): Promise<Response> {
    const message = { type: "command", owner: this.#owner, name, input: [id, ...rest] } as Message;
    return sendMessage(this.#bindings, this.#getObjectNumber(id, kind), message);
  }

  #getObjectNumber(id: string, kind: "environment" | "run"): number {
    const objectNumber = this.#catalogue.idCodec.decode(id, kind)?.objectNumber;
    if (objectNumber === undefined) throw new HttpError(404, `${kind} not found`);
    return objectNumber;
  }

  #addFreedObject(poolKey: string, objectNumber: number): void {
    const key = `${this.#owner} ${poolKey}`;
    const objectNumbers = freed.get(key) ?? [];
    objectNumbers.push(objectNumber);
    freed.set(key, objectNumbers);
  }

  /** The limit counts objects, so at the limit an idle one with other templates is deleted. */
  async #acquireObject(poolKey: string): Promise<{ objectNumber: number; isNew: boolean }> {
    const { objects } = this.#catalogue;
    const limit = CONFIGURED.environmentsPerKey;
    for (;;) {
      const acquired = await objects.acquire(this.#owner, poolKey, limit);
      if (acquired) return acquired;
      await this.flushPendingObjects();
      const idle = await objects.reserveIdle(this.#owner);
      if (idle === undefined)
        throw new HttpError(429, `a key has at most ${limit} live environments; delete some first`);
      await readResponseBody(sendMessage(this.#bindings, idle, { type: "deleteStorage" }));
    }
  }
}
