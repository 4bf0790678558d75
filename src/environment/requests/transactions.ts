import { CONFIGURED } from "../../catalogue/bindings.ts";
import type { RowChange } from "../../protocol/environments.ts";
import { getServicePath } from "../../protocol/services.ts";
import { WorkBudget } from "../../service-kit/budget.ts";
import type { Service, ServiceContext } from "../../service-kit/service.ts";
import type { Actor } from "../change-log/change-log.ts";
import { WriteQuotaGuard } from "../change-log/write-quota.ts";
import { readClock, tickClock } from "../lifecycle/clock.ts";
import type { EnvironmentInstance } from "../lifecycle/instance.ts";
import type { LoadedTemplate } from "../lifecycle/object-state.ts";
import type { EnvironmentStorage } from "../storage.ts";
import { SeededIds } from "./ids.ts";

export interface TransactionOptions {
  actor: Actor;
  /** The environment's time during the transaction. */
  time: number;
  /** Defaults to what is left of the environment's write quota. */
  remainingBytes?: number;
}

export function createServiceContext(
  storage: EnvironmentStorage,
  instance: EnvironmentInstance,
  service: Service,
  origin = "",
): ServiceContext {
  const index = storage.serviceNames.indexOf(service.name);
  // The digest is part of the key, or a template saved from a seeded environment would generate its own ids again.
  const { digest } = storage.identity.templates[index] as LoadedTemplate;
  const budget = new WorkBudget();
  let nestedTransactionCount = 0;
  const context: ServiceContext = {
    store: storage.store.withBudget(budget),
    userId: instance.userIds[index] as string,
    now: readClock(instance.clock),
    budget,
    ids: new SeededIds(`${instance.seed}/${digest}/${instance.writeCount}`),
    baseUrl: origin + getServicePath(instance.id, service.name),
    getFile: (sha256) => storage.files.get(sha256),
    templateDigest: digest,
    listChangedValues: (table, column) => storage.changeLog.listChangedValues(table, column),
    getLink(name) {
      const linkedService = storage.services.find((candidate) => candidate.name === name);
      // The call shares the caller's work budget, time and id sequence.
      const { store, now, ids } = context;
      return linkedService?.createLink?.({
        ...createServiceContext(storage, instance, linkedService, origin),
        ...{ store, budget, now, ids },
      });
    },
    runInTransaction: (callback) => {
      if (nestedTransactionCount++ > 0) storage.changeLog.endStep();
      return storage.database.runInTransaction(callback);
    },
  };
  return context;
}

/**
 * Runs a service's code as one transaction of the change log. If `callback` throws, nothing is written.
 *
 * @returns The result of `callback`, with `changes` undefined if it wrote nothing.
 */
export function runTransaction<Result>(
  storage: EnvironmentStorage,
  instance: EnvironmentInstance,
  { actor, time, remainingBytes = CONFIGURED.maxDataBytes - instance.writtenBytes }: TransactionOptions,
  callback: () => Result,
): { result: Result; changes?: RowChange[] } {
  const { database, changeLog } = storage;
  const startPosition = changeLog.position;
  const { result, committed } = database.runInTransaction(() => {
    const guard = new WriteQuotaGuard(database, remainingBytes);
    storage.store.beforeWrite = () => guard.recordWrite();
    const result = callback();
    return {
      result,
      committed: guard.hasWrites ? changeLog.commit(startPosition, actor, remainingBytes, time) : undefined,
    };
  });
  if (committed) {
    instance.revision += 1;
    instance.writeCount += 1;
    instance.writtenBytes += committed.byteCount;
    instance.clock = tickClock(instance.clock, time);
    storage.jobs.invalidateCache(committed.changes);
    storage.state.save();
  }
  return { result, changes: committed?.changes };
}
