import type { Catalogue } from "../../catalogue/catalogue.ts";
import type { Statement } from "../../catalogue/database.ts";
import { encodePosition } from "../../catalogue/pages.ts";
import type { RunUpdate } from "../../catalogue/results.ts";
import { getRunSummary, type Run } from "../runs/run-records.ts";
import type { EnvironmentStorage } from "../storage.ts";
import { toEnvironmentInfo } from "./instance.ts";

/** The delay before pending updates are flushed. List endpoints do not wait for it: they flush pending objects. */
export const FLUSH_DELAY_MS = 2000;

const MAX_BATCH_BYTES = 8 * 1024 * 1024;

/**
 * Writes environments, runs and results to the catalogue, in batches. They are durable in the object's own storage
 * from the start, so a request waits for D1 only to set `objects.pending`, once for each period of activity.
 */
export class Outbox {
  /** True only while `objects.pending` is set in D1 and a flush is scheduled. It changes only in serialized callbacks. */
  #isPending = false;
  #lastPublishTime = 0;
  #queue: Promise<unknown> = Promise.resolve();
  readonly #storage: EnvironmentStorage;
  readonly #catalogue: Catalogue;
  readonly #setAlarm: (time: number) => Promise<void>;

  constructor(storage: EnvironmentStorage, catalogue: Catalogue, setAlarm: (time: number) => Promise<void>) {
    this.#storage = storage;
    this.#catalogue = catalogue;
    this.#setAlarm = setAlarm;
  }

  get isPending(): boolean {
    return this.#isPending;
  }

  /** Runs `callback` as `EnvironmentStorage.update` does, for a change that list endpoints must show. */
  async publish<Result>(callback: () => Result): Promise<Result> {
    // A flush may start during the wait, and then clears the flag again.
    while (!this.#isPending) await this.runSerialized(() => this.#markPending());
    this.#lastPublishTime = Date.now();
    return this.#storage.update(callback);
  }

  /** Schedules the first flush of a new object, whose allocation has set `objects.pending`. Call it before any flush. */
  scheduleFirstFlush(): Promise<void> {
    return this.runSerialized(() => this.#scheduleFlush());
  }

  /** Flushes pending updates, and clears `objects.pending`. */
  flush(): Promise<void> {
    return this.runSerialized(() => this.#flush(false));
  }

  /** Like `flush`, but leaves `objects.pending` set after a recent change, since another is then likely. */
  flushPeriodically(): Promise<void> {
    // A list's flush may have cleared the flag since that change.
    return this.runSerialized(() =>
      this.#flush(this.#isPending && Date.now() - this.#lastPublishTime < FLUSH_DELAY_MS / 2),
    );
  }

  /** Runs `callback` while no flush is in progress, so that D1 gets writes in order and no file is released. */
  runSerialized<Result>(callback: () => Promise<Result>): Promise<Result> {
    const result = this.#queue.then(callback);
    this.#queue = result.catch(() => undefined);
    return result;
  }

  async #markPending(): Promise<void> {
    if (this.#isPending) return;
    await this.#catalogue.objects.markPending(this.#storage.identity.objectNumber);
    await this.#scheduleFlush();
  }

  async #scheduleFlush(): Promise<void> {
    await this.#setAlarm(Date.now() + FLUSH_DELAY_MS);
    this.#isPending = true;
  }

  async #flush(staysPending: boolean): Promise<void> {
    // From here `publish` waits for this flush, so nothing that it guards can change.
    this.#isPending = false;
    const [storage, catalogue] = [this.#storage, this.#catalogue];
    const { objectNumber, sequenceNumber, instance, flushedSequenceNumber, filesToRelease, lastExpiredId } =
      storage.state.record;
    const liveId = instance?.id ?? null;
    const runs = storage.runs.listUnflushed(flushedSequenceNumber, liveId);
    const environment = instance && toEnvironmentInfo(storage.identity, instance);
    const position = instance && encodePosition(instance.createdAt, objectNumber, instance.sequenceNumber);

    for (const id of filesToRelease) await catalogue.files.release(`environment:${id}`);
    const statements = await this.#buildRunStatements(runs, liveId);
    if (lastExpiredId) statements.push(...catalogue.objects.buildExpiryStatements(lastExpiredId));
    if (!staysPending) statements.push(catalogue.objects.buildFlushStatement(objectNumber, environment, position));
    await catalogue.garbage.commitAndCollect(statements);

    if (runs.length > 0 || filesToRelease.length > 0 || lastExpiredId) {
      storage.update(() => {
        storage.runs.deleteFlushed(liveId);
        storage.state.markFlushed(sequenceNumber);
      });
    }
    this.#isPending = staysPending;
  }

  async #buildRunStatements(runs: Run[], liveId: string | null): Promise<Statement[]> {
    const statements: Statement[] = [];
    let batch: RunUpdate[] = [];
    let byteCount = 0;
    for (const run of runs) {
      const result = this.#storage.runs.readResult(run);
      batch.push({ summary: getRunSummary(run, liveId), position: run.position, result });
      byteCount += result?.length ?? 0;
      if (byteCount < MAX_BATCH_BYTES && run !== runs.at(-1)) continue;
      statements.push(...(await this.#catalogue.results.prepareUpserts(this.#storage.identity.owner, batch)));
      [batch, byteCount] = [[], 0];
    }
    return statements;
  }
}
