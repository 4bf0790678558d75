import type { GraphQLEnumType, GraphQLResolveInfo } from "graphql";
import type { Row } from "../../../protocol/diff.ts";
import type { LinearContext } from "../context.ts";
import { StoredSettings } from "../model/index.ts";
import { userSettings, users } from "../tables/index.ts";

const ALL_CHANNELS = { desktop: true, email: true, mobile: true, slack: true };

/** The keys of the `settings` input that are fields of `UserSettings`. */
const FLAGS = ["autoAssignToSelf", "showCodeBlockLineNumbers", "showFullUserNames"];

/** Returns the `UserSettings` of the user `userId`: the defaults, overridden by what that user has set. */
export function loadUserSettings({ store }: LinearContext, userId: string, { schema }: GraphQLResolveInfo): Row {
  const defaults = Object.fromEntries([...StoredSettings.columns].map(([name, column]) => [name, column.default]));
  const createdAt = store.get(users, { id: userId })?.createdAt;
  const row: Row = store.get(userSettings, { userId }) ?? {
    ...defaults,
    id: userId,
    userId,
    createdAt,
    updatedAt: createdAt,
  };
  const getObject = (column: string): Record<string, object> => row[column] as Record<string, object>;
  const categories = (schema.getType("NotificationCategory") as GraphQLEnumType).getValues();
  return {
    ...row,
    ...Object.fromEntries(FLAGS.map((name) => [name, Boolean(getObject("settings")[name] ?? row[name])])),
    notificationChannelPreferences: { ...ALL_CHANNELS, ...getObject("notificationChannelPreferences") },
    notificationCategoryPreferences: Object.fromEntries(
      categories.map(({ name }) => [name, { ...ALL_CHANNELS, ...getObject("notificationCategoryPreferences")[name] }]),
    ),
  };
}
