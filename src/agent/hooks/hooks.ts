import { runWithTimeout } from "../async.ts";
import { AgentError, getErrorMessage } from "../errors.ts";
import type { PermissionResult } from "../permissions/types.ts";
import { listToolAliases } from "../tools/names.ts";
import type {
  BaseHookInput,
  HookCallback,
  HookCallbackMatcher,
  HookDetails,
  HookEvent,
  HookInput,
  HookJSONOutput,
  HookOptions,
} from "./types.ts";

const DEFAULT_TIMEOUT_SECONDS = 60;

/** The combined output of an event's hooks. */
export interface HookOutcome {
  /** The reason, if any hook blocked. */
  blocked?: string;
  permission?: "allow" | "ask";
  updatedInput?: Record<string, unknown>;
  answer?: PermissionResult;
  notes: string[];
}

type Entry = HookCallbackMatcher & { event: string; pattern: RegExp };
type Subagent = Pick<BaseHookInput, "agent_id" | "agent_type">;

export class Hooks {
  readonly #entries: Entry[];
  readonly #background = new Set<Promise<unknown>>();
  readonly #base: BaseHookInput;
  readonly #notify: (message: string) => void;

  constructor(options: HookOptions, base: BaseHookInput, notify: (message: string) => void) {
    this.#base = base;
    this.#notify = notify;
    this.#entries = Object.entries(options as Record<string, HookCallbackMatcher[] | undefined>).flatMap(
      ([event, matchers = []]) =>
        matchers.map((entry) => ({ ...entry, event, pattern: compileMatcher(entry.matcher) })),
    );
  }

  /** Calls the event's hooks in order. Each sees the tool input as the one before left it. */
  async fire<Event extends HookEvent>(
    event: Event,
    details: HookDetails[Event] & Subagent,
    signal?: AbortSignal,
  ): Promise<HookOutcome> {
    const outcome: HookOutcome = { notes: [] };
    const input = { ...this.#base, hook_event_name: event, ...details } as HookInput;
    for (const entry of this.#entries.filter(
      (candidate) => candidate.event === event && matchesHookInput(candidate, input),
    )) {
      for (const hook of entry.hooks) {
        const current = structuredClone({
          ...input,
          ...(outcome.updatedInput && { tool_input: outcome.updatedInput }),
        });
        if (entry.blocking === false) this.#detach(this.#call(entry, hook, current, signal));
        else this.#apply(await this.#call(entry, hook, current, signal), event, outcome);
        signal?.throwIfAborted();
      }
    }
    return outcome;
  }

  /** Waits for the hooks that have `blocking: false`. */
  async waitForBackgroundHooks(): Promise<void> {
    await Promise.all(this.#background);
  }

  #detach(call: Promise<unknown>): void {
    this.#background.add(call);
    void call.then(() => this.#background.delete(call));
  }

  async #call(entry: Entry, hook: HookCallback, input: HookInput, parent?: AbortSignal): Promise<HookJSONOutput> {
    const toolUseID = "tool_use_id" in input ? input.tool_use_id : undefined;
    const timeoutMs = Math.min((entry.timeout ?? DEFAULT_TIMEOUT_SECONDS) * 1000, 2 ** 31 - 1);
    try {
      return (await runWithTimeout(timeoutMs, parent, async (signal) => hook(input, toolUseID, { signal }))) ?? {};
    } catch (error) {
      const reason = `A ${entry.event} hook failed: ${getErrorMessage(error)}`;
      if (!parent?.aborted) this.#notify(reason);
      return entry.onFailure === "block" ? { decision: "block", reason } : {};
    }
  }

  #apply(output: HookJSONOutput, event: HookEvent, outcome: HookOutcome): void {
    const { permissionDecision, permissionDecisionReason, ...specific } = output.hookSpecificOutput ?? {};
    if (output.systemMessage) this.#notify(output.systemMessage);
    if (output.continue === false && event !== "SessionEnd") {
      throw new AgentError("blocked", output.stopReason ?? `Stopped by a ${event} hook`);
    }
    if (permissionDecision === "defer") {
      throw new AgentError("blocked", permissionDecisionReason ?? `A ${event} hook deferred the call`);
    }
    if (output.decision === "block" || permissionDecision === "deny") {
      outcome.blocked ??= permissionDecisionReason || output.reason || `Blocked by a ${event} hook`;
    }
    if (permissionDecision === "ask") outcome.permission = "ask";
    if (permissionDecision === "allow" || output.decision === "approve") outcome.permission ??= "allow";
    if (specific.updatedInput) outcome.updatedInput = specific.updatedInput;
    if (specific.decision && outcome.answer?.behavior !== "deny") outcome.answer = specific.decision;
    if (specific.additionalContext) outcome.notes.push(specific.additionalContext);
  }
}

function compileMatcher(matcher: string | undefined): RegExp {
  if (!matcher || matcher === "*") return /(?:)/;
  try {
    // A leading ^ marks a prefix, as in "^mcp__". A trailing * after a name is meant as a wildcard.
    const source = matcher.replace(/(\w)\*(?=$|\|)/g, "$1.*");
    return new RegExp(source.startsWith("^") ? source : `^(?:${source})$`, "i");
  } catch (error) {
    throw new AgentError("configuration", `The hook matcher "${matcher}" is not valid: ${getErrorMessage(error)}`);
  }
}

function matchesHookInput({ pattern }: Entry, input: HookInput): boolean {
  if ("tool_name" in input) return listToolAliases(input.tool_name).some((name) => pattern.test(name));
  if ("source" in input) return pattern.test(input.source);
  if ("trigger" in input) return pattern.test(input.trigger);
  if ("notification_type" in input) return pattern.test(input.notification_type);
  return !input.hook_event_name.startsWith("Subagent") || pattern.test(input.agent_type ?? "");
}
