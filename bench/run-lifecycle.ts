import { importAll, type Scenario } from "../test/support/scenario.ts";
import { type RequestOptions, sendRequest } from "./timing.ts";

export const SCENARIOS = await importAll<Scenario>("scenarios", "scenario");

/** Returns the scenarios in round robin. */
export const getScenario = (index: number): Scenario => SCENARIOS[index % SCENARIOS.length] as Scenario;

export const STEPS = ["create", "start", "read", "write", "evaluate", "delete"] as const;

export type StepTimes = Record<(typeof STEPS)[number] | "total", number>;

/** An environment with an open run. `url` is that of the scenario's replica. */
export interface OpenEnvironment {
  id: string;
  runId: string;
  url: string;
  scenario: Scenario;
}

export const toTemplateChoice = ({
  service,
  template,
}: Scenario): { templateService: string; templateName: string } => ({
  templateService: service,
  templateName: template,
});

/** Returns a spec that passes if the scenario's write was sent once. */
export const createSpec = ({ entity }: Scenario): { assertions: object[] } => ({
  assertions: [{ diff_type: "added", entity, expected_count: 1 }],
});

/** @param json The body of `initEnv`. */
export async function openEnvironment(
  serverUrl: string,
  scenario: Scenario,
  json: object = toTemplateChoice(scenario),
): Promise<OpenEnvironment> {
  const platform = `${serverUrl}/api/platform`;
  const { environmentId: id } = await sendRequest<{ environmentId: string }>(`${platform}/initEnv`, { json });
  const { runId } = await sendRequest<{ runId: string }>(`${platform}/startRun`, { json: { envId: id } });
  return { id, runId, url: `${serverUrl}/api/env/${id}/services/${scenario.service}`, scenario };
}

export function callReplica({ url, scenario }: OpenEnvironment, kind: "read" | "write"): Promise<unknown> {
  const request = scenario[kind];
  return sendRequest(url + request.path, request);
}

/** Runs one environment's lifecycle, and returns the milliseconds of each step. Throws unless the run passes. */
export async function runLifecycle(serverUrl: string, scenario: Scenario): Promise<StepTimes> {
  const times = { total: 0 } as StepTimes;
  const timeStep = async <Body>(step: keyof StepTimes, path: string, options: RequestOptions): Promise<Body> => {
    const startTime = performance.now();
    const body = await sendRequest<Body>(serverUrl + path, options);
    times[step] = performance.now() - startTime;
    times.total += times[step];
    return body;
  };
  const { service, read, write } = scenario;
  const { environmentId } = await timeStep<{ environmentId: string }>("create", "/api/platform/initEnv", {
    json: toTemplateChoice(scenario),
  });
  const { runId } = await timeStep<{ runId: string }>("start", "/api/platform/startRun", {
    json: { envId: environmentId },
  });
  const replicaPath = `/api/env/${environmentId}/services/${service}`;
  await timeStep("read", replicaPath + read.path, read);
  await timeStep("write", replicaPath + write.path, write);
  const { passed } = await timeStep<{ passed: boolean }>("evaluate", "/api/platform/evaluateRun", {
    json: { runId, expectedOutput: createSpec(scenario) },
  });
  if (!passed) throw new Error(`The run of the ${service} scenario did not pass`);
  await timeStep("delete", `/api/platform/env/${environmentId}`, { method: "DELETE" });
  return times;
}
