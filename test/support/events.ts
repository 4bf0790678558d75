import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { onTestFinished, vi } from "vitest";
import { AgentDiff } from "../../src/sdk/client.ts";
import { serverUrl } from "./server.ts";

export const client = new AgentDiff({ baseUrl: serverUrl });

/** Opens an environment that is deleted when the test ends. */
export async function openEnv(templateService, templateName, options = {}) {
  const env = await client.openEnv({ templateService, templateName, ...options });
  onTestFinished(() => env.close());
  return env;
}

/** The step that calls a Slack method. */
export const createSlackStep = (method, json = {}, save = undefined) => ({
  method: "POST",
  path: `/api/${method}`,
  json,
  save,
});

/** Repeats `callback` until it does not throw. */
export const waitUntil = (callback) => vi.waitFor(callback, { timeout: 60_000, interval: 20 });

/** Starts a server that records each request. `respond(request, index)` may return `{ status, headers }`. */
export async function startReceiver(respond = () => undefined) {
  const requests = [];
  const server = createServer(async (incoming, response) => {
    const request = { headers: incoming.headers, body: await text(incoming) };
    const { status = 200, headers } = (await respond(request, requests.push(request) - 1)) ?? {};
    response.writeHead(status, headers).end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  return { url: `http://127.0.0.1:${server.address().port}/`, requests };
}

/** Forwards the pending events to a new receiver, and returns the requests that it got. */
export async function deliverPendingEvents(env, options = {}) {
  const { events } = await env.listEvents({ pending: "true", limit: 1000 });
  const { url, requests } = await startReceiver();
  await using _listener = await env.listen({ forwardTo: url, ...options });
  await vi.waitUntil(() => requests.length >= events.length, { timeout: 60_000, interval: 20 });
  return requests;
}
