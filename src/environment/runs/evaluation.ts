import { isDeepStrictEqual } from "node:util";
import { LRUCache } from "lru-cache";
import { compileSpec, draftSpec, evaluate, type Spec } from "../../assertions/index.ts";
import { HttpError } from "../../protocol/http-error.ts";
import type { ResponseOf } from "../../protocol/routes.ts";
import type { AgentOutcome } from "../../protocol/runs.ts";
import type { Test } from "../../protocol/suites.ts";
import type { Verdict } from "../../protocol/verdict.ts";
import { getSpecContext } from "../../service-kit/registry.ts";
import type { EnvironmentInstance } from "../lifecycle/instance.ts";
import type { EnvironmentStorage } from "../storage.ts";
import { evaluateWithOutcome } from "./agent-outcome.ts";
import { listActorChanges } from "./history.ts";
import { LiveRunRecord, type RunStart } from "./live-record.ts";
import type { Run } from "./run-records.ts";
import { type StoredResult, toDiffReferences } from "./stored-result.ts";

export interface EvaluationInput {
  expectedOutput: Record<string, unknown>;
  /** The agent's final text. */
  answer?: string | undefined;
  agentOutcome?: AgentOutcome | undefined;
}

/** Compiled specs. In training, one test is evaluated many times. */
const specs = new LRUCache<string, Spec>({
  max: 500,
  maxSize: 300_000,
  sizeCalculation: (spec, key) => key.length + 3 * spec.patternInstructions,
});

export function getCompiledSpec(
  expectedOutput: Record<string, unknown>,
  { serviceNames, services }: EnvironmentStorage,
): Spec {
  const key = JSON.stringify([serviceNames, expectedOutput]);
  let spec = specs.get(key);
  if (!spec) {
    spec = compileSpec(expectedOutput, ...getSpecContext(services));
    specs.set(key, spec);
  }
  return spec;
}

/** Evaluates what has happened since `start`, and stores nothing. */
export function previewSince(
  storage: EnvironmentStorage,
  instance: EnvironmentInstance,
  start: RunStart,
  { expectedOutput, answer }: EvaluationInput,
): Verdict {
  const spec = getCompiledSpec(expectedOutput, storage);
  const record = new LiveRunRecord(storage, instance, start, answer);
  return evaluate(spec, record.diff, record);
}

export function draftRunSpec(
  storage: EnvironmentStorage,
  instance: EnvironmentInstance,
  run: Run,
): Record<string, unknown> {
  const record = new LiveRunRecord(storage, instance, run);
  return draftSpec(record.diff, storage.tableShapes, record);
}

/** Evaluates a run against a spec. The result replaces any earlier one. */
export function evaluateRun(
  storage: EnvironmentStorage,
  instance: EnvironmentInstance,
  run: Run,
  { expectedOutput, answer, agentOutcome: reportedOutcome }: EvaluationInput,
  test: Test | undefined,
): ResponseOf<"evaluateRun"> {
  const { runId, testId, agentOutcome: storedOutcome } = run.summary;
  if (storedOutcome === "infrastructure_error")
    throw new HttpError(409, `run ${runId} was abandoned, and has no score`);
  const agentOutcome = reportedOutcome ?? storedOutcome;
  const spec = getCompiledSpec(expectedOutput, storage);
  const record = new LiveRunRecord(storage, instance, run, answer);
  const { diff } = record;
  const verdict = evaluateWithOutcome(spec, record, agentOutcome);
  const { passed, score, reward } = verdict;
  const status = passed ? "passed" : "failed";
  const isOwnSpec = testId === null || isDeepStrictEqual(expectedOutput, test?.expected_output);
  const summary = {
    ...run.summary,
    agentOutcome,
    customSpec: isOwnSpec ? undefined : true,
    status,
    passed,
    score,
    reward,
    evaluatedAt: new Date().toISOString(),
  } as const;
  const result: Omit<StoredResult, "requests"> = {
    ...summary,
    ...verdict,
    prompt: test?.prompt ?? null,
    expectedOutput,
    answer,
    diff,
    actorChanges: record.history && listActorChanges(record.history, storage.tableShapes),
    userIds: instance.userIds,
    clock: instance.clockAtCreation ?? undefined,
    sideEffects: toDiffReferences(verdict.sideEffects, diff),
    requestsTruncated: storage.requestLog.isTruncatedAfter(run.requestSequence) || undefined,
    record: record.toStoredRecord(),
  };
  // The log's entries are JSON already.
  const requests = storage.requestLog.listAfter(run.requestSequence).map(({ entry }) => entry);
  storage.runs.putResult(run, `${JSON.stringify(result).slice(0, -1)},"requests":[${requests.join()}]}`);
  storage.runs.put({ ...run, summary }, storage.state.allocateSequenceNumber());
  return { runId, status, ...verdict };
}
