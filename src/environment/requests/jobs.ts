import { LRUCache } from "lru-cache";
import type { RowChange } from "../../protocol/environments.ts";
import type { JobQueue } from "../../service-kit/jobs.ts";
import type { Service } from "../../service-kit/service.ts";
import { readClock } from "../lifecycle/clock.ts";
import type { EnvironmentInstance } from "../lifecycle/instance.ts";
import type { EnvironmentStorage } from "../storage.ts";
import { createServiceContext, runTransaction } from "./transactions.ts";

/** By template id: the time of the first job in its rows. With it, a new environment need not load the jobs' tables. */
const templateJobTimes = new LRUCache<string, number>({ max: 10_000 });

/** Runs the services' scheduled jobs. */
export class JobRunner {
  readonly #storage: EnvironmentStorage;
  /** The time of each service's next job. A service has no entry until its queue is read again. */
  readonly #nextJobTimes = new Map<Service, number>();

  constructor(storage: EnvironmentStorage) {
    this.#storage = storage;
  }

  /** @param changes The rows that have changed. Without it, any row may have. */
  invalidateCache(changes?: RowChange[]): void {
    for (const service of this.#nextJobTimes.keys()) {
      const isAffected = changes?.some((change) => service.jobQueue?.readsTable(`${change.service}_${change.table}`));
      if (isAffected ?? true) this.#nextJobTimes.delete(service);
    }
  }

  /** Runs the jobs whose time has come. Call it before reading the tables. */
  runDueJobs(instance: EnvironmentInstance): void {
    const storage = this.#storage;
    for (const service of storage.services) {
      const { jobQueue } = service;
      const time = readClock(instance.clock);
      if (!jobQueue || this.#getNextJobTime(service, jobQueue, time) > time) continue;
      // Jobs ignore the write quota, or an environment that has used it up could not be read or evaluated.
      runTransaction(storage, instance, { actor: "system", time, remainingBytes: Infinity }, () => {
        const { ids } = createServiceContext(storage, instance, service);
        jobQueue.runDue(() => ({ ...createServiceContext(storage, instance, service), now: time, ids }));
      });
      this.#nextJobTimes.delete(service);
    }
  }

  /** Returns the clock time of the next job of any service, or infinity. */
  getNextTime({ clock }: EnvironmentInstance): number {
    const times = this.#storage.services.map((service) =>
      service.jobQueue ? this.#getNextJobTime(service, service.jobQueue, readClock(clock)) : Infinity,
    );
    return Math.min(...times);
  }

  #getNextJobTime(service: Service, jobQueue: JobQueue, now: number): number {
    const { identity, changeLog, store } = this.#storage;
    return this.#nextJobTimes.getOrInsertComputed(service, () => {
      if (changeLog.position > 0) return jobQueue.getNextTime(store, now);
      const templateId = identity.templates.find((template) => template.service === service.name)?.id as string;
      const time = templateJobTimes.get(templateId) ?? jobQueue.getNextTime(store, now);
      templateJobTimes.set(templateId, time);
      return time;
    });
  }
}
