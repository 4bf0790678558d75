import { index, integer, primaryKey, text, unique } from "drizzle-orm/sqlite-core";
import { booleanColumn, jsonColumn, timestamp } from "../../../service-kit/tables.ts";
import {
  createFlagColumn,
  createRepositoryReference,
  createTable,
  createTimeColumn,
  createUserReference,
} from "./accounts.ts";

export const REACTIONS = ["+1", "-1", "laugh", "confused", "heart", "hooray", "rocket", "eyes"] as const;
const createStateColumn = () =>
  text({ enum: ["open", "closed"] })
    .notNull()
    .default("open");
const createTimeColumns = () => ({ created_at: createTimeColumn(), updated_at: createTimeColumn() });

export const labels = createTable(
  "github_labels",
  {
    id: text().primaryKey(),
    repository_id: createRepositoryReference(),
    name: text().notNull(),
    color: text().notNull().default("ededed"),
    description: text(),
    is_default: createFlagColumn(),
  },
  (t) => [unique().on(t.repository_id, t.name)],
);

export const milestones = createTable(
  "github_milestones",
  {
    id: text().primaryKey(),
    repository_id: createRepositoryReference(),
    number: integer().notNull(),
    title: text().notNull(),
    description: text(),
    state: createStateColumn(),
    user_id: createUserReference(),
    due_on: timestamp(),
    closed_at: timestamp(),
    ...createTimeColumns(),
  },
  (t) => [unique().on(t.repository_id, t.number)],
);

/** Issues and pull requests, which share one sequence of numbers. */
export const issues = createTable(
  "github_issues",
  {
    id: text().primaryKey(),
    repository_id: createRepositoryReference(),
    number: integer().notNull(),
    title: text().notNull(),
    body: text(),
    state: createStateColumn(),
    state_reason: text(),
    user_id: createUserReference(),
    milestone_id: text().references(() => milestones.id),
    locked: createFlagColumn(),
    active_lock_reason: text(),
    comments_count: integer().notNull().default(0),
    is_pull_request: createFlagColumn(),
    draft: booleanColumn(),
    merged: booleanColumn(),
    merged_at: timestamp(),
    merged_by_id: createUserReference(),
    merge_commit_sha: text(),
    head_ref: text(),
    base_ref: text(),
    head_sha: text(),
    base_sha: text(),
    closed_at: timestamp(),
    ...createTimeColumns(),
  },
  (t) => [
    unique().on(t.repository_id, t.number),
    index("issues_by_state").on(t.repository_id, t.state, t.created_at, t.number, t.is_pull_request),
    index("issues_by_milestone").on(t.milestone_id, t.state),
    index("issues_by_head").on(t.head_ref),
  ],
);
const createIssueReference = () =>
  text()
    .notNull()
    .references(() => issues.id);

export const issueLabels = createTable(
  "github_issue_labels",
  {
    issue_id: createIssueReference(),
    label_id: text()
      .notNull()
      .references(() => labels.id),
  },
  (t) => [primaryKey({ columns: [t.issue_id, t.label_id] })],
);

const createUserLinkTable = (name: string) =>
  createTable(name, { issue_id: createIssueReference(), user_id: createUserReference().notNull() }, (t) => [
    primaryKey({ columns: [t.issue_id, t.user_id] }),
  ]);
export const assignees = createUserLinkTable("github_issue_assignees");
export const reviewers = createUserLinkTable("github_pull_request_reviewers");

export const comments = createTable(
  "github_issue_comments",
  {
    id: text().primaryKey(),
    issue_id: createIssueReference(),
    user_id: createUserReference(),
    body: text().notNull(),
    ...createTimeColumns(),
  },
  (t) => [index("comments_by_issue").on(t.issue_id, t.created_at)],
);

export const events = createTable(
  "github_issue_events",
  {
    id: text().primaryKey(),
    issue_id: createIssueReference(),
    user_id: createUserReference(),
    event: text().notNull(),
    /** The `label`, `rename`, `assignee_id` or other fields of the event's type. */
    details: jsonColumn<Record<string, unknown>>(),
    created_at: createTimeColumn(),
  },
  (t) => [index("events_by_issue").on(t.issue_id, t.created_at)],
);

export const reactions = createTable(
  "github_reactions",
  {
    id: text().primaryKey(),
    issue_id: createIssueReference(),
    subject_type: text({ enum: ["issue", "issue_comment", "review_comment"] })
      .notNull()
      .default("issue"),
    subject_id: text().notNull(),
    user_id: createUserReference().notNull(),
    content: text({ enum: REACTIONS }).notNull(),
    created_at: createTimeColumn(),
  },
  (t) => [index("reactions_by_subject").on(t.subject_id)],
);

export const reviews = createTable(
  "github_pull_request_reviews",
  {
    id: text().primaryKey(),
    issue_id: createIssueReference(),
    user_id: createUserReference().notNull(),
    state: text({ enum: ["PENDING", "COMMENTED", "APPROVED", "CHANGES_REQUESTED", "DISMISSED"] }).notNull(),
    body: text().notNull().default(""),
    commit_id: text(),
    submitted_at: timestamp(),
  },
  (t) => [index("reviews_by_issue").on(t.issue_id)],
);

export const reviewComments = createTable(
  "github_review_comments",
  {
    id: text().primaryKey(),
    issue_id: createIssueReference(),
    review_id: text()
      .notNull()
      .references(() => reviews.id),
    in_reply_to_id: text(),
    user_id: createUserReference().notNull(),
    body: text().notNull(),
    path: text().notNull(),
    line: integer(),
    side: text().notNull().default("RIGHT"),
    start_line: integer(),
    start_side: text(),
    position: integer(),
    diff_hunk: text().notNull().default(""),
    commit_id: text(),
    ...createTimeColumns(),
  },
  (t) => [index("review_comments_by_issue").on(t.issue_id, t.created_at)],
);

export type Label = typeof labels.$inferSelect;
export type Milestone = typeof milestones.$inferSelect;
export type Issue = typeof issues.$inferSelect;
export type Comment = typeof comments.$inferSelect;
export type IssueEvent = typeof events.$inferSelect;
export type Reaction = typeof reactions.$inferSelect;
export type Review = typeof reviews.$inferSelect;
export type ReviewComment = typeof reviewComments.$inferSelect;
