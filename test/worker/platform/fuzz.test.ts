import { afterAll, beforeAll, expect, test } from "vitest";
import { startServer } from "../../../dist/server/index.js";
import { routes } from "../../../src/protocol/routes.ts";
import { mutatePath, mutateValue, toFormFields } from "../../support/mutations.ts";
import { requestPlatform } from "../../support/server.ts";
import { createMessageSpec, createMinimalWorkspace, createUniqueName, postMessage } from "../../support/slack.ts";

// A server of its own, so that nothing else changes what a rejection must leave alone.
let server;
beforeAll(async () => {
  server = await startServer();
});
afterAll(() => server.close());

const call = (method, path, body) => requestPlatform(method, path, body, { url: server.url });

const spec = {
  closedWorld: true,
  ignore_fields: { global: ["created_at"] },
  assertions: [
    {
      id: "m",
      diff_type: "added",
      entity: "messages",
      where: { text: { regex: "(?i)^h.+" }, created_at: { gt: "2020-01-01T10:00[Europe/Paris]" } },
    },
    {
      diff_type: "changed",
      entity: "channels",
      where: { or: [{ channel_id: { ref: "m.channel_id" } }] },
      expected_changes: { topic_text: { to: { in: ["x"] } } },
      expected_count: { max: 1 },
    },
  ],
  insert: [{ table: "messages", where: [{ field: "text", predicate: "contains", value: "h" }] }],
  allow: [{ entity: "channels", columns: ["topic_text"] }],
};

/** A valid request for each route that takes more than its path, and the ids that paths take. */
async function createFixtures() {
  const template = {
    service: "slack",
    name: createUniqueName("t"),
    clock: "2030-01-01T00:00:00Z",
    defaultUser: "U1",
    tables: createMinimalWorkspace(),
  };
  const { templateId } = await call("POST", "/templates", template);
  const item = {
    name: "t",
    prompt: "p",
    expected_output: spec,
    environmentTemplate: templateId,
    solution: [{ path: "/x" }],
  };
  const suite = await call("POST", "/testSuites", { name: "s" });
  const [{ id: testId }] = (await call("POST", `/testSuites/${suite.id}/tests`, { tests: [item] })).tests;
  const { environmentId: envId, environmentUrl } = await call("POST", "/initEnv", { testId });
  const { runId, beforeSnapshot } = await call("POST", "/startRun", { envId });
  await postMessage(server.url + environmentUrl, "hello");
  const faults = [{ kind: "delay", operation: "pins.*", probability: 0.5, delayMs: 1 }];
  const fresh = { ...template, name: createUniqueName("t") };
  const [importId, staged] = [crypto.randomUUID(), { name: createUniqueName("s"), tests: [item] }];
  await call(routes.stageImport.method, routes.stageImport.path.replace(":id", importId), { suites: [staged] });
  return {
    envId,
    ids: {
      imports: importId,
      env: envId,
      runs: runId,
      results: runId,
      templates: templateId,
      testSuites: suite.id,
      tests: testId,
      keys: (await call("POST", "/keys", { name: "k" })).id,
    },
    bodies: {
      createKey: { name: "k" },
      pruneRuns: { before: "2020-01-01T00:00:00Z", status: "failed" },
      pruneOrphans: { dryRun: true },
      createTemplate: fresh,
      createTemplateFromEnvironment: { environmentId: envId, service: "slack", name: fresh.name },
      importBundle: {
        templates: [fresh],
        suites: [{ name: fresh.name, ignore_fields: { global: ["a"] }, tests: [item] }],
      },
      stageImport: { templates: [fresh], suites: [{ name: fresh.name, tests: [item] }] },
      commitImport: { suites: [{ name: staged.name, digest: "0".repeat(64) }] },
      replyToQuestion: { number: 1, reply: "Yes" },
      initEnv: {
        templates: [{ templateId, impersonateUserId: "U1" }],
        ttlSeconds: 3600,
        seed: 1,
        clock: template.clock,
        faults,
      },
      createCheckpoint: { name: "c" },
      resetEnv: { checkpointId: (await call("POST", `/env/${envId}/checkpoints`)).checkpointId },
      playEpisodes: {
        expectedOutput: spec,
        sequences: [[{ path: "/api/auth.test" }]],
        episodes: [{ sequences: [0], answer: "a", trace: true }],
      },
      forkEnv: { count: 1, ttlSeconds: 3600 },
      advanceClock: { seconds: 1 },
      actAs: { service: "slack", userId: "U02NOOR0006" },
      startDelivery: { service: "slack", secret: "s", retry: { sequence: 1, count: 1, failure: "status" } },
      setTtl: { ttlSeconds: 3600 },
      findNames: { envId, references: [{ service: "slack", table: "users", id: "U02NOOR0006" }] },
      setFaults: { faults },
      startRun: { envId, testId, testSuiteId: suite.id },
      diffRun: { envId, beforeSuffix: beforeSnapshot },
      evaluateRun: { runId, expectedOutput: spec },
      previewRun: { expectedOutput: spec },
      checkSpec: { services: ["slack"], expectedOutput: spec },
      createTestSuite: {
        name: "s",
        description: "d",
        templateService: "slack",
        templateName: template.name,
        tests: [item],
      },
      createTests: {
        tests: [{ ...item, expected_output: createMessageSpec("x") }],
        defaultEnvironmentTemplate: template.name,
      },
    },
  };
}

async function readAllState(envId) {
  const paths = [
    "/templates?versions=all",
    "/testSuites",
    "/keys",
    "/env?limit=1000",
    "/runs?limit=1000",
    `/env/${envId}`,
  ];
  return Promise.all(
    paths.map((path) => fetch(`${server.url}/api/platform${path}`).then((response) => response.text())),
  );
}

test.each(Object.entries(routes).map(([name, route], seed) => [name, route, seed]))(
  "no mutation of %s is a server error, and a rejection changes nothing",
  { timeout: 900_000 },
  async (name, route, seed) => {
    const { envId, ids, bodies } = await createFixtures();
    const path = route.path
      .replace(":id", ids[route.path.split("/")[1]])
      .replace(":name", "messages")
      .replace(":sha256", "0".repeat(64));
    const body = bodies[name];
    expect(body !== undefined, "each route with a body has a valid one here").toBe(route.body !== undefined);
    const listKeys = (schema) => Object.keys(schema?.shape ?? {});
    const shifts = body ? [0, 100, 200] : [];
    const mutatedBodies = await Promise.all(
      shifts.map((shift) => mutateValue(body, seed + shift, listKeys(route.body))),
    );
    const queries = route.query ? await mutateValue({ limit: 2, cursor: "" }, seed, listKeys(route.query)) : [];
    const requests = [
      ...(await mutatePath(path, seed)).map((mutated) => [mutated, body]),
      ...mutatedBodies.flat().map((mutated) => [path, mutated]),
      ...queries.map((query) => [`${path}?${new URLSearchParams(toFormFields(query))}`]),
    ];

    let before = await readAllState(envId);
    for (const [target, json] of requests) {
      const sent = json === undefined ? undefined : JSON.stringify(json);
      const response = await fetch(`${server.url}/api/platform${target}`, {
        method: route.method,
        body: sent,
        signal: AbortSignal.timeout(30_000),
      });
      const label = `${target} ${sent?.slice(0, 600)} -> ${(await response.text()).slice(0, 200)}`;
      expect(response.status, label).toBeLessThan(500);
      const after = await readAllState(envId);
      if (!response.ok) expect(after, label).toEqual(before);
      before = after;
    }
  },
);
