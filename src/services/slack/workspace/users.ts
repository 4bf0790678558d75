import { decodeRow, type Store } from "../../../service-kit/store.ts";
import { fromTimestamp } from "../../../service-kit/time.ts";
import { getUtcOffset } from "../../../service-kit/time-zones.ts";
import type { SqlValue } from "../../../service-kit/values.ts";
import type { SlackContext } from "../context.ts";
import { throwSlackError } from "../errors.ts";
import { type JsonObject, userProfiles, users, type userTeams } from "../tables/index.ts";
import { DEFAULT_CREATION_SECONDS, DEFAULT_TIME_ZONE, formatTimeZoneName, toEpochSeconds } from "../time.ts";
import { buildImageFields } from "./images.ts";
import { SLACKBOT, SLACKBOT_USER } from "./slackbot.ts";

const NAME_COLOR = "4a7fb5";

type Role = (typeof userTeams.$inferSelect)["role"];

/** The acting user and their workspace. */
export interface Caller {
  id: string;
  username: string;
  timeZone: string;
  isBot: boolean;
  role: Role;
  teamId: string;
  teamName: string;
}

export type User = typeof users.$inferSelect & Omit<typeof userProfiles.$inferSelect, "user_id"> & { role: Role };

/** Returns undefined if the user is deactivated. A user with no `user_teams` row belongs to the first team. */
export function findCaller(store: Store, userId: string): Caller | undefined {
  const [row] = store.query<Omit<Caller, "isBot"> & { isBot: number | null }>(
    `SELECT u.user_id AS id, username, coalesce(timezone, '${DEFAULT_TIME_ZONE}') AS timeZone, is_bot AS isBot, role,
       t.team_id AS teamId, team_name AS teamName
     FROM slack_users u
     LEFT JOIN slack_user_teams ut ON ut.user_id = u.user_id
     JOIN slack_teams t ON t.team_id = coalesce(ut.team_id, (SELECT min(team_id) FROM slack_teams))
     WHERE u.user_id = ? AND is_active IS NOT 0 ORDER BY ut.team_id LIMIT 1`,
    userId,
  );
  return row && { ...row, isBot: row.isBot === 1 };
}

export function isAdmin({ role }: { role: Role }): boolean {
  return role === "admin" || role === "owner";
}

/** Selects users of the caller's workspace. `clauses` is SQL that starts with a condition on the user `u`. */
export function selectUsers({ store, caller }: SlackContext, clauses: string, ...values: SqlValue[]): User[] {
  const rows = store.query(
    `SELECT p.*, u.*, ut.role FROM slack_users u
     LEFT JOIN slack_user_teams ut ON ut.user_id = u.user_id AND ut.team_id = ?
     LEFT JOIN slack_user_profiles p ON p.user_id = u.user_id
     WHERE (ut.user_id IS NOT NULL OR NOT EXISTS (SELECT 1 FROM slack_user_teams WHERE user_id = u.user_id))
       AND ${clauses}`,
    caller.teamId,
    ...values,
  );
  return rows.map((row) => decodeRow(userProfiles, decodeRow(users, row)) as User);
}

export function findUsers(context: SlackContext, ids: string[]): Map<string, User> {
  const found = selectUsers(context, "u.user_id IN (SELECT value FROM json_each(?))", JSON.stringify(ids));
  if (ids.includes(SLACKBOT)) found.unshift(SLACKBOT_USER);
  return new Map(found.map((user) => [user.user_id, user]));
}

export function findUser(context: SlackContext, id: string): User | undefined {
  return selectUsers(context, "u.user_id = ?", id)[0] ?? (id === SLACKBOT ? SLACKBOT_USER : undefined);
}

export function requireUser(context: SlackContext, id: string): User {
  return findUser(context, id) ?? throwSlackError("user_not_found");
}

export function isDeactivated(user: User): boolean {
  return user.is_active === false;
}

/** Whether `user` can be a member of a channel or a user group. */
export function canBeMember(user: User): boolean {
  return !isDeactivated(user) && user.user_id !== SLACKBOT;
}

/** Derives a bot's ids by replacing the first letter of `userId`. */
export function getBotIds(userId: string): { bot_id: string; app_id: string } {
  return { bot_id: `B${userId.slice(1)}`, app_id: `A${userId.slice(1)}` };
}

export function serializeUsers(context: SlackContext, list: User[], includeLocale?: boolean): JsonObject[] {
  const timeZoneFields = new Map<string, JsonObject>();
  const serializeTimeZone = (tz: string): JsonObject => ({
    tz,
    tz_label: formatTimeZoneName(tz, context.now),
    tz_offset: getUtcOffset(context.now, tz) / 1000,
  });
  return list.map((user) => {
    const tz = user.timezone ?? DEFAULT_TIME_ZONE;
    const roles = { is_admin: isAdmin(user), is_owner: user.role === "owner", is_primary_owner: user.role === "owner" };
    return {
      id: user.user_id,
      team_id: context.caller.teamId,
      name: user.username,
      deleted: isDeactivated(user),
      color: NAME_COLOR,
      real_name: user.real_name ?? user.username,
      ...timeZoneFields.getOrInsertComputed(tz, serializeTimeZone),
      profile: serializeProfile(context, user),
      ...roles,
      is_restricted: user.role === "guest",
      is_ultra_restricted: false,
      is_bot: user.is_bot === true,
      is_app_user: false,
      has_2fa: false,
      is_email_confirmed: isHuman(user),
      who_can_share_contact_card: "EVERYONE",
      enterprise_user: {
        id: user.user_id,
        enterprise_id: "",
        enterprise_name: "",
        ...roles,
        teams: [context.caller.teamId],
      },
      updated: toEpochSeconds(user.created_at, DEFAULT_CREATION_SECONDS),
      locale: includeLocale ? "en-US" : undefined,
    };
  });
}

function isHuman(user: User): boolean {
  return !user.is_bot && user.user_id !== SLACKBOT;
}

export function getNameParts(user: User): { first_name: string; last_name: string } {
  const [first = "", ...rest] = (user.real_name ?? user.username).split(" ");
  return { first_name: user.first_name ?? first, last_name: user.last_name ?? rest.join(" ") };
}

export function serializeProfile(context: SlackContext, user: User): JsonObject {
  const realName = user.real_name ?? user.username;
  const displayName = user.display_name ?? "";
  const hasStatus = user.status_expires_at === null || fromTimestamp(user.status_expires_at) > context.now;
  const bot = user.is_bot ? getBotIds(user.user_id) : undefined;
  return {
    title: user.title ?? "",
    phone: user.phone ?? "",
    skype: "",
    real_name: realName,
    real_name_normalized: removeAccents(realName),
    display_name: displayName,
    display_name_normalized: removeAccents(displayName),
    ...getNameParts(user),
    email: user.user_id === SLACKBOT ? undefined : user.email,
    pronouns: user.pronouns ?? undefined,
    start_date: user.start_date ?? undefined,
    fields: user.fields ?? {},
    status_text: (hasStatus && user.status_text) || "",
    status_emoji: (hasStatus && user.status_emoji) || "",
    status_text_canonical: "",
    status_emoji_display_info: [],
    status_clear_on_focus_end: false,
    status_expiration: hasStatus ? toEpochSeconds(user.status_expires_at) : 0,
    ...(isHuman(user) ? { huddle_state: "default_unset" } : { always_active: true }),
    bot_id: bot?.bot_id,
    api_app_id: bot?.app_id,
    ...serializePhoto(context, user),
    team: context.caller.teamId,
  };
}

const PHOTO_SIZES = [24, 32, 48, 72, 192, 512];
const DEFAULT_PHOTO = { avatar_hash: "g00000000000", ...buildImageFields(PHOTO_SIZES) };

export function serializePhoto({ baseUrl }: SlackContext, user: User): JsonObject {
  if (user.photo === null) return DEFAULT_PHOTO;
  const url = `${baseUrl}/avatars/${encodeURIComponent(user.user_id)}`;
  return {
    avatar_hash: user.photo.slice(0, 12),
    is_custom_image: true,
    ...buildImageFields(["original", ...PHOTO_SIZES], url),
  };
}

function removeAccents(name: string): string {
  return name
    .normalize("NFD")
    .replace(/[\u0300-\u036f]/g, "")
    .normalize("NFC");
}

export function getTeamDomain(teamName: string): string {
  return (
    removeAccents(teamName)
      .toLowerCase()
      .match(/[a-z0-9]+/g) ?? ["workspace"]
  ).join("-");
}

export function buildWorkspaceUrl({ teamName }: Pick<Caller, "teamName">): string {
  return `https://${getTeamDomain(teamName)}.slack.com/`;
}
