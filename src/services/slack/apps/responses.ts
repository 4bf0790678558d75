// The URLs to which an app posts without a token: incoming webhooks, `response_url`, and acknowledgements.
import { z } from "zod";
import { toJsonSchema } from "../../../protocol/json-schema.ts";
import { parseJson } from "../../../service-kit/arguments.ts";
import { ServiceError } from "../../../service-kit/errors.ts";
import { createOperationFactory } from "../../../service-kit/operation.ts";
import { createJsonResponse, type ServiceRequest, type ServiceResponse } from "../../../service-kit/service.ts";
import { fromTimestamp, MINUTE, toTimestamp } from "../../../service-kit/time.ts";
import { checkStructureSize } from "../adapter.ts";
import { createSlackContext, type SlackContext } from "../context.ts";
import { throwSlackError } from "../errors.ts";
import {
  contentArguments,
  metadataArgument,
  readMetadata,
  readNewContent,
  threadArguments,
} from "../methods/content.ts";
import { pushModal, replaceView } from "../methods/views.ts";
import { channels, ephemeralMessages, type JsonObject, messages, views } from "../tables/index.ts";
import type { Channel } from "../workspace/channels.ts";
import { createNextTs, deleteMessage, postSplitMessage, resolveThreadParent } from "../workspace/messages.ts";
import { type Interaction, incomingWebhooks, interactions } from "./tables.ts";

const MAX_RESPONSES = 5;
const RESPONSE_URL_LIFETIME_MS = 30 * MINUTE;

const defineOperation = createOperationFactory<SlackContext>();

const webhookMessage = z.object({ ...contentArguments, ...threadArguments, metadata: metadataArgument });
const flag = z.union([z.boolean(), z.stringbool()]).optional();
const responseMessage = webhookMessage.extend({
  response_type: z.enum(["ephemeral", "in_channel"]).optional(),
  replace_original: flag,
  delete_original: flag,
});
const viewResponse = z.discriminatedUnion("response_action", [
  z.object({ response_action: z.enum(["update", "push"]), view: z.looseObject({}) }),
  z.object({ response_action: z.enum(["clear", "errors"]).optional() }),
]);

/** Validates JSON, or a form whose `payload` is JSON. Null fields count as absent. */
function readPayload<Schema extends z.ZodType>(schema: Schema, body: string): z.output<Schema> {
  const payload = parseJson(body.trimStart().startsWith("{") ? body : (new URLSearchParams(body).get("payload") ?? ""));
  if (typeof payload !== "object" || payload === null) throwSlackError("invalid_payload");
  checkStructureSize("payload", payload);
  const fields = Object.fromEntries(Object.entries(payload).filter(([, value]) => value !== null));
  return schema.safeParse(fields).data ?? throwSlackError("invalid_payload");
}

/** These URLs report errors by status, unlike the Web API. */
function withErrorStatus(context: SlackContext, isPlainText: boolean, callback: () => void): ServiceResponse {
  const respond = (status: number, error?: string): ServiceResponse =>
    isPlainText
      ? { status, headers: { "content-type": "text/plain" }, body: error ?? "ok" }
      : createJsonResponse({ ok: !error, error }, status);
  try {
    context.runInTransaction(callback);
    return respond(200);
  } catch (error) {
    if (!(error instanceof ServiceError)) throw error;
    return respond(error.status === 200 ? 400 : error.status, error.code);
  }
}

/** An app may post here although it is not a member of the channel. */
function requireOpenChannel({ store }: SlackContext, channel_id: string): Channel {
  const channel = store.get(channels, { channel_id }) ?? throwSlackError("channel_not_found", undefined, 404);
  if (channel.is_archived) throwSlackError("channel_is_archived", undefined, 410);
  return { ...channel, is_member: 1 };
}

function postToChannel(context: SlackContext, channel: Channel, message: z.output<typeof webhookMessage>): void {
  postSplitMessage(context, channel.channel_id, {
    ...readNewContent(context, message),
    parent_id: resolveThreadParent(context, channel, message.thread_ts),
    reply_broadcast: message.reply_broadcast,
    metadata: readMetadata(message.metadata),
  });
}

/** By default, a response to a click replaces its message, and any other response is ephemeral. */
function sendResponse(
  context: SlackContext,
  interaction: Interaction,
  message: z.output<typeof responseMessage>,
): void {
  const { store, caller } = context;
  const channel = requireOpenChannel(context, interaction.channel_id as string);
  const { message_id, is_ephemeral } = interaction;
  const replacesOriginal = message.replace_original ?? !message.delete_original;
  if (message_id !== null && (replacesOriginal || message.delete_original)) {
    const table = is_ephemeral ? ephemeralMessages : messages;
    const key = { message_id, user_id: caller.id };
    if (!store.get(table, key)) throwSlackError("message_not_found", undefined, 404);
    if (!message.delete_original) store.update(table, key, readNewContent(context, message));
    else if (is_ephemeral) store.delete(table, key);
    else for (const original of store.all(messages, key)) deleteMessage(context, original);
    if (!message.delete_original) return;
  }
  if (message.delete_original && !message.text && !message.blocks && !message.attachments) return;
  if (message.response_type === "in_channel") {
    postToChannel(context, channel, message);
    return;
  }
  store.insert(ephemeralMessages, {
    message_id: createNextTs(context, "slack_ephemeral_messages"),
    channel_id: channel.channel_id,
    user_id: caller.id,
    recipient_id: interaction.user_id,
    parent_id: resolveThreadParent(context, channel, message.thread_ts),
    ...readNewContent(context, message),
    created_at: toTimestamp(context.now),
  });
}

/** With `errors`, the modal stays as it is. */
function applyViewResponse(context: SlackContext, view_id: string, response: z.output<typeof viewResponse>): void {
  const { store, caller } = context;
  const modal = store.get(views, { view_id, owner_id: caller.id, is_open: true }) ?? throwSlackError("not_found");
  const { root_view_id, user_id } = modal;
  const action = response.response_action;
  if (action === "update") replaceView(context, modal, { view: response.view as JsonObject });
  else if (action === "push") pushModal(context, user_id, response.view as JsonObject);
  else if (action !== "errors") store.update(views, action ? { root_view_id } : { view_id }, { is_open: false });
}

function acknowledgeInteraction(context: SlackContext, trigger_id: string, { body }: ServiceRequest): void {
  const interaction =
    context.store.get(interactions, { trigger_id, is_acknowledged: false }) ??
    throwSlackError("expired_url", undefined, 404);
  context.store.update(interactions, { trigger_id }, { is_acknowledged: true });
  const text = body.trim();
  if (interaction.type === "view_submission") {
    applyViewResponse(context, interaction.view_id as string, readPayload(viewResponse, text || "{}"));
  } else if (interaction.type === "slash_command" && text !== "") {
    const message = text.startsWith("{") ? readPayload(responseMessage, text) : { text };
    const hasContent = message.text || "blocks" in message || "attachments" in message;
    if (hasContent) sendResponse(context, interaction, message);
  }
}

export const responseOperations = [
  defineOperation({
    name: "webhooks.send",
    description: "Posts a message through an incoming webhook, https://hooks.slack.com/services/TEAM/BOT/TOKEN.",
    method: "POST",
    path: "/services/:team_id/:bot_id/:token",
    tool: {
      inputSchema: () => toJsonSchema(webhookMessage.extend({ token: z.string().describe("The URL's last segment") })),
      toRequest: ({ token, ...json }) => ({
        method: "POST",
        path: `/services/T/B/${encodeURIComponent(String(token))}`,
        json,
      }),
    },
    run: (context, { params: { token }, request }) =>
      withErrorStatus(context, true, () => {
        const webhook = context.store.get(incomingWebhooks, { token });
        const author = webhook && createSlackContext(context, webhook.user_id ?? context.userId);
        if (!author) throwSlackError("no_service", undefined, 404);
        postToChannel(
          author,
          requireOpenChannel(context, webhook.channel_id),
          readPayload(webhookMessage, request.body),
        );
      }),
  }),
  defineOperation({
    name: "interactions.respond",
    description: "A `response_url`.",
    method: "POST",
    path: "/actions/:team_id/:trigger_id",
    unlisted: true,
    run: (context, { params: { trigger_id }, request }) =>
      withErrorStatus(context, false, () => {
        const interaction = context.store.get(interactions, { trigger_id });
        if (!interaction?.channel_id || context.now > fromTimestamp(interaction.created_at) + RESPONSE_URL_LIFETIME_MS)
          throwSlackError("expired_url", undefined, 404);
        if (interaction.response_count >= MAX_RESPONSES) throwSlackError("used_url", undefined, 404);
        context.store.update(interactions, { trigger_id }, { response_count: interaction.response_count + 1 });
        sendResponse(context, interaction, readPayload(responseMessage, request.body));
      }),
  }),
  defineOperation({
    name: "interactions.acknowledge",
    description: "Takes the body with which the app acknowledged a slash command or a modal's submission.",
    method: "POST",
    path: "/acknowledge/:trigger_id",
    unlisted: true,
    run: (context, { params, request }) =>
      withErrorStatus(context, false, () => acknowledgeInteraction(context, params.trigger_id, request)),
  }),
];
