// Converts AutomationBench's task file to a suite. See docs/automation-bench.md.
import type { Row } from "../../protocol/diff.ts";
import { InputError } from "../../protocol/input-error.ts";
import type { SuiteFile } from "../../protocol/suites.ts";
import type { NoticeHandler, Source } from "../sources.ts";
import { parseWithSchema } from "../validate.ts";
import { convertAssertion } from "./assertions.ts";
import { type InitialState, type TaskRow, taskInfo, taskRow, toIsoTime } from "./format.ts";
import {
  buildCalendarRows,
  buildDriveRows,
  buildGmailRows,
  buildSheetsRows,
  buildSlackRows,
  USER_ID,
} from "./setup.ts";

const SUITE_NAME = "AutomationBench";

interface ServiceMapping {
  /** The key of `initial_state`, and the prefix of the assertion types and tool names. */
  key: string;
  service: string;
  buildRows(state: InitialState, folderIds: string[]): Record<string, Row[]>;
}

const SERVICES: ServiceMapping[] = [
  { key: "gmail", service: "gmail", buildRows: buildGmailRows },
  { key: "google_sheets", service: "sheets", buildRows: buildSheetsRows },
  { key: "google_drive", service: "drive", buildRows: buildDriveRows },
  { key: "slack", service: "slack", buildRows: buildSlackRows },
  { key: "google_calendar", service: "calendar", buildRows: buildCalendarRows },
];

/**
 * Converts the tasks whose services are all supported, and reports the others by service.
 * @throws InputError if a row is invalid, or if no task is supported.
 */
export function convertAutomationBench(source: Source, onNotice: NoticeHandler, name = SUITE_NAME): SuiteFile {
  const rows = [source.document].flat();
  const tests: SuiteFile["tests"] = [];
  const skippedCounts = new Map<string, number>();
  for (const [index, document] of rows.entries()) {
    const errorPath = `${source.path}: row ${index + 1}`;
    const row = parseWithSchema(taskRow, document, errorPath);
    const keys = listServiceKeys(row.info);
    const unsupportedKeys = keys.difference(new Set(SERVICES.map(({ key }) => key)));
    for (const key of unsupportedKeys) skippedCounts.set(key, (skippedCounts.get(key) ?? 0) + 1);
    const services = SERVICES.filter(({ key }) => keys.has(key));
    if (unsupportedKeys.size === 0) tests.push(convertTask(row, services, errorPath));
  }
  if (tests.length < rows.length) {
    const counts = [...skippedCounts].sort(([, a], [, b]) => b - a).map(([key, count]) => `${key} ${count}`);
    onNotice(
      `Skipped ${rows.length - tests.length} of ${rows.length} tasks, which need other services: ${counts.join(", ")}`,
    );
  }
  if (tests.length === 0) throw new InputError(`${source.path}: every task needs a service that is not supported`);
  const description = "Zapier's AutomationBench: the tasks that need only Gmail, Sheets, Drive, Slack and Calendar.";
  return { name, description, tests };
}

function listServiceKeys({ initial_state, assertions, zapier_tools }: TaskRow["info"]): Set<string> {
  const names = [...Object.keys(initial_state), ...assertions.map(({ type }) => type), ...zapier_tools];
  return new Set(names.filter((name) => name !== "meta").map((name) => /^(?:google_)?[^_]*/.exec(name)?.[0] ?? name));
}

function convertTask(row: TaskRow, services: ServiceMapping[], errorPath: string): SuiteFile["tests"][number] {
  const { initial_state: state, assertions } = parseWithSchema(taskInfo, row.info, `${errorPath}: info`);
  const messages = row.prompt ?? row.responses_create_params?.input;
  const getMessage = (role: string): string | undefined => messages?.find((message) => message.role === role)?.content;
  const prompt = getMessage("user");
  if (prompt === undefined) throw new InputError(`${errorPath}: prompt has no message with the role "user"`);

  const folderIds = assertions.flatMap(({ params }) => params?.folder ?? []);
  const tables = services.flatMap(({ service, buildRows }) =>
    Object.entries(buildRows(state, folderIds)).map(([table, rows]) => [`${service}.${table}`, rows] as const),
  );
  const converted = assertions.flatMap((assertion, index) => {
    if (!assertion.scored || assertion.excluded) return [];
    const { type, ...parameters } = row.info.assertions[index] as TaskRow["info"]["assertions"][number];
    return {
      description: `${type} ${JSON.stringify(parameters)}`,
      ...convertAssertion(assertion, index, state, errorPath),
    };
  });
  const { task_name: id } = row.info;
  return {
    id,
    name: id,
    prompt,
    system_prompt: getMessage("system"),
    tags: { domain: id.split(".")[0] as string },
    templates: services.map(({ service }) => ({ template: `${service}:${service}_base`, user: USER_ID })),
    setup: Object.fromEntries(tables.filter(([, rows]) => rows.length > 0)),
    clock: getClock(state),
    expected_output: { strict: false, scoreGuards: false, assertions: converted },
  };
}

/** Without `current_time`, the time of the latest mail is used, so that searches by relative date find the mail. */
function getClock({ meta, gmail }: InitialState): string | undefined {
  if (meta?.current_time) return toIsoTime(meta.current_time);
  return gmail.messages
    .flatMap(({ date }) => (date ? toIsoTime(date) : []))
    .sort()
    .at(-1);
}
