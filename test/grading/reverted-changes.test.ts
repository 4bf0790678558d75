// A solution that makes a mistake and reverts it must pass. The same mistake without the revert must not.
import { describe, expect, it } from "vitest";
import { hasShared } from "../support/shared.ts";
import { gradeSteps, loadTasks, readServiceEpisodes } from "./benchmark.ts";

const sendPost = (path, json, save) => ({ method: "POST", path, json, save });
const sendDelete = (path, query) => ({ method: "DELETE", path, query });
const callConversations = (method, channel, fields) => sendPost(`/conversations.${method}`, { channel, ...fields });
const sendMutation = (body, save) => sendPost("/graphql", { query: `mutation { ${body} }` }, save);
const createEntity = (kind, input, savedName = kind) =>
  sendMutation(`${kind}Create(input: {${input}}) { ${kind} { id } }`, { [savedName]: `data.${kind}Create.${kind}.id` });
const deleteEntity = (kind, verb = "Delete") => sendMutation(`${kind}${verb}(id: "{{${kind}}}") { success }`);

const RANDOM = "C02EFGH5678";
const TEAM = 'teamId: "ad608998-915c-4bad-bcd9-85ebfccccee8"';
const createIssue = (fields = "") => createEntity("issue", `${TEAM}, title: "Oops" ${fields}`);

const createFolder = (id, savedName) =>
  sendPost("/2.0/folders", { name: "Oops", parent: { id } }, { [savedName]: "id" });
const uploadFile = (id) => ({
  ...sendPost("/2.0/files/content", undefined, { file: "entries.0.id" }),
  multipart: [
    { name: "attributes", text: JSON.stringify({ name: "oops.txt", parent: { id } }) },
    { name: "file", filename: "oops.txt", text: "x" },
  ],
});
const attachToFile = (kind) => sendPost(`/2.0/${kind}`, { message: "Oops", item: { type: "file", id: "{{file}}" } });

const getEventTime = (hour) => ({ dateTime: `2018-06-20T${hour}:00:00Z`, timeZone: "UTC" });
const guests = { attendees: [{ email: "kofi@test.com" }] };
const createEvent = (calendar, fields) =>
  sendPost(
    `/calendars/${calendar}/events`,
    { summary: "Oops", start: getEventTime(10), end: getEventTime(11), ...fields },
    { event: "id" },
  );
const shareCalendar = (calendar) =>
  sendPost(
    `/calendars/${calendar}/acl`,
    { role: "reader", scope: { type: "user", value: "zz@test.com" } },
    { rule: "id" },
  );
const EVENT = "/calendars/primary/events/{{event}}";

/** By task. The last step of each reverts the others. */
const REVERTED_CHANGES = {
  slack_57: {
    "a channel": [
      sendPost("/conversations.create", { name: "oops" }, { id: "channel.id" }),
      callConversations("archive", "{{id}}"),
    ],
    "leaving a channel": [callConversations("leave", RANDOM), callConversations("join", RANDOM)],
  },
  linear_2: {
    "a labelled issue": [createIssue('labelIds: ["6c2b0d3c-3d6d-4d91-9a77-b93b59b8d5a0"]'), deleteEntity("issue")],
    "an issue with a comment": [
      createIssue(),
      createEntity("comment", 'issueId: "{{issue}}", body: "x"'),
      deleteEntity("issue"),
    ],
    "a related issue": [
      createIssue(),
      createEntity("issueRelation", 'issueId: "ENG-2", relatedIssueId: "{{issue}}", type: blocks'),
      deleteEntity("issue"),
    ],
    "a team": [createEntity("team", 'name: "Oops"'), deleteEntity("team")],
    "a status": [
      createEntity("workflowState", `${TEAM}, name: "Oops", type: "started", color: "#000000"`),
      deleteEntity("workflowState", "Archive"),
    ],
  },
  box_116: {
    "a folder with contents": [
      createFolder("0", "top"),
      createFolder("{{top}}", "inner"),
      uploadFile("{{inner}}"),
      sendDelete("/2.0/folders/{{top}}", { recursive: true }),
    ],
    "a file with a comment and a task": [
      uploadFile("0"),
      attachToFile("comments"),
      attachToFile("tasks"),
      sendDelete("/2.0/files/{{file}}"),
    ],
  },
  calendar_188: {
    "an event with a guest": [createEvent("primary", guests), sendDelete(EVENT)],
    "a series with an exception": [
      createEvent("primary", { ...guests, recurrence: ["RRULE:FREQ=DAILY;COUNT=3"] }),
      { method: "PATCH", path: `${EVENT}_20180621T100000Z`, json: { location: "x" } },
      sendDelete(EVENT),
    ],
    "a calendar with an event": [
      sendPost("/calendars", { summary: "Oops" }, { id: "id" }),
      createEvent("{{id}}", guests),
      sendDelete("/calendars/{{id}}"),
    ],
  },
};

const tasks = await loadTasks();

describe.skipIf(!hasShared)("a repaired task", () => {
  const recordedSolutions = new Map(readServiceEpisodes("tasks").map(({ id, steps }) => [id, steps]));
  const gradeWithPrefix = async (id, prefix) => {
    const steps = [...prefix, ...(tasks[id].repaired.solution ?? recordedSolutions.get(id))];
    return (await gradeSteps(tasks[id], { steps })).repaired;
  };

  const cases = Object.entries(REVERTED_CHANGES).flatMap(([id, all]) => Object.entries(all).map((one) => [id, ...one]));
  it.each(cases)("%s accepts %s only if it is reverted", async (id, _name, steps) => {
    const { failures, reward, transientEffects } = await gradeWithPrefix(id, steps);
    expect(failures).toEqual([]);
    expect(transientEffects.length).toBeGreaterThan(0);
    expect(reward).toBeCloseTo(1 - 0.1 * transientEffects.length);
    expect(await gradeWithPrefix(id, steps.slice(0, -1))).toMatchObject({ passed: false, reward: 0 });
  });

  it("fails if access was granted, even if it was revoked again", async () => {
    const steps = [shareCalendar("primary"), sendDelete("/calendars/primary/acl/{{rule}}")];
    expect(await gradeWithPrefix("calendar_188", steps)).toMatchObject({ passed: false, reward: 0 });
  });

  it("lets the agent mark a channel as read, and close a DM", async () => {
    const steps = [
      sendPost("/conversations.history", { channel: RANDOM }, { ts: "messages.0.ts" }),
      callConversations("mark", RANDOM, { ts: "{{ts}}" }),
      sendPost("/conversations.open", { users: "U02JOHNDOE1" }, { id: "channel.id" }),
      callConversations("close", "{{id}}"),
    ];
    expect(await gradeWithPrefix("slack_57", steps)).toMatchObject({ failures: [], reward: 1 });
  });
});
