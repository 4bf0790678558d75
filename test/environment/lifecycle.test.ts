import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { routes } from "../../src/protocol/routes.ts";
import { callPlatform, openEnvironment, requestPlatform, serverUrl } from "../support/server.ts";
import {
  callSlack,
  createMessageSpec,
  createMinimalWorkspace,
  createUniqueName,
  GENERAL,
  getAddedTexts,
  postMessage,
} from "../support/slack.ts";

const SLACK = { templateService: "slack", templateName: "slack_default" };
const EMPTY = { inserts: [], updates: [], deletes: [] };

test("initEnv answers with the contract's fields, and takes null for every unset one", async () => {
  const unset = { testId: null, templateId: null, templateSchema: null, ttlSeconds: null, impersonateEmail: null };
  const { status, body } = await callPlatform("POST", "/initEnv", { ...SLACK, ...unset, unknownField: 1 });
  expect(status).toBe(201);
  routes.initEnv.response.parse(body);
  expect(body.environmentId).toMatch(/^[0-9a-f]{32}$/);
  expect(body).toMatchObject({
    service: "slack",
    templateSchema: "slack_default",
    environmentUrl: `/api/env/${body.environmentId}/services/slack`,
  });
  expect(Date.parse(body.expiresAt) - Date.parse(body.createdAt)).toBe(1800_000);
  expect((await callSlack(serverUrl + body.environmentUrl, "auth.test")).user_id).toBe("U01AGENBOT9");
});

test("a template is found by id or schema name, and a user by email", async () => {
  const name = createUniqueName("found");
  const { templateId } = await requestPlatform("POST", "/templates", {
    service: "slack",
    name,
    tables: createMinimalWorkspace(),
  });
  for (const choice of [{ templateId }, { templateSchema: name }]) {
    const { services } = await requestPlatform("POST", "/initEnv", {
      ...choice,
      impersonateEmail: "ada@example.com",
      ttlSeconds: "60",
    });
    expect(services).toMatchObject([{ templateId, userId: "U1" }]);
  }
});

test.each([
  [{}, /one of templateId/],
  [{ ...SLACK, templateName: "slack_defualt" }, /^template not found.*"slack_default"/],
  [{ templateId: "nope" }, /^invalid template id: ".+"$/],
  [{ templateId: crypto.randomUUID() }, /^template not found: [0-9a-f-]{36}$/],
  [{ testId: crypto.randomUUID() }, /^test not found: [0-9a-f-]{36}$/],
  [{ templateSchema: "nope" }, /^template schema not registered: "nope"$/],
  [{ ...SLACK, impersonateUserId: "U_NOBODY" }, /user not found.*U_NOBODY/],
  [{ ...SLACK, ttlSeconds: 1.5 }, /^validation error: ttlSeconds/],
  [{ ...SLACK, ttlSeconds: 1e9 }, /limit is 604800 seconds/],
  [{ ...SLACK, clock: "tomorrow" }, /clock: expected a time/],
  [{ templates: [SLACK, SLACK] }, /one template for each service/],
  [[], /^validation error/],
  [null, /^validation error/],
])("initEnv rejects %j", async (request, detail) => {
  expect(await callPlatform("POST", "/initEnv", request)).toEqual({
    status: 400,
    body: { detail: expect.stringMatching(detail) },
  });
});

test.each(["slack", "linear", "box", "calendar"])(
  "the empty %s template takes the named user as its first",
  async (service) => {
    const environment = await openEnvironment(service, `${service}_base`, { impersonateUserId: "4711" });
    expect(environment.services[0].userId).toBe("4711");
    await requestPlatform("POST", `/env/${environment.id}/reset`);
    expect(await environment.diff()).toEqual(EMPTY);
    const { tables } = await requestPlatform("GET", `/env/${environment.id}/tables`);
    expect(tables.find(({ name }) => /^(\w+_)?users$/.test(name)).rowCount).toBe(1);
  },
);

test("environments are isolated, and an id works in either spelling", async () => {
  const [one, other] = [
    await openEnvironment("slack", "slack_default"),
    await openEnvironment("slack", "slack_default"),
  ];
  const dashed = one.id.toUpperCase().replace(/(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-");
  await postMessage(one.url.replace(one.id, dashed), "only here");
  expect(getAddedTexts(await one.diff())).toEqual(["only here"]);
  expect(await other.diff()).toEqual(EMPTY);
  for (const _ of [1, 2])
    expect(await requestPlatform("DELETE", `/env/${dashed}`)).toEqual({ environmentId: dashed, status: "deleted" });
});

test("a replica that is unknown, deleted or of another service says so", async () => {
  const { id, url } = await openEnvironment("slack", "slack_default");
  const answer = async (target) => {
    const response = await fetch(`${target}/auth.test`);
    return [response.status, (await response.json()).error];
  };
  const unknown = id.replace(/.$/, (digit) => (digit === "0" ? "1" : "0"));
  expect(await answer(url.replace(id, unknown))).toEqual([401, `environment '${unknown}' not found`]);
  expect(await answer(url.replace(id, "env-123"))).toEqual([401, "environment 'env-123' not found"]);
  expect(await answer(url.replace(/slack$/, "box"))).toEqual([404, "this environment has no box; it has slack"]);
  expect(await callPlatform("DELETE", `/env/${unknown}`)).toEqual({
    status: 404,
    body: { detail: "environment not found" },
  });
  expect(await callPlatform("DELETE", "/env/env-123")).toEqual({
    status: 400,
    body: { detail: 'invalid environment id: "env-123"' },
  });
  await requestPlatform("DELETE", `/env/${id}`);
  expect(await answer(url)).toEqual([401, `environment '${id}' has been deleted`]);
});

test("an environment ends at its TTL, and its open run is then abandoned", async () => {
  const { id, url, runId } = await openEnvironment("slack", "slack_default", { ttlSeconds: 2 });
  await sleep(2100);
  expect((await callSlack(url, "auth.test")).error).toBe(`environment '${id}' has expired (TTL reached)`);
  expect((await callPlatform("POST", "/evaluateRun", { runId, expectedOutput: createMessageSpec("x") })).status).toBe(
    410,
  );
  // Only the alarm ends the run: nothing else here writes to the object.
  await expect
    .poll(async () => (await requestPlatform("GET", `/results/${runId}`)).status, { timeout: 20_000 })
    .toBe("abandoned");
  expect((await callSlack(url, "auth.test")).error).toMatch(/has expired/);
});

test("a reused object shows nothing of its last user, and old ids stay dead", async () => {
  const name = createUniqueName("reused");
  await requestPlatform("POST", "/templates", { service: "slack", name, tables: createMinimalWorkspace() });
  const first = await openEnvironment("slack", name, { clock: "2040-01-01T00:00:00Z", seed: 1 });
  const tables = await requestPlatform("GET", `/env/${first.id}/tables`);
  await postMessage(first.url, "secret");
  await callSlack(first.url, "conversations.setTopic", { channel: GENERAL, topic: "secret" });
  await callSlack(first.url, "auth.test");
  const { checkpointId } = await requestPlatform("POST", `/env/${first.id}/checkpoints`);
  await requestPlatform("PUT", `/env/${first.id}/faults`, { faults: [{ kind: "server_error" }] });
  expect((await requestPlatform("GET", `/env/${first.id}`)).revision).toBe(2);
  await requestPlatform("DELETE", `/env/${first.id}`);

  const second = await openEnvironment("slack", name);
  const detail = await requestPlatform("GET", `/env/${second.id}`);
  expect(detail.revision).toBe(0);
  expect(detail).toMatchObject({ clock: null, faults: [], checkpoints: [] });
  expect(detail.seed).not.toBe("1");
  expect(await requestPlatform("GET", `/env/${second.id}/tables`)).toEqual(tables);
  expect((await requestPlatform("GET", `/env/${second.id}/requests`)).requests).toEqual([]);
  expect(JSON.stringify(await callSlack(second.url, "conversations.info", { channel: GENERAL }))).not.toContain(
    "secret",
  );
  expect((await callPlatform("POST", `/env/${second.id}/reset`, { checkpointId })).status).toBe(404);

  expect((await postMessage(first.url, "late")).error).toMatch(/has been deleted/);
  expect((await callPlatform("POST", "/diffRun", { runId: first.runId })).status).toBe(410);
  await requestPlatform("DELETE", `/env/${first.id}`);
  expect((await callSlack(second.url, "auth.test")).ok).toBe(true);
  expect(await second.diff()).toEqual(EMPTY);
});

test("tables are listed with their sizes, and read in pages", async () => {
  const { id, url } = await openEnvironment("slack", "slack_default");
  await postMessage(url, "browse me");
  const { tables } = routes.listTables.response.parse(await requestPlatform("GET", `/env/${id}/tables`));
  for (const name of ["messages", "channel_members"]) {
    const rows = [];
    for (let cursor = ""; cursor !== null;) {
      const page = await requestPlatform("GET", `/env/${id}/tables/${name}?limit=3&cursor=${cursor}`);
      rows.push(...page.rows);
      cursor = page.nextCursor;
    }
    expect(rows).toEqual((await requestPlatform("GET", `/env/${id}/tables/${name}?limit=1000`)).rows);
    expect(rows).toHaveLength(tables.find((table) => table.name === name).rowCount);
  }
  expect((await callPlatform("GET", `/env/${id}/tables/mesages`)).body.detail).toMatch(/did you mean "messages"/);
  expect((await callPlatform("GET", `/env/${id}/tables/messages?cursor=zzz`)).body.detail).toBe("invalid cursor");
});

test("several services share one environment, one run and one spec", async () => {
  const templates = [SLACK, { templateService: "linear", templateName: "linear_starter" }];
  const { id, services, diff, evaluate } = await openEnvironment(undefined, undefined, { templates });
  const [slackUrl, linearUrl] = services.map(({ url }) => serverUrl + url);
  await postMessage(slackUrl, "filed");
  const query = 'mutation { issueCreate(input: { teamId: "team-123", title: "Bug" }) { success } }';
  await fetch(`${linearUrl}/graphql`, { method: "POST", body: JSON.stringify({ query }) });

  const origins = (await diff()).inserts.map((row) => `${row.__service__}.${row.__table__}`);
  expect(origins).toEqual(expect.arrayContaining(["linear.issues", "slack.messages"]));
  const assertions = [
    ...createMessageSpec("filed").assertions,
    { diff_type: "added", entity: "linear.issues", where: { title: "Bug" } },
  ];
  expect(await evaluate({ assertions, closedWorld: true })).toMatchObject({ passed: true, reward: 1 });
  expect((await callPlatform("GET", `/env/${id}/tables/users`)).body.detail).toMatch(/pass service/);
  expect((await requestPlatform("GET", `/env/${id}/tables/users?service=linear`)).table.service).toBe("linear");
});

test("a key that holds half a surrogate pair is undone like any other", async () => {
  const { id, url, diff } = await openEnvironment("calendar", "calendar_starter");
  const rules = async () => (await requestPlatform("GET", `/env/${id}/tables/calendar_acl_rules`)).rows;
  const before = await rules();
  const body = JSON.stringify({ role: "owner", scope: { type: "user", value: "a\ud800@example.com" } });
  await (await fetch(`${url}/calendars/primary/acl`, { method: "POST", body })).arrayBuffer();
  expect((await diff()).inserts).toContainEqual(expect.objectContaining({ scope_value: "a\ufffd@example.com" }));
  await requestPlatform("POST", `/env/${id}/reset`);
  expect(await rules()).toEqual(before);
});
