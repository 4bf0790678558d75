// The files that a run writes. Users keep them, so a field may only be added as optional; any other change needs a new
// format number and a reader for the old one.
import { z } from "zod";
import type { Diff } from "../protocol/diff.ts";
import type { LoggedRequest } from "../protocol/environments.ts";
import type { ActorChange, AgentOutcome } from "../protocol/runs.ts";
import { type AssertionResult, score, type Verdict } from "../protocol/verdict.ts";

export const FORMAT = 1;

const format = z.literal(FORMAT);

/** An object copied from the server. Its schema gains fields between releases, so a stored one is not checked by it. */
function serverObject<Value>(): z.ZodType<Value> {
  return z.custom<Value>((value) => typeof value === "object" && value !== null, "expected an object");
}

const diff = serverObject<Diff>();
const settings = z.record(z.string(), z.unknown());

/** `run.json`: the configuration that all results of one output directory share. */
export const manifest = z.object({
  format,
  agent: z.string(),
  maxTurns: z.int(),
  timeoutSeconds: z.number(),
  requestedSettings: settings.optional(),
  /** `requestedSettings` without those that the model ignored. */
  settings: settings.optional(),
  warnings: z.array(z.string()).optional(),
});

/** A line of `results.jsonl`. */
export const trialResult = z.object({
  format,
  suite: z.string(),
  test: z.string(),
  trial: z.int().min(1),
  name: z.string(),
  testId: z.string(),
  testHash: z.string(),
  service: z.string(),
  tags: z.record(z.string(), z.union([z.string(), z.number(), z.boolean()])),
  status: z.enum(["passed", "failed", "timeout", "error"]),
  passed: z.boolean().nullable(),
  score: score.nullable(),
  reward: z.number().nullable(),
  failures: z.array(z.string()),
  sideEffects: diff.nullable(),
  rewardBreakdown: serverObject<Verdict["rewardBreakdown"]>().optional(),
  attempts: serverObject<Verdict["attempts"]>().optional(),
  transientEffects: serverObject<Verdict["transientEffects"]>().optional(),
  agentOutcome: z.custom<AgentOutcome>().optional(),
  notice: z.string().nullable(),
  turns: z.number().nullable(),
  tokens: z.object({ input: z.number(), output: z.number() }).nullable(),
  startedAt: z.string(),
  durationMs: z.number(),
  /** The cause of each attempt that was discarded for an infrastructure error. */
  errors: z.array(z.string()),
  runId: z.string().nullable(),
  transcript: z.string().nullable(),
});

export const entry = z.object({
  kind: z.enum(["instructions", "thinking", "assistant", "user", "code", "output", "stdout", "stderr", "notice"]),
  text: z.string(),
});

const content = z.union([z.string(), z.array(z.looseObject({ type: z.string() }))]);

/** A message of OpenAI's Chat Completions API. */
export const chatMessage = z.looseObject({
  role: z.enum(["system", "developer", "user", "assistant", "tool"]),
  content: content.nullish(),
  reasoning_content: z.string().optional(),
  tool_calls: z
    .array(
      z.looseObject({
        id: z.string(),
        type: z.literal("function"),
        function: z.object({ name: z.string(), arguments: z.string() }),
      }),
    )
    .optional(),
  tool_call_id: z.string().optional(),
});

/** A tool of the same API. */
export const chatTool = z.object({
  type: z.literal("function"),
  function: z.looseObject({
    name: z.string(),
    description: z.string().optional(),
    parameters: z.record(z.string(), z.unknown()).optional(),
  }),
});

/** A file in `transcripts/`. */
export const transcript = z.object({
  format,
  prompt: z.string(),
  entries: z.array(entry),
  /** The conversation as the model saw it. Absent if the agent recorded none, or one that was too long. */
  messages: z.array(chatMessage).optional(),
  tools: z.array(chatTool).optional(),
  answer: z.string().optional(),
  assertions: z.array(serverObject<AssertionResult>()),
  diff: diff.nullable(),
  actorChanges: z.array(serverObject<ActorChange>()).optional(),
  requests: z.array(serverObject<LoggedRequest>()),
});

export type Manifest = z.infer<typeof manifest>;
export type TrialResult = z.infer<typeof trialResult>;
export type Entry = z.infer<typeof entry>;
export type ChatMessage = z.infer<typeof chatMessage>;
export type ChatTool = z.infer<typeof chatTool>;
export type Transcript = z.infer<typeof transcript>;

export function getTestKey({ suite, test }: Pick<TrialResult, "suite" | "test">): string {
  return JSON.stringify([suite, test]);
}

export function getTrialKey(result: Pick<TrialResult, "suite" | "test" | "trial">): string {
  return getTestKey(result) + result.trial;
}
