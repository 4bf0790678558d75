import { setTimeout as sleep } from "node:timers/promises";
import { ENDPOINTS } from "../protocol/endpoints.ts";
import type { PLATFORM_PATH, QueryOf, RequestOf, RouteName } from "../protocol/routes.ts";
import { AgentDiffError, ApiError, ConnectionError } from "./errors.ts";
import {
  DEFAULT_TIMEOUT_MS,
  type HttpRequest,
  type HttpResponse,
  isSuccessStatus,
  parseJsonBody,
  sendRequest,
} from "./http.ts";
import { deserializeResult, type ResultOf } from "./results.ts";

export interface AgentDiffOptions {
  /** Defaults to `AGENT_DIFF_API_KEY`. */
  apiKey?: string;
  /** Defaults to `AGENT_DIFF_BASE_URL`, else `http://localhost:8000`. */
  baseUrl?: string;
  /** How long one request may take. Defaults to two minutes. */
  timeoutMs?: number;
  /** How often a request that is safe to repeat is sent again. Defaults to 2. */
  maxRetries?: number;
}

interface Input<Name extends RouteName> extends Pick<HttpRequest, "signal" | "isLongPoll"> {
  /** The values of the path's parameters, in order. */
  params?: string[];
  query?: QueryOf<Name>;
  body?: RequestOf<Name> | Uint8Array;
}

const PLATFORM: typeof PLATFORM_PATH = "/api/platform";
const RETRYABLE_STATUSES = [429, 500, 502, 503, 504];
const INITIAL_RETRY_DELAY_MS = 200;
const MAX_RETRY_DELAY_MS = 10_000;
const MAX_TIMER_MS = 2 ** 31 - 1;
const MAX_QUOTED_LENGTH = 500;

/** Turns a route's name and input into a request, and the response into a result or a typed error. */
export class Transport {
  readonly baseUrl: string;
  readonly #headers: Record<string, string>;
  readonly #timeoutMs: number;
  readonly #maxRetries: number;

  constructor(options: AgentDiffOptions) {
    this.baseUrl = validateBaseUrl(options.baseUrl || process.env.AGENT_DIFF_BASE_URL || "http://localhost:8000");
    const apiKey = (options.apiKey ?? process.env.AGENT_DIFF_API_KEY)?.trim();
    this.#headers = apiKey ? { "x-api-key": apiKey } : {};
    this.#timeoutMs = Math.min(options.timeoutMs ?? DEFAULT_TIMEOUT_MS, MAX_TIMER_MS);
    this.#maxRetries = options.maxRetries ?? 2;
  }

  async call<Name extends RouteName>(name: Name, input: Input<Name> = {}): Promise<ResultOf<Name>> {
    const [method, path, repeatable] = ENDPOINTS[name];
    const url = new URL(this.baseUrl + PLATFORM + fillPath(name, path, input.params ?? []));
    for (const [key, value] of Object.entries(input.query ?? {})) {
      if (value !== undefined && value !== null) url.searchParams.set(key, String(value));
    }
    const isBytes = input.body instanceof Uint8Array;
    const body = isBytes ? (input.body as Uint8Array) : JSON.stringify(input.body);
    const headers = { ...this.#headers, "content-type": isBytes ? "application/octet-stream" : "application/json" };
    const { signal, isLongPoll } = input;
    const request = { method, url, headers, body, timeoutMs: this.#timeoutMs, signal, isLongPoll };

    const response = await this.#sendWithRetries(request, method !== "POST" || repeatable !== undefined);
    return deserializeResult<Name>(this.#parseResponse(response), this.baseUrl);
  }

  async #sendWithRetries(request: HttpRequest, repeatable: boolean): Promise<HttpResponse> {
    for (let attempt = 0; attempt < this.#maxRetries; attempt++) {
      let waitMs = INITIAL_RETRY_DELAY_MS * 2 ** attempt * (0.5 + Math.random());
      try {
        const response = await sendRequest(request);
        const isRetryable =
          RETRYABLE_STATUSES.includes(response.status) && response.headers["x-should-retry"] !== "false";
        if (!repeatable || !isRetryable) return response;
        waitMs = Number(response.headers["retry-after"]) * 1000 || waitMs;
      } catch (error) {
        // A refused connection carried nothing, so any request may be sent again.
        if (!(error instanceof ConnectionError && (repeatable || error.code === "ECONNREFUSED"))) throw error;
      }
      await sleep(Math.min(waitMs, MAX_RETRY_DELAY_MS));
    }
    return sendRequest(request);
  }

  #parseResponse(response: HttpResponse): object {
    const body = parseJsonBody(response) as { detail?: unknown } | null | undefined;
    if (!isSuccessStatus(response)) {
      const other = response.headers.location ? `redirected to ${response.headers.location}` : response.text;
      throw new ApiError(
        response.status,
        typeof body?.detail === "string" ? body.detail : other.slice(0, MAX_QUOTED_LENGTH),
      );
    }
    if (typeof body === "object" && body !== null) return body;
    throw new AgentDiffError(`${this.baseUrl} did not respond with JSON; is it an Agent Diff server?`);
  }
}

function validateBaseUrl(baseUrl: string): string {
  if (/^https?:\/\/[^?#]+$/i.test(baseUrl) && URL.canParse(baseUrl)) return baseUrl.trim().replace(/\/+$/, "");
  throw new AgentDiffError(`baseUrl "${baseUrl}" is not a server address; expected one such as http://localhost:8000`);
}

function fillPath(route: string, path: string, params: string[]): string {
  let next = 0;
  return path.replace(/:(\w+)/g, (_, parameter) => {
    const value = params[next++];
    // URL parsing would remove a segment of dots, and the request would reach another route.
    if (typeof value === "string" && !/^\.{0,2}$/.test(value)) return encodeURIComponent(value);
    throw new AgentDiffError(`${route} needs its ${parameter} as a string, and got ${JSON.stringify(value)}`);
  });
}
