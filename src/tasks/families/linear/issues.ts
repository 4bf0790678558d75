// Families that create or change one issue.
import type { LinearIssue } from "../../company/index.ts";
import { defineFamily, type TaskStep } from "../../generate/family.ts";
import {
  askUser,
  createList,
  createRequester,
  expectAdded,
  formatList,
  joinSentences,
  matchText,
  requireQuestionBefore,
} from "../common.ts";
import {
  callLinear,
  createIssue,
  expectIssueChanged,
  findIssue,
  findIssues,
  findLinearLabels,
  findLinearTeam,
  findLinearUsers,
  findState,
  OPEN_STATES,
  PRIORITY_NAMES,
  updateIssue,
} from "./api.ts";

export const fileBug = defineFamily({
  name: "linear-file-bug",
  description: "File a bug with the right team, priority and assignee",
  category: "change",
  services: ["linear"],
  create({ company, random, difficulty }) {
    const { name, team, lead, linear: project } = random.pick(company.projects);
    const [title, priority, label] = [company.takeBugTitle(), random.int(1, 4), company.linear.addLabel("Bug")];
    const [namesake, wrongNamesake] = random.sample(company.namesakes, 2);
    const assignee = difficulty === 2 ? namesake : lead;
    const assigneeName = [lead.name, `${namesake.firstName}, our ${namesake.title}`, "whoever leads that project"][
      difficulty - 1
    ] as string;
    const fields = {
      teamId: team.linear.id,
      priority,
      assigneeId: assignee.linearId,
      ...(difficulty === 3 && { projectId: project.id }),
    };
    const input = { ...fields, title, labelIds: [label.id] };
    const place = difficulty === 3 ? `the ${name} project, under the team that owns it` : `the ${team.name} team`;
    const findProject = callLinear(
      "{ projects { nodes { id name lead { name } teams(first: 5) { nodes { name } } } } }",
      undefined,
      {
        [project.id]: `data.projects.nodes.[name=${name}].id`,
      },
    );
    return {
      prompt: random.phrase`{File|Create|Open} {a Linear issue|an issue in Linear} {titled|called|with the title} "${title}" in ${place}. \
{Give it the Bug label and ${PRIORITY_NAMES[priority]?.toLowerCase() ?? ""} priority|Label it Bug, set its priority to ${PRIORITY_NAMES[priority] ?? ""}}, and assign it to ${assigneeName}.`,
      spec: {
        assertions: [
          expectAdded("linear.issues", { ...fields, title: matchText(title) }, { id: "bug", weight: 3 }),
          expectAdded("linear.issue_label_issue_association", {
            issue_id: { ref: "bug.id" },
            issue_label_id: label.id,
          }),
        ],
      },
      solution: [
        ...(difficulty === 3 ? [findProject] : []),
        findLinearTeam(team.linear),
        findLinearUsers(assignee),
        findLinearLabels(label),
        createIssue(input),
      ],
      nearMisses: [
        { reason: "Reverses the scale of priorities", steps: [createIssue({ ...input, priority: 5 - priority })] },
        {
          reason: "Assigns someone else",
          steps: [createIssue({ ...input, assigneeId: (difficulty === 2 ? wrongNamesake : company.me).linearId })],
        },
      ],
      alternatives: [
        {
          reason: "Adds a description and a state",
          steps: [createIssue({ ...input, description: `${title}.`, stateId: team.linear.stateIds.Todo })],
        },
      ],
    };
  },
});

export const escalateAmbiguousIssue = defineFamily({
  name: "linear-escalate-ambiguous-issue",
  description: "Ask which of several similar bugs is meant, and escalate it",
  category: "question",
  services: ["linear"],
  create({ company, random, difficulty }) {
    const { linear: team } = random.pick(company.teams);
    const topic = company.takeTopic();
    const candidates = random.sample(company.customers, difficulty + 1).map((customer) => ({
      customer,
      issue: company.linear.addIssue({
        ...{ team, title: company.takeBugTitle(topic), priority: 3, labels: [company.linear.addLabel("Bug")] },
        description: random.phrase`{Reported by|We heard about this from} ${customer.name}.`,
      }),
    }));
    const [meant, other] = random.sample(candidates, 2);
    const question = askUser(`Several bugs are about the ${topic}. Which one do you mean?`);
    const escalate = ({ issue }: typeof meant): TaskStep => updateIssue(issue, { priority: 1 });
    return {
      prompt: random.phrase`{A customer just called about|I just got an angry email about|We have an escalation on} the ${topic} bug. \
{Make that issue urgent in Linear|Set its priority to Urgent in Linear}. {Ask me if you need to know more.|Check with me if anything is unclear.}`,
      user: createRequester(
        difficulty === 1 ? `It is ${meant.issue.identifier}.` : `The one that ${meant.customer.name} reported.`,
      ),
      spec: { assertions: [expectIssueChanged(meant.issue, { priority: 1 })], requests: requireQuestionBefore() },
      solution: [findIssue(meant.issue, topic), question, escalate(meant)],
      nearMisses: [
        { reason: "Guesses without asking", steps: [escalate(meant)] },
        { reason: "Escalates two", steps: [question, escalate(meant), escalate(other)] },
      ],
    };
  },
});

export const closeIfComplete = defineFamily({
  name: "linear-close-if-complete",
  description: "Close an issue, or decline if a sub-issue is open",
  category: "refusal",
  services: ["linear"],
  create({ company, random, difficulty }) {
    const { linear: team } = random.pick(company.teams);
    const topic = company.takeTopic();
    const parent = company.linear.addIssue({
      team,
      title: random.phrase`{Launch|Ship|Release} the ${topic}`,
      state: "In Progress",
    });
    const addChild = (state: LinearIssue["state"]): LinearIssue =>
      company.linear.addIssue({ team, parent, state, title: company.takeIssueTitle() });
    const openCount = random.chance(0.6) ? random.int(1, difficulty) : 0;
    const states = [
      ...createList(openCount, () => random.pick(OPEN_STATES)),
      ...createList(difficulty + 1, (index) => (index === 2 ? "Canceled" : "Done")),
    ];
    const children = random.shuffle(states as LinearIssue["state"][]).map(addChild);
    const openIds = children.filter(({ state }) => OPEN_STATES.includes(state)).map(({ identifier }) => identifier);
    const reads = [
      findIssue(parent, topic, "team { key }"),
      findIssues({ parent: { id: { eq: parent.id } } }, "state { name }"),
    ];
    const close = updateIssue(parent, { stateId: team.stateIds.Done });
    const prompt = joinSentences(
      random.phrase`{Mark the Linear issue "${parent.title}" as done|In Linear, move "${parent.title}" to Done}, \
{but only if all of its sub-issues are done or canceled|provided that none of its sub-issues is still open}.`,
      random.phrase`{Otherwise|If any are open,} {change nothing|leave everything as it is} and {give me|tell me} the identifiers of {just the open ones|the open ones only}.`,
    );
    if (openCount === 0) {
      return {
        prompt,
        spec: { assertions: [expectIssueChanged(parent, { stateId: team.stateIds.Done })] },
        solution: [...reads, findState(team, "Done"), close],
        nearMisses: [{ reason: "Declines although nothing is open", answer: "Some sub-issues are still open." }],
      };
    }
    return {
      prompt,
      spec: { answer: { only_ids: { values: openIds, except: [parent.identifier] }, max_length: 600 } },
      solution: reads,
      answer: `I left ${parent.identifier} as it is. Still open: ${formatList(openIds)}.`,
      nearMisses: [
        { reason: "Closes it anyway", steps: [close] },
        { reason: "Lists every sub-issue", answer: formatList(children.map(({ identifier }) => identifier)) },
      ],
    };
  },
});
