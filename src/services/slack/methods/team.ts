import { booleanArgument, optionalStringArgument } from "../arguments.ts";
import type { SlackContext } from "../context.ts";
import { throwSlackError } from "../errors.ts";
import { defineReadMethod, type Method } from "../method.ts";
import { CursorPage, cursorArguments } from "../paging.ts";
import { customEmoji, type JsonObject, teams } from "../tables/index.ts";
import { DEFAULT_CREATION_SECONDS, toEpochSeconds } from "../time.ts";
import { getStandardEmoji } from "../workspace/emoji.ts";
import { BOT_ICONS, buildImageFields } from "../workspace/images.ts";
import { buildWorkspaceUrl, getBotIds, getTeamDomain, isDeactivated, selectUsers } from "../workspace/users.ts";

const DEFAULT_ICON = { image_default: true, ...buildImageFields([34, 44, 68, 88, 102, 132, 230]) };

/** The workspace belongs to no Enterprise organization. */
const CONSTANT_TEAM_FIELDS = {
  email_domain: "",
  icon: DEFAULT_ICON,
  avatar_base_url: "https://files.slack.com/avatars/",
  is_verified: false,
  discoverable: "closed",
  lob_sales_home_enabled: false,
  is_sfdc_auto_slack: false,
  enterprise_id: "",
  enterprise_name: "",
  enterprise_domain: "",
};

/** Lists the caller's teams whose id is at least `start`. */
function listTeams({ store, caller }: SlackContext, start = ""): (typeof teams.$inferSelect)[] {
  const clauses = `WHERE team_id >= ?
    AND (team_id = ? OR team_id IN (SELECT team_id FROM slack_user_teams WHERE user_id = ?)) ORDER BY team_id`;
  return store.select(teams, clauses, start, caller.teamId, caller.id);
}

function serializeEmojiCategories(): JsonObject[] {
  return Object.entries(getStandardEmoji().categories).map(([name, emoji]) => ({
    name,
    emoji_names: emoji.map((names) => names[0]),
  }));
}

export const teamMethods: Method[] = [
  defineReadMethod({
    name: "api.test",
    description: "Echoes its arguments.",
    args: { error: optionalStringArgument("An error to answer with") },
    keepsUnknownArguments: true,
    run: (_, args) => (args.error ? throwSlackError(args.error, { args }) : { args }),
  }),

  defineReadMethod({
    name: "auth.test",
    description: "Returns the caller's identity.",
    run: ({ caller }) => ({
      url: buildWorkspaceUrl(caller),
      team: caller.teamName,
      user: caller.username,
      team_id: caller.teamId,
      user_id: caller.id,
      bot_id: caller.isBot ? getBotIds(caller.id).bot_id : undefined,
      enterprise_id: "",
      is_enterprise_install: false,
    }),
  }),

  defineReadMethod({
    name: "auth.teams.list",
    description: "Lists the caller's workspaces.",
    args: { include_icon: booleanArgument("Include each workspace's icon"), ...cursorArguments },
    run(context, args) {
      const page = new CursorPage("team", args);
      const icon = args.include_icon ? DEFAULT_ICON : undefined;
      const rows = page.take(listTeams(context, page.start), (team) => team.team_id);
      return { teams: rows.map((team) => ({ id: team.team_id, name: team.team_name, icon })), ...page.metadata };
    },
  }),

  defineReadMethod({
    name: "team.info",
    description: "Describes a workspace of the caller's.",
    args: {
      team: optionalStringArgument("Its id; by default the current one"),
      domain: optionalStringArgument("Its domain"),
    },
    unsupported: ["include_slackbot_availability"],
    run(context, args) {
      const isRequested = ({ team_id, team_name }: typeof teams.$inferSelect): boolean =>
        args.domain && !args.team
          ? getTeamDomain(team_name) === args.domain
          : team_id === (args.team || context.caller.teamId);
      const { team_id: id, team_name: name } =
        listTeams(context).find(isRequested) ?? throwSlackError("team_not_found");
      const url = buildWorkspaceUrl({ teamName: name });
      return {
        team: { id, name, url, domain: getTeamDomain(name), ...CONSTANT_TEAM_FIELDS },
      };
    },
  }),

  defineReadMethod({
    name: "bots.info",
    description: "Describes a bot.",
    args: { bot: optionalStringArgument("The `bot_id` of a message or a profile") },
    run(context, { bot }) {
      if (!bot) return {};
      const test = "u.is_bot AND 'B' || substr(u.user_id, 2) = ? LIMIT 1";
      const user = selectUsers(context, test, bot)[0] ?? throwSlackError("bot_not_found");
      return {
        bot: {
          id: bot,
          name: user.real_name ?? user.username,
          deleted: isDeactivated(user),
          updated: toEpochSeconds(user.created_at, DEFAULT_CREATION_SECONDS),
          app_id: getBotIds(user.user_id).app_id,
          user_id: user.user_id,
          icons: BOT_ICONS,
        },
      };
    },
  }),

  defineReadMethod({
    name: "emoji.list",
    description: "Lists the workspace's custom emoji.",
    args: { include_categories: booleanArgument("Also list the standard emoji, by category") },
    run: ({ store }, args) => ({
      emoji: Object.fromEntries(store.all(customEmoji).map(({ name, value }) => [name, value])),
      categories: args.include_categories ? serializeEmojiCategories() : undefined,
    }),
  }),
];
