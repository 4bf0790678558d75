import { z } from "zod";
import { version } from "../../../package.json";
import { toJsonSchema } from "../../protocol/json-schema.ts";
import { PLATFORM_PATH, type Route, routes } from "../../protocol/routes.ts";

type Json = Record<string, unknown>;

const errorBody = z.object({ detail: z.string() });

/** The route table as an OpenAPI 3.1 document. */
export function createOpenApiDocument(): Json {
  const paths: Record<string, Json> = {};
  for (const [name, route] of Object.entries<Route>(routes)) {
    const path = PLATFORM_PATH + route.path.replace(/:(\w+)/g, "{$1}");
    paths[path] = { ...paths[path], [route.method.toLowerCase()]: describeOperation(name, route) };
  }
  return {
    openapi: "3.1.0",
    info: { title: "Agent Diff platform API", version },
    security: [{ apiKey: [] }, { bearer: [] }],
    components: {
      securitySchemes: {
        apiKey: { type: "apiKey", in: "header", name: "X-API-Key" },
        bearer: { type: "http", scheme: "bearer" },
      },
    },
    paths,
  };
}

function describeOperation(operationId: string, route: Route): Json {
  const bytes = route.payload === "bytes" ? { content: { "application/octet-stream": {} } } : undefined;
  return {
    operationId,
    summary: route.summary,
    security: route.access === "open" ? [] : undefined,
    parameters: describeParameters(route),
    requestBody: route.body ? describeContent(route.body, "input") : bytes,
    responses: {
      [route.status ?? 200]: { description: "Success", ...describeContent(route.response, "output") },
      default: { description: "An error", ...describeContent(errorBody, "output") },
    },
  };
}

function describeParameters({ path, query }: Route): Json[] {
  const inPath = Array.from(path.matchAll(/:(\w+)/g), ([, name]) => ({
    name,
    in: "path",
    required: true,
    schema: { type: "string" },
  }));
  const inQuery = Object.entries(query?.shape ?? {}).map(([name, schema]) => ({
    name,
    in: "query",
    schema: toJsonSchema(schema, "input"),
  }));
  return [...inPath, ...inQuery];
}

function describeContent(schema: z.ZodType, io: "input" | "output"): Json {
  return { content: { "application/json": { schema: toJsonSchema(schema, io) } } };
}
