import { z } from "zod";
import { decodeRow } from "../../../service-kit/store.ts";
import { toTimestamp } from "../../../service-kit/time.ts";
import { booleanArgument, optionalStringArgument, parseList, stringArgument } from "../arguments.ts";
import type { SlackContext } from "../context.ts";
import { throwSlackError } from "../errors.ts";
import { type Arguments, defineReadMethod, defineWriteMethod, type Method } from "../method.ts";
import { type JsonObject, usergroupMembers, usergroups, users } from "../tables/index.ts";
import { DEFAULT_CREATION_SECONDS, toEpochSeconds } from "../time.ts";
import { isNameTaken, requireChannel } from "../workspace/channels.ts";
import { generateId } from "../workspace/rows.ts";
import { canBeMember, findUsers } from "../workspace/users.ts";

type Group = typeof usergroups.$inferSelect;

const SECTION_ARGUMENTS = ["additional_channels", "enable_section"];

const countArgument = booleanArgument("Include the number of members");
const groupArguments = { usergroup: stringArgument("The group's id"), include_count: countArgument };
const nameArgument = z.string("missing_subteam_name").max(255, "name_too_long").describe("The group's name");

const fieldArguments = {
  handle: z.string().max(255, "bad_handle").optional().describe("What mentions it, without the @"),
  description: optionalStringArgument("What it is for"),
  channels: optionalStringArgument("The ids of its default channels, separated by commas"),
};

function requireGroup({ store, caller }: SlackContext, usergroup_id: string): Group {
  return store.get(usergroups, { usergroup_id, team_id: caller.teamId }) ?? throwSlackError("no_such_subteam");
}

function checkMayEdit({ caller }: SlackContext): void {
  if (caller.role === "guest") throwSlackError("permission_denied");
}

function readFields(
  context: SlackContext,
  args: Arguments<typeof fieldArguments> & { name?: string },
  own?: Group,
): Partial<Group> {
  const { store, caller } = context;
  const [name, handle] = [args.name?.trim(), args.handle?.replace(/^@/, "")];
  const isUsed = (column: "name" | "handle", value: string): boolean => {
    const clauses = `WHERE team_id = ? AND ${column} = ? COLLATE NOCASE AND usergroup_id IS NOT ? LIMIT 1`;
    return store.select(usergroups, clauses, caller.teamId, value, own?.usergroup_id ?? null).length > 0;
  };
  if (name === "") throwSlackError("missing_subteam_name");
  if (name && isUsed("name", name)) throwSlackError("name_already_exists");
  if (handle && handle !== own?.handle) {
    if (!/^[a-z0-9._-]+$/.test(handle)) throwSlackError("bad_handle");
    if (["here", "channel", "everyone"].includes(handle)) throwSlackError("forbidden_handle");
    // Handles share a namespace with channel names and usernames.
    if (isUsed("handle", handle) || isNameTaken(context, handle) || store.get(users, { username: handle })) {
      throwSlackError("handle_already_exists");
    }
  }
  const channel_ids =
    args.channels === undefined
      ? undefined
      : parseList(args.channels).map((id) => requireChannel(context, id).channel_id);
  return { name, handle, description: args.description, channel_ids };
}

function serializeGroups(
  context: SlackContext,
  id: string | null,
  options: { count?: boolean; users?: boolean; disabled?: boolean },
): JsonObject[] {
  const rows = context.store.query(
    `SELECT g.*, (SELECT json_group_array(user_id) FROM slack_usergroup_members WHERE usergroup_id = g.usergroup_id) AS members
     FROM slack_usergroups g WHERE ${id === null ? "team_id" : "usergroup_id"} = ? AND (? OR NOT is_disabled) ORDER BY name`,
    id ?? context.caller.teamId,
    Number(options.disabled ?? false),
  );
  return rows.map((row) => {
    const group = decodeRow(usergroups, row);
    const members: string[] = JSON.parse(row.members as string);
    const created = toEpochSeconds(group.created_at, DEFAULT_CREATION_SECONDS);
    const updated = toEpochSeconds(group.updated_at, created);
    return {
      id: group.usergroup_id,
      team_id: group.team_id,
      is_usergroup: true,
      name: group.name,
      description: group.description ?? "",
      handle: group.handle ?? "",
      is_external: false,
      date_create: created,
      date_update: updated,
      date_delete: group.is_disabled ? updated : 0,
      auto_type: null,
      created_by: group.created_by,
      updated_by: group.updated_by ?? group.created_by,
      deleted_by: group.is_disabled ? group.updated_by : null,
      prefs: { channels: group.channel_ids ?? [], groups: [] },
      users: options.users ? members : undefined,
      user_count: options.count ? members.length : undefined,
    };
  });
}

function updateGroup(
  context: SlackContext,
  args: { usergroup: string; include_count?: boolean },
  buildPatch: (group: Group) => Partial<Group>,
): JsonObject {
  checkMayEdit(context);
  const group = requireGroup(context, args.usergroup);
  const auditColumns = { updated_by: context.caller.id, updated_at: toTimestamp(context.now) };
  context.store.update(usergroups, { usergroup_id: group.usergroup_id }, { ...buildPatch(group), ...auditColumns });
  return serializeGroupResult(context, group, args.include_count);
}

function serializeGroupResult(context: SlackContext, group: Group, count: boolean | undefined): JsonObject {
  return { usergroup: serializeGroups(context, group.usergroup_id, { count, users: true, disabled: true })[0] };
}

function listMemberIds({ store }: SlackContext, { usergroup_id }: Group): string[] {
  return store.all(usergroupMembers, { usergroup_id }).map((member) => member.user_id);
}

function setMembers(context: SlackContext, group: Group, ids: string[]): void {
  const { usergroup_id } = group;
  if (group.is_disabled) throwSlackError("subteam_disabled");
  if (ids.length === 0) throwSlackError("no_users_provided");
  const found = findUsers(context, ids);
  if (found.size < ids.length || !found.values().every(canBeMember)) throwSlackError("invalid_users");
  const previousIds = new Set(listMemberIds(context, group));
  for (const user_id of previousIds)
    if (!found.has(user_id)) context.store.delete(usergroupMembers, { usergroup_id, user_id });
  for (const user_id of ids)
    if (!previousIds.has(user_id)) context.store.insert(usergroupMembers, { usergroup_id, user_id });
}

export const usergroupMethods: Method[] = [
  defineWriteMethod({
    name: "usergroups.create",
    description: "Creates a user group, with no members.",
    args: { name: nameArgument, ...fieldArguments, include_count: countArgument },
    unsupported: SECTION_ARGUMENTS,
    run(context, args) {
      checkMayEdit(context);
      const group = context.store.insert(usergroups, {
        name: args.name,
        ...readFields(context, args),
        usergroup_id: generateId(context.ids, "S"),
        team_id: context.caller.teamId,
        created_by: context.caller.id,
        created_at: toTimestamp(context.now),
      });
      return serializeGroupResult(context, group, args.include_count);
    },
  }),

  defineWriteMethod({
    name: "usergroups.update",
    description: "Changes a user group's name, handle, description or default channels.",
    args: { ...groupArguments, name: nameArgument.optional(), ...fieldArguments },
    unsupported: SECTION_ARGUMENTS,
    run: (context, args) => updateGroup(context, args, (group) => readFields(context, args, group)),
  }),

  defineWriteMethod({
    name: "usergroups.disable",
    description: "Disables a user group.",
    args: groupArguments,
    run: (context, args) =>
      updateGroup(context, args, (group) =>
        group.is_disabled ? throwSlackError("already_disabled") : { is_disabled: true },
      ),
  }),

  defineWriteMethod({
    name: "usergroups.enable",
    description: "Enables a disabled user group.",
    args: groupArguments,
    run: (context, args) =>
      updateGroup(context, args, (group) =>
        group.is_disabled ? { is_disabled: false } : throwSlackError("already_enabled"),
      ),
  }),

  defineReadMethod({
    name: "usergroups.list",
    description: "Lists the workspace's user groups.",
    args: {
      include_count: countArgument,
      include_disabled: booleanArgument("Include disabled groups"),
      include_users: booleanArgument("Include each group's members"),
    },
    run: (context, args) => ({
      usergroups: serializeGroups(context, null, {
        count: args.include_count,
        users: args.include_users,
        disabled: args.include_disabled,
      }),
    }),
  }),

  defineReadMethod({
    name: "usergroups.users.list",
    description: "Lists the ids of a user group's members.",
    args: {
      usergroup: groupArguments.usergroup,
      include_disabled: booleanArgument("Allow a disabled group"),
    },
    run(context, args) {
      const group = requireGroup(context, args.usergroup);
      if (group.is_disabled && !args.include_disabled) throwSlackError("no_such_subteam");
      return { users: listMemberIds(context, group) };
    },
  }),

  defineWriteMethod({
    name: "usergroups.users.update",
    description: "Replaces all of a user group's members.",
    args: { ...groupArguments, users: z.string().describe("Every member's id, separated by commas") },
    unsupported: ["additional_channels", "is_shared"],
    run: (context, args) =>
      updateGroup(context, args, (group) => {
        setMembers(context, group, parseList(args.users));
        return {};
      }),
  }),
];
