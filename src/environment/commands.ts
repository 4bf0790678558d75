import type { z } from "zod";
import { CONFIGURED } from "../catalogue/bindings.ts";
import type { Catalogue } from "../catalogue/catalogue.ts";
import { parseUuid } from "../catalogue/id-codec.ts";
import { createUngradedResult } from "../catalogue/results.ts";
import type { TemplateRecord } from "../catalogue/templates.ts";
import type { advanceClockRequest, listRequestsQuery, tableQuery } from "../protocol/environments.ts";
import type { EpisodeResult, PlayEpisodesRequest } from "../protocol/episodes.ts";
import type { listEventsQuery, startDeliveryRequest } from "../protocol/events.ts";
import type { FaultRule } from "../protocol/faults.ts";
import { HttpError } from "../protocol/http-error.ts";
import type { RequestOf, ResponseOf } from "../protocol/routes.ts";
import type { RunLabels, TestLabel } from "../protocol/runs.ts";
import { getServicePath } from "../protocol/services.ts";
import type { RowReference, ViewQuery } from "../protocol/views.ts";
import { getEnvironmentDetail, listRequests, listTables, readTable } from "./browse.ts";
import { createWriteQuotaError } from "./change-log/write-quota.ts";
import type { EventFeed } from "./events/event-feed.ts";
import { getOrCreateActor } from "./lifecycle/actors.ts";
import { createCheckpoint, resetInstance } from "./lifecycle/checkpoints.ts";
import { advanceClock, readClock } from "./lifecycle/clock.ts";
import { exportForkSource, type ForkSource } from "./lifecycle/forks.ts";
import { createExpiry, deleteInstance, type EnvironmentInstance } from "./lifecycle/instance.ts";
import { getPoolKey } from "./lifecycle/object-state.ts";
import type { Outbox } from "./lifecycle/outbox.ts";
import { type SavedTemplateFields, saveAsTemplate } from "./lifecycle/save-template.ts";
import { createJsonTextResponse, FREED_POOL_HEADER } from "./messages.ts";
import { checkFaults, resetFaultCounters } from "./requests/faults.ts";
import { draftRunSpec, type EvaluationInput, evaluateRun, previewSince } from "./runs/evaluation.ts";
import { getRunSummary, type Run } from "./runs/run-records.ts";
import { abandonRun, computeSnapshotDiff, getSnapshotName, resolveSnapshotPosition, startRun } from "./runs/runs.ts";
import { EpisodePlayer } from "./scripts/episode-player.ts";
import type { EnvironmentStorage } from "./storage.ts";
import { readFileChunk } from "./views/files.ts";
import { findNames } from "./views/names.ts";
import { loadView, renderView } from "./views/render.ts";

/**
 * The platform API's operations on a Durable Object, called after the owner has been checked. Each takes the id of an
 * environment or a run, and returns the route's response. It is called again if it throws `TableNotLoadedError`.
 */
export class Commands {
  readonly #storage: EnvironmentStorage;
  readonly #catalogue: Catalogue;
  readonly #outbox: Outbox;
  readonly #eventFeed: EventFeed;

  constructor(storage: EnvironmentStorage, catalogue: Catalogue, outbox: Outbox, eventFeed: EventFeed) {
    this.#storage = storage;
    this.#catalogue = catalogue;
    this.#outbox = outbox;
    this.#eventFeed = eventFeed;
  }

  getEnv(id: string): ResponseOf<"getEnv"> {
    return getEnvironmentDetail(this.#storage, this.#getLiveInstance(id));
  }

  async deleteEnv(id: string): Promise<Response> {
    const { state, identity } = this.#storage;
    const deleteIfHosted = (): boolean => {
      if (state.instance?.id !== id) return false;
      deleteInstance(this.#storage, state.instance, Date.parse(state.instance.expiresAt) <= Date.now());
      return state.isReusable;
    };
    const isFreed = state.instance?.id === id && (await this.#outbox.publish(deleteIfHosted));
    const headers = isFreed ? { [FREED_POOL_HEADER]: getPoolKey(identity.templates) } : undefined;
    return new Response(null, { status: 204, headers });
  }

  createCheckpoint(id: string, name: string | null): ResponseOf<"createCheckpoint"> {
    return this.#storage.update(() => createCheckpoint(this.#storage, this.#getLiveInstance(id), name));
  }

  resetEnv(id: string, { checkpointId }: { checkpointId?: string }): ResponseOf<"resetEnv"> {
    this.#storage.update(() => resetInstance(this.#storage, this.#getLiveInstance(id), checkpointId));
    return { environmentId: id, status: "reset", now: this.#getCurrentTime(id) };
  }

  async playEpisodes(id: string, request: PlayEpisodesRequest): Promise<{ episodes: EpisodeResult[] }> {
    return { episodes: await new EpisodePlayer(this.#storage, this.#catalogue, id).playAll(request) };
  }

  exportForkSource(id: string): Promise<ForkSource> {
    this.#getLiveInstance(id);
    return exportForkSource(this.#storage, id);
  }

  advanceClock(id: string, request: z.output<typeof advanceClockRequest>): ResponseOf<"advanceClock"> {
    this.#storage.update(() => {
      const instance = this.#getLiveInstance(id);
      // Scheduled jobs ignore the write quota, so it is checked here.
      if (instance.writtenBytes > CONFIGURED.maxDataBytes) throw createWriteQuotaError();
      instance.clock = advanceClock(instance.clock, request);
    });
    return { now: this.#getCurrentTime(id) };
  }

  actAs(id: string, user: { service: string; userId: string }): ResponseOf<"actAs"> {
    const storage = this.#storage;
    const actor = storage.update(() => getOrCreateActor(storage, storage.state.getLiveInstance(id), user));
    return { ...user, url: getServicePath(actor.id, actor.service) };
  }

  async getNextQuestion(id: string): Promise<ResponseOf<"getNextQuestion">> {
    if (this.#getLiveInstance(id).user !== "relay") {
      throw new HttpError(409, 'questions are relayed only in an environment that was created with user: "relay"');
    }
    return { question: await this.#storage.questions.getNextQuestion(id) };
  }

  replyToQuestion(id: string, { number, reply }: RequestOf<"replyToQuestion">): ResponseOf<"replyToQuestion"> {
    this.#storage.questions.reply(this.#getLiveInstance(id).id, number, reply);
    return { number };
  }

  /** The flush that `publish` schedules sets the alarm for the new expiry. */
  setTtl(id: string, ttlSeconds: number): Promise<ResponseOf<"setTtl">> {
    return this.#outbox.publish(() => {
      const { expiresAt } = Object.assign(
        this.#storage.state.getLiveInstance(id),
        createExpiry(ttlSeconds, Date.now()),
      );
      return { environmentId: id, expiresAt };
    });
  }

  setFaults(id: string, faults: FaultRule[]): ResponseOf<"setFaults"> {
    checkFaults(faults, this.#storage.services);
    this.#storage.update(() => {
      this.#storage.state.getLiveInstance(id).faults = resetFaultCounters(faults);
    });
    return { faults };
  }

  listRequests(id: string, { runId, ...page }: z.output<typeof listRequestsQuery>): ResponseOf<"listRequests"> {
    this.#getLiveInstance(id);
    const run = runId ? this.#storage.runs.get(parseUuid(runId, "run")) : undefined;
    if (runId && run?.summary.environmentId !== id) throw new HttpError(404, "run not found in this environment");
    return listRequests(this.#storage, page, run?.requestSequence ?? 0);
  }

  listEvents(id: string, query: z.output<typeof listEventsQuery>, origin: string): Promise<ResponseOf<"listEvents">> {
    return this.#eventFeed.listEvents(id, query, origin);
  }

  startDelivery(
    id: string,
    request: z.output<typeof startDeliveryRequest>,
    origin: string,
  ): ResponseOf<"startDelivery"> {
    return this.#eventFeed.startDelivery(this.#getLiveInstance(id), request, origin);
  }

  listTables(id: string): ResponseOf<"listTables"> {
    this.#getLiveInstance(id);
    return listTables(this.#storage);
  }

  getTable(id: string, { name, ...query }: z.output<typeof tableQuery> & { name: string }): ResponseOf<"getTable"> {
    this.#getLiveInstance(id);
    return readTable(this.#storage, name, query);
  }

  async getView(id: string, serviceName: string, query: ViewQuery): Promise<ResponseOf<"getView">> {
    const loaded = await loadView(this.#storage, serviceName);
    return renderView(this.#storage, this.#getLiveInstance(id), loaded, query);
  }

  readFile(id: string, query: { sha256: string; offset: number }): Promise<ResponseOf<"readFile">> {
    this.#getLiveInstance(id);
    return readFileChunk(this.#storage, this.#catalogue.files, query);
  }

  findNames(id: string, references: RowReference[]): ResponseOf<"findNames"> {
    this.#getLiveInstance(id);
    return findNames(this.#storage, references);
  }

  saveTemplate(id: string, fields: SavedTemplateFields): Promise<TemplateRecord> {
    return this.#outbox.runSerialized(() =>
      saveAsTemplate(this.#storage, this.#catalogue, this.#getLiveInstance(id), fields),
    );
  }

  startRun(id: string, test: TestLabel | null, labels: RunLabels): Promise<ResponseOf<"startRun">> {
    return this.#outbox.publish(() => startRun(this.#storage, this.#getLiveInstance(id), test, labels));
  }

  diffEnv(id: string, snapshot: string): ResponseOf<"diffRun"> {
    return computeSnapshotDiff(
      this.#storage,
      snapshot,
      resolveSnapshotPosition(this.#storage, this.#getLiveInstance(id), snapshot),
    );
  }

  diffRun(runId: string): ResponseOf<"diffRun"> {
    const run = this.#getLiveRun(runId);
    return computeSnapshotDiff(this.#storage, getSnapshotName(run), run.logPosition);
  }

  async evaluateRun(
    runId: string,
    { expectedOutput, ...input }: Partial<EvaluationInput>,
  ): Promise<ResponseOf<"evaluateRun">> {
    const { testId } = this.#getLiveRun(runId).summary;
    const test = testId
      ? (await this.#catalogue.suites.findTest(this.#storage.identity.owner, testId))?.test
      : undefined;
    const spec = expectedOutput ?? test?.expected_output;
    if (!spec) {
      const problem = testId ? "this run's test has been deleted" : "this run has no test";
      throw new HttpError(400, `${problem}: pass expectedOutput, or give testId to startRun or initEnv`);
    }
    // During a wait the environment may have been deleted, or the run may have been evaluated.
    return this.#outbox.publish(() =>
      evaluateRun(this.#storage, ...this.#getInstanceAndRun(runId), { ...input, expectedOutput: spec }, test),
    );
  }

  previewRun(runId: string, input: EvaluationInput): ResponseOf<"previewRun"> {
    return previewSince(this.#storage, ...this.#getInstanceAndRun(runId), input);
  }

  previewEnv(id: string, input: EvaluationInput): ResponseOf<"checkSpec"> {
    const instance = this.#getLiveInstance(id);
    return previewSince(this.#storage, instance, instance.start, input);
  }

  draftSpec(runId: string): ResponseOf<"draftSpec"> {
    return { expectedOutput: draftRunSpec(this.#storage, ...this.#getInstanceAndRun(runId)) };
  }

  abandonRun(runId: string): Promise<ResponseOf<"abandonRun">> {
    return this.#outbox.publish(() => abandonRun(this.#storage, this.#getLiveRun(runId)));
  }

  /** The run's result, unless only the catalogue has it. */
  getResult(runId: string): Response | ResponseOf<"getResultsForRun"> {
    const { runs, state } = this.#storage;
    const run = runs.get(runId);
    const result = run && runs.readResult(run);
    if (result) return createJsonTextResponse(result);
    if (run?.summary.status !== "running") throw new HttpError(410, "the catalogue has this result");
    return createUngradedResult(getRunSummary(run, state.instance?.id ?? null));
  }

  /** Returns whether this object had the run. No flush is in progress, so none can restore it in the catalogue. */
  deleteRun(runId: string): Promise<boolean> {
    return this.#outbox.runSerialized(async () => {
      const run = this.#storage.runs.get(runId);
      if (run) this.#storage.update(() => this.#storage.runs.delete(run));
      return run !== undefined;
    });
  }

  /** Returns the environment after running its due jobs. */
  #getLiveInstance(id: string): EnvironmentInstance {
    const instance = this.#storage.state.getLiveInstance(id);
    this.#storage.jobs.runDueJobs(instance);
    return instance;
  }

  #getCurrentTime(id: string): string {
    return new Date(readClock(this.#getLiveInstance(id).clock)).toISOString();
  }

  #getLiveRun(runId: string): Run {
    return this.#getInstanceAndRun(runId)[1];
  }

  #getInstanceAndRun(runId: string): [EnvironmentInstance, Run] {
    const run = this.#storage.runs.get(runId);
    if (!run) throw createRunGoneError();
    return [this.#getLiveInstance(run.summary.environmentId), run];
  }
}

export function createRunGoneError(): HttpError {
  return new HttpError(410, "this run's environment has been deleted or has expired; only its stored result is left");
}
