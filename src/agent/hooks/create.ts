import { getCanonicalName } from "../tools/names.ts";
import type { HookCallback, HookCallbackMatcher, HookEvent } from "./types.ts";

/**
 * Makes an entry for the `hooks` option. A string as the second argument is the matcher.
 *
 * @example
 * createHook((input) => console.log(input.tool_name), { matcher: "Write|Edit", blocking: false })
 */
export function createHook<Event extends HookEvent = HookEvent>(
  callback: HookCallback<Event>,
  options: string | Omit<HookCallbackMatcher, "hooks"> = {},
): HookCallbackMatcher<Event> {
  return { ...(typeof options === "string" ? { matcher: options } : options), hooks: [callback] };
}

/**
 * Makes a PreToolUse entry that rejects the tools that match, and gives the model the reason.
 *
 * @example
 * createToolBlocker("Bash", "Shell access disabled")
 */
export function createToolBlocker(tools: string | string[], reason?: string): HookCallbackMatcher<"PreToolUse"> {
  return createHook<"PreToolUse">(
    (input) => ({ decision: "block", reason: reason ?? `${input.tool_name} is blocked` }),
    [tools].flat().map(getCanonicalName).join("|") || "(?!)",
  );
}
