import { DurableObject } from "cloudflare:workers";
import type { Bindings } from "../catalogue/bindings.ts";
import { type Catalogue, openCatalogue } from "../catalogue/catalogue.ts";
import { normalizeEnvironmentId } from "../catalogue/id-codec.ts";
import { discardUnreadBody } from "../protocol/body.ts";
import { createErrorResponse } from "../protocol/error-response.ts";
import { HttpError } from "../protocol/http-error.ts";
import { type Route, routes } from "../protocol/routes.ts";
import { USER_SERVICE } from "../protocol/services.ts";
import type { ServiceRegistry } from "../service-kit/registry.ts";
import type { Service } from "../service-kit/service.ts";
import { Commands, createRunGoneError } from "./commands.ts";
import { EventFeed } from "./events/event-feed.ts";
import { SocketHub } from "./events/socket-hub.ts";
import { objectHost } from "./host/index.ts";
import { copyFileReferences, createFork, replayInheritedChanges } from "./lifecycle/forks.ts";
import { createInstance, deleteInstance, toEnvironmentInfo } from "./lifecycle/instance.ts";
import {
  EnvironmentGoneError,
  getPoolKey,
  type ObjectIdentity,
  readObjectRecord,
  resolveGoneError,
} from "./lifecycle/object-state.ts";
import { FLUSH_DELAY_MS, Outbox } from "./lifecycle/outbox.ts";
import { copySetupFiles } from "./lifecycle/setup.ts";
import {
  CLAIM_REJECTED_STATUS,
  type Claim,
  type Command,
  createJsonTextResponse,
  createReplicaErrorResponse,
  getPublicUrl,
  isMessageUrl,
  type Message,
  readMessage,
} from "./messages.ts";
import { handleQuestion } from "./requester/ask-user.ts";
import { ReplicaCall } from "./requests/replica-call.ts";
import { ScriptRunner } from "./scripts/runner.ts";
import { EnvironmentStorage } from "./storage.ts";

/** How long an idle object waits for reuse before it deletes its storage. */
const IDLE_TIMEOUT_MS = 5 * 60 * 1000;

/** After this many consecutive failures, the alarm is set again for `ALARM_RESTART_DELAY_MS` later. */
const MAX_ALARM_RETRIES = 5;
const ALARM_RESTART_DELAY_MS = 60_000;

/** A response this recent may still be in transit, and closing the object would truncate it. */
const RESPONSE_GRACE_MS = 200;

const REPLICA_PATH = /^\/api\/env\/([^/]+)\/services\/([^/]+)(.*)$/;

interface OpenObject {
  storage: EnvironmentStorage;
  outbox: Outbox;
  commands: Commands;
  scripts: ScriptRunner;
  eventFeed: EventFeed;
  sockets: SocketHub;
}

/** The Durable Object, which hosts one environment at a time. */
export abstract class Environment extends DurableObject<Bindings> {
  /** Provided by the subclass that `createWorker` defines. */
  protected abstract readonly services: ServiceRegistry;
  #openObject?: OpenObject;
  #isDeleted = false;
  #activeRequestCount = 0;
  #lastResponseTime = 0;

  override async fetch(request: Request): Promise<Response> {
    const { url } = request;
    this.#activeRequestCount += 1;
    try {
      const catalogue = await openCatalogue(this.env);
      if (!isMessageUrl(url)) {
        return await this.#callReplica(catalogue, request).finally(() => discardUnreadBody(request));
      }
      const result = await this.#handleMessage(catalogue, await readMessage(url, request)).catch(async (error) => {
        throw await resolveGoneError(catalogue, error);
      });
      return result instanceof Response ? result : createJsonTextResponse(JSON.stringify(result ?? null));
    } catch (error) {
      return createErrorResponse(error);
    } finally {
      this.#activeRequestCount -= 1;
      this.#lastResponseTime = Date.now();
      this.#openObject?.eventFeed.notifyWaiters();
    }
  }

  override async alarm(info?: AlarmInvocationInfo): Promise<void> {
    try {
      await this.#runMaintenance();
    } catch (error) {
      // The runtime retries with backoff, but stops after two minutes. An outage of D1 may last longer.
      if ((info?.retryCount ?? 0) < MAX_ALARM_RETRIES) throw error;
      console.error(error);
      await this.ctx.storage.setAlarm(Date.now() + ALARM_RESTART_DELAY_MS);
    }
  }

  /** The embedded server calls this in place of `alarm`. */
  async runAlarm(): Promise<void> {
    this.#activeRequestCount += 1;
    await this.#runMaintenance().finally(() => {
      this.#activeRequestCount -= 1;
    });
  }

  /** Frees the object's memory and file descriptors by aborting it. Returns only if the object is in use. */
  async close(): Promise<void> {
    const getGraceMs = (): number => this.#lastResponseTime + RESPONSE_GRACE_MS - Date.now();
    if (this.#activeRequestCount > 0 || this.#openObject?.sockets.hasConnections) return;
    if (getGraceMs() > 0) await scheduler.wait(getGraceMs());
    // If the flush fails, the updates remain stored, and the alarm flushes them.
    if (this.#openObject?.outbox.isPending) await this.#runMaintenance("flush").catch(console.error);
    if (!this.#isDeleted) this.#openObject?.storage.requestLog.save();
    await this.ctx.storage.sync();
    if (this.#activeRequestCount === 0 && getGraceMs() <= 0) this.ctx.abort("evicted from the object cache");
  }

  /** Deletes an expired environment, flushes the outbox, and deletes the storage of an object that stays idle. */
  async #runMaintenance(flushMethod: "flush" | "flushPeriodically" = "flushPeriodically"): Promise<void> {
    const catalogue = await openCatalogue(this.env);
    const openObject = await this.#openStorage(catalogue);
    if (!openObject) return;
    const { state, identity } = openObject.storage;
    await this.#expireIf(openObject, () => Date.parse(state.instance?.expiresAt ?? "") <= Date.now());
    await openObject.outbox[flushMethod]();
    const { instance, idleSince } = state.record;
    // An object that cannot be reused rejects every claim, so it must not stay among the idle ones.
    const dueTime = instance ? Date.parse(instance.expiresAt) : idleSince + (state.isReusable ? IDLE_TIMEOUT_MS : 0);
    if (openObject.outbox.isPending) await this.#setAlarm(identity, Date.now() + FLUSH_DELAY_MS);
    else if (instance || dueTime > Date.now()) await this.#setAlarm(identity, Math.max(dueTime, Date.now() + 1));
    else await this.#deleteStorage(catalogue, openObject);
  }

  #setAlarm({ objectNumber }: ObjectIdentity, time: number): Promise<void> {
    return objectHost.setAlarm(this.ctx.storage, objectNumber, time);
  }

  async #handleMessage(catalogue: Catalogue, message: Message): Promise<unknown> {
    const openObject = await this.#openStorage(catalogue);
    switch (message.type) {
      case "claim":
        return this.#handleClaim(catalogue, openObject, message);
      case "command":
        return this.#runCommand(openObject, message);
      case "flush":
        return openObject ? openObject.outbox.flush() : catalogue.objects.removeIfAbandoned(message.objectNumber);
      case "deleteStorage":
        return openObject && this.#deleteStorage(catalogue, openObject);
      case "services":
        if (!openObject) throw new EnvironmentGoneError(message.id);
        return openObject.storage.serviceNames.concat(
          openObject.storage.state.getLiveInstance(message.id).user ? USER_SERVICE : [],
        );
    }
  }

  async #runCommand(openObject: OpenObject | undefined, { owner, name, input }: Command): Promise<unknown> {
    if (!openObject) {
      if (name === "deleteEnv") return new Response(null, { status: 204 });
      throw input[0].includes("-") ? createRunGoneError() : new EnvironmentGoneError(input[0]);
    }
    const { storage, commands, scripts } = openObject;
    if (storage.identity.owner !== owner) throw new HttpError(403, "unauthorized");
    if (name !== "deleteEnv") {
      await replayInheritedChanges(storage);
      if (storage.state.instance?.scripts) await scripts.runDueScripts();
    }
    const result = await storage.database.retryAfterLoading(() => Reflect.apply(commands[name], commands, input));
    const status = (routes as Partial<Record<string, Route>>)[name]?.status;
    return status ? createJsonTextResponse(JSON.stringify(result), status) : result;
  }

  async #handleClaim(catalogue: Catalogue, existing: OpenObject | undefined, claim: Claim): Promise<unknown> {
    const { owner, poolKey, allocation, start } = claim;
    const openObject = existing ?? (allocation && (await this.#createStorage(catalogue, { ...allocation, owner })));
    const createRejection = (): HttpError => new HttpError(CLAIM_REJECTED_STATUS, "the object cannot be claimed");
    if (openObject?.storage.identity.owner !== owner) throw createRejection();
    const { storage, outbox, commands } = openObject;
    if (getPoolKey(storage.identity.templates) !== poolKey) throw createRejection();

    const environment = await storage.database.retryAfterLoading(() =>
      outbox.publish(() => {
        if (storage.state.instance || !storage.state.isReusable || this.#isDeleted) throw createRejection();
        if ("source" in start) return createFork(storage, start.source, start.ttlSeconds);
        return toEnvironmentInfo(storage.identity, createInstance(storage, start.options));
      }),
    );
    try {
      if ("source" in start) await copyFileReferences(catalogue, start.source, environment.environmentId);
      else await copySetupFiles(catalogue, start.options.setup, owner, environment.environmentId);
    } catch (error) {
      await commands.deleteEnv(environment.environmentId);
      throw error;
    }
    return createJsonTextResponse(JSON.stringify(environment), 201);
  }

  async #callReplica(catalogue: Catalogue, request: Request): Promise<Response> {
    const url = getPublicUrl(request);
    const [, id = "", serviceName, path] = REPLICA_PATH.exec(url.pathname) ?? [];
    const credential = normalizeEnvironmentId(id) ?? id;
    try {
      const openObject = await this.#openStorage(catalogue);
      if (!openObject) throw new EnvironmentGoneError(credential);
      const { storage, scripts } = openObject;
      const { instance } = storage.state;
      const actor = instance?.actors?.find(
        (candidate) => candidate.id === credential && candidate.service === serviceName,
      );
      const environmentId = actor && instance ? instance.id : credential;
      if (storage.state.getLiveInstance(environmentId).inheritedChunkCount > 0) await replayInheritedChanges(storage);
      if (serviceName === USER_SERVICE) return await handleQuestion(storage, environmentId, path ?? "", request);
      const service = storage.services.find(({ name }) => name === serviceName);
      if (!service) {
        const message = storage.describeMissingService(serviceName);
        return createReplicaErrorResponse(message, 404);
      }
      if (instance?.scripts) await scripts.runDueScripts({ isAgentRequest: !actor });
      const address = { environmentId, actor, service, path: path || "/", url };
      if (address.path === service.events?.socket?.path) return openObject.sockets.accept(address, request);
      return await new ReplicaCall(storage, catalogue, address, request).handle();
    } catch (thrown) {
      const error = await resolveGoneError(catalogue, thrown);
      // The message may name the environment's id, which another user must not learn.
      if (error instanceof HttpError)
        return createReplicaErrorResponse(error.message.replace(/[\da-f]{32}/, credential));
      throw error;
    }
  }

  /** Returns undefined if the object has no storage. */
  async #openStorage(catalogue: Catalogue): Promise<OpenObject | undefined> {
    if (this.#isDeleted) return undefined;
    if (!this.#openObject) {
      const record = readObjectRecord(this.ctx.storage.sql);
      if (!record) return undefined;
      const services = await this.#loadServices(record);
      this.#openObject ??= this.#createOpenObject(catalogue, record, services);
    }
    const { files, state, identity } = this.#openObject.storage;
    if (!files.isLoaded) {
      await this.#expireIf(this.#openObject, () => !state.isReusable);
      await files.loadTemplateFiles(catalogue, identity.templates);
    }
    return this.#openObject;
  }

  async #createStorage(catalogue: Catalogue, identity: ObjectIdentity): Promise<OpenObject | undefined> {
    const services = await this.#loadServices(identity);
    if (!this.#openObject) {
      this.#openObject = this.#createOpenObject(catalogue, identity, services);
      await this.#openObject.outbox.scheduleFirstFlush();
    }
    return this.#openStorage(catalogue);
  }

  #loadServices({ templates }: ObjectIdentity): Promise<Service[]> {
    return this.services.loadAll(templates.map(({ service }) => service));
  }

  #createOpenObject(catalogue: Catalogue, source: ObjectIdentity, services: Service[]): OpenObject {
    const storage = new EnvironmentStorage(this.ctx.storage, catalogue, source, services);
    const outbox = new Outbox(storage, catalogue, (time) => this.#setAlarm(storage.identity, time));
    const scripts = new ScriptRunner(storage, catalogue);
    const eventFeed = new EventFeed(storage, scripts);
    return {
      storage,
      outbox,
      commands: new Commands(storage, catalogue, outbox, eventFeed),
      scripts,
      eventFeed,
      sockets: new SocketHub(storage, eventFeed, (request) => this.fetch(request)),
    };
  }

  /** Deletes the environment as expired, if there is one and `condition` returns true. */
  async #expireIf({ storage, outbox }: OpenObject, condition: () => boolean): Promise<void> {
    const { state } = storage;
    if (!state.instance || !condition()) return;
    await outbox.publish(() => {
      if (state.instance && condition()) deleteInstance(storage, state.instance, true);
    });
  }

  async #deleteStorage(catalogue: Catalogue, { storage, outbox }: OpenObject): Promise<void> {
    if (storage.state.instance || this.#isDeleted) return;
    // From here no claim succeeds, so this flush is the last.
    this.#isDeleted = true;
    try {
      await outbox.flush();
      await catalogue.objects.remove(storage.identity.objectNumber);
    } catch (error) {
      this.#isDeleted = false;
      throw error;
    }
    await this.ctx.storage.deleteAlarm();
    await this.ctx.storage.deleteAll();
    await catalogue.templates.purge();
  }
}
