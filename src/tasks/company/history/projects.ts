import type { Random } from "../../generate/random.ts";
import type { Company } from "../company.ts";
import { formatDate } from "../format.ts";
import type { LinearStateName, Project, Team } from "../model.ts";
import { slugify } from "../names.ts";

const ISSUE_STATES: LinearStateName[] = ["Todo", "In Progress", "Done"];

/** Adds a project whose target date was corrected. Every service has traces of both dates. */
export function addProject(company: Company, random: Random, team: Team): void {
  const { me, slack, linear, box, drive } = company;
  const [name, topic] = [company.takeCodeName(), company.takeTopic()];
  const lead = random.pick(team.members.filter((person) => person !== me));
  const members = [lead, me, ...company.pickColleagues(2, [lead])];
  const previousOffset = company.pickWeekdayOffset(14, 45);
  const targetDate = company.getDate(previousOffset + 7 * random.int(1, 3));
  const description = random.phrase`{Build|Launch|Rebuild|Roll out} the ${topic}`;
  const channelName = random.phrase`{proj|project}-${slugify(name)}`;
  const project: Project = {
    name,
    topic,
    team,
    lead,
    members,
    targetDate,
    previousTargetDate: company.getDate(previousOffset),
    channel: slack.addChannel({ name: channelName, members, purpose: description }),
    linear: linear.addProject({ name, description, team: team.linear, lead, members, targetDate }),
    boxFolder: box.addFolder({ name, description }),
    driveFolder: drive.addFolder({ name }),
  };
  company.projects.push(project);
  box.addCollaboration({ folder: project.boxFolder, person: lead, role: "editor" });
  drive.addPermission({ file: project.driveFolder, grantee: lead, role: "writer" });

  for (const state of random.sample(ISSUE_STATES, 2)) {
    linear.addIssue({
      team: team.linear,
      project: project.linear,
      state,
      title: company.takeIssueTitle(),
      assignee: random.pick(team.members),
      priority: random.int(2, 4),
      estimate: random.pick([1, 2, 3, 5]),
      cycle: state === "Done" ? "previous" : "current",
      createdAt: company.pickPastTime(31, 39),
    });
  }
  addDateCorrection(company, random, project);
}

function addDateCorrection(company: Company, random: Random, project: Project): void {
  const { slack, box, drive, gmail, calendar } = company;
  const { name, topic, lead, members, channel } = project;
  const [previousDate, date] = [formatDate(project.previousTargetDate), formatDate(project.targetDate)];
  const [plannedAt, correctedAt] = [company.pickPastTime(20, 30), company.pickPastTime(3, 9)];
  const plan = random.phrase`{We are aiming to launch|The plan is to ship|We expect to release} ${name} on ${previousDate}.`;
  const correction = random.phrase`{Change of plan|Update|Correction}: ${name} {moves to|is now due on} ${date}, because \
{testing needs more time|a vendor is late|the security review is not finished|the scope has grown}.`;

  slack.addMessage({ channel, author: lead, text: plan, time: plannedAt });
  const parent = slack.addMessage({ channel, author: lead, text: correction, time: correctedAt });
  const text = random.phrase`{Thanks for the heads-up|Makes sense|Understood}{.|, I will tell the others.}`;
  slack.addMessage({ channel, author: random.pick(members.slice(1)), text, parent });

  const to = members.slice(1);
  const mail = gmail.addMail({ from: lead, to, subject: `${name} schedule`, body: plan, time: plannedAt });
  gmail.addReply(mail, { from: lead, to, body: correction, time: correctedAt });

  const title = `${name} ${random.pick(["plan", "brief", "overview"])}`;
  const staleTitle = random.phrase`${title} {(old)|(draft)|- copy|v1}`;
  for (const [fileName, launchDate, modifiedAt] of [
    [staleTitle, previousDate, plannedAt],
    [title, date, correctedAt],
  ] as const) {
    const text = `${name} delivers the ${topic}.\nLead: ${lead.name}\nLaunch: ${launchDate}\n`;
    box.addFile({ name: `${fileName}.md`, parent: project.boxFolder, author: lead, text, modifiedAt });
    drive.addFile({ name: fileName, parent: project.driveFolder, text, modifiedAt });
  }
  calendar.addEvent({
    summary: random.phrase`${name} {sync|check-in|status meeting}`,
    organizer: lead,
    start: company.getTime(company.pickWeekdayOffset(1, 5), `${random.int(11, 16)}:30`),
    attendees: members,
  });
}

/** Adds the product's repository, with two issues and a pull request. */
export function addRepository(company: Company, random: Random): void {
  const { github } = company;
  const [author, reviewer] = random.sample((company.teams[0] as Team).members, 2);
  const name = random.pick(["app", "core", "backend", "monorepo", "web", "server"]);
  const [description, timeout] = [`${company.name} makes ${company.industry.product}`, random.int(10, 40)];
  const repository = github.addRepository({
    name,
    description,
    files: { "README.md": `# ${name}\n\n${description}.\n`, "config.yaml": `timeout_seconds: ${timeout}\n` },
    collaborators: [author, reviewer],
  });
  const closedAt = company.pickPastTime(5, 15);
  github.addIssue({ repository, author, title: company.takeIssueTitle(), closedAt });
  const bug = github.addIssue({ repository, author: reviewer, title: company.takeBugTitle(), labels: ["bug"] });
  github.addComment({ target: bug, author, text: random.phrase`I {can reproduce this|see this too} on staging.` });
  github.addPullRequest({
    repository,
    author,
    title: "Raise the request timeout",
    status: "success",
    branch: `${author.githubLogin}/timeout`,
    files: { "config.yaml": `timeout_seconds: ${2 * timeout}\n` },
    reviews: [{ author: reviewer, state: "COMMENTED", body: "Do we know why requests are this slow?" }],
  });
}
