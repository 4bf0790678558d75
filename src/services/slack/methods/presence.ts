import { z } from "zod";
import { toTimestamp } from "../../../service-kit/time.ts";
import { optionalStringArgument, parseList, stringArgument } from "../arguments.ts";
import type { SlackContext } from "../context.ts";
import { throwSlackError } from "../errors.ts";
import { defineReadMethod, defineWriteMethod, type Method } from "../method.ts";
import { type JsonObject, userProfiles } from "../tables/index.ts";
import { toEpochSeconds } from "../time.ts";
import { upsertRow } from "../workspace/rows.ts";
import { findUsers, isDeactivated, requireUser, type User } from "../workspace/users.ts";

const MAX_SNOOZE_MINUTES = 24 * 60;

const userArguments = { user: optionalStringArgument("By default the caller") };

function serializeSnooze({ now }: SlackContext, user: User): JsonObject {
  const snooze_endtime = toEpochSeconds(user.snoozed_until);
  const snooze_remaining = snooze_endtime - Math.floor(now / 1000);
  if (snooze_remaining <= 0) return { snooze_enabled: false };
  return { snooze_enabled: true, snooze_endtime, snooze_remaining, snooze_is_indefinite: false };
}

/** Daily schedules are not implemented, so only a snooze enables Do Not Disturb. Slack reports an absent time as 1. */
function serializeDnd(context: SlackContext, user: User): JsonObject {
  const { snooze_enabled, snooze_endtime = 1 } = serializeSnooze(context, user);
  const start = snooze_enabled ? Math.floor(context.now / 1000) : 1;
  return { dnd_enabled: snooze_enabled, next_dnd_start_ts: start, next_dnd_end_ts: snooze_endtime };
}

function setSnooze(context: SlackContext, snoozed_until: string | null): User {
  upsertRow(context.store, userProfiles, { user_id: context.caller.id }, { snoozed_until });
  return requireUser(context, context.caller.id);
}

export const presenceMethods: Method[] = [
  defineReadMethod({
    name: "users.getPresence",
    description: "Returns whether a user is active or away.",
    args: userArguments,
    run(context, args) {
      const user = requireUser(context, args.user || context.caller.id);
      const manual_away = user.presence === "away";
      const own = user.user_id === context.caller.id && {
        online: true,
        auto_away: false,
        manual_away,
        connection_count: 1,
      };
      return { presence: manual_away || isDeactivated(user) ? "away" : "active", ...own };
    },
  }),

  defineWriteMethod({
    name: "users.setPresence",
    description: "Marks the caller as away, or as present again.",
    args: { presence: z.enum(["auto", "away"], "invalid_presence") },
    run({ store, caller }, { presence }) {
      upsertRow(store, userProfiles, { user_id: caller.id }, { presence: presence === "away" ? presence : null });
      return {};
    },
  }),

  defineReadMethod({
    name: "dnd.info",
    description: "Returns a user's Do Not Disturb state.",
    args: userArguments,
    run(context, args) {
      const user = requireUser(context, args.user || context.caller.id);
      return {
        ...serializeDnd(context, user),
        ...(user.user_id === context.caller.id && serializeSnooze(context, user)),
      };
    },
  }),

  defineReadMethod({
    name: "dnd.teamInfo",
    description: "Returns several users' Do Not Disturb states.",
    args: { users: stringArgument("User ids, separated by commas") },
    run(context, args) {
      const ids = parseList(args.users);
      const found = findUsers(context, ids);
      return {
        users: Object.fromEntries(
          ids.map((id) => [id, serializeDnd(context, found.get(id) ?? throwSlackError("user_not_found"))]),
        ),
      };
    },
  }),

  defineWriteMethod({
    name: "dnd.setSnooze",
    description: "Pauses the caller's notifications.",
    args: {
      num_minutes: z.int("missing_duration").min(1, "missing_duration").max(MAX_SNOOZE_MINUTES, "too_long"),
    },
    run: (context, args) =>
      serializeSnooze(context, setSnooze(context, toTimestamp(context.now + args.num_minutes * 60_000))),
  }),

  defineWriteMethod({
    name: "dnd.endSnooze",
    description: "Ends the caller's snooze.",
    run(context) {
      if (!serializeSnooze(context, requireUser(context, context.caller.id)).snooze_enabled)
        throwSlackError("snooze_not_active");
      return { ...serializeDnd(context, setSnooze(context, null)), snooze_enabled: false };
    },
  }),

  defineWriteMethod({
    name: "dnd.endDnd",
    description: "Ends the caller's Do Not Disturb session, if there is one.",
    run(context) {
      setSnooze(context, null);
      return {};
    },
  }),
];
