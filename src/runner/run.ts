import { hash } from "node:crypto";
import pLimit from "p-limit";
import { z } from "zod";
import { initEnvRequest } from "../protocol/environments.ts";
import { AgentDiff } from "../sdk/client.ts";
import { createReferenceAgent } from "./agents/reference.ts";
import { DEFAULTS, type Limits, RANGES } from "./defaults.ts";
import { RunnerError } from "./errors.ts";
import { FORMAT, getTrialKey, type Manifest, type TrialResult } from "./formats.ts";
import { OutputDirectory } from "./output-directory.ts";
import { RecordingProxy } from "./proxy/proxy.ts";
import { writeReports } from "./reports/index.ts";
import { selectTests } from "./select.ts";
import { summarizeResults } from "./summary.ts";
import { runTrial } from "./trial.ts";
import type { InternalAgent, PlannedTest, RunOptions, RunReport } from "./types.ts";

/** After this many consecutive unscored trials, the server or the provider is assumed to be down. */
const MAX_CONSECUTIVE_ERRORS = 10;

interface PlannedTrial {
  key: string;
  planned: PlannedTest;
  trial: number;
}

export async function runBenchmark(options: RunOptions<InternalAgent>): Promise<RunReport> {
  const { agent, client = new AgentDiff() } = options;
  if (agent !== "reference" && typeof agent !== "function") {
    throw new RunnerError(`agent must be a function or "reference", and is ${typeof agent}`);
  }
  const limits = validateLimits(options);
  const manifest = createManifest(options, limits);
  const selected = await selectTests(client, options);
  const tests = agent === "reference" ? selected.filter(({ test }) => test.solution) : selected;
  if (tests.length === 0) throw new RunnerError("none of the selected tests has a solution to play");
  const unscripted = tests.find(({ test }) => test.user && !test.user.replies);
  if (unscripted && agent !== "reference" && !options.userModel) {
    throw new RunnerError(
      `the user of test ${unscripted.label} has no scripted replies; choose a --user-model to play them`,
    );
  }

  using directory = options.out === undefined ? undefined : new OutputDirectory(options.out, manifest);
  manifest.settings = directory?.previousManifest?.settings ?? manifest.settings;
  manifest.warnings = directory?.previousManifest?.warnings ?? [];
  directory?.writeManifest(manifest);
  const recordWarning = (message: string, ignoredSetting?: string): void => {
    if (manifest.warnings.includes(message)) return;
    manifest.warnings.push(message);
    if (ignoredSetting) delete manifest.settings[ignoredSetting];
    directory?.writeManifest(manifest);
    options.onWarning?.(message);
  };

  const trials = tests.flatMap((planned) => listTrials(planned, limits.trials));
  const finished = findReusableResults(trials, directory?.previous ?? []);
  const progress = { total: trials.length, results: [...finished.values()] };
  options.onStart?.({ ...progress, withoutSolution: selected.length - tests.length });

  // Every test's first trial comes first, so that an interrupted run covers the most tests.
  const queue = trials.filter(({ key }) => !finished.has(key)).sort((a, b) => a.trial - b.trial);
  await using proxy = options.direct ? undefined : await RecordingProxy.start(client.getBaseUrl());
  // The first error aborts the other trials, and is thrown after they have cleaned up.
  const controller = new AbortController();
  const signal = AbortSignal.any(options.signal ? [options.signal, controller.signal] : [controller.signal]);
  const context = { ...limits, client, proxy, signal, recordWarning, options, agentName: manifest.agent };
  const runAndRecord = async ({ planned, trial, key }: PlannedTrial): Promise<void> => {
    const trialAgent = agent === "reference" ? createReferenceAgent(planned.test) : agent;
    const output = await runTrial({ ...context, planned, trial, agent: trialAgent });
    const result = directory?.append(output) ?? output.result;
    finished.set(key, result);
    progress.results.push(result);
    options.onResult?.(result, progress);
    if (progress.results.length < trials.length) checkConsecutiveErrors(progress.results);
  };
  await pLimit(limits.jobs).map(queue, async (trial) => {
    if (!signal.aborted) await runAndRecord(trial).catch((error) => controller.abort(error));
  });
  signal.throwIfAborted();

  const results = trials.flatMap(({ key }) => finished.get(key) ?? []);
  const report = { summary: summarizeResults(results), results, warnings: manifest.warnings };
  if (directory) await writeReports(directory, manifest, report);
  return report;
}

function validateLimits(options: RunOptions<InternalAgent>): Limits {
  const limits: Limits = { ...DEFAULTS };
  for (const name of Object.keys(DEFAULTS) as (keyof Limits)[]) {
    const value = options[name] ?? DEFAULTS[name];
    const [min, max] = RANGES[name];
    if (!Number.isInteger(value) || value < min || value > max) {
      throw new RunnerError(`${name} must be an integer from ${min} to ${max}, and is ${value}`);
    }
    limits[name] = value;
  }
  return limits;
}

/** Validates the environment options here, where the server's 400 would be retried for every trial. */
function createManifest(options: RunOptions<InternalAgent>, { maxTurns, timeoutSeconds }: Limits): Required<Manifest> {
  const { agent, agentName, agentSettings, seed, clock, faults, instructions } = options;
  const { error } = initEnvRequest.safeParse({ seed, clock, faults });
  if (error) throw new RunnerError(z.prettifyError(error));
  const instructionsDigest = instructions && `sha256:${hash("sha256", instructions)}`;
  const json = JSON.stringify({ ...agentSettings, seed, clock, faults, instructions: instructionsDigest });
  return {
    format: FORMAT,
    agent: agentName ?? (agent === "reference" ? "reference solutions" : "callback"),
    maxTurns,
    timeoutSeconds,
    requestedSettings: JSON.parse(json),
    settings: JSON.parse(json),
    warnings: [],
  };
}

function listTrials(planned: PlannedTest, trialCount: number): PlannedTrial[] {
  return Array.from({ length: trialCount }, (_, index) => {
    const trial = index + 1;
    return { key: getTrialKey({ suite: planned.suite, test: planned.label, trial }), planned, trial };
  });
}

/** A previous result is reused if it was scored and its test is unchanged. */
function findReusableResults(trials: PlannedTrial[], previous: TrialResult[]): Map<string, TrialResult> {
  const hashes = new Map(trials.map(({ key, planned }) => [key, planned.hash]));
  const reusable = previous.filter(
    (result) => result.status !== "error" && hashes.get(getTrialKey(result)) === result.testHash,
  );
  return new Map(reusable.map((result) => [getTrialKey(result), result]));
}

function checkConsecutiveErrors(results: TrialResult[]): void {
  const latest = results.slice(-MAX_CONSECUTIVE_ERRORS);
  if (latest.length < MAX_CONSECUTIVE_ERRORS || latest.some(({ status }) => status !== "error")) return;
  throw new RunnerError(
    `stopped after ${MAX_CONSECUTIVE_ERRORS} trials in a row could not be run: ${latest.at(-1)?.errors.at(-1)}`,
  );
}
