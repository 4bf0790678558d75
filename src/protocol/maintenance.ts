import { z } from "zod";
import { deleted, id, instant, nextCursor, optional } from "./fields.ts";
import type { Route } from "./routes.ts";

const cursor = optional(z.string().max(2000));
const dryRun = optional(z.boolean()).describe("Count, and delete nothing");

// Strict, since a misspelt filter would delete more than was intended.
const pruneRunsRequest = z.strictObject({
  before: instant.describe("Delete runs that started before this time"),
  status: optional(z.enum(["passed", "failed", "abandoned"])),
  keyId: optional(id).describe("With the admin key: delete this revoked key's runs instead of the caller's"),
  dryRun,
  cursor,
});

/** The routes that free storage. Each bulk route deletes one page, and is called until none is left. */
export const maintenanceRoutes = {
  deleteRun: { method: "DELETE", path: "/runs/:id", summary: "Delete a run and its result", response: deleted },
  pruneRuns: {
    method: "POST",
    path: "/prune/runs",
    summary: "Delete a page of old runs whose environments have ended",
    repeatable: true,
    body: pruneRunsRequest,
    response: z.object({ runCount: z.int(), nextCursor }),
  },
  pruneOrphans: {
    method: "POST",
    path: "/prune/orphans",
    summary: "Delete a page of stored objects that nothing references",
    access: "admin",
    repeatable: true,
    body: z.strictObject({ dryRun, cursor }),
    response: z.object({ objectCount: z.int(), byteCount: z.int(), nextCursor }),
  },
  deleteKeyEnvironments: {
    method: "DELETE",
    path: "/keys/:id/environments",
    summary: "Delete a page of a revoked key's environments",
    access: "admin",
    response: z.object({ environmentCount: z.int(), hasMore: z.boolean() }),
  },
} as const satisfies Record<string, Route>;
