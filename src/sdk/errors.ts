import { STATUS_CODES } from "node:http";
import { describeStepFailure } from "../protocol/step-requests.ts";

/** The base class of the client's errors. */
export class AgentDiffError extends Error {
  override readonly name: string = "AgentDiffError";
}

/** The server responded with an error status. */
export class ApiError extends AgentDiffError {
  override readonly name = "ApiError";
  readonly status: number;
  /** The server's own message. */
  readonly detail: string;

  constructor(status: number, detail: string) {
    super(`Request failed: ${status} ${STATUS_CODES[status] ?? ""}\n${detail}`);
    this.status = status;
    this.detail = detail;
  }
}

/** The server could not be reached, or the connection broke before its answer. */
export class ConnectionError extends AgentDiffError {
  override readonly name = "ConnectionError";
  /** The system's code, such as `ECONNREFUSED`. */
  readonly code: string | undefined;

  constructor(origin: string, cause: NodeJS.ErrnoException) {
    const hint = cause.code === "ECONNREFUSED" ? "; is the server running? `agent-diff serve` starts one" : "";
    super(`no response from ${origin} (${cause.code ?? cause.message})${hint}`, { cause });
    this.code = cause.code;
  }
}

/** No complete response arrived in time. The server may still have executed the request. */
export class TimeoutError extends AgentDiffError {
  override readonly name = "TimeoutError";
  readonly timeoutMs: number;

  constructor(request: string, timeoutMs: number) {
    super(`${request} got no response within ${timeoutMs} ms`);
    this.timeoutMs = timeoutMs;
  }
}

/** A step of `playSteps` did not get the response that it expects. */
export class StepError extends AgentDiffError {
  override readonly name = "StepError";
  /** The step's index, from 1. */
  readonly index: number;

  constructor(index: number, step: { method?: string; path: string }, problem: string) {
    super(describeStepFailure(index, step, problem));
    this.index = index;
  }
}
