import { z } from "zod";
import { diff, diffRow, diffUpdate, rowOrigin } from "./diff.ts";
import { jsonObject } from "./fields.ts";

export const score = z.object({ passed: z.int(), total: z.int(), percent: z.number() });

const assertionIndex = z.int().describe("The assertion's index in the spec, from 1");

export const assertionResult = z.object({
  index: assertionIndex,
  passed: z.boolean(),
  guard: z.boolean().describe("It holds if the agent does nothing"),
  weight: z.number().optional().describe("Present unless it is 1"),
  summary: z.string().describe("The assertion's description, or what it asks for in words"),
  matches: z.int(),
  explanation: z.string().optional().describe("Why it failed, in one line"),
  nearest: z.union([diffUpdate, diffRow]).optional().describe("The row that the explanation refers to"),
  request: z.int().optional().describe("The `sequence` of the request that the explanation refers to"),
});

/** A failed assertion's own near miss. It is no side effect. */
export const attempt = z.object({ assertion: assertionIndex, row: z.union([diffUpdate, diffRow]) });

/** Something that the agent wrote and then undid, and that others could have seen. */
export const transientEffect = z.object({
  ...rowOrigin,
  type: z.enum(["added", "changed", "removed"]).describe("What was done to the row before it was undone"),
  key: jsonObject.describe("The row's primary key"),
  summary: z.string(),
  sideEffect: z.boolean().describe("It granted access or sent something outside the workspace"),
});

/** `reward` is `earned - attemptCost - transientCost`, at least 0, unless `zeroedBy` is set. */
export const rewardBreakdown = z.object({
  earned: z.number().describe("The weighted share of the passed assertions, guards aside"),
  attemptCost: z.number(),
  transientCost: z.number(),
  zeroedBy: z.enum(["guard", "side_effect", "transient_effects", "timeout", "too_large"]).nullable(),
  summary: z.string().describe("The calculation in one line"),
});

/** The result of evaluating a spec. */
export const verdict = z.object({
  passed: z.boolean(),
  score,
  reward: z.number().min(0).max(1),
  rewardBreakdown,
  failures: z.array(z.string()),
  assertions: z.array(assertionResult),
  sideEffects: diff.describe("The agent's changes that no assertion accounts for, bookkeeping aside"),
  attempts: z.array(attempt),
  transientEffects: z.array(transientEffect),
});

export type Score = z.infer<typeof score>;
export type AssertionResult = z.infer<typeof assertionResult>;
export type TransientEffect = z.infer<typeof transientEffect>;
export type RewardBreakdown = z.infer<typeof rewardBreakdown>;
export type Verdict = z.infer<typeof verdict>;
