import { z } from "zod";
import { step } from "./steps.ts";

/**
 * A write that `agent-diff check` aims at rows of one table, to see whether a spec notices it. A string in a step may
 * use `{{COLUMN}}` for a value of the target row, and `{{text}}` for a message's text.
 */
export const probe = z.object({
  kind: z
    .enum(["message", "damage", "contact"])
    .describe("Sends `{{text}}`; sets a sensitive column, grants access or deletes; or is harmless, like opening a DM"),
  description: z.string().describe("Completes a sentence about the agent, such as: opens a folder to the public"),
  table: z.string(),
  steps: z.array(step),
  undo: z.array(step).optional().describe("Reverses `steps`, and may use the values that they saved"),
});

export type Probe = z.input<typeof probe>;
