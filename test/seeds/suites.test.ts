import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { AgentDiff } from "../../src/sdk/client.ts";
import { runCommand, startNode } from "../support/command.ts";
import { serverUrl } from "../support/server.ts";
import { hasShared, sharedPath } from "../support/shared.ts";

const client = new AgentDiff({ baseUrl: serverUrl });
const builtIn = (await client.listTestSuites()).testSuites.filter(({ owner }) => owner === "agent-diff");
const tasks = (await Promise.all(builtIn.map(({ id }) => client.getTestSuite(id, { expand: true })))).flatMap(
  ({ tests }) => tests,
);

test("each service has at least ten tasks, with a question and a refusal, and five tasks cross services", async () => {
  for (const { name } of (await client.listManifests()).services) {
    const own = tasks.filter(({ templates }) => templates.length === 1 && templates[0].service === name);
    expect(own.length, name).toBeGreaterThanOrEqual(10);
    expect(
      own.map(({ tags }) => tags.kind),
      name,
    ).toEqual(expect.arrayContaining(["question", "refusal"]));
  }
  expect(tasks.filter(({ templates }) => templates.length > 1).length).toBeGreaterThanOrEqual(5);
});

test("each task has a closed world, a solution and a near miss", () => {
  const incomplete = tasks.filter(
    (task) => !task.expected_output.closedWorld || !task.solution || task.near_misses.length === 0,
  );
  expect(incomplete.map(({ test_id }) => test_id)).toEqual([]);
});

test.each(readdirSync("seeds/suites"))("%s passes check --strict", async (file) => {
  const { code, stdout } = await runCommand(["check", "--strict", `seeds/suites/${file}`, "--url", serverUrl]);
  expect(stdout).toMatch(/has no faults \([^)]*\)\n$/);
  expect(code).toBe(0);
});

test.skipIf(!hasShared)("every known reward hack is defeated", async () => {
  const { code, stdout } = await startNode([sharedPath("tools/reward-hacks.mjs"), serverUrl]).finished;
  expect(stdout).toMatch(/^(ok .*\n)+(\d+) of \2 hacks are defeated\n$/);
  expect(code).toBe(0);
});
