import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { beforeAll, describe, expect, it } from "vitest";
import { convertAutomationBench } from "../../src/importers/automation-bench/index.ts";
import { AgentDiff } from "../../src/sdk/client.ts";
import { replayFiles } from "../support/episodes.ts";
import { serverUrl } from "../support/server.ts";
import { hasShared, readSharedLines, sharedPath } from "../support/shared.ts";

const prompt = [
  { role: "system", content: "Be brief." },
  { role: "user", content: "Greet Ada." },
];
const info = {
  task_name: "simple.greeting",
  zapier_tools: ["google_drive_find_multiple_files"],
  initial_state: { meta: { current_time: "2026-02-01T09:00:00" }, gmail: {} },
  assertions: [{ type: "gmail_message_sent_to", to: "ada@example.com" }],
};
const convertRows = (document, onNotice = () => {}) =>
  convertAutomationBench({ path: "tasks.jsonl", document }, onNotice);

it("converts both forms of the task file alike", () => {
  const suite = convertRows([{ prompt, info: JSON.stringify(info) }]);
  expect(suite.tests).toMatchObject([
    {
      id: "simple.greeting",
      prompt: "Greet Ada.",
      system_prompt: "Be brief.",
      clock: "2026-02-01T09:00:00.000Z",
      tags: { domain: "simple" },
      templates: [{ template: "gmail:gmail_base" }, { template: "drive:drive_base" }],
    },
  ]);
  expect(convertRows([{ responses_create_params: { input: prompt }, info }])).toEqual(suite);
});

it("counts the skipped tasks by service", () => {
  const notices = [];
  const tools = [[], ["jira_create_issue"], ["jira_create_issue", "google_ads_find"]];
  convertRows(
    tools.map((zapier_tools) => ({ prompt, info: { ...info, zapier_tools } })),
    (notice) => notices.push(notice),
  );
  expect(notices).toEqual(["Skipped 2 of 3 tasks, which need other services: jira 2, google_ads 1"]);
});

it.each([
  [{ assertions: [{ type: "gmail_starred" }] }, 'tasks.jsonl: row 1: assertions[0]: unsupported type "gmail_starred"'],
  [{ initial_state: { gmail: { messages: [{ id: "m1" }] } } }, "from_"],
  [{ zapier_tools: ["jira_create_issue"] }, "every task needs a service that is not supported"],
])("rejects a task with %j", (fields, expected) => {
  expect(() => convertRows([{ prompt, info: { ...info, ...fields } }])).toThrow(expected);
});

describe.skipIf(!hasShared)("the published tasks", () => {
  const getPath = (name) => sharedPath("automationbench", name);

  beforeAll(async () => {
    const command = ["dist/cli/main.js", "import", getPath("tasks.jsonl"), "--url", serverUrl];
    const { stdout } = await promisify(execFile)(process.execPath, command);
    expect(stdout).toMatch(/AutomationBench +281 tests/);
  }, 120_000);

  it("show the agent all of their mail, Slack messages, spreadsheets and events", { timeout: 300_000 }, async () => {
    const client = new AgentDiff({ baseUrl: serverUrl });
    const [suite] = (await client.listTestSuites({ name: "AutomationBench" })).testSuites;
    const { tests } = await client.getTestSuite(suite.id, { expand: true });
    for (const { id, test_id, setup, templates } of tests) {
      const listRows = (...tables) => tables.flatMap((table) => setup[table] ?? []);
      const counts = await client.withEnv({ testId: id }, async (env) => {
        const countItems = async (service, paths, key) => {
          if (!templates.some((template) => template.service === service)) return undefined;
          const responses = await env.play(paths.map((path) => ({ service, path })));
          return responses.flatMap(({ body }) => body[key] ?? []).length;
        };
        const histories = listRows("slack.channels").map(
          (row) => `/api/conversations.history?channel=${row.channel_id}`,
        );
        const calendars = listRows("calendar.calendars").map((row) => `/calendar/v3/calendars/${row.id}/events`);
        return [
          [await countItems("gmail", ["/gmail/v1/users/me/messages"], "messages"), "gmail.messages"],
          [await countItems("slack", histories, "messages"), "slack.messages"],
          [await countItems("drive", ["/drive/v3/files"], "files"), "drive.files", "sheets.spreadsheets"],
          [await countItems("calendar", calendars, "items"), "calendar.calendar_events"],
        ];
      });
      for (const [count, ...tables] of counts) {
        if (count !== undefined) expect(count, `${test_id}: ${tables}`).toBe(listRows(...tables).length);
      }
    }
  });

  it("give an idle agent no credit", { timeout: 300_000 }, async () => {
    expect(await replayFiles([getPath("idle.jsonl")])).toEqual({});
  });

  it("give each recorded episode the verdict of AutomationBench's grader", { timeout: 300_000 }, async () => {
    const mismatches = await replayFiles([getPath("episodes.jsonl")]);
    for (const { id, departure } of readSharedLines("automationbench", "episodes.jsonl")) {
      if (departure && mismatches[id]?.startsWith("  verdict ")) delete mismatches[id];
    }
    expect(mismatches).toEqual({});
  });
});
