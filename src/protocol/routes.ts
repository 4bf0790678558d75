import { z } from "zod";
import { tableShape } from "./diff.ts";
import * as environments from "./environments.ts";
import { playEpisodesRequest, playEpisodesResponse } from "./episodes.ts";
import { eventRoutes } from "./events.ts";
import { deleted, jsonObject } from "./fields.ts";
import { importRoutes } from "./import-routes.ts";
import * as keys from "./keys.ts";
import { maintenanceRoutes } from "./maintenance.ts";
import { serviceManifest } from "./manifest.ts";
import { probe } from "./probes.ts";
import * as requester from "./requester.ts";
import * as runs from "./runs.ts";
import * as suites from "./suites.ts";
import * as templates from "./templates.ts";
import { verdict } from "./verdict.ts";
import * as views from "./views.ts";

export const PLATFORM_PATH = "/api/platform";

export interface Route {
  method: "GET" | "POST" | "PUT" | "DELETE";
  /** Below `PLATFORM_PATH`, with `:name` for a parameter. */
  path: string;
  summary: string;
  query?: z.ZodObject;
  body?: z.ZodType;
  response: z.ZodType;
  status?: 201;
  /** `large` bodies carry template rows; a `bytes` body is not JSON. */
  payload?: "large" | "bytes";
  /** By default a route needs any key. */
  access?: "open" | "admin";
  /** Set on a POST that is idempotent, as every other method is. */
  repeatable?: true;
}

const operation = z.object({ name: z.string(), description: z.string(), readOnly: z.boolean() });
const serviceShape = serviceManifest.extend({
  tables: z.array(tableShape),
  operations: z.array(operation),
  probes: z.array(probe),
});

const serverRoutes = {
  health: {
    method: "GET",
    path: "/health",
    summary: "Check whether the server is ready",
    access: "open",
    response: z.object({ status: z.literal("healthy"), service: z.string(), time: z.string() }),
  },
  getOpenApi: {
    method: "GET",
    path: "/openapi.json",
    summary: "This API as an OpenAPI document",
    access: "open",
    response: jsonObject,
  },
  getSpecSchema: {
    method: "GET",
    path: "/spec.schema.json",
    summary: "The JSON Schema of an assertion spec",
    access: "open",
    response: jsonObject,
  },
  listManifests: {
    method: "GET",
    path: "/manifests",
    summary: "List each service's name, label and vendor origins",
    access: "open",
    response: z.object({ services: z.array(serviceManifest) }),
  },
  listServices: {
    method: "GET",
    path: "/services",
    summary: "List each service's manifest, tables and operations",
    response: z.object({ services: z.array(serviceShape) }),
  },
  getCaller: { method: "GET", path: "/me", summary: "Get the key's owner", response: keys.caller },
  createKey: {
    method: "POST",
    path: "/keys",
    summary: "Create a key",
    access: "admin",
    status: 201,
    body: keys.createKeyRequest,
    response: keys.createdKey,
  },
  listKeys: { method: "GET", path: "/keys", summary: "List keys", access: "admin", response: keys.keyList },
  revokeKey: { method: "DELETE", path: "/keys/:id", summary: "Revoke a key", access: "admin", response: keys.key },
} as const satisfies Record<string, Route>;

const templateRoutes = {
  listTemplates: {
    method: "GET",
    path: "/templates",
    summary: "List templates, newest first",
    query: templates.listTemplatesQuery,
    response: templates.templateList,
  },
  createTemplate: {
    method: "POST",
    path: "/templates",
    summary: "Create a template from rows",
    status: 201,
    payload: "large",
    body: templates.createTemplateRequest,
    response: templates.createTemplateResponse,
  },
  createTemplateFromEnvironment: {
    method: "POST",
    path: "/templates/from-environment",
    summary: "Save an environment's current state as a template",
    body: templates.createTemplateFromEnvRequest,
    response: templates.createTemplateResponse,
  },
  getTemplate: { method: "GET", path: "/templates/:id", summary: "Get a template", response: templates.templateDetail },
  deleteTemplate: {
    method: "DELETE",
    path: "/templates/:id",
    summary: "Delete a template",
    query: templates.deleteTemplateQuery,
    response: deleted,
  },
  stageFile: {
    method: "PUT",
    path: "/files/:sha256",
    summary: "Upload bytes that a template's rows will reference",
    payload: "bytes",
    response: templates.stagedFile,
  },
} as const satisfies Record<string, Route>;

const environmentRoutes = {
  initEnv: {
    method: "POST",
    path: "/initEnv",
    summary: "Create an environment",
    status: 201,
    body: environments.initEnvRequest,
    response: environments.environment,
  },
  listEnvs: {
    method: "GET",
    path: "/env",
    summary: "List live environments, newest first",
    query: environments.listEnvsQuery,
    response: environments.environmentList,
  },
  getEnv: { method: "GET", path: "/env/:id", summary: "Get an environment", response: environments.environmentDetail },
  deleteEnv: {
    method: "DELETE",
    path: "/env/:id",
    summary: "Delete an environment",
    response: environments.deleteEnvResponse,
  },
  createCheckpoint: {
    method: "POST",
    path: "/env/:id/checkpoints",
    summary: "Create a checkpoint",
    status: 201,
    body: environments.createCheckpointRequest,
    response: environments.checkpoint,
  },
  resetEnv: {
    method: "POST",
    path: "/env/:id/reset",
    summary: "Reset to a checkpoint or to the start",
    repeatable: true,
    body: environments.resetRequest,
    response: environments.resetResponse,
  },
  playEpisodes: {
    method: "POST",
    path: "/env/:id/play",
    summary: "Play scripted episodes from the start, and grade each",
    body: playEpisodesRequest,
    response: playEpisodesResponse,
  },
  forkEnv: {
    method: "POST",
    path: "/env/:id/fork",
    summary: "Copy an environment",
    status: 201,
    body: environments.forkRequest,
    response: environments.forkResponse,
  },
  advanceClock: {
    method: "POST",
    path: "/env/:id/clock",
    summary: "Advance the clock, and run due jobs",
    body: environments.advanceClockRequest,
    response: environments.clockResponse,
  },
  actAs: {
    method: "POST",
    path: "/env/:id/actors",
    summary: "Get a replica's URL that acts as another user",
    repeatable: true,
    body: environments.actAsRequest,
    response: environments.actAsResponse,
  },
  getNextQuestion: {
    method: "GET",
    path: "/env/:id/question",
    summary: "Wait up to 20 s for a question from the agent, in an environment whose `user` is `relay`",
    response: requester.nextQuestionResponse,
  },
  replyToQuestion: {
    method: "POST",
    path: "/env/:id/question",
    summary: "Reply to a question from the agent",
    body: requester.replyToQuestionRequest,
    response: requester.replyToQuestionResponse,
  },
  setTtl: {
    method: "PUT",
    path: "/env/:id/ttl",
    summary: "Restart the TTL from the current time",
    body: environments.setTtlRequest,
    response: environments.setTtlResponse,
  },
  setFaults: {
    method: "PUT",
    path: "/env/:id/faults",
    summary: "Replace the faults to inject",
    body: environments.setFaultsRequest,
    response: environments.setFaultsRequest,
  },
  listRequests: {
    method: "GET",
    path: "/env/:id/requests",
    summary: "List the calls made to the replicas, oldest first",
    query: environments.listRequestsQuery,
    response: environments.requestList,
  },
  listTables: {
    method: "GET",
    path: "/env/:id/tables",
    summary: "List tables with their row counts",
    response: environments.tableList,
  },
  getTable: {
    method: "GET",
    path: "/env/:id/tables/:name",
    summary: "Read a table's current rows, filtered and sorted",
    query: environments.tableQuery,
    response: environments.tableRows,
  },
} as const satisfies Record<string, Route>;

const viewRoutes = {
  getView: {
    method: "GET",
    path: "/views/:name",
    summary: "Get a service's view of an environment or a template, as one user sees it",
    query: views.viewQuery,
    response: views.viewResponse,
  },
  readFile: {
    method: "GET",
    path: "/files/:sha256",
    summary: "Read a chunk of a file of an environment or a template",
    query: views.fileQuery,
    response: views.fileChunk,
  },
  findNames: {
    method: "POST",
    path: "/names",
    summary: "Find the names of rows of an environment or a template, by id",
    repeatable: true,
    body: views.findNamesRequest,
    response: views.findNamesResponse,
  },
} as const satisfies Record<string, Route>;

const runRoutes = {
  startRun: {
    method: "POST",
    path: "/startRun",
    summary: "Start a run from the current state",
    status: 201,
    body: runs.startRunRequest,
    response: runs.startRunResponse,
  },
  diffRun: {
    method: "POST",
    path: "/diffRun",
    summary: "Get the net change since a run's start",
    repeatable: true,
    body: runs.diffRunRequest,
    response: runs.diffRunResponse,
  },
  evaluateRun: {
    method: "POST",
    path: "/evaluateRun",
    summary: "Grade a run and store its result",
    repeatable: true,
    body: runs.evaluateRunRequest,
    response: runs.evaluateRunResponse,
  },
  abandonRun: {
    method: "POST",
    path: "/runs/:id/abandon",
    repeatable: true,
    summary: "Record that an infrastructure error invalidated a run of a live environment, and remove its score",
    response: runs.runSummary,
  },
  listRuns: {
    method: "GET",
    path: "/runs",
    summary: "List runs, newest first, with their totals",
    query: runs.listRunsQuery,
    response: runs.runList,
  },
  getResultsForRun: { method: "GET", path: "/results/:id", summary: "Get a run's result", response: runs.runResult },
  previewRun: {
    method: "POST",
    path: "/runs/:id/preview",
    repeatable: true,
    summary: "Grade a run's stored diff, else its current one, and store nothing",
    body: runs.specBody,
    response: verdict,
  },
  draftSpec: {
    method: "GET",
    path: "/runs/:id/draft",
    summary: "Draft a closed-world spec from a run's diff",
    response: runs.specBody,
  },
  checkSpec: {
    method: "POST",
    path: "/specs/check",
    summary: "Check a spec, and grade an idle agent by it",
    repeatable: true,
    body: runs.checkSpecRequest,
    response: verdict,
  },
} as const satisfies Record<string, Route>;

const suiteRoutes = {
  listTestSuites: {
    method: "GET",
    path: "/testSuites",
    summary: "List suites: the caller's, the admin's, the built-in and other keys', each newest first",
    query: suites.listTestSuitesQuery,
    response: suites.suiteList,
  },
  createTestSuite: {
    method: "POST",
    path: "/testSuites",
    summary: "Create a suite",
    status: 201,
    body: suites.createTestSuiteRequest,
    response: suites.suite,
  },
  getTestSuite: {
    method: "GET",
    path: "/testSuites/:id",
    summary: "Get a suite's prompts, or all of it with `expand=tests`",
    query: z.object({ expand: z.string().optional() }),
    response: z.union([suites.expandedSuite, suites.suitePrompts]),
  },
  deleteTestSuite: { method: "DELETE", path: "/testSuites/:id", summary: "Delete a suite", response: deleted },
  listTests: {
    method: "GET",
    path: "/testSuites/:id/tests",
    summary: "List a suite's tests, in its order",
    query: suites.listTestsQuery,
    response: suites.testPage,
  },
  createTests: {
    method: "POST",
    path: "/testSuites/:id/tests",
    summary: "Add tests to a suite, all or none",
    status: 201,
    body: suites.createTestsRequest,
    response: suites.testList,
  },
  getTest: { method: "GET", path: "/tests/:id", summary: "Get a test", response: suites.test },
  deleteTest: { method: "DELETE", path: "/tests/:id", summary: "Delete a test", response: deleted },
} as const satisfies Record<string, Route>;

/** The platform API. The server's router, its OpenAPI document and the SDK are all typed from this table. */
export const routes = {
  ...serverRoutes,
  ...templateRoutes,
  ...importRoutes,
  ...environmentRoutes,
  ...eventRoutes,
  ...viewRoutes,
  ...runRoutes,
  ...suiteRoutes,
  ...maintenanceRoutes,
};

export type Routes = typeof routes;
export type RouteName = keyof Routes;

/** What a client sends as a route's body. */
export type RequestOf<Name extends RouteName> = Routes[Name] extends { body: infer Body } ? z.input<Body> : undefined;

/** What a client sends as a route's query. */
export type QueryOf<Name extends RouteName> = Routes[Name] extends { query: infer Query } ? z.input<Query> : undefined;

export type ResponseOf<Name extends RouteName> = z.output<Routes[Name]["response"]>;
