import { index, integer, primaryKey, text, unique } from "drizzle-orm/sqlite-core";
import { jsonColumn, timestamp } from "../../../service-kit/tables.ts";
import {
  createFlagColumn,
  createRepositoryReference,
  createTable,
  createTimeColumn,
  createUserReference,
} from "./accounts.ts";

/** `date` is in UTC, as `2027-01-31T09:00:00Z`. */
export interface Signature {
  name: string;
  email: string;
  date: string;
}

/** `data` is a blob's bytes in base64, or a tree's entries as JSON. */
export const objects = createTable(
  "github_objects",
  {
    repository_id: createRepositoryReference(),
    sha: text().notNull(),
    type: text({ enum: ["blob", "tree"] }).notNull(),
    data: text().notNull(),
  },
  (t) => [primaryKey({ columns: [t.repository_id, t.sha] })],
);

export const commits = createTable(
  "github_commits",
  {
    repository_id: createRepositoryReference(),
    sha: text().notNull(),
    message: text().notNull(),
    tree_sha: text().notNull(),
    parents: jsonColumn<string[]>().notNull(),
    author: jsonColumn<Signature>().notNull(),
    committer: jsonColumn<Signature>().notNull(),
    /** One more than the largest generation among `parents`. */
    generation: integer().notNull(),
  },
  (t) => [primaryKey({ columns: [t.repository_id, t.sha] })],
);

const createRefColumns = () => ({
  repository_id: createRepositoryReference(),
  name: text().notNull(),
  sha: text().notNull().default(""),
});
export const branches = createTable(
  "github_branches",
  {
    ...createRefColumns(),
    /** The last head that a force push, an empty commit or a change of a file's mode replaced. `files` shows none of these. */
    replaced_sha: text(),
  },
  (t) => [primaryKey({ columns: [t.repository_id, t.name] })],
);
export const tags = createTable("github_tags", createRefColumns(), (t) => [
  primaryKey({ columns: [t.repository_id, t.name] }),
]);

/** The readable form of the Git data: every file of the default branch, and the files that each other branch changes. */
export const files = createTable(
  "github_files",
  {
    repository_id: createRepositoryReference(),
    branch: text().notNull().default("main"),
    path: text().notNull(),
    /** Null for a binary file, and for a file that the branch removes. */
    text: text(),
    /** The blob's SHA. Null for a file that the branch removes. */
    sha: text(),
    /** In a seed: the text of a default branch's file at the commit from which the other branches start. */
    base_text: text(),
  },
  (t) => [primaryKey({ columns: [t.repository_id, t.branch, t.path] })],
);

export const statuses = createTable(
  "github_commit_statuses",
  {
    id: text().primaryKey(),
    repository_id: createRepositoryReference(),
    sha: text().notNull(),
    state: text({ enum: ["error", "failure", "pending", "success"] }).notNull(),
    context: text().notNull().default("default"),
    description: text(),
    target_url: text(),
    user_id: createUserReference(),
    created_at: createTimeColumn(),
  },
  (t) => [index("statuses_by_sha").on(t.sha)],
);

export const releases = createTable(
  "github_releases",
  {
    id: text().primaryKey(),
    repository_id: createRepositoryReference(),
    tag_name: text().notNull(),
    target_commitish: text().notNull().default("main"),
    name: text(),
    body: text(),
    draft: createFlagColumn(),
    prerelease: createFlagColumn(),
    user_id: createUserReference(),
    created_at: createTimeColumn(),
    published_at: timestamp(),
  },
  (t) => [unique().on(t.repository_id, t.tag_name)],
);

export type GitObject = Omit<typeof objects.$inferSelect, "repository_id">;
export type Commit = Omit<typeof commits.$inferSelect, "repository_id">;
export type Status = typeof statuses.$inferSelect;
export type Release = typeof releases.$inferSelect;
