import { describe, expect, test } from "vitest";
import { AgentDiff, playSteps } from "../../src/sdk/index.ts";
import { services } from "../../src/services/registry.ts";
import { serverUrl } from "../support/server.ts";
import { hasShared, readSharedLines } from "../support/shared.ts";

const client = new AgentDiff({ baseUrl: serverUrl });

/** Everything that an agent and a grader see of an episode, as text, less the environment's id. */
async function recordEpisode(environment, steps) {
  const replies = await playSteps(environment, steps);
  const { diff } = await client.diffRun({ envId: environment.environmentId, beforeSuffix: "start" });
  return JSON.stringify([replies.map(({ status, body }) => [status, body]), diff]).replaceAll(
    environment.environmentId,
    "ID",
  );
}

/** In two environments, and once more after a reset. */
async function expectRepeatable(label, request, steps) {
  const fixed = { seed: "fixed", clock: "2027-03-10T17:00:00Z", ...request };
  const [one, other] = [await client.initEnv(fixed), await client.initEnv(fixed)];
  const first = await recordEpisode(one, steps);
  expect(await recordEpisode(other, steps), label).toBe(first);
  await client.resetEnv(one.environmentId);
  expect(await recordEpisode(one, steps), label).toBe(first);
  for (const { environmentId } of [one, other]) await client.deleteEnv(environmentId);
}

async function getTemplateClock(name) {
  const { clock } = (await client.listTemplates()).templates.find((template) => template.name === name);
  return clock && { clock };
}

test("the same seed, clock and requests give the same replies and diffs on every built-in task", async () => {
  const suites = (await client.listTestSuites()).testSuites.filter(({ owner }) => owner === "agent-diff");
  expect(suites.length).toBeGreaterThan(services.length);
  for (const { id } of suites) {
    for (const task of (await client.getTestSuite(id, { expand: true })).tests) {
      await expectRepeatable(
        task.test_id,
        { testId: task.id, ...(await getTemplateClock(task.seed_template)) },
        task.solution,
      );
    }
  }
});

describe.skipIf(!hasShared)("the public benchmark", () => {
  test.each(["slack", "linear", "box", "calendar"])("every %s task episode repeats exactly", async (service) => {
    for (const { id, template, user, steps } of readSharedLines("episodes", service, "tasks.jsonl")) {
      const request = {
        templateService: service,
        templateName: template,
        impersonateUserId: user,
        ...(await getTemplateClock(template)),
      };
      await expectRepeatable(id, request, steps);
    }
  });
});
