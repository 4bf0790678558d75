import { z } from "zod";
import { LIMITS } from "../../../protocol/limits.ts";
import { ServiceError } from "../../../service-kit/errors.ts";
import { getQuotedTableName } from "../../../service-kit/store.ts";
import {
  type BoxContext,
  defineOperation,
  findUserByLogin,
  generateId,
  JSON_LIST,
  NO_CONTENT,
  requireAdmin,
  requireUser,
  updateRow,
} from "../context.ts";
import { createAccessDeniedError, createInvalidError, createMissingError } from "../errors.ts";
import { recordEvent } from "../event-stream.ts";
import { booleanParameter, email, fieldsQuery, offsetOrMarkerQuery } from "../inputs.ts";
import { selectOffsetOrMarkerPage } from "../paging.ts";
import { columnFields, defaultedFields, type Field, Resource, timeFields } from "../serializers/fields.ts";
import { files, folders, getItemTable, ITEM_TYPES, type Item, ROOT_ID } from "../tables/items.ts";
import { collaborations, DEFAULT_ENTERPRISE, memberships, USER_STATUSES, type User, users } from "../tables/people.ts";
import { purgeItem, trashItem } from "../tree.ts";

/** Sums the user's items in the root folder, since everything else that they own is inside those. */
const spaceUsed: Field<User> = (context, rows) => {
  const inRoot = `WHERE item_status = 'active' AND parent_id = '${ROOT_ID}' AND owned_by_id IN ${JSON_LIST}`;
  const sql = `SELECT owned_by_id, sum(size) AS used FROM (SELECT owned_by_id, size FROM ${getQuotedTableName(files)} ${inRoot}
    UNION ALL SELECT owned_by_id, total_size FROM ${getQuotedTableName(folders)} ${inRoot}) GROUP BY owned_by_id`;
  const ids = JSON.stringify(rows.map((user) => user.id));
  const used = new Map(context.store.query(sql, ids, ids).map((row) => [row.owned_by_id, row.used]));
  return (user) => used.get(user.id) ?? 0;
};

const resource = new Resource<User>({
  mini: columnFields("type", "id", "name", "login"),
  standard: {
    ...timeFields("created_at", "modified_at"),
    ...columnFields("status", "notification_email"),
    space_used: spaceUsed,
    ...defaultedFields({
      language: "en",
      timezone: "UTC",
      space_amount: 10 * 1024 ** 3,
      max_upload_size: LIMITS.fileBytes,
      job_title: "",
      phone: "",
      address: "",
      avatar_url: "",
    }),
  },
  full: defaultedFields({
    role: "user",
    enterprise: DEFAULT_ENTERPRISE,
    tracking_codes: [],
    my_tags: [],
    hostname: "https://app.box.com/",
    external_app_user_id: null,
    can_see_managed_users: true,
    is_sync_enabled: true,
    is_external_collab_restricted: false,
    is_exempt_from_device_limits: false,
    is_exempt_from_login_verification: false,
    is_platform_access_only: false,
  }),
});

/** The attributes that users can change on their own account. */
const profile = z
  .object({
    name: z.string().min(1).max(50),
    language: z.string().max(50),
    timezone: z.string().max(100),
    job_title: z.string().max(100),
    phone: z.string().max(100),
    address: z.string().max(255),
  })
  .partial();

const account = z
  .object({
    ...profile.shape,
    login: email,
    role: z.enum(["coadmin", "user"]),
    status: z.enum(USER_STATUSES),
    space_amount: z.int().min(-1),
    tracking_codes: z.array(z.object({ type: z.string().optional(), name: z.string(), value: z.string() })).max(100),
    external_app_user_id: z.string().max(255),
    can_see_managed_users: z.boolean(),
    is_sync_enabled: z.boolean(),
    is_external_collab_restricted: z.boolean(),
    is_exempt_from_device_limits: z.boolean(),
    is_exempt_from_login_verification: z.boolean(),
  })
  .partial();

function checkLoginAvailable(context: BoxContext, login: string, userId: string): void {
  const existingUser = findUserByLogin(context.store, login);
  if (existingUser && existingUser.id !== userId) {
    throw new ServiceError(409, "user_login_already_used", "User with the specified login already exists");
  }
}

/** Returns a user whom the caller can administer. A co-admin cannot administer the admin. */
function requireManagedUser(context: BoxContext, userId: string): User {
  requireAdmin(context);
  const user = requireUser(context, userId);
  if (user.role === "admin" && context.user.role !== "admin") throw createAccessDeniedError();
  return user;
}

function deleteUser(context: BoxContext, user: User, force: boolean): void {
  const owned = ITEM_TYPES.flatMap((type): Item[] =>
    context.store.all(getItemTable(type), { item_status: "active", parent_id: ROOT_ID, owned_by_id: user.id }),
  );
  if (owned.length > 0 && !force)
    throw createInvalidError("force", "The user still owns content. Pass force=true to delete it too");
  for (const item of owned) purgeItem(context, trashItem(context, item));
  context.store.delete(memberships, { user_id: user.id });
  context.store.delete(collaborations, { accessible_by_type: "user", accessible_by_id: user.id });
  updateRow(context, users, user, { status: "deleted", modified_at: context.timestamp });
  recordEvent(context, "delete_user", null, user);
}

export const userOperations = [
  defineOperation({
    name: "users.me",
    description: "Get the acting user",
    method: "GET",
    path: "/users/me",
    query: fieldsQuery,
    run: (context) => resource.createResponse(context, requireUser(context, context.user.id)),
  }),
  defineOperation({
    name: "users.list",
    description: "List the enterprise's users",
    method: "GET",
    path: "/users",
    query: offsetOrMarkerQuery.extend({
      filter_term: z.string().optional().describe("The start of a login, or of a word in a name"),
      user_type: z.enum(["all", "managed", "external"]).optional(),
      external_app_user_id: z.string().optional(),
    }),
    run(context, { query }) {
      if (requireUser(context, context.user.id).can_see_managed_users === false) requireAdmin(context);
      // Every user belongs to the enterprise, so none is external.
      const where = `status != 'deleted' AND ? != 'external' AND external_app_user_id IS coalesce(?, external_app_user_id)
        AND instr(lower(' ' || coalesce(name, '') || ' ' || coalesce(login, '')), lower(' ' || ?))`;
      const values = [query.user_type ?? "all", query.external_app_user_id ?? null, query.filter_term ?? ""];
      return resource.createPageResponse(
        context,
        selectOffsetOrMarkerPage(context, [{ table: users, where, values, sortKey: "id" }], query),
      );
    },
  }),
  defineOperation({
    name: "users.get",
    description: "Get a user",
    method: "GET",
    path: "/users/:user_id",
    query: fieldsQuery,
    run: (context, { params }) => resource.createResponse(context, requireUser(context, params.user_id)),
  }),
  defineOperation({
    name: "users.create",
    description: "Create a user, as an admin",
    method: "POST",
    path: "/users",
    query: fieldsQuery,
    body: account.extend({ name: profile.shape.name.unwrap(), is_platform_access_only: z.boolean().optional() }),
    run(context, { body }) {
      requireAdmin(context);
      if (!body.login && !body.is_platform_access_only) throw createMissingError("login");
      const id = generateId(context, users, 11);
      const login = body.login ?? `AppUser_${id}@boxdevedition.com`;
      checkLoginAvailable(context, login, id);
      const user = context.store.insert(users, {
        ...body,
        id,
        login,
        created_at: context.timestamp,
        modified_at: context.timestamp,
      });
      recordEvent(context, "add_user", null, user);
      return resource.createResponse(context, user, 201);
    },
  }),
  defineOperation({
    name: "users.update",
    description: "Change a user. Without being an admin, users can change only their own profile",
    method: "PUT",
    path: "/users/:user_id",
    query: fieldsQuery,
    unsupported: ["enterprise", "is_password_reset_required", "is_collaborated_content_available_when_owner_inactive"],
    body: account.extend({ notification_email: z.object({ email }).nullish() }),
    run(context, { params, body }) {
      const userId = params.user_id === "me" ? context.user.id : params.user_id;
      const isOwnProfile = userId === context.user.id && Object.keys(body).every((name) => name in profile.shape);
      const user = isOwnProfile ? requireUser(context, userId) : requireManagedUser(context, userId);
      if (body.role && user.role === "admin") throw createAccessDeniedError();
      if (body.login) checkLoginAvailable(context, body.login, user.id);
      recordEvent(context, "edit_user", null, user);
      const notification_email = body.notification_email && { ...body.notification_email, is_confirmed: false };
      return resource.createResponse(
        context,
        updateRow(context, users, user, { ...body, notification_email, modified_at: context.timestamp }),
      );
    },
  }),
  defineOperation({
    name: "users.delete",
    description: "Delete a user, as an admin",
    method: "DELETE",
    path: "/users/:user_id",
    query: z.object({ force: booleanParameter.describe("Also delete what the user owns") }),
    run(context, { params, query }) {
      const user = requireManagedUser(context, params.user_id);
      if (user.id === context.user.id || user.id === context.userId) throw createAccessDeniedError();
      deleteUser(context, user, query.force ?? false);
      return NO_CONTENT;
    },
  }),
];
