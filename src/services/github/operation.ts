import { z } from "zod";
import { ServiceError } from "../../service-kit/errors.ts";
import type { Operation } from "../../service-kit/operation.ts";
import { toTimestamp } from "../../service-kit/time.ts";
import type { GitHubContext, RepositoryContext } from "./context.ts";
import { createError, requireFound } from "./errors.ts";
import { pageQuery } from "./paging.ts";
import { type Role, redirects } from "./tables/index.ts";

/** A handler returns the JSON body, a string for a text body, or undefined for 204. */
export type GitHubOperation = Operation<GitHubContext, unknown>;

/** The names of all path parameters. A handler reads those of its own path. */
export type Params = Record<
  "owner" | "repo" | "repository_id" | "org" | "username" | "number" | "id" | "reaction_id" | "name" | "path" | "ref",
  string
>;

type Route = `${"GET" | "POST" | "PUT" | "PATCH" | "DELETE"} /${string}`;

interface Options<Query extends z.ZodRawShape, Body extends z.ZodType> {
  query?: Query;
  body?: Body;
  /** The status of a response with a body. Defaults to 201 for POST, and otherwise to 200. */
  status?: number;
  unsupported?: string[];
  /** The role that the acting user needs in the repository. Defaults to `read`. */
  role?: Role;
}

type Handler<Context, Query extends z.ZodRawShape, Body extends z.ZodType> = (
  context: Context,
  input: { params: Params; query: z.output<z.ZodObject<Query>>; body: z.output<Body> },
) => unknown;

export const MAX_TEXT_LENGTH = 65_536;
export const bodyText = z.string().max(MAX_TEXT_LENGTH);
export const nonBlankText = bodyText.regex(/\S/, "cannot be blank");
export const direction = z.enum(["asc", "desc"]);
export const stateFilter = z.enum(["open", "closed", "all"]).default("open");
/** An ISO 8601 date or time, converted to the format of timestamp columns. */
export const timeInput = z
  .union([z.iso.datetime({ offset: true }), z.iso.date()])
  .transform((text) => toTimestamp(Date.parse(text)));

export const commentBody = z.object({ body: nonBlankText });
export const commentQuery = z.object({
  ...pageQuery,
  since: timeInput.optional(),
  sort: z.enum(["created", "updated"]).default("created"),
  direction: direction.default("asc"),
});

/** Defines an operation. `name` is that of the Octokit method, and `route` is like `GET /users/:username`. */
export function defineOperation<Query extends z.ZodRawShape, Body extends z.ZodType>(
  name: string,
  route: Route,
  description: string,
  options: Options<Query, Body>,
  handle: Handler<GitHubContext, Query, Body>,
): GitHubOperation {
  const [method, path] = route.split(" ") as [GitHubOperation["method"], string];
  const { query, body, unsupported, status = method === "POST" ? 201 : 200 } = options;
  return {
    name,
    description,
    method,
    path,
    body,
    unsupported,
    query: query && z.object(query),
    run(context, input) {
      context.response.status = status;
      return handle(context, input as never);
    },
  };
}

/** Defines an operation whose `route` is relative to both `/repos/:owner/:repo` and `/repositories/:repository_id`. */
export function defineRepositoryOperation<Query extends z.ZodRawShape, Body extends z.ZodType>(
  name: string,
  route: Route,
  description: string,
  options: Options<Query, Body>,
  handle: Handler<RepositoryContext, Query, Body>,
): GitHubOperation[] {
  const [method, path] = route.replace(/\/$/, "").split(" ");
  return ["repos/:owner/:repo", "repositories/:repository_id"].map((prefix) =>
    defineOperation(name, `${method} /${prefix}${path}` as Route, description, options, (context, input) => {
      const scope = resolveRepository(context, input.params);
      scope.requireRole(options.role ?? "read");
      if (scope.repository.archived && method !== "GET" && path !== "")
        throw createError(403, "Repository was archived so is read-only.");
      return handle(scope, input);
    }),
  );
}

function resolveRepository(context: GitHubContext, { owner, repo, repository_id }: Params): RepositoryContext {
  const fullName = `${owner}/${repo}`;
  const source = repository_id ?? context.findRepository(fullName);
  const scope = context.openRepository(
    source ?? requireFound(context.store.get(redirects, { full_name: fullName.toLowerCase() })).repository_id,
  );
  if (!scope.hasRole("read")) throw createError(404, "Not Found");
  if (source) return scope;
  const { method, path, query } = context.request;
  const newPath = path.replace(/^\/repos\/[^/]+\/[^/]+/, `/repositories/${scope.repository.id}`);
  const url = context.service.baseUrl + newPath + (query.size > 0 ? `?${query}` : "");
  throw new ServiceError(method === "GET" ? 301 : 307, "moved", "Moved Permanently", {
    details: { url },
    headers: { location: url },
  });
}
