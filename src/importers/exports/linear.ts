// Converts Linear's CSV export, which has a row for each issue.
import { v5 as uuidv5 } from "uuid";
import { InputError } from "../../protocol/input-error.ts";
import type { Fields } from "../sources.ts";
import { type ConvertedService, createPlaceholderEmail, type ExportContext, findMostFrequent } from "./context.ts";
import { readCsv } from "./csv.ts";
import { type InputFile, withPath } from "./input-files.ts";

/** Returns a cell by its column's name in lower case, or undefined if it is empty. */
type GetCell = (column: string) => string | undefined;

const REQUIRED_COLUMNS = ["id", "title", "status"];
const DISTINCTIVE_COLUMN = /^(team|creator|priority|project id|cycle number|cycle start|parent issue)$/;
const PRIORITIES = ["no priority", "urgent", "high", "medium", "low"];
const RELATIONS = { "related to": "related", "blocked by": "blocks", "duplicate of": "duplicate" };
const TIME_COLUMNS = ["created", "updated", "started", "triaged", "completed", "canceled", "archived"];
const OMITTED_COLUMNS = ["initiatives", "roadmaps", "sla status"];

/** In workflow order. */
const DEFAULT_STATES = {
  Triage: "triage",
  Backlog: "backlog",
  Todo: "unstarted",
  "In Progress": "started",
  "In Review": "started",
  Done: "completed",
  Canceled: "canceled",
  Duplicate: "canceled",
} as Record<string, string>;

const ISO_TIME = /^\d{4}-\d\d-\d\d([T ]\d\d?:\d\d(:\d\d(\.\d+)?)?)?$/;
const ZONED_TIME = /^(\d{4}-\d\d-\d\d[T ].*(Z|[+-]\d\d:?\d\d)|\w{3} \w{3} \d\d \d{4} [\d:]{8} GMT.*)$/;

const normalizeHeader = (row: string[]): string[] => row.map((cell) => cell.trim().toLowerCase());

/** Returns the index of the header row of Linear's export, or -1 for another table. */
export function findLinearHeader(rows: string[][]): number {
  const isHeader = (row: string[]): boolean =>
    normalizeHeader(row).filter((name) => DISTINCTIVE_COLUMN.test(name)).length >= 4;
  return rows.slice(0, 20).findIndex(isHeader);
}

export async function convertLinearExport(files: InputFile[], context: ExportContext): Promise<ConvertedService> {
  const builder = new LinearBuilder(context);
  for (const file of files) {
    const { rows } = await readCsv(file);
    const headerIndex = findLinearHeader(rows);
    const header = normalizeHeader(rows[headerIndex] ?? []);
    const missing = REQUIRED_COLUMNS.find((name) => !header.includes(name));
    if (missing)
      throw new InputError(
        `${file.path}: Linear's column "${missing}" is missing; for a spreadsheet, give --service sheets`,
      );
    for (const [index, row] of rows.entries()) {
      if (index <= headerIndex || row.every((cell) => !cell.trim())) continue;
      // Linear puts an apostrophe before a value that a spreadsheet would read as a formula.
      const getCell: GetCell = (column) =>
        row[header.indexOf(column)]?.trim().replace(/^'(?=[-+=@>])/, "") || undefined;
      await withPath(`${file.path}: row ${index + 1}`, () => builder.addIssue(getCell));
    }
  }
  return builder.finish();
}

function parseTime(getCell: GetCell, column: string): string | undefined {
  const text = getCell(column);
  if (text === undefined) return undefined;
  const zonedText = ISO_TIME.test(text) ? `${text.replace("T", " ")} UTC` : ZONED_TIME.exec(text)?.[0];
  const time = Date.parse(zonedText ?? "");
  if (!Number.isNaN(time)) return new Date(time).toISOString();
  throw new Error(`"${column}" is "${text}"; expected a time as Linear writes it, such as 2027-01-31T09:00:00Z`);
}

function parseNumber(getCell: GetCell, column: string): number | undefined {
  const text = getCell(column);
  if (text === undefined) return undefined;
  if (Number.isFinite(Number(text))) return Number(text);
  throw new Error(`"${column}" is "${text}"; expected a number`);
}

const splitList = (text = ""): string[] => [...new Set(text.split(",").map((item) => item.trim()))].filter(Boolean);

class LinearBuilder {
  readonly #context: ExportContext;
  /** By table, and then by a key that identifies the row in the export. */
  readonly #rows = new Map<string, Map<string, Fields>>();
  readonly #tables: Record<string, Fields[]> = {};
  readonly #links: { issue: Fields; column: string; identifier: string }[] = [];

  constructor(context: ExportContext) {
    this.#context = context;
    this.#ensureRow("organizations", "", { name: "Workspace", urlKey: "workspace" });
  }

  addIssue(getCell: GetCell): void {
    const [identifier, teamKey, number] = /^([A-Z\d]+)-(\d+)$/.exec(getCell("id")?.toUpperCase() ?? "") ?? [];
    if (!identifier || !teamKey) throw new Error(`"ID" is "${getCell("id") ?? ""}"; expected one such as ENG-12`);
    // The exports of two views may overlap.
    if (this.#rows.get("issues")?.has(identifier)) {
      this.#context.recordOmission("repeated Linear issues");
      return;
    }
    const priority = PRIORITIES.indexOf(getCell("priority")?.toLowerCase() ?? "no priority");
    if (priority < 0)
      throw new Error(`"Priority" is "${getCell("priority")}"; expected one of: ${PRIORITIES.join(", ")}`);

    const times = Object.fromEntries(TIME_COLUMNS.map((column) => [`${column}At`, parseTime(getCell, column)]));
    const teamId = this.#ensureTeam(teamKey, getCell("team") ?? teamKey);
    const projectId = this.#ensureProject(getCell, teamId);
    const milestone = projectId && getCell("project milestone");
    const dueTime = parseTime(getCell, "due date");
    const issue = this.#ensureRow("issues", identifier, {
      ...times,
      teamId,
      projectId,
      priority,
      number: Number(number),
      title: getCell("title") ?? identifier,
      description: getCell("description"),
      estimate: parseNumber(getCell, "estimate"),
      stateId: this.#ensureState(teamId, getCell("status") ?? "Backlog", times),
      creatorId: this.#ensureUser(getCell("creator"), teamId),
      assigneeId: this.#ensureUser(getCell("assignee"), teamId),
      labelIds: splitList(getCell("labels")).map((name) => this.#ensureRow("issue_labels", name, { name }).id),
      cycleId: this.#ensureCycle(getCell, teamId),
      projectMilestoneId:
        milestone && this.#ensureRow("project_milestones", projectId + milestone, { name: milestone, projectId }).id,
      // A due date is written as the exporter's midnight, in UTC.
      dueDate:
        dueTime &&
        Temporal.Instant.from(dueTime).round({ smallestUnit: "hour", roundingIncrement: 24 }).toString().slice(0, 10),
    });
    for (const column of ["parent issue", ...Object.keys(RELATIONS)]) {
      for (const target of splitList(getCell(column))) this.#links.push({ issue, column, identifier: target });
    }
    this.#context.recordOmission(
      "links of Linear issues to initiatives and SLAs",
      OMITTED_COLUMNS.filter(getCell).length,
    );
  }

  finish(): ConvertedService {
    for (const { issue, column, identifier } of this.#links) {
      const target = this.#rows.get("issues")?.get(identifier);
      const type = RELATIONS[column as keyof typeof RELATIONS];
      if (!target) this.#context.recordOmission("links to Linear issues that are not in the export");
      else if (!type) issue.parentId = target.id;
      else {
        const [issueId, relatedIssueId] = type === "blocks" ? [target.id, issue.id] : [issue.id, target.id];
        const relation = { type, issueId, relatedIssueId };
        this.#ensureRow("issue_relations", Object.values(relation).sort().join(), relation);
      }
    }
    const authorId = findMostFrequent(
      (this.#tables.issues ?? []).flatMap(({ creatorId }) => (creatorId as string) ?? []),
    );
    const accounts = (this.#tables.users ?? [])
      .map(({ id, email, name }) => ({ id: id as string, email: email as string, names: [name as string] }))
      .sort((first, second) => Number(second.id === authorId) - Number(first.id === authorId));
    return { tables: this.#tables, accounts };
  }

  /** The export names only the states that are in use, so a team also gets Linear's defaults. */
  #ensureTeam(key: string, name: string): string {
    const isNew = !this.#rows.get("teams")?.has(key);
    const { id } = this.#ensureRow("teams", key, { key, name });
    for (const state of isNew ? ["Backlog", "Todo", "In Progress", "Done", "Canceled"] : [])
      this.#ensureState(id, state, {});
    return id;
  }

  /** The type of a custom state follows from the times of its first issue. */
  #ensureState(teamId: string, name: string, { canceledAt, completedAt, startedAt }: Fields): string {
    const inferredType = canceledAt ? "canceled" : completedAt ? "completed" : startedAt ? "started" : "unstarted";
    const type = Object.hasOwn(DEFAULT_STATES, name) ? DEFAULT_STATES[name] : inferredType;
    const defaultIndex = Object.keys(DEFAULT_STATES).indexOf(name);
    const position = defaultIndex >= 0 ? defaultIndex : Object.values(DEFAULT_STATES).lastIndexOf(inferredType) + 0.5;
    return this.#ensureRow("workflow_states", teamId + name.toLowerCase(), { teamId, name, type, position }).id;
  }

  /** @param text An address or a name, depending on the export's age. */
  #ensureUser(text: string | undefined, teamId: string): string | undefined {
    if (text === undefined) return undefined;
    const context = this.#context;
    const email = text.includes("@") ? text.toLowerCase() : (context.findEmail(text) ?? createPlaceholderEmail(text));
    const name = text.includes("@") ? (context.findName(email) ?? (email.split("@")[0] as string)) : text;
    context.addPerson(name, email);
    const { id: userId } = this.#ensureRow("users", email, { email, name });
    this.#ensureRow("team_memberships", teamId + userId, { teamId, userId });
    return userId;
  }

  #ensureProject(getCell: GetCell, teamId: string): string | undefined {
    const name = getCell("project");
    if (name === undefined) return undefined;
    const { id } = this.#ensureRow("projects", getCell("project id") ?? name, { name, state: "started" });
    this.#ensureRow("team_project_association", teamId + id, { id: undefined, team_id: teamId, project_id: id });
    return id;
  }

  #ensureCycle(getCell: GetCell, teamId: string): string | undefined {
    const number = parseNumber(getCell, "cycle number");
    const [startsAt, endsAt] = [parseTime(getCell, "cycle start"), parseTime(getCell, "cycle end")];
    if (number === undefined || !startsAt || !endsAt) return undefined;
    const cycle = { teamId, number, name: getCell("cycle name"), startsAt, endsAt };
    return this.#ensureRow("cycles", `${teamId} ${number}`, cycle).id;
  }

  /** Returns the row with that key, and adds `columns` as that row if there is none. An id reveals no key. */
  #ensureRow(table: string, key: string, columns: Fields): Fields & { id: string } {
    const rows = this.#rows.getOrInsertComputed(table, () => new Map());
    return rows.getOrInsertComputed(key, () => {
      const row = { id: uuidv5(`${table} ${table === "issues" ? key : rows.size}`, uuidv5.URL), ...columns };
      this.#tables[table] ??= [];
      this.#context.addRow(this.#tables[table], row);
      return row;
    }) as Fields & { id: string };
  }
}
