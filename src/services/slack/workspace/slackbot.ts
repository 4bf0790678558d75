// Slackbot is a member of every workspace. It has a `users` row only if a template gives it one or it is in a DM.
import { getTableColumns } from "drizzle-orm";
import { createNullRow } from "../../../service-kit/sql.ts";
import type { Store } from "../../../service-kit/store.ts";
import { userProfiles, users } from "../tables/index.ts";
import type { User } from "./users.ts";

export const SLACKBOT = "USLACKBOT";

const COLUMNS = {
  user_id: SLACKBOT,
  username: "slackbot",
  email: "slackbot@slack.invalid",
  real_name: "Slackbot",
  display_name: "Slackbot",
};

export const SLACKBOT_USER = {
  ...createNullRow([...Object.keys(getTableColumns(users)), ...Object.keys(getTableColumns(userProfiles)), "role"]),
  ...COLUMNS,
} as User;

/** Inserts Slackbot's `users` row if there is none, so that other rows can reference it. */
export function insertSlackbot(store: Store): void {
  if (store.get(users, { user_id: SLACKBOT })) return;
  store.insert(users, { ...COLUMNS, username: store.get(users, { username: "slackbot" }) ? SLACKBOT : "slackbot" });
}
