import type { PagedList, Sample, Step, Workload } from "../workload.ts";
import { template } from "./linear-template.ts";

interface Connection {
  nodes: unknown[];
  pageInfo: { hasNextPage: boolean; endCursor: string };
}

const createStep = (query: string): Step => ({ method: "POST", path: "/graphql", json: { query } });
const getFieldName = (call: string): string => /\w+/.exec(call)?.[0] ?? "";

function createReadSample(call: string, variant?: string): Sample {
  return { name: variant ? `${getFieldName(call)} ${variant}` : getFieldName(call), step: createStep(`{ ${call} }`) };
}

function createWriteSample(call: string, ...setup: string[]): Sample {
  const mutation = (field: string): Step => createStep(`mutation { ${field} { success } }`);
  return { name: getFieldName(call), setup: setup.map(mutation), step: mutation(call) };
}

const createRejectedSample = (sample: Sample): Sample => ({ ...sample, step: { ...sample.step, ok: false } });

const ISSUE = "id identifier title priority state { name } assignee { name } team { key } labels { nodes { name } }";
const buildPageSelection = (fields: string): string => `{ nodes { ${fields} } pageInfo { hasNextPage endCursor } }`;
const ISSUES = buildPageSelection(ISSUE);

/** The single-row query, the list query, an id, and the selection of each entity. */
const ENTITIES = [
  ["user", "users", "user-1", "id name email isMe"],
  ["team", "teams", "team-0", "id key name states { nodes { id name } } members { nodes { name } }"],
  ["teamMembership", "teamMemberships", "membership-0", "id user { name } team { key }"],
  ["workflowState", "workflowStates", "state-0", "id name type team { key }"],
  ["cycle", "cycles", "cycle-0", "id number isActive progress"],
  ["issue", "issues", "T0-1", ISSUE],
  ["issueLabel", "issueLabels", "label-0", "id name color"],
  ["issueRelation", "issueRelations", "relation-0", "type issue { identifier } relatedIssue { identifier }"],
  ["attachment", "attachments", "attachment-0", "id title url issue { identifier }"],
  ["comment", "comments", "comment-0", "id body user { name } reactionData"],
  ["project", "projects", "project-0", "id name progress status { name } teams { nodes { key } }"],
  ["projectStatus", "projectStatuses", "status-0", "id name type"],
  ["projectMilestone", "projectMilestones", "milestone-0", "id name status progress"],
  ["projectUpdate", "projectUpdates", "update-0", "id body health user { name }"],
  ["projectLabel", "projectLabels", "project-label-0", "id name"],
  ["projectRelation", "projectRelations", "dependency-0", "id type project { name }"],
  ["document", "documents", "document-0", "id title content"],
  ["initiative", "initiatives", "initiative-0", "id name status owner { name } projects { nodes { name } }"],
  ["initiativeToProject", "initiativeToProjects", "initiative-project-0", "id initiative { name } project { name }"],
  ["initiativeRelation", "initiativeRelations", "initiative-relation-0", "id relatedInitiative { name }"],
  ["initiativeUpdate", "initiativeUpdates", "initiative-update-0", "id body health"],
  ["initiativeLabel", "initiativeLabels", "initiative-label-0", "id name"],
  ["customer", "customers", "customer-0", "id name approximateNeedCount status { name }"],
  ["customerNeed", "customerNeeds", "need-0", "id body issue { identifier }"],
  ["customerStatus", "customerStatuses", "customer-status-0", "id name"],
  ["customerTier", "customerTiers", "customer-tier-0", "id name"],
  [
    "notification",
    "notifications",
    "notification-0",
    "id type title ... on IssueNotification { issue { identifier } }",
  ],
] as const;

const reads: Sample[] = [
  ...ENTITIES.flatMap(([one, list, id, fields]) => [
    {
      ...createReadSample(`${one}(id: "${id}") { ${fields} }`),
      name: one.endsWith("Update") ? `${one}ById` : one,
    },
    createReadSample(`${list} ${buildPageSelection(fields)}`),
  ]),
  createReadSample(`issues(first: 250) ${ISSUES}`, "250 with state, assignee, team and labels"),
  createReadSample(`issues(first: 50, after: "issue-60") ${ISSUES}`, "from a cursor"),
  createReadSample(`issues(orderBy: updatedAt, filter: { updatedAt: { gt: "-P200D" } }) ${ISSUES}`, "updated recently"),
  createReadSample(
    `issues(filter: { team: { key: { eq: "T1" } }, state: { type: { eq: "started" } } }) ${ISSUES}`,
    "by team and state",
  ),
  createReadSample(`issues(filter: { labels: { name: { eq: "Label 1" } } }) ${ISSUES}`, "by label"),
  createReadSample(`issues(filter: { title: { containsIgnoreCase: "Login" } }) ${ISSUES}`, "by title"),
  createReadSample(`issues(filter: { team: { key: { eq: "T1" } }, number: { eq: 2 } }) ${ISSUES}`, "by number"),
  createReadSample(`issues(sort: [{ priority: { order: Descending } }]) ${ISSUES}`, "sorted by priority"),
  createReadSample(`teams { nodes { issues(first: 10) ${ISSUES} } }`, "with their issues"),
  createReadSample(`viewer { name assignedIssues ${ISSUES} }`),
  createReadSample("organization { name urlKey userCount }"),
  createReadSample(`administrableTeams ${buildPageSelection("id key")}`),
  createReadSample(`attachmentsForURL(url: "https://example.com/1") ${buildPageSelection("id issue { identifier }")}`),
  createReadSample("archivedTeams { id key }"),
  createReadSample('projectStatusProjectCount(id: "status-0") { count }'),
  createReadSample('entityExternalLink(id: "link-0") { label url }'),
  createReadSample(`inboxNotifications ${buildPageSelection("id title")}`),
  createReadSample("notificationsUnreadCount"),
  createReadSample("userSettings { autoAssignToSelf user { name } }"),
  createReadSample("issuePriorityValues { priority label }"),
  createReadSample(`issueVcsBranchSearch(branchName: "user/t0-1-fix") { ${ISSUE} }`),
  createRejectedSample(createReadSample(`issueSearch(query: "login export") ${ISSUES}`)),
  createReadSample(`searchIssues(term: "login export") ${ISSUES}`),
  createReadSample(`searchIssues(term: "T0-1") ${ISSUES}`, "by identifier"),
  createReadSample(`searchProjects(term: "export") ${buildPageSelection("id name")}`),
  createReadSample(`searchDocuments(term: "export") ${buildPageSelection("id title")}`),
  {
    name: "graphql introspection",
    step: createStep('{ __type(name: "IssueCreateInput") { inputFields { name description } } }'),
  },
];

const NEW_ID = "00000000-0000-4000-8000-0000000000aa";
const NEW_ISSUE = '{ teamId: "team-0", title: "Timing", assigneeId: "user-1", labelIds: ["label-0"] }';
const DEPENDENCY = 'type: "dependency", anchorType: "end", relatedAnchorType: "start"';

const createLabelSamples = (kind: string, id: string): Sample[] => [
  createWriteSample(`${kind}Create(input: { name: "Timing" })`),
  createWriteSample(`${kind}Update(id: "${id}", input: { name: "Timing" })`),
  createWriteSample(`${kind}Retire(id: "${id}")`),
  createWriteSample(`${kind}Restore(id: "${id}")`, `${kind}Retire(id: "${id}")`),
  createWriteSample(`${kind}Delete(id: "${id}")`),
];

const cycleCreate = createWriteSample(
  'cycleCreate(input: { teamId: "team-0", startsAt: "2040-01-02", endsAt: "2040-01-16" })',
);

const writes: Sample[] = [
  createWriteSample(`issueCreate(input: ${NEW_ISSUE})`),
  createWriteSample('issueUpdate(id: "T0-1", input: { priority: 1, title: "Timing" })'),
  createWriteSample(`issueBatchCreate(input: { issues: [${Array(10).fill(NEW_ISSUE)}] })`),
  createWriteSample('issueBatchUpdate(ids: ["issue-1", "issue-2", "issue-3"], input: { assigneeId: "user-0" })'),
  createWriteSample('issueAddLabel(id: "T0-1", labelId: "label-3")'),
  createWriteSample('issueRemoveLabel(id: "T0-1", labelId: "label-0")'),
  createWriteSample('issueArchive(id: "T0-1")'),
  createWriteSample('issueUnarchive(id: "T0-1")', 'issueArchive(id: "T0-1")'),
  createWriteSample('issueDelete(id: "T0-1")'),
  createWriteSample('issueSubscribe(id: "T0-1")'),
  createWriteSample('issueUnsubscribe(id: "T0-1")', 'issueSubscribe(id: "T0-1")'),
  createWriteSample('issueRelationCreate(input: { issueId: "issue-2", relatedIssueId: "issue-3", type: blocks })'),
  createWriteSample('issueRelationUpdate(id: "relation-0", input: { type: "related" })'),
  createWriteSample('issueRelationDelete(id: "relation-0")'),
  ...createLabelSamples("issueLabel", "label-0"),
  ...createLabelSamples("projectLabel", "project-label-0"),
  createWriteSample('attachmentCreate(input: { issueId: "T0-1", title: "Timing", url: "https://example.com/new" })'),
  createWriteSample('attachmentLinkURL(issueId: "T0-1", url: "https://example.com/new")'),
  createWriteSample('attachmentUpdate(id: "attachment-0", input: { title: "Timing" })'),
  createWriteSample('attachmentDelete(id: "attachment-0")'),
  createWriteSample('commentCreate(input: { issueId: "T0-1", body: "Timing" })'),
  createWriteSample('commentUpdate(id: "comment-0", input: { body: "Timing" })'),
  createWriteSample('commentResolve(id: "comment-0")'),
  createWriteSample('commentUnresolve(id: "comment-0")', 'commentResolve(id: "comment-0")'),
  createWriteSample('commentDelete(id: "comment-0")'),
  createWriteSample('reactionCreate(input: { issueId: "T0-1", emoji: "rocket" })'),
  createWriteSample('reactionDelete(id: "reaction-0")'),
  createWriteSample('organizationUpdate(input: { name: "Timing" })'),
  createWriteSample('userUpdate(id: "me", input: { statusLabel: "Timing" })'),
  createWriteSample('userChangeRole(id: "user-1", role: admin)'),
  createWriteSample('userSuspend(id: "user-1")'),
  createWriteSample('userUnsuspend(id: "user-1")', 'userSuspend(id: "user-1")'),
  createWriteSample('teamCreate(input: { name: "Timing", cyclesEnabled: true })'),
  createWriteSample('teamUpdate(id: "team-1", input: { name: "Timing" })'),
  createWriteSample(`teamDelete(id: "${NEW_ID}")`, `teamCreate(input: { id: "${NEW_ID}", name: "Timing" })`),
  createWriteSample(
    `teamUnarchive(id: "${NEW_ID}")`,
    `teamCreate(input: { id: "${NEW_ID}", name: "Timing" })`,
    `teamDelete(id: "${NEW_ID}")`,
  ),
  createWriteSample('teamCyclesDelete(id: "team-0")', 'teamUpdate(id: "team-0", input: { cyclesEnabled: false })'),
  createWriteSample('teamMembershipCreate(input: { teamId: "team-0", userId: "user-1" })'),
  createWriteSample('teamMembershipUpdate(id: "membership-0", input: { sortOrder: 1 })'),
  createWriteSample('teamMembershipDelete(id: "membership-1")'),
  createWriteSample(
    'workflowStateCreate(input: { teamId: "team-0", name: "Timing", type: "started", color: "#112233" })',
  ),
  createWriteSample('workflowStateUpdate(id: "state-0", input: { name: "Timing" })'),
  createWriteSample(
    `workflowStateArchive(id: "${NEW_ID}")`,
    `workflowStateCreate(input: { id: "${NEW_ID}", teamId: "team-0", name: "Timing", type: "started", color: "#112233" })`,
  ),
  createRejectedSample(cycleCreate),
  createWriteSample('cycleUpdate(id: "cycle-0", input: { name: "Timing" })'),
  createWriteSample('cycleArchive(id: "cycle-0")'),
  createWriteSample('cycleShiftAll(input: { id: "cycle-1", daysToShift: 7 })'),
  createWriteSample('cycleStartUpcomingCycleToday(id: "cycle-1")'),
  createWriteSample('projectCreate(input: { name: "Timing", teamIds: ["team-0"], leadId: "user-1" })'),
  createWriteSample('projectUpdate(id: "project-0", input: { statusId: "status-1" })'),
  createWriteSample('projectAddLabel(id: "project-0", labelId: "project-label-0")'),
  createWriteSample(
    'projectRemoveLabel(id: "project-0", labelId: "project-label-0")',
    'projectAddLabel(id: "project-0", labelId: "project-label-0")',
  ),
  createWriteSample('projectArchive(id: "project-0")'),
  createWriteSample('projectDelete(id: "project-0")'),
  createWriteSample('projectUnarchive(id: "project-0")', 'projectDelete(id: "project-0")'),
  createWriteSample('projectStatusCreate(input: { name: "Timing", type: started, color: "#112233", position: 5 })'),
  createWriteSample('projectStatusUpdate(id: "status-1", input: { name: "Timing" })'),
  createWriteSample('projectStatusArchive(id: "status-1")'),
  createWriteSample('projectStatusUnarchive(id: "status-1")', 'projectStatusArchive(id: "status-1")'),
  createWriteSample('projectMilestoneCreate(input: { projectId: "project-0", name: "Timing" })'),
  createWriteSample('projectMilestoneUpdate(id: "milestone-0", input: { targetDate: "P7D" })'),
  createWriteSample('projectMilestoneDelete(id: "milestone-0")'),
  createWriteSample('projectUpdateCreate(input: { projectId: "project-0", body: "Timing", health: atRisk })'),
  createWriteSample('projectUpdateUpdate(id: "update-0", input: { body: "Timing" })'),
  createWriteSample('projectUpdateArchive(id: "update-0")'),
  createWriteSample('projectUpdateDelete(id: "update-0")'),
  createWriteSample('projectUpdateUnarchive(id: "update-0")', 'projectUpdateArchive(id: "update-0")'),
  createWriteSample(
    `projectRelationCreate(input: { projectId: "project-1", relatedProjectId: "project-2", ${DEPENDENCY} })`,
  ),
  createWriteSample('projectRelationUpdate(id: "dependency-0", input: { relatedProjectId: "project-2" })'),
  createWriteSample('projectRelationDelete(id: "dependency-0")'),
  createWriteSample('documentCreate(input: { projectId: "project-0", title: "Timing", content: "Timing" })'),
  createWriteSample('documentUpdate(id: "document-0", input: { content: "Timing" })'),
  createWriteSample('documentDelete(id: "document-0")'),
  createWriteSample('documentUnarchive(id: "document-0")', 'documentDelete(id: "document-0")'),
];

const ISSUE_GROUP = 'input: { issueId: "issue-0" }';
const UPLOAD = 'fileUpload(contentType: "text/plain", filename: "a.txt", size: 6)';
const requestUpload: Step = {
  ...createStep(`mutation { ${UPLOAD} { uploadFile { filename } } }`),
  save: { upload: "data.fileUpload.uploadFile.filename" },
};
const sendUpload: Step = {
  method: "PUT",
  path: "/uploads/{{upload}}",
  headers: {
    "content-type": "text/plain",
    "content-disposition": 'attachment; filename="a.txt"',
    "x-goog-content-length-range": "6,6",
  },
  body: "Timing",
};

const createArchiveSamples = (kind: string, id: string): Sample[] => [
  createWriteSample(`${kind}Archive(id: "${id}")`),
  createWriteSample(`${kind}Unarchive(id: "${id}")`, `${kind}Archive(id: "${id}")`),
];

/** The name, the input of a create, the id of a row that can be deleted, and the input of an update. */
const DELETABLE_ENTITIES = [
  ["initiative", 'name: "Timing"', "initiative-0", 'name: "Timing"'],
  [
    "initiativeToProject",
    'initiativeId: "initiative-3", projectId: "project-0"',
    "initiative-project-0",
    "sortOrder: 5",
  ],
  [
    "initiativeRelation",
    'initiativeId: "initiative-2", relatedInitiativeId: "initiative-3"',
    "initiative-relation-0",
    "sortOrder: 5",
  ],
  [
    "entityExternalLink",
    'projectId: "project-0", label: "Timing", url: "https://example.com/new"',
    "link-0",
    'label: "Timing"',
  ],
  ["customer", 'name: "Timing"', "customer-0", 'name: "Timing"'],
  ["customerStatus", 'name: "Timing", color: "#112233"', "customer-status-2", 'name: "Timing"'],
  ["customerTier", 'name: "Timing", color: "#112233"', "customer-tier-2", 'name: "Timing"'],
  ["customerNeed", 'issueId: "T0-1"', "need-0", 'body: "Timing"'],
] as const;

const planningWrites: Sample[] = [
  ...DELETABLE_ENTITIES.flatMap(([kind, input, id, changes]) => [
    createWriteSample(`${kind}Create(input: { ${input} })`),
    createWriteSample(`${kind}Update(id: "${id}", input: { ${changes} })`),
    createWriteSample(`${kind}Delete(id: "${id}")`),
  ]),
  ...createArchiveSamples("initiative", "initiative-0"),
  ...createArchiveSamples("initiativeUpdate", "initiative-update-0"),
  ...createArchiveSamples("customerNeed", "need-0"),
  ...createLabelSamples("initiativeLabel", "initiative-label-0"),
  createWriteSample('initiativeAddLabel(id: "initiative-0", labelId: "initiative-label-0")'),
  createWriteSample(
    'initiativeRemoveLabel(id: "initiative-0", labelId: "initiative-label-0")',
    'initiativeAddLabel(id: "initiative-0", labelId: "initiative-label-0")',
  ),
  createWriteSample('initiativeUpdateCreate(input: { initiativeId: "initiative-0", body: "Timing" })'),
  createWriteSample('initiativeUpdateUpdate(id: "initiative-update-0", input: { body: "Timing" })'),
  createWriteSample('customerUpsert(input: { name: "Timing" })'),
  createWriteSample('projectReassignStatus(originalProjectStatusId: "status-0", newProjectStatusId: "status-1")'),
];

const personalWrites: Sample[] = [
  ...createArchiveSamples("notification", "notification-0"),
  createWriteSample('notificationUpdate(id: "notification-0", input: { readAt: "P0D" })'),
  createWriteSample('inboxNotificationUpdate(id: "notification-0", input: { read: true })'),
  createWriteSample(`notificationArchiveAll(${ISSUE_GROUP})`),
  createWriteSample(`notificationMarkReadAll(${ISSUE_GROUP}, readAt: "P0D")`),
  createWriteSample(`notificationMarkUnreadAll(${ISSUE_GROUP})`),
  createWriteSample(`notificationSnoozeAll(${ISSUE_GROUP}, snoozedUntilAt: "P1D")`),
  createWriteSample(`notificationUnsnoozeAll(${ISSUE_GROUP}, unsnoozedAt: "P0D")`),
  createWriteSample('issueReminder(id: "T0-1", reminderAt: "P1D")'),
  createWriteSample('userSettingsUpdate(id: "user-0", input: { subscribedToDPA: true })'),
  createWriteSample(
    "notificationCategoryChannelSubscriptionUpdate(category: mentions, channel: email, subscribe: false)",
  ),
  createWriteSample(UPLOAD),
  { name: "fileUploadContent", setup: [requestUpload], step: sendUpload },
  { name: "fileDownload", setup: [requestUpload, sendUpload], step: { method: "GET", path: "/assets/{{upload}}" } },
];

function createPagedList(field: string, args = ""): PagedList {
  return {
    name: `${field} ${args}`.trim(),
    createStep: (limit, cursor) =>
      createStep(
        `{ list: ${field}(first: ${limit}, after: ${JSON.stringify(cursor ?? null)}, ${args}) ${buildPageSelection("id")} }`,
      ),
    readPage: ({ data: { list } }: { data: { list: Connection } }) => ({
      items: list.nodes,
      cursor: list.pageInfo.hasNextPage ? list.pageInfo.endCursor : undefined,
    }),
  };
}

const webhookSamples: Sample[] = [
  createReadSample('webhook(id: "webhook-0") { url }'),
  createReadSample(`webhooks ${buildPageSelection("url")}`),
  createWriteSample(
    'webhookCreate(input: { url: "https://hooks.example", allPublicTeams: true, resourceTypes: ["Issue"] })',
  ),
  createWriteSample('webhookUpdate(id: "webhook-1", input: { enabled: false })'),
  createWriteSample('webhookRotateSecret(id: "webhook-1")'),
  createWriteSample('webhookDelete(id: "webhook-2")'),
];

export const workload: Workload = {
  service: "linear",
  template,
  samples: [...reads, ...webhookSamples, ...writes, ...planningWrites, ...personalWrites],
  pagedLists: [
    createPagedList("comments"),
    createPagedList("issues", "sort: [{ assignee: { order: Ascending } }]"),
    createPagedList("searchIssues", 'term: "login"'),
  ],
};
