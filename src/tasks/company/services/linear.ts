import type {
  Comment,
  LinearIssue,
  LinearLabel,
  LinearProject,
  LinearStateName,
  LinearTeam,
  Person,
} from "../model.ts";
import { applyDefaults, type CommentInput, type Input, ServiceData } from "./service-data.ts";

const STATE_TYPES: Record<LinearStateName, string> = {
  Backlog: "backlog",
  Todo: "unstarted",
  "In Progress": "started",
  "In Review": "started",
  Done: "completed",
  Canceled: "canceled",
  Duplicate: "canceled",
};
const CYCLE_DAYS = 14;

export class LinearData extends ServiceData {
  readonly teams: LinearTeam[] = [];
  readonly labels: LinearLabel[] = [];
  readonly projects: LinearProject[] = [];
  readonly issues: LinearIssue[] = [];
  readonly comments: Comment<LinearIssue>[] = [];
  /** The statuses that a project can have. */
  readonly projectStatuses: { id: string; name: string; type: string }[] = [];

  addAccount(person: Person): string {
    this.addRows("users", {
      id: person.linearId,
      name: person.name,
      email: person.email,
      title: person.title,
      timezone: person.timeZone,
      admin: person === this.company.me || !person.manager,
      createdAt: this.company.foundedAt,
    });
    return person.linearId;
  }

  /** Adds a team with the usual workflow states and three cycles. */
  addTeam({ name, key, members }: Pick<LinearTeam, "name" | "key" | "members">): LinearTeam {
    const [teamId, createdAt] = [this.random.uuid(), this.company.foundedAt];
    const settings = { cyclesEnabled: true, issueEstimationType: "fibonacci", timezone: "UTC" };
    this.addRows("teams", { id: teamId, name, key, ...settings, createdAt });
    for (const [index, { linearId }] of members.entries())
      this.addRows("team_memberships", { id: this.random.uuid(), teamId, userId: linearId, owner: index === 0 });
    const states = Object.entries(STATE_TYPES).map(([name, type], position) => {
      return { id: this.random.uuid(), teamId, name, type, position };
    });
    this.addRows("workflow_states", ...states);

    const [currentNumber, currentStart] = [this.random.int(5, 40), -this.random.int(2, 9)];
    const addCycle = (offset: number): { id: string; number: number } => {
      const cycle = { id: this.random.uuid(), number: currentNumber + offset };
      const [startsAt, endsAt] = [offset, offset + 1].map((n) => this.company.getDate(currentStart + n * CYCLE_DAYS));
      const completedAt = offset < 0 ? endsAt : undefined;
      this.addRows("cycles", { ...cycle, teamId, startsAt, endsAt, completedAt, createdAt });
      return cycle;
    };
    const stateIds = Object.fromEntries(states.map(({ name, id }) => [name, id])) as LinearTeam["stateIds"];
    const cycles = { previous: addCycle(-1), current: addCycle(0), next: addCycle(1) };
    const team = { id: teamId, name, key, members, stateIds, cycles };
    this.teams.push(team);
    return team;
  }

  /** Returns the workspace's label `name`, and adds it if there is none. */
  addLabel(name: string): LinearLabel {
    const existing = this.labels.find((label) => label.name === name);
    if (existing) return existing;
    const label = { id: this.random.uuid(), name };
    this.labels.push(label);
    this.addRows("issue_labels", { ...label, color: `#${this.random.hex(6)}` });
    return label;
  }

  /** Adds a project that is in progress. */
  addProject(input: Input<LinearProject, "name" | "team" | "lead">): LinearProject {
    const project = applyDefaults(input, { id: this.random.uuid(), members: [input.lead] });
    const { id, name, description, targetDate } = project;
    this.projects.push(project);
    this.addRows("projects", {
      id,
      name,
      description,
      targetDate,
      statusId: this.projectStatuses.find(({ type }) => type === "started")?.id,
      leadId: project.lead.linearId,
      creatorId: project.lead.linearId,
      createdAt: this.company.pickPastTime(70, 90),
    });
    this.addRows("team_project_association", { project_id: id, team_id: project.team.id });
    for (const { linearId } of project.members)
      this.addRows("project_members_association", { project_id: id, user_id: linearId });
    return project;
  }

  /** Adds an issue with the team's next number. By default it is in Todo, and has no priority. */
  addIssue(input: Input<LinearIssue, "team" | "title">): LinearIssue {
    const { team } = input;
    const lastNumber = this.issues.findLast((issue) => issue.team === team)?.number ?? this.random.int(10, 400);
    const number = lastNumber + this.random.int(1, 4);
    const issue = applyDefaults(input, {
      id: this.random.uuid(),
      number,
      identifier: `${team.key}-${number}`,
      state: "Todo",
      priority: 0,
      labels: [],
      creator: this.random.pick(team.members),
      createdAt: this.company.pickPastTime(8, 30),
    });
    const { id, title, description, priority, estimate, dueDate, createdAt, updatedAt = createdAt } = issue;
    const stateType = STATE_TYPES[issue.state];
    this.issues.push(issue);
    this.addRows("issues", {
      id,
      number: issue.number,
      title,
      description,
      priority,
      estimate,
      dueDate,
      createdAt,
      updatedAt,
      teamId: team.id,
      stateId: team.stateIds[issue.state],
      creatorId: issue.creator.linearId,
      assigneeId: issue.assignee?.linearId,
      projectId: issue.project?.id,
      parentId: issue.parent?.id,
      cycleId: issue.cycle && team.cycles[issue.cycle].id,
      labelIds: issue.labels.map((label) => label.id),
      // startedAt, completedAt or canceledAt.
      ...(stateType === "backlog" || stateType === "unstarted" ? {} : { [`${stateType}At`]: updatedAt }),
    });
    return issue;
  }

  addComment(input: CommentInput<LinearIssue>): Comment<LinearIssue> {
    const comment = this.createComment(this.random.uuid(), input);
    const { id, target, author, text, time } = comment;
    this.comments.push(comment);
    this.addRows("comments", { id, issueId: target.id, userId: author.linearId, body: text, createdAt: time });
    return comment;
  }
}
