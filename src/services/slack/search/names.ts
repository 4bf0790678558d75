import type { SlackContext } from "../context.ts";
import { findChannelById, findChannelByName, findDirectChannel } from "../workspace/channels.ts";
import { selectUsers } from "../workspace/users.ts";

/** Turns `<@U1|ann>` into `U1`, and `@ann` or `#ann` into `ann`. */
function stripMentionSyntax(value: string): string {
  return value.replace(/^<?[@#]?/, "").replace(/[|>].*/s, "");
}

/** Returns the users with exactly this id, name or email or, if there are none, with this word in their full name. */
export function findUserIdsByName(context: SlackContext, value: string): string[] {
  const name = stripMentionSyntax(value);
  if (name.toLowerCase() === "me") return [context.caller.id];
  const findIds = (condition: string): string[] => selectUsers(context, condition, name).map((user) => user.user_id);
  // A mention identifies one user, who can be found by an index.
  const mentionedIds = /^<?@/.test(value) ? findIds("(u.user_id = ?2 OR u.username = ?2)") : [];
  if (mentionedIds.length > 0) return mentionedIds;
  const exactIds = findIds("?2 COLLATE NOCASE IN (u.user_id, u.username, u.display_name, u.real_name, u.email)");
  if (exactIds.length > 0 || name === "") return exactIds;
  return findIds(
    "instr(lower(' ' || replace(u.username, '.', ' ') || ' ' || coalesce(u.real_name, '') || ' '), lower(' ' || ?2 || ' '))",
  );
}

/** Returns the channel with this id or name or, if there is none, the caller's DMs with the users that it names. */
export function findChannelIdsByName(context: SlackContext, value: string): string[] {
  const name = stripMentionSyntax(value);
  const channel = /^<?@/.test(value)
    ? undefined
    : (findChannelById(context, name) ?? findChannelByName(context, name.toLowerCase()));
  if (channel) return [channel.channel_id];
  return findUserIdsByName(context, value).flatMap((id) => findDirectChannel(context, [id])?.channel_id ?? []);
}
