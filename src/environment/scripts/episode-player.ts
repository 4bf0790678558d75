import type { Catalogue } from "../../catalogue/catalogue.ts";
import type { EpisodeResult, PlayEpisodesRequest } from "../../protocol/episodes.ts";
import { HttpError } from "../../protocol/http-error.ts";
import { USER_SERVICE } from "../../protocol/services.ts";
import {
  applyStepResponse,
  buildStepRequest,
  describeStepFailure,
  type FailStep,
  selectReplica,
  substituteVariables,
  type Variables,
} from "../../protocol/step-requests.ts";
import { resetInstance, restoreInstance } from "../lifecycle/checkpoints.ts";
import { captureRestorePoint, type EnvironmentInstance, type RestorePoint } from "../lifecycle/instance.ts";
import { handleQuestion } from "../requester/ask-user.ts";
import { getCompiledSpec, previewSince } from "../runs/evaluation.ts";
import type { EnvironmentStorage } from "../storage.ts";
import { ScriptRunner } from "./runner.ts";
import { type SentStep, STEP_ORIGIN, sendStep, toSentStep } from "./send-step.ts";

/** A request of the previous episode. */
interface PlayedRequest {
  /** The step's JSON without `ok` and `save`, which do not affect the request. */
  key: string;
  response: SentStep;
  stateAfter: RestorePoint;
}

/** After this many requests and evaluations, other objects get the thread, and this one commits its writes. */
const OPERATIONS_PER_YIELD = 200;

type Step = PlayEpisodesRequest["sequences"][number][number];

class StepFailure extends Error {}

/**
 * Plays episodes from an environment's start, and grades each. The same requests give the same responses and rows, so
 * the requests with which an episode starts as the previous one did are not run again.
 */
export class EpisodePlayer {
  readonly #storage: EnvironmentStorage;
  readonly #catalogue: Catalogue;
  readonly #environmentId: string;
  readonly #scripts: ScriptRunner;
  readonly #played: PlayedRequest[] = [];
  /** How many of `#played` the current episode has sent. */
  #depth = 0;
  /** Whether the environment is in the state after those requests. */
  #isRestored = false;
  #operationCount = 0;

  constructor(storage: EnvironmentStorage, catalogue: Catalogue, environmentId: string) {
    this.#storage = storage;
    this.#catalogue = catalogue;
    this.#environmentId = environmentId;
    this.#scripts = new ScriptRunner(storage, catalogue);
  }

  /** Resets the environment before the first episode and after the last. */
  async playAll(request: PlayEpisodesRequest): Promise<EpisodeResult[]> {
    // An invalid spec is rejected before anything has changed.
    for (const { expectedOutput } of [request, ...request.episodes])
      if (expectedOutput) getCompiledSpec(expectedOutput, this.#storage);
    await this.#update((instance) => resetInstance(this.#storage, instance));
    const results: EpisodeResult[] = [];
    for (const episode of request.episodes) results.push(await this.#play(request, episode));
    this.#startEpisode();
    await this.#restore();
    return results;
  }

  /** A restore point is a position in the logs, so nothing else may refer to the entries that a restore deletes. */
  get #instance(): EnvironmentInstance {
    const instance = this.#storage.state.getLiveInstance(this.#environmentId);
    if (instance.runCount + instance.checkpointCount > 0 || instance.faults.length > 0 || instance.user === "relay")
      throw new HttpError(409, "episodes need an environment with no run, checkpoint, fault or relayed user");
    return instance;
  }

  #startEpisode(): void {
    this.#depth = 0;
    this.#isRestored = false;
  }

  async #play(request: PlayEpisodesRequest, episode: PlayEpisodesRequest["episodes"][number]): Promise<EpisodeResult> {
    const { answer, trace, expectedOutput = request.expectedOutput } = episode;
    const errors: string[] = [];
    const steps: EpisodeResult["steps"] = trace ? [] : undefined;
    this.#startEpisode();
    for (const sequenceIndex of episode.sequences) {
      const variables: Variables = new Map();
      try {
        for (const [index, template] of (request.sequences[sequenceIndex] as Step[]).entries()) {
          const step = variables.size > 0 ? (substituteVariables(template, variables) as Step) : template;
          const fail: FailStep = (problem) => {
            throw new StepFailure(describeStepFailure(index + 1, step, problem));
          };
          const response = await this.#sendOrReuse(step, fail);
          steps?.push({ step, changes: response.changes });
          applyStepResponse(step, response, variables, fail);
        }
      } catch (error) {
        if (!(error instanceof StepFailure)) throw error;
        errors.push(error.message);
      }
    }

    await this.#restore();
    if (this.#instance.scripts) await this.#scripts.runDueScripts();
    const { changeLog, database, jobs } = this.#storage;
    return database.retryAfterLoading(() => {
      const instance = this.#instance;
      jobs.runDueJobs(instance);
      const verdict = previewSince(this.#storage, instance, instance.start, { expectedOutput, answer });
      const { passed, reward } = verdict;
      const details =
        trace || reward > 0 ? { verdict, diff: changeLog.computeDiff(instance.start.logPosition) } : undefined;
      return { passed, reward, errors, details, steps };
    });
  }

  async #sendOrReuse(step: Step, fail: FailStep): Promise<SentStep> {
    const key = JSON.stringify({ ...step, ok: undefined, save: undefined });
    if (this.#played[this.#depth]?.key !== key) {
      await this.#restore();
      const response = await this.#send(step, fail);
      this.#played.push({ key, response, stateAfter: captureRestorePoint(this.#storage, this.#instance) });
    }
    return (this.#played[this.#depth++] as PlayedRequest).response;
  }

  async #send(step: Step, fail: FailStep): Promise<SentStep> {
    const [storage, environmentId] = [this.#storage, this.#environmentId];
    if (step.service === USER_SERVICE) {
      const { url, ...init } = await buildStepRequest(step, `${STEP_ORIGIN}/${USER_SERVICE}`, fail);
      const response = await handleQuestion(storage, environmentId, step.path, new Request(url, init));
      return toSentStep({ status: response.status, isSuccess: response.ok, text: await response.text(), changes: [] });
    }
    const service = selectReplica(storage.services, ({ name }) => name, step, fail);
    if (this.#instance.scripts) await this.#scripts.runDueScripts({ isAgentRequest: true });
    return sendStep(storage, this.#catalogue, { environmentId, service }, step, fail);
  }

  /** Undoes the requests of the previous episode that the current one has not sent. */
  async #restore(): Promise<void> {
    if (++this.#operationCount % OPERATIONS_PER_YIELD === 0) await this.#yield();
    if (this.#isRestored) return;
    this.#played.length = this.#depth;
    await this.#update((instance) => {
      const target = this.#played.at(-1)?.stateAfter ?? instance.start;
      this.#storage.requestLog.truncate(target.requestSequence);
      restoreInstance(this.#storage, instance, target);
    });
    this.#isRestored = true;
  }

  async #yield(): Promise<void> {
    const { revision } = this.#instance;
    await scheduler.wait(0);
    if (this.#instance.revision !== revision)
      throw new HttpError(409, "another request wrote to the environment while its episodes were played");
  }

  #update(callback: (instance: EnvironmentInstance) => void): Promise<void> {
    return this.#storage.database.retryAfterLoading(() => this.#storage.update(() => callback(this.#instance)));
  }
}
