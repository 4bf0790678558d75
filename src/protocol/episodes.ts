// Scripted episodes that an environment plays itself, so that a checker need not send each request.
import { z } from "zod";
import { diff } from "./diff.ts";
import { rowChange } from "./environments.ts";
import { jsonObject } from "./fields.ts";
import { LIMITS } from "./limits.ts";
import { specBody } from "./runs.ts";
import { step } from "./steps.ts";
import { verdict } from "./verdict.ts";

const episode = z.strictObject({
  sequences: z
    .array(z.int().min(0))
    .describe("Indexes into `sequences`. Each stops at its first step that fails, and the next is then played"),
  answer: specBody.shape.answer,
  expectedOutput: jsonObject.optional().describe("Replaces the request's spec"),
  trace: z.boolean().optional().describe("Return `steps`, and `details` whatever the reward"),
});

export const playEpisodesRequest = z
  .object({ expectedOutput: jsonObject, sequences: z.array(z.array(step)), episodes: z.array(episode) })
  .superRefine(({ sequences, episodes }, context) => {
    let size = episodes.length;
    for (const index of episodes.flatMap((item) => item.sequences)) {
      if (!sequences[index]) return context.addIssue(`an episode uses sequences[${index}], which does not exist`);
      size += sequences[index].length;
    }
    if (size > LIMITS.playedSteps)
      context.addIssue(`the episodes and their steps number ${size}, over the limit of ${LIMITS.playedSteps}`);
  });

const episodeResult = verdict.pick({ passed: true, reward: true }).extend({
  errors: z.array(z.string()).describe("One for each sequence that stopped early"),
  details: z.object({ verdict, diff }).optional().describe("Present if the reward is above 0"),
  steps: z
    .array(z.object({ step, changes: z.array(rowChange) }))
    .optional()
    .describe("Each step that was sent, with its variables substituted, and the rows that it wrote"),
});

export const playEpisodesResponse = z.object({ episodes: z.array(episodeResult) });

export type PlayEpisodesRequest = z.output<typeof playEpisodesRequest>;
export type EpisodeResult = z.output<typeof episodeResult>;
