import { z } from "zod";
import { diff, rowOrigin } from "./diff.ts";
import { loggedRequest } from "./environments.ts";
import { id, jsonObject, nextCursor, optional, pageQuery, partial, service } from "./fields.ts";
import { score, verdict } from "./verdict.ts";

export const runStatus = z
  .enum(["running", "passed", "failed", "abandoned"])
  .describe("`abandoned`: its environment ended before it was evaluated, or `abandonRun` was called");

const gradedOutcome = z.enum(["completed", "turn_limit", "agent_error", "timeout"]);
const agentOutcome = z.enum([...gradedOutcome.options, "infrastructure_error"]).describe("How the agent ended");

/** What a benchmark runner records about a run. */
const runLabels = z.object({
  suite: optional(z.string().max(1000)).describe("The suite's name; by default, that of the test's suite"),
  trial: optional(z.int().min(1)),
  agentName: optional(z.string().max(1000)),
});

export const startRunRequest = z.object({
  envId: id,
  testId: optional(id),
  testSuiteId: optional(id),
  ...runLabels.shape,
});

export const startRunResponse = z.object({
  runId: z.string(),
  status: z.literal("running"),
  beforeSnapshot: z.string(),
});

export const diffRunRequest = z.object({
  runId: optional(id),
  envId: optional(id),
  beforeSuffix: optional(id).describe("A run's `beforeSnapshot`, a checkpoint's id, or `start`"),
});

export const diffRunResponse = z.object({ beforeSnapshot: z.string(), afterSnapshot: z.string(), diff });

export const evaluateRunRequest = z.object({
  runId: id,
  expectedOutput: optional(jsonObject).describe("Without it, the run's test, else the environment's"),
  answer: optional(z.string()).describe("The agent's final text, for a spec's `answer`"),
  agentOutcome: optional(gradedOutcome).describe(
    "How the agent ended. After `timeout` the run fails, with a score of 0",
  ),
});

export const evaluateRunResponse = verdict.extend({ runId: z.string(), status: z.enum(["passed", "failed"]) });

export const runSummary = z.object({
  runId: z.string(),
  environmentId: z.string(),
  services: z.array(service),
  templateNames: z.array(z.string()),
  testId: z.string().nullable(),
  testName: z.string().nullable(),
  test_id: z.string().optional(),
  suiteId: z.string().optional().describe("The test's suite, else the `testSuiteId` given to `startRun`"),
  suite: z.string().optional(),
  trial: z.int().optional(),
  agentName: z.string().optional(),
  agentOutcome: agentOutcome.optional(),
  customSpec: z.literal(true).optional().describe("It has a test, and was graded by a spec that is not that test's"),
  status: runStatus,
  passed: z.boolean(),
  score: score.nullable(),
  reward: z.number().nullable(),
  createdAt: z.string(),
  evaluatedAt: z.string().nullable(),
});

const actorChange = z.object({
  ...rowOrigin,
  key: jsonObject.describe("The row's primary key"),
  actors: z.array(z.string()).describe("Each actor that wrote the row: `agent`, `system` or `user:ID`"),
});

export const runResult = runSummary.extend({
  prompt: z.string().nullable(),
  expectedOutput: jsonObject.nullable(),
  answer: z.string().nullable(),
  rewardBreakdown: verdict.shape.rewardBreakdown.nullable(),
  attempts: verdict.shape.attempts,
  transientEffects: verdict.shape.transientEffects,
  failures: verdict.shape.failures,
  assertions: verdict.shape.assertions,
  sideEffects: diff.nullable(),
  diff: diff.nullable(),
  actorChanges: z.array(actorChange).optional().describe("The rows that an actor other than the agent wrote"),
  userIds: z.array(z.string()).optional().describe("The acting user in each of `services`"),
  clock: z.string().optional().describe("The environment's initial time, unless its clock followed real time"),
  requests: z.array(loggedRequest),
  requestsTruncated: z.boolean().optional().describe("True if `requests` lacks older requests of the run"),
});

export const listRunsQuery = pageQuery.extend({
  status: runStatus.optional(),
  service: service.optional(),
  envId: id.optional(),
  testId: id.optional(),
  test_id: id.optional().describe("Matches in every suite that has a test with this `test_id`"),
  suiteId: id.optional(),
  agentName: z.string().max(1000).optional(),
  search: z
    .string()
    .max(300)
    .optional()
    .describe("Part of the test's name, its `test_id` or a template's name; A to Z in any case"),
});

const runTotals = z.object({
  runs: z.int(),
  passed: z.int(),
  failed: z.int(),
  running: z.int(),
  abandoned: z.int(),
  customSpec: z.int().describe("Runs with `customSpec`, which no field but `runs` includes"),
  passRate: z.number().nullable().describe("`passed / (passed + failed)`"),
  meanReward: z.number().nullable(),
});

export const runList = z.object({
  runs: z.array(runSummary),
  totals: runTotals.describe("Of all runs that match the filters, on every page"),
  agents: z
    .array(runTotals.extend({ agentName: z.string().nullable() }))
    .describe("The same totals for each of the 100 agents with the most runs"),
  nextCursor,
  partial,
});

export const specBody = z.object({ expectedOutput: jsonObject, answer: evaluateRunRequest.shape.answer });
export const checkSpecRequest = specBody.extend({
  services: z.array(service).min(1),
  envId: optional(id).describe("Grade this environment's changes since its start instead, with no run"),
});

export type AgentOutcome = z.infer<typeof agentOutcome>;
export type RunLabels = Pick<RunSummary, "suite" | "trial" | "agentName">;
export type TestLabel = Pick<RunSummary, "testId" | "testName" | "test_id" | "suiteId" | "suite">;
export type ActorChange = z.infer<typeof actorChange>;
export type RunTotals = z.infer<typeof runTotals>;
export type RunQuery = z.output<typeof listRunsQuery>;
export type RunSummary = z.infer<typeof runSummary>;
export type RunResult = z.infer<typeof runResult>;
