import { ERROR_HEADER, USER_SERVICE } from "../protocol/services.ts";
import {
  applyStepResponse,
  buildStepRequest,
  type FailStep,
  MAX_REDIRECTS,
  selectReplica,
  substituteVariables,
  type Variables,
} from "../protocol/step-requests.ts";
import { StepError } from "./errors.ts";
import {
  DEFAULT_TIMEOUT_MS,
  type HttpRequest,
  type HttpResponse,
  isSuccessStatus,
  parseJsonBody,
  sendRequest,
} from "./http.ts";
import type { Service, Step } from "./types.ts";

/** An environment as the client returns it, with absolute URLs. */
export interface Replicas {
  services: readonly { service: Service; url: string }[];
}

export interface StepReply {
  status: number;
  /** The parsed JSON, else the text. */
  body: unknown;
  durationMs: number;
}

interface PlayOptions {
  signal?: AbortSignal;
  /** Called with each step, its variables substituted, before its outcome is checked. */
  onResponse?(step: Step, response: HttpResponse): void;
}

/**
 * Sends a solution's requests to an environment's replicas, in order, and resolves to their replies.
 * Throws a `StepError` at the first step that goes otherwise than it says.
 *
 * @example
 * await playSteps(env, [
 *   { method: "POST", path: "/api/conversations.create", json: { name: "launch" }, save: { id: "channel.id" } },
 *   { method: "POST", path: "/api/chat.postMessage", json: { channel: "{{id}}", text: "We are live" } },
 * ]);
 */
export async function playSteps(
  environment: Replicas,
  steps: readonly Step[],
  { signal, onResponse }: PlayOptions = {},
): Promise<StepReply[]> {
  const saved: Variables = new Map();
  const responses: StepReply[] = [];
  for (const [index, written] of steps.entries()) {
    const step = substituteVariables(written, saved) as Step;
    const fail: FailStep = (problem) => {
      throw new StepError(index + 1, step, problem);
    };
    const request = await buildStepRequest(step, getReplicaUrl(environment, step, fail), fail);
    const started = performance.now();
    const response = await sendWithRedirects({ ...request, timeoutMs: DEFAULT_TIMEOUT_MS, signal });
    const durationMs = performance.now() - started;
    const { status, text } = response;
    const body = parseJsonBody(response) ?? text;
    const isSuccess = isSuccessStatus(response) && !response.headers[ERROR_HEADER];
    onResponse?.(step, response);
    applyStepResponse(step, { status, isSuccess, text, body }, saved, fail);
    responses.push({ status, body, durationMs });
  }
  return responses;
}

function getReplicaUrl({ services }: Replicas, step: Step, fail: FailStep): string {
  if (step.service === USER_SERVICE && services[0]) return new URL(USER_SERVICE, services[0].url).href;
  return selectReplica(services, ({ service }) => service, step, fail).url;
}

/** Box answers a download with a redirect. One that leaves the server is not followed. */
async function sendWithRedirects(request: HttpRequest, redirects = 0): Promise<HttpResponse> {
  const response = await sendRequest(request);
  const { location } = response.headers;
  if (request.method !== "GET" || !location || isSuccessStatus(response) || redirects === MAX_REDIRECTS)
    return response;
  const url = new URL(location, request.url);
  return url.origin === request.url.origin ? sendWithRedirects({ ...request, url }, redirects + 1) : response;
}
