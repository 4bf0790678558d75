// The agent's user as a Slack app that subscribes to every event, over HTTP or Socket Mode.
import { DEFAULT_SIGNING_SECRET, type DeliveryAttempt } from "../../../protocol/events.ts";
import {
  computeHmac,
  type EventContext,
  type EventSource,
  type ServiceEvent,
  type SignedRequest,
  type SocketProtocol,
  type StoredEvent,
} from "../../../service-kit/events.ts";
import { MINUTE, SECOND } from "../../../service-kit/time.ts";
import { createSlackContext } from "../context.ts";
import { defineReadMethod, type Method } from "../method.ts";
import { generateId } from "../workspace/rows.ts";
import { getBotIds } from "../workspace/users.ts";
import { createInteractionEvent, VERIFICATION_TOKEN } from "./interaction-events.ts";
import { responseOperations } from "./responses.ts";
import { interactions } from "./tables.ts";
import { userMethods } from "./user-methods.ts";
import { listWorkspaceEvents } from "./workspace-events.ts";

const RETRY_REASONS = { timeout: "http_timeout", connection: "connection_failed", status: "http_error" };

function* listEvents(eventContext: EventContext): Generator<ServiceEvent> {
  const slackContext = createSlackContext(eventContext, eventContext.userId);
  if (!slackContext) return;
  const context = { ...eventContext, ...slackContext };
  const { id: user_id, teamId: team_id, isBot: is_bot } = context.caller;
  for (const event of listWorkspaceEvents(context)) {
    const payload = {
      token: VERIFICATION_TOKEN,
      team_id,
      context_team_id: team_id,
      context_enterprise_id: null,
      api_app_id: getBotIds(user_id).app_id,
      event,
      type: "event_callback",
      event_id: generateId(context.ids, "Ev"),
      event_time: Math.floor(context.now / SECOND),
      authorizations: [{ enterprise_id: null, team_id, user_id, is_bot, is_enterprise_install: false }],
      is_ext_shared_channel: false,
    };
    yield { type: event.type as string, payload };
  }
  for (const { before, row } of context.listEdits(interactions)) {
    const event = !before && row.type !== "app_home_opened" && createInteractionEvent(context, row);
    if (event) yield event;
  }
}

/** Returns the envelope's type in Socket Mode. */
function getEventKind({ type, payload }: StoredEvent): "events_api" | "slash_commands" | "interactive" {
  if (type === "slash_command") return "slash_commands";
  return payload?.type === "event_callback" ? "events_api" : "interactive";
}

function signRequest(event: StoredEvent, { secret = DEFAULT_SIGNING_SECRET, retry }: DeliveryAttempt): SignedRequest {
  const kind = getEventKind(event);
  const json = JSON.stringify(event.payload);
  const form = kind === "interactive" ? { payload: json } : (event.payload as Record<string, string>);
  const body = kind === "events_api" ? json : String(new URLSearchParams(form));
  const timestamp = String(Math.floor(Date.now() / SECOND));
  const headers = {
    "content-type": kind === "events_api" ? "application/json" : "application/x-www-form-urlencoded",
    "user-agent": "Slackbot 1.0 (+https://api.slack.com/robots)",
    "x-slack-request-timestamp": timestamp,
    "x-slack-signature": `v0=${computeHmac(secret, `v0:${timestamp}:${body}`)}`,
    ...(retry && { "x-slack-retry-num": String(retry.count), "x-slack-retry-reason": RETRY_REASONS[retry.failure] }),
  };
  return { headers, body };
}

const socket: SocketProtocol = {
  path: "/link/",
  createGreeting: (num_connections, userId) => ({
    type: "hello",
    num_connections,
    debug_info: { host: "agent-diff" },
    connection_info: { app_id: getBotIds(userId).app_id },
  }),
  createMessage(event, { retry }) {
    const type = getEventKind(event);
    const retryFields = { retry_attempt: retry?.count ?? 0, retry_reason: retry?.failure ?? "" };
    return {
      envelope_id: event.id,
      payload: event.payload,
      type,
      accepts_response_payload: event.replyPath !== undefined,
      ...(type === "events_api" && retryFields),
    };
  },
  parseAcknowledgement: ({ envelope_id, payload }) => ({ eventId: envelope_id, reply: payload ?? {} }),
};

export const events: EventSource = {
  listEvents,
  signRequest,
  getRetryPolicy: (event) => ({
    timeoutMs: 3 * SECOND,
    delaysMs: getEventKind(event) === "events_api" ? [0, MINUTE, 5 * MINUTE] : [],
    stopHeader: "x-slack-no-retry",
  }),
  socket,
};

export const appOperations: Method[] = [
  defineReadMethod({
    name: "apps.connections.open",
    description: "Returns the URL of a Socket Mode connection.",
    // Clients append parameters with `&`, so the URL needs a query.
    run: ({ baseUrl, caller }) => ({
      url: `${baseUrl.replace(/^http/, "ws")}${socket.path}?app_id=${getBotIds(caller.id).app_id}`,
    }),
  }),
  ...userMethods,
  ...responseOperations,
];
