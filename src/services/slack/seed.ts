import { HttpError } from "../../protocol/http-error.ts";
import type { Seed, ServiceContext, UserQuery } from "../../service-kit/service.ts";
import type { Store } from "../../service-kit/store.ts";
import { toTimestamp } from "../../service-kit/time.ts";
import { isTimeZone } from "../../service-kit/time-zones.ts";
import { channels, teams, users, userTeams } from "./tables/index.ts";
import { addMember } from "./workspace/channels.ts";
import { generateId } from "./workspace/rows.ts";
import { SLACKBOT } from "./workspace/slackbot.ts";

export const FIRST_TEAM = { team_id: "T01WORKSPACE", team_name: "Workspace" };

export function completeSeed(seed: Seed, file: ServiceContext["getFile"]): void {
  checkRows(seed);
  if (seed.users?.length && !seed.teams?.length) seed.teams = [{ ...FIRST_TEAM, created_at: null }];
  for (const row of seed.reminders ?? []) if (!row.delivered_at && !row.completed_at) row.due_at ??= row.remind_at;
  const contents = new Map(seed.file_details?.map((row) => [row.file_id, row.content as string]));
  for (const row of seed.files ?? []) row.file_size ??= file(contents.get(row.file_id) ?? "")?.size ?? null;
}

function checkRows(seed: Seed): void {
  checkColumn(seed, "users", "timezone", "is not an IANA time zone such as Europe/Paris", isTimeZone);

  const tombstones = seed.message_details?.filter(({ subtype }) => subtype === "tombstone") ?? [];
  const parents = new Set([...(seed.messages ?? []), ...tombstones].map((row) => row.message_id));
  checkColumn(seed, "messages", "parent_id", "matches no message_id", (id) => parents.has(id));

  const matchesList = (type: string) => (list: unknown) =>
    Array.isArray(list) && list.every((item) => item !== null && typeof item === type);
  checkColumn(seed, "messages", "blocks", "must be a list of blocks", matchesList("object"));
  checkColumn(seed, "messages", "attachments", "must be a list of attachments", matchesList("object"));
  checkColumn(seed, "channel_details", "previous_names", "must be a list of names", matchesList("string"));
  checkColumn(seed, "message_details", "deleted_file_ids", "must be a list of file ids", matchesList("string"));
  checkColumn(seed, "profile_fields", "possible_values", "must be a list of choices", matchesList("string"));
  checkColumn(seed, "reminders", "weekdays", "must be a list of days", matchesList("string"));
}

function checkColumn<Value>(
  seed: Seed,
  table: string,
  column: string,
  problem: string,
  isValid: (value: Value) => boolean,
): void {
  for (const [index, row] of seed[table]?.entries() ?? []) {
    const value = row[column] ?? null;
    if (value === null || isValid(value as Value)) continue;
    throw new HttpError(
      400,
      `table ${table}, row ${index + 1}, column ${column}: ${JSON.stringify(value).slice(0, 80)} ${problem}`,
    );
  }
}

/** With neither `id` nor `email`, prefers a bot, since agents usually act as one. */
export function findUser(store: Store, { id, email }: UserQuery): string | undefined {
  if (id === undefined && email === undefined) {
    const clauses = "WHERE is_active IS NOT 0 AND user_id <> ? ORDER BY is_bot DESC, user_id LIMIT 1";
    return store.select(users, clauses, SLACKBOT)[0]?.user_id;
  }
  const byId = id === undefined ? undefined : store.get(users, { user_id: id });
  return (byId ?? store.select(users, "WHERE email = ? COLLATE NOCASE LIMIT 1", email ?? null)[0])?.user_id;
}

export function createFirstUser(context: Omit<ServiceContext, "userId">, user: UserQuery): string {
  const { store, ids } = context;
  const created_at = toTimestamp(context.now);
  const { team_id } = store.get(teams, {}) ?? store.insert(teams, { ...FIRST_TEAM, created_at });
  const email = user.email ?? "agent@example.com";
  const username = email.replace(/@.*/s, "") || "agent";
  const { user_id } = store.insert(users, { user_id: user.id ?? generateId(ids, "U"), username, email, created_at });
  store.insert(userTeams, { user_id, team_id, role: "owner" });
  const general =
    store.get(channels, { channel_name: "general" }) ??
    store.insert(channels, { channel_id: generateId(ids, "C"), channel_name: "general", team_id, created_at });
  addMember(context, general.channel_id, user_id);
  return user_id;
}
