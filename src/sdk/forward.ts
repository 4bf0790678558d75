// Request forwarding, shared by the executors' gateway and the runner's proxy.
import http, { type IncomingHttpHeaders, type IncomingMessage, type ServerResponse } from "node:http";
import https from "node:https";
import { pipeline } from "node:stream";
import { IDLE_TIMEOUT_MS, USER_AGENT } from "./http.ts";

export interface ForwardHandlers {
  /** Called if the connection fails before the response has started. */
  onUnreachable(error: NodeJS.ErrnoException): void;
  /** Default: `pipeResponse`. */
  onResponse?(upstream: IncomingMessage, response: ServerResponse): void;
}

const HOP_HEADERS = new Set([
  "connection",
  "expect",
  "host",
  "keep-alive",
  "proxy-connection",
  "te",
  "trailer",
  "upgrade",
]);

const POOL_OPTIONS = { keepAlive: true, timeout: IDLE_TIMEOUT_MS };
const plainAgent = new http.Agent(POOL_OPTIONS);
const secureAgent = new https.Agent(POOL_OPTIONS);

export function forwardRequest(
  request: IncomingMessage,
  response: ServerResponse,
  target: URL,
  { onUnreachable, onResponse = pipeResponse }: ForwardHandlers,
): void {
  const [client, agent] = target.protocol === "https:" ? [https, secureAgent] : [http, plainAgent];
  const headers = removeHopHeaders(request.headers);
  // Local workerd parses this header as JSON, and responds 500 if it is not.
  delete headers["mf-cf-blob"];
  if (target.pathname.includes("/api/env/")) headers["user-agent"] = USER_AGENT;
  const upstream = client.request(target, { agent, method: request.method, headers });
  upstream.on("response", (upstreamResponse) => onResponse(upstreamResponse, response));
  upstream.on("error", (error) => {
    // A server may respond before it has read the whole body. The client must still be able to send the rest.
    request.resume();
    if (!response.headersSent && !response.destroyed) onUnreachable(error);
  });
  response.on("close", () => response.writableFinished || upstream.destroy());
  request.pipe(upstream);
}

export function pipeResponse(upstream: IncomingMessage, response: ServerResponse): void {
  response.writeHead(upstream.statusCode ?? 502, removeHopHeaders(upstream.headers));
  pipeline(upstream, response, () => {});
}

export function removeHopHeaders(headers: IncomingHttpHeaders): IncomingHttpHeaders {
  return Object.fromEntries(Object.entries(headers).filter(([name]) => !HOP_HEADERS.has(name)));
}
