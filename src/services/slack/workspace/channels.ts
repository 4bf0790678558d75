import { decodeRow } from "../../../service-kit/store.ts";
import { toTimestamp } from "../../../service-kit/time.ts";
import type { SqlValue } from "../../../service-kit/values.ts";
import type { SlackContext } from "../context.ts";
import { throwSlackError } from "../errors.ts";
import { channelDetails, channelMembers, channels, type JsonObject } from "../tables/index.ts";
import { DEFAULT_CREATION_SECONDS, toEpochSeconds } from "../time.ts";
import { generateId, upsertRow } from "./rows.ts";
import { insertSlackbot, SLACKBOT } from "./slackbot.ts";
import { findUser, isDeactivated, selectUsers } from "./users.ts";

export type Channel = typeof channels.$inferSelect & { is_member: number };

/** SQL conditions on a channel `c`. Bind `?1` to `?3` with `getViewerParameters`. */
export const IS_MEMBER =
  "EXISTS (SELECT 1 FROM slack_channel_members WHERE channel_id = c.channel_id AND user_id = ?1)";
export const IS_PUBLIC = "NOT (c.is_private OR c.is_dm OR c.is_gc)";
export const IS_VISIBLE = `((${IS_PUBLIC} AND coalesce(c.team_id, ?2) = ?2 AND ?3) OR ${IS_MEMBER})`;

/** The SQL condition on a channel `c` for each of Slack's conversation types. */
export const CHANNEL_TYPES = new Map([
  ["public_channel", IS_PUBLIC],
  ["private_channel", "c.is_private AND NOT (c.is_dm OR c.is_gc)"],
  ["mpim", "c.is_gc"],
  ["im", "c.is_dm"],
]);

/** Returns the caller's id, their team's id, and whether they may see public channels that they are not in. */
export function getViewerParameters({ caller }: SlackContext): SqlValue[] {
  return [caller.id, caller.teamId, Number(caller.role !== "guest")];
}

function findChannel(context: SlackContext, column: "channel_id" | "channel_name", value: string): Channel | undefined {
  const sql = `SELECT c.*, ${IS_MEMBER} AS is_member FROM slack_channels c WHERE c.${column} = ?4 AND ${IS_VISIBLE}`;
  const [row] = context.store.query(sql, ...getViewerParameters(context), value);
  return row && (decodeRow(channels, row) as Channel);
}

export function findChannelById(context: SlackContext, id: string): Channel | undefined {
  return findChannel(context, "channel_id", id);
}

/** Excludes DMs: their rows have a name, but the API does not expose it. */
export function findChannelByName(context: SlackContext, name: string): Channel | undefined {
  const channel = findChannel(context, "channel_name", name.replace(/^#/, ""));
  return channel?.is_dm ? undefined : channel;
}

/** Returns a conversation that the caller can see. Slack reports any other as not found. */
export function requireChannel(context: SlackContext, id: string): Channel {
  return findChannelById(context, id) ?? throwSlackError("channel_not_found");
}

/** A human user can read any public channel, but a bot must be a member. */
export function requireReadableChannel(context: SlackContext, id: string): Channel {
  const channel = requireChannel(context, id);
  if (context.caller.isBot && !channel.is_member) throwSlackError("not_in_channel");
  return channel;
}

export function checkWritable(channel: Channel): Channel {
  if (channel.is_archived) throwSlackError("is_archived");
  if (!channel.is_member) throwSlackError("not_in_channel");
  return channel;
}

export function requireWritableChannel(context: SlackContext, id: string): Channel {
  return checkWritable(requireChannel(context, id));
}

/** Resolves where a message is posted. Only here does Slack accept a channel name, or a user for their DM. */
export function resolveDestination(context: SlackContext, reference: string): Channel {
  const channel = findChannelById(context, reference) ?? findChannelByName(context, reference);
  if (channel) return checkWritable(channel);
  const user = reference.startsWith("@")
    ? (selectUsers(context, "(u.username = ?2 OR u.user_id = ?2)", reference.slice(1))[0] ??
      findUser(context, reference.replace(/^@slackbot$/, SLACKBOT)))
    : findUser(context, reference);
  if (!user || isDeactivated(user)) throwSlackError("channel_not_found");
  return findDirectChannel(context, [user.user_id]) ?? createDirectChannel(context, [user.user_id]);
}

export function isDirect(channel: Channel): boolean {
  return channel.is_dm || channel.is_gc;
}

export function isGeneral(channel: Channel): boolean {
  return channel.channel_name === "general";
}

export function isMember({ store }: SlackContext, channel_id: string, user_id: string): boolean {
  return store.count(channelMembers, { channel_id, user_id }) > 0;
}

export function addMember(
  { store, now }: Pick<SlackContext, "store" | "now">,
  channel_id: string,
  user_id: string,
): void {
  store.insert(channelMembers, { channel_id, user_id, joined_at: toTimestamp(now) });
}

export function isNameTaken({ store, caller }: SlackContext, name: string): boolean {
  const sql = "SELECT 1 FROM slack_channels WHERE channel_name = ?1 AND coalesce(team_id, ?2) = ?2";
  return store.query(sql, name, caller.teamId).length > 0;
}

type NewChannel = Pick<typeof channels.$inferInsert, "channel_name" | "is_private" | "is_dm" | "is_gc">;

export function createChannel(context: SlackContext, fields: NewChannel, memberIds: string[]): Channel {
  const { store, caller } = context;
  const channel_id = generateId(context.ids, fields.is_dm ? "D" : fields.is_gc ? "G" : "C");
  const created_at = toTimestamp(context.now);
  const channel = store.insert(channels, { channel_id, team_id: caller.teamId, created_at, ...fields });
  if (!fields.is_dm) store.insert(channelDetails, { channel_id, creator_id: caller.id });
  for (const userId of memberIds) addMember(context, channel_id, userId);
  return { ...channel, is_member: 1 };
}

export function updateChannelDetails(
  context: SlackContext,
  channel: Channel,
  details?: Partial<typeof channelDetails.$inferSelect>,
): void {
  upsertRow(
    context.store,
    channelDetails,
    { channel_id: channel.channel_id },
    { ...details, updated_at: toTimestamp(context.now) },
  );
}

function listParticipants({ caller }: SlackContext, others: string[]): string[] {
  return [...new Set([caller.id, ...others])].sort();
}

/** Returns the DM or group DM whose members are exactly the caller and `others`. */
export function findDirectChannel(context: SlackContext, others: string[]): Channel | undefined {
  const members = listParticipants(context, others);
  const [row] = context.store.query(
    `SELECT c.*, 1 AS is_member FROM slack_channel_members own CROSS JOIN slack_channels c USING (channel_id)
     WHERE own.user_id = ?1 AND ${members.length > 2 ? "c.is_gc" : "c.is_dm"}
       AND (SELECT count(*) = ?2 AND sum(user_id IN (SELECT value FROM json_each(?3))) = ?2
            FROM slack_channel_members WHERE channel_id = c.channel_id) LIMIT 1`,
    // Start from another user's memberships, which are probably fewer than the caller's.
    members.find((id) => id !== context.caller.id && id !== SLACKBOT) ?? context.caller.id,
    members.length,
    JSON.stringify(members),
  );
  return row && (decodeRow(channels, row) as Channel);
}

export function createDirectChannel(context: SlackContext, others: string[]): Channel {
  const members = listParticipants(context, others);
  if (members.includes(SLACKBOT)) insertSlackbot(context.store);
  const is_gc = members.length > 2;
  const base = is_gc ? `mpdm-${members.join("-")}` : `dm-${members[0]}-${members.at(-1)}`;
  // A group DM that a member has left keeps its name, which is then unavailable.
  let channel_name = base;
  for (let copy = 2; isNameTaken(context, channel_name); copy++) channel_name = `${base}-${copy}`;
  return createChannel(context, { channel_name, is_private: true, is_dm: !is_gc, is_gc }, members);
}

type ChannelRow = Channel &
  typeof channelDetails.$inferSelect & {
    num_members: number | null;
    other_user: string | null;
    is_other_active: number | null;
    last_read: string | null;
    is_closed: number | null;
    canvases: string;
  };

export interface ChannelOptions {
  memberCount?: boolean;
  /** Whether to include `is_member`. Defaults to true. */
  membership?: boolean;
  /** Whether to include `last_read` and `is_open`. */
  state?: boolean;
}

export function serializeChannels(context: SlackContext, ids: string[], options: ChannelOptions = {}): JsonObject[] {
  const count = options.memberCount
    ? "(SELECT count(*) FROM slack_channel_members WHERE channel_id = c.channel_id)"
    : "NULL";
  const rows = context.store.query(
    `SELECT d.*, c.*, s.last_read, s.is_closed, ${IS_MEMBER} AS is_member, ${count} AS num_members,
       other.user_id AS other_user, other.is_active AS is_other_active,
       (SELECT json_group_array(json_array(canvas_id, is_channel_canvas, content = '')) FROM slack_canvases
         WHERE channel_id = c.channel_id) AS canvases
     FROM json_each(?2) page CROSS JOIN slack_channels c ON c.channel_id = page.value
     LEFT JOIN slack_users other ON other.user_id =
       iif(c.is_dm, (SELECT user_id FROM slack_channel_members WHERE channel_id = c.channel_id AND user_id <> ?1), NULL)
     LEFT JOIN slack_channel_details d ON d.channel_id = c.channel_id
     LEFT JOIN slack_conversation_states s ON s.channel_id = c.channel_id AND s.user_id = ?1`,
    context.caller.id,
    JSON.stringify(ids),
  );
  return rows.map((row) =>
    serializeChannelRow(context, decodeRow(channelDetails, decodeRow(channels, row)) as ChannelRow, options),
  );
}

export function serializeChannel(context: SlackContext, channel: Channel, options?: ChannelOptions): JsonObject {
  return serializeChannels(context, [channel.channel_id], { state: true, ...options })[0] as JsonObject;
}

function serializeProperties(canvases: [id: string, isChannelCanvas: number, isEmpty: number][]): JsonObject {
  if (canvases.length === 0) return {};
  const [file_id, , isEmpty] = canvases.find(([, isChannelCanvas]) => isChannelCanvas) ?? [];
  return {
    canvas: file_id && { file_id, is_empty: isEmpty === 1 },
    tabs: canvases.map(([id]) => ({ id: `Ct${id.slice(1)}`, type: "canvas", label: "", data: { file_id: id } })),
  };
}

function serializeChannelRow(
  { caller }: SlackContext,
  row: ChannelRow,
  { state, membership = true }: ChannelOptions,
): JsonObject {
  const created = toEpochSeconds(row.created_at, DEFAULT_CREATION_SECONDS);
  const topic = {
    value: row.topic_text ?? "",
    creator: row.topic_user_id ?? "",
    last_set: toEpochSeconds(row.topic_set_at),
  };
  const common = {
    created,
    updated: toEpochSeconds(row.updated_at, created) * 1000,
    is_im: row.is_dm,
    is_archived: row.is_archived,
    is_shared: false,
    is_org_shared: false,
    priority: 0,
    context_team_id: row.team_id ?? caller.teamId,
    properties: serializeProperties(JSON.parse(row.canvases)),
    last_read: state && row.is_member ? (row.last_read ?? "0000000000.000000") : undefined,
    is_open: state && isDirect(row) ? !row.is_closed : undefined,
    num_members: row.num_members ?? undefined,
  };
  if (row.is_dm) {
    const user = row.other_user ?? caller.id;
    return {
      id: row.channel_id,
      user,
      is_user_deleted: row.is_other_active === 0,
      ...common,
      topic: row.topic_text ? topic : undefined,
    };
  }
  return {
    id: row.channel_id,
    name: row.channel_name,
    name_normalized: row.channel_name,
    is_channel: !row.is_gc,
    is_group: false,
    is_mpim: row.is_gc,
    is_private: row.is_private || row.is_gc,
    is_general: isGeneral(row),
    is_member: membership ? row.is_member === 1 : undefined,
    is_ext_shared: false,
    is_pending_ext_shared: false,
    shared_team_ids: [common.context_team_id],
    internal_team_ids: [common.context_team_id],
    is_moved: 0,
    pending_shared: [],
    pending_connected_team_ids: [],
    parent_conversation: null,
    unlinked: 0,
    creator: row.creator_id ?? "",
    ...common,
    topic,
    purpose: {
      value: row.purpose_text ?? "",
      creator: row.purpose_user_id ?? "",
      last_set: toEpochSeconds(row.purpose_set_at),
    },
    previous_names: row.previous_names ?? [],
  };
}
