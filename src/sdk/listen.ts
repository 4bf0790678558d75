// Delivers an environment's events to a receiver that the user names. The server itself sends nothing.
import { setTimeout as sleep } from "node:timers/promises";
import type { Delivery, DeliveryFailure, LoggedEvent } from "../protocol/events.ts";
import type { AgentDiff } from "./client.ts";
import { AgentDiffError, ApiError, ConnectionError, TimeoutError } from "./errors.ts";
import { DEFAULT_TIMEOUT_MS, type HttpResponse, isSuccessStatus, sendRequest } from "./http.ts";

export interface ListenOptions {
  /** The receiver's URL. Every event goes there, whatever address was registered for it. */
  forwardTo: string;
  /** By default, the events of all services. */
  service?: string;
  /** Signs with this in place of a webhook's own secret, or of `agent-diff-signing-secret` for Slack and Box. */
  secret?: string;
  /** Caps the vendor's delay before a retry, during which later events wait. Defaults to 1,000. */
  maxRetryDelayMs?: number;
  /** Called after each attempt. */
  onAttempt?(attempt: DeliveryReport): void;
}

export interface DeliveryReport {
  event: LoggedEvent;
  /** 0 for the first attempt. */
  retryCount: number;
  /** The status of the receiver's response, if there was one. */
  status?: number;
  /** Undefined if the receiver accepted the event. */
  failure?: DeliveryFailure;
  willRetry: boolean;
}

export interface Listener extends AsyncDisposable {
  /** Resolves when the listener is closed or its environment ends. Rejects if the server fails. */
  closed: Promise<void>;
  /** Lets the current attempt finish, and stops. */
  close(): Promise<void>;
}

/** Below the idle timeout of common proxies. */
const WAIT_SECONDS = 25;
const GONE = 410;

/** Implements `AgentDiff.listen`. */
export async function startListener(client: AgentDiff, envId: string, options: ListenOptions): Promise<Listener> {
  const { forwardTo, service, secret, maxRetryDelayMs = 1000, onAttempt } = options;
  const url = URL.parse(forwardTo);
  if (url?.protocol !== "http:" && url?.protocol !== "https:")
    throw new AgentDiffError(`cannot forward to "${forwardTo}": expected a URL such as http://localhost:3000/events`);
  const controller = new AbortController();
  const { signal } = controller;

  async function deliverEvent(delivery: Delivery, retryCount: number): Promise<void> {
    const { event, retryPolicy, replyUrl } = delivery;
    const { response, failure } = await sendAttempt(url as URL, delivery);
    if (response && !failure && replyUrl) await postReply(client, replyUrl, response);
    const delayMs = retryPolicy.delaysMs[retryCount];
    const willRetry = failure !== undefined && delayMs !== undefined && isRetryable(delivery, response);
    onAttempt?.({ event, retryCount, status: response?.status, failure, willRetry });
    if (!willRetry) return;
    await sleep(Math.min(delayMs, maxRetryDelayMs), undefined, { signal });
    const retry = { sequence: event.sequence, count: retryCount + 1, failure };
    const next = await client.startDelivery(envId, { secret, retry });
    if (next.delivery) await deliverEvent(next.delivery, retry.count);
  }

  async function deliverEvents(): Promise<void> {
    while (!signal.aborted) {
      const { delivery } = await client.startDelivery(envId, { service, secret });
      if (delivery) await deliverEvent(delivery, 0);
      else await waitForEvent();
    }
  }

  async function waitForEvent(): Promise<void> {
    const query = { service, pending: "true", limit: 1, waitSeconds: WAIT_SECONDS };
    // The client's own timeout may be shorter than the wait.
    await client.listEvents(envId, query, { signal }).catch((error) => {
      if (!(error instanceof TimeoutError)) throw error;
    });
  }

  // Fails at once for a wrong environment, key or service.
  await client.listEvents(envId, { service, limit: 1 });
  const closed = deliverEvents().catch((error) => {
    if (!signal.aborted && !(error instanceof ApiError && error.status === GONE)) throw error;
  });
  // A caller that never awaits `closed` gets its error from `close`.
  closed.catch(() => undefined);
  const close = (): Promise<void> => {
    controller.abort();
    return closed;
  };
  return { closed, close, [Symbol.asyncDispose]: close };
}

async function sendAttempt(
  url: URL,
  { headers, body, retryPolicy: { timeoutMs } }: Delivery,
): Promise<{ response?: HttpResponse; failure?: DeliveryFailure }> {
  try {
    const response = await sendRequest({ method: "POST", url, headers, body, timeoutMs });
    return { response, failure: isSuccessStatus(response) ? undefined : "status" };
  } catch (error) {
    if (error instanceof TimeoutError) return { failure: "timeout" };
    if (error instanceof ConnectionError) return { failure: "connection" };
    throw error;
  }
}

function isRetryable({ retryPolicy: { statuses, stopHeader } }: Delivery, response?: HttpResponse): boolean {
  if (!response) return true;
  return (statuses?.includes(response.status) ?? true) && !(stopHeader && response.headers[stopHeader]);
}

/** A reply that the replica rejects is in the request log, like any other of the agent's requests. */
async function postReply(client: AgentDiff, replyUrl: string, { text }: HttpResponse): Promise<void> {
  const url = new URL(client.getBaseUrl() + new URL(replyUrl).pathname);
  await sendRequest({ method: "POST", url, headers: {}, body: text, timeoutMs: DEFAULT_TIMEOUT_MS });
}
