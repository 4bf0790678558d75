import { z } from "zod";
import { toTimestamp } from "../../../service-kit/time.ts";
import { booleanArgument, objectArgument, optionalStringArgument } from "../arguments.ts";
import type { SlackContext } from "../context.ts";
import { throwSlackError, throwSlackErrorWithMessage } from "../errors.ts";
import { defineReadMethod, defineWriteMethod, type Method } from "../method.ts";
import { type JsonObject, profileFields, userProfiles, users } from "../tables/index.ts";
import { isEmoji, normalizeEmojiName } from "../workspace/emoji.ts";
import { upsertRow } from "../workspace/rows.ts";
import { SLACKBOT } from "../workspace/slackbot.ts";
import { getNameParts, isAdmin, requireUser, serializePhoto, serializeProfile, type User } from "../workspace/users.ts";

const MAX_CUSTOM_FIELDS = 50;
const MAX_EPOCH_SECONDS = 9_999_999_999;

const boundedString = (maxLength: number) => z.string().max(maxLength, "too_long");

const profileSchema = z
  .strictObject({
    real_name: boundedString(100),
    display_name: boundedString(80),
    first_name: boundedString(50),
    last_name: boundedString(49),
    title: boundedString(120),
    email: z.email().max(100, "too_long"),
    phone: boundedString(100),
    pronouns: boundedString(100),
    start_date: z.union([z.iso.date(), z.literal("")]),
    status_text: boundedString(100),
    status_emoji: boundedString(100),
    status_expiration: z
      .union([z.number(), z.string()])
      .pipe(z.coerce.number<string | number>().int().min(0).max(MAX_EPOCH_SECONDS)),
    fields: z.record(boundedString(50), z.object({ value: boundedString(256), alt: boundedString(256).optional() })),
  })
  .partial();

type Changes = z.output<typeof profileSchema>;

function readChanges(
  context: SlackContext,
  user: User,
  args: { profile?: JsonObject; name?: string; value?: string },
): Changes {
  const { name, value = "" } = args;
  const single = name && (/^Xf/.test(name) ? { fields: { [name]: { value } } } : { [name]: value });
  const sent =
    args.profile ??
    (single || throwSlackErrorWithMessage("invalid_profile", "either profile, or name and value, is required"));
  // Unchanged fields are dropped, so that a client can send back a whole profile, read-only fields included.
  const current = serializeProfile(context, user);
  const changed = Object.entries(sent).filter(
    ([key, item]) => item !== null && JSON.stringify(item) !== JSON.stringify(current[key]),
  );
  const { data, error } = profileSchema.safeParse(Object.fromEntries(changed));
  if (data) return data;
  const [issue] = error.issues;
  if (issue?.message === "too_long") throwSlackError("too_long", { field: issue.path[0] });
  throwSlackErrorWithMessage("invalid_profile", `${issue?.path.join(".") || "profile"}: ${issue?.message}`);
}

/** Keeps `real_name` consistent with `first_name` and `last_name`, as Slack does. */
function buildNamePatch(
  user: User,
  { real_name, first_name, last_name }: Changes,
): { real_name?: string } & Partial<User> {
  if (real_name !== undefined) return { real_name, first_name: null, last_name: null };
  if (first_name === undefined && last_name === undefined) return {};
  const old = getNameParts(user);
  const parts = { first_name: first_name ?? old.first_name, last_name: last_name ?? old.last_name };
  return { real_name: `${parts.first_name} ${parts.last_name}`.trim(), ...parts };
}

function buildStatusPatch(context: SlackContext, user: User, changes: Changes): Partial<User> {
  const current = serializeProfile(context, user) as Required<Changes>;
  const { status_text, status_emoji, status_expiration } = { ...current, ...changes };
  if (!Object.keys(changes).some((key) => key.startsWith("status_"))) return {};
  const emoji = normalizeEmojiName(status_emoji) || (status_text && "speech_balloon");
  if (emoji && !isEmoji(context.store, emoji)) throwSlackError("profile_status_set_failed_not_valid_emoji");
  return {
    status_text: status_text || null,
    status_emoji: emoji ? `:${emoji}:` : null,
    status_expires_at: emoji && status_expiration ? toTimestamp(status_expiration * 1000) : null,
  };
}

function applyChanges(context: SlackContext, user: User, changes: Changes): void {
  const { store } = context;
  const { user_id } = user;
  const { display_name, title, email, phone, pronouns, start_date } = changes;
  const { real_name, ...nameParts } = buildNamePatch(user, changes);
  if (real_name?.trim() === "") throwSlackError("must_not_be_empty", { field: "real_name" });
  if ([real_name, display_name].some((name) => name?.toLowerCase() === "slackbot")) throwSlackError("reserved_name");
  if (email && !isAdmin(context.caller)) throwSlackError("not_admin");
  if (email && store.select(users, "WHERE email = ? COLLATE NOCASE AND user_id <> ?", email, user_id).length > 0) {
    throwSlackError("email_taken");
  }
  for (const [field_id, { value }] of Object.entries(changes.fields ?? {})) {
    const choices = store.get(profileFields, { field_id })?.possible_values;
    if (value === "" || !choices || choices.includes(value)) continue;
    throwSlackErrorWithMessage(
      "invalid_profile",
      `fields.${field_id} is "${value}"; expected one of ${choices.join(", ")}`,
    );
  }
  const fields =
    changes.fields && Object.keys(changes.fields).length > 0 ? { ...user.fields, ...changes.fields } : undefined;
  if (Object.keys(fields ?? {}).length > MAX_CUSTOM_FIELDS) {
    throwSlackErrorWithMessage(
      "invalid_profile",
      `profile.fields is over the limit of ${MAX_CUSTOM_FIELDS} custom fields`,
    );
  }
  store.update(users, { user_id }, { real_name, display_name, title, email });
  const status = buildStatusPatch(context, user, changes);
  upsertRow(store, userProfiles, { user_id }, { ...nameParts, ...status, phone, pronouns, start_date, fields });
}

function addFieldLabels({ store }: SlackContext, fields: JsonObject): JsonObject {
  const labels = new Map(store.all(profileFields).map(({ field_id, label }) => [field_id, label]));
  return Object.fromEntries(
    Object.entries(fields).map(([id, field]) => [id, { ...(field as JsonObject), label: labels.get(id) }]),
  );
}

export const profileMethods: Method[] = [
  defineReadMethod({
    name: "team.profile.get",
    description: "Lists the workspace's custom profile fields.",
    args: { visibility: z.enum(["all", "visible", "hidden"]).optional() },
    run({ store, caller }, { visibility = "all" }) {
      const section = {
        id: "Ps0CUSTOM",
        team_id: caller.teamId,
        section_type: "custom",
        label: "About me",
        order: 1,
        is_hidden: false,
      };
      const fields = store
        .select(profileFields, "ORDER BY field_id")
        .map(({ field_id: id, hint, ...field }, ordering) => ({
          id,
          ordering,
          ...field,
          hint: hint ?? "",
          options: { is_scim: false, is_protected: false },
          section_id: section.id,
        }))
        .filter(({ is_hidden }) => visibility === "all" || is_hidden === (visibility === "hidden"));
      return { profile: { fields, sections: [section] } };
    },
  }),

  defineReadMethod({
    name: "users.profile.get",
    description: "Returns a user's profile and status.",
    args: {
      user: optionalStringArgument("By default the caller"),
      include_labels: booleanArgument("Include the label of each custom field"),
    },
    run(context, args) {
      const profile = serializeProfile(context, requireUser(context, args.user || context.caller.id));
      if (args.include_labels) profile.fields = addFieldLabels(context, profile.fields as JsonObject);
      return { profile };
    },
  }),

  defineWriteMethod({
    name: "users.profile.set",
    description: "Changes the caller's profile or status. An admin may change another's.",
    args: {
      profile: objectArgument("Fields such as `title`, `status_text` and `status_emoji`", "invalid_profile").optional(),
      name: optionalStringArgument("One field's name, in place of `profile`"),
      value: optionalStringArgument("That field's value"),
      user: optionalStringArgument("By default the caller"),
    },
    run(context, args) {
      const { caller } = context;
      const user = requireUser(context, args.user || caller.id);
      if (user.user_id !== caller.id && !isAdmin(caller)) throwSlackError("not_admin");
      if (user.user_id === SLACKBOT) throwSlackError("permission_denied");
      if (user.user_id !== caller.id && isAdmin(user) && caller.role !== "owner")
        throwSlackError("cannot_update_admin_user");
      applyChanges(context, user, readChanges(context, user, args));
      return { username: user.username, profile: serializeProfile(context, requireUser(context, user.user_id)) };
    },
  }),

  defineWriteMethod({
    name: "users.setPhoto",
    description: "Sets the caller's photo.",
    uploadField: "image",
    unsupported: ["crop_w", "crop_x", "crop_y"],
    run(context, _, image) {
      if (!image?.size) throwSlackError("bad_image");
      upsertRow(context.store, userProfiles, { user_id: context.caller.id }, { photo: image.sha256 });
      return { profile: serializePhoto(context, requireUser(context, context.caller.id)) };
    },
  }),

  defineWriteMethod({
    name: "users.deletePhoto",
    description: "Removes the caller's photo.",
    run({ store, caller }) {
      store.update(userProfiles, { user_id: caller.id }, { photo: null });
      return {};
    },
  }),
];
