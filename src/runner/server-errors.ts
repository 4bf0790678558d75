// Decides whether a failed trial was caused by the server.
import type { LoggedRequest } from "../protocol/environments.ts";
import { LIMITS } from "../protocol/limits.ts";
import type { ProxyEvent } from "./proxy/thread.ts";

/** Describes a 5xx that the agent received and no replica logged, unless a repeat of the request succeeded. */
export function findPlatformError(events: ProxyEvent[], requests: LoggedRequest[]): string | undefined {
  // A full log may have evicted injected faults, which must not be mistaken for platform errors.
  if (requests.length >= LIMITS.loggedRequests && requests.some(({ fault }) => fault)) return undefined;
  const logged = new Set(requests.filter(({ status }) => status >= 500));
  const errors = new Map<string, string>();
  for (const { key, method, pathname, status } of events) {
    const entry = logged
      .values()
      .find((request) => request.status === status && pathname.endsWith(request.path.split("?")[0] ?? ""));
    if (entry) logged.delete(entry);
    else if (status < 500) errors.delete(key);
    else
      errors.set(key, `the platform responded ${status} to ${method} ${pathname.replace(/^.*?\/api\/env\/[^/]+/, "")}`);
  }
  return errors.values().next().value;
}
