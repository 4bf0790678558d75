import { z } from "zod";
import { instant, jsonObject, service, userId } from "./fields.ts";
import { formatBytes, LIMITS } from "./limits.ts";
import { step } from "./steps.ts";

/** Requests that a user other than the agent sends in response to a write, or at a time. */
const actorScript = z.strictObject({
  service,
  userId,
  when: z
    .union([instant, jsonObject], { error: "expected an assertion or an ISO 8601 time" })
    .describe("An assertion that a written row meets, or a time"),
  delay: z
    .strictObject({ seconds: z.number().min(0).optional(), requests: z.int().min(0).optional() })
    .optional()
    .describe("In clock time, or in the agent's requests. With both, the first to elapse"),
  repeat: z.int().min(1).max(LIMITS.actorScriptRepeats).optional().describe("The most times it runs; by default 1"),
  steps: z
    .array(step.omit({ service: true }))
    .min(1)
    .max(LIMITS.actorScriptSteps),
});

export const actorScripts = z
  .array(actorScript)
  .max(LIMITS.actorScripts, `the limit is ${LIMITS.actorScripts} scripts`)
  .refine(
    (scripts) => JSON.stringify(scripts).length <= LIMITS.actorScriptBytes,
    `the limit is ${formatBytes(LIMITS.actorScriptBytes)}`,
  );

export type ActorScript = z.output<typeof actorScript>;
