import type { ServiceContext, UserQuery } from "../../service-kit/service.ts";
import { getQuotedTableName, type Store } from "../../service-kit/store.ts";
import { LinearContext } from "./context.ts";
import { deriveUserColumns } from "./derived-text.ts";
import { Organization, ProjectStatus, User } from "./model/index.ts";
import { DEFAULT_STATUSES } from "./mutations/projects.ts";
import { insertRow } from "./mutations/rows.ts";
import { createTeam } from "./mutations/teams.ts";
import { organizations, projectStatuses, teams, users } from "./tables/index.ts";

export function findUser(store: Store, { id, email }: UserQuery): string | undefined {
  const findFirstId = (clauses: string, ...values: string[]): string | undefined =>
    store.query<{ id: string }>(`SELECT id FROM ${getQuotedTableName(users)} ${clauses} LIMIT 1`, ...values)[0]?.id;
  if (id === undefined && email === undefined) return findFirstId("ORDER BY active DESC, app, guest, createdAt, id");
  return (
    (id && findFirstId("WHERE id = ?", id)) ||
    (email && findFirstId("WHERE lower(email) = lower(?)", email)) ||
    undefined
  );
}

/** Inserts `user` as an admin, and the organization, team and project statuses of a new workspace if missing. */
export function createFirstUser(serviceContext: Omit<ServiceContext, "userId">, user: UserQuery): string {
  const userId = user.id ?? serviceContext.ids.uuid();
  const email = user.email ?? "agent@example.com";
  const context = new LinearContext({ ...serviceContext, userId });
  const { store } = context;
  if (store.count(organizations) === 0) insertRow(context, Organization, { name: "Workspace", urlKey: "workspace" });
  insertRow(
    context,
    User,
    { name: "Agent", email, admin: true, ...deriveUserColumns(context.organization.urlKey, "Agent", email) },
    userId,
  );
  if (store.count(teams) === 0) createTeam(context, { name: "Engineering", key: "ENG" });
  if (store.count(projectStatuses) === 0)
    for (const status of DEFAULT_STATUSES) insertRow(context, ProjectStatus, status);
  return userId;
}
