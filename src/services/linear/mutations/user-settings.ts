import type { LinearContext } from "../context.ts";
import { createNotFoundError } from "../errors.ts";
import { type Input, StoredSettings } from "../model/index.ts";
import { userSettings, users } from "../tables/index.ts";
import { toPatch } from "./inputs.ts";
import { insertRow, type Mutation, updateRow } from "./rows.ts";

/** The inputs that are merged with the stored value, and to how many levels. */
const MERGE_DEPTHS = { settings: 1, notificationChannelPreferences: 1, notificationCategoryPreferences: 2 };

/** A key whose value in `changes` is null is removed. */
function mergeObjects(stored: unknown, changes: unknown, depth: number): Input {
  const merged = new Map(Object.entries(stored ?? {}));
  for (const [key, value] of Object.entries(changes ?? {})) {
    if (value === null) merged.delete(key);
    else merged.set(key, depth > 1 ? mergeObjects(merged.get(key), value, depth - 1) : value);
  }
  return Object.fromEntries(merged);
}

function updateSettings(context: LinearContext, userId: string, input: Input): Input {
  if (!context.store.get(users, { id: userId })) throw createNotFoundError("UserSettings");
  context.requireAdmin("change another user's settings", userId);
  const stored: Input | undefined = context.store.get(userSettings, { userId });
  const merged = Object.entries(MERGE_DEPTHS).map(([name, depth]) => [
    name,
    mergeObjects(stored?.[name], input[name], depth),
  ]);
  const patch = toPatch(context, StoredSettings, { ...input, ...Object.fromEntries(merged) });
  if (stored) updateRow(context, StoredSettings, String(stored.id), patch);
  else insertRow(context, StoredSettings, { ...patch, userId }, userId);
  return { userId };
}

export const userSettingsMutations: Record<string, Mutation> = {
  userSettingsUpdate: (context, { id, input }) =>
    updateSettings(context, context.store.get(userSettings, { id })?.userId ?? id, input),
  notificationCategoryChannelSubscriptionUpdate: (context, { category, channel, subscribe }) =>
    updateSettings(context, context.userId, {
      notificationCategoryPreferences: { [String(category)]: { [String(channel)]: subscribe } },
    }),
};
