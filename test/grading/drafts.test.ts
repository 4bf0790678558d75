import { describe, expect, it } from "vitest";
import { hasShared } from "../support/shared.ts";
import { client, readServiceEpisodes } from "./benchmark.ts";

describe.skipIf(!hasShared)("a spec drafted from one run", () => {
  it.each(readServiceEpisodes("tasks"))("passes the same steps, and not an idle agent, on $id", async (episode) => {
    const request = {
      templateService: episode.service,
      templateName: episode.template,
      impersonateUserId: episode.user,
    };
    const { expectedOutput } = await client.withEnv(request, async (env) => {
      await env.play(episode.steps);
      return client.draftSpec(env.runId);
    });
    await client.withEnv(request, async (env) => {
      expect((await env.evaluate(expectedOutput)).reward).toBe(0);
      await client.advanceClock(env.environmentId, { seconds: 7 });
      await env.play(episode.steps);
      const { passed, failures } = await env.evaluate(expectedOutput);
      expect(passed, failures.join("\n")).toBe(true);
    });
  });
});
