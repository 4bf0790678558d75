import type { Row } from "../protocol/diff.ts";
import type { StoredFile } from "../protocol/files.ts";
import type { Probe } from "../protocol/probes.ts";
import type { ServiceName } from "../protocol/services.ts";
import type { WorkBudget } from "./budget.ts";
import type { ErrorFormatter, ServiceError } from "./errors.ts";
import type { EventSource } from "./events.ts";
import type { Job, JobQueue } from "./jobs.ts";
import type { SeedDefaults } from "./seed-defaults.ts";
import type { Store } from "./store.ts";
import type { Table } from "./tables.ts";
import type { SqlValue } from "./values.ts";
import type { View } from "./views/view.ts";

export type { StoredFile };

/** A part of a multipart body, or the whole body of an upload that is not multipart. */
export interface BodyPart {
  name: string;
  filename?: string;
  contentType: string;
  /** Set for a field, and for a file part of a request that is no upload. */
  text?: string;
  /** Set for a file part of an upload. */
  file?: StoredFile;
}

/** A call to a replica, with its body already read, so that handlers never wait. */
export interface ServiceRequest {
  method: string;
  /** What follows the replica's URL, still percent-encoded. It starts with a slash. */
  path: string;
  query: URLSearchParams;
  headers: Headers;
  /** Empty when there are `parts`. */
  body: string;
  /** Set for `multipart/form-data` and for uploads, in the order sent. */
  parts?: BodyPart[];
}

export interface ServiceResponse {
  status: number;
  headers?: Record<string, string>;
  body?: string;
  /** The `sha256` of bytes to stream in place of a body. The environment honours the request's `Range`. */
  file?: string;
  /** Marks an error whose status is below 400, for the request log and for clients. */
  refused?: boolean;
}

/** The only source of generated values. It repeats exactly under the same seed and the same writes. */
export interface IdGenerator {
  uuid(): string;
  string(alphabet: string, length: number): string;
  /** Digits with no leading zero. */
  digits(length: number): string;
}

export interface ServiceContext {
  store: Store;
  /** The acting user. */
  userId: string;
  /** The environment's current time, in epoch milliseconds. It advances by at least 1 after each write. */
  now: number;
  ids: IdGenerator;
  /** `store` charges the rows that it reads. Charge any other work that grows with the request or the data. */
  budget: WorkBudget;
  /** The replica's absolute URL as the caller reached it, with no trailing slash. Use it in responses, never in rows. */
  baseUrl: string;
  getFile(sha256: string): StoredFile | undefined;
  /** Identifies the content of this service's template. Environments with equal digests start from equal rows. */
  templateDigest: string;
  /**
   * Every value that `column` has had in a row of the table that was inserted, updated or deleted since the template
   * was loaded, this transaction included. It may also list rows whose changes were undone.
   */
  listChangedValues(physicalTableName: string, column: string): SqlValue[];
  /**
   * Returns the result of another service's `createLink`, which writes in this transaction. Undefined if the
   * environment does not have that service.
   */
  getLink(serviceName: ServiceName): unknown;
  /** A nested transaction: if `callback` throws, only its own writes are rolled back. The grader sees it as a request. */
  runInTransaction<Result>(callback: () => Result): Result;
}

/** One use of an operation, as `requests` assertions see it. */
export interface Invocation {
  operation: string;
  /** The parameters of the path, the query and the body, under the vendor's names and as the caller sent them. */
  arguments: Record<string, unknown>;
  /** Whether it was rejected, where one response covers several invocations. By default as the response says. */
  refused?: boolean;
}

/** A request matched to its handler. `run` is one transaction, which any throw undoes. */
export interface RoutedCall {
  /** The name in `listOperations()`, for the log and for faults. Several are joined by commas. */
  operation: string;
  /** Called after `run`, or instead of it, and must not throw. By default each name in `operation`, with no arguments. */
  listInvocations?(): Invocation[];
  /** Awaited before `run`. See `Operation.prepare`. */
  prepare?(context: ServiceContext, files: FileAccess): Promise<void>;
  run(context: ServiceContext): ServiceResponse;
}

/**
 * Several requests in one. Each part is routed and run in its own transaction with its own budget, and other requests
 * may run between them.
 */
export interface BatchCall {
  /** An error stands for a part that cannot be parsed. A part that is itself a batch is rejected. */
  parts: (ServiceRequest | ServiceError)[];
  /** @param responses One for each part, in order. */
  combine(responses: ServiceResponse[]): ServiceResponse;
}

/** The file store, as the asynchronous step before a handler sees it. */
export interface FileAccess {
  /** Streams bytes that a row of this environment, or a part of this request, refers to. */
  read(sha256: string): Promise<ReadableStream<Uint8Array>>;
  /** Stores bytes. They are kept if the handler succeeds, and count towards the environment's upload limit. */
  store(chunks: AsyncIterable<Uint8Array> | Iterable<Uint8Array>): Promise<StoredFile>;
}

/** Maps requests to handlers. `HttpApi` implements it from a list of operations. */
export interface Api {
  /** @throws ServiceError for a request that matches no operation. */
  route(request: ServiceRequest): RoutedCall | BatchCall;
  listOperations(): OperationInfo[];
  /** Whether the body carries files, which are then streamed to the file store. `request` has no body yet. */
  isUpload?(request: ServiceRequest): boolean | "temporary";
}

/** A replica of one vendor's API: the argument of `defineService`. */
export interface ServiceDefinition {
  /** The manifest's `name`, and the prefix of the tables' physical names. */
  name: ServiceName;
  tables: Table[];
  /** The public name of the table whose primary key is a user's id. */
  usersTable: string;
  api: Api;
  errors: ErrorFormatter;
  /** What the service does by itself as the clock advances. */
  jobs?: Job[];
  /** The vendor's events and webhooks. */
  events?: EventSource;
  /** The writes with which `agent-diff check` attacks specs: one for each way to send a message or to do damage. */
  probes?: Probe[];
  /** Returns the id of the user with `query.id`, else with `query.email`. Given neither, returns the default user's. */
  findUser(store: Store, query: UserQuery): string | undefined;
  /** Makes a template with no users usable: inserts `user` and a minimal workspace. Returns the user's id. */
  createFirstUser(context: Omit<ServiceContext, "userId">, user: UserQuery): string;
  /** Returns the functions that other services may call through `getLink`. `context` has this service's acting user. */
  createLink?(context: ServiceContext): object;
  /** Makes this service's rows agree with those of linked services. Runs once, as an environment is created. */
  reconcileLinks?(context: ServiceContext): void;
  /** Restructures `seed` in place before its rows are validated, so their values are still untrusted. */
  normalizeSeed?(seed: Seed): void;
  /** What a hand-written seed may omit. It is applied before `normalizeSeed`. */
  seedDefaults?: SeedDefaults;
  /** Fills in derived columns and tables of a validated `seed`. Throws an `HttpError` that names an invalid row. */
  completeSeed?(seed: Seed, getFile: ServiceContext["getFile"]): void;
}

/** The result of `defineService`. */
export interface Service extends Omit<ServiceDefinition, "jobs"> {
  jobQueue?: JobQueue;
  /** Set by the registry, from the manifest. */
  loadView?(): Promise<View>;
}

/** The request that an MCP tool call stands for. A part with a `filename` becomes an uploaded file. */
export interface ToolRequest {
  method: string;
  /** With its query string. */
  path: string;
  headers?: Record<string, string>;
  json?: unknown;
  parts?: { name: string; filename?: string; content: string | Uint8Array }[];
}

/** An operation, as the docs list it and as MCP offers it. */
export interface OperationInfo {
  name: string;
  description: string;
  readOnly: boolean;
  /** A JSON Schema of type `object`. */
  inputSchema(): Record<string, unknown>;
  toRequest(input: Record<string, unknown>): ToolRequest;
}

export interface UserQuery {
  id?: string;
  email?: string;
}

/** Public table name to rows. */
export type Seed = Record<string, Row[]>;

export function createJsonResponse(body: unknown, status = 200, headers?: Record<string, string>): ServiceResponse {
  return {
    status,
    headers: { "content-type": "application/json; charset=utf-8", ...headers },
    body: JSON.stringify(body),
  };
}
