import type { Random } from "../../generate/random.ts";
import type { Company } from "../company.ts";
import type { LinearStateName, Person } from "../model.ts";
import { slugify } from "../names.ts";
import type { Department } from "../word-lists.ts";

const PROJECT_STATUS_NAMES = {
  backlog: "Backlog",
  planned: "Planned",
  started: "In Progress",
  completed: "Completed",
  canceled: "Canceled",
};
const ISSUE_STATES: LinearStateName[] = ["Backlog", "Todo", "In Progress", "In Review", "Done", "Canceled"];

/** Adds the accounts, the company-wide channels and meetings, and the staff directory. */
export function addOrganization(company: Company, random: Random): void {
  const { name, me, people, foundedAt, slack, linear, github, calendar, sheets } = company;
  slack.addRows("teams", { team_id: slack.teamId, team_name: name, created_at: foundedAt });
  linear.addRows("organizations", { id: random.uuid(), name, urlKey: slugify(name), createdAt: foundedAt });
  github.addRows("github_users", { ...github.organization, name, type: "Organization" });
  company.addAccounts();
  for (const [position, [type, name]] of Object.entries(PROJECT_STATUS_NAMES).entries()) {
    const status = { id: random.uuid(), name, type };
    linear.projectStatuses.push(status);
    linear.addRows("project_statuses", { ...status, position, color: `#${random.hex(6)}` });
  }
  for (const label of ["Bug", "Feature", "Improvement"]) linear.addLabel(label);

  const chief = people.find(({ manager }) => !manager) as Person;
  const [first, second] = company.pickColleagues(2, [chief]);
  const general = slack.addChannel({
    name: "general",
    members: [chief, ...people],
    purpose: `News for everyone at ${name}, where we make ${company.industry.product}`,
  });
  slack.addMessage({
    channel: general,
    author: chief,
    text: random.phrase`{Congratulations to|A big thank you to|Three cheers for} <@${first.slackId}> {for a great quarter|for \
running the customer workshop|for mentoring our interns}!`,
    reactions: { tada: [second] },
  });
  const question = slack.addMessage({
    channel: general,
    author: second,
    text: random.phrase`{Does anyone know|Can someone tell me} where {the slide template|our logo pack|the style guide} is?`,
  });
  const answer = random.phrase`{I'll send it to you|Ask me after lunch, I have a copy|It is on the intranet}.`;
  slack.addMessage({ channel: general, author: first, text: answer, parent: question });

  const manager = me.manager as Person;
  slack.addMessage({
    channel: slack.addDirectChannel(manager),
    author: manager,
    text: random.phrase`{Thanks for|I appreciated} {the update|your notes|your help} {earlier|this week}.`,
  });
  calendar.addEvent({
    summary: random.phrase`{1:1|Check-in|Catch-up} ${me.firstName} / ${manager.firstName}`,
    start: company.getTime(company.pickWeekdayOffset(-21, -15), `${random.int(11, 16)}:00`),
    attendees: [manager],
    recurrence: "RRULE:FREQ=WEEKLY;COUNT=4",
  });
  calendar.addEvent({
    summary: random.pick(["All hands", "Town hall", "Company update"]),
    organizer: chief,
    start: company.getTime(company.pickWeekdayOffset(-9, -2), "15:00", chief.timeZone),
    durationMinutes: 60,
    attendees: people.filter((person) => person === me || person.manager === chief),
  });
  sheets.addSheet({
    spreadsheet: sheets.addSpreadsheet({ title: random.pick(["Staff directory", "Who is who", "Org chart"]) }),
    title: "People",
    headers: ["Name", "Email", "Title", "Team", "Manager", "Time zone", "GitHub"],
    rows: people
      .toSorted((a, b) => (a.lastName < b.lastName ? -1 : 1))
      .map(({ name, email, title, teamName, manager, timeZone, githubLogin }) => {
        return [name, email, title, teamName, manager?.name ?? "", timeZone, githubLogin];
      }),
  });
}

/** Adds a department's Slack channel and Linear team, both of which the acting user has joined. */
export function addTeam(company: Company, random: Random, { name, key, titles }: Department): void {
  const { me, people, slack, linear } = company;
  const lead = people.find(({ title }) => title === titles[0]) as Person;
  const members = [lead, ...people.filter(({ manager }) => manager === lead)];
  const participants = [...new Set([...members, me])];
  const channel = slack.addChannel({ name: slugify(name), members: participants, purpose: `The ${name} team` });
  const team = linear.addTeam({ name, key, members: participants });
  company.teams.push({ name, lead, members, channel, linear: team });

  for (const state of random.sample(ISSUE_STATES, 2)) {
    const [topic, assignee] = [company.takeTopic(), random.pick(members)];
    const issue = linear.addIssue({
      team,
      state,
      assignee,
      title: company.takeIssueTitle(topic),
      priority: random.int(2, 4),
      createdAt: company.pickPastTime(40, 60),
    });
    const text = random.phrase`{I have added my notes on|There is some background on|I wrote up what we know about} the \
${topic} {in|under} ${issue.identifier}.`;
    slack.addMessage({ channel, author: assignee, text });
  }
}
