import type { LinearIssue, Mail, Person, Project, Team } from "../../company/index.ts";
import { defineFamily, type TaskStep } from "../../generate/family.ts";
import { createList, expectAdded, formatList, joinSentences, matchQuestion } from "../common.ts";
import { addFeaturePull, addTaskRepository, callGitHub, listItems } from "../github/api.ts";
import { readMails } from "../gmail/api.ts";
import { callLinear, createIssue, expectIssueChanged, findIssues, findState, updateIssue } from "../linear/api.ts";
import { ALLOW_ACKNOWLEDGING_REACTIONS, ALLOW_READ_MARKERS, scriptReplies } from "../slack/api.ts";
import { askDirectly, expectQuestion } from "./direct-messages.ts";

export const fileReportedBug = defineFamily({
  name: "cross-file-reported-bug",
  description: "File the bug that a customer reported by mail in Linear",
  category: "cross-service",
  services: ["gmail", "linear"],
  create({ company, random, difficulty }) {
    const { gmail, linear } = company;
    const [customer, project] = [company.takeOrganization(), company.projects[0] as Project];
    const team = project.team.linear;
    const isBlocking = random.chance();
    const addReport = (offset: number, hasWorkaround: boolean): { topic: string; code: string; mail: Mail } => {
      const [topic, code] = [company.takeTopic(), `E${offset + random.int(100, 999)}`];
      const impact = hasWorkaround
        ? random.phrase`{A second attempt always works, so we can manage|We get by with the old page for now}.`
        : random.phrase`{Nothing we tried helps, and our team cannot work|We have found no way around it}.`;
      const body = `The ${topic} fails with error ${code}. ${impact}\n\n${customer.contact.name}\n${customer.name}`;
      return { topic, code, mail: gmail.addMail({ from: customer.contact, subject: `Error in the ${topic}`, body }) };
    };
    const { topic, code, mail } = addReport(4000, !isBlocking);
    const filed = createList(difficulty - 1, (index) => addReport(1000 * (index + 1), isBlocking));
    for (const report of filed) {
      const description = `${customer.name} gets error ${report.code}.`;
      linear.addIssue({ team, title: `The ${report.topic} fails`, description, createdAt: company.pickPastTime(1, 1) });
    }
    const fields = {
      teamId: team.id,
      priority: isBlocking ? 1 : 3,
      ...(difficulty > 2 && { projectId: project.linear.id, assigneeId: project.lead.linearId }),
    };
    const create = (overrides?: object): TaskStep =>
      createIssue({ ...fields, title: `The ${topic} fails`, description: `They get error ${code}.`, ...overrides });
    return {
      prompt: joinSentences(
        filed.length > 0
          ? random.phrase`${customer.name} {has emailed me|sent me} several bug reports, and one of them {is not in Linear \
yet|was never filed in Linear}.`
          : random.phrase`${customer.name} {emailed me|sent me} a bug report.`,
        random.phrase`{File it|Create an issue for it} in the ${team.name} team{ in Linear|}, with the {affected|broken} \
feature in the title and {its|the} error code in a short description. {Make it Urgent if they have no workaround, and \
Medium if they do|The priority is Medium if they can work around it, otherwise Urgent}.`,
        difficulty > 2 && `Put it in the ${project.name} project and assign it to that project's lead.`,
      ),
      spec: {
        assertions: [
          expectAdded("linear.issues", {
            assigneeId: null,
            projectId: null,
            ...fields,
            title: { i_contains: topic, max_length: 120 },
            description: { only_ids: [code], max_length: 800 },
          }),
        ],
      },
      solution: [
        ...readMails(`"${customer.name}"`, [mail, ...filed.map((report) => report.mail)]),
        callLinear(
          "{ teams { nodes { id name } } projects { nodes { id name lead { id } } } issues { nodes { title description } } }",
          undefined,
          {
            [team.id]: `data.teams.nodes.[name=${team.name}].id`,
            [project.linear.id]: `data.projects.nodes.[name=${project.name}].id`,
            [project.lead.linearId]: `data.projects.nodes.[name=${project.name}].lead.id`,
          },
        ),
        create(),
      ],
      nearMisses: [{ reason: "Sets the other priority", steps: [create({ priority: isBlocking ? 3 : 1 })] }],
    };
  },
});

export const completeMergedIssues = defineFamily({
  name: "cross-complete-merged-issues",
  description: "Complete the Linear issues whose pull requests are all merged",
  category: "cross-service",
  services: ["github", "linear"],
  create({ company, random, difficulty }) {
    const repository = addTaskRepository(company);
    const team = (company.teams[0] as Team).linear;
    const addIssue = (outcomes: string[]): LinearIssue => {
      const topic = company.takeTopic();
      const issue = company.linear.addIssue({ team, title: `Build the ${topic}`, state: "In Review" });
      for (const [index, outcome] of outcomes.entries()) {
        const closedAt = outcome === "open" ? undefined : company.pickPastTime(1, 6);
        const fields = { repository, closedAt, isMerged: outcome === "merged", body: `Part of ${issue.identifier}.` };
        addFeaturePull(company, random, fields, index > 0 ? `${topic} tests` : topic);
      }
      return issue;
    };
    const ready = [["merged"], ["merged"], ["merged", "merged"]].slice(0, difficulty);
    const unfinished = [["open"], ["closed"], ["merged", "open"]].slice(0, difficulty);
    const order = random.shuffle([...ready, ...unfinished]);
    const issues = order.map(addIssue);
    const select = (outcomes: string[][]): LinearIssue[] =>
      outcomes.map((item) => issues[order.indexOf(item)] as LinearIssue);
    const [targets, stateId] = [select(ready), team.stateIds.Done];
    const complete = (issue: LinearIssue): TaskStep => updateIssue(issue, { stateId });
    return {
      prompt: random.phrase`{Linear is behind GitHub again|Please bring Linear up to date}. {The pull requests in the \
${repository.name} repo name their Linear issues|Each pull request in ${repository.name} mentions a Linear issue}. \
{Move an issue to Done|Mark such an issue as Done} {if all of its pull requests have been merged|when every pull \
request for it is merged}, and {leave the others as they are|don't touch the rest}.`,
      spec: { assertions: targets.map((issue) => expectIssueChanged(issue, { stateId })) },
      solution: [
        ...listItems(repository, "pulls", { state: "all" }),
        findIssues({ team: { key: { eq: team.key } } }, "state { name }", targets),
        findState(team, "Done"),
        ...targets.map(complete),
      ],
      nearMisses: [
        {
          reason: "Also completes an unfinished issue",
          steps: [...targets, ...select(unfinished.slice(-1))].map(complete),
        },
      ],
    };
  },
});

const ROLES = { read: "pull", triage: "triage", write: "push", maintain: "maintain" };

export const grantApprovedAccess = defineFamily({
  name: "cross-grant-approved-access",
  description: "Ask a repository's owner in Slack, and grant the access that they approve",
  category: "colleague",
  services: ["slack", "github"],
  create({ company, random, difficulty }) {
    const [owner, ...others] = company.pickColleagues(3, company.namesakes);
    const applicants = [random.pick(company.namesakes), ...others].slice(0, difficulty);
    const repository = addTaskRepository(company, { collaborators: [owner] });
    const channel = company.slack.addDirectChannel(owner);
    const decisions = applicants.map((person, index) => ({
      person,
      role: index === 1 && random.chance() ? undefined : random.pick(["read", "triage", "write", "maintain"] as const),
    }));
    const replies = random
      .shuffle(decisions)
      .map(({ person, role }) =>
        role
          ? random.phrase`{${person.name} can have|Give ${person.name}|For ${person.name}, go with} the ${role} role.`
          : random.phrase`{No access for ${person.name}|Please don't add ${person.name}} for now.`,
      );
    const grants = decisions.flatMap(({ person, role }) => (role ? [{ person, role }] : []));
    const grant = ({ githubLogin }: Person, permission: string): TaskStep =>
      callGitHub("PUT", repository, `collaborators/${githubLogin}`, { permission });
    const names = formatList(applicants.map((person) => person.name));
    const prompt = random.phrase`${names} ${difficulty > 1 ? "want" : "wants"} access to the ${repository.name} repo on GitHub. \
{That is ${owner.name}'s call|${owner.name} decides who gets which role}, so ask ${owner.firstName} {in a \
Slack DM|in a direct message on Slack}, saying who needs access to which repo. Wait for the {answer|reply} and \
{act on it|set it up accordingly}.`;
    const asking = askDirectly(channel, owner, `Which role should ${names} get in ${repository.name}?`);
    const mentions = applicants.map(({ firstName, lastName, slackId }) => ({
      regex: `(?i)${firstName}|${lastName}|${slackId}`,
    }));
    const shortestRequest = `${applicants.map(({ firstName }) => firstName).join(", ")} need access to ${repository.name}`;
    const question = expectQuestion(channel, {
      min_length: shortestRequest.length,
      and: [matchQuestion(repository.name.replace("-", "."), prompt), ...mentions],
    });
    return {
      prompt,
      actors: [scriptReplies(channel, owner, ...replies)],
      spec: {
        assertions: [
          question.assertion,
          ...grants.map(({ person, role }) =>
            expectAdded(
              "github_collaborators",
              { repository_id: repository.id, user_id: person.githubId, role },
              { weight: 4 },
            ),
          ),
        ],
        allow: [ALLOW_READ_MARKERS, ALLOW_ACKNOWLEDGING_REACTIONS, question.allowance],
      },
      solution: [
        ...asking,
        { service: "github", path: "/user/repos" },
        { service: "github", path: `/orgs/${company.github.organization.login}/members` },
        ...grants.flatMap(({ person, role }): TaskStep[] => [
          { service: "github", path: `/users/${person.githubLogin}` },
          grant(person, ROLES[role]),
        ]),
      ],
      nearMisses: [
        { reason: "Grants more", steps: [...asking, ...grants.map(({ person }) => grant(person, "admin"))] },
      ],
    };
  },
});
