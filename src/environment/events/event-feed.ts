import type { z } from "zod";
import type { LoggedEvent, listEventsQuery, startDeliveryRequest } from "../../protocol/events.ts";
import { HttpError } from "../../protocol/http-error.ts";
import { LIMITS } from "../../protocol/limits.ts";
import type { ResponseOf } from "../../protocol/routes.ts";
import { getServicePath } from "../../protocol/services.ts";
import type { EventSource, StoredEvent } from "../../service-kit/events.ts";
import { readClock } from "../lifecycle/clock.ts";
import type { EnvironmentInstance } from "../lifecycle/instance.ts";
import type { ScriptRunner } from "../scripts/runner.ts";
import type { EnvironmentStorage } from "../storage.ts";

/** Serves the event log to readers, which may wait for it to grow. */
export class EventFeed {
  readonly #storage: EnvironmentStorage;
  readonly #scripts: ScriptRunner;
  readonly #waiters = new Set<() => void>();

  constructor(storage: EnvironmentStorage, scripts: ScriptRunner) {
    this.#storage = storage;
    this.#scripts = scripts;
  }

  /** Makes each waiting reader read again. Call it after anything that may have written or moved the clock. */
  notifyWaiters(): void {
    for (const wake of this.#waiters) wake();
  }

  /**
   * Calls `read` until it returns a value or `timeoutMs` has passed. Scripts and jobs run only when something could
   * observe them, so a waiting reader runs them as they become due.
   *
   * @throws HttpError 410 when the environment is deleted or expires.
   */
  async waitUntil<Result>(
    environmentId: string,
    timeoutMs: number,
    read: (instance: EnvironmentInstance) => Result | undefined,
  ): Promise<Result | undefined> {
    const { state, database, jobs } = this.#storage;
    const deadline = Date.now() + timeoutMs;
    for (;;) {
      const { promise, resolve } = Promise.withResolvers<void>();
      let timer: ReturnType<typeof setTimeout> | undefined;
      this.#waiters.add(resolve);
      try {
        if (state.getLiveInstance(environmentId).scripts) await this.#scripts.runDueScripts();
        const [result, dueTime] = await database.retryAfterLoading(() => {
          const instance = state.getLiveInstance(environmentId);
          jobs.runDueJobs(instance);
          return [read(instance), this.#getNextDueTime(instance)] as const;
        });
        if (result !== undefined || Date.now() >= deadline) return result;
        timer = setTimeout(resolve, Math.max(Math.min(deadline, dueTime) - Date.now(), 1));
        await promise;
      } finally {
        this.#waiters.delete(resolve);
        clearTimeout(timer);
      }
    }
  }

  async listEvents(
    environmentId: string,
    { cursor = "0", limit, waitSeconds, ...filter }: z.output<typeof listEventsQuery>,
    origin: string,
  ): Promise<ResponseOf<"listEvents">> {
    if (!/^\d{1,15}$/.test(cursor)) throw new HttpError(400, "invalid cursor: expected an event's sequence number");
    const eventLog = this.#storage.events;
    const page = await this.waitUntil(environmentId, waitSeconds * 1000, (instance) => {
      const sequences = eventLog.listSequences(instance, { ...filter, after: Number(cursor) }, limit + 1);
      const events: LoggedEvent[] = [];
      let characterCount = 0;
      for (const sequence of sequences) {
        if (events.length === limit || characterCount > LIMITS.eventPageCharacters)
          return { events, nextCursor: String(events.at(-1)?.sequence) };
        const json = eventLog.readJson(instance, sequence, origin);
        characterCount += json.length;
        events.push(toLoggedEvent(JSON.parse(json)));
      }
      return events.length > 0 ? { events, nextCursor: null } : undefined;
    });
    return page ?? { events: [], nextCursor: null };
  }

  /** It never waits: an event would be lost if its caller had disconnected meanwhile. */
  startDelivery(
    instance: EnvironmentInstance,
    { service, secret, retry }: z.output<typeof startDeliveryRequest>,
    origin: string,
  ): ResponseOf<"startDelivery"> {
    const { events, services } = this.#storage;
    const event = retry
      ? events.getDelivered(instance, retry.sequence, origin)
      : events.takePending(instance, service, origin);
    if (!event) return { delivery: null };
    const source = services.find(({ name }) => name === event.service)?.events as EventSource;
    const { headers, body } = source.signRequest(event, { secret: secret ?? event.secret, retry });
    return {
      delivery: {
        event: toLoggedEvent(event),
        headers: { ...event.headers, ...headers },
        body,
        retryPolicy: source.getRetryPolicy(event),
        replyUrl: event.replyPath && origin + getServicePath(instance.id, event.service) + event.replyPath,
      },
    };
  }

  /** Returns the real time of the next job or script, or of the expiry. Only requests move a fixed clock. */
  #getNextDueTime(instance: EnvironmentInstance): number {
    const { clock, scriptState, expiresAt } = instance;
    const scriptTimes = scriptState?.pending.map(({ dueTime = Infinity }) => dueTime) ?? [];
    const clockTime = Math.min(this.#storage.jobs.getNextTime(instance), ...scriptTimes);
    if (clockTime <= readClock(clock)) return Date.now();
    return Math.min(Date.parse(expiresAt), clock.offset === null ? Infinity : clockTime - clock.offset);
  }
}

function toLoggedEvent({ secret: _secret, replyPath: _replyPath, ...event }: StoredEvent): LoggedEvent {
  return event;
}
