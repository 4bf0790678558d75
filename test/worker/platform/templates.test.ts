import { expect, test } from "vitest";
import { routes } from "../../../src/protocol/routes.ts";
import { callPlatform, openEnvironment, requestPlatform } from "../../support/server.ts";
import { callSlack, createMinimalWorkspace, createUniqueName, GENERAL, postMessage } from "../../support/slack.ts";

const message = (fields) => ({ message_id: "1.000001", channel_id: GENERAL, user_id: "U1", ...fields });
const template = (name, tables, fields) => ({
  service: "slack",
  name,
  tables: { ...createMinimalWorkspace(), ...tables },
  ...fields,
});
const readRows = async (id, table) => (await requestPlatform("GET", `/env/${id}/tables/${table}?limit=1000`)).rows;
const listSameNameTemplates = async (name, query = "") =>
  (await requestPlatform("GET", `/templates${query}`)).templates.filter((found) => found.name === name);

test("templates are immutable versions, and a name stands for the newest", async () => {
  const name = createUniqueName("versions");
  const first = await requestPlatform("POST", "/templates", template(name));
  const again = await callPlatform("POST", "/templates", template(name, {}, { version: "v1" }));
  expect(again).toMatchObject({ status: 409, body: { detail: expect.stringMatching(/already has a version "v1"/) } });
  const second = await requestPlatform(
    "POST",
    "/templates",
    template(name, { messages: [message()] }, { version: "v2" }),
  );

  expect(await listSameNameTemplates(name)).toMatchObject([{ id: second.id }]);
  expect(await listSameNameTemplates(name, "?versions=all")).toMatchObject([{ version: "v2" }, { version: "v1" }]);
  expect(
    routes.getTemplate.response.parse(await requestPlatform("GET", `/templates/${first.id}`)).rowCounts.users,
  ).toBe(1);
  const running = await openEnvironment("slack", name);
  expect(running.services[0].templateId).toBe(second.id);

  await requestPlatform("DELETE", `/templates/${second.id}`);
  expect((await callPlatform("GET", `/templates/${second.id}`)).status).toBe(404);
  expect((await openEnvironment("slack", name)).services[0].templateId).toBe(first.id);
  const { environments } = await requestPlatform("POST", `/env/${running.id}/fork`);
  expect(await readRows(environments[0].environmentId, "messages")).toHaveLength(1);
});

test("of simultaneous requests for one version, one wins", async () => {
  const body = template(createUniqueName("race"), {}, { version: "v1" });
  const responses = await Promise.all(Array.from({ length: 5 }, () => callPlatform("POST", "/templates", body)));
  expect(responses.map(({ status }) => status).sort()).toEqual([201, 409, 409, 409, 409]);
});

test("seed values take the forms that a diff shows", async () => {
  const name = createUniqueName("values");
  const messages = [
    message({ created_at: "2018-06-20T10:00:00.123456-07:00", blocks: [{ a: 0.1 + 0.2 }], message_text: 5 }),
    message({ message_id: "1.000002", created_at: "2018-06-20 17:00:00.000" }),
  ];
  await requestPlatform("POST", "/templates", template(name, { messages, user_mentions: [] }));
  const { id } = await openEnvironment("slack", name);
  expect(await readRows(id, "messages")).toMatchObject([
    { created_at: "2018-06-20T17:00:00.123456", blocks: [{ a: 0.1 + 0.2 }], message_text: "5", parent_id: null },
    { created_at: "2018-06-20T17:00:00", blocks: null },
  ]);
  expect(await readRows(id, "channels")).toMatchObject([{ is_private: false, created_at: null }]);
});

test.each([
  [{ mesages: [{}] }, /no table "mesages"; did you mean "messages"/],
  [{ messages: [7] }, /table messages, row 1: expected an object/],
  [{ messages: [message({ txt: "x" })] }, /table messages, row 1, column txt: no such column/],
  [{ messages: [message({ user_id: null })] }, /row 1, column user_id: a value is required/],
  [{ messages: [message({ message_id: 1706115500.0001 })] }, /column message_id: expected text/],
  [{ messages: [message({ created_at: "2018-02-30T00:00:00" })] }, /column created_at: expected a time/],
  [{ messages: [message(), message()] }, /row 2, column message_id: row 1 has "1.000001" too/],
  [{ messages: [message({ channel_id: "C404" })] }, /column channel_id: no row of channels has the channel_id "C404"/],
  [{ messages: [message({ message_text: "x".repeat(1_600_000) })] }, /over the limit of 1.5 MB a row/],
  [{ user_teams: [{ user_id: "U1", team_id: "T1", role: "boss" }] }, /expected one of owner, admin/],
])("a bad seed is rejected by table, row and column (%#)", async (tables, detail) => {
  const name = createUniqueName("bad");
  expect(await callPlatform("POST", "/templates", template(name, tables))).toEqual({
    status: 400,
    body: { detail: expect.stringMatching(detail) },
  });
  expect(await listSameNameTemplates(name)).toEqual([]);
});

test("a template's errors are reported together, without repeats or follow-on errors", async () => {
  const messages = [
    message({ message_id: "1.1", txt: "a", created_at: "soon" }),
    message({ message_id: "1.2", txt: "b", channel_id: "C404" }),
  ];
  const { body } = await callPlatform("POST", "/templates", template("invalid", { messages, chanels: [{}], x: [{}] }));
  expect(body.detail.split("\n")).toEqual([
    'slack has no table "chanels"; did you mean "channels"?',
    'slack has no table "x"',
    "table messages, row 1, column txt: no such column (2 rows have this error)",
    expect.stringContaining("row 1, column created_at: expected a time"),
  ]);
});

test("an import reports the errors of all its templates", async () => {
  const templates = ["a", "b"].map((name) => ({ ...template(name, { x: [{}], y: [{}] }), source: `${name}.yaml` }));
  const { body } = await callPlatform("POST", "/import", { templates });
  expect(body.detail.split("\n")).toEqual(
    ["a", "b"].flatMap((name) => ["x", "y"].map((table) => `${name}.yaml: slack has no table "${table}"`)),
  );
});

test("validation stops after 20 errors", async () => {
  const messages = Array.from({ length: 50 }, (_, index) =>
    message({ message_id: `1.${index}`, user_id: `X${index}` }),
  );
  const { body } = await callPlatform("POST", "/templates", template("invalid", { messages }));
  expect(body.detail.split("\n").slice(19)).toEqual([
    expect.stringContaining("row 20"),
    "validation stopped after 20 errors",
  ]);
});

test("a default user must exist", async () => {
  const { body } = await callPlatform(
    "POST",
    "/templates",
    template(createUniqueName("user"), {}, { defaultUser: "U2" }),
  );
  expect(body.detail).toMatch(/defaultUser: no row of users has the user_id "U2"/);
});

test("a template larger than a row of SQLite or D1 loads whole", async () => {
  const name = createUniqueName("large");
  const messages = Array.from({ length: 5000 }, (_, index) =>
    message({ message_id: `${1e9 + index}.000001`, message_text: "x".repeat(800) }),
  );
  await requestPlatform("POST", "/templates", template(name, { messages }));
  const { tables } = await requestPlatform("GET", `/env/${(await openEnvironment("slack", name)).id}/tables`);
  expect(tables.find((table) => table.name === "messages").rowCount).toBe(5000);
});

test("an environment is saved as a template, with its user and clock, and does not repeat its ids", async () => {
  const source = await openEnvironment("slack", "slack_default", { seed: 1, clock: "2031-01-01T00:00:00Z" });
  await callSlack(source.url, "conversations.create", { name: "kept" });
  await postMessage(source.url, "kept");
  const request = { environmentId: source.id, service: "slack", name: createUniqueName("My Saved") };
  expect(
    (await callPlatform("POST", "/templates/from-environment", { ...request, service: "box" })).body.detail,
  ).toMatch(/has no box/);
  const { status, body } = await callPlatform("POST", "/templates/from-environment", request);
  expect([status, body.templateName]).toEqual([200, request.name]);
  expect(await requestPlatform("GET", `/templates/${body.templateId}`)).toMatchObject({
    schemaName: `slack_${request.name.toLowerCase().replace(" ", "_")}`,
    visibility: "private",
    description: null,
  });

  const copy = await openEnvironment("slack", request.name, { seed: 1 });
  expect(copy.clock).toMatch(/^2031-01-01T00:00:00/);
  expect(await readRows(copy.id, "messages")).toEqual(await readRows(source.id, "messages"));
  expect((await callSlack(copy.url, "conversations.create", { name: "another" })).ok).toBe(true);
  await requestPlatform("DELETE", `/env/${source.id}`);
  expect((await callPlatform("POST", "/templates/from-environment", { ...request, version: "v2" })).status).toBe(410);
});

test("a built-in cannot be deleted", async () => {
  const [{ id }] = await listSameNameTemplates("slack_base");
  expect((await callPlatform("DELETE", `/templates/${id}`)).status).toBe(403);
});
