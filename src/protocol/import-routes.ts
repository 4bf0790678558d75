import { deleted } from "./fields.ts";
import type { Route } from "./routes.ts";
import { commitImportRequest, importRequest, importResponse, stageImportRequest } from "./suites.ts";

/** An import that is too large for one request is staged in parts, under a UUID that the client chooses. */
export const importRoutes = {
  importBundle: {
    method: "POST",
    path: "/import",
    summary: "Store templates and suites, all or none",
    payload: "large",
    repeatable: true,
    body: importRequest,
    response: importResponse,
  },
  stageImport: {
    method: "POST",
    path: "/imports/:id/parts",
    summary: "Validate and stage a part of a large import",
    payload: "large",
    body: stageImportRequest,
    response: importResponse.pick({ templates: true }),
  },
  commitImport: {
    method: "POST",
    path: "/imports/:id/commit",
    summary: "Publish an import's staged templates and suites, all or none",
    body: commitImportRequest,
    response: importResponse.pick({ suites: true }),
  },
  deleteImport: {
    method: "DELETE",
    path: "/imports/:id",
    summary: "Discard an import's staged parts",
    response: deleted,
  },
} as const satisfies Record<string, Route>;
