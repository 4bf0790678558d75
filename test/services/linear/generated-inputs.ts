// A template, and values for any parameter of Linear's schema that are plausible in it.
import { getNullableType, isEnumType, isInputObjectType, isListType, isNonNullType } from "graphql";
import { template } from "../../support/workloads/linear-template.ts";
import { storeTemplate } from "./client.ts";

const NEW_ID = "00000000-0000-4000-8000-0000000000bb";
const DATES = ["P3D", "-P1D", "-P150D", "P0D"];
const SCALARS = {
  Boolean: [true, false],
  Int: [3, 1, 0],
  Float: [3, 1, 0],
  String: [
    "Other",
    "user1",
    "end",
    "#445566",
    "https://example.com/other",
    "1",
    "e",
    "Europe/Helsinki",
    "linear",
    "last",
    "start",
    "rocket",
  ],
  JSON: [{ type: "text", text: "Other" }],
  JSONObject: [{ type: "text", text: "Other" }],
  Duration: ["P150D"],
  ID: ["user-1", "issue-98", "project-1", "initiative-1", "team-0"],
};

/** Set on two rows of each table, with `n` 0 and 1, so that a filter or a sort on these columns can tell them apart. */
function getDistinctValues(n) {
  const [date, userId] = [`2027-03-1${n}`, `user-${n}`];
  const time = `${date}T17:00:00Z`;
  const order = { priority: 1, sortOrder: n + 1 };
  return {
    issues: {
      ...order,
      addedToCycleAt: time,
      completedAt: time,
      cycleId: `cycle-${n}`,
      delegateId: userId,
      description: "user1",
      dueDate: date,
      estimate: 3 + n,
      priority: 0,
      prioritySortOrder: n + 1,
      projectMilestoneId: `milestone-${n}`,
    },
    projects: { ...order, health: "atRisk", leadId: userId, startDate: date, targetDate: date, statusId: "status-1" },
    initiatives: { ...order, health: ["atRisk", "offTrack"][n], targetDate: date },
    documents: { creatorId: userId },
    customers: { ownerId: userId, revenue: n, size: n },
    customer_needs: { priority: 1 },
    reactions: { commentId: null, issueId: `issue-9${n}`, emoji: ["eyes", "rocket"][n] },
    teams: { description: "user1", retiredAt: n === 0 ? time : null },
  };
}

/** The id prefix of the template's rows, by the end of the name of the entity that they are. */
const ID_PREFIXES = Object.entries({
  ProjectLabel: "project-label",
  InitiativeLabel: "initiative-label",
  Label: "label",
  ProjectUpdate: "update",
  InitiativeUpdate: "initiative-update",
  "Customer\\w*Status": "customer-status",
  Status: "status",
  Tier: "customer-tier",
  State: "state",
  Milestone: "milestone",
  Team: "team",
  Cycle: "cycle",
  Comment: "comment",
  Document: "document",
  Attachment: "attachment",
  Initiative: "initiative",
  Project: "project",
  Issue: "issue",
  Customer: "customer",
  Need: "need",
  "User|Assignee|Lead|Owner|Member|Subscriber": "user",
}).map(([name, prefix]) => [new RegExp(`(${name})$`, "i"), prefix]);

/** Stores the workload's template, with rows that differ in every order, and with an archived row in each table. */
export function storeVariedTemplate() {
  const { tables, ...options } = template(1);
  for (const [name, rows] of Object.entries(tables)) {
    if (!rows[0].createdAt) continue;
    for (let index = rows.length; index < 2; index += 1) rows.push({ ...rows[0], id: `${name}-copy` });
    for (const [index, row] of rows.entries())
      row.updatedAt = new Date(Date.parse(options.clock) - index * 1000).toISOString();
    rows.push({
      ...rows[0],
      id: `${name}-archived`,
      createdAt: options.clock,
      updatedAt: options.clock,
      archivedAt: options.clock,
      ...(name === "issues" && { number: 999 }),
    });
  }
  for (const n of [0, 1])
    for (const [name, values] of Object.entries(getDistinctValues(n))) Object.assign(tables[name].at(-2 - n), values);
  for (const [index, milestone] of tables.project_milestones.entries())
    Object.assign(milestone, { name: milestone.id, sortOrder: index });
  for (const attachment of tables.attachments)
    Object.assign(attachment, { url: "https://example.com/1", sourceType: "user1" });
  for (const project of tables.projects) project.description = "Export";
  tables.issues.at(-1).title = "Login export";
  tables.users.at(-2).active = false;
  tables.comments.at(-2).body = "Login export";
  return storeTemplate(tables, options);
}

/** Yields plausible values for the parameter `name` of `operationName`. An input object gets one optional field. */
export function* generateValues(type, name, operationName, depth = 0) {
  const inner = getNullableType(type);
  if (isListType(inner)) {
    if (name === "in") yield [];
    for (const item of generateValues(inner.ofType, name, operationName, depth)) yield [item];
  } else if (isEnumType(inner)) yield* inner.getValues().map((value) => value.name);
  else if (isInputObjectType(inner)) {
    const fields = Object.values(inner.getFields());
    const requiredFields = fields.filter((field) => isNonNullType(field.type));
    const base = Object.fromEntries(
      requiredFields.map((field) => [
        field.name,
        generateValues(field.type, field.name, operationName, depth + 1).next().value,
      ]),
    );
    const priority = (field) => -["order", "id", "length", "in"].indexOf(field.name);
    for (const field of depth < 3 ? fields.toSorted((a, b) => priority(a) - priority(b)).slice(0, 6) : [])
      for (const value of generateValues(field.type, field.name, operationName, depth + 1).take(3))
        yield { ...base, [field.name]: value };
  } else if (inner.name.includes("Date")) yield* DATES;
  else if (inner.name !== "ID" && /^ids?$|Ids?$/.test(name)) {
    const entityName = operationName.replace(/Batch|(Create|Update|Upsert|(Add|Remove)Label)$/g, "");
    const subject = name.replace(/^(parent|child)?ids?$|Ids?$/i, "");
    const prefix = ID_PREFIXES.find(([pattern]) => pattern.test(entityName + subject))?.[1] ?? "user";
    yield* [1, 2, 0, 3, 5].map((index) => `${prefix}-${index}`);
    yield NEW_ID;
  } else yield* SCALARS[inner.name];
}
