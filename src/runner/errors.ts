import { AgentDiffError } from "../sdk/errors.ts";

/** The run cannot start or continue. If an agent throws it, the whole run ends instead of one attempt. */
export class RunnerError extends AgentDiffError {
  override readonly name = "RunnerError";
}
