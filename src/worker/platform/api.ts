import { type Context, Hono } from "hono";
import { METHOD_NAME_ALL } from "hono/router";
import { TrieRouter } from "hono/router/trie-router";
import { z } from "zod";
import { type Bindings, CONFIGURED } from "../../catalogue/bindings.ts";
import { waitForCacheExpiry } from "../../catalogue/cache.ts";
import { openCatalogue } from "../../catalogue/catalogue.ts";
import { Environments } from "../../environment/client.ts";
import { readText } from "../../protocol/body.ts";
import { HttpError, validate } from "../../protocol/http-error.ts";
import { checkDepth } from "../../protocol/json.ts";
import type { Caller } from "../../protocol/keys.ts";
import { LIMITS } from "../../protocol/limits.ts";
import { rejectMisspeltFields } from "../../protocol/misspelt-fields.ts";
import { PLATFORM_PATH, type Route, type RouteName, routes } from "../../protocol/routes.ts";
import type { ServiceRegistry } from "../../service-kit/registry.ts";
import { identifyCaller } from "./access.ts";
import { withBodyBudget } from "./body-budget.ts";
import { installBuiltIns } from "./built-ins.ts";
import { environmentHandlers } from "./environment-routes.ts";
import type { Handlers, Input } from "./handlers.ts";
import { maintenanceHandlers } from "./maintenance-routes.ts";
import { runHandlers } from "./run-routes.ts";
import { serverHandlers } from "./server-routes.ts";
import { stagedImportHandlers } from "./staged-import-routes.ts";
import { suiteHandlers } from "./suite-routes.ts";
import { templateHandlers } from "./template-routes.ts";
import { viewHandlers } from "./view-routes.ts";

const handlers: Handlers = {
  ...serverHandlers,
  ...templateHandlers,
  ...environmentHandlers,
  ...viewHandlers,
  ...runHandlers,
  ...suiteHandlers,
  ...stagedImportHandlers,
  ...maintenanceHandlers,
};

/** These change rows that other isolates cache. `deleteTemplate` does too, and waits by itself. */
const CACHE_INVALIDATING_ROUTES = new Set<RouteName>([
  "revokeKey",
  "createTemplate",
  "createTemplateFromEnvironment",
  "importBundle",
  "commitImport",
  "deleteTestSuite",
  "deleteTest",
]);

const ANONYMOUS_CALLER: Caller = { owner: "", admin: false, keyless: false };

export interface PlatformOptions {
  services: ServiceRegistry;
  builtIns?: string;
}

/** Serves the route table. Call it while the Worker starts, since only then may zod generate code. */
export function createPlatformApi(options: PlatformOptions): Hono<{ Bindings: Bindings }> {
  const api = new Hono<{ Bindings: Bindings }>();
  for (const [name, route] of Object.entries<Route>(routes)) {
    const compiled = { ...route, body: route.body && z.compile(route.body) };
    api.on(route.method, route.path, (context) => handleRoute(options, name as RouteName, compiled, context));
  }
  return api;
}

const methods = new TrieRouter<string>();
for (const { method, path } of Object.values<Route>(routes)) methods.add(METHOD_NAME_ALL, PLATFORM_PATH + path, method);

/** The methods that have a route at `pathname`, for a 405 response. */
export function getAllowedMethods(pathname: string): string[] {
  return methods.match(METHOD_NAME_ALL, pathname)[0].map(([method]) => method);
}

async function handleRoute<Name extends RouteName>(
  { services, builtIns }: PlatformOptions,
  name: Name,
  route: Route,
  context: Context<{ Bindings: Bindings }>,
): Promise<Response> {
  const { env: bindings, req } = context;
  const catalogue = await openCatalogue(bindings);
  if (builtIns) await installBuiltIns(services, catalogue, builtIns);
  const caller = route.access === "open" ? ANONYMOUS_CALLER : await identifyCaller(req.raw, bindings, catalogue);
  if (route.access === "admin" && !caller.admin)
    throw new HttpError(403, "unauthorized: this route needs the admin key");

  const maxBodyBytes = route.payload === "large" ? CONFIGURED.maxDataBytes : LIMITS.platformBodyBytes;
  const environments = new Environments(bindings, catalogue, caller.owner);
  const output = await withBodyBudget(estimateJsonBytes(req.raw, route, maxBodyBytes), async () => {
    const json = route.body && (await readJson(req.raw, route, maxBodyBytes));
    if (route.body && name in environmentHandlers) rejectMisspeltFields(route.body, json);
    const input = {
      body: route.body && validate(route.body, json),
      query: route.query && validate(route.query, req.query()),
      params: req.param(),
      request: req.raw,
    } as Input<Name>;
    return handlers[name]({ ...caller, bindings, services, catalogue, environments }, input);
  });
  if (CACHE_INVALIDATING_ROUTES.has(name)) await waitForCacheExpiry();
  return output instanceof Response ? output : Response.json(output, { status: route.status ?? 200 });
}

/** Zero for a body that will be streamed, or rejected unread. A template of unknown length counts as the largest. */
function estimateJsonBytes(request: Request, route: Route, maxBodyBytes: number): number {
  if (!route.body) return 0;
  const bytes = Number(request.headers.get("content-length") ?? (route.payload === "large" ? maxBodyBytes : 0));
  return bytes > maxBodyBytes ? 0 : bytes;
}

/** Ignores the content type. The body may be empty if the path has an id and every field is optional. */
async function readJson(request: Request, route: Route, maxBodyBytes: number): Promise<unknown> {
  const text = await readText(request, maxBodyBytes);
  if (text === "" && route.path.includes(":id") && route.body?.safeParse({}).success) return {};
  let body: unknown;
  try {
    body = JSON.parse(text);
  } catch {
    throw new HttpError(400, "invalid json");
  }
  checkDepth(body);
  return body;
}
