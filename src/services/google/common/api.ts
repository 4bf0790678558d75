// The HTTP conventions of Google's JSON APIs: version prefixes, standard parameters, ETags and batches.
import { HttpApi } from "../../../service-kit/http-api.ts";
import type { Operation } from "../../../service-kit/operation.ts";
import {
  type Api,
  createJsonResponse,
  type ServiceContext,
  type ServiceRequest,
  type ServiceResponse,
} from "../../../service-kit/service.ts";
import { parseBatch } from "./batch.ts";
import { createGoogleError, createInputError, createNotFoundError, locateParameter } from "./errors.ts";
import { checkPrecondition, matchesEtag } from "./etags.ts";
import { selectFields } from "./fields.ts";

/** The first argument of a Google service's handlers. */
export interface GoogleContext<User> extends ServiceContext {
  /** The acting user's row. */
  user: User;
  /** The request, with the version prefix removed from its path. */
  request: ServiceRequest;
  operationName: string;
}

/** A handler result that is sent unchanged, such as a download or the start of a resumable upload. */
export class RawResponse {
  readonly response: ServiceResponse;

  constructor(response: ServiceResponse) {
    this.response = response;
  }
}

/** What a handler returns: a JSON resource, a `RawResponse`, or undefined for 204. */
export type GoogleResult = object | undefined;

export interface GoogleApiOptions<User> {
  /**
   * The version prefix, such as `/drive/v3`. It is optional in requests, and operations omit it from their paths:
   * `/files` serves `/drive/v3/files`, and `/upload/files` serves `/upload/drive/v3/files`.
   */
  pathPrefix: string;
  /** The maximum number of requests in a batch. */
  maxBatchSize: number;
  /** Returns the row of `context.userId`. If there is none, the request fails with 401. */
  getUser(context: ServiceContext): User | undefined;
  /**
   * Describes a handler's result, in the syntax of the `fields` parameter.
   *
   * @returns `known`, the fields that a request may select (by default any), and `default`, the fields of a response
   * to a request that has no `fields` (by default all).
   */
  getFields?(resource: object, operationName: string): { known?: string; default?: string };
}

/**
 * Returns the `api` of a Google service's definition. It implements `fields`, `prettyPrint`, `X-HTTP-Method-Override`,
 * conditional GETs of a resource that has an `etag`, and `POST /batch`. It rejects `callback`, and any `alt` but `json`
 * unless the operation's query schema has `alt`. Credentials and quota parameters are accepted and unused.
 */
export function createGoogleApi<User>(
  operations: Operation<GoogleContext<User>, GoogleResult>[],
  options: GoogleApiOptions<User>,
): Api {
  const prefixes = `(?:${RegExp.escape(options.pathPrefix)})*`;
  const prefixPattern = new RegExp(`^${prefixes}(/batch|(?:/resumable)?/upload)?${prefixes}(?=/|$)`);
  const normalizePath = (path: string): string => path.replace(prefixPattern, "$1").replace(/\/$/, "") || "/";

  const api = new HttpApi(operations, {
    coercion: { query: { structures: "single-item" }, body: {} },
    normalizeRequest: (request) => ({ ...request, method: getMethod(request), path: normalizePath(request.path) }),
    createContext(context, request, operation) {
      const user = options.getUser(context);
      if (!user) throw createGoogleError(401, "authError", "Invalid Credentials");
      if (!operation.query?.shape.alt && (request.query.get("alt") ?? "json") !== "json") {
        throw createGoogleError(400, "invalidParameter", "Only alt=json is supported.", locateParameter("alt"));
      }
      if (request.query.has("callback")) {
        throw createGoogleError(400, "invalidParameter", "JSONP is not supported.", locateParameter("callback"));
      }
      return { ...context, user, request, operationName: operation.name };
    },
    createResponse: (context, result) => createResponse(context, result, options),
    createRouteError({ method, path }, allowedMethods) {
      const hint = allowedMethods.length > 0 ? `. Allowed methods: ${allowedMethods.join(", ")}` : "";
      return createNotFoundError(`Not Found: no operation matches ${method} ${path.slice(0, 200)}${hint}.`);
    },
    createSyntaxError: () => createGoogleError(400, "parseError", "Parse Error"),
    createInputError,
  });
  const isBatch = ({ method, path }: ServiceRequest): boolean => method === "POST" && normalizePath(path) === "/batch";
  return {
    route: (request) => (isBatch(request) ? parseBatch(request, options.maxBatchSize) : api.route(request)),
    listOperations: () => api.listOperations(),
    isUpload: (request) => api.isUpload(request),
  };
}

/** Google's Java client sends a PATCH as a POST with an override header. */
function getMethod({ method, headers }: ServiceRequest): string {
  const override = method === "POST" && headers.get("x-http-method-override");
  return override && /^(PATCH|PUT|DELETE|GET)$/.test(override) ? override : method;
}

function createResponse<User>(
  context: GoogleContext<User>,
  result: GoogleResult,
  { getFields }: GoogleApiOptions<User>,
): ServiceResponse {
  if (result === undefined) return { status: 204 };
  if (result instanceof RawResponse) return result.response;
  const { method, query, headers } = context.request;
  const { etag } = result as { etag?: string };
  if (etag && method === "GET") {
    checkPrecondition(context, etag);
    if (matchesEtag(headers.get("if-none-match"), etag)) return { status: 304, headers: { etag } };
  }
  const fieldRules = getFields?.(result, context.operationName);
  const fields = query.get("fields") || fieldRules?.default;
  const body = fields ? selectFields(result, fields, fieldRules?.known) : result;
  const response = createJsonResponse(body, 200, etag ? { etag } : undefined);
  return query.get("prettyPrint") === "true" ? { ...response, body: JSON.stringify(body, null, 1) } : response;
}
