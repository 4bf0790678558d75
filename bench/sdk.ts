// What the SDK and the command add to the bare operations beneath them.
import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { AgentDiff } from "../src/sdk/index.ts";
import type { Measurement } from "../test/support/workload.ts";
import { createSpec, getScenario, runLifecycle, toTemplateChoice } from "./run-lifecycle.ts";
import { getMedian, measureTime } from "./timing.ts";

type Task = () => Promise<unknown>;

const LIFECYCLE_COUNT = 300;
const START_COUNT = 5;

const scenario = getScenario(0);

export async function measureSdk(serverUrl: string): Promise<Measurement[]> {
  const client = new AgentDiff({ baseUrl: serverUrl });
  const createNodeTask = (...args: string[]): Task => {
    return () => promisify(execFile)(process.execPath, args);
  };
  const bareNode = { name: "starting Node", task: createNodeTask("-e", "") };
  const bareLifecycle = { name: "the same requests on node:http", task: () => runLifecycle(serverUrl, scenario) };
  return [
    await compareTimes("a lifecycle through the SDK", () => runSdkLifecycle(client), bareLifecycle, LIFECYCLE_COUNT),
    await compareTimes("importing the SDK", createNodeTask("dist/index.js"), bareNode, START_COUNT),
    await compareTimes(
      "agent-diff keys list",
      createNodeTask("dist/cli/main.js", "keys", "list", "--url", serverUrl),
      bareNode,
      START_COUNT,
    ),
  ];
}

function runSdkLifecycle(client: AgentDiff): Promise<unknown> {
  const steps = [scenario.read, scenario.write].map((request) => ({
    method: request.json ? "POST" : "GET",
    ...request,
  }));
  return client.withEnv(toTemplateChoice(scenario), async (env) => {
    await env.play(steps);
    await env.evaluate(createSpec(scenario));
  });
}

/** Alternates between the two, so that noise affects both. */
async function compareTimes(
  name: string,
  task: Task,
  baseline: { name: string; task: Task },
  sampleCount: number,
): Promise<Measurement> {
  const own: number[] = [];
  const bare: number[] = [];
  for (let sample = 0; sample < sampleCount; sample++) {
    own.push(await measureTime(task));
    bare.push(await measureTime(baseline.task));
  }
  return { name, ms: getMedian(own), baseline: { name: baseline.name, ms: getMedian(bare) } };
}
