import type { Row } from "../../protocol/diff.ts";
import { addEmails, addSeedRow, type SeedDefaults, toHandle } from "../../service-kit/seed-defaults.ts";
import { parseSeedTime } from "../../service-kit/seed-values.ts";
import type { Seed } from "../../service-kit/service.ts";
import { FIRST_TEAM } from "./seed.ts";

/** Messages without a time follow each other by a minute, from this time or from the latest one that has one. */
const FIRST_MESSAGE_TIME = Date.UTC(2025, 0, 6, 9);

const ID_PREFIXES = {
  teams: "T",
  users: "U",
  channels: "C",
  files: "F",
  bookmarks: "Bk",
  reminders: "Rm",
  usergroups: "S",
  scheduled_messages: "Q",
  file_messages: "FM",
};

export const seedDefaults: SeedDefaults = {
  ids: Object.fromEntries(
    Object.entries(ID_PREFIXES).map(([table, prefix]) => [
      table,
      (digest: string) => prefix + digest.slice(0, 10).toUpperCase(),
    ]),
  ),

  prepare(seed) {
    for (const user of seed.users ?? []) {
      const name = user.email ?? user.real_name ?? user.display_name;
      if (name) user.username ??= toHandle(name);
    }
    addEmails(seed.users, "username");
    addMessageIds(seed.messages ?? []);
  },

  complete(seed, newRows) {
    const [users = [], channels = []] = [seed.users, seed.channels];
    if ([...users, ...channels].some((row) => newRows.has(row))) addMemberships(seed, newRows);
    // A reply may name its parent by its text, and is in the parent's channel.
    const messages = seed.messages ?? [];
    const parents = new Map(
      messages.flatMap((row) => [[row.message_text, row] as const, [row.message_id, row] as const]),
    );
    for (const message of messages) {
      const parent = message.parent_id ? parents.get(message.parent_id) : undefined;
      if (parent)
        Object.assign(message, { parent_id: parent.message_id, channel_id: message.channel_id ?? parent.channel_id });
    }
  },
};

function addMessageIds(messages: Row[]): void {
  const usedIds = new Set(messages.map(({ message_id }) => message_id));
  const getTime = (row: Row): number => parseSeedTime(row.created_at) ?? (Number(row.message_id) * 1000 || 0);
  let lastTime = messages.reduce((latest, row) => Math.max(latest, getTime(row)), 0) || FIRST_MESSAGE_TIME;
  const lastMicroseconds = new Map<number, number>();
  for (const message of messages.filter(({ message_id }) => message_id === undefined)) {
    if (!getTime(message)) lastTime += 60_000;
    const seconds = Math.floor((getTime(message) || lastTime) / 1000);
    let microseconds = lastMicroseconds.get(seconds) ?? 99;
    while (usedIds.has(message.message_id))
      message.message_id = `${seconds}.${String(++microseconds).padStart(6, "0")}`;
    lastMicroseconds.set(seconds, microseconds);
    usedIds.add(message.message_id);
  }
}

/** New users join the workspace. A new public channel without listed members has everyone. */
function addMemberships(seed: Seed, newRows: ReadonlySet<Row>): void {
  const { team_id } = seed.teams?.[0] ?? addSeedRow(seed, "teams", { ...FIRST_TEAM });
  const users = seed.users ?? [];
  const joinedIds = new Set([
    ...(seed.user_teams ?? []).map((row) => row.user_id),
    ...(seed.channel_members ?? []).map((row) => row.channel_id),
  ]);
  for (const { user_id } of users.filter((user) => newRows.has(user) && !joinedIds.has(user.user_id))) {
    addSeedRow(seed, "user_teams", { user_id, team_id, role: user_id === users[0]?.user_id ? "owner" : "member" });
  }
  for (const channel of (seed.channels ?? []).filter((row) => newRows.has(row))) {
    channel.team_id ??= team_id;
    if (channel.is_private || channel.is_dm || channel.is_gc || joinedIds.has(channel.channel_id)) continue;
    for (const { user_id } of users) addSeedRow(seed, "channel_members", { channel_id: channel.channel_id, user_id });
  }
}
