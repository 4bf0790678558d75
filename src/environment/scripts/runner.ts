import type { Catalogue } from "../../catalogue/catalogue.ts";
import type { ActorScript } from "../../protocol/actor-scripts.ts";
import { applyStepResponse, bindStep, type FailStep, type Variables } from "../../protocol/step-requests.ts";
import type { Service } from "../../service-kit/service.ts";
import { readClock } from "../lifecycle/clock.ts";
import type { EnvironmentStorage } from "../storage.ts";
import { sendStep } from "./send-step.ts";
import { countAgentRequest, findDueScript } from "./state.ts";

/** Runs actors' scripts. As with jobs, the due ones run just before anything could observe their effects. */
export class ScriptRunner {
  readonly #storage: EnvironmentStorage;
  readonly #catalogue: Catalogue;
  /** Serializes callers, so that none observes a script that is half run. */
  #lastRun: Promise<void> = Promise.resolve();

  constructor(storage: EnvironmentStorage, catalogue: Catalogue) {
    this.#storage = storage;
    this.#catalogue = catalogue;
  }

  /** @param isAgentRequest Whether the caller's request counts towards the delays that are left. */
  runDueScripts({ isAgentRequest = false } = {}): Promise<void> {
    this.#lastRun = this.#lastRun.then(() => this.#drainQueue(isAgentRequest)).catch(console.error);
    return this.#lastRun;
  }

  /** Ends because each script is triggered at most `repeat` times, also by other scripts. */
  async #drainQueue(isAgentRequest: boolean): Promise<void> {
    const { state } = this.#storage;
    while (state.instance?.scriptState) {
      const { instance } = state;
      const { scriptState } = state.instance;
      const due = findDueScript(scriptState, readClock(instance.clock));
      if (due) instance.scriptState = { ...scriptState, pending: scriptState.pending.filter((item) => item !== due) };
      else if (isAgentRequest) instance.scriptState = countAgentRequest(scriptState);
      if (instance.scriptState !== scriptState) state.save();
      if (!due) return;
      const script = instance.scripts?.[due.scriptIndex] as ActorScript;
      // A failed step ends its script, not the caller's request. The request log has the step's response.
      await this.#runScript(instance.id, script, new Map(Object.entries(due.variables))).catch(() => undefined);
    }
  }

  async #runScript(environmentId: string, { steps, ...user }: ActorScript, variables: Variables): Promise<void> {
    const service = this.#storage.services.find(({ name }) => name === user.service) as Service;
    const actor = { id: environmentId, service: user.service, userId: user.userId };
    const fail: FailStep = (problem) => {
      throw new Error(problem);
    };
    for (const template of steps) {
      const step = bindStep(template, variables);
      const response = await sendStep(this.#storage, this.#catalogue, { environmentId, actor, service }, step, fail);
      applyStepResponse(step, response, variables, fail);
    }
  }
}
