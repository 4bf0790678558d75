// On node:http, because `fetch` costs several times what a local server takes to answer.
import http, { type IncomingHttpHeaders } from "node:http";
import https from "node:https";
import { ConnectionError, TimeoutError } from "./errors.ts";

export interface HttpRequest {
  method: string;
  url: URL;
  headers: Record<string, string>;
  body?: string | Uint8Array;
  timeoutMs: number;
  signal?: AbortSignal;
  /** The server holds the request open. It gets its own connection, so that it cannot exhaust the pool. */
  isLongPoll?: boolean;
}

export interface HttpResponse {
  status: number;
  headers: IncomingHttpHeaders;
  text: string;
}

/** Cloudflare's Browser Integrity Check is reported to block `Python-urllib`, and requests with no user agent. */
export const USER_AGENT = "agent-diff";

export const DEFAULT_TIMEOUT_MS = 120_000;

/** workerd closes a connection after five idle seconds, even if a request has come that it was too busy to read. */
export const IDLE_TIMEOUT_MS = 2000;

/** Each connection is an open file on both sides. Further requests to a server wait here for one. */
const POOL = { keepAlive: true, timeout: IDLE_TIMEOUT_MS, maxSockets: 256 };

const plainAgent = new http.Agent(POOL);
const secureAgent = new https.Agent(POOL);
let lastSentAt = 0;

/** Sends one request on a kept-alive connection, and reads the whole response. */
export function sendRequest({
  method,
  url,
  headers,
  body,
  timeoutMs,
  signal,
  isLongPoll,
}: HttpRequest): Promise<HttpResponse> {
  dropIdleConnections();
  const [transport, agent] = url.protocol === "https:" ? [https, secureAgent] : [http, plainAgent];
  // Node gives the body of a DELETE no length by itself.
  const contentLength = body === undefined ? {} : { "content-length": Buffer.byteLength(body) };

  return new Promise((resolve, reject) => {
    let timer: NodeJS.Timeout | undefined;
    const request = transport.request(
      url,
      {
        method,
        headers: { "user-agent": USER_AGENT, ...headers, ...contentLength },
        agent: !isLongPoll && agent,
        signal,
      },
      (response) => {
        const chunks: Buffer[] = [];
        response.on("data", (chunk) => chunks.push(chunk));
        response.on("error", fail);
        response.on("end", () => {
          clearTimeout(timer);
          resolve({
            status: response.statusCode ?? 0,
            headers: response.headers,
            text: Buffer.concat(chunks).toString(),
          });
        });
      },
    );
    request.once("socket", () => {
      timer = setTimeout(() => {
        reject(new TimeoutError(`${method} ${url.pathname}`, timeoutMs));
        request.destroy();
      }, timeoutMs);
    });
    function fail(error: Error): void {
      clearTimeout(timer);
      reject(signal?.aborted ? signal.reason : new ConnectionError(url.origin, error));
    }
    request.on("error", fail).end(body);
  });
}

/** The agents' own timers cannot do this after the caller has blocked the event loop, as `execSync` does. */
function dropIdleConnections(): void {
  const now = performance.now();
  if (now - lastSentAt > IDLE_TIMEOUT_MS) {
    const idle = [plainAgent, secureAgent].flatMap((agent) => Object.values(agent.freeSockets).flat());
    for (const socket of idle) socket?.destroy();
  }
  lastSentAt = now;
}

export function isSuccessStatus({ status }: HttpResponse): boolean {
  return status >= 200 && status < 300;
}

/** A response's JSON, or undefined where it is something else. */
export function parseJsonBody({ text }: HttpResponse): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
