import { inject, onTestFinished } from "vitest";

export const serverUrl = inject("serverUrl");

/** Calls the platform API, and returns the status and the parsed body. */
export async function callPlatform(method, path, body, { url = serverUrl, key } = {}) {
  const response = await fetch(`${url}/api/platform${path}`, {
    method,
    headers: key ? { "x-api-key": key } : {},
    body: body === undefined ? undefined : JSON.stringify(body),
  });
  return { status: response.status, body: await response.json() };
}

/** Like `callPlatform`, for a call that must succeed. Returns the body. */
export async function requestPlatform(method, path, body, options) {
  const reply = await callPlatform(method, path, body, options);
  if (reply.status >= 300) throw new Error(`${method} ${path}: ${reply.status} ${reply.body.detail}`);
  return reply.body;
}

/** A new environment with an open run, deleted when the test ends. `options` go to `initEnv`. */
export async function openEnvironment(templateService, templateName, options = {}) {
  const environment = await requestPlatform("POST", "/initEnv", { templateService, templateName, ...options });
  const id = environment.environmentId;
  onTestFinished(() => requestPlatform("DELETE", `/env/${id}`));
  const { runId } = await requestPlatform("POST", "/startRun", { envId: id });
  return {
    ...environment,
    id,
    runId,
    url: serverUrl + environment.environmentUrl,
    diff: async () => (await requestPlatform("POST", "/diffRun", { runId })).diff,
    evaluate: (expectedOutput) => requestPlatform("POST", "/evaluateRun", { runId, expectedOutput }),
    advanceClock: (seconds) => requestPlatform("POST", `/env/${id}/clock`, { seconds }),
  };
}
