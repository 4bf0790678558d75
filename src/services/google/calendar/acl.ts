import { z } from "zod";
import { createInvalidError, createNotFoundError, createRequiredError } from "../common/errors.ts";
import { checkPrecondition } from "../common/etags.ts";
import { getChangedColumns, isEmpty } from "../common/patch.ts";
import { createResourceSchema } from "../common/schemas.ts";
import { getEmailDomain, isEmail } from "../common/users.ts";
import { getGrantedRole, getLatestVersion, normalizeEmail, requireCalendar, requireStoredCalendar } from "./access.ts";
import {
  buildCreationMetadata,
  buildUpdateMetadata,
  type CalendarContext,
  type CalendarOperation,
  defineOperation,
} from "./context.ts";
import { createCalendarError } from "./errors.ts";
import { checkSyncQuery, Pager } from "./paging.ts";
import type { Resource } from "./resources.ts";
import { syncParameters } from "./schemas.ts";
import { type Calendar, entries, ROLES, type Rule, rules, SCOPE_TYPES, type User, users, versions } from "./tables.ts";

/** The user, group or domain that an ACL rule applies to. */
type Grantee = Pick<Rule, "scope_type" | "scope_value">;

const ruleBody = createResourceSchema({
  role: z.enum(ROLES),
  scope: createResourceSchema({
    type: z.enum(SCOPE_TYPES).describe("`default` is the public"),
    value: z.string().describe("An email address or a domain"),
  }),
});

const writeQuery = z.object({ sendNotifications: z.boolean().optional() });

const getRuleId = ({ scope_type, scope_value }: Grantee): string =>
  scope_type === "default" ? "default" : `${scope_type}:${scope_value}`;

function serializeRule(rule: Rule): Resource {
  return {
    kind: "calendar#aclRule",
    etag: rule.etag,
    id: getRuleId(rule),
    scope: { type: rule.scope_type, value: rule.scope_value ?? undefined },
    role: rule.deleted ? "none" : rule.role,
  };
}

function parseGrantee({ store }: CalendarContext, ruleScope: z.output<typeof ruleBody>["scope"]): Grantee {
  if (!ruleScope?.type) throw createRequiredError("Missing scope type.");
  const { type, value } = ruleScope;
  if (type === "default") return { scope_type: type, scope_value: null };
  if (!value) throw createRequiredError("Missing scope value.");
  if (!isEmail(type === "domain" ? `anyone@${value}` : value)) throw createInvalidError("Invalid scope value.");
  return { scope_type: type, scope_value: normalizeEmail(store, value) };
}

/** `ruleId` is Google's id (`user:EMAIL`), that id prefixed with the calendar id, or the row's primary key. */
function findRule({ store }: CalendarContext, calendar: Calendar, ruleId: string): Rule {
  const id = ruleId.startsWith(`${calendar.id}:`) ? ruleId.slice(calendar.id.length + 1) : ruleId;
  const [, type = id, value] = /^(\w+):(.+)$/.exec(id) ?? [];
  const grantee = { scope_type: type as Rule["scope_type"], scope_value: value && normalizeEmail(store, value) };
  const rule =
    store.get(rules, { calendar_id: calendar.id, ...grantee }) ??
    store.get(rules, { calendar_id: calendar.id, id: ruleId });
  if (!rule || rule.deleted) throw createNotFoundError();
  return rule;
}

function checkChange({ store, user }: CalendarContext, calendar: Calendar, rule: Grantee & Partial<Rule>): void {
  if (rule.scope_type === "default" && rule.role && !["none", "freeBusyReader", "reader"].includes(rule.role)) {
    throw createInvalidError("The role of the default scope must be none, freeBusyReader or reader.");
  }
  if (rule.scope_type !== "user" || (rule.role === "owner" && !rule.deleted)) return;
  if (rule.scope_value === user.email) {
    throw createCalendarError(403, "cannotChangeOwnAcl", "Cannot change your own access level.");
  }
  if (rule.scope_value === store.get(users, { id: calendar.owner_id })?.email) {
    throw createCalendarError(403, "cannotChangeOwnerAcl", "Cannot change the access level of the calendar's owner.");
  }
}

/** Inserts or updates the ACL rule of `grantee`. */
function saveRule(
  context: CalendarContext,
  calendar: Calendar,
  grantee: Grantee,
  columns: Pick<Rule, "role" | "deleted">,
): Rule {
  const { store } = context;
  const match = { calendar_id: calendar.id, scope_type: grantee.scope_type, scope_value: grantee.scope_value };
  const rule = store.get(rules, match);
  if (rule && isEmpty(getChangedColumns(rule, columns))) return rule;
  checkChange(context, calendar, { ...match, ...columns });
  const version = versions.getWriteVersion(context);
  if (rule) store.update(rules, match, { ...columns, version, ...buildUpdateMetadata(context) });
  else
    store.insert(rules, {
      id: `${calendar.id}:${getRuleId(grantee)}`,
      ...match,
      ...columns,
      version,
      ...buildCreationMetadata(context),
    });
  refreshEntries(context, calendar, grantee, version);
  return store.get(rules, match) as Rule;
}

/** Recomputes `access_role` in the list entries that `grantee` covers, because access checks read that column first. */
function refreshEntries(
  context: CalendarContext,
  calendar: Calendar,
  { scope_type, scope_value }: Grantee,
  version: number,
): void {
  const { store } = context;
  const user_id = scope_type === "user" ? store.get(users, { email: scope_value ?? "" })?.id : undefined;
  if (scope_type === "group" || (scope_type === "user" && !user_id)) return;
  for (const entry of store.all(entries, { calendar_id: calendar.id, ...(user_id && { user_id }) })) {
    const user = store.get(users, { id: entry.user_id }) as User;
    if (entry.deleted || (scope_type === "domain" && getEmailDomain(user.email) !== scope_value)) continue;
    const access_role = getGrantedRole(store, calendar, user);
    if (access_role === entry.access_role) continue;
    store.update(entries, { id: entry.id }, { access_role, version, ...buildUpdateMetadata(context) });
  }
}

function defineUpdateOperation(name: string, method: "PUT" | "PATCH", description: string): CalendarOperation {
  return defineOperation({
    name,
    description,
    method,
    path: "/calendars/:calendarId/acl/:ruleId",
    query: writeQuery,
    body: ruleBody,
    run(context, { params, body }) {
      const { calendar } = requireCalendar(context, params.calendarId, "owner");
      const rule = findRule(context, calendar, params.ruleId);
      checkPrecondition(context, rule.etag);
      if (method === "PUT" && !body.role) throw createRequiredError("Missing role.");
      const ruleScope = { type: body.scope?.type ?? rule.scope_type, value: body.scope?.value ?? rule.scope_value };
      if (body.scope && getRuleId(parseGrantee(context, ruleScope)) !== getRuleId(rule))
        throw createInvalidError("A rule's scope cannot be changed.");
      const saved = saveRule(context, calendar, rule, { role: body.role ?? rule.role, deleted: false });
      return serializeRule(saved);
    },
  });
}

export const aclOperations = [
  defineOperation({
    name: "acl.list",
    description: "Lists a calendar's sharing rules.",
    method: "GET",
    path: "/calendars/:calendarId/acl",
    query: z.object({ ...syncParameters, showDeleted: z.boolean().optional() }),
    run(context, { params, query }) {
      const { store } = context;
      const { id } = requireCalendar(context, params.calendarId, "writer").calendar;
      checkSyncQuery(query, [], ["showDeleted"]);
      const pager = new Pager(context, `acl ${id}`, getLatestVersion(store, rules, "calendar_id", id), query);
      const activeCondition = query.showDeleted || pager.isIncremental ? "" : "AND NOT deleted AND role != 'none'";
      const clauses = `WHERE calendar_id = ? AND id > ? AND version > ? ${activeCondition} ORDER BY id LIMIT +?`;
      const rows = store.select(
        rules,
        clauses,
        id,
        pager.after?.[1] ?? "",
        pager.sinceVersion ?? -1,
        pager.pageSize + 1,
      );
      const [page, last] = pager.takePage(rows, (rule) => rule.id);
      return { kind: "calendar#acl", ...pager.buildEnvelope(last), items: page.map(serializeRule) };
    },
  }),
  defineOperation({
    name: "acl.get",
    description: "Returns one sharing rule, by an id such as `user:ana@example.com`.",
    method: "GET",
    path: "/calendars/:calendarId/acl/:ruleId",
    run(context, { params }) {
      const { calendar } = requireCalendar(context, params.calendarId, "writer");
      return serializeRule(findRule(context, calendar, params.ruleId));
    },
  }),
  defineOperation({
    name: "acl.insert",
    description: "Shares a calendar with a user, a group, a domain or the public. Sharing again changes the role.",
    method: "POST",
    path: "/calendars/:calendarId/acl",
    query: writeQuery,
    body: ruleBody,
    run(context, { params, body }) {
      const { calendar } = requireStoredCalendar(context, params.calendarId, "owner");
      if (!body.role) throw createRequiredError("Missing role.");
      const rule = saveRule(context, calendar, parseGrantee(context, body.scope), { role: body.role, deleted: false });
      return serializeRule(rule);
    },
  }),
  defineUpdateOperation("acl.update", "PUT", "Replaces a sharing rule's role."),
  defineUpdateOperation("acl.patch", "PATCH", "Changes a sharing rule's role."),
  defineOperation({
    name: "acl.delete",
    description: "Removes a sharing rule.",
    method: "DELETE",
    path: "/calendars/:calendarId/acl/:ruleId",
    run(context, { params }) {
      const { calendar } = requireCalendar(context, params.calendarId, "owner");
      const rule = findRule(context, calendar, params.ruleId);
      checkPrecondition(context, rule.etag);
      saveRule(context, calendar, rule, { role: rule.role, deleted: true });
    },
  }),
];
