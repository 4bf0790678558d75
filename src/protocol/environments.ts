import { z } from "zod";
import { actorScripts } from "./actor-scripts.ts";
import { tableShape } from "./diff.ts";
import { faultRule, faultRules } from "./faults.ts";
import { id, instant, jsonObject, name, nextCursor, optional, pageQuery, partial, service, userId } from "./fields.ts";
import { LIMITS } from "./limits.ts";
import { requester } from "./requester.ts";

const templateChoice = z.object({
  templateId: optional(id),
  templateService: optional(service),
  templateName: optional(name),
  templateSchema: optional(id),
  impersonateUserId: optional(userId),
  impersonateEmail: optional(id),
});

const ttlSeconds = optional(
  z
    .union(
      [
        z.number(),
        z
          .string()
          .regex(/^-?\d+$/)
          .transform(Number),
      ],
      { error: "expected a number of seconds" },
    )
    .pipe(z.int().min(0).max(LIMITS.ttlSeconds, `the limit is ${LIMITS.ttlSeconds} seconds`)),
);

export const initEnvRequest = templateChoice.extend({
  testId: optional(id),
  templates: optional(z.array(templateChoice).min(1).max(10)).describe("Several services in one environment"),
  ttlSeconds,
  seed: optional(z.union([z.number(), z.string().max(200)])).describe("Fixes generated ids and injected faults"),
  clock: optional(instant).describe("Starts a clock that moves only with writes and when advanced"),
  faults: optional(faultRules),
  actors: optional(actorScripts).describe("Scripted users. They replace those of the test"),
  user: optional(z.union([z.literal("relay"), requester])).describe(
    "Who replies to `ask_user`, in place of the test's user. With `relay`, a caller of `getNextQuestion` does",
  ),
});

export const replica = z.object({
  service,
  url: z.string(),
  templateId: z.string(),
  templateName: z.string(),
  userId: z.string(),
});

export const environment = z.object({
  environmentId: z.string(),
  templateSchema: z.string(),
  schemaName: z.string(),
  service,
  environmentUrl: z.string(),
  mcpUrl: z.string(),
  askUserUrl: z.string().optional().describe("Where the agent posts `{question}`, if the environment has a user"),
  services: z.array(replica),
  parentId: z.string().optional().describe("The environment that it is a fork of"),
  clock: z.string().nullable().describe("What its clock read at its creation; null if it follows real time"),
  createdAt: z.string(),
  expiresAt: z.string(),
});

export const checkpoint = z.object({ checkpointId: z.string(), name: z.string().nullable(), createdAt: z.string() });

export const environmentDetail = environment.extend({
  now: z.string(),
  seed: z.string(),
  revision: z.int().describe("Changes whenever the data does"),
  faults: z.array(faultRule),
  checkpoints: z.array(checkpoint),
});

export const listEnvsQuery = pageQuery.extend({ service: service.optional() });
export const environmentList = z.object({ environments: z.array(environment), nextCursor, partial });
export const deleteEnvResponse = z.object({ environmentId: z.string(), status: z.literal("deleted") });

export const createCheckpointRequest = z.object({ name: optional(name) });
export const resetRequest = z.object({ checkpointId: optional(id).describe("Without it, the environment's start") });
export const resetResponse = z.object({ environmentId: z.string(), status: z.literal("reset"), now: z.string() });

export const forkRequest = z.object({
  count: optional(z.int().min(1).max(LIMITS.forksPerCall, `the limit is ${LIMITS.forksPerCall} forks a call`)),
  ttlSeconds,
});

export const fork = environment.extend({
  runs: z
    .array(z.object({ runId: z.string(), parentRunId: z.string() }))
    .describe("The fork's copy of each open run of the parent, with the same starting point"),
});

export const forkResponse = z.object({ environments: z.array(fork) });

export const advanceClockRequest = z.object({ seconds: optional(z.number().min(0)), to: optional(instant) });
export const clockResponse = z.object({ now: z.string() });

export const actAsRequest = z.strictObject({ service, userId });
export const actAsResponse = z.object({
  service,
  userId: z.string(),
  url: z.string().describe("A replica's URL that acts as the user"),
});

export const setTtlRequest = z.object({
  ttlSeconds: z
    .int()
    .min(1)
    .max(LIMITS.ttlSeconds, `the limit is ${LIMITS.ttlSeconds} seconds`)
    .describe("Counted from now"),
});
export const setTtlResponse = z.object({ environmentId: z.string(), expiresAt: z.string() });

export const setFaultsRequest = z.object({ faults: faultRules });

export const rowChange = z.object({
  service,
  table: z.string(),
  type: z.enum(["insert", "update", "delete"]),
  key: jsonObject.describe("The row's primary key"),
});

export const loggedRequest = z.object({
  sequence: z.int(),
  service,
  operation: z.string(),
  method: z.string(),
  path: z.string(),
  status: z.int(),
  refused: z.boolean().describe("True for any error, also one that the vendor sends with status 200"),
  time: z.string(),
  durationMs: z.number(),
  requestBody: z.string(),
  responseBody: z.string(),
  actor: z.string().optional().describe("`user:ID` if the caller was not the agent"),
  fault: faultRule.shape.kind.optional(),
  changes: z.array(rowChange),
  changeCount: z.int(),
});

export const listRequestsQuery = pageQuery.extend({
  runId: id.optional().describe("Only the calls made since this run's start"),
});

export const requestList = z.object({
  requests: z.array(loggedRequest),
  truncated: z.boolean().describe("True if the log has evicted older requests"),
  nextCursor,
});

export const tableList = z.object({ tables: z.array(tableShape.extend({ rowCount: z.int() })) });
export const tableQuery = pageQuery.extend({
  service: service.optional(),
  sort: id.optional().describe("A column, with a leading `-` for descending order. The default is the primary key"),
  search: id.optional().describe("Only rows that contain each of these words, in any column"),
  where: z.string().max(4000).optional().describe("Only rows that have these values: a JSON object, by column"),
});
export const tableRows = z.object({
  table: tableShape,
  rows: z.array(jsonObject),
  matchCount: z.int().optional().describe("Given `search` or `where`"),
  nextCursor,
});

export type TemplateChoice = z.output<typeof templateChoice>;
export type EnvironmentInfo = z.infer<typeof environment>;
export type Checkpoint = z.infer<typeof checkpoint>;
export type RowChange = z.infer<typeof rowChange>;
export type LoggedRequest = z.infer<typeof loggedRequest>;
