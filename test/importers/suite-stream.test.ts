import { afterAll, expect, test } from "vitest";
import { AgentDiff } from "../../src/sdk/index.ts";
import { startServer } from "../../src/server/index.ts";
import { createPostStep, createTemplate, greeting } from "../cli/fixtures.ts";
import { createTempDirectory, runCommand } from "../support/command.ts";

const server = await startServer();
const client = new AgentDiff({ baseUrl: server.url });
afterAll(server.close);

const toJsonLines = (lines) => `${lines.map((line) => JSON.stringify(line)).join("\n")}\n`;
const createTests = (count, template, start = 0) =>
  Array.from({ length: count }, (_, index) => ({ ...greeting, id: `t${start + index}`, seed_template: template }));
const runOnFile = (command, content, ...args) =>
  runCommand([command, ".", ...args, "--url", server.url], {
    cwd: createTempDirectory({ "tasks.suite.jsonl": typeof content === "string" ? content : toJsonLines(content) }),
  });
const findSuite = async (name) => (await client.listTestSuites({ name })).testSuites[0];
const listTemplateNames = async () => (await client.listTemplates()).templates.map(({ name }) => name);

test("a suite of over 5,000 tests is imported in parts, and read in pages or whole", async () => {
  const templates = Array.from({ length: 101 }, (_, index) => createTemplate(`large${index}`));
  const tests = createTests(5001, "slack:large0");
  expect((await runOnFile("import", [{ name: "Large" }, ...templates, ...tests])).stdout).toMatch(
    /created +template +101 templates\ncreated +suite +Large +5,?001 tests/,
  );
  const { id, testCount } = await findSuite("Large");
  expect(testCount).toBe(5001);
  const paged = await Array.fromAsync(client.iterateTests(id));
  expect(paged.map(({ test_id }) => test_id)).toEqual(tests.map((item) => item.id));
  expect((await client.getTestSuite(id, { expand: true })).tests.map((item) => item.id)).toEqual(
    paged.map((item) => item.id),
  );
  expect(await client.listTests(id, { search: "HELLO t5000", service: "slack" })).toMatchObject({
    tests: [{ test_id: "t5000" }],
    nextCursor: null,
  });
  expect((await client.listTests(id, { service: "box" })).tests).toEqual([]);
  await using environment = await client.openEnv({ testId: paged[5000].id });
  await environment.play([createPostStep("hello")]);
  expect((await environment.evaluate()).reward).toBe(1);
}, 60_000);

test("an error in a later part names its line, and nothing is stored", async () => {
  const lines = [{ name: "Invalid" }, createTemplate("invalid"), ...createTests(1000, "invalid")];
  const { code, stderr } = await runOnFile("import", [...lines, lines[2]]);
  expect([code, stderr]).toEqual([1, expect.stringContaining('line 1003: an earlier test is "t0" too')]);
  expect(await findSuite("Invalid")).toBeUndefined();
  expect(await listTemplateNames()).not.toContain("invalid");
});

test("a replacement keeps test ids, and invalidates a cursor instead of repeating tests", async () => {
  const lines = [{ name: "Replaced" }, createTemplate("replaced"), ...createTests(3, "replaced")];
  expect((await runOnFile("import", lines, "--dry-run")).stdout).toMatch(/would be created +suite/);
  expect(await listTemplateNames()).not.toContain("replaced");
  await runOnFile("import", lines);
  const { id } = await findSuite("Replaced");
  const { tests, nextCursor: cursor } = await client.listTests(id, { limit: 2 });
  const windowsText = `\uFEFF${toJsonLines(lines).replaceAll("\n", "\r\n\r\n")}`;
  expect((await runOnFile("import", windowsText)).stdout).toMatch(/^unchanged .*\nunchanged /);
  expect((await client.listTests(id, { cursor })).tests).toHaveLength(1);
  expect((await runOnFile("import", lines.slice(0, -1))).stdout).toMatch(/updated +suite/);
  await expect(client.listTests(id, { cursor })).rejects.toMatchObject({ status: 409 });
  expect((await client.listTests(id)).tests.map((item) => item.id)).toEqual(tests.map((item) => item.id));
});

test("staged parts are invisible until the commit, and a committed id cannot be reused", async () => {
  const importId = crypto.randomUUID();
  const part = { templates: [createTemplate("staged")], suites: [{ name: "Staged", tests: createTests(1, "staged") }] };
  await client.stageImport(importId, part);
  expect(await listTemplateNames()).not.toContain("staged");
  await expect(client.stageImport(importId, part)).rejects.toThrow("is given twice");
  await client.commitImport(importId, { suites: [{ name: "Staged", digest: "1" }] });
  await client.deleteImport(importId);
  expect(await listTemplateNames()).toContain("staged");
  expect((await findSuite("Staged")).testCount).toBe(1);
  await expect(client.stageImport(importId, part)).rejects.toMatchObject({ status: 409 });
});

test("a page is limited by its size in bytes", async () => {
  const tests = createTests(6, "slack_default").map((item) => ({ ...item, metadata: "x".repeat(500_000) }));
  const { id } = await client.createTestSuite({ name: "Wide", tests });
  expect(await client.listTests(id)).toMatchObject({ tests: { length: 5 }, nextCursor: expect.any(String) });
});

test("check reads the format", async () => {
  const [solved, unsolved] = createTests(2, "slack:checked");
  const { stdout } = await runOnFile("check", [
    { name: "Checked" },
    createTemplate("checked"),
    { ...solved, solution: [createPostStep("hello")] },
    { ...unsolved, solution: [createPostStep("bye")] },
  ]);
  expect(stdout).toMatch(/suite "Checked" has 1 fault \(2 tests, 2 solutions.*\n {2}t1: /);
});

test("check finds an id that two parts of a file share", async () => {
  const [item] = createTests(1, "slack_default");
  const padding = createTests(5, "slack_default", 1).map((other) => ({ ...other, metadata: "x".repeat(500_000) }));
  const { stdout } = await runOnFile("check", [{ name: "Repeated" }, item, ...padding, item], "--test", "t0");
  expect(stdout).toContain("t0: an earlier test has the same id");
});
