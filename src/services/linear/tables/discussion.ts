import { primaryKey, real, text } from "drizzle-orm/sqlite-core";
import { booleanColumn, jsonColumn, timestamp } from "../../../service-kit/tables.ts";
import {
  createIndex,
  derivedTextColumn,
  entityColumns,
  importColumns,
  numberColumn,
  objectColumn,
  referenceColumn,
  table,
  textColumn,
} from "./columns.ts";
import { initiatives, initiativeUpdates } from "./initiatives.ts";
import { issues } from "./issues.ts";
import { projects, projectUpdates } from "./projects.ts";
import { cycles, teams, users } from "./workspace.ts";

export const comments = table(
  "comments",
  {
    ...entityColumns(),
    agentSessionId: text(),
    body: text().notNull(),
    bodyData: derivedTextColumn(),
    documentContentId: text(),
    documentId: referenceColumn(() => documents.id),
    editedAt: timestamp(),
    externalUserId: text(),
    ...importColumns(),
    initiativeId: referenceColumn(() => initiatives.id),
    initiativeUpdateId: text(),
    issueId: referenceColumn(() => issues.id),
    parentId: referenceColumn(() => comments.id),
    postId: text(),
    projectId: referenceColumn(() => projects.id),
    projectUpdateId: referenceColumn(() => projectUpdates.id),
    quotedText: text(),
    reactionData: objectColumn(),
    resolvedAt: timestamp(),
    resolvingCommentId: referenceColumn(() => comments.id),
    resolvingUserId: referenceColumn(() => users.id),
    threadSummary: jsonColumn<unknown>(),
    url: derivedTextColumn(),
    userId: referenceColumn(() => users.id),
  },
  (t) => [
    createIndex(t.createdAt),
    createIndex(t.updatedAt),
    createIndex(t.issueId, t.createdAt),
    createIndex(t.parentId),
  ],
);

export const commentSubscribers = table(
  "comment_subscribers_association",
  {
    comment_id: referenceColumn(() => comments.id).notNull(),
    user_id: referenceColumn(() => users.id).notNull(),
  },
  (t) => [primaryKey({ columns: [t.comment_id, t.user_id] })],
);

export const reactions = table(
  "reactions",
  {
    ...entityColumns(),
    commentId: referenceColumn(() => comments.id),
    emoji: textColumn("+1"),
    initiativeUpdateId: referenceColumn(() => initiativeUpdates.id),
    issueId: referenceColumn(() => issues.id),
    projectUpdateId: referenceColumn(() => projectUpdates.id),
    userId: referenceColumn(() => users.id),
  },
  (t) => [createIndex(t.issueId), createIndex(t.commentId)],
);

export const documents = table(
  "documents",
  {
    ...entityColumns(),
    title: text().notNull(),
    color: text(),
    content: text(),
    contentState: text(),
    creatorId: referenceColumn(() => users.id),
    cycleId: referenceColumn(() => cycles.id),
    documentContentId: text(),
    hiddenAt: timestamp(),
    icon: text(),
    ...importColumns(),
    initiativeId: text(),
    issueId: referenceColumn(() => issues.id),
    lastAppliedTemplateId: text(),
    ownerId: referenceColumn(() => users.id),
    parentDocumentId: referenceColumn(() => documents.id),
    projectId: referenceColumn(() => projects.id),
    resourceFolderId: text(),
    slugId: derivedTextColumn(),
    sortOrder: numberColumn(0),
    subDocumentSortOrder: real(),
    teamId: referenceColumn(() => teams.id),
    trashed: booleanColumn(),
    updatedById: referenceColumn(() => users.id),
    url: derivedTextColumn(),
  },
  (t) => [createIndex(t.createdAt), createIndex(t.projectId)],
);

export const documentSubscribers = table(
  "document_subscribers_association",
  {
    document_id: referenceColumn(() => documents.id).notNull(),
    user_id: referenceColumn(() => users.id).notNull(),
  },
  (t) => [primaryKey({ columns: [t.document_id, t.user_id] })],
);
