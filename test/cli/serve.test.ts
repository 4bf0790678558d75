import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { AgentDiff } from "../../src/sdk/index.ts";
import { startServer } from "../../src/server/index.ts";
import { createTempDirectory, runCommand, startCommand, startNode, startServeCommand } from "../support/command.ts";
import { serverUrl } from "../support/server.ts";
import { createMessageAssertion, createPostStep, createTemplate } from "./fixtures.ts";

test.each(["SIGINT", "SIGKILL"])(
  "templates, results and open runs are there after %s and a restart",
  async (signal) => {
    const cwd = createTempDirectory({ "harbour.json": createTemplate("harbour") });
    expect((await runCommand(["import", "harbour.json"], { cwd })).stderr).toContain("embedded server on .agent-diff");
    const first = await startServeCommand([], { cwd });
    expect(first.output.stdout).toContain(`Console  ${first.url}/`);

    const client = new AgentDiff({ baseUrl: first.url });
    const env = await client.openEnv({ templateService: "slack", templateName: "harbour" });
    await env.play([createPostStep("graded")]);
    await env.evaluate({ assertions: [createMessageAssertion("graded")] });
    const open = await client.startRun({ envId: env.environmentId });
    await env.play([createPostStep("pending")]);

    first.child.kill(signal);
    await startServeCommand(["--port", new URL(first.url).port], { cwd });
    expect((await first.finished).code).toBe(signal === "SIGINT" ? 0 : null);
    expect((await client.getResultsForRun(env.runId)).passed).toBe(true);
    expect((await client.diffRun({ runId: open.runId })).diff.inserts).toMatchObject([{ message_text: "pending" }]);
  },
);

test("a command takes --url, else AGENT_DIFF_BASE_URL, else the server that holds the data directory", async () => {
  const cwd = createTempDirectory();
  const { url } = await startServeCommand([], { cwd });
  const used = async (args, env) => (await runCommand(["keys", "list", ...args], { cwd, env })).stderr;
  expect(await used([])).toContain(`${url}, which holds .agent-diff`);
  expect(await used([], { AGENT_DIFF_BASE_URL: serverUrl })).toContain(`${serverUrl}, from AGENT_DIFF_BASE_URL`);
  expect(await used(["--url", url], { AGENT_DIFF_BASE_URL: serverUrl })).toContain(`Using the server at ${url}\n`);

  const second = await runCommand(["serve", "--port", "0"], { cwd });
  expect(second).toMatchObject({ code: 1, stderr: expect.stringContaining(`in use by the server at ${url}`) });
});

test("a command waits for another's embedded server", async () => {
  const data = createTempDirectory();
  const other = await startServer({ data, exclusive: true });
  const waiting = startCommand(["keys", "list", "--data", data]);
  await vi.waitFor(() => expect(waiting.output.stderr).toContain("Waiting for"), 60_000).finally(other.close);
  expect(await waiting.finished).toMatchObject({ code: 0, stderr: expect.stringContaining("embedded server") });
});

test("--max-environments limits a key's live environments", async () => {
  const { url } = await startServeCommand(["--max-environments", "1"], { cwd: createTempDirectory() });
  const create = () =>
    new AgentDiff({ baseUrl: url }).initEnv({ templateService: "slack", templateName: "slack_default" });
  await create();
  await expect(create()).rejects.toThrow("at most 1 live environments");
});

test("keys are made, used, listed and revoked", async () => {
  const cwd = createTempDirectory();
  const env = { AGENT_DIFF_ADMIN_KEY: "a-long-enough-admin-key" };
  const key = (await runCommand(["keys", "create", "ci"], { cwd })).stdout.trim();
  const { url } = await startServeCommand([], { cwd, env });
  const client = new AgentDiff({ baseUrl: url, apiKey: key });
  expect(await client.getCaller()).toMatchObject({ admin: false });

  expect((await runCommand(["keys", "list"], { cwd })).stderr).toMatch(/missing api key.*AGENT_DIFF_ADMIN_KEY/);
  const listed = await runCommand(["keys", "list"], { cwd, env });
  expect(listed.stdout).toMatch(/ ci +20/);
  expect(listed.stdout).not.toContain(key);

  expect((await runCommand(["keys", "revoke", "cj"], { cwd, env })).stderr).toContain('id or name "cj"');
  expect((await runCommand(["keys", "revoke", "ci"], { cwd, env })).code).toBe(0);
  await expect(client.getCaller()).rejects.toMatchObject({ status: 401 });
});

test.each([
  [["serve", "--host", "0.0.0.0"], "AGENT_DIFF_ADMIN_KEY"],
  [["serve", "--port", "eighty"], "whole number"],
  [["import", "nowhere"], "nowhere: no such file or directory"],
  [["keys", "list", "--url", "example"], '"example" is not a server address'],
  [["keys", "list", "--url", ""], "--url is empty"],
  [["improt"], "Did you mean import?"],
])("%j fails with a plain message, and leaves nothing", async (args, message) => {
  const cwd = createTempDirectory();
  const { code, stderr } = await runCommand(args, { cwd });
  expect(code).toBe(1);
  expect(stderr).toContain(message);
  expect(stderr).not.toMatch(/^\s+at /m);
  expect(existsSync(join(cwd, ".agent-diff"))).toBe(false);
});

test("the demo plays a task and passes", async () => {
  const { code, stdout } = await startNode(["examples/demo.ts"]).finished;
  expect(stdout).toMatch(/Task.*Diff.*\+ channels.*Verdict.*Passed, with a reward of 1/s);
  expect(code).toBe(0);
});
