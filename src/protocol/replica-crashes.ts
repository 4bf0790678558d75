import type { LoggedRequest } from "./environments.ts";

/** Describes a replica's crash, unless the same operation succeeded later. An injected fault is not a crash. */
export function findReplicaCrash(requests: LoggedRequest[]): string | undefined {
  const crashes = new Map<string, string>();
  for (const { service, operation, method, path, status, fault, refused } of requests) {
    const key = `${service} ${operation}`;
    if (status === 500 && !fault) crashes.set(key, `the ${service} replica failed on ${method} ${path}`);
    else if (!refused) crashes.delete(key);
  }
  return crashes.values().next().value;
}
