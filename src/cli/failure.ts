import { InputError } from "../protocol/input-error.ts";
import { AgentDiffError, ApiError } from "../sdk/errors.ts";
import { ServerError } from "../server/errors.ts";

/** Prints `error` and sets the exit code. Only an unexpected error gets a stack trace. */
export function reportFailure(error: unknown): void {
  process.exitCode = 1;
  if (error instanceof ApiError) {
    const hint = error.status === 401 ? " (the command reads AGENT_DIFF_API_KEY, else AGENT_DIFF_ADMIN_KEY)" : "";
    console.error(`error: ${error.detail || error.message}${hint}`);
  } else {
    console.error(isExpectedError(error) ? `error: ${error.message}` : error);
  }
}

function isExpectedError(error: unknown): error is Error {
  const isSystemError = error instanceof Error && "syscall" in error;
  return isSystemError || [InputError, AgentDiffError, ServerError].some((type) => error instanceof type);
}
