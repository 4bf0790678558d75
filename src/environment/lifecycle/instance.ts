import { LRUCache } from "lru-cache";
import type { ActorScript } from "../../protocol/actor-scripts.ts";
import type { EnvironmentInfo } from "../../protocol/environments.ts";
import type { FaultRule } from "../../protocol/faults.ts";
import { HttpError } from "../../protocol/http-error.ts";
import type { Requester } from "../../protocol/requester.ts";
import type { TestLabel } from "../../protocol/runs.ts";
import { ASK_USER_PATH, getMcpPath, getServicePath, USER_SERVICE } from "../../protocol/services.ts";
import type { Service, UserQuery } from "../../service-kit/service.ts";
import type { EventLogState } from "../events/event-log.ts";
import { type Fault, resetFaultCounters } from "../requests/faults.ts";
import { createServiceContext, runTransaction } from "../requests/transactions.ts";
import { createScriptState, type ScriptState } from "../scripts/state.ts";
import type { EnvironmentStorage } from "../storage.ts";
import { type ActorCredential, checkUserExists } from "./actors.ts";
import { type Clock, createClock, getFixedTime } from "./clock.ts";
import type { LoadedTemplate, ObjectIdentity } from "./object-state.ts";
import type { Range } from "./ranges.ts";
import { applySetup, type ResolvedSetup } from "./setup.ts";

/** The values that a reset restores beside the rows. */
interface WriteCounters {
  clock: Clock;
  /** The count of transactions that wrote. With the seed, it determines the next generated ids. */
  writeCount: number;
  /** The size of the row versions that those transactions appended to the change log. */
  writtenBytes: number;
  /** The same for resets that were recorded as writes. They have a separate quota. */
  revertedBytes: number;
  /** The parts of the change log, and of the request log, that resets have undone. They are not graded. */
  undonePositions: Range[];
  undoneRequests: Range[];
  /** Undefined without `scripts`. */
  scriptState?: ScriptState;
  /** By service: the sequence number of the last event whose delivery has started. It is replaced, never mutated. */
  deliveredSequences?: Record<string, number>;
}

export interface RestorePoint extends WriteCounters {
  logPosition: number;
  requestSequence: number;
}

/** The fields in which a fork differs from its parent. */
interface InstanceIdentity {
  id: string;
  sequenceNumber: number;
  createdAt: string;
  ttlSeconds: number;
  expiresAt: string;
  /** The URLs issued to other users. */
  actors: ActorCredential[];
  /** Null if the clock follows real time. */
  clockAtCreation: string | null;
  /** Undefined until events are read. */
  eventLog?: EventLogState;
}

/** One environment, from its creation to its deletion. A Durable Object hosts many, one at a time. */
export interface EnvironmentInstance extends InstanceIdentity, WriteCounters {
  /** Set in a fork. */
  parentId?: string;
  /** The acting user in each template, in template order. */
  userIds: string[];
  test: TestLabel | null;
  seed: string;
  /** Counts the writes and resets. */
  revision: number;
  start: RestorePoint;
  /** The highest log position that a run or a checkpoint refers to. */
  lastReferencedPosition: number;
  /** The count of chunks of the parent's change log that a fork has not replayed yet. */
  inheritedChunkCount: number;
  runCount: number;
  checkpointCount: number;
  faults: Fault[];
  scripts?: ActorScript[];
  /** Who replies to `ask_user`. */
  user?: Requester | "relay";
  uploadedBytes: number;
  /** True if the catalogue may list file references of this environment. */
  hasFileReferences: boolean;
}

export interface InstanceOptions {
  ttlSeconds: number;
  /** The acting user in each template, in template order. */
  users: UserQuery[];
  test: TestLabel | null;
  seed?: string;
  clock?: string | null;
  faults: FaultRule[];
  scripts?: ActorScript[];
  user?: Requester | "relay";
  setup?: ResolvedSetup;
}

/** Above this log position, undoing the writes would block other requests, so the storage is deleted instead. */
const MAX_UNDO_POSITION = 10_000;

/** User ids by template and query. With it, creating an environment loads no table. */
const userIdCache = new LRUCache<string, string>({ max: 10_000 });

export function createInstanceIdentity(
  storage: EnvironmentStorage,
  ttlSeconds: number,
  clock: Clock,
): InstanceIdentity {
  const sequenceNumber = storage.state.allocateSequenceNumber();
  const now = Date.now();
  return {
    id: storage.idCodec.createEnvironmentId(storage.identity.objectNumber, sequenceNumber),
    sequenceNumber,
    createdAt: new Date(now).toISOString(),
    ...createExpiry(ttlSeconds, now),
    actors: [],
    eventLog: undefined,
    clockAtCreation: getFixedTime(clock) ?? null,
  };
}

export function createExpiry(ttlSeconds: number, now: number): Pick<InstanceIdentity, "ttlSeconds" | "expiresAt"> {
  return { ttlSeconds, expiresAt: new Date(now + ttlSeconds * 1000).toISOString() };
}

/** Creates an environment in an idle object. */
export function createInstance(storage: EnvironmentStorage, options: InstanceOptions): EnvironmentInstance {
  const counters = {
    clock: createClock(options.clock),
    writeCount: 0,
    writtenBytes: 0,
    revertedBytes: 0,
    undonePositions: [],
    undoneRequests: [],
    scriptState: options.scripts && createScriptState(options.scripts),
  };
  const instance: EnvironmentInstance = {
    ...createInstanceIdentity(storage, options.ttlSeconds, counters.clock),
    ...counters,
    userIds: [],
    test: options.test,
    seed: options.seed ?? crypto.randomUUID(),
    revision: 0,
    start: { ...counters, logPosition: 0, requestSequence: 0 },
    lastReferencedPosition: 0,
    inheritedChunkCount: 0,
    runCount: 0,
    checkpointCount: 0,
    faults: resetFaultCounters(options.faults),
    scripts: options.scripts,
    user: options.user,
    uploadedBytes: 0,
    hasFileReferences: false,
  };
  if (options.setup) applySetup(storage, instance, options.setup);
  instance.userIds = storage.services.map((_, index) =>
    resolveActingUser(storage, instance, index, options.users[index] ?? {}),
  );
  for (const script of options.scripts ?? []) checkUserExists(storage, script);
  for (const service of storage.services.filter(({ reconcileLinks }) => reconcileLinks)) {
    const context = createServiceContext(storage, instance, service);
    runTransaction(storage, instance, { actor: "platform", time: context.now }, () =>
      service.reconcileLinks?.(context),
    );
  }
  if (instance.writeCount > 0) instance.start = captureRestorePoint(storage, instance);
  storage.state.setInstance(instance);
  return instance;
}

export function captureRestorePoint(
  { changeLog, requestLog }: EnvironmentStorage,
  instance: EnvironmentInstance,
): RestorePoint {
  const { clock, writeCount, writtenBytes, revertedBytes, undonePositions, undoneRequests, scriptState } = instance;
  const counters = { clock, writeCount, writtenBytes, revertedBytes, undonePositions, undoneRequests, scriptState };
  return {
    logPosition: changeLog.position,
    requestSequence: requestLog.lastSequence,
    ...counters,
    deliveredSequences: instance.deliveredSequences,
  };
}

/** Deletes the environment, and restores the tables to the templates for the next one. */
export function deleteInstance(storage: EnvironmentStorage, instance: EnvironmentInstance, hasExpired: boolean): void {
  const { state, changeLog } = storage;
  state.removeInstance(instance, hasExpired);
  storage.questions.cancelAll();
  if (state.isReusable && changeLog.position > MAX_UNDO_POSITION) state.preventReuse();
  if (!state.isReusable) return;
  try {
    changeLog.truncate(0);
  } catch (error) {
    console.error(error);
    state.preventReuse();
  }
  storage.jobs.invalidateCache();
  storage.requestLog.replace([]);
  storage.events.clear(instance);
  if (instance.inheritedChunkCount > 0) storage.inheritedChanges.clear();
  if (instance.checkpointCount > 0) storage.checkpoints.clear();
  if (instance.hasFileReferences) storage.files.uploads.clear();
}

export function toEnvironmentInfo({ templates }: ObjectIdentity, instance: EnvironmentInstance): EnvironmentInfo {
  const services = templates.map((template, index) => ({
    service: template.service,
    url: getServicePath(instance.id, template.service),
    templateId: template.id,
    templateName: template.name,
    userId: instance.userIds[index] as string,
  }));
  const [firstTemplate] = templates as [LoadedTemplate];
  return {
    environmentId: instance.id,
    templateSchema: firstTemplate.schemaName,
    schemaName: `state_${instance.id}`,
    service: firstTemplate.service,
    environmentUrl: getServicePath(instance.id, firstTemplate.service),
    mcpUrl: getMcpPath(instance.id),
    askUserUrl: instance.user && getServicePath(instance.id, USER_SERVICE) + ASK_USER_PATH,
    services,
    parentId: instance.parentId,
    clock: instance.clockAtCreation,
    createdAt: instance.createdAt,
    expiresAt: instance.expiresAt,
  };
}

function resolveActingUser(
  storage: EnvironmentStorage,
  instance: EnvironmentInstance,
  templateIndex: number,
  query: UserQuery,
): string {
  const template = storage.identity.templates[templateIndex] as LoadedTemplate;
  const service = storage.services[templateIndex] as Service;
  const cacheKey = JSON.stringify([template.id, query.id, query.email]);
  // A test's `setup` rows may have added users that the template lacks.
  const cache = instance.writeCount === 0 ? userIdCache : undefined;
  const userId = cache?.get(cacheKey) ?? service.findUser(storage.store, query);
  if (userId !== undefined) {
    cache?.set(cacheKey, userId);
    return userId;
  }
  if (service.findUser(storage.store, {}) !== undefined) {
    throw new HttpError(400, `user not found: template "${template.name}" has no user "${query.id ?? query.email}"`);
  }
  const context = createServiceContext(storage, instance, service);
  const createUser = (): string => service.createFirstUser(context, query);
  return runTransaction(storage, instance, { actor: "platform", time: context.now }, createUser).result;
}
