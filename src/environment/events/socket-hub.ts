import type { DeliveryAttempt } from "../../protocol/events.ts";
import { HttpError } from "../../protocol/http-error.ts";
import { LIMITS } from "../../protocol/limits.ts";
import { getServicePath } from "../../protocol/services.ts";
import { parseJson } from "../../service-kit/arguments.ts";
import type { EventSource, SocketProtocol, StoredEvent } from "../../service-kit/events.ts";
import { createReplicaErrorResponse } from "../messages.ts";
import type { ReplicaAddress } from "../requests/replica-call.ts";
import type { EnvironmentStorage } from "../storage.ts";
import type { EventFeed } from "./event-feed.ts";

const NORMAL_CLOSURE = 1000;
const GOING_AWAY = 1001;

/** Each has a timer, and workerd allows an object 10,000. Beyond it, the oldest event is not retried. */
const MAX_UNACKNOWLEDGED_EVENTS = 1000;

/** If the process was blocked past a timeout, an acknowledgement that arrived in time is read during this period. */
const GRACE_PERIOD_MS = 250;

/** The open connections to one replica. */
interface Subscription {
  address: ReplicaAddress;
  source: EventSource;
  protocol: SocketProtocol;
  /** The next event goes to the first, which then moves to the end. */
  sockets: WebSocket[];
  /** By event id. */
  unacknowledged: Map<unknown, { event: StoredEvent; clearCount: number; timer: ReturnType<typeof setTimeout> }>;
}

/** Delivers events over the WebSockets that the agent has opened. Each event goes to one of its service's sockets. */
export class SocketHub {
  readonly #storage: EnvironmentStorage;
  readonly #feed: EventFeed;
  readonly #handleRequest: (request: Request) => Promise<Response>;
  /** By the replica's path. */
  readonly #subscriptions = new Map<string, Subscription>();

  /** @param handleRequest Handles a request to a replica within this object. */
  constructor(storage: EnvironmentStorage, feed: EventFeed, handleRequest: (request: Request) => Promise<Response>) {
    this.#storage = storage;
    this.#feed = feed;
    this.#handleRequest = handleRequest;
  }

  get hasConnections(): boolean {
    return this.#subscriptions.size > 0;
  }

  /** Handles a request to the `socket.path` of the address's service. */
  accept(address: ReplicaAddress, request: Request): Response {
    const { environmentId, service, actor } = address;
    if (request.headers.get("upgrade")?.toLowerCase() !== "websocket")
      return createReplicaErrorResponse("this path accepts only WebSocket connections", 426);
    if (actor) return createReplicaErrorResponse("only the agent's user receives events", 403);
    const key = getServicePath(environmentId, service.name);
    const source = service.events as EventSource;
    const existing = this.#subscriptions.get(key);
    const subscription: Subscription = existing ?? {
      address,
      source,
      protocol: source.socket as SocketProtocol,
      sockets: [],
      unacknowledged: new Map(),
    };
    const { sockets, protocol } = subscription;
    if (sockets.length >= LIMITS.socketsPerReplica)
      return createReplicaErrorResponse(`a replica has at most ${LIMITS.socketsPerReplica} WebSocket connections`, 429);

    const { 0: client, 1: socket } = new WebSocketPair();
    socket.accept();
    sockets.push(socket);
    const removeSocket = (): void => {
      if (!sockets.includes(socket)) return;
      sockets.splice(sockets.indexOf(socket), 1);
      socket.close(NORMAL_CLOSURE);
      this.#feed.notifyWaiters();
    };
    socket.addEventListener("close", removeSocket);
    socket.addEventListener("error", removeSocket);
    socket.addEventListener("message", ({ data }) => this.#handleMessage(subscription, data).catch(console.error));
    const { state, services } = this.#storage;
    const userId = state.getLiveInstance(environmentId).userIds[services.indexOf(service)] as string;
    socket.send(JSON.stringify(protocol.createGreeting(sockets.length, userId)));
    if (!existing) void this.#deliverEvents(key, subscription);
    return new Response(null, { status: 101, webSocket: client });
  }

  /** Runs until the last socket closes or the environment ends. */
  async #deliverEvents(key: string, subscription: Subscription): Promise<void> {
    const { address, sockets, unacknowledged } = subscription;
    this.#subscriptions.set(key, subscription);
    try {
      while (sockets.length > 0) {
        await this.#feed.waitUntil(address.environmentId, LIMITS.eventWaitSeconds * 1000, (instance) => {
          if (sockets.length === 0) return true;
          const event = this.#storage.events.takePending(instance, address.service.name, address.url.origin);
          if (event) this.#sendEvent(subscription, event);
          return event;
        });
        // Lets acknowledgements and requests in between the events of a long backlog.
        await scheduler.wait(0);
      }
    } catch (error) {
      if (!(error instanceof HttpError)) console.error(error);
      const reason = error instanceof HttpError ? error.message : "internal error";
      for (const socket of sockets.splice(0)) socket.close(GOING_AWAY, reason);
    } finally {
      this.#subscriptions.delete(key);
      for (const { timer } of unacknowledged.values()) clearTimeout(timer);
    }
  }

  #sendEvent(subscription: Subscription, event: StoredEvent, retry?: DeliveryAttempt["retry"]): void {
    const { sockets, source, protocol, unacknowledged } = subscription;
    const socket = sockets.shift();
    if (!socket) return;
    sockets.push(socket);
    const { clearCount } = this.#storage.events;
    const { timeoutMs, delaysMs } = source.getRetryPolicy(event);
    const retryCount = retry?.count ?? 0;
    const delayMs = delaysMs[retryCount];
    const handleTimeout = (): void => {
      unacknowledged.delete(event.id);
      if (delayMs === undefined || clearCount !== this.#storage.events.clearCount) return;
      this.#sendEvent(subscription, event, { sequence: event.sequence, count: retryCount + 1, failure: "timeout" });
    };
    if (unacknowledged.size >= MAX_UNACKNOWLEDGED_EVENTS) cancelRetry(subscription, unacknowledged.keys().next().value);
    cancelRetry(subscription, event.id);
    const startGracePeriod = (): void => {
      unacknowledged.set(event.id, { event, clearCount, timer: setTimeout(handleTimeout, GRACE_PERIOD_MS) });
    };
    unacknowledged.set(event.id, {
      event,
      clearCount,
      timer: setTimeout(startGracePeriod, timeoutMs + (delayMs ?? 0)),
    });
    if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(protocol.createMessage(event, { retry })));
  }

  /** Ignores a message that acknowledges no outstanding event. */
  async #handleMessage(subscription: Subscription, data: unknown): Promise<void> {
    const { address, protocol, unacknowledged } = subscription;
    const message = typeof data === "string" && data.length <= LIMITS.serviceBodyBytes ? parseJson(data) : undefined;
    if (typeof message !== "object" || message === null) return;
    const { eventId, reply } = protocol.parseAcknowledgement(message as Record<string, unknown>);
    const entry = unacknowledged.get(eventId);
    if (!entry) return;
    cancelRetry(subscription, eventId);
    const { replyPath } = entry.event;
    if (!replyPath || entry.clearCount !== this.#storage.events.clearCount) return;
    const url = address.url.origin + getServicePath(address.environmentId, address.service.name) + replyPath;
    await this.#handleRequest(new Request(url, { method: "POST", body: JSON.stringify(reply) }));
  }
}

function cancelRetry({ unacknowledged }: Subscription, eventId: unknown): void {
  clearTimeout(unacknowledged.get(eventId)?.timer);
  unacknowledged.delete(eventId);
}
