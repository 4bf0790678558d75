// The proxy's server. It runs in a worker thread, so an agent that blocks the main thread can still make requests.
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";
import { type MessagePort, workerData } from "node:worker_threads";
import { LIMITS } from "../../protocol/limits.ts";
import { forwardRequest, pipeResponse, removeHopHeaders } from "../../sdk/forward.ts";

export const THREAD_URL = new URL(import.meta.url);

export interface ThreadInput {
  /** The server's origin. */
  proxyTarget: string;
  /** Receives the proxy's origin, and then `ProxyEvent`s. */
  port: MessagePort;
}

/** A 5xx response or a connection failure; or, with a status below 400, a repeat of such a request that succeeded. */
export interface ProxyEvent {
  /** Equal for repeats of a request. */
  key: string;
  method: string;
  pathname: string;
  status: number;
}

/** workerd's response to an HTTP method that it does not know. The request caused it, so it is no platform error. */
const NOT_IMPLEMENTED = 501;

async function startProxy({ proxyTarget, port }: ThreadInput): Promise<void> {
  const server = createServer({ requestTimeout: 0, keepAliveTimeout: 0 });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const host = `127.0.0.1:${(server.address() as AddressInfo).port}`;
  const failedKeys = new Set<string>();

  /** Replicas return their own URLs, for downloads and uploads. Those must lead through the proxy too. */
  const rewriteUrls = (text: string): string => text.replaceAll(`${proxyTarget}/`, `http://${host}/`);

  async function relayResponse(upstream: IncomingMessage, response: ServerResponse): Promise<void> {
    const { headers } = upstream;
    if (headers.location) headers.location = rewriteUrls(headers.location);
    if (headers.link) headers.link = rewriteUrls(String(headers.link));
    const isApiResponse = headers["content-type"]?.includes("json") && !headers["content-disposition"];
    if (!isApiResponse || response.req.method === "HEAD") return pipeResponse(upstream, response);
    const body = Buffer.from(rewriteUrls((await buffer(upstream)).toString("latin1")), "latin1");
    delete headers["transfer-encoding"];
    response.writeHead(upstream.statusCode ?? 502, { ...removeHopHeaders(headers), "content-length": body.length });
    response.end(body);
  }

  server.on("request", (request, response) => {
    const { method = "GET", url = "", headers } = request;
    if (!url.startsWith("/")) return response.writeHead(403).end();
    const target = new URL(proxyTarget + url);
    // The server checks `Host` against DNS rebinding, and forwarding replaces that header.
    const isEnvironmentPath = /\/api\/(env|platform)\//.exec(target.pathname)?.[1] === "env";
    if (headers.host !== host && !isEnvironmentPath) return response.writeHead(403).end();
    let bodyBytes = 0;
    request.on("data", (chunk: Buffer) => {
      bodyBytes += chunk.length;
    });
    const key = `${method} ${url} ${headers["content-length"]}`;
    // Events are posted before the response is sent, so they are queued by the time the agent ends.
    const recordStatus = (status: number): void => {
      if (status >= 500 && status !== NOT_IMPLEMENTED) failedKeys.add(key);
      else if (status >= 400 || !failedKeys.delete(key)) return;
      port.postMessage({ key, method, pathname: target.pathname, status } satisfies ProxyEvent);
    };
    const onUnreachable = ({ code, message }: NodeJS.ErrnoException): void => {
      if (response.destroyed || response.headersSent) return;
      // The server closes the connection of a body that exceeds its limit, and the reset can discard its 413.
      const isTooLarge = bodyBytes > LIMITS.serviceBodyBytes && (code === "EPIPE" || code === "ECONNRESET");
      const [status, error] = isTooLarge
        ? [413, `${target.host} closed the connection after ${bodyBytes} bytes of the request body`]
        : [502, `No response from ${target.host}: ${code ?? message}`];
      recordStatus(status);
      response.writeHead(status, { "content-type": "application/json" });
      response.end(JSON.stringify({ ok: false, error }));
    };
    // A compressed body could not be rewritten.
    delete headers["accept-encoding"];
    return forwardRequest(request, response, target, {
      onUnreachable,
      onResponse(upstream) {
        recordStatus(upstream.statusCode ?? 502);
        relayResponse(upstream, response).catch(onUnreachable);
      },
    });
  });
  port.postMessage(`http://${host}`);
}

if (workerData?.proxyTarget) void startProxy(workerData);
