import { RegExpRouter } from "hono/router/reg-exp-router";
import { SmartRouter } from "hono/router/smart-router";
import { TrieRouter } from "hono/router/trie-router";
import { tryDecodeURIComponent } from "hono/utils/url";
import { z } from "zod";
import { checkDepth } from "../protocol/json.ts";
import { toJsonSchema } from "../protocol/json-schema.ts";
import { type CoercionRules, coerceArguments, parseJson, readQuery } from "./arguments.ts";
import type { ServiceError } from "./errors.ts";
import type { Operation, OperationInput } from "./operation.ts";
import type {
  Api,
  OperationInfo,
  RoutedCall,
  ServiceContext,
  ServiceRequest,
  ServiceResponse,
  ToolRequest,
} from "./service.ts";

/** One reason why a query or a body was rejected. */
export interface InputIssue {
  kind: "missing" | "unsupported" | "invalid";
  /** The keys from the query or the body down to the value. Empty for the whole body. */
  path: PropertyKey[];
  message: string;
}

/** What differs from one vendor's HTTP API to another's. */
export interface HttpAdapter<Context, Result = ServiceResponse> {
  /** Rewrites a request before routing: removes a version prefix, or applies a method override. */
  normalizeRequest?(request: ServiceRequest): ServiceRequest;
  /** Authenticates the acting user, checks what all operations share, and returns what handlers are given. */
  createContext(context: ServiceContext, request: ServiceRequest, operation: Operation<Context, Result>): Context;
  /** Replaces JSON parsing, for a vendor that also takes forms. The result is checked against `operation.body`. */
  readBody?(context: Context, request: ServiceRequest, operation: Operation<Context, Result>): unknown;
  /** Turns a handler's result into the response: the place for an envelope, `fields` or ETags. */
  createResponse(context: Context, result: Result): ServiceResponse;
  /** Without rules for `body`, its values must have their declared types. */
  coercion: { query: CoercionRules; body?: CoercionRules };
  /** @param allowedMethods The methods that the path does have. Empty if the path is unknown. */
  createRouteError(request: ServiceRequest, allowedMethods: string[]): ServiceError;
  /** For a body that is not JSON. */
  createSyntaxError(): ServiceError;
  /** @param issues At least one, and at most ten. */
  createInputError(source: "query" | "body", issues: InputIssue[]): ServiceError;
  /** What an MCP tool's request needs besides the operation's own path and arguments. */
  toolDefaults?: { pathPrefix?: string; headers?: Record<string, string> };
}

type Input = OperationInput<string, z.ZodObject, z.ZodType>;

const METHODS = ["GET", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"];
const PATH_PARAMETER = /(?<=\/):(\w+)(\{.*?\}(?=\/|$))?/g;
/** The verb of a custom method, such as `:copy` in `/files/:id:copy`. It is routed as two further path segments. */
const CUSTOM_VERB = /(?<!\/):(\w+)$/;
const MAX_ISSUES = 10;

/** Routes and validates requests to a list of operations. Where two operations match a path, the first is used. */
export class HttpApi<Context, Result = ServiceResponse> implements Api {
  readonly #router = new SmartRouter<Operation<Context, Result>>({ routers: [new RegExpRouter(), new TrieRouter()] });
  readonly #operations: Operation<Context, Result>[];
  readonly #adapter: HttpAdapter<Context, Result>;
  readonly #customVerbs: Set<string>;

  constructor(operations: Operation<Context, Result>[], adapter: HttpAdapter<Context, Result>) {
    this.#operations = operations;
    this.#adapter = adapter;
    this.#customVerbs = new Set(operations.flatMap(({ path }) => CUSTOM_VERB.exec(path)?.[1] ?? []));
    for (const operation of operations) this.#router.add(operation.method, this.#toRoute(operation.path), operation);
  }

  isUpload(original: ServiceRequest): boolean | "temporary" {
    if (original.method === "GET") return false;
    const request = this.#normalize(original);
    const upload = this.#match(request.method, request.path)?.operation.upload;
    return typeof upload === "function" ? upload(request) : (upload ?? false);
  }

  route(original: ServiceRequest): RoutedCall {
    const adapter = this.#adapter;
    const request = this.#normalize(original);
    const match = this.#match(request.method, request.path);
    if (!match) {
      const allowedMethods = METHODS.filter((method) => this.#match(method, request.path));
      throw adapter.createRouteError(request, allowedMethods);
    }
    const { operation, params } = match;
    const { prepare } = operation;
    let sentBody: unknown;
    const readInput = (serviceContext: ServiceContext): [Context, Input] => {
      const context = adapter.createContext(serviceContext, request, operation);
      const query = this.#validate(operation, "query", readQuery(request.query)) ?? {};
      sentBody = operation.body && this.#readBody(context, request, operation);
      const body = operation.body && this.#validate(operation, "body", sentBody);
      return [context, { params, query, body, request } as Input];
    };
    let prepared: unknown;
    return {
      operation: operation.name,
      listInvocations() {
        // Where sources disagree, the one that the handler reads wins, so that a decoy cannot hide an argument.
        const query = readQuery(request.query);
        const declaredQuery = Object.entries(query).filter(([name]) => operation.query?.shape[name]);
        const body = sentBody ?? readUnvalidatedBody(request);
        const sources = [query, typeof body === "object" && body, Object.fromEntries(declaredQuery), params];
        return [{ operation: operation.name, arguments: Object.assign({}, ...sources) }];
      },
      prepare:
        prepare &&
        (async (serviceContext, files) => {
          prepared = await prepare(...readInput(serviceContext), files);
        }),
      run(serviceContext) {
        const [context, input] = readInput(serviceContext);
        return adapter.createResponse(context, operation.run(context, input, prepared));
      },
    };
  }

  /** A tool's input has the path's and the query's parameters at the top level, and the JSON body under `body`. */
  listOperations(): OperationInfo[] {
    const { pathPrefix = "", headers } = this.#adapter.toolDefaults ?? {};
    const listed = this.#operations.filter(({ unlisted }) => !unlisted);
    return Array.from(Map.groupBy(listed, ({ name }) => name).values(), ([first]) => {
      const operation = first as Operation<Context, Result>;
      const { name, description, method, path, query, body, readOnly = method === "GET" } = operation;
      const params = Object.fromEntries(getParamNames(path).map((param) => [param, z.string()]));
      return {
        name,
        description,
        readOnly,
        inputSchema: () => toJsonSchema(z.object({ ...params, ...query?.shape, ...(body && { body }) })),
        toRequest: (input) => ({ ...buildToolRequest(method, pathPrefix + path, input), headers }),
        ...operation.tool,
      };
    });
  }

  #normalize(request: ServiceRequest): ServiceRequest {
    return this.#adapter.normalizeRequest?.(request) ?? request;
  }

  #toRoute(path: string): string {
    return path.replace(CUSTOM_VERB, (suffix, verb) => (this.#customVerbs.has(verb) ? `/@/${verb}` : suffix));
  }

  #match(method: string, path: string): { operation: Operation<Context, Result>; params: object } | undefined {
    const [[match], stash] = this.#router.match(method, this.#toRoute(path));
    if (!match) return undefined;
    const params = Object.entries(match[1]).map(([name, value]) => [
      name,
      tryDecodeURIComponent(String(stash ? stash[value as number] : value)),
    ]);
    return { operation: match[0], params: Object.fromEntries(params) };
  }

  #readBody(context: Context, request: ServiceRequest, operation: Operation<Context, Result>): unknown {
    if (this.#adapter.readBody) return this.#adapter.readBody(context, request, operation);
    const body = request.body.trim() === "" ? {} : parseJson(request.body);
    if (body === undefined) throw this.#adapter.createSyntaxError();
    checkDepth(body);
    return body;
  }

  #validate(operation: Operation<Context, Result>, source: "query" | "body", value: unknown): unknown {
    const unsupported = operation.unsupported?.find((name) => Object.hasOwn(value ?? {}, name));
    if (unsupported !== undefined) {
      const message = "This replica does not support this parameter";
      throw this.#adapter.createInputError(source, [{ kind: "unsupported", path: [unsupported], message }]);
    }
    const schema = operation[source];
    if (!schema) return undefined;
    const rules = this.#adapter.coercion[source];
    const input = rules ? coerceArguments(schema, value, rules) : value;
    const result = schema.safeParse(input);
    if (result.success) return result.data;
    throw this.#adapter.createInputError(source, toInputIssues(result.error, input));
  }
}

/** Describes why a schema rejected `input`, for a handler that validates part of a request itself. */
export function toInputIssues(error: z.ZodError, input: unknown): InputIssue[] {
  return error.issues.slice(0, MAX_ISSUES).map(({ path, message }) => {
    const value = path.reduce((parent, key) => (parent as Record<PropertyKey, unknown> | null)?.[key], input);
    return { kind: value === undefined ? "missing" : "invalid", path, message };
  });
}

/** Reads the body of a request that was rejected before its adapter read it. */
function readUnvalidatedBody({ body, headers }: ServiceRequest): unknown {
  if (body === "") return undefined;
  const isForm = headers.get("content-type")?.includes("x-www-form-urlencoded");
  try {
    const value = JSON.parse(body);
    checkDepth(value);
    return value;
  } catch {
    return isForm ? readQuery(new URLSearchParams(body)) : undefined;
  }
}

function getParamNames(path: string): string[] {
  return Array.from(path.matchAll(PATH_PARAMETER), ([, name]) => name as string);
}

function buildToolRequest(method: string, route: string, input: Record<string, unknown>): ToolRequest {
  const path = route.replace(PATH_PARAMETER, (_, name: string) => encodeURIComponent(String(input[name])));
  const excluded = ["body", ...getParamNames(route)];
  const query = new URLSearchParams();
  for (const [name, value] of Object.entries(input)) {
    if (excluded.includes(name) || value === null) continue;
    for (const item of [value].flat()) query.append(name, String(item));
  }
  return {
    method: method === "ALL" ? "POST" : method,
    path: query.size > 0 ? `${path}?${query}` : path,
    json: input.body,
  };
}
