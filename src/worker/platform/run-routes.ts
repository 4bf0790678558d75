import { compileSpec, draftSpec, evaluate } from "../../assertions/index.ts";
import { parseUuid } from "../../catalogue/id-codec.ts";
import { listRuns } from "../../catalogue/run-lists.ts";
import { toTestLabel } from "../../catalogue/suites.ts";
import { readResponseBody } from "../../environment/client.ts";
import { type StoredResult, toRunRecord, toRunResult } from "../../environment/runs/stored-result.ts";
import { HttpError } from "../../protocol/http-error.ts";
import type { Handlers, Platform } from "./handlers.ts";

/** The Durable Object has a result first. It deletes its copy only once the catalogue has one. */
export async function readStoredResult(
  { catalogue, environments, owner }: Platform,
  runId: string,
): Promise<StoredResult> {
  const response = await environments.sendRunCommand(runId, "getResult");
  if (response.status !== 410) return readResponseBody(response);
  await response.arrayBuffer();
  return catalogue.results.read<StoredResult>(owner, parseUuid(runId, "run"));
}

export const runHandlers = {
  async startRun({ catalogue, environments, owner }, { body: { envId, testId, testSuiteId, ...labels } }) {
    const suite = testSuiteId ? await catalogue.suites.get(owner, testSuiteId) : undefined;
    const test = testId
      ? toTestLabel(await catalogue.suites.getTest(owner, testId))
      : { testId: null, testName: null, suiteId: suite?.id, suite: suite?.name };
    return environments.sendCommand(envId, "startRun", test, labels);
  },

  diffRun({ environments }, { body: { runId, envId, beforeSuffix } }) {
    if (runId && !(envId && beforeSuffix)) return environments.sendRunCommand(runId, "diffRun");
    if (!runId && envId && beforeSuffix) return environments.sendCommand(envId, "diffEnv", beforeSuffix);
    throw new HttpError(400, "provide exactly one of runId or (envId and beforeSuffix)");
  },

  evaluateRun: ({ environments }, { body: { runId, expectedOutput = {}, answer, agentOutcome } }) =>
    environments.sendRunCommand(runId, "evaluateRun", {
      expectedOutput: Object.keys(expectedOutput).length > 0 ? expectedOutput : undefined,
      agentOutcome,
      answer,
    }),

  abandonRun: ({ environments }, { params }) => environments.sendRunCommand(params.id, "abandonRun"),

  async listRuns({ services, catalogue, environments, owner }, { query }) {
    if (query.service) services.checkName(query.service);
    const failedObjects = await environments.flushPendingObjects();
    return { ...(await listRuns(catalogue.database, owner, query)), partial: failedObjects.size > 0 || undefined };
  },

  getResultsForRun: async (platform, { params }) => toRunResult(await readStoredResult(platform, params.id)),

  async previewRun(platform, { params, body }) {
    const { diff, services, record, answer } = await readStoredResult(platform, params.id);
    if (!diff) return platform.environments.sendRunCommand(params.id, "previewRun", body);
    const spec = compileSpec(body.expectedOutput, ...(await platform.services.loadSpecContext(services)));
    return evaluate(spec, diff, toRunRecord({ record, answer: body.answer ?? answer }));
  },

  async draftSpec(platform, { params }) {
    const result = await readStoredResult(platform, params.id);
    if (!result.diff) return platform.environments.sendRunCommand(params.id, "draftSpec");
    const tables = await platform.services.loadTableShapes(result.services);
    return { expectedOutput: draftSpec(result.diff, tables, toRunRecord(result)) };
  },

  async checkSpec({ environments, services: registry }, { body: { expectedOutput, answer, services, envId } }) {
    const spec = compileSpec(expectedOutput, ...(await registry.loadSpecContext(services)));
    if (envId) return environments.sendCommand(envId, "previewEnv", { expectedOutput, answer });
    return evaluate(spec, { inserts: [], updates: [], deletes: [] }, { answer });
  },
} satisfies Partial<Handlers>;
