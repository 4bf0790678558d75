import { hash } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { findReplicaCrash } from "../protocol/replica-crashes.ts";
import { truncateText } from "../protocol/text.ts";
import type { AgentDiff } from "../sdk/client.ts";
import type { InitEnvResponse, TestResultResponse } from "../sdk/types.ts";
import { MAX_EXTENSION_SECONDS } from "./deadline.ts";
import type { Limits } from "./defaults.ts";
import { RunnerError } from "./errors.ts";
import { FORMAT, type Transcript, type TrialResult } from "./formats.ts";
import type { RecordingProxy } from "./proxy/proxy.ts";
import { createAskUser, withUserModel } from "./requester.ts";
import { runAgent, type TaskInput } from "./run-agent.ts";
import { findPlatformError } from "./server-errors.ts";
import { buildSystemPrompt, formatCurrentTime } from "./system-prompt.ts";
import { TranscriptRecorder } from "./transcript-recorder.ts";
import type { InternalAgent, InternalTask, PlannedTest, RunOptions } from "./types.ts";

export interface Trial extends Limits, Pick<InternalTask, "signal" | "recordWarning"> {
  planned: PlannedTest;
  trial: number;
  agent: InternalAgent;
  agentName: string;
  client: AgentDiff;
  proxy: RecordingProxy | undefined;
  options: Pick<RunOptions, "seed" | "clock" | "faults" | "instructions" | "userModel">;
}

export interface TrialOutput {
  result: TrialResult;
  transcript: Transcript;
}

interface GradedAttempt {
  run: TestResultResponse;
  answer: string | undefined;
  durationMs: number;
}

const INITIAL_RETRY_DELAY_MS = 1000;
const MAX_RETRY_DELAY_MS = 30_000;
/** An environment's TTL exceeds its trial's timeout by this much, so it expires even if the runner is killed. */
const TTL_MARGIN_SECONDS = MAX_EXTENSION_SECONDS + 600;
/** Below the server's limit. The default name of a command agent is the whole command. */
const MAX_AGENT_NAME_LENGTH = 500;
const LOOPBACK_URL = /^https?:\/\/(localhost|127\.|\[::1\])/i;

/** Runs a trial until it is graded or has no retries left. Each attempt has a new environment. */
export async function runTrial(trial: Trial): Promise<TrialOutput> {
  const errors: string[] = [];
  for (;;) {
    const recorder = new TranscriptRecorder();
    const startedAt = new Date();
    try {
      return buildOutput(trial, recorder, startedAt, errors, await runAttempt(trial, recorder));
    } catch (error) {
      trial.signal.throwIfAborted();
      if (error instanceof RunnerError) throw error;
      errors.push(error instanceof Error ? error.message : String(error));
    }
    if (errors.length > trial.retries) return buildOutput(trial, recorder, startedAt, errors);
    const delayMs = Math.min(INITIAL_RETRY_DELAY_MS * 2 ** (errors.length - 1), MAX_RETRY_DELAY_MS);
    await sleep(delayMs, undefined, { signal: trial.signal });
  }
}

async function runAttempt(trial: Trial, recorder: TranscriptRecorder): Promise<GradedAttempt> {
  const { client, planned, agentName, options } = trial;
  const testId = planned.test.id;
  const userModel = planned.test.user?.facts && options.userModel;
  const agent = userModel ? withUserModel(trial.agent, userModel, client, planned.test) : trial.agent;
  const environment = await client.initEnv({
    testId,
    user: userModel && "relay",
    ttlSeconds: trial.timeoutSeconds + TTL_MARGIN_SECONDS,
    seed: options.seed === undefined ? undefined : hash("sha256", `${options.seed}/${planned.label}/${trial.trial}`),
    clock: options.clock,
  });
  const envId = environment.environmentId;
  try {
    const input = await buildTaskInput(trial, environment, recorder);
    // Set after `buildTaskInput`, whose request for the time zone must not trigger a fault.
    if (options.faults) await client.setFaults(envId, { faults: options.faults });
    const { runId } = await client.startRun({
      envId,
      testId,
      suite: planned.suite,
      trial: trial.trial,
      agentName: truncateText(agentName, MAX_AGENT_NAME_LENGTH),
    });
    return await runAndGrade({ ...trial, agent }, input, runId).catch(async (error) => {
      if (!trial.signal.aborted) await client.abandonRun(runId).catch(() => {});
      throw error;
    });
  } finally {
    // An environment that cannot be deleted expires with its TTL.
    await client.deleteEnv(envId).catch(() => {});
  }
}

/** The verdict is the server's, so that the results file and the console always agree. */
async function runAndGrade(trial: Trial, input: TaskInput, runId: string): Promise<GradedAttempt> {
  const { client, proxy } = trial;
  const startedAt = performance.now();
  const { outcome, answer } = await runAgent(trial, input);
  const durationMs = performance.now() - startedAt;
  // Omitting `answer` would skip an optional `answer` assertion, so silence is sent as an empty string.
  await client.evaluateRun({ runId, answer: answer ?? "", agentOutcome: outcome });
  const run = await client.getResultsForRun(runId);
  const events = proxy?.takeEvents(input.environment.environmentId) ?? [];
  const serverError = !run.passed && (findReplicaCrash(run.requests) ?? findPlatformError(events, run.requests));
  if (serverError) throw new Error(serverError);
  if (proxy && !run.passed && run.requests.length === 0 && !LOOPBACK_URL.test(client.getBaseUrl())) {
    trial.recordWarning(
      "An agent failed without reaching the server. One in a container or on another host needs --direct.",
    );
  }
  return { run, answer, durationMs };
}

async function buildTaskInput(
  trial: Trial,
  serverEnvironment: InitEnvResponse,
  recorder: TranscriptRecorder,
): Promise<TaskInput> {
  const { planned, proxy, client, options } = trial;
  const environment = proxy?.rewriteEnvironment(serverEnvironment) ?? serverEnvironment;
  const now = await formatCurrentTime(serverEnvironment);
  const extraInstructions =
    [planned.test.system_prompt, options.instructions].filter(Boolean).join("\n\n") || undefined;
  return {
    suite: planned.suite,
    test: planned.label,
    trial: trial.trial,
    prompt: planned.test.prompt,
    instructions: await buildSystemPrompt({ environment, now, extraInstructions }, "replica"),
    extraInstructions,
    now,
    environment,
    baseUrl: proxy?.rewriteUrl(client.getBaseUrl()) ?? client.getBaseUrl(),
    maxTurns: trial.maxTurns,
    log: recorder.log,
    recordMessages: recorder.recordMessages,
    askUser: createAskUser(serverEnvironment, recorder.log),
    addUsage: recorder.addUsage,
    recordWarning: trial.recordWarning,
  };
}

function getStatus(run: TestResultResponse | undefined): TrialResult["status"] {
  if (!run) return "error";
  if (run.agentOutcome === "timeout") return "timeout";
  return run.passed ? "passed" : "failed";
}

function buildOutput(
  trial: Trial,
  recorder: TranscriptRecorder,
  startedAt: Date,
  errors: string[],
  graded?: GradedAttempt,
): TrialOutput {
  const { suite, label, hash: testHash, test } = trial.planned;
  const run = graded?.run;
  return {
    result: {
      format: FORMAT,
      suite,
      test: label,
      trial: trial.trial,
      name: test.name,
      testId: test.id,
      testHash,
      service: test.templates
        .map(({ service }) => service)
        .sort()
        .join("+"),
      tags: test.tags,
      status: getStatus(run),
      passed: run?.passed ?? null,
      score: run?.score ?? null,
      reward: run?.reward ?? null,
      failures: run?.failures ?? [],
      sideEffects: run?.sideEffects ?? null,
      rewardBreakdown: run?.rewardBreakdown ?? undefined,
      attempts: run?.attempts,
      transientEffects: run?.transientEffects,
      agentOutcome: run?.agentOutcome ?? "infrastructure_error",
      notice: recorder.notice,
      turns: recorder.turns,
      tokens: recorder.tokens && { ...recorder.tokens },
      startedAt: startedAt.toISOString(),
      durationMs: Math.round(graded?.durationMs ?? Date.now() - startedAt.getTime()),
      errors,
      runId: run?.runId ?? null,
      transcript: null,
    },
    transcript: {
      format: FORMAT,
      prompt: test.prompt,
      entries: recorder.entries,
      ...recorder.conversation,
      answer: graded?.answer,
      assertions: run?.assertions ?? [],
      diff: run?.diff ?? null,
      actorChanges: run?.actorChanges,
      requests: run?.requests ?? [],
    },
  };
}
