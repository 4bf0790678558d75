// An environment's tools, for MCP and for the trainers' protocols.
import type { CallToolResult } from "@modelcontextprotocol/server";
import type { z } from "zod";
import type { Bindings } from "../../catalogue/bindings.ts";
import { objectHost } from "../../environment/host/index.ts";
import { ErrorResponse } from "../../protocol/error-response.ts";
import { describeIssues, HttpError } from "../../protocol/http-error.ts";
import { checkDepth } from "../../protocol/json.ts";
import { matchesPrefixPattern } from "../../protocol/patterns.ts";
import {
  ASK_USER_PATH,
  ERROR_HEADER,
  getServicePath,
  type ServiceName,
  USER_SERVICE,
} from "../../protocol/services.ts";
import { buildStepRequest } from "../../protocol/step-requests.ts";
import { suggestName } from "../../protocol/suggest.ts";
import {
  ASK_USER_TOOL,
  COMPACT_TOOLS,
  SEARCH_OPERATIONS,
  SEND_REQUEST,
  type ToolDefinition,
  type ToolSet,
} from "../../protocol/tools.ts";
import type { ServiceRegistry } from "../../service-kit/registry.ts";
import { searchOperations } from "./search.ts";
import {
  createErrorResult,
  createHttpRequest,
  createToolResult,
  findArgumentError,
  getTools,
  type ServiceTool,
  wrapWithStatus,
} from "./tools.ts";

export interface ToolboxTarget {
  bindings: Bindings;
  /** The client's request, whose origin the replicas use in their links. */
  request: Request;
  objectNumber: number;
  environmentId: string;
  /** With `USER_SERVICE` if the environment has a requester. */
  services: ServiceName[];
  toolSet: ToolSet;
  /** Patterns such as `slack_chat_*`, which narrow the tool set `operations`. */
  patterns?: string[];
}

/** These describe the connection. With them an agent could cause a failure that would count as the platform's. */
const CONNECTION_HEADER = /^(connection|upgrade|expect|host|te|transfer-encoding|content-(length|encoding))$/;
const MAX_REDIRECTS = 5;

export class Toolbox {
  readonly definitions: ToolDefinition[];
  readonly #registry: ServiceRegistry;
  readonly #target: ToolboxTarget;
  readonly #services: ServiceName[];
  readonly #operationTools: ServiceTool[];

  /** @throws HttpError if one of `target.patterns` matches no tool. */
  static async open(registry: ServiceRegistry, target: ToolboxTarget): Promise<Toolbox> {
    const { toolSet, patterns } = target;
    const services = target.services.filter((name) => name !== USER_SERVICE);
    if (patterns && toolSet === "compact") throw new HttpError(400, 'tools can narrow only the tool set "operations"');
    const tools = toolSet === "compact" ? [] : (await registry.loadAll(services)).flatMap(getTools);
    return new Toolbox(registry, target, services, patterns ? filterTools(tools, patterns) : tools);
  }

  private constructor(registry: ServiceRegistry, target: ToolboxTarget, services: ServiceName[], tools: ServiceTool[]) {
    this.#registry = registry;
    this.#target = target;
    this.#services = services;
    this.#operationTools = tools;
    this.definitions = [
      ...(target.toolSet === "compact" ? COMPACT_TOOLS : tools.map(({ definition }) => definition)),
      ...(target.services.includes(USER_SERVICE) ? [ASK_USER_TOOL] : []),
    ];
  }

  /** Returns an error message if no tool has this name. */
  findNameError(name: string): string | undefined {
    return this.definitions.some((tool) => tool.name === name)
      ? undefined
      : describeUnknownTool(name, this.definitions);
  }

  /** An agent's mistake gives an error result. Only a failure of the platform throws. */
  async call(name: string, input: Record<string, unknown>): Promise<CallToolResult> {
    let request: Request;
    try {
      const nameError = this.findNameError(name);
      if (nameError) return createErrorResult(nameError);
      checkDepth(input);
      if (name === SEARCH_OPERATIONS.name) return await this.#search(parseInput(SEARCH_OPERATIONS.input, input));
      request = await this.#buildRequest(name, input);
    } catch (error) {
      return createErrorResult((error as Error).message);
    }
    const response = await this.send(request);
    if (name !== SEND_REQUEST.name) return createToolResult(response);
    return wrapWithStatus(await createToolResult(response, ""), response);
  }

  /** Sends the same HTTP request that any client would, so faults and the log apply to it too. */
  async send(request: Request, redirectCount = 0): Promise<Response> {
    const { bindings, objectNumber, request: incoming } = this.#target;
    const { method, url } = request;
    request.headers.set("x-forwarded-proto", incoming.headers.get("x-forwarded-proto") ?? "");
    const response = await objectHost.fetch(bindings, objectNumber, new Request(request, { redirect: "manual" }));
    if (response.status >= 500 && !response.headers.has(ERROR_HEADER)) {
      await response.body?.cancel();
      throw new ErrorResponse("the environment failed during a tool call", response);
    }
    const location = method === "GET" && !response.ok && URL.parse(response.headers.get("location") ?? "/", url);
    if (!location || redirectCount === MAX_REDIRECTS || !location.pathname.startsWith(this.#getPath("")))
      return response;
    await response.body?.cancel();
    return this.send(new Request(location), redirectCount + 1);
  }

  getReplicaUrl(service: ServiceName): string {
    return new URL(this.#getPath(service), this.#target.request.url).href;
  }

  #getPath(service: ServiceName): string {
    return getServicePath(this.#target.environmentId, service);
  }

  async #search({ query, service, limit }: z.output<typeof SEARCH_OPERATIONS.input>): Promise<CallToolResult> {
    const services = await this.#registry.loadAll(service ? [this.#checkService(service)] : this.#services);
    const operations = searchOperations(services.flatMap(getTools), query, limit);
    return { content: [{ type: "text", text: JSON.stringify({ operations }) }] };
  }

  async #buildRequest(name: string, input: Record<string, unknown>): Promise<Request> {
    if (name === SEND_REQUEST.name) return this.#buildRawRequest(parseInput(SEND_REQUEST.input, input));
    const tool = this.#operationTools.find(({ definition }) => definition.name === name);
    if (!tool)
      return createHttpRequest(this.getReplicaUrl(USER_SERVICE), { method: "POST", path: ASK_USER_PATH, json: input });
    const problem = findArgumentError(tool, input);
    if (problem) throw new Error(problem);
    return createHttpRequest(this.getReplicaUrl(tool.service), tool.operation.toRequest(input));
  }

  async #buildRawRequest(step: z.output<typeof SEND_REQUEST.input>): Promise<Request> {
    const { service, path } = this.#resolvePath(step);
    const { url, headers, ...init } = await buildStepRequest(
      { ...step, path },
      this.getReplicaUrl(service),
      (problem) => {
        throw new Error(`the request ${problem}`);
      },
    );
    return new Request(url, {
      ...init,
      headers: Object.entries(headers).filter(([name]) => !CONNECTION_HEADER.test(name)),
    });
  }

  /** A URL is never fetched: it only selects one of this environment's replicas, and a path in it. */
  #resolvePath({ service, path }: { service?: string; path: string }): { service: ServiceName; path: string } {
    const url = URL.parse(path);
    if (!url) return { service: this.#checkService(service), path };
    const { origin, pathname, search } = url;
    for (const { name, origins } of this.#registry.manifests.filter(({ name }) => this.#services.includes(name))) {
      const prefix = this.#getPath(name);
      if (pathname.startsWith(`${prefix}/`)) return { service: name, path: pathname.slice(prefix.length) + search };
      const isVendorUrl = origins.some(
        (vendor) =>
          vendor.origin === origin && (vendor.pathPrefixes?.some((start) => pathname.startsWith(start)) ?? true),
      );
      if (isVendorUrl) return { service: name, path: pathname + search };
    }
    throw new Error(`the URL belongs to none of the services: ${this.#services.join(", ")}`);
  }

  #checkService(service = this.#services.length === 1 ? this.#services[0] : undefined): ServiceName {
    const name = service?.toLowerCase();
    if (name && this.#services.includes(name)) return name;
    throw new Error(`service must be one of: ${this.#services.join(", ")}`);
  }
}

function parseInput<Schema extends z.ZodType>(schema: Schema, input: Record<string, unknown>): z.output<Schema> {
  // Models send null for an argument that they do not use.
  const { data, error } = schema.safeParse(
    Object.fromEntries(Object.entries(input).filter(([, value]) => value !== null)),
  );
  if (error) throw new Error(`invalid arguments: ${describeIssues(error)}`);
  return data;
}

function filterTools(tools: ServiceTool[], patterns: string[]): ServiceTool[] {
  const selected = patterns.flatMap((pattern) => {
    const matching = tools.filter(({ definition }) => matchesPrefixPattern(definition.name, pattern));
    if (matching.length > 0 || pattern === ASK_USER_TOOL.name) return matching;
    throw new HttpError(
      400,
      describeUnknownTool(
        pattern,
        tools.map(({ definition }) => definition),
      ),
    );
  });
  return [...new Set(selected)];
}

function describeUnknownTool(name: string, tools: ToolDefinition[]): string {
  return `no tool is named "${name}"${suggestName(
    name,
    tools.map((tool) => tool.name),
  )}`;
}
