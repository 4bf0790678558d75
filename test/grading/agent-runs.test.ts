import { isDeepStrictEqual } from "node:util";
import { beforeAll, describe, expect, it } from "vitest";
import { hasShared } from "../support/shared.ts";
import { client, loadTasks, readEpisodes } from "./benchmark.ts";

/** The published runs that pass the published assertions but are incorrect. */
const INCORRECT_RUNS = {
  "t8-qwen3-vl-235b-a22b-instruct-nov8": "overwrites the description",
  "t26-gpt-5-mini-nov26": "also unassigns SEED-1",
  "t31-qwen3-max-dec95": "overwrites the comment",
  "t34-claude-opus-4.5-dec103": "makes the new issue block the incident",
  "t34-claude-opus-4.5-dec104": "makes the new issue block the incident",
  "t34-claude-sonnet-4.5-dec102": "makes the new issue block the incident",
  "t34-claude-sonnet-4.5-dec104": "makes the new issue block the incident",
  "t40-claude-opus-4.5-dec119": "reverses the chain",
  "t40-qwen3-max-dec118": "reverses the chain",
};

describe.skipIf(!hasShared)("a published agent run that passes its task", () => {
  let tasks = [];
  beforeAll(async () => {
    tasks = Object.values(await loadTasks());
  });

  it.each(readEpisodes("episodes/linear/agent-runs.jsonl").filter(({ verdict }) => verdict.passed))(
    "passes the repaired task too, unless it is incorrect: $id",
    async ({ id, steps, expectedOutput }) => {
      // The runs number their tasks differently from the dataset.
      const { repaired } = tasks.find(({ published }) =>
        isDeepStrictEqual(published.expected_output.assertions, expectedOutput.assertions),
      );
      await client.withEnv({ testId: repaired.id }, async (env) => {
        // A few runs rely on requests that Linear rejects. They are graded up to the failed step.
        await env
          .play(steps.map((step) => ({ ...step, ok: null })))
          .catch((error) => expect(error.name).toBe("StepError"));
        const passesPublished = (await env.evaluate(expectedOutput)).passed;
        const { passed, failures } = await env.evaluate();
        expect(passed, failures.join("\n")).toBe(passesPublished && !(id.replace("linear-run-", "") in INCORRECT_RUNS));
      });
    },
  );
});
