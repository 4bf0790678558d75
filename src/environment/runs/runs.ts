import { encodePosition } from "../../catalogue/pages.ts";
import { createUngradedResult } from "../../catalogue/results.ts";
import { HttpError } from "../../protocol/http-error.ts";
import { LIMITS } from "../../protocol/limits.ts";
import type { ResponseOf } from "../../protocol/routes.ts";
import type { RunLabels, RunSummary, TestLabel } from "../../protocol/runs.ts";
import type { EnvironmentInstance } from "../lifecycle/instance.ts";
import type { EnvironmentStorage } from "../storage.ts";
import type { Run } from "./run-records.ts";

const formatHex = (number: number): string => number.toString(16).padStart(8, "0");

export const getSnapshotName = (run: Run): string => `before_${formatHex(run.number)}`;

export function startRun(
  storage: EnvironmentStorage,
  instance: EnvironmentInstance,
  test: TestLabel | null,
  labels: RunLabels,
): ResponseOf<"startRun"> {
  if (instance.runCount >= LIMITS.runsPerEnvironment) {
    throw new HttpError(429, `an environment holds at most ${LIMITS.runsPerEnvironment} runs`);
  }
  instance.runCount += 1;
  instance.lastReferencedPosition = storage.changeLog.position;
  const start = {
    number: instance.runCount,
    logPosition: instance.lastReferencedPosition,
    requestSequence: storage.requestLog.lastSequence,
  };
  const testLabel = (test?.testId ? test : (instance.test ?? test)) ?? { testId: null, testName: null };
  const run = recordRun(storage, instance, start, { ...testLabel, ...labels, suite: labels.suite ?? testLabel.suite });
  storage.requestLog.save();
  return { runId: run.summary.runId, status: "running", beforeSnapshot: getSnapshotName(run) };
}

export function recordRun(
  storage: EnvironmentStorage,
  instance: EnvironmentInstance,
  start: Pick<Run, "number" | "logPosition" | "requestSequence">,
  { testId, testName, test_id, suiteId, suite, trial, agentName }: TestLabel & RunLabels,
): Run {
  const { objectNumber, templates } = storage.identity;
  const sequenceNumber = storage.state.allocateSequenceNumber();
  const summary: RunSummary = {
    runId: storage.idCodec.createRunId(objectNumber, sequenceNumber),
    environmentId: instance.id,
    services: storage.serviceNames,
    templateNames: templates.map(({ name }) => name),
    testId,
    testName,
    test_id,
    suiteId,
    suite,
    trial,
    agentName,
    status: "running",
    passed: false,
    score: null,
    reward: null,
    createdAt: new Date().toISOString(),
    evaluatedAt: null,
  };
  const run = {
    ...start,
    summary,
    sequenceNumber,
    position: encodePosition(summary.createdAt, objectNumber, sequenceNumber),
  };
  storage.runs.put(run, sequenceNumber);
  return run;
}

/** Returns the log position of a run's `beforeSnapshot`, a checkpoint's id, or `start`. */
export function resolveSnapshotPosition(
  storage: EnvironmentStorage,
  instance: EnvironmentInstance,
  name: string,
): number {
  const snapshot =
    name === "start"
      ? instance.start
      : (storage.checkpoints.get(name) ??
        storage.runs.listByEnvironment(instance.id).find((run) => getSnapshotName(run) === name));
  if (!snapshot) throw new HttpError(404, `snapshot not found: "${name}"`);
  return snapshot.logPosition;
}

export function computeSnapshotDiff(
  storage: EnvironmentStorage,
  beforeSnapshot: string,
  logPosition: number,
): ResponseOf<"diffRun"> {
  return {
    beforeSnapshot,
    afterSnapshot: `after_${formatHex(storage.state.instance?.revision ?? 0)}`,
    diff: storage.changeLog.computeDiff(logPosition),
  };
}

/** Replaces the run's result with one that has no score. */
export function abandonRun(storage: EnvironmentStorage, run: Run): RunSummary {
  const summary: RunSummary = {
    ...run.summary,
    agentOutcome: "infrastructure_error",
    customSpec: undefined,
    status: "abandoned",
    passed: false,
    score: null,
    reward: null,
    evaluatedAt: null,
  };
  storage.runs.putResult(run, JSON.stringify(createUngradedResult(summary)));
  storage.runs.put({ ...run, summary }, storage.state.allocateSequenceNumber());
  return summary;
}
