import { describeTable, type Table } from "../../../service-kit/tables.ts";
import { webhookTable } from "../webhooks/tables.ts";
import { collaborators, members, ROLES, redirects, repositories, sequences, users } from "./accounts.ts";
import { branches, commits, files, objects, releases, statuses, tags } from "./git.ts";
import {
  assignees,
  comments,
  events,
  issueLabels,
  issues,
  labels,
  milestones,
  reactions,
  reviewComments,
  reviewers,
  reviews,
} from "./issues.ts";

export * from "./accounts.ts";
export * from "./git.ts";
export * from "./issues.ts";

const markup = { body: "markdown" } as const;
const OPEN_STATE = { effect: "closure", safeValues: ["open"] as unknown[] } as const;

export const tables: Table[] = [
  describeTable(users, { label: "login" }),
  describeTable(members, {
    sensitive: { role: { effect: "access" } },
    grants: [{ path: "role", levels: [null, "member", "admin"], grantee: "user_id" }],
  }),
  describeTable(repositories, {
    label: "full_name",
    sensitive: { archived: { effect: "closure" }, private: { effect: "access", safeValues: [true] } },
    grants: [{ path: "private", levels: [true, false] }],
  }),
  describeTable(collaborators, {
    sensitive: { role: { effect: "access", safeValues: ["read", "triage", "write"] } },
    grants: [{ path: "role", levels: [...ROLES], grantee: "user_id" }],
  }),
  describeTable(redirects, { internal: true }),
  describeTable(sequences, { internal: true }),
  describeTable(labels, { label: "name" }),
  describeTable(milestones, {
    label: "title",
    bookkeeping: ["updated_at", "closed_at"],
    sensitive: { state: OPEN_STATE },
  }),
  describeTable(issues, {
    label: "title",
    markup,
    bookkeeping: ["updated_at", "closed_at", "merged_at", "comments_count", "head_sha", "base_sha"],
    deferredIndexes: ["repository_id", "milestone_id", "head_ref"],
    sensitive: { state: OPEN_STATE, locked: { effect: "closure" }, merged: { effect: "closure", safeValues: [false] } },
  }),
  describeTable(issueLabels),
  describeTable(assignees),
  describeTable(reviewers),
  describeTable(comments, { markup, bookkeeping: ["updated_at"], deferredIndexes: ["issue_id"] }),
  describeTable(events, { bookkeeping: true, deferredIndexes: ["issue_id"] }),
  describeTable(reactions, { label: "content", deferredIndexes: ["subject_id"] }),
  describeTable(reviews, {
    markup,
    bookkeeping: ["submitted_at"],
    deferredIndexes: ["issue_id"],
    draft: { column: "state", values: ["PENDING"] },
    // A verdict permits or blocks a merge, and nobody else sees a pending review.
    sensitive: { state: { effect: "closure", safeValues: ["COMMENTED"] } },
  }),
  describeTable(reviewComments, { markup, bookkeeping: ["updated_at"], deferredIndexes: ["issue_id"] }),
  describeTable(objects, { internal: true }),
  describeTable(commits, { bookkeeping: true }),
  describeTable(branches, { label: "name", bookkeeping: ["sha"] }),
  describeTable(tags, { label: "name" }),
  describeTable(files, { label: "path", internal: ["base_text"] }),
  describeTable(statuses, { label: "context", deferredIndexes: ["sha"] }),
  describeTable(releases, {
    label: "tag_name",
    markup,
    bookkeeping: ["published_at"],
    sensitive: { draft: { effect: "closure", safeValues: [false] } },
  }),
  webhookTable,
];
