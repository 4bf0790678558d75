// The payloads of slash commands and of interactions with blocks and modals.
import type { ServiceEvent } from "../../../service-kit/events.ts";
import type { SlackContext } from "../context.ts";
import { serializeView } from "../methods/views.ts";
import { channels, ephemeralMessages, type JsonObject, messages, users, views } from "../tables/index.ts";
import { serializeMessage } from "../workspace/message-serializer.ts";
import { getBotIds, getTeamDomain } from "../workspace/users.ts";
import type { Interaction } from "./tables.ts";

/** Slack's deprecated alternative to the signature. */
export const VERIFICATION_TOKEN = "agent-diff-verification-token";

/** Returns undefined for an interaction with another app's message or view. `context.caller` is the app's user. */
export function createInteractionEvent(context: SlackContext, interaction: Interaction): ServiceEvent | undefined {
  const { store, caller, baseUrl } = context;
  const { type, trigger_id, user_id, channel_id, message_id, view_id, is_ephemeral, input } = interaction;
  const team = { id: caller.teamId, domain: getTeamDomain(caller.teamName) };
  const username = store.get(users, { user_id })?.username;
  const channel = channel_id === null ? undefined : { id: channel_id, name: getChannelName(context, channel_id) };
  const response_url = `${baseUrl}/actions/${team.id}/${trigger_id}`;
  const replyPath = `/acknowledge/${trigger_id}`;
  const common = { token: VERIFICATION_TOKEN, api_app_id: getBotIds(caller.id).app_id, trigger_id };
  if (type === "slash_command") {
    const origin = { team_id: team.id, team_domain: team.domain, channel_id, channel_name: channel?.name };
    const user = { user_id, user_name: username };
    const payload = { ...common, ...origin, ...user, ...input, is_enterprise_install: "false", response_url };
    return { type, payload, replyPath };
  }

  const user = { id: user_id, username, name: username, team_id: team.id };
  const envelope = { type, ...common, team, user, enterprise: null, is_enterprise_install: false };
  if (message_id !== null) {
    const message = store.get(is_ephemeral ? ephemeralMessages : messages, { message_id, user_id: caller.id });
    const thread_ts = message?.parent_id ?? undefined;
    const container = { type: "message", message_ts: message_id, channel_id, is_ephemeral, thread_ts };
    const source = { container, channel, message: is_ephemeral ? undefined : serializeMessage(context, message_id) };
    return message && { type, payload: { ...envelope, ...source, response_url, ...input } };
  }

  const row = store.get(views, { view_id: view_id as string, owner_id: caller.id });
  if (!row || (type === "view_closed" && !row.view.notify_on_close)) return undefined;
  const { state = { values: {} }, ...fields } = input;
  const payload: JsonObject = { ...envelope, view: { ...serializeView(context, row), state }, ...fields };
  if (type === "view_submission") return { type, payload: { ...payload, response_urls: [] }, replyPath };
  const extra = type === "view_closed" ? { trigger_id: undefined } : { container: { type: "view", view_id } };
  return { type, payload: { ...payload, ...extra } };
}

function getChannelName({ store }: SlackContext, channel_id: string): string | undefined {
  const channel = store.get(channels, { channel_id });
  if (channel?.is_dm) return "directmessage";
  return channel?.is_private && !channel.is_gc ? "privategroup" : channel?.channel_name;
}
