import { once } from "node:events";
import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { AgentDiff } from "../../src/sdk/index.ts";
import { createTempDirectory, runCommand, startCommand, startServeCommand } from "../support/command.ts";
import { serverUrl } from "../support/server.ts";
import { createMessageAssertion, createPostStep, createTemplate, greeting } from "./fixtures.ts";

const filesWith = (tests) => ({
  "harbour.json": createTemplate("harbour"),
  "suite.json": { name: "Tasks", templateName: "harbour", tests },
});

const sound = {
  ...greeting,
  solution: [createPostStep("hello")],
  near_misses: [{ reason: "Misspelt", steps: [createPostStep("helo")] }],
};

test("check passes a sound suite with no server, and leaves no data directory", async () => {
  const cwd = createTempDirectory(filesWith([sound]));
  const { code, stdout } = await runCommand(["check", "suite.json", "harbour.json"], { cwd });
  expect(stdout).toContain('suite "Tasks" has no faults (1 test, 1 solution, 1 near miss)');
  expect(code).toBe(0);
  expect(readdirSync(cwd).sort()).toEqual(["harbour.json", "suite.json"]);
});

test("check reports every fault, and stores nothing", async () => {
  const { url } = await startServeCommand([], { cwd: createTempDirectory() });
  const client = new AgentDiff({ baseUrl: url });
  const stored = () =>
    Promise.all([client.listTestSuites(), client.listTemplates(), client.listEnvs(), client.listRuns()]);
  const before = await stored();
  const cwd = createTempDirectory(
    filesWith([
      { ...greeting, id: "invalid", assertions: [{ ...createMessageAssertion("a"), entity: "mesages" }] },
      { ...greeting, id: "idle", assertions: [{ ...createMessageAssertion("a"), expected_count: 0 }] },
      { ...greeting, id: "unsolved", solution: [createPostStep("goodbye")] },
      { ...greeting, id: "refused", solution: [createPostStep("hello", "C404")] },
      {
        ...greeting,
        id: "lenient",
        near_misses: [{ reason: "Says more", steps: [createPostStep("hello"), createPostStep("spam")] }],
      },
      { ...greeting, id: "stranger", impersonateUserId: "U404" },
      sound,
      sound,
    ]),
  );

  const { code, stdout } = await runCommand(["check", ".", "--url", url], { cwd });
  const lines = stdout
    .trimEnd()
    .split("\n")
    .filter((line) => !line.includes(": warning ["));
  expect(lines.slice(1)).toEqual([
    expect.stringContaining("has 7 faults"),
    expect.stringMatching(/invalid: .*did you mean "messages"/),
    "  idle: an agent that does nothing passes",
    expect.stringMatching(/unsolved: the solution does not pass: .*goodbye/),
    expect.stringMatching(/refused: the solution's step 1 .*channel_not_found/),
    '  lenient: the near miss "Says more" passes',
    expect.stringMatching(/stranger: .*U404/),
    "  greet: an earlier test has the same id",
  ]);
  expect(code).toBe(1);
  expect(await stored()).toEqual(before);
});

test("check cleans up after Ctrl-C", async () => {
  const cwd = createTempDirectory(filesWith(Array.from({ length: 1000 }, (_, id) => ({ ...sound, id }))));
  const { url } = await startServeCommand([], { cwd: createTempDirectory() });
  const { child, finished } = startCommand(["check", ".", "--url", url], { cwd });
  await once(child.stdout, "data");
  child.kill("SIGINT");
  expect(await finished).toMatchObject({ code: 1, stderr: expect.stringContaining("interrupted") });

  const client = new AgentDiff({ baseUrl: url });
  const left = [...(await client.listTestSuites()).testSuites, ...(await client.listTemplates()).templates];
  expect(left.filter(({ name }) => name.startsWith("check-"))).toEqual([]);
});

test("a drafted spec passes the same work in another environment, and fails more work", async () => {
  const client = new AgentDiff({ baseUrl: serverUrl });
  const run = (steps, spec) =>
    client.withEnv({ templateService: "slack", templateName: "slack_default" }, async (env) => {
      await env.play(steps);
      return env.evaluate(spec);
    });
  const work = [createPostStep("2018-06-17", "C01GENERAL99")];
  const { runId } = await run(work, { assertions: [createMessageAssertion("2018-06-17")] });

  const spec = parse((await runCommand(["draft", runId, "--url", serverUrl])).stdout, { version: "1.1" });
  expect(JSON.parse((await runCommand(["draft", runId, "--json", "--url", serverUrl])).stdout)).toEqual(spec);
  expect((await run(work, spec)).passed).toBe(true);
  expect((await run([...work, createPostStep("more", "C01GENERAL99")], spec)).passed).toBe(false);
});
