import { once } from "node:events";
import http, { type IncomingMessage } from "node:http";
import { type AddressInfo, createServer, type Socket } from "node:net";
import { pipeline } from "node:stream";
import { TLSSocket } from "node:tls";
import { forwardRequest } from "../forward.ts";
import { getSecureContext } from "./certificates.ts";
import type { Router } from "./routing.ts";

export interface Gateway {
  port: number;
  close(): void;
}

const TLS_HANDSHAKE = 0x16;

/**
 * Opens the loopback port that all of one execution's traffic goes to. A client may use it as an HTTP proxy, or connect
 * to it as if it were the host that it wants, with or without TLS. `report` gets the reason for each request not sent.
 *
 * @param openTunnel Returns a socket for a CONNECT request that is to pass through without being decrypted.
 */
export async function openGateway(
  route: Router,
  report: (message: string) => void,
  openTunnel?: (target: URL) => Socket | undefined,
): Promise<Gateway> {
  const sockets = new Set<Socket>();

  const requests = http.createServer({ requestTimeout: 0, keepAliveTimeout: 0 }, async (request, response) => {
    const fail = (status: number, message: string) => {
      report(message);
      response.writeHead(status, { "content-type": "application/json" });
      response.end(JSON.stringify({ ok: false, error: message }));
    };
    const url = getRequestUrl(request);
    if (!url) return fail(400, "The request has no valid HTTP URL.");
    const decision = await route(url);
    if ("rejection" in decision) return fail(403, decision.rejection);
    forwardRequest(request, response, decision.target, {
      onUnreachable: (error) =>
        fail(
          502,
          `The request to ${url.origin} got no response from ${decision.target.host}: ${error.code ?? error.message}.`,
        ),
    });
  });

  requests.on("connect", ({ url }, socket: Socket, head: Buffer) => {
    const target = URL.parse(`https://${url}`);
    const tunnel = target && openTunnel?.(target);
    if (tunnel) {
      socket.unshift(head);
      return void pipeline(socket, tunnel, socket, () => tunnel.destroy());
    }
    socket.write("HTTP/1.1 200 Connection established\r\n\r\n");
    accept(socket);
  });

  function accept(socket: Socket): void {
    socket.once("data", (first: Buffer) => {
      socket.pause().unshift(first);
      if (first[0] === TLS_HANDSHAKE) {
        requests.emit("connection", wrapInTls(socket));
      } else {
        requests.emit("connection", socket);
        socket.resume();
      }
    });
  }

  const listener = createServer({ noDelay: true }, (socket) => {
    sockets.add(socket);
    socket.on("close", () => sockets.delete(socket)).on("error", () => socket.destroy());
    accept(socket);
  });
  await once(listener.listen(0, "127.0.0.1"), "listening");

  return {
    port: (listener.address() as AddressInfo).port,
    close() {
      listener.close();
      for (const socket of sockets) socket.destroy();
    },
  };
}

function wrapInTls(socket: Socket): TLSSocket {
  return new TLSSocket(socket, {
    isServer: true,
    secureContext: getSecureContext("localhost"),
    SNICallback: (host, done) => done(null, getSecureContext(host)),
  });
}

function getRequestUrl({ url = "", headers, socket }: IncomingMessage): URL | undefined {
  const scheme = socket instanceof TLSSocket ? "https" : "http";
  const absolute = url.startsWith("/") ? `${scheme}://${headers.host}${url}` : url;
  return /^https?:/i.test(absolute) && URL.canParse(absolute) ? new URL(absolute) : undefined;
}
