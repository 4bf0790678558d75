import { integer, primaryKey, text } from "drizzle-orm/sqlite-core";
import { booleanColumn, createTableFactory, jsonColumn, timestamp } from "../../../service-kit/tables.ts";

export const createTable = createTableFactory("github");
export const createFlagColumn = (defaultValue = false) => booleanColumn().notNull().default(defaultValue);
export const createTimeColumn = () => timestamp().notNull().default("2024-01-01T00:00:00");

/** Repository roles, from least to most access. */
export const ROLES = ["none", "read", "triage", "write", "maintain", "admin"] as const;
export type Role = (typeof ROLES)[number];

/** Users, bots and organisations. */
export const users = createTable("github_users", {
  id: text().primaryKey(),
  login: text().notNull().unique(),
  name: text(),
  email: text(),
  type: text({ enum: ["User", "Bot", "Organization"] })
    .notNull()
    .default("User"),
  site_admin: createFlagColumn(),
  created_at: createTimeColumn(),
});
export const createUserReference = () => text().references(() => users.id);

export const members = createTable(
  "github_organization_members",
  {
    organization_id: createUserReference().notNull(),
    user_id: createUserReference().notNull(),
    role: text({ enum: ["member", "admin"] })
      .notNull()
      .default("member"),
  },
  (t) => [primaryKey({ columns: [t.organization_id, t.user_id] })],
);

export const repositories = createTable("github_repositories", {
  id: text().primaryKey(),
  owner_id: createUserReference().notNull(),
  name: text().notNull(),
  full_name: text().notNull().unique(),
  description: text(),
  homepage: text(),
  topics: jsonColumn<string[]>(),
  private: createFlagColumn(),
  archived: createFlagColumn(),
  default_branch: text().notNull().default("main"),
  has_issues: createFlagColumn(true),
  has_projects: createFlagColumn(true),
  has_wiki: createFlagColumn(true),
  has_downloads: createFlagColumn(true),
  is_template: createFlagColumn(),
  allow_merge_commit: createFlagColumn(true),
  allow_squash_merge: createFlagColumn(true),
  allow_rebase_merge: createFlagColumn(true),
  delete_branch_on_merge: createFlagColumn(),
  /** The role of every user. A seed that models no access control gets `write`. */
  base_role: text({ enum: ROLES }),
  /** False for a seed that models no Git data. Its pull requests may name branches that do not exist. */
  requires_branches: booleanColumn(),
  created_at: createTimeColumn(),
});
export const createRepositoryReference = () =>
  text()
    .notNull()
    .references(() => repositories.id);

export const collaborators = createTable(
  "github_collaborators",
  {
    repository_id: createRepositoryReference(),
    user_id: createUserReference().notNull(),
    role: text({ enum: ROLES }).notNull().default("write"),
  },
  (t) => [primaryKey({ columns: [t.repository_id, t.user_id] })],
);

/** The earlier names of renamed repositories, in lower case. */
export const redirects = createTable("github_redirects", {
  full_name: text().primaryKey(),
  repository_id: createRepositoryReference(),
});

/** The last id or number that each sequence has issued, so that none is reused after a deletion. */
export const sequences = createTable("github_sequences", { name: text().primaryKey(), value: integer().notNull() });

export type User = typeof users.$inferSelect;
export type Repository = typeof repositories.$inferSelect;
