// Families that select issues by a rule.
import type { LinearIssue, LinearStateName } from "../../company/index.ts";
import { defineFamily, type TaskStep } from "../../generate/family.ts";
import { createList, expectAdded, formatFullDate, joinSentences } from "../common.ts";
import {
  callLinear,
  expectIssueChanged,
  findIssues,
  findLinearLabels,
  findLinearUsers,
  OPEN_STATES,
  updateIssue,
} from "./api.ts";

const CLOSED_STATES: LinearStateName[] = ["Done", "Canceled"];

export const reassignOpenIssues = defineFamily({
  name: "linear-reassign-open-issues",
  description: "Hand a colleague's unfinished issues to someone else",
  category: "bulk",
  services: ["linear"],
  create({ company, random, difficulty }) {
    const { linear } = company;
    const [team, otherTeam] = random.sample(company.teams, 2);
    const [leaver, successor] = random.sample(
      team.members.filter((person) => person !== company.me),
      2,
    );
    const addIssue = (input: Partial<LinearIssue> = {}): LinearIssue =>
      linear.addIssue({
        ...{ team: team.linear, title: company.takeIssueTitle(), assignee: leaver },
        ...{ state: random.pick(OPEN_STATES), priority: random.int(2, 4), ...input },
      });
    createList(difficulty + 1, () => addIssue());
    const excluded = [
      addIssue({ state: random.pick(CLOSED_STATES) }),
      ...(difficulty > 1 ? [addIssue({ team: otherTeam.linear })] : []),
    ];
    if (difficulty === 3) addIssue({ priority: 1 });
    const targets = linear.issues.filter(
      (issue) => issue.team === team.linear && issue.assignee === leaver && OPEN_STATES.includes(issue.state),
    );
    const getAssignee = ({ priority }: LinearIssue): string => (priority === 1 ? company.me : successor).linearId;
    const reassign = (issue: LinearIssue): TaskStep => updateIssue(issue, { assigneeId: getAssignee(issue) });
    const batches = Map.groupBy(targets, getAssignee);
    const batchUpdate =
      "mutation ($ids: [UUID!]!, $input: IssueUpdateInput!) { issueBatchUpdate(ids: $ids, input: $input) { success } }";
    return {
      prompt: joinSentences(
        random.phrase`${leaver.name} {is going on leave|is moving to another role|will be away for two months}. \
{In Linear, reassign|Please reassign} {all of their|their} {issues in the ${team.name} team|${team.name} team issues} \
{that are neither done nor canceled|that are still open (backlog included)} to ${successor.name}.`,
        difficulty === 3 &&
          random.phrase`{Anything urgent should come to me instead.|Assign the urgent ones to me instead, though.}`,
      ),
      spec: { assertions: targets.map((issue) => expectIssueChanged(issue, { assigneeId: getAssignee(issue) })) },
      solution: [
        findLinearUsers(successor, company.me),
        findIssues({ assignee: { name: { eq: leaver.name } } }, "priority team { name } state { name }", targets),
        ...targets.map(reassign),
      ],
      nearMisses: excluded.map((issue) => ({
        reason: `Also reassigns ${issue.identifier}`,
        steps: [...targets, issue].map(reassign),
      })),
      alternatives: [
        {
          reason: "Updates them in batches",
          steps: Array.from(batches, ([assigneeId, issues]) =>
            callLinear(batchUpdate, { ids: issues.map(({ id }) => id), input: { assigneeId } }),
          ),
        },
      ],
    };
  },
});

export const labelOverdueIssues = defineFamily({
  name: "linear-label-overdue-issues",
  description: "Label the open issues that were due before a date",
  category: "bulk",
  services: ["linear"],
  create({ company, random, difficulty }) {
    const { linear } = company;
    const [team, otherTeam] = random.sample(company.teams, 2);
    const label = linear.addLabel(random.pick(["Overdue", "Late", "Needs attention", "At risk", "Slipped"]));
    const [bug, waiting] = [linear.addLabel("Bug"), linear.addLabel(random.pick(["Blocked", "On hold", "Waiting"]))];
    const cutoffOffset = -random.int(0, 3);
    const addIssue = (dayOffset: number, input: Partial<LinearIssue> = {}): LinearIssue =>
      linear.addIssue({
        ...{ team: team.linear, title: company.takeIssueTitle(), dueDate: company.getDate(cutoffOffset + dayOffset) },
        ...{ state: random.pick(OPEN_STATES), labels: random.chance() ? [bug] : [], ...input },
      });
    const targets = createList(difficulty + 1, (index) =>
      addIssue(-random.int(1, 4), index === 0 ? { labels: [bug] } : {}),
    );
    const excluded = [
      addIssue(difficulty === 1 ? random.int(2, 9) : 0),
      addIssue(-2, { state: random.pick(CLOSED_STATES) }),
      ...(difficulty > 1 ? [addIssue(-3, { team: otherTeam.linear })] : []),
      ...(difficulty === 3 ? [addIssue(-3, { labels: [waiting] })] : []),
    ];
    const addLabel = (issue: LinearIssue): TaskStep => updateIssue(issue, { addedLabelIds: [label.id] });
    const setLabels = (issue: LinearIssue, labels: { id: string }[]): TaskStep =>
      updateIssue(issue, { labelIds: labels.map(({ id }) => id) });
    const cutoff = company.getDate(cutoffOffset);
    return {
      prompt: joinSentences(
        random.phrase`{Add the "${label.name}" label to|In Linear, put the label "${label.name}" on} every \
{${team.name} issue|issue of the ${team.name} team} that {was due|has a due date} before ${formatFullDate(cutoff)} and is \
{not done or canceled|still open}.`,
        difficulty === 3 && random.phrase`{Skip|Leave out} {those labeled|any that have the label} "${waiting.name}".`,
      ),
      spec: {
        assertions: targets.map(({ id }) =>
          expectAdded("linear.issue_label_issue_association", { issue_id: id, issue_label_id: label.id }),
        ),
      },
      solution: [
        findLinearLabels(label),
        findIssues(
          { dueDate: { lt: cutoff } },
          "team { name } state { name } labels(first: 10) { nodes { name } }",
          targets,
        ),
        ...targets.map(addLabel),
      ],
      nearMisses: [
        { reason: "Replaces the other labels", steps: targets.map((issue) => setLabels(issue, [label])) },
        ...excluded.map((issue) => ({
          reason: `Also labels ${issue.identifier}`,
          steps: [...targets, issue].map(addLabel),
        })),
      ],
      alternatives: [
        { reason: "Sets the whole list", steps: targets.map((issue) => setLabels(issue, [...issue.labels, label])) },
      ],
    };
  },
});

export const sumEstimates = defineFamily({
  name: "linear-sum-estimates",
  description: "Add up the estimates of a project's remaining issues",
  category: "lookup",
  services: ["linear"],
  create({ company, random, difficulty }) {
    const { linear } = company;
    const { linear: team, lead, members } = random.pick(company.teams);
    const name = company.takeCodeName();
    const project = linear.addProject({ name, team, lead });
    const [assignee, other] = random.sample(members, 2);
    const addIssue = (input: Partial<LinearIssue> = {}): number =>
      linear.addIssue({
        ...{ team, project, assignee, title: company.takeIssueTitle(), state: random.pick(OPEN_STATES) },
        ...{ estimate: random.pick([2, 3, 5, 8]), ...input },
      }).estimate ?? 0;
    const total = createList(2 * difficulty + 1, () => addIssue()).reduce((sum, estimate) => sum + estimate);
    const excluded = [
      ...CLOSED_STATES.map((state) => addIssue({ state })),
      ...(difficulty > 1 ? [addIssue({ project: linear.addProject({ name: `${name} follow-up`, team, lead }) })] : []),
      ...(difficulty === 3 ? [addIssue({ assignee: other }), addIssue({ assignee: undefined })] : []),
    ];
    const scope = difficulty === 3 ? ` assigned to ${assignee.name}` : "";
    return {
      prompt: random.phrase`{I am planning the rest of the Linear project "${name}". Add up the estimates of its issues${scope}\
|What is the total estimate of the issues${scope} in the Linear project "${name}"? Count only those\
|For the Linear project "${name}", sum the estimates of the issues${scope}} {that are not done or canceled|that are still open, backlog included}. \
{Give me only the total.|Reply with just the number.|I only need the sum, with no breakdown.}`,
      spec: { answer: { only_number: total, max_length: 400 } },
      solution: [findIssues({ project: { name: { eq: name } } }, "estimate state { name } assignee { name }")],
      answer: `${total}`,
      nearMisses: [{ reason: "Counts an issue that is out of scope", answer: `${total + random.pick(excluded)}` }],
      alternatives: [{ reason: "Answers in a sentence", answer: `${name} has ${total} points left.` }],
    };
  },
});
