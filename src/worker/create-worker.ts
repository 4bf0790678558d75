import { type Context, Hono } from "hono";
import { RegExpRouter } from "hono/router/reg-exp-router";
import type { Bindings } from "../catalogue/bindings.ts";
import { openCatalogue } from "../catalogue/catalogue.ts";
import { normalizeEnvironmentId } from "../catalogue/id-codec.ts";
import { Environment } from "../environment/environment.ts";
import { objectHost } from "../environment/host/index.ts";
import { createReplicaErrorResponse } from "../environment/messages.ts";
import { discardUnreadBody } from "../protocol/body.ts";
import { createErrorResponse } from "../protocol/error-response.ts";
import { GYM_PATH } from "../protocol/gym.ts";
import { PLATFORM_PATH } from "../protocol/routes.ts";
import { type ServiceEntry, ServiceRegistry } from "../service-kit/registry.ts";
import { createConsoleApp, renderConsolePage } from "./console.ts";
import { createPlatformApi, getAllowedMethods } from "./platform/api.ts";
import { explainServerError } from "./platform/disk.ts";

type Handler = (context: Context<{ Bindings: Bindings }>) => Promise<Response>;

/** An environment's id is the whole credential for what lies under it. One that was never issued wakes no object. */
function withEnvironment(
  serve: (request: Request, bindings: Bindings, objectNumber: number, id: string) => Promise<Response>,
): Handler {
  return async ({ env, req }) => {
    const id = normalizeEnvironmentId(req.param("id") ?? "");
    const objectNumber = id ? (await openCatalogue(env)).idCodec.decode(id, "environment")?.objectNumber : undefined;
    return id && objectNumber !== undefined
      ? serve(req.raw, env, objectNumber, id)
      : createReplicaErrorResponse(`environment '${req.param("id")}' not found`);
  };
}

export interface WorkerOptions {
  services: ServiceEntry[];
  /** The JSON body of an import, whose templates and suites the Worker stores when it first starts. */
  builtIns?: string;
}

export interface Worker {
  /** The module's default export. */
  handler: ExportedHandler<Bindings>;
  /** The Durable Object class, which the module must export under this name. */
  Environment: new (
    state: DurableObjectState,
    bindings: Bindings,
  ) => Environment;
}

/**
 * Builds the platform for a list of services. Call it at the top level of the Worker's module.
 *
 * @example
 * const worker = createWorker({ services: [notes] });
 * export const { Environment } = worker;
 * export default worker.handler;
 */
export function createWorker({ services: entries, builtIns }: WorkerOptions): Worker {
  const services = new ServiceRegistry(entries);
  const app = createApp(services, builtIns);

  async function handleRequest(request: Request, bindings: Bindings, context: ExecutionContext): Promise<Response> {
    objectHost.start(bindings);
    const response = await app.fetch(request, bindings, context);
    await discardUnreadBody(request);
    return response.status >= 500 ? explainServerError(response, request, bindings) : response;
  }

  return {
    Environment: class extends Environment {
      protected readonly services = services;
    },
    handler: { fetch: handleRequest },
  };
}

function createApp(services: ServiceRegistry, builtIns?: string): Hono<{ Bindings: Bindings }> {
  // Named explicitly, so that a route which this router cannot handle is an error and does not select a slower one.
  const app = new Hono<{ Bindings: Bindings }>({ router: new RegExpRouter() });

  app.all(
    "/api/env/:id/services/:service/*",
    withEnvironment((request, bindings, objectNumber) => objectHost.fetch(bindings, objectNumber, request)),
  );

  app.all(
    "/api/env/:id/mcp",
    // Loaded on first use, since the MCP SDK builds hundreds of schemas as it loads.
    withEnvironment(async (...target) => (await import("./mcp/server.ts")).serveMcp(services, ...target)),
  );

  app.all(`${GYM_PATH}/*`, async ({ req, env: bindings, executionCtx }) =>
    (await import("./gym/index.ts")).gymApp.fetch(req.raw, { bindings, services, builtIns }, executionCtx),
  );

  app.route(PLATFORM_PATH, createPlatformApi({ services, builtIns }));
  app.route("/", createConsoleApp(services.manifests));

  app.notFound((context) => {
    const { pathname, search } = new URL(context.req.url);
    const allow = getAllowedMethods(pathname).join(", ");
    if (allow) return context.json({ detail: `method not allowed; use ${allow}` }, 405, { allow });
    if (pathname.startsWith(PLATFORM_PATH) && pathname.endsWith("/"))
      return context.redirect(pathname.slice(0, -1) + search, 307);
    const isPageRequest = !pathname.startsWith("/api/") && context.req.header("accept")?.includes("text/html");
    return isPageRequest ? renderConsolePage(context, services.manifests, 404) : context.text("Not Found", 404);
  });

  return app.onError(createErrorResponse);
}
