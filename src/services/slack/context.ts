import type { ServiceContext } from "../../service-kit/service.ts";
import { type Caller, findCaller } from "./workspace/users.ts";

/** A warning in a successful response: one of Slack's warning codes, a message, or both. */
export interface Warning {
  code?: string;
  message?: string;
}

export interface SlackContext extends ServiceContext {
  caller: Caller;
  /** Handlers append to it, and the response reports its items. */
  warnings: Warning[];
}

/** Returns a context in which `userId` acts at the time `now`, or undefined if that user is deactivated. */
export function createSlackContext(
  context: ServiceContext,
  userId: string,
  now = context.now,
): SlackContext | undefined {
  const caller = findCaller(context.store, userId);
  return caller && { ...context, userId, now, caller, warnings: [] };
}
