// The steps of solutions and of actors' scripts.
import { z } from "zod";
import { service } from "./fields.ts";

export const scalar = z.union([z.string(), z.number(), z.boolean()]);

/** One HTTP request to a replica. A string may use `{{name}}` for a value that an earlier step saved. */
export const step = z.strictObject({
  service: service.optional().describe("Needed only in an environment of several services"),
  method: z.string().default("GET"),
  path: z.string().startsWith("/").describe("What follows the replica's URL"),
  query: z.record(z.string(), scalar).optional(),
  headers: z.record(z.string(), z.string()).optional(),
  json: z.unknown().optional(),
  form: z.record(z.string(), scalar).optional(),
  multipart: z
    .array(z.strictObject({ name: z.string(), filename: z.string().optional(), text: z.string() }))
    .optional(),
  body: z.string().optional(),
  ok: z.boolean().nullable().optional().describe("Must succeed (the default), must be rejected, or null for either"),
  save: z
    .record(z.string(), z.string())
    .optional()
    .describe("Name to a path in the response, such as `items.[name=a].id`"),
});

export type Step = z.input<typeof step>;
