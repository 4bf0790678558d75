import { expect, test } from "vitest";
import { routes } from "../../../src/protocol/routes.ts";
import { callPlatform, requestPlatform } from "../../support/server.ts";
import { createMessageSpec, createMinimalWorkspace, createUniqueName } from "../../support/slack.ts";

const item = (name, fields) => ({
  name,
  prompt: `Say ${name}`,
  type: "actionEval",
  expected_output: createMessageSpec(name),
  environmentTemplate: "slack:slack_default",
  ...fields,
});
const search = async (name) =>
  (await requestPlatform("GET", `/testSuites?name=${encodeURIComponent(name)}`)).testSuites.map((suite) => suite.name);

test("a suite is made, read in both forms, added to and deleted", async () => {
  const created = await callPlatform("POST", "/testSuites", {
    name: createUniqueName("suite"),
    description: "d",
    tests: [item("a")],
  });
  const { id } = created.body;
  expect(created).toMatchObject({ status: 201, body: { suiteId: id, visibility: "private" } });
  const request = {
    tests: [item("b", { environmentTemplate: "" }), item("c")],
    defaultEnvironmentTemplate: "slack_base",
  };
  const { tests } = await requestPlatform("POST", `/testSuites/${id}/tests`, request);
  expect(tests).toMatchObject([
    { name: "b", seed_template: "slack_base" },
    { name: "c", seed_template: "slack_default" },
  ]);
  expect(routes.getTest.response.parse(await requestPlatform("GET", `/tests/${tests[0].id}`))).toEqual(tests[0]);

  await requestPlatform("DELETE", `/tests/${tests[0].id}`);
  const prompts = {
    tests: [
      { id: expect.any(String), prompt: "Say a" },
      { id: tests[1].id, prompt: "Say c" },
    ],
  };
  expect(await requestPlatform("GET", `/testSuites/${id}?expand=true`)).toEqual(prompts);
  expect(await requestPlatform("GET", `/testSuites/${id}?expand=x,tests`)).toMatchObject({
    owner: "dev-user",
    testCount: 2,
    ...prompts,
  });

  await requestPlatform("DELETE", `/testSuites/${id}`);
  expect((await callPlatform("GET", `/testSuites/${id}`)).body.detail).toBe(`test suite not found: ${id}`);
  expect((await callPlatform("GET", `/tests/${tests[1].id}`)).body.detail).toBe(`test not found: ${tests[1].id}`);
  expect((await callPlatform("GET", "/testSuites/undefined")).body.detail).toBe('invalid test suite id: "undefined"');
});

test.each([
  [{ environmentTemplate: "" }, /^tests\[1\]: environmentTemplate missing/],
  [{ environmentTemplate: "nope" }, /^tests\[1\]: template not found/],
  [{ expected_output: { assertions: [] } }, /^tests\[1\]: invalid DSL: /],
  [{ expected_output: "{}" }, /^validation error: tests\[1\].expected_output/],
])("a rejected suite leaves nothing behind (%j)", async (fields, detail) => {
  const name = createUniqueName("rejected");
  const response = await callPlatform("POST", "/testSuites", { name, tests: [item("good"), item("bad", fields)] });
  expect(response).toEqual({ status: 400, body: { detail: expect.stringMatching(detail) } });
  expect(await search(name)).toEqual([]);
});

test("names are searched in any case, with wildcards, newest first", async () => {
  const tag = crypto.randomUUID();
  for (const name of [`${tag} Écho one`, `${tag} echo two`]) await requestPlatform("POST", "/testSuites", { name });
  expect(await search(`${tag} _CHO`)).toEqual([`${tag} echo two`, `${tag} Écho one`]);
  expect(await search(`${tag} é%ONE`)).toEqual([`${tag} Écho one`]);
  expect(await search(`${tag}%one%two`)).toEqual([]);
  expect((await callPlatform("GET", "/testSuites?visibility=all")).body.detail).toBe("invalid visibility: all");
  expect((await callPlatform("GET", "/testSuites?id=7")).body.detail).toBe("invalid id: 7");
});

test("an import is all or nothing, repeatable, and makes a new version of what changed", async () => {
  const name = createUniqueName("bundle");
  const template = { service: "slack", name, tables: createMinimalWorkspace() };
  const suite = (assertions) => ({
    name,
    source: "suite.json",
    tests: [{ id: "t1", name: "t", seed_template: name, assertions }],
  });
  const good = suite(createMessageSpec("x").assertions);
  const statuses = async (bundle) =>
    Object.values(await requestPlatform("POST", "/import", bundle)).map(([{ status }]) => status);

  const rejected = await callPlatform("POST", "/import", {
    templates: [template],
    suites: [suite([{ diff_type: "added", entity: "nope" }])],
  });
  expect(rejected.body.detail).toMatch(/^suite.json: tests\[0\]: invalid DSL/);
  expect(await statuses({ templates: [template], suites: [good], dryRun: true })).toEqual(["created", "created"]);
  expect(await statuses({ templates: [template], suites: [good] })).toEqual(["created", "created"]);
  expect(await statuses({ templates: [template], suites: [good] })).toEqual(["unchanged", "unchanged"]);
  const changed = {
    templates: [{ ...template, description: "new" }],
    suites: [suite(createMessageSpec("y").assertions)],
  };
  expect(await statuses(changed)).toEqual(["updated", "updated"]);
  expect((await requestPlatform("GET", "/templates")).templates.find((found) => found.name === name).version).toBe(
    "v2",
  );
  expect(await search(name)).toEqual([name]);
});
