import { booleanArgument, optionalStringArgument, parseList, stringArgument } from "../arguments.ts";
import { throwSlackError } from "../errors.ts";
import { defineReadMethod, type Method } from "../method.ts";
import { CursorPage, cursorArguments } from "../paging.ts";
import { SLACKBOT, SLACKBOT_USER } from "../workspace/slackbot.ts";
import {
  findUsers,
  getTeamDomain,
  requireUser,
  selectUsers,
  serializePhoto,
  serializeUsers,
} from "../workspace/users.ts";

const localeArgument = booleanArgument("Include each user's locale");

export const userMethods: Method[] = [
  defineReadMethod({
    name: "users.list",
    description: "Lists the workspace's users, bots and deactivated ones included.",
    args: { include_locale: localeArgument, ...cursorArguments },
    run(context, args) {
      const page = new CursorPage("user", args, 1000);
      const fetched = selectUsers(context, "u.user_id >= ? ORDER BY u.user_id LIMIT +?", page.start, page.fetchSize);
      if (page.start <= SLACKBOT && !fetched.some(({ user_id }) => user_id === SLACKBOT)) {
        fetched.splice(fetched.findLastIndex(({ user_id }) => user_id < SLACKBOT) + 1, 0, SLACKBOT_USER);
      }
      const members = serializeUsers(
        context,
        page.take(fetched, (user) => user.user_id),
        args.include_locale,
      );
      return { members, cache_ts: Math.floor(context.now / 1000), ...page.metadata };
    },
  }),

  defineReadMethod({
    name: "users.info",
    description: "Describes a user, or several.",
    args: {
      user: optionalStringArgument("The user's id"),
      users: optionalStringArgument("Several ids, separated by commas, in place of `user`"),
      include_locale: localeArgument,
    },
    run(context, args) {
      const ids = args.users ? parseList(args.users) : [args.user ?? ""];
      const found = findUsers(context, ids);
      const list = ids.map((id) => found.get(id) ?? throwSlackError("user_not_found"));
      const users = serializeUsers(context, list, args.include_locale);
      return args.users ? { users } : { user: users[0] };
    },
  }),

  defineReadMethod({
    name: "users.lookupByEmail",
    description: "Finds an active user by email address.",
    args: { email: stringArgument("The address, in any case") },
    run(context, args) {
      const find = (test: string) =>
        selectUsers(context, `${test} AND u.is_active IS NOT 0 LIMIT 1`, args.email.trim())[0];
      // The case-sensitive lookup comes first because it can use the index.
      const user = find("u.email = ?") ?? find("u.email = ? COLLATE NOCASE") ?? throwSlackError("users_not_found");
      return { user: serializeUsers(context, [user])[0] };
    },
  }),

  defineReadMethod({
    name: "users.identity",
    description: "Returns the caller's name, email address and workspace.",
    run(context) {
      const { id, teamId, teamName } = context.caller;
      const user = requireUser(context, id);
      return {
        user: { id, name: user.real_name ?? user.username, email: user.email, ...serializePhoto(context, user) },
        team: { id: teamId, name: teamName, domain: getTeamDomain(teamName) },
      };
    },
  }),
];
