import { AgentDiff } from "../../src/sdk/index.ts";
import { serverUrl } from "../support/server.ts";
import { hasShared, readSharedLines } from "../support/shared.ts";

export const client = new AgentDiff({ baseUrl: serverUrl });

export const SERVICES = ["slack", "linear", "box", "calendar"];

/** Reads the episodes of a shared file that belong to `SERVICES`. Empty if the shared directory is absent. */
export const readEpisodes = (path) =>
  hasShared ? readSharedLines(path).filter(({ service }) => SERVICES.includes(service)) : [];

export const readServiceEpisodes = (name) =>
  SERVICES.flatMap((service) => readEpisodes(`episodes/${service}/${name}.jsonl`));

/** Returns the `test_id` of an episode id such as `box_123-lenient`. */
export const getTestId = (episodeId) => episodeId.split("-")[0];

/** Loads the imported tasks by `test_id`, each as `{published, repaired}`. Empty if the shared directory is absent. */
export async function loadTasks() {
  const { testSuites } = await client.listTestSuites({ name: "Bench" });
  const tasks = {};
  for (const { id, name } of testSuites) {
    const { tests } = await client.getTestSuite(id, { expand: true });
    for (const test of tests.filter(({ tags }) => tags.subset)) {
      tasks[test.test_id] = { ...tasks[test.test_id], [name.endsWith("(repaired)") ? "repaired" : "published"]: test };
    }
  }
  return tasks;
}

/** Plays `steps` once, in a new environment of `task`, and returns the verdict of each of the task's `forms`. */
export function gradeSteps(task, { steps, answer }, forms = ["repaired"]) {
  return client.withEnv({ testId: task.repaired.id }, async (env) => {
    await env.play(steps);
    const verdicts = {};
    for (const form of forms) {
      verdicts[form] = await client.evaluateRun({
        runId: env.runId,
        expectedOutput: task[form].expected_output,
        answer,
      });
    }
    return verdicts;
  });
}
