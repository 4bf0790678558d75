type Rows = Record<string, unknown>[];

const CLOCK = Date.UTC(2027, 2, 10, 17);
const DAY = 86_400_000;
const WORDS = "invoice export login search mobile billing report upload webhook résumé timeout cache layout".split(" ");
const STATE_TYPES = ["backlog", "unstarted", "started", "started", "completed", "canceled", "canceled"];

const toIsoDate = (daysAgo: number): string => new Date(CLOCK - daysAgo * DAY).toISOString();
const getWord = (index: number): string => WORDS[index % WORDS.length] ?? "";
const buildSentence = (index: number, length: number): string =>
  Array.from({ length }, (_, position) => getWord(index * 7 + position * position + (index % 5) * position)).join(" ");

/** Rows with the ids `NAME-0` and so on, created in that order over the last 300 days. */
function buildRows(name: string, count: number, row: (index: number) => Record<string, unknown>): Rows {
  return Array.from({ length: count }, (_, index) => ({
    id: `${name}-${index}`,
    createdAt: toIsoDate(300 * (1 - index / count)),
    ...row(index),
  }));
}

/** A workspace with 100 issues for each step of scale. `user-0` is an admin, and the last state of each team is unused. */
export function template(scale: number): { defaultUser: string; clock: string; tables: Record<string, Rows> } {
  const [issues, users, projects] = [100 * scale, 20 * scale, 3 * scale];
  const teams = 2 + Math.ceil(Math.sqrt(scale));
  const team = (index: number): string => `team-${index % teams}`;
  const user = (index: number): string => `user-${index % users}`;
  const tables = {
    organizations: [{ id: "organization", name: "Bench", urlKey: "bench" }],
    users: buildRows("user", users, (index) => ({
      name: `User ${index}`,
      email: `user${index}@example.com`,
      admin: index === 0,
    })),
    teams: buildRows("team", teams, (index) => ({
      name: `Team ${index}`,
      key: `T${index}`,
      cyclesEnabled: index === 0,
      timezone: "UTC",
    })),
    team_memberships: buildRows("membership", users, (index) => ({ teamId: team(index), userId: user(index) })),
    workflow_states: buildRows("state", teams * STATE_TYPES.length, (index) => {
      const position = Math.floor(index / teams);
      return { teamId: team(index), name: `State ${position}`, type: STATE_TYPES[position], position: position + 1 };
    }),
    cycles: buildRows("cycle", 3, (index) => ({
      teamId: team(0),
      number: index + 1,
      startsAt: toIsoDate(7 - 14 * index),
      endsAt: toIsoDate(-7 - 14 * index),
    })),
    issue_labels: buildRows("label", 5 + scale, (index) => ({ name: `Label ${index}` })),
    project_labels: buildRows("project-label", 3, (index) => ({ name: `Label ${index}` })),
    project_statuses: buildRows("status", 2, (index) => ({
      name: `Status ${index}`,
      type: "backlog",
      position: index,
    })),
    projects: buildRows("project", projects, (index) => ({
      name: `Project ${getWord(index)} ${index}`,
      statusId: "status-0",
    })),
    team_project_association: Array.from({ length: projects * teams }, (_, index) => ({
      project_id: `project-${Math.floor(index / teams)}`,
      team_id: team(index),
    })),
    project_milestones: buildRows("milestone", projects, (index) => ({
      name: "Launch",
      projectId: `project-${index}`,
    })),
    project_updates: buildRows("update", projects, (index) => ({
      projectId: `project-${index}`,
      userId: user(index),
      body: buildSentence(index, 30),
    })),
    project_relations: buildRows("dependency", 1, () => ({
      projectId: "project-0",
      relatedProjectId: "project-1",
      type: "dependency",
      anchorType: "end",
      relatedAnchorType: "start",
    })),
    issues: buildRows("issue", issues, (index) => ({
      teamId: team(index),
      number: Math.floor(index / teams) + 1,
      stateId: `state-${(index % teams) + teams * (Math.floor(index / teams) % (STATE_TYPES.length - 1))}`,
      title: `${buildSentence(index, 5)} ${index}`,
      description: buildSentence(index + 1, 40),
      priority: index % 5,
      assigneeId: index % 7 === 6 ? null : user(index),
      creatorId: user(index + 1),
      parentId: index % 10 === 9 ? `issue-${index - 9}` : null,
      projectId: `project-${index % projects}`,
      cycleId: index % teams === 0 && index > issues - 100 ? "cycle-0" : null,
      labelIds: [`label-${index % (5 + scale)}`, `label-${(index + 1) % (5 + scale)}`],
    })),
    issue_relations: buildRows("relation", issues / 5, (index) => ({
      issueId: `issue-${index * 5}`,
      relatedIssueId: `issue-${index * 5 + 1}`,
      type: "blocks",
    })),
    comments: buildRows("comment", issues, (index) => ({
      issueId: `issue-${index >> 1}`,
      userId: user(index),
      body: buildSentence(index, 20),
    })),
    reactions: buildRows("reaction", issues / 10, (index) => ({
      commentId: `comment-${index}`,
      userId: user(index),
      emoji: "eyes",
    })),
    attachments: buildRows("attachment", issues / 10, (index) => ({
      issueId: `issue-${index}`,
      title: "Link",
      url: `https://example.com/${index}`,
    })),
    documents: buildRows("document", projects, (index) => ({
      projectId: `project-${index}`,
      title: buildSentence(index, 3),
      content: buildSentence(index, 200),
    })),
    initiatives: buildRows("initiative", projects + 1, (index) => ({
      name: `Initiative ${getWord(index)} ${index}`,
      ownerId: user(index),
    })),
    initiative_labels: buildRows("initiative-label", 3, (index) => ({ name: `Label ${index}` })),
    initiative_to_projects: buildRows("initiative-project", projects, (index) => ({
      initiativeId: `initiative-${index}`,
      projectId: `project-${index}`,
    })),
    initiative_relations: buildRows("initiative-relation", 1, () => ({
      initiativeId: "initiative-0",
      relatedInitiativeId: "initiative-1",
    })),
    initiative_updates: buildRows("initiative-update", projects, (index) => ({
      initiativeId: `initiative-${index}`,
      userId: user(index),
      body: buildSentence(index, 30),
    })),
    entity_external_links: buildRows("link", projects, (index) => ({
      projectId: `project-${index}`,
      label: "Plan",
      url: `https://example.com/plans/${index}`,
    })),
    customer_statuses: buildRows("customer-status", 3, (index) => ({ name: `Status ${index}`, position: index })),
    webhooks: buildRows("webhook", 4, (index) => ({
      url: `https://hooks.example/${index}`,
      teamId: team(index),
      resourceTypes: ["Issue", "Comment"],
      updatedAt: toIsoDate(index),
      archivedAt: index === 3 ? toIsoDate(1) : null,
    })),
    customer_tiers: buildRows("customer-tier", 3, (index) => ({ name: `Tier ${index}`, position: index })),
    customers: buildRows("customer", projects, (index) => ({
      name: `Customer ${index}`,
      domains: [`customer${index}.example`],
      externalIds: [`crm-${index}`],
      statusId: `customer-status-${index % 2}`,
      tierId: `customer-tier-${index % 2}`,
    })),
    customer_needs: buildRows("need", issues / 10, (index) => ({
      issueId: `issue-${index}`,
      customerId: `customer-${index % projects}`,
      attachmentId: `attachment-${index}`,
      body: buildSentence(index, 20),
    })),
    notifications: buildRows("notification", issues / 10, (index) => ({
      userId: user(0),
      actorId: user(1),
      issueId: `issue-${index}`,
      type: "issueAssignedToYou",
      readAt: index % 2 === 1 ? toIsoDate(0) : null,
    })),
  };
  return { defaultUser: "user-0", clock: toIsoDate(0), tables };
}
