import { beforeAll, expect, it } from "vitest";
import { runBenchmark } from "../../src/runner/index.ts";
import { AgentDiff } from "../../src/sdk/client.ts";
import { callPlatform, requestPlatform, serverUrl } from "../support/server.ts";

const client = new AgentDiff({ baseUrl: serverUrl });
const slack = { templateService: "slack", templateName: "slack_default" };
const message = { message_id: "1700000100.000100", channel_id: "C01GENERAL99", user_id: "U9" };
const setup = {
  "slack.users": [{ user_id: "U9", username: "newcomer", email: "newcomer@example.com" }],
  channel_members: [{ channel_id: "C01GENERAL99", user_id: "U9" }],
  messages: [{ ...message, message_text: "The zeppelin is late" }],
};
const assertions = [{ diff_type: "added", entity: "messages" }];
const search = { path: "/api/search.messages", query: { query: "zeppelin" } };
const countMatches = async (env) => (await env.play([search]))[0].body.messages.total;

async function createTest(fields) {
  const { id } = await requestPlatform("POST", "/testSuites", { name: "Setup", ...slack });
  const tests = [{ name: "Late", assertions, ...fields }];
  return callPlatform("POST", `/testSuites/${id}/tests`, { tests });
}

let testId;
beforeAll(async () => {
  testId = (await createTest({ setup, clock: "2027-03-01T09:00:00Z", impersonateUserId: "U9" })).body.tests[0].id;
});

it("adds the rows before the run, keeps them through reset and fork, and undoes them with the environment", async () => {
  await client.withEnv({ testId }, async (env) => {
    const envId = env.environmentId;
    expect(env.clock).toBe("2027-03-01T09:00:00.000Z");
    expect(await countMatches(env)).toBe(1);
    expect(await env.diff()).toEqual({ inserts: [], updates: [], deletes: [] });
    expect(await env.evaluate()).toMatchObject({ passed: false, reward: 0 });

    await env.play([
      { method: "POST", path: "/api/chat.delete", json: { channel: message.channel_id, ts: message.message_id } },
    ]);
    expect(await countMatches(env)).toBe(0);
    await requestPlatform("POST", `/env/${envId}/reset`, {});
    expect(await countMatches(env)).toBe(1);

    const [fork] = (await requestPlatform("POST", `/env/${envId}/fork`, {})).environments;
    const response = await fetch(`${serverUrl}${fork.environmentUrl}/api/search.messages?query=zeppelin`);
    expect((await response.json()).messages.total).toBe(1);
    await client.deleteEnv(fork.environmentId);
  });
  expect(await client.withEnv(slack, countMatches)).toBe(0);
  expect((await callPlatform("POST", "/initEnv", { ...slack, impersonateUserId: "U9" })).status).toBe(400);
});

it("completes the rows, and updates the template's rows that derive from them", async () => {
  const calendarId = await client.withEnv(
    { templateService: "calendar", templateName: "calendar_starter" },
    async (env) => {
      const [{ body }] = await env.play([{ path: "/calendar/v3/users/me/calendarList" }]);
      return body.items.find(({ primary }) => primary).id;
    },
  );
  const time = (hour) => ({ dateTime: `2031-03-01T${hour}:00:00Z` });
  const { body } = await createTest({
    templates: [{ template: "calendar_starter" }],
    assertions: [{ diff_type: "added", entity: "calendar_events" }],
    setup: {
      calendar_events: [{ id: "launch", calendar_id: calendarId, summary: "Zeppelin", start: time(10), end: time(11) }],
      calendar_event_attendees: [{ event_id: "launch", email: "guest@example.com" }],
    },
  });
  const path = "/calendar/v3/calendars/primary/events";
  const json = { start: time(12), end: time(13), attendees: [{ email: "other@example.com" }] };
  const [listed] = await client.withEnv({ testId: body.tests[0].id }, (env) =>
    env.play([
      { path, query: { q: "zeppelin" } },
      { method: "POST", path, json },
    ]),
  );
  expect(listed.body.items).toMatchObject([
    { iCalUID: "launch@google.com", attendees: [{ email: "guest@example.com" }] },
  ]);
});

it("stores inline files for each environment", async () => {
  const { body } = await createTest({
    setup: {
      ...setup,
      files: [{ file_id: "F9", user_id: "U9", file_name: "route.txt" }],
      file_details: [{ file_id: "F9", content: { text: "Over the Alps" } }],
    },
    impersonateUserId: "U9",
  });
  const downloadFile = async (env) => {
    const [info] = await env.play([{ path: "/api/files.info", query: { file: "F9" } }]);
    return (await fetch(info.body.file.url_private)).text();
  };
  expect(await client.withEnv({ testId: body.tests[0].id }, downloadFile)).toBe("Over the Alps");
  expect(await client.withEnv({ testId: body.tests[0].id }, downloadFile)).toBe("Over the Alps");
});

it("gives the agent the test's system prompt and clock, and neither its setup nor its spec", async () => {
  const { body } = await createTest({ setup, clock: "2027-03-01T09:00:00Z", system_prompt: "Be brief." });
  let task = null;
  const agent = async (given) => {
    task = given;
  };
  await runBenchmark({ client, suites: [body.tests[0].suite_id], agent, instructions: "Be kind." });
  expect(task.instructions).toMatch(/March 1, 2027.*Be brief\.\n\nBe kind\.$/s);
  expect(JSON.stringify(task)).not.toMatch(/zeppelin|diff_type/);
});

it.each([
  [{ mesages: [{}] }, 'setup: unknown table "mesages"; did you mean "messages"?'],
  [
    { messages: setup.messages },
    'setup of slack: table messages, row 1, column user_id: no row of users has the user_id "U9"',
  ],
  [{ channels: [{ channel_id: "C01GENERAL99", channel_name: "other" }] }, 'has "C01GENERAL99" too'],
])("rejects the invalid setup %j when the test is saved", async (rows, expected) => {
  expect(await createTest({ setup: rows })).toMatchObject({
    status: 400,
    body: { detail: expect.stringContaining(expected) },
  });
});
