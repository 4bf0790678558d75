import { readdirSync, readFileSync } from "node:fs";
import { mkdtemp, rm } from "node:fs/promises";
import { get } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { startServer } from "../../../dist/server/index.js";
import { routes } from "../../../src/protocol/routes.ts";
import { callPlatform, openEnvironment, requestPlatform, serverUrl } from "../../support/server.ts";
import { createMessageSpec, createMinimalWorkspace, postMessage } from "../../support/slack.ts";

const SLACK = { templateService: "slack", templateName: "slack_default" };

/** `fetch` would not send these headers. */
const fetchStatus = (url, headers) =>
  new Promise((resolve, reject) =>
    get(url, { headers }, (response) => resolve(response.resume().statusCode)).on("error", reject),
  );

describe("with no admin key", () => {
  test.each([
    [{}, 200],
    [{ "x-api-key": "anything", host: "localhost:1" }, 200],
    [{ "sec-fetch-site": "same-origin", origin: serverUrl }, 200],
    [{ host: "agent-diff.example" }, 403],
    [{ host: "127.0.0.1.example" }, 403],
    [{ origin: "https://other.example" }, 403],
    [{ origin: "null" }, 403],
    [{ "sec-fetch-site": "cross-site" }, 403],
    [{ "sec-fetch-site": "same-site" }, 403],
  ])("the platform answers %j with %i", async (headers, status) => {
    expect(await fetchStatus(`${serverUrl}/api/platform/templates`, headers)).toBe(status);
  });

  test("health and replicas answer under any name", async () => {
    const { url } = await openEnvironment("slack", "slack_default");
    for (const target of [`${serverUrl}/api/platform/health`, `${url}/auth.test`]) {
      expect(await fetchStatus(target, { host: "agent-diff.example" })).toBe(200);
    }
  });
});

describe("with an admin key", () => {
  let server, data, admin;
  const createKey = async (name) => ({ ...(await requestPlatform("POST", "/keys", { name }, admin)), url: server.url });

  beforeAll(async () => {
    data = await mkdtemp(join(tmpdir(), "agent-diff-access-"));
    server = await startServer({ adminKey: "the-admin-key", data, maxEnvironmentsPerKey: 5 });
    admin = { url: server.url, key: "the-admin-key" };
  });

  afterAll(async () => {
    await server.close();
    await rm(data, { recursive: true });
  });

  test("every route that is not open needs a valid key", async () => {
    for (const { method, path } of Object.values(routes).filter(({ access }) => access !== "open")) {
      const detail = async (key) => (await callPlatform(method, path, undefined, { url: server.url, key })).body.detail;
      expect([path, await detail(), await detail("wrong")]).toEqual([path, "missing api key", "invalid api key"]);
    }
    for (const authorization of ["Bearer the-admin-key", "Bearer 'the-admin-key'"]) {
      expect(await fetchStatus(`${server.url}/api/platform/templates`, { authorization })).toBe(200);
    }
  });

  test("keys are made and revoked by the admin alone, and stored hashed", async () => {
    const key = await createKey("short-lived");
    expect(await requestPlatform("GET", "/me", undefined, key)).toEqual({
      owner: key.id,
      keyName: "short-lived",
      admin: false,
      keyless: false,
    });
    expect((await callPlatform("POST", "/keys", { name: "more" }, key)).status).toBe(403);
    expect(JSON.stringify(await requestPlatform("GET", "/keys", undefined, admin))).not.toContain(key.key);
    const stored = readdirSync(data, { recursive: true })
      .filter((file) => /\.sqlite(-wal)?$/.test(file))
      .map((file) => readFileSync(join(data, file)));
    expect([stored.some((bytes) => bytes.includes(key.id)), stored.some((bytes) => bytes.includes(key.key))]).toEqual([
      true,
      false,
    ]);

    await requestPlatform("DELETE", `/keys/${key.id}`, undefined, admin);
    expect((await callPlatform("GET", "/me", undefined, key)).status).toBe(401);
  });

  test("a key's environments, runs, private templates and private suites are its own", async () => {
    const [ada, bob] = [await createKey("ada"), await createKey("bob")];
    const { templateId } = await requestPlatform(
      "POST",
      "/templates",
      { service: "slack", name: "mine", tables: createMinimalWorkspace() },
      ada,
    );
    const suite = await requestPlatform("POST", "/testSuites", { name: "mine" }, ada);
    const item = { name: "t", expected_output: createMessageSpec("x"), environmentTemplate: templateId };
    const [{ id: testId }] = (await requestPlatform("POST", `/testSuites/${suite.id}/tests`, { tests: [item] }, ada))
      .tests;
    const { environmentId: envId, environmentUrl } = await requestPlatform("POST", "/initEnv", { testId }, ada);
    const { runId } = await requestPlatform("POST", "/startRun", { envId }, ada);
    expect((await postMessage(server.url + environmentUrl, "x")).ok, "a replica needs no key").toBe(true);
    await requestPlatform("POST", "/evaluateRun", { runId }, ada);
    expect((await requestPlatform("GET", "/runs", undefined, ada)).runs).toHaveLength(1);

    const attempts = [
      ...[`/env/${envId}`, `/templates/${templateId}`, `/testSuites/${suite.id}`, `/tests/${testId}`].flatMap(
        (path) => [
          ["GET", path],
          ["DELETE", path],
        ],
      ),
      ...["requests", "tables", "tables/messages"].map((part) => ["GET", `/env/${envId}/${part}`]),
      ...["reset", "fork", "checkpoints"].map((part) => ["POST", `/env/${envId}/${part}`, {}]),
      ["GET", `/results/${runId}`],
      ["GET", `/runs/${runId}/draft`],
      ["POST", "/initEnv", { templateId }],
      ["POST", "/initEnv", { testId }],
      ["POST", "/startRun", { envId }],
      ["POST", "/diffRun", { runId }],
      ["POST", "/evaluateRun", { runId }],
      ["POST", `/testSuites/${suite.id}/tests`, { tests: [] }],
      ["POST", "/templates/from-environment", { environmentId: envId, service: "slack", name: "stolen" }],
    ];
    for (const [method, path, body] of attempts) {
      expect([method, path, (await callPlatform(method, path, body, bob)).status]).toEqual([method, path, 403]);
    }
    for (const path of ["/env", "/runs", `/runs?envId=${envId}`, "/templates", "/testSuites"]) {
      expect(JSON.stringify(await requestPlatform("GET", path, undefined, bob))).not.toContain("mine");
    }
  });

  test("a public template serves all keys, but cannot take over a name", async () => {
    const [ada, bob] = [await createKey("ada"), await createKey("bob")];
    const publish = (name) =>
      requestPlatform(
        "POST",
        "/templates",
        { service: "slack", name, visibility: "public", replace: true, tables: createMinimalWorkspace() },
        ada,
      );
    const [shared, sameName] = [await publish("shared"), await publish("slack_default")];
    const resolveName = async (templateName, key) =>
      (await requestPlatform("POST", "/initEnv", { ...SLACK, templateName }, key)).services[0].templateId;
    expect(await resolveName("shared", bob)).toBe(shared.id);
    expect(await resolveName("slack_default", ada)).toBe(sameName.id);
    expect(await resolveName("slack_default", bob)).not.toBe(sameName.id);
    await requestPlatform("POST", "/testSuites", { name: "Slack Starter", visibility: "public" }, ada);
    const { testSuites } = await requestPlatform("GET", "/testSuites?name=Slack%20Starter", undefined, bob);
    expect(testSuites.map(({ owner }) => owner)).toEqual(["agent-diff", ada.id]);
    expect((await callPlatform("DELETE", `/templates/${shared.id}`, undefined, bob)).status).toBe(403);
  });

  test("lists are paged, newest first, and show what was just acknowledged", async () => {
    const key = await createKey("lister");
    const [environments, runs] = [[], []];
    for (const _ of Array(5)) {
      const { environmentId } = await requestPlatform("POST", "/initEnv", SLACK, key);
      environments.unshift(environmentId);
      runs.unshift((await requestPlatform("POST", "/startRun", { envId: environmentId }, key)).runId);
    }
    const listAll = async (path, list, cursor = "") => {
      const page = await requestPlatform("GET", `${path}&limit=2&cursor=${cursor}`, undefined, key);
      const ids = page[list].map((item) => item.runId ?? item.environmentId);
      return page.nextCursor ? [...ids, ...(await listAll(path, list, page.nextCursor))] : ids;
    };
    expect(await listAll("/env?service=slack", "environments")).toEqual(environments);
    expect(await listAll("/env?service=box", "environments")).toEqual([]);
    await requestPlatform("DELETE", `/env/${environments[1]}`, undefined, key);
    expect(await listAll("/env?", "environments")).toEqual(environments.toSpliced(1, 1));
    expect(await listAll("/runs?service=slack", "runs")).toEqual(runs);
    expect(await listAll("/runs?status=abandoned", "runs")).toEqual([runs[1]]);
  });

  test("a key's live environments are limited, and deleting one frees an object for any template", async () => {
    const key = await createKey("busy");
    const responses = await Promise.all(Array.from({ length: 7 }, () => callPlatform("POST", "/initEnv", SLACK, key)));
    expect(responses.map(({ status }) => status).sort()).toEqual([201, 201, 201, 201, 201, 429, 429]);
    expect(responses.find(({ status }) => status === 429).body.detail).toMatch(/at most 5 live environments/);

    const [gone, parent] = responses.filter(({ status }) => status === 201).map(({ body }) => body.environmentId);
    const { runId } = await requestPlatform("POST", "/startRun", { envId: gone }, key);
    await requestPlatform("POST", "/evaluateRun", { runId, expectedOutput: createMessageSpec("x") }, key);
    await requestPlatform("DELETE", `/env/${gone}`, undefined, key);
    expect((await callPlatform("POST", `/env/${parent}/fork`, { count: 2 }, key)).status).toBe(429);
    expect((await requestPlatform("GET", "/env", undefined, key)).environments).toHaveLength(4);

    // The idle object is deleted for this, and its results remain.
    await requestPlatform("POST", "/initEnv", { ...SLACK, templateName: "slack_base" }, key);
    expect((await requestPlatform("GET", `/results/${runId}`, undefined, key)).status).toBe("failed");
    expect((await callPlatform("GET", `/env/${gone}`, undefined, key)).status).toBe(410);
    await requestPlatform("DELETE", `/env/${gone}`, undefined, key);
  });
});
