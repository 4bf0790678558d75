import type { z } from "zod";
import type { FileAccess, OperationInfo, ServiceRequest, ServiceResponse } from "./service.ts";

type ParamName<Segment extends string> = Segment extends `${infer Name}{${string}`
  ? Name
  : Segment extends `${infer Name}:${string}`
    ? Name
    : Segment;

type PathParams<Path extends string> = Path extends `${string}/:${infer Segment}/${infer Rest}`
  ? Record<ParamName<Segment>, string> & PathParams<`/${Rest}`>
  : Path extends `${string}/:${infer Segment}`
    ? Record<ParamName<Segment>, string>
    : unknown;

/** A request that has passed its operation's schemas. */
export interface OperationInput<Path extends string, Query extends z.ZodObject, Body extends z.ZodType> {
  /** The path's parameters, percent-decoded. */
  params: PathParams<Path>;
  query: z.output<Query>;
  body: z.output<Body>;
  request: ServiceRequest;
}

/** One operation of an HTTP API. Its route, its validation and its MCP tool are all derived from this definition. */
export interface Operation<
  Context,
  Result = ServiceResponse,
  Path extends string = string,
  Query extends z.ZodObject = z.ZodObject,
  Body extends z.ZodType = z.ZodType,
  Prepared = unknown,
> {
  /**
   * The name in the request log, fault rules, specs and docs. Operations that share a name are routes of one
   * operation, and the first provides its MCP tool.
   */
  name: string;
  description: string;
  /** `ALL` accepts any method, as RPC-style APIs do. */
  method: "GET" | "POST" | "PUT" | "PATCH" | "DELETE" | "OPTIONS" | "ALL";
  /**
   * A Hono route: `/files/:id`, or `/contents/:path{.+}` for a parameter that may contain slashes.
   * It may end in the verb of a custom method: `/files/:id:copy`.
   */
  path: Path;
  query?: Query;
  /** By default the body is parsed as JSON whatever its content type, and an empty body is `{}`. */
  body?: Body;
  /** The vendor's query parameters and top-level body fields that are not implemented. They are rejected. */
  unsupported?: readonly string[];
  /** Defaults to whether `method` is GET. */
  readOnly?: boolean;
  /**
   * Whether the body carries files. They are streamed to the file store and arrive in `request.parts`.
   * A function decides for each request, before the body has been read. With `"temporary"`, `prepare` reads the files and
   * no row refers to them, so a small one stays in memory.
   */
  upload?: true | "temporary" | ((request: ServiceRequest) => boolean);
  /** Leaves it out of `listOperations`, and so of MCP: for a route that is no part of the vendor's public API. */
  unlisted?: true;
  /** Replaces parts of the derived MCP tool. */
  tool?: Partial<Pick<OperationInfo, "inputSchema" | "toRequest">>;
  /**
   * The asynchronous step before `run`, for reading and storing file bytes or calling an asynchronous library. It may
   * read rows but not write them. Other requests can run before `run` does, so `run` must check what it relies on.
   *
   * @returns The third argument of `run`.
   */
  prepare?(context: Context, input: OperationInput<Path, Query, Body>, files: FileAccess): Promise<Prepared>;
  /** The handler: one synchronous transaction, which any throw rolls back. */
  run(context: Context, input: OperationInput<Path, Query, Body>, prepared: Prepared): Result;
}

/**
 * Returns the function with which a service defines its operations. It infers each handler's input from the schemas.
 *
 * @typeParam Context What the service's `HttpAdapter.createContext` returns.
 * @typeParam Result What handlers return, for `HttpAdapter.createResponse`.
 * @example
 * const defineOperation = createOperationFactory<NotesContext>();
 * defineOperation({ name: "notes.get", description: "Gets a note.", method: "GET", path: "/notes/:id", run });
 */
export function createOperationFactory<Context, Result = ServiceResponse>() {
  return <Path extends string, Query extends z.ZodObject, Body extends z.ZodType, Prepared>(
    operation: Operation<Context, Result, Path, Query, Body, Prepared>,
  ): Operation<Context, Result> => operation as unknown as Operation<Context, Result>;
}
