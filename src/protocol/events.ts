import { z } from "zod";
import { nextCursor, optional, pageQuery, service } from "./fields.ts";
import { LIMITS } from "./limits.ts";
import type { Route } from "./routes.ts";

/** For the vendors whose signing secret belongs to an app's settings, which no API call sets. */
export const DEFAULT_SIGNING_SECRET = "agent-diff-signing-secret";

const headers = z.record(z.string(), z.string());

const loggedEvent = z.object({
  sequence: z.int().describe("From 1. Pass it as `cursor` for the events after this one"),
  id: z.string(),
  service,
  type: z.string(),
  time: z.string().describe("The environment's time of the write that caused it"),
  url: z.string().optional().describe("The address that was registered for it. It is never called"),
  headers: headers.optional().describe("The vendor's headers, other than the signature's"),
  payload: z
    .record(z.string(), z.unknown())
    .optional()
    .describe("The vendor's payload. Google's notifications have none"),
});

export const listEventsQuery = pageQuery.extend({
  service: service.optional(),
  pending: z.stringbool().optional().describe("Only the events whose delivery has not started"),
  waitSeconds: z.coerce
    .number<number | string>()
    .min(0)
    .max(LIMITS.eventWaitSeconds)
    .default(0)
    .describe("How long to wait if the page would be empty"),
});

const failure = z.enum(["timeout", "connection", "status"]);

export const startDeliveryRequest = z.strictObject({
  service: optional(service),
  secret: optional(z.string().min(1).max(1000)).describe("Replaces the event's own or the default signing secret"),
  retry: optional(z.strictObject({ sequence: z.int().min(1), count: z.int().min(1).max(100), failure })).describe(
    "Repeats a delivery instead. `count` is 1 for the first retry, and `failure` is that of the previous attempt",
  ),
});

const retryPolicy = z.object({
  timeoutMs: z.int(),
  delaysMs: z.array(z.int()).describe("The delay before each retry"),
  statuses: z.array(z.int()).optional().describe("The statuses that are retried. By default all but 2xx"),
  stopHeader: z.string().optional().describe("A response header that prevents a retry"),
});

const delivery = z.object({
  event: loggedEvent,
  headers,
  body: z.string(),
  retryPolicy,
  replyUrl: z.string().optional().describe("Post the body of the receiver's successful response here"),
});

export const eventRoutes = {
  listEvents: {
    method: "GET",
    path: "/env/:id/events",
    summary: "List the vendors' events, oldest first, or wait for one",
    query: listEventsQuery,
    response: z.object({ events: z.array(loggedEvent), nextCursor }),
  },
  startDelivery: {
    method: "POST",
    path: "/env/:id/deliveries",
    summary: "Take the oldest pending event, as the signed request that its vendor would send",
    body: startDeliveryRequest,
    response: z.object({ delivery: delivery.nullable() }),
  },
} as const satisfies Record<string, Route>;

export type LoggedEvent = z.infer<typeof loggedEvent>;
export type Delivery = z.infer<typeof delivery>;
export type DeliveryFailure = z.infer<typeof failure>;
export type RetryPolicy = z.infer<typeof retryPolicy>;
export type DeliveryAttempt = Omit<z.output<typeof startDeliveryRequest>, "service">;
