import type { Bindings } from "../catalogue/bindings.ts";
import type { Commands } from "./commands.ts";
import { objectHost } from "./host/index.ts";
import type { ForkSource } from "./lifecycle/forks.ts";
import type { InstanceOptions } from "./lifecycle/instance.ts";
import type { LoadedTemplate } from "./lifecycle/object-state.ts";

/** The Worker sends messages here. Agents reach an object only under `/api/env/`. */
const MESSAGE_URL = "http://environment/message?";

/** Cloudflare allows 16 KB in a URL, and escaping expands a character to at most nine. */
const MAX_URL_MESSAGE_LENGTH = 1700;

/** Asks an object to start an environment. */
export interface Claim {
  type: "claim";
  owner: string;
  poolKey: string;
  /** Set for an object that the catalogue has just registered, which has no storage yet. */
  allocation?: { objectNumber: number; templates: LoadedTemplate[] };
  start: { options: InstanceOptions } | { source: ForkSource; ttlSeconds: number };
}

export interface Command<Name extends keyof Commands = keyof Commands> {
  type: "command";
  owner: string;
  name: Name;
  input: Parameters<Commands[Name]>;
}

export type Message =
  | Claim
  | Command
  /** Flush the outbox now. */
  | { type: "flush"; objectNumber: number }
  /** Delete the storage, unless the object hosts an environment. */
  | { type: "deleteStorage" }
  /** List an environment's services. The id is the only credential. */
  | { type: "services"; id: string };

export function createJsonTextResponse(json: string | Uint8Array, status = 200): Response {
  return new Response(json, { status, headers: { "content-type": "application/json" } });
}

/**
 * Messages go by `fetch`, not RPC, so that a response of any size streams through with its status. A short message
 * is sent in the URL, which saves both sides a stream.
 */
export function sendMessage(bindings: Bindings, objectNumber: number, message: Message): Promise<Response> {
  const json = JSON.stringify(message);
  if (json.length <= MAX_URL_MESSAGE_LENGTH)
    return objectHost.fetch(bindings, objectNumber, MESSAGE_URL + encodeURIComponent(json));
  return objectHost.fetch(bindings, objectNumber, MESSAGE_URL, { method: "POST", body: json });
}

export function isMessageUrl(url: string): boolean {
  return url.startsWith(MESSAGE_URL);
}

export function readMessage(url: string, request: Request): Message | Promise<Message> {
  return url === MESSAGE_URL ? request.json() : JSON.parse(decodeURIComponent(url.slice(MESSAGE_URL.length)));
}

/** In the response to a deletion that freed the object: its pool key. */
export const FREED_POOL_HEADER = "x-freed-pool";

/** The status with which an object says that it cannot be claimed. */
export const CLAIM_REJECTED_STATUS = 409;

/** The response of a replica's URL that has no live replica. */
export function createReplicaErrorResponse(message: string, status = 401): Response {
  return Response.json({ ok: false, error: message }, { status });
}

/** Returns the URL that the caller used. Behind a proxy that terminates TLS, links in responses must still use https. */
export function getPublicUrl(request: Request): URL {
  const url = new URL(request.url);
  if (request.headers.get("x-forwarded-proto") === "https") url.protocol = "https:";
  return url;
}
