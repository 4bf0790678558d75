import { createHash } from "node:crypto";
import type { HttpAdapter } from "../../service-kit/http-api.ts";
import { GitHubContext } from "./context.ts";
import { createError, createFieldErrors } from "./errors.ts";

export const adapter: HttpAdapter<GitHubContext, unknown> = {
  // GitHub Enterprise clients add `/api/v3`.
  normalizeRequest: (request) => ({ ...request, path: request.path.replace(/^\/api\/v3(?=\/)|(?<=.)\/$/g, "") }),
  createContext: (service, request) => new GitHubContext(service, request),
  createResponse({ request, response }, result) {
    const headers: Record<string, string> = {
      "x-github-media-type": "github.v3",
      "x-oauth-scopes": "repo, read:org, delete_repo",
      ...response.headers,
    };
    if (result === undefined) return { status: 204, headers };
    const isText = typeof result === "string";
    const body = isText ? result : JSON.stringify(result);
    if (request.method === "GET") {
      const tag = `"${createHash("sha1").update(body).digest("hex")}"`;
      headers.etag = `W/${tag}`;
      if (request.headers.get("if-none-match")?.includes(tag)) return { status: 304, headers };
    }
    headers["content-type"] = `${isText ? "text/plain" : "application/json"}; charset=utf-8`;
    return { status: response.status ?? 200, headers, body };
  },
  coercion: { query: { emptyIsAbsent: "always", numericBooleans: true } },
  createRouteError: () => createError(404, "Not Found"),
  createSyntaxError: () => createError(400, "Problems parsing JSON"),
  createInputError: (_, issues) =>
    createFieldErrors(
      issues.map(({ kind, path, message }) => ({
        resource: "Request",
        code: kind === "missing" ? "missing_field" : "invalid",
        field: path.join("."),
        message,
      })),
    ),
};
