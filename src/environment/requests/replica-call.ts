import type { Catalogue } from "../../catalogue/catalogue.ts";
import type { RowChange } from "../../protocol/environments.ts";
import type { FaultRule } from "../../protocol/faults.ts";
import { LIMITS } from "../../protocol/limits.ts";
import { ERROR_HEADER } from "../../protocol/services.ts";
import type { StepRequest, StepResponse } from "../../protocol/step-requests.ts";
import { truncateText } from "../../protocol/text.ts";
import { formatError, formatFailure, type PlatformFailure } from "../../service-kit/errors.ts";
import type {
  RoutedCall,
  Service,
  ServiceContext,
  ServiceRequest,
  ServiceResponse,
} from "../../service-kit/service.ts";
import type { Actor } from "../change-log/change-log.ts";
import { TableNotLoadedError } from "../change-log/database.ts";
import type { ActorCredential } from "../lifecycle/actors.ts";
import { readClock } from "../lifecycle/clock.ts";
import type { EnvironmentInstance } from "../lifecycle/instance.ts";
import { triggerScripts } from "../scripts/triggers.ts";
import type { EnvironmentStorage } from "../storage.ts";
import {
  type CallResult,
  createFailingCall,
  listInvocations,
  type RoutedBatch,
  routeRequest,
  runBatch,
} from "./batches.ts";
import { readBody } from "./bodies.ts";
import { createDownloadResponse } from "./downloads.ts";
import { matchesFaultTarget, selectFault } from "./faults.ts";
import { sanitizeForLog } from "./request-log.ts";
import { createServiceContext, runTransaction } from "./transactions.ts";
import { RequestUploads } from "./uploads.ts";

export interface ReplicaAddress {
  environmentId: string;
  /** Set if the caller is not the agent. Faults do not apply to it, and `requests` assertions do not see it. */
  actor?: ActorCredential;
  service: Service;
  /** As the caller reached it. */
  url: URL;
  /** What follows the replica's URL. */
  path: string;
}

/** A request that this object sends to itself. */
type InternalRequest = Omit<StepRequest, "url">;

interface TextResponse extends Omit<StepResponse, "body"> {
  location?: string;
  changes: RowChange[];
}

const MAX_ERROR_CHARACTERS = 300;

const BODYLESS_STATUSES = [204, 205, 304];

/** One request to a replica: read its body, select a fault, run its handler, log it, and respond. */
export class ReplicaCall {
  readonly #started = performance.now();
  readonly #uploads: RequestUploads;
  readonly #request: ServiceRequest;
  #fault?: FaultRule;
  /** Undefined unless a handler has written. */
  #changes?: RowChange[];
  /** The response of each call that has run. */
  readonly #responses = new Map<RoutedCall, ServiceResponse>();
  readonly #writingCalls = new Set<RoutedCall>();
  readonly #storage: EnvironmentStorage;
  readonly #catalogue: Catalogue;
  readonly #address: ReplicaAddress;
  readonly #incoming: Request | InternalRequest;

  constructor(
    storage: EnvironmentStorage,
    catalogue: Catalogue,
    address: ReplicaAddress,
    incoming: Request | InternalRequest,
  ) {
    this.#storage = storage;
    this.#catalogue = catalogue;
    this.#address = address;
    this.#incoming = incoming;
    this.#uploads = new RequestUploads(storage, catalogue.files, address.environmentId);
    const headers = incoming instanceof Request ? incoming.headers : new Headers(incoming.headers);
    this.#request = { method: incoming.method, path: address.path, query: address.url.searchParams, headers, body: "" };
  }

  handle(): Promise<Response> {
    return this.#handle((response) => this.#respond(response));
  }

  /** For a caller in this object. Without a `Response`, nothing waits for I/O, so many calls share one commit. */
  handleAsText(): Promise<TextResponse> {
    return this.#handle(async (response) => ({
      status: response.status,
      isSuccess: response.status < 300 && !response.refused,
      text: response.file ? await (await this.#respond(response)).text() : (response.body ?? ""),
      location: response.headers?.location,
      changes: this.#changes ?? [],
    }));
  }

  async #handle<Result>(convert: (response: ServiceResponse) => Result | Promise<Result>): Promise<Result> {
    try {
      const call = await this.#route();
      const response = await this.#runWithFaults(call);
      this.#logRequest(call, response);
      return await convert(response);
    } finally {
      await this.#uploads.releaseUnused();
    }
  }

  /** Read again after each wait, since the environment may have ended meanwhile. */
  get #instance(): EnvironmentInstance {
    return this.#storage.state.getLiveInstance(this.#address.environmentId);
  }

  get #actor(): Actor {
    return this.#address.actor ? `user:${this.#address.actor.userId}` : "agent";
  }

  async #route(): Promise<RoutedCall | RoutedBatch> {
    const { api } = this.#address.service;
    try {
      Object.assign(this.#request, await this.#readBody(api.isUpload?.(this.#request)));
    } catch (error) {
      return createFailingCall(error);
    }
    return routeRequest(api, this.#request);
  }

  #readBody(upload: boolean | "temporary" | undefined): ReturnType<typeof readBody> | { body: string } {
    const [incoming, uploads, { headers }] = [this.#incoming, this.#uploads, this.#request];
    const text = incoming instanceof Request ? undefined : (incoming.body ?? "");
    const size = typeof text === "string" ? Buffer.byteLength(text) : Number(headers.get("content-length") ?? Infinity);
    const isSmall = size <= LIMITS.serviceBodyBytes;
    if (typeof text === "string" && isSmall && !upload && !/^multipart/i.test(headers.get("content-type") ?? ""))
      return { body: text };
    const request = incoming instanceof Request ? incoming : new Request(this.#address.url, incoming);
    if (upload === "temporary" && isSmall)
      return readBody(request, { store: (chunks) => uploads.storeTemporarily(chunks) });
    return readBody(request, upload ? uploads : undefined);
  }

  async #runWithFaults(call: RoutedCall | RoutedBatch): Promise<ServiceResponse> {
    const fault = this.#selectFault(call.operation, (rule) => rule.kind !== "lost_reply");
    if (fault?.kind === "delay") await scheduler.wait(fault.delayMs);
    if (fault?.kind === "rate_limit")
      return this.#formatFailure({ kind: "rate_limit", retryAfterSeconds: fault.retryAfterSeconds });
    if (fault?.kind === "server_error") return this.#formatFailure({ kind: "server_error", status: fault.status });

    const createLimitResponse = (): ServiceResponse =>
      this.#formatFailure({ kind: "rate_limit", retryAfterSeconds: 1 });
    const response =
      "calls" in call
        ? await runBatch(call, (part) => this.#runCall(part), createLimitResponse)
        : (await this.#runCall(call)).response;
    const lost = this.#changes && this.#selectFault(call.operation, (rule) => rule.kind === "lost_reply");
    return lost ? this.#formatFailure({ kind: "server_error", status: lost.status }) : response;
  }

  #selectFault(operation: string, applies: (rule: FaultRule) => boolean): FaultRule | undefined {
    const { faults, seed } = this.#instance;
    if (faults.length === 0 || this.#address.actor) return undefined;
    const target = { service: this.#address.service.name, operation };
    const fault = selectFault(faults, (rule) => applies(rule) && matchesFaultTarget(rule, target), seed);
    this.#storage.state.save();
    this.#fault = fault ?? this.#fault;
    return fault;
  }

  async #runCall(routed: RoutedCall): Promise<CallResult> {
    const { database } = this.#storage;
    let call = routed;
    if (routed.prepare) {
      try {
        await database.retryAfterLoading(() => routed.prepare?.(this.#createReadOnlyContext(), this.#uploads));
      } catch (error) {
        call = createFailingCall(error);
      }
    }
    const result = await database.retryAfterLoading(() => this.#runHandler(call));
    this.#responses.set(routed, result.response);
    return result;
  }

  #runHandler(call: RoutedCall): CallResult {
    const storage = this.#storage;
    const instance = this.#instance;
    storage.jobs.runDueJobs(instance);
    const context = this.#createContext();
    const startPosition = instance.scripts ? storage.changeLog.position : 0;
    try {
      let { uploadedBytes } = instance;
      const { result, changes } = runTransaction(storage, instance, { actor: this.#actor, time: context.now }, () => {
        uploadedBytes = this.#uploads.register(uploadedBytes);
        return call.run(context);
      });
      if (changes) this.#changes = this.#changes?.concat(changes) ?? changes;
      if (changes) this.#writingCalls.add(call);
      if (changes && instance.scripts) triggerScripts(storage, instance, this.#actor, startPosition);
      if (uploadedBytes > instance.uploadedBytes) {
        instance.uploadedBytes = uploadedBytes;
        storage.state.save();
      }
      return { response: result, work: context.budget.spent };
    } catch (error) {
      if (error instanceof TableNotLoadedError) throw error;
      return { response: formatError(this.#address.service.errors, error, context.ids), work: context.budget.spent };
    }
  }

  #createContext(): ServiceContext {
    const { actor, service, url } = this.#address;
    const instance = this.#instance;
    // Also in a linked service, another user must not act with the agent's rights.
    const caller = actor ? { ...instance, id: actor.id, userIds: instance.userIds.map(() => actor.userId) } : instance;
    return createServiceContext(this.#storage, caller, service, url.origin);
  }

  #createReadOnlyContext(): ServiceContext {
    this.#storage.jobs.runDueJobs(this.#instance);
    const context = this.#createContext();
    context.store.beforeWrite = () => {
      throw new Error("An operation's prepare step cannot write rows");
    };
    return context;
  }

  #formatFailure(failure: PlatformFailure): ServiceResponse {
    return formatFailure(this.#address.service.errors, failure, this.#createContext().ids);
  }

  #logRequest(routed: RoutedCall | RoutedBatch, response: ServiceResponse): void {
    const { requestLog } = this.#storage;
    const { actor, service, path, url } = this.#address;
    const calls = ("calls" in routed ? routed.calls : [routed]).flatMap((call) => {
      // A part of a batch has its own response. If it has none, it was not run.
      const own = "calls" in routed ? (this.#responses.get(call) ?? { status: 429 }) : response;
      const refused = isRejected(own);
      const error = refused ? sanitizeForLog(truncateText(own.body ?? "", MAX_ERROR_CHARACTERS)) : undefined;
      const common = {
        service: service.name,
        method: this.#request.method,
        path: sanitizeForLog(path),
        status: own.status,
        refused,
        wrote: this.#writingCalls.has(call),
        error,
      };
      return listInvocations(call).map((invocation) => ({ ...common, ...invocation }));
    });
    const entry = {
      service: service.name,
      operation: sanitizeForLog(routed.operation),
      method: this.#request.method,
      path: sanitizeForLog(path + url.search),
      status: response.status,
      refused: isRejected(response),
      time: new Date(readClock(this.#instance.clock)).toISOString(),
      durationMs: Math.round((performance.now() - this.#started) * 100) / 100,
      requestBody: sanitizeForLog(describeBody(this.#request)),
      responseBody: response.file ? "<binary_data>" : sanitizeForLog(response.body ?? ""),
      actor: actor && this.#actor,
      fault: this.#fault?.kind,
      changes: this.#changes?.slice(0, LIMITS.loggedChanges) ?? [],
      changeCount: this.#changes?.length ?? 0,
    };
    requestLog.add(entry, actor ? [] : calls);
    if (this.#changes || entry.refused) requestLog.save();
    else requestLog.scheduleSave();
  }

  #respond(response: ServiceResponse): Response | Promise<Response> {
    const { status, headers, body, file, refused } = response;
    if (file) {
      return createDownloadResponse(
        this.#catalogue.files,
        this.#uploads.get(file),
        response,
        this.#request.headers.get("range"),
      );
    }
    return new Response(BODYLESS_STATUSES.includes(status) ? undefined : body, {
      status,
      headers: refused ? { ...headers, [ERROR_HEADER]: "true" } : headers,
    });
  }
}

function isRejected({ refused, status }: ServiceResponse): boolean {
  return refused ?? status >= 400;
}

function describeBody({ body, parts }: ServiceRequest): string {
  const shown = parts?.map(({ name, filename, file, text }) => [
    name,
    file ? `<${filename ?? "file"}, ${file.size} bytes>` : text,
  ]);
  return shown ? JSON.stringify(Object.fromEntries(shown)) : body;
}
