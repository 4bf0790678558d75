import type { Catalogue } from "../../catalogue/catalogue.ts";
import type { RowChange } from "../../protocol/environments.ts";
import { getServicePath } from "../../protocol/services.ts";
import { buildStepRequest, type FailStep, MAX_REDIRECTS, type StepResponse } from "../../protocol/step-requests.ts";
import type { Step } from "../../protocol/steps.ts";
import { type ReplicaAddress, ReplicaCall } from "../requests/replica-call.ts";
import type { EnvironmentStorage } from "../storage.ts";

/** A step's requests never leave the object. */
export const STEP_ORIGIN = "https://replica.invalid";

export interface SentStep extends StepResponse {
  changes: RowChange[];
}

/** Sends a step to a replica of this object, and follows its redirects within that replica. */
export async function sendStep(
  storage: EnvironmentStorage,
  catalogue: Catalogue,
  target: Omit<ReplicaAddress, "url" | "path">,
  step: Step,
  fail: FailStep,
): Promise<SentStep> {
  const basePath = getServicePath(target.environmentId, target.service.name);
  let { url, ...init } = await buildStepRequest(step, STEP_ORIGIN + basePath, fail);
  for (let redirectCount = 0; ; redirectCount++) {
    const address = { ...target, url, path: url.pathname.slice(basePath.length) };
    const { location, ...response } = await new ReplicaCall(storage, catalogue, address, init).handleAsText();
    const isRedirect = init.method === "GET" && !response.isSuccess && location?.startsWith(STEP_ORIGIN + basePath);
    if (!location || !isRedirect || redirectCount === MAX_REDIRECTS) return toSentStep(response);
    url = new URL(location);
  }
}

/** The body is parsed only if a step saves a value from it. */
export function toSentStep(response: Omit<SentStep, "body">): SentStep {
  let body: unknown;
  return {
    ...response,
    get body(): unknown {
      try {
        body ??= JSON.parse(response.text);
      } catch {
        body = response.text;
      }
      return body;
    },
  };
}
