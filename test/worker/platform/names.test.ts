// What a template's or a suite's name resolves to, as versions are saved and deleted.
import { afterAll, expect, test } from "vitest";
import { startServer } from "../../../dist/server/index.js";
import { selectTests } from "../../../src/runner/select.ts";
import { AgentDiff } from "../../../src/sdk/index.ts";
import { createMessageSpec, createMinimalWorkspace, createUniqueName } from "../../support/slack.ts";

const server = await startServer({ adminKey: "admin" });
afterAll(() => server.close());
const admin = new AgentDiff({ baseUrl: server.url, apiKey: "admin" });
const createClient = async () =>
  new AgentDiff({ baseUrl: server.url, apiKey: (await admin.createKey({ name: "user" })).key });

const buildTemplate = (name, fields) => ({ service: "slack", name, tables: createMinimalWorkspace(), ...fields });
const buildTest = (environmentTemplate) => ({
  name: "Greet",
  environmentTemplate,
  expectedOutput: createMessageSpec("hi"),
});
const TWO_SERVICES = [
  { templateService: "slack", templateName: "slack_default" },
  { templateService: "box", templateName: "box_starter" },
];

test("a save without a version gets the next one, also among concurrent saves", async () => {
  const template = buildTemplate(createUniqueName("versions"));
  const saved = await Promise.all([1, 2, 3].map(() => admin.createTemplate(template)));
  expect(saved.map(({ version }) => version).sort()).toEqual(["v1", "v2", "v3"]);

  await using env = await admin.openEnv({ templates: TWO_SERVICES });
  const { id } = await admin.createTemplateFromEnvironment({ environmentId: env.environmentId, name: template.name });
  const { parts, versions } = await admin.getTemplate(id);
  expect(parts.map(({ service, version }) => `${service} ${version}`)).toEqual(["slack v4", "box v4"]);
  expect(versions.map(({ version }) => version)).toEqual(["v4", "v3", "v2", "v1"]);

  await admin.deleteTemplate(id, { allParts: true });
  const { templates } = await admin.listTemplates();
  expect(templates.filter(({ name }) => name === template.name)).toMatchObject([{ version: "v3" }]);
});

test("a built-in's name needs replace, once, in any service", async () => {
  const client = await createClient();
  await using env = await client.openEnv(TWO_SERVICES[0]);
  const request = { environmentId: env.environmentId, name: "slack_default" };
  await expect(client.createTemplateFromEnvironment(request)).rejects.toThrow(/409.*built-in.*replace: true/s);
  await expect(client.createTemplate(buildTemplate("box_starter"))).rejects.toThrow(/built-in/);
  expect((await client.createTemplateFromEnvironment({ ...request, replace: true })).version).toBe("v1");
  expect((await client.createTemplateFromEnvironment(request)).version).toBe("v2");
});

test("deleting a template needs force while a test resolves to it", async () => {
  const [client, stranger] = [await createClient(), await createClient()];
  const name = createUniqueName("used");
  const create = () => client.createTemplate(buildTemplate(name, { visibility: "public" }));
  const [unused, pinned, newest] = [await create(), await create(), await create()];
  const byId = await client.createTestSuite({ name: "By id", tests: [buildTest(pinned.id), buildTest(pinned.id)] });
  await client.importBundle({ suites: [{ name: "By name", tests: [buildTest(name)] }] });
  await stranger.createTestSuite({ name: "Secret", tests: [buildTest(name)] });

  await client.deleteTemplate(unused.id);
  await expect(client.deleteTemplate(newest.id)).rejects.toThrow(`"${name}": "By name" and 1 not listed.`);
  expect((await client.getTemplate(newest.id)).suites).toMatchObject([{ name: "By name" }]);
  await client.importBundle({ suites: [{ name: "By name", tests: [buildTest("slack_default")] }] });
  expect((await client.getTemplate(newest.id)).suites).toEqual([]);

  for (const { id } of (await client.listTests(byId.id)).tests) {
    await expect(client.deleteTemplate(pinned.id)).rejects.toThrow('"By id"');
    await client.deleteTest(id);
  }
  await client.deleteTemplate(pinned.id);
  await client.deleteTemplate(newest.id, { force: true });
  await expect(client.getTemplate(newest.id)).rejects.toThrow(/not found/);
});

test("a key's suite takes a built-in's name for that key alone", async () => {
  const [client, stranger] = [await createClient(), await createClient()];
  const suites = [{ name: "Slack Starter", visibility: "public", tests: [buildTest("slack_default")] }];
  await client.importBundle({ suites });
  const { testSuites } = await client.listTestSuites({ name: "Slack Starter" });
  expect(testSuites).toMatchObject([{ builtIn: false }, { builtIn: true, shadowed: true }]);

  const selectFirst = async (caller, suite) => (await selectTests(caller, { suites: [suite] }))[0].test.suite_id;
  for (const name of ["Slack Starter", "slack start"]) {
    expect(await selectFirst(client, name)).toBe(testSuites[0].id);
    expect(await selectFirst(stranger, name)).toBe(testSuites[1].id);
  }
  expect(await selectFirst(client, testSuites[1].id)).toBe(testSuites[1].id);
});
